"""Tables with a column for each spacing and a row for each station, as soil-resistivity reports print them."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from vescheck.files.grid import Grid
from vescheck.files.sheets.cells import holds_figures, lone_value, number_in
from vescheck.files.sheets.details import arrays_named
from vescheck.files.sheets.headings import SPACINGS, Column, column_of
from vescheck.files.sheets.loose_headings import likely_column
from vescheck.files.sheets.tables import HeadedTable, Row, Text

_NAMED_SPACING = re.compile(r"(?P<name>\D*?|.*/2)[\s_=:]*(?P<size>\d+(?:[.,]\d+)?\s*(?:m|ft|cm)?)", re.I)
_HEADING_ROWS = 60
_FEWEST_SPACINGS = 3
_READINGS = ("resistivity", "resistance")


def spacings_across_tables(grid: Grid, warnings: list[str]) -> list[HeadedTable]:
    for at, cells in enumerate(grid.rows[:_HEADING_ROWS]):
        above = [row for row in grid.rows[:at] if any(row)]
        name, sizes = _spacings(cells, above[-1] if above else ())
        if not name and sizes and arrays_named(above) and all(map(_has_a_unit, sizes.values())):
            name = "Spacing"
        if name:
            body = [Row(number, row) for number, row in enumerate(grid.rows[at + 1 :], at + 2) if any(row)]
            return _tables(HeadedTable(grid, warnings, [], []), name, sizes, [*above, cells], body)
    return []


def _has_a_unit(size: str) -> bool:
    return bool((found := number_in(size)) and found.unit)


def _spacings(cells: Sequence[str], over: Sequence[str]) -> tuple[str, dict[int, str]]:
    """What the row calls its spacings, and the size in each column. Nothing unless they are spacings and rise."""
    found = {at: match for at, cell in enumerate(cells) if (match := _NAMED_SPACING.fullmatch(cell[:40]))}
    found = {at: match for at, match in found.items() if column_of(cells[at]).role not in SPACINGS}
    sizes = [lone_value(match["size"]) or 0 for match in found.values()]
    if len(sizes) < _FEWEST_SPACINGS or any(after <= before for before, after in pairwise([0, *sizes])):
        return "", {}
    own = {match["name"] for match in found.values()}
    heads_a_column = any(column_of(cell).role in SPACINGS for cell in over) and not any(over[min(found) + 1 :])
    names = [*cells[: min(found)], *(over[min(found) :] if heads_a_column else ())] if own == {""} else list(own)
    name = next((name for name in names if len(own) == 1 and column_of(name).role in SPACINGS), "")
    return name, {at: cells[at] if own == {""} else match["size"] for at, match in found.items()}


def _tables(table: HeadedTable, name: str, sizes: dict[int, str], above: Text, body: list[Row]) -> list[HeadedTable]:
    start = min(sizes)
    lines = [row for row in body if any(holds_figures(row.at(at)) for at in sizes)]
    lines = [row for row in lines if any(row.at(at) != size for at, size in sizes.items())]
    quantities = [_quantity(row.cells[:start]) for row in lines]
    if not lines or any(column_of(cell).role in ("mn", "mn2", "k") for row in lines for cell in row.cells[:start]):
        return []
    stated = min(filter(None, quantities), key=lambda text: likely_column(text).role != "resistivity", default="")
    heading = stated or _quantity([cell for cells in above for cell in cells if not number_in(cell)])
    column = likely_column(heading) if heading else Column("resistivity", inferred=True)
    if not heading:
        table.warn("the spacings run across the columns, and the figures were taken as resistivities (Ω·m).")
    labels = [""] * start
    for row, quantity in zip(lines, quantities, strict=True):
        labels = _carried_on(labels, ["" if cell == quantity else cell for cell in map(row.at, range(start))])
        if not quantity or likely_column(quantity) == column:
            station = " ".join(filter(None, labels)) or f"Row {row.number}"
            table.rows += [Row(row.number, [station, size, row.at(at)]) for at, size in sizes.items()]
    table.rows[0] = table.rows[0]._replace(above=above[:-1])
    columns = [Column("station"), column_of(name), column]
    below = [row.cells for row in body if row.number > lines[-1].number]
    return [replace(table, headings=["Station", name, heading], columns=columns, below=below)]


def _quantity(cells: Sequence[str]) -> str:
    """The last cell that names what was measured."""
    return next((cell for cell in reversed(cells) if likely_column(cell).role in _READINGS), "")


def _carried_on(earlier: list[str], labels: list[str]) -> list[str]:
    """A site's name is written once, beside the first of its directions."""
    first = next((at for at, label in enumerate(labels) if label), len(labels))
    return earlier[:first] + labels[first:]
