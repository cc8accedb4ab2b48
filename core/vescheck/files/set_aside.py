"""The rows of a workbook that are hidden or struck through, which the library that reads its cells does not report."""

import io
import posixpath
import re
import struct
import zipfile
from collections.abc import Sequence
from xml.etree import ElementTree
from xml.parsers import expat

from vescheck.files.grid import MAX_ROWS, SetAside

_Rows = dict[int, SetAside]

_TRUE = ("1", "true")
_LEAST_HEIGHT = 2
"""In points. A row that was dragged shut is as good as hidden."""
_HIDDEN_ROW = re.compile(rb"""<(?:\w+:)?row\s[^<>]*?\b(?:hidden=["'](?:1|true)|ht=["'][01]\b)""")
_XLS_SHEET_START = re.compile(rb"\x09\x08\x10\x00\x00\x06[\x10\x40]\x00")
_XLS_ROW = re.compile(rb"\x08\x02\x10\x00(..).\x00.[\x00\x01]..\x00\x00..(.)\x01..", re.S)
_XLS_HIDDEN = 0x20


def rows_set_aside(data: bytes, sheets: Sequence[str]) -> dict[str, _Rows]:
    """By the sheet's name, then the row's number. `sheets` names every sheet but charts, in order."""
    if not data.startswith(b"PK"):
        return _in_xls(data, sheets)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "content.xml" in archive.namelist():
            return _OdsRows().read(archive.read("content.xml"))
        struck = _struck_styles(archive)
        return {name: _XlsxRows(struck).read(archive.read(part)) for name, part in _sheet_parts(archive).items()}


def _in_xls(data: bytes, sheets: Sequence[str]) -> dict[str, _Rows]:
    """Each sheet has a ROW record for every row. Charts, which may stand within a sheet, are not counted."""
    starts = [start.start() for start in _XLS_SHEET_START.finditer(data)]
    found: dict[str, _Rows] = {}
    for name, start, end in zip(sheets, starts, [*starts[1:], len(data)], strict=False):
        hidden = (row for row in _XLS_ROW.finditer(data, start, end) if row[2][0] & _XLS_HIDDEN)
        found[name] = {struct.unpack("<H", row[1])[0] + 1: "hidden" for row in hidden}
    return found


def _sheet_parts(archive: zipfile.ZipFile) -> dict[str, str]:
    """The member of an xlsx file that holds each sheet."""
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {link.get("Id"): posixpath.join("/xl", link.get("Target", "")) for link in links}
    members = {f"/{member}".casefold(): member for member in archive.namelist()}
    parts = {}
    for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
        link = next((value for key, value in sheet.items() if key.endswith("}id")), None)
        if member := members.get(posixpath.normpath(targets.get(link, "")).casefold()):
            parts[sheet.get("name", "")] = member
    return parts


def _struck_styles(archive: zipfile.ZipFile) -> set[str]:
    if "xl/styles.xml" not in archive.namelist():
        return set()
    styles = ElementTree.fromstring(archive.read("xl/styles.xml"))
    fonts = {
        str(index)
        for index, font in enumerate(styles.iterfind("{*}fonts/{*}font"))
        if any(strike.get("val", "1") in _TRUE for strike in font.iterfind("{*}strike"))
    }
    formats = enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
    return {str(index) for index, style in formats if style.get("fontId") in fonts}


class _XlsxRows:
    def __init__(self, struck_styles: set[str]) -> None:
        self._struck_styles = struck_styles
        self._rows: _Rows = {}
        self._row, self._in_a_struck_cell = 0, False

    def read(self, xml: bytes) -> _Rows:
        if self._struck_styles or _HIDDEN_ROW.search(xml):
            parser = expat.ParserCreate()
            parser.StartElementHandler = self._start
            parser.Parse(xml, True)
        return self._rows

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        match tag.rpartition(":")[2]:
            case "row":
                self._row = int(attributes.get("r", self._row + 1))
                if attributes.get("hidden") in _TRUE or float(attributes.get("ht", "inf")) < _LEAST_HEIGHT:
                    self._rows[self._row] = "hidden"
            case "c":
                self._in_a_struck_cell = attributes.get("s") in self._struck_styles
            case "v" | "is" if self._in_a_struck_cell:
                self._rows.setdefault(self._row, "struck through")


class _OdsRows:
    def __init__(self) -> None:
        self._sheets: dict[str, _Rows] = {}
        self._rows: _Rows = {}
        self._next_row = 1

    def read(self, xml: bytes) -> dict[str, _Rows]:
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._start
        parser.Parse(xml, True)
        return self._sheets

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "table:table":
            self._rows, self._next_row = self._sheets.setdefault(attributes.get("table:name", ""), {}), 1
        elif tag == "table:table-row":
            first = self._next_row
            self._next_row += int(attributes.get("table:number-rows-repeated", 1))
            # A longer run than any table is the empty rest of the sheet.
            if attributes.get("table:visibility", "visible") != "visible" and self._next_row <= MAX_ROWS + 1:
                self._rows.update(dict.fromkeys(range(first, self._next_row), "hidden"))
