"""Forms whose fields are named after those of a form in the core."""

from collections.abc import Mapping
from dataclasses import asdict

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QLineEdit, QWidget

from vescheck.app.office.forms import UNKNOWN_SETTING, AreaForm, RangeForm, SourceForm
from vescheck.reference.model import Reference
from vescheck_desktop.widgets.parts import Field, Item, Text, column, labelled, panel, row


def combo(choices: Mapping[str, str], current: str | None = None) -> QComboBox:
    """`choices` are labels by value. With no `current`, nothing is chosen."""
    box = QComboBox(placeholderText="Choose…", minimumContentsLength=8, maxVisibleItems=16)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    for value, label in choices.items():
        box.addItem(label, value)
    box.setCurrentIndex(box.findData(current))
    return box


def abreast(*fields: QWidget) -> QHBoxLayout:
    """In equal widths, which a box and a line would not take by themselves."""
    layout = row(*fields)
    for index in range(len(fields)):
        layout.setStretch(index, 1)
    return layout


class Form(QWidget):
    changed = Signal()

    def __init__(self, start: Mapping[str, str] | None = None) -> None:
        super().__init__()
        self.inputs: dict[str, QLineEdit | QComboBox] = {}
        self._start = start or {}

    def line(self, name: str, title: str, placeholder: str = "") -> QWidget:
        field = self.inputs[name] = Field(placeholder, self._start.get(name, ""))
        field.setCursorPosition(0)
        field.textChanged.connect(self.changed)
        return panel(labelled(title, field))

    def choice(self, name: str, title: str, choices: Mapping[str, str], *, or_type: str = "") -> QWidget:
        """`or_type` is the hint in a box that also takes something new."""
        box = self.inputs[name] = combo(choices, self._start.get(name))
        if or_type:
            box.setLineEdit(Field(or_type))
            box.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
            box.setEditText(self._start.get(name, ""))
            if completer := box.completer():
                completer.setCompletionMode(completer.CompletionMode.PopupCompletion)
                completer.setFilterMode(Qt.MatchFlag.MatchContains)
        (box.editTextChanged if or_type else box.currentIndexChanged).connect(self.changed)
        return panel(labelled(title, box))

    def lay_out(self, *items: Item) -> None:
        self.setLayout(column(*items, spacing=8))

    def value(self, name: str) -> str:
        field = self.inputs[name]
        if isinstance(field, QLineEdit):
            return field.text()
        return field.currentText() if field.isEditable() else field.currentData() or ""

    def values(self) -> dict[str, str]:
        return {name: self.value(name) for name in self.inputs}

    def fill(self, **values: str) -> None:
        for name, value in values.items():
            field = self.inputs[name]
            if isinstance(field, QLineEdit):
                field.setText(value)
            elif field.isEditable():
                field.setEditText(value)
            else:
                field.setCurrentIndex(field.findData(value))


class SourceFields(Form):
    def __init__(self, start: SourceForm) -> None:
        super().__init__(asdict(start))
        self._kind = start.kind
        if start.kind == "own":
            self.lay_out(
                self.line("title", "Job", "As it should be cited"),
                self.line("authors", "Firm or surveyor"),
                self.line("dated", "Date of the survey", "2026-03-31, or a year"),
                Text("Answers name it as in-house evidence, and can leave it out.", "quiet"),
            )
            return
        self.lay_out(
            self.line("title", "Title"),
            self.line("authors", "Authors", "Okoro, A. B.; Eze, C."),
            abreast(self.line("dated", "Year, or date published", "2021"), self.line("doi", "DOI", "Optional")),
            self.line("journal", "Journal", "Optional"),
            abreast(*(self.line(name, name.capitalize()) for name in ("volume", "issue", "pages", "licence"))),
        )

    def form(self) -> SourceForm:
        return SourceForm(self._kind, **self.values())


class AreaFields(Form):
    def __init__(self, reference: Reference, start: AreaForm) -> None:
        super().__init__(asdict(start))
        settings = {name: name for name in (*map(str, reference.settings), UNKNOWN_SETTING)}
        self.lay_out(
            self.line("name", "Town or area"),
            self.choice("setting", "Geological setting", settings, or_type="Choose one, or name another"),
            Text("Areas in different settings are never pooled. One whose setting is not known stands alone.", "quiet"),
            abreast(self.line("state", "State", "Optional"), self.line("lga", "Local government area", "Optional")),
            self.line("aliases", "Other names", "Optional, separated by semicolons"),
        )

    def form(self) -> AreaForm:
        return AreaForm(**self.values())


class RangeFields(Form):
    def __init__(self, start: RangeForm) -> None:
        super().__init__(asdict(start))
        self.lay_out(
            abreast(self.line("low", "Lowest aquifer resistivity (Ω·m)"), self.line("high", "Highest (Ω·m)")),
            abreast(self.line("printed_in", "Printed in", "Abstract"), self.line("page", "PDF page", "Optional")),
            self.line("soundings", "Number of soundings", "Optional"),
        )

    def form(self) -> RangeForm:
        return RangeForm(**self.values())
