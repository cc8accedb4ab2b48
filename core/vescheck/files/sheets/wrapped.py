"""Undoing what a page does to a table: lines that wrap in a cell, cells that are merged, and marks on figures."""

import re
from collections.abc import Sequence
from dataclasses import replace

from vescheck.files.document import rejoin
from vescheck.files.grid import Grid
from vescheck.files.sheets.cells import RANGE, holds_figures, is_nothing
from vescheck.parsing.numbers import read_number

_CUT = re.compile(r"(?=.*/)[\d.,/∞–\s-]+|[\d,]+\.\n\d+|[\d,]+\n\.\d+|\d+\.\d{4,}\n\d{1,4}", re.S)
"""Figures with no space to break at, which a narrow cell cuts anywhere."""
_FOOTNOTE = re.compile(r"(?<=\d)[*†‡]+(?=\s|$)")
_RAISED_DEGREE = re.compile(r"(?<![\d.])(\d{1,3}) ?[⁰ºo˚] ?(?=\d{1,2}(?:\.\d+)?(?: ?['′’¹ʹ]| \d))")
_RAISED_MINUTES = str.maketrans("¹ʹ", "''")


def unwrapped(grid: Grid) -> Grid:
    """A line break is left only in a row whose cells list a figure for each layer."""
    return replace(grid, rows=[_row([_cell(cell) for cell in row]) for row in grid.rows])


def _cell(text: str) -> str:
    text = text.replace("◦", "°").replace("′′", "″")  # As TeX sets an angle.
    if _CUT.fullmatch(text.strip()):
        return text.replace("\n", "")
    if _RAISED_DEGREE.search(text):  # Typists make ° and ′ with a raised 0 and 1.
        text = _RAISED_DEGREE.sub(r"\1°", text).translate(_RAISED_MINUTES)
    return _FOOTNOTE.sub("", text)


def _row(cells: Sequence[str]) -> list[str]:
    if len(cells) > 2 and len(set(cells)) == 1 and not holds_figures(cells[0]):
        return [rejoin(cells[0].split("\n"))]  # A title, merged across the table.
    lengths = [len(cell.split("\n")) for cell in cells if _is_a_list(cell)]
    if len(lengths) > 1 or max(lengths, default=0) > 2:
        return [cell if "\n" in cell.strip() or _is_a_list(cell) else cell.strip() for cell in cells]
    return [rejoin(cell.split("\n")) for cell in cells]


def _is_a_list(cell: str) -> bool:
    lines = cell.split("\n")
    return len(lines) > 1 and all(is_nothing(line) or read_number(line) or RANGE.fullmatch(line) for line in lines)
