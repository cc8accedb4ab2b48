"""The only module that calls PDFium: open a PDF, read the words of a page with their places, draw a page.

PDFium is not thread-safe, even across documents, so every call into it is made under one lock and
every handle is closed there, never by the garbage collector. Pages count from 1.
"""

import ctypes
import math
import struct
import threading
import unicodedata
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import mode
from typing import Any, Self

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from vescheck.disk import MEGABYTE, read_capped
from vescheck.errors import InputError
from vescheck.files.grid import RAISED
from vescheck.files.pdf.page import Page, Word
from vescheck.progress import Progress
from vescheck.spots import Box
from vescheck.wording import count, number

MAX_BYTES = 100 * MEGABYTE
MAX_PAGES = 1000
MAX_PAGE_CHARACTERS = 100_000
MAX_CHARACTERS = 5_000_000
MAX_PIXELS = 25_000_000

_LOCK = threading.RLock()
# PDFium's marks for a hyphen that ends a line, then the Symbol font's Ω, ρ and bullet as Word writes them.
_MEANT = {0x02: "-", 0xFFFE: "-", 0xAD: "-", 0x2126: "Ω", 0xF057: "Ω", 0xF072: "ρ", 0xF0B7: "•"}


@dataclass(frozen=True)
class PageImage:
    """A drawn page. `rgb` holds three bytes a pixel, row after row, without padding."""

    width: int
    height: int
    scale: float
    rgb: bytes

    def pixels(self, box: Box) -> Box:
        """Where a box of the page lies in this image."""
        return box.scaled(self.scale)

    def png(self) -> bytes:
        def chunk(body: bytes) -> bytes:
            return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

        stride = self.width * 3
        rows = b"".join(b"\0" + self.rgb[at : at + stride] for at in range(0, len(self.rgb), stride))
        header = struct.pack(">IIBBBBB", self.width, self.height, 8, 2, 0, 0, 0)
        parts = (b"IHDR" + header, b"IDAT" + zlib.compress(rows), b"IEND")
        return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, parts))


class Pdf:
    """A PDF held in memory, so the file is never locked. Any thread may use it."""

    def __init__(self, data: bytes, name: str) -> None:
        self.name = name
        self._data = data
        if b"%PDF-" not in data[:1024]:
            raise InputError(f"{name} is not a PDF." if data else f"{name} is empty.")
        # PDFium repairs some half-downloaded files by leaving out, without a word, what is missing.
        if b"%%EOF" not in data.rstrip(b"\0")[-65536:]:
            raise InputError(f"{name} is cut short. Download or save it again.")
        with self._document() as document:
            self.page_count: int = len(document)
        if self.page_count > MAX_PAGES:
            raise InputError(f"{name} has {count(self.page_count, 'page')}; the limit is {MAX_PAGES}.")

    @classmethod
    def open(cls, path: Path) -> Self:
        return cls(read_capped(path, MAX_BYTES), path.name)

    def page(self, page_number: int) -> Page:
        with self._document() as document:
            return self._read(document, page_number)

    def pages(self, progress: Progress | None = None, most: int = MAX_PAGES) -> list[Page]:
        """The first `most` pages. The lock is released between pages, so other threads can draw."""
        progress = progress or Progress()
        total, characters, pages = min(most, self.page_count), 0, []
        with self._locked():
            document = pdfium.PdfDocument(self._data)
        try:
            for index in range(total):
                progress.step(f"Reading page {index + 1} of {total}", index / total)
                with self._locked():
                    pages.append(self._read(document, index + 1))
                characters += sum(len(word.text) for word in pages[-1].words)
                if characters > MAX_CHARACTERS:
                    raise InputError(f"{self.name} is over the limit of {number(MAX_CHARACTERS)} characters.")
        finally:
            with _LOCK:
                document.close()
        return pages

    def render(self, page_number: int, scale: float = 2.0) -> PageImage:
        """Draw a page as a viewer shows it, at `scale` pixels a point, or less if it passes `MAX_PIXELS`."""
        if not 0 < scale < math.inf:
            raise ValueError(f"scale must be positive, not {scale}")
        with self._document() as document, self._page(document, page_number) as page:
            width, height = page.get_size()
            scale = min(scale, math.sqrt(MAX_PIXELS / (width * height)), 20_000 / max(width, height))
            drawn = page.render(scale, rev_byteorder=True, force_bitmap_format=raw.FPDFBitmap_BGR)
            with closing(drawn):
                data, row = bytes(drawn.buffer), drawn.width * 3
                rgb = b"".join(data[at : at + row] for at in range(0, len(data), drawn.stride))
                return PageImage(drawn.width, drawn.height, scale, rgb)

    @contextmanager
    def _locked(self) -> Iterator[None]:
        with _LOCK:
            try:
                yield
            except pdfium.PdfiumError as error:
                if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
                    message = f"{self.name} is encrypted. Save a copy without the password and use that."
                else:
                    message = f"{self.name} is damaged and cannot be read. Download or save it again."
                raise InputError(message) from error

    @contextmanager
    def _document(self) -> Iterator[Any]:
        with self._locked(), closing(pdfium.PdfDocument(self._data)) as document:
            yield document

    def _page(self, document: Any, page_number: int) -> closing[Any]:
        if not 1 <= page_number <= self.page_count:
            raise InputError(f"{self.name} has no page {page_number}: it has {count(self.page_count, 'page')}.")
        return closing(document[page_number - 1])

    def _read(self, document: Any, page_number: int) -> Page:
        with self._page(document, page_number) as page:
            left, bottom, right, top = page.get_bbox()
            view = _View(left, bottom, right, top, page.get_rotation() // 90)
            pictures = tuple(
                view.show(*thing.get_bounds()) for thing in page.get_objects(max_depth=1) if _is_picture(page, thing)
            )
            words = self._words_when_turned(page, page_number, view, 0)
            turns = mode(word.turns for word in words) if words else 0
            if turns:
                words = self._words_when_turned(page, page_number, view, turns)
            upright = view.show(left, bottom, right, top, turns)
            much_drawn = raw.FPDFPage_CountObjects(page) > 200
            return Page(page_number, upright.right, upright.bottom, words, pictures, much_drawn, view.turns)

    def _words_when_turned(self, page: Any, page_number: int, view: "_View", turns: int) -> tuple[Word, ...]:
        """PDFium sorts text from left to right as it is shown, which shuffles any that is not upright."""
        page.set_rotation(turns * 90)
        with closing(page.get_textpage()) as text:
            if text.count_chars() > MAX_PAGE_CHARACTERS:
                raise InputError(
                    f"Page {page_number} of {self.name} is over the limit of "
                    f"{number(MAX_PAGE_CHARACTERS)} characters a page."
                )
            shown = view.show(view.left, view.bottom, view.right, view.top)
            return tuple(word for word in _words(text.raw, view) if word.box.overlaps(shown))


def _is_picture(page: Any, thing: Any) -> bool:
    if thing.type == raw.FPDF_PAGEOBJ_FORM:
        return any(inner.type == raw.FPDF_PAGEOBJ_IMAGE for inner in page.get_objects(form=thing))
    return bool(thing.type == raw.FPDF_PAGEOBJ_IMAGE)


@dataclass(frozen=True)
class _View:
    """The visible part of a page in PDF coordinates, and the clockwise quarter turns it is shown with."""

    left: float
    bottom: float
    right: float
    top: float
    turns: int

    def show(self, left: float, bottom: float, right: float, top: float, turns: int | None = None) -> Box:
        box = Box(left - self.left, self.top - top, right - self.left, self.top - bottom)
        width, height = self.right - self.left, self.top - self.bottom
        for _ in range(self.turns if turns is None else turns):
            box = Box(height - box.bottom, box.left, height - box.top, box.right)
            width, height = height, width
        return box


def _words(text: Any, view: _View) -> Iterator[Word]:
    """The words in the order in which the PDF draws them. Slanting text, such as a watermark, is left out."""
    rect, matrix, font = raw.FS_RECTF(), raw.FS_MATRIX(), ctypes.create_string_buffer(128)
    x, y = ctypes.c_double(), ctypes.c_double()
    letters: list[str] = []
    origin, edges = (0.0, 0.0), (0.0, 0.0, 0.0, 0.0)
    size = baseline = along = 0.0
    turns, bold, level, spaced, after_space = 0, False, True, False, False

    def finished() -> Iterator[Word]:
        if letters and level:
            upright = view.show(*edges, turns=turns)
            # A character outside the basic plane may arrive as two halves.
            spelt = "".join(letters).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            line = view.show(*origin, *origin, turns=turns).top
            yield Word(spelt, view.show(*edges), upright.left, upright.right, line, size, bold, turns, spaced)
        letters.clear()

    for index in range(raw.FPDFText_CountChars(text)):
        code = raw.FPDFText_GetUnicode(text, index)
        letter = _MEANT.get(code) or (chr(code) if 0 < code <= 0x10FFFF else "\ufffd")
        if letter.isspace():
            if not raw.FPDFText_IsGenerated(text, index):
                after_space = True
                yield from finished()
            continue
        if 0xFB00 <= code <= 0xFB06:
            letter = unicodedata.normalize("NFKC", letter)
        raw.FPDFText_GetLooseCharBox(text, index, rect)
        raw.FPDFText_GetCharOrigin(text, index, x, y)
        start, end, rise = (
            (rect.left, rect.right, y.value),
            (rect.bottom, rect.top, -x.value),
            (-rect.right, -rect.left, -y.value),
            (-rect.top, -rect.bottom, x.value),
        )[turns]
        if letters and -size < start - along < 0.13 * size and abs(rise - baseline) < 0.6 * size:
            # A footnote mark or an exponent must not become one more digit of the number before it.
            letters.append(letter.translate(RAISED) if rise - baseline > 0.2 * size else letter)
            edges = (
                *(min(edges[0], rect.left), min(edges[1], rect.bottom)),
                *(max(edges[2], rect.right), max(edges[3], rect.top)),
            )
            along = end
            continue
        yield from finished()
        raw.FPDFText_GetMatrix(text, index, matrix)
        quarters = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
        turns, level = round(quarters) % 4, abs(quarters - round(quarters)) < 0.06
        size = abs(raw.FPDFText_GetFontSize(text, index)) * math.hypot(matrix.c, matrix.d) or 1.0
        font.value = b""
        raw.FPDFText_GetFontInfo(text, index, font, len(font), None)
        bold = b"bold" in font.value.lower()
        along = (rect.right, rect.top, -rect.left, -rect.bottom)[turns]
        baseline = (y.value, -x.value, -y.value, x.value)[turns]
        origin, edges = (x.value, y.value), (rect.left, rect.bottom, rect.right, rect.top)
        spaced, after_space = after_space, False
        letters.append(letter)
    yield from finished()
