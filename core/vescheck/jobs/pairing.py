"""Giving a position or another program's model to the point of its name. What a point has already is never replaced."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from vescheck.earth.position import Location
from vescheck.errors import InputError
from vescheck.jobs.model import Job, Point
from vescheck.jobs.soundings import JobSounding
from vescheck.jobs.unpaired import Unpaired, UnpairedModel, UnpairedPosition
from vescheck.parsing.station_names import ByName
from vescheck.wording import distance, listing, natural_key, number

SAME_PLACE_M = 1.0
SAME_ELEVATION_M = 0.5
"""Closer than these, two copies differ only in their rounding."""


class Waiting(NamedTuple):
    item: Unpaired
    reason: str
    """Why it has not been paired, as a sentence."""
    namesake: Point | None
    """The one point that has its name, if there is just one."""


def waiting_in(job: Job) -> list[Waiting]:
    """Positions, then models, each in the natural order of their names."""
    return why_waiting(job.unpaired.values(), job.points)


def why_waiting(items: Iterable[Unpaired], points: Sequence[Point]) -> list[Waiting]:
    ordered = sorted(items, key=lambda item: (isinstance(item, UnpairedModel), natural_key(item.name), item.key))
    by_name = ByName((point.name, point) for point in points)
    contested = {item.key for _, claims in _claims(ordered, points) if not _agree(claims) for item in claims}
    waiting = []
    for item in ordered:
        named = by_name.matching(item.name)
        reason = _reason(item, named, contested=item.key in contested)
        waiting.append(Waiting(item, reason, named[0] if len(named) == 1 else None))
    return waiting


def partners_for(item: Unpaired, job: Job) -> list[Point]:
    """The points that it could be given to by hand, with those that would lose nothing by it first."""
    possible = [point for point in job.points if point.sounding or isinstance(item, UnpairedPosition)]
    return sorted(possible, key=lambda point: (bool(conflict(point, item)), natural_key(point.name)))


def clear_pairs(items: Iterable[Unpaired], points: Sequence[Point]) -> Iterator[tuple[Unpaired, str]]:
    """Each item with the id of its point, where its name means one point and no rival says otherwise."""
    for point, claims in _claims(items, points):
        if _agree(claims):
            yield from ((item, point.id) for item in claims)


def filled(point: Point, item: Unpaired) -> Point:
    """The point with whatever it lacks of the item."""
    if isinstance(item, UnpairedModel):
        return given(point, item) if point.sounding and not point.sounding.overlay else point
    if point.location and not _same_place(point.location, item.location):
        return point
    elevation_m = item.elevation_m if point.elevation_m is None else point.elevation_m
    return point.model_copy(update={"location": point.location or item.location, "elevation_m": elevation_m})


def given(point: Point, item: Unpaired) -> Point:
    """The point with the item in place of its own. Raises `InputError` for a model if it has no sounding."""
    if isinstance(item, UnpairedModel):
        if point.sounding is None:
            raise InputError(f"{point.name} has no sounding to lay a model over.")
        return with_sounding(point, point.sounding.changed(overlay=item.model))
    moved = point.location is not None and not _same_place(point.location, item.location)
    of_the_old_place = {"elevation_m": None, "accuracy_m": None} if moved else {}
    elevation = {} if item.elevation_m is None else {"elevation_m": item.elevation_m}
    return point.model_copy(update={"location": item.location, **of_the_old_place, **elevation})


def holds(point: Point, item: Unpaired) -> bool:
    """Whether the item would tell the point nothing new."""
    has_a_place_for_it = point.sounding or isinstance(item, UnpairedPosition)
    return bool(has_a_place_for_it) and filled(point, item) == point and not conflict(point, item)


def conflict(point: Point, item: Unpaired) -> str:
    """A sentence on what the point has that the item would replace, or nothing."""
    if isinstance(item, UnpairedModel):
        overlay = point.sounding.overlay if point.sounding else None
        return f"{point.name} has another model already." if overlay and not overlay.is_close_to(item.model) else ""
    if point.location and not _same_place(point.location, item.location):
        here, there = point.position, item.location.position
        apart = f", {distance(here.distance_m(there))} away" if here and there else ""
        return f"{point.name} has another position already{apart}."
    if point.elevation_m is not None and not _same_elevation(point.elevation_m, item.elevation_m):
        return f"{point.name} has another elevation already, {number(point.elevation_m, 5)} m."
    return ""


def with_sounding(point: Point, sounding: JobSounding) -> Point:
    """The point with this in place of its latest sounding, or as its first."""
    return point.model_copy(update={"soundings": (*point.soundings[:-1], sounding)})


def _claims(items: Iterable[Unpaired], points: Sequence[Point]) -> list[tuple[Point, list[Unpaired]]]:
    """The positions, and apart from them the models, whose names mean each point and no other."""
    by_name = ByName((point.name, point) for point in points)
    by_id = {point.id: point for point in points}
    claims: dict[tuple[str, type], list[Unpaired]] = defaultdict(list)
    for item in items:
        if len(named := by_name.matching(item.name)) == 1:
            claims[named[0].id, type(item)].append(item)
    return [(by_id[point_id], rivals) for (point_id, _), rivals in claims.items()]


def _agree(claims: Sequence[Unpaired]) -> bool:
    models = [item.model for item in claims if isinstance(item, UnpairedModel)]
    positions = [item for item in claims if isinstance(item, UnpairedPosition)]
    return all(first.is_close_to(second) for first, second in combinations(models, 2)) and all(
        _same_place(first.location, second.location) and _same_elevation(first.elevation_m, second.elevation_m)
        for first, second in combinations(positions, 2)
    )


def _reason(item: Unpaired, named: Sequence[Point], *, contested: bool) -> str:
    if not named:
        return "No point has this name."
    if len(named) > 1:
        return f"It could be {listing((point.name for point in named), 'or', most=4)}."
    [point] = named
    if isinstance(item, UnpairedModel) and not point.sounding:
        return f"{point.name} has no sounding yet."
    if differs := conflict(point, item):
        return differs
    kind = "models" if isinstance(item, UnpairedModel) else "positions"
    return f"Different {kind} have this name." if contested else f"It has the name of {point.name}."


def _same_place(first: Location, second: Location) -> bool:
    here, there = first.position, second.position
    return here.distance_m(there) <= SAME_PLACE_M if here and there else first == second


def _same_elevation(first_m: float | None, second_m: float | None) -> bool:
    return first_m is None or second_m is None or abs(first_m - second_m) <= SAME_ELEVATION_M
