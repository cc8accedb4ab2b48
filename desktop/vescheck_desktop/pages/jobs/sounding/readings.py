"""A sounding's readings, each of which can be corrected, with a row to type the next in."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QCheckBox, QComboBox, QSplitter

from vescheck.app.unsaved import FieldKey
from vescheck.jobs.soundings import JobSounding
from vescheck.jobs.typed import ReadingPart
from vescheck.reports.soundings import field_blocks
from vescheck.soundings.checks import FieldCheck, ReadingFlag
from vescheck.wording import number
from vescheck_desktop import theme
from vescheck_desktop.session import Session
from vescheck_desktop.theme import tooltip
from vescheck_desktop.widgets.browser import Index
from vescheck_desktop.widgets.cell_table import CellTable, Role, figure, table_view, tick
from vescheck_desktop.widgets.document_view import DocumentView
from vescheck_desktop.widgets.parts import Field, Text, button, column, panel, row

_NEXT_READING = "next reading"
_FLAG_WORDS = {
    "non_positive": "not positive",
    "steep_rise": "too steep",
    "repeat_differs": "repeat differs",
    "no_overlap": "no overlap",
}
_PARTS: dict[ReadingPart, str] = {"ab2_m": "AB/2", "mn2_m": "MN/2", "apparent_resistivity_ohm_m": "ρa"}
_SPACING_TIP = "Type to correct it. ρa stays as it is, so correct that too if it was worked out from this spacing."
_VALUE_TIP = "Type to correct it: as 85.2, as R 0.52, or as 12 mV / 40 mA."


class ReadingsTable(CellTable):
    HEADER = ("Use", "AB/2 (m)", "MN/2 (m)", "ρa (Ω·m)", "  Note")
    FIGURES = (1, 2, 3)
    corrected = Signal(int, str, str)
    """The row from 0, the `ReadingPart`, and what was typed."""

    def show(self, sounding: JobSounding, check: FieldCheck | None) -> None:
        rows = []
        for index, reading in enumerate(sounding.measured.readings):
            flags = [flag for flag in (check.flags if check else ()) if flag.reading == index]
            earlier = {part: _earlier_values(sounding, index, part) for part in _PARTS}
            figures = (_editable(getattr(reading, part), part, bool(earlier[part])) for part in _PARTS)
            is_discounted = bool(check and index in check.discounted)
            used = tick(str(index + 1), index not in sounding.settings.left_out and not is_discounted)
            if is_discounted:
                used[Role.ToolTipRole] = tooltip("The fit discounts this spike. Tick it to fit it all the same.")
            rows.append([used, *figures, _note(flags, earlier)])
        self._replace(rows)

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        if role != Role.EditRole:
            return super().setData(index, value, role)
        if value != self.data(index, role):  # What is shown is rounded, so the same text is no correction.
            self.corrected.emit(index.row(), list(_PARTS)[index.column() - 1], str(value))
        return True


def _earlier_values(sounding: JobSounding, index: int, part: ReadingPart) -> list[float | None]:
    """Oldest first."""
    history = (*sounding.earlier_readings(index), sounding.measured.readings[index])
    return [before for before, after in pairwise(getattr(reading, part) for reading in history) if before != after]


def _editable(value: float | None, part: ReadingPart, is_corrected: bool) -> dict[int, Any]:
    cell = figure("–" if value is None else number(value, 6))
    cell[Role.EditRole] = "" if value is None else number(value, 6).replace(",", "")
    cell[Role.ToolTipRole] = tooltip(_VALUE_TIP if part == "apparent_resistivity_ohm_m" else _SPACING_TIP)
    cell[Role.FontRole] = theme.scaled_font(1, bold=True) if is_corrected else None
    return cell


def _note(flags: Sequence[ReadingFlag], earlier: dict[ReadingPart, list[float | None]]) -> dict[int, Any]:
    was = [
        f"{_PARTS[part]} was {', then '.join('blank' if value is None else number(value, 6) for value in values)}"
        for part, values in earlier.items()
        if values
    ]
    if was and not earlier["apparent_resistivity_ohm_m"]:
        was.append("ρa is unchanged")
    words = "; ".join([*(_FLAG_WORDS.get(flag.kind, flag.kind) for flag in flags), *was])
    in_full = " ".join([*(flag.text for flag in flags), *(f"{text}." for text in was)])
    return {
        Role.DisplayRole: f"  {words}",
        Role.ForegroundRole: QColor(theme.colours().bad if flags else theme.colours().quiet),
        Role.ToolTipRole: tooltip(in_full) if in_full else None,
    }


class ReadingsPanel(QSplitter):
    typed = Signal(str, str, str, str, str, str)
    """The texts that `parse_reading` takes."""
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
        self.spacing, self.mn2 = self._field("Spacing", ""), self._field("MN/2", "MN/2")
        self.resistance = self._field("Resistance", "R (Ω)")
        self.apparent = self._field("Apparent resistivity", "ρa (Ω·m)")
        self.voltage, self.current = self._field("Voltage", "V (mV)"), self._field("Current", "I (mA)")
        self._values = (self.resistance, self.apparent, self.voltage, self.current)
        self._fields = (self.spacing, self.mn2, *self._values)
        self._ways = {"ρa": [self.apparent], "R": [self.resistance], "V and I": [self.voltage, self.current]}
        self.way = QComboBox()
        self.way.addItems(list(self._ways))
        self.way.setAccessibleName("What is typed for each reading")
        self.way.currentIndexChanged.connect(self._show_way)
        self.undo = button("Undo", self.taken_back.emit)
        self.keep_spikes = QCheckBox("Fit the spikes too")
        self.keep_spikes.hide()
        self.keep_spikes.setToolTip(tooltip("A spike is a lone reading that no layers can explain."))
        self.advice = DocumentView(session)
        above = row(Text("Type the next as", wrap=False), self.way, None, self.undo, spacing=6)
        entry = row(*self._fields, button("Add", self._add), spacing=4)
        self.addWidget(panel(column(self._view, self.keep_spikes, above, entry, spacing=6)))
        self._show_way()
        self.addWidget(self.advice)
        self.setSizes([theme.em(26), theme.em(18)])

    def show_readings(self, sounding: JobSounding, check: FieldCheck | None) -> None:
        wenner = sounding.measured.array == "wenner"
        self.table.show(sounding, check)
        self.spacing.setPlaceholderText("a (m)" if wenner else "AB/2")
        self.mn2.setVisible(not wenner)
        correction = sounding.correction_to_undo
        self.undo.setEnabled(bool(correction or sounding.typed))
        last = f"correction of reading {correction.index + 1}" if correction else "last reading that you typed"
        self.undo.setToolTip(f"Take back the {last}")
        self.keep_spikes.setChecked(sounding.settings.keep_spikes)
        if check:
            self.keep_spikes.setVisible(sounding.settings.keep_spikes or bool(check.discounted))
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
        for way, fields in self._ways.items():
            if any(field.text() for field in fields):
                self.way.setCurrentText(way)

    def ready_for_next(self) -> None:
        """MN/2 stays, since it changes only now and then."""
        self._clear_row()
        self._unsaved.let_go(self._key)
        self.spacing.setFocus()
        self._view.scrollToBottom()

    def _field(self, name: str, placeholder: str) -> Field:
        field = Field(placeholder)
        field.setAccessibleName(name)
        field.returnPressed.connect(self._add)
        return field

    def _show_way(self) -> None:
        """A field that is out of sight is emptied, so that it never counts."""
        for field in self._values:
            wanted = field in self._ways[self.way.currentText()]
            field.setVisible(wanted)
            if not wanted:
                field.clear()

    def _clear_row(self) -> None:
        self._is_waiting = False
        for field in (self.spacing, *self._values):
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
