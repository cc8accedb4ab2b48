"""A layer table's stations on their way in, and their audit. Neither needs a source, an area or an aquifer."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from vescheck.earth.layers import Written, WrittenLayer, written_text
from vescheck.earth.limits import MAX_STATIONS, PRINTED_FIGURE
from vescheck.earth.lithology import Lithology
from vescheck.errors import InputError
from vescheck.files.sheets.contents import Contents, StationModel
from vescheck.progress import Progress
from vescheck.reference.areas import Area
from vescheck.reference.figures import Figure, Source, Table
from vescheck.reference.stations import Station, title_of
from vescheck.rules.audit import Audit
from vescheck.rules.findings import Finding
from vescheck.wording import count, number, quoted

NO_AQUIFER = 0
DEEPEST = -1
_LONGEST_PRINTED = 12
"""A longer figure is a program's output, whose last digits say nothing."""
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
    )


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
    )
