"""`vescheck job`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from vescheck.app.backups.backup import back_up
from vescheck.app.backups.restore import restore as restore_backup
from vescheck.app.job_files import export_job, import_job
from vescheck.app.jobs import Jobs, job_store
from vescheck.app.workspace import Workspace
from vescheck.errors import StorageError
from vescheck.progress import Progress
from vescheck.reports.document import Paragraph, TableBlock
from vescheck.reports.runs import printable
from vescheck.wording import day
from vescheck_desktop.cli import job_add
from vescheck_desktop.cli.output import AsJson, SettingFlag, show, show_json

app = typer.Typer(help="Make, show and hand over jobs, and back up or restore all your data.", no_args_is_help=True)
JobName = Annotated[str, typer.Argument(help="The job's site, or the start of its id, as `vescheck job list` shows.")]


@app.command("list")
def list_jobs(as_json: AsJson = False) -> None:
    """List the jobs on this computer, the one changed last first."""
    jobs = job_store(Workspace()).jobs()
    if as_json:
        show_json({"jobs": [job.model_dump(mode="json") for job in jobs]})
        return
    rows = [
        [[job.id[:8]], [job.site], [job.client], [str(job.points)], [day(job.changed_at.astimezone().date())]]
        for job in jobs
    ]
    empty = Paragraph(["There are no jobs yet. Save a check to one in the window, or import a job file."])
    show([TableBlock(("Id", "Site", "Client", "Points", "Changed"), rows, numeric=frozenset({3})) if rows else empty])


@app.command()
def new(
    site: Annotated[str, typer.Argument(help="The site's name, by which the job is found.")],
    place: Annotated[str, typer.Option("--place", metavar="PLACE", help="A town, an LGA or a position.")] = "",
    setting: SettingFlag = None,
    client: Annotated[str, typer.Option("--client", metavar="NAME", help="Whom the work is for.")] = "",
    as_json: AsJson = False,
) -> None:
    """Start a job."""
    from vescheck_desktop.cli import job_steps  # noqa: PLC0415

    job_steps.new(_jobs(), site, place, setting or "", client, as_json)


app.command()(job_add.add)


@app.command("show")
def show_job(job: JobName, as_json: AsJson = False) -> None:
    """Compare a job's points. Only soundings that have no stored fit are inverted."""
    from vescheck_desktop.cli import job_steps  # noqa: PLC0415

    job_steps.show_job(_jobs(), job, as_json)


@app.command()
def accept(
    job: JobName,
    drill: Annotated[str | None, typer.Option(metavar="POINT", help="The point to drill.")] = None,
    reserve: Annotated[
        list[str] | None, typer.Option(metavar="POINT", help="A point to keep in reserve. May be repeated.")
    ] = None,
) -> None:
    """Accept every suggested aquifer, lithology and depth, and the suggested order. What you have said stays."""
    from vescheck_desktop.cli import job_steps  # noqa: PLC0415

    job_steps.accept(_jobs(), job, drill, reserve or ())


@app.command("import")
def import_file(file: Annotated[Path, typer.Argument(help="A .vesjob file.")], as_json: AsJson = False) -> None:
    """Take in a job file. A job that is already here is merged, never doubled."""
    imported = import_job(_jobs(), file)
    if as_json:
        totals = {name: getattr(imported, name) for name in ("clashes", "unverified", "not_reproduced")}
        show_json({"id": imported.job.id, "site": imported.job.site, "changed": imported.changed, **totals})
    else:
        print(imported)


@app.command()
def export(job: JobName, file: Annotated[Path, typer.Argument(help="The .vesjob file to write.")]) -> None:
    """Write a job to one file, for another computer."""
    jobs = _jobs()
    export_job(jobs, jobs.store.find(job), file)
    print(f"Wrote {file}.")


@app.command()
def backup(file: Annotated[Path, typer.Argument(help="The .vesbackup file to write.")]) -> None:
    """Save the whole data folder to one file."""
    made = back_up(Workspace(), file, Progress())
    if made.damage:
        raise StorageError(str(made))
    print(made)


@app.command()
def restore(file: Annotated[Path, typer.Argument(help="A .vesbackup file.")]) -> None:
    """Replace the data folder with all that is whole in a backup. What it replaces is kept."""
    restored = restore_backup(Workspace(), file, Progress())
    print(f"Restored {file}. What it replaced is in {restored.replaced}.")
    if restored.damage:
        print(printable(restored.warning), file=sys.stderr)


def _jobs() -> Jobs:
    workspace = Workspace()
    return Jobs(workspace, workspace.open_library())
