"""Asking which zone or belt a table's eastings and northings are in, with the one that fits the place first."""

from collections.abc import Collection
from contextlib import suppress

from vescheck.earth.position import Datum, Position, projected_location
from vescheck.earth.projections import NIGERIAN_PROJECTIONS, Projection, utm_zone_at
from vescheck.errors import InputError
from vescheck.files.sheets.options import LABELS, LEAVE_OUT, NeedsAnswer, zone_answer
from vescheck.files.sheets.tables import HeadedTable
from vescheck.wording import distance

FITS_WITHIN_M = 100_000
"""Any two of the zones and belts put the same figures over 400 km apart, so only one can be this near."""


def zone_question(
    table: HeadedTable,
    row: int,
    problem: str,
    metres: tuple[float, float],
    datums: Collection[object],
    near: Position | None,
) -> NeedsAnswer:
    """`metres` are the first station's easting and northing, and `datums` those that are already named."""
    places = _places(metres, near)
    offered = [projection for projection, place in places.items() if place.is_near_nigeria]
    hint = ""
    if near:
        away = {projection: place.distance_m(near) for projection, place in places.items()}
        fitting = [projection for projection in away if away[projection] <= FITS_WITHIN_M][:1]
        offered = sorted({*offered, *fitting}, key=lambda projection: away[projection])
        hint = f" None of those offered puts them within {distance(FITS_WITHIN_M)} of the place given."
        if fitting:
            hint = f" {fitting[0].name} fits: it puts this station {distance(away[fitting[0]])} from the place given."
    labels = {}
    for projection in offered:
        place = places[projection]
        where = f"near {abs(place.latitude):.1f}° {'NS'[place.latitude < 0]}, "
        where += f"{abs(place.longitude):.1f}° {'EW'[place.longitude < 0]}"
        for datum in _datums_to_offer(projection, datums):
            name = f"{projection.name} on {datum}" if datum else projection.name
            labels[zone_answer(projection, datum)] = f"{name} ({where})"
    labels[LEAVE_OUT] = LABELS[LEAVE_OUT]
    return table.question("zone", f"{problem}. Which UTM zone or Nigerian belt are they in?{hint}", row, labels)


def _places(metres: tuple[float, float], near: Position | None) -> dict[Projection, Position]:
    """Roughly where the figures lie in each of Nigeria's projections, and in the zones at and beside `near`."""
    projections = list(NIGERIAN_PROJECTIONS)
    if near:
        projections += [utm_zone_at(near.latitude, near.longitude + east) for east in (0, -6, 6)]
    places = {}
    for projection in projections:
        with suppress(InputError):
            location = projected_location(*metres, projection, "WGS 84")
            places[projection] = Position(location.latitude, location.longitude)
    return places


def _datums_to_offer(projection: Projection, named: Collection[object]) -> tuple[Datum | None, ...]:
    """None stands for the datum that is already settled."""
    if projection.is_belt or len(named) == 1:
        return (None,)
    return ("WGS 84", "Minna") if projection in NIGERIAN_PROJECTIONS else ("WGS 84",)
