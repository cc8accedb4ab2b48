"""What a file holds, once read."""

from dataclasses import dataclass, field

from vescheck.earth.layers import WrittenLayer
from vescheck.earth.lithology import Lithology
from vescheck.earth.position import Location
from vescheck.soundings.sounding import FieldDetails, Sounding


@dataclass(frozen=True, slots=True)
class FieldSheet:
    sounding: Sounding
    location: Location | None = None
    elevation_m: float | None = None
    details: FieldDetails = field(default_factory=FieldDetails)
    left_out: frozenset[int] = frozenset()
    """The readings, counted from 0, that the sheet marks as rejected."""


@dataclass(frozen=True, slots=True)
class StationPosition:
    """One entry of a list of positions."""

    name: str | None
    location: Location
    elevation_m: float | None = None


@dataclass(frozen=True, slots=True)
class StationModel:
    """One station of a layer table, with its layers from the top."""

    name: str | None
    layers: tuple[WrittenLayer, ...]
    lithologies: tuple[Lithology | None, ...] = ()
    """One for each layer, if the file has a place for them."""
    curve_label: str | None = None
    rms_percent: float | None = None
    aquifer_layer: int | None = None
    """Counted from 1."""
    location: Location | None = None
    elevation_m: float | None = None
    table: str | None = None
    page: str | None = None


@dataclass(frozen=True, slots=True)
class Contents:
    """At least one sheet, model or position. Each warning is a sentence that names its row."""

    sheets: tuple[FieldSheet, ...] = ()
    models: tuple[StationModel, ...] = ()
    warnings: tuple[str, ...] = ()
    positions: tuple[StationPosition, ...] = ()

    @property
    def soundings(self) -> tuple[Sounding, ...]:
        return tuple(sheet.sounding for sheet in self.sheets)
