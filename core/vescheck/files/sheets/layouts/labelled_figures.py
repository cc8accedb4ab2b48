"""Figures that carry their own labels in place of a heading: `MN/2 = 0.5` on a line, or `AB/2=3, R=14.2`."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import filterfalse

from vescheck.files.sheets.headings import SPACINGS, column_of, kind_of
from vescheck.files.sheets.tables import BESIDE, HeadedTable, Row

_UNIT = r"\s?(?:[mk]?(?:ohms?|Ω)|m[VA]?)(?=[\s,;]|$)"
_PAIR = re.compile(rf"([^\W\d][^=:,;]{{0,30}}?)\s*[=:]\s*(-?\d+(?:[.,]\d+)?(?:{_UNIT})?)")
_LONGEST_TEXT = 20_000
_FEWEST_READINGS = 3


def labelled_lines(text: str) -> list[list[str]] | None:
    """Readings as they are sent by phone, as a row for each line, below a row of their labels. Else None."""
    if len(text) > _LONGEST_TEXT:
        return None
    lines = text.split("\n")
    readings = {at: dict(pairs) for at, line in enumerate(lines) if (pairs := _pairs(line))}
    with_figures = sum(len(re.findall(r"\d[\d.]*", line)) > 1 for line in lines)
    if len(readings) < max(_FEWEST_READINGS, with_figures / 2):
        return None
    labels = list(dict.fromkeys(label for reading in readings.values() for label in reading))
    rows = [[line.strip()] for line in lines]
    for at, reading in readings.items():
        rows[at] = [reading.get(label, "") for label in labels]
    rows.insert(min(readings), labels)
    return rows


def _pairs(line: str) -> list[tuple[str, str]]:
    """Those of a line that holds one reading and nothing else."""
    pairs = [(label.upper(), value) for label, value in _PAIR.findall(line[:300])]
    is_a_reading = kind_of(column_of(label) for label, _ in pairs) == "sheet"
    return pairs if is_a_reading and not _PAIR.sub("", line[:300]).strip(" \t,;.") else []


def with_stated_mn(table: HeadedTable) -> HeadedTable:
    """A table with no MN column gets one from the lines that announce each MN.

    One such line is enough only for a block beside others. Over a whole table it may be just the first MN.
    """
    if table.having("mn", "mn2") or len(table.having(*SPACINGS)) != 1:
        return table
    stated = {row.number: found for row in table.rows if (found := _mn_above(row))}
    fewest_lines = 1 if BESIDE in table.columns else 2
    if len(stated) < fewest_lines or len({column_of(label) for label, _ in stated.values()}) > 1:
        return table
    label, _ = next(iter(stated.values()))
    if any(map(table.overruns, table.rows)):
        table.warn("the lines that give MN were not used, so MN is unknown.")
        return table
    rows = [
        Row(row.number, [stated.get(row.number, ("", ""))[1], *row.cells], [*filterfalse(_mn_in, row.above)])
        for row in table.rows
    ]
    headings, columns = [label, *table.headings], [column_of(label), *table.columns]
    return replace(table, headings=headings, columns=columns, rows=rows, as_written=table.as_written or table)


def _mn_above(row: Row) -> tuple[str, str] | None:
    return next(filter(None, map(_mn_in, reversed(row.above))), None)


def _mn_in(cells: Sequence[str]) -> tuple[str, str] | None:
    """The label and figure of a line that gives MN and nothing else."""
    pair = _PAIR.fullmatch(" ".join(filter(None, cells))[:100].strip("() "))
    return (pair[1], pair[2]) if pair and column_of(pair[1]).role in ("mn", "mn2") else None
