"""Points that stand apart from the rest of their job, in their position or in their ground."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from statistics import median

from vescheck.earth.position import Position
from vescheck.jobs.candidates import Candidate
from vescheck.jobs.model import Point
from vescheck.jobs.profile import Profile
from vescheck.wording import distance, measured

FEWEST_TO_COMPARE = 5
_FAR_M, _FAR_FACTOR = 1000.0, 5.0
"""A point is far when it is beyond both this distance and this many times the usual one, from the job's middle."""
_FAR_APART_M = 5000.0
"""For a job in two equal groups, or of two positions, whose middle is at neither."""
_UNLIKE_FACTOR, _UNLIKE_DEVIATIONS = 3.0, 3.0
"""A value is unlike the others when it is beyond both this factor and this many robust deviations from their median."""
_DEVIATION_PER_MEDIAN = 1.4826
_COMPARED: tuple[tuple[str, str, Callable[[Profile], float | None]], ...] = (
    ("aquifer's resistivity", "Ω·m", lambda profile: profile.aquifer.resistivity_ohm_m if profile.aquifer else None),
    ("overburden", "m", lambda profile: profile.overburden_m),
)


def far_points(points: Sequence[Point]) -> dict[str, str]:
    """A query for each point whose position is far from the others', by its id."""
    placed = {point.id: position for point in points if (position := point.position)}
    if apart_m := _between_halves_m(list(placed.values())):
        others = "other point. Check both" if len(placed) == 2 else "other group of points. Check their"
        return dict.fromkeys(placed, f"It is {distance(apart_m)} from the job's {others} positions.")
    if len(placed) < 3:
        return {}
    middle = _middle(placed.values())
    away_m = {point_id: middle.distance_m(position) for point_id, position in placed.items()}
    limit_m = max(_FAR_M, _FAR_FACTOR * median(away_m.values()))
    return {
        point_id: f"It is {distance(metres)} from the other points. {_likely_slip(placed[point_id], middle, limit_m)}"
        for point_id, metres in away_m.items()
        if metres > limit_m
    }


def _middle(positions: Iterable[Position]) -> Position:
    return Position(*map(median, zip(*positions, strict=True)))


def _between_halves_m(positions: Sequence[Position]) -> float | None:
    """How far apart they are, if the positions lie in two equal groups that are far from each other."""
    half, odd = divmod(len(positions), 2)
    if odd or not half:
        return None
    nearest_first = sorted(positions, key=min(positions).distance_m)
    groups = nearest_first[:half], nearest_first[half:]
    first, second = middles = list(map(_middle, groups))
    spread_m = max(middle.distance_m(one) for middle, group in zip(middles, groups, strict=True) for one in group)
    apart_m = first.distance_m(second)
    return apart_m if apart_m > max(_FAR_APART_M, _FAR_FACTOR * spread_m) else None


def _likely_slip(position: Position, middle: Position, limit_m: float) -> str:
    swapped = abs(position.longitude) <= 90 and middle.distance_m(Position(*reversed(position))) <= limit_m
    return "Its latitude and longitude look swapped." if swapped else "Check its position."


def unlike_points(candidates: Sequence[Candidate]) -> dict[str, list[str]]:
    """What is unlike the other points in the ground under each, by its id."""
    found = defaultdict(list)
    for name, unit, value_of in _COMPARED:
        values = {one.id: value for one in candidates if one.profile and (value := value_of(one.profile))}
        for point_id, usual in _outliers(values):
            found[point_id].append(
                f"Its {name}, {measured(values[point_id])} {unit}, is unlike the other points', whose median is "
                f"{measured(usual)} {unit}."
            )
    return dict(found)


def _outliers(values: dict[str, float]) -> Iterator[tuple[str, float]]:
    """The id of each, and the median of the others."""
    if len(values) < FEWEST_TO_COMPARE:
        return
    middle = median(map(math.log, values.values()))
    deviations = {point_id: abs(math.log(value) - middle) for point_id, value in values.items()}
    limit = max(math.log(_UNLIKE_FACTOR), _UNLIKE_DEVIATIONS * _DEVIATION_PER_MEDIAN * median(deviations.values()))
    for point_id, deviation in deviations.items():
        if deviation > limit:
            yield point_id, median(value for other, value in values.items() if other != point_id)
