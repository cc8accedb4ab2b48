"""A small versioned JSON file in the data folder, safe to change from two programs at once."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from vescheck.disk import MEGABYTE, locked, read_capped, write_atomically
from vescheck.errors import DamagedFile, NewerFormat, StorageError

_MAX_BYTES = 200 * MEGABYTE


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
        except (ValueError, TypeError, KeyError, OverflowError, RecursionError) as error:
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
