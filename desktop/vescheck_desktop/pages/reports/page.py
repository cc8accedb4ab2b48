"""The Reports page."""

from pathlib import Path

from PySide6.QtWidgets import QTabWidget

from vescheck.app import backup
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
        self.setFocusProxy(self.jobs.list)

    def refresh(self) -> None:
        if self.jobs.isVisible():
            self.jobs.load()

    def open_file(self, path: Path) -> None:
        if path.suffix.lower() == backup.SUFFIX:
            self.tabs.setCurrentWidget(self.firm)
            self.firm.offer_restore(path)
        else:
            self.tabs.setCurrentWidget(self.jobs)
            self.jobs.import_file(path)
