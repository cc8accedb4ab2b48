"""The readings that a calculation uses, as arrays."""

from collections.abc import Sequence

import numpy as np

from vescheck.soundings.forward import Floats, Spread
from vescheck.soundings.model import Lock
from vescheck.soundings.parameters import Parameters
from vescheck.soundings.search import Problem
from vescheck.soundings.segments import Segment
from vescheck.soundings.sounding import Reading, Sounding


def modelled_mn2_m(sounding: Sounding, reading: Reading) -> float:
    """The real MN/2; where that is unknown, Wenner's or the ideal Schlumberger array's."""
    return reading.mn2_m or (reading.ab2_m / 3 if sounding.array == "wenner" else 0.0)


class Observations:
    """The readings at the positions `used`. `values` are `raw`, shifted by any segments given to `join`."""

    def __init__(self, sounding: Sounding, used: Sequence[int]) -> None:
        readings = [sounding.readings[position] for position in used]
        self.used = tuple(used)
        self.spread = Spread([r.ab2_m for r in readings], [modelled_mn2_m(sounding, r) for r in readings])
        self.raw: Floats = np.array([r.apparent_resistivity_ohm_m for r in readings], dtype=float)
        self.values = self.raw
        self.spacings = len({reading.ab2_m for reading in readings})

    def join(self, segments: Sequence[Segment]) -> None:
        shifts = {position: segment.shift for segment in segments for position in segment.readings}
        self.values = self.raw * [shifts[position] for position in self.used]

    def problem(self, layers: int, locks: Sequence[Lock] = ()) -> Problem:
        return Problem(self.spread, self.values, Parameters(layers, locks, self.spread, self.values))
