"""What stands to the right of the list: a job, or one of its points."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QTabWidget, QWidget

from vescheck.app.report import SitingReport
from vescheck.errors import VesCheckError
from vescheck.jobs.checks import Rechecked
from vescheck.jobs.model import Job, Point
from vescheck.jobs.soundings import JobSounding
from vescheck.jobs.versions import Clash
from vescheck.reports.answers import answer_blocks
from vescheck.reports.document import Paragraph
from vescheck.reports.jobs.clashes import clash_title, version_in_words
from vescheck.reports.jobs.points import history_in_words, sounding_in_brief, verdict_in_brief
from vescheck_desktop.pages.reports.job_forms import HazardsForm, JobForm, PositionForm, RecommendationForm
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.document_view import DocumentView
from vescheck_desktop.widgets.parts import Item, Slot, Text, button, column, heading, panel, scrolling, stretched

_NO_CHECK = "No check is saved for this point. Ask on the Check page, then choose Save to job."
_NO_VERDICT = "There is no verdict yet. Open the sounding, tick its aquifer, and say where it was made."


class JobPane(QTabWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._job: Job | None = None
        self._clashes: list[Clash] = []
        self.form, self.preview = JobForm(session), DocumentView(session, "Writing the report…")
        self._to_settle = Slot()
        self.addTab(self.form, "Job")
        self.addTab(self.preview, "Preview of the report")
        self._clashes_tab = self.addTab(scrolling(panel(column(self._to_settle, None), "sheet")), "")
        self.setTabVisible(self._clashes_tab, False)
        self.currentChanged.connect(self.show_preview)
        session.library_changed.connect(self.show_preview)
        session.settings_changed.connect(self.show_preview)

    def show_job(self, job: Job) -> None:
        before, self._job = self._job, job
        self.form.show_job(job)
        if (clashes := self._session.work.store.clashes(job.id)) != self._clashes:
            self._show_clashes(job, clashes)
        if job != before:
            self.preview.show_blocks(())
            self.show_preview()

    def show_preview(self) -> None:
        def refused(error: VesCheckError) -> None:
            self.preview.show_blocks([Paragraph([str(error)], "bad")])

        if self._job is None or self.currentWidget() is not self.preview:
            return
        if self._session.refusal:
            refused(self._session.refusal)
            return
        jobs, job_id = self._session.work.jobs, self._job.id
        self._session.tasks.run(
            lambda progress: SitingReport(jobs, job_id, progress).paper.blocks,
            self.preview.show_blocks,
            refused,
            key="preview",
            owner=self,
        )

    def _show_clashes(self, job: Job, clashes: list[Clash]) -> None:
        self._clashes = clashes
        lines: list[Item] = [
            Text("These were changed in two places at once. The later is used until you choose.", "quiet")
        ]
        for clash in clashes:
            lines.append(Text(clash_title(job, clash), bold=True))
            for version in reversed(clash.versions):
                keep = button("Keep this", partial(self._session.work.store.settle, version))
                lines.append(stretched(Text(version_in_words(job, version)), keep))
        self._to_settle.fill(*lines)
        self.setTabText(self._clashes_tab, f"To settle ({len(clashes)})")
        self.setTabVisible(self._clashes_tab, bool(clashes))
        if clashes and not self.form.isAncestorOf(self.window().focusWidget()):
            self.setCurrentIndex(self._clashes_tab)


class PointPane(QTabWidget):
    deleting = Signal(str, str)
    """The id of a check or sounding, and what to call it."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._listed: object = None
        self.position = PositionForm(session)
        self.recommendation = RecommendationForm(session)
        self.hazards = HazardsForm(session)
        self.forms = self.position, self.recommendation, self.hazards
        self._cards = Slot(spacing=8)
        self.answer = DocumentView(session)
        self._list = scrolling(panel(column(self._cards, None), "sheet"))
        self.answer.add_tool(button("← All checks", partial(self._show_answer, None), "link"), at_left=True)
        self.addTab(panel(column(self._list, self.answer)), "Checks")
        for form, title in zip(self.forms, ("Position", "Recommendation", "Hazards"), strict=True):
            self.addTab(form, title)

    def show_point(self, point: Point, answers: Mapping[str, Rechecked]) -> None:
        for form in self.forms:
            form.show_point(point)
        listed = point.id, point.soundings, [answers.get(check.id) for check in point.checks]
        if listed == self._listed:
            return
        self._listed = listed
        own = {check.id for check in point.saved_checks}
        cards = [self._check_card(answers[check.id], check.id in own) for check in point.checks if check.id in answers]
        cards += [self._sounding_card(sounding) for sounding in point.soundings]
        if not point.checks:
            cards.append(Text(_NO_VERDICT if point.soundings else _NO_CHECK, "quiet"))
        self._cards.fill(*cards)
        self._show_answer(None)

    def _show_answer(self, rechecked: Rechecked | None) -> None:
        answer = rechecked.answer if rechecked else None
        self.answer.show_blocks(answer_blocks(answer) if answer else ())
        self.answer.setVisible(answer is not None)
        self._list.setVisible(answer is None)

    def _check_card(self, rechecked: Rechecked, can_be_deleted: bool) -> QWidget:
        """The verdict on a sounding follows that sounding, and goes only with it."""
        check, (verdict, tone) = rechecked.check, verdict_in_brief(rechecked)
        title = stretched(Text(f"{verdict}: {check.question.place.name}", tone, scale=1.1, bold=True))
        lines = column(title, spacing=4, margin=12)
        if rechecked.answer:
            title.addWidget(button("Show the answer", partial(self._show_answer, rechecked), "link"))
            lines.addWidget(Text(rechecked.answer.headline))
        if can_be_deleted:
            title.addWidget(button("Delete", partial(self.deleting.emit, check.id, "the check"), "link"))
        lines.addWidget(Text(history_in_words(rechecked), "doubt" if rechecked.needs_a_look else "quiet"))
        return panel(lines, "card")

    def _sounding_card(self, sounding: JobSounding) -> QWidget:
        title = stretched(
            heading("Sounding", 1.1),
            button("Open", partial(self._session.revealed.emit, sounding), "link"),
            button("Delete", partial(self.deleting.emit, sounding.id, "the sounding"), "link"),
        )
        return panel(column(title, Text(sounding_in_brief(sounding)), spacing=4, margin=12), "card")
