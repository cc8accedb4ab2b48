"""Stations, and the other evidence that a verdict draws on."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import Literal, NamedTuple, cast

from vescheck.earth.layers import WrittenAquifer, WrittenLayer
from vescheck.earth.lithology import Lithology
from vescheck.earth.position import Position
from vescheck.earth.ranges import Range
from vescheck.reference.areas import Area, Scope
from vescheck.reference.figures import Figure, Quantity, Source, Table, depth_quantity, figure
from vescheck.spots import Spot

Mark = Literal["saline", "dry", "contaminated", "poorly fitted"]
LAYER_QUANTITIES: tuple[Quantity, ...] = ("resistivity", "thickness", "depth to base")
CURVE_LABEL = "curve label"


def layer_fact(number: int | None, quantity: Quantity) -> str:
    """Names a fact about a station, such as `layer 5 resistivity`. Stored amendments use these names."""
    return f"layer {number} {quantity}" if number else f"aquifer {quantity}"


def fact_parts(fact: str) -> tuple[int | None, Quantity]:
    """The layer and the quantity that a fact's name gives."""
    parts = re.fullmatch(r"(?:layer (\d+) |aquifer )?(.*)", fact)
    assert parts is not None
    return int(parts[1]) if parts[1] else None, cast(Quantity, parts[2])


class CitedLayer(NamedTuple):
    number: int
    resistivity: Figure
    thickness: Figure | None
    base: Figure | None

    @property
    def figures(self) -> tuple[Figure, ...]:
        return tuple(cell for cell in (self.resistivity, self.thickness, self.base) if cell)


class AquiferRow(NamedTuple):
    """A second statement of a station's aquifer: a summary table's row, or a record that repeats it."""

    id: str
    figures: tuple[Figure, ...]
    """One to three of resistivity, thickness and a depth."""
    coordinates: tuple[Figure, ...] = ()

    @property
    def table(self) -> Table:
        return self.figures[0].table


def aquifer_figures(table: Table, station: str, aquifer: WrittenAquifer) -> tuple[Figure, ...]:
    quantities: tuple[Quantity, ...] = ("resistivity", "thickness", depth_quantity(aquifer.depth_to))
    pairs = zip(quantities, aquifer[:3], strict=True)
    return tuple(figure(table, f"row {station}", name, cell, printed=True) for name, cell in pairs if cell is not None)


class Amendment(NamedTuple):
    """An author's erratum or the office's decision on one fact. It supersedes, and never overwrites."""

    id: str
    fact: str
    figure: Figure
    supersedes: tuple[str, ...]
    scope: Scope
    precedence: int
    why: str
    start: date
    recorded_on: date
    withdrawn_on: date | None = None
    why_withdrawn: str | None = None
    suspended: bool = False
    """The station's figures have changed since. It is then only one more claim, and supersedes nothing."""

    def in_force(self, on: date) -> bool:
        return not self.suspended and self.start <= on and (self.withdrawn_on is None or on < self.withdrawn_on)


def title_of(name: str) -> str:
    """A station that its table only numbers needs a word, or a sentence would read as if it were a figure."""
    return f"VES {name}" if name.isdecimal() else name


@dataclass(eq=False)
class Station:
    """A published or in-house layer model, or only its aquifer's row. It is not changed after composition.

    Figures are made on first use, since a verdict needs only one of them from most stations.
    """

    id: str
    name: str
    """As its source spells it."""
    title: str
    area: Area
    table: Table
    cells: Sequence[WrittenLayer]
    printed: bool = False
    aquifer_layer: int | None = None
    inferred: bool = False
    """The source names no aquifer; `aquifer_layer` is somebody's inference."""
    inferred_thickness_m: float | None = None
    label: Figure | None = None
    coordinates: tuple[Figure, ...] = ()
    rms_percent: float | None = None
    lithology: Lithology | None = None
    note: str | None = None
    aliases: tuple[str, ...] = ()
    rows: tuple[AquiferRow, ...] = ()
    amendments: tuple[Amendment, ...] = ()
    marks: tuple[Mark, ...] = ()
    why_marked: str | None = None
    doubt: str | None = None
    """Why its aquifer's resistivity is held out of the evidence until a person confirms it."""
    made_from: str | None = None
    """The id of the job's point or sounding that it was promoted from."""
    spots: Mapping[str, Spot] = field(default_factory=dict)
    """By fact, where the document that it was read from prints each."""
    converted: Collection[Quantity] = ()
    machine_read: bool = False
    """Its figures were recognised in a picture, and nobody has compared them with it."""

    @property
    def source(self) -> Source:
        return self.table.source

    @property
    def scope(self) -> Scope:
        return (*self.area.scope, self.id)

    @property
    def position(self) -> Position | None:
        return Position(*(cell.value for cell in self.coordinates)) if self.coordinates else None

    @property
    def likeness(self) -> tuple[tuple[float, float], ...]:
        """Its resistivities and thicknesses, which no two soundings share. Only one copy may state its depths."""
        return tuple((float(resistivity), float(thickness or base or 0)) for resistivity, thickness, base in self.cells)

    def cell(self, number: int, quantity: Quantity) -> Figure | None:
        written = self.cells[number - 1][LAYER_QUANTITIES.index(quantity)] if quantity in LAYER_QUANTITIES else None
        if written is None:
            return None
        cell = figure(self.table, f"layer {number}", quantity, written, printed=self.printed)
        return self.placed(cell, cell.cell) if self.spots or self.converted else cell

    def placed(self, cell: Figure, fact: str) -> Figure:
        """One of its figures, with where it is printed."""
        return cell._replace(spot=self.spots.get(fact), converted=cell.quantity in self.converted)

    @cached_property
    def layers(self) -> tuple[CitedLayer, ...]:
        layers = []
        for number in range(1, len(self.cells) + 1):
            resistivity, thickness, base = (self.cell(number, quantity) for quantity in LAYER_QUANTITIES)
            assert resistivity is not None
            layers.append(CitedLayer(number, resistivity, thickness, base))
        return tuple(layers)

    @property
    def aquifer(self) -> CitedLayer | None:
        return self.layers[self.aquifer_layer - 1] if self.aquifer_layer else None

    @property
    def aquifer_term(self) -> str:
        """What its aquifer may be called without putting words in the source's mouth."""
        if not self.inferred:
            return "aquifer"
        return "deepest layer (inferred)" if self.aquifer_layer == len(self.cells) else "aquifer (inferred)"

    @property
    def figures(self) -> tuple[Figure, ...]:
        """Everything that any table prints under this station's name."""
        return (
            *(cell for layer in self.layers for cell in layer.figures),
            *([self.label] if self.label else []),
            *self.coordinates,
            *(cell for row in self.rows for cell in row.figures + row.coordinates),
        )


class PublishedRange(NamedTuple):
    """A survey known only by its lowest and highest aquifer resistivity."""

    id: str
    area: Area
    low: Figure
    high: Figure
    soundings: int | None = None
    aquifer: str | None = None
    """What its source calls the layer."""
    inferred: bool = False
    """The source does not call that layer the aquifer."""
    depths: tuple[Figure, Figure] | None = None
    thicknesses: tuple[Figure, Figure] | None = None
    """Each is the least and the greatest."""
    note: str | None = None
    water_warning: str | None = None
    """What the survey found wrong with the water."""
    same_survey_as: Source | None = None
    """Another paper that may rest on the same soundings, so that the two count as one survey."""
    doubt: str | None = None
    """Why it is held out of the evidence until a person confirms it."""

    @property
    def source(self) -> Source:
        return self.low.source

    @property
    def span(self) -> Range:
        return Range(self.low.value, self.high.value)
