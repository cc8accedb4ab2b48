"""The main window: a sidebar of pages, each made when it is first needed."""

from functools import cached_property, partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent, QKeySequence, QPaintEvent, QShortcut
from PySide6.QtWidgets import QButtonGroup, QMainWindow, QPushButton, QStackedWidget, QWidget

from vescheck_desktop import theme
from vescheck_desktop.appearance import Appearance
from vescheck_desktop.pages.page import Page
from vescheck_desktop.session import Session
from vescheck_desktop.updates import UpdateOffer
from vescheck_desktop.widgets.parts import Copyable, Text, button, column, panel, row, show_refusal
from vescheck_desktop.widgets.status_bar import StatusBar

if TYPE_CHECKING:
    from vescheck_desktop.widgets.source_view import SourceView

_PREFERRED_SIZE = QSize(1440, 900)
_FRAME = QSize(16, 40)
_FIRST_FRAME_MS = 16
"""Loading competes with painting for the interpreter, so it waits until the first frame is out."""
_TABLES = (".csv", ".tsv", ".txt", ".dat", ".rst", ".ves", ".xlsx", ".xlsm", ".xls", ".ods")


class PageSpec(NamedTuple):
    """The page is the class `<name>Page` in `pages/<name>/page.py`."""

    purpose: str
    reveals: tuple[str, ...] = ()
    """The names of the types that it can show."""
    suffixes: tuple[str, ...] = ()
    """The dropped files that it takes."""
    needs_library: bool = True


PAGES = {
    "Check": PageSpec("Compare a reading with published surveys", needs_library=False),
    "Soundings": PageSpec("From the field sheet to a layered model and its verdict", ("Point",), _TABLES),
    "Library": PageSpec(
        "The surveys that verdicts rest on",
        reveals=("Station", "Area", "Source"),
        suffixes=(".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods"),
    ),
    "Findings": PageSpec("Where the sources disagree with themselves", reveals=("Flag",)),
    "Reports": PageSpec("Jobs, candidate points and siting reports", suffixes=(".vesjob", ".vesbackup")),
    "Sync": PageSpec("Get newer data, and hand it to other computers", ("UpdateOffer",), (".vessnap",)),
}


class MainWindow(QMainWindow):
    def __init__(self, session: Session) -> None:
        # First, or the window would hand the platform's font down to everything in it.
        appearance = Appearance(session)
        super().__init__()
        self.setAcceptDrops(True)
        self.session, self.appearance = session, appearance
        self.appearance.add_shortcuts(self)
        self.current = "Check"
        self._pages: dict[str, Page] = {}
        self._fresh: set[str] = set()
        self._painted = False
        self._title, self._purpose = Text(scale=1.5, bold=True, wrap=False), Text(role="quiet", wrap=False)
        self._stack = QStackedWidget()
        self._buttons = QButtonGroup(self)
        self._sidebar = self._build_sidebar()
        header = row(self._title, self._purpose, None, spacing=14)
        header.setAlignment(self._purpose, Qt.AlignmentFlag.AlignBottom)
        self._purpose.setContentsMargins(0, 0, 0, 2)
        content = column(header, self._stack, spacing=8)
        content.setContentsMargins(16, 12, 16, 12)
        self.setCentralWidget(panel(row(self._sidebar, content, spacing=0)))
        self.status = StatusBar(session)
        self.status.insertPermanentWidget(0, UpdateOffer(session))
        self.setStatusBar(self.status)
        QShortcut(QKeySequence.StandardKey.Copy, self, self._copy)
        session.library_changed.connect(self._library_changed)
        session.appearance_changed.connect(self._fit_text)
        session.revealed.connect(self.reveal)
        session.tasks.refused.connect(self._show_refusal)
        self._fit_text()
        self.resize((self.screen().availableSize() - _FRAME).boundedTo(_PREFERRED_SIZE))
        self.show_page("Check")
        theme.apply_style_sheet()

    def page(self, name: str) -> Page:
        if name not in self._pages:
            module = import_module(f"vescheck_desktop.pages.{name.lower()}.page")
            self._pages[name] = getattr(module, f"{name}Page")(self.session)
            self._stack.addWidget(self._pages[name])
        return self._pages[name]

    def show_page(self, name: str) -> Page | None:
        """None if the page cannot be shown yet, or at all, for want of a snapshot."""
        if PAGES[name].needs_library and not self.session.ready:
            self._mark_current()
            if self.session.refusal:
                self._show_refusal(self.session.refusal)
            else:
                self.session.when_ready(partial(self.show_page, name))
            return None
        self.current, page = name, self.page(name)
        self._refresh()
        self._stack.setCurrentWidget(page)
        self._mark_current()
        page.setFocus()
        return page

    @cached_property
    def source_view(self) -> "SourceView":
        from vescheck_desktop.widgets.source_view import SourceView

        return SourceView(self.session, self)

    def reveal(self, target: object) -> None:
        from vescheck.reference.figures import Figure

        if isinstance(target, Figure):
            self.source_view.show_figure(target)
        for name, spec in PAGES.items():
            if type(target).__name__ in spec.reveals and (page := self.show_page(name)):
                page.reveal(target)

    def open_file(self, path: Path) -> None:
        """Give a file to the page in sight if that takes its kind, and else to the first that does."""
        takers = [name for name in (self.current, *PAGES) if path.suffix.lower() in PAGES[name].suffixes]
        if not takers:
            self._show_refusal(f"VES Check does not open files like {path.name}.")
        elif page := self.show_page(takers[0]):
            page.open_file(path)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._painted:
            self._painted = True
            QTimer.singleShot(_FIRST_FRAME_MS, self, self.session.reload)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A text field takes Ctrl+C before the shortcut can, and passes it on if it has nothing selected."""
        if event.matches(QKeySequence.StandardKey.Copy):
            self._copy()
        else:
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        for url in event.mimeData().urls():
            if url.isLocalFile():
                self.session.when_ready(partial(self.open_file, Path(url.toLocalFile())))

    def closeEvent(self, event: QCloseEvent) -> None:
        self.session.tasks.close()

    def _build_sidebar(self) -> QWidget:
        name = Text("VES Check", scale=1.3, bold=True, wrap=False)
        name.setContentsMargins(10, 8, 0, 14)
        layout = column(name, spacing=2, margin=8)
        for index, title in enumerate(PAGES):
            entry = button(title, partial(self.show_page, title))
            entry.setCheckable(True)
            entry.setToolTip(f"Ctrl+{index + 1}")
            entry.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            QShortcut(QKeySequence(f"Ctrl+{index + 1}"), self, partial(self.show_page, title))
            self._buttons.addButton(entry, index)
            layout.addWidget(entry)
        layout.addStretch(1)
        # A button that owns a menu would lose its padding, and stand out of line with those above it.
        preferences: QPushButton = button("Preferences", lambda: self.appearance.show_menu(preferences))
        preferences.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        layout.addWidget(preferences)
        sidebar = panel(layout)
        sidebar.setObjectName("pages")  # Qt's own file dialog has a "sidebar".
        return sidebar

    def _mark_current(self) -> None:
        self._buttons.button(list(PAGES).index(self.current)).setChecked(True)
        self.setWindowTitle(f"{self.current} – VES Check")
        self._title.setText(self.current)
        self._purpose.setText(PAGES[self.current].purpose)

    def _library_changed(self) -> None:
        self._fresh.clear()
        if PAGES[self.current].needs_library and not self.session.ready:
            self.show_page("Check")
        self._refresh()

    def _refresh(self) -> None:
        if self.current not in self._fresh and (self.session.ready or self.session.refusal):
            self._fresh.add(self.current)
            self.page(self.current).refresh()

    def _fit_text(self) -> None:
        self._sidebar.setFixedWidth(theme.em(11.5))

    def _show_refusal(self, message: object) -> None:
        show_refusal(self, message)

    def _copy(self) -> None:
        """Copy from the document or plot that has the focus, or else from the first in sight."""
        widgets = self.page(self.current).findChildren(QWidget)
        in_sight = [widget for widget in widgets if isinstance(widget, Copyable) and widget.isVisible()]
        focus = self.focusWidget()
        focused = [widget for widget in in_sight if focus and widget.isAncestorOf(focus)]
        for widget in (focused or in_sight)[:1]:
            widget.copy()
