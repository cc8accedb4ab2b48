"""Which of a document's tables hold layers, aquifers or positions. Any other is passed over."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from vescheck.earth.lithology import Lithology
from vescheck.files.grid import Grid
from vescheck.files.sheets.cells import RANGE, holds_figures, is_nothing
from vescheck.files.sheets.headings import (
    AQUIFER_FIGURES,
    FIGURES,
    LAYER_LENGTHS,
    SPACINGS,
    STATION_LABEL,
    UNKNOWN,
    Column,
    column_of,
    kind_of,
)
from vescheck.files.sheets.layer_rows import layer_number
from vescheck.files.sheets.layouts.find import tables_in
from vescheck.files.sheets.layouts.parameter_rows import with_layers_down
from vescheck.files.sheets.loose_headings import likely_column
from vescheck.files.sheets.position_tables import position_tables
from vescheck.files.sheets.tables import HeadedTable
from vescheck.files.sheets.wrapped import unwrapped

_SAYS_NOTHING_MORE = re.compile(
    r"\b(?:geo-? ?electric(?:al)?|electrical|interpreted|model(?:l?ed)?|computed|estimated|final|approx\w*\.?|each"
    r"|parameters?|characteristics|properties|results?|bgl|b\.g\.l\.?|below (?:ground|surface)(?: level)?)(?!\w)",
    re.I,
)
_SUBSCRIPT_AQ = re.compile(r"^(ρ|rho|[hdz])[ _]?aq\b", re.I)
_CODE = re.compile(r"([A-Za-z][\w/ .-]{0,14}?)\d{1,3}")
_SUMS_UP = re.compile(r"\b(?:mean|average|range|min(?:imum)?|max(?:imum)?|typical|statistic\w*)\b", re.I)
_OF_WATER = re.compile(r"\b(?:water (?:sampl|qual)\w*|sampl\w*|wells?|boreholes?|pH|TDS|hydrochem\w*)\b", re.I)
_OF_SOUNDINGS = re.compile(r"\b(?:VES|soundings?|geo-?electric\w*)\b", re.I)
_CURVE_TYPE = re.compile(r"[AHKQ]{1,5}(?:[- ]?type)?")
_BY_A_WORD = {
    "remark": re.compile(r"remark|comment|inference|signific|implica", re.I),
    "lithology": re.compile(r"litho|geolog|stratig|material|formation|descri|interpret", re.I),
    "position": re.compile(r"co-?ord|\bGPS\b|lat.*long", re.I),
}
_HEADING_ROWS = 3


def station_tables(grid: Grid, warnings: list[str]) -> tuple[list[HeadedTable], list[HeadedTable]]:
    """The grid's tables of layers or aquifers, and its lists of positions.

    A table that seems to be of layers, but whose headings are not all known, is among the first with no columns.
    """
    grid = _with_plain_headings(with_layers_down(unwrapped(grid)))
    tables = [table.with_lettered_axes() for table in tables_in(grid, warnings)]
    for table in tables:
        if kind_of(table.columns) == "sheet" and table.having(*LAYER_LENGTHS):
            table.warn("it has readings and layers side by side, and was not read. Box the layers by themselves.")
    if found := [_with_guesses(table) for table in tables if _may_hold_stations(table)]:
        return found, []
    said = " ".join([grid.caption or "", *(cell for row in grid.rows[:_HEADING_ROWS] for cell in row)])
    if _OF_WATER.search(said) and not _OF_SOUNDINGS.search(said):
        return [], []
    return [], [_only_positions(_with_guesses(table)) for table in _lists_of_positions(grid, warnings)]


def _with_plain_headings(grid: Grid) -> Grid:
    """In a paper, a modelled resistivity is the resistivity."""

    def plain(cell: str) -> str:
        shorter = " ".join(_SAYS_NOTHING_MORE.sub(" ", _SUBSCRIPT_AQ.sub(r"Aquifer \1", cell)).split())
        return shorter if column_of(cell) is UNKNOWN and column_of(shorter) is not UNKNOWN else cell

    top = [list(map(plain, row)) for row in grid.rows[:_HEADING_ROWS]]
    return replace(grid, rows=[*top, *grid.rows[_HEADING_ROWS:]])


def _lists_of_positions(grid: Grid, warnings: list[str]) -> list[HeadedTable]:
    """Under two rows of headings, it is the lower that names the coordinates."""
    rows = list(grid.rows)
    if len(rows) > 2 and not any(map(holds_figures, rows[1])) and position_tables(replace(grid, rows=rows[1:]), []):
        rows[0] = []
    return position_tables(replace(grid, rows=rows), warnings)


def _may_hold_stations(table: HeadedTable) -> bool:
    """Not readings, and not the ranges or means of a whole survey, or of a textbook."""
    columns = table.columns or [likely_column(heading) for heading in table.headings]
    if kind_of(columns) != "layers" or any(column.role in SPACINGS for column in columns):
        return False
    resistivities = [at for at, column in enumerate(columns) if "resist" in column.role]
    cells = [cell for row in table.rows for at in resistivities if not is_nothing(cell := row.at(at))]
    are_ranges = sum(bool(RANGE.fullmatch(cell)) for cell in cells) > len(cells) / 2
    return bool(cells) and not are_ranges and not all(_SUMS_UP.search(table.headings[at]) for at in resistivities)


def _with_guesses(table: HeadedTable) -> HeadedTable:
    """What a column holds tells its role where its heading does not. No figure of the ground is ever guessed."""
    columns = list(table.columns)
    for at, column in enumerate(columns):
        cells = [cell for row in table.rows if not is_nothing(cell := row.at(at))]
        if column.role in ("unknown", "place", "serial") and cells:
            heading = table.headings[at] if at < len(table.headings) else ""
            role = _role_of(heading, cells)
            is_free = all(other.role != role for other in columns) or role == "remark"
            if role and is_free and (column.role == "unknown" or role in ("station", "position")):
                columns[at] = Column(role)
    return replace(table, columns=columns)


def _role_of(heading: str, cells: Sequence[str]) -> str | None:
    def mostly(test: Callable[[str], object]) -> bool:
        return sum(bool(test(cell)) for cell in cells) > 0.6 * len(cells)

    if mostly(lambda cell: cell.count("°") == 2):
        return "position"
    if (
        mostly(STATION_LABEL.match)
        or _are_codes(cells)
        or (_OF_SOUNDINGS.match(heading) and len(heading.split()) < 5 and "(" not in heading)
    ):
        return "station"
    if "layer" in heading.casefold() and layer_number(cells[0].split("\n")[0]) == 1:
        return "layer"
    if mostly(_CURVE_TYPE.fullmatch):
        return "curve"
    named = next((role for role, word in _BY_A_WORD.items() if word.search(heading)), None)
    if named == "position" or not mostly(holds_figures):
        return named or ("lithology" if mostly(lambda cell: Lithology(cell).material != "other") else None)
    return None


def _are_codes(cells: Sequence[str]) -> bool:
    """Such as `SP-1`, `SP-2`: one stem with several numbers, which is not the word for a layer."""
    stems = {found[1] if (found := _CODE.fullmatch(cell)) and not layer_number(cell) else None for cell in cells}
    return len(stems) == 1 and None not in stems and len(set(cells)) > 1


def _only_positions(table: HeadedTable) -> HeadedTable:
    """Whatever else it lists for each station is no business of ours."""
    others = ("unknown", "lithology", "remark", *FIGURES, *AQUIFER_FIGURES)
    return replace(table, columns=[Column("skip") if column.role in others else column for column in table.columns])
