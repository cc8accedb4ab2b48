"""When two rounded figures agree: within half a unit in the last place of each, added up, in decimal."""

from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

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
    """

    def __init__(self, station: Station) -> None:
        lengths = [cell for layer in station.layers for cell in (layer.thickness, layer.base) if cell]
        self._most_decimals = max((_decimals(cell) for cell in lengths), default=0)

    def of(self, figure: Figure) -> Rounded:
        value, decimals = Decimal(figure.text), _decimals(figure)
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


def _decimals(figure: Figure) -> int:
    return len(figure.text.partition(".")[2])
