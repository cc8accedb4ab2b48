"""The real window for tests. Import the `window` fixture into a conftest."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel

from vescheck_desktop.session import Session
from vescheck_desktop.window import MainWindow

PATIENCE_MS = 60_000


def open_window(qtbot, workspace=None):
    window = MainWindow(Session(workspace))
    qtbot.addWidget(window)
    window.resize(1366, 728)
    window.show()
    qtbot.waitUntil(lambda: bool(window.session.ready or window.session.refusal), timeout=PATIENCE_MS)
    return window


@pytest.fixture
def window(qtbot):
    return open_window(qtbot)


def settle(qtbot, window):
    """Wait for background work, and for whatever that starts in turn."""
    while True:
        qtbot.waitUntil(lambda: not window.session.tasks.running, timeout=PATIENCE_MS)
        qtbot.wait(1)
        if not window.session.tasks.running:
            return


def visible_text(widget):
    """What a user can read in a widget's labels and buttons."""
    QApplication.processEvents()
    texts = [button.text() for button in widget.findChildren(QAbstractButton) if button.isVisibleTo(widget)]
    for label in widget.findChildren(QLabel):
        if label.isVisibleTo(widget):
            rich = label.textFormat() == Qt.TextFormat.RichText
            texts.append(QTextDocumentFragment.fromHtml(label.text()).toPlainText() if rich else label.text())
    return "\n".join(texts).replace("\xa0", " ")


def click(widget, text):
    """Press the first visible, enabled button that reads `text`."""
    QApplication.processEvents()
    buttons = [b for b in widget.findChildren(QAbstractButton) if b.isVisibleTo(widget) and b.isEnabled()]
    wanted = [button for button in buttons if button.text() == text]
    assert wanted, f"no button reads {text!r} among {[button.text() for button in buttons]}"
    wanted[0].click()
