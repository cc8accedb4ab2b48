"""`vescheck sync` and `vescheck doctor`."""

from dataclasses import asdict, replace
from typing import Annotated

import typer

from vescheck.app.snapshots import syncing
from vescheck.app.workspace import Workspace
from vescheck.reports.runs import printable
from vescheck.sync.connection import Connection
from vescheck.sync.errors import SyncError
from vescheck.sync.secrets import SANITY_TOKEN
from vescheck_desktop.cli.asking import AllowSmaller, DryRun, Yes, at_terminal, settle
from vescheck_desktop.cli.output import AsJson, show_json

Project = Annotated[str | None, typer.Option(metavar="ID", help="The Sanity project.")]
Dataset = Annotated[str | None, typer.Option(metavar="NAME", help="Its dataset.")]
DataUrl = Annotated[str | None, typer.Option(metavar="URL", help="A Context MCP endpoint with groq_query.")]
KnowledgeUrl = Annotated[str | None, typer.Option(metavar="URL", help="A second endpoint, for the Knowledge Base.")]
KnowledgeBase = Annotated[str | None, typer.Option(metavar="ID", help="The Knowledge Base, if there are several.")]


def sync(
    project: Project = None,
    dataset: Dataset = None,
    data_url: DataUrl = None,
    knowledge_url: KnowledgeUrl = None,
    knowledge_base: KnowledgeBase = None,
    offline: Annotated[
        bool, typer.Option("--offline", help="Take in only the newer data that came with this release.")
    ] = False,
    yes: Yes = False,
    dry_run: DryRun = False,
    smaller: AllowSmaller = False,
    as_json: AsJson = False,
) -> None:
    """Fetch the reference data from Sanity, review what would change, and apply it."""
    workspace = Workspace()
    if offline:
        proposal = syncing.propose_release(workspace)
    else:
        connection = _connect(workspace, project, dataset, data_url, knowledge_url, knowledge_base)
        proposal = syncing.propose_sync(workspace, connection)
    result = settle(workspace, proposal, yes=yes, dry_run=dry_run, smaller=smaller, as_json=as_json)
    if as_json:
        show_json(result)


def doctor(
    project: Project = None,
    dataset: Dataset = None,
    data_url: DataUrl = None,
    knowledge_url: KnowledgeUrl = None,
    knowledge_base: KnowledgeBase = None,
    as_json: AsJson = False,
) -> None:
    """Test the connection to Sanity, showing each query and reply with the token removed."""
    workspace = Workspace()
    connection = _connect(workspace, project, dataset, data_url, knowledge_url, knowledge_base)
    report = syncing.examine_connection(workspace, connection)
    if as_json:
        show_json({"ok": report.ok, **asdict(report)})
    else:
        print(printable(report.text()), end="")
    if failed := next((check for check in report.checks if not check.ok), None):
        raise SyncError(f"{failed.name}: {failed.summary}")


def _connect(workspace: Workspace, *given: str | None) -> Connection:
    """The window's connection, with what the flags change for this run."""
    names = ("project", "dataset", "data_url", "knowledge_url", "knowledge_base")
    changes = {name: value for name, value in zip(names, given, strict=True) if value is not None}
    connection = replace(syncing.saved_connection(workspace), **changes)
    if connection.needs_token and at_terminal() and not workspace.secrets.get(SANITY_TOKEN):
        workspace.secrets.set(SANITY_TOKEN, typer.prompt("Organization token", hide_input=True, err=True))
    return connection
