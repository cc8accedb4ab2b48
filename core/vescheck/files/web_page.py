"""The headings, paragraphs and tables of a web page, or of a spreadsheet that was saved as one."""

import re
from dataclasses import dataclass, field, replace
from html.parser import HTMLParser

from vescheck.errors import InputError
from vescheck.files.document import MAX_COLUMNS, Block, Heading, Paragraph, check_width, table_of
from vescheck.files.grid import MAX_CELL_LETTERS, RAISED, check_size, in_lines, one_line
from vescheck.wording import ordinal

MAX_NESTING = 50

_START = re.compile(r"\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|head|body|meta|table)\b", re.I)
_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_BLOCKS = _HEADINGS | {"p", "div", "li", "blockquote", "pre", "section", "figcaption", "dt", "dd"}
_UNPRINTED = {"script", "style", "title", "del", "s", "template"}


def is_web_page(text: str) -> bool:
    return _START.match(text) is not None


def web_page_blocks(text: str) -> list[Block]:
    """Raises `InputError` for a table that is too large or too deeply nested."""
    reader = _Reader()
    reader.feed(text)
    reader.close()
    return reader.blocks


@dataclass
class _OpenTable:
    rows: list[list[str]] = field(default_factory=list)
    caption: str = ""
    cell_span: tuple[int, int] | None = None
    """The rows and columns of the cell that is being read."""
    merged: dict[int, tuple[str, int]] = field(default_factory=dict)
    """By column: the text of a cell that spans rows, and how many rows the table has once it ends."""

    def end_cell(self, text: str) -> None:
        if self.cell_span is None:
            return
        height, width = self.cell_span
        self.cell_span = None
        for _ in range(width):
            self.merged[len(self.rows[-1])] = text, len(self.rows) + height - 1
            self.rows[-1].append(text)
        self.fill_merged()

    def start_row(self) -> None:
        self.rows.append([])
        self.fill_merged()

    def fill_merged(self) -> None:
        """Carry down the cells that reach into this row from above, up to the next free column."""
        row = self.rows[-1]
        while (above := self.merged.get(len(row))) and above[1] >= len(self.rows):
            row.append(above[0])
        check_width(len(row))
        check_size(len(self.rows), 0, len(self.rows) * len(row))


class _Reader(HTMLParser):
    """End tags are optional in HTML, so a cell or a paragraph also ends where the next begins."""

    def __init__(self) -> None:
        super().__init__()
        self.blocks: list[Block] = []
        self._text: list[str] = []
        self._tables: list[_OpenTable] = []
        self._open: set[str] = set()
        self._paragraphs = self._tables_read = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "table":
            self._start_table()
        elif self._tables and tag in ("tr", "td", "th"):
            self._start_in_table(tag, dict(attrs))
        elif tag in _BLOCKS:
            self._end_paragraph()
        elif tag == "br":
            self._text.append("\n")
        self._open.add(tag)

    def handle_endtag(self, tag: str) -> None:
        if self._tables and tag == "table":
            self._end_table()
        elif self._tables and tag == "caption":
            self._tables[-1].caption = one_line(self._take_text())
        elif self._tables and tag in _BLOCKS:
            self._text.append("\n")
        elif tag in _BLOCKS:
            self._end_paragraph()
        self._open.discard(tag)

    def handle_data(self, data: str) -> None:
        if not self._open & _UNPRINTED:
            text = data.replace("\n", " ")
            self._text.append(text.translate(RAISED) if "sup" in self._open else text)

    def close(self) -> None:
        super().close()
        while self._tables:
            self._end_table()
        self._end_paragraph()

    def _take_text(self) -> str:
        text, self._text = in_lines("".join(self._text)), []
        return text

    def _end_paragraph(self) -> None:
        if self._tables:
            self._text.append(" ")
        elif text := one_line(self._take_text()):
            self._paragraphs += 1
            kind = Heading if self._open & _HEADINGS else Paragraph
            self.blocks.append(kind(text, f"paragraph {self._paragraphs}"))

    def _end_cell(self) -> None:
        self._tables[-1].end_cell(self._take_text()[:MAX_CELL_LETTERS])

    def _start_table(self) -> None:
        if len(self._tables) >= MAX_NESTING:
            raise InputError(f"The page's tables are nested deeper than the limit of {MAX_NESTING} levels.")
        if self._tables:
            self._end_cell()
        else:
            self._end_paragraph()
        self._tables.append(_OpenTable())

    def _start_in_table(self, tag: str, attributes: dict[str, str | None]) -> None:
        table = self._tables[-1]
        self._end_cell()
        if tag == "tr" or not table.rows:
            table.start_row()
        if tag != "tr":
            table.cell_span = _span(attributes.get("rowspan")), _span(attributes.get("colspan"))

    def _end_table(self) -> None:
        self._end_cell()
        table = self._tables.pop()
        grid = table_of(table.rows, f"{ordinal(self._tables_read + 1)} table")
        if grid.rows:
            self._tables_read += 1
            self.blocks.append(replace(grid, caption=table.caption or None))


def _span(attribute: str | None) -> int:
    digits = (attribute or "").strip()
    return min(max(int(digits[:4]), 1), MAX_COLUMNS) if digits.isdecimal() else 1
