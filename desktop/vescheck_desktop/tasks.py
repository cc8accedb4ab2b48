"""The one owner of threads. Work gets plain values and a `Progress`; its result returns on the main thread."""

import gc
import logging
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from threading import Thread
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Signal
from shiboken6 import isValid

from vescheck.errors import Cancelled, InputError, VesCheckError
from vescheck.progress import Progress

T = TypeVar("T")
_CLOSING_WAIT_S = 5
_log = logging.getLogger(__name__)


@dataclass(eq=False)
class Task:
    title: str | None
    key: Hashable | None
    owner: QObject | None
    done: Callable[[Any], object]
    failed: Callable[[VesCheckError], object] | None
    progress: Progress = field(default_factory=Progress)
    fraction: float | None = None
    dropped: bool = False
    thread: Thread | None = None

    def cancel(self) -> None:
        self.progress.cancel()


class Tasks(QObject):
    changed = Signal()
    """A task began, reported progress or ended."""
    refused = Signal(object)
    """A `VesCheckError` that no caller asked to handle."""
    _stepped = Signal(object, str, object)
    _ended = Signal(object, object, object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.running: list[Task] = []
        self._stepped.connect(self._on_step)
        self._ended.connect(self._on_end)

    def run(
        self,
        work: Callable[[Progress], T],
        done: Callable[[T], object],
        failed: Callable[[VesCheckError], object] | None = None,
        *,
        title: str | None = None,
        key: Hashable | None = None,
        owner: QObject | None = None,
    ) -> Task:
        """Start `work`, which must not touch a widget.

        `failed` gets any refusal, `Cancelled` included; without it a dialog shows the message. With a `title`
        the status bar shows progress and Cancel. An earlier task with the same `key` is cancelled and its result
        dropped, as is the result of one whose `owner` has been deleted.
        """
        if key is not None:
            self.drop(key)
        task = Task(title, key, owner, done, failed)
        task.progress = Progress(lambda doing, fraction: self._stepped.emit(task, doing, fraction))
        task.thread = Thread(target=self._work, args=(task, work), daemon=True)
        # Not for speed: the collector runs on whichever thread sets it off, and Qt objects must die on the main one.
        gc.disable()
        self.running.append(task)
        task.thread.start()
        self.changed.emit()
        return task

    def drop(self, key: Hashable) -> None:
        """Cancel a task whose input has changed, and ignore whatever it returns."""
        for task in self.running:
            if task.key == key:
                task.dropped = True
                task.cancel()

    def close(self) -> None:
        """Cancel everything, and give a write that is under way the time to finish."""
        for task in self.running:
            task.dropped = True
            task.cancel()
        for task in self.running:
            if task.thread:
                task.thread.join(_CLOSING_WAIT_S)
        self.running.clear()
        gc.enable()

    def _work(self, task: Task, work: Callable[[Progress], object]) -> None:
        result, failure = None, None
        try:
            result = work(task.progress)
        except Exception as error:
            failure = error
        if isValid(self):
            self._ended.emit(task, result, failure)

    def _on_step(self, task: Task, doing: str, fraction: float | None) -> None:
        if task.title:
            task.title, task.fraction = doing, fraction
            self.changed.emit()

    def _on_end(self, task: Task, result: object, error: Exception | None) -> None:
        if task not in self.running:
            return
        self.running.remove(task)
        if not self.running:
            gc.enable()
        self.changed.emit()
        if task.dropped or (task.owner is not None and not isValid(task.owner)):
            return
        if isinstance(error, VesCheckError) and not isinstance(error, Cancelled | InputError):
            _log.warning("%s: %s", task.title or "Work in the background", error)
        if error is None:
            task.done(result)
        elif not isinstance(error, VesCheckError):
            if task.failed:
                task.failed(VesCheckError("That failed because of a fault in VES Check."))
            raise error
        elif task.failed:
            task.failed(error)
        elif not isinstance(error, Cancelled):
            self.refused.emit(error)
