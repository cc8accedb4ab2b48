"""The layer table: each layer's values, how well they are known, and that in words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from vescheck.earth.layers import LayerModel, Quantity
from vescheck.earth.ranges import Range
from vescheck.soundings.aquifer import DarZarrouk, dar_zarrouk
from vescheck.soundings.family import Family, central_range
from vescheck.soundings.forward import Floats
from vescheck.soundings.inversion import Fit
from vescheck.soundings.model import Lock
from vescheck.wording import OHM_M, number

_LOOSE_FACTOR = 2.0


@dataclass(frozen=True, slots=True)
class Equivalence:
    """Only h/ρ (`conductance`, in siemens) or h·ρ (`resistance`, in Ω·m²) is well known."""

    kind: Literal["conductance", "resistance"]
    range: Range


@dataclass(frozen=True, slots=True)
class InterpretedLayer:
    """One row of the table. The half-space has None for whatever needs a base."""

    number: int
    resistivity_ohm_m: float
    resistivity_range_ohm_m: Range
    thickness_m: float | None
    thickness_range_m: Range | None
    depth_to_top_m: float
    depth_to_base_m: float | None
    depth_to_base_range_m: Range | None
    dar_zarrouk: DarZarrouk | None
    equivalence: Equivalence | None
    locked: tuple[Quantity, ...]
    below_reach: bool
    """Its top lies deeper than the readings reach."""
    notes: tuple[str, ...]


def layer_table(
    fit: Fit, family: Family, locks: Sequence[Lock], reach_m: float, open_ends: Sequence[tuple[bool, bool]]
) -> tuple[InterpretedLayer, ...]:
    """Every range holds the fit's own value."""
    model, alike = fit.model, family.alike
    bases = np.cumsum(alike.thicknesses, axis=1)
    table = []
    for index, resistivity in enumerate(model.resistivities_ohm_m):
        layer, top = index + 1, model.depths_to_top_m[index]
        locked = tuple(sorted({lock.quantity for lock in locks if lock.layer == layer}))
        resistivities = central_range(alike.resistivities[:, index]).including(resistivity)
        ends = (False, False) if "resistivity" in locked else open_ends[index]
        if len(family.groups) > 1 and "resistivity" not in locked:
            # Models with other layer counts have no such layer, so they are asked about its depths.
            within = central_range(family.resistivities_at(_depths_within(model, index, reach_m)))
            resistivities = resistivities.including(within.low, within.high)
        thickness = thicknesses = base = base_range = sums = equivalence = None
        if layer < model.layer_count:
            thickness, base = model.thicknesses_m[index], model.depths_to_base_m[index]
            thicknesses = central_range(alike.thicknesses[:, index]).including(thickness)
            base_range = central_range(bases[:, index]).including(base)
            sums = dar_zarrouk(model, layer, layer)
            loose = min(resistivities.factor, thicknesses.factor)
            equivalence = _equivalence(alike.resistivities[:, index], alike.thicknesses[:, index], sums, loose)
        table.append(
            InterpretedLayer(
                number=layer,
                resistivity_ohm_m=resistivity,
                resistivity_range_ohm_m=resistivities,
                thickness_m=thickness,
                thickness_range_m=thicknesses,
                depth_to_top_m=top,
                depth_to_base_m=base,
                depth_to_base_range_m=base_range,
                dar_zarrouk=sums,
                equivalence=equivalence,
                locked=locked,
                below_reach=top > reach_m,
                notes=(
                    *_reach_notes(layer, top, base, reach_m),
                    *_value_notes(layer, fit, equivalence, ends),
                ),
            )
        )
    return tuple(table)


def _depths_within(model: LayerModel, index: int, reach_m: float) -> Floats:
    """Depths through the body of a layer, clear of its boundaries."""
    top = model.depths_to_top_m[index]
    base = (*model.depths_to_base_m, max(reach_m, 1.5 * top))[index]
    top = max(top, base / 10)
    return top * (base / top) ** np.linspace(0.2, 0.8, 5)


def _equivalence(resistivities: Floats, thicknesses: Floats, own: DarZarrouk, loose: float) -> Equivalence | None:
    """Found when h and ρ are both `loose` (a factor), and h/ρ or h·ρ has under half that log range."""
    tightest = min(
        Equivalence("conductance", central_range(thicknesses / resistivities).including(own.conductance_siemens)),
        Equivalence(
            "resistance",
            central_range(thicknesses * resistivities).including(own.transverse_resistance_ohm_m2),
        ),
        key=lambda equivalence: equivalence.range.factor,
    )
    return tightest if loose > _LOOSE_FACTOR and tightest.range.factor**2 < loose else None


def _reach_notes(layer: int, top_m: float, base_m: float | None, reach_m: float) -> Iterator[str]:
    reach = f"the depth that the readings reach (about {number(reach_m, 2)} m)"
    if top_m > reach_m:
        yield f"Layer {layer} lies below {reach}, so they say nothing reliable about it."
    elif base_m is not None and base_m > reach_m:
        yield f"The base of layer {layer} lies below {reach}."


def _value_notes(layer: int, fit: Fit, equivalence: Equivalence | None, open_ends: tuple[bool, bool]) -> Iterator[str]:
    for bound in fit.at_bounds:
        if bound.layer == layer:
            side = "upper" if bound.upper else "lower"
            yield (
                f"The {bound.quantity} of layer {layer} stopped at the {side} limit of the search, "
                "so it is not a measured value."
            )
    if equivalence:
        span = f"{number(equivalence.range.low, 2)} to {number(equivalence.range.high, 2)}"
        known, twin = f"h/ρ ({span} S)", "less"
        if equivalence.kind == "resistance":
            known, twin = f"h·ρ ({span} {OHM_M}²)", "more"
        yield (
            f"For layer {layer} only {known} is well known: a thinner, {twin} resistive layer also fits, "
            "even beyond the ranges shown."
        )
    if all(open_ends):
        yield f"The readings barely sense layer {layer}: its resistivity could lie well outside its range."
    elif any(open_ends):
        limit, way = ("an upper", "lower") if open_ends[0] else ("a lower", "higher")
        yield (
            f"The readings give only {limit} limit for the resistivity of layer {layer}: "
            f"it could be far {way} than its range."
        )
