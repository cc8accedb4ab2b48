"""Which layer may be the aquifer, and what each may be made of. Both follow the setting, and only the user decides."""

import math
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from vescheck.earth import lithology
from vescheck.earth.layers import LayerModel
from vescheck.earth.lithology import FRESH_ROCK_OHM_M, Lithology, classed
from vescheck.earth.ranges import Range
from vescheck.earth.setting import Setting, Terrain, terrain_of
from vescheck.wording import number, ohm_m

_FRESH_SAND_OHM_M = Range(60.0, 10_000.0)
_SHALLOWEST_SAND_M, _THINNEST_SAND_M = 10.0, 5.0
_DEEPEST_TOPSOIL_M = 4.0
_SHALLOWEST_WEATHERED_M, _THINNEST_WEATHERED_M = 5.0, 2.0
"""A weathered layer needs this much of itself below that depth."""
_DEEPEST_LATERITE_M = 15.0
_THIN_OVERBURDEN_M = 20.0
_CLAYEY_OHM_M = 150.0
"""Below this a layer is clayey, and too low to be bedrock."""
_CONTRAST = 1.5
"""Resistivities that differ by less than this factor make neither a rise nor a fall."""


@dataclass(frozen=True, slots=True)
class Suggestion:
    layer: int | None
    reason: str


class _Weathering(NamedTuple):
    """Layers, counted from 1, on the rising end of a curve over crystalline rock."""

    lowest: int
    """The weathered layer, where the rise begins."""
    bedrock: int


def suggest_aquifer(model: LayerModel, depth_reached_m: float, setting: Setting | None) -> Suggestion:
    terrain = terrain_of(setting)
    if setting is None:
        return Suggestion(None, "The layer to suggest depends on the ground, so say where the sounding was made.")
    if terrain is None:
        return Suggestion(None, f"No layer is suggested until the library says which family of ground {setting} is.")
    return _over_bedrock(model) if terrain == "crystalline" else _in_sands(model, depth_reached_m, terrain)


def suggest_lithologies(model: LayerModel, setting: Setting | None) -> tuple[Lithology | None, ...]:
    """One for each layer. With the ground unknown, each is None."""
    terrain = terrain_of(setting)
    if terrain is None:
        return (None,) * model.layer_count
    if terrain == "crystalline":
        found = [_crystalline_lithology(model, layer) for layer in range(1, model.layer_count + 1)]
    else:
        found = [classed(resistivity, lithology.CLASSES[terrain]) for resistivity in model.resistivities_ohm_m]
    if model.thicknesses_m and model.thicknesses_m[0] <= _DEEPEST_TOPSOIL_M:
        found[0] = lithology.TOPSOIL
    return tuple(found)


def depth_to_bedrock_m(model: LayerModel) -> float | None:
    """The thickness of the overburden over crystalline rock. None if the curve does not rise to bedrock."""
    weathering = _weathering(model)
    return model.depths_to_top_m[weathering.bedrock - 1] if weathering else None


def _in_sands(model: LayerModel, depth_reached_m: float, terrain: Terrain) -> Suggestion:
    """The layer most like a fresh-water sand."""
    bases = (*model.depths_to_base_m, depth_reached_m)
    layers = enumerate(zip(model.resistivities_ohm_m, model.depths_to_top_m, bases, strict=True), 1)
    candidates = [
        (resistivity, layer)
        for layer, (resistivity, top, base) in layers
        if _FRESH_SAND_OHM_M.holds(resistivity)
        and min(base, depth_reached_m) - max(top, _SHALLOWEST_SAND_M) >= _THINNEST_SAND_M
    ]
    in_rock = terrain == "sedimentary rock"
    rule = (
        f"{number(_FRESH_SAND_OHM_M.low)} to {ohm_m(_FRESH_SAND_OHM_M.high)} with at least "
        f"{number(_THINNEST_SAND_M)} m of it deeper than {number(_SHALLOWEST_SAND_M)} m and within the sounding's reach"
    )
    if not candidates:
        shale = " Shale yields water only where it is fractured, which a sounding seldom shows." if in_rock else ""
        return Suggestion(None, f"No layer looks like a fresh-water sand, which here means {rule}.{shale}")
    resistivity, layer = max(candidates)
    return Suggestion(
        layer,
        f"Layer {layer} ({ohm_m(resistivity, 3)}) is the most resistive layer of {rule}, as clean sand or "
        f"{'sandstone' if in_rock else 'gravel'} would be. Check that it lies below the water level.",
    )


def _over_bedrock(model: LayerModel) -> Suggestion:
    """The weathered layer or, if that is too shallow, fractured rock beneath it. Never the bedrock."""
    weathering = _weathering(model)
    if weathering is None:
        return Suggestion(
            None,
            "The curve does not rise to bedrock, so the weathered layer above it cannot be told. "
            "Extend the spread until the curve rises.",
        )
    overburden_m = model.depths_to_top_m[weathering.bedrock - 1]
    above = [layer for layer in range(weathering.lowest, weathering.bedrock) if _may_hold_water(model, layer)]
    if not above:
        return Suggestion(
            None, f"The bedrock begins at about {number(overburden_m, 2)} m, with too little weathered rock above it."
        )
    layer = above[0]
    resistivity = model.resistivities_ohm_m[layer - 1]
    kind = "weathered layer" if layer == weathering.lowest else "weathered or fractured layer"
    reason = (
        f"Layer {layer} ({ohm_m(resistivity, 3)}) is the {kind} above the rising end of the curve. "
        f"The overburden is about {number(overburden_m, 2)} m thick, and layer {weathering.bedrock} is the bedrock."
    )
    if resistivity < _CLAYEY_OHM_M:
        reason += f" Under {ohm_m(_CLAYEY_OHM_M)} such a layer is clayey, and may yield little."
    if overburden_m < _THIN_OVERBURDEN_M:
        reason += f" Overburden under {number(_THIN_OVERBURDEN_M)} m stores little water."
    return Suggestion(layer, reason)


def _weathering(model: LayerModel) -> _Weathering | None:
    """None if the resistivities never rise to anything like bedrock."""
    bedrock = _first_fresh_rock(model) or _top_of_last_rise(model)
    if bedrock is None:
        return None
    lowest = _foot_of_rise(model, bedrock)
    while lowest < bedrock - 1 and model.depths_to_base_m[lowest - 1] <= _DEEPEST_TOPSOIL_M:
        lowest += 1
    return _Weathering(lowest, bedrock)


def _first_fresh_rock(model: LayerModel) -> int | None:
    """The first under a weathered layer. A resistive layer that lies near the surface is only laterite."""
    values, bases = model.resistivities_ohm_m, (*model.depths_to_base_m, math.inf)
    layers = enumerate(values, 1)
    for is_fresh, run in groupby(layers, key=lambda layer: layer[1] >= FRESH_ROCK_OHM_M):
        numbers = [layer for layer, _ in run]
        first, last = numbers[0], numbers[-1]
        if not is_fresh or first == 1:
            continue
        is_deep = model.depths_to_top_m[first - 1] > _SHALLOWEST_WEATHERED_M or bases[last - 1] > _DEEPEST_LATERITE_M
        is_under_weathering = first > 2 or _may_hold_water(model, 1) or last == model.layer_count
        rises = max(values[first - 1 : last]) >= values[_foot_of_rise(model, first) - 1] * _CONTRAST
        if is_deep and is_under_weathering and rises:
            return first
    return None


def _top_of_last_rise(model: LayerModel) -> int | None:
    """Where a curve that ends short of fresh rock levels off, if it rises to there."""
    values, top = model.resistivities_ohm_m, model.layer_count
    level = Range(max(values[-1] / _CONTRAST, _CLAYEY_OHM_M), values[-1] * _CONTRAST)
    if not level.holds(values[-1]):
        return None
    while top > 1 and level.holds(values[top - 2]):
        top -= 1
    rises = values[-1] >= values[_foot_of_rise(model, top) - 1] * _CONTRAST
    return top if rises else None


def _foot_of_rise(model: LayerModel, layer: int) -> int:
    """The layer from which the resistivities rise without a break to this one."""
    values = model.resistivities_ohm_m
    while layer > 1 and values[layer - 2] < values[layer - 1]:
        layer -= 1
    return layer


def _may_hold_water(model: LayerModel, layer: int) -> bool:
    top_m, base_m = model.depths_to_top_m[layer - 1], model.depths_to_base_m[layer - 1]
    deep_enough = base_m - max(top_m, _SHALLOWEST_WEATHERED_M) >= _THINNEST_WEATHERED_M
    return deep_enough and model.resistivities_ohm_m[layer - 1] < FRESH_ROCK_OHM_M


def _crystalline_lithology(model: LayerModel, layer: int) -> Lithology:
    """It goes by the layer's place in the curve as well as by its resistivity."""
    resistivity, weathering = model.resistivities_ohm_m[layer - 1], _weathering(model)
    if weathering is None:
        is_deepest = layer == model.layer_count
        if is_deepest and resistivity >= FRESH_ROCK_OHM_M:
            return lithology.BEDROCK
        return classed(resistivity, lithology.CLASSES["crystalline"] if is_deepest else lithology.OVERBURDEN)
    if layer < weathering.lowest:
        return classed(resistivity, lithology.OVERBURDEN)
    if layer == weathering.lowest or (layer < weathering.bedrock and resistivity < _CLAYEY_OHM_M):
        return classed(resistivity, lithology.CLASSES["crystalline"])
    if layer < weathering.bedrock:
        return lithology.FRACTURED_ROCK
    if resistivity >= FRESH_ROCK_OHM_M:
        return lithology.BEDROCK
    is_under_fresh_rock = model.resistivities_ohm_m[weathering.bedrock - 1] >= FRESH_ROCK_OHM_M
    return lithology.DEEP_FRACTURES if is_under_fresh_rock else lithology.WEAK_BEDROCK
