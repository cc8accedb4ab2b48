"""A PDF as a document, or one boxed part of a page as a grid."""

from dataclasses import replace

from vescheck.errors import InputError
from vescheck.files.document import Document, is_caption
from vescheck.files.grid import Grid
from vescheck.files.pdf.blocks import pdf_blocks
from vescheck.files.pdf.figure_tables import FigureTable
from vescheck.files.pdf.layout import Run, runs_on
from vescheck.files.pdf.page import Page
from vescheck.files.pdf.pdfium import Pdf
from vescheck.files.pdf.regions import region_of
from vescheck.progress import Progress
from vescheck.spots import Box
from vescheck.wording import listing

MAX_SCANNED_PAGES = 60
"""Each takes some seconds."""


def read_pdf(pdf: Pdf, progress: Progress, *, with_scans: bool = False) -> Document:
    """`with_scans` has the words of scanned pages recognised, where that can be done."""
    pages = pdf.pages(progress)
    advice = "Use the Word file, or paste the text."
    if with_scans and any(page.is_scan for page in pages):
        pages, advice = _with_scans_read(pdf, pages, progress)
    scans = [str(page.number) for page in pages if page.is_scan]
    if scans and all(page.is_scan or not page.words for page in pages):
        raise InputError(f"{pdf.name} is a scan, with no text to read. {advice}")
    notes = []
    if scans:
        which = f"Page {scans[0]} is a picture" if len(scans) == 1 else f"Pages {listing(scans)} are pictures"
        outcome = f"not read. {advice}" if with_scans else "not checked."
        notes.append(f"{which}, and figures in pictures were {outcome}")
    progress.step("Finding paragraphs and tables")
    blocks, margins = pdf_blocks(pages)
    return replace(Document.of(blocks, pdf.name, notes), margins=tuple(margins))


def boxed_table(pdf: Pdf, page_number: int, box: Box, progress: Progress) -> Grid:
    """What lies in a box as one table: its text or, if it holds no figures as text, what is seen there."""
    page = pdf.page(page_number)
    region = region_of(_runs_in(page, box))
    if region is None:
        from vescheck.files.pdf.ocr import recognised  # noqa: PLC0415 (numpy and Pillow)

        progress.step("Reading the picture")
        page = recognised(pdf, page, progress, box)
        region = region_of(_runs_in(page, box))
    if region is None:
        raise InputError("No figures were found in that box. Draw it round the whole table, with its headings.")
    caption = next((run.text for run in _runs_in(page, box) if is_caption(run.text)), None)
    return replace(FigureTable(region, page).grid(f"page {page_number}"), file=pdf.name, caption=caption)


def _runs_in(page: Page, box: Box) -> list[Run]:
    return list(runs_on(replace(page, words=tuple(word for word in page.words if box.holds_middle_of(word.box)))))


def _with_scans_read(pdf: Pdf, pages: list[Page], progress: Progress) -> tuple[list[Page], str]:
    """Also returns what to do about any scan that is left."""
    from vescheck.files.pdf import ocr  # noqa: PLC0415 (numpy and Pillow)

    if ocr.tesseract() is None:
        return pages, ocr.HOW_TO_GET_IT
    scans = [page for page in pages if page.is_scan][:MAX_SCANNED_PAGES]
    read = {}
    for done, page in enumerate(scans):
        progress.step(f"Reading scanned page {done + 1} of {len(scans)}", done / len(scans))
        read[page.number] = ocr.recognised(pdf, page, progress)
    advice = f"Only the first {MAX_SCANNED_PAGES} scanned pages are read: draw a box round any table after them."
    return [read.get(page.number, page) for page in pages], advice
