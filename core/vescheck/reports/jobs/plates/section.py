"""A geoelectric section along a traverse."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from vescheck.earth.line import GroundLine
from vescheck.jobs.assessment import Assessment
from vescheck.jobs.traverses import Stop
from vescheck.reference.drilling import Drilling
from vescheck.reports.jobs.plates.along import PointHeading, Strip, heading_of
from vescheck.reports.jobs.plates.log import NEARLY_ALL, BoreholeLog, depth_worth_showing_m, log_of
from vescheck.reports.jobs.plates.strata import Edge, Piece, Stratum, carried_on, joined, strata_of
from vescheck.rules.neighbours import faults_of
from vescheck.wording import listing, number

_NEAR_LINE_M, _NEAR_LINE_SHARE = 25.0, 0.1
"""A drilled hole is shown within this distance of the line, or this share of the section's length if that is more."""


class GroundColumn(NamedTuple):
    along_m: float
    ground_m: float
    """Its elevation, or 0 where the ground is drawn level."""
    strata: tuple[Stratum, ...]
    water_level_m: float | None
    borehole: BoreholeLog | None
    """If one is to be drilled here."""


class DrilledHole(NamedTuple):
    heading: PointHeading
    depth_m: float | None
    is_faulty: bool


@dataclass(frozen=True, eq=False)
class GeoelectricSection(Strip):
    columns: tuple[GroundColumn, ...]
    pieces: tuple[Piece, ...]
    changes: tuple[Edge, ...]
    holes: tuple[DrilledHole, ...]
    has_elevations: bool
    borehole_is_suggested: bool
    """No point has been chosen yet, so the borehole is at the first in the order."""

    def ground_at(self, along_m: float) -> float:
        """Straight between soundings, and level beyond the ends."""
        index = bisect_left(self.columns, along_m, key=lambda column: column.along_m)
        if index == len(self.columns) or self.columns[index].along_m == along_m or not index:
            return self.columns[min(index, len(self.columns) - 1)].ground_m
        left, right = self.columns[index - 1], self.columns[index]
        share = (along_m - left.along_m) / (right.along_m - left.along_m)
        return left.ground_m + share * (right.ground_m - left.ground_m)

    @property
    def lowest_m(self) -> float:
        """The lowest level that is worth showing."""
        levels = [column.ground_m - depth_worth_showing_m(column.strata) for column in self.columns]
        levels += [one.ground_m - one.borehole.depth_shown_m for one in self.columns if one.borehole]
        levels += [one.ground_m - one.water_level_m for one in self.columns if one.water_level_m]
        levels += [self.ground_at(hole.heading.along_m) - hole.depth_m for hole in self.holes if hole.depth_m]
        highest_m = max(column.ground_m for column in self.columns)
        floor_m = min(column.ground_m - column.strata[-1].base_m for column in self.columns)
        is_near_the_floor = highest_m - floor_m <= (highest_m - min(levels)) * NEARLY_ALL
        return min(*levels, floor_m) if is_near_the_floor else min(levels)


def section_of(
    strip: Strip, stops: Sequence[Stop], assessment: Assessment, drillings: Sequence[Drilling]
) -> GeoelectricSection:
    """Each of the strip's `stops` must have a profile."""
    has_elevations = all(stop.candidate.point.elevation_m is not None for stop in stops)
    chosen = assessment.decided("drill")
    sites = chosen or [one for one in assessment.preferred[:1] if one.decision is None]
    columns = []
    for candidate, along_m, _ in stops:
        assert candidate.profile
        ground_m = (candidate.point.elevation_m or 0) if has_elevations else 0
        log = log_of(candidate) if candidate in sites else None
        borehole = log if log and log.hole_base_m else None
        columns.append(
            GroundColumn(along_m, ground_m, strata_of(candidate.profile), candidate.profile.water_level_m, borehole)
        )
    first, last = columns[0], columns[-1]
    pieces = carried_on(first.strata, first.along_m, first.along_m - strip.margin_m)
    pieces += carried_on(last.strata, last.along_m, last.along_m + strip.margin_m)
    changes = []
    for left, right in pairwise(columns):
        between = joined(left.strata, left.along_m, right.strata, right.along_m)
        pieces += between.pieces
        changes += between.changes
    return GeoelectricSection(
        **vars(strip),
        columns=tuple(columns),
        pieces=tuple(pieces),
        changes=tuple(changes),
        holes=tuple(_holes_near(strip, strip.line, drillings)) if strip.line else (),
        has_elevations=has_elevations,
        borehole_is_suggested=not chosen,
    )


def _holes_near(strip: Strip, line: GroundLine, drillings: Sequence[Drilling]) -> Iterator[DrilledHole]:
    start_m, end_m = strip.limits_m
    reach_m = max(_NEAR_LINE_M, _NEAR_LINE_SHARE * (end_m - start_m))
    for hole in drillings:
        if hole.position:
            along_m, offset_m = line.project(hole.position)
            if start_m <= along_m <= end_m and abs(offset_m) <= reach_m:
                faults = faults_of(hole)
                depth = f"{number(hole.depth_m)} m deep" if hole.depth_m else "depth not recorded"
                name = f"{hole.name} ({listing(faults) or hole.outcome}, {depth})"
                yield DrilledHole(heading_of(name, along_m, offset_m, line), hole.depth_m, bool(faults))
