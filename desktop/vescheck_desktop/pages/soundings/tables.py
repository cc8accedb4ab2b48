"""The readings and the layers as tables. They show a sounding, and report what the user does to it."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from vescheck.earth.layers import LayerModel, LayerRanges, Quantity
from vescheck.reports.soundings import range_in_words
from vescheck.soundings.checks import FieldCheck
from vescheck.soundings.model import Lock
from vescheck.soundings.sounding import Sounding
from vescheck.wording import number
from vescheck_desktop import theme
from vescheck_desktop.theme import tooltip
from vescheck_desktop.widgets.browser import Index

Role, Flag = Qt.ItemDataRole, Qt.ItemFlag
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_FLAG_WORDS = {
    "non_positive": "not positive",
    "steep_rise": "too steep",
    "repeat_differs": "repeat differs",
    "no_overlap": "no overlap",
}


class _Table(QAbstractTableModel):
    """Rows of cells, each a mapping from role to value. The first column is a tick box."""

    HEADER: tuple[str, ...] = ()
    FIGURES: tuple[int, ...] = ()
    """The columns that are aligned right."""
    ticked = Signal(int, bool)
    """The row, from 0."""
    _rows: Sequence[Sequence[dict[int, Any]]] = ()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self._rows)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.HEADER)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> object:
        if orientation != Qt.Orientation.Horizontal:
            return None
        if role == Role.TextAlignmentRole and section in self.FIGURES:
            return _RIGHT
        return self.HEADER[section] if role == Role.DisplayRole else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        return self._rows[index.row()][index.column()].get(role)

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = Flag.ItemIsEnabled | Flag.ItemIsSelectable
        if index.column() == 0:
            return flags | Flag.ItemIsUserCheckable
        return flags if self.data(index, Role.EditRole) is None else flags | Flag.ItemIsEditable

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        self.ticked.emit(index.row(), Qt.CheckState(value) == Qt.CheckState.Checked)
        return True

    def _replace(self, rows: Sequence[Sequence[dict[int, Any]]]) -> None:
        """Keeps the current cell and the scroll position wherever the rows allow."""
        old, new = len(self._rows), len(rows)
        if new > old:
            self.beginInsertRows(QModelIndex(), old, new - 1)
        elif new < old:
            self.beginRemoveRows(QModelIndex(), new, old - 1)
        self._rows = rows
        if new > old:
            self.endInsertRows()
        elif new < old:
            self.endRemoveRows()
        if new:
            self.dataChanged.emit(self.index(0, 0), self.index(new - 1, len(self.HEADER) - 1))


def _tick(text: str, on: bool) -> dict[int, Any]:
    return {Role.DisplayRole: text, Role.CheckStateRole: Qt.CheckState.Checked if on else Qt.CheckState.Unchecked}


def _figure(text: str) -> dict[int, Any]:
    return {Role.DisplayRole: text, Role.TextAlignmentRole: _RIGHT}


class ReadingsTable(_Table):
    HEADER = ("Use", "AB/2 (m)", "MN/2 (m)", "ρa (Ω·m)", "  Flag")
    FIGURES = (1, 2, 3)

    def show(self, sounding: Sounding, left_out: frozenset[int], check: FieldCheck | None) -> None:
        rows = []
        for position, reading in enumerate(sounding.readings):
            flags = [flag for flag in (check.flags if check else ()) if flag.reading == position]
            words = ", ".join(_FLAG_WORDS.get(flag.kind, flag.kind) for flag in flags)
            told: dict[int, Any] = {Role.DisplayRole: f"  {words}", Role.ForegroundRole: QColor(theme.colours().bad)}
            told[Role.ToolTipRole] = tooltip(" ".join(flag.text for flag in flags)) if flags else None
            values = (reading.ab2_m, reading.mn2_m, reading.apparent_resistivity_ohm_m)
            figures = (_figure("–" if value is None else number(value, 6)) for value in values)
            rows.append([_tick(str(position + 1), position not in left_out), *figures, told])
        self._replace(rows)


class LayersTable(_Table):
    HEADER = ("Aquifer", "ρ (Ω·m)", "  range", "Thick (m)", "  range", "Base (m)", "  range")
    FIGURES = (1, 3, 5)
    _QUANTITIES: tuple[Quantity, ...] = ("resistivity", "thickness", "depth")
    typed = Signal(str, int, str)
    """A quantity, its layer from 1, and the text typed over it."""

    def show(
        self,
        model: LayerModel | None,
        ranges: Sequence[LayerRanges],
        locks: Sequence[Lock],
        aquifer: int | None,
    ) -> None:
        """With no `ranges`, as while a layer is dragged, those cells are empty."""
        if model is None:
            self._replace([])
            return
        locked, rows = {(lock.quantity, lock.layer) for lock in locks}, []
        columns = (model.resistivities_ohm_m, (*model.thicknesses_m, None), (*model.depths_to_base_m, None))
        for layer, values in enumerate(zip(*columns, strict=True), 1):
            cells = [_tick(f"Layer {layer}", layer == aquifer)]
            for index, (quantity, value) in enumerate(zip(self._QUANTITIES, values, strict=True)):
                ends = ranges[layer - 1][index] if ranges else None
                cells.append(_figure("–") if value is None else _editable(value))
                span = "locked" if (quantity, layer) in locked else range_in_words(*ends) if ends else ""
                cells.append({Role.DisplayRole: f"  {span}", Role.ForegroundRole: QColor(theme.colours().quiet)})
            rows.append(cells)
        self._replace(rows)

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        if role != Role.EditRole:
            return super().setData(index, value, role)
        self.typed.emit(self._QUANTITIES[index.column() // 2], index.row() + 1, str(value))
        return True


def _editable(value: float) -> dict[int, Any]:
    tip = "Type a value to lock it, for instance to a borehole log. Clear it to unlock."
    return {**_figure(number(value, 3)), Role.EditRole: number(value, 4), Role.ToolTipRole: tip}


def table_view(model: _Table, name: str) -> QTableView:
    view = QTableView(showGrid=False, wordWrap=False)
    view.setModel(model)
    view.setAccessibleName(name)
    view.setAlternatingRowColors(True)
    view.setTabKeyNavigation(False)
    view.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
    view.verticalHeader().hide()
    view.verticalHeader().setMinimumSectionSize(1)
    view.verticalHeader().setDefaultSectionSize(theme.em(1.85))
    view.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
    view.horizontalHeader().setStretchLastSection(True)
    view.horizontalHeader().setHighlightSections(False)
    view.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
    return view
