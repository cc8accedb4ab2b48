"""What the commands that change the office's records share: their flags, and printing the review."""

from collections.abc import Sequence
from typing import Annotated, Literal

import typer

from vescheck.app.library import Library
from vescheck.app.office.on_record import noun
from vescheck.app.office.recording import Change, Edit, prepare, recorder, save
from vescheck.app.workspace import Workspace
from vescheck.errors import InputError
from vescheck.reference.areas import ExtentKind
from vescheck.reports.as_json import finding_json
from vescheck.reports.document import Block, Paragraph
from vescheck.wording import number
from vescheck_desktop.cli.output import show, show_json

By = Annotated[str, typer.Option(metavar="NAME", help="Who records this. It is remembered.")]
StationName = Annotated[str, typer.Argument(metavar="STATION")]
RecordId = Annotated[str, typer.Argument(metavar="ID", help="An id or a name from `survey list`.")]
Why = Annotated[str, typer.Option(metavar="TEXT", help="The reason, for whoever reads this later.")]
SettingName = Annotated[str, typer.Option("--setting", metavar="NAME", help="The geological setting, or 'unknown'.")]
State = Annotated[str, typer.Option("--state", metavar="NAME", help="The area's state.")]
Lga = Annotated[str, typer.Option("--lga", metavar="NAME", help="Its local government area.")]
Family = Annotated[
    Literal["coastal-sediments", "loose-sediments", "sedimentary-rock", "crystalline"] | None,
    typer.Option("--family", help="For a setting of your own: which kind of ground it is."),
]
Extent = Annotated[ExtentKind | None, typer.Option("--extent", help="What the area covers, if its name does not say.")]


def record_edit(
    edit: Edit, by: str, dry_run: bool, as_json: bool, *, smaller: bool = True, library: Library | None = None
) -> None:
    workspace = Workspace()
    change = prepare(workspace, library or workspace.open_library(), by or recorder(workspace), edit)
    if not dry_run:
        if change.review and change.review.much_smaller and not smaller:
            before, after = map(number, change.review.stations)
            raise InputError(f"That would leave {after} of {before} stations. Give --allow-smaller if that is meant.")
        save(workspace, change)
    show_change(change, dry_run, as_json)


def show_change(change: Change, dry_run: bool, as_json: bool, more: Sequence[Block] = (), **more_json: object) -> None:
    records, review = change.draft.records, change.review
    if as_json:
        result = {
            "saved": bool(records) and not dry_run,
            "records": [{"kind": noun(record.kind), "id": record.subject} for record in records],
            "notes": list(change.remarks),
            "findings": [finding_json(finding) for finding in (review.new_findings if review else ())],
        }
        show_json(result | more_json)
        return
    ending = "This was a dry run: nothing was recorded." if dry_run else "Recorded on this computer."
    show([*change.blocks, *more, *([Paragraph([ending])] if records else [])])


def terrain_of(family: str | None) -> str:
    return (family or "").replace("-", " ")
