"""A sounding's readings, with a row to type the next in."""

from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QSplitter

from vescheck.app.unsaved import FieldKey
from vescheck.jobs.soundings import JobSounding
from vescheck.reports.soundings import field_blocks
from vescheck.soundings.checks import FieldCheck
from vescheck.soundings.sounding import Sounding
from vescheck.wording import number
from vescheck_desktop import theme
from vescheck_desktop.session import Session
from vescheck_desktop.theme import tooltip
from vescheck_desktop.widgets.cell_table import CellTable, Role, figure, table_view, tick
from vescheck_desktop.widgets.document_view import DocumentView
from vescheck_desktop.widgets.parts import Field, button, column, panel, row

_NEXT_READING = "next reading"
_FLAG_WORDS = {
    "non_positive": "not positive",
    "steep_rise": "too steep",
    "repeat_differs": "repeat differs",
    "no_overlap": "no overlap",
}


class ReadingsTable(CellTable):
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
            figures = (figure("–" if value is None else number(value, 6)) for value in values)
            rows.append([tick(str(position + 1), position not in left_out), *figures, told])
        self._replace(rows)


class ReadingsPanel(QSplitter):
    typed = Signal(str, str, str, str)
    taken_back = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=8)
        self._unsaved = session.unsaved
        self._key, self._name, self._is_waiting = FieldKey("", _NEXT_READING), "", False
        """Whose entry row this is, and whether what it holds is among the unsaved changes."""
        session.saving_typed.connect(self._keep_typed)
        session.unsaved_changed.connect(self._clear_if_let_go)
        self.table = ReadingsTable(self)
        self._view = table_view(self.table, "Readings")
        self.spacing, self.mn2, self.resistance, self.apparent = Field(), Field("MN/2"), Field("R (Ω)"), Field("or ρa")
        self._fields = (self.spacing, self.mn2, self.resistance, self.apparent)
        for field, name in zip(self._fields, ("Spacing", "MN/2", "Resistance", "Apparent resistivity"), strict=True):
            field.setAccessibleName(name)
            field.returnPressed.connect(self._add)
        self.undo = button("Undo", self.taken_back.emit)
        self.undo.setToolTip("Take back the last reading that you typed")
        self.advice = DocumentView(session)
        self.addWidget(
            panel(column(self._view, row(*self._fields, button("Add", self._add), self.undo, spacing=4), spacing=6))
        )
        self.addWidget(self.advice)
        self.setSizes([theme.em(26), theme.em(18)])

    def show_readings(self, sounding: JobSounding, check: FieldCheck | None) -> None:
        wenner = sounding.measured.array == "wenner"
        self.table.show(sounding.measured, sounding.settings.left_out, check)
        self.spacing.setPlaceholderText("a (m)" if wenner else "AB/2")
        self.mn2.setVisible(not wenner)
        self.undo.setEnabled(sounding.typed > 0)
        if check:
            self.advice.show_blocks(field_blocks(sounding.measured, check, sounding.warnings))

    def type_for(self, sounding_id: str, name: str) -> None:
        """Give the entry row to another sounding. A row that was typed and not added waits for its own."""
        self._keep_typed()
        self._key, self._name = FieldKey(sounding_id, _NEXT_READING), name
        waiting = self._unsaved.get(self._key)
        self._is_waiting = waiting is not None
        cells = waiting.typed if waiting and isinstance(waiting.typed, tuple) else ("",) * len(self._fields)
        for field, text in zip(self._fields, cells, strict=True):
            field.setText(text)

    def ready_for_next(self) -> None:
        """MN/2 stays, since it changes only now and then."""
        self._clear_row()
        self._unsaved.let_go(self._key)
        self.spacing.setFocus()
        self._view.scrollToBottom()

    def _clear_row(self) -> None:
        self._is_waiting = False
        for field in (self.spacing, self.resistance, self.apparent):
            field.clear()

    def _keep_typed(self) -> None:
        cells = tuple(field.text() for field in self._fields)
        self._is_waiting = any(field.text().strip() for field in self._fields if field is not self.mn2)
        if self._is_waiting:
            title = f"The reading {', '.join(filter(None, cells))} ({self._name})"
            self._unsaved.keep(self._key, title, cells, "Choose Add, beside it, to make it part of the sounding.")
        else:
            self._unsaved.let_go(self._key)

    def _clear_if_let_go(self) -> None:
        if self._is_waiting and not self._unsaved.get(self._key):
            self._clear_row()

    def _add(self) -> None:
        self.typed.emit(*(field.text() for field in self._fields))
