"""Stepping through a job's points, and renaming, moving or deleting the chosen one."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from vescheck.app.soundings import with_unsaved
from vescheck.errors import InputError
from vescheck.jobs.assessment import Assessment
from vescheck_desktop import theme
from vescheck_desktop.pages.jobs.open_job import OpenJob
from vescheck_desktop.widgets.choose_point import ChoosePoint
from vescheck_desktop.widgets.form import combo, offer
from vescheck_desktop.widgets.parts import ask_for_text, button, menu_button, row


class PointChooser(QWidget):
    def __init__(self, open_job: OpenJob, choose_model: Callable[[], object]) -> None:
        super().__init__()
        self._open = open_job
        self._listed: Assessment | None = None
        self.box = combo({})
        self.box.setAccessibleName("Point")
        self.box.setMinimumWidth(theme.em(11))
        self.box.activated.connect(lambda: open_job.choose(self.box.currentData()))
        steps = button("‹", partial(self._step, -1)), button("›", partial(self._step, 1))
        for step, name in zip(steps, ("Previous point", "Next point"), strict=True):
            step.setAccessibleName(name)
            step.setToolTip(name)
        menu = QMenu(self)
        menu.addAction("Rename…", self._ask_for_name)
        self._for_a_sounding = (
            menu.addAction("Compare with another program's model…", choose_model),
            menu.addAction("Move the sounding to another job or point…", self._move),
            menu.addAction("Delete the sounding", self._delete_sounding),
        )
        menu.addAction("Delete the point", self._delete)
        self._file_it = button("Move to job…", self._move, "primary")
        self.setLayout(row(steps[0], self.box, steps[1], menu_button("Change", menu), self._file_it, spacing=4))

    def show_choice(self) -> None:
        assessment, candidate = self._open.assessment, self._open.candidate
        if assessment is None or candidate is None:
            return
        if assessment is not self._listed:
            self._listed = assessment
            offer(self.box, {one.id: one.name for one in assessment.candidates}, candidate.id)
        self.box.setCurrentIndex(self.box.findData(candidate.id))
        has_sounding = candidate.point.sounding is not None
        for action in self._for_a_sounding:
            action.setEnabled(has_sounding)
        self._file_it.setVisible(has_sounding and self._open.is_unfiled)

    def _step(self, places: int) -> None:
        self._open.choose(self.box.itemData((self.box.currentIndex() + places) % self.box.count()))

    def _ask_for_name(self) -> None:
        def rename(point_id: str, typed: str) -> None:
            self._open.change(partial(self._open.store.edit, point_id, {"name": typed}))

        if candidate := self._open.candidate:
            ask_for_text(self, "Rename", "Name of the point", candidate.name, partial(rename, candidate.id))

    def _move(self) -> None:
        session, store = self._open.session, self._open.store
        session.saving_typed.emit()
        point = self._open.candidate.point if self._open.candidate else None
        if point is None or (sounding := point.sounding) is None:
            return

        def move(point_id: str) -> None:
            if with_unsaved(session.unsaved, sounding) is not sounding:
                raise InputError("This sounding has a change that is not saved yet, so it cannot be moved.")
            self._open.open(store.move_sounding(sounding.id, point_id))
            stays = f" Its old point, {point.name}, keeps what else it held." if store.holds(point.id) else ""
            session.notified.emit(f"Moved to {store.job(point_id).site}.{stays}")

        ChoosePoint(session, self, "Move to job", "Move", move, leaving=point).open()

    def _delete_sounding(self) -> None:
        assessment, candidate = self._open.assessment, self._open.candidate
        if assessment and candidate and (sounding := candidate.point.sounding):
            self._open.delete(assessment.job.goes_with(sounding.id), f"the sounding {candidate.name}")

    def _delete(self) -> None:
        if candidate := self._open.candidate:
            self._open.delete(candidate.id, candidate.name)
