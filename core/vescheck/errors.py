"""The errors that a user can meet, divided by what the caller does next.

Every message is a full sentence on one line that names the cause; front ends show it as it is.
"""

from collections.abc import Iterable
from os import PathLike


class VesCheckError(Exception):
    """The root of every refusal or failure that is not a bug."""


class InputError(VesCheckError):
    """What was typed or handed in cannot be used. `candidates` are the things it may have meant."""

    def __init__(self, message: str, candidates: Iterable[str] = ()) -> None:
        super().__init__(message)
        self.candidates = tuple(candidates)


class SnapshotError(VesCheckError):
    """A snapshot must not be trusted or cannot be understood, so it gives no verdict."""


class StorageError(VesCheckError):
    """The disk refused a read or a write. What was stored before is unchanged."""


class DamagedFile(StorageError):
    """A file in the data folder is not as it was written. It is never overwritten, except by a restore."""

    def __init__(self, path: PathLike[str], detail: str = "") -> None:
        remedy = "Restore it from a backup, or move it away."
        super().__init__(" ".join(filter(None, [f"{path} is damaged.", detail, remedy])))


class NewerFormat(StorageError):
    """A file in the data folder was written by a later version. It is never overwritten."""

    def __init__(self, path: PathLike[str]) -> None:
        super().__init__(f"{path} was written by a newer VES Check. Upgrade to use it.")


class Cancelled(VesCheckError):
    """The user stopped the work. Nothing was changed."""

    def __init__(self) -> None:
        super().__init__("Cancelled. Nothing was changed.")
