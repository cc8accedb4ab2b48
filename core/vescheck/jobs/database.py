"""The SQLite file. Each use opens it, does one transaction and closes it, so any thread or program may.

The file is made whole and put in place in one step, so one that is empty has been damaged. A file of an earlier format
is read as it is, and upgraded in the transaction of the first write.
"""

import logging
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from vescheck.disk import locked, write_atomically
from vescheck.errors import DamagedFile, NewerFormat, StorageError
from vescheck.jobs.upgrade import upgraded
from vescheck.jobs.versions import CONTENT, INTERPRETATION, InvalidJob, Version

FORMAT = 2
_BUSY_WAIT_S = 20
_SCHEMA = f"""
    CREATE TABLE versions (
        job TEXT NOT NULL, id TEXT NOT NULL, item TEXT NOT NULL, kind TEXT NOT NULL, parent TEXT NOT NULL,
        field TEXT NOT NULL, at TEXT NOT NULL, replaces TEXT NOT NULL, imported INTEGER NOT NULL, value TEXT NOT NULL,
        PRIMARY KEY (job, id));
    CREATE INDEX versions_by_item ON versions (item);
    PRAGMA user_version = {FORMAT};
"""
_COLUMNS = ", ".join(Version._fields)
_OUTLINE = _COLUMNS.replace("value", f"CASE WHEN field IN ('{CONTENT}', '{INTERPRETATION}') THEN 'null' ELSE value END")

_log = logging.getLogger(__name__)


class Transaction:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self.format: int = connection.execute("PRAGMA user_version").fetchone()[0]

    def job_ids(self) -> list[str]:
        return [job_id for (job_id,) in self._connection.execute("SELECT DISTINCT job FROM versions")]

    def job_of(self, item_id: str) -> str | None:
        row = self._connection.execute("SELECT job FROM versions WHERE item = ? LIMIT 1", (item_id,)).fetchone()
        return str(row[0]) if row else None

    def read(self, job_id: str, *, outline: bool = False) -> list[Version]:
        """A job's versions, in today's format. An `outline` may lack the contents of checks and soundings."""
        columns = _OUTLINE if outline and self.format == FORMAT else _COLUMNS
        rows = self._connection.execute(f"SELECT {columns} FROM versions WHERE job = ?", (job_id,))
        versions = [Version(*row) for row in rows]
        # A damaged value is reported by whatever decodes it, so that the other jobs can still be listed.
        if not all(isinstance(text, str) for version in versions for text in version._replace(value="")[:-1]):
            raise InvalidJob("Part of it cannot be read.")
        return versions if self.format == FORMAT else upgraded(job_id, versions)

    def replace(self, job_id: str, old_ids: Iterable[str], new: Iterable[Version]) -> None:
        self._connection.executemany(
            "DELETE FROM versions WHERE job = ? AND id = ?", [(job_id, old) for old in old_ids]
        )
        insert = f"INSERT INTO versions (job, {_COLUMNS}) VALUES (?{', ?' * len(Version._fields)})"
        self._connection.executemany(insert, [(job_id, *version) for version in new])

    def replace_job(self, job_id: str, versions: Iterable[Version]) -> None:
        self._connection.execute("DELETE FROM versions WHERE job = ?", (job_id,))
        self.replace(job_id, (), versions)

    def is_sound(self) -> bool:
        """Whether SQLite finds its own pages and indexes in order."""
        return bool(self._connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)])

    def upgrade(self) -> None:
        for job_id in self.job_ids():
            try:
                self.replace_job(job_id, self.read(job_id))
            except InvalidJob:
                _log.warning("A damaged job was left as it is by the upgrade")
        self._connection.execute(f"PRAGMA user_version = {FORMAT}")
        self.format = FORMAT


class Database:
    """`before_upgrade` is called before a file of an earlier format is changed. If it raises, nothing is."""

    def __init__(self, path: Path, before_upgrade: Callable[[], object]) -> None:
        self.path, self._before_upgrade = path, before_upgrade

    def needs_upgrading(self) -> bool:
        with self.reading() as transaction:
            return transaction.format < FORMAT

    @contextmanager
    def reading(self) -> Iterator[Transaction]:
        """Never creates or changes the file."""
        with self._refusing("read"), closing(self._connect() if self.path.exists() else _empty()) as connection:
            yield self._begin(connection, "BEGIN")

    @contextmanager
    def writing(self) -> Iterator[Transaction]:
        """All of the block's changes reach the disk, or none."""
        if self.needs_upgrading():
            self._before_upgrade()
        with self._refusing("saved"):
            self._create()
            with closing(self._connect()) as connection:
                transaction = self._begin(connection, "BEGIN IMMEDIATE")
                if transaction.format < FORMAT:
                    _log.info("Upgrading the jobs from format %d", transaction.format)
                    transaction.upgrade()
                yield transaction
                connection.execute("COMMIT")

    def _create(self) -> None:
        if self.path.exists():
            return
        with locked(self.path), closing(_empty()) as empty:
            if not self.path.exists():
                write_atomically(self.path, empty.serialize())

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self.path, timeout=_BUSY_WAIT_S, isolation_level=None)
        connection.text_factory = _text_or_bytes
        return connection

    def _begin(self, connection: sqlite3.Connection, statement: str) -> Transaction:
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute(statement)
        transaction = Transaction(connection)
        if transaction.format > FORMAT:
            raise NewerFormat(self.path)
        if transaction.format < 1:
            raise DamagedFile(self.path, "It has been emptied.")
        return transaction

    @contextmanager
    def _refusing(self, done: str) -> Iterator[None]:
        try:
            yield
        except InvalidJob as error:
            raise DamagedFile(self.path, f"A job is not as it was saved. {error}") from error
        except OSError as error:
            raise StorageError(f"The jobs in {self.path} cannot be {done}: {error.strerror or error}.") from error
        except sqlite3.DatabaseError as error:
            # A plain error from statements that never vary means that the schema is not ours.
            if isinstance(error, sqlite3.OperationalError) and error.sqlite_errorcode != sqlite3.SQLITE_ERROR:
                raise StorageError(f"The jobs in {self.path} cannot be {done}: {error}.") from error
            raise DamagedFile(self.path) from error


def _empty() -> sqlite3.Connection:
    connection = sqlite3.connect(":memory:", isolation_level=None)
    connection.executescript(_SCHEMA)
    return connection


def _text_or_bytes(stored: bytes) -> str | bytes:
    """Damaged text stays bytes, so that the rows around it can still be read."""
    try:
        return stored.decode()
    except UnicodeDecodeError:
        return stored
