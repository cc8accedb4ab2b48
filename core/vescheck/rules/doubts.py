"""Which new stations and ranges are doubtful: a slip in one figure must not turn a verdict."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import pairwise
from statistics import median_high, median_low

from vescheck.earth.position import Position
from vescheck.earth.ranges import Range
from vescheck.reference.areas import Area
from vescheck.reference.doubts import aquifer_ohm_m
from vescheck.reference.model import Reference
from vescheck.reference.records import CurrentRecords, Doubt, DoubtBody, RangeBody
from vescheck.reference.stations import PublishedRange, Station
from vescheck.rules import policy
from vescheck.rules.evidence import Engine, Evidence, Selection
from vescheck.rules.locality import Locality, locate
from vescheck.rules.question import Place
from vescheck.rules.verdict import Ground, decide, ground_of


def new_doubts(before: Engine, after: Reference, on: date) -> Iterator[tuple[Station | PublishedRange, DoubtBody]]:
    """What is new or changed in `after`, and that the evidence of `before` speaks against."""
    yield from _doubtful_stations(before, after, on)
    yield from _doubtful_ranges(before, after, on)


def _doubtful_stations(before: Engine, after: Reference, on: date) -> Iterator[tuple[Station, DoubtBody]]:
    shipped = {station.id for station in after.parts.curated.stations} - before.reference.stations.keys()
    surveys = defaultdict(list)
    for station in after.stations.values():
        if (value := aquifer_ohm_m(station)) is not None:
            surveys[station.source.id, station.area.id].append((value, station))
    for survey in surveys.values():
        main_group = _main_group(sorted(value for value, _ in survey))
        for value, station in survey:
            earlier = before.reference.stations.get(station.id)
            if station.id in shipped or station.marks or (earlier and _as_entered(earlier) == _as_entered(station)):
                continue
            # A corrected station is not judged against its own earlier figure.
            selection = Selection(on, leave_out=frozenset([station.id] if earlier else []))
            grounds = _grounds(before, after, station.area, station.position, selection)
            why = _against_its_place(before, grounds, selection, value)
            if why is None and not (main_group and main_group.holds(value)):
                why = "unlike its survey"
            if why := why or _against_every_survey(before, grounds, selection, value):
                yield station, DoubtBody(resistivity_ohm_m=value, why=why)


def _doubtful_ranges(before: Engine, after: Reference, on: date) -> Iterator[tuple[PublishedRange, DoubtBody]]:
    """The office's own, each end judged as a station would be."""
    own = CurrentRecords(after.parts.office).bodies(RangeBody)
    known = {(published.id, published.span, published.area.id) for published in before.reference.ranges}
    for published in after.ranges:
        if published.id not in own or (published.id, published.span, published.area.id) in known:
            continue
        selection = Selection(on, leave_out=frozenset([published.id]))
        grounds = _grounds(before, after, published.area, None, selection)
        for end in reversed(published.span):
            why = _against_its_place(before, grounds, selection, end)
            if why := why or _against_every_survey(before, grounds, selection, end):
                yield published, DoubtBody(resistivity_ohm_m=end, why=why)
                break


def _as_entered(station: Station) -> object:
    return aquifer_ohm_m(station), station.area.id


def _grounds(
    before: Engine, after: Reference, area: Area, position: Position | None, selection: Selection
) -> list[Ground]:
    """The place in the setting that its area gives, and as it was already known. That setting may be the slip."""
    extent, reference = after.extents[area.id], before.reference
    known = reference.areas.get(area.id)
    place: Place | None = position or known or extent.place or extent.centre or extent.lga or area.setting
    if place is None:
        return [ground_of(before, Locality(), selection)]
    here = locate(reference, place, selection, area.setting)
    localities = [here]
    if area.setting and here.otherwise and (here.otherwise.setting or here.otherwise.areas):
        localities.append(here.otherwise)
    return [ground_of(before, locality, selection) for locality in localities]


def _against_its_place(before: Engine, grounds: Sequence[Ground], selection: Selection, value: float) -> Doubt | None:
    if any(value < (ground.locality.floor_ohm_m or 0) for ground in grounds):
        return "below the floor"
    anomalous = any(decide(before, ground, selection, value).verdict == "anomalous" for ground in grounds)
    return "anomalous" if anomalous else None


def _against_every_survey(
    before: Engine, grounds: Sequence[Ground], selection: Selection, value: float
) -> Doubt | None:
    """This catches a slip where the evidence is too thin to call anything anomalous."""
    beyond = any(_is_far_beyond(_speaking_for(before, ground, selection), value) for ground in grounds)
    return "unlike any survey" if beyond else None


def _speaking_for(before: Engine, ground: Ground, selection: Selection) -> Iterator[Evidence]:
    """The local evidence, then the setting's or, if that has too few surveys, everything on record."""
    yield ground.local
    if ground.setting and len(before.surveys(ground.setting, selection)) >= policy.MIN_SURVEYS:
        yield before.in_setting(ground.setting, selection)
    else:
        yield before.everywhere(selection)


def _is_far_beyond(pools: Iterator[Evidence], value: float) -> bool:
    """False if they are all empty. A pool is gathered only if those before it leave the value far out."""
    seen: Range | None = None
    for extremes in filter(None, (pool.extremes for pool in pools)):
        seen = extremes.including(*seen) if seen else extremes
        if seen.low / policy.REGIONAL_FACTOR <= value <= seen.high * policy.REGIONAL_FACTOR:
            return False
    return seen is not None


def _main_group(ascending: Sequence[float]) -> Range | None:
    """The values that no tenfold gap parts from the middle of their survey. None if a gap cuts it in half."""
    low, high = ascending[0], ascending[-1]
    if len(ascending) < policy.MIN_STATIONS_FOR_SLIP:
        return Range(low, high)
    gaps = [(below, above) for below, above in pairwise(ascending) if above >= below * policy.SLIP_FACTOR]
    low = max((above for below, above in gaps if below < median_high(ascending)), default=low)
    high = min((below for below, above in gaps if above > median_low(ascending)), default=high)
    return Range(low, high) if low <= high else None
