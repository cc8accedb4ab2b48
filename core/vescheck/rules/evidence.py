"""The stations, ranges and surveys that count in a scope on a date, and those that do not."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property, lru_cache
from operator import attrgetter
from typing import NamedTuple

from vescheck.earth.ranges import Range
from vescheck.earth.setting import Setting
from vescheck.reference.areas import Area, Scope
from vescheck.reference.figures import Figure, Quantity, Source
from vescheck.reference.model import Reference
from vescheck.reference.stations import PublishedRange, Station
from vescheck.rules.bands import Bands, around, bands
from vescheck.rules.facts import Facts, trusted
from vescheck.rules.question import Use
from vescheck.wording import listing

_REMEMBERED = 512
_NO_VALUE = {
    "no_claims": "no aquifer is named",
    "not_yet_effective": "not published by that date",
    "unknown_metadata": "its source has no date",
    "no_applicable_claim": "no value holds",
}


class Selection(NamedTuple):
    """Which evidence a question allows."""

    as_of: date
    use: Use = "all"
    leave_out: frozenset[str] = frozenset()

    def allows(self, source: Source) -> bool:
        return self.use == "all" or (source.kind == "own") == (self.use == "in-house")

    def includes(self, station: Station) -> bool:
        return self.allows(station.source) and not self.leaves_out(station)

    def leaves_out(self, station: Station) -> bool:
        return station.id in self.leave_out or station.made_from in self.leave_out

    def includes_range(self, published: PublishedRange) -> bool:
        return self.allows(published.source) and self.has_begun(published.source) and published.id not in self.leave_out

    def has_begun(self, source: Source) -> bool:
        return source.start is not None and source.start <= self.as_of


class Member(NamedTuple):
    station: Station
    figure: Figure
    value: float


class Excluded(NamedTuple):
    station: Station
    why: str


class Length(NamedTuple):
    station: Station
    layer: int | None
    figure: Figure


class AquiferLengths(NamedTuple):
    """The trusted lengths of the members' aquifers, each kind from the least to the greatest."""

    tops: Sequence[Length]
    bases: Sequence[Length]
    thicknesses: Sequence[Length]


class Survey(NamedTuple):
    """What one paper or job found in a setting. It counts once in the region, however many stations it has."""

    source: Source
    areas: Sequence[Area]
    ranges: Sequence[PublishedRange]
    members: Sequence[Member]
    """Lowest first."""

    @property
    def spans(self) -> list[Range]:
        """Its published ranges, or else the range of its stations, or else what matches its one station."""
        if self.ranges:
            return [published.span for published in self.ranges]
        low, high = self.members[0].value, self.members[-1].value
        return [Range(low, high) if len(self.members) > 1 else around(low)]


@dataclass(frozen=True, eq=False)
class Evidence:
    name: str
    members: Sequence[Member]
    """Each station once, with its trusted value, lowest first."""
    excluded: Sequence[Excluded]
    ranges: Sequence[PublishedRange]
    held_ranges: Sequence[PublishedRange]
    """Those that do not count until they are confirmed."""
    bands: Bands | None
    _facts: Facts
    _as_of: date

    @property
    def is_empty(self) -> bool:
        return not (self.members or self.ranges)

    @cached_property
    def extremes(self) -> Range | None:
        """The lowest and the highest of its stations and ranges."""
        values = [member.value for member in (*self.members[:1], *self.members[-1:])]
        values += [end for published in self.ranges for end in published.span]
        return Range(min(values), max(values)) if values else None

    @cached_property
    def sources(self) -> tuple[Source, ...]:
        return tuple({member.figure.source.id: member.figure.source for member in self.members}.values())

    @cached_property
    def in_house(self) -> int:
        return sum(member.station.source.kind == "own" for member in self.members)

    @cached_property
    def inferred(self) -> int:
        return sum(member.station.inferred for member in self.members)

    @cached_property
    def restated(self) -> tuple[Station, ...]:
        """The stations whose aquifer is stated more than once, and so can disagree with itself."""
        stations = [member.station for member in self.members] + [left.station for left in self.excluded]
        return tuple(station for station in stations if station.rows)

    @cached_property
    def lengths(self) -> AquiferLengths:
        stations = [member.station for member in self.members]
        return AquiferLengths(
            self._lengths(stations, "depth to base", layers_above=1),
            self._lengths(stations, "depth to base"),
            self._lengths(stations, "thickness"),
        )

    def _lengths(self, stations: Sequence[Station], quantity: Quantity, layers_above: int = 0) -> list[Length]:
        found = []
        for station in stations:
            layer = station.aquifer_layer - layers_above if station.aquifer_layer else None
            sought: Quantity = "depth to top" if layers_above and layer is None else quantity
            if layer != 0 and (figure := trusted(self._facts.resolve(station, layer, sought, self._as_of))):
                found.append(Length(station, layer, figure))
        return sorted(found, key=lambda length: length.figure.value)


class Engine:
    """A reference, with what has been worked out from it remembered. Every rule starts from one."""

    def __init__(self, reference: Reference) -> None:
        self.reference = reference
        self.facts = Facts(reference)
        self._gathered = lru_cache(_REMEMBERED)(self._gather)
        self.surveys = lru_cache(_REMEMBERED)(self._surveys)

    def evidence(self, area: Area, selection: Selection) -> Evidence:
        return self.pooled([area], selection)

    def pooled(self, areas: Sequence[Area], selection: Selection) -> Evidence:
        """The evidence of several areas as one, named after those that have any."""
        useful = [area for area in areas if len(areas) == 1 or not self.evidence(area, selection).is_empty]
        name = listing((area.name for area in useful or areas), most=4)
        return self._gathered(tuple(area.scope for area in areas), name, selection)

    def in_scope(self, scope: Scope, name: str, selection: Selection) -> Evidence:
        return self._gathered((scope,), name, selection)

    def in_setting(self, setting: Setting, selection: Selection) -> Evidence:
        return self.in_scope((setting.id,), setting.name, selection)

    def everywhere(self, selection: Selection) -> Evidence:
        """Every survey on record, whatever its ground. No verdict may use it."""
        scopes = dict.fromkeys(area.scope[:1] for area in self.reference.areas.values())
        return self._gathered(tuple(scopes), "every survey", selection)

    def standing(self, station: Station, selection: Selection) -> Member | Excluded:
        """A station's trusted value, or why it does not count."""
        if selection.leaves_out(station):
            return Excluded(station, "left out of this comparison")
        if not selection.allows(station.source):
            return Excluded(station, f"only {selection.use} evidence was asked for")
        if station.marks:
            return Excluded(station, f"marked {listing(station.marks)}")
        if station.doubt:
            return Excluded(station, f"held out until it is confirmed, since {station.doubt}")
        resolution = self.facts.aquifer(station, selection.as_of)
        if figure := trusted(resolution):
            return Member(station, figure, figure.value)
        return Excluded(station, _NO_VALUE[resolution.reason] if resolution.reason else "its value is in conflict")

    def _gather(self, scopes: tuple[Scope, ...], name: str, selection: Selection) -> Evidence:
        members, excluded, ranges = [], [], list[PublishedRange]()
        for scope in scopes:
            for station in self.reference.stations_in(scope):
                standing = self.standing(station, selection)
                if isinstance(standing, Member):
                    members.append(standing)
                elif selection.allows(station.source):
                    excluded.append(standing)
            ranges += filter(selection.includes_range, self.reference.ranges_in(scope))
        members.sort(key=attrgetter("value"))
        drawn = bands([member.value for member in members])
        counted = [published for published in ranges if not published.doubt]
        held = [published for published in ranges if published.doubt]
        return Evidence(name, members, excluded, counted, held, drawn, self.facts, selection.as_of)

    def _surveys(self, setting: Setting, selection: Selection) -> Sequence[Survey]:
        evidence = self.in_setting(setting, selection)
        ranges, members = defaultdict(list), defaultdict(list)
        for published in evidence.ranges:
            ranges[(published.same_survey_as or published.source).identity].append(published)
        for member in evidence.members:
            members[member.station.source.identity].append(member)
        surveys = []
        for identity in {**ranges, **members}:
            items: Sequence[PublishedRange | Station] = ranges[identity] or [one.station for one in members[identity]]
            areas = list({item.area.id: item.area for item in items}.values())
            surveys.append(Survey(items[0].source, areas, ranges[identity], members[identity]))
        return surveys
