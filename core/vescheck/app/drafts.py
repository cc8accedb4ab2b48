"""Check a draft: a file, or pasted text, against the open library."""

from pathlib import Path

from vescheck.app.library import Library
from vescheck.files.drafts import Draft, read_draft, read_text
from vescheck.progress import Progress
from vescheck.prose.draft_check import DraftCheck, check_draft


def check_file(library: Library, path: Path, progress: Progress | None = None) -> DraftCheck:
    return _check(library, read_draft(path, progress), progress)


def check_text(library: Library, text: str, progress: Progress | None = None) -> DraftCheck:
    return _check(library, read_text(text, progress), progress)


def _check(library: Library, draft: Draft, progress: Progress | None) -> DraftCheck:
    draft = Draft(draft.blocks, (*draft.notes, *library.edition.notices))
    return check_draft(draft, library.engine, library.mentions, library.today(), progress)
