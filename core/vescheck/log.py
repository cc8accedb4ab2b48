"""The log: a few rotating files in the data folder, with no secret in them, that a user can save and send.

Modules write to it through `logging.getLogger(__name__)`. They log what was done and what failed, never what was typed.
"""

import logging
import re
from collections.abc import Callable
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from vescheck.disk import MEGABYTE, read_capped, write_atomically
from vescheck.errors import StorageError

FOLDER = "logs"
MAX_BYTES = MEGABYTE // 2
EARLIER_FILES = 3

_NAME = "vescheck.log"
_PACKAGES = ("vescheck", "vescheck_desktop")
_IN_AN_ADDRESS = re.compile(r"(?<=://)[^/\s]*@|(?<=[?&])[^\s&=]+=[^\s&]+")
"""A password before the host, and any query, which may be a signed link."""

_scrubbers: dict[str, Callable[[str], str]] = {}


def keep_out(secret: str, scrub: Callable[[str], str]) -> None:
    """From now on, pass every line through `scrub`, which removes this secret however it is spelled."""
    _scrubbers[secret] = scrub


def start(home: Path, level: int) -> None:
    """Send this program's log to the data folder. Nothing is made there until there is a line to write."""
    handler = _LogFile(home / FOLDER / _NAME)
    handler.setFormatter(_WithoutSecrets("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    for logger in map(logging.getLogger, _PACKAGES):
        for earlier in logger.handlers[:]:
            logger.removeHandler(earlier)
            earlier.close()
        logger.addHandler(handler)
        logger.setLevel(level)


def save_copy(home: Path, path: Path) -> None:
    """Write the whole log to one file, the oldest line first."""
    files = sorted((home / FOLDER).glob(f"{_NAME}*"), reverse=True)
    text = b"".join(read_capped(file, 20 * MAX_BYTES, StorageError) for file in files)
    write_atomically(path, text or b"Nothing has been logged.\n")


class _WithoutSecrets(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        text = _IN_AN_ADDRESS.sub("…", super().format(record))
        for scrub in list(_scrubbers.values()):
            text = scrub(text)
        return text


class _LogFile(RotatingFileHandler):
    """Closed after each line, so that on Windows another VES Check can rotate it."""

    def __init__(self, path: Path) -> None:
        super().__init__(
            path, maxBytes=MAX_BYTES, backupCount=EARLIER_FILES, encoding="utf-8", errors="replace", delay=True
        )
        self._folder = path.parent

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            super().emit(record)
            stream, self.stream = self.stream, None
            if stream:
                stream.close()

    def handleError(self, record: logging.LogRecord) -> None:
        """A log that cannot be written, as on a full disk, must not get in the user's way."""
