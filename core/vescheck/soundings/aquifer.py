"""What a layered model means for a borehole: Dar-Zarrouk values, the cover's protection, a likely aquifer."""

from dataclasses import dataclass
from typing import Literal

from vescheck.earth.layers import LayerModel
from vescheck.earth.lithology import FRESH_SAND, FRESH_SAND_OHM_M
from vescheck.errors import InputError
from vescheck.wording import count, number, ohm_m

Protection = Literal["poor", "weak", "moderate", "good", "very good"]

_PROTECTION_BELOW_SIEMENS: tuple[tuple[float, Protection], ...] = (
    (0.1, "poor"),
    (0.2, "weak"),
    (0.7, "moderate"),
    (5.0, "good"),
)
_SHALLOWEST_M, _THINNEST_M = 10.0, 5.0


@dataclass(frozen=True, slots=True)
class DarZarrouk:
    conductance_siemens: float
    """Longitudinal conductance, S = Σ h/ρ."""
    transverse_resistance_ohm_m2: float
    """T = Σ h·ρ. It is not transmissivity."""


@dataclass(frozen=True, slots=True)
class Cover:
    """The layers above an aquifer."""

    thickness_m: float
    dar_zarrouk: DarZarrouk
    protection: Protection


@dataclass(frozen=True, slots=True)
class Suggestion:
    layer: int | None
    reason: str


def dar_zarrouk(model: LayerModel, first: int = 1, last: int | None = None) -> DarZarrouk:
    """Sums over layers `first` to `last`. The half-space, which has no thickness, adds nothing."""
    layers = list(zip(model.thicknesses_m, model.resistivities_ohm_m, strict=False))[first - 1 : last]
    return DarZarrouk(sum((h / rho for h, rho in layers), 0.0), sum((h * rho for h, rho in layers), 0.0))


def cover(model: LayerModel, aquifer_layer: int) -> Cover:
    if not 1 <= aquifer_layer <= model.layer_count:
        raise InputError(f"The model has {count(model.layer_count, 'layer')}, so there is no layer {aquifer_layer}.")
    sums = dar_zarrouk(model, last=aquifer_layer - 1)
    classes = [name for limit, name in _PROTECTION_BELOW_SIEMENS if sums.conductance_siemens < limit]
    return Cover(model.depths_to_top_m[aquifer_layer - 1], sums, classes[0] if classes else "very good")


def suggest_aquifer(model: LayerModel, depth_reached_m: float) -> Suggestion:
    """The layer most like a fresh-water sand. Only a suggestion: the user names the aquifer."""
    low, high = FRESH_SAND_OHM_M
    layers = zip(
        model.resistivities_ohm_m,
        model.depths_to_top_m,
        (*model.depths_to_base_m, depth_reached_m),
        strict=True,
    )
    candidates = [
        (resistivity, layer)
        for layer, (resistivity, top, base) in enumerate(layers, 1)
        if FRESH_SAND.may_measure(resistivity) and min(base, depth_reached_m) - max(top, _SHALLOWEST_M) >= _THINNEST_M
    ]
    rule = (
        f"{number(low)} to {ohm_m(high)} with at least {number(_THINNEST_M)} m of it deeper than "
        f"{number(_SHALLOWEST_M)} m and within the sounding's reach"
    )
    if not candidates:
        return Suggestion(None, f"No layer looks like a {FRESH_SAND}, which here means {rule}.")
    resistivity, layer = max(candidates)
    return Suggestion(
        layer,
        f"Layer {layer} ({ohm_m(resistivity, 3)}) is the most resistive layer of {rule}, as clean sand or "
        "gravel would be. Check that it lies below the water level. Over crystalline basement, choose the "
        "weathered layer above the bedrock instead.",
    )
