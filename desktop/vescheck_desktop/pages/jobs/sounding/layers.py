"""A sounding's layers as a table."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QColor

from vescheck.earth.layers import LayerModel, LayerRanges, Quantity
from vescheck.reports.soundings import range_in_words
from vescheck.soundings.model import Lock
from vescheck.wording import number
from vescheck_desktop import theme
from vescheck_desktop.widgets.browser import Index
from vescheck_desktop.widgets.cell_table import CellTable, Role, figure, tick


class LayersTable(CellTable):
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
            cells = [tick(f"Layer {layer}", layer == aquifer)]
            for index, (quantity, value) in enumerate(zip(self._QUANTITIES, values, strict=True)):
                ends = ranges[layer - 1][index] if ranges else None
                cells.append(figure("–") if value is None else _editable(value))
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
    return {**figure(number(value, 3)), Role.EditRole: number(value, 4), Role.ToolTipRole: tip}
