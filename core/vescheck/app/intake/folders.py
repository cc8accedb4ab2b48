"""The files in what was dropped: folders are opened, and what cannot be field work is passed over."""

import stat
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from vescheck.errors import InputError
from vescheck.progress import Progress
from vescheck.wording import natural_key, number

MAX_ENTRIES = 5000
"""Files and folders under one folder, of any kind."""
MAX_DEPTH = 4
"""Levels of folders inside the one that was given."""
SUFFIXES = frozenset(
    {"", ".csv", ".tsv", ".tab", ".txt", ".prn", ".asc", ".dat", ".ves", ".rst"}
    | {".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".gpx", ".kml", ".kmz"}
)
"""The files that are read from a folder. One that is given by name is read whatever it is called."""
_HIDDEN = (".", "~$", "__MACOSX")


@dataclass
class Found:
    files: dict[Path, str] = field(default_factory=dict)
    """Each with what to call it: its path within the folder that was given."""
    passed_over: list[str] = field(default_factory=list)
    refused: list[str] = field(default_factory=list)
    """Sentences."""


def files_in(paths: Iterable[Path], progress: Progress, suffixes: Collection[str] = SUFFIXES) -> Found:
    """In natural order, each once."""
    found = Found()
    for path in _sorted(paths):
        if not _is_folder(path):
            found.files[path] = path.name
            continue
        try:
            inside = _Walk(path, progress, suffixes).found
        except InputError as error:
            found.refused.append(str(error))
            continue
        found.files |= inside.files
        found.passed_over += inside.passed_over
        found.refused += inside.refused
    return found


class _Walk:
    """Raises `InputError` for a folder that holds too much, of which nothing is then read."""

    def __init__(self, top: Path, progress: Progress, suffixes: Collection[str]) -> None:
        self._top, self._progress, self._suffixes, self._room = top, progress, suffixes, MAX_ENTRIES
        self.found = Found()
        self._open(top, 0)

    def _open(self, folder: Path, depth: int) -> None:
        self._progress.step("Looking through the folder")
        for path in self._entries(folder):
            name = self._name(path)
            if _is_hidden(path):
                self.found.passed_over.append(name)
            elif not _is_folder(path):
                self._take(path, name)
            elif path.is_symlink():
                self.found.passed_over.append(name)
            elif depth == MAX_DEPTH:
                self.found.refused.append(f"{name}: It is more than {MAX_DEPTH} folders deep. Add it by itself.")
            else:
                self._open(path, depth + 1)

    def _take(self, path: Path, name: str) -> None:
        if path.suffix.casefold() in self._suffixes:
            self.found.files[path] = name
        else:
            self.found.passed_over.append(name)

    def _entries(self, folder: Path) -> list[Path]:
        try:
            entries = list(islice(folder.iterdir(), self._room + 1))
        except OSError as error:
            self.found.refused.append(f"{self._name(folder)}: It cannot be opened: {error.strerror or error}.")
            return []
        self._room -= len(entries)
        if self._room < 0:
            raise InputError(
                f"{self._name(self._top)}: It holds more than the limit of {number(MAX_ENTRIES)} files and folders. "
                "Add a smaller folder."
            )
        return _sorted(entries)

    def _name(self, path: Path) -> str:
        return (path.name or str(path)) if path == self._top else path.relative_to(self._top).as_posix()


def _sorted(paths: Iterable[Path]) -> list[Path]:
    return sorted(set(paths), key=lambda path: (natural_key(path.stem), str(path)))


def _is_folder(path: Path) -> bool:
    """What cannot be looked at counts as a file, whose reader then says why."""
    try:
        return path.is_dir()
    except OSError:
        return False


def _is_hidden(path: Path) -> bool:
    try:
        on_windows = getattr(path.lstat(), "st_file_attributes", 0) & stat.FILE_ATTRIBUTE_HIDDEN
    except OSError:
        on_windows = 0
    return bool(on_windows) or path.name.startswith(_HIDDEN)
