"""The inbox's use cases: take a folder in, read each document, mend what was read, and accept it."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from vescheck.app.backups.swap import INBOX
from vescheck.app.inbox.items import Edits, Item
from vescheck.app.inbox.proposal import Proposal, propose
from vescheck.app.inbox.store import InboxStore
from vescheck.app.intake.folders import files_in
from vescheck.app.library import Library
from vescheck.app.office.recording import Change, Edit, save
from vescheck.app.office.surveys import add_survey
from vescheck.app.papers import keep_document
from vescheck.app.records import Draft
from vescheck.app.workspace import Workspace
from vescheck.disk import digest_of, read_capped
from vescheck.errors import Cancelled, InputError, StorageError
from vescheck.files.grid import Grid
from vescheck.files.kinds import kind_of_file
from vescheck.files.pdf.pdfium import Pdf
from vescheck.files.pdf.read import boxed_table
from vescheck.files.read_document import MAX_BYTES
from vescheck.files.read_stations import DOCUMENT_SUFFIXES, Extract, extract_of
from vescheck.progress import Progress
from vescheck.spots import Box, PrintedAt

SUFFIXES = (*DOCUMENT_SUFFIXES, ".doc", ".rtf")
"""The last two cannot be read, and are listed so that the user is told to convert them."""
_OVERLAPS = "Another of these documents has the same stations, so this one waits for a look."
_log = logging.getLogger(__name__)


class Opened(NamedTuple):
    item: Item
    extract: Extract
    proposal: Proposal


class Inbox:
    def __init__(self, workspace: Workspace, folder: Path | None = None) -> None:
        self._workspace = workspace
        self.store = InboxStore(folder or workspace.home / INBOX)

    def add(self, paths: Iterable[Path], progress: Progress) -> tuple[list[Item], list[str]]:
        """Queue files, and the documents in folders. Also returns why any folder was refused."""
        found = files_in(paths, progress, SUFFIXES)
        return [self.store.new_item(path, name) for path, name in found.files.items()], found.refused

    def read(self, item: Item, library: Library, progress: Progress) -> Item:
        """Whatever is wrong with the document becomes its state. Raises `Cancelled` or `StorageError`."""
        # If the program dies here, the document is not tried again unasked.
        self.store.put(item.changed(state="being read"))
        try:
            return self._read(item, library, progress)
        except (Cancelled, StorageError):
            self.store.put(item)
            raise
        except InputError as error:
            return self.store.put(item.changed(state="unreadable", detail=str(error)))
        except Exception:
            _log.exception("A document could not be read")
            return self.store.put(
                item.changed(state="unreadable", detail="That failed because of a fault in VES Check.")
            )

    def open(self, item: Item, library: Library) -> Opened:
        """A document that has been read, as it stands against this library."""
        return self._opened(item, self.store.extract(item), library)

    def edit(self, item: Item, edits: Edits) -> Item:
        return self.store.change(item, edits=edits.model_dump(mode="json"), is_clean=False)

    def retype(self, item: Item, table: int, row: int, column: int, text: str) -> Item:
        """Mend a cell of a table as it was read."""
        extract = self.store.extract(item)
        rows = [list(cells) for cells in extract.grids[table].rows]
        rows[row][column] = text.strip()
        extract.grids[table] = replace(extract.grids[table], rows=rows)
        self.store.put_extract(item, extract)
        return item

    def box(self, item: Item, page: int, box: Box, progress: Progress) -> Item:
        """Read a part of a page as a table, in place of any that was found there."""
        extract = self.store.extract(item)
        grid = boxed_table(Pdf.open(self.store.document(item)), page, box, progress)
        replaced = [old for old in extract.grids if _lies_in(old, page, box)]
        grid = replace(grid, caption=grid.caption or next((old.caption for old in replaced), None))
        grids = [*(old for old in extract.grids if old not in replaced), grid]
        notes = [note for note in extract.notes if f"(page {page})" not in note]
        self.store.put_extract(item, extract._replace(grids=grids, notes=notes))
        return self.edit(item, item.edits.changed(compared=item.edits.compared and not grid.machine_read))

    def accepting(self, items: Sequence[Item], progress: Progress | None = None) -> Edit:
        """Drafts each in turn, so that one finds the areas and the stations of those before it."""

        def edit(library: Library, draft: Draft) -> list[str]:
            remarks = []
            for done, item in enumerate(items):
                (progress or Progress()).step(f"Checking {item.name}", done / len(items))
                now = library.with_records(draft.records) if draft.records else library
                proposal = self._proposal(item, self.store.extract(item), now)
                if proposal.survey is None or proposal.state == "needs an answer":
                    raise InputError(f"{item.name}: {proposal.detail}")
                if items[1:] and proposal.preview and proposal.preview.plan.named("replace"):
                    remarks.append(f"{item.name}: {_OVERLAPS}")
                    continue
                noticed = [*proposal.warnings, *add_survey(now, draft, proposal.survey, may_replace=True)]
                remarks += [f"{item.name}: {remark}" if items[1:] else remark for remark in noticed]
            return remarks

        return edit

    def accept(self, items: Sequence[Item], change: Change) -> None:
        """Save the change that `accepting` drafted. Each step can be repeated, so a crash between two loses nothing."""
        taken = taken_from(items, change)
        for item in taken:
            keep_document(self._workspace, read_capped(self.store.document(item), MAX_BYTES, StorageError))
        save(self._workspace, change)
        for item in items:
            if item in taken:
                self.store.remove(item)
            else:
                self.store.change(item, is_clean=False, detail=_OVERLAPS)

    def answer_from_a_script(self, item: Item, given: Edits, library: Library) -> Item:
        """What is given replaces earlier answers. It never overrules whose work a document says it is, or makes the
        firm's own work a paper.
        """
        if item.digest is None:
            return item
        own = item.edits
        is_settled = self.store.extract(item).front.kind or own.source.get("kind") == "own"
        edits = own.changed(
            source=own.source if is_settled else own.source | given.source,
            area=given.area or own.area,
            answers=given.answers or own.answers,
            aquifer=given.aquifer or own.aquifer,
            aquifers_stated=given.aquifers_stated if given.aquifer else own.aquifers_stated,
            suggestions_accepted=given.aquifer == "suggested",
        )
        return self.open(item if edits == own else self.edit(item, edits), library).item

    def _read(self, item: Item, library: Library, progress: Progress) -> Item:
        data = read_capped(Path(item.origin), MAX_BYTES)
        digest = digest_of(data)
        if source := library.reference.read_from.get(digest):
            return self.store.put(item.changed(state="already in the library", detail=f"It is {source.short}."))
        extract = extract_of(data, Path(item.origin).name, progress)
        item = item.changed(digest=digest, suffix=".pdf" if kind_of_file(data) == "pdf" else ".docx")
        self.store.put_document(item, data)
        self.store.put_extract(item, extract)
        return self._opened(self.store.put(item.changed(state="being read")), extract, library).item

    def _opened(self, item: Item, extract: Extract, library: Library) -> Opened:
        proposal = self._proposal(item, extract, library)
        standing = {"state": proposal.state, "detail": proposal.detail, "is_clean": proposal.is_clean}
        is_as_stored = item.changed(**standing) == item
        return Opened(item if is_as_stored else self.store.change(item, **standing), extract, proposal)

    def _proposal(self, item: Item, extract: Extract, library: Library) -> Proposal:
        assert item.digest is not None
        return propose(library, extract, item.digest, item.edits, self._workspace.now())


def taken_from(items: Sequence[Item], change: Change) -> list[Item]:
    """Those that the change records something of."""
    digests = {getattr(record.body, "read_from", None) for record in change.draft.records}
    return [item for item in items if item.digest in digests or not items[1:]]


def _lies_in(grid: Grid, page: int, box: Box) -> bool:
    """Whether most of its cells do. A box round one page of a long table does not replace the whole."""
    spots = grid.printed_at.values()
    inside = sum(isinstance(one, PrintedAt) and one.page == page and box.holds_middle_of(one.box) for one in spots)
    return inside > len(spots) / 2
