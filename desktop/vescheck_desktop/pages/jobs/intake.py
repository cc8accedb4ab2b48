"""Taking files, folders and pasted tables into a job."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from vescheck.app.intake.adding import add_batch
from vescheck.app.intake.batch import Batch, read_pasted, read_paths
from vescheck.app.intake.by_hand import lay_over
from vescheck.app.soundings import position_of_job
from vescheck.files.sheets.options import LEAVE_OUT, ReadOptions
from vescheck.progress import Progress
from vescheck_desktop.pages.jobs.sheet_queue import Drop, SheetQueue
from vescheck_desktop.session import Session


class Intake(QObject):
    finished = Signal(object)
    """The `Outcome` of a whole batch, even one that was cancelled or refused."""

    def __init__(self, session: Session, page: QWidget) -> None:
        super().__init__(page)
        self._session = session
        self._queue = SheetQueue(session.tasks, page, self.finished.emit)

    @property
    def is_idle(self) -> bool:
        return self._queue.is_idle

    def add_paths(self, job_id: str, paths: Sequence[Path]) -> None:
        self._add(job_id, partial(read_paths, list(paths)))

    def paste(self, job_id: str) -> None:
        """A table, or files that were copied in a file manager."""
        clipboard = QGuiApplication.clipboard()
        urls = copied.urls() if (copied := clipboard.mimeData()) else []
        if paths := [Path(url.toLocalFile()) for url in urls if url.isLocalFile()]:
            self.add_paths(job_id, paths)
        else:
            self._add(job_id, partial(read_pasted, clipboard.text()))

    def add_model_for(self, sounding_id: str, path: Path) -> None:
        store = self._session.work.store
        read = partial(read_paths, [path], ReadOptions(zone=LEAVE_OUT, datum=LEAVE_OUT))
        self._queue.add(Drop("", read, lambda batch, _: lay_over(store, sounding_id, batch)))

    def _add(self, job_id: str, read: Callable[[ReadOptions, Progress], Batch]) -> None:
        store = self._session.work.store
        library = self._session.library if self._session.ready else None

        def read_near_the_job(progress: Progress) -> Batch:
            near = position_of_job(library, store.job(job_id)) if library else None
            return read(ReadOptions(near=near), progress)

        self._queue.add(Drop(job_id, read_near_the_job, partial(add_batch, store, job_id)))
