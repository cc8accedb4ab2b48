"""Tables that look like a sounding and are none: a 2D line, a profile, or a plan of spacings."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby, pairwise, product

from vescheck.files.sheets.cells import lone_value
from vescheck.files.sheets.headings import MEASURED
from vescheck.files.sheets.physics import are_equal
from vescheck.files.sheets.tables import HeadedTable
from vescheck.soundings.sounding import Reading, geometric_factor

NOT_A_SOUNDING = "this is a 2D line or a profile, not a sounding. Only soundings, with one centre each, are read."
NO_READINGS = "the table lists spacings, but has no readings."
_SHORTEST_PROFILE = 5


def are_only_spacings(rows: Sequence[Sequence[float]]) -> bool:
    """Whether the last of two or three bare columns is MN or K, as in a plan of a sounding that has no readings."""
    last = [row[-1] for row in rows]
    if len(rows[0]) == 3:
        shares = product((1, 0.5), repeat=2)
        return any(are_equal(last, [geometric_factor(row[0] * ab, row[1] * mn) for row in rows]) for ab, mn in shares)
    staircase = len(set(last)) <= len(last) / 2 and all(before <= after for before, after in pairwise(last))
    wenner = any(are_equal(last, [row[0] * share for row in rows]) for share in (1 / 3, 2 / 3))
    return ((staircase or wenner) and all(row[1] < row[0] for row in rows)) or _grows_as_a_square(rows)


def _grows_as_a_square(rows: Sequence[Sequence[float]]) -> bool:
    """K does, while MN stays the same. No curve over layers rises faster than the spacing itself."""
    steps = [(after[0] / before[0], after[1] / before[1]) for before, after in pairwise(rows) if after[0] > before[0]]
    return sum(growth > 0.95 * wider**2 for wider, growth in steps) > 0.6 * len(steps)


def is_a_profile(readings: Sequence[Reading]) -> bool:
    """Whether the array was moved along the ground: long runs at one spacing, whose values are no repeats."""
    moved = 0
    for _, run in groupby(readings, key=lambda reading: (reading.ab2_m, reading.mn2_m)):
        values = [reading.apparent_resistivity_ohm_m for reading in run]
        if len(values) >= _SHORTEST_PROFILE and max(values) > 1.2 * min(values):
            moved += len(values)
    return moved > len(readings) / 2


def is_a_traverse(table: HeadedTable) -> bool:
    """Whether the "Distance" beside a Wenner spacing is a place along a line, and no spacing of electrodes."""
    if not (table.having("spacing") and table.having("a")) or table.having("ab2", "ab"):
        return False
    by_place: dict[float, set[float]] = defaultdict(set)
    for row in table.rows:
        place, a = (lone_value(row.at(table.first(role))) for role in ("spacing", "a"))
        if place is not None and a:
            by_place[place].add(a)
    several_at_each = sum(len(spacings) > 2 for spacings in by_place.values()) > len(by_place) / 2
    return several_at_each or 0 in by_place


def lacks_readings(table: HeadedTable) -> bool:
    """Whether every column of numbers is known, and none is a measurement."""
    others = (at for at in table.having("unknown", "skip") if table.holds_numbers(at))
    return not table.having(*MEASURED) and next(others, None) is None
