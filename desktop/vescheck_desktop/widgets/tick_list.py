"""A list of things to tick, each with a few lines about it."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem


class TickList(QListWidget):
    toggled = Signal()

    def __init__(self, name: str, lines: Sequence[tuple[str, bool]]) -> None:
        super().__init__()
        self.setWordWrap(True)
        self.setSpacing(3)
        self.setAccessibleName(name)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        for text, _ in lines:
            self.addItem(QListWidgetItem(text))
        self.set_ticks([is_ticked for _, is_ticked in lines])
        self.itemChanged.connect(lambda _: self.toggled.emit())

    @property
    def ticks(self) -> list[bool]:
        return [self.item(place).checkState() == Qt.CheckState.Checked for place in range(self.count())]

    def set_ticks(self, ticks: Sequence[bool]) -> None:
        """It does not count as a toggle."""
        self.blockSignals(True)
        for place, is_ticked in enumerate(ticks):
            self.item(place).setCheckState(Qt.CheckState.Checked if is_ticked else Qt.CheckState.Unchecked)
        self.blockSignals(False)
