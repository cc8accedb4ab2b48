"""A document's stations, figure by figure, to hold against its page and to type over."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTableView

from vescheck.app.inbox.items import Edits
from vescheck.app.inbox.proposal import Proposal
from vescheck.app.office.forms import aquifer_facts
from vescheck.app.office.layer_tables import StationEntry
from vescheck.earth.layers import written_text
from vescheck.reference.stations import LAYER_QUANTITIES, layer_fact
from vescheck.spots import Spot
from vescheck_desktop import theme
from vescheck_desktop.widgets.browser import Index
from vescheck_desktop.widgets.cell_table import CellTable, Role

_Cell = dict[int, Any]


class _Holds(NamedTuple):
    """What a cell stands for."""

    station: str
    typed_as: str = ""
    """The field that typing in it changes."""
    layer: int | None = None
    """The layer that ticking it makes the aquifer. Without one, a tick keeps the station in."""
    spot: Spot | None = None


class StationsModel(CellTable):
    HEADER = ("Aquifer", "Ω·m", "Thickness", "Depth")
    FIGURES = (1, 2, 3)
    edited = Signal(str, str, str)
    """A station's key, a field, and its text."""
    title_rows: tuple[int, ...] = ()

    def show(self, proposal: Proposal | None, edits: Edits) -> None:
        rows: list[list[_Cell]] = []
        titles = []
        for key, entry in proposal.stations.items() if proposal else ():
            assert proposal is not None
            titles.append(len(rows))
            is_kept = not edits.stations.get(key, {}).get("left out")
            rows += [_title(key, entry, is_kept), *(_figures(key, entry, proposal) if is_kept else ())]
        self.title_rows = tuple(titles)
        self._replace(rows)

    def holds(self, index: Index) -> _Holds | None:
        found = self.data(index, Role.UserRole) if index.isValid() else None
        return found if isinstance(found, _Holds) else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        can_be_typed = self.data(index, Role.EditRole) is not None
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable if can_be_typed else super().flags(index)

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        cell = self.holds(index)
        assert cell is not None
        if role == Role.CheckStateRole:
            is_ticked = Qt.CheckState(value) == Qt.CheckState.Checked
            if cell.layer:
                self.edited.emit(cell.station, "aquifer", str(cell.layer if is_ticked else 0))
            else:
                self.edited.emit(cell.station, "left out", "" if is_ticked else "yes")
        elif value != self.data(index, Role.EditRole):
            self.edited.emit(cell.station, cell.typed_as, value)
        return True


def _ticked(is_ticked: bool) -> Qt.CheckState:
    return Qt.CheckState.Checked if is_ticked else Qt.CheckState.Unchecked


def _title(key: str, entry: StationEntry, is_kept: bool) -> list[_Cell]:
    colours, first = theme.colours(), next(iter(entry.spots.values()), None)
    shaded: _Cell = {Role.BackgroundRole: QColor(colours.tint)}
    name: _Cell = {
        Role.DisplayRole: entry.name,
        Role.EditRole: entry.name,
        Role.FontRole: theme.scaled_font(1, bold=True),
        Role.CheckStateRole: _ticked(is_kept),
        Role.ToolTipRole: "Untick it to leave it out",
        Role.UserRole: _Holds(key, "name", spot=first),
    }
    position: _Cell = {
        Role.DisplayRole: entry.position or "No position",
        Role.EditRole: entry.position,
        Role.ForegroundRole: QColor(colours.text if entry.position else colours.quiet),
        Role.UserRole: _Holds(key, "position", spot=entry.spots.get("latitude")),
    }
    return [name | shaded, position | shaded, shaded, shaded]


def _figures(key: str, entry: StationEntry, proposal: Proposal) -> Iterator[list[_Cell]]:
    doubted, colours = proposal.doubted(key), theme.colours()

    def figure(fact: str, text: str) -> _Cell:
        colour = colours.bad if fact in doubted else colours.doubt if entry.machine_read else colours.text
        return {
            Role.DisplayRole: ("✗ " if fact in doubted else "≈ " if entry.machine_read and text else "")
            + (text or "–"),
            Role.EditRole: text,
            Role.ToolTipRole: fact.capitalize() + (", machine-read" if entry.machine_read else ""),
            Role.ForegroundRole: QColor(colour),
            Role.TextAlignmentRole: Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter,
            Role.UserRole: _Holds(key, fact, spot=entry.spots.get(fact)),
        }

    for number, layer in enumerate(entry.cells, 1):
        facts = [layer_fact(number, quantity) for quantity in LAYER_QUANTITIES]
        is_aquifer, lithology = number == entry.aquifer_layer, next(iter(entry.lithologies[number - 1 :]), None)
        how = "" if not (is_aquifer and entry.inferred) else "Suggested" if key in proposal.suggested else "Inferred"
        words = f"{number}  " + ": ".join(filter(None, [how, str(lithology or "")]))
        label: _Cell = {
            Role.DisplayRole: words,
            Role.ToolTipRole: theme.tooltip(words),
            Role.CheckStateRole: _ticked(is_aquifer),
            Role.ForegroundRole: QColor(colours.doubt if how else colours.text),
            Role.UserRole: _Holds(key, layer=number, spot=entry.spots.get(facts[0])),
        }
        yield [label, *map(figure, facts, map(written_text, layer))]
    if stated := aquifer_facts(entry):
        depth = list(stated)[-1].removeprefix("aquifer ")
        words = "Aquifer" if depth == "depth" else f"Aquifer, {depth}"
        yield [{Role.DisplayRole: words}, *map(figure, stated, stated.values())]


class StationsView(QTableView):
    pointed_at = Signal(object)
    """The `Spot` of the figure that was chosen."""

    def __init__(self) -> None:
        super().__init__()
        self.stations = StationsModel(self)
        self.setModel(self.stations)
        self.setAccessibleName("Stations found")
        triggers = QTableView.EditTrigger
        self.setEditTriggers(triggers.DoubleClicked | triggers.EditKeyPressed | triggers.AnyKeyPressed)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(theme.em(1.9))
        self.horizontalHeader().setDefaultSectionSize(theme.em(5.8))
        self.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.selectionModel().currentChanged.connect(self._point)

    def show_stations(self, proposal: Proposal | None, edits: Edits) -> None:
        self.stations.show(proposal, edits)
        self.clearSpans()
        for row in self.stations.title_rows:
            self.setSpan(row, 1, 1, 3)

    def _point(self, index: Index) -> None:
        if (cell := self.stations.holds(index)) and cell.spot:
            self.pointed_at.emit(cell.spot)
