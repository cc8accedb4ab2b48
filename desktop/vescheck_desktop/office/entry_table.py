"""The stations of a survey that is being added: one row each, with what only a person can say about it."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractItemModel, QAbstractTableModel, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QComboBox, QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView, QWidget

from vescheck.app.office.layer_tables import NO_AQUIFER, StationEntry
from vescheck.app.office.surveys import Preview
from vescheck.earth.layers import written_text
from vescheck_desktop import theme
from vescheck_desktop.widgets.browser import Index
from vescheck_desktop.widgets.form import combo

_COLUMNS = {
    "name": ("Station", 8),
    "status": ("Status", 13.5),
    "aquifer": ("Aquifer", 10),
    "position": ("Position", 11),
    "printed_in": ("Printed in", 6.5),
    "page": ("Page", 3.5),
}
FIELDS = list(_COLUMNS)


def aquifer_choices(layers: int, entry: StationEntry | None = None) -> dict[str, str]:
    """Every choice says whose word it is, so that none is a silent guess."""
    choices = {}
    for how, words in (("stated", "as the source states"), ("inferred", "inferred")):
        for layer in range(1, layers + 1):
            value = f" ({written_text(entry.cells[layer - 1][0])} Ω·m)" if entry else ""
            choices[f"{layer} {how}"] = f"Layer {layer}{value}, {words}"
    return {**choices, f"{NO_AQUIFER} stated": "None: not counted in verdicts"}


def aquifer_key(entry: StationEntry) -> str:
    return f"{entry.aquifer_layer} {'inferred' if entry.inferred else 'stated'}"


def chosen_aquifer(key: str) -> tuple[int, bool]:
    """The layer, and whether it is inferred."""
    layer, how = key.split()
    return int(layer), how == "inferred"


class EntryModel(QAbstractTableModel):
    edited = Signal(int, dict)
    """A row, and the fields of its entry that were typed over."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.entries: Sequence[StationEntry] = ()
        self._preview: Preview | None = None

    def show(self, entries: Sequence[StationEntry], preview: Preview | None = None) -> None:
        """While the number of rows stays, so does a cell that is being typed in."""
        resized = len(entries) != len(self.entries)
        if resized:
            self.beginResetModel()
        self.entries, self._preview = entries, preview
        if resized:
            self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.entries)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(FIELDS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        titled = role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal
        return _COLUMNS[FIELDS[section]][0] if titled else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        is_fixed = FIELDS[index.column()] == "aquifer" and not self.entries[index.row()].cells
        return flags if is_fixed or FIELDS[index.column()] == "status" else flags | Qt.ItemFlag.ItemIsEditable

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.EditRole, Qt.ItemDataRole.ForegroundRole):
            return None
        text, tone = self._cell(index.row(), FIELDS[index.column()])
        colours = theme.colours()
        return QColor(getattr(colours, tone, colours.text)) if role == Qt.ItemDataRole.ForegroundRole else text

    def setData(self, index: Index, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        field = FIELDS[index.column()]
        if field == "aquifer":
            self.edited.emit(index.row(), dict(zip(("aquifer_layer", "inferred"), chosen_aquifer(value), strict=True)))
        elif value != getattr(self.entries[index.row()], field):
            self.edited.emit(index.row(), {field: value})
        return True

    def _cell(self, row: int, field: str) -> tuple[str, str]:
        entry = self.entries[row]
        if field == "status":
            return self._preview.status(row) if self._preview else ("Checking…", "quiet")
        if field != "aquifer":
            return getattr(entry, field), "plain"
        if entry.needs_aquifer:
            return "Choose…", "doubt"
        if entry.aquifer_row and not entry.aquifer_layer:
            return f"{written_text(entry.aquifer_row.resistivity)} Ω·m, stated", "plain"
        how = "inferred" if entry.inferred else "stated"
        return f"Layer {entry.aquifer_layer}, {how}" if entry.aquifer_layer else "None", "plain"


class _AquiferDelegate(QStyledItemDelegate):
    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        model = index.model()
        assert isinstance(model, EntryModel)
        entry = model.entries[index.row()]
        box = combo(aquifer_choices(len(entry.cells), entry), aquifer_key(entry))
        box.setParent(parent)
        box.view().setMinimumWidth(box.view().sizeHintForColumn(0) + theme.em(3))
        box.activated.connect(lambda: self.commitData.emit(box))
        return box

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        """The box is made with its entry's choice."""

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if isinstance(editor, QComboBox) and editor.currentData():
            model.setData(index, editor.currentData())


def entry_view(model: EntryModel) -> QTableView:
    view = QTableView()
    view.setAccessibleName("Stations")
    view.setModel(model)
    view.setItemDelegateForColumn(FIELDS.index("aquifer"), _AquiferDelegate(view))
    triggers = QTableView.EditTrigger
    view.setEditTriggers(
        triggers.DoubleClicked | triggers.SelectedClicked | triggers.EditKeyPressed | triggers.AnyKeyPressed
    )
    view.setSelectionMode(QTableView.SelectionMode.SingleSelection)
    view.setTabKeyNavigation(False)
    view.setWordWrap(False)
    view.verticalHeader().hide()
    view.verticalHeader().setDefaultSectionSize(theme.em(2.1))
    for index, (_, width_em) in enumerate(_COLUMNS.values()):
        view.setColumnWidth(index, theme.em(width_em))
    view.horizontalHeader().setSectionResizeMode(FIELDS.index("position"), QHeaderView.ResizeMode.Stretch)
    return view
