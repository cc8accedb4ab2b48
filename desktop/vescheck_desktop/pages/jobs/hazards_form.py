"""Distances to hazards, for one point or for the whole job."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from vescheck.app.unsaved import FieldKey
from vescheck.jobs.assessment import Assessment
from vescheck.jobs.candidates import Candidate
from vescheck.jobs.hazards import Hazard, HazardCheck, hazard_checks, own_hazard
from vescheck.jobs.model import Distance, Job, Point
from vescheck.jobs.typed import parse_distance
from vescheck.reports.jobs.points import TONES
from vescheck.wording import bare, number
from vescheck_desktop import theme
from vescheck_desktop.pages.jobs.forms import StoredForm, Values
from vescheck_desktop.pages.jobs.open_job import OpenJob
from vescheck_desktop.widgets.parts import Field, Slot, Text, button, column, stretched

_STANDINGS = {"breach": "✗ Breach", "met": "✓ Met", "no published limit": "Recorded"}
_HOW = "Type >100 if you found none within 100 m, and leave blank if not checked."
_FOR_A_POINT = f"Metres to the nearest of each. {_HOW} A grey distance is the whole job's."
_FOR_THE_JOB = f"Metres to the nearest of each, for every point that has no distance of its own. {_HOW}"


class HazardsPane(QWidget):
    """Its rows follow the setting and the job's own hazards."""

    def __init__(self, open_job: OpenJob) -> None:
        super().__init__()
        self._open, self._rows = open_job, Slot()
        self.form: HazardsForm | None = None
        self._name, self._least = Field("Another hazard, such as an abattoir"), Field("Least distance (m)")
        for field, title in ((self._name, "Another hazard"), (self._least, "Its least distance")):
            field.setAccessibleName(title)
            field.returnPressed.connect(self._add)
        self._least.setMaximumWidth(theme.em(11))
        layout = column(self._rows, stretched(self._name, self._least, button("Add the hazard", self._add)), spacing=6)
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def show_job(self, assessment: Assessment) -> None:
        job, settings = assessment.job, {candidate.locality.setting for candidate in assessment.candidates}
        setting = assessment.locality.setting if len(settings) < 2 else None
        self._show(job, job.site, hazard_checks(job, None, setting))

    def show_point(self, assessment: Assessment, candidate: Candidate) -> None:
        self._show(candidate.point, candidate.name, candidate.hazards)

    def _show(self, item: Job | Point, name: str, checks: Sequence[HazardCheck]) -> None:
        hazards = [check.hazard for check in checks]
        if self.form is None or not self.form.suits(hazards):
            before, self.form = self.form, HazardsForm(self._open, hazards, for_the_job=isinstance(item, Job))
            self._rows.fill(self.form)
            if before:
                before.autosave.flush()
        self.form.show_checks(item, name, checks)

    def _add(self) -> None:
        def add(job: Job) -> None:
            key, hazard = own_hazard(job, self._name.text(), self._least.text())
            self._open.store.edit(job.id, {f"own_hazards.{key}": hazard})

        if self._open.job and self._open.change(partial(add, self._open.job)):
            self._name.clear()
            self._least.clear()


class HazardsForm(StoredForm):
    def __init__(self, open_job: OpenJob, hazards: Sequence[Hazard], *, for_the_job: bool) -> None:
        super().__init__(open_job)
        self._hazards, self._item_id = hazards, ""
        self._checks: Sequence[HazardCheck] = ()
        self._standings = {hazard.key: Text(wrap=False) for hazard in hazards}
        self._fields: dict[str, QLineEdit] = {}
        own = open_job.job.own_hazards if open_job.job else {}
        grid = QGridLayout()
        grid.setSpacing(5)
        grid.setColumnStretch(4, 1)
        for line, hazard in enumerate(sorted(hazards, key=lambda hazard: hazard.least_m is None)):
            self._fields[hazard.key] = field = self.field(hazard.key, hazard.name)
            field.setFixedWidth(theme.em(6))
            name = f"{hazard.name} ({number(hazard.least_m)}\xa0m)" if hazard.least_m else hazard.name
            for place, widget in enumerate((Text(name), field, self._standings[hazard.key])):
                grid.addWidget(widget, line, place)
            if for_the_job and hazard.key in own:
                grid.addWidget(button("Remove", partial(self._remove, hazard.key), "link"), line, 3)
        grid.setColumnMinimumWidth(0, theme.em(17 if for_the_job else 8))
        grid.setColumnStretch(0, 0 if for_the_job else 8)
        self._finish(column(Text(_FOR_THE_JOB if for_the_job else _FOR_A_POINT, "quiet"), grid, None))
        self._session.unsaved_changed.connect(self._show_standings)

    def suits(self, hazards: Sequence[Hazard]) -> bool:
        return hazards == self._hazards

    def show_checks(self, item: Job | Point, name: str, checks: Sequence[HazardCheck]) -> None:
        self._item_id, self._checks = item.id, checks
        self._show(item, name, {hazard.key: _as_typed(item.hazards.get(hazard.key)) for hazard in self._hazards})
        for hazard, distance, for_the_job in checks:
            self._fields[hazard.key].setPlaceholderText(_as_typed(distance) if for_the_job else "")
        self._show_standings()

    def changes(self, name: str, typed: Values) -> Values:
        return {f"hazards.{name}": parse_distance(typed[name])}

    def _remove(self, key: str) -> None:
        """Its distances stay stored, and come back if it is added again."""
        if job := self._open.job:
            self._open.change(partial(self._open.store.edit, job.id, {f"own_hazards.{key}": None}))

    def _show_standings(self) -> None:
        """The standing of a stored distance never stands beside another that has been typed over it."""
        for check in self._checks:
            standing, label = check.standing, self._standings[check.hazard.key]
            if self._session.unsaved.get(FieldKey(self._item_id, check.hazard.key)):
                label.say("Not saved", "bad")
            else:
                label.say(_STANDINGS.get(standing, standing.capitalize()), TONES[standing])


def _as_typed(distance: Distance | None) -> str:
    return f"{'>' if distance.beyond else ''}{bare(distance.metres)}" if distance else ""
