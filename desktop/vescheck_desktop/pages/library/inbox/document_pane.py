"""The document itself, turned to whichever figure is chosen."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSpinBox, QWidget

from vescheck.app.documents import ShownPage, ShownTable, shown_at, shown_page
from vescheck.errors import VesCheckError
from vescheck.spots import Box, Spot
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.page_view import PageView, show_page_number
from vescheck_desktop.widgets.parts import Text, button, column, panel, row


class DocumentPane(QWidget):
    boxed = Signal(int, object)
    """A page, and a `Box` on it."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._path = session, Path()
        self._spots: Sequence[Spot] = ()
        self.view, self.message = PageView(), Text(role="quiet")
        self.page = QSpinBox(prefix="Page ", minimum=1)
        self.page.setKeyboardTracking(False)
        self.page.setAccessibleName("Page")
        self.page.valueChanged.connect(self._turn_to)
        sheet = self.view.sheet
        sheet.boxed.connect(self._on_box)
        smaller, larger = button("−", lambda: sheet.zoom(-1), "link"), button("+", lambda: sheet.zoom(1), "link")
        smaller.setAccessibleName("Zoom out")
        larger.setAccessibleName("Zoom in")
        tools = (
            self.page,
            smaller,
            larger,
            button("Turn", sheet.turn, "link"),
            None,
            button("Box a table", self._ask_for_a_box),
        )
        self._tools = panel(row(*tools))
        self.setLayout(column(self._tools, self.message, self.view, spacing=6))

    def open(self, path: Path, spots: Sequence[Spot]) -> None:
        """At its first figure, unless it is open already."""
        is_new, self._path, self._spots = path != self._path, path, spots
        if not is_new:
            return
        self.view.show_place(None)
        self._tools.setVisible(path.suffix == ".pdf")
        self.message.say("" if spots or path.suffix == ".pdf" else "A Word file has no fixed pages to show.", "quiet")
        self._session.tasks.drop(self)
        if spots:
            self.point_at(spots[0])
        elif path.suffix == ".pdf":
            self._turn_to(1)

    def point_at(self, spot: Spot) -> None:
        path, spots = self._path, self._spots
        self._session.tasks.run(lambda _: shown_at(path, spot, spots), self._show, self._refuse, key=self, owner=self)

    def _turn_to(self, page: int) -> None:
        path = self._path
        self._session.tasks.run(lambda _: shown_page(path, page), self._show, self._refuse, key=self, owner=self)

    def _show(self, shown: ShownPage | ShownTable) -> None:
        self.view.show_place(shown)
        self.message.say(shown.grid.caption or shown.grid.name if isinstance(shown, ShownTable) else "", "quiet")
        if isinstance(shown, ShownPage):
            show_page_number(self.page, shown)

    def _ask_for_a_box(self) -> None:
        self.message.say("Drag a box round the table, with its headings.", "doubt")
        self.view.sheet.take_a_box()

    def _on_box(self, box: Box) -> None:
        self.message.say("")
        self.boxed.emit(self.page.value(), box)

    def _refuse(self, error: VesCheckError) -> None:
        self.message.say(str(error), "bad")
