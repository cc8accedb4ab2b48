"""A layer table's stations on their way in, and their audit. Neither needs a source, an area or an aquifer."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from vescheck.earth.layers import Written, WrittenAquifer, WrittenLayer, model_of, written_text
from vescheck.earth.limits import MAX_STATIONS, PRINTED_FIGURE
from vescheck.earth.lithology import Lithology
from vescheck.earth.setting import Setting
from vescheck.errors import InputError
from vescheck.files.sheets.contents import Contents, StationModel
from vescheck.parsing.typed import parse_whole_number
from vescheck.progress import Progress
from vescheck.reference.areas import Area
from vescheck.reference.figures import Figure, Quantity, Source, Table
from vescheck.reference.records import PrintedIn
from vescheck.reference.stations import AquiferRow, Station, aquifer_figures, title_of
from vescheck.rules.audit import Audit
from vescheck.rules.findings import Finding
from vescheck.soundings.suggestions import suggest_aquifer
from vescheck.spots import Spot
from vescheck.wording import count, number, quoted

NO_AQUIFER = 0
DEEPEST = -1
_LONGEST_PRINTED = 12
"""A longer figure is a program's output, whose last digits say nothing."""
_QUANTITIES: dict[str, tuple[Quantity, ...]] = {
    "resistivity": ("resistivity",),
    "length": ("thickness", "depth to base", "depth to top", "depth"),
    "position": ("latitude", "longitude"),
}
_NOWHERE = Area("", "")


@dataclass(frozen=True, slots=True)
class StationEntry:
    """A station as it is being entered. Its position and page are still as they were typed."""

    name: str
    cells: Sequence[WrittenLayer]
    aquifer_layer: int | None = None
    """None until somebody says; `NO_AQUIFER` where they say that there is none."""
    inferred: bool = False
    position: str = ""
    printed_in: str = ""
    page: str = ""
    curve_label: str | None = None
    rms_percent: float | None = None
    lithologies: Sequence[Lithology | None] = ()
    note: str | None = None
    made_from: str | None = None
    aquifer_row: WrittenAquifer | None = None
    aquifer_in: PrintedIn | None = None
    position_in: PrintedIn | None = None
    """Each is where that is printed, if not with the layers."""
    converted: Collection[Quantity] = ()
    read_from: str | None = None
    spots: Mapping[str, Spot] = field(default_factory=dict)
    machine_read: bool = False

    @property
    def needs_aquifer(self) -> bool:
        return self.aquifer_layer is None and self.aquifer_row is None

    def with_aquifer(self, layer: int | None, *, inferred: bool) -> "StationEntry":
        layer = len(self.cells) if layer == DEEPEST else layer
        if layer and layer > len(self.cells):
            raise InputError(f"{self.name} has {count(len(self.cells), 'layer')}, so layer {layer} is not its aquifer.")
        return replace(self, aquifer_layer=layer, inferred=inferred and bool(layer))


class Audited(NamedTuple):
    stations: Sequence[Station]
    """One for each entry, in order."""
    findings: Sequence[Finding]
    audit: Audit


def entries_of(contents: Contents, unnamed: str = "Station") -> list[StationEntry]:
    """The layer models that were read. Those without a name are called `unnamed`, and numbered if several."""
    models = contents.models
    if not models and contents.front:
        raise InputError(" ".join(["No table of layers or aquifers was found in it.", *contents.warnings[:3]]))
    if not (models or contents.sheets):
        raise InputError("That is a list of positions, not a layer table. Add it to a job, beside its soundings.")
    if not models:
        raise InputError("That is a field sheet of readings, not a layer table. Interpret it first, to get its layers.")
    if len(models) > MAX_STATIONS:
        raise InputError(f"{number(len(models))} stations are more than the limit of {number(MAX_STATIONS)}.")
    return [
        _entry(model, model.name or (f"{unnamed} {index}" if len(models) > 1 else unnamed))
        for index, model in enumerate(models, 1)
    ]


def with_aquifers(
    entries: Sequence[StationEntry], choice: str, setting: Setting | None, *, inferred: bool
) -> list[StationEntry]:
    """Gives those that name no aquifer a layer, the `deepest`, the `suggested` one or `none`. Raises `InputError`.

    Taking the deepest or the suggested layer is always an inference.
    """

    def named(entry: StationEntry) -> StationEntry:
        if choice == "suggested":
            return entry.with_aquifer(_suggested_layer(entry, setting), inferred=True)
        words = {"deepest": DEEPEST, "none": NO_AQUIFER}
        layer = words[choice] if choice in words else parse_whole_number(choice, "aquifer's layer")
        return entry.with_aquifer(layer, inferred=inferred or layer == DEEPEST)

    return [named(entry) if choice and entry.needs_aquifer else entry for entry in entries]


def _suggested_layer(entry: StationEntry, setting: Setting | None) -> int | None:
    """A published model is taken to be known to its last layer."""
    try:
        return suggest_aquifer(model_of(entry.cells), math.inf, setting).layer
    except InputError:
        return None


def audit_entries(entries: Sequence[StationEntry], called: str, progress: Progress | None = None) -> Audited:
    """`called` stands in for the table's name wherever an entry gives none."""
    source, progress = Source("", "paper", called), progress or Progress()
    stations = [_station(str(index), entry, source) for index, entry in enumerate(entries)]
    audit = Audit(stations)
    for done, station in enumerate(stations):
        if done % 500 == 0:
            progress.step("Auditing", done / len(stations))
        audit.of(station)
    return Audited(stations, audit.of_all(), audit)


def _entry(model: StationModel, name: str) -> StationEntry:
    return StationEntry(
        name,
        [_checked(layer, name) for layer in model.layers],
        model.aquifer_layer,
        position=model.location.text if model.location else "",
        printed_in=model.table or "",
        page=model.page or "",
        curve_label=model.curve_label,
        rms_percent=model.rms_percent,
        lithologies=model.lithologies,
        aquifer_row=model.aquifer_row,
        aquifer_in=_printed_elsewhere(model, "aquifer resistivity"),
        position_in=_printed_elsewhere(model, "latitude"),
        converted=_converted(model),
        spots={fact: cell.spot for fact, cell in model.printed.items() if cell.spot},
        machine_read=model.machine_read,
    )


def _printed_elsewhere(model: StationModel, fact: str) -> PrintedIn | None:
    cell = model.printed.get(fact)
    return PrintedIn(printed_in=cell.table, page=cell.page) if cell and cell.table != model.table else None


def _converted(model: StationModel) -> list[Quantity]:
    """A position keeps its text only where that is in decimal degrees, or names its zone or datum."""
    kinds = model.converted | ({"position"} if model.location and not model.location.typed else set())
    return [quantity for kind, quantities in _QUANTITIES.items() if kind in kinds for quantity in quantities]


def _checked(layer: WrittenLayer, station: str) -> WrittenLayer:
    """The layer as it will be recorded. Raises `InputError` for a figure outside the limits."""

    def checked(figure: Written) -> Written:
        if not PRINTED_FIGURE.holds(float(figure)):
            limits = f"{number(PRINTED_FIGURE.low)} to {number(PRINTED_FIGURE.high)}"
            shown = quoted(written_text(figure))
            raise InputError(f"The figure {shown} at {quoted(station)} is outside the limits of {limits}.")
        return figure if len(str(figure)) <= _LONGEST_PRINTED else float(figure)

    lengths = (None if length is None else checked(length) for length in layer[1:])
    return WrittenLayer(checked(layer.resistivity), *lengths)


def _station(station_id: str, entry: StationEntry, source: Source) -> Station:
    table = Table(station_id, source, entry.printed_in or source.title)
    label = Figure(table, entry.name, "curve label", entry.curve_label, printed=True) if entry.curve_label else None
    rows: tuple[AquiferRow, ...] = ()
    if entry.aquifer_row:
        listed_in = table._replace(
            id=f"{station_id}#aquifer", name=(entry.aquifer_in or entry).printed_in or table.name
        )
        rows = (AquiferRow(listed_in.id, aquifer_figures(listed_in, entry.name, entry.aquifer_row)),)
    return Station(
        station_id,
        entry.name,
        title_of(entry.name),
        _NOWHERE,
        table,
        entry.cells,
        printed=True,
        aquifer_layer=entry.aquifer_layer or None,
        inferred=entry.inferred,
        label=label,
        rows=rows,
        machine_read=entry.machine_read,
    )
