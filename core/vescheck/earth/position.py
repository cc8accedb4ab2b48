"""Where something is."""

import math
import re
from dataclasses import dataclass
from typing import Literal, NamedTuple

from vescheck.earth import geodesy
from vescheck.earth.limits import MAX_TYPED
from vescheck.earth.projections import PROJECTIONS, UTM_ZONES, Projection, utm_zone
from vescheck.errors import InputError

EARTH_RADIUS_M = 6_371_008.8
METRES_PER_DEGREE = EARTH_RADIUS_M * math.pi / 180

Datum = Literal["WGS 84", "Minna", "unknown"]

_DATUM_CODES: dict[Datum, int] = {"WGS 84": geodesy.WGS_84, "Minna": geodesy.MINNA, "unknown": geodesy.WGS_84}
_DATUM_NOTES: dict[Datum, str] = {"WGS 84": "", "Minna": "(Minna datum)", "unknown": "(datum unknown)"}
_BELT_REACH_DEGREES = 3
"""A belt spans 2° either side of its central meridian, and a survey may run on past its edge."""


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

    @property
    def is_near_nigeria(self) -> bool:
        """Whether it is in a box that holds Nigeria with 60 to 90 km to spare on each side."""
        return 3.5 <= self.latitude <= 14.5 and 2 <= self.longitude <= 15.5


@dataclass(frozen=True, slots=True)
class Location:
    """Coordinates as a person or a file gave them. `latitude` and `longitude` are on their own datum."""

    latitude: float
    longitude: float
    datum: Datum = "WGS 84"
    typed: str = ""
    """As they were written, with every digit."""
    projection: str = ""
    """The name of the zone or belt, if they were given as an easting and a northing."""

    def __post_init__(self) -> None:
        on_earth(self.latitude, self.longitude)
        if self.projection and self.projection not in PROJECTIONS:
            raise InputError(f"{self.projection} is not a UTM zone or a Nigerian belt.")

    def __str__(self) -> str:
        return str(self.position or self.typed or Position(self.latitude, self.longitude))

    @property
    def position(self) -> Position | None:
        """On WGS 84, converted if need be. None if the datum is unknown."""
        if self.datum == "unknown":
            return None
        if self.datum == "WGS 84":
            return Position(self.latitude, self.longitude)
        mended = self._mended()
        return Position(*geodesy.minna_to_wgs_84(mended.latitude, mended.longitude))

    @property
    def conversion(self) -> str:
        """One sentence on what it was read as and how it became `position`. Empty if nothing was converted."""
        mended = self._mended()
        if self.datum == "unknown" or (self.datum == "WGS 84" and not mended.projection):
            return ""
        read_as = "latitude and longitude"
        if projection := PROJECTIONS.get(mended.projection):
            metres = geodesy.project(mended.latitude, mended.longitude, projection.epsg, _DATUM_CODES[self.datum])
            read_as = f"easting {round(metres[0])} m and northing {round(metres[1])} m in {projection.name}"
        return f"Read as {read_as} {conversion_from(self.datum, projection)}."

    @property
    def text(self) -> str:
        """What to put in a form, so that it reads back as the same place. It names any datum but WGS 84."""
        degrees = f"{degrees_text(self.latitude)}, {degrees_text(self.longitude)}"
        note = _DATUM_NOTES[self.datum]
        if not note or note.strip("()").casefold() in self.typed.casefold():
            return self.typed or degrees
        noted = f"{self.typed} {note}"
        if self.typed and len(noted) <= MAX_TYPED and "wgs" not in self.typed.casefold():
            return noted
        mended = self._mended()
        return f"{degrees_text(mended.latitude)}, {degrees_text(mended.longitude)} {note}"

    def _mended(self) -> "Location":
        """This location, with its true degrees if version 0.1 stored it from UTM on the Minna datum.

        That version kept no projection, and turned metres into degrees on WGS 84's ellipsoid whatever the datum,
        which is 40 to 140 m out. It took the first number of one or two digits for the zone.
        """
        if self.datum != "Minna" or self.projection:
            return self
        typed = re.sub(r"WGS\s*-?84", " ", self.typed.upper())
        zone = re.search(r"(?<![\d.])\d{1,2}(?![\d.])", typed)
        is_utm = re.search(r"(?<![\d.,])\d{6}|[,;]\d{6}(?:\.\d+)?\D+\d{6}", typed)
        if not (is_utm and zone and int(zone[0]) in UTM_ZONES):
            return self
        projection = utm_zone(int(zone[0]), southern=self.latitude < 0)
        metres = geodesy.project(self.latitude, self.longitude, projection.epsg, geodesy.WGS_84)
        degrees = geodesy.unproject(*metres, projection.epsg, geodesy.MINNA)
        return Location(*degrees, self.datum, self.typed, projection.name)


def was_projected(conversion: str) -> bool:
    """Whether a `Location.conversion`, which is all that a saved check keeps, is of an easting and a northing."""
    return conversion.startswith("Read as easting")


def conversion_from(datum: Datum, projection: Projection | None) -> str:
    """The end of a sentence that begins "Read as…": the datum, and the operation that leads to WGS 84 degrees."""
    if datum == "Minna":
        name, epsg, accuracy_m = geodesy.minna_transformation()
        return f"on the Minna datum, and converted by “{name}” (EPSG:{epsg}), whose stated accuracy is {accuracy_m:g} m"
    code = f" (EPSG:{projection.epsg})" if projection else ""
    return f"on WGS 84, and turned into degrees by that projection{code} with no change of datum"


def projected_location(
    easting_m: float, northing_m: float, projection: Projection, datum: Datum, typed: str = ""
) -> Location:
    """The location of an easting and a northing. Raises `InputError`, with a clause, if the projection has none."""
    if not projection.is_belt and not 100_000 <= easting_m < 1_000_000:
        raise InputError("the easting must be between 100,000 and 999,999 m")
    if not projection.is_belt and not 0 <= northing_m <= 10_000_000:
        raise InputError("the northing must be between 0 and 10,000,000 m")
    degrees = Position(*geodesy.unproject(easting_m, northing_m, projection.epsg, _DATUM_CODES[datum]))
    if not projection.is_belt and not -80.1 <= degrees.latitude <= 84.1:
        raise InputError("the point would lie nearer the pole than UTM reaches")
    from_the_middle = abs(degrees.longitude - projection.central_meridian)
    if projection.is_belt and not (degrees.is_near_nigeria and from_the_middle <= _BELT_REACH_DEGREES):
        raise InputError("the point would lie outside that belt")
    return Location(*degrees, datum, typed, projection.name)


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
