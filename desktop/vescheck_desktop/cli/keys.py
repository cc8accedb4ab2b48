"""`vescheck keys`."""

from typing import Annotated

import typer

from vescheck.app.snapshots.proposals import described
from vescheck.app.workspace import Workspace
from vescheck.reports.document import TableBlock
from vescheck_desktop.cli.asking import password, stamp_json
from vescheck_desktop.cli.output import AsJson, show, show_json

app = typer.Typer(help="The office's signing key, and the signers that this computer trusts.", no_args_is_help=True)


@app.command()
def create(
    name: Annotated[str, typer.Argument(metavar="NAME", help="Your office's name, which laptops will show.")],
    replace: Annotated[bool, typer.Option("--replace", help="Replace a key that is lost or stolen.")] = False,
    as_json: AsJson = False,
) -> None:
    """Create the office's signing key, encrypted with a password."""
    key = Workspace().keys.create(name, password(new=True), replace=replace)
    if as_json:
        show_json({"name": key.name, "fingerprint": key.public.fingerprint, "public_key": key.public.base64})
    else:
        print(f"Created the key of {key.name}.\nFingerprint, to give by phone or in person: {key.public.fingerprint}")


@app.command("list")
def list_(as_json: AsJson = False) -> None:
    """List this computer's own keys and the signers that it trusts."""
    signers = Workspace().keys.signers()
    if as_json:
        show_json({"signers": [signer._asdict() for signer in signers]})
    elif signers:
        rows = [[[name], [fingerprint], ["own key" if own else "trusted"]] for name, fingerprint, own in signers]
        show([TableBlock(("Name", "Fingerprint", "State"), rows)])
    else:
        print("This computer has no key and trusts no signer yet. A signer is accepted at their first import.")


@app.command()
def remove(
    signer: Annotated[str, typer.Argument(metavar="SIGNER", help="A name or fingerprint from the list.")],
    as_json: AsJson = False,
) -> None:
    """Stop trusting a signer. Their snapshots stop being used."""
    workspace = Workspace()
    removed = workspace.keys.remove_signer(signer)
    stamp = workspace.snapshots.open_active()[0].stamp
    if as_json:
        show_json({"name": removed.name, "fingerprint": removed.fingerprint, "snapshot": stamp_json(stamp)})
    else:
        print(f"{removed.name} is no longer trusted. Using {described(stamp)}.")
