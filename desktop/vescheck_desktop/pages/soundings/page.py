"""The soundings of one job at a time: adding them, choosing among them, and moving one to another job."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QComboBox, QMenu, QPushButton, QStackedWidget, QWidget

from vescheck.app import soundings
from vescheck.disk import write_atomically
from vescheck.errors import InputError, VesCheckError
from vescheck.jobs.model import UNFILED, Job, Point
from vescheck.jobs.soundings import JobSounding
from vescheck.progress import Progress
from vescheck.reports.field_sheet import field_sheet
from vescheck.reports.soundings import SectionColumn
from vescheck.soundings.sounding import Array
from vescheck.wording import count
from vescheck_desktop import theme
from vescheck_desktop.drawing.report import rendered
from vescheck_desktop.pages.jobs.intake import Intake
from vescheck_desktop.pages.jobs.sounding.view import SoundingView
from vescheck_desktop.pages.page import Page
from vescheck_desktop.pages.soundings.section import SectionPanel
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.choose_point import ChoosePoint
from vescheck_desktop.widgets.file_dialogs import choose_files, choose_where_to_save
from vescheck_desktop.widgets.form import combo
from vescheck_desktop.widgets.parts import Text, ask_for_text, button, column, heading, panel, row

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
        """Why sheets of the last batch were not taken."""
        self.job_chooser, self.chooser = _chooser("Job"), _chooser("Sounding")
        self.job_chooser.activated.connect(lambda: self._picked(self.job_chooser))
        self.chooser.activated.connect(lambda: self._picked(self.chooser))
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
        self._intake = Intake(session, self)
        self._intake.finished.connect(lambda outcome: self.choose(next(iter(outcome.point_ids), outcome.job_id)))
        self._stack = QStackedWidget()
        self._stack.addWidget(self._welcome())
        layout = column(tools, self._problem, self.message, self._stack, spacing=8)
        layout.setStretchFactor(self._stack, 1)
        self.setLayout(layout)
        QShortcut(QKeySequence.StandardKey.Paste, self, self.paste)
        QShortcut(QKeySequence.StandardKey.Open, self, self._choose_files)
        session.jobs_changed.connect(self._follow)
        session.unsaved_changed.connect(self._follow, Qt.ConnectionType.QueuedConnection)
        self._load(latest=True)

    @cached_property
    def section(self) -> SectionPanel:
        section = SectionPanel(self.session)
        section.chosen.connect(self._draw_section)
        self._stack.addWidget(section)
        return section

    def refresh(self) -> None:
        if self.view and self.session.ready:
            self.view.show_result()

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self.message.say("")
        self._load()

    def reveal(self, target: object) -> None:
        if isinstance(target, JobSounding):
            self.choose(target.id)

    def choose(self, item_id: str) -> None:
        """Show a job, or a point or sounding of one. An empty id stands for the unfiled job that is not made yet."""
        self.session.saving_typed.emit()
        self.job, self.listed, self._showing_section = None, [], False
        self._load(item_id)
        if self.view and self.listed and not self.view.sounding.measured.readings:
            self.view.readings.spacing.setFocus()

    def open_file(self, path: Path) -> None:
        self._intake.add_paths(self.job.id if self.job else self._store.unfiled_job(), [path])

    def paste(self) -> None:
        self._intake.paste(self.job.id if self.job else self._store.unfiled_job())

    def start_typing(self, array: Array) -> None:
        point = soundings.blank_point(self.job.next_point_name if self.job else "VES 1", array)
        self._attempt(lambda: self._add([point], self.job))

    def move_to_job(self) -> None:
        point, sounding = self._current

        def move(point_id: str) -> None:
            if soundings.with_unsaved(self.session.unsaved, sounding) is not sounding:
                raise InputError("This sounding has a change that is not saved yet, so it cannot be moved.")
            self.choose(self._store.move_sounding(sounding.id, point_id))
            stays = f" Its old point, {point.name}, keeps what else it held." if self._store.holds(point.id) else ""
            self.session.notified.emit(f"Moved to {self._store.job(point_id).site}.{stays}")

        self.session.saving_typed.emit()
        ChoosePoint(self.session, self, "Move to job", "Move", move, leaving=point).open()

    def write_field_sheet(self, array: Array, path: Path) -> None:
        write_atomically(path, rendered(field_sheet(array, self.session.workspace.now()), ".pdf", []))
        self.session.notified.emit(f"Saved {path.name}, ready to print.")

    @property
    def _current(self) -> tuple[Point, JobSounding]:
        return self.listed[self.chooser.currentIndex()]

    def _picked(self, box: QComboBox) -> None:
        self.message.say("")
        self.choose(box.currentData())

    def _follow(self) -> None:
        if self.isVisible():
            self._load()

    def _load(self, item_id: str = "", *, latest: bool = False) -> None:
        """Read the jobs again, and show this item, or else what was shown, or with `latest` the job changed last."""
        problem = self.session.work.file_open_soundings()
        wanted = [item_id, self.job.id if self.job else ""]
        jobs = []
        try:
            jobs = self._store.jobs()
            wanted += [job.id for job in jobs if latest or job.site == UNFILED]
            shown = next((one for one in wanted if one and self._store.holds(one)), None)
            self.job = self._store.job(shown) if shown else None
        except VesCheckError as error:
            self.job, problem = None, str(error)
        self._problem.say(problem)
        titles = {job.id: job.title for job in sorted(jobs, key=lambda job: job.created_at, reverse=True)}
        if not any(job.site == UNFILED for job in jobs):
            titles[""] = UNFILED
        _offer(self.job_chooser, titles, self.job.id if self.job else "")
        self._list(item_id)

    def _list(self, item_id: str) -> None:
        before = self._current if self.listed else None
        self.listed = [(point, one) for point in (self.job.points if self.job else ()) for one in point.soundings]
        ids = [sounding.id for _, sounding in self.listed]
        asked = [sounding.id for point, sounding in self.listed if item_id in (point.id, sounding.id)]
        current = next((one for one in (*asked, self.chooser.currentData(), *ids[:1]) if one in ids), "")
        _offer(self.chooser, {sounding.id: point.name for point, sounding in self.listed}, current)
        if before and self.job and not item_id and before[1].id != current:
            # Whatever is being typed must not run on into the sounding that takes its place.
            self.chooser.setFocus()
            self.session.notified.emit(f"The sounding {before[0].name} is no longer here.")
        for widget in self._for_a_sounding:
            widget.setVisible(bool(self.listed))
        self._file_it.setVisible(bool(self.listed) and self.job is not None and self.job.site == UNFILED)
        self._showing_section &= bool(self.listed)
        self.section_button.setText("Back to the curve" if self._showing_section else "Section")
        if not self.listed:
            self._stack.setCurrentIndex(0)
        elif self._showing_section:
            self._show_section()
        else:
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
        if self._attempt(lambda: self._store.delete_sounding(sounding.id)):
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
        self._attempt(lambda: self._add([soundings.example_point()], None))

    def _add(self, points: Sequence[Point], job: Job | None) -> None:
        """To a job, or with None to the unfiled one."""
        first, *_ = self._store.add_points(job.id if job else self._store.unfiled_job(), points)
        self.choose(first)
        self.session.notified.emit(f"Added {count(len(points), 'sounding')} to {job.site if job else UNFILED}.")
        if self.view and self.view.sounding.measured.readings:
            self.view.focus_layers()

    def _toggle_section(self) -> None:
        self._showing_section = not self._showing_section
        self._load()

    def _show_section(self) -> None:
        self._stack.setCurrentWidget(self.section)
        if self.section.offer(list({point.id: point for point, _ in self.listed}.values())):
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
    if [(box.itemData(index), box.itemText(index)) for index in range(box.count())] != list(labels.items()):
        box.clear()
        for value, label in labels.items():
            box.addItem(label, value)
    box.setCurrentIndex(box.findData(current))
