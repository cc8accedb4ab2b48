"""The stations of a paper or a report, from all its tables together."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from vescheck.earth.lithology import Lithology
from vescheck.errors import InputError
from vescheck.files.document import Document, is_caption
from vescheck.files.grid import TABLE_NUMBER, Grid
from vescheck.files.papers.recognising import station_tables
from vescheck.files.sheets.cells import RANGE, holds_figures
from vescheck.files.sheets.contents import Contents, StationModel, StationPosition
from vescheck.files.sheets.details import POSITION_ROLES, details_in
from vescheck.files.sheets.headings import STATION_LABEL
from vescheck.files.sheets.layer_table import layer_models
from vescheck.files.sheets.locations import Locator
from vescheck.files.sheets.loose_headings import likely_column
from vescheck.files.sheets.options import NeedsAnswer, ReadOptions
from vescheck.files.sheets.positions import station_positions
from vescheck.files.sheets.read import contents_of
from vescheck.files.sheets.tables import HeadedTable
from vescheck.parsing.station_names import station_key
from vescheck.progress import Progress

_OF_STATIONS = re.compile(r"\b(?:layers?|geo-?electric\w*|aquifers?|VES|soundings?|resistivit\w+)\b", re.I)
_OF_LAYERS = re.compile(r"\b(?:layers?|geo-?electric\w*|interpret\w+|results?)\b", re.I)
_LONGEST_TITLE = 200
_TITLES_ABOVE = 4


def tables_of(document: Document) -> list[Grid]:
    """The grids that may hold stations. One of a single station takes in the lines above it, which name it."""
    grids, above = [], list[str]()
    for block in document.blocks:
        if not isinstance(block, Grid):
            above.append(block.text)
            continue
        titles, above = above[-_TITLES_ABOVE:], []
        if any(station_tables(block, [])) or _may_be_misread(block):
            grids.append(replace(block, titles=tuple(title for title in titles if len(title) <= _LONGEST_TITLE)))
        elif len(block.rows) < 10:
            above = [*titles, *_as_titles(block)]
    return grids


def _may_be_misread(grid: Grid) -> bool:
    """A person can mend a picture's headings, but only if the table is kept."""
    return grid.machine_read and _OF_STATIONS.search(grid.caption or "") is not None


def _as_titles(grid: Grid) -> list[str]:
    """A small table of labels and values may give the next table's station and its position."""
    details = details_in(grid.rows) if len(grid.rows[0]) <= 4 else {}
    return ["; ".join(f"{role}: {text}" for role, text in details.items())] if POSITION_ROLES & details.keys() else []


def missed_tables(document: Document) -> Iterator[str]:
    """A warning for each caption that promises stations and has no table, as when the table is a picture."""
    found = {grid.name for grid in document.grids}
    for grid in document.grids:
        is_promised = _OF_LAYERS.search(grid.caption or "") and _has_resistivities(grid)
        if (is_promised or _is_headless_layers(grid)) and not any(station_tables(grid, [])):
            name = f"{grid.name} ({grid.location})" if grid.caption else f"The {grid.name}"
            yield f"{name} seems to be of layers, but its layout was not understood."
    for block in document.blocks:
        if isinstance(block, Grid) or not is_caption(block.text) or len(block.text) > _LONGEST_TITLE:
            continue
        numbered = TABLE_NUMBER.match(block.text)
        assert numbered is not None
        if (name := f"Table {numbered['number']}") not in found and _OF_STATIONS.search(block.text):
            found.add(name)
            yield f"{name} ({block.location}) was not read: it may be a picture."


def _is_headless_layers(grid: Grid) -> bool:
    """As when the rest of a table is on another page, and was not seen to carry on."""
    first = grid.rows[0]
    return any(map(holds_figures, first)) and any(
        Lithology(cell).material != "other" for cell in first[2:] if len(cell) < 40
    )


def _has_resistivities(grid: Grid) -> bool:
    if all(any(map(RANGE.fullmatch, row)) for row in grid.rows[1:3]) and len(grid.rows[0]) < 4:
        return False  # A textbook's table of materials.
    top = " ".join(cell for row in grid.rows[:3] for cell in row)
    return bool(re.search("resistiv|ρ|Ω|ohm", top, re.I)) and not re.search(
        r"AB ?/ ?2|range|mean|average|apparent", f"{grid.caption} {top}", re.I
    )


def stations_in(grids: Sequence[Grid], options: ReadOptions, progress: Progress, noted: Sequence[str] = ()) -> Contents:
    """Raises `NeedsAnswer`. A table that cannot be read is a warning, and does not hold up the others."""
    warnings = list(noted)
    found = [station_tables(grid, warnings) for grid in grids]
    tables = [table for each, _ in found for table in each]
    lists = [table for _, each in found for table in each]
    _name_parts([*tables, *lists])
    locator = Locator(grids, [*tables, *lists], options)
    models: list[StationModel] = []
    positions: list[StationPosition] = []
    for table in (*tables, *lists):
        progress.check()
        own = _answers_for(table, options)
        if set(own.columns or ()) == {"skip"}:
            continue
        try:
            answered = table.with_roles(own.columns) if own.columns else table
            if any(table is other for other in tables):
                models += _models(answered, own, locator, has_rivals=any(other.columns for other in tables))
            elif table.having("station", "place") or own.columns:
                positions += station_positions(answered, own, locator)
        except NeedsAnswer:
            raise
        except InputError as error:
            warnings.append(f"{error} So that table was not read.")
    return contents_of([], _without_repeats(models), positions, warnings)


def _name_parts(tables: Sequence[HeadedTable]) -> None:
    """An answer for one table calls it as the document does."""
    seen: Counter[str] = Counter()
    for table in tables:
        seen[table.grid.name] += 1
        table.part = table.grid.name + (f" ({seen[table.grid.name]})" if seen[table.grid.name] > 1 else "")
    for table in tables:
        table.parts_alike = [other.part for other in tables if other.headings == table.headings]


def _answers_for(table: HeadedTable, options: ReadOptions) -> ReadOptions:
    own = options.of_part(table.part)
    leaves_it_out = own.columns == ("skip",)
    return own if not own.columns or len(own.columns) == table.width or leaves_it_out else replace(own, columns=None)


def _models(table: HeadedTable, options: ReadOptions, locator: Locator, *, has_rivals: bool) -> list[StationModel]:
    if not table.columns:
        likely = replace(table, columns=[likely_column(heading) for heading in table.headings])
        if has_rivals and not likely.having("layer"):
            table.warn("its headings were not all recognised, so it was not read.")
            return []
        raise likely.question("columns", "it may hold stations, but not all its headings are known. What are they?")
    if not table.having("station", "place"):
        first = table.rows[0]
        table = replace(table, rows=[first._replace(above=[*_titles(table.grid), *first.above]), *table.rows[1:]])
    return [model for block in table.side_by_side() for model in layer_models(block, options, locator)]


def _titles(grid: Grid) -> list[list[str]]:
    """The lines from the first that names the table's station. Those that name another are not its own."""
    lines = [*grid.titles, *([grid.caption] if grid.caption and grid.caption not in grid.titles else [])]
    named = [{station_key(label) for label in STATION_LABEL.findall(line)} for line in lines]
    own = next((names for names in reversed(named) if len(names) == 1), None)
    start = max((at + 1 for at, names in enumerate(named) if names and names != own), default=0)
    return [[line] for line in lines[start:]]


def _without_repeats(models: Sequence[StationModel]) -> list[StationModel]:
    """A report may print a station's layers under its curve, and again in a summary."""
    kept: dict[object, StationModel] = {}
    for model in models:
        figures = [float(layer.resistivity) for layer in model.layers] or [id(model)]
        first = kept.setdefault(key := (station_key(model.name or ""), *figures), model)
        placed = first if first.location else model
        kept[key] = replace(first, aquifer_layer=first.aquifer_layer or model.aquifer_layer, location=placed.location)
    return list(kept.values())
