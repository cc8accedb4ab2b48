"""Pasting or opening a layer table, with the audits running as it goes in."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QMimeData, Signal
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from vescheck.app.office.areas import position_of
from vescheck.app.office.layer_tables import DEEPEST, StationEntry, entries_of
from vescheck.app.office.surveys import Preview, Survey, preview_survey
from vescheck.disk import write_atomically
from vescheck.earth.position import Position
from vescheck.errors import InputError, VesCheckError
from vescheck.files.read_stations import read_any
from vescheck.files.sheets.layer_table import TEMPLATE
from vescheck.files.sheets.options import NeedsAnswer, ReadOptions
from vescheck.files.sheets.pasted import pasted_text
from vescheck.files.sheets.read import read_text
from vescheck.progress import Progress
from vescheck.reports.document import Block, Paragraph, section
from vescheck_desktop import theme
from vescheck_desktop.office.entry_table import EntryModel, aquifer_choices, chosen_aquifer, entry_view
from vescheck_desktop.office.reviewing import after_a_pause
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.document_view import DocumentView
from vescheck_desktop.widgets.file_dialogs import choose_file, choose_where_to_save
from vescheck_desktop.widgets.form import Form
from vescheck_desktop.widgets.parts import Text, button, column, row, show_refusal
from vescheck_desktop.widgets.reader_question import ask_reader_question

_PASTE_HERE = (
    "Paste the layer table here with its headings, as the paper prints it: a row for each layer, or a row for each "
    "station (ρ1 ρ2 … h1 h2 …). Or drop a spreadsheet."
)
_FILES = "Tables (*.csv *.tsv *.txt *.xlsx *.xls *.ods);;All files (*)"
_USUAL_LAYERS = 8
_MOST_WARNINGS = 10

_Read = tuple[list[StationEntry], Sequence[str]]


class _PasteBox(QPlainTextEdit):
    pasted = Signal()
    dropped = Signal(Path)

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasUrls() or source.hasText() or source.hasHtml()

    def insertFromMimeData(self, source: QMimeData) -> None:
        if files := [url.toLocalFile() for url in source.urls() if url.isLocalFile()]:
            self.dropped.emit(Path(files[0]))
        else:
            self.pasted.emit()
            self.insertPlainText(pasted_text(source.html(), source.text()))


class LayersStep(QWidget):
    """`described` gives the source and area, against which duplicates are found."""

    changed = Signal()

    def __init__(self, session: Session, described: Callable[[], Survey]) -> None:
        super().__init__()
        self._session, self._described = session, described
        self._read: list[StationEntry] = []
        self._warnings: Sequence[str] = ()
        self._typed_over: dict[tuple[str, int], dict[str, Any]] = {}
        self._options = ReadOptions()
        self._path: Path | None = None
        self._question: NeedsAnswer | None = None
        self.preview: Preview | None = None
        self._reading, self._checking = after_a_pause(self, self._start_reading), after_a_pause(self, self.check)

        self.paste = _PasteBox(placeholderText=_PASTE_HERE, tabChangesFocus=True)
        self.paste.setAccessibleName("Layer table")
        self.paste.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.paste.setTabStopDistance(theme.em(4.4))
        self.paste.textChanged.connect(self._text_changed)
        self.paste.pasted.connect(self._forget_answers)
        self.paste.dropped.connect(self.open_file)
        self.defaults = Form()
        aquifers = {f"{DEEPEST} inferred": "The deepest layer, inferred", **aquifer_choices(_USUAL_LAYERS)}
        fields = row(
            self.defaults.choice("aquifer", "Aquifer, where the table names none", aquifers),
            self.defaults.line("printed_in", "Printed in, if it has no caption", "Table 2"),
            self.defaults.line("page", "PDF page", "Optional"),
        )
        for index, share in enumerate((3, 2, 1)):
            fields.setStretch(index, share)
        self.defaults.lay_out(fields)
        self.defaults.changed.connect(self._entries_changed)
        self.model = EntryModel(self)
        self.model.edited.connect(self._type_over)
        self.table = entry_view(self.model)
        self.table.selectionModel().currentRowChanged.connect(self._show_current)
        self.view = DocumentView(session, "Each station's layers appear here as they were read, with any finding.")
        self.summary = Text(bold=True)
        self._answer = button("Answer…", self._ask, "primary")
        self._answer.hide()
        save_template = partial(choose_where_to_save, self, "Layer table", "Layers", ".csv", self._save_template)
        tools = row(
            button("Open a file…", partial(choose_file, self, "Open a layer table", _FILES, self.open_file)),
            button("Show the template", self._show_template, "link"),
            button("Save the template…", save_template, "link"),
            None,
            self._answer,
        )
        left = column(tools, self.paste, self.defaults, self.table, spacing=8)
        left.setStretch(1, 2)
        left.setStretch(3, 3)
        layout = row(left, column(self.summary, self.view, spacing=8), spacing=14)
        layout.setStretch(0, 3)
        layout.setStretch(1, 2)
        self.setLayout(layout)
        self.summary.hide()

    @property
    def has_input(self) -> bool:
        return bool(self._read or self.paste.toPlainText().strip())

    def open_file(self, path: Path) -> None:
        self._take_over(f"The stations below are from {path.name}. Paste a table here to use that instead.")
        self._path = path
        self._start_reading()

    def use(self, entries: list[StationEntry], whose: str) -> None:
        self._take_over(f"The stations below are {whose}. Paste a table here to use that instead." if entries else "")
        self._was_read((entries, ()))

    def check(self) -> None:
        self._checking.stop()
        if self._read:
            workspace, library = self._session.workspace, self._session.library
            survey = replace(self._described(), entries=self.model.entries)
            self._session.tasks.run(
                lambda progress: preview_survey(library, workspace.draft(library, ""), survey, progress),
                self._checked,
                self._refused,
                key=self,
                owner=self,
            )

    def _take_over(self, placeholder: str) -> None:
        self.paste.clear()
        self.paste.setPlaceholderText(placeholder or _PASTE_HERE)
        self._reading.stop()
        self._forget_answers()
        self._outdate()

    def _forget_answers(self) -> None:
        """What was said of one table, such as that it is in feet, must not pass to the next."""
        self._options = ReadOptions()
        if self.paste.textCursor().selectionStart() == 0:
            self._typed_over.clear()

    def _text_changed(self) -> None:
        if self._path or not self.paste.toPlainText().strip():
            self._options, self._typed_over = ReadOptions(), {}
        self._path, self._read = None, []
        self.paste.setPlaceholderText(_PASTE_HERE)
        self._outdate()
        self._reading.start()

    def _outdate(self) -> None:
        self._session.tasks.drop(self)
        self._checking.stop()
        self._answer.hide()
        self.preview = None
        self.changed.emit()

    def _start_reading(self) -> None:
        path, text, options = self._path, self.paste.toPlainText(), replace(self._options, near=self._near())
        self._read = []
        if not (path or text.strip()):
            self._was_read(([], ()))
            return
        self.summary.say("Reading…", "quiet")

        def read(progress: Progress) -> _Read:
            contents = read_any(path, options, progress) if path else read_text(text, options, progress)
            return entries_of(contents, path.stem if path else "Station"), contents.warnings

        self._session.tasks.run(read, self._was_read, self._not_read, key=self, owner=self)

    def _near(self) -> Position | None:
        return position_of(self._session.library, self._described().area)

    def _was_read(self, read: _Read) -> None:
        self._read, self._warnings = read
        self.summary.say("Checking…" if self._read else "", "quiet")
        self.view.show_blocks(())
        self.model.show(self._entries())
        self.check()

    def _not_read(self, error: VesCheckError) -> None:
        self._was_read(([], ()))
        self._refused(error)
        if isinstance(error, NeedsAnswer):
            self._question = error
            self._answer.show()
            if self._path and self.isVisible():
                self._ask()

    def _refused(self, error: VesCheckError) -> None:
        self.summary.say("")
        self.view.show_blocks([Paragraph([str(error)], "doubt")])
        self.view.copy_button.hide()

    def _ask(self) -> None:
        assert self._question is not None
        ask_reader_question(self, self._question, self._options, self._answered)

    def _answered(self, options: ReadOptions) -> None:
        self._options = options
        self._answer.hide()
        self._start_reading()

    def _keys(self) -> list[tuple[str, int]]:
        """What was typed over a station stays with its name while the table above is mended."""
        seen: Counter[str] = Counter()
        keys = []
        for entry in self._read:
            seen[entry.name] += 1
            keys.append((entry.name, seen[entry.name]))
        return keys

    def _entries(self) -> list[StationEntry]:
        given, entries = self.defaults.values(), []
        for key, read in zip(self._keys(), self._read, strict=True):
            entry = replace(read, printed_in=read.printed_in or given["printed_in"], page=read.page or given["page"])
            if given["aquifer"] and entry.needs_aquifer:
                layer, inferred = chosen_aquifer(given["aquifer"])
                with suppress(InputError):  # A station with fewer layers is left to be chosen by itself.
                    entry = entry.with_aquifer(layer, inferred=inferred)
            entries.append(replace(entry, **self._typed_over.get(key, {})))
        return entries

    def _type_over(self, row_number: int, fields: dict[str, Any]) -> None:
        if self._read:
            self._typed_over.setdefault(self._keys()[row_number], {}).update(fields)
            self._entries_changed()

    def _entries_changed(self) -> None:
        if self._read:
            self._outdate()
            self.model.show(self._entries())
            self.table.viewport().update()
            self._checking.start()

    def _checked(self, preview: Preview) -> None:
        self.preview = preview
        self.model.show(preview.plan.survey.entries, preview)
        self.table.viewport().update()
        self.summary.say(preview.summary, "bad" if preview.errors else "")
        if not self.table.hasFocus() and self.table.state() != self.table.State.EditingState:
            self.table.setCurrentIndex(self.model.index(preview.first_to_see, 0))
        self._show_current()
        self.changed.emit()

    def _show_current(self) -> None:
        if self.preview:
            blocks: list[Block] = self.preview.blocks(max(self.table.currentIndex().row(), 0))
            warnings = [[warning] for warning in self._warnings[:_MOST_WARNINGS]]
            self.view.show_blocks([*blocks, *section("While reading", warnings)])
            self.view.copy_button.hide()

    def _show_template(self) -> None:
        """As one step, which Undo takes back."""
        self.paste.selectAll()
        self._forget_answers()
        self.paste.insertPlainText(TEMPLATE)
        self.paste.setFocus()

    def _save_template(self, path: Path) -> None:
        try:
            write_atomically(path, TEMPLATE.encode("utf-8-sig"))
        except VesCheckError as error:
            show_refusal(self, error)
