"""`vescheck survey borehole` and `vescheck survey track`."""

from dataclasses import replace
from typing import Annotated, Literal

import typer

from vescheck.app.job_steps import point_named
from vescheck.app.jobs import Jobs
from vescheck.app.library import Library
from vescheck.app.office.boreholes import BoreholeForm, record_borehole
from vescheck.app.records import Draft
from vescheck.app.workspace import Workspace
from vescheck.errors import InputError
from vescheck.reference.drilling import Water
from vescheck.reports.drilling import track_record_blocks, track_record_json
from vescheck.rules.track_record import track_records
from vescheck_desktop.cli.asking import DryRun
from vescheck_desktop.cli.output import AsJson, show, show_json
from vescheck_desktop.cli.recording import By, record_edit


def borehole(
    name: str,
    outcome: Literal["productive", "dry"],
    dated: Annotated[str, typer.Option("--date", metavar="DATE", help="When it was drilled.")],
    station: Annotated[str, typer.Option(metavar="NAME", help="The station that it was drilled at.")] = "",
    area: Annotated[str, typer.Option(metavar="NAME", help="The area that it is in.")] = "",
    at: Annotated[
        str, typer.Option(metavar="LAT,LON", help="Degrees, UTM or a belt. WGS 84 unless it says Minna.")
    ] = "",
    job: Annotated[str, typer.Option("--job", metavar="JOB", help="The job that sited it.")] = "",
    point: Annotated[str, typer.Option(metavar="NAME", help="That job's point, whose prediction is kept.")] = "",
    depth: Annotated[str, typer.Option(metavar="METRES", help="The drilled depth.")] = "",
    log: Annotated[str, typer.Option(metavar="TEXT", help="As in '0-2 topsoil; 2-12 clay; 12-40 sand'.")] = "",
    strikes: Annotated[str, typer.Option(metavar="METRES", help="Where water was struck: '18, 32'.")] = "",
    static_level: Annotated[str, typer.Option(metavar="METRES", help="The water's depth at rest.")] = "",
    flow: Annotated[str, typer.Option("--yield", metavar="L/S", help="Or with a unit: '9 m3/h'.")] = "",
    conductivity: Annotated[str, typer.Option(metavar="µS/CM", help="Or with a unit: '1.2 mS/cm'.")] = "",
    water_test: Annotated[str, typer.Option(metavar="TEXT", help="What the laboratory found.")] = "",
    water: Annotated[Water | None, typer.Option(help="The test's result.")] = None,
    by: By = "",
    dry_run: DryRun = False,
    as_json: AsJson = False,
) -> None:
    """Record what drilling found. It changes no verdict, but a dry hole or bad water is a warning nearby."""

    def edit(library: Library, draft: Draft) -> list[str]:
        start = _at_point(library, job, point) if job or point else BoreholeForm()
        form = replace(
            start,
            name=name,
            outcome=outcome,
            drilled_on=dated,
            position=at or start.position,
            station=station and library.places.station(station).id,
            area=library.places.area(area).id if area else start.area,
            depth=depth,
            log=log,
            strikes=strikes,
            static_level=static_level,
            flow=flow,
            conductivity=conductivity,
            water_test=water_test,
            water=water or "",
        )
        return record_borehole(library, draft, form)

    record_edit(edit, by, dry_run, as_json)


def track(as_json: AsJson = False) -> None:
    """Show how predictions have fared against drilling, by setting."""
    records = track_records(Workspace().open_library().reference)
    if as_json:
        show_json({"settings": [track_record_json(record) for record in records]})
    else:
        show(track_record_blocks(records))


def _at_point(library: Library, job: str, point: str) -> BoreholeForm:
    if not (job and point):
        raise InputError("Give both --job and --point, or neither.")
    jobs = Jobs(Workspace(), library)
    assessment = jobs.assessed(jobs.store.find(job))
    point_id = point_named(assessment.job, point).id
    return BoreholeForm.at_point(assessment.job, next(one for one in assessment.candidates if one.id == point_id))
