"""What a family of models says of one model's layers: the range of each value, and which ends are open."""

from collections.abc import Container, Sequence

import numpy as np

from vescheck.earth.layers import LayerModel, LayerRanges, OpenEnd
from vescheck.earth.limits import LAYER_RESISTIVITY_OHM_M
from vescheck.earth.ranges import Range
from vescheck.soundings.family import Family, Members, central_range, central_ranges
from vescheck.soundings.forward import Floats
from vescheck.soundings.model import Lock
from vescheck.soundings.sensitivity import Sensitivity

_BAND_DEPTHS = 80
_NUDGES = np.array([1 / 3, 1 / 2, 1 / 1.4, 1.4, 2, 3])
_THINNINGS = np.array([1 / 1.5, 1 / 2, 1 / 3, 1 / 4])
_FAR_BEYOND = 10.0
_EXTREME_SHARE = 0.1
_WITHIN = (0.2, 0.8)


def layer_ranges(
    model: LayerModel, family: Family, locks: Sequence[Lock], sensitivity: Sensitivity, reach_m: float
) -> list[LayerRanges]:
    locked = {(lock.quantity, lock.layer - 1) for lock in locks}
    thicknesses, bases = _length_ranges(model, family, locked)
    table = []
    for index, resistivity in enumerate(model.resistivities_ohm_m):
        resistivities = central_range(family.alike.resistivities[:, index]).including(resistivity)
        open_ends = []
        if ("resistivity", index) not in locked:
            resistivities = resistivities.including(*_unnoticed(model, index, sensitivity))
            if family.richer:
                resistivities = resistivities.including(*_range_within(model, index, family, reach_m))
            open_ends += _open_resistivities(family.alike, index, resistivities, sensitivity)
        if index == len(bases):
            table.append(LayerRanges(resistivities, open_ends=tuple(open_ends)))
            continue
        if not locks and (share := _thinnest_share(model, index, sensitivity)) < 1:
            thickness = share * model.thicknesses_m[index]
            resistivities = resistivities.including(share * resistivity)
            thicknesses[index] = thicknesses[index].including(thickness)
            bases[index] = bases[index].including(model.depths_to_top_m[index] + thickness)
        if bases[index].high > reach_m and bases[index].factor > 1.001:
            open_ends += [OpenEnd("depth", upper=True), OpenEnd("thickness", upper=True)]
        table.append(LayerRanges(resistivities, thicknesses[index], bases[index], tuple(open_ends)))
    return table


def band(
    model: LayerModel, ranges: Sequence[LayerRanges], family: Family, shortest_ab2_m: float, reach_m: float
) -> tuple[tuple[float, Range], ...]:
    """The family's range of resistivity at each of many depths. It is never narrower than the table's there."""
    depths = np.geomspace(min(shortest_ab2_m, reach_m) / 10, reach_m, _BAND_DEPTHS)
    spans = zip(depths.tolist(), central_ranges(family.resistivities_at(depths)), strict=True)
    return tuple((depth, span.including(*ranges[model.layer_at(depth) - 1].resistivity_ohm_m)) for depth, span in spans)


def _length_ranges(model: LayerModel, family: Family, locked: Container[object]) -> tuple[list[Range], list[Range]]:
    """The ranges of the thicknesses, and of the depths to base.

    A lock names a layer by its number, which means another layer in a model with more. So a locked length is
    taken from the models with as many layers.
    """
    if model.layer_count == 1:
        return [], []

    def bases(members: Members) -> Floats:
        return members.bases if members.layer_count == model.layer_count else members.bases_like(model)

    def spans(groups: Sequence[Members], rivals: Sequence[Members]) -> list[Range]:
        pooled, held = (_lengths(np.vstack(list(map(bases, each)))) for each in (groups, rivals))
        return [span.including(*values) for span, values in zip(central_ranges(pooled), held.T.tolist(), strict=True)]

    own = [Members.of(model)]
    alike = spans([family.alike], own)
    names = [(quantity, index) for quantity in ("thickness", "depth") for index in range(model.layer_count - 1)]
    both = [
        span if name in locked else span.including(*wider)
        for name, span, wider in zip(names, alike, spans([family.alike, *family.richer], family.rivals), strict=True)
    ]
    return both[: model.layer_count - 1], both[model.layer_count - 1 :]


def _lengths(bases: Floats) -> Floats:
    """Each model's thicknesses, and then its depths to base."""
    return np.hstack([np.diff(bases, axis=1, prepend=0), bases])


def _range_within(model: LayerModel, index: int, family: Family, reach_m: float) -> Range:
    """What the models with more layers put in a layer's place. They have no such layer, so they are asked by depth."""
    depths = _depths_within(model, index, reach_m)
    return central_range(np.vstack([group.at(depths) for group in family.richer]))


def _depths_within(model: LayerModel, index: int, reach_m: float) -> Floats:
    """Depths through the body of a layer, clear of its boundaries."""
    top = model.depths_to_top_m[index]
    base = (*model.depths_to_base_m, max(reach_m, 1.5 * top))[index]
    top = max(top, base / 10)
    return top * (base / top) ** np.linspace(*_WITHIN, 5)


def _unnoticed(model: LayerModel, index: int, sensitivity: Sensitivity) -> list[float]:
    """The layer's own resistivity, and those near it that would change nothing that the readings show."""
    own, resistivity = Members.of(model), model.resistivities_ohm_m[index]
    values = np.clip(resistivity * _NUDGES, *LAYER_RESISTIVITY_OHM_M)
    noticed = sensitivity.noticed_resistivities(own.rows([0] * len(values)), index, values)
    return [resistivity, *values[~noticed].tolist()]


def _thinnest_share(model: LayerModel, index: int, sensitivity: Sensitivity) -> float:
    """How far a buried low, such as a clay, could shrink unnoticed in thickness and resistivity alike."""
    if index == 0 or model.resistivities_ohm_m[index] > min(model.resistivities_ohm_m[index - 1 : index + 2]):
        return 1.0
    own = Members.of(model)
    thinned = own.rows([0] * len(_THINNINGS))
    thinned.resistivities[:, index] *= _THINNINGS
    thinned.thicknesses[:, index] *= _THINNINGS
    return float(_THINNINGS[~sensitivity.noticed(own, thinned)].min(initial=1.0))


def _open_resistivities(alike: Members, index: int, span: Range, sensitivity: Sensitivity) -> list[OpenEnd]:
    """An end is open if the best model, or most of the members near that end, could lie far beyond it unnoticed."""
    order = np.argsort(alike.resistivities[:, index]).tolist()
    extreme = 1 + int(_EXTREME_SHARE * len(order))
    members = alike.rows([0, *order[:extreme], 0, *order[-extreme:]])
    beyond = np.repeat([span.low / _FAR_BEYOND, span.high * _FAR_BEYOND], 1 + extreme)
    ends = ~sensitivity.noticed_resistivities(members, index, beyond).reshape(2, -1)
    return [
        OpenEnd("resistivity", upper)
        for upper, unnoticed in zip((False, True), ends, strict=True)
        if unnoticed[0] or unnoticed[1:].mean() > 0.5
    ]
