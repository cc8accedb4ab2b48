"""Telling when two files mean the same station: `1`, `VES 1`, `VES-01` and `ves1` are one name."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import Generic, TypeVar

from vescheck.wording import natural_key

T = TypeVar("T")
_Key = tuple[str, ...]
_ANY_STATION = re.compile(r"(?:ves|sev|station|stn|sounding|sondage|sondeo|point|pt|no|number)+")
_COPY_NUMBER = re.compile(r"(?<=\S) \(\d+(?:st|nd|rd|th)\)$|(?<=\d) \(\d+\)$")
"""The end of `VES 1 (2nd)`, another station of the same name, or of `VES 1 (2)`, a second file. `VES (2)` has none."""


@lru_cache(maxsize=4096)
def station_key(name: str) -> _Key:
    """The same for any two names that may be one station's."""
    parts = _spelling(name)
    return tuple(part for part in parts if not _ANY_STATION.fullmatch(part)) or parts


def is_only_a_number(name: str) -> bool:
    """As `VES 1` is: such a name means nothing outside its own survey."""
    return all(part.isdecimal() or len(part) == 1 for part in station_key(name))


@lru_cache(maxsize=4096)
def _spelling(name: str) -> _Key:
    """Without case, punctuation or leading zeros."""
    return tuple(part for _, part in natural_key(_COPY_NUMBER.sub("", name))) or (name,)


class ByName(Generic[T]):
    """Things that can be looked up by a station's name, however it is written."""

    def __init__(self, named: Iterable[tuple[str, T]] = ()) -> None:
        self._by_key: dict[_Key, list[tuple[str, T]]] = defaultdict(list)
        for name, thing in named:
            self._by_key[station_key(name)].append((name, thing))

    def matching(self, name: str) -> list[T]:
        """All that the name may mean. Where both `VES 1` and `Point 1` are here, `ves1` means only the first."""
        found = self._by_key.get(station_key(name), [])
        spelled_alike = [thing for other, thing in found if _spelling(other) == _spelling(name)]
        return spelled_alike or [thing for _, thing in found]
