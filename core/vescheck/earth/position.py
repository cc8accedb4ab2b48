"""Where something is."""

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple

from vescheck.errors import InputError

EARTH_RADIUS_M = 6_371_008.8
METRES_PER_DEGREE = EARTH_RADIUS_M * math.pi / 180

Datum = Literal["WGS 84", "Minna", "unknown"]


class Position(NamedTuple):
    """Degrees north and east, on WGS 84."""

    latitude: float
    longitude: float

    def __str__(self) -> str:
        north, east = "NS"[self.latitude < 0], "EW"[self.longitude < 0]
        return f"{abs(self.latitude):.5f}° {north}, {abs(self.longitude):.5f}° {east}"

    def distance_m(self, other: "Position") -> float:
        """Great-circle distance by the haversine formula, within 0.6% of that on the ellipsoid."""
        here, there = math.radians(self.latitude), math.radians(other.latitude)
        across = math.sin(math.radians(other.longitude - self.longitude) / 2) ** 2
        haversine = math.sin((there - here) / 2) ** 2 + math.cos(here) * math.cos(there) * across
        return 2 * EARTH_RADIUS_M * math.asin(min(1.0, math.sqrt(haversine)))


@dataclass(frozen=True, slots=True)
class Location:
    """Coordinates as a person or a file gave them, which may be on another datum."""

    latitude: float
    longitude: float
    datum: Datum = "WGS 84"
    typed: str = ""
    """As they were written, with every digit. It is all that can be shown of coordinates on another datum."""

    def __post_init__(self) -> None:
        on_earth(self.latitude, self.longitude)

    def __str__(self) -> str:
        return str(self.position or self.typed or Position(self.latitude, self.longitude))

    @property
    def position(self) -> Position | None:
        """None for coordinates on another datum, which are kept but never mapped or converted."""
        return Position(self.latitude, self.longitude) if self.datum == "WGS 84" else None

    @property
    def text(self) -> str:
        """What to put in a form, so that it reads back as the same place."""
        return self.typed or f"{degrees_text(self.latitude)}, {degrees_text(self.longitude)}"


def on_earth(latitude: float, longitude: float) -> Position:
    """The position with these degrees. Raises `InputError` if there is none."""
    if abs(latitude) <= 90 and abs(longitude) <= 180:
        return Position(latitude, longitude)
    hint = " Latitude comes first: these look swapped." if abs(longitude) <= 90 < abs(latitude) <= 180 else ""
    raise InputError(f"Latitude must be within ±90° and longitude within ±180°, not {latitude:g}, {longitude:g}.{hint}")


def degrees_text(angle: float) -> str:
    """To about a centimetre, and always with a decimal point."""
    text = f"{angle:.7f}".rstrip("0")
    return f"{text}0" if text.endswith(".") else text
