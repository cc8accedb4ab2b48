"""A file or pasted text as soundings, layer models, positions and warnings.

Each function raises NeedsAnswer where the file does not say enough, and InputError where it cannot be
read at all. What a file is depends on its content, never its extension.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from vescheck.disk import MEGABYTE, read_capped
from vescheck.errors import InputError
from vescheck.files.document import Document
from vescheck.files.grid import MAX_BYTES, Grid
from vescheck.files.kinds import decode, kind_of_file
from vescheck.files.sheets import winresist
from vescheck.files.sheets.aquifer_table import with_aquifers_joined
from vescheck.files.sheets.contents import Contents, FieldSheet, StationModel, StationPosition
from vescheck.files.sheets.delimited import text_grid
from vescheck.files.sheets.field_sheet import field_sheets
from vescheck.files.sheets.gps import gps_positions
from vescheck.files.sheets.headings import SPACINGS, column_of, kind_of
from vescheck.files.sheets.layer_table import layer_models
from vescheck.files.sheets.layouts.find import tables_in, tables_of_each
from vescheck.files.sheets.layouts.labelled_figures import with_stated_mn
from vescheck.files.sheets.locations import Locator
from vescheck.files.sheets.options import NeedsAnswer, ReadOptions
from vescheck.files.sheets.position_tables import (
    are_roles_of_a_list,
    grid_under_coordinates,
    position_tables,
    unheaded_table,
    with_its_list_apart,
)
from vescheck.files.sheets.positions import placed, station_positions
from vescheck.files.sheets.roles import customary, name_parts, with_roles_settled
from vescheck.files.sheets.tables import HeadedTable
from vescheck.files.sheets.wrapped import unwrapped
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
        case "pdf" | "word":
            raise InputError(f"{path.name} is a document. Drop it on Library, or copy a table from it and paste that.")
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
        return read_grids(list(map(unwrapped, Document.of(web_page_blocks(text), file).grids)), options, progress)
    if text.lstrip().startswith(("<?xml", "{\\rtf")):
        raise InputError(_NOT_A_TABLE)
    if winresist.is_result(text):
        return winresist.read_result(text)
    warnings: list[str] = []
    grid = text_grid(text, options, warnings, file)
    listed = grid_under_coordinates(text, file)
    if listed and not _holds_figures_of_the_ground(tables_in(grid, []), options) and position_tables(listed, []):
        grid, warnings = listed, []
    return read_grids(with_its_list_apart(grid), options, progress, warnings)


def _read_gps(text: str, progress: Progress | None) -> Contents:
    warnings: list[str] = []
    positions = gps_positions(text, warnings, progress or Progress())
    return contents_of([], [], positions, warnings)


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
    by_grid = [[table.with_lettered_axes() for table in found] for found in tables_of_each(grids, warnings)]
    name_parts(by_grid, options, warnings)
    for grid, found_here in zip(grids, by_grid, strict=True):
        answers = (options.of_part(table.part) for table in found_here)
        own = next((own for own in answers if own.columns != options.columns), options)
        listed = [] if _holds_figures_of_the_ground(found_here, own) else _lists(grid, own, warnings)
        tables += [] if listed else found_here
        lists += listed
    if not (tables or lists):
        if bare := next(filter(None, (unheaded_table(grid, warnings) for grid in grids)), None):
            raise bare.question("columns", "the table has no known headings. What does each column hold?")
        raise NoTable("No table of readings or layers was found: there are no rows of numbers.")
    sheets: list[FieldSheet] = []
    models: list[StationModel] = []
    for_the_lists = lists and options.columns and are_roles_of_a_list(options.columns)
    settled = with_roles_settled(tables, replace(options, columns=None) if for_the_lists else options) if tables else []
    usable = [table for table, _ in settled]
    locator = Locator(grids, [*usable, *lists], options)
    for done, (whole, own) in enumerate(settled):
        progress.step("Reading the tables", done / len(usable))
        for block, table in enumerate(whole.side_by_side()):
            tab = table.grid.sheet if table.named_by_its_tab else None
            if usable[0].grid is usable[-1].grid and not column_of(tab or "").label:
                tab = None  # With one sheet of data, its tab is rarely named after the station.
            if kind_of(table.columns) == "layers":
                found = layer_models(table, own, locator)
                models += [replace(found[0], name=found[0].name or tab)] if len(found) == 1 else found
            else:
                _add_sheets(sheets, table, own, locator, tab, beside_the_last=block > 0)
    positions = list(_positions(lists, options, locator, alone=not usable))
    if not (sheets or models or positions):
        sought = "readings or layers" if tables else "positions"
        raise InputError(" ".join([f"No {sought} were found.", *warnings[:1]]))
    warnings += locator.unused()
    return contents_of(sheets, models, positions, warnings)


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


def contents_of(
    sheets: list[FieldSheet], models: list[StationModel], positions: list[StationPosition], warnings: list[str]
) -> Contents:
    """Stations take their aquifers and their positions from other tables of the same file."""
    models = with_aquifers_joined(models, warnings)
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
    return any(table.columns or customary(replace(table, warnings=[]), options).columns for table in tables)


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
    read = field_sheets(with_stated_mn(table), options, locator)
    if len(read) != 1:
        sheets += read
        return
    [sheet] = read
    sounding = sheet.sounding
    if beside_the_last and sheets and _runs_on(sheets[-1].sounding, sounding):
        table.warn("the spacings run on from one block of columns to the next, so they are one sounding.")
        left = sheets.pop()
        before = left.sounding.readings
        sheet = replace(left, left_out=left.left_out | {len(before) + at for at in sheet.left_out})
        sounding = replace(left.sounding, readings=before + sounding.readings)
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
