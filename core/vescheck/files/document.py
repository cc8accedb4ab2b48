"""What a document is read into, whatever its format: headings, paragraphs and grids."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from vescheck.errors import InputError
from vescheck.files.grid import TABLE_NUMBER, Grid, in_lines, one_line
from vescheck.wording import number

MAX_CHARACTERS = 5_000_000
MAX_COLUMNS = 100

_ABOUT_A_TABLE = re.compile(r" (?:[a-z]+s|is|below|above|and|also)\b(?<!results)(?<!parameters)(?<!coordinates)")


@dataclass(frozen=True)
class Heading:
    text: str
    location: str
    size_pt: float = field(default=0, compare=False)
    """Of its letters, or 0 where the file does not say."""


@dataclass(frozen=True)
class Paragraph:
    text: str
    location: str
    size_pt: float = field(default=0, compare=False)


Block = Heading | Paragraph | Grid


@dataclass(frozen=True)
class Document:
    blocks: tuple[Block, ...]
    """In reading order."""
    notes: tuple[str, ...] = ()
    """What could not be read. They must be shown with any result."""
    margins: tuple[str, ...] = ()
    """The running heads and feet of its first page, where a journal prints the year and the DOI."""

    @classmethod
    def of(cls, blocks: Sequence[Block], file: str | None, notes: Sequence[str] = ()) -> Self:
        """Gives each table the name of its file, and the caption that stands above it or else below."""
        placed = list(blocks)
        for index, block in enumerate(blocks):
            if isinstance(block, Grid):
                placed[index] = replace(block, file=file, caption=block.caption or _caption_of(blocks, index))
        return cls(tuple(placed), tuple(notes))

    @property
    def grids(self) -> list[Grid]:
        return [block for block in self.blocks if isinstance(block, Grid)]


def _caption_of(blocks: Sequence[Block], index: int) -> str | None:
    """A caption between two tables is the lower one's. Its number may have a line to itself."""
    beside = list(blocks[max(0, index - 1) : index])
    match blocks[max(0, index - 2) : index]:
        case [Heading() | Paragraph() as first, Heading() | Paragraph() as second]:
            if TABLE_NUMBER.fullmatch(first.text.rstrip(".:")):
                return f"{first.text} {second.text}"
    if not any(isinstance(block, Grid) for block in blocks[index + 2 : index + 3]):
        beside += blocks[index + 1 : index + 2]
    return next((block.text for block in beside if not isinstance(block, Grid) and is_caption(block.text)), None)


def is_caption(text: str) -> bool:
    """`Table 2 shows…` is a sentence about a table, and may stand beside another."""
    numbered = TABLE_NUMBER.match(text)
    return numbered is not None and not _ABOUT_A_TABLE.match(text, numbered.end())


def table_of(rows: Iterable[Iterable[str]], location: str) -> Grid:
    """A document's table: rows of equal length, without empty ones. Raises `InputError` if it is too wide."""
    kept = [row for cells in rows if any(row := tuple(map(in_lines, cells)))]
    width = max(map(len, kept), default=0)
    check_width(width)
    return Grid(tuple(row + ("",) * (width - len(row)) for row in kept), location=location)


def check_width(columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise InputError(f"The document has a table wider than the limit of {MAX_COLUMNS} columns.")


def too_long(name: str) -> InputError:
    return InputError(f"{name} is over the limit of {number(MAX_CHARACTERS)} characters.")


def rejoin(lines: Iterable[str]) -> str:
    """Wrapped lines as one. A hyphen at a break is kept, since it may be a name's: `Kor-road`, `A-type`."""
    parts: list[str] = []
    for line in filter(None, map(one_line, lines)):
        if parts and not (parts[-1][-1] in "-–/" and parts[-1][-2:-1].isalnum()):
            parts.append(" ")
        parts.append(line)
    return "".join(parts)
