"""A Word document as it would print with every tracked change accepted.

The XML is walked directly: python-docx passes over insertions, text boxes, content controls and footnotes.
"""

import io
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from vescheck.disk import MEGABYTE
from vescheck.errors import InputError
from vescheck.files.document import (
    MAX_CHARACTERS,
    MAX_COLUMNS,
    Block,
    Heading,
    Paragraph,
    check_width,
    table_of,
    too_long,
)
from vescheck.files.grid import RAISED, Grid, one_line
from vescheck.progress import Progress
from vescheck.spots import InTable
from vescheck.wording import ordinal

MAX_XML_BYTES = 40 * MEGABYTE
MAX_NESTING = 150

# `Fallback` repeats a text box for older readers; the `Change` elements hold formatting that was replaced.
_UNPRINTED = {"del", "moveFrom", "Fallback", "pPr", "rPr", "tcPrChange", "trPrChange"}
_MARKS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_SYMBOLS = {"57": "Ω", "72": "ρ", "D7": "·", "B0": "°", "B1": "±", "B4": "×", "2D": "-"}


def word_blocks(data: bytes, name: str, progress: Progress) -> list[Block]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            main = next((n for n in archive.namelist() if re.fullmatch(r"word/document\d*\.xml", n)), None)
            if main is None:
                raise InputError(f"{name} is not a Word document. Save it as .docx or PDF.")
            parts = [main, "word/styles.xml", "word/footnotes.xml", "word/endnotes.xml"]
            if sum(part.file_size for part in archive.infolist() if part.filename in parts) > MAX_XML_BYTES:
                raise InputError(f"The text of {name} unpacks to over the limit of {MAX_XML_BYTES // MEGABYTE} MB.")
            body, styles, footnotes, endnotes = (_parse(archive, part, name, progress) for part in parts)
    except (zipfile.BadZipFile, zlib.error, ElementTree.ParseError, EOFError, OSError, ValueError) as error:
        raise InputError(f"{name} is damaged or cut short. Open it in Word and save it again.") from error
    except RuntimeError as error:
        raise InputError(f"{name} is encrypted or packed in an unknown way. Save it again from Word.") from error
    tables = count()
    blocks = _Reader(styles, footnotes, endnotes, progress).blocks(body)
    return [_with_spots(block, next(tables)) if isinstance(block, Grid) else block for block in blocks]


def _with_spots(grid: Grid, table: int) -> Grid:
    filled = ((row, column) for row, cells in enumerate(grid.rows) for column, cell in enumerate(cells) if cell)
    return replace(grid, printed_at={place: InTable(table, *place) for place in filled})


def _parse(archive: zipfile.ZipFile, part: str, name: str, progress: Progress) -> Element:
    """A part's tree without namespaces, so that strict and transitional documents read alike."""
    root, depth = Element("missing"), 0
    if part not in archive.namelist():
        return root
    with archive.open(part) as stream:
        for seen, (event, element) in enumerate(ElementTree.iterparse(stream, ("start", "end"))):
            if seen % 20_000 == 0:
                progress.step("Reading the document")
            depth += 1 if event == "start" else -1
            if depth > MAX_NESTING:
                raise InputError(f"{name} is nested deeper than the limit of {MAX_NESTING} levels.")
            if event == "end":
                element.tag = element.tag.rpartition("}")[2]
                element.attrib = {key.rpartition("}")[2]: value for key, value in element.items()}
                root = element
    return root


def _value(element: Element, path: str) -> str | None:
    """A property's value: empty if it is set without one, None if it is not set."""
    found = element.find(path)
    return None if found is None else found.get("val", "")


def _span(element: Element, path: str) -> int:
    value = _value(element, path) or ""
    return min(int(value[:4]), MAX_COLUMNS) if value.isdecimal() else 0


def _within(element: Element, *tags: str) -> Iterator[Element]:
    """The outermost printed elements with these tags, through any wrappers."""
    for child in element:
        if child.tag in tags:
            yield child
        elif child.tag not in _UNPRINTED:
            yield from _within(child, *tags)


class _Reader:
    def __init__(self, styles: Element, footnotes: Element, endnotes: Element, progress: Progress) -> None:
        self._progress = progress
        self._characters = 0
        self._counts: Counter[str] = Counter()
        self._notes = {(note.tag, note.get("id")): note for note in (*footnotes, *endnotes)}
        self._asides: list[tuple[str, Element]] = []
        self._style_sizes = {style.get("styleId"): _value(style, "rPr/sz") for style in styles.iter("style")}
        self._heading_styles = {
            style.get("styleId")
            for style in styles.iter("style")
            if re.fullmatch(r"heading \d|title", (_value(style, "name") or "").lower())
            or _value(style, "pPr/outlineLvl") not in (None, "9")
        }

    def blocks(self, container: Element, place: str | None = None) -> Iterator[Block]:
        """Blocks in order. A text box or a note follows the paragraph or table that holds it."""
        carried = ""
        elements = list(_within(container, "p", "tbl"))
        for element, following in zip(elements, [*elements[1:], container], strict=False):
            self._progress.check()
            if element.tag == "tbl":
                if any(map(any, rows := list(self._rows(element)))):
                    yield table_of(rows, place or self._next("table"))
            else:
                carried += self._spend(self._text(element))
                if element.find("pPr/rPr/del") is not None and following.tag == "p":
                    continue  # The paragraph mark itself was deleted.
                if text := one_line(carried):
                    kind = Heading if self._is_heading(element) else Paragraph
                    yield kind(text, place or self._next("paragraph"), self._size_pt(element))
                carried = ""
            asides, self._asides = self._asides, []
            for label, aside in asides:
                yield from self.blocks(aside, self._next(label))

    def _spend(self, text: str) -> str:
        """Merged cells repeat their text, so the size of the XML does not bound what is read."""
        self._characters += len(text)
        if self._characters > MAX_CHARACTERS:
            raise too_long("The document")
        return text

    def _next(self, kind: str) -> str:
        self._counts[kind] += 1
        return f"{ordinal(self._counts[kind])} table" if kind == "table" else f"{kind} {self._counts[kind]}"

    def _is_heading(self, paragraph: Element) -> bool:
        style = _value(paragraph, "pPr/pStyle") or ""
        return style in self._heading_styles or _value(paragraph, "pPr/outlineLvl") not in (None, "9")

    def _size_pt(self, paragraph: Element) -> float:
        half_points = _value(paragraph, "r/rPr/sz") or self._style_sizes.get(_value(paragraph, "pPr/pStyle")) or ""
        return int(half_points[:4]) / 2 if half_points.isdecimal() else 0

    def _text(self, paragraph: Element) -> str:
        return "".join(map(self._run_text, _within(paragraph, "r")))

    def _run_text(self, run: Element) -> str:
        if _value(run, "rPr/vanish") in ("", "1", "true", "on"):
            return ""
        text = ""
        for part in _within(run, "t", "sym", "txbxContent", "footnoteReference", "endnoteReference", *_MARKS):
            if part.tag == "t":
                text += part.text or ""
            elif part.tag == "sym":
                text += _SYMBOLS.get(part.get("char", "")[-2:].upper(), " ")
            elif part.tag in _MARKS:
                text += _MARKS[part.tag]
            elif part.tag == "txbxContent":
                self._asides.append(("text box", part))
            elif (note := self._notes.pop((part.tag.removesuffix("Reference"), part.get("id")), None)) is not None:
                self._asides.append((note.tag, note))
        if (font := run.find("rPr/rFonts")) is not None and font.get("ascii") == "Symbol":
            text = "".join(_SYMBOLS.get(f"{ord(letter) & 0xFF:X}", letter) for letter in text)
        return text.translate(RAISED) if _value(run, "rPr/vertAlign") == "superscript" else text

    def _rows(self, table: Element) -> Iterator[list[str]]:
        above: list[str] = []
        for row in _within(table, "tr"):
            if row.find("trPr/del") is not None:
                continue
            cells = [""] * _span(row, "trPr/gridBefore")
            for cell in _within(row, "tc"):
                self._asides += [("table", inner) for inner in _nested_tables(cell)]
                text = "\n".join(self._text(part) for part in _within(cell, "p", "tbl") if part.tag == "p")
                if _value(cell, "tcPr/vMerge") in ("", "continue") and len(cells) < len(above):
                    text = above[len(cells)]
                cells += map(self._spend, [text] * max(1, _span(cell, "tcPr/gridSpan")))
                check_width(len(cells))
            yield (above := cells)


def _nested_tables(cell: Element) -> Iterator[Element]:
    """Each table inside a cell, in a container of its own."""
    for inner in _within(cell, "p", "tbl"):
        if inner.tag == "tbl":
            holder = Element("nested")
            holder.append(inner)
            yield holder
