"""Deciding a reading: normal, anomalous or uncertain, and by which rule. The words are in `reading`."""

import math
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from operator import attrgetter
from typing import Literal

from vescheck.earth.position import Position
from vescheck.earth.ranges import Range
from vescheck.earth.setting import NIGER_DELTA, Setting
from vescheck.reference.areas import Area
from vescheck.reference.figures import Figure
from vescheck.reference.stations import PublishedRange, Station
from vescheck.rules import policy
from vescheck.rules.bands import Bands, around
from vescheck.rules.claims import Resolution
from vescheck.rules.evidence import Engine, Evidence, Excluded, Member, Selection
from vescheck.rules.question import FitQuality, Place
from vescheck.wording import number

Verdict = Literal["normal", "anomalous", "uncertain"]


class Rule(Enum):
    """Each value states the rule, as an answer quotes it."""

    BOTH_BANDS = (
        "A reading inside both the range of the stations and their prediction interval is normal; outside both, "
        "anomalous; otherwise uncertain."
    )
    INFERRED = "Where every aquifer is inferred, anomalous must also hold in the next wider scope that adds stations."
    PUBLISHED_RANGE = (
        "A reading inside a range published for the area is never anomalous, and is normal where the area has "
        f"under {policy.MIN_STATIONS} stations."
    )
    FEW_STATIONS = (
        f"With under {policy.MIN_STATIONS} stations, a reading within a factor of {policy.STATION_FACTOR} of one "
        "of them is normal."
    )
    WIDENED = (
        f"With under {policy.MIN_STATIONS} stations and no match, the nearest wider scope with enough stations can "
        "show a reading to be anomalous, but never normal."
    )
    NO_EVIDENCE = "Stations are never pooled past a geological setting, or from an unknown one."
    STATION_MATCH = (
        f"At a station, a reading within a factor of {policy.STATION_FACTOR} of its trusted value is normal."
    )
    STATION_CONFLICT = "At a station whose value is in conflict, every reading is uncertain."
    TOO_FAR = f"A position is compared with the area of the nearest station within {policy.NEARBY_M / 1000:g} km."


@dataclass(frozen=True)
class Ground:
    """What a place gives to compare with."""

    area: Area | None = None
    evidence: Evidence | None = None
    ranges: Sequence[PublishedRange] = ()
    setting: Setting | None = None
    station: Station | None = None
    """The station asked about, or the one nearest to the position."""
    standing: Member | Excluded | None = None
    resolution: Resolution[Figure] | None = None
    distance_m: float | None = None

    @property
    def at_station(self) -> bool:
        return self.station is not None and self.distance_m is None

    def wider(self, engine: Engine, selection: Selection) -> Iterable[Evidence]:
        return engine.wider(self.area, selection) if self.area else ()

    @property
    def set_aside(self) -> list[Figure]:
        """The station's printed resistivities that are no longer believed."""
        resolution = self.resolution
        claims = [claim for claim in resolution.put_aside if claim.value not in resolution.values] if resolution else []
        return list({claim.value: claim.source for claim in claims}.values())


@dataclass(frozen=True)
class Decision:
    verdict: Verdict
    rule: Rule
    wider: Evidence | None = None
    match: Member | PublishedRange | None = None
    unlike_station: bool = False
    """The area decided, because the reading does not match the station asked about."""
    too_low: bool = False
    """It would be normal but for being as low as clay or brackish water."""


def ground_at(engine: Engine, place: Place, selection: Selection) -> Ground:
    if isinstance(place, Setting):
        whole = Area(place.name, place.name, place)
        return Ground(evidence=engine.evidence(whole, selection, depth=1), setting=place)
    if isinstance(place, Area):
        return Ground(place, engine.evidence(place, selection), engine.ranges(place, selection), place.setting)
    if isinstance(place, Position):
        nearest = engine.reference.nearest(
            place, lambda station: selection.includes(station) and selection.has_begun(station.source)
        )
        if nearest is None:
            return Ground()
        station, metres = nearest
        ground = ground_at(engine, station, selection) if metres <= policy.NEARBY_M else Ground(station=station)
        return replace(ground, distance_m=metres)
    return replace(
        ground_at(engine, place.area, selection),
        station=place,
        standing=engine.standing(place, selection),
        resolution=engine.facts.aquifer(place, selection.as_of),
    )


def decide(engine: Engine, ground: Ground, selection: Selection, value: float) -> Decision:
    wider = ground.wider(engine, selection)
    decision = _at_station(ground, wider, value) if ground.at_station else _in_area(ground, wider, value)
    in_delta = ground.setting is not None and ground.setting.id == NIGER_DELTA.id
    if decision.verdict == "normal" and in_delta and value < policy.CLAY_OR_BRACKISH_OHM_M:
        return replace(decision, verdict="uncertain", too_low=True)
    return decision


def poor_data(fit: FitQuality | None) -> list[str]:
    """Each reason why an inversion is too poor to give any verdict but uncertain."""
    reasons = []
    if fit and fit.rms_percent > policy.MAX_MISFIT_PERCENT:
        reasons.append(
            f"the model's misfit of {number(fit.rms_percent, 3)}% is over the limit of {policy.MAX_MISFIT_PERCENT:g}%"
        )
    if fit and fit.segment_factor > policy.MAX_SEGMENT_FACTOR:
        reasons.append(f"the curve jumps by a factor of {number(fit.segment_factor, 3)} where MN changes")
    if fit and fit.below_reach:
        reasons.append("the layer lies below the depth that the readings reach")
    return reasons


def span_of(published: PublishedRange) -> Range:
    return Range(published.low.value, published.high.value)


def _at_station(ground: Ground, wider: Iterable[Evidence], value: float) -> Decision:
    if ground.resolution and ground.resolution.status == "conflicting":
        return Decision("uncertain", Rule.STATION_CONFLICT)
    if isinstance(ground.standing, Member) and around(ground.standing.value).holds(value):
        return Decision("normal", Rule.STATION_MATCH, match=ground.standing)
    decision = _in_area(ground, wider, value)
    return replace(decision, verdict=_anomalous_or_uncertain(decision.verdict), unlike_station=True)


def _in_area(ground: Ground, wider: Iterable[Evidence], value: float) -> Decision:
    evidence = ground.evidence
    if evidence is None:
        return Decision("uncertain", Rule.TOO_FAR)
    inside = next((published for published in ground.ranges if span_of(published).holds(value)), None)
    if evidence.bands is None:
        if match := _matching_member(evidence.members, value):
            return Decision("normal", Rule.FEW_STATIONS, match=match)
        if inside:
            return Decision("normal", Rule.PUBLISHED_RANGE, match=inside)
        return _widened(Rule.WIDENED, wider, evidence, value) or Decision("uncertain", Rule.NO_EVIDENCE)
    verdict = by_bands(evidence.bands, value)
    if verdict == "anomalous" and inside:
        return Decision("uncertain", Rule.PUBLISHED_RANGE, match=inside)
    if verdict == "anomalous" and evidence.inferred == len(evidence.members):
        return _widened(Rule.INFERRED, wider, evidence, value) or Decision("uncertain", Rule.INFERRED)
    return Decision(verdict, Rule.BOTH_BANDS)


def _widened(rule: Rule, scopes: Iterable[Evidence], narrow: Evidence, value: float) -> Decision | None:
    for wider in scopes:
        if wider.bands and len(wider.members) > len(narrow.members):
            return Decision(_anomalous_or_uncertain(by_bands(wider.bands, value)), rule, wider)
    return None


def by_bands(bands: Bands, value: float) -> Verdict:
    inside = bands.observed.holds(value), bands.predicted.holds(value)
    return "normal" if all(inside) else "uncertain" if any(inside) else "anomalous"


def _anomalous_or_uncertain(verdict: Verdict) -> Verdict:
    return "anomalous" if verdict == "anomalous" else "uncertain"


def _matching_member(ascending: Sequence[Member], value: float) -> Member | None:
    index = bisect_left(ascending, value, key=attrgetter("value"))
    matches = [member for member in ascending[max(index - 1, 0) : index + 1] if around(member.value).holds(value)]
    return min(matches, key=lambda member: abs(math.log(member.value / value)), default=None)
