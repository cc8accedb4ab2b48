"""What a layer is made of."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from vescheck.earth.setting import Terrain


@dataclass(frozen=True, slots=True)
class Lithology:
    name: str
    """In its source's own words."""

    def __str__(self) -> str:
        return self.name


def described_as(text: str | None) -> Lithology | None:
    """The lithology that a table or a record names, or None if it names none."""
    return Lithology(text) if text else None


class LithologyClass(NamedTuple):
    below_ohm_m: float
    lithology: Lithology


def _classes(*classes: tuple[float, str]) -> tuple[LithologyClass, ...]:
    return tuple(LithologyClass(below, Lithology(name)) for below, name in classes)


TOPSOIL = Lithology("topsoil")
BEDROCK = Lithology("fresh bedrock")
WEAK_BEDROCK = Lithology("bedrock, perhaps fractured")
FRACTURED_ROCK = Lithology("weathered or fractured rock")
DEEP_FRACTURES = Lithology("fractured rock")
FRESH_ROCK_OHM_M = 1000.0
_SANDS = (
    (150, "clayey or fine sand"),
    (1000, "sand"),
    (3500, "coarse or gravelly sand"),
    (math.inf, "gravel or dry sand"),
)

CLASSES: dict[Terrain, tuple[LithologyClass, ...]] = {
    "coastal sediments": _classes((10, "saline clay or sand"), (60, "clay or brackish sand"), *_SANDS),
    "loose sediments": _classes((30, "clay"), (60, "sandy clay or silt"), *_SANDS),
    "sedimentary rock": _classes(
        (60, "clay or shale"),
        (150, "siltstone or clayey sand"),
        (5000, "sand or sandstone"),
        (math.inf, "dry or cemented sandstone"),
    ),
    "crystalline": _classes(
        (150, "clayey weathered rock"), (FRESH_ROCK_OHM_M, "weathered rock"), (math.inf, "laterite")
    ),
}
"""The product's own classes, from the lowest up. Those for crystalline ground are for the overburden.

Real materials overlap and published tables disagree, so a lithology from resistivity is only ever a suggestion.
"""
OVERBURDEN = _classes(
    (150, "clayey overburden"), (FRESH_ROCK_OHM_M, "sandy or lateritic overburden"), (math.inf, "laterite")
)
"""For what lies between the topsoil and the weathered layer."""


def classed(resistivity_ohm_m: float, classes: tuple[LithologyClass, ...]) -> Lithology:
    return next(one.lithology for one in classes if resistivity_ohm_m < one.below_ohm_m)
