"""Reading under a size cap, locking, and writing so that a crash leaves the old file or the new one."""

import hashlib
import os
import time
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from vescheck.errors import InputError, StorageError, VesCheckError

MEGABYTE = 1_000_000
_REPLACE_ATTEMPTS = 8
_LOCK_WAIT_S = 20


def read_capped(path: Path, limit_bytes: int, refusal: type[VesCheckError] = InputError) -> bytes:
    """The file's bytes. Raises `refusal`, without reading it, if it is missing or over the limit."""
    too_large = f"{path.name} is larger than the limit of {limit_bytes / MEGABYTE:g} MB."
    try:
        if not path.is_file():
            raise refusal(f"{path} is not a file." if path.exists() else f"There is no file {path}.")
        if path.stat().st_size > limit_bytes:
            raise refusal(too_large)
        return path.read_bytes()
    except OSError as error:
        raise refusal(f"{path} cannot be read: {error.strerror or error}.") from error


def write_atomically(path: Path, data: bytes, *, private: bool = False) -> None:
    """Replace `path` with `data` in one step, making its folder. `private` keeps other users out."""
    temporary = path.parent / f".{path.name}.{os.urandom(4).hex()}.tmp"
    mode = 0o600 if private else 0o666
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        _replace(temporary, path)
    except OSError as error:
        with suppress(OSError):
            temporary.unlink()
        hint = " If it is open in another program, close it." if isinstance(error, PermissionError) else ""
        raise StorageError(f"{path} cannot be written: {error.strerror or error}.{hint}") from error


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Holds the lock that belongs to a file. The system releases it if the program dies."""
    from filelock import FileLock, Timeout  # noqa: PLC0415 (it loads asyncio, which start-up can do without)

    lock = FileLock(path.with_name(f"{path.name}.lock"), timeout=_LOCK_WAIT_S)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout as error:
        raise StorageError(f"Another VES Check is changing {path.name}. Try again in a moment.") from error
    except OSError as error:
        raise StorageError(f"{path.parent} cannot be written to: {error.strerror or error}.") from error
    try:
        yield
    finally:
        lock.release()


def zip_member(name: str) -> zipfile.ZipInfo:
    """A compressed member with no date. ZIP cannot hold one before 1980, which a flat clock battery gives."""
    member = zipfile.ZipInfo(name)
    member.compress_type = zipfile.ZIP_DEFLATED
    member.external_attr = 0o644 << 16
    return member


def _replace(temporary: Path, path: Path) -> None:
    # On Windows a virus scanner or indexer briefly locks a file that has just been written.
    for attempt in range(1, _REPLACE_ATTEMPTS):
        with suppress(PermissionError):
            temporary.replace(path)
            return
        time.sleep(0.02 * attempt)
    temporary.replace(path)


def digest_of(data: bytes) -> str:
    """Names a file by what it holds."""
    return hashlib.sha256(data).hexdigest()[:32]
