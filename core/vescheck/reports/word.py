"""A document as an editable .docx: named styles, numbered captions, repeating table headers and page numbers."""

import zipfile
from collections import Counter
from collections.abc import Sequence
from datetime import UTC
from io import BytesIO
from typing import Any

import docx
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.package import OpcPackage
from docx.opc.packuri import CONTENT_TYPES_URI, PACKAGE_URI
from docx.opc.pkgwriter import _ContentTypesItem
from docx.oxml.ns import qn
from docx.shared import Pt

from vescheck.disk import zip_member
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
    Tone,
    unfolded,
)
from vescheck.reports.paper import (
    ACCENT,
    LOGO_BOX_PT,
    MARGIN_PT,
    PAGE_PT,
    TEXT_WIDTH_PT,
    Draw,
    Png,
    Printable,
    column_shares,
    rows_kept_with_next,
)
from vescheck.reports.runs import printable, runs, unbroken
from vescheck.reports.word_styles import TABLE, add_styles, element, tone_style, verdict_style

_MAX_PROPERTY = 255


def to_docx(paper: Printable, draw: Draw) -> bytes:
    writer = _Writer(paper, draw)
    for block in unfolded(paper.blocks):
        writer.add(block)
    return _zipped(writer.document.part.package)


def _zipped(package: OpcPackage) -> bytes:
    """What `Document.save` writes. That dates each member by the clock, and so fails on a clock before 1980."""
    file, parts = BytesIO(), package.parts
    with zipfile.ZipFile(file, "w") as archive:
        content_types = _ContentTypesItem.from_parts(parts)  # type: ignore[no-untyped-call]
        archive.writestr(zip_member(CONTENT_TYPES_URI.membername), content_types.blob)
        archive.writestr(zip_member(PACKAGE_URI.rels_uri.membername), package.rels.xml)
        for part in parts:
            archive.writestr(zip_member(part.partname.membername), part.blob)
            if part.rels:
                archive.writestr(zip_member(part.partname.rels_uri.membername), part.rels.xml)
    return file.getvalue()


class _Writer:
    def __init__(self, paper: Printable, draw: Draw) -> None:
        self.document, self._paper, self._draw = docx.Document(), paper, draw
        self._captions: Counter[str] = Counter()
        add_styles(self.document)
        # python-docx searches every style each time that one is named, which is most of a long table's cost.
        self._style_ids = {style.name: style.style_id for style in self.document.styles}
        self._describe()
        self._set_up_pages()

    def add(self, block: Block) -> None:
        match block:
            case Banner(word, text, tone):
                self._paragraph(verdict_style(tone), [Strong(f"{word}. ", tone), text])
            case Heading(text, level):
                self._paragraph("Title" if level == 1 else f"Heading {min(level - 1, 3)}", [text])
            case Paragraph(line, tone):
                self._paragraph("Normal", line, tone)
            case Bullets(lines):
                for line in lines:
                    self._paragraph("List Bullet", line)
            case TableBlock():
                self._table(block)
            case Illustration(subject, caption):
                self._picture(self._paragraph("Figure"), self._draw(subject), caption, TEXT_WIDTH_PT)
                self._caption("Figure", [caption])
            case References(sources):
                for entry in entries(sources, self._paper.style):
                    paragraph = self._paragraph("Bibliography", [entry.before])
                    paragraph.paragraph_format.keep_together = True
                    paragraph.add_run(printable(entry.italic), "Emphasis")
                    link: Line = [" ", Link(entry.url, entry.url)] if entry.url else []
                    self._write(paragraph, [entry.after, *link])

    def _describe(self) -> None:
        paper, properties = self._paper, self.document.core_properties
        properties.title = printable(paper.title)[:_MAX_PROPERTY]
        properties.author = properties.last_modified_by = printable(paper.firm)[:_MAX_PROPERTY]
        properties.comments, properties.language = "", "en-GB"
        properties.created = properties.modified = paper.made_at.astimezone(UTC)
        for mode in self.document.settings.element.xpath(".//w:compatSetting[@w:name='compatibilityMode']"):
            mode.set(qn("w:val"), "15")

    def _set_up_pages(self) -> None:
        section, paper = self.document.sections[0], self._paper
        section.page_width, section.page_height = map(Pt, PAGE_PT)
        section.left_margin = section.right_margin = section.top_margin = section.bottom_margin = Pt(MARGIN_PT)
        section.header_distance = section.footer_distance = Pt(32)
        section.different_first_page_header_footer = True
        self._write(section.header.paragraphs[0], [paper.title])
        for footer in (section.footer, section.first_page_footer):
            paragraph = footer.paragraphs[0]
            self._write(paragraph, [paper.firm, "\tPage "])
            _field(paragraph, "PAGE", "1")
            paragraph.add_run(" of ")
            _field(paragraph, "NUMPAGES", "1")
        if paper.firm or paper.contact or paper.logo:
            self._letterhead(section.first_page_header)

    def _letterhead(self, header: Any) -> None:
        paper, table = self._paper, header.add_table(1, 2, Pt(TEXT_WIDTH_PT))
        header.paragraphs[0]._p.addprevious(table._tbl)
        _set_widths(table, [0.68, 0.32])
        rule = f'<w:bottom w:val="single" w:sz="10" w:color="{ACCENT[1:]}"/>'
        padding = {"left": 0, "bottom": 120, "right": 0}
        margins = "".join(f'<w:{side} w:w="{twips}" w:type="dxa"/>' for side, twips in padding.items())
        layout = table._tbl.tblPr.xpath("w:tblLayout")[0]
        layout.addprevious(element("tblBorders", rule))
        layout.addnext(element("tblCellMar", margins))
        words, logo = table.rows[0].cells
        self._write(self._styled(words.paragraphs[0], "Firm"), [paper.firm])
        for line in paper.contact:
            self._write(self._styled(words.add_paragraph(), "Header"), [line])
        if paper.logo:
            self._styled(logo.paragraphs[0], "Header").alignment = WD_ALIGN_PARAGRAPH.RIGHT
            self._picture(logo.paragraphs[0], paper.logo, f"Logo of {paper.firm or 'the firm'}", *LOGO_BOX_PT)

    def _table(self, grid: TableBlock) -> None:
        if grid.caption:
            self._caption("Table", grid.caption).paragraph_format.keep_with_next = True
        rows: list[Sequence[Line]] = [[[title] for title in grid.header]] if grid.header else []
        rows += grid.rows
        if not rows:
            return
        table = self.document.add_table(len(rows), len(rows[0]), TABLE)
        _set_widths(table, column_shares(grid))
        look = table._tbl.tblPr.xpath("w:tblLook")[0]
        look.attrib.clear()
        look.set(qn("w:val"), "0620" if grid.header else "0600")
        for index, (row, lines, kept) in enumerate(zip(table.rows, rows, rows_kept_with_next(len(rows)), strict=True)):
            is_header = bool(grid.header) and index == 0
            row._tr.get_or_add_trPr().extend([element("cantSplit"), *([element("tblHeader")] if is_header else [])])
            for column, (cell, line) in enumerate(zip(row.cells, lines, strict=True)):
                names = is_header or (not grid.header and column == 0)
                paragraph = self._styled(cell.paragraphs[0], "Table Heading" if names else "Table Text")
                paragraph.paragraph_format.keep_with_next = kept or None
                paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT if column in grid.numeric else None
                self._write(paragraph, line)
        self._paragraph("After Table")

    def _caption(self, label: str, line: Line) -> Any:
        self._captions[label] += 1
        paragraph = self._paragraph("Caption", [f"{label} "])
        _field(paragraph, f"SEQ {label} \\* ARABIC", str(self._captions[label]))
        self._write(paragraph, [". ", *line])
        return paragraph

    def _picture(self, paragraph: Any, png: Png, description: str, *box: float) -> None:
        shape = paragraph.add_run().add_picture(BytesIO(png.data), *map(Pt, png.fitted(*box)))
        shape._inline.attrib.update({"distL": "0", "distR": "0"})
        shape._inline.docPr.set("descr", printable(description))

    def _paragraph(self, style: str, line: Line = (), tone: Tone = "plain") -> Any:
        paragraph = self._styled(self.document.add_paragraph(), style)
        self._write(paragraph, line, tone)
        return paragraph

    def _styled(self, paragraph: Any, style: str) -> Any:
        paragraph._p.style = self._style_ids[style]
        return paragraph

    def _write(self, paragraph: Any, line: Line, tone: Tone = "plain") -> None:
        for run in runs(line, self._paper.style):
            made = paragraph.add_run(unbroken(run.text))
            style = tone_style(tone if run.tone == "plain" else run.tone, run.strong)
            if isinstance(run.target, str):
                link, style = element("hyperlink"), "Hyperlink"
                link.set(qn("r:id"), paragraph.part.relate_to(run.target, RELATIONSHIP_TYPE.HYPERLINK, True))
                made._r.addprevious(link)
                link.append(made._r)
            if style:
                made._r.style = self._style_ids[style]


def _field(paragraph: Any, instruction: str, shown: str) -> None:
    code = element("instrText", f" {instruction} ")
    code.set(qn("xml:space"), "preserve")
    begin, separate, end = (element("fldChar", fldCharType=kind) for kind in ("begin", "separate", "end"))
    for part in (begin, code, separate, element("t", shown), end):
        paragraph.add_run()._r.append(part)


def _set_widths(table: Any, shares: Sequence[float]) -> None:
    """Word takes them from the cells, and LibreOffice from the columns."""
    table.autofit = False
    for holders in (table.columns, *(row.cells for row in table.rows)):
        for holder, share in zip(holders, shares, strict=True):
            holder.width = Pt(TEXT_WIDTH_PT * share)
