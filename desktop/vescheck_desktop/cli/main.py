"""The `vescheck` command. Each command imports what it needs, so a verdict never waits for the rest."""

import io
import sys
from importlib import import_module

import typer

from vescheck.errors import VesCheckError
from vescheck.reports.runs import printable
from vescheck_desktop import quick_start

COMMANDS = {
    "check": "check:check",
    "ask": "ask:ask",
    "audit": "audit:audit",
    "read": "soundings:read",
    "invert": "soundings:invert",
    "history": "history:history",
    "check-report": "check_report:check_report",
    "job": "job:app",
    "report": "report:report",
    "sync": "sync:sync",
    "doctor": "sync:doctor",
    "snapshot": "snapshot:app",
    "keys": "keys:app",
    "survey": "survey:app",
}
"""Each command's module and its function, or its `typer.Typer` of subcommands."""
# `check "-5 ohm-m"` is a negative value to refuse by name, not a run of short options.
_TAKES_A_MINUS = {"ignore_unknown_options": True, "help_option_names": ["--help"]}


def build_app(wanted: str | None = None) -> typer.Typer:
    """With `wanted`, the other commands are not even imported."""
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_root)
    for name in [wanted] if wanted in COMMANDS else COMMANDS:
        module, _, attribute = COMMANDS[name].partition(":")
        command = getattr(import_module(f"{__package__}.{module}"), attribute)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name, context_settings=_TAKES_A_MINUS if name in ("check", "ask") else None)(command)
    return app


def _show_version(wanted: bool) -> None:
    if wanted:
        from vescheck import __version__

        print(f"VES Check {__version__}")
        raise typer.Exit


def _root(
    _: bool = typer.Option(False, "--version", callback=_show_version, is_eager=True, help="Show the version."),
) -> None:
    """Is this aquifer resistivity normal here? Cited answers from a signed snapshot, offline."""


def main(arguments: list[str] | None = None) -> None:
    """Exits with 0 for any answer, 1 for a refusal or failure, and 2 for wrong usage."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A redirected stream on Windows defaults to a code page that has no Ω.
            stream.reconfigure(encoding="utf-8", errors="replace")
    quick_start.use_one_blas_thread()
    arguments = sys.argv[1:] if arguments is None else arguments
    try:
        build_app(next(iter(arguments), None))(arguments, prog_name="vescheck")
    except VesCheckError as error:
        print(f"vescheck: {' '.join(printable(str(error)).split())}", file=sys.stderr)
        sys.exit(1)
