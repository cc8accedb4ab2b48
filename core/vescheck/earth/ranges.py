"""A range of positive values, such as resistivities or depths."""

from typing import NamedTuple

_ROUNDING = 1 + 1e-12


class Range(NamedTuple):
    low: float
    high: float

    @property
    def factor(self) -> float:
        """How many times its high end is its low end."""
        return self.high / self.low

    def holds(self, value: float) -> bool:
        """Bounds are inclusive, even where binary arithmetic has nudged one."""
        return self.low / _ROUNDING <= value <= self.high * _ROUNDING

    def including(self, *values: float) -> "Range":
        """The range widened to hold these values."""
        return Range(min(self.low, *values), max(self.high, *values))
