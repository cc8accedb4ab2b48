"""The stations that count in a scope on a date, and those that do not."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property, lru_cache
from operator import attrgetter
from typing import NamedTuple

from vescheck.reference.areas import Area, Scope
from vescheck.reference.figures import Figure, Source
from vescheck.reference.model import Reference
from vescheck.reference.stations import PublishedRange, Station
from vescheck.rules.bands import Bands, bands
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

    def has_begun(self, source: Source) -> bool:
        return source.start is not None and source.start <= self.as_of


class Member(NamedTuple):
    station: Station
    figure: Figure
    value: float


class Excluded(NamedTuple):
    station: Station
    why: str


class LeastLengths(NamedTuple):
    """The smallest that any member's aquifer has."""

    top_m: float | None
    base_m: float | None
    thickness_m: float | None


@dataclass(frozen=True, eq=False)
class Evidence:
    name: str
    members: Sequence[Member]
    """Each station once, with its trusted value, lowest first."""
    excluded: Sequence[Excluded]
    bands: Bands | None
    _facts: Facts
    _as_of: date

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
    def least(self) -> LeastLengths:
        tops, bases, thicknesses = [], [], []
        for station, _, _ in self.members:
            if station.aquifer_layer and station.aquifer_layer > 1:
                tops.append(self._facts.resolve(station, station.aquifer_layer - 1, "depth to base", self._as_of))
            bases.append(self._facts.aquifer(station, self._as_of, "depth to base"))
            thicknesses.append(self._facts.aquifer(station, self._as_of, "thickness"))
        columns = (filter(None, map(trusted, column)) for column in (tops, bases, thicknesses))
        return LeastLengths(*(min((cell.value for cell in column), default=None) for column in columns))


class Engine:
    """A reference, with what has been worked out from it remembered. Every rule starts from one."""

    def __init__(self, reference: Reference) -> None:
        self.reference = reference
        self.facts = Facts(reference)
        self._gathered = lru_cache(_REMEMBERED)(self._gather)

    def evidence(self, area: Area, selection: Selection, depth: int = 4) -> Evidence:
        """For the area, or for the scope made of its first `depth` levels."""
        return self._gathered(area.scope[:depth], area.scope_name(depth), selection)

    def wider(self, area: Area, selection: Selection) -> Iterator[Evidence]:
        """The area's LGA, state and setting in turn, as far as they are known. Nothing without a setting."""
        for depth, level in ((3, area.lga), (2, area.state), (1, area.setting_name)):
            if level and area.setting:
                yield self.evidence(area, selection, depth)

    def ranges(self, area: Area, selection: Selection) -> list[PublishedRange]:
        known = self.reference.ranges_in(area)
        return [span for span in known if selection.allows(span.source) and selection.has_begun(span.source)]

    def standing(self, station: Station, selection: Selection) -> Member | Excluded:
        """A station's trusted value, or why it does not count."""
        if selection.leaves_out(station):
            return Excluded(station, "left out of this comparison")
        if not selection.allows(station.source):
            return Excluded(station, f"only {selection.use} evidence was asked for")
        if station.marks:
            return Excluded(station, f"marked {listing(station.marks)}")
        resolution = self.facts.aquifer(station, selection.as_of)
        if figure := trusted(resolution):
            return Member(station, figure, figure.value)
        return Excluded(station, _NO_VALUE[resolution.reason] if resolution.reason else "its value is in conflict")

    def _gather(self, scope: Scope, name: str, selection: Selection) -> Evidence:
        members, excluded = [], []
        for station in self.reference.stations_in(scope):
            standing = self.standing(station, selection)
            if isinstance(standing, Member):
                members.append(standing)
            elif selection.allows(station.source):
                excluded.append(standing)
        members.sort(key=attrgetter("value"))
        drawn = bands([member.value for member in members])
        return Evidence(name, members, excluded, drawn, self.facts, selection.as_of)
