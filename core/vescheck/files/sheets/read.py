"""A file or pasted text as soundings, layer models, positions and warnings.

Each function raises NeedsAnswer where the file does not say enough, and InputError where it cannot be
read at all. What a file is depends on its content, never its extension.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, zip_longest
from pathlib import Path

from vescheck.disk import MEGABYTE, read_capped
from vescheck.errors import InputError
from vescheck.files.document import Document
from vescheck.files.grid import MAX_BYTES, MAX_COLUMNS, Grid
from vescheck.files.kinds import decode, kind_of_file
from vescheck.files.sheets import winresist
from vescheck.files.sheets.cells import lone_value
from vescheck.files.sheets.contents import Contents, FieldSheet, StationModel, StationPosition
from vescheck.files.sheets.delimited import text_grid
from vescheck.files.sheets.field_sheet import field_sheets
from vescheck.files.sheets.gps import gps_positions
from vescheck.files.sheets.headings import FIGURES, SPACINGS, UNKNOWN, Column, column_of, kind_of
from vescheck.files.sheets.layer_table import layer_models
from vescheck.files.sheets.locations import Locator
from vescheck.files.sheets.options import NeedsAnswer, ReadOptions
from vescheck.files.sheets.position_tables import (
    are_roles_of_a_list,
    grid_under_coordinates,
    position_tables,
    unheaded_table,
)
from vescheck.files.sheets.positions import placed, station_positions
from vescheck.files.sheets.tables import HeadedTable, find_tables
from vescheck.files.waypoints import is_gpx_or_kml, kml_in_zip
from vescheck.files.web_page import is_web_page, web_page_blocks
from vescheck.files.workbook import read_workbook
from vescheck.progress import Progress
from vescheck.soundings.sounding import Sounding
from vescheck.wording import count, listing, quoted

MAX_WARNINGS = 200
_NO_ANSWERS = ReadOptions()
_NOT_A_TABLE = "The file is a document: open it and copy the table, or save it as .xlsx."


class NoTable(InputError):
    """The text has no rows of numbers at all, so it is probably not field work."""


def read_file(path: Path, options: ReadOptions = _NO_ANSWERS, progress: Progress | None = None) -> Contents:
    data = read_capped(path, MAX_BYTES)
    match kind_of_file(data):
        case "pdf":
            raise InputError(f"{path.name} is a PDF: copy the table from it and paste it instead.")
        case "word":
            raise InputError("This is a Word document: copy the table in Word and paste it instead.")
        case "workbook" | "old office":
            if (kml := kml_in_zip(data)) is not None:
                return _read_gps(kml, progress)
            warnings: list[str] = []
            return read_grids(read_workbook(data, path.name, warnings), options, progress, warnings)
        case "text" | "rich text":
            return read_text(decode(data), options, progress, path.name)


def read_text(
    text: str, options: ReadOptions = _NO_ANSWERS, progress: Progress | None = None, file: str | None = None
) -> Contents:
    """Without a `file`, the text was pasted."""
    if len(text) > MAX_BYTES:
        raise InputError(f"The text is longer than the limit of {MAX_BYTES // MEGABYTE} MB.")
    text = text.lstrip("\ufeff")
    if not text.strip():
        raise InputError("There is nothing to read: it is empty.")
    if is_gpx_or_kml(text):
        return _read_gps(text, progress)
    if is_web_page(text):
        return read_grids(Document.of(web_page_blocks(text), file).grids, options, progress)
    if text.lstrip().startswith(("<?xml", "{\\rtf")):
        raise InputError(_NOT_A_TABLE)
    if winresist.is_result(text):
        return winresist.read_result(text)
    warnings: list[str] = []
    grid = text_grid(text, options, warnings, file)
    listed = grid_under_coordinates(text, file)
    if listed and not _holds_figures_of_the_ground(_tables(grid, []), options) and position_tables(listed, []):
        grid, warnings = listed, []
    return read_grids([grid], options, progress, warnings)


def _read_gps(text: str, progress: Progress | None) -> Contents:
    warnings: list[str] = []
    positions = gps_positions(text, warnings, progress or Progress())
    return _contents([], [], positions, warnings)


def read_grids(
    grids: Sequence[Grid],
    options: ReadOptions = _NO_ANSWERS,
    progress: Progress | None = None,
    noted: Sequence[str] = (),
) -> Contents:
    """What grids from any kind of file hold. `noted` are warnings from making them."""
    progress, warnings = progress or Progress(), list(noted)
    progress.step("Finding the tables")
    tables: list[HeadedTable] = []
    lists: list[HeadedTable] = []
    for grid in grids:
        found_here = [table.with_lettered_axes() for table in _tables(grid, warnings)]
        listed = [] if _holds_figures_of_the_ground(found_here, options) else _lists(grid, options, warnings)
        tables += [] if listed else found_here
        lists += listed
    if not (tables or lists):
        if bare := next(filter(None, (unheaded_table(grid, warnings) for grid in grids)), None):
            raise bare.question("columns", "the table has no known headings. What does each column hold?")
        raise NoTable("No table of readings or layers was found: there are no rows of numbers.")
    sheets: list[FieldSheet] = []
    models: list[StationModel] = []
    usable = _with_columns(tables, options, beside_a_list=bool(lists)) if tables else []
    locator = Locator(grids, [*usable, *lists], options)
    for done, whole in enumerate(usable):
        progress.step("Reading the tables", done / len(usable))
        for block, table in enumerate(whole.side_by_side()):
            tab = table.grid.sheet
            if usable[0].grid is usable[-1].grid and not column_of(tab or "").label:
                tab = None  # With one sheet of data, its tab is rarely named after the station.
            if kind_of(table.columns) == "layers":
                found = layer_models(table, options, locator)
                models += [replace(found[0], name=found[0].name or tab)] if len(found) == 1 else found
            else:
                _add_sheets(sheets, table, options, locator, tab, beside_the_last=block > 0)
    positions = list(_positions(lists, options, locator, alone=not usable))
    if not (sheets or models or positions):
        sought = "readings or layers" if usable else "positions"
        raise InputError(" ".join([f"No {sought} were found.", *warnings[:1]]))
    warnings += locator.unused()
    return _contents(sheets, models, positions, warnings)


def _positions(
    lists: Sequence[HeadedTable], options: ReadOptions, locator: Locator, *, alone: bool
) -> Iterator[StationPosition]:
    """Unless lists are `alone` in their file, one whose columns are not clear does not hold up the rest."""
    for table in lists:
        try:
            yield from station_positions(table, options, locator)
        except NeedsAnswer as question:
            if alone or question.option != "columns":
                raise
            table.warn("a table with positions was not read, since its other columns are not clear.")


def _contents(
    sheets: list[FieldSheet], models: list[StationModel], positions: list[StationPosition], warnings: list[str]
) -> Contents:
    """Stations take their positions from a list in the same file."""
    sheet_names, model_names = [sheet.sounding.name for sheet in sheets], [model.name for model in models]
    for names in (sheet_names, model_names, [position.name for position in positions]):
        repeated = (name for name, times in Counter(names).items() if name and times > 1)
        warnings += [f"More than one station is called {quoted(name)}." for name in repeated]
    if positions and (sheets or models):
        sheets, models = list(placed(sheets, sheet_names, positions)), list(placed(models, model_names, positions))
        used = {sheet.location for sheet in sheets} | {model.location for model in models}
        if spare := [quoted(one.name or str(one.location)) for one in positions if one.location not in used]:
            warnings.append(f"No station in this file took the position listed for {listing(spare)}.")
    return Contents(tuple(sheets), tuple(models), _shortened(warnings), tuple(positions))


def _holds_figures_of_the_ground(tables: Sequence[HeadedTable], options: ReadOptions) -> bool:
    """Whether any is of readings or layers, by the user's word, its headings or its customary layout."""
    if options.columns and any(table.width == len(options.columns) for table in tables):
        return not are_roles_of_a_list(options.columns)
    return any(table.columns or _customary(replace(table, warnings=[]), options).columns for table in tables)


def _lists(grid: Grid, options: ReadOptions, warnings: list[str]) -> list[HeadedTable]:
    """The grid's lists of positions, with the user's roles where those are for one."""
    lists, roles = position_tables(grid, warnings), options.columns
    if not (roles and are_roles_of_a_list(roles)):
        return lists
    tables = lists or list(filter(None, [unheaded_table(grid, warnings)]))
    if tables and all(table.width != len(roles) for table in tables):
        problem = f"the table has {count(tables[0].width, 'column')}, but {len(roles)} roles were given."
        raise tables[0].question("columns", problem)
    return [table.with_roles(roles) if table.width == len(roles) else table for table in tables]


def _add_sheets(
    sheets: list[FieldSheet],
    table: HeadedTable,
    options: ReadOptions,
    locator: Locator,
    tab: str | None,
    *,
    beside_the_last: bool,
) -> None:
    """Add a table's soundings. A lone one takes the name of its `tab`, or carries on the block to its left."""
    if not table.having(*SPACINGS):
        problem = "a field sheet needs a spacing; a layer table, resistivity and thickness or depth."
        raise table.question("columns", problem)
    read = field_sheets(table, options, locator)
    if len(read) != 1:
        sheets += read
        return
    [sheet] = read
    sounding = sheet.sounding
    if beside_the_last and sheets and _runs_on(sheets[-1].sounding, sounding):
        table.warn("the spacings run on from one block of columns to the next, so they are one sounding.")
        sheet = sheets.pop()
        sounding = replace(sheet.sounding, readings=sheet.sounding.readings + sounding.readings)
    sheets.append(replace(sheet, sounding=replace(sounding, name=sounding.name or tab)))


def _shortened(warnings: list[str]) -> tuple[str, ...]:
    distinct = list(dict.fromkeys(warnings))
    if len(distinct) > MAX_WARNINGS:
        distinct[MAX_WARNINGS:] = [f"{count(len(distinct) - MAX_WARNINGS, 'more warning')} not shown."]
    return tuple(distinct)


def _runs_on(left: Sounding, right: Sounding) -> bool:
    """Whether one long table was folded into two blocks to fit the page."""
    start, end, resumed = (each.ab2_m for each in (left.readings[0], left.readings[-1], right.readings[0]))
    return right.name in (None, left.name) and right.array == left.array and resumed >= max(end / 2, 3 * start)


def _tables(grid: Grid, warnings: list[str]) -> list[HeadedTable]:
    """The grid's tables. If the headings run down the side, it is turned first."""
    tables = find_tables(grid, warnings)
    if any(table.columns for table in tables) or len(grid.rows) > MAX_COLUMNS:
        return tables
    side = [column_of(row[0] if row else "") for row in grid.rows]
    start = next((at for at, column in enumerate(side) if column.role in FIGURES), 0)
    rows = grid.rows[start:]
    if kind_of(side) == "layers" and start and sum(map(bool, grid.rows[start - 1])) > 1:
        rows = [["Station", *grid.rows[start - 1][1:]], *rows]
    turned = [list(cells) for cells in zip_longest(*rows, fillvalue="")]
    found = [table for table in find_tables(replace(grid, rows=turned, printed_at={}), warnings) if table.columns]
    for table in found:
        table.rows[0] = table.rows[0]._replace(above=grid.rows[: len(grid.rows) - len(rows)])
        table.warn("the headings run down the side, so each row number stands for a column.")
    return found or tables


def _with_columns(tables: list[HeadedTable], options: ReadOptions, *, beside_a_list: bool) -> list[HeadedTable]:
    """The tables whose columns are known: from the user, their headings, or a customary bare layout."""
    largest = max(tables, key=lambda table: len(table.rows))
    if (roles := options.columns) and not (beside_a_list and are_roles_of_a_list(roles)):
        if all(table.width != len(roles) for table in tables):
            problem = f"the table has {count(largest.width, 'column')}, but {len(roles)} roles were given."
            raise largest.question("columns", problem)
        tables = [table.with_roles(roles) if table.width == len(roles) else table for table in tables]
    elif not any(table.columns for table in tables):
        tables = [_customary(table, options) for table in tables]
    if not any(table.columns for table in tables):
        partly = replace(largest, columns=[column_of(heading) for heading in largest.headings])
        problem = "the headings were not recognised" if largest.headings else "the table has no headings"
        raise partly.question("columns", f"{problem}. What does each column hold?")
    for table in tables:
        if not table.columns:
            span = f"rows {table.rows[0].number} to {table.rows[-1].number}"
            table.warn(f"the numbers in {span} have no known headings, and were not read.")
        elif sum(map(table.overruns, table.rows)) > len(table.rows) / 2 and table.grid.separator != " ":
            raise table.question("columns", "the rows have more cells than the headings. What does each hold?")
    return [table for table in tables if table.columns]


def _customary(table: HeadedTable, options: ReadOptions) -> HeadedTable:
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
    if not (options.ab or options.mn):
        first = "AB/2, MN/2" if len(used) == 3 else "a" if options.array == "wenner" else "the spacing"
        unit = options.length_unit or "m"
        table.warn(f"there are no headings, so the columns were read as {first} ({unit}) and resistivity (Ω·m).")
    by_index = dict(zip(used, map(Column, roles), strict=True))
    return replace(table, columns=[by_index.get(at, UNKNOWN) for at in range(table.width)])
