"""The Reports page: checking a draft, the firm's details, and backups."""

from pathlib import Path

from PySide6.QtWidgets import QTabWidget

from vescheck_desktop.pages.page import Page
from vescheck_desktop.pages.reports.draft import DraftChecker
from vescheck_desktop.pages.reports.firm_tab import FirmTab
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.parts import column


class ReportsPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.draft, self.firm, self.tabs = DraftChecker(session), FirmTab(session), QTabWidget()
        self.tabs.addTab(self.draft, "Check a draft")
        self.tabs.addTab(self.firm, "Firm and backup")
        self.setLayout(column(self.tabs))
        self.first_focus = self.tabs.tabBar()

    def open_file(self, path: Path) -> None:
        self.tabs.setCurrentWidget(self.firm)
        self.firm.backups.offer_restore(path)
