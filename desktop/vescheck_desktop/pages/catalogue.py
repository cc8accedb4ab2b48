"""The pages, each imported when it is first shown."""

from collections.abc import Callable
from typing import NamedTuple

from vescheck_desktop.pages.page import Page
from vescheck_desktop.session import Session

FOLDER = "/"
"""Stands for a folder among the suffixes."""
_PHOTOGRAPHS = (".jpg", ".jpeg", ".png")
_TABLES = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods", ".htm", ".html")


class PageSpec(NamedTuple):
    purpose: str
    make: Callable[[Session], Page]
    suffixes: tuple[str, ...] = ()
    """The dropped files that it takes."""
    needs_library: bool = True


def _check(session: Session) -> Page:
    from vescheck_desktop.pages.check.page import CheckPage

    return CheckPage(session)


def _jobs(session: Session) -> Page:
    from vescheck_desktop.pages.jobs.page import JobsPage

    return JobsPage(session)


def _library(session: Session) -> Page:
    from vescheck_desktop.pages.library.page import LibraryPage

    return LibraryPage(session)


def _findings(session: Session) -> Page:
    from vescheck_desktop.pages.findings.page import FindingsPage

    return FindingsPage(session)


def _reports(session: Session) -> Page:
    from vescheck_desktop.pages.reports.page import ReportsPage

    return ReportsPage(session)


def _sync(session: Session) -> Page:
    from vescheck_desktop.pages.sync.page import SyncPage

    return SyncPage(session)


PAGES = {
    "Check": PageSpec("Compare a reading with published surveys", _check, needs_library=False),
    "Jobs": PageSpec(
        "A survey, from its field sheets to its report",
        _jobs,
        (*_TABLES, *_PHOTOGRAPHS, FOLDER, ".dat", ".rst", ".ves", ".xlsm", ".gpx", ".kml", ".kmz", ".vesjob"),
    ),
    "Library": PageSpec(
        "The surveys that verdicts rest on", _library, (*_TABLES, FOLDER, ".pdf", ".docx", ".doc", ".rtf")
    ),
    "Findings": PageSpec("Where the sources disagree with themselves", _findings),
    # Restore is here, so it must open however damaged the data is.
    "Reports": PageSpec(
        "Check a draft, and keep your firm's details and backups", _reports, (".vesbackup",), needs_library=False
    ),
    "Sync": PageSpec("Get newer data, and hand it to other computers", _sync, (".vessnap",)),
}
