"""Read a draft report, from a file or pasted, into headings, paragraphs and tables in reading order."""

import codecs
from dataclasses import dataclass
from pathlib import Path

from vescheck.disk import MEGABYTE, read_capped
from vescheck.errors import InputError
from vescheck.files.draft_blocks import Block
from vescheck.files.draft_text import text_blocks
from vescheck.files.draft_word import word_blocks
from vescheck.progress import Progress
from vescheck.wording import listing, number

SUFFIXES = (".docx", ".pdf", ".md", ".txt")
MAX_BYTES = 100 * MEGABYTE
MAX_CHARACTERS = 5_000_000

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


@dataclass(frozen=True)
class Draft:
    """`notes` say what could not be read, and must be shown with any result."""

    blocks: tuple[Block, ...]
    notes: tuple[str, ...] = ()


def read_draft(path: Path, progress: Progress | None = None) -> Draft:
    """Read a file by what it holds, whatever its name. Raises `InputError` or `Cancelled`."""
    progress = progress or Progress()
    data, name, suffix = read_capped(path, MAX_BYTES), path.name, path.suffix.lower()
    if not data:
        raise InputError(f"{name} is empty.")
    if data.startswith(_OLD_OFFICE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise InputError(f"{name} is encrypted. Save a copy without the password and use that.")
        raise InputError(f"{name} is in an old Office format, such as .doc. Save it as .docx or PDF.")
    if data.startswith(b"{\\rtf"):
        raise InputError(f"{name} is in Rich Text Format. Save it as .docx or PDF.")
    if data.startswith(b"%PDF-") or (suffix == ".pdf" and not data.startswith(b"PK")):
        draft = _read_pdf(data, name, progress)
    elif data.startswith(b"PK\x03\x04") or suffix == ".docx":
        draft = Draft(tuple(word_blocks(data, name, progress)))
    else:
        return read_text(_decode(data, name), progress, name)
    return _with_text(draft, name)


def read_text(text: str, progress: Progress | None = None, name: str = "The draft") -> Draft:
    """Read pasted text, plain or Markdown."""
    if len(text) > MAX_CHARACTERS:
        raise _too_long(name)
    return _with_text(Draft(tuple(text_blocks(text.lstrip("\ufeff"), progress or Progress()))), name)


def _too_long(name: str) -> InputError:
    return InputError(f"{name} is over the limit of {number(MAX_CHARACTERS)} characters.")


def _with_text(draft: Draft, name: str) -> Draft:
    if not draft.blocks:
        raise InputError(f"{name} has no text to check.")
    return draft


def _read_pdf(data: bytes, name: str, progress: Progress) -> Draft:
    from vescheck.files.draft_pdf import pdf_blocks
    from vescheck.files.pdf import Pdf

    pages = Pdf(data, name).pages(progress)
    scans = [str(page.number) for page in pages if page.is_scan]
    progress.step("Finding paragraphs and tables")
    blocks = tuple(pdf_blocks(pages))
    if scans and all(page.is_scan or not page.words for page in pages):
        raise InputError(f"{name} is a scan, with no text to read. Use the Word file, or paste the text.")
    if not scans:
        return Draft(blocks)
    which = f"Page {scans[0]} is a picture" if len(scans) == 1 else f"Pages {listing(scans)} are pictures"
    return Draft(blocks, (f"{which}, and figures in pictures were not checked.",))


def _decode(data: bytes, name: str) -> str:
    """Unicode if it is that; otherwise Windows' Western code page, which Notepad calls ANSI."""
    if len(data) > 4 * MAX_CHARACTERS:
        raise _too_long(name)
    encoding = next((encoding for mark, encoding in _BOMS if data.startswith(mark)), None)
    if encoding is None and data.count(0) > len(data) / 4:
        encoding = "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if encoding:
            raise InputError(f"{name} is cut short or is not text. Save it again as UTF-8.") from error
        text = "\n".join(map(_decode_line, data.splitlines()))
    text = text.rstrip("\0\x1a")
    if "\0" in text or sum(letter < "\t" or "\x0e" <= letter < " " for letter in text[:4000]) > 40:
        raise InputError(f"{name} is not text. A draft may be {listing(SUFFIXES, 'or')}.")
    return text


def _decode_line(line: bytes) -> str:
    """One line from an ANSI source must not spoil every Ω in the rest of a UTF-8 file."""
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        return line.decode("cp1252", "replace")
