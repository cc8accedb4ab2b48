"""Instruments' exports, which give where each electrode stood rather than the spacings."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, takewhile
from typing import NamedTuple

from vescheck.errors import InputError
from vescheck.files.grid import Grid, Numeric
from vescheck.files.sheets.cells import holds_figures, number_in
from vescheck.files.sheets.headings import ELECTRODES, MEASURED, UNKNOWN, Column, column_of
from vescheck.files.sheets.loose_headings import likely_column
from vescheck.files.sheets.not_soundings import NOT_A_SOUNDING
from vescheck.files.sheets.options import ReadOptions
from vescheck.files.sheets.tables import HeadedTable, Row
from vescheck.parsing.units import spelled, unit_of
from vescheck.wording import count, number

_NAMES = (
    ("spa1", "spa2", "spa3", "spa4"),
    ("c1", "c2", "p1", "p2"),
    ("a", "b", "m", "n"),
)
_ELECTRODE = re.compile(r"(?:x|pos|position|electrode)*(spa\d|[cp][12]|[abmn])(?:x|pos|position)*(?:m|ft)?")
_HEADING_ROWS = 60
_OFF_CENTRE = 0.02
"""As a share of AB."""
_FEWEST_SPACINGS = 5
_STG_CELLS, _STG_FIRST_POSITION = 21, 9


class _Spread(NamedTuple):
    """One reading's electrodes, as points on the ground."""

    row: Row
    a: complex
    b: complex
    m: complex
    n: complex

    @property
    def centre(self) -> complex:
        return (self.a + self.b) / 2

    def is_centred_on(self, point: complex) -> bool:
        return abs(self.centre - point) <= _OFF_CENTRE * abs(self.a - self.b)

    @property
    def is_symmetric(self) -> bool:
        return self.is_centred_on((self.m + self.n) / 2)


def electrode_tables(grid: Grid, warnings: list[str]) -> list[HeadedTable]:
    """The table under headings such as `A B M N` or a Syscal's `Spa.1` to `Spa.4`, if there is one."""
    for at, cells in enumerate(grid.rows[:_HEADING_ROWS]):
        spaced = grid.separator == " "
        headings = re.findall(r"\S+(?: [(\[]\S+)?", " ".join(cells)) if spaced else list(cells)
        if not (columns := _columns(headings)):
            continue
        table = HeadedTable(replace(grid, separator=None) if spaced else grid, warnings, headings, columns)
        text = list(grid.rows[:at])
        for row_number, written in enumerate(grid.rows[at + 1 :], at + 2):
            row = _with_one_name(" ".join(written).split()) if spaced else written
            if sum(map(holds_figures, row)) >= len(ELECTRODES):
                table.rows.append(Row(row_number, row, text))
                text = []
            elif any(row) and list(row) != headings:
                text.append(row)
        table.below = text
        return [table] if table.rows else []
    return []


def _columns(headings: Sequence[str]) -> list[Column] | None:
    if sum(each[:1].isalpha() for each in headings) <= len(ELECTRODES):
        return None
    keys = [found and found[1] for found in (_ELECTRODE.fullmatch("".join(spelled(each[:40]))) for each in headings)]
    names = next((names for names in _NAMES if all(name in keys for name in names)), None)
    if not names:
        return None
    columns = [likely_column(heading) for heading in headings]
    if any(column.role in ("ab2", "ab") for column in columns):
        return None
    known = {column_of(heading).role for heading in headings}
    if known & {"resistivity", "resistance"}:  # The instrument's other figures need no remark.
        columns = [Column("skip") if column_of(each) is UNKNOWN else column_of(each) for each in headings]
    for role, name in zip(ELECTRODES, names, strict=True):
        at = keys.index(name)
        unit = unit_of(spelled(headings[at])[-1]) if len(spelled(headings[at])) > 1 else None
        columns[at] = Column(role, unit if unit and unit.quantity == "length" else None)
    return columns


def _with_one_name(tokens: list[str]) -> list[str]:
    """An array's name of several words, such as `Schlum. VES`, is one cell."""
    name = list(takewhile(lambda token: not number_in(token), tokens))
    return [" ".join(name), *tokens[len(name) :]] if name else tokens


def with_spacings(table: HeadedTable, options: ReadOptions) -> HeadedTable:
    """The table with AB/2 and MN/2 worked out from any electrode positions. Refuses a 2D line."""
    places = [table.having(role) for role in ELECTRODES]
    if not any(places):
        return table
    if any(len(found) != 1 for found in places):
        raise table.question("columns", "each of A, B, M and N needs one column. What does each column hold?")
    marks, spreads = table.decimal_marks(options), []
    for row in table.rows:
        cells = {at: number_in(row.at(at)) for [at] in places}
        points = [complex(cell.text(marks[at])) for at, cell in cells.items() if cell]
        if len(points) == len(ELECTRODES) and not table.overruns(row):
            spreads.append(_Spread(row, *points))
        else:
            table.warn("an electrode has no position, so the row was left out.", row.number)
    return _as_soundings(table, spreads, table.columns[places[0][0]])


def supersting_tables(grid: Grid, warnings: list[str]) -> list[HeadedTable]:
    """The records of an AGI SuperSting `.stg` file, if it is one."""
    if not any(len(cells) >= _STG_CELLS and cells[1] == "USER" for cells in grid.rows[:8]):
        return []
    header = list(takewhile(lambda cells: len(cells) < _STG_CELLS, grid.rows))
    stated = re.search(r"unit:\s*(\w+)", " ".join(cell for cells in header for cell in cells), re.I)
    unit = unit_of(stated[1]) if stated else None
    # In feet the resistivity's own unit is not stated, so it is worked out from V/I instead.
    rho = Column("resistivity" if unit and unit.factor == 1 else "skip")
    table = HeadedTable(grid, warnings, ["V/I", "Apparent resistivity"], [Column("resistance"), rho], unheaded=not unit)
    spreads = []
    for row_number, cells in enumerate(grid.rows[len(header) :], len(header) + 1):
        figures = [number_in(cell) for cell in cells[_STG_FIRST_POSITION:_STG_CELLS]]
        xyz = [float(figure.point) for figure in figures if figure]
        if len(xyz) == 3 * len(ELECTRODES):
            row = Row(row_number, [Numeric(cells[4]), Numeric(cells[7])])
            spreads.append(_Spread(row, *map(complex, xyz[::3], xyz[1::3])))
        elif any(cells):
            table.warn("the record is not complete, and was left out.", row_number)
    return [_as_soundings(table, spreads, Column("xa", unit))]


def _as_soundings(table: HeadedTable, spreads: list[_Spread], position: Column) -> HeadedTable:
    kept = [at for at, column in enumerate(table.columns) if column.role not in (*ELECTRODES, "a", "spacing")]
    stations = _stations(table, spreads)
    rows = []
    for station in stations:
        for spread in station:
            halves = (Numeric(f"{abs(span) / 2:.9g}") for span in (spread.a - spread.b, spread.m - spread.n))
            title = [[f"Station: at {number(station[0].centre.real, 6)}"]] if stations[1:] else []
            above = [*(title if spread is station[0] else []), *spread.row.above]
            rows.append(Row(spread.row.number, [*halves, *map(spread.row.at, kept)], above))
    if not any(table.columns[at].role in MEASURED for at in kept):
        raise table.question("columns", "no resistivity, resistance, or V and I was found. Which is it?")
    return replace(
        table,
        headings=["AB/2", "MN/2", *map(Row(0, table.headings).at, kept)],
        columns=[Column("ab2", position.unit), Column("mn2", position.unit), *(table.columns[at] for at in kept)],
        rows=rows,
        as_written=table if table.rows else None,
    )


def _stations(table: HeadedTable, spreads: list[_Spread]) -> list[list[_Spread]]:
    """A sounding has one centre, and a line many."""
    if not spreads:
        raise table.refusal("no row gives the positions of all four electrodes.")
    centres = Counter(complex(round(each.centre.real, 2), round(each.centre.imag, 2)) for each in spreads)
    [(usual, _)] = centres.most_common(1)
    strays = [each for each in spreads if not (each.is_symmetric and each.is_centred_on(usual))]
    if len(strays) <= len(spreads) / _FEWEST_SPACINGS:
        for stray in strays:
            table.warn("its electrodes are not centred on the sounding, so it was left out.", stray.row.number)
        left_out = {stray.row.number for stray in strays}
        return [[each for each in spreads if each.row.number not in left_out]]
    if not all(each.is_symmetric for each in spreads) and len({each.m + each.n for each in spreads}) == 1:
        raise table.refusal("the array is not symmetric; only Schlumberger and Wenner soundings are read.")
    runs = [list(run) for _, run in groupby(spreads, key=lambda each: round(each.centre.real, 2))]
    if all(each.is_symmetric for each in spreads) and all(map(_is_a_sounding, runs)):
        return runs
    raise table.refusal(f"the readings have {count(len(centres), 'centre')}, so {NOT_A_SOUNDING}")


def _is_a_sounding(run: Sequence[_Spread]) -> bool:
    return len({abs(each.a - each.b) for each in run}) >= _FEWEST_SPACINGS


def refuse_res2dinv(grid: Grid) -> None:
    """Such a file has a title, then five lone numbers, of which the second is the array's code, then the readings."""
    lines = [" ".join(cells).split() for cells in grid.rows[:12]]
    lone = [line[0] for line in lines[1:6] if len(line) == 1]
    if len(lone) < 4 or not (number_in(lone[0]) and lone[1].isdecimal() and 1 <= int(lone[1]) <= 15):
        return
    flags = len(lone) == 5 and lone[2].isdecimal() and {lone[3], lone[4]} <= {"0", "1", "2"}
    if flags or (lone[1] == "11" and lone[2].isdecimal()):
        raise InputError(f"The file is laid out for RES2DINV, so {NOT_A_SOUNDING}")
