"""The manual, in a window of its own that can stay open beside the work."""

import re
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices, QTextCursor
from PySide6.QtWidgets import QDialog, QListWidget, QTextBrowser, QWidget

from vescheck.app import manual
from vescheck.app.manual import ManualPage
from vescheck_desktop import theme
from vescheck_desktop.office.reviewing import fit
from vescheck_desktop.widgets.parts import Field, column, row

_PICTURE_EM = 56


class HelpWindow(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("VES Check manual")
        self.search, self.titles, self.view = Field("Search the manual"), QListWidget(), QTextBrowser()
        for widget, name in ((self.search, "Search the manual"), (self.titles, "Pages"), (self.view, "The page")):
            widget.setAccessibleName(name)
        self.titles.setWordWrap(True)
        self.titles.setSpacing(2)
        self.view.setOpenLinks(False)
        self.view.document().setDocumentMargin(theme.em(1.4))
        self._listed = manual.pages()
        self.page = self._listed[0]
        self.search.textChanged.connect(self._list_pages)
        self.titles.currentRowChanged.connect(self._choose)
        self.view.anchorClicked.connect(self._follow)
        layout = row(column(self.search, self.titles), self.view, margin=12)
        layout.setStretch(0, 2)
        layout.setStretch(1, 7)
        self.setLayout(layout)
        fit(self, 84, 54)
        self._list_pages("")

    def show_page(self, page: ManualPage, anchor: str = "") -> None:
        self.page, colours = page, theme.colours()
        self.view.document().setDefaultStyleSheet(
            f"a {{color: {colours.accent}}} th {{text-align: left}} p, li {{line-height: 125%}} "
            f"td, th {{padding: 4px 8px; border-bottom: 1px solid {colours.border}}} "
            "table {border-collapse: collapse}"
        )
        self.view.setSearchPaths([str(page.path.parent)])
        width = min(theme.em(_PICTURE_EM), self.width() * 7 // 9 - theme.em(7))
        self.view.setHtml(re.sub("<img ", f'<img width="{width}" ', page.html))
        self.view.scrollToAnchor(anchor)
        self.titles.blockSignals(True)
        self.titles.setCurrentRow(self._listed.index(page) if page in self._listed else -1)
        self.titles.blockSignals(False)

    def _list_pages(self, typed: str) -> None:
        self._listed = manual.pages_about(typed)
        self.titles.clear()
        self.titles.addItems([page.title for page in self._listed])
        if self._listed:
            self._choose(0)
        else:
            self.view.setPlainText("No page has all of those words.")

    def _choose(self, place: int) -> None:
        if place >= 0:
            self.show_page(self._listed[place])
            self.view.moveCursor(QTextCursor.MoveOperation.Start)
            self.view.find(self.search.text().strip().partition(" ")[0])

    def _follow(self, link: QUrl) -> None:
        path: Path = self.page.path.parent / link.path() if link.path() else self.page.path
        if link.scheme() == "https":
            QDesktopServices.openUrl(link)
        elif path.suffix == ".md" and path.is_file():
            self.show_page(manual.page_at(path), link.fragment())
