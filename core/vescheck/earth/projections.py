"""The map projections that eastings and northings may be on: the UTM zones and Nigeria's three belts."""

from typing import NamedTuple

UTM_ZONES = range(1, 61)
NIGERIAN_ZONES = (31, 32, 33)


class Projection(NamedTuple):
    name: str
    """As it is shown, stored and read back."""
    epsg: int
    """The code of the projection alone, without a datum."""
    central_meridian: float
    """In degrees east."""
    is_belt: bool = False
    """The belts are defined only on the Minna datum."""


WEST_BELT = Projection("Nigeria West Belt", 18151, 4.5, is_belt=True)
MID_BELT = Projection("Nigeria Mid Belt", 18152, 8.5, is_belt=True)
EAST_BELT = Projection("Nigeria East Belt", 18153, 12.5, is_belt=True)
BELTS = (WEST_BELT, MID_BELT, EAST_BELT)


def utm_zone(number: int, *, southern: bool = False) -> Projection:
    """A southern zone is named in full, since the letter S is also a latitude band north of the equator."""
    central_meridian = 6 * number - 183
    if southern:
        return Projection(f"UTM zone {number} south", 16100 + number, central_meridian)
    return Projection(f"UTM zone {number}N", 16000 + number, central_meridian)


def utm_zone_at(latitude: float, longitude: float) -> Projection:
    return utm_zone(int((longitude + 180) // 6) % 60 + 1, southern=latitude < 0)


NIGERIAN_PROJECTIONS = (*map(utm_zone, NIGERIAN_ZONES), *BELTS)
PROJECTIONS = {
    projection.name: projection
    for projection in (*BELTS, *(utm_zone(zone, southern=side) for side in (False, True) for zone in UTM_ZONES))
}
"""By name."""
