"""Typeset test PDFs with reportlab's own fonts. The prose is invented; a story is a list of flowables."""

import io
from xml.sax.saxutils import escape

import pypdfium2 as pdfium
from PIL import Image as Bitmap
from reportlab import platypus
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

BODY = ParagraphStyle("body", fontName="Times-Roman", fontSize=10, leading=12, spaceAfter=7, alignment=4)
CELL = ParagraphStyle("cell", fontName="Helvetica", fontSize=9, leading=11)
FILLER = (
    "The crew laid the cable along the verge and moved the current electrodes outwards after each reading, "
    "so that the current reached ever deeper ground while the centre of the array stayed where it was."
)
new_page = platypus.PageBreak
new_column = platypus.FrameBreak


def text(words):
    return platypus.Paragraph(escape(words), BODY)


def filler(paragraphs=1):
    return [text(FILLER) for _ in range(paragraphs)]


def heading(words, size=12):
    style = ParagraphStyle("head", fontName="Helvetica-Bold", fontSize=size, leading=size * 1.2, spaceAfter=8)
    return platypus.Paragraph(escape(words), style)


def table(rows, widths=None, valign="TOP"):
    cells = [[platypus.Paragraph(escape(str(cell)), CELL) for cell in row] for row in rows]
    style = [("GRID", (0, 0), (-1, -1), 0.4, "grey"), ("VALIGN", (0, 0), (-1, -1), valign)]
    return platypus.Table(cells, widths, style=style, repeatRows=1, spaceAfter=12)


def picture(width=300, height=200):
    data = io.BytesIO()
    Bitmap.linear_gradient("L").save(data, "PNG")
    return platypus.Image(data, width, height)


def front_page(title, authors, doi=None):
    return [heading(title, 16), text("; ".join(authors)), *([text(f"DOI: {doi}")] if doi else [])]


def typeset(story, *, columns=1, running=None, password=None):
    """The bytes of an A4 PDF. With `running`, each page has that header and a numbered footer."""

    def furnish(canvas, document):
        if running:
            canvas.setFont("Times-Roman", 10)
            canvas.drawString(60, A4[1] - 36, running)
            canvas.drawCentredString(A4[0] / 2, 30, f"Sheet {document.page + 274}")

    width = (A4[0] - 108) / columns
    frames = [platypus.Frame(54 + at * width, 54, width, A4[1] - 108) for at in range(columns)]
    data = io.BytesIO()
    template = platypus.PageTemplate(frames=frames, onPage=furnish)
    platypus.BaseDocTemplate(data, pagesize=A4, pageTemplates=[template], encrypt=password).build(list(story))
    return data.getvalue()


def scanned(data, pages=None):
    """The PDF with these pages (from 1; all by default) replaced by pictures of themselves."""
    with pdfium.PdfDocument(data) as source, pdfium.PdfDocument.new() as result:
        for index, page in enumerate(source):
            if pages is not None and index + 1 not in pages:
                result.import_pages(source, [index])
                continue
            canvas = Canvas(sheet := io.BytesIO(), pagesize=page.get_size())
            canvas.drawImage(ImageReader(page.render(0.6).to_pil()), 0, 0, *page.get_size())
            canvas.save()
            with pdfium.PdfDocument(sheet.getvalue()) as scan:
                result.import_pages(scan)
        return _saved(result)


def turned(data, degrees=0, crop=None):
    """The PDF with every page rotated clockwise, and cropped to (left, bottom, right, top)."""
    with pdfium.PdfDocument(data) as document:
        for page in document:
            page.set_rotation(degrees)
            if crop:
                page.set_cropbox(*crop)
        return _saved(document)


def blank(pages, size=A4):
    with pdfium.PdfDocument.new() as document:
        for _ in range(pages):
            document.new_page(*size).close()
        return _saved(document)


def _saved(document):
    document.save(data := io.BytesIO())
    return data.getvalue()
