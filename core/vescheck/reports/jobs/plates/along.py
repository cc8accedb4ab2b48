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


class Heading(NamedTuple):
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
    headings: tuple[Heading, ...]
    """One for each sounding, in order."""
    runs: tuple[tuple[int, ...], ...]
    """The indexes of soundings that are near enough to join."""

    @property
    def margin_m(self) -> float:
        """How far the drawing goes beyond a sounding that has no neighbour."""
        return max(self.headings[-1].along_m - self.headings[0].along_m, 1) * _MARGIN_SHARE

    @property
    def limits_m(self) -> tuple[float, float]:
        return self.headings[0].along_m - self.margin_m, self.headings[-1].along_m + self.margin_m


def heading_of(name: str, along_m: float, offset_m: float, line: GroundLine | None) -> Heading:
    if line is None or abs(offset_m) < LEAST_OFFSET_M:
        return Heading(along_m, name, "")
    return Heading(along_m, name, f"{distance(abs(offset_m))} {line.compass(math.copysign(90, offset_m))}")


def strips_of(traverse: LaidTraverse, kind: str) -> Iterator[tuple[Strip, Sequence[Stop]]]:
    """Of its fitted soundings, if it has two. A long traverse is cut into parts that share a sounding."""
    stops = [stop for stop in traverse.stops if stop.candidate.profile]
    steps = len(stops) - 1
    if steps < 1:
        return
    gaps_m = [right.along_m - left.along_m for left, right in pairwise(stops)]
    usual_m = median_low([gap_m for gap_m in gaps_m if gap_m > ONE_PEG_M] or [0])
    longest_m = max(_LONG_GAP_M, _LONG_GAP_FACTOR * usual_m)
    parts = math.ceil(steps / (MOST_ACROSS_A_PAGE - 1))
    for part in range(parts):
        shown = stops[part * steps // parts : (part + 1) * steps // parts + 1]
        title = f"{kind} along {traverse.name}" + (f", part {part + 1} of {parts}" if parts > 1 else "")
        headings = tuple(heading_of(one.name, along_m, offset_m, traverse.line) for one, along_m, offset_m in shown)
        yield Strip(title, traverse.name, traverse.line, headings, _runs(shown, longest_m)), shown


def _runs(stops: Sequence[Stop], longest_m: float) -> tuple[tuple[int, ...], ...]:
    runs = [[0]]
    for index, (left, right) in enumerate(pairwise(stops), 1):
        if right.along_m - left.along_m > longest_m:
            runs.append([])
        runs[-1].append(index)
    return tuple(map(tuple, runs))
