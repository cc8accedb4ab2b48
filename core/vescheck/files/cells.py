"""Numbers as people write them: either decimal mark, grouped thousands, exponents and trailing units."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from vescheck.files.grid import Numeric
from vescheck.files.options import DecimalMark
from vescheck.files.units import Unit, unit_of

_NUMBER = re.compile(r"([+-]?)([.,]?[0-9](?:[0-9.,']| (?=[0-9]{3}))*)(?:[eE]([+-]?[0-9]{1,3}))?\s*(\D*)")
_EITHER_WAY = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_WELL_FORMED = {
    "point": re.compile(r"([0-9]*|[1-9][0-9]{0,2}(?:[, '][0-9]{3})+)(?:\.([0-9]*))?"),
    "comma": re.compile(r"([0-9]*|[1-9][0-9]{0,2}(?:[. '][0-9]{3})+)(?:,([0-9]+))?"),
}
_NOTHING = re.compile(
    r"[-–—−‒―_.…*?\s]*|[∞∝α~]|n\.?/?[ad]\.?|nil|none|null|nan|inf(?:\.|init[a-zé]*|ini)?|half[- ]?space"
    r"|un(?:determined|defined|known)|ind[eé](?:termin|fini)[a-zé]*|infinie|inconnue?|desconocid[oa]|semi-?espacio",
    re.I,
)
_SLASHED = re.compile(r"[\d.,]+(?:\s*/\s*(?:[\d.,]+|[-–—∞]))+")
_DATE = re.compile(r"[0-3]?\d/[0-3]?\d/(?:19|20)?\d\d|(?:19|20)\d\d/[01]?\d/[0-3]?\d")
_LARGEST_EXPONENT = 30
RANGE = re.compile(r"([\d.,]+)\s*(?:[-–—]|to)\s*([\d.,]*|\D*?)\s*m?")
"""A layer's top and base in one cell."""


class Number(NamedTuple):
    """A cell read with a decimal point and with a decimal comma. Only `1,234` and its like differ."""

    point: str
    comma: str
    shows: DecimalMark | None
    """The decimal mark that this cell proves."""
    unit: Unit | None

    def text(self, mark: DecimalMark) -> str:
        return self.point if mark == "point" else self.comma


def number_in(cell: str) -> Number | None:
    found = _parse(cell)
    if found and isinstance(cell, Numeric):
        return Number(found.point, found.point, None, None)
    return found


def listed(cell: str) -> list[str]:
    """The values of a cell that holds one for each layer."""
    separator = next((mark for mark in ("\n", ";", ", ") if mark in cell), None)
    if not separator and _SLASHED.fullmatch(cell):
        separator = "/"
    return [part.strip() for part in cell.split(separator)] if separator else [cell]


def holds_figures(cell: str) -> bool:
    """Whether the cell is a number, a range or a list of numbers."""
    if not cell or cell[0].isalpha():
        return False
    if _parse(cell) or RANGE.fullmatch(cell):
        return True
    parts = listed(cell)
    return len(parts) > 1 and all(map(_parse, parts[:2])) and not _DATE.fullmatch(cell)


def is_nothing(cell: str) -> bool:
    """Blank, or one of the ways that tables say "no value" and "no base"."""
    return not cell or _NOTHING.fullmatch(cell) is not None


def lone_value(cell: str) -> float | None:
    """A small quantity, such as a misfit or an angle, in which a comma cannot group thousands."""
    found = number_in(cell)
    return float(min(found.point, found.comma, key=lambda text: abs(float(text)))) if found else None


def rounding(text: str) -> float:
    """Half a unit in the last place of a plain decimal."""
    return 0.5 * 10.0 ** -len(text.partition(".")[2])


def marks_shown(cells: Iterable[str]) -> set[DecimalMark]:
    return {found.shows for found in map(number_in, cells) if found and found.shows}


@lru_cache(maxsize=65_536)
def _parse(cell: str) -> Number | None:
    if len(cell) > 40:
        return None
    if not cell.isascii():
        if any(unicodedata.category(letter) == "No" for letter in cell):
            return None  # Normalising would turn 10² into 102, and a footnote mark into a digit.
        cell = unicodedata.normalize("NFKC", cell).replace("−", "-").replace("’", "'")
    match = _NUMBER.fullmatch(cell.removeprefix("'"))
    if not match:
        return None
    sign, digits, exponent, suffix = match.groups()
    unit = unit_of(suffix) if suffix else None
    if (suffix and not unit) or abs(int(exponent or 0)) > _LARGEST_EXPONENT:
        return None
    point, comma = (_plain(sign, digits, exponent, mark) for mark in ("point", "comma"))
    if point and comma and _EITHER_WAY.fullmatch(digits) and not exponent:
        return Number(point, comma, None, unit)
    if point and (not comma or "." in digits):
        return Number(point, point, "point", unit)
    return Number(comma, comma, "comma" if comma != point else None, unit) if comma else None


def _plain(sign: str, digits: str, exponent: str | None, mark: str) -> str | None:
    match = _WELL_FORMED[mark].fullmatch(digits)
    if not match:
        return None
    whole = match[1] if match[1].isdigit() else re.sub(r"\D", "", match[1])
    return format(Decimal(f"{sign}{whole or 0}.{match[2] or ''}e{exponent or 0}"), "f")
