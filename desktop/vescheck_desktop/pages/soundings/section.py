"""Section."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from vescheck.jobs.model import Point
from vescheck.reports.document import Illustration, section
from vescheck.reports.soundings import Section, SectionColumn
from vescheck_desktop import theme
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.document_view import DocumentView
from vescheck_desktop.widgets.parts import Text, column, panel, row


class SectionPanel(QWidget):
    chosen = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._offered: Sequence[Point] = ()
        self.list = QListWidget()
        self.list.setAccessibleName("Soundings in the section")
        self.list.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.list.itemChanged.connect(self.chosen)
        self.list.model().rowsMoved.connect(self.chosen)
        self.view = DocumentView(session, "Tick two or more of the job's soundings to show side by side.")
        left = panel(
            column(Text("Tick the soundings, and drag them into their order along the line.", "quiet"), self.list)
        )
        left.setMaximumWidth(theme.em(18))
        self.setLayout(row(left, self.view, spacing=12))

    def offer(self, points: Sequence[Point], most_ticked: int = 12) -> bool:
        """Those that were listed keep their order and their ticks. False if nothing differs from the last offer."""
        if points == self._offered:
            return False
        self._offered, ticked = points, set(self.ticked())
        places = {self.list.item(index).data(Qt.ItemDataRole.UserRole): index for index in range(self.list.count())}
        self.list.blockSignals(True)
        self.list.clear()
        for index, point in enumerate(sorted(points, key=lambda point: places.get(point.id, len(places)))):
            item = QListWidgetItem(point.name, self.list)
            item.setData(Qt.ItemDataRole.UserRole, point.id)
            is_ticked = point.id in ticked if point.id in places else index < most_ticked
            item.setCheckState(Qt.CheckState.Checked if is_ticked else Qt.CheckState.Unchecked)
        self.list.blockSignals(False)
        return True

    def ticked(self) -> list[str]:
        """The ids of the points, in their order along the line."""
        items = map(self.list.item, range(self.list.count()))
        return [item.data(Qt.ItemDataRole.UserRole) for item in items if item.checkState() == Qt.CheckState.Checked]

    def show_section(self, columns: Sequence[SectionColumn], without_model: Sequence[str]) -> None:
        caption = "Layer resistivities in Ω·m, each sounding down to the depth that its readings reach."
        picture = [Illustration(Section(columns), caption)] if len(columns) > 1 else []
        self.view.show_blocks([*picture, *section("Not shown", [[f"{name} has no model."] for name in without_model])])
