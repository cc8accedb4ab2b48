"""When two rounded figures agree: within half a unit in the last place of each, added up, in decimal."""

from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from vescheck.parsing.units import FOOT_M
from vescheck.reference.figures import Figure
from vescheck.reference.stations import Station

_LEAST_SIGNIFICANT = 3


class Rounded(NamedTuple):
    value: Decimal
    slack: Decimal

    def plus(self, other: "Rounded") -> "Rounded":
        return Rounded(self.value + other.value, self.slack + other.slack)

    def minus(self, other: "Rounded") -> "Rounded":
        return Rounded(self.value - other.value, self.slack + other.slack)

    def agrees(self, other: "Rounded") -> bool:
        gap = self.minus(other)
        return abs(gap.value) <= gap.slack


class Precision:
    """Reads figures at the precision that one station's table shows.

    A bare number has lost its trailing zeros. It is taken to at least three significant figures, but
    padded to no more decimals than the station's lengths show, so whole metres stay whole metres.
    Lengths that are all exact conversions from feet were rounded in feet, and are read so, without padding.
    """

    def __init__(self, station: Station) -> None:
        lengths = [cell for layer in station.layers for cell in (layer.thickness, layer.base) if cell]
        self._in_feet = len(lengths) > 1 and all(map(_is_from_feet, lengths))
        self._most_decimals = max((_decimals(cell.text) for cell in lengths), default=0)

    def of(self, figure: Figure) -> Rounded:
        value, decimals = Decimal(figure.text), _decimals(figure.text)
        if self._in_feet and figure.quantity in ("thickness", "depth to base"):
            decimals = _decimals(f"{(value / FOOT_M).normalize():f}")
            return Rounded(value, (5 * FOOT_M).scaleb(-decimals - 1))
        if not figure.printed:
            decimals = max(decimals, min(_LEAST_SIGNIFICANT - 1 - value.adjusted(), self._most_decimals))
        return Rounded(value, Decimal(5).scaleb(-decimals - 1))

    def total(self, figures: Iterable[Figure]) -> Rounded:
        total = Rounded(Decimal(0), Decimal(0))
        for figure in figures:
            total = total.plus(self.of(figure))
        return total

    def agree(self, one: Figure, other: Figure) -> bool:
        return self.of(one).agrees(self.of(other))


def _is_from_feet(length: Figure) -> bool:
    return not length.printed and (Decimal(length.text) / FOOT_M).scaleb(3).as_integer_ratio()[1] == 1


def _decimals(text: str) -> int:
    return len(text.partition(".")[2])
