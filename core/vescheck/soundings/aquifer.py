"""What a layered model means for a borehole: Dar-Zarrouk values, and the cover's protection."""

from dataclasses import dataclass
from typing import Literal

from vescheck.earth.layers import LayerModel
from vescheck.errors import InputError
from vescheck.wording import count

Protection = Literal["poor", "weak", "moderate", "good", "very good"]

_PROTECTION_BELOW_SIEMENS: tuple[tuple[float, Protection], ...] = (
    (0.1, "poor"),
    (0.2, "weak"),
    (0.7, "moderate"),
    (5.0, "good"),
)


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
