"""Saving a check or a sounding to a point of a job, making either on the way."""

from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QDialog, QWidget

from vescheck.app.jobs import Jobs
from vescheck.earth.limits import MAX_TYPED
from vescheck.earth.position import Location, Position
from vescheck.errors import VesCheckError
from vescheck.jobs.model import SavedSounding
from vescheck.jobs.typed import parse_accuracy, parse_elevation, parse_name
from vescheck.parsing.positions import parse_location
from vescheck.rules.question import ReadingQuestion
from vescheck_desktop import theme
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.parts import Field, Text, button, column, labelled, panel, row


class SaveToJobDialog(QDialog):
    """It starts on `point_id` if that is given, and else on a new point, called `name`, of the latest job."""

    saved = Signal(str)
    """The point's id."""

    def __init__(
        self,
        session: Session,
        parent: QWidget | None,
        *,
        question: ReadingQuestion | None = None,
        sounding: SavedSounding | None = None,
        name: str | None = None,
        point_id: str | None = None,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Save to job")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(theme.em(40))
        self._session, self._jobs = session, Jobs(session.workspace, session.library)
        self._question, self._sounding, self._name = question, sounding, (name or "")[:MAX_TYPED]
        self._asked_at = question.place if question and isinstance(question.place, Position) else None
        self.job, self.point = QComboBox(), QComboBox()
        self.site, self.client, self.name = Field("Village, school or compound"), Field("Optional"), Field()
        self.position = Field("Optional: decimal, DMS or UTM", str(self._asked_at or ""))
        self.elevation, self.accuracy = Field("Optional"), Field("Optional")
        self._new_job = panel(row(labelled("Site", self.site), labelled("Client", self.client)))
        self._new_point = panel(
            column(
                row(labelled("Name of the point", self.name), labelled("Position (WGS 84)", self.position)),
                row(labelled("Elevation (m)", self.elevation), labelled("GPS accuracy (m)", self.accuracy)),
            )
        )
        self.message = Text()
        save = button("Save", self.save, "primary")
        save.setDefault(True)
        job, point = labelled("Job", self.job), labelled("Candidate point", self.point)
        buttons = row(None, button("Cancel", self.reject), save)
        self.setLayout(column(job, self._new_job, point, self._new_point, self.message, None, buttons, margin=20))
        self.job.currentIndexChanged.connect(self._offer_points)
        self.point.currentIndexChanged.connect(self._show_choice)
        try:
            self._offer_jobs(point_id)
        except VesCheckError as error:
            self.message.say(str(error), "bad")
        (self.name if self.job.currentData() else self.site).setFocus()

    def save(self) -> None:
        try:
            point_id = self.point.currentData() or self._add_point()
            self._jobs.save(point_id, self._question, self._sounding)
            job = self._jobs.store.job(point_id)
        except VesCheckError as error:
            self.message.say(str(error), "bad")
            return
        self._session.notified.emit(f"Saved to {job.site}. It is on the Reports page.")
        self.saved.emit(point_id)
        self.accept()

    def _add_point(self) -> str:
        """Everything typed is read before anything is made, so a refusal leaves no half-made job."""
        store, job_id = self._jobs.store, self.job.currentData()
        location = parse_location(self.position.text())
        if self._asked_at and self.position.text() == str(self._asked_at):
            location = Location(latitude=self._asked_at.latitude, longitude=self._asked_at.longitude)
        fields: dict[str, Any] = {
            "name": parse_name(self.name.text()),
            "location": location,
            "elevation_m": parse_elevation(self.elevation.text()),
            "accuracy_m": parse_accuracy(self.accuracy.text()),
        }
        job_id = job_id or store.add_job(self.site.text(), client=self.client.text().strip())
        point_id = store.add_point(job_id, **fields)
        self._offer_jobs(point_id)
        return point_id

    def _offer_jobs(self, point_id: str | None) -> None:
        store = self._jobs.store
        self.job.clear()
        for job in store.jobs():
            self.job.addItem(f"{job.site}, for {job.client}" if job.client else job.site, job.id)
        self.job.addItem("New job…")
        if point_id and store.holds(point_id):
            self.job.setCurrentIndex(self.job.findData(store.job(point_id).id))
            self.point.setCurrentIndex(self.point.findData(point_id))

    def _offer_points(self) -> None:
        job = self._jobs.store.job(self.job.currentData()) if self.job.currentData() else None
        self.point.clear()
        self.point.addItem("New point…")
        for point in job.points if job else ():
            self.point.addItem(point.name, point.id)
        self.name.setText(self._name or (job.next_point_name if job else "VES 1"))

    def _show_choice(self) -> None:
        point_id = self.point.currentData()
        self._new_job.setVisible(not self.job.currentData())
        self._new_point.setVisible(not point_id)
        replaces = bool(point_id and self._sounding and self._jobs.store.point(point_id).sounding)
        warning = "This replaces the point's sounding. The Reports page can bring the old one back."
        self.message.say(warning if replaces else "", "doubt")
