"""A piece of the earth taken as flat."""

import math
from collections.abc import Iterable
from statistics import fmean
from typing import NamedTuple

from vescheck.earth.position import METRES_PER_DEGREE, Position

Spot = tuple[float, float]
"""Metres east and north."""


class Plane(NamedTuple):
    """Metres east and north of a middle. It is true to scale within 2% across Nigeria, and better across a survey."""

    middle: Position

    @property
    def east_per_degree(self) -> float:
        return METRES_PER_DEGREE * math.cos(math.radians(self.middle.latitude))

    def metres(self, position: Position) -> Spot:
        east = (position.longitude - self.middle.longitude) * self.east_per_degree
        return east, (position.latitude - self.middle.latitude) * METRES_PER_DEGREE

    def position(self, east: float, north: float) -> Position:
        latitude = self.middle.latitude + north / METRES_PER_DEGREE
        longitude = self.middle.longitude + east / self.east_per_degree
        return Position(min(max(latitude, -90), 90), min(max(longitude, -180), 180))


def plane_around(positions: Iterable[Position]) -> Plane:
    """About their mean. There must be at least one."""
    return Plane(Position(*map(fmean, zip(*positions, strict=True))))
