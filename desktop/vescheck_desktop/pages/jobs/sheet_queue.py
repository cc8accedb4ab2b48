"""Reading in the background, one batch at a time, with the reader's questions put to the user one by one."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QCheckBox, QWidget

from vescheck.app.intake.batch import Batch, Question
from vescheck.app.intake.outcome import Outcome
from vescheck.errors import Cancelled, VesCheckError
from vescheck.files.sheets.options import ReadOptions
from vescheck.progress import Progress
from vescheck.wording import count, listing
from vescheck_desktop.tasks import Tasks
from vescheck_desktop.theme import tooltip
from vescheck_desktop.widgets.reader_question import ReaderQuestion

_UNANSWERED = "It was left out, since the question about it was not answered."


class Drop(NamedTuple):
    """Both functions run in the background. `take` runs once, when no question is left."""

    job_id: str
    read: Callable[[Progress], Batch]
    take: Callable[[Batch, Progress], Outcome]


class SheetQueue:
    """`finished` is called once for each drop. Cancel stops the drops that are waiting too."""

    def __init__(self, tasks: Tasks, page: QWidget, finished: Callable[[Outcome], object]) -> None:
        self._tasks, self._page, self._finished = tasks, page, finished
        self._waiting: deque[Drop] = deque()

    @property
    def is_idle(self) -> bool:
        return not self._waiting

    def add(self, drop: Drop) -> None:
        self._waiting.append(drop)
        if len(self._waiting) == 1:
            self._read(drop.read)

    def _read(self, read: Callable[[Progress], Batch]) -> None:
        self._tasks.run(read, self._carry_on, self._failed, title="Reading", owner=self._page)

    def _carry_on(self, batch: Batch) -> None:
        if batch.questions:
            self._ask(batch, batch.questions[0])
        else:
            take = partial(self._waiting[0].take, batch)
            self._tasks.run(take, self._end, self._failed, title="Adding to the job", owner=self._page)

    def _ask(self, batch: Batch, question: Question) -> None:
        alike = [other for other in batch.questions[1:] if other.is_like(question)]
        for_all = QCheckBox(f"The same for {count(len(alike), 'other file')} with this layout")
        for_all.setToolTip(tooltip(listing(other.source.name for other in alike)))
        for_all.setChecked(True)

        def meant() -> list[Question]:
            return [question, *alike] if for_all.isChecked() else [question]

        def answered(options: ReadOptions) -> None:
            self._read(partial(_read_again, batch, meant(), options))

        def left_out() -> None:
            for one in meant():
                batch.refuse(one, _UNANSWERED)
            self._carry_on(batch)

        dialog = ReaderQuestion(
            self._page, question.asked, question.options, answered, question.source.name, for_all if alike else None
        )
        dialog.rejected.connect(left_out)
        dialog.open()

    def _failed(self, error: VesCheckError) -> None:
        if isinstance(error, Cancelled):
            self._waiting = deque([self._waiting[0]])
        refused = [] if isinstance(error, Cancelled) else [str(error)]
        self._end(Outcome(self._waiting[0].job_id, refused=refused, stopped=str(error)))

    def _end(self, outcome: Outcome) -> None:
        self._waiting.popleft()
        if self._waiting:
            self._read(self._waiting[0].read)
        self._finished(outcome)


def _read_again(batch: Batch, questions: list[Question], options: ReadOptions, progress: Progress) -> Batch:
    batch.answer(questions, options, progress)
    return batch
