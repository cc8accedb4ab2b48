"""`vescheck history`."""

from typing import Annotated

import typer

from vescheck.app.workspace import Workspace
from vescheck.reports.as_json import conflicts_json
from vescheck.reports.document import Paragraph
from vescheck.reports.findings import history_blocks
from vescheck.wording import count
from vescheck_desktop.cli.output import AsJson, AsOf, show, show_json


def history(
    station: Annotated[str | None, typer.Option(metavar="NAME", help="Only what concerns this station.")] = None,
    as_of: AsOf = None,
    as_json: AsJson = False,
) -> None:
    """Show the conflict history: Knowledge Base issues, errata and the office's decisions."""
    library = Workspace().open_library()
    items = library.history.items(library.day(as_of), [library.places.station(station)] if station else None)
    states = library.history.availability()
    if as_json:
        show_json(conflicts_json(items, states))
        return
    opening = Paragraph([" ".join([f"{count(len(items), 'item')} on record.", *(text for _, text in states)])])
    show([opening, *(block for item in items for block in history_blocks(item))])
