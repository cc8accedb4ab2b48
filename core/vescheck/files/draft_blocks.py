"""What a draft is read into, whatever its format."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from vescheck.errors import InputError
from vescheck.wording import number

MAX_CHARACTERS = 5_000_000
MAX_COLUMNS = 100

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\u200b-\u200f\u2060\ufeff]")


@dataclass(frozen=True)
class Heading:
    text: str
    location: str


@dataclass(frozen=True)
class Paragraph:
    text: str
    location: str


@dataclass(frozen=True)
class Table:
    """Rows of equal length, the header first. A merged Word cell's text stands in each of its places."""

    rows: tuple[tuple[str, ...], ...]
    location: str

    @classmethod
    def of(cls, rows: Iterable[Iterable[str]], location: str) -> "Table":
        kept = [row for cells in rows if any(row := tuple(map(tidy, cells)))]
        width = max(map(len, kept), default=0)
        return cls(tuple(row + ("",) * (width - len(row)) for row in kept), location)


Block = Heading | Paragraph | Table


def too_long(name: str) -> InputError:
    return InputError(f"{name} is over the limit of {number(MAX_CHARACTERS)} characters.")


def tidy(text: str) -> str:
    """Text on one line, with single spaces and without invisible characters."""
    return " ".join(_INVISIBLE.sub("", text).split())


def rejoin(lines: Iterable[str]) -> str:
    """Wrapped lines as one. A hyphen at a break is kept, since it may be a name's: `Kor-road`, `A-type`."""
    parts: list[str] = []
    for line in filter(None, map(tidy, lines)):
        if parts and not (parts[-1][-1] in "-–/" and parts[-1][-2:-1].isalnum()):
            parts.append(" ")
        parts.append(line)
    return "".join(parts)
