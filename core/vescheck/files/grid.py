"""A sheet of cells, whatever it was saved as, and the limits on its size."""

import re
import unicodedata
from dataclasses import dataclass

from vescheck.disk import MEGABYTE
from vescheck.errors import InputError
from vescheck.wording import number

MAX_BYTES = 30 * MEGABYTE
MAX_UNZIPPED_BYTES = 200 * MEGABYTE
MAX_ROWS = 200_000
MAX_COLUMNS = 500
MAX_CELLS = 4_000_000
MAX_CELL_LETTERS = 2_000


class Numeric(str):
    """A cell that a spreadsheet stored as a number: its mark is a point, and its printed form is lost."""

    __slots__ = ()


class Misfit(str):
    """A line of figures that could not be matched to the headings, kept whole as its row's only cell."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Grid:
    """Rows may differ in length. Row n of the file is `rows[n - 1]`."""

    rows: list[list[str]]
    sheet: str | None = None
    separator: str | None = None
    """None for a spreadsheet."""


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
    text = text[:MAX_CELL_LETTERS]
    return (text if text.isascii() else unicodedata.normalize("NFC", _unscrambled(text).translate(_INVISIBLE))).strip()


def _unscrambled(text: str) -> str:
    """Undoes what Excel makes of a UTF-8 file that it opens as Windows text: `Î©m` for `Ωm`."""
    if not _SCRAMBLED.search(text):
        return text
    try:
        return b"".join(letter.encode("latin-1" if letter < "Ā" else "cp1252") for letter in text).decode()
    except UnicodeError:
        return text


_SCRAMBLED = re.compile("[ÂÃÎÏâï]")
_INVISIBLE = {
    **dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\u00ad")),
    **dict.fromkeys(map(ord, "\u00a0\u202f\u2009\u2007\u3000"), " "),
}
