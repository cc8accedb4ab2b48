"""The tables of a grid, whichever way they are laid out."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from vescheck.files.grid import MAX_COLUMNS, Grid
from vescheck.files.sheets.details import SITE_ROLES
from vescheck.files.sheets.headings import FIGURES, column_of, kind_of
from vescheck.files.sheets.layouts.electrodes import electrode_tables, refuse_res2dinv, supersting_tables
from vescheck.files.sheets.layouts.models_across import models_across_tables
from vescheck.files.sheets.layouts.per_mn import per_mn_tables
from vescheck.files.sheets.layouts.spacings_across import spacings_across_tables
from vescheck.files.sheets.tables import HeadedTable, find_tables
from vescheck.wording import listing, quoted

_GEOVES_READINGS, _GEOVES_MODEL = "Data", "GeoVES"


def tables_of_each(grids: Sequence[Grid], warnings: list[str]) -> list[list[HeadedTable]]:
    """A GeoVES workbook has its readings on one sheet and its model on another. The rest is its working."""
    by_name = {grid.sheet: grid for grid in grids}
    is_geoves = {_GEOVES_READINGS, _GEOVES_MODEL} <= by_name.keys()
    if not (is_geoves and (readings := per_mn_tables(by_name[_GEOVES_READINGS], warnings))):
        return [tables_in(grid, warnings) for grid in grids]
    found = {_GEOVES_READINGS: readings, _GEOVES_MODEL: models_across_tables(by_name[_GEOVES_MODEL], warnings)}
    for tables in found.values():
        for table in tables:
            table.named_by_its_tab = False
    if others := [quoted(name) for name in by_name if name and not found.get(name)]:
        warnings.append(f"This is a GeoVES workbook, so nothing was read from {listing(others)}.")
    return [found.get(grid.sheet or "", []) for grid in grids]


def tables_in(grid: Grid, warnings: list[str]) -> list[HeadedTable]:
    refuse_res2dinv(grid)
    for layout in (supersting_tables, electrode_tables, per_mn_tables):
        if found := layout(grid, warnings):
            return found
    tables = find_tables(grid, warnings)
    if any(table.columns for table in tables) or len(grid.rows) > MAX_COLUMNS:
        return tables
    for layout in (_turned_tables, models_across_tables, spacings_across_tables):
        if found := layout(grid, warnings):
            return found
    return tables


def _turned_tables(grid: Grid, warnings: list[str]) -> list[HeadedTable]:
    """Tables whose headings run down the side."""
    side = [column_of(row[0] if row else "") for row in grid.rows]
    if kind_of(side) == "layers" and sum(column.role == "resistivity" and not column.number for column in side) > 1:
        return []  # One model under another.
    start = next((at for at, column in enumerate(side) if column.role in FIGURES), 0)
    while kind_of(side) == "layers" and start and side[start - 1].role in SITE_ROLES and all(grid.rows[start - 1][1:3]):
        start -= 1
    rows = grid.rows[start:]
    if kind_of(side) == "layers" and start and sum(map(bool, grid.rows[start - 1])) > 1:
        rows = [["Layer" if side[start - 1].role == "layer" else "Station", *grid.rows[start - 1][1:]], *rows]
    turned = [list(cells) for cells in zip_longest(*rows, fillvalue="")]
    skipped = len(grid.rows) - len(rows)
    printed_at = {(column, row - skipped): spot for (row, column), spot in grid.printed_at.items()}
    on_its_side = replace(grid, rows=turned, printed_at=printed_at, set_aside={})
    found = [table for table in find_tables(on_its_side, warnings) if table.columns]
    for table in found:
        table.rows[0] = table.rows[0]._replace(above=grid.rows[:skipped])
        table.pass_over("the headings run down the side, so each row number stands for a column.")
    return found
