"""Layer models written across the page: a line of resistivities, and a line of thicknesses or depths."""

import re
from collections.abc import Sequence
from itertools import groupby, takewhile, zip_longest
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
    filled = [(number, cells, _line(cells)) for number, cells in enumerate(grid.rows, 1) if any(cells)]
    for _, group in groupby(filled, key=lambda each: each[2] is None):
        numbers, rows, found = zip(*group, strict=True)
        lines = [line for line in found if line and line.column.role != "layer"]
        if kind_of(line.column for line in lines) != "layers" or len({line.column.role for line in lines}) < len(lines):
            text += rows
            continue
        columns = [Column("layer"), *(line.column for line in lines)]
        if not tables or tables[-1].columns != columns:
            tables.append(HeadedTable(grid, warnings, ["Layer", *(line.label for line in lines)], columns))
        for layer, cells in enumerate(zip_longest(*(line.values for line in lines), fillvalue=""), 1):
            if not all(map(is_nothing, cells)):
                tables[-1].rows.append(Row(numbers[0], [str(layer), *cells], text))
                text = []
    if tables:
        tables[-1].below = text
    return tables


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
    return _Line(cells[start], column, values) if sum(map(bool, values)) >= fewest else None
