"""The Jobs page: choosing a job, getting work into it, and sending it out."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QMenu, QStackedWidget, QWidget

from vescheck.app import photographs
from vescheck.jobs.job_file import SUFFIX
from vescheck.jobs.soundings import JobSounding
from vescheck_desktop import theme
from vescheck_desktop.office.add_survey import AddSurvey
from vescheck_desktop.pages.jobs.adding import Adding
from vescheck_desktop.pages.jobs.job_tabs import DETAILS, POINT, POINTS, REPORT, JobTabs
from vescheck_desktop.pages.jobs.open_job import OpenJob
from vescheck_desktop.pages.jobs.sending import Sending
from vescheck_desktop.pages.page import Page
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.form import combo, offer
from vescheck_desktop.widgets.parts import Text, button, column, heading, menu_button, panel, row

_MOST_DELETED = 40
_NO_JOBS, _A_JOB, _UNREADABLE = range(3)
_WELCOME = (
    "Drop a survey's folder here, or its field sheets, its list of positions and another program's models, in any "
    "order. They pair by name. You get every curve and its layers, one table to rank the points in, sections and "
    "maps, and the report."
)
_KINDS = "CSV, text, Excel, OpenDocument, WinResist, pyGIMLi, GPX and KML files all read."


class JobsPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.open = open_job = OpenJob(session, self)
        self.adding, self.sending = Adding(open_job, self), Sending(open_job, self)
        self.first_focus = self.chooser = combo({})
        self.chooser.setAccessibleName("Job")
        self.chooser.setPlaceholderText("No job yet")
        self.chooser.setMaximumWidth(theme.em(34))
        self.chooser.activated.connect(self._picked)
        self._exports = self.sending.buttons()
        tools = row(self.chooser, menu_button("Job", self._job_menu()), menu_button("Add", self.adding.menu()), None)
        tools.setStretchFactor(self.chooser, 10)
        for export in self._exports:
            tools.addWidget(export)
        self._problem, self._stack = Text(role="bad"), QStackedWidget()
        self.tabs = JobTabs(open_job, self._welcome("This job has no points yet"), self.adding.choose_model)
        for shown in (self._welcome("From a folder of sheets to a report", for_a_new_job=True), self.tabs, QWidget()):
            self._stack.addWidget(shown)
        layout = column(tools, self._problem, open_job.notice, self._stack, spacing=6)
        layout.setStretchFactor(self._stack, 1)
        self.setLayout(layout)
        self._connect()

    def _connect(self) -> None:
        QShortcut(QKeySequence.StandardKey.Paste, self, self.adding.paste)
        QShortcut(QKeySequence.StandardKey.Open, self, self.adding.choose_files)
        self.open.changed.connect(self._show_jobs)
        self.open.replaced.connect(self.chooser.setFocus)
        self.session.unsaved_changed.connect(self._follow_unsaved, Qt.ConnectionType.QueuedConnection)
        self.adding.job_begun.connect(self._name_the_job)
        self.adding.point_begun.connect(self._name_the_point)
        self.adding.sounding_added.connect(self._show_the_sounding)
        self.adding.several_added.connect(partial(self.tabs.show_tab, POINTS))

    def refresh(self) -> None:
        if self.isVisible():
            self.open.load()

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self.open.load()

    def hideEvent(self, event: QHideEvent) -> None:
        self.session.saving_typed.emit()

    def reveal(self, target: object) -> None:
        if isinstance(target, JobSounding):
            self.open.open(target.id)
            self.tabs.show_tab(POINT)

    def open_files(self, paths: Sequence[Path]) -> None:
        jobs = [path for path in paths if path.suffix.lower() == SUFFIX]
        pictures = [path for path in paths if path.suffix.lower() in photographs.SUFFIXES]
        for path in jobs:
            self.sending.import_file(path)
        if others := [path for path in paths if path not in jobs and path not in pictures]:
            self.adding.add_paths(others)
        if pictures and self.open.job:
            self.tabs.show_tab(REPORT)
            self.tabs.report.add_photographs(pictures)
        elif pictures:
            self.open.notice.tell("A photograph needs a job to go into. Start one first.", tone="bad")

    def _show_jobs(self) -> None:
        job, problem = self.open.job, self.open.problem
        newest_first = sorted(self.open.summaries, key=lambda summary: summary.created_at, reverse=True)
        offer(self.chooser, {summary.id: summary.title for summary in newest_first}, job.id if job else "")
        self._problem.say(problem and f"{problem} Restore is on the Reports page, under Firm and backup.")
        self._stack.setCurrentIndex(_A_JOB if job else _UNREADABLE if problem else _NO_JOBS)
        for export in self._exports:
            export.setEnabled(job is not None)
        self._delete.setEnabled(job is not None)
        self._promote.setEnabled(job is not None and any(point.sounding for point in job.points))

    def _picked(self) -> None:
        self.open.notice.clear()
        self.open.open(self.chooser.currentData())

    def _follow_unsaved(self) -> None:
        if self.isVisible() and self.tabs.current == POINT:
            self.open.load()

    def _name_the_job(self) -> None:
        self.tabs.show_tab(DETAILS)
        self.tabs.details.start_typing("site")

    def _name_the_point(self) -> None:
        self.tabs.show_tab(POINT)
        point = self.tabs.point
        point.tabs.setCurrentWidget(point.position)
        point.position.start_typing("name")

    def _show_the_sounding(self) -> None:
        self.tabs.show_tab(POINT)
        sounding = self.tabs.point.sounding
        if sounding.sounding.measured.readings:
            sounding.focus_layers()
        else:
            sounding.readings.spacing.setFocus()

    def _job_menu(self) -> QMenu:
        menu = QMenu(self)
        menu.addAction("New job", self.adding.new_job)
        menu.addAction("Import a job file…", self.sending.choose_import)
        self._promote = menu.addAction("Add to the library…", self._add_to_library)
        menu.addSeparator()
        self._delete = menu.addAction("Delete this job", self._delete_job)
        self.deleted_menu = menu.addMenu("Bring back")
        self.deleted_menu.aboutToShow.connect(self._offer_deleted)
        return menu

    def _add_to_library(self) -> None:
        self.session.saving_typed.emit()
        if job := self.open.job:
            AddSurvey(self.session, self, job=job.id)

    def _delete_job(self) -> None:
        if job := self.open.job:
            self.open.delete(job.id, job.site)

    def _offer_deleted(self) -> None:
        menu, deleted = self.deleted_menu, self.open.store.deleted()
        menu.clear()
        if not deleted:
            menu.addAction("Nothing has been deleted").setEnabled(False)
        for index, entry in enumerate(deleted):
            menu = menu.addMenu("Earlier") if index and index % _MOST_DELETED == 0 else menu
            menu.addAction(entry.what.replace("&", "&&"), partial(self.open.undelete, entry.id))

    def _welcome(self, title: str, *, for_a_new_job: bool = False) -> QWidget:
        starts = row(
            button("Open a folder…", self.adding.choose_folder, "primary"),
            button("Open field sheets…", self.adding.choose_files),
            button("Type readings as you measure", partial(self.adding.start_typing, "schlumberger")),
            None,
        )
        layout = column(
            heading(title, 1.7), Text(_WELCOME, scale=1.1), starts, Text(_KINDS, "quiet"), spacing=14, margin=28
        )
        if for_a_new_job:
            others = ("Start an empty job", self.adding.new_job), ("Try the example", self.adding.open_example)
            layout.addLayout(row(*(button(text, action, "link") for text, action in others), None, spacing=20))
        layout.addStretch(1)
        return panel(layout, "card")
