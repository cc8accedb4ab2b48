"""Stretches of a sounding measured with one MN, and the steps between them.

Readings are named by their position in `Sounding.readings`, from 0.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean

from vescheck.soundings.sounding import Sounding

JOINING_METHOD = (
    "Each MN segment is multiplied by one factor so that it meets the next where they overlap; the last "
    "segment stays as measured. Where MN is known, the step that layered ground itself gives when MN changes "
    "is kept, because the inversion models it. Segments with no overlap are not shifted against each other."
)


@dataclass(frozen=True, slots=True)
class Segment:
    readings: tuple[int, ...]
    mn2_m: float | None
    offset: float | None
    """Its level over that of the segment before, less the effect of MN. None if they do not overlap."""
    overlap: tuple[int, ...]
    """The readings, of both segments, that the offset was measured from."""
    shift: float
    """What joining multiplies its readings by."""


def split(sounding: Sounding, positions: Sequence[int]) -> list[list[int]]:
    """Group readings by MN or, where that is not known, by where AB/2 repeats or steps back."""
    if not positions or sounding.array == "wenner":
        return [list(positions)] if positions else []
    by_mn: dict[float, list[int]] = {}
    for position in positions:
        if not (mn2_m := sounding.readings[position].mn2_m):
            return _split_by_steps(positions, [reading.ab2_m for reading in sounding.readings])
        by_mn.setdefault(mn2_m, []).append(position)
    grows_with_ab = len(by_mn) > max(2, 0.6 * len(positions))
    return [list(positions)] if grows_with_ab else [by_mn[mn2_m] for mn2_m in sorted(by_mn)]


def _split_by_steps(positions: Sequence[int], ab2_m: Sequence[float]) -> list[list[int]]:
    """A step back starts a segment only if the crew then went further than before; else it is a repeat."""
    order = list(positions if ab2_m[positions[0]] <= ab2_m[positions[-1]] else reversed(positions))
    if len({ab2_m[position] for position in order}) < 0.6 * len(order):
        return [order]
    runs = [[order[0]]]
    for before, position in pairwise(order):
        if ab2_m[position] <= ab2_m[before]:
            runs.append([])
        runs[-1].append(position)
    groups = [runs[0]]
    for before_run, run in pairwise(runs):
        current = groups[-1]
        if len(groups) > 1 and current == before_run and len(current) == 2 and ab2_m[run[0]] == ab2_m[current[1]]:
            # Two spacings, each read with the old MN and then the new: one overlap, not two.
            groups[-2].append(current.pop())
            current += run
        elif len(current) > 1 and ab2_m[run[-1]] > max(ab2_m[position] for position in current):
            groups.append(list(run))
        else:
            current += run
    return groups


def measure(sounding: Sounding, groups: Sequence[Sequence[int]], levels: Mapping[int, float]) -> tuple[Segment, ...]:
    """Offsets and shifts, from `levels`: the ln of each reading in use, over the curve expected if any."""
    curves: list[dict[float, list[int]]] = [{} for _ in groups]
    for curve, group in zip(curves, groups, strict=True):
        for position in group:
            if position in levels:
                curve.setdefault(sounding.readings[position].ab2_m, []).append(position)
    steps = [_step(before, after, levels) for before, after in pairwise([{}, *curves])]
    segments = []
    for index, (group, (offset, overlap)) in enumerate(zip(groups, steps, strict=True)):
        spacings = {sounding.readings[position].mn2_m for position in group}
        shift = math.prod(later or 1.0 for later, _ in steps[index + 1 :])
        mn2_m = spacings.pop() if len(spacings) == 1 else None
        segments.append(Segment(tuple(sorted(group)), mn2_m, offset, overlap, float(shift)))
    return tuple(segments)


def _step(
    before: Mapping[float, list[int]], after: Mapping[float, list[int]], levels: Mapping[int, float]
) -> tuple[float | None, tuple[int, ...]]:
    """The geometric mean ratio at shared spacings or, failing those, against interpolated readings."""

    def level(positions: list[int]) -> float:
        return fmean(levels[position] for position in positions)

    differences: list[float] = []
    overlap: set[int] = set()
    for ab2_m in sorted(before.keys() & after.keys()):
        differences.append(level(after[ab2_m]) - level(before[ab2_m]))
        overlap.update(before[ab2_m], after[ab2_m])
    for near, far in [] if differences else pairwise(sorted(before)):
        for ab2_m in sorted(spacing for spacing in after if near < spacing < far):
            share = math.log(ab2_m / near) / math.log(far / near)
            differences.append(level(after[ab2_m]) - (1 - share) * level(before[near]) - share * level(before[far]))
            overlap.update(before[near], before[far], after[ab2_m])
    return math.exp(fmean(differences)) if differences else None, tuple(sorted(overlap))
