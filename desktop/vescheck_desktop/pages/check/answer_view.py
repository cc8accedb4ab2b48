"""An answer on the Check page, with Explain and Save to job."""

from PySide6.QtCore import Signal

from vescheck.reports.answers import answer_blocks
from vescheck.rules.answer import Answer
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.document_view import DocumentView
from vescheck_desktop.widgets.explain import ExplainPanel
from vescheck_desktop.widgets.parts import Slot, button, row
from vescheck_desktop.widgets.place_fields import ground_links


class AnswerView(DocumentView):
    ground_chosen = Signal(str)
    """The name of a setting."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._answer: Answer | None = None
        self._explain = ExplainPanel(session)
        self._save = button("Save to job", self._save_to_job)
        self._grounds = Slot(spacing=2)
        self.under_banner.fill(self._grounds, self._explain)
        self.add_tool(self._save)

    def show_answer(self, answer: Answer | None) -> None:
        self._answer = answer
        self._explain.show_answer(answer)
        links = ground_links(answer.possible_settings if answer else (), self.ground_chosen.emit)
        self._grounds.fill(*(row(link, None) for link in links))
        self.under_banner.setVisible(not (self._explain.isHidden() and self._grounds.is_empty))
        self._save.setVisible(bool(answer and answer.question))
        if answer:
            self.show_blocks(answer_blocks(answer, accepted=True))

    def _save_to_job(self) -> None:
        from vescheck_desktop.widgets.choose_point import save_check  # noqa: PLC0415 (the jobs load numpy)

        if self._answer and self._answer.question:
            save_check(self._session, self, self._answer.question)
