"""`vescheck survey add`."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated, Any

import typer

from vescheck.app.inbox.items import Edits
from vescheck.app.jobs import Jobs
from vescheck.app.library import Library
from vescheck.app.office.areas import AreaForm, known_area, placed, position_of
from vescheck.app.office.duplicates import find_source, positions_of
from vescheck.app.office.forms import RangeForm, SourceForm
from vescheck.app.office.layer_tables import StationEntry, entries_of, with_aquifers
from vescheck.app.office.promotion import find_job, job_entries, job_source
from vescheck.app.office.surveys import Survey, add_survey
from vescheck.app.records import Draft
from vescheck.app.workspace import Workspace
from vescheck.earth.position import Position
from vescheck.earth.setting import Setting
from vescheck.files.read_stations import is_document
from vescheck_desktop.cli.asking import DryRun
from vescheck_desktop.cli.output import AsJson
from vescheck_desktop.cli.reading import (
    ColumnsFlag,
    DatumFlag,
    DecimalMarkFlag,
    LengthUnitFlag,
    ZoneFlag,
    options_from,
    read_answering,
)
from vescheck_desktop.cli.recording import By, Extent, Family, Lga, SettingName, State, record_edit, terrain_of
from vescheck_desktop.cli.survey_documents import add_document, add_folder, with_its_remedy

Detail = Annotated[str, typer.Option(metavar="TEXT", help="For a new paper's citation.")]
_TAKEN_FOR_A_PAPER = "It is recorded as a paper, so any export may hold it. For the firm's own work, give --own."


def add(
    file: Annotated[
        Path | None, typer.Argument(help="A layer table, a PDF, a Word file, or a folder of those two.")
    ] = None,
    area: Annotated[str, typer.Option(metavar="NAME", help="An area in the library, or a new one.")] = "",
    job: Annotated[str, typer.Option(metavar="SITE", help="Instead of a file, this job's soundings.")] = "",
    span: Annotated[
        tuple[str, str] | None, typer.Option("--range", metavar="LOW HIGH", help="Instead of a file, a bare range.")
    ] = None,
    soundings: Annotated[str, typer.Option(metavar="N", help="How many soundings the range covers.")] = "",
    source: Annotated[str, typer.Option(metavar="NAME", help="A source in the library: DOI, title or citation.")] = "",
    own: Annotated[bool, typer.Option("--own", help="The new source is the firm's own work, not a paper.")] = False,
    published: Annotated[bool, typer.Option("--published", help="It is a paper, which any export may hold.")] = False,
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
    aquifer: Annotated[
        str, typer.Option(metavar="N|deepest|suggested|none", help="Where the file names no aquifer.")
    ] = "",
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
    """Add a layer table, documents, a job's soundings or a bare range. What the library holds is left out."""
    if sum(map(bool, (file, job, span))) != 1:
        raise typer.BadParameter("give exactly one of FILE, --job and --range.")
    if source and any((own, published, title, authors, dated, doi, journal, volume, issue, pages)):
        raise typer.BadParameter("give --source, or describe a new source, but not both.")
    if (inferred and not aquifer) or (soundings and not span):
        raise typer.BadParameter("--inferred goes with --aquifer, and --soundings with --range.")
    if (zone or datum) and not file:
        raise typer.BadParameter("--zone and --datum describe a FILE.")
    if own and published:
        raise typer.BadParameter("give --own or --published, but not both.")
    form = SourceForm(
        "own" if own else "paper" if published else "", title, authors, dated, journal, volume, issue, pages, doi
    )
    area_form = AreaForm(area, setting, state, lga, family=terrain_of(family), extent=extent or "")
    answers = {
        "columns": columns,
        "length_unit": length_unit,
        "decimal_mark": decimal_mark,
        "zone": zone,
        "datum": datum,
    }
    library = Workspace().open_library()
    if file and (file.is_dir() or is_document(file)):
        if printed_in or page:
            raise typer.BadParameter(
                "a document gives its own tables and pages, so it takes no --printed-in or --page."
            )
        edits = Edits(
            source=_given(form),
            known_source=find_source(library.reference, source) if source else "",
            area=_given(area_form),
            answers=options_from(**answers).answers,
            aquifer=aquifer,
            aquifers_stated=not inferred,
        )
        (add_folder if file.is_dir() else add_document)(library, file, edits, by, dry_run, as_json, may_replace)
        return
    if not area:
        raise typer.BadParameter("give --area.")
    entries, warnings = _read(file, position_of(library, area_form), answers) if file else ([], [])
    if job:
        entries, known = _promoted(job)
        form = SourceForm("own", title or known.title, authors or known.authors, dated or known.dated)
    warnings += [] if source or form.kind or doi else [_TAKEN_FOR_A_PAPER]
    survey = Survey(
        find_source(library.reference, source) if source else replace(form, kind=form.kind or "paper"),
        known_area(library.reference, area_form),
        with_aquifers(entries, aquifer, _setting_of(library, area_form, entries), inferred=inferred),
        RangeForm(*span, soundings, printed_in, page) if span else None,
        printed_in,
        page,
    )

    def edit(library: Library, draft: Draft) -> list[str]:
        with with_its_remedy():
            return [*warnings, *add_survey(library, draft, survey, may_replace=may_replace)]

    record_edit(edit, by, dry_run, as_json, library=library)


def _read(file: Path, near: Position | None, answers: dict[str, Any]) -> tuple[list[StationEntry], list[str]]:
    contents = read_answering(file, keeps_positions=True, near=near, **answers)
    return entries_of(contents, file.stem), list(contents.warnings)


def _given(form: SourceForm | AreaForm) -> dict[str, str]:
    return {name: text for name, text in asdict(form).items() if text}


def _setting_of(library: Library, form: AreaForm, entries: Sequence[StationEntry]) -> Setting | None:
    area, reference = known_area(library.reference, form), library.reference
    if isinstance(area, str):
        return reference.areas[area].setting
    return placed(reference, area, positions_of(entries))[0].known_setting(reference)


def _promoted(job: str) -> tuple[list[StationEntry], SourceForm]:
    workspace = Workspace()
    jobs = Jobs(workspace, workspace.open_library())
    found = jobs.interpreted(find_job(jobs.store, job))
    return job_entries(found), job_source(found)
