"""Every way that work comes into the Jobs page."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMenu, QMessageBox, QWidget

from vescheck.app import soundings
from vescheck.app.intake.outcome import Outcome
from vescheck.disk import write_atomically
from vescheck.earth.limits import MAX_TYPED
from vescheck.jobs.model import Point
from vescheck.reports.field_sheet import field_sheet
from vescheck.soundings.sounding import Array
from vescheck.wording import folded, quoted
from vescheck_desktop.drawing.report import rendered
from vescheck_desktop.pages.jobs.intake import Intake
from vescheck_desktop.pages.jobs.open_job import OpenJob
from vescheck_desktop.widgets.file_dialogs import choose_file, choose_folder, choose_together, choose_where_to_save
from vescheck_desktop.widgets.parts import confirm

_ARRAYS: tuple[Array, ...] = ("schlumberger", "wenner")
_NEW_JOB = "New job"
_YES = QMessageBox.ButtonRole.AcceptRole


class Adding(QObject):
    job_begun = Signal()
    point_begun = Signal()
    """These two follow a job or a point that has only been given a stand-in name."""
    sounding_added = Signal()
    several_added = Signal()

    def __init__(self, open_job: OpenJob, page: QWidget) -> None:
        super().__init__(page)
        self._open, self._store, self._page = open_job, open_job.store, page
        self._intake = Intake(open_job.session, page)
        self._intake.finished.connect(self._added)

    def menu(self) -> QMenu:
        menu = QMenu(self._page)
        menu.addAction("Sheets, positions or models…", self.choose_files)
        menu.addAction("A folder of them…", self.choose_folder)
        menu.addAction("Paste", self.paste)
        menu.addSeparator()
        for array in _ARRAYS:
            menu.addAction(f"Type a {array.capitalize()} sounding", partial(self.start_typing, array))
        menu.addAction("A point with no sounding", self._add_point)
        menu.addAction("Open the example", self.open_example)
        menu.addSeparator()
        for array in _ARRAYS:
            menu.addAction(f"Blank {array.capitalize()} field sheet to print…", partial(self._save_field_sheet, array))
        return menu

    def new_job(self) -> None:
        if self._start_job(_NEW_JOB):
            self.job_begun.emit()

    def choose_files(self) -> None:
        choose_together(self._page, "Add field sheets, positions or models", "", self.add_paths)

    def choose_folder(self) -> None:
        choose_folder(self._page, "Add a survey's folder", lambda folder: self.add_paths([folder]))

    def choose_model(self) -> None:
        if (candidate := self._open.candidate) and (sounding := candidate.point.sounding):
            choose_file(self._page, "Another program's model", "", partial(self._intake.add_model_for, sounding.id))

    def add_paths(self, paths: Sequence[Path]) -> None:
        """They go to the job in sight. A folder may be another survey, and many files with no job are one."""
        job, folder = self._open.job, next((path for path in paths if path.is_dir()), None)
        name = (folder or paths[0].parent).resolve().name.strip()[:MAX_TYPED] or _NEW_JOB
        start, is_a_survey = partial(self._add_to_new_job, name, paths), bool(folder) or len(paths) > 1
        if job is None and is_a_survey:
            start()
        elif job and self._open.is_unfiled and not job.points and is_a_survey:
            # All that it holds is waiting for these, such as a list of positions that came first.
            if self._open.change(partial(self._store.edit, job.id, {"site": name})):
                self._intake.add_paths(job.id, paths)
        elif job and folder and job.points and folded(name) != folded(job.site):
            question = f"Is {quoted(name)} a new job, or more of {quoted(job.site)}?"
            more = confirm(self._page, question, "A new job", start).addButton("More of this job", _YES)
            more.clicked.connect(lambda: self._intake.add_paths(job.id, paths))
        else:
            self._open.change(lambda: self._intake.add_paths(self._open.job_id_or_unfiled(), paths))

    def paste(self) -> None:
        self._open.change(lambda: self._intake.paste(self._open.job_id_or_unfiled()))

    def start_typing(self, array: Array) -> None:
        point = soundings.blank_point(self._next_name(), array)
        if self._open.change(lambda: self._add(self._open.job_id_or_unfiled(), point), then_open=True):
            self.sounding_added.emit()

    def open_example(self) -> None:
        """It is no measurement, so it never goes into a client's job unasked."""
        if self._open.change(lambda: self._add(self._store.unfiled_job(), soundings.example_point()), then_open=True):
            self.sounding_added.emit()

    def write_field_sheet(self, array: Array, path: Path) -> None:
        session = self._open.session
        write_atomically(path, rendered(field_sheet(array, session.workspace.now()), ".pdf", []))
        session.notified.emit(f"Saved {path.name}, ready to print.")

    def _next_name(self) -> str:
        return self._open.job.next_point_name if self._open.job else "VES 1"

    def _add(self, job_id: str, point: Point) -> str:
        return self._store.add_points(job_id, [point])[0]

    def _add_point(self) -> None:
        point = Point(name=self._next_name())
        if self._open.change(lambda: self._add(self._open.job_id_or_unfiled(), point), then_open=True):
            self.point_begun.emit()

    def _start_job(self, site: str) -> bool:
        return self._open.change(partial(self._store.add_job, site, unranked=True), then_open=True)

    def _add_to_new_job(self, site: str, paths: Sequence[Path]) -> None:
        if self._start_job(site):
            self._intake.add_paths(self._open.job_id_or_unfiled(), paths)

    def _added(self, outcome: Outcome) -> None:
        """One sheet that went in without a word needs only the status bar."""
        if outcome.point_ids:
            self._open.open(outcome.point_ids[0])
            (self.several_added if len(outcome.point_ids) > 1 else self.sounding_added).emit()
        else:
            self._open.load()
        has_doubts = any((outcome.stopped, outcome.refused, outcome.queries, outcome.waiting))
        if len(outcome.point_ids) == 1 and not (has_doubts or outcome.notes or outcome.passed_over):
            self._open.notice.clear()
            self._open.session.notified.emit(str(outcome))
        else:
            self._open.notice.tell(str(outcome), tone="doubt" if has_doubts else "plain")

    def _save_field_sheet(self, array: Array) -> None:
        stem = f"{array.capitalize()} field sheet"
        choose_where_to_save(self._page, "Field sheet", stem, ".pdf", partial(self.write_field_sheet, array))
