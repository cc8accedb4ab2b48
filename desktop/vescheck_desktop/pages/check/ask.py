"""The question box, and the fields that show how a question was understood."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QComboBox, QPlainTextEdit, QSizePolicy, QWidget

from vescheck.errors import InputError
from vescheck.wording import number
from vescheck_desktop.widgets.parts import Field, Text, button, clear, column, labelled, panel, row

if TYPE_CHECKING:
    from vescheck.app.library import Library
    from vescheck.questions.understanding import Understanding
    from vescheck_desktop.pages.check.page import CheckPage, Reply

_SEPARATOR = ";"


class _Words(QPlainTextEdit):
    """Three lines that wrap, so that the whole question stays in sight. Enter asks it."""

    entered = Signal()

    def __init__(self, placeholder: str) -> None:
        super().__init__()
        self.setPlaceholderText(placeholder)
        self.setTabChangesFocus(True)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(1, 3 * self.fontMetrics().lineSpacing() + 24)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent):
            # With nothing selected here, Ctrl+C is left to the window, which copies the answer.
            if event.matches(QKeySequence.StandardKey.Copy) and not self.textCursor().hasSelection():
                event.ignore()
                return False
            if event.type() == QEvent.Type.KeyPress and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
                self.entered.emit()
                return True
        return super().event(event)


class QuestionBox(QWidget):
    """Above the page's form for a reading, which it fills in. Any other question gets fields of its own."""

    def __init__(self, page: "CheckPage") -> None:
        super().__init__()
        self._page = page
        self._understood: Understanding | None = None
        self.text = _Words("Abeg, 40 ohm-m for Bori, e dey normal?")
        self.text.entered.connect(self.submit)
        self.text.textChanged.connect(self._forget)
        self.kind, self.topic = QComboBox(), QComboBox()
        self.kind.activated.connect(self._change_kind)
        self.topic.activated.connect(self._correct)
        self.places = Field(f"Stations or areas, with {_SEPARATOR} between")
        self.figure, self.layer, self.label = Field("optional"), Field("aquifer"), Field("optional")
        for field in (self.places, self.figure, self.layer, self.label):
            field.returnPressed.connect(self._correct)
            field.textEdited.connect(self._edited)
        self._kind_row = panel(labelled("Understood as", self.kind))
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
                button("Answer", self._correct, "primary"),
            )
        )
        self._choices = column(spacing=2)
        self._or = Text("Or fill in a reading:", "quiet")
        self.text.setAccessibleName("Ask in English or Pidgin")
        title = row(Text("Ask in English or Pidgin", wrap=False), None, button("Ask", self.submit))
        asking = column(title, self.text, spacing=4)
        self.setLayout(column(asking, self._choices, self._kind_row, self._fields, self._or))
        self._kind_row.hide()
        self._fields.hide()
        page.form.edited.connect(self._edited)
        page.form.submitted.connect(lambda: clear(self._choices))

    def submit(self) -> None:
        """The words are read afresh whenever the library changes, since its places may have."""
        text = self.text.toPlainText()

        def answer() -> "Reply":
            from vescheck.app.ask import understand

            return self._answer(understand(self._library, text))

        self._forget()
        self._page.ask(answer)

    def try_example(self, text: str) -> None:
        self.text.setPlainText(text)
        self.submit()

    def reset(self) -> None:
        self.text.clear()
        self._show_plain_form()

    def _show_plain_form(self) -> None:
        self._understood = None
        clear(self._choices)
        self._kind_row.hide()
        self._fields.hide()
        self._or.show()
        self._page.form.show()

    @property
    def _library(self) -> "Library":
        return self._page.session.library

    def _forget(self) -> None:
        self._show_plain_form()
        self._page.outdate()

    def _edited(self) -> None:
        clear(self._choices)
        self._page.outdate()

    def _answer(self, understood: "Understanding") -> "Reply":
        from vescheck.app import ask
        from vescheck.questions.refusals import NOT_UNDERSTOOD

        understood = ask.completed(self._library, understood)
        if understood.unclear == NOT_UNDERSTOOD:
            self._show_plain_form()
        else:
            self._show(understood)
        clear(self._choices)
        if choices := ask.choices(self._library, understood):
            self._choices.addWidget(Text("Choose one:", "quiet"))
        for words, meant in choices:
            choice = button(words, partial(self._take, meant), "link")
            choice.setMinimumWidth(1)
            self._choices.addWidget(choice)
        work = partial(ask.answer, self._library, understood)
        return work if ask.takes_long(self._library, understood) else work()

    def _take(self, meant: "Understanding") -> None:
        from vescheck.app.ask import carried_over

        asked_of = self._library
        self._page.ask(lambda: self._answer(carried_over(asked_of, self._library, meant)))

    def _show(self, understood: "Understanding") -> None:
        from vescheck.questions.understanding import KINDS, TOPICS

        self._understood, kind = understood, understood.kind
        places = f"{_SEPARATOR} ".join(map(self._library.places.label, understood.places))
        # An apparent resistivity left in the form would be one click from a verdict.
        usable = understood.unclear is None or understood.unclear.is_resistivity
        value = number(understood.value) if understood.value is not None and usable else ""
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
        self._kind_row.show()
        self._or.hide()
        form = self._page.form
        form.setVisible(kind == "reading")
        if kind == "reading":
            form.fill(value, places, (understood.top_m, understood.base_m, understood.water_level_m))
            form.set_date(understood.as_of.isoformat() if understood.as_of else "")

    def _change_kind(self) -> None:
        if self._understood and self._understood.kind == "reading":
            self.places.setText(self._page.form.place.text())
            self.figure.setText(self._page.form.value.text())
        self._correct()

    def _correct(self) -> None:
        from vescheck.app.ask import corrected

        if (understood := self._understood) is None:
            return
        places = self.places.text().split(_SEPARATOR)
        typed = {"figure": self.figure.text(), "layer": self.layer.text(), "label": self.label.text()}
        understood = replace(understood, kind=self.kind.currentData(), topic=self.topic.currentData() or "overview")

        def answer() -> "Reply":
            try:
                return self._answer(corrected(self._library, understood, places=places, **typed))
            except InputError as error:
                # The page's own candidates would fill in its form, which is out of sight.
                raise InputError(str(error)) from error

        self._page.ask(answer)


def _fill(box: QComboBox, entries: Mapping[Any, str], chosen: str) -> None:
    box.clear()
    for key, words in entries.items():
        box.addItem(words, key)
    box.setCurrentIndex(max(box.findData(chosen), 0))
