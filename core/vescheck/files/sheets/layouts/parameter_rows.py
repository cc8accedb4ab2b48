"""A layer table with a column for each layer, and for each station a row of resistivities, one of thicknesses..."""

from collections.abc import Sequence
from dataclasses import replace

from vescheck.files.grid import Grid
from vescheck.files.sheets.cells import is_nothing
from vescheck.files.sheets.headings import LAYER_LENGTHS, column_of
from vescheck.files.sheets.layer_rows import layer_number

_Place = tuple[int, int] | None
_PARAMETERS = ("resistivity", *LAYER_LENGTHS, "lithology")


def with_layers_down(grid: Grid) -> Grid:
    """The same table with a row for each layer. Any other grid is returned as it is."""
    top = next((at for at, row in enumerate(grid.rows[:2]) if len(_layer_columns(row)) > 1), None)
    if top is None:
        return grid
    layers, body = _layer_columns(grid.rows[top]), range(top + 1, len(grid.rows))
    labels = layers[0] - 1
    roles = [column_of(grid.cell(row, labels).text).role for row in body] if labels > 0 else []
    size = len(set(roles))
    if "resistivity" not in roles or not set(roles) <= set(_PARAMETERS) or roles != roles[:size] * (len(roles) // size):
        return grid
    others = [at for at in range(len(grid.rows[top])) if at != labels and at not in layers]
    places: list[list[_Place]] = [[*((top, at) for at in others), None, *((row, labels) for row in body[:size])]]
    for start in body[::size]:
        rows = range(start, start + size)
        shared = [next(((row, at) for row in rows if grid.cell(row, at).text), None) for at in others]
        filled = [at for at in layers if any(not is_nothing(grid.cell(row, at).text) for row in rows)]
        places += [[*shared, (top, at), *((row, at) for row in rows)] for at in filled]
    return _gathered(grid, places, len(others))


def _layer_columns(headings: Sequence[str]) -> list[int]:
    numbered = [at for at, heading in enumerate(headings) if layer_number(heading.lower().removesuffix(" layer"))]
    return numbered if numbered and numbered == list(range(numbered[0], numbered[-1] + 1)) else []


def _gathered(grid: Grid, places: Sequence[Sequence[_Place]], counter: int) -> Grid:
    rows = [[grid.cell(*place).text if place else "" for place in row] for row in places]
    for row in rows:
        row[counter] = row[counter].lower().removesuffix(" layer") or "Layer"
    printed_at = {
        (row, column): grid.printed_at[place]
        for row, each in enumerate(places)
        for column, place in enumerate(each)
        if place and place in grid.printed_at
    }
    return replace(grid, rows=rows, printed_at=printed_at)
