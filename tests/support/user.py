"""Someone at the real window, who knows widgets only by the words on or beside them."""

import re

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QKeyEvent, QTextDocumentFragment
from PySide6.QtWidgets import QApplication, QDialog, QLabel, QLineEdit, QPushButton, QTabBar, QWidget

from tests.support.window import PATIENCE_MS, click, open_window, settle, visible_text


def _name(index):
    return index.data().removesuffix(" ⚠")


class User:
    def __init__(self, qtbot, workspace=None, window=None):
        self.qtbot, self.window = qtbot, window or open_window(qtbot, workspace)

    @property
    def library(self):
        return self.window.session.library

    @property
    def page(self):
        return self.window.page(self.window.current)

    @property
    def dialog(self):
        """The innermost one that is open, or None."""
        return next((each for each in reversed(self.window.findChildren(QDialog)) if each.isVisible()), None)

    @property
    def text(self):
        return visible_text(self.dialog or self.window)

    def wait(self):
        self.qtbot.wait(5)
        settle(self.qtbot, self.window)

    def sees(self, text):
        def in_sight():
            assert text in self.text

        self.qtbot.waitUntil(in_sight, timeout=PATIENCE_MS // 6)
        self.wait()

    def go_to(self, name):
        self.window.show_page(name)
        self.wait()
        return self.page

    def press(self, text, within=None):
        self.wait()
        click(within or self.dialog or self.window, text)
        self.wait()

    def open_tab(self, title):
        [(bar, index)] = [
            (bar, index)
            for bar in self._in_sight(QTabBar)
            for index in range(bar.count())
            if bar.isTabVisible(index) and bar.tabText(index).startswith(title)
        ]
        self.qtbot.mouseClick(bar, Qt.MouseButton.LeftButton, pos=bar.tabRect(index).center())
        self.wait()

    def choose(self, button, entry):
        """From a button's menu. Returns the dialog that this opens, if any."""
        [menu] = [each.menu() for each in self._in_sight(QPushButton) if each.text() == button]
        menu.aboutToShow.emit()
        next(action for action in menu.actions() if action.text().startswith(entry)).trigger()
        self.wait()
        return self.dialog

    def choose_in_open_menu(self, entry):
        menu = QApplication.activePopupWidget()
        next(action for action in menu.actions() if action.text().startswith(entry)).trigger()
        menu.close()
        self.wait()

    def open_point(self, name, tab=None):
        """Of the job in sight on the Jobs page, and perhaps one of its tabs."""
        self.open_tab("One point")
        self.pick("Point", name)
        if tab:
            self.open_tab(tab)

    def select_row(self, name):
        """In the table of points."""
        view = self.field("Points")
        self.qtbot.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=view.visualRect(self.row(name)).center())
        self.wait()

    def row(self, name):
        """The index of a point's name in the table of points."""
        table = self.field("Points").model()
        return next(index for row in range(table.rowCount()) if _name(index := table.index(row, 1)) == name)

    def column(self, heading):
        """What each row of the table of points has under a heading."""
        table = self.field("Points").model()
        place = next(place for place, text in enumerate(table.HEADER) if text.startswith(heading))
        return [_name(table.index(row, place)) for row in range(table.rowCount())]

    def field(self, name):
        """By the name that a screen reader gives it."""
        named = [each for each in self._in_sight(QWidget) if each.accessibleName() == name]
        assert len(named) == 1, f"{name!r} among {[each.accessibleName() for each in self._in_sight(QWidget)]}"
        return named[0]

    def type(self, name, text, *, enter=False):
        """Over whatever the field held."""
        field = self.field(name)
        field.setFocus()
        field.selectAll()
        for character in text:
            QApplication.sendEvent(field, QKeyEvent(QKeyEvent.Type.KeyPress, 0, Qt.KeyboardModifier(0), character))
        if enter:
            self.qtbot.keyClick(field, Qt.Key.Key_Return)
        self.wait()

    def paste(self, name, text):
        QApplication.clipboard().setText(text)
        self.field(name).paste()
        self.wait()

    def pick(self, name, option):
        box = self.field(name)
        index = box.findText(option, Qt.MatchFlag.MatchStartsWith)
        assert index >= 0, f"{name} offers no {option!r}"
        box.setCurrentIndex(index)
        box.activated.emit(index)
        self.wait()

    def follow(self, text):
        """The first link that reads `text`."""
        for label in self._in_sight(QLabel):
            for address, words in re.findall(r'<a href="([^"]+)"[^>]*>(.*?)</a>', label.text()):
                if QTextDocumentFragment.fromHtml(words).toPlainText() == text:
                    label.linkActivated.emit(address)
                    return self.wait()
        raise AssertionError(f"no link reads {text!r}")

    def give_file(self, path):
        """To the file dialog that is open."""
        dialog = self.dialog
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()
        self.wait()

    def drop(self, *paths):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
        held = (Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
        self.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, *held))
        self.wait()

    def _in_sight(self, kind):
        QApplication.processEvents()
        front = self.dialog or self.window
        return [each for each in front.findChildren(kind) if each.isVisibleTo(front)]
