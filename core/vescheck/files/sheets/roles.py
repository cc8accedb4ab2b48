"""Settling what each table's columns hold: by the user's answers, its headings, or a customary bare layout."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from vescheck.files.grid import Misfit
from vescheck.files.sheets.cells import lone_value
from vescheck.files.sheets.headings import SPACINGS, UNKNOWN, Column, column_of, kind_of
from vescheck.files.sheets.layouts.electrodes import with_spacings
from vescheck.files.sheets.loose_headings import likely_column
from vescheck.files.sheets.not_soundings import NO_READINGS, are_only_spacings
from vescheck.files.sheets.options import NeedsAnswer, ReadOptions
from vescheck.files.sheets.tables import HeadedTable
from vescheck.wording import count, quoted

_FEWEST_READINGS = 5


class Settled(NamedTuple):
    table: HeadedTable
    options: ReadOptions
    """The answers that apply to it."""


def name_parts(by_grid: Sequence[Sequence[HeadedTable]], options: ReadOptions, warnings: list[str]) -> None:
    """Gives each table the name by which an answer can be for it alone."""
    tables = [table for found in by_grid for table in found]
    tabs = [found[0].grid.sheet if len(found) == 1 else None for found in by_grid for _ in found]
    by_layout: dict[object, list[str]] = defaultdict(list)
    for place, (table, tab) in enumerate(zip(tables, tabs, strict=True), 1):
        table.part = tab or f"table {place}"
        if len(tables) > 1:
            table.parts_alike = alike = by_layout[table.width, *table.headings]
            alike.append(table.part)
    known = {table.part.casefold() for table in tables}
    for unknown in (each.part for each in options.for_parts if each.part.casefold() not in known):
        warnings.append(f"The answer for {quoted(unknown)} was not used, since no sheet or table is called that.")


def with_roles_settled(tables: Sequence[HeadedTable], options: ReadOptions) -> list[Settled]:
    """The tables that can be read. Any other is asked about, or named in a warning."""
    settled = _as_answered(tables, options)
    answered = any(own.columns for _, own in settled)
    settled = [each for each in settled if set(each.options.columns or ()) != {"skip"}]
    if answered or not any(table.columns for table, _ in settled):
        settled = [Settled(table if table.columns else _unheaded(table, own), own) for table, own in settled]
    if settled and not any(table.columns for table, _ in settled):
        largest = max((table for table, _ in settled), key=lambda table: len(table.rows))
        _refuse_spacings_in_one_cell(largest)
        raise _unknown_columns(largest)
    for table, _ in settled:
        if table.columns:
            _require_rows_in_line(table)
        elif answered and _has_spacings(table):
            raise _unknown_columns(table)
        else:
            span = f"rows {table.rows[0].number} to {table.rows[-1].number}"
            table.warn(f"the numbers in {span} have no known headings, and were not read.")
    return [Settled(with_spacings(table, own), own) for table, own in settled if table.columns]


def _as_answered(tables: Sequence[HeadedTable], options: ReadOptions) -> list[Settled]:
    """Roles for the whole file are for every table of their width, and tell what its headings mean in the others."""
    meanings: dict[str, str] = {}
    if for_all := options.columns:
        fitting = [table for table in tables if table.width == len(for_all)]
        if not (fitting or options.for_parts):
            raise _miscounted(max(tables, key=lambda table: len(table.rows)), for_all)
        for table in fitting:
            meanings |= {name.casefold(): role for name, role in zip(table.headings, for_all, strict=False) if name}
    return [_answered(table, options, meanings) for table in tables]


def _answered(table: HeadedTable, options: ReadOptions, meanings: Mapping[str, str]) -> Settled:
    fits = options.columns and len(options.columns) == table.width
    own = (options if fits else replace(options, columns=None)).of_part(table.part)
    if own.columns:
        if len(own.columns) != table.width:
            raise _miscounted(table, own.columns)
        return Settled(table.with_roles(own.columns), own)
    if any(column_of(heading) is UNKNOWN and heading.casefold() in meanings for heading in table.headings):
        taught = table.with_roles([meanings.get(name.casefold()) or column_of(name).role for name in table.headings])
        if kind_of(taught.columns):
            return Settled(taught, own)
    return Settled(table, own)


def _miscounted(table: HeadedTable, roles: Sequence[str]) -> NeedsAnswer:
    problem = f"the table has {count(table.width, 'column')}, but {len(roles)} roles were given."
    return table.question("columns", problem)


def _unknown_columns(table: HeadedTable) -> NeedsAnswer:
    partly = replace(table, columns=[column_of(heading) for heading in table.headings])
    problem = "the headings were not recognised" if table.headings else "the table has no headings"
    return partly.question("columns", f"{problem}. What does each column hold?")


def _refuse_spacings_in_one_cell(table: HeadedTable) -> None:
    """No role would read them."""
    for at, heading in enumerate(table.headings):
        if "AB" in heading and "MN" in heading and not table.holds_numbers(at):
            raise table.refusal(f"{table.name_of(at)} holds two spacings in each cell. Give each a column of its own.")


def _require_rows_in_line(table: HeadedTable) -> None:
    astray = [row for row in table.rows if table.overruns(row)]
    if len(astray) <= len(table.rows) / 2 or table.grid.separator == " ":
        return
    if isinstance(astray[0].cells[0], Misfit):
        problem = "the cells do not line up with the headings. Put one tab between cells, and – in each empty one."
        raise table.refusal(problem, astray[0].number)
    raise table.question("columns", "the rows have more cells than the headings. What does each hold?")


def _has_spacings(table: HeadedTable) -> bool:
    """Whether some column rises as a sounding's spacings do, and not just by counting."""
    for at in range(table.width):
        values = [value for row in table.rows if (value := lone_value(row.at(at)))]
        steps = [after - before for before, after in pairwise(values)]
        rises = sum(step >= 0 for step in steps) >= 0.8 * len(steps) and len(set(steps)) > 1
        if len(values) >= _FEWEST_READINGS and rises and max(values) >= 3 * min(values) > 0:
            return True
    return False


def _unheaded(table: HeadedTable, options: ReadOptions) -> HeadedTable:
    """A table with no known pair of headings may still name its spacing plainly, or have a customary layout."""
    columns = [column_of(heading) for heading in table.headings]
    for at, heading in enumerate(table.headings):
        if (likely := likely_column(heading)).role == "ab2":
            columns[at] = likely
    if any(column.role in SPACINGS for column in columns) and kind_of(map(likely_column, table.headings)) == "sheet":
        return replace(table, columns=columns)
    return customary(table, options)


def customary(table: HeadedTable, options: ReadOptions) -> HeadedTable:
    """Bare columns of spacing and resistivity, or pyGIMLi's AB/2, MN/2 and resistivity."""
    used = [at for at in range(table.width) if table.holds_numbers(at)]
    values = [[lone_value(row.at(at)) for at in used] for row in table.rows]
    rows = [[value for value in row if value is not None] for row in values if all(row)]
    if table.headings or len(used) not in (2, 3) or len(rows) < max(5, 0.8 * len(values)):
        return table
    steps = list(pairwise(rows))
    if sum(after[0] >= before[0] for before, after in steps) < 0.8 * len(steps):
        return table
    if max(row[0] for row in rows) < 2 * min(row[0] for row in rows):
        return table  # Latitudes or eastings, which hardly differ.
    if [row[0] for row in rows] == list(range(1, len(rows) + 1)):
        return table  # Row or layer numbers.
    roles = ["spacing", "resistivity"]
    if len(used) == 3:
        stepped = sum(after[1] == before[1] for before, after in steps) >= len(steps) / 2
        wenner = all(abs(row[0] - 3 * row[1]) < 0.05 * row[0] for row in rows)
        if not (stepped or wenner) or any(row[1] > row[0] for row in rows):
            return table
        roles = ["ab2", "mn2", "resistivity"]
    if are_only_spacings(rows):
        raise table.refusal(f"{NO_READINGS} Its last column is MN or K, and not a resistivity.")
    if not (options.ab or options.mn):
        first = "AB/2, MN/2" if len(used) == 3 else "a" if options.array == "wenner" else "the spacing"
        unit = options.length_unit or "m"
        table.warn(f"there are no headings, so the columns were read as {first} ({unit}) and resistivity (Ω·m).")
    by_index = dict(zip(used, map(Column, roles), strict=True))
    return replace(table, columns=[by_index.get(at, UNKNOWN) for at in range(table.width)])
