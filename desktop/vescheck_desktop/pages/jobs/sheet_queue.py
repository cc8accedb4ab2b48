"""Reading sheets in the background, one at a time, so that they arrive in the order in which they were given."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from vescheck.errors import Cancelled, VesCheckError
from vescheck.files.sheets.contents import Contents
from vescheck.files.sheets.options import NeedsAnswer, ReadOptions
from vescheck.progress import Progress
from vescheck_desktop.tasks import Tasks
from vescheck_desktop.widgets.reader_question import ask_reader_question


class Sheet(NamedTuple):
    name: str
    read: Callable[[ReadOptions, Progress], Contents]
    take: Callable[[Contents], object]
    """Given what was read. It may refuse that."""


class SheetQueue:
    """A sheet that needs an answer goes to the back once it has one. `refused` is told why any other was not taken."""

    def __init__(self, tasks: Tasks, page: QWidget, refused: Callable[[str], object]) -> None:
        self._tasks, self._page, self._refused = tasks, page, refused
        self._waiting: deque[tuple[Sheet, ReadOptions]] = deque()

    @property
    def is_idle(self) -> bool:
        return not self._waiting

    def add(self, sheet: Sheet, options: ReadOptions | None = None) -> None:
        self._waiting.append((sheet, options or ReadOptions()))
        if len(self._waiting) == 1:
            self._read_first()

    def _read_first(self) -> None:
        sheet, options = self._waiting[0]
        work = partial(sheet.read, options)
        self._tasks.run(work, self._done, self._failed, title=f"Reading {sheet.name}", owner=self._page)

    def _done(self, contents: Contents) -> None:
        sheet, _ = self._advance()
        try:
            sheet.take(contents)
        except VesCheckError as error:
            self._refused(f"{sheet.name}: {error}")

    def _failed(self, error: VesCheckError) -> None:
        if isinstance(error, Cancelled):
            self._waiting.clear()
            return
        sheet, options = self._advance()
        if isinstance(error, NeedsAnswer):
            ask_reader_question(self._page, error, options, partial(self.add, sheet))
        else:
            self._refused(f"{sheet.name}: {error}")

    def _advance(self) -> tuple[Sheet, ReadOptions]:
        finished = self._waiting.popleft()
        if self._waiting:
            self._read_first()
        return finished
