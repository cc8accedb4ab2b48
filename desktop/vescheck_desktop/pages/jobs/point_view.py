"""One point: its curve and layers on the left, and everything else about it on the right."""

from functools import partial

from PySide6.QtWidgets import QSplitter, QStackedWidget, QTabWidget, QWidget

from vescheck.app.soundings import blank_sounding
from vescheck.jobs.assessment import Assessment
from vescheck.jobs.candidates import Candidate
from vescheck.soundings.sounding import Array
from vescheck_desktop import theme
from vescheck_desktop.pages.jobs.borehole_form import BoreholeForm
from vescheck_desktop.pages.jobs.borehole_log import BoreholeLog
from vescheck_desktop.pages.jobs.checks_pane import ChecksPane, has_history
from vescheck_desktop.pages.jobs.drilled_pane import DrilledPane
from vescheck_desktop.pages.jobs.forms import PositionForm
from vescheck_desktop.pages.jobs.hazards_form import HazardsPane
from vescheck_desktop.pages.jobs.open_job import OpenJob
from vescheck_desktop.pages.jobs.sounding.view import SoundingView
from vescheck_desktop.widgets.parts import Text, button, column, heading, panel, row

_NO_SOUNDING = "Add a sheet that has this point's name, move a sounding here, or type its readings."


class PointView(QSplitter):
    def __init__(self, open_job: OpenJob) -> None:
        super().__init__(childrenCollapsible=False, handleWidth=12)
        self._open, session = open_job, open_job.session
        self._shown_id = ""
        self.sounding = sounding = SoundingView(session)
        self.log, self._lone_log = BoreholeLog(session), BoreholeLog(session)
        sounding.pictures.addWidget(self.log)
        self.borehole, self.hazards = BoreholeForm(open_job), HazardsPane(open_job)
        self.position, self.checks = PositionForm(open_job), ChecksPane(open_job)
        self.drilled = DrilledPane(session, sounding.edit)
        self._left, self.tabs = QStackedWidget(), QTabWidget()
        self._left.addWidget(sounding)
        self._left.addWidget(self._without_a_sounding())
        self.tabs.tabBar().setProperty("role", "narrow")
        self._of_the_sounding = sounding.verdict, sounding.readings, sounding.notes
        panes = *self._of_the_sounding, self.borehole, self.hazards, self.position, self.drilled, self.checks
        titles = "Verdict", "Readings", "Notes", "Borehole", "Hazards", "Position", "Drilled", "Checks"
        for pane, title in zip(panes, titles, strict=True):
            self.tabs.addTab(pane, title)
        self.addWidget(self._left)
        self.addWidget(self.tabs)
        self.setSizes([theme.em(54), theme.em(36)])
        self.tabs.currentChanged.connect(self._show_pane)
        sounding.edited.connect(open_job.load)
        sounding.flagged.connect(
            lambda flags: self.tabs.setTabText(1, f"Readings ({flags} ⚠)" if flags else "Readings")
        )
        sounding.width_wanted.connect(self._widen)
        session.library_changed.connect(self._judge_again)

    def show_job(self, assessment: Assessment) -> None:
        candidate = self._open.candidate
        if candidate is None:
            return
        stored, is_another = candidate.point.sounding, candidate.id != self._shown_id
        had_none, self._shown_id = self._left.currentIndex() == 1, candidate.id
        if stored:
            self.sounding.show_sounding(candidate.point, stored, candidate.locality.setting)
        self._left.setCurrentIndex(0 if stored else 1)
        before = self.tabs.currentWidget()
        self.tabs.blockSignals(True)
        self._offer_tabs(candidate)
        if stored and not self.sounding.sounding.measured.readings and (is_another or had_none):
            self.tabs.setCurrentWidget(self.sounding.readings)
        elif not self.tabs.isTabVisible(self.tabs.indexOf(before)):
            self.tabs.setCurrentWidget(self.sounding.verdict if stored else self.checks)
        self.tabs.blockSignals(False)
        self._show_pane()

    def _offer_tabs(self, candidate: Candidate) -> None:
        offered: dict[QWidget, bool] = dict.fromkeys(self._of_the_sounding, candidate.point.sounding is not None)
        for pane, shown in (offered | {self.checks: has_history(candidate)}).items():
            if self.tabs.isTabVisible(index := self.tabs.indexOf(pane)) != shown:
                self.tabs.setTabVisible(index, shown)

    def _show_pane(self) -> None:
        """Only the one in sight is filled."""
        assessment, candidate, pane = self._open.assessment, self._open.candidate, self.tabs.currentWidget()
        if assessment is None or candidate is None:
            return
        if isinstance(pane, BoreholeForm | HazardsPane | PositionForm | DrilledPane | ChecksPane):
            pane.show_point(assessment, candidate)
        hole = self.drilled.hole if pane is self.drilled else None
        shows_log = pane is self.borehole or hole is not None
        if candidate.point.sounding is None:
            self._lone_log.show_point(candidate, hole)
        elif shows_log:
            self.log.show_point(candidate, hole)
        self.sounding.pictures.setCurrentWidget(self.log if shows_log else self.sounding.curve)

    def _judge_again(self) -> None:
        if self._open.session.ready and self.sounding.sounding.id:
            self.sounding.show_result()

    def _widen(self, wanted: int) -> None:
        """Large text takes width from the right rather than hide the depths."""
        left, right = self.sizes()
        if 0 < left < wanted:
            self.setSizes([wanted, max(1, left + right - wanted)])

    def _without_a_sounding(self) -> QWidget:
        arrays: tuple[Array, ...] = ("schlumberger", "wenner")
        starts = (button(f"Type a {array.capitalize()} sounding", partial(self._begin, array)) for array in arrays)
        layout = column(heading("This point has no sounding"), Text(_NO_SOUNDING, "quiet"), row(*starts, None))
        layout.addWidget(self._lone_log, 1)
        return panel(layout)

    def _begin(self, array: Array) -> None:
        candidate = self._open.candidate
        if candidate and self._open.change(partial(self._open.store.add_sounding, candidate.id, blank_sounding(array))):
            self.sounding.readings.spacing.setFocus()
