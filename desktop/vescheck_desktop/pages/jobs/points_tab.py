"""The table of points, with what is offered for them and what the consultant decides."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QItemSelection, QItemSelectionModel, Qt, Signal
from PySide6.QtWidgets import QDialog, QWidget

from vescheck.jobs.accepting import accept_all
from vescheck.jobs.assessment import Assessment
from vescheck.jobs.model import Decision
from vescheck.jobs.ranking import METHOD
from vescheck.reports.document import Line, Paragraph, Strong, TableBlock
from vescheck.reports.jobs.points import DECISIONS
from vescheck.wording import count
from vescheck_desktop import theme
from vescheck_desktop.pages.jobs.open_job import OpenJob
from vescheck_desktop.pages.jobs.points_table import NAME, RANK, PointsTable, needs_a_look, points_view
from vescheck_desktop.widgets.document_view import DocumentView
from vescheck_desktop.widgets.parts import Text, button, column, panel, row, scrolling, stretched

_WIDEST_NAME_EM = 14
_ASCENDING = Qt.SortOrder.AscendingOrder


class PointsTab(QWidget):
    opened = Signal()
    """The chosen point is to be shown."""
    place_wanted = Signal()

    def __init__(self, open_job: OpenJob) -> None:
        super().__init__()
        self._open = open_job
        self._shown: Assessment | None = None
        self._selected: list[str] = []
        self._following = False
        """True while the selection is being put back, which is then no choice of the user's."""
        self.table = PointsTable()
        self.view = points_view(self.table)
        self.table.setParent(self.view)
        self._state, self._about, self._doubts = Text(role="quiet"), Text(), Text(role="doubt")
        self._place = button("Say where the job is", self.place_wanted.emit, "primary")
        self._accept = button("Accept all suggestions", self._accept_all, "primary")
        self._accept.setToolTip("Take every suggested aquifer, lithology and depth, and the order if there is none yet")
        offers = stretched(self._state, self._place, self._accept, button("Suggested order…", self._offer_order))
        details = scrolling(panel(column(self._about, self._doubts, None, spacing=2)))
        details.setFixedHeight(theme.em(4.4))
        self.setLayout(column(offers, self.view, details, self._tools(), spacing=6))
        header = self.view.horizontalHeader()
        header.sortIndicatorChanged.connect(self._sort)
        self.view.selectionModel().selectionChanged.connect(self._on_selection)
        self.view.activated.connect(self.opened)
        self.table.dropped.connect(self._rank, Qt.ConnectionType.QueuedConnection)
        open_job.session.appearance_changed.connect(self._fill, Qt.ConnectionType.QueuedConnection)

    def show_job(self, assessment: Assessment) -> None:
        before, self._shown = self._shown, assessment
        if before is None or (before.job.id, before.job.unranked) != (assessment.job.id, assessment.job.unranked):
            self.view.horizontalHeader().setSortIndicator(NAME if assessment.job.unranked else RANK, _ASCENDING)
        if before is not assessment:
            self._fill()
            self._show_offers(assessment)
        self._show_choice()

    def _tools(self) -> QWidget:
        decisions = [button(text, partial(self._decide, key)) for key, text in DECISIONS.items()]
        moves = button("Move up", partial(self._move, -1)), button("Move down", partial(self._move, 1))
        opener, deleter = button("Open the point", self.opened.emit), button("Delete point", self._delete)
        tools = row(opener, *decisions, *moves, None, deleter)
        for index in (1, 2 + len(decisions)):
            tools.insertSpacing(index, 14)
        return panel(tools)

    def _fill(self) -> None:
        if self._shown is None:
            return
        self._following = True
        self.table.show(self._shown)
        self._following = False
        self._fit_columns()

    def _fit_columns(self) -> None:
        self.view.verticalHeader().setDefaultSectionSize(theme.em(1.85))
        self.view.resizeColumnsToContents()
        self.view.setColumnWidth(NAME, min(self.view.columnWidth(NAME), theme.em(_WIDEST_NAME_EM)))

    def _sort(self, column: int, order: Qt.SortOrder) -> None:
        self.table.sort(column, order)
        self._fit_columns()
        self._show_choice()

    def _show_offers(self, assessment: Assessment) -> None:
        sounded = [candidate for candidate in assessment.candidates if candidate.point.sounding]
        unplaced = sum(candidate.locality.setting is None for candidate in sounded)
        suggests = any(candidate.has_suggestions for candidate in sounded) or assessment.job.unranked
        state = f"{count(len(assessment.candidates), 'point')}. Drag a row to rank it."
        if unplaced:
            state += f" The ground is not known at {unplaced}, so no aquifer is suggested there."
        elif suggests:
            state += " What is in italics is only suggested."
        self._state.setText(state)
        self._place.setVisible(bool(unplaced))
        if self._accept.hasFocus() and not suggests:
            self.view.setFocus()
        self._accept.setVisible(suggests and unplaced < len(sounded))

    def _show_choice(self) -> None:
        """Select the chosen point's row, with any others that were selected along with it."""
        candidate, assessment = self._open.candidate, self._shown
        if candidate is None or assessment is None or candidate.id not in self.table.ids:
            return
        if candidate.id not in self._selected:
            self._selected = [candidate.id]
        rows = QItemSelection()
        for place, point_id in enumerate(self.table.ids):
            if point_id in self._selected:
                rows.select(self.table.index(place, 0), self.table.index(place, self.table.columnCount() - 1))
        self._following = True
        selection, flags = self.view.selectionModel(), QItemSelectionModel.SelectionFlag
        if self.view.currentIndex().row() != (current := self.table.ids.index(candidate.id)):
            selection.setCurrentIndex(self.table.index(current, NAME), flags.NoUpdate)
        if set(self._selected_ids()) != set(self._selected):
            selection.select(rows, flags.ClearAndSelect)
        self._following = False
        self._about.setText(f"{candidate.name}. {assessment.reason_for(candidate)}")
        warnings = candidate.answer.warnings if candidate.answer else ()
        self._doubts.say(" ".join([*needs_a_look(assessment, candidate), *warnings]))

    def _selected_ids(self) -> list[str]:
        return [self.table.ids[index.row()] for index in self.view.selectionModel().selectedRows()]

    def _on_selection(self) -> None:
        if self._following or not (selected := self._selected_ids()):
            return
        self._selected, current = selected, self.table.ids[self.view.currentIndex().row()]
        self._open.choose(current if current in selected else selected[0])

    def _decide(self, decision: Decision | None) -> None:
        self._open.change(partial(self._open.store.decide, self._selected, decision))

    def _delete(self) -> None:
        if candidate := self._open.candidate:
            self._open.delete(candidate.id, candidate.name)

    def _move(self, places: int) -> None:
        rows = [place for place, point_id in enumerate(self.table.ids) if point_id in self._selected]
        if rows:
            self._rank(self.table.moved(rows, min(rows) - 1 if places < 0 else max(rows) + 2))

    def _rank(self, point_ids: Sequence[str]) -> None:
        """The order in sight becomes the order of preference. If it was another column's, that can be undone."""
        job, header = self._open.job, self.view.horizontalHeader()
        by_rank = (header.sortIndicatorSection(), header.sortIndicatorOrder()) == (RANK, _ASCENDING)
        if job and self._open.change(partial(self._open.store.rank, job.id, point_ids)):
            header.setSortIndicator(RANK, _ASCENDING)
            if not by_rank:
                undo = partial(self._restore_order, job.id, {"order": job.order, "unranked": job.unranked})
                self._open.notice.tell("The points are now ranked in the order shown.", ("Undo", undo))

    def _restore_order(self, job_id: str, fields: dict[str, object]) -> None:
        self._open.notice.clear()
        self._open.change(partial(self._open.store.edit, job_id, fields))

    def _accept_all(self) -> None:
        if job := self._open.job:
            jobs = self._open.session.work.jobs
            self._open.session.saving_typed.emit()
            self._open.session.tasks.run(
                lambda progress: accept_all(jobs.store, jobs.assessed(job.id, progress)),
                lambda _: self._open.load(),
                title="Accepting the suggestions",
                owner=self,
            )

    def _offer_order(self) -> None:
        if self._shown is None:
            return
        suggested = self._shown.suggested_order
        rows: list[list[Line]] = [
            [[str(rank)], [Strong(one.name)], [reason]] for rank, (one, reason) in enumerate(suggested, 1)
        ]
        dialog, view = QDialog(self), DocumentView(self._open.session)
        view.show_blocks([TableBlock(("Rank", "Point", "Why"), rows), Paragraph([METHOD], "quiet")])
        dialog.setWindowTitle("Suggested order")
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.accepted.connect(partial(self._rank, [ranked.candidate.id for ranked in suggested]))
        buttons = row(None, button("Close", dialog.reject), button("Use this order", dialog.accept, "primary"))
        dialog.setLayout(column(view, buttons, margin=16))
        dialog.resize(self.window().size() * 0.8)
        dialog.open()
