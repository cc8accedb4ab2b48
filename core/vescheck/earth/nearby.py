"""Finding the nearest of many things that have positions."""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from operator import itemgetter
from typing import Generic, TypeVar

from vescheck.earth.position import METRES_PER_DEGREE, Position

T = TypeVar("T")


class PositionIndex(Generic[T]):
    def __init__(self, located: Iterable[tuple[float, float, T]]) -> None:
        """Each entry is a latitude, a longitude and the thing that is there."""
        self._entries = sorted(located, key=itemgetter(0))

    def nearest(
        self, position: Position, within_m: float = math.inf, usable: Callable[[T], bool] | None = None
    ) -> tuple[T, float] | None:
        """The nearest usable thing and its distance in metres."""
        best = None
        reach = _Reach(position, within_m)
        for side in self._northwards_and_southwards(position):
            for latitude, longitude, thing in side:
                if abs(latitude - position.latitude) > reach.north:
                    break
                if reach.east < abs(longitude - position.longitude) < 360 - reach.east:
                    continue
                metres = position.distance_m(Position(latitude, longitude))
                if (metres < reach.metres or (best is None and metres == reach.metres)) and (
                    usable is None or usable(thing)
                ):
                    best, reach = (thing, metres), _Reach(position, metres)
        return best

    def _northwards_and_southwards(self, position: Position) -> Iterator[Iterator[tuple[float, float, T]]]:
        entries = self._entries
        middle = bisect_left(entries, position.latitude, key=itemgetter(0))
        yield map(entries.__getitem__, range(middle, len(entries)))
        yield map(entries.__getitem__, range(middle - 1, -1, -1))


class _Reach:
    """A distance from a position, and the most degrees north and east that it can span."""

    def __init__(self, position: Position, metres: float) -> None:
        self.metres = metres
        self.north = metres / METRES_PER_DEGREE * (1 + 1e-9)
        farthest_latitude = abs(position.latitude) + self.north
        self.east = 1.01 * self.north / math.cos(math.radians(farthest_latitude)) if farthest_latitude < 80 else 360
