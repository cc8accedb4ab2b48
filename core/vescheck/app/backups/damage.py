"""Which parts of a data folder cannot be read."""

from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

from vescheck.app import open_soundings, records, settings
from vescheck.app.snapshots.bundled import read_snapshot_file
from vescheck.app.snapshots.keys import Keys
from vescheck.app.snapshots.store import SnapshotStore
from vescheck.errors import DamagedFile, NewerFormat, SnapshotError
from vescheck.jobs import store
from vescheck.snapshot.archive import SUFFIX, read_stamp
from vescheck.wording import listing, quoted


class Damage(NamedTuple):
    file: str
    """Its path within the folder, with forward slashes."""
    job_id: str | None = None
    """Set where only one job in the file is damaged."""
    site: str = ""
    newer: bool = False
    """Whether it says that a later version wrote it, which one changed byte can also do."""

    def __str__(self) -> str:
        return f"the job {quoted(self.site)} in {self.file}" if self.job_id else self.file


def in_words(damage: list[Damage]) -> str:
    """`settings.json is damaged`."""
    or_newer = " or from a newer VES Check" if any(found.newer for found in damage) else ""
    return f"{listing(map(str, damage))} {'is' if len(damage) == 1 else 'are'} damaged{or_newer}"


def jobs_in(folder: Path) -> store.JobStore:
    """The jobs of a folder that is only being checked or mended."""
    return store.JobStore(folder, partial(datetime.now, UTC))


def find_damage(folder: Path) -> list[Damage]:
    """Reads everything but the attached papers and the photographs."""
    found = []
    for name, read in _readers(folder):
        try:
            read()
        except (DamagedFile, NewerFormat, SnapshotError) as error:
            found.append(Damage(name, newer=isinstance(error, NewerFormat)))
    try:
        found += [Damage(store.FILE_NAME, *job) for job in jobs_in(folder).damaged_jobs().items()]
    except (DamagedFile, NewerFormat) as error:
        found.append(Damage(store.FILE_NAME, newer=isinstance(error, NewerFormat)))
    return found


def _readers(folder: Path) -> Iterator[tuple[str, Callable[[], object]]]:
    snapshots = SnapshotStore(folder)
    yield settings.FILE_NAME, partial(settings.Settings(folder).get, "")
    yield records.FILE_NAME, records.LocalRecords(folder).read
    yield open_soundings.FILE_NAME, partial(open_soundings.read, folder)
    yield "snapshots/store.json", snapshots.ledger
    yield "keys/office.json", Keys(folder, snapshots).office
    for path in sorted(folder.glob(f"snapshots/*{SUFFIX}")):
        yield f"snapshots/{path.name}", partial(_check_snapshot, path)


def _check_snapshot(path: Path) -> None:
    read_stamp(read_snapshot_file(path))
