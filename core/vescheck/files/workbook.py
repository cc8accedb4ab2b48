"""Spreadsheets (xlsx, xls, ods) as grids.

The library lays each sheet out in full, so one far-away cell could take gigabytes. Every sheet is
therefore measured before it is opened.
"""

import io
import re
import struct
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import replace
from typing import get_args
from xml.etree.ElementTree import ParseError
from xml.parsers import expat

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from vescheck.disk import MEGABYTE
from vescheck.errors import InputError
from vescheck.files.grid import MAX_UNZIPPED_BYTES, Grid, Numeric, SetAside, check_size, tidy
from vescheck.files.set_aside import rows_set_aside
from vescheck.wording import listing, quoted

_DAMAGE = (CalamineError, zipfile.BadZipFile, zlib.error, expat.ExpatError, ParseError, struct.error, KeyError)
_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Za-z]+)(\d+)["'][^<>]*(?<!/)>(?!</)""")
_XLS_DIMENSIONS = re.compile(rb"\x00\x02\x0e\x00(..\x00\x00..[\x00\x01]\x00.\x00.[\x00\x01])\x00\x00", re.S)


def read_workbook(data: bytes, file: str, warnings: list[str]) -> list[Grid]:
    """The visible sheets. Raises InputError if the workbook is damaged, locked or too large."""
    try:
        if data.startswith(b"PK"):
            _measure_zipped(data)
        else:
            _measure_xls(data)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            grids = _grids(book, file, warnings)
            names = [about.name for about in book.sheets_metadata if about.typ != SheetTypeEnum.ChartSheet]
        set_aside = rows_set_aside(data, names)
        return [_with_rows_set_aside(grid, set_aside.get(grid.sheet or "", {}), warnings) for grid in grids]
    except (*_DAMAGE, OSError, EOFError, ValueError, RuntimeError) as error:
        raise InputError(
            "The file is damaged, protected by a password or not a spreadsheet: "
            "open it and save it again as .xlsx or .csv."
        ) from error


def _grids(book: CalamineWorkbook, file: str, warnings: list[str]) -> list[Grid]:
    grids, cells = [], 0
    for about in book.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        if about.visible != SheetVisibleEnum.Visible:
            warnings.append(f"The hidden sheet {quoted(about.name)} was not read.")
            continue
        sheet = book.get_sheet_by_name(about.name)
        if sheet.end is None:
            continue
        height, width = sheet.end[0] + 1, sheet.end[1] + 1
        cells += height * width
        check_size(height, width, cells)
        rows = [[_text(value) for value in row] for row in sheet.to_python(skip_empty_area=False)]
        grids.append(Grid(rows, file, about.name, location=f"sheet {quoted(about.name)}"))
    return grids


def _with_rows_set_aside(grid: Grid, rows: Mapping[int, SetAside], warnings: list[str]) -> Grid:
    filled = {number: how for number, how in rows.items() if any(map(any, grid.rows[number - 1 : number]))}
    for how in get_args(SetAside):
        if numbers := [str(number) for number in filled if filled[number] == how]:
            which = f"rows {listing(numbers)} are" if numbers[1:] else f"row {numbers[0]} is"
            warnings.append(f"Sheet {quoted(grid.sheet or '')}: {which} {how}, but read all the same.")
    return replace(grid, set_aside=filled)


def _text(value: object) -> str:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return Numeric(f"{value:.15g}")
    return tidy(str(value))


def _measure_zipped(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNZIPPED_BYTES:
            limit = MAX_UNZIPPED_BYTES // MEGABYTE
            raise InputError(f"The workbook unzips to more than the limit of {limit} MB: split it.")
        names = archive.namelist()
        if "xl/workbook.bin" in names:
            raise InputError("Binary workbooks (.xlsb) are not read: save it as .xlsx.")
        for name in names:
            if name == "content.xml":
                _OdsExtent().measure(archive.read(name))
            elif name.lower().endswith(".xml"):
                _measure_xlsx_sheet(archive.read(name))


def _measure_xlsx_sheet(xml: bytes) -> None:
    height, columns = 0, {b"A"}
    for cell in _FILLED_CELL.finditer(xml):
        columns.add(cell[1])
        height = max(height, int(cell[2]))
    width = 0
    for letter in max(columns, key=lambda letters: (len(letters), letters.upper())).upper()[:4]:
        width = width * 26 + letter - ord("A") + 1
    check_size(height, width, height * width)


def _measure_xls(data: bytes) -> None:
    # The format itself stops at 65,536 rows of 256 columns; each sheet's DIMENSIONS record says how many.
    for record in _XLS_DIMENSIONS.finditer(data):
        _, height, _, width = struct.unpack("<IIHH", record[1])
        check_size(0, 0, height * width)


class _OdsExtent:
    """Follows the repeat counts by which a few bytes of an ods file can stand for a billion cells."""

    def __init__(self) -> None:
        self._earlier_cells = self._height = self._width = self._row = self._column = 0

    def measure(self, xml: bytes) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._start
        parser.Parse(xml, True)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "table:table":
            self._earlier_cells += self._height * self._width
            self._height = self._width = self._row = 0
        elif tag == "table:table-row":
            self._row += int(attributes.get("table:number-rows-repeated", 1))
            self._column = 0
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            self._column += int(attributes.get("table:number-columns-repeated", 1))
            if any(name.startswith("office:") for name in attributes):
                self._height, self._width = self._row, max(self._width, self._column)
                check_size(self._height, self._width, self._earlier_cells + self._height * self._width)
