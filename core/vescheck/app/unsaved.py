"""What the user has typed and the program could not save. It is kept until it is saved or the user lets it go."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from vescheck.errors import InputError, StorageError, VesCheckError


class FieldKey(NamedTuple):
    item_id: str
    """The job, point or sounding that the field belongs to, or a name for anything else."""
    field: str


@dataclass(frozen=True)
class UnsavedChange:
    key: FieldKey
    title: str
    typed: object
    """What the field goes on showing."""
    problem: VesCheckError
    save: Callable[[], object]

    def __str__(self) -> str:
        return f"{self.title} is not saved. {self.problem}"

    @property
    def can_retry(self) -> bool:
        """Whether the disk refused it, so that trying again may help."""
        return isinstance(self.problem, StorageError)


class Unsaved:
    """`changed` is called whenever a change joins the list, leaves it, or has another problem."""

    def __init__(self, changed: Callable[[], object] = lambda: None) -> None:
        self._changes: dict[FieldKey, UnsavedChange] = {}
        self._changed = changed

    def __iter__(self) -> Iterator[UnsavedChange]:
        return iter(list(self._changes.values()))

    def __len__(self) -> int:
        return len(self._changes)

    def get(self, key: FieldKey) -> UnsavedChange | None:
        return self._changes.get(key)

    def save(self, key: FieldKey, title: str, typed: object, save: Callable[[], object]) -> None:
        """Call `save`, and keep what was typed if that is refused. It replaces anything typed there before."""
        # Taken off first, since a save is announced, and whoever then looks must see what is stored.
        before = self._changes.pop(key, None)
        try:
            save()
        except VesCheckError as error:
            self._changes[key] = UnsavedChange(key, title, typed, error, save)
        now = self._changes.get(key)
        if _as_shown(before) != _as_shown(now):
            self._changed()

    def keep(self, key: FieldKey, title: str, typed: object, why: str) -> None:
        """List something that only the user can finish."""

        def refuse() -> None:
            raise InputError(why)

        self.save(key, title, typed, refuse)

    def try_again(self) -> None:
        """Save whatever the disk refused."""
        for change in self:
            if change.can_retry:
                self.save(change.key, change.title, change.typed, change.save)

    def let_go(self, key: FieldKey) -> None:
        if self._changes.pop(key, None):
            self._changed()


def _as_shown(change: UnsavedChange | None) -> object:
    return change and (change.typed, str(change))
