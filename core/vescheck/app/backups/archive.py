"""The backup file: a ZIP of the data folder, with a list of what it holds."""

import json
import os
import re
import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from vescheck.app.backups.swap import is_data
from vescheck.disk import MEGABYTE, zip_member
from vescheck.errors import InputError, StorageError
from vescheck.jobs.store import FILE_NAME as JOBS
from vescheck.progress import Progress
from vescheck.wording import quoted

FORMAT = 1
MAX_BYTES, MAX_FILES = 4000 * MEGABYTE, 20_000
PAPERS, PHOTOGRAPHS = "papers", "photographs"

_KIND, _MANIFEST, _DATA = "vescheck backup", "backup.json", "data/"
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, LookupError, TypeError, ValueError, RuntimeError)
_NOT_BACKED_UP = re.compile(r".*\.(lock|tmp|log)|.*\.sqlite-journal|device\.key")
"""Also the device key, which has no password and is made again when it is missing."""
_UNSAFE_PART = re.compile(r'.*[\x00-\x1f\\:*?"<>|].*|.*[. ]|(con|prn|aux|nul|com\d|lpt\d)(\..*)?|', re.I | re.S)


class Unpacked(NamedTuple):
    unreadable: list[str]
    """The files that the backup lists but cannot give."""
    has_papers: bool
    """False for a backup that was made without the attached papers and the photographs."""


def is_attachment(name: str) -> bool:
    """Papers and photographs are large and never change."""
    return name.startswith((f"{PAPERS}/", f"{PHOTOGRAPHS}/"))


def data_files(home: Path) -> dict[str, Path]:
    """What a backup of the folder holds, by its path within the folder."""
    tops = [top for top in home.iterdir() if is_data(top.name)] if home.is_dir() else []
    found = sorted(file for top in tops for file in (top, *top.rglob("*")))
    kept = [file for file in found if file.is_file() and not _NOT_BACKED_UP.fullmatch(file.name)]
    return {file.relative_to(home).as_posix(): file for file in kept}


def copy_at_rest(source: Path, target: Path) -> None:
    """Copy a data file, with no change half made. A damaged database is copied as it is."""
    target.parent.mkdir(parents=True, exist_ok=True)
    if source.name == JOBS and source.stat().st_size:
        try:
            with closing(sqlite3.connect(source)) as database, closing(sqlite3.connect(target)) as copy:
                database.backup(copy)
        except sqlite3.OperationalError as error:
            raise StorageError(f"{source} cannot be copied: {error}.") from error
        except sqlite3.DatabaseError:
            shutil.copyfile(source, target)
    else:
        shutil.copyfile(source, target)
    with target.open("ab") as written:
        os.fsync(written.fileno())


def pack(files: dict[str, Path], path: Path, now: datetime, progress: Progress, *, has_papers: bool) -> None:
    """Write the archive, and read it back. Raises `StorageError` if it does not read as it was written."""
    manifest = {"kind": _KIND, "format": FORMAT, "made_at": now.isoformat(), "files": list(files), "papers": has_papers}
    path.touch(0o600)
    with path.open("wb") as output:
        with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
            archive.writestr(zip_member(_MANIFEST), json.dumps(manifest))
            for done, (name, file) in enumerate(files.items()):
                progress.step("Backing up", done / len(files))
                archive.write(file, _DATA + name)
        output.flush()
        os.fsync(output.fileno())
    progress.step("Checking the backup")
    if not _reads_back(path):
        raise StorageError("The backup did not read back as it was written, so its disk may be failing. Use another.")


def unpack(path: Path, folder: Path, progress: Progress) -> Unpacked:
    """Put every file that can be read into a new folder. Raises `InputError` if the backup cannot be read at all."""
    if not path.is_file():
        raise InputError(f"There is no file {path}.")
    folder.mkdir()
    unreadable = []
    try:
        with zipfile.ZipFile(path) as archive:
            names, has_papers = _listed(archive, path.name)
            for done, name in enumerate(names):
                progress.step("Checking the backup", done / len(names))
                if not _extract(archive, name, folder / name):
                    unreadable.append(name)
    except _ZIP_ERRORS as error:
        raise InputError(f"{path.name} is not a VES Check backup, or it is damaged. Nothing was changed.") from error
    return Unpacked(unreadable, has_papers)


def files_in(path: Path) -> set[str]:
    """What a backup lists. Nothing, if the file is missing or is no backup."""
    try:
        with zipfile.ZipFile(path) as archive:
            return set(_listed(archive, path.name)[0])
    except (OSError, InputError, *_ZIP_ERRORS):
        return set()


def _reads_back(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return archive.testzip() is None
    except _ZIP_ERRORS:
        return False


def _extract(archive: zipfile.ZipFile, name: str, target: Path) -> bool:
    """False, leaving no file, if the member is missing or damaged."""
    target.parent.mkdir(parents=True, exist_ok=True)
    target.touch(0o600, exist_ok=False)
    try:
        with archive.open(_DATA + name) as source, target.open("wb") as copy:
            shutil.copyfileobj(source, copy)
            copy.flush()
            os.fsync(copy.fileno())
    except _ZIP_ERRORS:
        target.unlink()
        return False
    return True


def _listed(archive: zipfile.ZipFile, file_name: str) -> tuple[list[str], bool]:
    """The files that the backup lists, and whether it was made with the papers."""
    members = archive.infolist()
    too_large = sum(member.file_size for member in members) > MAX_BYTES + MEGABYTE or len(members) > MAX_FILES
    if too_large or archive.getinfo(_MANIFEST).file_size > 10 * MEGABYTE:
        raise InputError(f"{file_name} is over the limit of {MAX_BYTES // MEGABYTE} MB or {MAX_FILES} files.")
    if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members):
        raise ValueError("other methods unpack without a bound")
    with archive.open(_MANIFEST) as file:
        manifest = json.loads(file.read(10 * MEGABYTE))
    if manifest["kind"] != _KIND or not all(isinstance(name, str) for name in manifest["files"]):
        raise ValueError("not a backup")
    if manifest["format"] > FORMAT:
        raise InputError(f"{file_name} was made by a newer VES Check. Upgrade to restore it.")
    for name in manifest["files"]:
        parts = name.split("/")
        if any(map(_UNSAFE_PART.fullmatch, parts)) or not is_data(parts[0]):
            raise InputError(f"{file_name} holds {quoted(name)}, which has no place in a backup. Nothing was changed.")
    return list(manifest["files"]), bool(manifest.get("papers", True))


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """On the same disk as its parent, so that moving out of it is one step."""
    parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(".tmp", ".vescheck-", parent, ignore_cleanup_errors=True) as folder:
        yield Path(folder)


@contextmanager
def refusing(what: str) -> Iterator[None]:
    """Turns the disk's errors into a `StorageError` that begins with `what`."""
    try:
        yield
    except OSError as error:
        raise StorageError(f"{what}: {error.strerror or error}.") from error
