"""What a file holds, once read."""

from dataclasses import dataclass, field
from decimal import Decimal

from vescheck.soundings.sounding import Sounding


@dataclass(frozen=True, slots=True)
class Site:
    """Where a station is, as far as the file plainly says. Degrees are WGS 84."""

    latitude: float | None = None
    longitude: float | None = None
    elevation_m: float | None = None
    printed: str | None = field(default=None, compare=False)
    """`4.6700, 7.3600`: decimal degrees with every digit that the file shows."""


@dataclass(frozen=True, slots=True)
class FieldSheet:
    sounding: Sounding
    site: Site = Site()


@dataclass(frozen=True, slots=True)
class Cell:
    """A number from a layer table, in m or Ω·m, as a plain decimal with a point."""

    text: str
    printed: bool = True
    """False for a numeric spreadsheet cell or a converted unit, whose last digit says nothing."""

    @property
    def value(self) -> float:
        return float(self.text)


@dataclass(frozen=True, slots=True)
class TableLayer:
    """Only what the table gives: a missing thickness or depth is never filled in, nor a wrong one mended."""

    resistivity: Cell
    thickness: Cell | None = None
    depth_to_base: Cell | None = None
    lithology: str | None = None
    row: int | None = None


@dataclass(frozen=True, slots=True)
class LayerModel:
    """One station of a layer table, with its layers from the top."""

    name: str | None
    layers: tuple[TableLayer, ...]
    curve_label: str | None = None
    rms_percent: float | None = None
    aquifer_layer: int | None = None
    """Counted from 1."""
    site: Site = Site()
    table: str | None = None
    page: str | None = None

    @property
    def thicknesses_m(self) -> tuple[float | None, ...]:
        """One for each layer: as given, else the difference of depths, else None (the half-space)."""
        found: list[float | None] = []
        top: Decimal | None = Decimal(0)
        for layer in self.layers:
            thickness = Decimal(layer.thickness.text) if layer.thickness else None
            base = Decimal(layer.depth_to_base.text) if layer.depth_to_base else None
            if top is not None and thickness is None and base is not None:
                thickness = base - top
            if top is not None and thickness is not None and base is None:
                base = top + thickness
            found.append(None if thickness is None else float(thickness))
            top = base
        return tuple(found)


@dataclass(frozen=True, slots=True)
class Contents:
    """At least one sheet or model. Each warning is a sentence that names its row."""

    sheets: tuple[FieldSheet, ...] = ()
    models: tuple[LayerModel, ...] = ()
    warnings: tuple[str, ...] = ()

    @property
    def soundings(self) -> tuple[Sounding, ...]:
        return tuple(sheet.sounding for sheet in self.sheets)
