"""What to tell the crew before they pack up: doubtful readings, segment offsets, and whether to go further.

Readings are named by their position in `Sounding.readings`, from 0. None is altered. Three kinds go unused: those
that no calculation can use, those that the user leaves out, and spikes, unless the user keeps them.
"""

import math
from collections.abc import Callable, Iterator, Sequence, Set
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

import numpy as np

from vescheck.earth.limits import LAYER_LENGTH_M, LAYER_RESISTIVITY_OHM_M, MAX_READINGS
from vescheck.errors import InputError
from vescheck.soundings.model import FEWEST_SPACINGS
from vescheck.soundings.observations import Observations, modelled_mn2_m
from vescheck.soundings.screening import screen
from vescheck.soundings.segments import Segment, measure, split
from vescheck.soundings.sounding import Reading, Sounding
from vescheck.wording import listing, number, ohm_m

DEPTH_PER_AB2 = 2 / 3
"""No sounding is credited with seeing deeper than a third of its longest AB."""

_RISE_ALLOWANCE = 1.15
_REPEAT_FACTOR = 1.2
_STEEP_END, _LIMITING_END = 0.3, 0.85

FlagKind = Literal["non_positive", "unusable", "spike", "steep_rise", "offset", "repeat_differs", "no_overlap"]


@dataclass(frozen=True, slots=True)
class ReadingFlag:
    reading: int
    row: int | None
    kind: FlagKind
    text: str


@dataclass(frozen=True, slots=True)
class FieldCheck:
    used: tuple[int, ...]
    segments: tuple[Segment, ...]
    joined_ohm_m: tuple[float | None, ...]
    """Every reading as joining would shift it; None for an unusable one."""
    flags: tuple[ReadingFlag, ...]
    repeat: tuple[int, ...]
    extend: bool
    advice: tuple[str, ...]
    discounted: tuple[int, ...] = ()
    """The spikes that are not among `used`."""
    offset_spread: float = 0.0
    """The standard deviation of the segments' log offsets. Zero if the readings show none."""

    @property
    def left_out(self) -> set[int]:
        """The readings that the user left out, and those that no calculation can use."""
        return set(range(len(self.joined_ohm_m))).difference(self.used, self.discounted)

    @property
    def doubtful(self) -> set[int]:
        """The readings that are flagged, and fitted all the same."""
        return {flag.reading for flag in self.flags if flag.kind != "no_overlap"}.intersection(self.used)

    @property
    def largest_offset(self) -> float:
        """The largest step between segments, up or down, as a factor of 1 or more."""
        return max((_factor(segment.offset) for segment in self.segments if segment.offset), default=1.0)


def usable_readings(sounding: Sounding) -> list[int]:
    if len(sounding.readings) > MAX_READINGS:
        raise InputError(
            f"A sounding may have up to {MAX_READINGS} readings, and this one has "
            f"{number(len(sounding.readings))}. Split it into one sounding for each station."
        )
    return [position for position, reading in enumerate(sounding.readings) if not _fault(reading)]


def check_sounding(
    sounding: Sounding, left_out: Set[int] = frozenset(), keeps: Callable[[int], bool] = lambda _: False
) -> FieldCheck:
    """Check a sounding, however few readings it has so far. A spike is discounted unless the user `keeps` it."""
    usable = usable_readings(sounding)
    offered = [position for position in usable if position not in left_out]
    readings = sounding.readings
    groups = split(sounding, usable)
    levels = {position: math.log(readings[position].apparent_resistivity_ohm_m) for position in offered}
    segments = measure(sounding, groups, levels)
    found = [(p, *fault) for p, r in enumerate(readings) if p not in left_out and (fault := _fault(r))]
    spikes: dict[int, float] = {}
    offset_spread = 0.0
    extend, spread_advice = True, f"Keep going: an inversion needs at least {FEWEST_SPACINGS} spacings."

    if len({readings[position].ab2_m for position in offered}) >= FEWEST_SPACINGS:
        observations = Observations(sounding, offered, segments)
        screening = screen(observations)
        spikes, offset_spread = screening.spikes, screening.offset_spread
        if observations.spread.mn2_m.any():
            # Part of each step is then the ground's own. The curve tells how much.
            levels = dict(zip(offered, np.log(observations.raw / screening.curve).tolist(), strict=True))
        # A spike in an overlap is no offset, so it counts as what the other readings predict.
        segments = measure(sounding, groups, {p: level - math.log(spikes.get(p, 1)) for p, level in levels.items()})
        observations.segments = segments
        observations.join()
        extend, spread_advice = _spread_advice(observations, spikes.keys())

    discounted = sorted(position for position in spikes if not keeps(position))
    used = [position for position in offered if position not in discounted]
    shifts = {position: segment.shift for segment in segments for position in segment.readings}
    joined = {p: readings[p].apparent_resistivity_ohm_m * shift for p, shift in shifts.items()}
    found += [(position, "spike", _spike_text(ratio, position in discounted)) for position, ratio in spikes.items()]
    found += _rises(sounding, {p: joined[p] for p in used if p not in spikes})
    found += _segment_findings(sounding, segments, set(used))
    flags = tuple(ReadingFlag(p, readings[p].row, kind, text) for p, kind, text in sorted(found))

    overlaps = [s.overlap for s in segments if s.offset and _factor(s.offset) > _REPEAT_FACTOR]
    repeat = sorted({flag.reading for flag in flags if flag.kind != "no_overlap"}.union(*overlaps))
    advice = (*_repeat_advice(sounding, repeat, flags), spread_advice)
    every = tuple(joined.get(position) for position in range(len(readings)))
    return FieldCheck(
        tuple(used), segments, every, flags, tuple(repeat), extend, advice, tuple(discounted), offset_spread
    )


def _factor(ratio: float) -> float:
    return max(ratio, 1 / ratio)


def _fault(reading: Reading) -> tuple[FlagKind, str] | None:
    value, (shortest, longest) = reading.apparent_resistivity_ohm_m, LAYER_LENGTH_M
    if not shortest <= reading.ab2_m <= longest:
        return (
            "unusable",
            f"AB/2 must lie between {number(shortest)} and {number(longest)} m, so it is not used.",
        )
    if reading.mn2_m is not None and not 0 <= reading.mn2_m <= 0.99 * reading.ab2_m:
        return "unusable", "MN/2 must be positive and shorter than AB/2, so it is not used."
    if value <= 0:
        return "non_positive", "It is zero or negative, so it is not used. Check the leads and the contacts."
    if not LAYER_RESISTIVITY_OHM_M.low <= value <= LAYER_RESISTIVITY_OHM_M.high:
        low, high = LAYER_RESISTIVITY_OHM_M
        return (
            "unusable",
            f"It is not a resistivity between {number(low)} and {ohm_m(high)}, so it is not used.",
        )
    return None


def _spike_text(ratio: float, is_discounted: bool) -> str:
    side = "above" if ratio > 1 else "below"
    fate = "The fit discounts it." if is_discounted else "It is fitted all the same."
    return f"It lies a factor of {number(_factor(ratio), 2)} {side} the curve through the other readings. {fate}"


def _rises(sounding: Sounding, values: dict[int, float]) -> Iterator[tuple[int, FlagKind, str]]:
    """No layered ground rises faster than a layer on an insulator: 45°, a little more while MN is long."""

    def on_insulator(position: int) -> float:
        s = sounding.readings[position].ab2_m
        b = modelled_mn2_m(sounding, sounding.readings[position]) / s
        return s * (1 - b * b) * math.atanh(b) / b if b else s

    ordered = sorted(values, key=lambda position: sounding.readings[position].ab2_m)
    for near, far in pairwise(ordered):
        start_m = sounding.readings[near].ab2_m
        most = max(1.0, on_insulator(far) / on_insulator(near)) * _RISE_ALLOWANCE
        if start_m < sounding.readings[far].ab2_m and values[far] / values[near] > most:
            text = f"The rise from AB/2 = {number(start_m, 4)} m is steeper than flat layers can give (45°)."
            yield far, "steep_rise", text


def _segment_findings(
    sounding: Sounding, segments: Sequence[Segment], used: Set[int]
) -> Iterator[tuple[int, FlagKind, str]]:
    for index, segment in enumerate(segments):
        readings = {p: sounding.readings[p] for p in segment.readings if p in used}
        first = min(readings, key=lambda position: readings[position].ab2_m, default=None)
        if first is not None and index and segment.offset is None:
            yield (
                first,
                "no_overlap",
                "MN changes here with no spacing read twice, so the offset is not known.",
            )
        elif first is not None and segment.offset and _factor(segment.offset) > _REPEAT_FACTOR:
            way = "up" if segment.offset > 1 else "down"
            text = f"The curve steps {way} by a factor of {number(_factor(segment.offset), 3)} where MN changes."
            yield first, "offset", text
        earlier: dict[tuple[float, float | None], float] = {}
        for position, reading in readings.items():
            value = reading.apparent_resistivity_ohm_m
            before = earlier.setdefault((reading.ab2_m, reading.mn2_m), value)
            if _factor(value / before) > _REPEAT_FACTOR:
                yield position, "repeat_differs", f"The same spacing gave {ohm_m(before, 4)} before."


def _repeat_advice(sounding: Sounding, repeat: Sequence[int], flags: Sequence[ReadingFlag]) -> Iterator[str]:
    def spacings(positions: Sequence[int]) -> str:
        lengths = sorted({sounding.readings[p].ab2_m for p in positions if 0 < sounding.readings[p].ab2_m < 1e9})
        return listing(number(length, 4) for length in lengths)

    if where := spacings(repeat):
        yield f"Repeat the readings at AB/2 = {where} m, after checking the electrode contacts and distances."
    if where := spacings([flag.reading for flag in flags if flag.kind == "no_overlap"]):
        yield f"Read AB/2 = {where} m with the previous MN too, so that the segments overlap."


def _spread_advice(observations: Observations, spikes: Set[int]) -> tuple[bool, str]:
    """Judge the slope of the last three spacings, or of the last doubling of AB/2 if that holds more."""
    longest = float(observations.spread.ab2_m.max())
    depth = f"At best this spread reaches about {number(longest * DEPTH_PER_AB2, 2)} m."
    sound = np.array([position not in spikes for position in observations.used])
    ab2_m, values = observations.spread.ab2_m[sound], observations.values[sound]
    spacings = sorted(set(ab2_m.tolist()))
    if len(spacings) < 3 or longest < 10 * spacings[0]:
        return True, f"Extend the spread: AB/2 should grow at least tenfold from the first reading. {depth}"
    last = ab2_m >= min(spacings[-3], spacings[-1] / 2)
    x = np.log(ab2_m[last]) - np.log(ab2_m[last]).mean()
    slope = float(x @ np.log(values[last]) / (x @ x))
    if slope > _LIMITING_END:
        return False, (
            "The curve ends rising at about 45°, as over bedrock or other very resistive ground. Extend the "
            f"spread only if the target lies within or beneath that. {depth}"
        )
    if abs(slope) > _STEEP_END:
        return True, (
            f"Extend the spread to AB/2 = {number(2 * longest, 2)} m if there is room: the curve is still "
            f"{'rising' if slope > 0 else 'falling'}, so the deepest layer is poorly known. {depth}"
        )
    return False, f"The curve has levelled off, so extend the spread only for a deeper target. {depth}"
