"""A straight line on the ground, and where things lie against it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from vescheck.earth.plane import Plane, Spot, plane_around
from vescheck.earth.position import Position

_COMPASS = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")


class Projected(NamedTuple):
    along_m: float
    offset_m: float
    """To the right of the line, looking along it. Negative to the left."""


class GroundLine(NamedTuple):
    plane: Plane
    start: Spot
    bearing: float
    """Radians clockwise from north."""

    def project(self, position: Position) -> Projected:
        east, north = self.plane.metres(position)
        east, north = east - self.start[0], north - self.start[1]
        sine, cosine = math.sin(self.bearing), math.cos(self.bearing)
        return Projected(east * sine + north * cosine, east * cosine - north * sine)

    def position_at(self, along_m: float) -> Position:
        east, north = self.start
        return self.plane.position(east + along_m * math.sin(self.bearing), north + along_m * math.cos(self.bearing))

    def compass(self, turned_degrees: float = 0) -> str:
        """`NE`: the way that it runs, or that way turned clockwise."""
        return _COMPASS[round((math.degrees(self.bearing) + turned_degrees) / 45) % len(_COMPASS)]


def line_through(positions: Sequence[Position]) -> GroundLine:
    """The line with the least squared offsets. It runs from the first towards the last, and starts at the rearmost."""
    plane = plane_around(positions)
    spots = [plane.metres(position) for position in positions]
    skew = 2 * sum(east * north for east, north in spots)
    stretch = sum(north**2 - east**2 for east, north in spots)
    line = GroundLine(plane, (0, 0), math.atan2(skew, stretch) / 2)
    if line.project(positions[-1]).along_m < line.project(positions[0]).along_m:
        line = line._replace(bearing=line.bearing + math.pi)
    rearmost_m = min(line.project(position).along_m for position in positions)
    return line._replace(start=(rearmost_m * math.sin(line.bearing), rearmost_m * math.cos(line.bearing)))
