"""Layer models written across the page: a line of resistivities, and a line of thicknesses or depths."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, takewhile, zip_longest
from typing import NamedTuple

from vescheck.files.grid import Grid
from vescheck.files.sheets.cells import holds_figures, is_nothing
from vescheck.files.sheets.headings import LAYER_LENGTHS, Column, kind_of
from vescheck.files.sheets.loose_headings import likely_column
from vescheck.files.sheets.tables import HeadedTable, Row
from vescheck.wording import words

_ROLES = LAYER_LENGTHS | {"resistivity", "layer", "lithology"}
_LISTING = re.compile(r"(?P<label>[^\d:=,;\t]+?)\s*[:= ]\s*[\[({]?(?P<values>['\"]?\d[\d.,;\s'\"∞–-]*)[\])}]?")
_FIGURES_ONLY = re.compile(r"\d[\d.]*[\s,;|]+\d.*")
_LONGEST_TEXT = 20_000


class _Line(NamedTuple):
    label: str
    column: Column
    values: list[str]
    start: int
    """The column of its label."""
    station: str = ""


def listed_lines(text: str) -> list[list[str]] | None:
    """Text with lines such as `Thicknesses (m): [1.3, 7.5]` as rows of cells. None if they make no model."""
    if len(text) > _LONGEST_TEXT:
        return None
    rows = [_as_cells(line.strip()) for line in text.split("\n")]
    if any(len(row) == 1 and _FIGURES_ONLY.fullmatch(row[0]) for row in rows):
        return None  # There is another table.
    return rows if kind_of(line.column for row in rows if (line := _line(row))) == "layers" else None


def _as_cells(line: str) -> list[str]:
    listing = _LISTING.fullmatch(line[:500])
    if not listing or likely_column(listing["label"]).role not in _ROLES:
        return [line]
    values = re.sub("['\"]", " ", listing["values"]).strip(" ,;")
    only_commas = not re.search(r"[;\s]", values) and ("." in values or values.count(",") > 1)
    return [listing["label"], *re.split("," if only_commas else r"\s*;\s*|\s*,\s+|\s+", values)]


def models_across_tables(grid: Grid, warnings: list[str]) -> list[HeadedTable]:
    """A row for each layer. Its number is that of the model's first line."""
    tables: list[HeadedTable] = []
    text: list[Sequence[str]] = []
    for block in _blocks(grid):
        lines = [(at, line) for at, line in block if line and line.column.role != "layer"]
        if kind_of(line.column for _, line in lines) != "layers":
            text += [grid.rows[at] for at, _ in block]
            continue
        columns = [Column("layer"), *(line.column for _, line in lines)]
        if not tables or tables[-1].columns != columns:
            tables.append(HeadedTable(grid, warnings, ["Layer", *(line.label for _, line in lines)], columns))
        text += [["Station", line.station] for _, line in lines if line.station][:1]
        for layer, cells in enumerate(zip_longest(*(line.values for _, line in lines), fillvalue=""), 1):
            if not all(map(is_nothing, cells)):
                origins = [(at, line.start + layer) for at, line in (lines[0], *lines)]
                tables[-1].rows.append(Row(block[0][0] + 1, [str(layer), *cells], text, origins))
                text = []
    if tables:
        tables[-1].below = text
    return tables


def _blocks(grid: Grid) -> Iterator[list[tuple[int, _Line | None]]]:
    """Each model's lines, and each run of other rows, with their places. Models that touch must each have a name."""
    filled = [(at, _line(cells) or _named_line(cells)) for at, cells in enumerate(grid.rows) if any(cells)]
    for _, group in groupby(filled, key=lambda each: each[1] is None):
        rows = list(group)
        roles = [line.column.role for _, line in rows if line]
        if len(set(roles)) == len(roles):
            yield rows
        elif any(line and line.station for _, line in rows):
            starts = [place for place, role in enumerate(roles) if role == roles[0]]
            yield from (rows[start:end] for start, end in pairwise([*starts, len(rows)]))
        else:
            yield [(at, None) for at, _ in rows]


def _named_line(cells: Sequence[str]) -> _Line | None:
    """One that begins with its station's name."""
    line = _line(["", *cells[1:]]) if len(cells) > 2 and cells[1] else None
    return line and line._replace(station=cells[0])


def _line(cells: Sequence[str]) -> _Line | None:
    start = next((at for at, cell in enumerate(cells) if cell), 0)
    if not cells or holds_figures(cells[start]):
        return None
    column, values = likely_column(cells[start].rstrip(":= ")), list(cells[start + 1 :])
    if column.role not in _ROLES or column.number or column.label:
        return None
    if column.inferred and len(words(cells[start].partition("(")[0])) > 1:
        return None  # "Aquifer resistivity" is no layer's own figure.
    if column.role != "lithology":
        values = list(takewhile(lambda cell: holds_figures(cell) or is_nothing(cell), values))
    fewest = 2 if column.role == "resistivity" else 1
    return _Line(cells[start], column, values, start) if sum(map(bool, values)) >= fewest else None
