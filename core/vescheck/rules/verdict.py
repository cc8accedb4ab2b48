"""Deciding a reading: normal, anomalous or uncertain, and by which rule. The words are in `reading`."""

import math
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from operator import attrgetter
from typing import Literal

from vescheck.earth.position import Position
from vescheck.earth.setting import Setting
from vescheck.places.model import Lga, state_title
from vescheck.reference.figures import Figure
from vescheck.reference.stations import PublishedRange, Station
from vescheck.rules import policy
from vescheck.rules.bands import Bands, around
from vescheck.rules.claims import Resolution
from vescheck.rules.evidence import Engine, Evidence, Excluded, Member, Selection
from vescheck.rules.locality import Locality, locate
from vescheck.rules.question import FitQuality, Place
from vescheck.rules.regional import Region, nearest_first
from vescheck.wording import distance, folded, number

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
    WIDER_RANGE = (
        "When the comparison is widened, a reading that is not below the setting's floor and lies inside a range "
        "published in the wider scope is not anomalous."
    )
    REGIONAL = (
        "With no local survey, a reading is typical of the region when it is inside at least half of its setting's "
        f"surveys and not below its floor, and anomalous when it is more than a factor of {policy.REGIONAL_FACTOR} "
        "beyond them all. Only local evidence makes a reading normal."
    )
    FEW_SURVEYS = f"With no local survey, a setting needs {policy.MIN_SURVEYS} surveys to say how a reading stands."
    NO_SETTING = (
        f"The ground is that of the stations within {distance(policy.NEARBY_M)}, or else the LGA's when one kind "
        f"covers {policy.ONE_GROUND_PERCENT}% of it. Otherwise you are asked."
    )


_TOO_THIN = (Rule.NO_EVIDENCE, Rule.WIDENED, Rule.WIDER_RANGE)


@dataclass(frozen=True)
class Ground:
    """What a place gives to compare with."""

    locality: Locality
    local: Evidence
    """Every local area's evidence, pooled. It may be empty."""
    region: Region | None
    """Where the setting is known and there is no local evidence, or too little to decide."""
    station: Station | None = None
    """The station asked about, or the nearest local one to a position."""
    standing: Member | Excluded | None = None
    resolution: Resolution[Figure] | None = None
    distance_m: float | None = None

    @property
    def at_station(self) -> bool:
        return self.station is not None and self.distance_m is None

    @property
    def setting(self) -> Setting | None:
        return self.locality.setting

    def wider(self, engine: Engine, selection: Selection) -> Iterator[Evidence]:
        """The LGA, the state and the setting in turn, as far as they are known. An area of no setting has none."""
        here, setting = self.locality, self.setting
        if setting is None or self.local.is_empty or here.areas[0].setting is None:
            return
        if here.state:
            state = (setting.id, folded(here.state))
            if here.lga:
                yield engine.in_scope((*state, folded(here.lga)), f"{here.lga} LGA", selection)
            yield engine.in_scope(state, state_title(here.state), selection)
        yield engine.in_setting(setting, selection)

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
    """It would be normal but for being below the setting's floor."""


def ground_at(
    engine: Engine, place: Place, selection: Selection, setting: Setting | None = None, lga: Lga | None = None
) -> Ground:
    """`setting` and `lga` are the user's own word, which overrules the map's."""
    ground = ground_of(engine, locate(engine.reference, place, selection, setting, lga), selection)
    if isinstance(place, Station) and place.area.setting in (None, ground.setting):
        return _with_station(engine, ground, place, selection)
    if isinstance(place, Position) and ground.local.members:
        areas = {area.id for area in ground.locality.areas}

        def is_local(station: Station) -> bool:
            allowed = selection.includes(station) and selection.has_begun(station.source)
            return allowed and station.area.id in areas

        if nearest := engine.reference.nearest(place, policy.NEARBY_M, is_local):
            return replace(_with_station(engine, ground, nearest[0], selection), distance_m=nearest[1])
    return ground


def ground_of(engine: Engine, here: Locality, selection: Selection) -> Ground:
    local = engine.pooled(here.areas, selection)
    return Ground(here, local, _region(engine, here, selection) if local.is_empty else None)


def with_region(engine: Engine, ground: Ground, selection: Selection, decision: Decision) -> Ground:
    """With the setting's other surveys, to be shown, where the local evidence was too thin to decide."""
    is_undecided = decision.verdict == "uncertain" and decision.rule in _TOO_THIN and not ground.local.bands
    region = _region(engine, ground.locality, selection) if is_undecided else None
    return replace(ground, region=region) if region and region.surveys else ground


def _region(engine: Engine, here: Locality, selection: Selection) -> Region | None:
    """The surveys of the setting that are not wholly local."""
    if here.setting is None:
        return None
    surveys = engine.surveys(here.setting, selection)
    elsewhere = [survey for survey in surveys if any(area not in here.areas for area in survey.areas)]
    return Region(here.setting, nearest_first(engine.reference, elsewhere, here), here.floor_ohm_m)


def _with_station(engine: Engine, ground: Ground, station: Station, selection: Selection) -> Ground:
    standing, resolution = engine.standing(station, selection), engine.facts.aquifer(station, selection.as_of)
    return replace(ground, station=station, standing=standing, resolution=resolution)


def decide(engine: Engine, ground: Ground, selection: Selection, value: float) -> Decision:
    wider = ground.wider(engine, selection)
    decision = _at_station(ground, wider, value) if ground.at_station else _in_area(ground, wider, value)
    if decision.verdict == "normal" and value < (ground.locality.floor_ohm_m or 0):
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


def _at_station(ground: Ground, wider: Iterable[Evidence], value: float) -> Decision:
    if ground.resolution and ground.resolution.status == "conflicting":
        return Decision("uncertain", Rule.STATION_CONFLICT)
    if isinstance(ground.standing, Member) and around(ground.standing.value).holds(value):
        return Decision("normal", Rule.STATION_MATCH, match=ground.standing)
    decision = _in_area(ground, wider, value)
    return replace(decision, verdict=_anomalous_or_uncertain(decision.verdict), unlike_station=True)


def _in_area(ground: Ground, wider: Iterable[Evidence], value: float) -> Decision:
    evidence = ground.local
    if evidence.is_empty:
        return _in_region(ground.region, value)
    inside = _range_holding(evidence, value)
    if evidence.bands is None:
        if match := _matching_member(evidence.members, value):
            return Decision("normal", Rule.FEW_STATIONS, match=match)
        if inside:
            return Decision("normal", Rule.PUBLISHED_RANGE, match=inside)
        return _widened(Rule.WIDENED, ground, wider, value) or Decision("uncertain", Rule.NO_EVIDENCE)
    verdict = by_bands(evidence.bands, value)
    if verdict == "anomalous" and inside:
        return Decision("uncertain", Rule.PUBLISHED_RANGE, match=inside)
    if verdict == "anomalous" and evidence.inferred == len(evidence.members):
        return _widened(Rule.INFERRED, ground, wider, value) or Decision("uncertain", Rule.INFERRED)
    return Decision(verdict, Rule.BOTH_BANDS)


def _in_region(region: Region | None, value: float) -> Decision:
    if region is None:
        return Decision("uncertain", Rule.NO_SETTING)
    if not region.has_enough:
        return Decision("uncertain", Rule.FEW_SURVEYS)
    return Decision("uncertain" if region.not_anomalous.holds(value) else "anomalous", Rule.REGIONAL)


def _widened(rule: Rule, ground: Ground, scopes: Iterable[Evidence], value: float) -> Decision | None:
    for wider in scopes:
        if wider.bands and len(wider.members) > len(ground.local.members):
            verdict = _anomalous_or_uncertain(by_bands(wider.bands, value))
            inside = _range_holding(wider, value) if value >= (ground.locality.floor_ohm_m or 0) else None
            if verdict == "anomalous" and inside:
                return Decision("uncertain", Rule.WIDER_RANGE, wider, inside)
            return Decision(verdict, rule, wider)
    return None


def _range_holding(evidence: Evidence, value: float) -> PublishedRange | None:
    return next((published for published in evidence.ranges if published.span.holds(value)), None)


def by_bands(bands: Bands, value: float) -> Verdict:
    inside = bands.observed.holds(value), bands.predicted.holds(value)
    return "normal" if all(inside) else "uncertain" if any(inside) else "anomalous"


def _anomalous_or_uncertain(verdict: Verdict) -> Verdict:
    return "anomalous" if verdict == "anomalous" else "uncertain"


def _matching_member(ascending: Sequence[Member], value: float) -> Member | None:
    index = bisect_left(ascending, value, key=attrgetter("value"))
    matches = [member for member in ascending[max(index - 1, 0) : index + 1] if around(member.value).holds(value)]
    return min(matches, key=lambda member: abs(math.log(member.value / value)), default=None)
