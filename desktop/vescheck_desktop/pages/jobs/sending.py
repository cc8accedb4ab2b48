"""A job's report, data files and job file on their way out, and a job file on its way in."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from vescheck.app.job_files import Imported, export_job, import_job
from vescheck.app.report import DRAWN, FORMATS
from vescheck.jobs.job_file import SUFFIX
from vescheck_desktop.pages.jobs.exporting import export_report
from vescheck_desktop.pages.jobs.open_job import OpenJob
from vescheck_desktop.widgets.file_dialogs import choose_file, choose_where_to_save
from vescheck_desktop.widgets.parts import button, menu_button


class Sending:
    def __init__(self, open_job: OpenJob, page: QWidget) -> None:
        self._open, self._session, self._page = open_job, open_job.session, page

    def buttons(self) -> list[QPushButton]:
        menu = QMenu(self._page)
        for suffix, title in {SUFFIX: "Job file for another computer", **FORMATS}.items():
            if suffix not in DRAWN:
                menu.addAction(f"{title}…", partial(self._choose_where, suffix, title))
        word = button("Word report…", partial(self._choose_where, ".docx", FORMATS[".docx"]))
        return [word, button("PDF…", partial(self._choose_where, ".pdf", FORMATS[".pdf"])), menu_button("Export", menu)]

    def choose_import(self) -> None:
        choose_file(self._page, "Import a job", f"VES Check job (*{SUFFIX})", self.import_file)

    def import_file(self, path: Path) -> None:
        def done(imported: Imported) -> None:
            self._open.open(imported.job.id)
            self._open.notice.tell(str(imported))
            self._session.follow_changes()

        self._session.saving_typed.emit()
        jobs = self._session.work.jobs
        self._session.tasks.run(lambda _: import_job(jobs, path), done, title="Importing the job", owner=self._page)

    def export(self, job_id: str, path: Path) -> None:
        def done(gaps: list[str] | None) -> None:
            said = [f"Wrote {path.name}.", *(gaps or ())]
            if self._session.unsaved:
                said.append("It does not hold the changes that are not saved.")
            verb, shown = ("Open", path) if path.suffix in DRAWN else ("Open folder", path.parent)
            self._open.notice.tell(" ".join(said), (verb, partial(QDesktopServices.openUrl, QUrl.fromLocalFile(shown))))

        self._session.saving_typed.emit()
        if path.suffix.lower() == SUFFIX:
            jobs = self._session.work.jobs
            self._session.tasks.run(lambda _: export_job(jobs, job_id, path), done, title="Exporting", owner=self._page)
        else:
            export_report(self._session, self._page, job_id, path, done)

    def _choose_where(self, suffix: str, title: str) -> None:
        if job := self._open.job:
            stem = f"{job.site} siting report" if suffix in DRAWN else job.site
            choose_where_to_save(self._page, title, stem, suffix, partial(self.export, job.id))
