"""The views of the job in sight. Each is made when it is first shown, and filled only while it is."""

from collections.abc import Callable
from functools import cached_property
from typing import Protocol, cast

from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QStackedWidget, QTabBar, QWidget

from vescheck.jobs.assessment import Assessment
from vescheck_desktop.pages.jobs.clashes_pane import ClashesPane
from vescheck_desktop.pages.jobs.forms import JobForm
from vescheck_desktop.pages.jobs.hazards_form import HazardsPane
from vescheck_desktop.pages.jobs.maps import MapsTab
from vescheck_desktop.pages.jobs.open_job import OpenJob
from vescheck_desktop.pages.jobs.point_chooser import PointChooser
from vescheck_desktop.pages.jobs.point_view import PointView
from vescheck_desktop.pages.jobs.points_tab import PointsTab
from vescheck_desktop.pages.jobs.report_tab import ReportTab
from vescheck_desktop.pages.jobs.unpaired import UnpairedPane
from vescheck_desktop.widgets.parts import column, row

TABS = DETAILS, POINTS, POINT, HAZARDS, MAPS, REPORT, TO_PAIR, TO_SETTLE = (
    *("Details", "Points", "One point", "Site hazards", "Maps and sections", "Report", "To pair", "To settle"),
)


class JobView(Protocol):
    def show_job(self, assessment: Assessment) -> None: ...


class JobTabs(QWidget):
    """`empty` stands in for the views of points while the job has none."""

    def __init__(self, open_job: OpenJob, empty: QWidget, choose_model: Callable[[], object]) -> None:
        super().__init__()
        self._open, self._empty = open_job, empty
        self._clashes_seen = 0
        self.bar, self._stack = QTabBar(expanding=False), QStackedWidget()
        self.chooser = PointChooser(open_job, choose_model)
        self._views: dict[str, QWidget] = {}
        self._stack.addWidget(empty)
        for title in TABS:
            self.bar.addTab(title)
        self.bar.setMinimumHeight(self.chooser.sizeHint().height())
        layout = column(row(self.bar, None, self.chooser), self._stack, spacing=8)
        layout.setStretchFactor(self._stack, 1)
        self.setLayout(layout)
        self.bar.setCurrentIndex(TABS.index(POINTS))
        self.bar.currentChanged.connect(self._changed_tab)
        open_job.changed.connect(self._follow_job)
        open_job.chosen.connect(self._fill)

    @property
    def current(self) -> str:
        return TABS[self.bar.currentIndex()]

    def show_tab(self, title: str) -> None:
        self.bar.setCurrentIndex(TABS.index(title))

    @cached_property
    def details(self) -> JobForm:
        return JobForm(self._open)

    @cached_property
    def points(self) -> PointsTab:
        points = PointsTab(self._open)
        points.opened.connect(self._open_point)
        points.place_wanted.connect(self._ask_for_place)
        return points

    @cached_property
    def point(self) -> PointView:
        return PointView(self._open)

    @cached_property
    def report(self) -> ReportTab:
        return ReportTab(self._open.session)

    def _view(self, title: str) -> QWidget:
        if title not in self._views:
            makers: dict[str, Callable[[], QWidget]] = {
                DETAILS: lambda: self.details,
                POINTS: lambda: self.points,
                POINT: lambda: self.point,
                HAZARDS: lambda: HazardsPane(self._open),
                MAPS: lambda: MapsTab(self._open.session),
                REPORT: lambda: self.report,
                TO_PAIR: lambda: UnpairedPane(self._open.session),
                TO_SETTLE: lambda: ClashesPane(self._open),
            }
            self._views[title] = makers[title]()
            self._stack.addWidget(self._views[title])
        return self._views[title]

    def _open_point(self) -> None:
        self.show_tab(POINT)
        self.chooser.box.setFocus()

    def _ask_for_place(self) -> None:
        self.show_tab(DETAILS)
        self.details.start_typing("place")

    def _changed_tab(self) -> None:
        self._open.session.saving_typed.emit()
        self._fill()

    def _follow_job(self) -> None:
        job, clashes = self._open.job, len(self._open.clashes)
        if job is None:
            return
        for title, waiting in ((TO_PAIR, len(job.unpaired)), (TO_SETTLE, clashes)):
            index = TABS.index(title)
            if not waiting and self.current == title:
                self.show_tab(POINTS)
            self.bar.setTabText(index, f"{title} ({waiting})")
            if self.bar.isTabVisible(index) != bool(waiting):
                self.bar.setTabVisible(index, bool(waiting))
        is_new, self._clashes_seen = clashes > self._clashes_seen, clashes
        if is_new and not self._is_typing():
            self.show_tab(TO_SETTLE)
        self._fill()

    def _is_typing(self) -> bool:
        focus = self.window().focusWidget()
        return isinstance(focus, QLineEdit | QPlainTextEdit) and self.isAncestorOf(focus)

    def _fill(self) -> None:
        assessment, title = self._open.assessment, self.current
        if assessment is None:
            return
        self.chooser.setVisible(title == POINT and bool(assessment.candidates))
        if title in (POINTS, POINT, MAPS) and not assessment.candidates:
            self._stack.setCurrentWidget(self._empty)
            return
        view = self._view(title)
        self._stack.setCurrentWidget(view)
        if title == POINT:
            self.chooser.show_choice()
        cast(JobView, view).show_job(assessment)
