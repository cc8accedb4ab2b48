"""Restoring a backup: what is whole in it takes the place of the data folder's contents, and the rest is named.

Nothing changes until the whole archive has been unpacked and checked, and what is replaced is first saved as a backup
of its own.
"""

import logging
from pathlib import Path
from typing import NamedTuple

from vescheck.app.backups import archive
from vescheck.app.backups.backup import keep_before_restore
from vescheck.app.backups.damage import Damage, find_damage, in_words, jobs_in
from vescheck.app.backups.swap import swap
from vescheck.app.workspace import Workspace
from vescheck.errors import InputError, StorageError
from vescheck.jobs.versions import Version
from vescheck.progress import Progress

_log = logging.getLogger(__name__)


class Restored(NamedTuple):
    replaced: Path
    """The backup of what was there before."""
    damage: list[Damage]
    """What was not restored."""

    @property
    def warning(self) -> str:
        if not self.damage:
            return ""
        return (
            f"Not everything was restored: in the backup, {in_words(self.damage)}. "
            "Where this computer had a good copy, that was kept."
        )


def restore(workspace: Workspace, path: Path, progress: Progress) -> Restored:
    """Raises `InputError`, changing nothing, if no part of the backup can be used."""
    home = workspace.home
    with archive.refusing(f"{path.name} cannot be restored"), archive.scratch_folder(home) as scratch:
        new = scratch / "new"
        unpacked = archive.unpack(path, new, progress)
        damage = [*map(Damage, unpacked.unreadable), *find_damage(new)]
        if any(found.newer for found in damage):
            raise InputError(f"{path.name} holds data from a newer VES Check. Nothing was changed.")
        lost = {found.file for found in damage if found.job_id is None}
        if lost and not archive.data_files(new).keys() - lost:
            raise InputError(f"Nothing in {path.name} can be restored: {in_words(damage)}. Nothing was changed.")
        _fill_gaps(home, new, damage, has_papers=unpacked.has_papers)
        replaced = keep_before_restore(workspace, progress)
        progress.step("Restoring")
        try:
            swap(home, scratch)
        except OSError as error:
            raise StorageError(
                f"The data cannot be replaced: {error.strerror or error}. Close any other VES Check and try "
                f"again. Your data is also saved in {replaced}."
            ) from error
    _log.info("Restored %s; not restored: %s", path.name, [found.file for found in damage])
    return Restored(replaced, damage)


def _fill_gaps(home: Path, new: Path, damage: list[Damage], *, has_papers: bool) -> None:
    """Take from the present folder whatever the backup cannot give."""
    present = archive.data_files(home)
    wanted = {found.file for found in damage if found.job_id is None}
    if not has_papers:
        wanted |= set(filter(archive.is_attachment, present))
    for name in wanted:
        (new / name).unlink(missing_ok=True)
        if name in present:
            archive.copy_at_rest(present[name], new / name)
    for found in damage:
        if found.job_id and (whole := _present_copy(home, found.job_id)):
            jobs_in(new).replace_job(found.job_id, whole)


def _present_copy(home: Path, job_id: str) -> list[Version]:
    """Nothing, unless this computer has the job whole."""
    try:
        return jobs_in(home).versions(job_id)
    except StorageError:
        return []
