"""The list of jobs and their points, beside whichever is chosen."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, QTimer, QUrl
from PySide6.QtGui import QDesktopServices, QHideEvent, QShowEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QMenu, QPushButton, QSizePolicy, QStackedWidget, QWidget

from vescheck.app.job_files import Imported, export_job, import_job
from vescheck.app.jobs import Jobs
from vescheck.app.report import DRAWN, FORMATS
from vescheck.errors import VesCheckError
from vescheck.jobs.checks import Rechecked
from vescheck.jobs.job_file import SUFFIX
from vescheck.jobs.model import Job, JobSummary, Point
from vescheck.wording import count
from vescheck_desktop import theme
from vescheck_desktop.office.add_survey import AddSurvey
from vescheck_desktop.pages.jobs.exporting import export_report
from vescheck_desktop.pages.reports.panes import JobPane, PointPane
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.file_dialogs import choose_file, choose_where_to_save
from vescheck_desktop.widgets.parts import Slot, Text, button, column, heading, panel, row, stretched

_ID = Qt.ItemDataRole.UserRole
_MOST_DELETED = 40
_NO_JOBS, _A_JOB, _UNREADABLE = range(3)


class JobsTab(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._store = session, session.work.store
        self.job: Job | None = None
        self.point: Point | None = None
        self._summaries: list[JobSummary] = []
        self._answers: dict[str, Rechecked] = {}
        self._answered: object = None
        self._tried: set[str] = set()
        """The basis of each sounding that has been sent to be interpreted."""
        self.list = QListWidget()
        self.list.setAccessibleName("Jobs and their candidate points")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setStyleSheet("QListWidget { border: none; } QListWidget::item { padding: 0 6px; }")
        self.list.currentRowChanged.connect(self._picked)
        self.job_pane, self.point_pane = JobPane(session), PointPane(session)
        self.point_pane.deleting.connect(self.delete)
        for form in (self.job_pane.form, *self.point_pane.forms):
            form.autosave.saved.connect(self.load)
        self._title, self.notice, self._problem = Text(scale=1.3, bold=True), Slot(), Text(role="bad")
        self._problem.hide()
        self._panes, self._right = QStackedWidget(), QStackedWidget()
        self._panes.addWidget(self.job_pane)
        self._panes.addWidget(self.point_pane)
        self._right.addWidget(self._welcome())
        self._right.addWidget(panel(column(self._exports(), self._panes, self._tools(), spacing=8, margin=14), "card"))
        self._right.addWidget(QWidget())
        self._side = self._sidebar()
        right = column(self._problem, self.notice, self._right, spacing=8)
        right.setStretchFactor(self._right, 1)
        self.setLayout(row(self._side, right, spacing=12))
        self._fit_text()
        session.appearance_changed.connect(self._fit_text)
        session.jobs_changed.connect(self._follow)
        session.library_changed.connect(self._follow)

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self.load()

    def hideEvent(self, event: QHideEvent) -> None:
        self._session.saving_typed.emit()

    def load(self, item_id: str | None = None) -> None:
        """Read the jobs again, and show this job or point, or else the one that was shown."""
        if item_id:
            self._session.saving_typed.emit()
        problem = self._session.work.file_open_soundings()
        before, title = self.point or self.job, self._title.text()
        try:
            self._read(item_id)
        except VesCheckError as error:
            self.job = self.point = None
            problem = str(error)
            self._right.setCurrentIndex(_UNREADABLE)
        else:
            self._right.setCurrentIndex(_A_JOB if self.job else _NO_JOBS)
        shown = self.point or self.job
        if before and shown and not item_id and shown.id != before.id:
            # Whatever is being typed must not run on into the job or point that takes its place.
            self.list.setFocus()
            self.tell(f"{title} is no longer here: it was deleted, or a backup was restored.")
        if self._session.refusal:
            problem = f"{problem} No verdict can be shown. {self._session.refusal}".strip()
        self._problem.say(problem and f"{problem} Restore is under Firm and backup.")
        self._fill_list()
        self._show_chosen()

    def tell(self, text: str, verb: str = "", action: Callable[[], object] | None = None) -> None:
        line = stretched(Text(text))
        line.setContentsMargins(12, 4, 8, 4)
        if action:
            line.addWidget(button(verb, action))
        line.addWidget(button("Dismiss", self.notice.clear, "link"))
        bar = panel(line)
        bar.setProperty("banner", "plain")
        self.notice.fill(bar)

    def delete(self, item_id: str, name: str) -> None:
        self._session.saving_typed.emit()
        # The next key press must not land on whichever Delete takes this one's place.
        self.list.setFocus()
        self._store.delete(item_id)
        self.load()
        self.tell(f"Deleted {name}.", "Undo", partial(self._undelete, item_id))

    def import_file(self, path: Path) -> None:
        def done(imported: Imported) -> None:
            self.load(imported.job.id)
            self.tell(str(imported))
            self._session.follow_changes()

        self._session.saving_typed.emit()
        jobs = self._session.work.jobs
        self._session.tasks.run(lambda _: import_job(jobs, path), done, title="Importing the job", owner=self)

    def export(self, job_id: str, path: Path) -> None:
        def done(gaps: list[str] | None) -> None:
            said = [f"Wrote {path.name}.", *(gaps or ())]
            if self._session.unsaved:
                said.append("It does not hold the changes that are not saved.")
            verb, shown = ("Open", path) if path.suffix in DRAWN else ("Open folder", path.parent)
            self.tell(" ".join(said), verb, partial(QDesktopServices.openUrl, QUrl.fromLocalFile(shown)))

        self._session.saving_typed.emit()
        if path.suffix.lower() == SUFFIX:
            jobs = self._session.work.jobs
            self._session.tasks.run(lambda _: export_job(jobs, job_id, path), done, title="Exporting", owner=self)
        else:
            export_report(self._session, self, job_id, path, done)

    def _follow(self) -> None:
        if self.isVisible():
            self.load()

    def _read(self, item_id: str | None) -> None:
        wanted = [item_id, self.point and self.point.id, self.job and self.job.id]
        self._summaries = []  # They stay so if the store refuses.
        self._summaries = self._store.jobs()
        shown = [one for one in wanted if one and self._store.holds(one)] + [one.id for one in self._summaries]
        self.job = self._store.job(shown[0]) if shown else None
        self.point = self.job.point_holding(shown[0]) if self.job else None
        if self.job is None or not self._session.ready:
            self._answers, self._answered = {}, None
            return
        jobs = self._session.work.jobs
        asked = jobs, [point.checks for point in self.job.points]
        if asked != self._answered:
            self._answers, self._answered = jobs.recheck_all(self.job), asked
        self._interpret(jobs, self.job)

    def _interpret(self, jobs: Jobs, job: Job) -> None:
        """Work out, in the background, whatever a change has left without an interpretation."""
        waiting = {one.basis for point in job.points for one in point.soundings if one.check is None}
        if waiting - self._tried:
            self._tried |= waiting
            work = partial(jobs.interpreted, job.id)
            self._session.tasks.run(work, lambda _: None, title="Interpreting the soundings", key=job.id, owner=self)

    def _show_chosen(self) -> None:
        if self.point:
            self.point_pane.show_point(self.point, self._answers)
        elif self.job:
            self.job_pane.show_job(self.job)
        self._panes.setCurrentWidget(self.point_pane if self.point else self.job_pane)
        self._tool_rows.setCurrentIndex(self.point is not None)
        sounded = self.job is not None and any(point.sounding for point in self.job.points)
        self._promote.setVisible(sounded and self._session.ready)

    def _fill_list(self) -> None:
        self.list.blockSignals(True)
        scrolled = self.list.verticalScrollBar().value()
        self.list.clear()
        for job in sorted(self._summaries, key=lambda job: job.created_at, reverse=True):
            about = " · ".join(filter(None, [job.client, count(job.points, "point")]))
            self._add_entry(job.id, f"{job.site}\n{about}", bold=True)
            for rank, point in enumerate(self.job.points if self.job and self.job.id == job.id else (), 1):
                self._add_entry(point.id, f"    {rank}. {point.name}")
        self.list.verticalScrollBar().setValue(scrolled)
        self.list.blockSignals(False)
        if self.job:
            self._title.setText(f"{self.point.name}, {self.job.site}" if self.point else self.job.site)

    def _add_entry(self, item_id: str, text: str, *, bold: bool = False) -> None:
        entry = QListWidgetItem(text, self.list)
        entry.setData(_ID, item_id)
        entry.setFont(theme.scaled_font(1.0, bold=bold))
        entry.setSizeHint(QSize(0, theme.em(3.7)))
        if (shown := self.point or self.job) and shown.id == item_id:
            self.list.setCurrentItem(entry)

    def _picked(self, index: int) -> None:
        """The list is rebuilt, which must wait until it has finished with the click."""
        if index >= 0:
            QTimer.singleShot(0, self, partial(self.load, self.list.item(index).data(_ID)))

    def _undelete(self, item_id: str) -> None:
        self._store.undelete(item_id)
        self.notice.clear()
        self.load(item_id)

    def _add_job(self) -> None:
        self.load(self._store.add_job("New job"))
        self.job_pane.setCurrentIndex(0)
        self.job_pane.form.start_typing("site")

    def _add_point(self) -> None:
        if self.job:
            self.load(self._store.add_point(self.job.id, self.job.next_point_name))
            self.point_pane.setCurrentWidget(self.point_pane.position)
            self.point_pane.position.start_typing("name")

    def _move(self, places: int) -> None:
        if self.point:
            self._store.reorder_point(self.point.id, places)
            self.load()

    def _delete_job(self) -> None:
        if self.job:
            self.delete(self.job.id, self.job.site)

    def _delete_point(self) -> None:
        if self.point:
            self.delete(self.point.id, self.point.name)

    def _add_to_library(self) -> None:
        self._session.saving_typed.emit()
        if self.job:
            AddSurvey(self._session, self, job=self.job.id)

    def _choose_import(self) -> None:
        choose_file(self, "Import a job", f"VES Check job (*{SUFFIX})", self.import_file)

    def _choose_export(self, suffix: str, title: str) -> None:
        if job := self.job:
            stem = f"{job.site} siting report" if suffix in DRAWN else job.site
            choose_where_to_save(self, title, stem, suffix, partial(self.export, job.id))

    def _offer_deleted(self, menu: QMenu) -> None:
        menu.clear()
        deleted = self._store.deleted()
        menu.addAction("Choose what to bring back" if deleted else "Nothing has been deleted").setEnabled(False)
        for index, entry in enumerate(deleted):
            menu = menu.addMenu("Earlier") if index and index % _MOST_DELETED == 0 else menu
            menu.addAction(entry.what.replace("&", "&&"), partial(self._undelete, entry.id))

    def _sidebar(self) -> QWidget:
        deleted, menu = button("Deleted", lambda: None, "link"), QMenu(self)
        menu.aboutToShow.connect(partial(self._offer_deleted, menu))
        deleted.setMenu(menu)
        self.deleted_menu = menu
        adding = row(button("New job", self._add_job), button("Import…", self._choose_import))
        return panel(column(adding, self.list, deleted, spacing=8, margin=10), "card")

    def _exports(self) -> QWidget:
        more, self.export_menu = QPushButton("Export"), QMenu(self)
        for suffix, title in {SUFFIX: "Job file for another computer", **FORMATS}.items():
            if suffix not in DRAWN:
                self.export_menu.addAction(f"{title}…", partial(self._choose_export, suffix, title))
        more.setMenu(self.export_menu)
        word = button("Word report…", partial(self._choose_export, ".docx", FORMATS[".docx"]), "primary")
        layout = row(self._title, word, button("PDF…", partial(self._choose_export, ".pdf", FORMATS[".pdf"])), more)
        layout.setStretch(0, 1)
        return panel(layout)

    def _tools(self) -> QWidget:
        """A row for a job and a row for a point. Neither is hidden while it is in use, which would move the focus."""
        self._promote = button("Add to the library…", self._add_to_library)
        self._promote.setToolTip("Use this job's soundings as in-house evidence")
        moving = button("Move up", partial(self._move, -1)), button("Move down", partial(self._move, 1))
        self._tool_rows = QStackedWidget()
        self._tool_rows.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        for tools, delete in (
            ([self._promote], button("Delete job", self._delete_job)),
            (moving, button("Delete point", self._delete_point)),
        ):
            saved = Text("Saved as you type", "quiet", wrap=False)
            saved.setMinimumWidth(1)
            self._tool_rows.addWidget(panel(row(button("Add a point", self._add_point), *tools, None, saved, delete)))
        return self._tool_rows

    def _welcome(self) -> QWidget:
        steps = (
            "1. Open field sheets on the Soundings page, save a check to a job, or import a job file.",
            "2. Put the candidate points in order, and give each its recommendation and its distances to hazards.",
            "3. Add your firm's details once, then write the report for Word or as PDF.",
        )
        start = row(button("Start a job", self._add_job, "primary"), None)
        title = heading("From the field to a siting report", 1.5)
        return panel(
            column(title, *(Text(step, scale=1.1) for step in steps), start, None, spacing=12, margin=28), "card"
        )

    def _fit_text(self) -> None:
        self._side.setFixedWidth(theme.em(21))
        if self.job:
            self._fill_list()
