"""Opening, keeping and saving soundings."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import QComboBox, QMenu, QPushButton, QStackedWidget, QWidget

from vescheck.app import studies
from vescheck.app.jobs import job_store
from vescheck.app.studies import Desk, Study
from vescheck.disk import write_atomically
from vescheck.errors import InputError, VesCheckError
from vescheck.files.sheets.contents import Contents
from vescheck.files.sheets.options import NeedsAnswer, ReadOptions
from vescheck.files.sheets.read import read_file, read_text
from vescheck.jobs.model import Point, SavedSounding
from vescheck.progress import Progress
from vescheck.soundings.sounding import Array
from vescheck.wording import count
from vescheck_desktop import theme
from vescheck_desktop.pages.page import Page
from vescheck_desktop.pages.soundings.bench import Bench
from vescheck_desktop.pages.soundings.panels import SectionPanel
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.file_dialogs import choose_files, choose_where_to_save
from vescheck_desktop.widgets.parts import Text, ask_for_text, button, column, confirm, heading, panel, row
from vescheck_desktop.widgets.reader_question import ask_reader_question

_Read = Callable[[ReadOptions, Progress], Contents]
_ARRAYS: tuple[Array, ...] = ("schlumberger", "wenner")
_WELCOME = (
    "Drop a field sheet here, open one, or copy its cells in Excel and paste them. CSV, text, Excel, OpenDocument, "
    "WinResist and pyGIMLi files all read. You get the curve, a layered model, how well each layer is known, and "
    "the verdict for the layer that you name as the aquifer."
)


class SoundingsPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._desk = Desk(session.workspace.home)
        self.studies: list[Study] = []
        self.chooser = QComboBox(minimumContentsLength=12)
        self.chooser.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.chooser.setMaximumWidth(theme.em(22))
        self.chooser.setAccessibleName("Open soundings")
        self.chooser.activated.connect(self._show)
        self.section_button = button("Section", self._toggle_section)
        self.save_button = button("Save to job", self.save_to_job, "primary")
        shown = (self.chooser, button("Rename…", self._ask_for_name), button("Close", self._ask_to_close))
        self._for_a_study = (*shown, self.section_button, self.save_button)
        self.setFocusProxy(opener := button("Open…", self._choose_files))
        tools = row(opener, button("Paste", self.paste), self._more(), *shown)
        tools.setStretchFactor(self.chooser, 2)
        tools.addLayout(row(None, self.section_button, self.save_button), 1)
        self.message = Text(role="bad")
        self._stack = QStackedWidget()
        self._stack.addWidget(self._welcome())
        layout = column(tools, self.message, self._stack, spacing=8)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        QShortcut(QKeySequence.StandardKey.Paste, self, self.paste)
        QShortcut(QKeySequence.StandardKey.Open, self, self._choose_files)
        session.restored.connect(self._load)
        self._load()

    @cached_property
    def bench(self) -> Bench:
        bench = Bench(self.session, self.studies[0])
        bench.verdict.place.complete_from(self.session.library.places.labels)
        bench.changed.connect(self._keep)
        self._stack.addWidget(bench)
        return bench

    @cached_property
    def section(self) -> SectionPanel:
        section = SectionPanel(self.session)
        section.chosen.connect(self._draw_section)
        self._stack.addWidget(section)
        return section

    def refresh(self) -> None:
        if self.studies:
            self.bench.verdict.place.complete_from(self.session.library.places.labels)
            self.bench.show_result()

    def reveal(self, target: object) -> None:
        if isinstance(target, Point):
            study = studies.saved_study(target)
            same = (i for i, open_one in enumerate(self.studies) if open_one.same_work_as(study))
            index = next(same, None)
            self._add([study]) if index is None else self._list(index)

    def open_file(self, path: Path) -> None:
        self._read(partial(read_file, path), path.stem, ReadOptions())

    def paste(self) -> None:
        self._read(partial(read_text, QGuiApplication.clipboard().text()), "Pasted", ReadOptions())

    def start_typing(self, array: Array) -> None:
        taken = {study.name for study in self.studies}
        name = next(f"VES {n}" for n in range(1, len(taken) + 2) if f"VES {n}" not in taken)
        self._add([studies.blank_study(name, array)])

    def save_to_job(self) -> None:
        from vescheck_desktop.widgets.save_to_job import SaveToJobDialog

        study, result, answer = self.bench.study, self.bench.result, self.bench.verdict.answer
        if result is None:
            self.message.say("A sounding is saved to a job with its model, and this one has none yet.")
            return
        saved = SavedSounding.of(study.sounding, result, study.aquifer_layer(result))
        question = answer.question if answer else None
        dialog = SaveToJobDialog(
            self.session, self, question=question, sounding=saved, name=study.name, point_id=study.point_id
        )
        dialog.position.setText(dialog.position.text() or str(study.position or ""))
        dialog.elevation.setText("" if study.elevation_m is None else f"{study.elevation_m:g}")
        dialog.saved.connect(self._saved)
        dialog.open()

    def write_field_sheet(self, array: Array, path: Path) -> None:
        from vescheck.reports.field_sheet import field_sheet
        from vescheck_desktop.drawing.report import rendered

        write_atomically(path, rendered(field_sheet(array, self.session.workspace.now()), ".pdf", []))
        self.session.notified.emit(f"Saved {path.name}, ready to print.")

    def _saved(self, point_id: str) -> None:
        point = job_store(self.session.workspace).point(point_id)
        self.bench.edit(lambda study: study.saved_to(point))

    def _load(self) -> None:
        self.studies = self._desk.read()
        self._list(len(self.studies) - 1)

    def _more(self) -> QPushButton:
        more, menu = QPushButton("New"), QMenu(self)
        for array in _ARRAYS:
            menu.addAction(f"Type a {array.capitalize()} sounding", partial(self.start_typing, array))
        menu.addAction("Open the example", self._open_example)
        menu.addSeparator()
        for array in _ARRAYS:
            menu.addAction(f"Blank {array.capitalize()} field sheet to print…", partial(self._save_field_sheet, array))
        more.setMenu(menu)
        return more

    def _welcome(self) -> QWidget:
        starts = (
            button("Open a field sheet…", self._choose_files, "primary"),
            button("Type readings as you measure", partial(self.start_typing, "schlumberger")),
            button("Try the example", self._open_example),
        )
        overlay = Text("To compare another program's model, open its layer table or result file afterwards.", "quiet")
        words = (heading("From the field sheet to the verdict", 1.7), Text(_WELCOME, scale=1.1))
        return panel(column(*words, row(*starts, None), overlay, None, spacing=14, margin=28), "card")

    def _choose_files(self) -> None:
        choose_files(self, "Open field sheets or layer tables", "", self.open_file)

    def _save_field_sheet(self, array: Array) -> None:
        stem = f"{array.capitalize()} field sheet"
        choose_where_to_save(self, "Field sheet", stem, ".pdf", partial(self.write_field_sheet, array))

    def _ask_for_name(self) -> None:
        def rename(typed: str) -> None:
            self.bench.edit(lambda study: study.named(typed))

        ask_for_text(self, "Rename", "Name of the sounding", self.bench.study.name, rename)

    def _open_example(self) -> None:
        self._add([studies.example_study()])

    def _read(self, read: _Read, name: str, options: ReadOptions) -> None:
        def failed(error: VesCheckError) -> None:
            if isinstance(error, NeedsAnswer):
                ask_reader_question(self, error, options, partial(self._read, read, name))
            else:
                self.message.say(f"{name}: {error}")

        def done(contents: Contents) -> None:
            try:
                self._add(studies.studies_of(contents, name)) if contents.sheets else self._overlay(contents)
            except VesCheckError as error:
                failed(error)

        self.session.tasks.run(partial(read, options), done, failed, title=f"Reading {name}", owner=self)

    def _overlay(self, contents: Contents) -> None:
        if not self.studies:
            raise InputError("It holds layer models but no readings. Open the sounding first, to compare them.")
        current = self.chooser.currentIndex()
        models = [studies.model_for(study, contents.models, alone=i == current) for i, study in enumerate(self.studies)]
        if not any(models):
            raise InputError("It holds several models, and none has the name of an open sounding.")
        self._store(
            [replace(s, overlay=model or s.overlay) for s, model in zip(self.studies, models, strict=True)], current
        )

    def _add(self, added: Sequence[Study]) -> None:
        self._store([*self.studies, *added], len(self.studies))
        if len(added) > 1:
            self.session.notified.emit(f"Opened {count(len(added), 'sounding')}. Choose among them in the list above.")
        if self.bench.study.sounding.readings:
            self.bench.setFocus()

    def _ask_to_close(self) -> None:
        index = self.chooser.currentIndex()
        study, rest = self.studies[index], self.studies[:index] + self.studies[index + 1 :]
        close = partial(self._store, rest, min(index, len(rest) - 1))
        if study.typed:
            confirm(
                self, f"Close {study.name}? Typed readings that are not saved to a job will be lost.", "Close it", close
            )
        else:
            close()

    def _store(self, open_now: list[Study], shown: int) -> None:
        studies.require_room(open_now)
        self.studies = open_now
        self._list(shown)
        self._write()

    def _keep(self, study: Study) -> None:
        self.studies[self.chooser.currentIndex()] = study
        self.chooser.setItemText(self.chooser.currentIndex(), study.name)
        self._write()

    def _write(self) -> None:
        try:
            self._desk.write(self.studies)
        except VesCheckError as error:
            self.message.say(f"Your readings are on screen, but not safe yet. {error}")

    def _list(self, shown: int) -> None:
        self.chooser.clear()
        self.chooser.addItems([study.name for study in self.studies])
        self.chooser.setCurrentIndex(shown)
        for widget in self._for_a_study:
            widget.setVisible(bool(self.studies))
        self._show(shown)

    def _show(self, index: int) -> None:
        self.message.say("")
        self.section_button.setText("Section")
        if self.studies:
            self._stack.setCurrentWidget(self.bench)
            self.bench.show_study(self.studies[index])
        else:
            self._stack.setCurrentIndex(0)

    def _toggle_section(self) -> None:
        if self._stack.currentWidget() is not self.bench:
            self._show(self.chooser.currentIndex())
            return
        self.section_button.setText("Back to the curve")
        self.section.offer([study.name for study in self.studies])
        self._stack.setCurrentWidget(self.section)
        self._draw_section()

    def _draw_section(self) -> None:
        chosen = [self.studies[index] for index in self.section.ticked()]
        work = partial(studies.section_columns, chosen)
        self.session.tasks.run(
            work, lambda found: self.section.show_section(*found), title="Inverting", key=self.section
        )
