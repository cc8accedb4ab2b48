"""A table of cells, whatever it was saved as, and the limits on its size."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from vescheck.disk import MEGABYTE
from vescheck.errors import InputError
from vescheck.wording import number

MAX_BYTES = 30 * MEGABYTE
MAX_UNZIPPED_BYTES = 200 * MEGABYTE
MAX_ROWS = 200_000
MAX_COLUMNS = 500
MAX_CELLS = 1_000_000
MAX_CELL_LETTERS = 2_000
RAISED = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
"""A footnote mark or an exponent must not become one more digit of the number before it."""

SetAside = Literal["hidden", "struck through"]


class Numeric(str):
    """A cell that a spreadsheet stored as a number: its mark is a point, and its printed form is lost."""

    __slots__ = ()


class Misfit(str):
    """A line of figures that could not be matched to the headings, kept whole as its row's only cell."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Box:
    """A rectangle measured from the top left of the page as it is shown, after cropping and rotation, in points."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, boxes: "list[Box]") -> "Box":
        left, top = min(box.left for box in boxes), min(box.top for box in boxes)
        return cls(left, top, max(box.right for box in boxes), max(box.bottom for box in boxes))

    @property
    def area(self) -> float:
        return (self.right - self.left) * (self.bottom - self.top)

    def overlaps(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom


class PrintedAt(NamedTuple):
    page: int
    """Counted from 1."""
    box: Box


class Cell(NamedTuple):
    """A cell, and as much as its file says of where it stands."""

    text: str
    file: str | None
    sheet: str | None
    caption: str | None
    page: int | None
    box: Box | None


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
    printed_at: Mapping[tuple[int, int], PrintedAt] = field(default_factory=dict)
    """By row and column, for the filled cells of a file that has pages."""
    set_aside: Mapping[int, SetAside] = field(default_factory=dict)
    """The filled rows of a sheet that are hidden or struck through, counted from 1."""

    def cell(self, row: int, column: int) -> Cell:
        """Both are counted from 0. Past the end of a row, a cell is empty."""
        text = self.rows[row][column] if column < len(self.rows[row]) else ""
        page, box = self.printed_at.get((row, column), (None, None))
        return Cell(text, self.file, self.sheet, self.caption, page, box)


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


def visible(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text
    return unicodedata.normalize("NFC", text.translate(_INVISIBLE))


_INVISIBLE = {
    **dict.fromkeys([*range(0x09), *range(0x0E, 0x1C), *range(0x200B, 0x2010), *map(ord, "\x7f\xad\u2060\ufeff")]),
    **dict.fromkeys(map(ord, "\u00a0\u202f\u2009\u2007\u3000"), " "),
}
