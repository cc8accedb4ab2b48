"""The question box."""

from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QPlainTextEdit, QSizePolicy, QWidget

from vescheck.errors import InputError
from vescheck.wording import number
from vescheck_desktop.pages.check.understood import SEPARATOR, UnderstoodFields
from vescheck_desktop.widgets.parts import Text, button, clear, column, row

if TYPE_CHECKING:
    from vescheck.app.library import Library
    from vescheck.language.ask.understanding import Understanding
    from vescheck_desktop.pages.check.page import CheckPage, Reply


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

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # With nothing selected here, Ctrl+C is left to the window, which copies the answer.
        if event.matches(QKeySequence.StandardKey.Copy) and not self.textCursor().hasSelection():
            event.ignore()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.entered.emit()
        else:
            super().keyPressEvent(event)


class QuestionBox(QWidget):
    """Above the page's form for a reading, which it fills in. Any other question gets fields of its own."""

    def __init__(self, page: "CheckPage") -> None:
        super().__init__()
        self._page = page
        self._understood: Understanding | None = None
        self.text = _Words("Abeg, 40 ohm-m for Bori, e dey normal?")
        self.text.entered.connect(self.submit)
        self.text.textChanged.connect(self._forget)
        self._choices, self._understood_place = column(spacing=2), column()
        self._or = Text("Or fill in a reading:", "quiet")
        self.text.setAccessibleName("Ask in English or Pidgin")
        title = row(Text("Ask in English or Pidgin", wrap=False), None, button("Ask", self.submit))
        asking = column(title, self.text, spacing=4)
        self.setLayout(column(asking, self._choices, self._understood_place, self._or))
        page.form.edited.connect(self._edited)
        page.form.submitted.connect(lambda: clear(self._choices))

    @cached_property
    def understood(self) -> UnderstoodFields:
        fields = UnderstoodFields()
        fields.kind.activated.connect(self._change_kind)
        fields.corrected.connect(self._correct)
        fields.edited.connect(self._edited)
        self._understood_place.addWidget(fields)
        return fields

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
        if self._understood_place.count():
            self.understood.hide()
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
        from vescheck.language.ask.refusals import NOT_UNDERSTOOD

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
        self._understood, kind = understood, understood.kind
        places = f"{SEPARATOR} ".join(map(self._library.places.label, understood.places))
        # An apparent resistivity left in the form would be one click from a verdict.
        usable = understood.unclear is None or understood.unclear.is_resistivity
        value = number(understood.value) if understood.value is not None and usable else ""
        self.understood.show_question(understood, places, value)
        self._or.hide()
        form = self._page.form
        form.setVisible(kind == "reading")
        if kind == "reading":
            form.fill(value, places, (understood.top_m, understood.base_m, understood.water_level_m))
            form.set_date(understood.as_of.isoformat() if understood.as_of else "")

    def _change_kind(self) -> None:
        if self._understood and self._understood.kind == "reading":
            self.understood.places.setText(self._page.form.place.text())
            self.understood.figure.setText(self._page.form.value.text())
        self._correct()

    def _correct(self) -> None:
        from vescheck.app.ask import corrected

        if (understood := self._understood) is None:
            return
        places = self.understood.places.text().split(SEPARATOR)
        typed = {
            "figure": self.understood.figure.text(),
            "layer": self.understood.layer.text(),
            "label": self.understood.label.text(),
        }
        understood = replace(
            understood, kind=self.understood.kind.currentData(), topic=self.understood.topic.currentData() or "overview"
        )

        def answer() -> "Reply":
            try:
                return self._answer(corrected(self._library, understood, places=places, **typed))
            except InputError as error:
                # The page's own candidates would fill in its form, which is out of sight.
                raise InputError(str(error)) from error

        self._page.ask(answer)
