"""Explain, under a verdict. Nothing is sent until its button is pressed, and nothing heavy is loaded till then."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QLineEdit, QPlainTextEdit, QWidget

from vescheck.app.explain_settings import SECTION, Endpoint, can_explain, endpoint, turn_off, turn_on
from vescheck.errors import Cancelled, VesCheckError
from vescheck.rules.answer import Answer
from vescheck.sync.secrets import Place
from vescheck_desktop import theme
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.parts import Field, Text, button, column, heading, labelled, panel, row

if TYPE_CHECKING:
    from vescheck.language.explain import Explanation


class ExplainPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._answer: Answer | None = None
        self._set_up = button("Set up Explain…", self.open_settings, "link")
        self._explain = button("Explain", self.explain)
        links = (button("See what is sent", self.show_request, "link"), button("Settings…", self.open_settings, "link"))
        self._disclosure = Text(role="quiet")
        self._offer = panel(column(row(self._explain, *links, None), self._disclosure, spacing=4), "sheet")
        self.prose, self._caveat, self.message = Text(), Text(role="quiet"), Text(role="doubt")
        self.prose.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._title = heading("", 1.0)
        self._card = panel(column(self._title, self.prose, self._caveat, spacing=6, margin=12), "card")
        self.setLayout(column(row(None, self._set_up), self._offer, self.message, self._card, spacing=6))
        self.show_answer(None)

    def show_answer(self, answer: Answer | None) -> None:
        """Prose never stays under an answer that it was not written for."""
        self._session.tasks.drop(self)
        self._answer = answer
        self._finish("")
        try:
            chosen = endpoint(self._session.workspace) if answer else None
        except VesCheckError as error:
            chosen = None
            self.message.say(str(error))
        self._set_up.setVisible(chosen is None)
        self._offer.setVisible(chosen is not None)
        self._disclosure.setText(chosen.disclosure if chosen else "")
        self.setVisible(answer is not None and can_explain(answer))

    def explain(self) -> None:
        from vescheck.app.explain import explain_answer  # noqa: PLC0415 (it loads httpx)

        session = self._session
        if self._answer:
            self._finish("")
            self._explain.setEnabled(False)
            self.message.say("Waiting for the model…", "quiet")
            work = partial(explain_answer, session.workspace, session.library, self._answer)
            session.tasks.run(work, self._explained, self._failed, title="Explaining", key=self, owner=self)

    def open_settings(self) -> None:
        dialog = ExplainSettings(self._session, self)
        dialog.changed.connect(lambda: self.show_answer(self._answer))
        dialog.open()

    def show_request(self) -> None:
        from vescheck.app.explain import messages_for  # noqa: PLC0415 (it loads httpx)

        if self._answer is None:
            return
        messages = messages_for(self._session.library, self._answer)
        dialog = QDialog(self)
        dialog.setWindowTitle("What Explain sends")
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        text = QPlainTextEdit("\n\n".join(message["content"] for message in messages), readOnly=True)
        dialog.setLayout(column(text, row(None, button("Close", dialog.reject)), margin=16))
        dialog.resize(theme.em(56), theme.em(36))
        dialog.open()

    def _explained(self, explanation: "Explanation") -> None:
        from vescheck.reports.explanations import TITLE, caveat  # noqa: PLC0415 (it loads the draft check)

        self._title.setText(TITLE)
        self._finish(explanation.problem or "")
        self.prose.setText("\n\n".join(explanation.paragraphs))
        self._caveat.setText(caveat(explanation))
        self._card.setVisible(bool(explanation.paragraphs))

    def _failed(self, error: VesCheckError) -> None:
        self._finish("" if isinstance(error, Cancelled) else str(error))

    def _finish(self, problem: str) -> None:
        self._card.hide()
        self._explain.setEnabled(True)
        self.message.say(problem and f"{problem} The answer stands without an explanation.", "doubt")


class ExplainSettings(QDialog):
    changed = Signal()

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self._session = session
        self.setWindowTitle("Explain")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        saved = session.settings.preferences(SECTION)
        self.address = Field("http://localhost:11434/v1", str(saved.get("address") or ""))
        self.model = Field("As the server lists it", str(saved.get("model") or ""))
        self.key = Field("Leave empty for none, or to keep the saved one")
        self.key.setEchoMode(QLineEdit.EchoMode.Password)
        self.message = Text(role="bad")
        self.message.hide()
        save, off = button("Save", self._save, "primary"), button("Turn off", self._turn_off)
        save.setDefault(True)
        layout = column(
            heading("Have a language model explain an answer"),
            Text(
                "Any OpenAI-compatible server will do, on this computer or hosted. The verdict never depends on it. "
                "Its numbers are checked against the answer; its meaning is not."
            ),
            labelled("Address", self.address),
            labelled("Model", self.model),
            labelled("API key", self.key),
            Text(
                "What leaves this computer: only when you press Explain, that answer's text, with your reading, its "
                "place or position and any in-house figures in it, and the Knowledge Base entries about that place. "
                "Saved jobs and comparisons are never sent.",
                "quiet",
            ),
            self.message,
            row(off, None, button("Cancel", self.reject), save),
            margin=20,
        )
        self.setLayout(layout)
        off.setVisible(bool(saved.get("address")))
        self.resize(theme.em(38), layout.heightForWidth(theme.em(38)))

    def _save(self) -> None:
        workspace, address, model, key = (
            self._session.workspace,
            self.address.text(),
            self.model.text(),
            self.key.text(),
        )
        self._session.tasks.run(
            lambda _: turn_on(workspace, Endpoint.typed(address, model), key),
            self._saved,
            self._refused,
            owner=self,
        )

    def _turn_off(self) -> None:
        workspace = self._session.workspace
        self._session.tasks.run(lambda _: turn_off(workspace), self._saved, self._refused, owner=self)

    def _saved(self, key_place: Place | None) -> None:
        if key_place == "memory":
            self._session.notified.emit("This computer has no keyring, so the key is kept only until VES Check closes.")
        self.changed.emit()
        self.accept()

    def _refused(self, error: VesCheckError) -> None:
        self.message.say(str(error))
