"""Making backups. One is checked before it takes the place of another, and never replaces it with damaged data."""

import logging
import os
import re
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Literal, NamedTuple

from vescheck.app.backups import archive
from vescheck.app.backups.damage import Damage, find_damage, in_words
from vescheck.app.backups.swap import AUTOMATIC, BACKUP_SUFFIX, REPLACED
from vescheck.app.workspace import Workspace
from vescheck.errors import InputError, StorageError
from vescheck.progress import Progress
from vescheck.wording import count, day, listing

Occasion = Literal["daily", "daily-with-damage", "before-upgrade"]
KEPT: dict[Occasion, int] = {"daily": 5, "daily-with-damage": 2, "before-upgrade": 3}
"""How many automatic backups of each kind are kept."""

_KEPT_NAME = re.compile(r"(?P<occasion>[a-z-]+)-(?P<day>\d{4}-\d\d-\d\d)-(?P<time>\d{6})-[0-9a-f]{4}")
_IRREPLACEABLE = {"jobs.sqlite", "office-records.json", "keys/office.json"}
_Accept = Callable[[list[Damage]], None]
_log = logging.getLogger(__name__)


def _accept_any(_: list[Damage]) -> None:
    """For a backup that must hold the data as it is."""


class Backup(NamedTuple):
    path: Path
    files: int
    damage: list[Damage]
    """What was damaged already, and is in the backup as it was found."""

    def __str__(self) -> str:
        saved = f"Backed up {count(self.files, 'file')} to {self.path}"
        if not self.damage:
            return f"{saved}."
        return f"{saved}, but {in_words(self.damage)} and cannot be restored from it. Keep your earlier backups."


def back_up(workspace: Workspace, path: Path, progress: Progress) -> Backup:
    """Raises `StorageError`, changing nothing, rather than replace a backup with one of damaged or missing data."""
    if path.resolve().is_relative_to(workspace.home.resolve()):
        raise InputError("Keep the backup outside the data folder, and best of all on another disk.")

    def accept(damage: list[Damage]) -> None:
        lacking = sorted(
            name for name in archive.files_in(path) & _IRREPLACEABLE if not (workspace.home / name).exists()
        )
        if lacking or (damage and path.exists()):
            cause = f"it holds {listing(lacking)}, which cannot be found" if lacking else in_words(damage)
            raise StorageError(
                f"{path.name} was not replaced, because {cause} in {workspace.home}. "
                "Restore from that backup, or back up under a new name."
            )

    return _write(workspace, path, progress, accept)


def keep_before_restore(workspace: Workspace, progress: Progress) -> Path:
    """A backup of everything as it is, damaged or not. These are never removed."""
    return _write(workspace, _new_path(workspace, REPLACED, "before-restore"), progress).path


def keep_before_upgrade(workspace: Workspace) -> None:
    """A backup of the data as an earlier version left it, damaged or not."""
    _keep_automatic(workspace, "before-upgrade", Progress())


def keep_daily(workspace: Workspace, progress: Progress) -> None:
    """Make today's automatic backup, unless there is one or nothing to save.

    One of damaged data is kept apart, so that it pushes no good one out, and `StorageError` then names the damage.
    """
    made = map(_name_parts, kept_backups(workspace))
    made_today = any(occasion.startswith("daily") and at.date() == workspace.today() for occasion, at in made)
    with archive.refusing(f"{workspace.home} cannot be read"):
        if made_today or not archive.data_files(workspace.home):
            return

    def accept(damage: list[Damage]) -> None:
        if damage:
            _keep_automatic(workspace, "daily-with-damage", progress)
            raise StorageError(f"Today's automatic backup found that {in_words(damage)}. Restore an earlier one.")

    _keep_automatic(workspace, "daily", progress, accept)


def kept_backups(workspace: Workspace) -> list[Path]:
    """The backups in the data folder, the newest first: the automatic ones, and what each restore replaced."""
    found = [path for folder in (AUTOMATIC, REPLACED) for path in (workspace.home / folder).glob(f"*{BACKUP_SUFFIX}")]
    return sorted(found, key=lambda path: _name_parts(path)[1], reverse=True)


def described(kept: Path) -> str:
    """`25 December 2026, 09:30 (before upgrade)`."""
    occasion, made = _name_parts(kept)
    return kept.name if occasion == kept.stem else f"{day(made)}, {made:%H:%M} ({occasion.replace('-', ' ')})"


def _name_parts(kept: Path) -> tuple[str, datetime]:
    """Why and when a kept backup was made. One that the user has renamed counts as the oldest."""
    if parts := _KEPT_NAME.fullmatch(kept.stem):
        with suppress(ValueError):
            return parts["occasion"], datetime.fromisoformat(f"{parts['day']}T{parts['time']}")
    return kept.stem, datetime.min  # noqa: DTZ901


def _keep_automatic(
    workspace: Workspace, occasion: Occasion, progress: Progress, accept: _Accept = _accept_any
) -> None:
    """Papers and photographs are left out. Restoring such a backup keeps those in the data folder."""
    made = _write(workspace, _new_path(workspace, AUTOMATIC, occasion), progress, accept, with_papers=False).path
    earlier = [path for path in kept_backups(workspace) if _name_parts(path)[0] == occasion and path != made]
    for path in earlier[KEPT[occasion] - 1 :]:
        with suppress(OSError):
            path.unlink()


def _new_path(workspace: Workspace, folder: str, occasion: str) -> Path:
    stamp = f"{workspace.now():%Y-%m-%d-%H%M%S}-{os.urandom(2).hex()}"
    return workspace.home / folder / f"{occasion}-{stamp}{BACKUP_SUFFIX}"


def _write(
    workspace: Workspace,
    path: Path,
    progress: Progress,
    accept: _Accept = _accept_any,
    *,
    with_papers: bool = True,
) -> Backup:
    """What is checked is a copy, and that copy is what is packed. `accept` may raise to refuse what was found."""
    with archive.refusing(f"{path} cannot be written"), archive.scratch_folder(path.parent) as scratch:
        files = archive.data_files(workspace.home)
        papers = {name for name in files if archive.is_attachment(name)}
        if not with_papers:
            files = {name: file for name, file in files.items() if name not in papers}
        if len(files) >= archive.MAX_FILES or sum(file.stat().st_size for file in files.values()) > archive.MAX_BYTES:
            raise InputError(f"{workspace.home} holds too much for a backup. Close VES Check and copy the folder.")
        for name in files.keys() - papers:
            progress.check()
            archive.copy_at_rest(files[name], scratch / "copy" / name)
            files[name] = scratch / "copy" / name
        damage = find_damage(scratch / "copy")
        accept(damage)
        archive.pack(files, scratch / "archive", workspace.now(), progress, has_papers=with_papers)
        (scratch / "archive").replace(path)
    _log.info("Backed up %d files to %s; damaged: %s", len(files), path.name, [found.file for found in damage])
    return Backup(path, len(files), damage)
