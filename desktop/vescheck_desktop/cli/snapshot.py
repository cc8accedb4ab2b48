"""`vescheck snapshot`."""

from pathlib import Path
from typing import Annotated

import typer

from vescheck.app import bundled
from vescheck.app.workspace import local_time
from vescheck.disk import read_capped
from vescheck.snapshot.signing import SecretKey
from vescheck_desktop.cli.output import AsJson, show_json

app = typer.Typer(help="Build, verify and hand over signed snapshots.", no_args_is_help=True)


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
    if key is None:
        secret = SecretKey.generate()
    else:
        secret = SecretKey.unlock(
            read_capped(key, bundled.MAX_KEY_BYTES),
            typer.prompt("Password", "", hide_input=True, show_default=False, err=True),
        )
    public_key = output.with_name(f"{output.name}.pub") if output else bundled.PUBLIC_KEY
    stamp = bundled.build(sources, output or bundled.SNAPSHOT, public_key, secret, local_time())
    if as_json:
        show_json({"id": stamp.id, "sequence": stamp.sequence, "fingerprint": stamp.key.fingerprint})
    else:
        print(f"Wrote snapshot {stamp.id[:12]} to {output or bundled.SNAPSHOT}, and its public key to {public_key}.")
