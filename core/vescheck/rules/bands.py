"""The two bands that a reading is compared with."""

import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from vescheck.earth.ranges import Range
from vescheck.rules import policy


class Bands(NamedTuple):
    observed: Range
    predicted: Range
    trimmed: bool
    """Whether `observed` is cut to percentiles rather than the whole range."""


def around(value: float) -> Range:
    """What counts as matching one station."""
    return Range(value / policy.STATION_FACTOR, value * policy.STATION_FACTOR)


def bands(ascending_ohm_m: Sequence[float]) -> Bands | None:
    """The observed range, and the prediction interval of ln ρ: mean ± t(n−1) · s · √(1 + 1/n).

    None with too few stations.
    """
    n = len(ascending_ohm_m)
    if n < policy.MIN_STATIONS:
        return None
    logs = list(map(math.log, ascending_ohm_m))
    mean = math.fsum(logs) / n
    spread = max(math.dist(logs, [mean] * n) / math.sqrt(n - 1), policy.MIN_LOG_SPREAD)
    reach = student_t(n - 1) * spread * math.sqrt(1 + 1 / n)
    trimmed = n >= policy.PERCENTILES_FROM
    tail = (1 - policy.CENTRAL_SHARE) / 2 if trimmed else 0
    observed = Range(_percentile(ascending_ohm_m, tail), _percentile(ascending_ohm_m, 1 - tail))
    return Bands(observed, Range(math.exp(mean - reach), math.exp(mean + reach)), trimmed)


def _percentile(ascending: Sequence[float], share: float) -> float:
    """Interpolated linearly between ranks, as spreadsheets do."""
    rank, fraction = divmod(share * (len(ascending) - 1), 1)
    below = ascending[int(rank)]
    return below + fraction * (ascending[int(rank) + 1] - below) if fraction else below


@cache
def student_t(freedom: int) -> float:
    """The t for which P(|T| ≤ t) is the central share, by Newton's method on the exact distribution."""
    scale = math.exp(math.lgamma((freedom + 1) / 2) - math.lgamma(freedom / 2)) / math.sqrt(freedom * math.pi)
    t, step = 1.9, 1.0
    while abs(step) > 1e-9:
        density = scale * (1 + t * t / freedom) ** (-(freedom + 1) / 2)
        step = (policy.CENTRAL_SHARE - _central_probability(t, freedom)) / (2 * density)
        t += step
    return t


def _central_probability(t: float, freedom: int) -> float:
    """P(|T| ≤ t) as the finite series in θ = atan(t/√ν) that holds for whole degrees of freedom ν."""
    angle = math.atan(t / math.sqrt(freedom))
    cosine, odd = math.cos(angle), freedom % 2
    term, series = cosine if odd else 1.0, 0.0
    for power in range(odd, freedom - 1, 2):
        series += term
        term *= cosine * cosine * (power + 1) / (power + 2)
    return 2 / math.pi * (angle + math.sin(angle) * series) if odd else math.sin(angle) * series
