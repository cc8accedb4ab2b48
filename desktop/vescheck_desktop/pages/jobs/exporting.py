"""Writing a report in the background. Only its charts are drawn on the main thread, one at a time."""

import gc
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal

from vescheck.app.data_files import DATA_FORMATS, DataFiles
from vescheck.app.report import DRAWN, SitingReport, format_of
from vescheck.disk import write_atomically
from vescheck.progress import Progress
from vescheck.reports.paper import Bitmap
from vescheck.reports.pictures import Plate
from vescheck_desktop.drawing.report import drawn, rendered, subjects_of
from vescheck_desktop.session import Session

_CHECK_EVERY_S = 0.05


def export_report(
    session: Session, owner: QObject, job_id: str, path: Path, done: Callable[[list[str]], object]
) -> None:
    """`done` is given what the user should know before sending the file. One task does it all, so Cancel holds."""
    jobs, suffix, easel = session.work.jobs, format_of(path), session.findChild(_Easel) or _Easel(session)

    def write_report(progress: Progress) -> list[str]:
        report = SitingReport(jobs, job_id, progress)
        if suffix in DRAWN:
            data = rendered(report.paper, suffix, easel.pictures(subjects_of(report.paper), progress), progress)
        else:
            data = report.undrawn(suffix)
        progress.check()
        write_atomically(path, data)
        return report.gaps(suffix)

    def write_data(progress: Progress) -> list[str]:
        files = DataFiles(jobs, job_id, progress)
        data = files.written(suffix)
        progress.check()
        write_atomically(path, data)
        return files.gaps(suffix)

    if suffix in DATA_FORMATS:
        session.tasks.run(write_data, done, title="Writing the file", owner=owner)
    else:
        session.tasks.run(write_report, done, title="Writing the report", owner=owner)


class _Easel(QObject):
    """Draws on the main thread for a worker. The window paints, and hears Cancel, between one picture and the next."""

    _wanted = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._wanted.connect(self._draw, Qt.ConnectionType.QueuedConnection)

    def pictures(self, subjects: Sequence[object], progress: Progress) -> list[Bitmap]:
        """Called on the worker."""
        pictures = []
        for done, subject in enumerate(subjects):
            progress.step("Drawing the figures", done / len(subjects))
            pictures.append(drawn(subject) if isinstance(subject, Plate | Bitmap) else self._chart(subject, progress))
        return pictures

    def _chart(self, subject: object, progress: Progress) -> Bitmap:
        order = _Order(subject, Future(), progress)
        self._wanted.emit(order)
        while not wait([order.picture], _CHECK_EVERY_S).done:
            progress.check()
        return order.picture.result()

    def _draw(self, order: "_Order") -> None:
        if order.progress.cancelled:
            return
        try:
            order.picture.set_result(drawn(order.subject))
        except Exception as error:
            order.picture.set_exception(error)
        # The collector is held back while a task runs, and a drawing is full of cycles.
        gc.collect(0)


@dataclass(frozen=True)
class _Order:
    subject: object
    picture: Future[Bitmap]
    progress: Progress
