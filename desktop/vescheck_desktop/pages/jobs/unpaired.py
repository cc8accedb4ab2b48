"""The positions and models that no name has paired, for the user to pair, make into points or discard."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractItemView, QComboBox, QWidget

from vescheck.app.intake.by_hand import discard, make_points, pair
from vescheck.errors import VesCheckError
from vescheck.jobs.assessment import Assessment
from vescheck.jobs.model import Job
from vescheck.jobs.pairing import Waiting, conflict, partners_for, waiting_in
from vescheck.jobs.unpaired import Unpaired, UnpairedPosition
from vescheck.wording import count
from vescheck_desktop import theme
from vescheck_desktop.session import Session
from vescheck_desktop.theme import tooltip
from vescheck_desktop.widgets.browser import Index
from vescheck_desktop.widgets.cell_table import CellTable, Flag, Role, table_view
from vescheck_desktop.widgets.parts import Text, button, column, confirm, row

_ABOUT = "These wait for a point. Each is paired by itself when a sounding of its name is added."
_NOTHING_WAITS = "Nothing is waiting to be paired."


class WaitingTable(CellTable):
    HEADER = ("Name", "What it is", "From", "Why it waits")

    def show(self, waiting: Sequence[Waiting]) -> None:
        rows = [(item.name, str(item), item.source, reason) for item, reason, _ in waiting]
        self._replace([[{Role.DisplayRole: text, Role.ToolTipRole: tooltip(text)} for text in row] for row in rows])

    def flags(self, index: Index) -> Qt.ItemFlag:
        return Flag.ItemIsEnabled | Flag.ItemIsSelectable


class UnpairedPane(QWidget):
    """Each change goes to the store, and the page then shows the job again."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._job: Job | None = None
        self._waiting: list[Waiting] = []
        self._offered_for: list[str] = []
        self.table = WaitingTable(self)
        self.view = table_view(self.table, "Positions and models that wait for a point")
        self.view.setProperty("role", "spaced")
        self.view.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.view.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.view.horizontalHeader().setMaximumSectionSize(theme.em(22))
        self.view.selectionModel().selectionChanged.connect(self._offer)
        self.points = QComboBox(placeholderText="Choose a point…", maxVisibleItems=16)
        self.points.setAccessibleName("The point to pair it with")
        self.points.setFixedWidth(theme.em(18))
        self.points.currentIndexChanged.connect(self._enable)
        self._about, self.message = Text(_NOTHING_WAITS, "quiet"), Text(role="bad")
        self._pair = button("Pair", self._ask_to_pair, "primary")
        self._make = button("Make a point", self._make_points)
        self._make.setToolTip("A new point at this position, with no sounding")
        self._discard = button("Discard", self._discard_chosen)
        self._discard.setToolTip("Adding its file again brings it back")
        actions = row(self.points, self._pair, None, self._make, self._discard)
        self.setLayout(column(self._about, self.view, self.message, actions, spacing=6))
        self.message.say("")
        self._enable()

    def show_job(self, assessment: Assessment) -> None:
        """The same items stay chosen or, once they have gone, the next one is."""
        keys, at = {item.key for item in self._chosen}, max(0, self.view.currentIndex().row())
        if self._job is None or self._job.id != assessment.job.id:
            self.message.say("")
            at = 0
        self._job, waiting = assessment.job, waiting_in(assessment.job)
        if [one.item for one in waiting] == [one.item for one in self._waiting]:
            self._waiting = waiting
            self.table.show(waiting)
        else:
            self.view.clearSelection()
            self._waiting = waiting
            self.table.show(waiting)
            still_here = (index for index, one in enumerate(waiting) if one.item.key in keys)
            self.view.selectRow(next(still_here, min(at, len(waiting) - 1)))
        self._about.say(_ABOUT if waiting else _NOTHING_WAITS)
        self._offer()

    @property
    def _chosen(self) -> list[Unpaired]:
        return [self._waiting[index].item for index in self._rows]

    @property
    def _rows(self) -> list[int]:
        return sorted(index.row() for index in self.view.selectionModel().selectedRows())

    def _offer(self) -> None:
        """List the points for the one item that is chosen. A point that the user picked for it stays picked."""
        keys = [item.key for item in self._chosen]
        picked = self.points.currentData() if keys == self._offered_for else None
        self._offered_for, offered = keys, []
        if self._job and len(keys) == 1:
            item, _, namesake = self._waiting[self._rows[0]]
            picked = picked or (namesake.id if namesake else None)
            offered = [
                (f"{point.name} (has one)" if conflict(point, item) else point.name, point.id)
                for point in partners_for(item, self._job)
            ]
        if offered != [(self.points.itemText(at), self.points.itemData(at)) for at in range(self.points.count())]:
            self.points.clear()
            for label, point_id in offered:
                self.points.addItem(label, point_id)
        self.points.setCurrentIndex(self.points.findData(picked))
        self._enable()

    def _enable(self) -> None:
        chosen = self._chosen
        self.points.setEnabled(self.points.count() > 0)
        self._pair.setEnabled(self.points.currentIndex() >= 0)
        self._make.setEnabled(bool(chosen) and all(isinstance(item, UnpairedPosition) for item in chosen))
        self._make.setText(f"Make {count(len(chosen), 'point')}" if len(chosen) > 1 else "Make a point")
        self._discard.setEnabled(bool(chosen))

    def _ask_to_pair(self) -> None:
        [item] = self._chosen
        point = self._job.point(self.points.currentData()) if self._job else None
        if point is None:
            return
        change = partial(pair, self._session.work.store, item.key, point.id)
        do_it = partial(self._attempt, change, f"Paired {item.name} with {point.name}.")
        if replaced := conflict(point, item):
            confirm(self, f"{replaced} Replace it?", "Replace", do_it)
        else:
            do_it()

    def _make_points(self) -> None:
        if self._job:
            keys = [item.key for item in self._chosen]
            change = partial(make_points, self._session.work.store, self._job.id, keys)
            self._attempt(change, f"Made {count(len(keys), 'point')}.")

    def _discard_chosen(self) -> None:
        if self._job:
            keys = [item.key for item in self._chosen]
            change = partial(discard, self._session.work.store, self._job.id, keys)
            self._attempt(change, f"Discarded {count(len(keys), 'item')}. Adding a file again brings its own back.")

    def _attempt(self, change: Callable[[], object], done: str) -> None:
        try:
            change()
        except VesCheckError as error:
            self.message.say(str(error))
            return
        self.message.say("")
        self._session.notified.emit(done)
