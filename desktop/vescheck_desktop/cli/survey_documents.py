"""`vescheck survey add` with a PDF, a Word file or a folder of them."""

import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import typer

from vescheck.app.inbox.inbox import Inbox, taken_from
from vescheck.app.inbox.items import Edits, Item
from vescheck.app.inbox.proposal import propose
from vescheck.app.library import Library
from vescheck.app.office.areas import NEEDS_SETTING
from vescheck.app.office.forms import NEEDS_AQUIFER, NEEDS_KIND, NEEDS_TABLE
from vescheck.app.office.recording import prepare, recorder, save
from vescheck.app.office.surveys import WouldReplace, add_survey
from vescheck.app.papers import keep_document
from vescheck.app.records import Draft
from vescheck.app.workspace import Workspace
from vescheck.disk import digest_of, read_capped
from vescheck.errors import InputError
from vescheck.files.read_document import MAX_BYTES
from vescheck.files.read_stations import extract_of
from vescheck.progress import Progress
from vescheck.reports.document import Block, Paragraph, TableBlock
from vescheck.wording import count, listing
from vescheck_desktop.cli.reading import with_its_flag
from vescheck_desktop.cli.recording import show_change

_FLAGS = {
    NEEDS_AQUIFER: "--aquifer",
    NEEDS_TABLE: "--printed-in",
    NEEDS_SETTING: "--setting",
    NEEDS_KIND: "--published or --own",
    "Name the area": "--area",
}


@contextmanager
def with_its_remedy() -> Iterator[None]:
    """Adds to a refusal the flag that mends it."""
    try:
        yield
    except WouldReplace as error:
        raise InputError(f"{error} Give --replace to correct them, or rename them in the file.") from error
    except InputError as error:
        flag = next((flag for opening, flag in _FLAGS.items() if opening in str(error)), None)
        raise InputError(f"{error} Use {flag}." if flag else str(error)) from error


def add_document(
    library: Library, file: Path, edits: Edits, by: str, dry_run: bool, as_json: bool, may_replace: bool
) -> None:
    """Whatever the flags leave out is as the document proposes. Machine-read stations wait to be confirmed."""
    workspace, data = Workspace(), read_capped(file, MAX_BYTES)
    proposal = propose(library, extract_of(data, file.name, Progress()), digest_of(data), edits, workspace.now())
    if proposal.question:
        raise InputError(f"{file.name}: {with_its_flag(proposal.question)}", proposal.question.candidates)

    def edit(library: Library, draft: Draft) -> list[str]:
        with with_its_remedy():
            if proposal.survey is None:
                raise InputError(f"{file.name}: {proposal.detail}")
            return [*proposal.warnings, *add_survey(library, draft, proposal.survey, may_replace=may_replace)]

    change = prepare(workspace, library, by or recorder(workspace), edit)
    if change.draft.records and not dry_run:
        keep_document(workspace, data)
        save(workspace, change)
    show_change(change, dry_run, as_json)


def add_folder(
    library: Library, folder: Path, edits: Edits, by: str, dry_run: bool, as_json: bool, may_replace: bool
) -> None:
    """The clean documents are added, and the others wait in the inbox."""
    if may_replace or edits.known_source or edits.source.keys() - {"kind"}:
        raise typer.BadParameter("each document of a folder gives its own source, and replaces nothing unseen.")
    workspace = Workspace()
    with tempfile.TemporaryDirectory() as scratch:
        inbox = Inbox(workspace, Path(scratch) if dry_run else None)
        queued, refused = inbox.add([folder], Progress())
        if not queued:
            raise InputError(refused[0] if refused else f"{folder.name} holds no PDF or Word file.")
        items = [_read(inbox, library, item, edits) for item in queued]
        clean = [item for item in items if item.is_clean]
        change = prepare(workspace, library, by or recorder(workspace), inbox.accepting(clean))
        if not dry_run:
            inbox.accept(clean, change)
    added = taken_from(clean, change)
    outcomes = [
        {"file": item.name, "state": "added" if item in added else item.state, "detail": item.detail} for item in items
    ]
    tally = Counter(outcome["state"] for outcome in outcomes)
    waiting = "" if dry_run or len(added) == len(items) else " The others wait under Library, in its Inbox."
    blocks: list[Block] = [
        TableBlock(("Document", "State", "Detail"), [[[text] for text in each.values()] for each in outcomes]),
        *(Paragraph([line], "doubt") for line in refused),
        Paragraph(
            [f"{count(len(items), 'document')}: {listing(f'{n} {state}' for state, n in tally.items())}.{waiting}"]
        ),
    ]
    show_change(change, dry_run, as_json, blocks, documents=outcomes)


def _read(inbox: Inbox, library: Library, item: Item, flags: Edits) -> Item:
    if item.state == "not read yet":
        item = inbox.read(item, library, Progress())
    return inbox.answer_from_a_script(item, flags, library)
