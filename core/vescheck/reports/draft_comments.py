"""The findings of a draft check as comments in a copy of the Word draft. Its text is left as it is."""

import io
import unicodedata
import zipfile
from collections.abc import Iterator, Sequence
from copy import deepcopy
from typing import Any

import docx
from docx.opc.exceptions import OpcError
from docx.oxml.ns import qn
from docx.text.run import Run

from vescheck.errors import InputError
from vescheck.language.drafts.check import DraftCheck
from vescheck.language.drafts.guard import Checked
from vescheck.reports.drafts import comment_on, is_worth_a_comment
from vescheck.reports.runs import printable
from vescheck.wording import ordinal

Element = Any
"""An lxml element, for which there are no types."""
_AUTHOR, _INITIALS = "VES Check", "VC"
_PRINTED = "[not(ancestor::w:del or ancestor::w:moveFrom or ancestor::w:txbxContent)]"
_MAX_UNPACKED_BYTES = 500_000_000


def with_comments(data: bytes, name: str, result: DraftCheck) -> bytes:
    """`result` is the check of `data`. Raises `InputError` unless that is a Word document.

    A figure that cannot hold a comment, as in a footnote or a text box, has its comment at the start of the document.
    """
    document = _opened(data, name)
    body = document.element.body
    places = dict(_places(body))
    for checked in result.figures:
        place = places.get("paragraph" if checked.location.startswith("paragraph") else checked.location)
        span = place.find(checked) if place else None
        if is_worth_a_comment(checked):
            runs = place.runs(*span) if place and span else [_first_run(document)]
            text = printable(comment_on(checked, placed=span is not None))
            document.add_comment([Run(run, document) for run in runs], text, _AUTHOR, _INITIALS)
    copy = io.BytesIO()
    document.save(copy)
    return copy.getvalue()


def _opened(data: bytes, name: str) -> Any:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > _MAX_UNPACKED_BYTES:
                raise InputError(f"{name} unpacks to too much to be copied.")
        return docx.Document(io.BytesIO(data))
    except (zipfile.BadZipFile, OpcError, KeyError, ValueError, SyntaxError) as error:
        raise InputError(f"Comments go only into a Word document. Save {name} from Word as .docx.") from error


def _first_run(document: Any) -> Element:
    runs = document.element.body.xpath(f".//w:r{_PRINTED}")
    return runs[0] if runs else document.add_paragraph().add_run().element


def _places(body: Element) -> Iterator[tuple[str, "_Text"]]:
    """The running text, and each row of each table under the name that the check gives it."""
    yield "paragraph", _Text(body.xpath(f".//w:p[not(ancestor::w:tbl)]{_PRINTED}"))
    tables = body.xpath(f".//w:tbl[not(ancestor::w:tbl)]{_PRINTED}")
    for table_number, table in enumerate(filter(_has_text, tables), 1):
        rows = [row for row in table.iter(qn("w:tr")) if next(row.iterancestors(qn("w:tbl"))) is table]
        for row_number, row in enumerate(filter(_has_text, rows), 1):
            yield f"{ordinal(table_number)} table, row {row_number}", _Text(row.xpath(f".//w:p{_PRINTED}"))


def _has_text(element: Element) -> bool:
    return any((text.text or "").strip() for text in element.iter(qn("w:t")))


def _key(text: str) -> str:
    """Digits and Latin letters alone, in which the check's text and Word's agree."""
    return "".join(letter for letter in unicodedata.normalize("NFKC", text) if letter.isascii() and letter.isalnum())


def _runs(paragraph: Element) -> list[Element]:
    return list(paragraph.xpath(f".//w:r[w:t][not(w:rPr/w:vanish or w:rPr/w:rFonts/@w:ascii='Symbol')]{_PRINTED}"))


def _text(run: Element) -> str:
    return "".join(part.text or "" for part in run.findall(qn("w:t")))


class _Text:
    """Paragraphs that are searched in reading order, so that a repeated figure is found once each time."""

    def __init__(self, paragraphs: Sequence[Element]) -> None:
        self._paragraphs = paragraphs
        self._keys = [_key("".join(map(_text, _runs(paragraph)))) for paragraph in paragraphs]
        self._paragraph = self._reached = 0

    def find(self, checked: Checked) -> tuple[int, int, int] | None:
        """A figure's paragraph, and where it starts and ends in that paragraph's key."""
        said = checked.assertion
        sentence, lead = _key(said.text), len(_key(said.text[: said.quote.start]))
        is_whole_cell = said.text == said.written
        for index in range(self._paragraph, len(self._keys)):
            earliest = max(0, self._reached - lead) if index == self._paragraph else 0
            at = self._keys[index].find(sentence, earliest)
            if at >= 0 and not (is_whole_cell and self._keys[index] != sentence):
                self._paragraph, self._reached = index, at + lead + len(_key(said.written))
                return index, at + lead, self._reached
        return None

    def runs(self, paragraph: int, start: int, end: int) -> list[Element]:
        """The runs that hold just that stretch, once any that hold more have been split."""
        found, reached = [], 0
        for run in _runs(self._paragraphs[paragraph]):
            places = [index for index, letter in enumerate(_text(run)) for _ in _key(letter)]
            first, last = max(start - reached, 0), min(end - reached, len(places))
            reached += len(places)
            if first < last:
                _split(run, places[last - 1] + 1)
                found.append(_split(run, places[first]))
        return found or _runs(self._paragraphs[paragraph])


def _split(run: Element, at: int) -> Element:
    """Returns the run that holds the text from `at`. One with a tab, a break or a picture in it is left whole."""
    text = _text(run)
    if not 0 < at < len(text) or [part.tag for part in run if part.tag != qn("w:rPr")] != [qn("w:t")]:
        return run
    rest = deepcopy(run)
    run.addnext(rest)
    for half, words in ((run, text[:at]), (rest, text[at:])):
        half.find(qn("w:t")).text = words
        half.find(qn("w:t")).set(qn("xml:space"), "preserve")
    return rest
