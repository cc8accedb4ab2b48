"""Finding lists of positions in a grid. Their cells may be angles, which other tables' rows of figures never are."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile

from vescheck.files.grid import MAX_COLUMNS, Grid, tidy
from vescheck.files.sheets.cells import holds_figures, is_nothing, number_in
from vescheck.files.sheets.delimited import split_rows
from vescheck.files.sheets.details import POSITION_ROLES, axis_of, stated_in
from vescheck.files.sheets.headings import FIGURES, SPACINGS, UNKNOWN, Column, column_of, kind_of, without_systems
from vescheck.files.sheets.tables import HeadedTable, Row, Text
from vescheck.parsing.positions import is_angle
from vescheck.parsing.units import unit_of
from vescheck.wording import folded, listing

_HEADING_ROWS = 50
"""How far down a list's first headings are looked for."""
_ONLY_IN_A_LIST = {
    "station": r"id|ident|label|title|peg(?:no)?|pt(?:no|id|name)?|(?:waypoint|wpt|wp)s?(?:no|id|name)?",
    "elevation": r"(?:gps|ground)?(?:alt|ele|elv|height|z|rl|level|elev|elevation|altitude)(?:m|metres|meters)?"
    r"(?:a?m?sl|abovesealevel)?",
    "skip": r"(?:gps)?(?:accuracy|acc|precision|[hvp]dop|sats?|satellites|speed|fid|objectid|time(?:stamp)?)m?",
}
"""Headings that mean this here, and something else or nothing over readings and layers."""
_LETTERS = {"x": "easting", "e": "easting", "y": "northing", "n": "northing"}
_FINE_DEGREES = re.compile(r"-?\d{1,3}[.,]\d{4,}")
_WIDE_GAP = re.compile(r"\s{2,}")
_HEADING_WORD = re.compile(r"[^\s(]+(?:\s*\([^()]*\)|\s+(?:name|no\.?|id)\b)*", re.I)


def names_coordinates(columns: Sequence[Column]) -> bool:
    roles = {column.role for column in columns}
    return {"latitude", "longitude"} <= roles or {"easting", "northing"} <= roles or "position" in roles


def position_tables(grid: Grid, warnings: list[str]) -> list[HeadedTable]:
    """Each run of rows under headings that name coordinates. Empty if the grid is mostly something else."""
    tables: list[HeadedTable] = []
    text: list[Sequence[str]] = []
    strays: list[int] = []
    is_in_a_list = False
    for number, cells in enumerate(grid.rows, 1):
        if not any(cells):
            continue
        if columns := _columns(cells, grid.rows[number : number + 3]):
            tables.append(HeadedTable(grid, warnings, list(cells), columns))
            is_in_a_list = True
        elif is_in_a_list and not tables[-1].rows and _are_units(tables[-1], cells):
            tables[-1] = _with_units(tables[-1], cells)
        elif is_in_a_list and _is_an_entry(tables[-1], cells):
            tables[-1].rows.append(Row(number, cells, text))
            text = []
        elif tables or len(text) < _HEADING_ROWS:
            strays += [number] * (sum(map(holds_figures, cells)) > 1 and not stated_in(cells))
            is_in_a_list = is_in_a_list and not _heads_another_table(cells)
            text.append(cells)
        else:
            return []
    return _if_mostly_positions([table for table in tables if table.rows], text, strays)


def with_its_list_apart(grid: Grid) -> list[Grid]:
    """A paste may hold a table of positions above or below another. Each part keeps its rows' numbers."""
    for at, cells in enumerate(grid.rows):
        columns = _columns(cells, grid.rows[at + 1 : at + 4]) if sum(map(bool, cells)) > 2 else None
        if not columns or any(column.role in FIGURES for column in columns):
            continue
        table = HeadedTable(grid, [], list(cells), columns)
        entries = list(takewhile(partial(_is_an_entry, table), takewhile(any, grid.rows[at + 1 :])))
        end = at + 1 + len(entries)
        rest = [*grid.rows[:at], *[[]] * (end - at), *grid.rows[end:]]
        if len(entries) > 1 and any(kind_of(map(column_of, row)) for row in rest if not any(map(holds_figures, row))):
            return [replace(grid, rows=rest), replace(grid, rows=[*[[]] * at, *grid.rows[at:end]])]
        break
    return [grid]


def _if_mostly_positions(tables: list[HeadedTable], below: Text, strays: Sequence[int]) -> list[HeadedTable]:
    """`strays` are the numbers of the rows of figures that are in no list."""
    whole = sum(_has_coordinates(table, row) for table in tables for row in table.rows)
    entries = sum(len(table.rows) for table in tables)
    if not tables or 2 * whole < entries + len(strays):
        return []
    tables[-1].below = below
    if strays:
        tables[-1].warn(f"the numbers in row{'s' * (len(strays) > 1)} {listing(map(str, strays))} were not read.")
    return tables


def unheaded_table(grid: Grid, warnings: list[str]) -> HeadedTable | None:
    """The rows that hold two figures or angles, for the user to say what their columns are."""
    table = HeadedTable(grid, warnings, [], [])
    text: list[Sequence[str]] = []
    for number, cells in enumerate(grid.rows, 1):
        if sum(holds_figures(cell) or (bool(re.search(r"\d", cell)) and is_angle(cell)) for cell in cells) > 1:
            if not table.rows and text and sum(map(bool, text[-1])) >= sum(map(bool, cells)):
                table.headings = list(text.pop())
            table.rows.append(Row(number, cells, text))
            text = []
        elif any(cells):
            text.append(cells)
    table.below = text
    return table if table.rows else None


def are_roles_of_a_list(roles: Sequence[str]) -> bool:
    return names_coordinates([Column(role) for role in roles]) and FIGURES.isdisjoint(roles)


def grid_under_coordinates(text: str, file: str | None) -> Grid | None:
    """Text divided by whatever divides its headings. Angles hold spaces and quotes, so its rows are no guide."""
    lines = text.splitlines()
    top = [line[:2000] for line in lines if line.strip()][: _HEADING_ROWS + 3]
    for separator in "\t;|,":
        sample = split_rows("\n".join(top), separator) if any(separator in line for line in top) else []
        if any(_columns(cells, sample[at + 1 : at + 4]) for at, cells in enumerate(sample)):
            return Grid(split_rows("\n".join(lines), separator), file, separator=separator)
    for at, line in enumerate(top):
        for headings in (_WIDE_GAP.split(line.strip()), _HEADING_WORD.findall(line)):
            below = [_spaced(other, len(headings)) for other in top[at + 1 : at + 4]]
            if len(headings) <= MAX_COLUMNS and _columns(headings, below):
                start = next(index for index, other in enumerate(lines) if other[:2000] == line)
                above = [[tidy(other)] for other in lines[:start]]
                rows = [_spaced(other, len(headings)) for other in lines[start + 1 :]]
                return Grid([*above, headings, *rows], file, separator=" ")
    return None


def _spaced(line: str, width: int) -> list[str]:
    """The cells of a line that only spaces divide. A name may hold one, as `VES 1` does."""
    line = tidy(line)
    if len(cells := _WIDE_GAP.split(line)) == width:
        return cells
    return re.findall(r"^[^\W\d]+\.? \d+[a-z]?(?!\S)|\S+", line)


def _columns(headings: Sequence[str], below: Sequence[Sequence[str]]) -> list[Column] | None:
    """None unless these head a list of positions."""
    if sum(map(bool, headings)) < 2 or any(map(holds_figures, headings)):
        return None
    columns = [_column(heading) for heading in headings]
    if not names_coordinates(columns):
        for at, axis in _lettered(headings, below):
            columns[at] = Column(axis)
    is_a_sheet = any(column.role in SPACINGS for column in columns)
    return columns if names_coordinates(columns) and not is_a_sheet else None


def _column(heading: str) -> Column:
    column = column_of(heading)
    if column.role in POSITION_ROLES | {"station", "elevation"}:
        return column
    name, _, bracket = heading[:100].partition("(")
    for role, pattern in _ONLY_IN_A_LIST.items():
        if re.fullmatch(pattern, folded(name)):
            unit = unit_of(bracket)
            return Column(role, unit if unit and unit.quantity == "length" else None)
    return UNKNOWN if column.label else column


def _lettered(headings: Sequence[str], below: Sequence[Sequence[str]]) -> Iterator[tuple[int, str]]:
    """X and Y, or E and N, over eastings and northings or over degrees. Small round figures are a site's own grid."""
    for at, heading in enumerate(headings):
        cells = [row[at] for row in below if at < len(row) and not is_nothing(row[at])]
        letter = _LETTERS.get(folded(without_systems(heading[:100]).partition("(")[0]))
        if axis := next(filter(None, (axis_of(heading, cell) for cell in cells)), None):
            yield at, axis
        elif letter and any(_FINE_DEGREES.fullmatch(cell) or "°" in cell for cell in cells):
            yield at, letter


def _are_units(table: HeadedTable, cells: Sequence[str]) -> bool:
    """Whether a row straight under the headings only describes them: it has no station's name, and no figures."""
    return is_nothing(Row(0, cells).at(table.first("station"))) and not any(re.search(r"\d", cell) for cell in cells)


def _with_units(table: HeadedTable, units: Sequence[str]) -> HeadedTable:
    columns = list(table.columns)
    for at in table.having("elevation"):
        unit = unit_of(units[at]) if at < len(units) else None
        columns[at] = replace(columns[at], unit=unit) if unit and unit.quantity == "length" else columns[at]
    return replace(table, columns=columns)


def _is_an_entry(table: HeadedTable, cells: Sequence[str]) -> bool:
    """Whether it is a station's row, though perhaps one with a gap or a slip, and not a title or a remark."""
    row, filled = Row(0, cells), [cell for cell in cells if cell]
    has_digits = any(re.search(r"\d", row.at(at)) for at in table.having(*POSITION_ROLES))
    if len(filled) > 2 and has_digits:
        return True
    if filled[0].endswith(":") or stated_in(filled).keys() - {"station"}:
        return False
    named = row.at(table.first("station"))
    return (has_digits and len(filled) > 1) or (len(cells) > 1 and len(named) < 20 and bool(re.search(r"\d", named)))


def _heads_another_table(cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return len(filled) > 1 and not stated_in(filled) and not filled[0].endswith(":")


def _has_coordinates(table: HeadedTable, row: Row) -> bool:
    """A station with none at all has only not been visited, and does not count against the list."""
    filled = sum(bool(re.search(r"\d", row.at(at))) for at in table.having(*POSITION_ROLES))
    return filled != 1 or any(number_in(row.at(at)) is None for at in table.having("position"))
