"""The user's data folder, and the clock."""

import gc
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import date, datetime
from pathlib import Path

from vescheck.app.backups.swap import finish_swap
from vescheck.app.library import Library
from vescheck.app.records import Draft, LocalRecords
from vescheck.app.settings import Settings
from vescheck.app.snapshots import bundled
from vescheck.app.snapshots.keys import Keys
from vescheck.app.snapshots.store import SnapshotStore
from vescheck.errors import SnapshotError
from vescheck.paths import default_home
from vescheck.snapshot.archive import Stamp
from vescheck.sync.secrets import SecretStore
from vescheck.wording import day

_log = logging.getLogger(__name__)

OLD_AFTER_DAYS = 184
CLOCK_BEHIND_DAYS = 60


def local_time() -> datetime:
    return datetime.now().astimezone()


@contextmanager
def collector_paused() -> Iterator[None]:
    """Opening makes a great many objects and no garbage. With 10,000 stations, collecting doubles its time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def _is_before_this_release(today: date) -> bool:
    """Then it is surely this computer's clock that is wrong."""
    with suppress(SnapshotError):
        return (bundled.bundled_stamp().created_at.astimezone().date() - today).days > CLOCK_BEHIND_DAYS
    return False


class Workspace:
    """Nothing is written until something is saved, so a verdict needs no writable folder."""

    def __init__(self, home: Path | None = None, now: Callable[[], datetime] = local_time) -> None:
        self.home = home or default_home()
        finish_swap(self.home)
        self.now = now
        self.settings = Settings(self.home)
        self.records = LocalRecords(self.home)
        self.snapshots = SnapshotStore(self.home)
        self.keys = Keys(self.home, self.snapshots)
        self.secrets = SecretStore()

    def today(self) -> date:
        return self.now().date()

    @collector_paused()
    def open_library(self, snapshot_id: str | None = None) -> Library:
        """Verify the active snapshot, or the stored one that is named, and put this computer's records on top."""
        snapshot, notices = (self.snapshots.open(snapshot_id), []) if snapshot_id else self.snapshots.open_active()
        beside, faults = self.snapshots.open_beside(snapshot.stamp.id)
        notices += [*faults, *self._about_its_date(snapshot.stamp)]
        if snapshot_id is None and all(one.parts.curated.revision < bundled.REVISION for one in (snapshot, *beside)):
            notices.append(
                "This version of VES Check ships more surveys than the snapshot in use holds. Review them on the Sync "
                "page, or import a newer snapshot from your office."
            )
        _log.info("Opened snapshot %s", snapshot.stamp.id[:12])
        return Library(snapshot, self.today, self.records.read(), notices, beside)

    def _about_its_date(self, stamp: Stamp) -> Iterator[str]:
        today, made = self.today(), stamp.created_at.astimezone().date()
        if (today - made).days > OLD_AFTER_DAYS:
            yield (
                f"The snapshot is more than six months old: it was made on {day(made)}. Sync, or import a newer one, "
                "when you can."
            )
        if (made - today).days <= CLOCK_BEHIND_DAYS:
            return
        if _is_before_this_release(today):
            yield (
                f"This computer's date, {day(today)}, is before the snapshot was made, so later surveys and "
                "decisions are being left out. Set its clock."
            )
        else:
            yield (
                f"The snapshot is dated {day(made)}. If today is {day(today)}, the clock was wrong on the computer of "
                f"{stamp.signer}: tell them, since any decision that they dated so does not count yet."
            )

    def draft(self, library: Library, by: str) -> Draft:
        return Draft(library.reference.parts.office, by, self.now())
