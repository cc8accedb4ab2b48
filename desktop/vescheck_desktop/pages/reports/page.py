"""The Reports page."""

from pathlib import Path

from PySide6.QtWidgets import QTabWidget

from vescheck.app.backups.swap import BACKUP_SUFFIX
from vescheck_desktop.pages.page import Page
from vescheck_desktop.pages.reports.draft import DraftChecker
from vescheck_desktop.pages.reports.firm_tab import FirmTab
from vescheck_desktop.pages.reports.jobs_tab import JobsTab
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.parts import column


class ReportsPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.jobs, self.firm = JobsTab(session), FirmTab(session)
        self.tabs = QTabWidget()
        self.tabs.addTab(self.jobs, "Jobs")
        self.draft = DraftChecker(session)
        self.tabs.addTab(self.draft, "Check a draft")
        self.tabs.addTab(self.firm, "Firm and backup")
        self.setLayout(column(self.tabs))
        self.first_focus = self.jobs.list

    def open_file(self, path: Path) -> None:
        if path.suffix.lower() == BACKUP_SUFFIX:
            self.tabs.setCurrentWidget(self.firm)
            self.firm.backups.offer_restore(path)
        else:
            self.tabs.setCurrentWidget(self.jobs)
            self.jobs.import_file(path)
