"""Add a survey, in three steps: the source and area, the figures, and the review."""

from dataclasses import asdict, replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QDialog, QStackedWidget, QTabWidget, QWidget

from vescheck.app.office.areas import AreaForm
from vescheck.app.office.forms import RangeForm, SourceForm
from vescheck.app.office.layer_tables import StationEntry
from vescheck.app.office.promotion import job_entries, job_source
from vescheck.app.office.recording import Change, Edit
from vescheck.app.office.surveys import Survey, add_survey, plan_survey
from vescheck.errors import InputError, VesCheckError
from vescheck.jobs.model import JobSummary
from vescheck.progress import Progress
from vescheck.reference.records import RangeBody, StationBody
from vescheck.reports.library import area_in_words
from vescheck_desktop import theme
from vescheck_desktop.office.fields import AreaFields, RangeFields, SourceFields
from vescheck_desktop.office.layers_step import LayersStep
from vescheck_desktop.office.reviewing import ReviewPane, fit
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.form import Form, combo
from vescheck_desktop.widgets.parts import Text, button, column, confirm, heading, labelled, panel, row, scrolling

_STEPS = ("Where is it from?", "What does it say?", "What would change?")
_NEW, _JOB = "new:", "job:"


class AddSurvey(QDialog):
    def __init__(
        self, session: Session, parent: QWidget, *, source: str = _NEW, area: str = _NEW, job: str = ""
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Add a survey")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAcceptDrops(True)
        self._session, self._from_job = session, False
        reference = session.library.reference
        sources = sorted(reference.sources.values(), key=lambda known: known.short)
        areas = sorted(reference.areas.values(), key=lambda known: known.name)
        new_sources = {_NEW: "A new source"}
        self.source = combo(new_sources | {known.id: f"{known.short}: {known.title}" for known in sources}, source)
        self.area = combo({_NEW: "A new area"} | {one.id: f"{one.name}: {area_in_words(one)}" for one in areas}, area)
        self.new_source = SourceFields(SourceForm())
        self.new_area, self.range = AreaFields(reference, AreaForm()), RangeFields(RangeForm())
        self.layers = LayersStep(session, self._described)
        self.pane = ReviewPane(session, self._edit, "Add to the library")
        self.problem, self._title = Text(role="doubt"), heading("", 1.3)
        self._back, self._next = button("Back", partial(self._go, -1)), button("Next", partial(self._go, 1), "primary")

        self.kinds = QTabWidget()
        self.kinds.addTab(self.layers, "Layer tables")
        self.range.setMaximumWidth(theme.em(40))
        purpose = Text("For a survey that gives only its lowest and highest aquifer resistivity.", "quiet")
        self.kinds.addTab(panel(column(purpose, self.range, None)), "Only a range")
        self._steps = QStackedWidget()
        for step in (self._describing(), self.kinds, self.pane):
            self._steps.addWidget(step)
        footer = row(self.pane.footer, self.problem, button("Cancel", self.reject), self._back, self._next)
        footer.addWidget(self.pane.save_button)
        footer.setStretch(1, 1)
        self.setLayout(column(self._title, self._steps, footer, margin=16))

        self.source.currentTextChanged.connect(self._source_chosen)
        self.area.currentIndexChanged.connect(self._show_fields)
        self.layers.changed.connect(self._show_state)
        self.kinds.currentChanged.connect(self._show_state)
        for form in self._forms():
            form.changed.connect(self.problem.clear)
        self.pane.saved.connect(self._saved)
        self._show_fields()
        self._show_state()
        fit(self, 96, 54)
        store = session.work.store
        session.tasks.run(lambda _: store.jobs(), partial(self._offer_jobs, job), self._say, owner=self)
        self.open()

    def open_file(self, path: Path) -> None:
        self.kinds.setCurrentWidget(self.layers)
        self.layers.open_file(path)
        self._from_job = False
        if self._steps.currentWidget() is self.pane:
            self._go(-1)
        elif self._steps.currentIndex() == 0:
            self.problem.setText(f"{path.name} is read in the next step. First say where it is from.")

    def reject(self) -> None:
        if self.layers.has_input or any(any(form.values().values()) for form in self._forms()):
            confirm(self, "Close without adding this survey?", "Discard it", partial(self.done, 0))
        else:
            super().reject()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        self.open_file(Path(next(url for url in event.mimeData().urls() if url.isLocalFile()).toLocalFile()))

    def _forms(self) -> tuple[Form, ...]:
        return self.new_source, self.new_area, self.range

    def _describing(self) -> QWidget:
        source = column(labelled("Source", self.source), self.new_source, None, margin=16)
        area = column(labelled("Area", self.area), self.new_area, None, margin=16)
        halves = row(panel(source, "card"), panel(area, "card"), spacing=14)
        halves.setStretch(0, 1)
        halves.setStretch(1, 1)
        return scrolling(panel(halves))

    def _offer_jobs(self, wanted: str, jobs: list[JobSummary]) -> None:
        for index, job in enumerate(jobs, 1):
            self.source.insertItem(index, f"The soundings of the job {job.title}", _JOB + job.id)
            if job.id == wanted:
                self.source.setCurrentIndex(index)

    def _source_chosen(self) -> None:
        self._show_fields()
        chosen, jobs = self.source.currentData(), self._session.work.jobs
        self._session.tasks.drop(self)
        if self._from_job:
            self._from_job = False
            self.layers.use([], "")

        def promoted(progress: Progress) -> tuple[SourceForm, list[StationEntry]]:
            job = jobs.interpreted(chosen.removeprefix(_JOB), progress)
            return job_source(job), job_entries(job)

        if chosen.startswith(_JOB):
            self._session.tasks.run(promoted, self._promote, self._say, key=self, owner=self)

    def _promote(self, job: tuple[SourceForm, list[StationEntry]]) -> None:
        self.new_source.fill(**asdict(job[0]))
        self.layers.use(job[1], "the job's soundings")
        self._from_job = True

    def _show_fields(self) -> None:
        chosen = self.source.currentData()
        self.new_source.setVisible(chosen == _NEW or chosen.startswith(_JOB))
        self.new_area.setVisible(self.area.currentData() == _NEW)
        self.problem.clear()

    def _described(self) -> Survey:
        source = self.source.currentData() if self.new_source.isHidden() else self.new_source.form()
        area = self.area.currentData() if self.new_area.isHidden() else self.new_area.form()
        return Survey(source, area)

    def _survey(self) -> Survey:
        if self.kinds.currentWidget() is self.layers:
            return replace(self._described(), entries=self.layers.model.entries)
        return replace(self._described(), range=self.range.form())

    def _edit(self) -> Edit:
        return partial(add_survey, survey=self._survey(), may_replace=True)

    def _go(self, steps: int) -> None:
        step, library = self._steps.currentIndex() + steps, self._session.library
        if steps > 0:
            survey = replace(self._survey(), entries=()) if step == 2 else self._described()
            try:
                plan_survey(library, self._session.workspace.draft(library, ""), survey)
            except InputError as error:
                self._say(error)
                return
        self._steps.setCurrentIndex(step)
        if step == 1:
            self.layers.check()
            self.layers.paste.setFocus()
        elif step == 2:
            self.pane.show_blocks(())
            self.pane.review()
        self._show_state()

    def _show_state(self) -> None:
        step, preview = self._steps.currentIndex(), self.layers.preview
        at_layers = step == 1 and self.kinds.currentWidget() is self.layers
        refusal = preview.plan.refusal if at_layers and preview else None
        self._title.setText(f"Add a survey, step {step + 1} of {len(_STEPS)}: {_STEPS[step]}")
        self.problem.setText(refusal or "")
        self._back.setEnabled(step > 0)
        self._next.setEnabled(not at_layers or (preview is not None and not refusal))
        self._next.setVisible(step < 2)
        self._next.setDefault(step == 0)
        self.pane.footer.setVisible(step == 2)
        self.pane.save_button.setVisible(step == 2)

    def _say(self, error: VesCheckError) -> None:
        self.problem.setText(str(error))

    def _saved(self, change: Change) -> None:
        session = self._session
        bodies = (record.body for record in change.draft.records)
        area_id = next(body.area for body in bodies if isinstance(body, StationBody | RangeBody))
        if session.ready:
            session.revealed.emit(session.library.reference.areas[area_id])
        session.notified.emit("Added. It travels in the next snapshot that you export.")
        self.accept()
