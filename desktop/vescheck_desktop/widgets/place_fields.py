"""A field that completes the names of places, and a box for the ground that shows what the map says."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QComboBox, QCompleter, QPushButton

from vescheck.earth.setting import Setting
from vescheck_desktop.widgets.parts import Field, link

PLACE_HINT = "Town, LGA, station or position"
Complete = Callable[[str], Sequence[tuple[str, str]]]
"""From what has been typed to each place's label, and a few words on what it is."""
_LABEL = Qt.ItemDataRole.UserRole
_FROM_THE_PLACE = "From the place"


class PlaceField(Field):
    def __init__(self, placeholder: str = PLACE_HINT, text: str = "") -> None:
        super().__init__(placeholder, text)
        self.complete: Complete = lambda _: ()
        self._offered = QStandardItemModel(self)
        self._completer = QCompleter(self._offered, self, maxVisibleItems=12, completionRole=_LABEL)
        self._completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self.setCompleter(self._completer)
        self.textEdited.connect(self._offer)

    def _offer(self, typed: str) -> None:
        self._offered.clear()
        for label, detail in self.complete(typed):
            item = QStandardItem(f"{label}  ·  {detail}" if detail else label)
            item.setData(label, _LABEL)
            self._offered.appendRow(item)
        if popup := self._completer.popup():
            popup.setMinimumWidth(popup.sizeHintForColumn(0) + 2 * popup.frameWidth() + 8)


class GroundBox(QComboBox):
    """Its first choice leaves the ground to the place. The value of each other is a setting's name."""

    def __init__(self) -> None:
        super().__init__(minimumContentsLength=8, maxVisibleItems=16)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setAccessibleName("Ground")
        self.addItem(_FROM_THE_PLACE, "")

    @property
    def chosen(self) -> str:
        return str(self.currentData() or "")

    def offer(self, settings: Sequence[Setting]) -> None:
        """Changes no choice, and signals nothing."""
        names, chosen = [setting.name for setting in settings], self.chosen
        if names == [self.itemData(index) for index in range(1, self.count())]:
            return
        blocked = self.blockSignals(True)
        while self.count() > 1:
            self.removeItem(1)
        for name in names:
            self.addItem(name, name)
        self.choose(chosen)
        self.blockSignals(blocked)
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 24)

    def choose(self, name: str) -> None:
        """A name that the library no longer has is kept in sight, rather than silently dropped."""
        if self.findData(name) < 0:
            self.addItem(name, name)
        self.setCurrentIndex(self.findData(name))

    def show_found(self, setting: Setting | None) -> None:
        """Say what the place gives, while the choice is left to it."""
        self.setItemText(0, f"{setting} (from the place)" if setting and not self.chosen else _FROM_THE_PLACE)


def ground_links(settings: Sequence[Setting], chosen: Callable[[str], object]) -> list[QPushButton]:
    """They ask which of these the ground is. `chosen` is given the setting's name."""
    return [link(f"The ground is {setting}", partial(chosen, setting.name)) for setting in settings]
