"""Fields that save themselves: after a pause in typing, on leaving one, and on going out of sight."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QComboBox, QFrame, QLayout, QPlainTextEdit

from vescheck.earth.limits import MAX_TYPED
from vescheck.errors import VesCheckError
from vescheck_desktop import theme
from vescheck_desktop.widgets.parts import Field, Text, column, labelled, panel, scrolling

_PAUSE_MS = 500
Input = Field | QPlainTextEdit | QComboBox


class Form(QFrame):
    """Only a field that the user has changed is written, so a form never undoes a change made elsewhere."""

    saved = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.inputs: dict[str, Input] = {}
        self.message = Text(role="bad")
        self.message.hide()
        self._parsers: dict[str, Callable[[Any], object]] = {}
        self._titles: dict[str, str] = {}
        self._refusals: dict[str, str] = {}
        self._changed: list[str] = []
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self.flush)

    def write(self, name: str, value: Any) -> None:
        raise NotImplementedError

    def lay_out(self, content: QLayout) -> None:
        """The message stays in sight however far the fields are scrolled."""
        content.setContentsMargins(2, 0, 10, 0)
        self.setLayout(column(scrolling(panel(content, "sheet")), self.message, spacing=6))

    def line(self, name: str, title: str, hint: str = "", parse: Callable[[str], object] = str.strip) -> QLayout:
        return labelled(title, self.field(name, title, hint, parse))

    def field(self, name: str, title: str, hint: str, parse: Callable[[str], object]) -> Field:
        field = Field(hint)
        field.setMaxLength(MAX_TYPED)
        field.setAccessibleName(title)
        field.textEdited.connect(partial(self._edited, name))
        field.editingFinished.connect(self.flush)
        self._register(name, title, field, parse)
        return field

    def paragraphs(self, name: str, title: str, hint: str = "", lines: int = 3) -> QLayout:
        box = QPlainTextEdit(placeholderText=hint, tabChangesFocus=True)
        box.setFixedHeight(theme.em(1.3 * lines + 1.9))
        box.textChanged.connect(partial(self._edited, name))
        self._register(name, title, box, str.strip)
        return labelled(title, box)

    def choice(self, name: str, title: str, options: Mapping[Any, str]) -> QLayout:
        box = QComboBox()
        for value, text in options.items():
            box.addItem(text, value)
        box.currentIndexChanged.connect(partial(self._edited, name))
        box.currentIndexChanged.connect(self.flush)
        self._register(name, title, box, lambda value: value)
        return labelled(title, box)

    def value(self, name: str) -> Any:
        widget = self.inputs[name]
        if isinstance(widget, QComboBox):
            return widget.currentData()
        return widget.text() if isinstance(widget, Field) else widget.toPlainText()

    def fill(self, values: Mapping[str, Any]) -> None:
        for name, value in values.items():
            widget = self.inputs[name]
            widget.blockSignals(True)
            if isinstance(widget, QComboBox):
                widget.setCurrentIndex(next(i for i in range(widget.count()) if widget.itemData(i) == value))
            elif isinstance(widget, Field):
                widget.setText(value)
            else:
                widget.setPlainText(value)
            widget.blockSignals(False)
        self._changed, self._refusals = [], {}
        self.message.say("")

    def start_typing(self, name: str) -> None:
        if isinstance(field := self.inputs[name], Field):
            field.setFocus()
            field.selectAll()

    def flush(self, *_: object) -> None:
        self._pause.stop()
        changed, self._changed = self._changed, []
        for name in changed:
            self._refusals.pop(name, None)
            try:
                self.write(name, self._parsers[name](self.value(name)))
            except VesCheckError as error:
                self._refusals[name] = f"{self._titles[name]} is not saved. {error}"
        if changed:
            self.message.say("\n".join(self._refusals.values()))
            self.saved.emit()

    def hideEvent(self, event: QHideEvent) -> None:
        self.flush()

    def _register(self, name: str, title: str, widget: Input, parse: Callable[[Any], object]) -> None:
        self.inputs[name], self._titles[name], self._parsers[name] = widget, title, parse

    def _edited(self, name: str, *_: object) -> None:
        self._changed += [] if name in self._changed else [name]
        # Not restarted by each key, so that a long paragraph is saved while it is being typed.
        if not self._pause.isActive() or isinstance(self.inputs[name], Field):
            self._pause.start()
