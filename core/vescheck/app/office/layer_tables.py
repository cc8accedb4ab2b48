"""A layer table's stations on their way in, and their audit. Neither needs a source, an area or an aquifer."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from vescheck.errors import InputError
from vescheck.files.contents import Cell, Contents, LayerModel
from vescheck.progress import Progress, collector_paused
from vescheck.reference.figures import Figure, Source, Table, Written
from vescheck.reference.geography import Area
from vescheck.reference.limits import LARGEST_FIGURE, MAX_STATIONS, SMALLEST_FIGURE
from vescheck.reference.stations import LayerCells, Station, title_of
from vescheck.rules.audit import Audit
from vescheck.rules.findings import Finding
from vescheck.wording import count, number, quoted

NO_AQUIFER = 0
DEEPEST = -1
_LONGEST_PRINTED = 12
"""A longer figure is a program's output, whose last digits say nothing."""
_NOWHERE = Area("", "")


@dataclass(frozen=True, slots=True)
class Entry:
    """A station as it is being entered. Its position and page are still as they were typed."""

    name: str
    cells: Sequence[LayerCells]
    aquifer_layer: int | None = None
    """None until somebody says; `NO_AQUIFER` where they say that there is none."""
    inferred: bool = False
    position: str = ""
    printed_in: str = ""
    page: str = ""
    curve_label: str | None = None
    rms_percent: float | None = None
    lithologies: Sequence[str | None] = ()
    note: str | None = None
    made_from: str | None = None

    def with_aquifer(self, layer: int | None, *, inferred: bool) -> "Entry":
        layer = len(self.cells) if layer == DEEPEST else layer
        if layer and layer > len(self.cells):
            raise InputError(f"{self.name} has {count(len(self.cells), 'layer')}, so layer {layer} is not its aquifer.")
        return replace(self, aquifer_layer=layer, inferred=inferred and bool(layer))


class Audited(NamedTuple):
    stations: Sequence[Station]
    """One for each entry, in order."""
    findings: Sequence[Finding]
    audit: Audit


@collector_paused()
def entries_of(contents: Contents, unnamed: str = "Station") -> list[Entry]:
    """The layer models that were read. Those without a name are called `unnamed`, and numbered if several."""
    models = contents.models
    if not models:
        raise InputError("That is a field sheet of readings, not a layer table. Interpret it first, to get its layers.")
    if len(models) > MAX_STATIONS:
        raise InputError(f"{number(len(models))} stations are more than the limit of {number(MAX_STATIONS)}.")
    return [
        _entry(model, model.name or (f"{unnamed} {index}" if len(models) > 1 else unnamed))
        for index, model in enumerate(models, 1)
    ]


def audit_entries(entries: Sequence[Entry], called: str, progress: Progress | None = None) -> Audited:
    """`called` stands in for the table's name wherever an entry gives none."""
    source, progress = Source("", "paper", called), progress or Progress()
    with collector_paused():
        stations = [_station(str(index), entry, source) for index, entry in enumerate(entries)]
        audit = Audit(stations)
        for done, station in enumerate(stations):
            if done % 500 == 0:
                progress.step("Auditing", done / len(stations))
            audit.of(station)
        return Audited(stations, audit.of_all(), audit)


def degrees_text(angle: float) -> str:
    """To about a centimetre, and always with a decimal point."""
    text = f"{angle:.7f}".rstrip("0")
    return f"{text}0" if text.endswith(".") else text


def _entry(model: LayerModel, name: str) -> Entry:
    site = model.site
    degrees = [degrees_text(angle) for angle in (site.latitude, site.longitude) if angle is not None]
    return Entry(
        name,
        [
            [_written(cell, name) for cell in (lay.resistivity, lay.thickness, lay.depth_to_base)]
            for lay in model.layers
        ],
        model.aquifer_layer,
        position=site.printed or ", ".join(degrees),
        printed_in=model.table or "",
        page=model.page or "",
        curve_label=model.curve_label,
        rms_percent=model.rms_percent,
        lithologies=[layer.lithology for layer in model.layers],
    )


def _written(cell: Cell | None, station: str) -> Written | None:
    if cell is None:
        return None
    if not SMALLEST_FIGURE <= cell.value <= LARGEST_FIGURE:
        limits = f"{number(SMALLEST_FIGURE)} to {number(LARGEST_FIGURE)}"
        raise InputError(f"The figure {quoted(cell.text)} at {quoted(station)} is outside the limits of {limits}.")
    return cell.text if cell.printed and len(cell.text) <= _LONGEST_PRINTED else cell.value


def _station(station_id: str, entry: Entry, source: Source) -> Station:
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
