"""Writing a report in the background. Only its pictures are drawn on the main thread, one at a time."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject

from vescheck.app.data_files import DATA_FORMATS, DataFiles
from vescheck.app.report import DRAWN, SitingReport, format_of
from vescheck.disk import write_atomically
from vescheck.progress import Progress
from vescheck.reports.paper import Bitmap
from vescheck_desktop.drawing.report import drawn, rendered, subjects_of
from vescheck_desktop.session import Session

_TITLE = "Writing the report"


def export_report(
    session: Session, owner: QObject, job_id: str, path: Path, done: Callable[[list[str]], object]
) -> None:
    """`done` is given what the user should know before sending the file."""
    jobs, suffix, tasks = session.work.jobs, format_of(path), session.tasks
    pictures: list[Bitmap] = []

    def draw_next(report: SitingReport) -> None:
        subjects = subjects_of(report.paper) if suffix in DRAWN else []
        if len(pictures) == len(subjects):
            tasks.run(lambda progress: write(report, progress), done, title=_TITLE, owner=owner)
            return

        def drew(_: None) -> None:
            pictures.append(drawn(subjects[len(pictures)]))
            draw_next(report)

        # A step on the worker between pictures lets the window paint, and Cancel take effect.
        fraction = len(pictures) / len(subjects)
        tasks.run(lambda progress: progress.step("Drawing the figures", fraction), drew, title=_TITLE, owner=owner)

    def write(report: SitingReport, progress: Progress) -> list[str]:
        data = rendered(report.paper, suffix, pictures) if suffix in DRAWN else report.undrawn(suffix)
        progress.check()
        write_atomically(path, data)
        return report.gaps(suffix)

    def prepare(progress: Progress) -> SitingReport:
        report = SitingReport(jobs, job_id, progress)
        progress.check()
        return report

    def write_data(progress: Progress) -> list[str]:
        files = DataFiles(jobs, job_id, progress)
        data = files.written(suffix)
        progress.check()
        write_atomically(path, data)
        return files.gaps(suffix)

    if suffix in DATA_FORMATS:
        tasks.run(write_data, done, title="Writing the file", owner=owner)
    else:
        tasks.run(prepare, draw_next, title=_TITLE, owner=owner)
