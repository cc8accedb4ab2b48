"""`vescheck check-report`."""

from pathlib import Path
from typing import Annotated

import typer

from vescheck.app.drafts import check_file
from vescheck.app.workspace import Workspace
from vescheck.reports.answers import edition_in_words
from vescheck.reports.document import Paragraph
from vescheck.reports.drafts import draft_blocks, draft_json
from vescheck_desktop.cli.output import AsJson, show, show_json


def check_report(
    file: Annotated[Path, typer.Argument(help="The draft: .docx, .pdf, .md or .txt.")], as_json: AsJson = False
) -> None:
    """Check each resistivity, depth, thickness and curve label in a draft against its station's record."""
    library = Workspace().open_library()
    result = check_file(library, file)
    if as_json:
        show_json(draft_json(result))
    else:
        show([*draft_blocks(result), Paragraph([f"{edition_in_words(library.edition)}."], "quiet")])
