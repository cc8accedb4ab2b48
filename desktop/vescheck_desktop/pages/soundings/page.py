"""The soundings of one job at a time: adding them, choosing among them, and moving one to another job."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QComboBox, QMenu, QPushButton, QStackedWidget, QWidget

from vescheck.app import soundings
from vescheck.disk import write_atomically
from vescheck.errors import InputError, VesCheckError
from vescheck.files.sheets.contents import Contents
from vescheck.files.sheets.options import NeedsAnswer, ReadOptions
from vescheck.files.sheets.read import read_file, read_text
from vescheck.jobs.model import Job, Point
from vescheck.jobs.soundings import JobSounding
from vescheck.jobs.store import UNFILED
from vescheck.progress import Progress
from vescheck.reports.field_sheet import field_sheet
from vescheck.reports.soundings import SectionColumn
from vescheck.soundings.sounding import Array
from vescheck.wording import count
from vescheck_desktop import theme
from vescheck_desktop.drawing.report import rendered
from vescheck_desktop.pages.page import Page
from vescheck_desktop.pages.soundings.panels import SectionPanel
from vescheck_desktop.pages.soundings.sounding_view import SoundingView
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.choose_point import ChoosePoint
from vescheck_desktop.widgets.file_dialogs import choose_files, choose_where_to_save
from vescheck_desktop.widgets.form import combo
from vescheck_desktop.widgets.parts import Text, ask_for_text, button, column, heading, panel, row
from vescheck_desktop.widgets.reader_question import ask_reader_question

_Read = Callable[[ReadOptions, Progress], Contents]
_ARRAYS: tuple[Array, ...] = ("schlumberger", "wenner")
_WELCOME = (
    "Drop a field sheet here, open one, or copy its cells in Excel and paste them. CSV, text, Excel, OpenDocument, "
    "WinResist and pyGIMLi files all read. You get the curve, a layered model, how well each layer is known, and "
    "the verdict for the layer that you name as the aquifer."
)
_HINT = (
    "Each sounding becomes a point of the job chosen above, and is saved as you work. To compare another program's "
    "model, open its layer table or result file afterwards."
)


class SoundingsPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._store = session.work.store
        self.job: Job | None = None
        """None stands for the unfiled job while there is none."""
        self.listed: list[tuple[Point, JobSounding]] = []
        self.view: SoundingView | None = None
        self._showing_section = False
        self.job_chooser, self.chooser = _chooser("Job"), _chooser("Sounding")
        self.job_chooser.activated.connect(lambda: self.choose(self.job_chooser.currentData()))
        self.chooser.activated.connect(lambda: self.choose(self.chooser.currentData()))
        self.section_button = button("Section", self._toggle_section)
        self._for_a_sounding = (self.chooser, self._change_menu(), self.section_button)
        self._file_it = button("Move to job…", self.move_to_job, "primary")
        self.first_focus = opener = button("Open…", self._choose_files)
        tools = row(opener, button("Paste", self.paste), self._new_menu(), self.job_chooser, *self._for_a_sounding)
        tools.setStretchFactor(self.job_chooser, 6)
        tools.setStretchFactor(self.chooser, 3)
        tools.addWidget(self._file_it)
        tools.addStretch(1)
        self.message, self._problem = Text(role="bad"), Text(role="bad")
        self.message.hide()
        self._stack = QStackedWidget()
        self._stack.addWidget(self._welcome())
        layout = column(tools, self._problem, self.message, self._stack, spacing=8)
        layout.setStretchFactor(self._stack, 1)
        self.setLayout(layout)
        QShortcut(QKeySequence.StandardKey.Paste, self, self.paste)
        QShortcut(QKeySequence.StandardKey.Open, self, self._choose_files)
        session.jobs_changed.connect(self._follow)
        session.unsaved_changed.connect(self._follow)
        self._load(latest=True)

    @cached_property
    def section(self) -> SectionPanel:
        section = SectionPanel(self.session)
        section.chosen.connect(self._draw_section)
        self._stack.addWidget(section)
        return section

    def refresh(self) -> None:
        if self.view and self.session.ready:
            self.view.verdict.place.complete_from(self.session.library.places.labels)
            self.view.show_result()

    def showEvent(self, event: QShowEvent) -> None:
        self._load()

    def reveal(self, target: object) -> None:
        if isinstance(target, JobSounding):
            self.choose(target.id)

    def choose(self, item_id: str) -> None:
        """Show a job, or a point or sounding of one. An empty id stands for the unfiled job that is not made yet."""
        self.session.saving_typed.emit()
        self.message.say("")
        self.job, self._showing_section = None, False
        self._load(item_id)
        if self.view and self.listed and not self.view.sounding.measured.readings:
            self.view.readings.ready_for_next()

    def open_file(self, path: Path) -> None:
        self._read(partial(read_file, path), path.stem, ReadOptions())

    def paste(self) -> None:
        self._read(partial(read_text, QGuiApplication.clipboard().text()), "Pasted", ReadOptions())

    def start_typing(self, array: Array) -> None:
        self._add([soundings.blank_point(self.job.next_point_name if self.job else "VES 1", array)], self.job)

    def move_to_job(self) -> None:
        point, sounding = self._current

        def move(point_id: str) -> None:
            if soundings.with_unsaved(self.session.unsaved, sounding) is not sounding:
                raise InputError("This sounding has a change that is not saved yet, so it cannot be moved.")
            self.choose(self._store.move_sounding(sounding.id, point_id))
            self.session.notified.emit(f"Moved to {self._store.job(point_id).site}.")

        self.session.saving_typed.emit()
        ChoosePoint(self.session, self, "Move to job", "Move", move, leaving=point).open()

    def write_field_sheet(self, array: Array, path: Path) -> None:
        write_atomically(path, rendered(field_sheet(array, self.session.workspace.now()), ".pdf", []))
        self.session.notified.emit(f"Saved {path.name}, ready to print.")

    @property
    def _current(self) -> tuple[Point, JobSounding]:
        return self.listed[self.chooser.currentIndex()]

    def _follow(self) -> None:
        if self.isVisible():
            self._load()

    def _load(self, item_id: str = "", *, latest: bool = False) -> None:
        """Read the jobs again, and show this item, or else what was shown, or with `latest` the job changed last."""
        problem = self.session.work.file_open_soundings()
        wanted = [item_id, self.job.id if self.job else ""]
        titles = {}
        try:
            titles = {job.id: job.title for job in self._store.jobs()}
            unfiled = [job_id for job_id, title in titles.items() if title == UNFILED]
            wanted += list(titles) if latest else unfiled
            shown = next((one for one in wanted if one and self._store.holds(one)), None)
            self.job = self._store.job(shown) if shown else None
        except VesCheckError as error:
            self.job, problem = None, str(error)
        self._problem.say(problem)
        if UNFILED not in titles.values():
            titles[""] = UNFILED
        _offer(self.job_chooser, titles, self.job.id if self.job else "")
        self._list(item_id)

    def _list(self, item_id: str) -> None:
        self.listed = [(point, one) for point in (self.job.points if self.job else ()) for one in point.soundings]
        ids = [sounding.id for _, sounding in self.listed]
        asked = [sounding.id for point, sounding in self.listed if item_id in (point.id, sounding.id)]
        current = next((one for one in (*asked, self.chooser.currentData(), *ids[:1]) if one in ids), "")
        _offer(self.chooser, {sounding.id: point.name for point, sounding in self.listed}, current)
        for widget in self._for_a_sounding:
            widget.setVisible(bool(self.listed))
        self._file_it.setVisible(bool(self.listed) and self.job is not None and self.job.site == UNFILED)
        self._showing_section &= bool(self.listed)
        self.section_button.setText("Back to the curve" if self._showing_section else "Section")
        if not self.listed:
            self._stack.setCurrentIndex(0)
        elif not self._showing_section:
            self._stack.setCurrentWidget(self._view_of(*self._current))

    def _view_of(self, point: Point, sounding: JobSounding) -> SoundingView:
        if self.view is None:
            self.view = SoundingView(self.session, point, sounding)
            self.view.edited.connect(self._load)
            self._stack.addWidget(self.view)
            self.refresh()
        self.view.show_sounding(point, sounding)
        return self.view

    def _new_menu(self) -> QPushButton:
        opener, menu = QPushButton("New"), QMenu(self)
        for array in _ARRAYS:
            menu.addAction(f"Type a {array.capitalize()} sounding", partial(self.start_typing, array))
        menu.addAction("Open the example", self._open_example)
        menu.addSeparator()
        for array in _ARRAYS:
            menu.addAction(f"Blank {array.capitalize()} field sheet to print…", partial(self._save_field_sheet, array))
        opener.setMenu(menu)
        return opener

    def _change_menu(self) -> QPushButton:
        opener, menu = QPushButton("Change"), QMenu(self)
        menu.addAction("Rename…", self._ask_for_name)
        menu.addAction("Move to another job or point…", self.move_to_job)
        menu.addAction("Delete", self._delete)
        opener.setMenu(menu)
        return opener

    def _welcome(self) -> QWidget:
        starts = (
            button("Open a field sheet…", self._choose_files, "primary"),
            button("Type readings as you measure", partial(self.start_typing, "schlumberger")),
            button("Try the example", self._open_example),
        )
        words = (heading("From the field sheet to the verdict", 1.7), Text(_WELCOME, scale=1.1))
        return panel(column(*words, row(*starts, None), Text(_HINT, "quiet"), None, spacing=14, margin=28), "card")

    def _choose_files(self) -> None:
        choose_files(self, "Open field sheets or layer tables", "", self.open_file)

    def _save_field_sheet(self, array: Array) -> None:
        stem = f"{array.capitalize()} field sheet"
        choose_where_to_save(self, "Field sheet", stem, ".pdf", partial(self.write_field_sheet, array))

    def _ask_for_name(self) -> None:
        point, _ = self._current

        def rename(typed: str) -> None:
            self._attempt(lambda: self._store.edit(point.id, {"name": typed}))

        ask_for_text(self, "Rename", "Name of the point", point.name, rename)

    def _delete(self) -> None:
        point, sounding = self._current
        if self._attempt(lambda: self._store.delete(point.id if point.holds_only_a_sounding else sounding.id)):
            self.session.notified.emit(f"Deleted the sounding {point.name}. Reports can bring it back, under Deleted.")

    def _attempt(self, change: Callable[[], object]) -> bool:
        """Change the jobs, or say why that cannot be done."""
        try:
            change()
        except VesCheckError as error:
            self.message.say(str(error))
            return False
        self.message.say("")
        self._load()
        return True

    def _open_example(self) -> None:
        """It is no measurement, so it never goes into a client's job unasked."""
        self._add([soundings.example_point()], None)

    def _read(self, read: _Read, name: str, options: ReadOptions) -> None:
        job = self.job

        def failed(error: VesCheckError) -> None:
            if isinstance(error, NeedsAnswer):
                ask_reader_question(self, error, options, partial(self._read, read, name))
            else:
                self.message.say(f"{name}: {error}")

        def done(contents: Contents) -> None:
            try:
                if contents.sheets:
                    self._add(soundings.points_of(contents, name), job)
                else:
                    self._overlay(contents)
            except VesCheckError as error:
                failed(error)

        self.session.tasks.run(partial(read, options), done, failed, title=f"Reading {name}", owner=self)

    def _overlay(self, contents: Contents) -> None:
        if not self.listed:
            raise InputError("It holds layer models but no readings. Open the sounding first, to compare them.")
        shown = self._current[1]
        models = {
            one.id: soundings.model_for(point.name, contents.models, alone=one is shown) for point, one in self.listed
        }
        if not any(models.values()):
            raise InputError("It holds several models, and none has the name of a sounding in this job.")
        for sounding_id, model in models.items():
            if model:
                self._store.change_sounding(sounding_id, partial(JobSounding.changed, overlay=model))
        self._load()

    def _add(self, points: Sequence[Point], job: Job | None) -> None:
        """To a job, or with None to the unfiled one."""
        try:
            first, *_ = self._store.add_points(job.id if job else self._store.unfiled_job(), points)
        except VesCheckError as error:
            self.message.say(str(error))
            return
        self.choose(first)
        self.session.notified.emit(f"Added {count(len(points), 'sounding')} to {job.site if job else UNFILED}.")
        if self.view and self.view.sounding.measured.readings:
            self.view.focus_layers()

    def _toggle_section(self) -> None:
        self._showing_section = not self._showing_section
        self._load()
        if self._showing_section:
            self.section.offer(list({point.id: point for point, _ in self.listed}.values()))
            self._stack.setCurrentWidget(self.section)
            self._draw_section()

    def _draw_section(self) -> None:
        if self.job is None:
            return
        jobs, job_id, ticked = self.session.work.jobs, self.job.id, self.section.ticked()

        def columns(progress: Progress) -> tuple[list[SectionColumn], list[str]]:
            job = jobs.interpreted(job_id, progress)
            return soundings.section_columns([point for point in map(job.point, ticked) if point])

        self.session.tasks.run(
            columns, lambda found: self.section.show_section(*found), title="Inverting", key=self.section
        )


def _chooser(name: str) -> QComboBox:
    box = combo({})
    box.setAccessibleName(name)
    box.setToolTip(name)
    box.setMaximumWidth(theme.em(24))
    return box


def _offer(box: QComboBox, labels: dict[str, str], current: str) -> None:
    """The box is refilled only if its entries differ, so that an open list stays open."""
    if {box.itemData(index): box.itemText(index) for index in range(box.count())} != labels:
        box.clear()
        for value, label in labels.items():
            box.addItem(label, value)
    box.setCurrentIndex(box.findData(current))
