"""A GPX or KML file as a list of positions."""

from vescheck.earth.position import Location, degrees_text
from vescheck.errors import InputError
from vescheck.files.sheets.contents import StationPosition
from vescheck.files.sheets.positions import possible_elevation
from vescheck.files.waypoints import waypoints_in
from vescheck.parsing.positions import position_in_cells
from vescheck.progress import Progress
from vescheck.wording import count, ordinal, quoted


def gps_positions(text: str, warnings: list[str], progress: Progress) -> list[StationPosition]:
    """The formats fix the datum and the units, so there is never anything to ask."""
    found, positions = waypoints_in(text, progress), []
    for place, point in enumerate(found.points, 1):
        called = f"The point {quoted(point.name)}" if point.name else f"The {ordinal(place)} point"
        position = position_in_cells(point.latitude, point.longitude)
        if position is None or position == (0, 0):
            warnings.append(f"{called} was left out: {quoted(f'{point.latitude}, {point.longitude}')} is no position.")
            continue
        elevation_m = possible_elevation(_number(point.elevation))
        if point.elevation and elevation_m is None:
            warnings.append(f"{called}: {quoted(point.elevation)} is no elevation, and was not used.")
        location = Location(*position, typed=", ".join(map(degrees_text, position)))
        positions.append(StationPosition(point.name or None, location, elevation_m))
    if not positions:
        only = ", only tracks or areas" if found.others and not found.points else ""
        raise InputError(" ".join([f"The file has no waypoints or pins that can be read{only}.", *warnings[:1]]))
    if found.others:
        unused = count(found.others, "track or area", "tracks or areas")
        warnings.append(f"Only points are read, so {unused} went unused.")
    return positions


def _number(text: str) -> float | None:
    """To the centimetre. Receivers write many more digits than they know."""
    try:
        return round(float(text), 2)
    except ValueError:
        return None
