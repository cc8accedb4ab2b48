"""A small versioned JSON file in the data folder, safe to change from two programs at once."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from vescheck.disk import MEGABYTE, read_capped, write_atomically
from vescheck.errors import DamagedFile, NewerFormat, StorageError

_MAX_BYTES = 200 * MEGABYTE
_LOCK_WAIT_S = 20


class StoredJson:
    def __init__(self, path: Path, version: int) -> None:
        self.path, self._version = path, version

    def read(self) -> dict[str, Any]:
        """Its fields, or none if it has never been written. A damaged file is refused, never overwritten."""
        if not self.path.exists():
            return {}
        try:
            fields = dict(json.loads(read_capped(self.path, _MAX_BYTES, StorageError)))
            version = int(fields.pop("format"))
        except (ValueError, TypeError, KeyError, RecursionError) as error:
            raise DamagedFile(self.path) from error
        if version > self._version:
            raise NewerFormat(self.path)
        return fields

    @contextmanager
    def editing(self) -> Iterator[dict[str, Any]]:
        """Yields the fields under a lock, and saves them unless the block raises."""
        with locked(self.path):
            fields = self.read()
            yield fields
            data = json.dumps({"format": self._version, **fields}, allow_nan=False).encode()
            if len(data) > _MAX_BYTES:
                raise StorageError(f"{self.path.name} would pass the limit of {_MAX_BYTES // MEGABYTE} MB.")
            write_atomically(self.path, data)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Holds the lock that belongs to a file. The system releases it if the program dies."""
    from filelock import FileLock, Timeout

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
