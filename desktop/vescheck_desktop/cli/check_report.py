"""`vescheck check-report`."""

from pathlib import Path
from typing import Annotated

import typer

from vescheck.app.drafts import check_file, write_comments
from vescheck.app.jobs import Jobs
from vescheck.app.workspace import Workspace
from vescheck.reports.answers import edition_in_words
from vescheck.reports.document import Paragraph
from vescheck.reports.drafts import comments_written, draft_blocks, draft_json
from vescheck_desktop.cli.output import AsJson, show, show_json

_JOB_HELP = "Also check the draft's own points against this job's soundings: its site, or the start of its id."
_COMMENTS_HELP = "Write a copy of the .docx draft here, with the findings as comments."


def check_report(
    file: Annotated[Path, typer.Argument(help="The draft: .docx, .pdf, .md or .txt.")],
    job: Annotated[str | None, typer.Option("--job", metavar="JOB", help=_JOB_HELP)] = None,
    comments: Annotated[Path | None, typer.Option("--comments", metavar="FILE", help=_COMMENTS_HELP)] = None,
    as_json: AsJson = False,
) -> None:
    """Check each resistivity, depth, thickness and curve label in a draft against its station's record."""
    workspace = Workspace()
    library, assessed = workspace.open_library(), None
    if job is not None:
        jobs = Jobs(workspace, library)
        assessed = jobs.assessed(jobs.store.find(job))
    if comments:
        result = write_comments(library, file, comments, job=assessed)
    else:
        result = check_file(library, file, job=assessed)
    if as_json:
        show_json(draft_json(result))
        return
    show([*draft_blocks(result), Paragraph([f"{edition_in_words(library.edition)}."], "quiet")])
    if comments:
        show([Paragraph([comments_written(result, str(comments))])])
