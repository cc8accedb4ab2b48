"""What a file holds, once read."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from vescheck.earth.layers import WrittenAquifer, WrittenLayer, thicknesses_of
from vescheck.earth.lithology import Lithology
from vescheck.earth.position import Location
from vescheck.files.grid import Cell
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
    printed: Mapping[str, Cell] = field(default_factory=dict, compare=False)
    """In a document, the cells of its `latitude` and `longitude`."""


@dataclass(frozen=True, slots=True)
class StationModel:
    """One station of a layer table, with its layers from the top. One known only by its aquifer has none."""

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
    aquifer_row: WrittenAquifer | None = None
    """What a table or a column of aquifers says of it."""
    printed: Mapping[str, Cell] = field(default_factory=dict)
    """In a document, the cell of each fact: `layer 2 thickness`, `aquifer resistivity`, `latitude`, `curve label`."""
    converted: frozenset[str] = frozenset()
    """The quantities whose figures were converted, and so are not as printed."""
    machine_read: bool = False

    @property
    def aquifer(self) -> WrittenAquifer | None:
        """The layer that is named as the aquifer, or else the row that describes it."""
        if not self.aquifer_layer:
            return self.aquifer_row
        layer, thickness = self.layers[self.aquifer_layer - 1], thicknesses_of(self.layers)[self.aquifer_layer - 1]
        return WrittenAquifer(layer.resistivity, thickness, layer.depth_to_base, "base")


@dataclass(frozen=True, slots=True)
class Front:
    """What a document's opening seems to say of it. Each part is a proposal, until a person accepts it."""

    title: str | None = None
    authors: tuple[str, ...] = ()
    year: int | None = None
    doi: str | None = None
    kind: Literal["paper", "own"] | None = None
    opening: str = ""
    """Its first sentences, which may name the place."""
    range: "StatedRange | None" = None


@dataclass(frozen=True, slots=True)
class StatedRange:
    """The lowest and highest aquifer resistivity that a sentence gives."""

    low: str
    high: str
    sentence: str
    page: int | None


class Aside(str):
    """A warning that puts no figure in doubt: it only names what was passed over."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Contents:
    """At least one sheet, model or position, except from a document. Each warning is a sentence that names its row."""

    sheets: tuple[FieldSheet, ...] = ()
    models: tuple[StationModel, ...] = ()
    warnings: tuple[str, ...] = ()
    positions: tuple[StationPosition, ...] = ()
    front: Front | None = None
    """Only a document has one."""

    @property
    def soundings(self) -> tuple[Sounding, ...]:
        return tuple(sheet.sounding for sheet in self.sheets)
