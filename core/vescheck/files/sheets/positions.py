"""A list of positions: a row for each station. A row that cannot be used is left out, and always named."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from vescheck.earth.limits import ELEVATION_M, MAX_STATIONS
from vescheck.files.grid import one_line
from vescheck.files.sheets.cells import is_nothing, number_in
from vescheck.files.sheets.contents import FieldSheet, StationModel, StationPosition
from vescheck.files.sheets.details import POSITION_ROLES, SITE_ROLES, elevation_in
from vescheck.files.sheets.headings import FIGURES
from vescheck.files.sheets.locations import Locator
from vescheck.files.sheets.options import ReadOptions
from vescheck.files.sheets.tables import STATISTIC, HeadedTable, Row
from vescheck.parsing.station_names import ByName
from vescheck.wording import quoted

_Station = TypeVar("_Station", FieldSheet, StationModel)


def station_positions(table: HeadedTable, options: ReadOptions, locator: Locator) -> list[StationPosition]:
    if len(table.rows) > MAX_STATIONS:
        raise table.refusal(f"the table has more than the limit of {MAX_STATIONS:,} stations.")
    names = _column_of_names(table)
    _require_plain_columns(table, options, names)
    positions = []
    for row in table.rows:
        name = one_line(row.at(names))
        details = {
            role: cell
            for role in SITE_ROLES
            if (at := table.first(role)) is not None and not is_nothing(cell := row.at(at))
        }
        if STATISTIC.fullmatch(word := next(filter(None, row.cells))):
            table.pass_over(f"{quoted(word)} sums up other rows, and was left out.", row.number)
        elif table.overruns(row) or (table.grid.separator == " " and len(row.cells) > len(table.columns)):
            table.warn("its cells do not line up with the headings, so it was left out.", row.number)
        elif details.keys().isdisjoint(POSITION_ROLES):
            table.warn(f"{quoted(name) if name else 'it'} has no position.", row.number)
        elif location := locator.locate(table, details, row.number):
            if (location.latitude, location.longitude) == (0, 0):
                table.warn("0, 0 is what a receiver writes when it has no position, so it was left out.", row.number)
            else:
                elevation_m = _elevation(table, row, options)
                positions.append(StationPosition(name or None, location, elevation_m, table.position_cells(row)))
    return positions


def possible_elevation(metres: float | None) -> float | None:
    return metres if metres is not None and ELEVATION_M.low <= metres <= ELEVATION_M.high else None


def placed(
    stations: Sequence[_Station], names: Sequence[str | None], positions: Sequence[StationPosition]
) -> Iterator[_Station]:
    """Each that has no position takes that of its name from a list in its own file, where that is beyond doubt."""
    listed = ByName((position.name, position) for position in positions if position.name)
    places = ByName((name, place) for place, name in enumerate(names) if name)
    for place, (station, name) in enumerate(zip(stations, names, strict=True)):
        named = listed.matching(name) if name and not station.location else []
        if len(named) == 1 and places.matching(named[0].name or "") == [place]:
            elevation_m = named[0].elevation_m if station.elevation_m is None else station.elevation_m
            moved = replace(station, location=named[0].location, elevation_m=elevation_m)
            yield (
                replace(moved, printed={**moved.printed, **named[0].printed})
                if isinstance(moved, StationModel)
                else moved
            )
        else:
            yield station


def _column_of_names(table: HeadedTable) -> int | None:
    """Beside a column of names, one of bare ids only numbers the rows."""
    candidates = table.having("station") or table.having("place")
    worded = [at for at in candidates if not all(row.at(at).isdecimal() for row in table.rows if row.at(at))]
    named = [at for at in worded or candidates if "id" not in _heading(table, at).casefold()]
    return next(iter(named or worded or candidates), None)


def _heading(table: HeadedTable, at: int) -> str:
    return Row(0, table.headings).at(at)


def _require_plain_columns(table: HeadedTable, options: ReadOptions, names: int | None) -> None:
    """Asks where the table may hold more than positions, or names its stations under a heading that is not known."""
    if any(len(table.having(role)) > 1 for role in POSITION_ROLES):
        raise table.question("columns", "several columns hold the same coordinate. Which should be used?")
    if options.columns:
        return
    unexplained = [at for at in table.having("unknown", *FIGURES) if table.holds_numbers(at)]
    if len(unexplained) > 1:
        raise table.question("columns", "it has positions, and figures that were not recognised. What is each column?")
    others: Sequence[int] = table.having("unknown", "serial", "layer", "remark", "lithology")
    if names is None and any(row.at(at) for row in table.rows for at in others):
        raise table.question("columns", "it has positions, but which column names the stations?")
    for at in unexplained:
        table.warn(f"{table.name_of(at)} was not recognised, and was not used.")


def _elevation(table: HeadedTable, row: Row, options: ReadOptions) -> float | None:
    at = table.first("elevation")
    if at is None or is_nothing(cell := row.at(at)):
        return None
    height, metres = number_in(cell), elevation_in({"elevation": cell})
    if height and options.decimal_mark:
        metres = float(height.text(options.decimal_mark)) * (height.unit.factor if height.unit else 1)
    if height and metres is not None and not height.unit and (unit := table.columns[at].unit):
        metres = round(metres * unit.factor, 3)
    if possible_elevation(metres) is None:
        table.warn(f"{quoted(cell)} could not be read as an elevation, and was not used.", row.number)
    return possible_elevation(metres)
