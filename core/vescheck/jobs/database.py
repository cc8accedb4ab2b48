"""The SQLite file. Each use opens it, does one transaction and closes it, so any thread or program may."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from vescheck.errors import DamagedFile, NewerFormat, StorageError

SCHEMA_VERSION = 1
_BUSY_WAIT_S = 20
_SCHEMA = (
    """CREATE TABLE versions (
        job TEXT NOT NULL, id TEXT NOT NULL, item TEXT NOT NULL, kind TEXT NOT NULL, parent TEXT NOT NULL,
        field TEXT NOT NULL, at TEXT NOT NULL, replaces TEXT NOT NULL, imported INTEGER NOT NULL, value TEXT NOT NULL,
        PRIMARY KEY (job, id))""",
    "CREATE INDEX versions_by_item ON versions (item)",
    f"PRAGMA user_version = {SCHEMA_VERSION}",
)


@contextmanager
def transaction(path: Path, *, write: bool = False) -> Iterator[sqlite3.Connection]:
    """All of the block's changes reach the disk, or none. Reading never creates the file."""
    try:
        if write:
            path.parent.mkdir(parents=True, exist_ok=True)
        where = path if write or path.exists() else ":memory:"
        with closing(sqlite3.connect(where, timeout=_BUSY_WAIT_S, isolation_level=None)) as database:
            database.execute("PRAGMA synchronous = FULL")
            database.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if version > SCHEMA_VERSION:
                raise NewerFormat(path)
            for statement in () if version else _SCHEMA:
                database.execute(statement)
            yield database
            database.execute("COMMIT")
    except (sqlite3.OperationalError, OSError) as error:
        raise StorageError(f"The jobs in {path} cannot be {'saved' if write else 'read'}: {error}.") from error
    except sqlite3.DatabaseError as error:
        raise DamagedFile(path) from error
