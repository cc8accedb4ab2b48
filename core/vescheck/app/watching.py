"""Noticing that the data folder has been changed, perhaps by another program. It costs a few looks at the disk."""

from pathlib import Path
from typing import Literal

Subject = Literal["library", "jobs", "settings"]

_FILES: dict[Subject, tuple[str, ...]] = {
    "library": ("office-records.json", "snapshots/store.json"),
    "jobs": ("jobs.sqlite", "open-soundings.json"),
    "settings": ("settings.json", "logo.png", "keys/office.json"),
}


class FolderWatch:
    def __init__(self, home: Path) -> None:
        self._home = home
        self._seen = {subject: self._state(subject) for subject in _FILES}

    def mark_seen(self, subject: Subject) -> None:
        """Call this before reading, so that a change made during the reading is noticed next time."""
        self._seen[subject] = self._state(subject)

    def changed(self) -> list[Subject]:
        """The subjects whose files are not as they were when last marked seen."""
        return [subject for subject in _FILES if self._state(subject) != self._seen[subject]]

    def _state(self, subject: Subject) -> list[tuple[int, int, int] | None]:
        return [_identity(self._home / name) for name in _FILES[subject]]


def _identity(path: Path) -> tuple[int, int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns
