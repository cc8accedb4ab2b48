"""A document as PDF. Blocks become strips, one line of text high, which are then dealt onto pages."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import accumulate, zip_longest
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QImage,
    QPageSize,
    QPainter,
    QPdfWriter,
    QTextCharFormat,
    QTextLayout,
    QTextOption,
)

from vescheck.reports.citations import entries
from vescheck.reports.document import (
    Banner,
    Block,
    Bullets,
    Heading,
    Illustration,
    Line,
    Link,
    Paragraph,
    References,
    Strong,
    TableBlock,
    unfolded,
)
from vescheck.reports.html import PAPER_TONES
from vescheck.reports.paper import (
    ACCENT,
    BANNER_FILLS,
    HEADER_FILL,
    LOGO_BOX_PT,
    MARGIN_PT,
    PAGE_PT,
    RULE,
    TEXT_WIDTH_PT,
    Draw,
    Png,
    Printable,
    column_shares,
    rows_kept_with_next,
)
from vescheck.reports.runs import printable, runs, unbroken
from vescheck_desktop import theme

_DOTS = 10
"""To a point. Fonts take whole sizes, so text is laid out in dots; every other length here is in points."""
_HEIGHT_PT = PAGE_PT[1] - 2 * MARGIN_PT
_LEADING = 1.38
_CELL_PADDING_PT = 4.5
_Paint = Callable[[QPainter, float], object]
"""Paints at a height on the page."""


class _Look(NamedTuple):
    size: float = 9.5
    bold: bool = False
    colour: str = "#111111"
    right: bool = False


_BODY, _CELL, _SMALL = _Look(), _Look(8.5), _Look(8.5, colour=PAPER_TONES["quiet"])
_HEADINGS = {1: (_Look(22, True, ACCENT), 8), 2: (_Look(14, True, ACCENT), 14), 3: (_Look(11, True, ACCENT), 8)}
"""Each level's look, and the space above it."""


@dataclass
class _Strip:
    height: float
    paints: list[_Paint] = field(default_factory=list)
    keep: bool = False
    """On the same page as the next."""
    header: "Sequence[_Strip]" = ()
    """Repeated above it if it starts a page."""


def to_pdf(paper: Printable, draw: Draw) -> bytes:
    """Needs a Qt application, but no display and no particular thread."""
    setter, buffer = _Setter(paper, draw), QBuffer()
    pages = _paginate([*setter.letterhead(), *(one for block in unfolded(paper.blocks) for one in setter.block(block))])
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(72 * _DOTS)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF())
    writer.setTitle(printable(paper.title))
    writer.setCreator("VES Check")
    with QPainter(writer) as painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        for number, page in enumerate(pages, 1):
            if number > 1:
                writer.newPage()
                _paint(painter, setter.margin_note(paper.title), 32)
            _paint(painter, page, MARGIN_PT)
            footer = setter.margin_note(paper.firm, f"Page {number} of {len(pages)}")
            _paint(painter, footer, PAGE_PT[1] - 42)
    return bytes(buffer.data().data())


def _paint(painter: QPainter, strips: Sequence[_Strip], top: float) -> None:
    for strip in strips:
        for paint in strip.paints:
            paint(painter, top)
        top += strip.height


def _paginate(strips: Sequence[_Strip]) -> list[list[_Strip]]:
    groups: list[list[_Strip]] = [[]]
    for strip in strips:
        groups[-1].append(strip)
        groups += [] if strip.keep else [[]]
    pages: list[list[_Strip]] = [[]]
    for group in filter(None, groups):
        fits_a_page = _height([*group[0].header, *group]) <= _HEIGHT_PT
        for part in [group] if fits_a_page else [[strip] for strip in group]:
            if any(strip.paints for strip in part) and _height([*pages[-1], *part]) > _HEIGHT_PT:
                pages.append(list(part[0].header) if _height(part[0].header) < _HEIGHT_PT / 2 else [])
            pages[-1] += [strip for index, strip in enumerate(part) if strip.paints or pages[-1] or index]
    return pages


def _height(strips: Sequence[_Strip]) -> float:
    return sum(strip.height for strip in strips)


def _kept(strips: Sequence[_Strip], with_next: bool = True) -> list[_Strip]:
    for strip in strips:
        strip.keep = with_next or strip is not strips[-1]
    return list(strips)


def _flowing(lines: list[_Strip], after: float) -> list[_Strip]:
    """A paragraph leaves neither its first nor its last line alone on a page."""
    for strip in (*lines[:-1][:1], *lines[:-1][-1:]):
        strip.keep = True
    return [*lines, _Strip(after)]


def _beside(columns: Sequence[Sequence[_Strip]]) -> list[_Strip]:
    levels = ([strip for strip in level if strip] for level in zip_longest(*columns))
    return [_Strip(level[0].height, [paint for strip in level for paint in strip.paints]) for level in levels]


def _box(x: float, top: float, width: float, height: float) -> QRectF:
    return QRectF((MARGIN_PT + x) * _DOTS, top * _DOTS, width * _DOTS, height * _DOTS)


def _filled(strips: list[_Strip], colour: str, width: float = TEXT_WIDTH_PT) -> list[_Strip]:
    """One fill for them all, since viewers show hairlines between fills that touch."""
    height = _height(strips)
    strips[0].paints.insert(0, lambda painter, top: painter.fillRect(_box(0, top, width, height), QColor(colour)))
    return strips


def _rule(colour: str = RULE, height: float = 0.5) -> list[_Strip]:
    return _filled([_Strip(height)], colour)


def _picture(png: Png, x: float, width: float, height: float) -> _Paint:
    return lambda painter, top: painter.drawImage(_box(x, top, width, height), QImage.fromData(png.data))


class _Setter:
    def __init__(self, paper: Printable, draw: Draw) -> None:
        self._paper, self._draw = paper, draw
        self._captions: Counter[str] = Counter()
        self._font = theme.base_font()
        self._font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        # The typeface's alternate brackets and dashes would be copied out of the PDF as private characters.
        self._font.setFeature(QFont.Tag("calt"), 0)

    def letterhead(self) -> list[_Strip]:
        paper, width = self._paper, TEXT_WIDTH_PT - LOGO_BOX_PT[0] - 10
        if not (paper.firm or paper.contact or paper.logo):
            return []
        strips = self._text([paper.firm], _Look(14, True, ACCENT), width=width)
        strips += [strip for line in paper.contact for strip in self._text([line], _SMALL, width=width)]
        if paper.logo:
            wide, tall = paper.logo.fitted(*LOGO_BOX_PT)
            strips[0].paints.append(_picture(paper.logo, TEXT_WIDTH_PT - wide, wide, tall))
            strips.append(_Strip(max(0, tall - _height(strips))))
        return [*strips, _Strip(8), *_rule(ACCENT, 1.2), _Strip(6)]

    def margin_note(self, left: str, right: str = "") -> list[_Strip]:
        shortened = QFontMetricsF(self._sized(_SMALL)).elidedText(
            " ".join(left.split()), Qt.TextElideMode.ElideRight, (TEXT_WIDTH_PT - 70) * _DOTS
        )
        return _beside([self._text([shortened], _SMALL), self._text([right], _SMALL._replace(right=True))])

    def block(self, block: Block) -> Iterator[_Strip]:
        match block:
            case Banner(word, text, tone):
                lines = self._text([Strong(f"{word}. ", tone), text], x=11, width=TEXT_WIDTH_PT - 19)
                edged = _filled([_Strip(6), *lines, _Strip(6)], PAPER_TONES.get(tone, ACCENT), 3)
                yield from _kept([_Strip(3), *_filled(edged, BANNER_FILLS.get(tone, HEADER_FILL)), _Strip(6)])
            case Heading(text, level):
                look, above = _HEADINGS.get(level, (_Look(bold=True), 4))
                yield from _kept([_Strip(above), *self._text([text], look), _Strip(4)])
            case Paragraph(line, tone):
                yield from _flowing(self._text(line, _Look(colour=PAPER_TONES.get(tone, _BODY.colour))), 6)
            case Bullets(lines):
                for line in lines:
                    yield from _flowing(_beside([self._text(["•"], x=3), self._text(line, x=15)]), 3)
                yield _Strip(3)
            case TableBlock():
                yield from self._table(block)
            case Illustration(subject, caption):
                png = self._draw(subject)
                wide, tall = png.fitted(TEXT_WIDTH_PT)
                picture = _Strip(tall + 4, [_picture(png, (TEXT_WIDTH_PT - wide) / 2, wide, tall)])
                yield from _kept([_Strip(4), picture, *self._caption("Figure", [caption])], with_next=False)
                yield _Strip(8)
            case References(sources):
                for entry in entries(sources, self._paper.style):
                    link: Line = [" ", Link(entry.url, entry.url)] if entry.url else []
                    line = [entry.before, entry.italic, entry.after, *link]
                    yield from _flowing(self._text(line, _Look(9), hanging=24, italic_run=1), 5)

    def _caption(self, label: str, line: Line) -> list[_Strip]:
        self._captions[label] += 1
        return self._text([f"{label} {self._captions[label]}. ", *line], _SMALL)

    def _table(self, grid: TableBlock) -> Iterator[_Strip]:
        widths = [share * TEXT_WIDTH_PT for share in column_shares(grid)]

        def row(cells: Sequence[Line], bold_columns: int) -> list[_Strip]:
            columns = []
            for index, (cell, width, x) in enumerate(zip(cells, widths, accumulate([0.0, *widths]), strict=False)):
                look = _CELL._replace(bold=index < bold_columns, right=index in grid.numeric)
                columns.append(self._text(cell, look, x + _CELL_PADDING_PT, width - 2 * _CELL_PADDING_PT))
            return [_Strip(2.5), *_beside(columns), _Strip(2.5), *_rule()]

        if grid.caption:
            yield from _kept([_Strip(4), *self._caption("Table", grid.caption), _Strip(4)])
        header = _rule()
        if grid.header:
            header += _filled(row([[title] for title in grid.header], len(widths)), HEADER_FILL)
        yield from _kept(header)
        for cells, kept in zip(grid.rows, rows_kept_with_next(len(grid.rows)), strict=True):
            for strip in _kept(row(cells, 0 if grid.header else 1), kept):
                strip.header = header
                yield strip
        yield _Strip(8)

    def _sized(self, look: _Look) -> QFont:
        font = QFont(self._font)
        font.setPixelSize(round(look.size * _DOTS))
        font.setBold(look.bold)
        return font

    def _text(
        self,
        line: Line,
        look: _Look = _BODY,
        x: float = 0,
        width: float | None = None,
        *,
        hanging: float = 0,
        italic_run: int | None = None,
    ) -> list[_Strip]:
        layout = self._layout(line, look, italic_run)
        strips: list[_Strip] = []
        layout.beginLayout()
        while (text_line := layout.createLine()).isValid():
            indent = hanging if strips else 0
            text_line.setLineWidth(((width or TEXT_WIDTH_PT - x) - indent) * _DOTS)
            paint = partial(_draw_line, layout, text_line.lineNumber(), x + indent, look)
            strips.append(_Strip(look.size * _LEADING, [paint]))
        layout.endLayout()
        return strips

    def _layout(self, line: Line, look: _Look, italic_run: int | None) -> QTextLayout:
        text, formats, start = "", [], 0
        for index, run in enumerate(runs(line, self._paper.style)):
            piece = unbroken(run.text).replace("\n", "\u2028").replace("\t", " ")
            characters, span = QTextCharFormat(), QTextLayout.FormatRange()
            characters.setForeground(QColor(PAPER_TONES.get(run.tone, look.colour)))
            characters.setFontItalic(index == italic_run)
            characters.setFontWeight(QFont.Weight.Bold if run.strong or look.bold else QFont.Weight.Normal)
            if isinstance(run.target, str):
                characters.setAnchorHref(run.target)
                characters.setForeground(QColor("#0b5cad"))
            # Qt counts UTF-16 units.
            length = len(piece.encode("utf-16-le")) // 2
            span.start, span.length, span.format = start, length, characters
            text, start = text + piece, start + length
            formats.append(span)
        layout, option = QTextLayout(text, self._sized(look)), QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        option.setAlignment(Qt.AlignmentFlag.AlignRight if look.right else Qt.AlignmentFlag.AlignLeft)
        layout.setTextOption(option)
        layout.setFormats(formats)
        layout.setCacheEnabled(True)
        return layout


def _draw_line(layout: QTextLayout, index: int, x: float, look: _Look, painter: QPainter, top: float) -> None:
    line = layout.lineAt(index)
    baseline = (top + look.size * 1.05) * _DOTS
    line.draw(painter, QPointF((MARGIN_PT + x) * _DOTS, baseline - line.ascent()))
