"""Exchanging the data folder's contents for others, so that a crash never leaves a mixture in use.

One rename puts the new contents in a staging folder. From then on the exchange is decided, and whoever next opens the
data folder finishes it. The staging folder holds `new` and, until all the old contents have left, `leaving`.
"""

import shutil
from contextlib import suppress
from pathlib import Path

from vescheck import log
from vescheck.disk import locked
from vescheck.errors import StorageError

BACKUP_SUFFIX = ".vesbackup"
REPLACED = "replaced"
"""The folder that keeps what each restore replaced."""
AUTOMATIC = "backups"
"""The folder of the automatic backups."""
INBOX = "inbox"
"""The folder of the documents that wait to be accepted, whose originals are still with the user."""
_STAGE = ".restoring.tmp"

_Moves = list[tuple[Path, Path]]


def is_data(top_name: str) -> bool:
    """Logs, locks, the inbox and other backups belong to this computer, and are neither saved nor replaced."""
    name = top_name.lower()
    return not (
        name in (REPLACED, AUTOMATIC, INBOX, log.FOLDER) or name.endswith((BACKUP_SUFFIX, ".lock", ".tmp", ".log"))
    )


def swap(home: Path, prepared: Path) -> None:
    """Puts `prepared/new`, on the same disk, in place. On an OSError it puts the old contents back, and raises."""
    stage = home / _STAGE
    with locked(stage):
        _exchange(home, stage, [])  # Clears whatever an earlier one left.
        (prepared / "leaving").mkdir()
        moves: _Moves = []
        try:
            _move(prepared, stage, moves)
            _exchange(home, stage, moves)
        except OSError:
            with suppress(OSError):  # Stopping here leaves an exchange that can still be finished.
                for source, target in reversed(moves):
                    target.rename(source)
            raise


def finish_swap(home: Path) -> None:
    """Completes an exchange that was cut short. Costs one look at the disk when there is none."""
    stage = home / _STAGE
    with suppress(OSError):  # A folder that cannot even be looked at is reported by whatever reads it.
        if stage.exists():
            _finish(home, stage)


def _finish(home: Path, stage: Path) -> None:
    with locked(stage):
        try:
            _exchange(home, stage, [])
        except OSError as error:
            raise StorageError(
                f"A restore was cut short, and {stage} cannot be put in place: {error.strerror or error}. "
                "Close any other VES Check and try again."
            ) from error


def _exchange(home: Path, stage: Path, moves: _Moves) -> None:
    if (leaving := stage / "leaving").is_dir():
        for top in [top for top in home.iterdir() if is_data(top.name)]:
            _move(top, leaving / top.name, moves)
        _move(leaving, stage / "old", moves)
    for top in list((stage / "new").glob("*")):
        _move(top, home / top.name, moves)
    shutil.rmtree(stage, ignore_errors=True)


def _move(source: Path, target: Path, moves: _Moves) -> None:
    source.rename(target)
    moves.append((source, target))
