"""A document as plain text, for the terminal and for pasting into an editor."""

import textwrap
from collections.abc import Iterable, Iterator

from vescheck.reports.citations import Style, entries
from vescheck.reports.document import (
    Banner,
    Block,
    Bullets,
    Heading,
    Line,
    Paragraph,
    References,
    TableBlock,
    spelt_out,
)
from vescheck.reports.runs import printable, runs

_GUTTER = "   "


def line_text(line: Line, style: Style = "apa") -> str:
    return "".join(run.text for run in runs(line, style))


def to_text(blocks: Iterable[Block], style: Style = "apa", width: int | None = None) -> str:
    """With a width, lines are wrapped for a terminal. Pictures and folded detail are left out."""
    text, after_heading = "", True
    for block in spelt_out(blocks):
        if lines := list(_lines(block, style, width)):
            text += ("" if after_heading else "\n") + "".join(f"{line}\n" for line in lines)
            after_heading = isinstance(block, Heading)
    return printable(text)


def _lines(block: Block, style: Style, width: int | None) -> Iterator[str]:
    match block:
        case Banner(word, text):
            yield word.upper()
            yield _wrapped(text, width)
        case Heading(text):
            yield text
        case Paragraph(line):
            yield _wrapped(line_text(line, style), width)
        case Bullets(lines):
            yield from (_wrapped(line_text(line, style), width, "- ") for line in lines)
        case References(sources):
            yield from (_wrapped(str(entry), width, "- " if width else "") for entry in entries(sources, style))
        case TableBlock():
            yield from _grid(block, style, width)


def _grid(grid: TableBlock, style: Style, width: int | None) -> Iterator[str]:
    if grid.caption:
        yield _wrapped(line_text(grid.caption, style), width)
    rows = [[" ".join(line_text(cell, style).split()) for cell in row] for row in grid.rows]
    table = [list(grid.header), *rows] if grid.header else rows
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    if width and sum(widths) + len(_GUTTER) * len(widths) > width:
        for first, *rest in rows:
            yield _wrapped(f"{first}: {'; '.join(filter(None, rest))}", width, "- ")
        return
    for row in table:
        cells = (cell.rjust(widths[i]) if i in grid.numeric else cell.ljust(widths[i]) for i, cell in enumerate(row))
        yield _GUTTER.join(cells).rstrip()


def _wrapped(text: str, width: int | None, bullet: str = "") -> str:
    if width is None:
        return bullet + text
    indent = " " * len(bullet)
    return textwrap.fill(
        text,
        width,
        initial_indent=bullet,
        subsequent_indent=indent,
        break_long_words=False,
        break_on_hyphens=False,
    )
