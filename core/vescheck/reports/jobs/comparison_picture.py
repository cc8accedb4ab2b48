"""One picture of how all of a job's aquifers stand against the record."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from vescheck.earth.ranges import Range
from vescheck.rules.answer import Bar


class OurValue(NamedTuple):
    name: str
    resistivity_ohm_m: float
    range_ohm_m: Range | None


class ComparisonPicture(NamedTuple):
    named: Sequence[OurValue]
    """Each has a row."""
    others_ohm_m: Sequence[float]
    """The job's other points, which share one."""
    stations_ohm_m: Mapping[str, Sequence[float]]
    """The values on record, by what they are called together."""
    bars: Sequence[Bar]
