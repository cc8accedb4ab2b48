"""The main window: a sidebar of pages, each made when it is first needed."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent, QKeySequence, QPaintEvent, QShortcut
from PySide6.QtWidgets import QApplication, QButtonGroup, QMainWindow, QMenu, QPushButton, QStackedWidget, QWidget

from vescheck import log
from vescheck.wording import listing
from vescheck_desktop import theme
from vescheck_desktop.appearance import Appearance
from vescheck_desktop.pages.catalogue import FOLDER, PAGES
from vescheck_desktop.pages.page import Page
from vescheck_desktop.session import Session
from vescheck_desktop.updates import UpdateOffer
from vescheck_desktop.widgets.file_dialogs import choose_where_to_save
from vescheck_desktop.widgets.parts import Copyable, Text, button, column, confirm, panel, row, show_refusal
from vescheck_desktop.widgets.status_bar import StatusBar
from vescheck_desktop.widgets.unsaved_bar import UnsavedBar

if TYPE_CHECKING:
    from vescheck_desktop.help import HelpWindow
    from vescheck_desktop.links import Links

_log = logging.getLogger(__name__)

_PREFERRED_SIZE = QSize(1440, 900)
_FRAME = QSize(16, 40)
_MOST_NAMED = 5
_FIRST_FRAME_MS = 16
"""Loading competes with painting for the interpreter, so it waits until the first frame is out."""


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
        content = column(header, UnsavedBar(session), self._stack, spacing=8)
        content.setStretchFactor(self._stack, 1)
        content.setContentsMargins(16, 12, 16, 12)
        self.status = StatusBar(session)
        self.status.insertPermanentWidget(0, UpdateOffer(session))
        # In this order, so that Tab goes from the sidebar straight into the page.
        self.setStatusBar(self.status)
        self.setCentralWidget(panel(row(self._sidebar, content, spacing=0)))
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
            self._pages[name] = PAGES[name].make(self.session)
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
        page.first_focus.setFocus()
        return page

    @cached_property
    def links(self) -> "Links":
        from vescheck_desktop.links import Links  # noqa: PLC0415 (it loads the whole core)

        return Links(self.session, self, self.show_page)

    @cached_property
    def help(self) -> "HelpWindow":
        from vescheck_desktop.help import HelpWindow  # noqa: PLC0415 (most runs never need it)

        return HelpWindow(self)

    def reveal(self, target: object) -> None:
        self.links.follow(target)

    def come_forward(self, files: Sequence[Path]) -> None:
        """Bring the window to the front, as when the program is started again."""
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.raise_()
        self.activateWindow()
        QApplication.alert(self)
        self.open_files(files)

    def open_files(self, files: Iterable[Path]) -> None:
        self.session.when_ready(partial(self._hand_out, list(files)))

    def open_file(self, path: Path) -> None:
        self.open_files([path])

    def _hand_out(self, files: Sequence[Path]) -> None:
        """Give each file to the page in sight if that takes its kind, and else to the first that does."""
        by_page = defaultdict(list)
        for path in files:
            kind = FOLDER if path.is_dir() else path.suffix.lower()
            by_page[next((name for name in (self.current, *PAGES) if kind in PAGES[name].suffixes), "")].append(path)
        for name, paths in by_page.items():
            if not name:
                self._show_refusal(f"VES Check does not open files like {listing(path.name for path in paths)}.")
            elif page := self.show_page(name):
                page.open_files(paths)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._painted:
            self._painted = True
            _log.info("The window is showing")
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
        self.open_files(Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile())

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.session.follow_changes()
        super().changeEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        unsaved = self.session.unsaved
        self.session.saving_typed.emit()
        unsaved.try_again()
        if unsaved:
            event.ignore()
            question = "\n\n".join([*map(str, list(unsaved)[:_MOST_NAMED]), "Close, and lose what is not saved?"])
            confirm(self, question, "Close without saving", self._close_without_saving)
        else:
            self.session.close()

    def _close_without_saving(self) -> None:
        for change in self.session.unsaved:
            self.session.unsaved.let_go(change.key)
        QTimer.singleShot(0, self, self.close)

    def _show_help(self) -> None:
        self.help.show()
        self.help.raise_()
        self.help.activateWindow()

    def _show_preferences(self, beside: QWidget) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.appearance.add_choices(menu)
        menu.addAction("Save the log…", self._choose_where_to_save_log)
        menu.popup(beside.mapToGlobal(beside.rect().topRight()))

    def _choose_where_to_save_log(self) -> None:
        def save(path: Path) -> None:
            log.save_copy(self.session.home, path)
            self.session.notified.emit(f"Saved {path.name}. It holds no token or password.")

        choose_where_to_save(self, "VES Check log", "VES Check log", ".txt", save)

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
        manual = button("Help", self._show_help)
        manual.setToolTip("F1")
        manual.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        QShortcut(QKeySequence("F1"), self, self._show_help)
        layout.addWidget(manual)
        # A button that owns a menu would lose its padding, and stand out of line with those above it.
        preferences: QPushButton = button("Preferences", lambda: self._show_preferences(preferences))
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
        self._sidebar.setFixedWidth(theme.em(9.6))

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
