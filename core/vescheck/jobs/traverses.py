"""A job's traverses laid out on the ground, and the one that is proposed while it has none."""

import math
import uuid
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from statistics import median
from typing import NamedTuple

from vescheck.earth.line import GroundLine, line_through
from vescheck.earth.plane import Plane, Spot
from vescheck.earth.position import Position
from vescheck.errors import InputError
from vescheck.jobs.assessment import Assessment
from vescheck.jobs.candidates import Candidate
from vescheck.jobs.model import UNFILED, Job, Traverse
from vescheck.jobs.store import JobStore
from vescheck.jobs.typed import parse_name
from vescheck.wording import folded, natural_key, quoted

MOST_PROPOSED = 10
ONE_PEG_M = 1.0
"""Points this close are at one place."""
_CORRIDORS = (0.35, 0.7)
"""How far off a proposed line a point may be, in usual spacings. The wider is tried if the other finds only two."""
_SHORTEST_STEP, _LONGEST_STEP = 0.3, 4.0
"""Between neighbours on a proposed line, in usual spacings."""


class Stop(NamedTuple):
    """A point on a traverse."""

    candidate: Candidate
    along_m: float
    """Where the traverse is not to scale, only its place in the order."""
    offset_m: float = 0.0


@dataclass(frozen=True)
class LaidTraverse:
    key: str | None
    """In `Job.traverses`. None for one that is only proposed."""
    name: str
    stops: tuple[Stop, ...]
    """In order along it."""
    line: GroundLine | None
    """None unless every point has a position, and they are not all at one place."""

    @property
    def point_ids(self) -> list[str]:
        return [stop.candidate.id for stop in self.stops]


def traverses_of(assessment: Assessment) -> list[LaidTraverse]:
    """The job's own by name, however few of their points are left. If none has two, the proposed one follows."""
    named = sorted(assessment.job.traverses.items(), key=lambda pair: (natural_key(pair[1].name), pair[0]))
    laid = [laid_out(assessment, traverse, key) for key, traverse in named]
    if all(len(one.stops) < 2 for one in laid) and (proposed := proposed_traverse(assessment)):
        laid.append(laid_out(assessment, proposed))
    return laid


def laid_out(assessment: Assessment, traverse: Traverse, key: str | None = None) -> LaidTraverse:
    """With its points projected onto the line that fits them best. Deleted points are passed over."""
    candidates = [one for one in map(assessment.candidate, dict.fromkeys(traverse.point_ids)) if one]
    positions = [position for one in candidates if (position := one.point.position)]
    if len(positions) == len(candidates) and any(positions[0].distance_m(one) > ONE_PEG_M for one in positions):
        line = line_through(positions)
        stops = [Stop(one, *line.project(position)) for one, position in zip(candidates, positions, strict=True)]
        return LaidTraverse(key, traverse.name, tuple(sorted(stops, key=lambda stop: stop.along_m)), line)
    return LaidTraverse(key, traverse.name, tuple(Stop(one, place) for place, one in enumerate(candidates)), None)


def proposed_traverse(assessment: Assessment) -> Traverse | None:
    """The longest straight run of soundings through the best one. Without positions, the best few by name."""
    if assessment.job.site == UNFILED:
        return None
    sounded = [one for one in assessment.preferred if one.profile]
    placed = {one.id: position for one in sounded if (position := one.point.position)}
    point_ids = _straight_run({key: position for key, position in placed.items() if key not in assessment.far})
    if not point_ids:
        unplaced = [one for one in sounded if one.id not in assessment.far][:MOST_PROPOSED]
        point_ids = [one.id for one in sorted(unplaced, key=lambda one: natural_key(one.name))]
    return Traverse(name=next_name(assessment.job), point_ids=tuple(point_ids)) if len(point_ids) > 1 else None


def next_name(job: Job) -> str:
    taken = {folded(traverse.name) for traverse in job.traverses.values()}
    return next(name for place in count(1) if folded(name := f"Traverse {place}") not in taken)


def save_traverse(store: JobStore, job: Job, name: str, point_ids: Sequence[str], key: str | None = None) -> str:
    """Add one, or replace the one with this key. Returns its key. Raises `InputError`."""
    if len(set(point_ids)) < 2:
        raise InputError("A traverse needs at least two points.")
    key = key or uuid.uuid4().hex
    traverse = {"name": _free_name(job, name, key), "point_ids": list(dict.fromkeys(point_ids))}
    store.edit(job.id, {f"traverses.{key}": traverse}, job)
    return key


def rename_traverse(store: JobStore, job: Job, key: str, name: str) -> None:
    if key not in job.traverses:
        raise InputError("That traverse has been deleted.")
    renamed = {"name": _free_name(job, name, key), "point_ids": job.traverses[key].point_ids}
    store.edit(job.id, {f"traverses.{key}": renamed}, job)


def delete_traverse(store: JobStore, job: Job, key: str) -> None:
    store.edit(job.id, {f"traverses.{key}": None}, job)


def usual_spacing_m(spots: Sequence[Spot]) -> float | None:
    """The median distance from a point to its nearest neighbour. None if they are all at one place."""
    apart = ([metres for other in spots if (metres := math.dist(spot, other)) > ONE_PEG_M] for spot in spots)
    nearest = [min(each) for each in apart if each]
    return median(nearest) if nearest else None


def _free_name(job: Job, typed: str, key: str) -> str:
    name = parse_name(typed, "traverse")
    if any(other != key and one.name.casefold() == name.casefold() for other, one in job.traverses.items()):
        raise InputError(f"Another traverse is called {quoted(name)}. Choose another name.")
    return name


def _straight_run(placed: dict[str, Position]) -> list[str]:
    """`placed` is best first. Of runs with as many points, the one with the better points wins."""
    if len(placed) < 2:
        return []
    plane = Plane(next(iter(placed.values())))
    point_ids, spots = list(placed), [plane.metres(position) for position in placed.values()]
    spacing_m = usual_spacing_m(spots)
    if spacing_m is None:
        return []
    # From west to east, as a section is customarily read.
    bearings = [math.atan2(*spot) % math.pi for spot in spots if math.hypot(*spot) > ONE_PEG_M]
    best: list[int] = []
    for corridor in _CORRIDORS:
        runs = [_run(spots, bearing, spacing_m, corridor) for bearing in bearings]
        best = max(runs, key=lambda run: (len(run), -sum(run)), default=[])
        if len(best) > 2:
            break
    if len(best) < 2:
        others = (index for index, spot in enumerate(spots) if math.hypot(*spot) > ONE_PEG_M)
        nearest = min(others, key=lambda index: math.hypot(*spots[index]), default=0)
        best = sorted({0, nearest}, key=lambda index: spots[index])
    return [point_ids[index] for index in best]


def _run(spots: Sequence[Spot], bearing: float, spacing_m: float, corridor: float) -> list[int]:
    """The indexes of the spots that follow one another both ways from the first, which is at the origin."""
    sine, cosine = math.sin(bearing), math.cos(bearing)
    along = {
        index: east * sine + north * cosine
        for index, (east, north) in enumerate(spots)
        if abs(east * cosine - north * sine) <= corridor * spacing_m
    }
    run, reached = [0], {False: 0.0, True: 0.0}
    for index in sorted(along, key=lambda index: abs(along[index])):
        is_ahead, away_m = along[index] > 0, abs(along[index])
        if len(run) < MOST_PROPOSED and _SHORTEST_STEP <= (away_m - reached[is_ahead]) / spacing_m <= _LONGEST_STEP:
            run.append(index)
            reached[is_ahead] = away_m
    return sorted(run, key=along.__getitem__)
