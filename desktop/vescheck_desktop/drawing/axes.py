"""A chart's axes, and where their ticks go."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from vescheck.wording import number

Tick = tuple[float, str]


class Axis(NamedTuple):
    low: float
    high: float
    title: str = ""
    log: bool = False
    downwards: bool = False
    shown: bool = True
    names: Sequence[Tick] | None = None
    """Labels at given places, in place of numbers and grid lines."""

    def share(self, value: float) -> float:
        """How far along a value lies: 0 at `low` and 1 at `high`."""
        if self.log:
            return math.log(value / self.low) / math.log(self.high / self.low)
        return (value - self.low) / (self.high - self.low)

    def value(self, share: float) -> float:
        return (
            self.low * math.pow(self.high / self.low, share) if self.log else self.low + share * (self.high - self.low)
        )

    def between(self, start: float, end: float) -> "Axis":
        """The stretch from one share to another, which may lie beyond its ends."""
        return self._replace(low=self.value(start), high=self.value(end))

    def ticks(self, room: float) -> Sequence[Tick]:
        """Round values, thinned to the number of labels that there is `room` for."""
        if not self.shown or self.names is not None:
            return self.names or ()
        values = self._log_ticks(room) if self.log else self._even_ticks(room)
        return [(value, number(value)) for value in values if self.low <= value <= self.high]

    def _log_ticks(self, room: float) -> list[float]:
        a_decade = room / math.log10(self.high / self.low)
        steps = (1, 2, 5) if a_decade > 3.3 else (1, 3) if a_decade > 2.1 else (1,)
        first, last = math.floor(math.log10(self.low)), math.ceil(math.log10(self.high))
        return [step * 10.0**power for power in range(first, last + 1, math.ceil(1 / a_decade)) for step in steps]

    def _even_ticks(self, room: float) -> list[float]:
        least = (self.high - self.low) / min(room, 10)
        power = 10.0 ** math.floor(math.log10(least))
        step = next(times * power for times in (1, 2, 5, 10) if times * power >= least)
        return [index * step for index in range(math.ceil(self.low / step), math.floor(self.high / step) + 1)]


def log_axis(values: Sequence[float], title: str, margin: float = 1.4) -> Axis:
    return Axis(min(values) / margin, max(values) * margin, title, log=True)
