"""Tables that give only each station's aquifer, and what they add to the layer tables of the same file."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Literal

from vescheck.earth.layers import Written, WrittenAquifer, thicknesses_of, written_text
from vescheck.earth.lithology import described_as
from vescheck.files.grid import Cell, one_line
from vescheck.files.sheets.cells import RANGE, is_nothing, lone_value, rounding
from vescheck.files.sheets.contents import StationModel
from vescheck.files.sheets.details import POSITION_ROLES, details_in, elevation_in
from vescheck.files.sheets.figure_cells import FigureCells
from vescheck.files.sheets.headings import AQUIFER_FIGURES, OF_THE_AQUIFER
from vescheck.files.sheets.layer_rows import is_open, is_wide, layer_column, own_details
from vescheck.files.sheets.locations import Locator
from vescheck.files.sheets.options import ReadOptions
from vescheck.files.sheets.tables import HeadedTable, Row
from vescheck.parsing.station_names import ByName
from vescheck.wording import quoted

_DEPTHS: dict[str, Literal["top", "base"] | None] = {
    "aquifer_top": "top",
    "aquifer_base": "base",
    "aquifer_depth": None,
}
_OF_AQUIFERS = re.compile("aquifer", re.I)


def as_aquifers(table: HeadedTable) -> HeadedTable | None:
    """The table with the aquifer's roles, if that is all that it gives. Asks where nothing says so."""
    if is_wide(table) or (table.having("resistivity") and not _has_a_station_in_each_row(table)):
        return None
    own = {role: theirs for role, theirs in OF_THE_AQUIFER.items() if not table.having(theirs)}
    around = " ".join([table.grid.caption or "", *(cell for row in table.rows[0].above for cell in row)])
    if not (table.having(*AQUIFER_FIGURES) or _OF_AQUIFERS.search(around)):
        problem = "each row seems to be a station with one resistivity. If these are the aquifers' figures, say so."
        raise table.question("columns", problem)
    return replace(table, columns=[replace(one, role=own.get(one.role, one.role)) for one in table.columns])


def _has_a_station_in_each_row(table: HeadedTable) -> bool:
    """By their names or positions or, where they have neither, by depths that no one station could have."""
    rows, lengths = table.rows, table.having("thickness", "depth", "z")
    if len(rows) < 2 or (layer_column(table) is not None and not table.having(*POSITION_ROLES, *AQUIFER_FIGURES)):
        return False
    if (naming := table.first("station", *sorted(POSITION_ROLES), "place")) is not None:
        names = [row.at(naming) for row in rows]
        return all(names) and len(set(names)) > (len(names) - 1 if table.having("station") else 0.7 * len(names))
    depths = [lone_value(row.at(table.first("depth", "z"))) or 0 for row in rows]
    has_no_half_space = not any(is_open(row.at(at)) for row in rows for at in lengths)
    return has_no_half_space and sum(below < above for above, below in pairwise(depths)) > len(rows) / 4


def aquifer_models(table: HeadedTable, options: ReadOptions, locator: Locator) -> Iterator[StationModel]:
    cells = FigureCells(table, options)
    caption = details_in([[table.grid.caption or ""], *table.rows[0].above]).get("table")
    for row in table.rows:
        own = own_details(table, row)
        name = one_line(own.get("station") or own.get("place") or row.at(table.first("serial", "layer")))
        aquifer, printed = aquifer_in(table, row, cells)
        if aquifer is None:
            table.pass_over(f"{quoted(name) if name else 'it'} has no aquifer, and was left out.", row.number)
            continue
        lithology = one_line(row.at(table.first("lithology")))
        page = printed["aquifer resistivity"].page if printed else None
        yield StationModel(
            name or None,
            layers=(),
            lithologies=(None if is_nothing(lithology) else described_as(lithology),),
            location=locator.locate(table, own, row.number),
            elevation_m=elevation_in(own),
            table=own.get("table", caption) or table.grid.name or None,
            page=own.get("page") or (str(page) if page else None),
            aquifer_row=aquifer,
            printed=printed | table.position_cells(row),
            converted=cells.converted,
            machine_read=table.grid.machine_read,
        )


def aquifer_in(table: HeadedTable, row: Row, cells: FigureCells) -> tuple[WrittenAquifer | None, dict[str, Cell]]:
    """What a row's aquifer columns hold and, in a document, where each figure is printed."""
    places = {"resistivity": table.first("aquifer_resistivity"), "thickness": table.first("aquifer_thickness")}
    resistivity = cells.figure(row, places["resistivity"])
    if resistivity is None:
        return None, {}
    at = table.first(*_DEPTHS)
    span = RANGE.fullmatch(row.at(at))
    depth_to = "top" if span else None if at is None else _DEPTHS[table.columns[at].role]
    places[f"depth to {depth_to}" if depth_to else "depth"] = at
    thickness = None if is_open(row.at(places["thickness"])) else cells.figure(row, places["thickness"])
    depth = cells.figure(row, at, span[1]) if span else None if is_open(row.at(at)) else cells.figure(row, at)
    if float(resistivity) <= 0:
        raise table.refusal("the aquifer needs a resistivity above zero.", row.number)
    thickness, depth = (length if length and float(length) > 0 else None for length in (thickness, depth))
    printed = {f"aquifer {name}": table.cell(row, at) for name, at in places.items() if at is not None}
    aquifer = WrittenAquifer(resistivity, thickness, depth, depth_to)
    return aquifer, {name: cell for name, cell in printed.items() if cell.spot}


def with_aquifers_joined(models: Sequence[StationModel], warnings: list[str]) -> list[StationModel]:
    """A row of aquifers joins the one station of its name that has layers, or an earlier row on that station."""
    joined = [model for model in models if model.layers]
    for row in (model for model in models if not model.layers):
        named = ByName((model.name or "", at) for at, model in enumerate(joined)).matching(row.name or "")
        if len(named) == 1 and row.name and (joined[named[0]].layers or joined[named[0]].table != row.table):
            joined[named[0]] = _joined(joined[named[0]], row, warnings)
        else:
            joined.append(row)
    return [_with_its_layer(model, warnings) for model in joined]


def _joined(model: StationModel, row: StationModel, warnings: list[str]) -> StationModel:
    assert row.aquifer_row is not None
    placed = model if model.location else row
    printed = {**row.printed, **model.printed}
    if model.aquifer_row:
        if not _agree(model.aquifer_row.resistivity, row.aquifer_row.resistivity):
            warnings.append(f"Two tables give different aquifers for {quoted(row.name or '')}. The first was used.")
        printed = {name: cell for name, cell in printed.items() if name in model.printed or "aquifer" not in name}
    return replace(
        model,
        aquifer_row=model.aquifer_row or row.aquifer_row,
        location=placed.location,
        elevation_m=placed.elevation_m,
        printed=printed,
        converted=model.converted | row.converted,
        machine_read=model.machine_read or row.machine_read,
    )


def _with_its_layer(model: StationModel, warnings: list[str]) -> StationModel:
    """The aquifer is the layer with the row's resistivity or, if none has it, the one with its thickness."""
    row = model.aquifer_row
    if row is None or model.aquifer_layer or not model.layers:
        return model
    layers = list(enumerate(zip(model.layers, thicknesses_of(model.layers), strict=True), 1))
    alike = {number for number, (layer, _) in layers if _agree(layer.resistivity, row.resistivity)}
    as_thick = {number for number, (_, thickness) in layers if _agree(thickness, row.thickness)}
    if len(found := alike & as_thick or alike or as_thick) == 1:
        return replace(model, aquifer_layer=found.pop())
    warnings.append(
        f"The aquifer of {quoted(model.name or '')} is given as {written_text(row.resistivity)} Ω·m, "
        f"which is {'more than one' if found else 'none'} of its layers."
    )
    return model


def _agree(one: Written | None, other: Written | None) -> bool:
    if one is None or other is None:
        return False
    return abs(float(one) - float(other)) <= max(rounding(written_text(each)) for each in (one, other)) + 1e-9
