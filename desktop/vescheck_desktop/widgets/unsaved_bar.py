"""What could not be saved, in sight above every page until it is saved or the user lets it go."""

from functools import partial

from PySide6.QtWidgets import QLayout

from vescheck.app.unsaved import UnsavedChange
from vescheck.wording import count
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.parts import Slot, Text, button, column, panel, stretched

_MOST_SHOWN = 3


class UnsavedBar(Slot):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._unsaved = session.unsaved
        session.unsaved_changed.connect(self._show)

    def _show(self) -> None:
        changes = list(self._unsaved)
        if not changes:
            self.clear()
            return
        lines = column(*map(self._line, changes[:_MOST_SHOWN]), spacing=2)
        if len(changes) > _MOST_SHOWN:
            lines.addWidget(Text(f"Not saved either: {count(len(changes) - _MOST_SHOWN, 'other change')}."))
        lines.setContentsMargins(12, 4, 8, 4)
        bar = panel(lines)
        bar.setProperty("banner", "bad")
        self.fill(bar)

    def _line(self, change: UnsavedChange) -> QLayout:
        line = stretched(Text(str(change)))
        if change.can_retry:
            line.addWidget(button("Try again", self._unsaved.try_again, "link"))
        line.addWidget(button("Let it go", partial(self._unsaved.let_go, change.key), "link"))
        return line
