"""`vescheck ask`."""

from typing import Annotated

import typer

from vescheck.app import ask as asking
from vescheck.app.workspace import Workspace
from vescheck.language.ask.parser import refuse_unreadable
from vescheck.reports.answers import answer_blocks
from vescheck.reports.as_json import answer_json
from vescheck_desktop.cli.output import AsJson, AsOf, SettingFlag, show, show_json


def ask(
    text: Annotated[list[str], typer.Argument(metavar="TEXT", help="The question, in English or Nigerian Pidgin.")],
    setting: SettingFlag = None,
    as_of: AsOf = None,
    explain: Annotated[
        bool, typer.Option("--explain", help="Send the answer to the language model that you set up, to explain.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Ask in plain words about a reading, a printed figure, a station or an area."""
    if unknown := [word for word in text if word.startswith("--") and " " not in word]:
        raise typer.BadParameter(f"there is no option {unknown[0]}.")
    question = " ".join(text)
    refuse_unreadable(question)
    workspace = Workspace()
    library = workspace.open_library()
    answer = asking.ask(library, question, as_of, setting)
    if explain:
        from vescheck_desktop.cli.explaining import show_explained  # noqa: PLC0415 (it loads httpx)

        show_explained(workspace, library, answer, as_json=as_json)
    elif as_json:
        show_json(answer_json(answer))
    else:
        show(answer_blocks(answer))
