"""How a question in plain words was understood, as fields that the user can correct."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QWidget

from vescheck.language.ask.understanding import KINDS, TOPICS, Understanding
from vescheck_desktop.widgets.parts import Field, button, column, labelled, panel, row

SEPARATOR = ";"


class UnderstoodFields(QWidget):
    corrected = Signal()
    entered = Signal()
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.kind, self.topic = QComboBox(), QComboBox()
        self.topic.activated.connect(self.corrected)
        self.places = Field(f"Stations or areas, with {SEPARATOR} between")
        self.figure, self.layer, self.label = Field("optional"), Field("aquifer"), Field("optional")
        for field in (self.places, self.figure, self.layer, self.label):
            field.returnPressed.connect(self.entered)
            field.textEdited.connect(self.edited)
        self._topic_row = panel(labelled("About", self.topic))
        self._figure_row = panel(labelled("Figure", self.figure))
        self._layer_row = panel(labelled("Layer", self.layer))
        self._label_row = panel(labelled("Curve type to check", self.label))
        self._fields = panel(
            column(
                labelled("Place", self.places),
                self._topic_row,
                row(self._figure_row, self._layer_row),
                self._label_row,
                button("Answer", self.entered.emit, "primary"),
            )
        )
        self.setLayout(column(labelled("Understood as", self.kind), self._fields))

    def show_question(self, understood: Understanding, places: str, value: str) -> None:
        """Of a reading only the kind is shown, since the page's form has its fields."""
        kind = understood.kind
        _fill(self.kind, KINDS, kind)
        _fill(self.topic, TOPICS.get(kind, {}), understood.topic)
        self.places.setText(places)
        self.figure.setText(value)
        self.layer.setText(str(understood.layer or ""))
        self.label.setText(understood.label or "")
        self._topic_row.setVisible(kind in TOPICS)
        self._layer_row.setVisible(kind in TOPICS)
        self._figure_row.setVisible(kind == "source" or (kind == "compare" and bool(value)))
        self._label_row.setVisible(kind == "label")
        self._fields.setVisible(kind != "reading")
        self.show()


def _fill(box: QComboBox, entries: Mapping[Any, str], chosen: str) -> None:
    box.clear()
    for key, words in entries.items():
        box.addItem(words, key)
    box.setCurrentIndex(max(box.findData(chosen), 0))
