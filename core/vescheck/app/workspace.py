"""The user's data folder, and the clock."""

from collections.abc import Callable
from datetime import date, datetime
from pathlib import Path

from vescheck.app.bundled import open_bundled
from vescheck.app.library import Library
from vescheck.app.records import Draft, LocalRecords
from vescheck.app.settings import Settings
from vescheck.paths import default_home


def local_time() -> datetime:
    return datetime.now().astimezone()


class Workspace:
    """Nothing is written until something is saved, so a verdict needs no writable folder."""

    def __init__(self, home: Path | None = None, now: Callable[[], datetime] = local_time) -> None:
        self.home = home or default_home()
        self.now = now
        self.settings = Settings(self.home)
        self.records = LocalRecords(self.home)

    def today(self) -> date:
        return self.now().date()

    def open_library(self) -> Library:
        """Verify the active snapshot and put this computer's records on top."""
        return Library(open_bundled(), self.today, self.records.read())

    def draft(self, library: Library, by: str) -> Draft:
        return Draft(library.reference.parts.office, by, self.now())
