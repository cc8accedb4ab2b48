"""`vescheck publish`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from vescheck.app.publishing import sending
from vescheck.app.publishing.choices import offering_of, ticked
from vescheck.app.publishing.plan import Plan
from vescheck.app.snapshots.syncing import saved_connection
from vescheck.app.workspace import Workspace
from vescheck.reports.document import Paragraph, section
from vescheck.sync.secrets import PROJECT_TOKEN
from vescheck.wording import count
from vescheck_desktop.cli.asking import DryRun, Yes, agree, at_terminal
from vescheck_desktop.cli.output import AsJson, show, show_json
from vescheck_desktop.cli.sync import Dataset, Project


def publish(
    project: Project = None,
    dataset: Dataset = None,
    include: Annotated[
        list[str] | None,
        typer.Option(metavar="ID", help="One of the firm's own records to send as well, or 'own' for them all."),
    ] = None,
    exclude: Annotated[list[str] | None, typer.Option(metavar="ID", help="A record to hold back.")] = None,
    ndjson: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the documents for Sanity's importer instead.")
    ] = None,
    schema: Annotated[bool, typer.Option("--schema", help="Only print the schema for Sanity Studio.")] = False,
    yes: Yes = False,
    dry_run: DryRun = False,
    as_json: AsJson = False,
) -> None:
    """Review the office's records, and send them to the firm's own Sanity dataset."""
    if schema:
        print(sending.STUDIO_SCHEMA.read_text(encoding="utf-8"), end="")
        return
    workspace = Workspace()
    changes = {name: value for name, value in (("project", project), ("dataset", dataset)) if value is not None}
    library, connection = workspace.open_library(), replace(saved_connection(workspace), **changes)
    if ndjson:
        offering = offering_of(library.reference, connection.origin)
        chosen = ticked(offering.choices, include or (), exclude or ())
        left_out = [f"{choice.id}: {choice.title}" for choice in offering.choices if choice.id not in chosen]
        _show_written(0 if dry_run else sending.write_ndjson(offering, chosen, ndjson), ndjson, left_out, as_json)
        return
    connection.check_writable()
    if at_terminal() and not workspace.secrets.get(PROJECT_TOKEN):
        workspace.secrets.set(PROJECT_TOKEN, typer.prompt("Project token", hide_input=True, err=True))
    prospect = sending.look(workspace, library, connection)
    plan = Plan(prospect, ticked(prospect.offering.choices, include or (), exclude or ()))
    _review_and_send(workspace, plan, yes=yes, dry_run=dry_run, as_json=as_json)


def _review_and_send(workspace: Workspace, plan: Plan, *, yes: bool, dry_run: bool, as_json: bool) -> None:
    prospect, sent = plan.prospect, 0
    if not as_json:
        show(plan.blocks)
    if plan.mutations and not dry_run:
        if not yes:
            agree("Nothing has been sent yet.", "--yes", at_terminal() and not as_json)
        sent = sending.send(workspace, plan)
    if not as_json:
        print(f"\nSent {count(sent, 'document')}." if sent else "\nNothing was sent.")
        return
    records = [
        {
            "id": one.id,
            "title": one.title,
            "own": one.is_own,
            "chosen": one.id in plan.ticked,
            "state": prospect.state_of(one),
        }
        for one in prospect.offering.choices
    ]
    review = {"visibility": prospect.visibility, "summary": plan.summary, "conflicts": plan.conflicts}
    show_json({"applied": bool(sent), "documents": sent, "records": records, **review})


def _show_written(documents: int, path: Path, left_out: list[str], as_json: bool) -> None:
    if as_json:
        show_json({"documents": documents, "path": str(path), "left_out": left_out})
        return
    written = f"Wrote {count(documents, 'document')} to {path}." if documents else "Nothing was written."
    warning = "Whoever can read the dataset that you import them into can read them, positions included."
    show(
        [
            Paragraph([f"{written} {warning}"]),
            *section("Left out, unless named with --include", [[one] for one in left_out]),
        ]
    )
