"""The answers that are saved at a point, and how each stands now."""

from functools import partial

from PySide6.QtWidgets import QWidget

from vescheck.jobs.assessment import Assessment
from vescheck.jobs.candidates import Candidate
from vescheck.jobs.checks import Rechecked
from vescheck.jobs.soundings import JobSounding
from vescheck.reports.answers import answer_blocks
from vescheck.reports.jobs.points import history_in_words, sounding_in_brief, verdict_in_brief
from vescheck_desktop.pages.jobs.open_job import OpenJob
from vescheck_desktop.widgets.document_view import DocumentView
from vescheck_desktop.widgets.parts import Slot, Text, button, column, heading, panel, row, scrolling, stretched

_NO_CHECK = "No check is saved for this point. Ask on the Check page, then choose Save to job."


def has_history(candidate: Candidate) -> bool:
    """Whether there is more to show than the verdict on its one sounding."""
    point = candidate.point
    told = any(rechecked.needs_a_look or rechecked.check.imported for rechecked in candidate.checks)
    return told or bool(point.saved_checks) or len(point.soundings) != 1


class ChecksPane(QWidget):
    def __init__(self, open_job: OpenJob) -> None:
        super().__init__()
        self._open, self._cards = open_job, Slot(spacing=8)
        self._listed: Candidate | None = None
        self.answer = DocumentView(open_job.session)
        self._list = scrolling(panel(column(self._cards, None)))
        self.answer.add_tool(button("← All checks", partial(self._show_answer, None), "link"), at_left=True)
        self.setLayout(column(self._list, self.answer))

    def show_point(self, assessment: Assessment, candidate: Candidate) -> None:
        point = candidate.point
        if candidate is self._listed:
            return
        self._listed = candidate
        own = {check.id for check in point.saved_checks}
        cards = [self._check_card(rechecked, rechecked.check.id in own) for rechecked in candidate.checks]
        cards += [self._earlier_sounding_card(sounding) for sounding in point.soundings[:-1]]
        self._cards.fill(*(cards or [Text(_NO_CHECK, "quiet")]))
        self._show_answer(None)

    def _show_answer(self, rechecked: Rechecked | None) -> None:
        answer = rechecked.answer if rechecked else None
        self.answer.show_blocks(answer_blocks(answer) if answer else ())
        self.answer.setVisible(answer is not None)
        self._list.setVisible(answer is None)

    def _check_card(self, rechecked: Rechecked, can_be_deleted: bool) -> QWidget:
        """The verdict on a sounding follows that sounding, and goes only with it."""
        check, (verdict, tone) = rechecked.check, verdict_in_brief(rechecked)
        lines = column(
            Text(f"{verdict}: {check.question.place.name}", tone, scale=1.1, bold=True), spacing=4, margin=12
        )
        tools = []
        if rechecked.answer:
            tools.append(button("Show the answer", partial(self._show_answer, rechecked), "link"))
            lines.addWidget(Text(rechecked.answer.headline))
        if can_be_deleted:
            tools.append(button("Delete", partial(self._open.delete, check.id, "the check"), "link"))
        lines.addWidget(Text(history_in_words(rechecked), "doubt" if rechecked.needs_a_look else "quiet"))
        lines.addLayout(row(*tools, None))
        return panel(lines, "card")

    def _earlier_sounding_card(self, sounding: JobSounding) -> QWidget:
        delete = button("Delete", partial(self._open.delete, sounding.id, "the earlier sounding"), "link")
        why = Text("Two people each added a sounding here. The later one is used, until it is deleted.", "quiet")
        title = stretched(heading("An earlier sounding", 1.1), delete)
        return panel(column(title, Text(sounding_in_brief(sounding)), why, spacing=4, margin=12), "card")
