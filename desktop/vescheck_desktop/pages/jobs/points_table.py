"""A job's points as one table, which sorts by any column and is ranked by dragging."""

from collections.abc import Sequence
from typing import Any, get_args

from PySide6.QtCore import QMimeData, QModelIndex, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from vescheck.jobs.assessment import Assessment
from vescheck.jobs.candidates import Candidate
from vescheck.reports.document import Tone
from vescheck.reports.jobs.measures import MEASURES, UNKNOWN, Measure
from vescheck.reports.jobs.points import DECISIONS, hazard_tally, verdict_word
from vescheck.soundings.aquifer import Protection
from vescheck.wording import natural_key
from vescheck_desktop import theme
from vescheck_desktop.theme import tooltip
from vescheck_desktop.widgets.browser import Index
from vescheck_desktop.widgets.cell_table import CellTable, Flag, Role, figure, suggested, table_view

Cell = dict[int, Any]
RANK, NAME = 0, 1
_SORTS_BY = Role.UserRole
"""None sorts last, whichever way the column is sorted."""
_ROWS = "application/x-vescheck-rows"
_BEST_TONE_FIRST: tuple[Tone, ...] = ("good", "plain", "doubt", "bad", "quiet")
_DECISION_TONES: dict[object, Tone] = {"drill": "good", "reserve": "plain", "reject": "bad", None: "quiet"}


class PointsTable(CellTable):
    HEADER = (
        *("Rank", "Point", "Decision", "Curve\ntype"),
        *(f"{measure.short_name}\n({measure.unit})" for measure in MEASURES),
        *("Protection", "Verdict", "Hazards"),
    )
    FIGURES = (RANK, *range(4, 4 + len(MEASURES)))
    dropped = Signal(list)
    """The ids of all the points, in the order that a drag has left them."""

    def __init__(self, parent: QAbstractItemView | None = None) -> None:
        super().__init__(parent)
        self.ids: list[str] = []
        """That of each row's point."""
        self._cells: dict[str, Sequence[Cell]] = {}
        self._sorted_by = NAME, Qt.SortOrder.AscendingOrder

    def show(self, assessment: Assessment) -> None:
        self._cells = {candidate.id: _cells(assessment, candidate) for candidate in assessment.preferred}
        self.sort(*self._sorted_by)

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._sorted_by = column, order
        keys = {point_id: cells[column].get(_SORTS_BY) for point_id, cells in self._cells.items()}
        known = {point_id: key for point_id, key in keys.items() if key is not None}
        self.ids = sorted(known, key=known.__getitem__, reverse=order == Qt.SortOrder.DescendingOrder)
        self.ids += [point_id for point_id in keys if point_id not in known]
        self._replace([self._cells[point_id] for point_id in self.ids])
        self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(self.HEADER) - 1)

    def moved(self, rows: Sequence[int], before_row: int) -> list[str]:
        """The ids, with those of some rows put before another."""
        staying = [(row, point_id) for row, point_id in enumerate(self.ids) if row not in rows]
        return [
            *(point_id for row, point_id in staying if row < before_row),
            *(self.ids[row] for row in sorted(rows)),
            *(point_id for row, point_id in staying if row >= before_row),
        ]

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> object:
        if role == Role.ToolTipRole and section in self.FIGURES[1:]:
            return MEASURES[self.FIGURES[1:].index(section)].name
        heading = super().headerData(section, orientation, role)
        if role == Role.DisplayRole and heading and section == self._sorted_by[0]:
            return f"{heading} {'▲' if self._sorted_by[1] == Qt.SortOrder.AscendingOrder else '▼'}"
        return heading

    def flags(self, index: Index) -> Qt.ItemFlag:
        """A row is dropped between two others, never on one."""
        return super().flags(index) | Flag.ItemIsDragEnabled if index.isValid() else Flag.ItemIsDropEnabled

    def mimeTypes(self) -> list[str]:
        return [_ROWS]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        data = QMimeData()
        data.setData(_ROWS, " ".join({self.ids[index.row()] for index in indexes}).encode())
        return data

    def dropMimeData(self, data: QMimeData, action: Qt.DropAction, row: int, column: int, parent: Index) -> bool:
        dragged = bytes(data.data(_ROWS).data()).decode().split()
        rows = [place for place, point_id in enumerate(self.ids) if point_id in dragged]
        if rows:
            self.dropped.emit(self.moved(rows, len(self.ids) if row < 0 else row))
        return bool(rows)


def points_view(model: PointsTable) -> QTableView:
    view = table_view(model, "Points")
    view.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
    view.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
    view.setDragDropMode(QAbstractItemView.DragDropMode.DragDrop)
    view.setDragDropOverwriteMode(False)
    view.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
    header = view.horizontalHeader()
    # Columns are fitted when the rows change, and not at every look at them.
    header.setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
    header.setSectionsClickable(True)
    # Where large text leaves no room for every column, it is the derived figures that are scrolled to.
    for place, name in enumerate(("Verdict", "Hazards"), model.HEADER.index("Decision") + 1):
        header.moveSection(header.visualIndex(model.HEADER.index(name)), place)
    view.setProperty("role", "spaced")
    return view


def _cells(assessment: Assessment, candidate: Candidate) -> list[Cell]:
    profile, rank = candidate.profile, assessment.rank_of(candidate)
    cover = profile.cover if profile else None
    of_the_aquifer = [
        _words(cover.protection.capitalize(), get_args(Protection).index(cover.protection))
        if cover
        else _words(UNKNOWN, None),
        _verdict(candidate),
    ]
    rank_cell = figure(str(rank)) | {_SORTS_BY: rank, Role.ToolTipRole: tooltip(assessment.reason_for(candidate))}
    curve_type = profile.curve_type if profile else None
    return [
        suggested(rank_cell) if assessment.job.unranked else rank_cell,
        _name(candidate, needs_a_look(assessment, candidate)),
        _toned(DECISIONS[candidate.decision], _DECISION_TONES[candidate.decision]),
        _words(curve_type or UNKNOWN, curve_type),
        *(_measure(measure, candidate) for measure in MEASURES),
        *(map(suggested, of_the_aquifer) if profile and profile.aquifer_is_suggested else of_the_aquifer),
        _toned(*hazard_tally(candidate.hazards)),
    ]


def needs_a_look(assessment: Assessment, candidate: Candidate) -> list[str]:
    """Whatever about a point should be read before it is relied on."""
    saved = [
        "A saved answer is unverified." if one.origin == "unverified" else "A saved answer has changed."
        for one in candidate.checks
        if one.needs_a_look
    ]
    return [*assessment.queries(candidate), *candidate.concerns, *dict.fromkeys(saved)]


def _words(text: str, sorts_by: object) -> Cell:
    return {Role.DisplayRole: text, _SORTS_BY: sorts_by}


def _toned(text: str, tone: Tone) -> Cell:
    colour = getattr(theme.colours(), "text" if tone == "plain" else tone)
    return _words(text, (_BEST_TONE_FIRST.index(tone), text)) | {Role.ForegroundRole: QColor(colour)}


def _name(candidate: Candidate, doubts: Sequence[str]) -> Cell:
    cell = _words(f"{candidate.name} ⚠" if doubts else candidate.name, natural_key(candidate.name))
    return cell | {Role.ToolTipRole: tooltip(" ".join([f"{candidate.name}.", *doubts]))}


def _measure(measure: Measure, candidate: Candidate) -> Cell:
    cell = figure(measure.text(candidate)) | {_SORTS_BY: measure.value(candidate)}
    is_suggested = measure.follows_the_aquifer and candidate.profile and candidate.profile.aquifer_is_suggested
    return suggested(cell) if is_suggested else cell


def _verdict(candidate: Candidate) -> Cell:
    if candidate.answer is None:
        return _words(UNKNOWN, None)
    word, tone = verdict_word(candidate)
    short, with_a_warning, _ = word.partition(",")
    cell = _toned(f"{short} ⚠" if with_a_warning else word, tone)
    return cell | {Role.ToolTipRole: tooltip(candidate.answer.headline)}
