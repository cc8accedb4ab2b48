"""`vescheck report`."""

import sys
from functools import cache, partial
from pathlib import Path
from typing import Annotated

import typer

from vescheck.app.data_files import DATA_FORMATS, DataFiles
from vescheck.app.jobs import Jobs
from vescheck.app.report import DRAWN, SitingReport, format_of
from vescheck.app.workspace import Workspace
from vescheck.disk import write_atomically
from vescheck.reports.paper import Bitmap, Printable
from vescheck.reports.runs import printable
from vescheck_desktop.cli.job import JobName
from vescheck_desktop.cli.output import show
from vescheck_desktop.qt_check import require_qt

_OUTPUT_HELP = (
    "The file to write: .docx, .pdf, .xlsx (points, layers and readings), .csv (points), .zip (tables), "
    ".geojson, .kml, .gpx or .ris. May be repeated."
)


def report(
    job: JobName,
    output: Annotated[list[Path] | None, typer.Option("--output", "-o", metavar="FILE", help=_OUTPUT_HELP)] = None,
    short: Annotated[bool, typer.Option("--short", help="Use the short form, whichever the job has.")] = False,
) -> None:
    """Write a job's siting report, tables or points. Without --output, print the report."""
    formats = {path: format_of(path) for path in output or ()}
    workspace = Workspace()
    jobs = Jobs(workspace, workspace.open_library())
    job_id = jobs.store.find(job)
    # Each is made only if it is wanted, so a data file never waits for the report.
    siting, data = cache(partial(SitingReport, jobs, job_id, short=short)), cache(partial(DataFiles, jobs, job_id))
    pictures = cache(lambda: _pictures(siting().paper))
    if not formats:
        show(siting().paper.blocks)
    gaps: list[str] = []
    for path, suffix in formats.items():
        if suffix in DATA_FORMATS:
            write_atomically(path, data().written(suffix))
            gaps += data().gaps(suffix)
        else:
            written = _rendered(siting().paper, suffix, pictures()) if suffix in DRAWN else siting().undrawn(suffix)
            write_atomically(path, written)
            gaps += siting().gaps(suffix)
        print(f"Wrote {path}.")
    for gap in dict.fromkeys(gaps):
        print(printable(gap), file=sys.stderr)


def _pictures(paper: Printable) -> list[Bitmap]:
    """Qt is loaded only for the formats that need it, so the others work where it is missing."""
    require_qt(display=False)
    from PySide6.QtCore import qInstallMessageHandler  # noqa: PLC0415
    from PySide6.QtWidgets import QApplication  # noqa: PLC0415

    if QApplication.instance() is None:
        # Qt remarks on each thing that a window cannot do without a screen.
        qInstallMessageHandler(lambda *_: None)
        QApplication(["vescheck", "-platform", "offscreen"])
    from vescheck_desktop.drawing.report import drawn, subjects_of  # noqa: PLC0415

    return [drawn(subject) for subject in subjects_of(paper)]


def _rendered(paper: Printable, suffix: str, pictures: list[Bitmap]) -> bytes:
    from vescheck_desktop.drawing.report import rendered  # noqa: PLC0415

    return rendered(paper, suffix, pictures)
