"""Puts the reader's question to the user, above the top of the table that it is about."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractItemView, QCheckBox, QComboBox, QDialog, QTableWidget, QTableWidgetItem, QWidget

from vescheck.earth.projections import PROJECTIONS
from vescheck.files.sheets.options import NeedsAnswer, ReadOptions, zone_answer
from vescheck.wording import count, listing
from vescheck_desktop import theme
from vescheck_desktop.widgets.parts import Text, button, column, heading, labelled, row

_SUBJECTS = {
    "array": "Array",
    "length_unit": "Lengths are in",
    "ab": "The current electrodes' column holds",
    "mn": "The potential electrodes' column holds",
    "decimal_mark": "Decimal mark",
    "zone": "The eastings and northings are in",
    "datum": "The positions' datum",
}


class ReaderQuestion(QDialog):
    """`answered` gets the options with the answer added, to read again with. No answer is chosen beforehand.

    `file` says which of several the question is about, and `also` is shown beside the buttons.
    """

    def __init__(
        self,
        parent: QWidget,
        question: NeedsAnswer,
        options: ReadOptions,
        answered: Callable[[ReadOptions], object],
        file: str = "",
        also: QWidget | None = None,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("A question about this table")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._question, self._options, self._answered = question, options, answered
        self._go = button("Read it this way", self._answer, "primary")
        self._go.setDefault(True)
        self.preview = _preview(question)
        self.choices: list[QComboBox] = []
        """One box, or for the columns' roles one for each column."""
        title = f"{file}: one thing is not clear" if file else "One thing is not clear"
        layout = column(heading(title), Text(str(question)), self.preview, margin=16)
        if question.option == "columns":
            self._offer_roles()
        else:
            layout.addLayout(row(labelled(_SUBJECTS[question.option], self._choice(None)), None))
        self.for_alike = _for_alike(question.parts[1:])
        if self.for_alike:
            layout.addWidget(self.for_alike)
        layout.addLayout(row(also, None, button("Cancel", self.reject), self._go))
        self.setLayout(layout)
        self._enable()
        if self.choices:
            self.choices[0].setFocus()
        self.resize(theme.em(66), theme.em(36))

    def _offer_roles(self) -> None:
        self.preview.insertRow(0)
        for index in range(self.preview.columnCount()):
            known = self._question.roles[index : index + 1]
            empty = not any(cells[index] for cells in self._question.preview)
            box = self._choice("skip" if empty else known[0] if known else None)
            box.setAccessibleName(f"Column {index + 1}")
            self.preview.setCellWidget(0, index, box)
            self.preview.setColumnWidth(index, max(self.preview.columnWidth(index), theme.em(11)))
            self.preview.setRowHeight(0, box.sizeHint().height())

    def _choice(self, known: str | None) -> QComboBox:
        box = QComboBox(placeholderText="Choose…", maxVisibleItems=16)
        for candidate, label in self._question.labels.items():
            box.addItem(label, candidate)
        if self._question.option == "zone":
            _add_other_zones(box, self._question)
        box.setCurrentIndex(box.findData(known) if known else -1)
        box.view().setMinimumWidth(box.view().sizeHintForColumn(0) + theme.em(3))
        box.currentIndexChanged.connect(self._enable)
        self.choices.append(box)
        return box

    def _enable(self) -> None:
        chosen = {box.currentData() for box in self.choices}
        leaves_something = bool(chosen - {"skip"} or self._question.parts)  # One table of several may be left out.
        self._go.setEnabled(None not in chosen and leaves_something)

    def _answer(self) -> None:
        answer, parts = ",".join(box.currentData() for box in self.choices), self._question.parts
        meant = parts if self.for_alike and self.for_alike.isChecked() else parts[:1]
        options = self._options.answered_for(meant, self._question.option, answer)
        self.accept()
        self._answered(options)


def ask_reader_question(
    parent: QWidget, question: NeedsAnswer, options: ReadOptions, answered: Callable[[ReadOptions], object]
) -> ReaderQuestion:
    dialog = ReaderQuestion(parent, question, options, answered)
    dialog.open()
    return dialog


def _for_alike(parts: Sequence[str]) -> QCheckBox | None:
    if not parts:
        return None
    box = QCheckBox(f"The same for {count(len(parts), 'other table')} with this layout in the file")
    box.setToolTip(theme.tooltip(listing(parts)))
    box.setChecked(True)
    return box


def _add_other_zones(box: QComboBox, question: NeedsAnswer) -> None:
    """For work outside Nigeria, every UTM zone that is not offered already."""
    box.insertSeparator(box.count())
    for projection in PROJECTIONS.values():
        answers = {zone_answer(projection), zone_answer(projection, "WGS 84")}
        if not projection.is_belt and answers.isdisjoint(question.candidates):
            box.addItem(projection.name, zone_answer(projection))


def _preview(question: NeedsAnswer) -> QTableWidget:
    rows = [cells for cells in question.preview if any(cells)]
    table = QTableWidget(len(rows), max(map(len, rows), default=0))
    table.setAccessibleName("The top of the table")
    table.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
    table.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
    table.setTabKeyNavigation(False)
    table.horizontalHeader().hide()
    table.horizontalHeader().setMinimumSectionSize(theme.em(6))
    table.horizontalHeader().setMaximumSectionSize(theme.em(20))
    table.verticalHeader().hide()
    for at, cells in enumerate(rows):
        for index, cell in enumerate(cells):
            item = QTableWidgetItem(cell)
            if cells is question.preview[0]:
                item.setFont(theme.scaled_font(1, bold=True))
            table.setItem(at, index, item)
    table.resizeColumnsToContents()
    return table
