"""A file of any kind, or pasted text, as headings, paragraphs and grids in reading order."""

from pathlib import Path

from vescheck.disk import MEGABYTE, read_capped
from vescheck.errors import InputError
from vescheck.files.document import MAX_CHARACTERS, Document, too_long
from vescheck.files.kinds import Kind, decode, kind_of_file
from vescheck.files.pdf.pdfium import Pdf
from vescheck.files.pdf.read import read_pdf
from vescheck.files.plain_text import text_blocks
from vescheck.files.web_page import is_web_page, web_page_blocks
from vescheck.files.word import word_blocks
from vescheck.progress import Progress
from vescheck.wording import listing

SUFFIXES = (".docx", ".pdf", ".md", ".txt", ".html")
MAX_BYTES = 100 * MEGABYTE
_KIND_BY_SUFFIX: dict[str, Kind] = {".pdf": "pdf", ".docx": "word"}


def read_document(path: Path, progress: Progress | None = None) -> Document:
    """Read a file by what it holds, whatever its name. Raises `InputError` or `Cancelled`."""
    return document_in(read_capped(path, MAX_BYTES), path.name, progress or Progress())


def document_in(data: bytes, name: str, progress: Progress, *, with_scans: bool = False) -> Document:
    """`with_scans` has the words of a PDF's scanned pages recognised."""
    if not data:
        raise InputError(f"{name} is empty.")
    kind = kind_of_file(data)
    if kind == "text":
        # A damaged file has lost the mark of its kind, and is best refused as what it claims to be.
        kind = _KIND_BY_SUFFIX.get(Path(name).suffix.lower(), kind)
    match kind:
        case "old office" if "EncryptedPackage".encode("utf-16-le") in data:
            raise InputError(f"{name} is encrypted. Save a copy without the password and use that.")
        case "old office":
            raise InputError(f"{name} is in an old Office format, such as .doc. Save it as .docx or PDF.")
        case "rich text":
            raise InputError(f"{name} is in Rich Text Format. Save it as .docx or PDF.")
        case "pdf":
            return _with_text(read_pdf(Pdf(data, name), progress, with_scans=with_scans), name)
        case "word" | "workbook":
            return _with_text(Document.of(word_blocks(data, name, progress), name), name)
        case "text":
            return read_text(_decode(data, name), progress, name)


def read_text(text: str, progress: Progress | None = None, file: str | None = None) -> Document:
    """Read plain text, Markdown or a web page. Without a `file`, it was pasted."""
    name, text = file or "The draft", text.lstrip("\ufeff")
    if len(text) > MAX_CHARACTERS:
        raise too_long(name)
    blocks = web_page_blocks(text) if is_web_page(text) else text_blocks(text, progress or Progress())
    return _with_text(Document.of(blocks, file), name)


def _with_text(document: Document, name: str) -> Document:
    if not document.blocks:
        raise InputError(f"{name} has no text to check.")
    return document


def _decode(data: bytes, name: str) -> str:
    if len(data) > 4 * MAX_CHARACTERS:
        raise too_long(name)
    try:
        return decode(data)
    except InputError as error:
        raise InputError(f"{name} is not text. A draft may be {listing(SUFFIXES, 'or')}.") from error
