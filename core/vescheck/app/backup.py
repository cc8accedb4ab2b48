"""The whole data folder as one file, and back.

A restore changes nothing until the whole archive has been unpacked and checked, and it first saves what it replaces
as a backup of its own.
"""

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
from pathlib import Path

from vescheck.app.swap import BACKUP_SUFFIX, REPLACED, is_data, swap
from vescheck.app.workspace import Workspace
from vescheck.disk import MEGABYTE
from vescheck.errors import InputError, StorageError, VesCheckError
from vescheck.jobs.store import FILE_NAME as JOBS
from vescheck.jobs.store import JobStore
from vescheck.progress import Progress
from vescheck.wording import quoted

SUFFIX = BACKUP_SUFFIX
FORMAT = 1
MAX_BYTES, MAX_FILES = 4000 * MEGABYTE, 20_000
_KIND, _MANIFEST, _DATA = "vescheck backup", "backup.json", "data/"
_PASSING = re.compile(r".*\.(lock|tmp|log)|.*\.sqlite-journal|device\.key")
"""Also the device key, which has no password and is made again when it is missing."""
_UNSAFE_PART = re.compile(r'.*[\x00-\x1f\\:*?"<>|].*|.*[. ]|(con|prn|aux|nul|com\d|lpt\d)(\..*)?|', re.I | re.S)


def back_up(workspace: Workspace, path: Path, progress: Progress) -> int:
    """Returns how many files it holds."""
    if path.resolve().is_relative_to(workspace.home.resolve()):
        raise InputError("Keep the backup outside the data folder, and best of all on another disk.")
    return _write(workspace, path, progress)


def restore(workspace: Workspace, path: Path, progress: Progress) -> Path:
    """Returns the backup of what was replaced."""
    home = workspace.home
    with _refusing(f"{path.name} cannot be restored"), _scratch(home) as scratch:
        _unpack(path, scratch / "new", progress)
        _check(Workspace(scratch / "new"), path.name)
        stamp = f"{workspace.now():%Y-%m-%d-%H%M%S}-{os.urandom(2).hex()}"
        kept = home / REPLACED / f"before-restore-{stamp}{SUFFIX}"
        _write(workspace, kept, progress)
        progress.step("Restoring")
        try:
            swap(home, scratch)
        except OSError as error:
            raise StorageError(
                f"The data cannot be replaced: {error.strerror or error}. Close any other VES Check and try "
                f"again. Your data is also saved in {kept}."
            ) from error
    return kept


def _files(home: Path) -> list[Path]:
    tops = [top for top in home.iterdir() if is_data(top.name)] if home.is_dir() else []
    found = (file for top in tops for file in (top, *top.rglob("*")))
    return sorted(file for file in found if file.is_file() and not _PASSING.fullmatch(file.name))


def _write(workspace: Workspace, path: Path, progress: Progress) -> int:
    home = workspace.home
    with _refusing(f"{path} cannot be written"), _scratch(path.parent) as scratch:
        files = _files(home)
        if len(files) >= MAX_FILES or sum(file.stat().st_size for file in files) > MAX_BYTES:
            raise InputError(f"{home} holds too much for a backup. Close VES Check and copy the folder instead.")
        with (scratch / "archive").open("wb") as output:
            with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
                names = [file.relative_to(home).as_posix() for file in files]
                manifest = {"kind": _KIND, "format": FORMAT, "made_at": workspace.now().isoformat(), "files": names}
                archive.writestr(_MANIFEST, json.dumps(manifest))
                for done, (file, name) in enumerate(zip(files, names, strict=True)):
                    progress.step("Backing up", done / len(files))
                    archive.write(_at_rest(file, scratch) if name == JOBS else file, _DATA + name)
            output.flush()
            os.fsync(output.fileno())
        (scratch / "archive").chmod(0o600)
        (scratch / "archive").replace(path)
    return len(files)


def _at_rest(database: Path, scratch: Path) -> Path:
    """A copy with no change half made. A damaged database is saved as it is."""
    try:
        with closing(sqlite3.connect(database)) as source, closing(sqlite3.connect(scratch / JOBS)) as copy:
            source.backup(copy)
    except sqlite3.DatabaseError:
        return database
    return scratch / JOBS


def _unpack(path: Path, folder: Path, progress: Progress) -> None:
    if not path.is_file():
        raise InputError(f"There is no file {path}.")
    folder.mkdir()
    try:
        with zipfile.ZipFile(path) as archive:
            names = _listed(archive, path.name)
            for done, name in enumerate(names):
                progress.step("Checking the backup", done / len(names))
                target = folder / name
                target.parent.mkdir(parents=True, exist_ok=True)
                target.touch(0o600, exist_ok=False)
                with archive.open(_DATA + name) as source, target.open("wb") as copy:
                    shutil.copyfileobj(source, copy)
                    copy.flush()
                    os.fsync(copy.fileno())
    except (zipfile.BadZipFile, zlib.error, EOFError, LookupError, TypeError, ValueError, RuntimeError) as error:
        raise InputError(f"{path.name} is not a VES Check backup, or it is damaged. Nothing was changed.") from error


def _listed(archive: zipfile.ZipFile, file_name: str) -> list[str]:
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
    return list(manifest["files"])


def _check(unpacked: Workspace, file_name: str) -> None:
    try:
        unpacked.settings.get("")
        unpacked.records.read()
        JobStore(unpacked.home, unpacked.now).jobs()
    except VesCheckError as error:
        cause = "are from a newer VES Check" if "newer VES Check" in str(error) else "are damaged"
        raise InputError(f"The jobs, records or settings in {file_name} {cause}. Nothing was changed.") from error


@contextmanager
def _scratch(parent: Path) -> Iterator[Path]:
    """On the same disk as its parent, so that moving out of it is one step."""
    parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(".tmp", ".vescheck-", parent, ignore_cleanup_errors=True) as folder:
        yield Path(folder)


@contextmanager
def _refusing(what: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StorageError(f"{what}: {error.strerror or error}.") from error
