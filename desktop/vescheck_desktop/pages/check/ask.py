"""The question box."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QPlainTextEdit, QSizePolicy, QWidget

from vescheck_desktop.widgets.parts import Slot, Text, button, column, row


class _Words(QPlainTextEdit):
    """Three lines that wrap, so that the whole question stays in sight. Enter asks it."""

    entered = Signal()

    def __init__(self, placeholder: str) -> None:
        super().__init__()
        self.setPlaceholderText(placeholder)
        self.setTabChangesFocus(True)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(1, 3 * self.fontMetrics().lineSpacing() + 24)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # With nothing selected here, Ctrl+C is left to the window, which copies the answer.
        if event.matches(QKeySequence.StandardKey.Copy) and not self.textCursor().hasSelection():
            event.ignore()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.entered.emit()
        else:
            super().keyPressEvent(event)


class QuestionBox(QWidget):
    """The words, with places beneath them for what they may have meant and for how they were understood."""

    submitted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.text = _Words("Abeg, 40 ohm-m for Bori, e dey normal?")
        self.text.setAccessibleName("Ask in English or Pidgin")
        self.text.entered.connect(self.submitted)
        self.choices, self.understood = Slot(spacing=2), Slot()
        self.or_form = Text("Or fill in a reading:", "quiet")
        title = row(Text("Ask in English or Pidgin", wrap=False), None, button("Ask", self.submitted.emit))
        self.setLayout(column(column(title, self.text, spacing=4), self.choices, self.understood, self.or_form))
