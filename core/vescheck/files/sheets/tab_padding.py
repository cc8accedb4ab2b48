"""Tabs that were typed only to line columns up by eye, and so mark no empty cell."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from vescheck.files.grid import Misfit
from vescheck.files.sheets.cells import holds_figures, is_nothing
from vescheck.files.sheets.headings import FIGURES, column_of, kind_of

_TAB_WIDTHS = (8, 4)


def unpadded(rows: list[list[str]]) -> list[list[str]]:
    """The rows of tab-separated text, with each cell under its own heading."""
    full = [row for row in rows if len(row) - row.count("") > 1]
    if len({len(row) - row.count("") for row in full}) == 1 and len(set(map(len, full))) > 1:
        return [_filled(row) for row in rows]
    rows = list(rows)
    for heading_row, body in _field_tables(rows):
        headings = rows[heading_row]
        if _is_padded(headings, [rows[at] for at in body]):
            rows[heading_row] = _filled(headings)
            for at in body:
                rows[at] = _under(headings, rows[at])
    return rows


def _filled(row: Sequence[str]) -> list[str]:
    return [cell for cell in row if cell]


def _field_tables(rows: Sequence[Sequence[str]]) -> Iterator[tuple[int, list[int]]]:
    """Each row of a field sheet's headings, with the rows of figures down to the next row of headings."""
    heading_row: int | None = None
    under = []
    for at, row in enumerate(rows):
        if sum(map(holds_figures, row[:12])) > 1:
            under.append((heading_row, at))
        elif kind := kind_of(map(column_of, row)):
            heading_row = at if kind == "sheet" else None
    for heading_row, pairs in groupby(under, key=lambda pair: pair[0]):
        if heading_row is not None:
            yield heading_row, [at for _, at in pairs]


def _is_padded(headings: Sequence[str], body: Sequence[Sequence[str]]) -> bool:
    """Whether figures stand where no heading calls for one, though no row has more figures than there are headings."""
    taken = {at for at, heading in enumerate(headings) if heading and column_of(heading).role != "remark"}
    astray = any(at not in taken and holds_figures(cell) for row in body for at, cell in enumerate(row))
    return astray and all(sum(map(holds_figures, row)) <= len(taken) for row in body)


def _under(headings: Sequence[str], row: Sequence[str]) -> list[str]:
    """A row that lacks a figure is placed as it looks on the screen, or else not at all."""
    names, cells = _filled(headings), _filled(row)
    missing = {column_of(name).role for name in names[len(cells) :]}
    figures = [cell for name, cell in zip(names, cells, strict=False) if column_of(name).role in FIGURES]
    if missing <= {"remark", "exclude"} and all(holds_figures(cell) or is_nothing(cell) for cell in figures):
        return cells
    for width in _TAB_WIDTHS:
        stops, placed = _on_screen(headings, width), _on_screen(row, width)
        if placed.keys() <= stops.keys():
            return [placed.get(stop, "") for stop in stops]
    return [Misfit(" ".join(cells))]


def _on_screen(row: Sequence[str], tab_width: int) -> dict[int, str]:
    """Each filled cell by the tab stop at which it starts."""
    placed, stop = {}, 0
    for cell in row:
        if cell:
            placed[stop] = cell
        stop += len(cell) // tab_width + 1
    return placed
