"""`vescheck survey`: the office's own records. Each change prints its review, and `--dry-run` stops there."""

from dataclasses import replace
from typing import Annotated, Literal

import typer

from vescheck.app.library import Library
from vescheck.app.office import corrections, settling
from vescheck.app.office.areas import AreaForm
from vescheck.app.office.duplicates import find_source
from vescheck.app.office.forms import SourceForm
from vescheck.app.office.on_record import find_record, on_record
from vescheck.app.records import Draft
from vescheck.app.workspace import Workspace
from vescheck.errors import InputError
from vescheck.files.sheets.layer_table import TEMPLATE
from vescheck.reference.records import SourceBody
from vescheck.reports.document import Block, Paragraph, TableBlock, section
from vescheck.wording import quoted
from vescheck_desktop.cli.asking import AllowSmaller, DryRun
from vescheck_desktop.cli.output import AsJson, show, show_json
from vescheck_desktop.cli.recording import (
    By,
    Extent,
    Family,
    Lga,
    RecordId,
    SettingName,
    State,
    StationName,
    Why,
    record_edit,
    terrain_of,
)
from vescheck_desktop.cli.survey_add import add
from vescheck_desktop.cli.survey_drilling import borehole, track

app = typer.Typer(help="Add surveys, settle conflicts and record boreholes.", no_args_is_help=True)

for command in (add, borehole, track):
    app.command()(command)


@app.command()
def template() -> None:
    """Print a layer table to type over, as CSV."""
    print(TEMPLATE, end="")


@app.command("list")
def list_records(as_json: AsJson = False) -> None:
    """List the office's records, and whatever waits for review."""
    workspace = Workspace()
    library = workspace.open_library()
    records, flags = on_record(library, workspace.draft(library, "")), library.reference.flags
    if as_json:
        listed = [{**record._asdict(), "kind": record.noun} for record in records]
        show_json({"records": listed, "waiting": [{"id": flag.id, "text": flag.text} for flag in flags]})
        return
    rows = [[[one.short_id], [one.noun], [one.name], [one.by], [one.recorded_at[:10]]] for one in records]
    nothing = Paragraph(["The office has recorded nothing yet. Begin with `vescheck survey add`."])
    table: Block = TableBlock(("Id", "Kind", "Name", "By", "On"), rows) if rows else nothing
    show([table, *section("Waiting for review", [[f"{flag.id}: {flag.text}"] for flag in flags])])


@app.command()
def remove(
    record: RecordId, smaller: AllowSmaller = False, by: By = "", dry_run: DryRun = False, as_json: AsJson = False
) -> None:
    """Remove a station, range or borehole, or a source or area with all that it holds."""

    def edit(library: Library, draft: Draft) -> None:
        found = find_record(library, draft, record)
        corrections.remove(library, draft, found.kind, found.id)

    record_edit(edit, by, dry_run, as_json, smaller=smaller)


@app.command("area")
def describe_area(
    name: Annotated[str, typer.Argument(metavar="AREA")],
    setting: SettingName = "",
    state: State = "",
    lga: Lga = "",
    family: Family = None,
    extent: Extent = None,
    by: By = "",
    dry_run: DryRun = False,
    as_json: AsJson = False,
) -> None:
    """Give an area, a synced one included, its setting, state or LGA."""

    def edit(library: Library, draft: Draft) -> list[str]:
        area = library.places.area(name)
        old = AreaForm.of(area)
        form = replace(old, state=state or old.state, lga=lga or old.lga, extent=extent or old.extent)
        if setting or family:
            form = replace(form, setting=setting or old.setting, family=terrain_of(family))
        return corrections.describe_area(library, draft, area.id, form)

    record_edit(edit, by, dry_run, as_json)


@app.command("source")
def describe_source(
    name: Annotated[str, typer.Argument(metavar="SOURCE", help="Its DOI, title or citation.")],
    kind: Annotated[Literal["published", "own"], typer.Argument(help="A paper, or the firm's own work.")],
    by: By = "",
    dry_run: DryRun = False,
    as_json: AsJson = False,
) -> None:
    """Say whose work one of the office's sources is. Exports can leave the firm's own out."""

    def edit(library: Library, draft: Draft) -> None:
        source_id = find_source(library.reference, name)
        form = SourceForm.of(corrections.own_body(draft, SourceBody, source_id))
        corrections.edit_source(library, draft, source_id, replace(form, kind="own" if kind == "own" else "paper"))

    record_edit(edit, by, dry_run, as_json)


@app.command()
def mark(
    station: StationName,
    marks: Annotated[list[str], typer.Argument(help="saline, dry, contaminated or poorly-fitted; or none.")],
    why: Why = "",
    by: By = "",
    dry_run: DryRun = False,
    as_json: AsJson = False,
) -> None:
    """Keep bad ground out of the bands, and have it warn its neighbours."""
    wanted = [] if marks == ["none"] else [name.casefold().replace("-", " ") for name in marks]
    record_edit(
        lambda library, draft: corrections.mark(library, draft, library.places.station(station), wanted, why),
        by,
        dry_run,
        as_json,
    )


@app.command()
def merge(
    station: StationName,
    into: Annotated[str, typer.Option(metavar="STATION", help="The station that stays.")] = "",
    undo: Annotated[bool, typer.Option("--undo", help="Separate what was merged into STATION.")] = False,
    by: By = "",
    dry_run: DryRun = False,
    as_json: AsJson = False,
) -> None:
    """Count two records of one place once."""
    if undo == bool(into):
        raise typer.BadParameter("give either --into or --undo.")

    def edit(library: Library, draft: Draft) -> None:
        if undo:
            corrections.separate(library, draft, library.places.station(station))
        else:
            corrections.merge(draft, library.places.station(station), library.places.station(into))

    record_edit(edit, by, dry_run, as_json)


@app.command()
def settle(
    station: StationName,
    fact: Annotated[str, typer.Argument(help="'layer 3 depth to base', 'aquifer resistivity', 'curve label'...")],
    value: Annotated[str, typer.Argument(help="The value that holds.")],
    who: Annotated[str, typer.Option(metavar="NAME", help="Who decided, or the erratum's author.")],
    why: Why,
    erratum: Annotated[bool, typer.Option("--erratum", help="An author's erratum, not a decision.")] = False,
    dated: Annotated[str, typer.Option("--date", metavar="DATE", help="When. An erratum needs it.")] = "",
    published_in: Annotated[str, typer.Option(metavar="TEXT", help="Where the erratum appeared.")] = "",
    scope: Annotated[Literal["station", "area", "lga", "state", "setting"], typer.Option()] = "station",
    precedence: Annotated[str, typer.Option(metavar="N", help="Among amendments, the higher wins.")] = "",
    by: By = "",
    dry_run: DryRun = False,
    as_json: AsJson = False,
) -> None:
    """Supersede a printed figure by the office's decision or an author's erratum."""
    if published_in and not erratum:
        raise typer.BadParameter("--published-in goes with --erratum.")
    kind = "erratum" if erratum else "decision"
    form = settling.AmendmentForm(kind, value, who, dated, why, scope, precedence, published_in)

    def edit(library: Library, draft: Draft) -> list[str]:
        return settling.settle(library, draft, settling.find_fact(library.places.station(station), fact), form)

    record_edit(edit, by, dry_run, as_json)


@app.command()
def trust(
    station: StationName,
    side: Annotated[Literal["layers", "summary"], typer.Argument(help="Which of the two is right.")],
    who: Annotated[str, typer.Option(metavar="NAME", help="Who decided.")],
    why: Why,
    by: By = "",
    dry_run: DryRun = False,
    as_json: AsJson = False,
) -> None:
    """Settle swapped rows, or a summary that disagrees with its layers, in one decision."""

    def edit(library: Library, draft: Draft) -> list[str]:
        way = settling.way_at(library, library.places.station(station), side)
        return settling.settle_whole(library, draft, way, settling.AmendmentForm(who=who, why=why))

    record_edit(edit, by, dry_run, as_json)


@app.command()
def withdraw(record: RecordId, why: Why, by: By = "", dry_run: DryRun = False, as_json: AsJson = False) -> None:
    """End an erratum or a decision today. It stays in the history."""
    record_edit(
        lambda library, draft: settling.withdraw(draft, find_record(library, draft, record).id, why),
        by,
        dry_run,
        as_json,
    )


@app.command()
def confirm(
    item: Annotated[str, typer.Argument(metavar="ID", help="An id that `survey list` shows as waiting.")],
    by: By = "",
    dry_run: DryRun = False,
    as_json: AsJson = False,
) -> None:
    """Say that a held-out station is right, or that a suspended addition still holds."""

    def edit(library: Library, draft: Draft) -> list[str]:
        for flag in library.reference.flags:
            if flag.id == item:
                return corrections.confirm(draft, flag)
        raise InputError(f"Nothing with the id {quoted(item)} is waiting for review.")

    record_edit(edit, by, dry_run, as_json)
