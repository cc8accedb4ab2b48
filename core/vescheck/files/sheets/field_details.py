"""The date, operator, instrument and azimuth that are written around a field sheet, or in columns of it."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import pairwise

from vescheck.earth.limits import MAX_TYPED
from vescheck.errors import InputError
from vescheck.files.grid import one_line
from vescheck.files.sheets.cells import is_nothing
from vescheck.files.sheets.details import Details, details_of_each, field_label, labelled_values, without_time
from vescheck.files.sheets.tables import HeadedTable, Row, Text
from vescheck.parsing.azimuths import azimuth_in
from vescheck.parsing.dates import YEAR, parse_date, possible_dates
from vescheck.soundings.sounding import FieldDetails
from vescheck.wording import day, quoted


def field_details(table: HeadedTable, stations: Sequence[Sequence[Row]]) -> list[FieldDetails]:
    """For each station's rows. A date, operator or instrument that is written only above the first holds for all."""
    each = details_of_each([_written(rows[0].above) for rows in stations], _written(table.below))
    for_all = {name: text for name, text in each[0].items() if not any(name in other for other in each[1:])}
    for_all.pop("azimuth", None)
    return [
        _understood(table, for_all | own | dict(_in_columns(table, rows)))
        for rows, own in zip(stations, each, strict=True)
    ]


def _written(text: Text) -> Details:
    rows = [list(_with_whole_dates(cells)) for cells in text]
    return {name: value for label, value in labelled_values(rows) if (name := field_label(label)) and _says(value)}


def _with_whole_dates(cells: Sequence[str]) -> Iterator[str]:
    """The comma of `8 December, 2015` may have ended its cell."""
    joined = False
    for cell, following in pairwise([*cells, ""]):
        if joined:
            joined = False
            yield ""
        else:
            joined = bool(re.fullmatch(YEAR, following) and re.search(r"\d", cell) and not re.search(YEAR, cell))
            yield f"{cell}, {following}" if joined else cell


def _in_columns(table: HeadedTable, rows: Sequence[Row]) -> Iterator[tuple[str, str]]:
    for at, heading in enumerate(table.headings):
        if (name := field_label(heading)) and (cell := next((row.at(at) for row in rows if _says(row.at(at))), "")):
            yield name, cell


def _says(cell: str) -> bool:
    return not is_nothing(cell.strip(" ,;"))


def _understood(table: HeadedTable, written: Details) -> FieldDetails:
    texts = {name: one_line(text).strip(" ,;")[:MAX_TYPED] for name, text in written.items()}
    azimuth = azimuth_in(texts["azimuth"]) if "azimuth" in texts else None
    if "azimuth" in texts and azimuth is None:
        table.warn(f"the azimuth {quoted(texts['azimuth'])} is not in degrees from north, and was left out.")
    surveyed_on = _date(table, texts["date"]) if "date" in texts else None
    return FieldDetails(surveyed_on, texts.get("operator", ""), texts.get("instrument", ""), azimuth)


def _date(table: HeadedTable, text: str) -> date | None:
    try:
        return parse_date(without_time(text))
    except InputError:
        either = " or ".join(map(day, possible_dates(without_time(text))))
        doubt = f"could be {either}" if either else "could not be read"
        table.warn(f"the date {quoted(text)} {doubt}, so it was left out.")
        return None
