"""A table of ready-made cells. It shows what it is given, and reports what the user does to it."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt, Signal
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from vescheck_desktop import theme
from vescheck_desktop.widgets.browser import Index

Role, Flag = Qt.ItemDataRole, Qt.ItemFlag
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class CellTable(QAbstractTableModel):
    """Rows of cells, each a mapping from role to value. A cell with a state can be ticked."""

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
        if self.data(index, Role.CheckStateRole) is not None:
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


def tick(text: str, on: bool) -> dict[int, Any]:
    return {Role.DisplayRole: text, Role.CheckStateRole: Qt.CheckState.Checked if on else Qt.CheckState.Unchecked}


def figure(text: str) -> dict[int, Any]:
    return {Role.DisplayRole: text, Role.TextAlignmentRole: _RIGHT}


def suggested(cell: dict[int, Any]) -> dict[int, Any]:
    """In italics, which is how every table marks what has yet to be accepted."""
    font = theme.scaled_font(1.0)
    font.setItalic(True)
    return cell | {Role.FontRole: font}


def table_view(model: CellTable, name: str) -> QTableView:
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
