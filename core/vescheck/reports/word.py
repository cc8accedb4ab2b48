"""A document as an editable .docx: named styles, numbered captions, repeating table headers and page numbers."""

import zipfile
from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import UTC
from io import BytesIO
from typing import Any

import docx
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.package import OpcPackage
from docx.opc.packuri import CONTENT_TYPES_URI, PACKAGE_URI, PackURI
from docx.opc.pkgwriter import _ContentTypesItem
from docx.oxml.ns import qn
from docx.oxml.shape import CT_Inline
from docx.oxml.table import CT_Tbl
from docx.parts.image import ImagePart
from docx.shared import Pt
from docx.table import Table
from docx.text.paragraph import Paragraph as WordParagraph

from vescheck.disk import zip_member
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
    Tone,
    unfolded,
)
from vescheck.reports.paper import (
    ACCENT,
    LOGO_BOX_PT,
    MARGIN_PT,
    PAGE_PT,
    TEXT_WIDTH_PT,
    Bitmap,
    Draw,
    Printable,
    heading_style,
)
from vescheck.reports.runs import printable, runs, unbroken
from vescheck.reports.table_layout import indent_pt, rows_kept_with_next, table_layout
from vescheck.reports.word_styles import TABLE, add_styles, element, tone_style, verdict_style

_MAX_PROPERTY = 255


def to_docx(paper: Printable, draw: Draw, pages: Mapping[Heading, int], progress: Progress) -> bytes:
    """`pages` are what the contents show until the field is next updated."""
    writer, blocks = _Writer(paper, draw, pages), list(unfolded(paper.blocks))
    for done, block in enumerate(blocks):
        progress.step("Writing the report", done / len(blocks))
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
    """python-docx searches the whole document whenever it adds to it, so blocks and pictures are put in place here."""

    def __init__(self, paper: Printable, draw: Draw, pages: Mapping[Heading, int]) -> None:
        self.document, self._paper, self._draw, self._pages = docx.Document(), paper, draw, pages
        self._end = self.document.element.body.sectPr
        self._bookmarks = {heading: number for number, heading in enumerate(pages, 1)}
        self._pictures = 0
        self._starts_a_page = False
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
            case Heading():
                self._heading(block)
            case Cover():
                self._cover(block)
            case Contents():
                self._contents(block)
            case PageBreak():
                self._starts_a_page = True
            case Paragraph(line, tone):
                self._paragraph("Normal", line, tone)
            case Bullets(lines):
                self._bullets(lines)
            case TableBlock():
                self._table(block)
            case Illustration(subject, caption, tallest_pt, with_next):
                self._picture(self._paragraph("Figure"), self._draw(subject), caption, TEXT_WIDTH_PT, tallest_pt)
                self._caption("Figure", [caption]).paragraph_format.keep_with_next = with_next or None
            case References(sources):
                self._references(sources)

    def _heading(self, heading: Heading) -> None:
        paragraph = self._paragraph(heading_style(heading.level), [heading.text])
        if number := self._bookmarks.get(heading):
            paragraph._p.pPr.addnext(element("bookmarkStart", id=number, name=_bookmark(number)))
            paragraph._p.append(element("bookmarkEnd", id=number))

    def _cover(self, cover: Cover) -> None:
        self._paragraph("Cover Title", [cover.title])
        self._paragraph("Subtitle", [cover.subject])
        for line in cover.lines:
            self._paragraph("Cover Text", [line])
        self._paragraph("After Cover")

    def _contents(self, contents: Contents) -> None:
        """A contents field, already filled in, so that nothing is asked when the file is opened."""
        self._paragraph("TOC Heading", [contents.title])
        for heading in contents.headings:
            paragraph, name = self._paragraph(f"toc {heading.level - 1}"), _bookmark(self._bookmarks[heading])
            if heading is contents.headings[0]:
                _begin_field(paragraph, 'TOC \\o "1-2" \\h \\z \\u')
            first = len(paragraph.runs)
            self._write(paragraph, [heading.text, "\t"])
            _field(paragraph, f"PAGEREF {name} \\h", str(self._pages[heading]))
            link = element("hyperlink", anchor=name)
            link.extend([run._r for run in paragraph.runs[first:]])
            paragraph._p.append(link)
            if heading is contents.headings[-1]:
                _end_field(paragraph)

    def _bullets(self, lines: Sequence[Line]) -> None:
        for line in lines:
            self._paragraph("List Bullet", line)

    def _references(self, sources: Sequence[Source]) -> None:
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
        for footer in [section.footer] if paper.has_cover else [section.footer, section.first_page_footer]:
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
        _set_widths(table, [0.68 * TEXT_WIDTH_PT, 0.32 * TEXT_WIDTH_PT])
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
        layout = table_layout(grid)
        table = Table(CT_Tbl.new_tbl(len(rows), len(rows[0]), Pt(TEXT_WIDTH_PT)), self.document)
        self._end.addprevious(table._tbl)
        table._tbl.tblStyle_val = self._style_ids[TABLE]
        _set_widths(table, layout.widths_pt)
        look = table._tbl.tblPr.xpath("w:tblLook")[0]
        look.attrib.clear()
        look.set(qn("w:val"), "0620" if grid.header else "0600")
        with_next = [True] * bool(grid.header) + rows_kept_with_next(grid)
        for index, (row, lines, kept) in enumerate(zip(table.rows, rows, with_next, strict=True)):
            is_header = bool(grid.header) and index == 0
            row._tr.get_or_add_trPr().extend([element("cantSplit"), *([element("tblHeader")] if is_header else [])])
            for column, (cell, line) in enumerate(zip(row.cells, lines, strict=True)):
                names = is_header or (not grid.header and column == 0)
                paragraph = self._styled(cell.paragraphs[0], layout.style(heading=names))
                paragraph.paragraph_format.keep_with_next = kept or None
                paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT if column in grid.numeric else None
                paragraph.paragraph_format.left_indent = Pt(indent_pt(grid, column)) or None
                self._write(paragraph, line)
        self._paragraph("After Table")

    def _caption(self, label: str, line: Line) -> Any:
        self._captions[label] += 1
        paragraph = self._paragraph("Caption", [f"{label} "])
        _field(paragraph, f"SEQ {label} \\* ARABIC", str(self._captions[label]))
        self._write(paragraph, [". ", *line])
        return paragraph

    def _picture(self, paragraph: Any, picture: Bitmap, description: str, *box: float) -> None:
        self._pictures += 1
        kind, related_as = "jpeg" if picture.is_jpeg else "png", f"rIdPicture{self._pictures}"
        name = PackURI(f"/word/media/image{self._pictures}.{kind}")
        paragraph.part.load_rel(RELATIONSHIP_TYPE.IMAGE, ImagePart(name, f"image/{kind}", picture.data), related_as)
        inline = CT_Inline.new_pic_inline(self._pictures, related_as, name.filename, *map(Pt, picture.fitted(*box)))
        inline.attrib.update({"distL": "0", "distR": "0"})
        inline.docPr.set("descr", printable(description))
        paragraph.add_run()._r.add_drawing(inline)

    def _paragraph(self, style: str, line: Line = (), tone: Tone = "plain") -> Any:
        made = element("p")
        self._end.addprevious(made)
        paragraph = self._styled(WordParagraph(made, self.document), style)
        if self._starts_a_page:
            paragraph.paragraph_format.page_break_before, self._starts_a_page = True, False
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


def _bookmark(number: int) -> str:
    return f"_Toc{number:09}"


def _field(paragraph: Any, instruction: str, shown: str) -> None:
    _begin_field(paragraph, instruction)
    paragraph.add_run(shown)
    _end_field(paragraph)


def _begin_field(paragraph: Any, instruction: str) -> None:
    code = element("instrText", f" {instruction} ")
    code.set(qn("xml:space"), "preserve")
    for part in (element("fldChar", fldCharType="begin"), code, element("fldChar", fldCharType="separate")):
        paragraph.add_run()._r.append(part)


def _end_field(paragraph: Any) -> None:
    paragraph.add_run()._r.append(element("fldChar", fldCharType="end"))


def _set_widths(table: Any, widths_pt: Sequence[float]) -> None:
    """Word takes them from the cells, and LibreOffice from the columns."""
    table.autofit = False
    for holders in (table.columns, *(row.cells for row in table.rows)):
        for holder, width_pt in zip(holders, widths_pt, strict=True):
            holder.width = Pt(width_pt)
