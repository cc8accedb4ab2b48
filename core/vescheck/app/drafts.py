"""Check a draft: a file, or pasted text, against the open library."""

from pathlib import Path

from vescheck.app.library import Library
from vescheck.files.document import Document
from vescheck.files.read_document import read_document, read_text
from vescheck.language.drafts.check import DraftCheck, check_draft
from vescheck.progress import Progress


def check_file(library: Library, path: Path, progress: Progress | None = None) -> DraftCheck:
    return _check(library, read_document(path, progress), progress)


def check_text(library: Library, text: str, progress: Progress | None = None) -> DraftCheck:
    return _check(library, read_text(text, progress), progress)


def _check(library: Library, draft: Document, progress: Progress | None) -> DraftCheck:
    draft = Document(draft.blocks, (*draft.notes, *library.edition.notices))
    return check_draft(draft, library.engine, library.mentions, library.today(), progress)
