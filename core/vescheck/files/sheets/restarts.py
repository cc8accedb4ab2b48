"""Where one sounding ends and the next begins, in a table that does not name its stations in known words."""

from collections.abc import Sequence
from typing import NamedTuple

from vescheck.files.sheets.tables import HeadedTable, Row

_FEWEST_READINGS = 3


class Step(NamedTuple):
    row: Row
    spacing: float
    potential: float
    """0 where MN is unknown."""


def starts_again(steps: Sequence[Step], start: int, at: int) -> bool:
    """Whether the step `at` begins another sounding than the one that began at `start`.

    A sounding steps back too, but only a little, to overlap a longer MN or to take a reading again.
    """
    first, last, step, following = steps[start], steps[at - 1], steps[at], steps[at + 1 : at + 3]
    goes_on = len(following) == 2 and all(each.spacing < last.spacing for each in following)
    if step.spacing <= 1.5 * first.spacing and last.spacing >= 8 * step.spacing and goes_on:
        return True
    if at - start < _FEWEST_READINGS or not following:
        return False
    if _spacings(steps[at : at + 2]) == _spacings(steps[start : start + 2]) and step.spacing != last.spacing:
        return bool(step.row.above) or (len(following) == 2 and step.spacing != following[0].spacing)
    far_back = step.spacing < min(steps[(start + at - 1) // 2].spacing, last.spacing)
    rises = step.spacing < following[0].spacing
    return bool(step.row.above) and far_back and rises and step.potential <= last.potential


def is_sorted_by_spacing(table: HeadedTable, station: int | None, spacing: int) -> bool:
    """Whether the stations take turns, each spacing being listed for all of them before the next."""
    if station is None or len(table.rows) < 4 or not all(row.at(station) for row in table.rows):
        return False
    first, second = table.rows[:2]
    take_turns = first.at(spacing) == second.at(spacing) and first.at(station) != second.at(station)
    return take_turns and len({row.at(station) for row in table.rows}) <= len(table.rows) / 2


def _spacings(steps: Sequence[Step]) -> list[tuple[float, float]]:
    return [(step.spacing, step.potential) for step in steps]
