"""What a section and a pseudosection share: the stretch of a traverse that fits across a page."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

from vescheck.earth.line import GroundLine
from vescheck.jobs.traverses import MOST_PROPOSED, ONE_PEG_M, LaidTraverse, Stop
from vescheck.reports.pictures import Plate
from vescheck.wording import distance

MOST_ACROSS_A_PAGE = MOST_PROPOSED
LEAST_OFFSET_M = 5.0
"""A handheld GPS cannot show that a point nearer than this is off the line."""
_LONG_GAP_M, _LONG_GAP_FACTOR = 500.0, 5.0
"""Nothing is drawn across a gap that is beyond both this length and this many of the traverse's usual steps."""
_MARGIN_SHARE = 0.07


class PointHeading(NamedTuple):
    """What is written over a place on the line."""

    along_m: float
    name: str
    offset: str
    """`12 m N`, if it is off the line."""


@dataclass(frozen=True, eq=False)
class Strip(Plate):
    traverse: str
    """Its name."""
    line: GroundLine | None
    """None if the soundings are evenly spaced, and so not to scale."""
    headings: tuple[PointHeading, ...]
    """One for each sounding, in order."""
    left_out: tuple[str, ...]
    """The names of the traverse's soundings that a long gap cuts off from all the others."""

    @property
    def margin_m(self) -> float:
        """How far the drawing goes beyond the soundings at its ends."""
        return max(self.headings[-1].along_m - self.headings[0].along_m, 1.0) * _MARGIN_SHARE

    @property
    def limits_m(self) -> tuple[float, float]:
        return self.headings[0].along_m - self.margin_m, self.headings[-1].along_m + self.margin_m


def heading_of(name: str, along_m: float, offset_m: float, line: GroundLine | None) -> PointHeading:
    if line is None or abs(offset_m) < LEAST_OFFSET_M:
        return PointHeading(along_m, name, "")
    return PointHeading(along_m, name, f"{distance(abs(offset_m))} {line.compass(math.copysign(90, offset_m))}")


def strips_of(traverse: LaidTraverse, kind: str) -> Iterator[tuple[Strip, Sequence[Stop]]]:
    """Of its fitted soundings. It is cut into parts at each long gap, and where it is too long for a page."""
    runs = _runs([stop for stop in traverse.stops if stop.candidate.profile])
    left_out = tuple(run[0].candidate.name for run in runs if len(run) == 1)
    parts = [part for run in runs for part in _pages(run)]
    for place, stops in enumerate(parts, 1):
        title = f"{kind} along {traverse.name}" + (f", part {place} of {len(parts)}" if parts[1:] else "")
        headings = tuple(heading_of(one.name, along_m, offset_m, traverse.line) for one, along_m, offset_m in stops)
        yield Strip(title, traverse.name, traverse.line, headings, left_out), stops


def _runs(stops: Sequence[Stop]) -> list[list[Stop]]:
    """The stretches between long gaps."""
    gaps_m = [right.along_m - left.along_m for left, right in pairwise(stops)]
    usual_m = median_low([gap_m for gap_m in gaps_m if gap_m > ONE_PEG_M] or [0])
    runs = [list(stops[:1])]
    for gap_m, stop in zip(gaps_m, stops[1:], strict=True):
        if gap_m > max(_LONG_GAP_M, _LONG_GAP_FACTOR * usual_m):
            runs.append([])
        runs[-1].append(stop)
    return runs


def _pages(run: Sequence[Stop]) -> list[Sequence[Stop]]:
    """Even parts, each of which begins with the sounding that ended the last. None of a lone sounding."""
    steps = len(run) - 1
    pages = math.ceil(steps / (MOST_ACROSS_A_PAGE - 1))
    return [run[page * steps // pages : (page + 1) * steps // pages + 1] for page in range(pages)]
