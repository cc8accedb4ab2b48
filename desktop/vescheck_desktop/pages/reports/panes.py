"""What stands to the right of the list: a job, or one of its points."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout, QTabWidget, QWidget

from vescheck.app.jobs import Jobs
from vescheck.app.report import SitingReport
from vescheck.errors import VesCheckError
from vescheck.jobs.checks import Rechecked, history_in_words
from vescheck.jobs.model import Job, Point, SavedSounding
from vescheck.jobs.store import JobStore
from vescheck.jobs.versions import Version
from vescheck.reports.answers import answer_blocks
from vescheck.reports.document import Paragraph
from vescheck.reports.jobs.clashes import clash_title, version_in_words
from vescheck.reports.jobs.points import verdict_in_brief
from vescheck.wording import count
from vescheck_desktop.pages.reports.job_forms import HazardsForm, JobForm, PositionForm, RecommendationForm
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.document_view import DocumentView
from vescheck_desktop.widgets.parts import Text, button, clear, column, heading, panel, row, scrolling


class JobPane(QTabWidget):
    settled = Signal()

    def __init__(self, session: Session, store: JobStore) -> None:
        super().__init__()
        self._session, self._store, self._job_id = session, store, ""
        self.form, self.preview = JobForm(store), DocumentView(session, "Writing the report…")
        self._clashes = column()
        self.addTab(self.form, "Job")
        self.addTab(self.preview, "Preview of the report")
        self._clashes_tab = self.addTab(scrolling(panel(column(self._clashes, None), "sheet")), "")
        self.currentChanged.connect(self._preview)

    def show_job(self, job: Job) -> None:
        self._job_id, clashes = job.id, self._store.clashes(job.id)
        self.form.show_job(job)
        clear(self._clashes)
        self._clashes.addWidget(
            Text("These were changed on two computers. The later is used until you choose.", "quiet")
        )
        for clash in clashes:
            self._clashes.addWidget(Text(clash_title(job, clash), bold=True))
            for version in reversed(clash.versions):
                keep = button("Keep this", partial(self._settle, version))
                self._clashes.addLayout(_stretched(Text(version_in_words(job, version)), keep))
        self.setTabText(self._clashes_tab, f"To settle ({len(clashes)})")
        self.setTabVisible(self._clashes_tab, bool(clashes))
        if clashes:
            self.setCurrentIndex(self._clashes_tab)
        self._preview()

    def _settle(self, version: Version) -> None:
        self._store.settle(version)
        self.settled.emit()

    def _preview(self) -> None:
        def refused(error: VesCheckError) -> None:
            self.preview.show_blocks([Paragraph([str(error)], "bad")])

        if self.currentWidget() is self.preview:
            jobs, job_id = Jobs(self._session.workspace, self._session.library), self._job_id
            self.preview.show_blocks(())
            self._session.tasks.run(
                lambda _: SitingReport(jobs, job_id).paper.blocks,
                self.preview.show_blocks,
                refused,
                key="preview",
                owner=self,
            )


class PointPane(QTabWidget):
    deleting = Signal(str, str)
    """The id of a check or sounding, and what to call it."""

    def __init__(self, session: Session, store: JobStore) -> None:
        super().__init__()
        self._session = session
        self.position, self.recommendation, self.hazards = self.forms = (
            PositionForm(store),
            RecommendationForm(store),
            HazardsForm(store),
        )
        self._saved = column(spacing=8)
        self.answer = DocumentView(session)
        self._list = scrolling(panel(column(self._saved, None), "sheet"))
        self.answer.tools.insertWidget(0, button("← All checks", partial(self._show_answer, None), "link"))
        self.addTab(panel(column(self._list, self.answer)), "Checks")
        for form, title in zip(self.forms, ("Position", "Recommendation", "Hazards"), strict=True):
            self.addTab(form, title)

    def show_point(self, point: Point, answers: dict[str, Rechecked]) -> None:
        for form in self.forms:
            form.show_point(point)
        clear(self._saved)
        for check in point.checks:
            self._saved.addWidget(self._check_card(answers[check.id]))
        for saved in point.soundings:
            self._saved.addWidget(self._sounding_card(point, saved))
        if not point.checks:
            advice = "No check is saved for this point. Ask on the Check page, then choose Save to job."
            self._saved.addWidget(Text(advice, "quiet"))
        self._show_answer(None)

    def _show_answer(self, rechecked: Rechecked | None) -> None:
        answer = rechecked.answer if rechecked else None
        self.answer.show_blocks(answer_blocks(answer) if answer else ())
        self.answer.setVisible(answer is not None)
        self._list.setVisible(answer is None)

    def _check_card(self, rechecked: Rechecked) -> QWidget:
        check, (verdict, tone) = rechecked.check, verdict_in_brief(rechecked)
        title = Text(f"{verdict}: {check.question.place.name}", tone, scale=1.1, bold=True)
        actions = [button("Delete", partial(self.deleting.emit, check.id, "the check"), "link")]
        if rechecked.answer:
            actions.insert(0, button("Show the answer", partial(self._show_answer, rechecked), "link"))
        headline = [Text(rechecked.answer.headline)] if rechecked.answer else []
        history = Text(history_in_words(rechecked), "doubt" if rechecked.needs_a_look else "quiet")
        return panel(column(_stretched(title, *actions), *headline, history, spacing=4, margin=12), "card")

    def _sounding_card(self, point: Point, saved: SavedSounding) -> QWidget:
        alone = point.model_copy(update={"soundings": (saved,)})
        actions = (
            button("Open", partial(self._session.revealed.emit, alone), "link"),
            button("Delete", partial(self.deleting.emit, saved.id, "the sounding"), "link"),
        )
        aquifer = f"Layer {saved.aquifer_layer} is the aquifer." if saved.aquifer_layer else "No aquifer is chosen."
        summary = (
            f"{count(len(saved.sounding.readings), 'reading')}, fitted by {count(saved.model.layer_count, 'layer')} "
            f"with a misfit of {saved.rms_percent:.1f}%. {aquifer}"
        )
        title = heading(f"Sounding: {saved.sounding.name or point.name}", 1.1)
        return panel(column(_stretched(title, *actions), Text(summary), spacing=4, margin=12), "card")


def _stretched(first: QWidget, *others: QWidget) -> QLayout:
    layout = row(first, *others)
    layout.setStretch(0, 1)
    return layout
