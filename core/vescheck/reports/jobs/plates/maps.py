"""Where a site is in Nigeria, and where its points are on it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Literal, NamedTuple

from vescheck.earth.plane import plane_around
from vescheck.earth.position import Position
from vescheck.jobs.assessment import Assessment
from vescheck.jobs.candidates import Candidate
from vescheck.jobs.model import Decision
from vescheck.jobs.traverses import LaidTraverse, traverses_of
from vescheck.places.base_map import BaseMap
from vescheck.places.gazetteer import NEAR_M, Gazetteer
from vescheck.reference.model import Reference
from vescheck.reports.pictures import Plate
from vescheck.rules.neighbours import faults_of
from vescheck.wording import listing

_NEARBY_M, _NEARBY_SHARE = 250.0, 0.3
"""A record is mapped within this distance of a point, or this share of the survey's width if that is more."""
_MOST_RECORDS = 20
_SAME_PEG_M = 10.0

MarkKind = Decision | Literal["undecided", "station", "borehole", "bad borehole"]


class Mark(NamedTuple):
    label: str
    position: Position
    kind: MarkKind
    point_id: str | None = None
    """None for something on record."""


class Track(NamedTuple):
    """A traverse, as a map shows it."""

    name: str
    start: Position
    end: Position
    feet: tuple[tuple[Position, Position], ...]
    """Each of its points, with the place on the line that it is projected to."""


@dataclass(frozen=True, eq=False)
class SiteMap(Plate):
    marks: tuple[Mark, ...]
    """Those that most need a label come first."""
    tracks: tuple[Track, ...]


@dataclass(frozen=True, eq=False)
class LocationMap(Plate):
    site: str
    position: Position
    state: str
    base_map: BaseMap
    gazetteer: Gazetteer


def mapped_points(assessment: Assessment) -> list[tuple[Candidate, Position]]:
    """Best first. A far stray is left out, since it would shrink the rest to a dot."""
    placed = [(one, position) for one in assessment.preferred if (position := one.point.position)]
    return [pair for pair in placed if pair[0].id not in assessment.far] or placed


def mark_of(candidate: Candidate, position: Position) -> Mark:
    return Mark(candidate.name, position, candidate.decision or "undecided", candidate.id)


def track_of(traverse: LaidTraverse) -> Track | None:
    if (line := traverse.line) is None:
        return None
    feet = tuple(
        (position, line.position_at(stop.along_m))
        for stop in traverse.stops
        if (position := stop.candidate.point.position)
    )
    return Track(traverse.name, feet[0][1], feet[-1][1], feet)


def site_map_of(assessment: Assessment, reference: Reference) -> SiteMap | None:
    points = mapped_points(assessment)
    if not points:
        return None
    marks = [mark_of(*pair) for pair in points]
    marks += _records_near([position for _, position in points], reference)
    return SiteMap("Site map", tuple(marks), tuple(filter(None, map(track_of, traverses_of(assessment)))))


def location_map_of(assessment: Assessment, reference: Reference) -> LocationMap | None:
    """At the middle of the points or, with no positions, at the job's place. None outside Nigeria."""
    positions, locality = [position for _, position in mapped_points(assessment)], assessment.locality
    position = plane_around(positions).middle if positions else locality.position
    lga = reference.gazetteer.lga_at(position) if position else None
    if position is None or lga is None:
        return None
    agrees = locality.position is not None and locality.position.distance_m(position) <= NEAR_M
    state = locality.state if agrees and locality.state else lga.state
    return LocationMap("Location map", assessment.job.site, position, state, reference.base_map, reference.gazetteer)


def _records_near(positions: Sequence[Position], reference: Reference) -> list[Mark]:
    """Boreholes, then stations, the nearest first. A station at one of the points is that point over again."""
    by_longitude = sorted(positions, key=lambda position: position.longitude)
    extremes = min(positions), max(positions), by_longitude[0], by_longitude[-1]
    width_m = max((one.distance_m(other) for one, other in combinations(extremes, 2)), default=0)
    reach_m = max(_NEARBY_M, _NEARBY_SHARE * width_m)
    records = [Mark(station.title, position, "station") for position, station in reference.located]
    for hole in reference.drillings:
        if hole.position:
            faults = faults_of(hole)
            label = f"{hole.name} ({listing(faults)})" if faults else hole.name
            records.append(Mark(label, hole.position, "bad borehole" if faults else "borehole"))
    near = []
    for mark in records:
        if mark.position.distance_m(positions[0]) <= 2 * width_m + reach_m:
            away_m = min(map(mark.position.distance_m, positions))
            if away_m <= reach_m and (mark.kind != "station" or away_m > _SAME_PEG_M):
                near.append((mark.kind == "station", away_m, mark))
    return [mark for *_, mark in sorted(near, key=lambda found: found[:2])[:_MOST_RECORDS]]
