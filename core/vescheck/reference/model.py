"""The composed reference, with the indexes that keep a question quick at any size."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from heapq import merge
from typing import NamedTuple

from vescheck.earth.position import METRES_PER_DEGREE, Position
from vescheck.earth.setting import Setting
from vescheck.reference.areas import Area, Scope
from vescheck.reference.figures import Source
from vescheck.reference.parts import Parts
from vescheck.reference.stations import Drilling, PublishedRange, Station


class Flag(NamedTuple):
    """Something that a person should review: a suspended addition, or a record that repeats a station."""

    id: str
    text: str
    station_id: str | None = None
    relies_on: str | None = None
    """The hash that a `confirmation` record gives to clear it. None where there is nothing to confirm."""


@dataclass(frozen=True, eq=False)
class Reference:
    parts: Parts
    sources: Mapping[str, Source]
    areas: Mapping[str, Area]
    stations: Mapping[str, Station]
    ranges: Sequence[PublishedRange]
    drillings: Sequence[Drilling]
    flags: Sequence[Flag]
    filed_under: Mapping[str, str]
    """The station's id for each document or merged station that is not a station of its own."""

    def station_of(self, record_id: str) -> Station | None:
        """The station that a station id, a summary row's document or a repeat belongs to."""
        return self.stations.get(self.filed_under.get(record_id, record_id))

    @cached_property
    def settings(self) -> tuple[Setting, ...]:
        by_id = {area.setting.id: area.setting for area in self.areas.values() if area.setting}
        return tuple(sorted(by_id.values(), key=str))

    def stations_in(self, scope: Scope) -> Sequence[Station]:
        """The stations of an area, or of any wider scope."""
        return self._by_scope.get(scope, ())

    def ranges_in(self, area: Area) -> list[PublishedRange]:
        return [published for published in self.ranges if published.area.id == area.id]

    @cached_property
    def _by_scope(self) -> Mapping[Scope, Sequence[Station]]:
        by_area = defaultdict(list)
        for station in self.stations.values():
            by_area[station.area.id].append(station)
        by_scope: dict[Scope, list[Station]] = defaultdict(list)
        for area in self.areas.values():
            for depth in range(1, len(area.scope) + 1):
                by_scope[area.scope[:depth]] += by_area[area.id]
        return by_scope

    @cached_property
    def marked(self) -> Sequence[Station]:
        return [station for station in self.stations.values() if station.marks]

    @cached_property
    def located(self) -> Sequence[tuple[Position, Station]]:
        """The stations that have coordinates, from south to north."""
        pairs = [(position, station) for station in self.stations.values() if (position := station.position)]
        return sorted(pairs, key=lambda pair: pair[0])

    @cached_property
    def areas_without_coordinates(self) -> Sequence[Area]:
        located = {station.area.id for _, station in self.located}
        return [area for area in self.areas.values() if area.id not in located]

    def nearest(self, position: Position, usable: Callable[[Station], bool]) -> tuple[Station, float] | None:
        """The nearest usable station and its distance in metres."""
        best: tuple[Station, float] | None = None
        for degrees_apart, index in self._outwards_by_latitude(position):
            if best and degrees_apart * METRES_PER_DEGREE > best[1]:
                break
            there, station = self.located[index]
            metres = position.distance_m(there)
            if (best is None or metres < best[1]) and usable(station):
                best = station, metres
        return best

    def _outwards_by_latitude(self, position: Position) -> Iterator[tuple[float, int]]:
        located = self.located
        middle = bisect_left(located, position, key=lambda pair: pair[0])
        sides = (range(middle, len(located)), range(middle - 1, -1, -1))
        return merge(*(((abs(located[i][0].latitude - position.latitude), i) for i in side) for side in sides))
