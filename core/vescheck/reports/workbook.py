"""Tables as an Excel workbook. Text is only ever written as text, so none becomes a formula or a link."""

from collections.abc import Iterable
from datetime import date, datetime
from io import BytesIO
from textwrap import wrap
from typing import Any, NamedTuple

from xlsxwriter import Workbook
from xlsxwriter.format import Format
from xlsxwriter.worksheet import Worksheet

from vescheck.reports.data_tables import Cell, DataTable, Kind
from vescheck.reports.runs import printable

_LONGEST_CELL = 32_767
"""Excel's limit, in UTF-16 units."""
_FIRST_DAY = date(1900, 3, 1)
"""Excel has no dates before 1900, and miscounts that year's first two months."""
_FROZEN_COLUMNS = 2
_LINE_POINTS = 15
_FILTER_BUTTON = 4
"""Its width, in characters."""
_TITLE_LINES = 3
_HEADER = {"bold": True, "text_wrap": True, "valign": "top", "bg_color": "#E8EEF2", "bottom": 1, "quote_prefix": True}
_TEXT: dict[str, object] = {"quote_prefix": True, "align": "left", "indent": 1}
"""With the prefix, text stays text even after its cell is edited."""


class _Look(NamedTuple):
    widest: int
    """In characters. Longer text is all there, behind the next cell."""
    style: dict[str, object]

    @property
    def alignment(self) -> dict[str, object]:
        return {"align": self.style.get("align", "right"), "indent": self.style.get("indent", 0)}


_LOOKS: dict[Kind, _Look] = {
    "word": _Look(24, _TEXT),
    "name": _Look(36, _TEXT),
    "prose": _Look(60, _TEXT),
    "flag": _Look(8, {"align": "center", "num_format": '"TRUE";"TRUE";"FALSE"'}),
    "date": _Look(11, {"num_format": "yyyy-mm-dd", "align": "right"}),
    "whole": _Look(6, {"num_format": "0"}),
    "given": _Look(10, {}),
    "fitted": _Look(10, {"num_format": "[<10]0.00;[<100]0.0;0"}),
    "small": _Look(10, {"num_format": "[<0.01]0.0000;[<1]0.000;0.00"}),
    "level": _Look(10, {"num_format": "0.0"}),
    "degrees": _Look(11, {"num_format": "0.000000"}),
}


def to_xlsx(title: str, tables: Iterable[DataTable[Any]], written_at: datetime) -> bytes:
    """A sheet for each table, whose titles and first two columns stay in view."""
    file = BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        book.set_properties({"title": printable(title), "created": written_at})
        headers = {kind: book.add_format(_HEADER | look.alignment) for kind, look in _LOOKS.items()}
        styles = {kind: book.add_format(look.style) for kind, look in _LOOKS.items()}
        for table in tables:
            _fill(book.add_worksheet(table.name), table, headers, styles)
    return file.getvalue()


def _fill(sheet: Worksheet, table: DataTable[Any], headers: dict[Kind, Format], styles: dict[Kind, Format]) -> None:
    for across, column in enumerate(table.columns):
        title, cells = printable(column.title), [column.cell(row) for row in table.rows]
        _write_text(sheet, 0, across, title, headers[column.kind])
        for down, cell in enumerate(cells, 1):
            _write(sheet, down, across, cell, styles[column.kind])
        sheet.set_column(across, across, max(_title_width(title), _width(column.kind, cells)))
    sheet.set_row(0, _TITLE_LINES * _LINE_POINTS)
    sheet.freeze_panes(1, _FROZEN_COLUMNS)
    sheet.autofilter(0, 0, len(table.rows), len(table.columns) - 1)
    sheet.set_landscape()
    sheet.repeat_rows(0)
    sheet.repeat_columns(0, _FROZEN_COLUMNS - 1)


def _title_width(title: str) -> int:
    """The least at which it wraps into its lines with no word broken."""
    widest = _LOOKS["prose"].widest
    widths = range(max(map(len, title.split())), widest)
    fitting = (width for width in widths if len(wrap(title, width, break_on_hyphens=False)) <= _TITLE_LINES)
    return next(fitting, widest) + _FILTER_BUTTON


def _width(kind: Kind, cells: Iterable[Cell]) -> int:
    look = _LOOKS[kind]
    if look.style is not _TEXT:
        return look.widest
    return min(look.widest, max((len(cell) + 3 for cell in cells if isinstance(cell, str)), default=0))


def _write(sheet: Worksheet, down: int, across: int, cell: Cell, style: Format) -> None:
    match cell:
        case str():
            _write_text(sheet, down, across, cell, style)
        case bool():
            sheet.write_boolean(down, across, cell, style)
        case date() if cell < _FIRST_DAY:
            _write_text(sheet, down, across, cell.isoformat(), style)
        case date():
            sheet.write_datetime(down, across, cell, style)
        case int() | float():
            sheet.write_number(down, across, cell, style)


def _write_text(sheet: Worksheet, down: int, across: int, text: str, style: Format) -> None:
    text = _within_the_limit(text)
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter takes such a string for its own markup, and copies it unescaped. It does escape one in parts.
        sheet.write_rich_string(down, across, text[0], text[1], text[2:], style)
    else:
        sheet.write_string(down, across, text, style)


def _within_the_limit(text: str) -> str:
    units = text.encode("utf-16-le")
    if len(units) <= 2 * _LONGEST_CELL:
        return text
    return units[: 2 * (_LONGEST_CELL - 1)].decode("utf-16-le", errors="ignore") + "…"
