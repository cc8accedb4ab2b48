"""What a cell holds: one number, a range, a list with a value for each layer, or nothing."""

import re
from collections.abc import Iterable

from vescheck.files.grid import Numeric
from vescheck.parsing.dates import DATE_IN_FIGURES
from vescheck.parsing.numbers import DecimalMark, Number, read_number

_NOTHING = re.compile(
    r"[-–—−‒―_.…*?\s]*|[∞∝α~]|n\.?/?[ad]\.?|nil|none|null|nan|inf(?:\.|init[a-zé]*|ini)?|half[- ]?space"
    r"|(?:base )?not (?:reached|determined|defined|available)|continu(?:ous|es)"
    r"|un(?:determined|defined|known)|ind[eé](?:termin|fini)[a-zé]*|infinie|inconnue?|desconocid[oa]|semi-?espacio",
    re.I,
)
_SLASHED = re.compile(r"[\d.,]+(?:\s*/\s*(?:[\d.,]+|[-–—∞]))+")

_CROWDED = re.compile(r"\d+\.\d+(?P<mark>[ ,])\d+\.\d+(?:(?P=mark)(?:\d+\.\d+|[-–—∞]))*")
"""Decimals with only a space or a comma between them. Whole numbers so written could be one number."""

RANGE = re.compile(r"([\d.,]+)\s*(?:[-–—]|to)\s*([\d.,]*|\D*?)\s*m?")
"""A layer's top and base in one cell."""


def number_in(cell: str) -> Number | None:
    found = read_number(cell)
    if found and isinstance(cell, Numeric):
        return Number(found.point, found.point, None, None)
    return found


def listed(cell: str) -> list[str]:
    """The values of a cell that holds one for each layer."""
    separator = next((mark for mark in ("\n", ";", ", ") if mark in cell), None)
    if not separator and _SLASHED.fullmatch(cell):
        separator = "/"
    if not separator and "." in cell and (crowded := _CROWDED.fullmatch(cell)) and not read_number(cell):
        separator = crowded["mark"]
    return [part.strip() for part in cell.split(separator)] if separator else [cell]


def holds_figures(cell: str) -> bool:
    """Whether the cell is a number, a range or a list of numbers."""
    if not cell or cell[0].isalpha():
        return False
    cell = cell.lstrip("\n")
    if read_number(cell) or RANGE.fullmatch(cell):
        return True
    parts = listed(cell)
    return len(parts) > 1 and all(map(read_number, parts[:2])) and not re.fullmatch(DATE_IN_FIGURES, cell)


def is_nothing(cell: str) -> bool:
    """Blank, or one of the ways that tables say "no value" and "no base"."""
    return not cell or _NOTHING.fullmatch(cell) is not None


def lone_value(cell: str) -> float | None:
    """A small quantity, such as a misfit or an angle, in which a comma cannot group thousands."""
    found = number_in(cell)
    return float(min(found.point, found.comma, key=lambda text: abs(float(text)))) if found else None


def multiplier_in(cell: str) -> float | None:
    """A meter's range, such as `0.01` or `×10`."""
    return lone_value(cell.lstrip("xX×* "))


def rounding(text: str) -> float:
    """Half a unit in the last place of a plain decimal."""
    return 0.5 * 10.0 ** -len(text.partition(".")[2])


def marks_shown(cells: Iterable[str]) -> set[DecimalMark]:
    return {found.shows for found in map(number_in, cells) if found and found.shows}
