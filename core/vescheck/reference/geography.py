"""Positions on WGS 84, and the areas that stations are grouped in."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from vescheck.wording import folded

EARTH_RADIUS_M = 6_371_008.8
METRES_PER_DEGREE = EARTH_RADIUS_M * math.pi / 180

Scope = tuple[str, ...]
"""A path from the widest level to a narrower one. A scope contains those that it begins."""
SCOPE_LEVELS = ("setting", "state", "lga", "area", "station")


class Position(NamedTuple):
    latitude: float
    longitude: float

    def __str__(self) -> str:
        north, east = "NS"[self.latitude < 0], "EW"[self.longitude < 0]
        return f"{abs(self.latitude):.5f}° {north}, {abs(self.longitude):.5f}° {east}"

    def distance_m(self, other: "Position") -> float:
        """Great-circle distance by the haversine formula, within 0.6% of that on the ellipsoid."""
        here, there = math.radians(self.latitude), math.radians(other.latitude)
        across = math.sin(math.radians(other.longitude - self.longitude) / 2) ** 2
        haversine = math.sin((there - here) / 2) ** 2 + math.cos(here) * math.cos(there) * across
        return 2 * EARTH_RADIUS_M * math.asin(min(1.0, math.sqrt(haversine)))


@dataclass(frozen=True)
class Area:
    id: str
    name: str
    setting: str | None = None
    state: str | None = None
    lga: str | None = None
    aliases: tuple[str, ...] = ()

    @cached_property
    def scope(self) -> Scope:
        """An unknown level is this area's alone, so nothing is ever pooled across it."""
        levels = (self.setting, self.state, self.lga)
        return (*(folded(level) if level else f"?{self.id}" for level in levels), self.id)

    def scope_name(self, depth: int) -> str:
        """What the first `depth` levels of its scope are called."""
        return (self.setting or "", f"{self.state} State", f"{self.lga} LGA", self.name)[depth - 1]


def bare_name(name: str | None, suffix: str) -> str | None:
    """`Rivers State` and `Rivers` are one state, and likewise for an LGA."""
    words = (name or "").split()
    return " ".join(words[:-1] if words and words[-1].casefold() == suffix else words) or None
