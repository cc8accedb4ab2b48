"""Choosing the point of a job that a check or a sounding is to go to, making either on the way."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QDialog, QWidget

from vescheck.earth.position import Location, Position
from vescheck.errors import VesCheckError
from vescheck.jobs.model import UNFILED, Point
from vescheck.jobs.typed import parse_accuracy, parse_elevation, parse_name
from vescheck.parsing.positions import parse_location
from vescheck.rules.question import ReadingQuestion
from vescheck.wording import bare
from vescheck_desktop import theme
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.parts import Field, Text, button, column, labelled, panel, row


def save_check(session: Session, parent: QWidget, question: ReadingQuestion) -> None:
    def save(point_id: str) -> None:
        session.work.jobs.save_check(point_id, question)
        session.notified.emit(f"Saved to {session.work.store.job(point_id).site}. It is on the Jobs page.")

    location = Location(*question.place) if isinstance(question.place, Position) else None
    ChoosePoint(session, parent, "Save to job", "Save", save, location=location).open()


class ChoosePoint(QDialog):
    """It starts on a new point of the job that was changed last. `chosen` is given the point's id, and may refuse.

    `leaving` is the point that a sounding is being moved from, whose name and place a new point starts with.
    """

    def __init__(
        self,
        session: Session,
        parent: QWidget,
        title: str,
        verb: str,
        chosen: Callable[[str], object],
        *,
        location: Location | None = None,
        leaving: Point | None = None,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(theme.em(40))
        self._store, self._chosen, self._leaving = session.work.store, chosen, leaving
        self._location = leaving.location if leaving else location
        self.job, self.point = QComboBox(), QComboBox()
        self.site, self.client, self.name = Field("Village, school or compound"), Field("Optional"), Field()
        self.position = Field("Optional: degrees, UTM or a belt", self._location.text if self._location else "")
        self.elevation = Field("Optional", bare(leaving.elevation_m) if leaving else "")
        self.accuracy = Field("Optional", bare(leaving.accuracy_m) if leaving else "")
        self._new_job = panel(row(labelled("Site", self.site), labelled("Client", self.client)))
        self._new_point = panel(
            column(
                row(labelled("Name of the point", self.name), labelled("Position", self.position)),
                row(labelled("Elevation (m)", self.elevation), labelled("GPS accuracy (m)", self.accuracy)),
            )
        )
        self.message = Text()
        go = button(verb, self.submit, "primary")
        go.setDefault(True)
        job, point = labelled("Job", self.job), labelled("Candidate point", self.point)
        buttons = row(None, button("Cancel", self.reject), go)
        self.setLayout(column(job, self._new_job, point, self._new_point, self.message, None, buttons, margin=20))
        self.job.currentIndexChanged.connect(self._offer_points)
        self.point.currentIndexChanged.connect(self._show_choice)
        try:
            self._offer_jobs()
            # A sounding that an earlier version had both open and saved most likely belongs where it was saved.
            for earlier in leaving.sounding.leave_out if leaving and leaving.sounding else ():
                if self._store.holds(earlier) and self._store.job(earlier).site != UNFILED:
                    self._select(self._store.job(earlier).id, earlier)
        except VesCheckError as error:
            self.message.say(str(error), "bad")
        (self.name if self.job.currentData() else self.site).setFocus()

    def submit(self) -> None:
        try:
            self._chosen(self.point.currentData() or self._add_point())
        except VesCheckError as error:
            self.message.say(str(error), "bad")
        else:
            self.accept()

    def _add_point(self) -> str:
        """Everything typed is read before anything is made, so a refusal leaves no half-made job."""
        typed = self.position.text()
        unchanged = self._location is not None and typed == self._location.text
        fields: dict[str, Any] = {
            "name": parse_name(self.name.text()),
            "location": self._location if unchanged else parse_location(typed),
            "elevation_m": parse_elevation(self.elevation.text()),
            "accuracy_m": parse_accuracy(self.accuracy.text()),
        }
        job_id = self.job.currentData() or self._store.add_job(self.site.text(), client=self.client.text().strip())
        point_id = self._store.add_point(job_id, **fields)
        # Should the next step be refused, a second try must not make them again.
        self._offer_jobs()
        self._select(job_id, point_id)
        return point_id

    def _select(self, job_id: str, point_id: str) -> None:
        self.job.setCurrentIndex(self.job.findData(job_id))
        self.point.setCurrentIndex(self.point.findData(point_id))

    def _offer_jobs(self) -> None:
        self.job.clear()
        for job in self._store.jobs():
            if job.site != UNFILED:
                self.job.addItem(job.title, job.id)
        self.job.addItem("New job…")

    def _offer_points(self) -> None:
        self.point.clear()
        self.point.addItem("New point…")
        try:
            job = self._store.job(self.job.currentData()) if self.job.currentData() else None
        except VesCheckError as error:
            self.message.say(str(error), "bad")
            return
        for point in job.points if job else ():
            if self._leaving is None or point.id != self._leaving.id:
                self.point.addItem(point.name, point.id)
        if self._leaving:
            self.name.setText(self._leaving.name)
        else:
            self.name.setText(job.next_point_name if job else "VES 1")

    def _show_choice(self) -> None:
        point_id = self.point.currentData()
        self._new_job.setVisible(not self.job.currentData())
        self._new_point.setVisible(not point_id)
        replaces = bool(point_id and self._leaving and self._store.point(point_id).sounding)
        warning = "This replaces the point's sounding. Job → Bring back undoes that."
        self.message.say(warning if replaces else "", "doubt")
