"""`vescheck snapshot`."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from vescheck.app.office.recording import recorder
from vescheck.app.snapshots import bundled, handover, vetting
from vescheck.app.snapshots.proposals import Proposal, described
from vescheck.app.workspace import Workspace, local_time
from vescheck.disk import read_capped
from vescheck.errors import InputError, SnapshotError
from vescheck.reports.document import Block, Paragraph, TableBlock, section
from vescheck.snapshot.archive import SUFFIX
from vescheck.snapshot.privacy import private_contents
from vescheck.snapshot.signing import SecretKey
from vescheck.snapshot.trust import Rollback, UnknownSigner, parse_fingerprint
from vescheck.wording import count
from vescheck_desktop.cli.asking import AllowSmaller, DryRun, Yes, at_terminal, password, settle, stamp_json
from vescheck_desktop.cli.output import AsJson, show, show_json
from vescheck_desktop.cli.recording import By

app = typer.Typer(help="Build, verify and hand over signed snapshots.", no_args_is_help=True)

Source = Annotated[str, typer.Argument(metavar="SOURCE", help="A .vessnap file, a folder or a web address.")]
Destination = Annotated[Path, typer.Argument(metavar="DESTINATION", help="A .vessnap file, or a folder.")]
Key = Annotated[
    str | None,
    typer.Option("--key", metavar="KEY", help="The signer's fingerprint, or their minisign public key file."),
]


@app.command()
def verify(source: Source, key: Key = None, as_json: AsJson = False) -> None:
    """Check a snapshot's signature, signer and contents, without taking it in."""
    try:
        stamp = handover.verify(Workspace(), handover.fetch(source), _fingerprint(key)).stamp
    except UnknownSigner as error:
        raise SnapshotError(f"{error} Give it with --key.") from error
    if as_json:
        show_json(stamp_json(stamp))
    else:
        print(f"Verified {described(stamp)} ({stamp.key.fingerprint}).")


@app.command("import")
def import_(
    source: Source,
    key: Key = None,
    go_back: Annotated[bool, typer.Option("--go-back", help="Accept an older snapshot from this signer.")] = False,
    records_only: Annotated[
        bool, typer.Option("--records-only", help="Keep the active snapshot, and take only the office records.")
    ] = False,
    alone: Annotated[bool, typer.Option("--alone", help="Set other signers' snapshots aside.")] = False,
    decline: Annotated[
        list[int] | None, typer.Option(metavar="NO", help="A record to decline, by its number in the review.")
    ] = None,
    why: Annotated[str, typer.Option(metavar="TEXT", help="Why they are declined.")] = "",
    by: By = "",
    yes: Yes = False,
    dry_run: DryRun = False,
    smaller: AllowSmaller = False,
    as_json: AsJson = False,
) -> None:
    """Review a snapshot, or work sent from the field, and take it in. A folder's snapshots are taken in turn."""
    workspace, fingerprint = Workspace(), _fingerprint(key)
    results: list[dict[str, object]] = []
    sources = handover.sources_at(workspace, source, fingerprint)
    if len(sources) > 1 and (alone or decline):
        raise InputError(f"{source} holds several snapshots. With --alone or --decline, name one of them.")
    for each in sources:
        propose = partial(handover.propose_import, go_back=go_back, records_only=records_only, alone=alone)
        try:
            proposal = _with_signer_known(
                partial(propose, workspace, handover.fetch(each)), fingerprint, asking=not yes
            )
        except SnapshotError as error:
            if not (results and isinstance(error.__cause__, UnknownSigner)):
                raise
            print(f"Passed over {Path(each).name}, whose signer this computer does not trust.", file=sys.stderr)
            continue
        if decline:
            places = [number - 1 for number in decline]
            proposal = vetting.with_declined(workspace, proposal, places, by or recorder(workspace), why)
        results.append(settle(workspace, proposal, yes=yes, dry_run=dry_run, smaller=smaller, as_json=as_json))
    if as_json:
        show_json(results[-1] | ({"earlier": results[:-1]} if results[:-1] else {}))


@app.command()
def send(destination: Destination, by: By = "", as_json: AsJson = False) -> None:
    """Write what was recorded on this computer, for the office to vet. It needs no key or password."""
    workspace = Workspace()
    records, path = handover.send_work(workspace, by or recorder(workspace), destination)
    if as_json:
        show_json({"records": records, "path": str(path)})
    else:
        print(f"Wrote {count(records, 'record')} to {path}. Anyone who has the file can read it.")


@app.command()
def export(
    destination: Destination,
    web: Annotated[bool, typer.Option("--web", help="For a web folder: leave out what is private.")] = False,
    surveys: Annotated[
        bool | None, typer.Option("--surveys/--no-surveys", help="The firm's own surveys and drilling results.")
    ] = None,
    knowledge: Annotated[bool | None, typer.Option("--knowledge/--no-knowledge", help="Knowledge Base text.")] = None,
    as_json: AsJson = False,
) -> None:
    """Sign the data in use with the office key, for other computers to import."""
    workspace = Workspace()
    library = workspace.open_library()
    surveys, knowledge = (not web if ticked is None else ticked for ticked in (surveys, knowledge))
    if web and destination.suffix.lower() != SUFFIX:
        destination /= handover.FOLDER_FILE
    stamp, path = handover.export(workspace, library, destination, password, surveys=surveys, knowledge=knowledge)
    private = private_contents(library.reference.parts)
    held = [*(private.surveys if surveys else ()), *(private.knowledge if knowledge else ())]
    left_out = [*(() if surveys else private.surveys), *(() if knowledge else private.knowledge)]
    notices = list(library.edition.notices)
    if as_json:
        show_json({**stamp_json(stamp), "path": str(path), "private": held, "left_out": left_out, "warnings": notices})
        return
    print(f"Wrote {described(stamp)}, to {path}.\nFingerprint, to give by phone or in person: {stamp.key.fingerprint}")
    blocks: list[Block] = [Paragraph([notice]) for notice in notices]
    blocks += section("Private, and readable by anyone who has the file", [[line] for line in held])
    show([*blocks, *section("Left out", [[line] for line in left_out])])


@app.command("list")
def list_(as_json: AsJson = False) -> None:
    """List the snapshots on this computer, newest first."""
    workspace = Workspace()
    stored, notices = workspace.snapshots.listing(), workspace.snapshots.open_active()[1]
    if as_json:
        snapshots = [
            {**stamp_json(one.stamp), "active": one.active, "trusted": one.trusted, "adds": one.beside}
            for one in stored
        ]
        show_json({"snapshots": snapshots, "warnings": notices})
        return
    rows = [
        [
            [each.stamp.id[:12]],
            [f"{each.stamp.created_at.astimezone():%Y-%m-%d %H:%M}"],
            [each.stamp.signer],
            [each.state],
        ]
        for each in stored
    ]
    show([TableBlock(("Snapshot", "Made", "Signed by", "State"), rows), *(Paragraph([notice]) for notice in notices)])


@app.command()
def use(
    snapshot: Annotated[str, typer.Argument(metavar="ID", help="The start of an id from the list, or “bundled”.")],
    as_json: AsJson = False,
) -> None:
    """Switch to a stored snapshot, even an older one."""
    store = Workspace().snapshots
    stamp = store.use(store.find(snapshot))
    if as_json:
        show_json(stamp_json(stamp))
    else:
        print(f"Now using {described(stamp)}.")


@app.command()
def build(
    sources: Annotated[
        Path, typer.Option(metavar="FOLDER", show_default=False, help="Other text sources.")
    ] = bundled.SOURCES,
    output: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Write here, with the public key beside it, instead of replacing the bundled snapshot.",
        ),
    ] = None,
    key: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="A minisign secret key. Without it, a fresh key signs once and is forgotten."
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Make the bundled snapshot from its text sources."""
    secret = SecretKey.unlock(read_capped(key, bundled.MAX_KEY_BYTES), password()) if key else SecretKey.generate()
    public_key = output.with_name(f"{output.name}.pub") if output else bundled.PUBLIC_KEY
    stamp = bundled.build(sources, output or bundled.SNAPSHOT, public_key, secret, local_time())
    if as_json:
        show_json(stamp_json(stamp))
    else:
        print(f"Wrote snapshot {stamp.id[:12]} to {output or bundled.SNAPSHOT}, and its public key to {public_key}.")


def _with_signer_known(propose: Callable[[str | None], Proposal], fingerprint: str | None, *, asking: bool) -> Proposal:
    while True:
        try:
            return propose(fingerprint)
        except UnknownSigner as error:
            if not (asking and at_terminal()):
                raise SnapshotError(f"{error} Give it with --key.") from error
            print(error, file=sys.stderr)
            fingerprint = typer.prompt("Fingerprint", err=True)
        except Rollback as error:
            raise SnapshotError(f"{error} To do that, add --go-back.") from error


def _fingerprint(key: str | None) -> str | None:
    if key is None:
        return None
    try:
        return parse_fingerprint(key)
    except InputError as error:
        try:
            return bundled.read_public_key(Path(key)).fingerprint
        except SnapshotError as unreadable:
            raise InputError(f"--key is neither a fingerprint nor a key file. {error} {unreadable}") from error
