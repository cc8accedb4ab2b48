"""What the commands that change the snapshot ask of a person, and how a script answers instead."""

import os
import sys
from typing import Annotated

import typer

from vescheck.app.snapshots.proposals import Proposal, apply, described
from vescheck.app.workspace import Workspace
from vescheck.errors import Cancelled, InputError
from vescheck.reports.reviews import review_summary
from vescheck.snapshot.archive import Stamp
from vescheck_desktop.cli.output import show

PASSWORD_VARIABLE = "VESCHECK_KEY_PASSWORD"

Yes = Annotated[bool, typer.Option("--yes", help="Apply without asking.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Show the review and change nothing.")]
AllowSmaller = Annotated[bool, typer.Option("--allow-smaller", help="Accept a much smaller result.")]


def at_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def password(*, new: bool = False) -> str:
    if PASSWORD_VARIABLE in os.environ:
        return os.environ[PASSWORD_VARIABLE]
    if not at_terminal():
        raise InputError(f"The signing key's password is needed: set {PASSWORD_VARIABLE}, or run this at a terminal.")
    return str(
        typer.prompt(
            "Signing key's password", "", hide_input=True, confirmation_prompt=new, show_default=False, err=True
        )
    )


def stamp_json(stamp: Stamp) -> dict[str, object]:
    return {
        "id": stamp.id,
        "sequence": stamp.sequence,
        "created_at": stamp.created_at.isoformat(),
        "signer": stamp.signer,
        "fingerprint": stamp.key.fingerprint,
    }


def settle(
    workspace: Workspace, proposal: Proposal, *, yes: bool, dry_run: bool, smaller: bool, as_json: bool
) -> dict[str, object]:
    """Show the review, get a yes, and apply it. Returns what `--json` is to print."""
    review, stamp = proposal.review, proposal.base.snapshot.stamp
    applying = proposal.action != "nothing" and not dry_run
    if not as_json:
        show(proposal.blocks)
    if applying:
        asking = at_terminal() and not as_json
        if review.much_smaller and not smaller:
            agree("The result is much smaller than what is in use.", "--allow-smaller", asking and not yes)
        elif not yes:
            agree("Nothing has been applied yet.", "--yes", asking)
        stamp = apply(workspace, proposal, password, smaller=True)
    if not as_json:
        print(f"\n{'Now' if applying else 'Still'} using {described(stamp)}.")
    offers = [
        {"what": one.what, "by": one.by, "why": one.why, "effect": one.effect, "declined": one.is_declined}
        for one in proposal.offers
    ]
    return {
        "applied": applying,
        "snapshot": stamp_json(stamp),
        "summary": review_summary(review),
        "changes": [change._asdict() for change in review.changes],
        "much_smaller": review.much_smaller,
        "warnings": list(proposal.warnings),
        **({"records": offers} if offers else {}),
    }


def agree(state: str, flag: str, asking: bool) -> None:
    if not asking:
        raise InputError(f"{state} To apply it, run this again with {flag}.")
    if not typer.confirm(f"\n{state} Apply it?", err=True):
        raise Cancelled
