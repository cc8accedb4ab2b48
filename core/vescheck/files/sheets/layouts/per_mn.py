"""Sheets with a column of readings for each MN, as GeoVES has."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from vescheck.files.grid import Grid
from vescheck.files.sheets.cells import is_nothing, lone_value, number_in
from vescheck.files.sheets.headings import MEASURED, UNKNOWN, column_of, kind_of
from vescheck.files.sheets.loose_headings import likely_column
from vescheck.files.sheets.tables import HeadedTable, Row, Text
from vescheck.parsing.units import unit_of

_MN = r"(?<![a-z])MN(?:\s*/\s*2)?(?:\s*\((?:m|ft|cm)\))?"
_MN_WITH_VALUE = re.compile(
    rf"({_MN})\s*(?:[=:]|\s(?=\d+[.,]\d|\d+\s*m\b))\s*(\d+(?:[.,]\d+)?(?:\s*(?:m|ft|cm)\b)?)", re.I
)
_MN_NUMBERED = re.compile(r"\(?MN\s*-\s*\d\)?", re.I)
_DEEPEST_HEADING = 4


class _Heading(NamedTuple):
    """What the rows of headings say of one column."""

    quantity: str
    """The words that are not about MN."""
    mn_name: str = ""
    mn: str = ""


def per_mn_tables(grid: Grid, warnings: list[str]) -> list[HeadedTable]:
    """A table with a row for each reading, for every block of that layout."""
    mentions = (at for at, cells in enumerate(grid.rows) if "MN" in "".join(cells).upper())
    near_mn = sorted({near for at in mentions for near in range(max(0, at - 2), min(at + 2, len(grid.rows)))})
    tops = [(at, index) for at in near_mn if (index := _spacing_column(grid.rows[at][:4])) is not None]
    tables, done = [], 0
    for (top, spacing), (end, _) in zip(tops, [*tops[1:], (len(grid.rows), 0)], strict=False):
        if table := _table(grid, warnings, spacing, range(done, top), range(top, end)):
            tables.append(table)
            done = max(row.number for row in table.rows)
    for table in tables:
        table.one_of_several = len(tables) > 1
    return tables


def _spacing_column(cells: Sequence[str]) -> int | None:
    named = (at for at, cell in enumerate(cells) if cell[:1].isalpha() and column_of(cell).role in ("ab2", "ab"))
    return next(named, None)


def _table(grid: Grid, warnings: list[str], spacing: int, before: range, block: range) -> HeadedTable | None:
    body = [Row(at + 1, grid.rows[at]) for at in block]
    first = next((at for at, row in enumerate(body[: _DEEPEST_HEADING + 1]) if number_in(row.at(spacing))), None)
    if not first:
        return None
    above = [grid.rows[at] for at in before]
    over = above[-1:] if above and not any(above[-1][: spacing + 1]) else []
    zone = [*over, *(row.cells for row in body[:first])]
    headings = [_heading(zone, at, spacing) for at in range(max(map(len, zone)))]
    segments = _segments(headings)
    if len({headings[columns[0]].mn for columns in segments}) < 2:
        return None
    body, below = _split_at_text(body[first:], spacing)
    names = _names(headings, segments)
    columns = [likely_column(name) if name else UNKNOWN for name in names]
    measured = [at for at, column in enumerate(columns) if column.role in MEASURED] or [0]
    rows = [
        Row(row.number, [row.at(spacing), headings[segment[0]].mn, *map(row.at, segment)])
        for segment in segments
        for row in body
        if any(_holds_a_reading(row.at(segment[at])) for at in measured)
    ]
    if not rows:
        return None
    rows[0] = rows[0]._replace(above=[cells for cells in above[: len(above) - len(over)] if any(cells)])
    current = _known([cells[spacing] for cells in zone if spacing < len(cells)])
    leading = [current, headings[segments[0][0]].mn_name]
    table = HeadedTable(grid, warnings, [*leading, *names], [*map(column_of, leading), *columns], rows)
    if unread := [row.number for row in below if number_in(row.at(spacing))]:
        table.warn(f"the numbers in rows {unread[0]} to {unread[-1]}, under the readings, were not read.")
    table.below = [row.cells for row in below]
    read = {row.number for row in rows}
    table.warn_of_empty_rows([row.number for row in body if row.number not in read and row.number < max(read)])
    return table


def _heading(zone: Text, at: int, spacing: int) -> _Heading:
    """An empty cell over a filled one belongs to the merged heading on its left."""
    if at <= spacing or not any(Row(0, cells).at(at) for cells in zone):
        return _Heading("")
    texts = []
    for depth, cells in enumerate(zone):
        covered = any(Row(0, lower).at(at) for lower in zone[depth + 1 :])
        left = [cell for cell in cells[spacing + 1 : at] if cell and not number_in(cell)] if covered else []
        texts.append(Row(0, cells).at(at) or (left[-1] if left else ""))
    texts = [kept for text in texts if (kept := _MN_NUMBERED.sub("", text).strip())]
    if inline := _MN_WITH_VALUE.search(" ; ".join(texts)):
        rest = [text.replace(inline[0], "").replace("()", "").strip(" ,") for text in texts]
        return _Heading(_known(rest), inline[1], inline[2])
    name = next((text for text in texts if column_of(text).role in ("mn", "mn2")), "")
    value = next((text for text in texts if lone_value(text)), "")
    rest = [text for text in texts if text not in (name, value)]
    return _Heading(_known(rest), name, value if name else "")


def _known(texts: Sequence[str]) -> str:
    """The longest run of a column's headings that has a meaning."""
    texts = [text for text in texts if text]
    runs = (" ".join(texts[at : at + size]) for size in range(len(texts), 0, -1) for at in range(len(texts) - size + 1))
    whole = " ".join(texts)
    return next((run for run in runs if column_of(run) is not UNKNOWN), "" if unit_of(whole) else whole)


def _segments(headings: Sequence[_Heading]) -> list[list[int]]:
    """The columns of each MN. Those that name no MN follow the order of those that do."""
    slots = [at for at, heading in enumerate(headings) if heading.mn_name]
    by_mn: dict[str, list[int]] = {}
    for at in slots:
        if headings[at].mn:
            by_mn.setdefault(headings[at].mn, []).append(at)
    segments = list(by_mn.values())
    if len({len(segment) for segment in segments}) != 1:
        return []
    for role in ("k", "v", "i", "resistance", "resistivity"):
        others = [
            at for at, each in enumerate(headings) if at not in slots and likely_column(each.quantity).role == role
        ]
        if len(others) >= len(slots):
            for segment in segments:
                segment.append(others[slots.index(segment[0])])
    remarks = [at for at, each in enumerate(headings) if column_of(each.quantity).role in ("remark", "exclude", "use")]
    return [segment + remarks for segment in segments]


def _names(headings: Sequence[_Heading], segments: list[list[int]]) -> list[str]:
    """A column headed only by its MN holds K if other columns hold the readings."""
    names = [headings[at].quantity for at in segments[0]]
    roles = {likely_column(name).role for name in names}
    return [name or ("K" if roles & MEASURED and "k" not in roles else "") for name in names]


def _holds_a_reading(cell: str) -> bool:
    """A formula over an unused cell gives 0 or an error."""
    return not (is_nothing(cell) or cell.startswith("#") or lone_value(cell) == 0)


def _split_at_text(rows: Sequence[Row], spacing: int) -> tuple[list[Row], list[Row]]:
    """The table's rows, which end where another table's headings stand, and the filled rows under them."""
    own = takewhile(lambda row: not kind_of(map(column_of, row.cells)), rows)
    figures = [row for row in own if number_in(row.at(spacing))]
    return figures, [row for row in rows if row.number > figures[-1].number and any(row.cells)]
