"""A sounding's layers as a table: which are aquifers, their figures and ranges, and what they are made of."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QComboBox, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from vescheck.earth.layers import QUANTITIES, LayerModel
from vescheck.jobs.profile import Profile, ProfileLayer
from vescheck.reports.soundings import layer_range_in_words
from vescheck.soundings.model import Lock
from vescheck.wording import measured, number
from vescheck_desktop import theme
from vescheck_desktop.theme import tooltip
from vescheck_desktop.widgets.browser import Index
from vescheck_desktop.widgets.cell_table import CellTable, Role, figure, suggested, tick

LITHOLOGY = 7


class LayersTable(CellTable):
    HEADER = ("Aquifer", "ρ (Ω·m)", "range", "Thick (m)", "range", "Base (m)", "range", "Lithology")
    FIGURES = (1, 3, 5)
    typed = Signal(str, int, str)
    """A quantity, its layer from 1, and the text typed over it."""
    described = Signal(int, str)
    """A layer, and the lithology that was typed for it."""

    def show(self, profile: Profile | None, locks: Sequence[Lock] = ()) -> None:
        if profile is None:
            self._replace([])
            return
        locked, rows = {(lock.quantity, lock.layer) for lock in locks}, []
        for layer in profile.layers:
            cells = [_aquifer(profile, layer)]
            values = layer.resistivity_ohm_m, layer.thickness_m, layer.base_m
            for quantity, value in zip(QUANTITIES, values, strict=True):
                span = "locked" if (quantity, layer.number) in locked else layer_range_in_words(layer.ranges, quantity)
                cells += [_editable(value), _quiet(span)]
            rows.append([*cells, _lithology(layer)])
        self._replace(rows)

    def show_dragged(self, model: LayerModel) -> None:
        """The figures of a model with as many layers, which has no ranges yet."""
        columns = model.resistivities_ohm_m, (*model.thicknesses_m, None), (*model.depths_to_base_m, None)
        rows = [
            [before[0], *(cell for value in values for cell in (_editable(value), _quiet(""))), before[LITHOLOGY]]
            for before, *values in zip(self._rows, *columns, strict=False)
        ]
        self._replace(rows)

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        if role != Role.EditRole:
            return super().setData(index, value, role)
        if index.column() == LITHOLOGY:
            self.described.emit(index.row() + 1, str(value))
        else:
            self.typed.emit(QUANTITIES[index.column() // 2], index.row() + 1, str(value))
        return True


class LithologyEditor(QStyledItemDelegate):
    """Offers the setting's lithologies, and takes any other words."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.offered: Sequence[str] = ()

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        box = QComboBox(parent, editable=True)
        box.setStyleSheet("padding: 0 4px; border-radius: 0;")
        box.addItems(self.offered)
        return box


def _aquifer(profile: Profile, layer: ProfileLayer) -> dict[int, Any]:
    cell = tick(f"Layer {layer.number}", layer.is_aquifer)
    if layer.is_aquifer and profile.aquifer_is_suggested:
        tip = "Suggested as the aquifer. Tick it to accept that."
        return suggested(cell) | {Role.CheckStateRole: Qt.CheckState.PartiallyChecked, Role.ToolTipRole: tip}
    if layer is profile.aquifer:
        return cell | {Role.FontRole: theme.scaled_font(1.0, bold=True), Role.ToolTipRole: "The aquifer that is judged"}
    return cell


def _editable(value: float | None) -> dict[int, Any]:
    if value is None:
        return figure("–")
    tip = "Type a value to lock it, for instance to a borehole log. Clear it to unlock."
    return figure(measured(value)) | {Role.EditRole: number(value, 4), Role.ToolTipRole: tip}


def _quiet(text: str) -> dict[int, Any]:
    return {Role.DisplayRole: text, Role.ForegroundRole: QColor(theme.colours().quiet)}


def _lithology(layer: ProfileLayer) -> dict[int, Any]:
    name = str(layer.lithology or "")
    cell: dict[int, Any] = {Role.DisplayRole: name, Role.EditRole: name}
    if layer.lithology_is_suggested:
        return suggested(cell) | {Role.ToolTipRole: tooltip(f"Suggested: {name}. Type over it if you know better.")}
    return cell | {Role.ToolTipRole: tooltip(f"{name}. Clear it for a suggestion." if name else "Type what it is.")}
