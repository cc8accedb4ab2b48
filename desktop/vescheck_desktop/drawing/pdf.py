"""A document as PDF. Blocks become strips, one line of text high, which are then dealt onto pages."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate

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

from vescheck.progress import Progress
from vescheck.reference.figures import Source
from vescheck.reports.citations import entries
from vescheck.reports.document import (
    Banner,
    Block,
    Bullets,
    Contents,
    Cover,
    Heading,
    Illustration,
    Line,
    Link,
    PageBreak,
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
    BULLET_INDENT_PT,
    CELL_PADDING_PT,
    HEADER_FILL,
    LOGO_BOX_PT,
    LOOKS,
    MARGIN_PT,
    PAGE_PT,
    RULE,
    TEXT_WIDTH_PT,
    WORD_FONT,
    Bitmap,
    Draw,
    Look,
    Printable,
    heading_style,
)
from vescheck.reports.runs import printable, runs, unbroken
from vescheck.reports.table_layout import indent_pt, rows_kept_with_next, table_layout
from vescheck_desktop import theme
from vescheck_desktop.drawing.strips import Paint, Strip, beside, flowing, height_of, kept, paginate, space

_DOTS = 10
"""To a point. Fonts take whole sizes, so text is laid out in dots; every other length here is in points."""
_OWN_TYPEFACE_SCALE = 0.93
"""At this share of a size, the shipped typeface runs about as wide as Word's."""
_INK = "#111111"
_BODY, _SMALL = LOOKS["Normal"], LOOKS["Header"]
_PAGE_NUMBER_PT = 24


def to_pdf(paper: Printable, draw: Draw, progress: Progress) -> bytes:
    """Needs a Qt application, but no display and no particular thread."""
    setter, buffer = _Setter(paper, draw, theme.base_font(), _OWN_TYPEFACE_SCALE), QBuffer()
    pages = setter.pages(progress)
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(72 * _DOTS)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF())
    writer.setTitle(printable(paper.title))
    writer.setCreator("VES Check")
    with QPainter(writer) as painter:
        for number, page in enumerate(pages, 1):
            progress.step("Writing the report", (number - 1) / len(pages))
            if number > 1:
                writer.newPage()
                _paint(painter, setter.margin_note(paper.title), 32)
            _paint(painter, page, MARGIN_PT)
            if number > 1 or not paper.has_cover:
                _paint(painter, setter.margin_note(paper.firm, f"Page {number} of {len(pages)}"), PAGE_PT[1] - 42)
    return bytes(buffer.data().data())


def pages_in_word(paper: Printable, draw: Draw, progress: Progress) -> dict[Heading, int]:
    """Where each heading of the contents is expected to fall in Word, from setting the text in Word's typeface."""
    if not paper.listed_headings:
        return {}
    font = QFont([WORD_FONT, "Liberation Sans"])
    font.setKerning(False)
    setter = _Setter(paper, draw, font, 1)
    setter.pages(progress)
    return {heading: setter.page_of[heading] for heading in paper.listed_headings}


def _paint(painter: QPainter, strips: Sequence[Strip], top: float) -> None:
    for strip in strips:
        for paint in strip.paints:
            paint(painter, top)
        top += strip.height


def _box(x: float, top: float, width: float, height: float) -> QRectF:
    return QRectF((MARGIN_PT + x) * _DOTS, top * _DOTS, width * _DOTS, height * _DOTS)


def _filled(strips: list[Strip], colour: str, width: float = TEXT_WIDTH_PT) -> list[Strip]:
    """One fill for them all, since viewers show hairlines between fills that touch."""
    height = height_of(strips)
    strips[0].paints.insert(0, lambda painter, top: painter.fillRect(_box(0, top, width, height), QColor(colour)))
    return strips


def _rule(colour: str = RULE, height: float = 0.5) -> list[Strip]:
    return _filled([Strip(height)], colour)


def _picture(picture: Bitmap, x: float, width: float, height: float) -> Paint:
    def paint(painter: QPainter, top: float) -> None:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering, not picture.is_jpeg)
        painter.drawImage(_box(x, top, width, height), QImage.fromData(picture.data))

    return paint


def _spaced(look: Look, strips: Sequence[Strip]) -> list[Strip]:
    return [space(look.before), *strips, space(look.after)]


class _Setter:
    def __init__(self, paper: Printable, draw: Draw, font: QFont, scale: float) -> None:
        self._paper, self._draw, self._font, self._scale = paper, draw, font, scale
        self._captions: Counter[str] = Counter()
        self.page_of: dict[Heading, int] = {}
        self._font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        # The typeface's alternate brackets and dashes would be copied out of the PDF as private characters.
        self._font.setFeature(QFont.Tag("calt"), 0)

    def pages(self, progress: Progress) -> list[list[Strip]]:
        strips, blocks = self._letterhead(), list(unfolded(self._paper.blocks))
        for done, block in enumerate(blocks):
            progress.step("Laying out the pages", done / len(blocks))
            strips += self._block(block)
        pages = paginate(strips)
        self.page_of = {one.heading: number for number, page in enumerate(pages, 1) for one in page if one.heading}
        return pages

    def margin_note(self, left: str, right: str = "") -> list[Strip]:
        shortened = QFontMetricsF(self._sized(_SMALL)).elidedText(
            " ".join(left.split()), Qt.TextElideMode.ElideRight, (TEXT_WIDTH_PT - 70) * _DOTS
        )
        return beside([self._text([shortened], _SMALL), self._text([right], _SMALL, right=True)])

    def _letterhead(self) -> list[Strip]:
        paper, width = self._paper, TEXT_WIDTH_PT - LOGO_BOX_PT[0] - 10
        if not (paper.firm or paper.contact or paper.logo):
            return []
        strips = self._text([paper.firm], LOOKS["Firm"], width=width)
        strips += [strip for line in paper.contact for strip in self._text([line], _SMALL, width=width)]
        if paper.logo:
            wide, tall = paper.logo.fitted(*LOGO_BOX_PT)
            strips[0].paints.append(_picture(paper.logo, TEXT_WIDTH_PT - wide, wide, tall))
            strips.append(Strip(max(0, tall - height_of(strips))))
        return [*strips, Strip(8), *_rule(ACCENT, 1.2)]

    def _block(self, block: Block) -> Iterator[Strip]:
        match block:
            case Banner():
                yield from self._banner(block)
            case Heading(text, level):
                strips = self._title(text, heading_style(level))
                strips[1].heading = block
                yield from strips
            case Paragraph(line, tone):
                yield from _spaced(_BODY, flowing(self._text(line, _BODY._replace(colour=PAPER_TONES.get(tone)))))
            case Bullets(lines):
                yield from (strip for line in lines for strip in self._bullet(line))
            case TableBlock():
                yield from self._table(block)
            case Illustration():
                yield from self._illustration(block)
            case References(sources):
                yield from self._references(sources)
            case Cover():
                yield from self._cover(block)
            case Contents():
                yield from self._contents(block)
            case PageBreak():
                yield Strip(0, ends_the_page=True)

    def _title(self, text: str, style: str) -> list[Strip]:
        return _spaced(LOOKS[style], kept(self._text([text], LOOKS[style])))

    def _banner(self, banner: Banner) -> list[Strip]:
        look, tone = LOOKS["Verdict"], banner.tone
        lines = self._text([Strong(f"{banner.word}. ", tone), banner.text], look, 11, TEXT_WIDTH_PT - 19)
        edged = _filled([Strip(5.5), *lines, Strip(5.5)], PAPER_TONES.get(tone, ACCENT), 3)
        return _spaced(look, kept(_filled(edged, BANNER_FILLS.get(tone, HEADER_FILL))))

    def _bullet(self, line: Line) -> list[Strip]:
        look = LOOKS["List Bullet"]
        return _spaced(look, flowing(beside([self._text(["•"], look, 3), self._text(line, look, BULLET_INDENT_PT)])))

    def _illustration(self, illustration: Illustration) -> list[Strip]:
        picture = self._draw(illustration.subject)
        wide, tall = picture.fitted(TEXT_WIDTH_PT, illustration.tallest_pt)
        drawn = Strip(tall, [_picture(picture, (TEXT_WIDTH_PT - wide) / 2, wide, tall)], keep=True)
        caption = self._caption("Figure", [illustration.caption], with_next=illustration.with_next)
        return [*_spaced(LOOKS["Figure"], [drawn]), *caption]

    def _references(self, sources: Sequence[Source]) -> Iterator[Strip]:
        look = LOOKS["Bibliography"]
        for entry in entries(sources, self._paper.style):
            link: Line = [" ", Link(entry.url, entry.url)] if entry.url else []
            lines = self._text([entry.before, entry.italic, entry.after, *link], look, hanging=24, italic_run=1)
            yield from _spaced(look, kept(lines, with_next=False))

    def _cover(self, cover: Cover) -> Iterator[Strip]:
        yield Strip(0)
        yield from self._title(cover.title, "Cover Title")
        yield from self._title(cover.subject, "Subtitle")
        yield from (strip for line in cover.lines for strip in self._title(line, "Cover Text"))
        yield from self._title("", "After Cover")

    def _contents(self, contents: Contents) -> Iterator[Strip]:
        yield from self._title(contents.title, "TOC Heading")
        for heading in contents.headings:
            look, x = LOOKS[f"toc {heading.level - 1}"], BULLET_INDENT_PT * (heading.level - 2)
            lines = self._text([heading.text], look, x, TEXT_WIDTH_PT - x - _PAGE_NUMBER_PT)
            lines[-1].paints.append(partial(self._paint_page_number, heading, look, x))
            yield from _spaced(look, kept(lines, with_next=False))

    def _paint_page_number(self, heading: Heading, look: Look, x: float, painter: QPainter, top: float) -> None:
        """It is known only once every page is laid out. Dots lead to it."""
        _paint(painter, self._text([str(self.page_of[heading])], look, right=True), top)
        start = x + QFontMetricsF(self._sized(look)).horizontalAdvance(heading.text) / _DOTS + 6
        for dot in range(int(TEXT_WIDTH_PT - _PAGE_NUMBER_PT + 6), int(start), -4):
            painter.fillRect(_box(dot, top + look.size - 0.8, 0.8, 0.8), QColor(PAPER_TONES["quiet"]))

    def _caption(self, label: str, line: Line, *, with_next: bool) -> list[Strip]:
        self._captions[label] += 1
        look = LOOKS["Caption"]
        return _spaced(look, kept(self._text([f"{label} {self._captions[label]}. ", *line], look), with_next))

    def _table(self, grid: TableBlock) -> Iterator[Strip]:
        layout, (across, down) = table_layout(grid), CELL_PADDING_PT
        lefts = list(accumulate([0.0, *layout.widths_pt]))

        def row(cells: Sequence[Line], bold_columns: int) -> list[Strip]:
            columns = []
            for index, (cell, width) in enumerate(zip(cells, layout.widths_pt, strict=True)):
                look, right = LOOKS[layout.style(heading=index < bold_columns)], index in grid.numeric
                inset = across + indent_pt(grid, index)
                columns.append(self._text(cell, look, lefts[index] + inset, width - inset - across, right=right))
            return [Strip(down), *beside(columns), Strip(down), *_rule()]

        if grid.caption:
            yield from self._caption("Table", grid.caption, with_next=True)
        header = _rule()
        if grid.header:
            header += _filled(row([[title] for title in grid.header], len(grid.header)), HEADER_FILL)
        yield from kept(header)
        for cells, with_next in zip(grid.rows, rows_kept_with_next(grid), strict=True):
            for strip in kept(row(cells, 0 if grid.header else 1), with_next):
                strip.header = header
                yield strip
        yield from (Strip(LOOKS["After Table"].line_height), space(LOOKS["After Table"].after))

    def _sized(self, look: Look) -> QFont:
        font = QFont(self._font)
        font.setPixelSize(round(look.size * self._scale * _DOTS))
        font.setBold(look.bold)
        return font

    def _text(
        self,
        line: Line,
        look: Look = _BODY,
        x: float = 0,
        width: float | None = None,
        *,
        right: bool = False,
        hanging: float = 0,
        italic_run: int | None = None,
    ) -> list[Strip]:
        layout = self._layout(line, look, right, italic_run)
        strips: list[Strip] = []
        layout.beginLayout()
        while (text_line := layout.createLine()).isValid():
            indent = hanging if strips else 0
            text_line.setLineWidth(((width or TEXT_WIDTH_PT - x) - indent) * _DOTS)
            paint = partial(_draw_line, layout, text_line.lineNumber(), x + indent, look)
            strips.append(Strip(look.line_height, [paint]))
        layout.endLayout()
        return strips

    def _layout(self, line: Line, look: Look, right: bool, italic_run: int | None) -> QTextLayout:
        text, formats, start = "", [], 0
        for index, run in enumerate(runs(line, self._paper.style)):
            piece = unbroken(run.text).replace("\n", "\u2028").replace("\t", " ")
            characters, span = QTextCharFormat(), QTextLayout.FormatRange()
            characters.setForeground(QColor(PAPER_TONES.get(run.tone, look.colour or _INK)))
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
        option.setAlignment(Qt.AlignmentFlag.AlignRight if right else Qt.AlignmentFlag.AlignLeft)
        layout.setTextOption(option)
        layout.setFormats(formats)
        layout.setCacheEnabled(True)
        return layout


def _draw_line(layout: QTextLayout, index: int, x: float, look: Look, painter: QPainter, top: float) -> None:
    line = layout.lineAt(index)
    baseline = (top + look.size) * _DOTS
    line.draw(painter, QPointF((MARGIN_PT + x) * _DOTS, baseline - line.ascent()))
