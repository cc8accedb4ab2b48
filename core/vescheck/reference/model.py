"""The composed reference, with the indexes that keep a question quick at any size."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from vescheck.earth.position import Position
from vescheck.earth.setting import Setting, setting_meant
from vescheck.errors import InputError
from vescheck.places.base_map import BaseMap
from vescheck.places.gazetteer import Gazetteer
from vescheck.reference.areas import Area, Scope
from vescheck.reference.drilling import Drilling
from vescheck.reference.extents import Extent, extent_of
from vescheck.reference.figures import Source
from vescheck.reference.parts import Parts
from vescheck.reference.stations import PublishedRange, Station
from vescheck.wording import listing, quoted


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
    settings: Sequence[Setting]
    """The built-in ones, then the office's own."""
    sources: Mapping[str, Source]
    areas: Mapping[str, Area]
    stations: Mapping[str, Station]
    ranges: Sequence[PublishedRange]
    drillings: Sequence[Drilling]
    flags: Sequence[Flag]
    filed_under: Mapping[str, str]
    """The station's id for each document or merged station that is not a station of its own."""
    gazetteer: Gazetteer
    base_map: BaseMap

    def station_of(self, record_id: str) -> Station | None:
        """The station that a station id, a summary row's document or a repeat belongs to."""
        return self.stations.get(self.filed_under.get(record_id, record_id))

    def setting(self, typed: str) -> Setting:
        """By its name, another name, its id or text that mentions it. Raises `InputError`."""
        if setting := setting_meant(typed, self.settings):
            return setting
        names = [setting.name for setting in self.settings]
        raise InputError(f"No setting is called {quoted(typed)}. There are {listing(names, most=20)}.", names)

    @cached_property
    def surveyed_settings(self) -> Sequence[Setting]:
        """Those that some area has."""
        used = {area.setting for area in self.areas.values()}
        return [setting for setting in self.settings if setting in used]

    @cached_property
    def extents(self) -> Mapping[str, Extent]:
        """By the id of each area."""
        return {area.id: extent_of(area, self.stations_in(area.scope), self.gazetteer) for area in self.areas.values()}

    def stations_in(self, scope: Scope) -> Sequence[Station]:
        """The stations of an area, or of any wider scope."""
        return self._by_scope.get(scope, ())

    def ranges_in(self, scope: Scope) -> Sequence[PublishedRange]:
        return self._ranges_by_scope.get(scope, ())

    def has_evidence(self, area: Area) -> bool:
        """Whether it has a range or a station that is not held out."""
        return any(not one.doubt for ones in (self.ranges_in(area.scope), self.stations_in(area.scope)) for one in ones)

    @cached_property
    def _ranges_by_scope(self) -> Mapping[Scope, Sequence[PublishedRange]]:
        by_scope = defaultdict(list)
        for published in self.ranges:
            for depth in range(1, len(published.area.scope) + 1):
                by_scope[published.area.scope[:depth]].append(published)
        return dict(by_scope)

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
    def read_from(self) -> Mapping[str, Source]:
        """By the digest of each document that stations or ranges were read from."""
        tables = [*(station.table for station in self.stations.values()), *(one.low.table for one in self.ranges)]
        return {table.read_from: table.source for table in tables if table.read_from}

    @cached_property
    def marked_or_doubted(self) -> Sequence[Station]:
        return [station for station in self.stations.values() if station.marks or station.doubt]

    @cached_property
    def located(self) -> Sequence[tuple[Position, Station]]:
        """The stations that have coordinates."""
        return [(position, station) for station in self.stations.values() if (position := station.position)]

    def nearest(
        self, position: Position, within_m: float, usable: Callable[[Station], bool] | None = None
    ) -> tuple[Station, float] | None:
        """The nearest usable station within a distance, and how many metres away it is."""
        best = None
        for extent in self.extents.values():
            if extent.stations and (found := extent.stations.nearest(position, within_m, usable)):
                best, within_m = found, found[1]
        return best
