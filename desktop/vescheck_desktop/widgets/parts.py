"""Small ready-styled widgets and layouts. Text given to any of them stays text."""

from collections.abc import Callable
from itertools import pairwise
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QInputDialog,
    QLabel,
    QLayout,
    QLineEdit,
    QMenu,
    QMessageBox,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from vescheck_desktop.theme import scaled_font, tooltip

Item = QWidget | QLayout | None
"""In a row or a column, None is a stretch."""


class Text(QLabel):
    """Plain, wrapping text. One with a `scale` keeps it as the user's text size changes."""

    def __init__(
        self, text: str = "", role: str = "", *, scale: float = 1.0, bold: bool = False, wrap: bool = True
    ) -> None:
        super().__init__()
        self._scale, self._bold = scale, bold
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(wrap)
        self.setProperty("role", role)
        self.setText(text)
        self.rescale()

    def rescale(self) -> None:
        if self._scale != 1.0 or self._bold:
            self.setFont(scaled_font(self._scale, bold=self._bold))

    def say(self, text: str, role: str | None = None) -> None:
        """Show a message, perhaps in another role (`quiet`, `good`, `doubt`, `bad`), or hide with none."""
        self.setText(text)
        self.setVisible(bool(text))
        if role is not None:
            self.setProperty("role", role)
            self.style().polish(self)
            self.rescale()  # Polishing brings back the font that the label was first shown in.


class Field(QLineEdit):
    def __init__(self, placeholder: str = "", text: str = "") -> None:
        super().__init__(text)
        self.setPlaceholderText(placeholder)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # With nothing selected here, Ctrl+C is left to the window, which copies what the page shows.
        if event.matches(QKeySequence.StandardKey.Copy) and not self.hasSelectedText():
            event.ignore()
        else:
            super().keyPressEvent(event)


class Slot(QWidget):
    """A place in a layout whose contents are replaced. It is hidden while it is empty.

    Qt puts a widget that is added late at the end of the Tab order, so a slot moves its contents to its own place.
    Never walk a layout with `QLayout.itemAt` instead: PySide keeps its wrapper of each item after Qt has freed the
    item, and later mistakes whatever is at that address for it, which crashes the program.
    """

    def __init__(self, spacing: int = 10) -> None:
        super().__init__()
        self._spacing, self._layout = spacing, column()
        self._contents: QWidget | None = None
        self.setLayout(self._layout)
        self.hide()

    @property
    def is_empty(self) -> bool:
        return self._contents is None

    def fill(self, *items: Item) -> None:
        """Show these one above another, in place of what was here."""
        if self._contents is not None:
            self._contents.hide()
            self._contents.deleteLater()
        self._contents = QWidget(self) if items else None
        if self._contents is not None:
            self._contents.setLayout(column(*items, spacing=self._spacing))
            self._layout.addWidget(self._contents)
            self._contents.show()
            self._take_place_in_tab_order(self._contents)
        self.setVisible(bool(items))

    def clear(self) -> None:
        self.fill()

    def _take_place_in_tab_order(self, contents: QWidget) -> None:
        children = contents.findChildren(QWidget)
        stops = [child for child in children if child.focusPolicy() & Qt.FocusPolicy.TabFocus]
        # Qt orders only widgets that can take the focus.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for first, second in pairwise([self, *(stop for stop in stops if stop.window() is self.window())]):
            QWidget.setTabOrder(first, second)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)


class Copyable(QFrame):
    """What Ctrl+C copies when it is in sight."""

    def copy(self) -> None:
        raise NotImplementedError


def heading(text: str, scale: float = 1.15) -> Text:
    return Text(text, scale=scale, bold=True)


def button(text: str, action: Callable[[], object], role: Literal["", "primary", "link"] = "") -> QPushButton:
    made = QPushButton(text.replace("&", "&&"))
    made.setProperty("role", role)
    made.setAutoDefault(False)
    made.setCursor(Qt.CursorShape.PointingHandCursor)
    made.clicked.connect(lambda _checked=False: action())
    return made


def menu_button(text: str, menu: QMenu) -> QPushButton:
    made = QPushButton(text)
    made.setMenu(menu)
    return made


def link(text: str, action: Callable[[], object]) -> QPushButton:
    """A button that looks like a link. A long one is cut short rather than widening the window."""
    made = button(text, action, "link")
    made.setMinimumWidth(1)
    return made


def labelled(title: str, field: QWidget) -> QVBoxLayout:
    """A field under its name, which screen readers announce too."""
    name = Text(title, wrap=False)
    field.setAccessibleName(title)
    return column(name, field, spacing=4)


def row(*items: Item, spacing: int = 8, margin: int = 0) -> QHBoxLayout:
    layout = QHBoxLayout()
    _fill(layout, items, spacing, margin)
    return layout


def stretched(first: QWidget | QLayout, *others: Item, margin: int = 0) -> QHBoxLayout:
    """A row whose first item takes all the spare width."""
    layout = row(first, *others, margin=margin)
    layout.setStretch(0, 1)
    return layout


def column(*items: Item, spacing: int = 10, margin: int = 0) -> QVBoxLayout:
    layout = QVBoxLayout()
    _fill(layout, items, spacing, margin)
    return layout


def _fill(layout: QBoxLayout, items: tuple[Item, ...], spacing: int, margin: int) -> None:
    layout.setSpacing(spacing)
    layout.setContentsMargins(margin, margin, margin, margin)
    for item in items:
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item)


def panel(layout: QLayout, role: Literal["", "card", "sheet"] = "") -> QFrame:
    """A widget around a layout. A card has a border; a sheet, only the card's background."""
    frame = QFrame()
    frame.setProperty("role", role)
    frame.setLayout(layout)
    return frame


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    return area


def show_refusal(parent: QWidget | None, message: object) -> None:
    """Tell the user why something was not done, without blocking."""
    box = _message_box(parent, str(message), QMessageBox.Icon.Warning)
    box.open()


def confirm(parent: QWidget, question: str, verb: str, action: Callable[[], object]) -> QMessageBox:
    """Ask, without blocking, and run `action` on a yes. Cancel is the default."""
    box = _message_box(parent, question, QMessageBox.Icon.Question)
    box.addButton(verb, QMessageBox.ButtonRole.AcceptRole).clicked.connect(lambda _checked=False: action())
    box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))
    box.open()
    return box


def ask_for_text(parent: QWidget, title: str, label: str, text: str, answered: Callable[[str], object]) -> None:
    """Ask for one line, without blocking."""
    dialog = QInputDialog(parent)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setWindowTitle(title)
    dialog.setLabelText(tooltip(label))
    dialog.setTextValue(text)
    dialog.setOkButtonText(title)
    dialog.textValueSelected.connect(answered)
    dialog.open()


def _message_box(parent: QWidget | None, text: str, icon: QMessageBox.Icon) -> QMessageBox:
    box = QMessageBox(icon, "VES Check", "", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box
