"""Named fields, for dialogs and for pages alike."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QLineEdit, QPlainTextEdit, QWidget

from vescheck_desktop import theme
from vescheck_desktop.widgets.parts import Field, Item, column, labelled, panel, row

Input = QLineEdit | QPlainTextEdit | QComboBox


def combo(choices: Mapping[Any, str], current: object = "") -> QComboBox:
    """`choices` are labels by value. If `current` is none of them, nothing is chosen."""
    box = QComboBox(placeholderText="Choose…", minimumContentsLength=8, maxVisibleItems=16)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    for value, label in choices.items():
        box.addItem(label, value)
    _choose(box, current)
    return box


def offer(box: QComboBox, labels: Mapping[str, str], current: str) -> None:
    """`labels` are by value. The box is refilled only if they differ, so that an open list stays open."""
    if [(box.itemData(index), box.itemText(index)) for index in range(box.count())] != list(labels.items()):
        box.clear()
        for value, label in labels.items():
            box.addItem(label, value)
    box.setCurrentIndex(box.findData(current))


def abreast(*fields: QWidget) -> QHBoxLayout:
    """In equal widths, which a box and a line would not take by themselves."""
    layout = row(*fields)
    for index in range(len(fields)):
        layout.setStretch(index, 1)
    return layout


class Form(QWidget):
    """`start` holds what the fields show at first, by name."""

    changed = Signal()
    field_changed = Signal(str)
    """The name of the field, with each `changed`."""

    def __init__(self, start: Mapping[str, Any] | None = None) -> None:
        super().__init__()
        self.inputs: dict[str, Input] = {}
        self._start = start or {}

    def field(self, name: str, title: str, placeholder: str = "") -> Field:
        """One line, without a label of its own."""
        field = Field(placeholder, self._start.get(name, ""))
        field.setCursorPosition(0)
        field.textChanged.connect(partial(self._on_change, name))
        self._add(name, title, field)
        return field

    def line(self, name: str, title: str, placeholder: str = "") -> QWidget:
        return panel(labelled(title, self.field(name, title, placeholder)))

    def paragraphs(self, name: str, title: str, placeholder: str = "", lines: int = 3) -> QWidget:
        box = QPlainTextEdit(self._start.get(name, ""), placeholderText=placeholder, tabChangesFocus=True)
        box.setFixedHeight(theme.em(1.3 * lines + 1.9))
        box.textChanged.connect(partial(self._on_change, name))
        self._add(name, title, box)
        return panel(labelled(title, box))

    def choice(self, name: str, title: str, choices: Mapping[Any, str], *, or_type: str = "") -> QWidget:
        """`or_type` is the hint in a box that also takes something new."""
        box = combo(choices, self._start.get(name, ""))
        if or_type:
            box.setLineEdit(Field(or_type))
            box.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
            box.setEditText(self._start.get(name, ""))
            if completer := box.completer():
                completer.setCompletionMode(completer.CompletionMode.PopupCompletion)
                completer.setFilterMode(Qt.MatchFlag.MatchContains)
        (box.editTextChanged if or_type else box.currentIndexChanged).connect(partial(self._on_change, name))
        self._add(name, title, box)
        return panel(labelled(title, box))

    def adopt(self, name: str, title: str, field: QLineEdit | QComboBox) -> QWidget:
        """A field of some special kind, as one of the form's."""
        (field.textChanged if isinstance(field, QLineEdit) else field.currentIndexChanged).connect(
            partial(self._on_change, name)
        )
        self._add(name, title, field)
        return panel(labelled(title, field))

    def lay_out(self, *items: Item) -> None:
        self.setLayout(column(*items, spacing=8))

    def value(self, name: str) -> Any:
        """A field's text, or the value of a box's choice. With nothing chosen, that is empty text."""
        field = self.inputs[name]
        if isinstance(field, QLineEdit):
            return field.text()
        if isinstance(field, QPlainTextEdit):
            return field.toPlainText()
        if field.isEditable():
            return field.currentText()
        return field.currentData() if field.currentIndex() >= 0 else ""

    def values(self) -> dict[str, Any]:
        return {name: self.value(name) for name in self.inputs}

    def fill(self, **values: Any) -> None:
        for name, value in values.items():
            field = self.inputs[name]
            if isinstance(field, QLineEdit):
                field.setText(value)
            elif isinstance(field, QPlainTextEdit):
                field.setPlainText(value)
            elif field.isEditable():
                field.setEditText(value)
            else:
                _choose(field, value)

    def _add(self, name: str, title: str, field: Input) -> None:
        field.setAccessibleName(title)
        self.inputs[name] = field

    def _on_change(self, name: str, *_: object) -> None:
        self.field_changed.emit(name)
        self.changed.emit()


def _choose(box: QComboBox, value: object) -> None:
    box.setCurrentIndex(next((index for index in range(box.count()) if box.itemData(index) == value), -1))
