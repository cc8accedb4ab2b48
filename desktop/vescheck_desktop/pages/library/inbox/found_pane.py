"""What was found in a document, and everything about it that the user may change."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QTableWidget, QTableWidgetItem, QTabWidget, QWidget

from vescheck.app.inbox.inbox import Opened
from vescheck.app.inbox.items import Edits
from vescheck.app.inbox.items import Item as InboxItem
from vescheck.app.office.recording import Change
from vescheck.files.sheets.options import ReadOptions
from vescheck.reports.document import Paragraph, Tone
from vescheck_desktop.office.fields import AreaFields, SourceFields
from vescheck_desktop.office.reviewing import after_a_pause
from vescheck_desktop.pages.library.inbox.stations import StationsView
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.document_view import DocumentView
from vescheck_desktop.widgets.form import Form, combo, offer
from vescheck_desktop.widgets.page_view import fill_table
from vescheck_desktop.widgets.parts import Item, Slot, Text, button, column, panel, row, scrolling
from vescheck_desktop.widgets.reader_question import ask_reader_question


def tone_of(item: InboxItem) -> Tone:
    if item.state == "ready":
        return "good" if item.is_clean else "doubt"
    return "doubt" if item.state == "needs an answer" else "bad" if item.state == "unreadable" else "quiet"


class FoundPane(QWidget):
    edited = Signal(str, object)
    """A document's id, and its `Edits` as they now are."""
    typing = Signal()
    retyped = Signal(int, int, int, str)
    """A table, a row, a column, and that cell's new text."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._opened: Opened | None = None
        self._edits = Edits()
        self._pause = after_a_pause(self, lambda: self._change(self._edits))
        self.title, self.citation, self.status = Text(bold=True), Text(role="quiet"), Text()
        self._questions, self._forms = Slot(4), Slot()
        self.stations = StationsView()
        self.stations.stations.edited.connect(lambda *typed: self._change(self._edits.with_station(*typed)))
        self.review = DocumentView(session)
        self._table, self.cells = combo({}), QTableWidget()
        self._table.setAccessibleName("Table")
        self._table.activated.connect(self._show_cells)
        self.cells.setAccessibleName("The table as it was read")
        self.cells.horizontalHeader().hide()
        self.cells.itemChanged.connect(self._retype)
        self.tabs = QTabWidget()
        self._describing = scrolling(panel(column(self._forms, None, margin=8)))
        self.tabs.tabBar().setProperty("role", "narrow")
        self.tabs.addTab(self.stations, "Stations")
        self.tabs.addTab(self._describing, "Source and place")
        self.tabs.addTab(panel(column(self._table, self.cells, spacing=4)), "Cells")
        self.tabs.addTab(self.review, "Review")
        layout = column(self.title, self.citation, self.status, self._questions, self.tabs, spacing=4)
        layout.setStretchFactor(self.tabs, 1)
        self.setLayout(layout)

    def show_opened(self, opened: Opened, change: Change | None) -> None:
        item, proposal = opened.item, opened.proposal
        if self._opened is None or self._opened.item.id != item.id:
            self._show_forms(opened)
            self.stations.reset()
            self.stations.scrollToTop()
            self.tabs.setCurrentWidget(self._describing if proposal.lacks_description else self.stations)
        self._opened = opened
        if not self._pause.isActive():
            self._edits = item.edits
        self.title.say(proposal.source.title or item.name)
        self.citation.say(proposal.citation)
        self.status.say(proposal.status, tone_of(item))
        self._questions.fill(*self._asked(opened))
        self.stations.show_stations(proposal, item.edits)
        self.review.show_blocks(
            change.blocks if change else [Paragraph([line]) for line in (proposal.detail, *proposal.warnings)]
        )
        names = {str(at): grid.caption or grid.name for at, grid in enumerate(opened.extract.grids)}
        offer(self._table, names, self._table.currentData() if self._table.currentData() in names else "0")
        self._show_cells()

    def flush(self) -> None:
        """Report what has been typed and not yet reported."""
        if self._pause.isActive():
            self._change(self._edits)

    def _change(self, edits: Edits) -> None:
        self._pause.stop()
        self._edits = edits
        if self._opened:
            self.edited.emit(self._opened.item.id, edits)

    def _show_forms(self, opened: Opened) -> None:
        source = SourceFields(opened.proposal.source, brief=True)
        area = AreaFields(self._session.library.reference, opened.proposal.area)
        source.field_changed.connect(partial(self._typed_in, "source", source))
        area.field_changed.connect(partial(self._typed_in, "area", area))
        self._forms.fill(source, area)

    def _typed_in(self, part: str, form: Form, name: str) -> None:
        """Of an area every field is kept, since the form fills some from the others."""
        typed = form.values() if part == "area" else {name: form.value(name)}
        self._edits = self._edits.changed(**{part: getattr(self._edits, part) | typed})
        self.typing.emit()
        self._pause.start()

    def _asked(self, opened: Opened) -> list[Item]:
        proposal, stated, edits = opened.proposal, opened.extract.front.range, self._edits
        asked: list[Item] = []
        if question := proposal.question:
            options = ReadOptions.of(edits.answers)
            asked.append(
                row(
                    button("Answer…", partial(ask_reader_question, self, question, options, self._answered), "primary"),
                    None,
                )
            )
        if any(grid.machine_read for grid in opened.extract.grids):
            asked.append(self._box("I have compared each figure with the picture", "compared"))
        if any("aquifer" in typed for typed in edits.stations.values()):
            asked.append(self._box("The document itself names the aquifers that I ticked", "aquifers_stated"))
        if stated:
            asked += [
                self._box(f"Add its range, {stated.low} to {stated.high} Ω·m", "with_range"),
                Text(f"“{stated.sentence}”", "quiet"),
            ]
        return asked

    def _box(self, text: str, field: str) -> QCheckBox:
        box = QCheckBox(text)
        box.setChecked(getattr(self._edits, field))
        box.toggled.connect(lambda is_on: self._change(self._edits.changed(**{field: is_on})))
        return box

    def _answered(self, options: ReadOptions) -> None:
        self._change(self._edits.changed(answers=options.answers))

    def _show_cells(self) -> None:
        grids = self._opened.extract.grids if self._opened else []
        with QSignalBlocker(self.cells):
            fill_table(self.cells, grids[self._table.currentIndex()].rows if grids else [])

    def _retype(self, cell: QTableWidgetItem) -> None:
        self.retyped.emit(self._table.currentIndex(), cell.row(), cell.column(), cell.text())
