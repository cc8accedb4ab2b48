"""A sounding as it was measured. Nothing here is ever altered by checking, joining or inverting."""

import math
from dataclasses import dataclass
from datetime import date
from typing import Literal

Array = Literal["schlumberger", "wenner"]


@dataclass(frozen=True, slots=True)
class Reading:
    """One row of a field sheet. For a Wenner spacing a, AB/2 is 1.5 a and MN/2 is 0.5 a."""

    ab2_m: float
    mn2_m: float | None
    apparent_resistivity_ohm_m: float
    row: int | None = None
    """The row of the file that it came from, counted from 1."""


def geometric_factor(ab2_m: float, mn2_m: float) -> float:
    """K = π((AB/2)² − (MN/2)²) / MN, in metres, for any symmetric array."""
    return math.pi * (ab2_m**2 - mn2_m**2) / (2 * mn2_m)


@dataclass(frozen=True, slots=True)
class Sounding:
    """Readings in the order they were written, repeated and back-stepping spacings included."""

    name: str | None
    array: Array
    readings: tuple[Reading, ...]


@dataclass(frozen=True, slots=True)
class FieldDetails:
    """When, by whom and how a sounding was made, as far as its sheet says."""

    surveyed_on: date | None = None
    operator: str = ""
    instrument: str = ""
    azimuth_degrees: float | None = None
    """The direction of the line of electrodes, clockwise from north."""

    def filled_from(self, other: "FieldDetails") -> "FieldDetails":
        """With the other's details where these are blank."""
        return FieldDetails(
            self.surveyed_on or other.surveyed_on,
            self.operator or other.operator,
            self.instrument or other.instrument,
            other.azimuth_degrees if self.azimuth_degrees is None else self.azimuth_degrees,
        )
