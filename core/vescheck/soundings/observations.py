"""The readings that a calculation uses, as arrays."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from vescheck.soundings.forward import Floats, Spread
from vescheck.soundings.model import Lock
from vescheck.soundings.parameters import Parameters
from vescheck.soundings.search import Offsets, Problem
from vescheck.soundings.segments import Segment
from vescheck.soundings.sounding import Reading, Sounding

_MOST_OFFSETS = 20
"""More segments than this are too short to have levels of their own."""


def modelled_mn2_m(sounding: Sounding, reading: Reading) -> float:
    """The real MN/2; where that is unknown, Wenner's or the ideal Schlumberger array's."""
    return reading.mn2_m or (reading.ab2_m / 3 if sounding.array == "wenner" else 0.0)


def modelled_spacings(sounding: Sounding, positions: Sequence[int]) -> tuple[Floats, Floats]:
    """AB/2 and MN/2 of the readings at these positions."""
    readings = [sounding.readings[position] for position in positions]
    return np.array([r.ab2_m for r in readings], float), np.array(
        [modelled_mn2_m(sounding, r) for r in readings], float
    )


class Observations:
    """The readings at the positions `used`. `values` are `raw`, shifted by any segments given to `join`."""

    def __init__(self, sounding: Sounding, used: Sequence[int], segments: Sequence[Segment] = ()) -> None:
        readings = [sounding.readings[position] for position in used]
        self.used, self.segments = tuple(used), tuple(segments)
        self.spread = Spread(*modelled_spacings(sounding, used))
        self.raw: Floats = np.array([r.apparent_resistivity_ohm_m for r in readings], dtype=float)
        self.values = self.raw
        self.spacings = len({reading.ab2_m for reading in readings})

    def join(self) -> None:
        shifts = {position: segment.shift for segment in self.segments for position in segment.readings}
        self.values = self.raw * [shifts[position] for position in self.used]

    @cached_property
    def quick_spread(self) -> Spread:
        """For searching and sampling. Every misfit that is reported comes from `spread`."""
        outwards = self.raw[np.argsort(self.spread.ab2_m, kind="stable")]
        return self.spread.quick(fall=float((np.maximum.accumulate(outwards) / outwards).max()))

    @cached_property
    def _in_segments(self) -> Floats:
        """(segments, readings), or no rows if the segments cannot have offsets."""
        members = (set(segment.readings) for segment in self.segments)
        rows = [[position in each for position in self.used] for each in members if not each.isdisjoint(self.used)]
        return np.array(rows if 1 < len(rows) <= _MOST_OFFSETS else [], dtype=float).reshape(-1, len(self.used))

    def offsets(self, spread: float) -> Offsets:
        """One for each segment, or none if they are expected to be nothing."""
        groups = self._in_segments if spread else self._in_segments[:0]
        return Offsets(groups, spread if len(groups) else 0.0)

    def problem(self, layers: int, locks: Sequence[Lock] = (), offset_spread: float = 0.0) -> Problem:
        parameters = Parameters(layers, locks, self.spread, self.values)
        return Problem(self.quick_spread, self.values, parameters, self.offsets(offset_spread))
