"""Read a draft report, from a file or pasted, into headings, paragraphs and tables in reading order."""

from dataclasses import dataclass
from pathlib import Path

from vescheck.disk import MEGABYTE, read_capped
from vescheck.errors import InputError
from vescheck.files.draft_blocks import MAX_CHARACTERS, Block, too_long
from vescheck.files.draft_text import text_blocks
from vescheck.files.draft_word import word_blocks
from vescheck.files.text import decode
from vescheck.progress import Progress
from vescheck.wording import listing

SUFFIXES = (".docx", ".pdf", ".md", ".txt")
MAX_BYTES = 100 * MEGABYTE

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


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
        raise too_long(name)
    return _with_text(Draft(tuple(text_blocks(text.lstrip("\ufeff"), progress or Progress()))), name)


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
    if len(data) > 4 * MAX_CHARACTERS:
        raise too_long(name)
    try:
        return decode(data)
    except InputError as error:
        raise InputError(f"{name} is not text. A draft may be {listing(SUFFIXES, 'or')}.") from error
