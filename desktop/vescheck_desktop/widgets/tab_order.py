"""Tab follows the layout. Left alone it follows the order of making, and pages make many widgets late."""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLayout, QMainWindow, QScrollArea, QSplitter, QTabWidget, QWidget


class OrderedDialog(QDialog):
    def focusNextPrevChild(self, forwards: bool, /) -> bool:
        return tab_along(self, forwards) or super().focusNextPrevChild(forwards)


def tab_along(window: QWidget, forwards: bool) -> bool:
    """Move the focus to the next stop. False if it is not at one now, as in a table's editor."""
    stops, focus = list(_stops(window)), window.focusWidget()
    if focus not in stops:
        return False
    step, reason = (1, Qt.FocusReason.TabFocusReason) if forwards else (-1, Qt.FocusReason.BacktabFocusReason)
    stops[(stops.index(focus) + step) % len(stops)].setFocus(reason)
    return True


def _stops(item: QWidget | QLayout | None) -> Iterator[QWidget]:
    if isinstance(item, QLayout):
        for entry in filter(None, map(item.itemAt, range(item.count()))):
            yield from _stops(entry.widget() or entry.layout())
    elif item is not None and item.isVisible() and item.isEnabled():
        if item.focusPolicy() & Qt.FocusPolicy.TabFocus and not item.focusProxy():
            yield item
        for part in _parts(item):
            yield from _stops(part)


def _parts(widget: QWidget) -> list[QWidget | QLayout | None]:
    match widget:
        case QMainWindow():
            return [widget.centralWidget(), widget.statusBar()]
        case QTabWidget():
            return [widget.tabBar(), widget.cornerWidget(), widget.currentWidget()]
        case QSplitter():
            return [widget.widget(index) for index in range(widget.count())]
        case QScrollArea():
            return [widget.widget()]
    return [widget.layout()]
