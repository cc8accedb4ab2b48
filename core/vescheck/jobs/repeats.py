"""Telling when two files hold the same sounding, as a field sheet and the result of inverting it do."""

import math
from collections.abc import Sequence

from vescheck.soundings.sounding import Reading

_DECIMALS = 3
"""As many as inversion programs keep."""


def is_part_of(part: Sequence[Reading], whole: Sequence[Reading]) -> bool:
    """Whether each reading of `part` is in `whole`, in the same order."""
    remaining = iter(whole)
    return all(any(_repeats(reading, other) for other in remaining) for reading in part)


def fullness(readings: Sequence[Reading]) -> tuple[int, int, int]:
    """Of two copies, the fuller has more readings, or else more MN spacings, or else more digits."""
    values = [reading.apparent_resistivity_ohm_m for reading in readings]
    with_mn = sum(reading.mn2_m is not None for reading in readings)
    return len(readings), with_mn, sum(value != round(value, _DECIMALS) for value in values)


def _repeats(first: Reading, second: Reading) -> bool:
    pairs = [(first.ab2_m, second.ab2_m), (first.apparent_resistivity_ohm_m, second.apparent_resistivity_ohm_m)]
    if first.mn2_m is not None and second.mn2_m is not None:
        pairs.append((first.mn2_m, second.mn2_m))
    return all(math.isclose(*pair, rel_tol=1e-6, abs_tol=0.6 * 10**-_DECIMALS) for pair in pairs)
