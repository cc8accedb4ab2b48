"""`vescheck survey`: the office's own records. Each change prints its review, and `--dry-run` stops there."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

import typer

from vescheck.app.jobs import Jobs
from vescheck.app.library import Library
from vescheck.app.office import corrections, settling
from vescheck.app.office.areas import NEEDS_SETTING, AreaForm, position_of
from vescheck.app.office.duplicates import find_source
from vescheck.app.office.forms import NEEDS_AQUIFER, NEEDS_TABLE, BoreholeForm, RangeForm, SourceForm
from vescheck.app.office.layer_tables import DEEPEST, NO_AQUIFER, StationEntry, entries_of
from vescheck.app.office.on_record import find_record, noun, on_record
from vescheck.app.office.promotion import find_job, job_entries, job_source
from vescheck.app.office.recording import Edit, prepare, recorder, save
from vescheck.app.office.surveys import Survey, WouldReplace, add_survey
from vescheck.app.records import Draft
from vescheck.app.workspace import Workspace
from vescheck.errors import InputError
from vescheck.files.sheets.layer_table import TEMPLATE
from vescheck.parsing.typed import parse_whole_number
from vescheck.reference.areas import ExtentKind
from vescheck.reference.stations import Water
from vescheck.reports.as_json import finding_json
from vescheck.reports.document import Block, Paragraph, TableBlock, section
from vescheck.wording import folded, number, quoted
from vescheck_desktop.cli.asking import AllowSmaller, DryRun
from vescheck_desktop.cli.output import AsJson, show, show_json
from vescheck_desktop.cli.reading import (
    ColumnsFlag,
    DatumFlag,
    DecimalMarkFlag,
    LengthUnitFlag,
    ZoneFlag,
    read_answering,
)

app = typer.Typer(help="Add surveys, settle conflicts and record boreholes.", no_args_is_help=True)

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
Detail = Annotated[str, typer.Option(metavar="TEXT", help="For a new paper's citation.")]
_FLAGS = {NEEDS_AQUIFER: "--aquifer", NEEDS_TABLE: "--printed-in", NEEDS_SETTING: "--setting"}


@app.command()
def add(
    area: Annotated[str, typer.Option(metavar="NAME", help="An area in the library, or a new one.")],
    file: Annotated[Path | None, typer.Argument(help="A layer table, long or wide.")] = None,
    job: Annotated[str, typer.Option(metavar="SITE", help="Instead of a file, this job's soundings.")] = "",
    span: Annotated[
        tuple[str, str] | None, typer.Option("--range", metavar="LOW HIGH", help="Instead of a file, a bare range.")
    ] = None,
    soundings: Annotated[str, typer.Option(metavar="N", help="How many soundings the range covers.")] = "",
    source: Annotated[str, typer.Option(metavar="NAME", help="A source in the library: DOI, title or citation.")] = "",
    own: Annotated[bool, typer.Option("--own", help="The new source is the firm's own work, not a paper.")] = False,
    title: Annotated[str, typer.Option(metavar="TEXT", help="The new source's title.")] = "",
    authors: Annotated[str, typer.Option(metavar="NAMES", help="Its authors, or the firm.")] = "",
    dated: Annotated[str, typer.Option("--date", metavar="YEAR|DATE", help="Its figures count from then.")] = "",
    doi: Detail = "",
    journal: Detail = "",
    volume: Detail = "",
    issue: Detail = "",
    pages: Detail = "",
    setting: SettingName = "",
    state: State = "",
    lga: Lga = "",
    family: Family = None,
    extent: Extent = None,
    printed_in: Annotated[str, typer.Option(metavar="TABLE", help="Where the file does not say: 'Table 2'.")] = "",
    page: Annotated[str, typer.Option(metavar="N", help="The page of the paper's PDF.")] = "",
    aquifer: Annotated[str, typer.Option(metavar="N|deepest|none", help="Where the file names no aquifer.")] = "",
    inferred: Annotated[
        bool, typer.Option("--inferred", help="--aquifer is your inference, not the source's.")
    ] = False,
    may_replace: Annotated[bool, typer.Option("--replace", help="Correct this source's same-named stations.")] = False,
    columns: ColumnsFlag = None,
    length_unit: LengthUnitFlag = None,
    decimal_mark: DecimalMarkFlag = None,
    zone: ZoneFlag = None,
    datum: DatumFlag = None,
    by: By = "",
    dry_run: DryRun = False,
    as_json: AsJson = False,
) -> None:
    """Add a layer table, a job's soundings or a bare range. What the library already holds is left out."""
    if sum(map(bool, (file, job, span))) != 1:
        raise typer.BadParameter("give exactly one of FILE, --job and --range.")
    if source and any((own, title, authors, dated, doi, journal, volume, issue, pages)):
        raise typer.BadParameter("give --source, or describe a new source, but not both.")
    if (inferred and not aquifer) or (soundings and not span):
        raise typer.BadParameter("--inferred goes with --aquifer, and --soundings with --range.")
    if (zone or datum) and not file:
        raise typer.BadParameter("--zone and --datum describe a FILE.")
    form = SourceForm("own" if own else "paper", title, authors, dated, journal, volume, issue, pages, doi)
    area_form = AreaForm(area, setting, state, lga, family=_terrain(family), extent=extent or "")
    library = Workspace().open_library()
    entries: list[StationEntry] = []
    warnings: tuple[str, ...] = ()
    if file:
        contents = read_answering(
            file,
            keeps_positions=True,
            near=position_of(library, area_form),
            columns=columns,
            length_unit=length_unit,
            decimal_mark=decimal_mark,
            zone=zone,
            datum=datum,
        )
        entries, warnings = entries_of(contents, file.stem), contents.warnings
    elif job:
        entries, known = _promoted(job)
        form = SourceForm("own", title or known.title, authors or known.authors, dated or known.dated)

    def edit(library: Library, draft: Draft) -> list[str]:
        survey = Survey(
            find_source(library.reference, source) if source else form,
            _known_area(library, area_form),
            _with_aquifers(entries, aquifer, inferred),
            RangeForm(*span, soundings, printed_in, page) if span else None,
            printed_in,
            page,
        )
        try:
            return [*warnings, *add_survey(library, draft, survey, may_replace=may_replace)]
        except WouldReplace as error:
            raise InputError(f"{error} Give --replace to correct them, or rename them in the file.") from error
        except InputError as error:
            flag = next((flag for opening, flag in _FLAGS.items() if opening in str(error)), None)
            raise InputError(f"{error} Use {flag}." if flag else str(error)) from error

    _record(edit, by, dry_run, as_json, library=library)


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

    _record(edit, by, dry_run, as_json, smaller=smaller)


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
            form = replace(form, setting=setting or old.setting, family=_terrain(family))
        return corrections.describe_area(library, draft, area.id, form)

    _record(edit, by, dry_run, as_json)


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
    _record(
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

    _record(edit, by, dry_run, as_json)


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

    _record(edit, by, dry_run, as_json)


@app.command()
def withdraw(record: RecordId, why: Why, by: By = "", dry_run: DryRun = False, as_json: AsJson = False) -> None:
    """End an erratum or a decision today. It stays in the history."""
    _record(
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

    _record(edit, by, dry_run, as_json)


@app.command()
def borehole(
    name: str,
    outcome: Literal["productive", "dry"],
    dated: Annotated[str, typer.Option("--date", metavar="DATE", help="When it was drilled.")],
    station: Annotated[str, typer.Option(metavar="NAME", help="The station that it was drilled at.")] = "",
    area: Annotated[str, typer.Option(metavar="NAME", help="The area that it is in.")] = "",
    at: Annotated[
        str, typer.Option(metavar="LAT,LON", help="Degrees, UTM or a belt. WGS 84 unless it says Minna.")
    ] = "",
    depth: Annotated[str, typer.Option(metavar="METRES", help="The drilled depth.")] = "",
    flow: Annotated[str, typer.Option("--yield", metavar="L/S", help="Or with a unit: '9 m3/h'.")] = "",
    water_test: Annotated[str, typer.Option(metavar="TEXT", help="What the laboratory found.")] = "",
    water: Annotated[Water | None, typer.Option(help="The test's result.")] = None,
    by: By = "",
    dry_run: DryRun = False,
    as_json: AsJson = False,
) -> None:
    """Record what drilling found. It changes no verdict, but a dry hole or bad water is a warning nearby."""

    def edit(library: Library, draft: Draft) -> None:
        places = (station and library.places.station(station).id, area and library.places.area(area).id)
        form = BoreholeForm(name, outcome, dated, at, *places, depth, flow, water_test, water or "")
        corrections.record_borehole(library, draft, form)

    _record(edit, by, dry_run, as_json)


def _record(
    edit: Edit, by: str, dry_run: bool, as_json: bool, *, smaller: bool = True, library: Library | None = None
) -> None:
    workspace = Workspace()
    change = prepare(workspace, library or workspace.open_library(), by or recorder(workspace), edit)
    records, review = change.draft.records, change.review
    if not dry_run:
        if review and review.much_smaller and not smaller:
            before, after = map(number, review.stations)
            raise InputError(f"That would leave {after} of {before} stations. Give --allow-smaller if that is meant.")
        save(workspace, change)
    if as_json:
        result = {
            "saved": bool(records) and not dry_run,
            "records": [{"kind": noun(record.kind), "id": record.subject} for record in records],
            "notes": list(change.remarks),
            "findings": [finding_json(finding) for finding in (review.new_findings if review else ())],
        }
        show_json(result)
        return
    ending = "This was a dry run: nothing was recorded." if dry_run else "Recorded on this computer."
    show([*change.blocks, *([Paragraph([ending])] if records else [])])


def _promoted(job: str) -> tuple[list[StationEntry], SourceForm]:
    workspace = Workspace()
    jobs = Jobs(workspace, workspace.open_library())
    found = jobs.interpreted(find_job(jobs.store, job))
    return job_entries(found), job_source(found)


def _terrain(family: str | None) -> str:
    return (family or "").replace("-", " ")


def _known_area(library: Library, form: AreaForm) -> AreaForm | str:
    """A bare name is an area in the library if it is the whole name of just one."""
    areas = library.reference.areas.values()
    named = [area for area in areas if folded(form.name) in map(folded, (area.name, *area.aliases))]
    if len(named) != 1:
        return form
    return (
        named[0].id
        if form == AreaForm(form.name)
        else replace(form, setting=form.setting or named[0].setting_name or "")
    )


def _with_aquifers(entries: list[StationEntry], aquifer: str, inferred: bool) -> list[StationEntry]:
    """Taking the deepest layer is always an inference."""
    if not aquifer:
        return entries
    words = {"deepest": DEEPEST, "none": NO_AQUIFER}
    layer = words[aquifer] if aquifer in words else parse_whole_number(aquifer, "aquifer's layer")
    inferred = inferred or layer == DEEPEST
    return [entry if entry.aquifer_layer else entry.with_aquifer(layer, inferred=inferred) for entry in entries]
