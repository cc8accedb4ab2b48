"""`vescheck job add`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from vescheck.app.intake.adding import add_batch
from vescheck.app.intake.batch import Batch, read_paths
from vescheck.app.jobs import Jobs
from vescheck.app.soundings import position_of_job
from vescheck.app.workspace import Workspace
from vescheck.errors import InputError
from vescheck.files.sheets.options import ReadOptions
from vescheck.progress import Progress
from vescheck.reports.document import Paragraph
from vescheck.wording import count, listing
from vescheck_desktop.cli.output import AsJson, show, show_json
from vescheck_desktop.cli.reading import (
    AbFlag,
    ArrayFlag,
    ColumnsFlag,
    DatumFlag,
    DecimalMarkFlag,
    LengthUnitFlag,
    MnFlag,
    ZoneFlag,
    options_from,
    with_its_flag,
)


def add(
    job: Annotated[str, typer.Argument(help="The job's site, or the start of its id, as `vescheck job list` shows.")],
    files: Annotated[list[Path], typer.Argument(help="Field sheets, lists of positions and models, or folders.")],
    array: ArrayFlag = None,
    ab: AbFlag = None,
    mn: MnFlag = None,
    length_unit: LengthUnitFlag = None,
    decimal_mark: DecimalMarkFlag = None,
    columns: ColumnsFlag = None,
    zone: ZoneFlag = None,
    datum: DatumFlag = None,
    as_json: AsJson = False,
) -> None:
    """Add sheets, positions and other programs' models to a job, in any order, and interpret the soundings."""
    options = options_from(
        array=array,
        ab=ab,
        mn=mn,
        length_unit=length_unit,
        decimal_mark=decimal_mark,
        columns=columns,
        zone=zone,
        datum=datum,
    )
    workspace = Workspace()
    jobs = Jobs(workspace, workspace.open_library())
    job_id = jobs.store.find(job)
    near = position_of_job(jobs.library, jobs.store.job(job_id))
    outcome = add_batch(jobs.store, job_id, _read(files, replace(options, near=near)))
    points = jobs.interpreted(job_id).points
    unfitted = [point.name for point in points if point.sounding and not point.sounding.interpretation]
    if unfitted:
        outcome.notes.append(f"No model could be fitted to {listing(unfitted)}. Check the readings.")
    if as_json:
        show_json(outcome.as_json() | {"not_interpreted": unfitted})
    else:
        show(Paragraph([line]) for line in outcome.in_full())
    if outcome.refused:
        others = f" And {count(len(outcome.refused) - 1, 'other refusal')}." if outcome.refused[1:] else ""
        raise InputError(outcome.refused[0] + others)


def _read(paths: list[Path], options: ReadOptions) -> Batch:
    """Among several files, `--columns` is only for those whose headings do not say."""
    progress = Progress()
    lone_file = len(paths) == 1 and not paths[0].is_dir()
    batch = read_paths(paths, options if lone_file else replace(options, columns=None), progress)
    if options.columns:
        batch.answer(
            [question for question in batch.questions if question.asked.option == "columns"], options, progress
        )
    for question in batch.questions:
        batch.refuse(question, with_its_flag(question.asked))
    return batch
