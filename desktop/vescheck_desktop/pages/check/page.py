"""The page that the window opens on. Only its fields are loaded before the first paint."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget

from vescheck.earth.position import Position
from vescheck.errors import InputError, VesCheckError
from vescheck.places.model import Town
from vescheck_desktop import theme
from vescheck_desktop.pages.check.ask import QuestionBox
from vescheck_desktop.pages.check.assumed import Waiting, assumed_view
from vescheck_desktop.pages.check.form import ReadingForm
from vescheck_desktop.pages.check.welcome import welcome
from vescheck_desktop.pages.page import Page
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.parts import Field, Slot, Text, column, link, panel, row, scrolling

if TYPE_CHECKING:
    from vescheck.rules.answer import Answer
    from vescheck_desktop.pages.check.answer_view import AnswerView
    from vescheck_desktop.pages.check.plain_words import PlainWords, Reply


class CheckPage(Page):
    answered = Signal()
    """`answer` has changed, perhaps to None."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.answer: Answer | None = None
        self._ask_again: Callable[[], object] | None = None
        self.form = ReadingForm()
        self.form.submitted.connect(self._submit_form)
        self.form.edited.connect(self.outdate)
        self.message = Text(role="bad")
        self.message.hide()
        self._candidates = Slot(spacing=2)
        self.question = QuestionBox()
        self.question.submitted.connect(self._submit_question)
        self.question.text.textChanged.connect(self.outdate)
        self.inputs = column(self.question, self.form, self.message, self._candidates, None, margin=16)
        self._inputs_card = panel(column(scrolling(panel(self.inputs, "sheet")), margin=3), "card")
        self._right, greeting = QStackedWidget(), welcome(self._try_example, self._try_question)
        self._right.addWidget(panel(column(scrolling(panel(greeting, "sheet")), margin=3), "card"))
        self._assumed = Slot()
        self._assumed_card = panel(column(self._assumed, margin=3), "card")
        self._right.addWidget(self._assumed_card)
        self.setLayout(row(self._inputs_card, self._right, spacing=12))
        self.first_focus = self.form.value
        self._fit_text()
        session.appearance_changed.connect(self._fit_text)

    @cached_property
    def view(self) -> "AnswerView":
        from vescheck_desktop.pages.check.answer_view import AnswerView  # noqa: PLC0415

        view = AnswerView(self.session)
        view.ground_chosen.connect(self._take_ground)
        self.answered.connect(lambda: view.show_answer(self.answer))
        self._right.addWidget(view)
        return view

    @cached_property
    def plain_words(self) -> "PlainWords":
        from vescheck_desktop.pages.check.plain_words import PlainWords  # noqa: PLC0415

        return PlainWords(self.session, self.question, self.form, self.ask, self.outdate)

    def refresh(self) -> None:
        if self.session.refusal:
            self._show_refusal(self.session.refusal)
            self.message.say(f"{self.session.refusal} Restore is on the Reports page, under Firm and backup.")
            return
        self.form.offer_places(self.session.library)
        self.message.say("")
        if self._ask_again:
            self._ask_again()

    def reveal(self, target: object) -> None:
        """Make a place that was chosen on the map the place of the question."""
        if isinstance(target, Position | Town):
            self.question.text.clear()
            self.outdate()
            self.form.place.setText(self.session.library.places.label(target))
            self.form.value.setFocus()
            if self.form.value.text().strip():
                self.check()

    def check(self) -> None:
        self.ask(lambda: self.session.library.answer(self.form.question(self.session.library)))

    def ask(self, answer: "Callable[[], Reply]") -> None:
        """Show an answer, or why there is none. It is asked for again whenever the library changes."""

        def attempt() -> None:
            self.session.tasks.drop(self)
            try:
                self._show_reply(answer())
                self._ask_again = attempt
            except VesCheckError as error:
                self._show_refusal(error)

        self.session.when_ready(attempt)

    def _show_reply(self, reply: "Reply") -> None:
        if isinstance(reply, Waiting):
            self._show_assumed(reply)
        elif callable(reply):
            self._wait_for(reply)
        else:
            self._show_answer(reply)

    def _show_assumed(self, waiting: Waiting) -> None:
        self.outdate()
        self.message.say("")
        self._candidates.clear()
        self._assumed.fill(assumed_view(waiting))
        self._right.setCurrentWidget(self._assumed_card)

    def _wait_for(self, work: "Callable[[], Answer]") -> None:
        self.outdate()
        self.session.tasks.run(
            lambda _: work(), self._show_answer, self._show_refusal, title="Answering", key=self, owner=self
        )

    def _show_answer(self, answer: "Answer") -> None:
        self.answer = answer
        self.message.say("")
        self._offer(answer.candidates if answer.intent == "reading" else (), self.form.place, "Compare with ")
        self.form.ground.show_found(answer.locality.setting if answer.locality else None)
        self._right.setCurrentWidget(self.view)
        self.answered.emit()

    def _show_refusal(self, error: VesCheckError) -> None:
        self.outdate()
        self.message.say(str(error))
        candidates = error.candidates if isinstance(error, InputError) else ()
        about_value = all(candidate.replace(".", "").isdigit() for candidate in candidates)
        self._offer(candidates, self.form.value if about_value else self.form.place)

    def outdate(self) -> None:
        """A verdict never stays beside figures that it was not given for."""
        self.session.tasks.drop(self)
        self.answer, self._ask_again = None, None
        self.form.ground.show_found(None)
        self._right.setCurrentIndex(0)
        self.answered.emit()

    def _offer(self, candidates: Sequence[str], field: Field, prefix: str = "") -> None:
        def take(candidate: str) -> None:
            field.setText(candidate)
            self.check()

        self._candidates.fill(*(link(f"{prefix}{candidate}", partial(take, candidate)) for candidate in candidates))

    def _take_ground(self, name: str) -> None:
        self.form.ground.choose(name)
        self.form.ground.setFocus()
        self.check()

    def _submit_form(self) -> None:
        """Enter accepts a waiting question as it was read: its words may hold more than the form, such as a misfit."""
        if not (self.question.text.toPlainText() and self.plain_words.accept()):
            self.check()

    def _submit_question(self) -> None:
        self.plain_words.submit()

    def _try_question(self, text: str) -> None:
        self.question.text.setPlainText(text)
        self.plain_words.submit()

    def _try_example(self, value: str, place: str) -> None:
        self.question.text.clear()
        self.form.fill(value, place)
        self.check()

    def _fit_text(self) -> None:
        self._inputs_card.setFixedWidth(theme.em(25))
