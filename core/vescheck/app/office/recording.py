"""The one way that the office's records change: draft, review, then save."""

import getpass
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from vescheck.app.library import Library
from vescheck.app.records import Draft
from vescheck.app.workspace import Workspace
from vescheck.earth.limits import MAX_NAME
from vescheck.errors import InputError, StorageError
from vescheck.reports.document import Block, Paragraph, section
from vescheck.reports.reviews import review_blocks
from vescheck.rules.review import Review
from vescheck.wording import number

Edit = Callable[[Library, Draft], Sequence[str] | None]
"""Drafts a change, and returns whatever it noticed on the way."""
_MOST_REMARKS = 100


class Change(NamedTuple):
    draft: Draft
    review: Review | None
    """None if there is nothing to record."""
    remarks: Sequence[str]

    @property
    def blocks(self) -> list[Block]:
        more = len(self.remarks) - _MOST_REMARKS
        remarks = [*self.remarks[:_MOST_REMARKS], *([f"and {number(more)} more"] if more > 0 else [])]
        opening, *rest = review_blocks(self.review) if self.review else [Paragraph(["There is nothing new to record."])]
        return [opening, *section("To note", [[remark] for remark in remarks]), *rest]


def recorder(workspace: Workspace) -> str:
    """Whoever last recorded something here or, at first, the computer's user."""
    if name := workspace.settings.get("records").get("by"):
        return str(name)
    with suppress(OSError, KeyError, ImportError):
        return getpass.getuser()
    return ""


def checked_recorder(typed: str) -> str:
    by = " ".join(typed.split())
    if not 0 < len(by) <= MAX_NAME or not by.isprintable():
        raise InputError(f"Say who is recording this, in no more than {MAX_NAME} printable characters.")
    return by


def prepare(workspace: Workspace, library: Library, by: str, edit: Edit) -> Change:
    """Stores nothing. Raises `InputError` for whatever must be mended first."""
    draft = workspace.draft(library, checked_recorder(by))
    remarks = edit(library, draft) or ()
    return Change(draft, library.review_doubting(library.reference.parts, draft) if draft.records else None, remarks)


def save(workspace: Workspace, change: Change) -> None:
    """Dated now, since a review may have been left open overnight."""
    if change.draft.records:
        now = workspace.now().isoformat(timespec="seconds")
        workspace.records.add([replace(record, recorded_at=now) for record in change.draft.records])
        with suppress(StorageError):  # The records are safe, and must not be reported as lost.
            workspace.settings.update("records", {"by": change.draft.by})
