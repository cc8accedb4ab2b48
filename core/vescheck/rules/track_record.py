"""How the firm's predictions have fared against its boreholes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import median
from typing import NamedTuple

from vescheck.reference.drilling import Drilling
from vescheck.reference.model import Reference
from vescheck.rules.neighbours import faults_of

FEWEST_FOR_A_RATE = 10
NO_SETTING, NO_VERDICT = "Setting not known", "none"
_VERDICTS = ("normal", "typical", "uncertain", "anomalous", NO_VERDICT)


class Outcomes(NamedTuple):
    """The boreholes that were drilled on one verdict."""

    verdict: str
    good: int
    """Productive, with nothing on record against the water."""
    bad_water: int
    dry: int

    @property
    def boreholes(self) -> int:
        return self.good + self.bad_water + self.dry

    @property
    def share_good(self) -> float | None:
        return self.good / self.boreholes if self.boreholes >= FEWEST_FOR_A_RATE else None


class Pair(NamedTuple):
    borehole: str
    predicted_m: float
    drilled_m: float


class Depths(NamedTuple):
    what: str
    pairs: Sequence[Pair]

    @property
    def median_miss_m(self) -> float | None:
        misses = [abs(pair.drilled_m - pair.predicted_m) for pair in self.pairs]
        return median(misses) if len(misses) >= FEWEST_FOR_A_RATE else None

    @property
    def deeper(self) -> int:
        """How many were found deeper than predicted."""
        return sum(pair.drilled_m > pair.predicted_m for pair in self.pairs)


class TrackRecord(NamedTuple):
    setting: str
    outcomes: Sequence[Outcomes]
    depths: Sequence[Depths]
    left_out: Sequence[Drilling]
    """Those whose outcome contradicts their yield."""


def track_records(reference: Reference) -> list[TrackRecord]:
    by_setting = defaultdict(list)
    for hole in sorted(reference.drillings, key=lambda hole: (hole.drilled_on, hole.name)):
        area = reference.areas.get(hole.area_id or "")
        of_area = area.setting.name if area and area.setting else None
        by_setting[(hole.predicted and hole.predicted.setting) or of_area or NO_SETTING].append(hole)
    return [_record(setting, holes) for setting, holes in sorted(by_setting.items())]


def compared_depths(hole: Drilling) -> Iterator[tuple[str, Pair]]:
    """Each depth that was both predicted and found, after what it is."""
    if predicted := hole.predicted:
        for what, predicted_m, drilled_m in (
            (
                "Top of the aquifer, against the first water strike",
                predicted.aquifer_top_m,
                min(hole.strikes_m, default=None),
            ),
            ("Bedrock", predicted.bedrock_m, hole.bedrock_m),
            ("Total depth", predicted.total_depth_m, hole.depth_m),
        ):
            if predicted_m is not None and drilled_m is not None:
                yield what, Pair(hole.name, predicted_m, drilled_m)


def _record(setting: str, holes: Sequence[Drilling]) -> TrackRecord:
    faults, pairs = defaultdict(list), defaultdict(list)
    for hole in holes:
        if not hole.has_doubtful_outcome:
            faults[(hole.predicted and hole.predicted.verdict) or NO_VERDICT].append(faults_of(hole))
        for what, pair in compared_depths(hole):
            pairs[what].append(pair)
    outcomes = [_outcomes(verdict, faults[verdict]) for verdict in _VERDICTS if verdict in faults]
    depths = [Depths(what, each) for what, each in sorted(pairs.items())]
    return TrackRecord(setting, outcomes, depths, [hole for hole in holes if hole.has_doubtful_outcome])


def _outcomes(verdict: str, faults: Sequence[Sequence[str]]) -> Outcomes:
    good, dry = sum(not each for each in faults), sum("dry" in each for each in faults)
    return Outcomes(verdict, good, len(faults) - good - dry, dry)
