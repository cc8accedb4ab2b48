"""The list of jobs and their points, beside whichever is chosen."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, QTimer, QUrl, Signal
from PySide6.QtGui import QDesktopServices, QShowEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QMenu, QPushButton, QStackedWidget, QWidget

from vescheck.app.job_files import Imported, export_job, import_job
from vescheck.app.jobs import Jobs, job_store
from vescheck.app.report import DRAWN, FORMATS
from vescheck.errors import VesCheckError
from vescheck.jobs.checks import Rechecked
from vescheck.jobs.job_file import SUFFIX
from vescheck.jobs.model import Job, Point
from vescheck.reports.jobs.points import status_in_brief
from vescheck.wording import count
from vescheck_desktop import theme
from vescheck_desktop.office.mounts import promote_button
from vescheck_desktop.pages.reports.exporting import export_report
from vescheck_desktop.pages.reports.panes import JobPane, PointPane
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.file_dialogs import choose_file, choose_where_to_save
from vescheck_desktop.widgets.parts import Text, button, clear, column, heading, panel, row

_ID = Qt.ItemDataRole.UserRole
_MOST_DELETED = 40


class JobsTab(QWidget):
    chosen = Signal()
    """`job` or `point` has changed."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._store = session, job_store(session.workspace)
        self.job: Job | None = None
        self.point: Point | None = None
        self._opened: Jobs | None = None
        self._answers: dict[str, Rechecked] = {}
        self.list = QListWidget()
        self.list.setAccessibleName("Jobs and their candidate points")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setStyleSheet("QListWidget { border: none; } QListWidget::item { padding: 0 6px; }")
        self.list.currentRowChanged.connect(self._picked)
        self.job_pane, self.point_pane = JobPane(session, self._store), PointPane(session, self._store)
        self.job_pane.settled.connect(self.load)
        self.point_pane.deleting.connect(self.delete)
        self._forms = (self.job_pane.form, *self.point_pane.forms)
        for form in self._forms:
            form.saved.connect(self._edited)
        self._title, self._notice_row = Text(scale=1.3, bold=True), row()
        self.notice = panel(self._notice_row)
        self._notice_row.setContentsMargins(12, 4, 8, 4)
        self.notice.setProperty("banner", "plain")
        self.notice.hide()
        self._panes, self._right = QStackedWidget(), QStackedWidget()
        self._panes.addWidget(self.job_pane)
        self._panes.addWidget(self.point_pane)
        self._right.addWidget(self._welcome())
        self._right.addWidget(panel(column(self._exports(), self._panes, self._tools(), spacing=8, margin=14), "card"))
        self._side = self._sidebar()
        self.setLayout(row(self._side, column(self.notice, self._right, spacing=8), spacing=12))
        self._fit_text()
        session.appearance_changed.connect(self._fit_text)

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self.load()

    def load(self, item_id: str | None = None) -> None:
        """Read the jobs again, and show this job or point, or else the one that was shown."""
        self.flush()
        wanted = [item_id, self.point and self.point.id, self.job and self.job.id]
        try:
            shown = [one for one in wanted if one and self._store.holds(one)] + [one.id for one in self._store.jobs()]
            self.job = self._store.job(shown[0]) if shown else None
            self.point = self.job.point_holding(shown[0]) if self.job else None
            self._answers = self._jobs().recheck_all(self.job) if self.job else {}
            self._fill_list()
        except VesCheckError as error:
            self.job = self.point = None
            self.list.clear()
            self.tell(str(error))
        self._right.setCurrentIndex(self.job is not None)
        if self.point:
            self.point_pane.show_point(self.point, self._answers)
        elif self.job:
            self.job_pane.show_job(self.job)
        self._panes.setCurrentWidget(self.point_pane if self.point else self.job_pane)
        # A job's buttons and a point's, in sight together even for a moment, would widen the window for good.
        self._point_buttons.hide()
        self._delete.setText("Delete point" if self.point else "Delete job")
        self.chosen.emit()
        self._point_buttons.setVisible(self.point is not None)

    def flush(self) -> None:
        for form in self._forms:
            form.flush()

    def tell(self, text: str, verb: str = "", action: Callable[[], object] | None = None) -> None:
        clear(self._notice_row)
        self._notice_row.addWidget(Text(text), 1)
        if action:
            self._notice_row.addWidget(button(verb, action))
        self._notice_row.addWidget(button("Dismiss", self.notice.hide, "link"))
        self.notice.show()

    def delete(self, item_id: str, name: str) -> None:
        self.flush()
        self._store.delete(item_id)
        self.load()
        self.tell(f"Deleted {name}.", "Undo", partial(self._undelete, item_id))

    def import_file(self, path: Path) -> None:
        def done(imported: Imported) -> None:
            self.load(imported.job.id)
            self.tell(str(imported))
            if imported.new_pages:
                self._session.reload()

        self.flush()
        jobs = self._jobs()
        self._session.tasks.run(lambda _: import_job(jobs, path), done, title="Importing the job", owner=self)

    def export(self, job_id: str, path: Path) -> None:
        def done(gaps: list[str] | None) -> None:
            shown = path if path.suffix in DRAWN else path.parent
            opener = partial(QDesktopServices.openUrl, QUrl.fromLocalFile(shown))
            self.tell(
                " ".join([f"Wrote {path.name}.", *(gaps or ())]), "Open" if shown == path else "Open folder", opener
            )

        self.flush()
        if path.suffix.lower() == SUFFIX:
            jobs = self._jobs()
            self._session.tasks.run(lambda _: export_job(jobs, job_id, path), done, title="Exporting", owner=self)
        else:
            export_report(self._session, self, job_id, path, done)

    def _jobs(self) -> Jobs:
        """Kept while the library lasts, with any earlier snapshots that it has had to open."""
        if self._opened is None or self._opened.library is not self._session.library:
            self._opened = Jobs(self._session.workspace, self._session.library)
        return self._opened

    def _fill_list(self) -> None:
        self.list.blockSignals(True)
        scrolled = self.list.verticalScrollBar().value()
        self.list.clear()
        for job in sorted(self._store.jobs(), key=lambda job: job.created_at, reverse=True):
            about = " · ".join(filter(None, [job.client, count(job.points, "point")]))
            self._add_entry(job.id, f"{job.site}\n{about}", bold=True)
            for rank, point in enumerate(self.job.points if self.job and self.job.id == job.id else (), 1):
                self._add_entry(point.id, f"    {rank}. {point.name}\n    {status_in_brief(point, self._answers)}")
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

    def _edited(self) -> None:
        """Everything follows the saved values but the fields, in which the user may still be typing."""
        if not (self.job and self._store.holds(self.job.id)):
            return
        self.job = self._store.job(self.job.id)
        self.point = self.job.point(self.point.id) if self.point else None
        self._fill_list()
        for form in self.point_pane.forms:
            if self.point:
                form.remark(self.point)

    def _undelete(self, item_id: str) -> None:
        self._store.undelete(item_id)
        self.notice.hide()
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
            self._store.move(self.point.id, places)
            self.load()

    def _delete_shown(self) -> None:
        if shown := self.point or self.job:
            self.delete(shown.id, shown.name if isinstance(shown, Point) else shown.site)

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
        self.point_tools = row(button("Move up", partial(self._move, -1)), button("Move down", partial(self._move, 1)))
        self._point_buttons, self._delete = panel(self.point_tools), button("Delete job", self._delete_shown)
        saved = Text("Saved as you type", "quiet", wrap=False)
        saved.setMinimumWidth(1)
        adding = button("Add a point", self._add_point)
        return panel(row(adding, self._point_buttons, promote_button(self._session, self), None, saved, self._delete))

    def _welcome(self) -> QWidget:
        steps = (
            "1. Check a reading or interpret a sounding, and choose Save to job. Or import a surveyor's job file.",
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
