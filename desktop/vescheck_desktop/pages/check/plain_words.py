"""Answering what is typed in the question box, and letting the user correct how it was understood."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject

from vescheck.app import ask
from vescheck.errors import InputError
from vescheck.language.ask.understanding import Understanding
from vescheck.rules.answer import Answer
from vescheck.rules.inquiries.inquiry import Topic
from vescheck.wording import number
from vescheck_desktop.pages.check.ask import QuestionBox
from vescheck_desktop.pages.check.assumed import Waiting
from vescheck_desktop.pages.check.form import ReadingForm
from vescheck_desktop.pages.check.understood import SEPARATOR, UnderstoodFields
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.parts import Text, link

Reply = Answer | Callable[[], Answer] | Waiting
"""An answer, the slow work that gives one, or the assumptions that must be accepted first."""


class PlainWords(QObject):
    """A reading fills in the page's own form. Any other question gets fields of its own.

    `show` is given a way to get the reply, and `outdate` is called when the answer in sight no longer applies.
    """

    def __init__(
        self,
        session: Session,
        box: QuestionBox,
        form: ReadingForm,
        show: Callable[[Callable[[], Reply]], object],
        outdate: Callable[[], object],
    ) -> None:
        super().__init__(box)
        self._session, self._box, self._form, self._show, self._outdate = session, box, form, show, outdate
        self._understood: Understanding | None = None
        self._waiting: Waiting | None = None
        self.fields = UnderstoodFields()
        self.fields.kind.activated.connect(self._change_kind)
        self.fields.corrected.connect(self._correct)
        self.fields.entered.connect(self._entered)
        self.fields.edited.connect(self._edited)
        box.understood.fill(self.fields)
        box.text.textChanged.connect(self._forget)
        form.edited.connect(self._edited)
        form.submitted.connect(box.choices.clear)

    def submit(self) -> None:
        """The words are read afresh whenever the library changes, since its places may have."""
        text = self._box.text.toPlainText()
        self._forget()
        self._show(lambda: self._reply(ask.understand(self._session.library, text)))

    def accept(self) -> bool:
        """Answer the question that waits on its assumptions, if one does. No field has changed since it was read."""
        waiting, self._waiting = self._waiting, None
        if waiting:
            waiting.accept()
        return waiting is not None

    def _entered(self) -> None:
        if not self.accept():
            self._correct()

    def _show_plain_form(self) -> None:
        self._understood, self._waiting = None, None
        self._box.choices.clear()
        self._box.understood.hide()
        self._box.or_form.show()
        self._form.show()

    def _forget(self) -> None:
        self._show_plain_form()
        self._outdate()

    def _edited(self) -> None:
        self._waiting = None
        self._box.choices.clear()
        self._outdate()

    def _reply(self, understood: Understanding, *, accepted: bool = False) -> Reply:
        library, self._waiting = self._session.library, None
        understood = ask.completed(library, understood)
        if understood.unclear and understood.unclear.instead and understood.kind != "reading":
            self._show_plain_form()
        else:
            self._show_fields(understood)
        if choices := ask.choices(library, understood):
            links = (link(words, partial(self._take, meant)) for words, meant in choices)
            self._box.choices.fill(Text("Choose one:", "quiet"), *links)
        else:
            self._box.choices.clear()
        if ask.needs_accepting(understood) and not accepted:
            self._waiting = Waiting(
                ask.restatement(library, understood), partial(self._take, understood, accepted=True)
            )
            (self._form.value if understood.kind == "reading" else self.fields.places).setFocus()
            return self._waiting
        work = partial(ask.answer, library, understood)
        return work if ask.takes_long(library, understood) else work()

    def _take(self, meant: Understanding, *, accepted: bool = False) -> None:
        asked_of = self._session.library
        self._show(lambda: self._reply(ask.carried_over(asked_of, self._session.library, meant), accepted=accepted))

    def _show_fields(self, understood: Understanding) -> None:
        self._understood, is_reading = understood, understood.kind == "reading"
        places = f"{SEPARATOR} ".join(map(self._session.library.places.label, understood.places))
        # An apparent resistivity left in the form would be one click from a verdict.
        usable = understood.unclear is None or understood.unclear.is_resistivity
        value = number(understood.value) if understood.value is not None and usable else ""
        self.fields.show_question(understood, places, value)
        self._box.understood.show()
        self._box.or_form.hide()
        self._form.setVisible(is_reading)
        if is_reading:
            self._form.fill(value, places, (understood.top_m, understood.base_m, understood.water_level_m))
            self._form.ground.choose(understood.setting.name if understood.setting else "")
            self._form.set_date(understood.as_of.isoformat() if understood.as_of else "")

    def _change_kind(self) -> None:
        if self._understood and self._understood.kind == "reading":
            self.fields.places.setText(self._form.place.text())
            self.fields.figure.setText(self._form.value.text())
        self._correct()

    def _correct(self) -> None:
        if self._understood is None:
            return
        fields, self._waiting = self.fields, None
        places = fields.places.text().split(SEPARATOR)
        typed = {"figure": fields.figure.text(), "layer": fields.layer.text(), "label": fields.label.text()}
        topic: Topic = fields.topic.currentData() or "overview"
        understood = replace(self._understood, kind=fields.kind.currentData(), topic=topic)

        def reply() -> Reply:
            try:
                return self._reply(ask.corrected(self._session.library, understood, places=places, **typed))
            except InputError as error:
                # The page's own candidates would fill in its form, which is out of sight.
                raise InputError(str(error)) from error

        self._show(reply)
