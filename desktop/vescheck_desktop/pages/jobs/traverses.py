"""A job's traverses: listing them, and picking the points of one."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from vescheck.errors import VesCheckError
from vescheck.jobs.assessment import Assessment
from vescheck.jobs.model import Job
from vescheck.jobs.traverses import LaidTraverse, delete_traverse, next_name, rename_traverse, save_traverse
from vescheck.wording import count, natural_key, quoted
from vescheck_desktop import theme
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.parts import (
    Field,
    Text,
    ask_for_text,
    button,
    column,
    confirm,
    heading,
    labelled,
    panel,
    row,
)

_POINT_ID = Qt.ItemDataRole.UserRole
_LIST_EM = 6


class TraversePanel(QWidget):
    picking_changed = Signal()
    """Picking began or ended, or a point was picked or let go."""
    chosen = Signal(str)
    """With the name of a traverse whose section is wanted."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._assessment: Assessment | None = None
        self._traverses: Sequence[LaidTraverse] = ()
        self._key: str | None = None
        """That of the traverse being changed, or else of the one last saved."""
        self.is_picking = False
        self.picked: list[str] = []

        self.names = QListWidget()
        self.names.setAccessibleName("Traverses")
        self.names.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.names.setMaximumHeight(theme.em(_LIST_EM))
        self.names.currentRowChanged.connect(lambda _: self._offer_actions())
        self.names.itemClicked.connect(lambda _: self._show_section())
        self.names.itemActivated.connect(lambda _: self._show_section())
        self._new = button("New traverse", lambda: self._pick(None), "link")
        self._keep, self._change = button("Keep", self._keep_proposed), button("Points", self._change_points)
        self._rename, self._delete = button("Rename", self._ask_for_name), button("Delete", self._ask_to_delete)
        actions = row(self._keep, self._change, self._rename, self._delete, None, spacing=4)
        self._listing = panel(column(row(heading("Traverses", 1.0), None, self._new), self.names, actions, spacing=4))

        self.name = Field()
        self.name.returnPressed.connect(self._save)
        self.points = QListWidget()
        self.points.setAccessibleName("Points on the traverse")
        self.points.itemChanged.connect(lambda item: self.toggle(item.data(_POINT_ID)))
        how = Text("Click its points on the map, or tick them here.", "quiet")
        ending = row(button("Save traverse", self._save, "primary"), button("Cancel", self._stop_picking), None)
        self._picking = panel(column(labelled("Name", self.name), how, self.points, ending, spacing=6))
        self._picking.hide()

        self._refusal = Text(role="bad")
        self._refusal.hide()
        self.setLayout(column(self._listing, self._picking, self._refusal, spacing=4))
        self._offer_actions()

    def show_job(self, assessment: Assessment) -> None:
        is_another = self._assessment is not None and self._assessment.job.id != assessment.job.id
        self._assessment = assessment
        if is_another:
            self._stop_picking()
        elif self.is_picking:
            self.picked = [point_id for point_id in self.picked if assessment.candidate(point_id)]
            self._list_points()

    def list_traverses(self, traverses: Sequence[LaidTraverse]) -> None:
        keys, wanted = [one.key for one in traverses], self._key or (self._current.key if self._current else None)
        self._traverses, self._key = traverses, self._key if self.is_picking or self._key not in keys else None
        with QSignalBlocker(self.names):
            self.names.clear()
            for one in traverses:
                self.names.addItem(f"{one.name} ({'' if one.key else 'proposed, '}{count(len(one.stops), 'point')})")
            self.names.setCurrentRow(keys.index(wanted) if wanted in keys else 0)
        self._offer_actions()

    def toggle(self, point_id: str) -> None:
        """Pick a point, or let it go."""
        self.picked = (
            [one for one in self.picked if one != point_id] if point_id in self.picked else [*self.picked, point_id]
        )
        self._tick_picked()

    def keyPressEvent(self, event: QKeyEvent, /) -> None:
        if self.is_picking and event.key() == Qt.Key.Key_Escape:
            self._stop_picking()
        elif self.focusWidget() is self.points and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._save()
        else:
            super().keyPressEvent(event)

    @property
    def _job(self) -> Job:
        assert self._assessment
        return self._assessment.job

    @property
    def _current(self) -> LaidTraverse | None:
        return self._traverses[self.names.currentRow()] if self.names.currentRow() >= 0 else None

    def _offer_actions(self) -> None:
        current = self._current
        self.names.setVisible(current is not None)
        self._new.setEnabled(self._assessment is not None and len(self._job.points) > 1)
        self._change.setVisible(current is not None)
        self._keep.setVisible(current is not None and current.key is None)
        for each in (self._rename, self._delete):
            each.setVisible(current is not None and current.key is not None)

    def _show_section(self) -> None:
        if current := self._current:
            self.chosen.emit(current.name)

    def _keep_proposed(self) -> None:
        if current := self._current:
            self._store(lambda: save_traverse(self._session.work.store, self._job, current.name, current.point_ids))

    def _change_points(self) -> None:
        self._pick(self._current)

    def _ask_for_name(self) -> None:
        job, current = self._job, self._current
        if current and (key := current.key):

            def rename(name: str) -> None:
                self._store(lambda: rename_traverse(self._session.work.store, job, key, name))

            ask_for_text(self, "Rename", "The traverse's name", current.name, rename)

    def _ask_to_delete(self) -> None:
        job, current = self._job, self._current
        if current and (key := current.key):
            question = f"Delete the traverse {quoted(current.name)}? Its points stay in the job."
            confirm(
                self,
                question,
                "Delete",
                lambda: self._store(lambda: delete_traverse(self._session.work.store, job, key)),
            )

    def _pick(self, traverse: LaidTraverse | None) -> None:
        self._key, self.picked = (traverse.key, traverse.point_ids) if traverse else (None, [])
        self.name.setText(traverse.name if traverse else next_name(self._job))
        self._set_picking(True)
        self._list_points()
        self.points.setFocus()

    def _list_points(self) -> None:
        with QSignalBlocker(self.points):
            place = max(self.points.currentRow(), 0)
            self.points.clear()
            for point in sorted(self._job.points, key=lambda point: natural_key(point.name)):
                item = QListWidgetItem(point.name if point.position else f"{point.name} (no position)", self.points)
                item.setData(_POINT_ID, point.id)
            self.points.setCurrentRow(min(place, self.points.count() - 1))
        self._tick_picked()

    def _tick_picked(self) -> None:
        with QSignalBlocker(self.points):
            for item in map(self.points.item, range(self.points.count())):
                is_picked = item.data(_POINT_ID) in self.picked
                item.setCheckState(Qt.CheckState.Checked if is_picked else Qt.CheckState.Unchecked)
        self.picking_changed.emit()

    def _save(self) -> None:
        def save() -> None:
            key = save_traverse(self._session.work.store, self._job, self.name.text(), self.picked, self._key)
            self._stop_picking()
            self._key = key
            self.chosen.emit(self._session.work.store.job(self._job.id).traverses[key].name)

        self._store(save)

    def _stop_picking(self) -> None:
        had_focus, self._key = self._picking.isAncestorOf(self.focusWidget()), None
        self._set_picking(False)
        if had_focus:
            self._new.setFocus()

    def _set_picking(self, is_picking: bool) -> None:
        self.is_picking = is_picking
        self._listing.setVisible(not is_picking)
        self._picking.setVisible(is_picking)
        self._refusal.say("")
        self.picking_changed.emit()

    def _store(self, change: Callable[[], object]) -> None:
        """A refusal is shown here, and leaves whatever has been picked."""
        try:
            change()
        except VesCheckError as error:
            self._refusal.say(str(error))
        else:
            self._refusal.say("")
