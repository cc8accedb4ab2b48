"""Apparent resistivity against AB/2 along a traverse."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import geometric_mean

from vescheck.jobs.soundings import JobSounding
from vescheck.jobs.traverses import Stop
from vescheck.reports.jobs.plates.along import Strip
from vescheck.soundings.checks import usable_readings

Curve = tuple[tuple[float, float], ...]
"""AB/2 in m with the apparent resistivity there, from the shortest spacing."""


@dataclass(frozen=True, eq=False)
class Pseudosection(Strip):
    curves: tuple[Curve, ...]
    """One for each heading."""


def pseudosection_of(strip: Strip, stops: Sequence[Stop]) -> Pseudosection:
    soundings = (sounding for stop in stops if (sounding := stop.candidate.point.sounding))
    return Pseudosection(**vars(strip), curves=tuple(map(_curve, soundings)))


def _curve(sounding: JobSounding) -> Curve:
    """The readings that were fitted, as measured. Those at one spacing give their geometric mean."""
    by_spacing = defaultdict(list)
    for index in usable_readings(sounding.measured):
        if index not in sounding.settings.left_out and index not in sounding.discounted:
            reading = sounding.measured.readings[index]
            by_spacing[reading.ab2_m].append(reading.apparent_resistivity_ohm_m)
    return tuple((ab2_m, geometric_mean(values)) for ab2_m, values in sorted(by_spacing.items()))
