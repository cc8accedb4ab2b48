"""A table of cells, whatever it was saved as, and the limits on its size."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from vescheck.disk import MEGABYTE
from vescheck.errors import InputError
from vescheck.spots import PrintedAt, Spot
from vescheck.wording import number

MAX_BYTES = 30 * MEGABYTE
MAX_UNZIPPED_BYTES = 200 * MEGABYTE
MAX_ROWS = 200_000
MAX_COLUMNS = 500
MAX_CELLS = 1_000_000
MAX_CELL_LETTERS = 2_000
RAISED = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
"""A footnote mark or an exponent must not become one more digit of the number before it."""

TABLE_NUMBER = re.compile(r"(?i:table|tab\.) ?(?P<number>(?:[A-Z]\.?)?\d+(?:\.\d+)*[a-z]?|[IVX]+|[A-Z])(?![^\W_])")
"""How a caption begins."""

SetAside = Literal["hidden", "struck through"]


class Numeric(str):
    """A cell that a spreadsheet stored as a number: its mark is a point, and its printed form is lost."""

    __slots__ = ()


class Misfit(str):
    """A line of figures that could not be matched to the headings, kept whole as its row's only cell."""

    __slots__ = ()


class Cell(NamedTuple):
    """A cell, and as much as its file says of where it stands."""

    text: str
    file: str | None
    sheet: str | None
    caption: str | None
    table: str
    """What a citation calls its table."""
    spot: Spot | None

    @property
    def page(self) -> int | None:
        return self.spot.page if isinstance(self.spot, PrintedAt) else None


@dataclass(frozen=True, slots=True)
class Grid:
    """A table of text. Rows may differ in length, and a merged cell of a document stands in each of its places."""

    rows: Sequence[Sequence[str]]
    """In a sheet, row n of the file is `rows[n - 1]`."""
    file: str | None = None
    """None for pasted text."""
    sheet: str | None = None
    caption: str | None = None
    location: str = ""
    """Where it is in a document: `2nd table`, `pages 3 to 4`."""
    separator: str | None = None
    """What divides the cells of delimited text."""
    printed_at: Mapping[tuple[int, int], Spot] = field(default_factory=dict, compare=False)
    """By row and column, for the filled cells of a PDF or a Word file."""
    set_aside: Mapping[int, SetAside] = field(default_factory=dict)
    """The filled rows of a sheet that are hidden or struck through, counted from 1."""
    titles: Sequence[str] = ()
    """The short lines just above it in a document, which may name its station."""
    machine_read: bool = False
    """Whether its text was recognised in a picture, and so may be misread."""

    @property
    def name(self) -> str:
        """`Table 2` or, without a caption, `2nd table` or `table on page 3`."""
        if numbered := TABLE_NUMBER.match(self.caption or ""):
            return f"Table {numbered['number']}"
        return f"table on {self.location}" if self.location.startswith("page") else self.location

    def cell(self, row: int, column: int) -> Cell:
        """Both are counted from 0. Past the end of a row, a cell is empty."""
        text = self.rows[row][column] if column < len(self.rows[row]) else ""
        return Cell(text, self.file, self.sheet, self.caption, self.name, self.printed_at.get((row, column)))


def check_size(rows: int, columns: int, cells: int) -> None:
    for size, limit, things in (
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (cells, MAX_CELLS, "cells"),
    ):
        if size > limit:
            raise InputError(
                f"The table spans more than the limit of {number(limit)} {things}: "
                "split it, or delete any stray cell far from the data."
            )


def tidy(text: str) -> str:
    """A cell without padding or invisible characters. Line breaks inside it are kept."""
    return visible(text[:MAX_CELL_LETTERS]).strip()


def one_line(text: str) -> str:
    """Text with single spaces, and without invisible characters."""
    return " ".join(visible(text).split())


def in_lines(text: str) -> str:
    """As `one_line`, but keeping each line break up to the last line that has text."""
    return "\n".join(map(one_line, text.split("\n"))).rstrip()


def visible(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text
    return unicodedata.normalize("NFC", text.translate(_INVISIBLE))


_INVISIBLE = {
    **dict.fromkeys([*range(0x09), *range(0x0E, 0x1C), *range(0x200B, 0x2010), *map(ord, "\x7f\xad\u2060\ufeff")]),
    **dict.fromkeys(map(ord, "\u00a0\u202f\u2009\u2007\u3000"), " "),
}
