"""Which new stations are doubtful: a slip in one figure must not turn a verdict."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date

from vescheck.reference.doubts import aquifer_ohm_m
from vescheck.reference.model import Reference
from vescheck.reference.records import Doubt, DoubtBody
from vescheck.reference.stations import Station
from vescheck.rules import policy
from vescheck.rules.evidence import Engine, Selection
from vescheck.rules.locality import locate
from vescheck.rules.question import Place
from vescheck.rules.verdict import decide, ground_of


def new_doubts(before: Engine, after: Reference, on: date) -> Iterator[tuple[Station, DoubtBody]]:
    """The stations that are new or changed in `after`, and that the evidence of `before` speaks against."""
    shipped = {station.id for station in after.parts.curated.stations} - before.reference.stations.keys()
    surveys = defaultdict(list)
    for station in after.stations.values():
        if (value := aquifer_ohm_m(station)) is not None:
            surveys[station.source.id, station.area.id].append((value, station))
    for survey in surveys.values():
        values = sorted(value for value, _ in survey)
        for value, station in survey:
            earlier = before.reference.stations.get(station.id)
            if station.id in shipped or station.marks or (earlier and _as_entered(earlier) == _as_entered(station)):
                continue
            # A corrected station is not judged against its own earlier figure.
            selection = Selection(on, leave_out=frozenset([station.id] if earlier else []))
            why = _against_its_place(before, after, station, value, selection)
            if why := why or _against_its_survey(value, values):
                yield station, DoubtBody(resistivity_ohm_m=value, why=why)


def _as_entered(station: Station) -> object:
    return aquifer_ohm_m(station), station.area.id


def _against_its_place(
    before: Engine, after: Reference, station: Station, value: float, selection: Selection
) -> Doubt | None:
    area, reference = station.area, before.reference
    extent = after.extents[area.id]
    known = reference.areas.get(area.id)
    place: Place | None = station.position or known or extent.place or extent.centre or extent.lga or area.setting
    if place is None:
        return None
    # A setting that nobody has described may be only another name for the ground that is already known there.
    here = locate(reference, place, selection, area.setting if area.setting and area.setting.family else None)
    if value < (here.floor_ohm_m or 0):
        return "below the floor"
    anomalous = decide(before, ground_of(before, here, selection), selection, value).verdict == "anomalous"
    return "anomalous" if anomalous else None


def _against_its_survey(value: float, ascending: Sequence[float]) -> Doubt | None:
    """This catches a slip where nothing else is on record."""
    if len(ascending) < policy.MIN_STATIONS:
        return None
    too_low = value == ascending[0] and value * policy.SLIP_FACTOR <= ascending[1]
    too_high = value == ascending[-1] and value >= ascending[-2] * policy.SLIP_FACTOR
    return "unlike its survey" if too_low or too_high else None
