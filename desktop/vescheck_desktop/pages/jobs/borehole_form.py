"""A point's recommendation. Its depths start from the suggested ones."""

from functools import partial

from PySide6.QtWidgets import QGridLayout

from vescheck.jobs.assessment import Assessment
from vescheck.jobs.candidates import Candidate
from vescheck.jobs.model import Job, Point, Recommendation
from vescheck.jobs.typed import parse_note
from vescheck.parsing.typed import parse_depth
from vescheck.reports.jobs.points import DECISIONS, DEPTHS
from vescheck.wording import bare
from vescheck_desktop.pages.jobs.forms import StoredForm, Values
from vescheck_desktop.pages.jobs.open_job import OpenJob
from vescheck_desktop.widgets.parts import Text, button, column, stretched

_SHORTER = {"target_top_m": "Target from", "target_base_m": "Target to"}
_IN_PAIRS = (
    *("target_top_m", "target_base_m", "screen_top_m", "screen_base_m"),
    *("seal_base_m", "casing_base_m", "total_depth_m"),
)


class BoreholeForm(StoredForm):
    def __init__(self, open_job: OpenJob) -> None:
        super().__init__(open_job)
        self._candidate: Candidate | None = None
        self._concerns, self._whose = Text(role="bad"), Text(role="quiet")
        decision = self.choice("decision", "Your recommendation", {None: DECISIONS[None]} | DECISIONS)
        self._take = button("Use the suggested depths", self._take_suggested, "link")
        depths = QGridLayout()
        depths.setSpacing(6)
        for place, name in enumerate(_IN_PAIRS):
            depths.addWidget(self.line(name, f"{_SHORTER.get(name, DEPTHS[name])} (m)"), *divmod(place, 2))
        depths.addWidget(self.line("lithology", "Expected lithology"), *divmod(len(_IN_PAIRS), 2))
        remarks = self.paragraphs("remarks", "Remarks", "Why this point, or why not", 2)
        self._finish(
            column(decision, self._concerns, stretched(self._whose, self._take), depths, remarks, None, spacing=6)
        )

    def show_point(self, assessment: Assessment, candidate: Candidate) -> None:
        self._candidate, suggested = candidate, candidate.suggested_depths
        values = {name: bare(value) if name in DEPTHS else value for name, value in candidate.plan}
        self._show(candidate.point, candidate.name, values)
        self._concerns.say("\n".join(f"⚠ {concern}" for concern in candidate.concerns))
        if candidate.depths_are_suggested:
            self._whose.setText("These are only suggested.")
        else:
            self._whose.setText("" if suggested else "No depths are suggested here.")
        self._take.setEnabled(suggested is not None and suggested.depths != candidate.point.recommendation.depths)

    def write(self, item: Job | Point, name: str, typed: Values) -> None:
        if name == "decision":
            self._open.store.decide([item.id], typed[name])
        else:
            super().write(item, name, typed)

    def changes(self, name: str, typed: Values) -> Values:
        """Changing one suggested depth makes the others the user's own too."""
        if name not in DEPTHS:
            return {f"recommendation.{name}": parse_note(typed[name])}
        shown = self._candidate
        from_suggested = shown and shown.depths_are_suggested
        return {f"recommendation.{each}": parse_depth(typed[each]) for each in (DEPTHS if from_suggested else [name])}

    def _take_suggested(self) -> None:
        if (candidate := self._candidate) and (suggested := candidate.suggested_depths):
            self.inputs["decision"].setFocus()
            self._open.change(partial(self._open.store.edit, candidate.id, _every_depth(suggested)))


def _every_depth(plan: Recommendation) -> Values:
    return {f"recommendation.{name}": getattr(plan, name) for name in DEPTHS}
