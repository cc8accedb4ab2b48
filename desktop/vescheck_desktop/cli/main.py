"""The `vescheck` command."""

import io
import logging
import os
import sys
from contextlib import suppress
from typing import NoReturn

import typer

from vescheck import __version__, log
from vescheck.errors import VesCheckError
from vescheck.paths import default_home
from vescheck.reports.runs import printable
from vescheck_desktop.blas_threads import use_one_blas_thread
from vescheck_desktop.cli.commands import COMMANDS

# `check "-5 ohm-m"` is a negative value to refuse by name, not a run of short options.
_TAKES_A_MINUS = {"ignore_unknown_options": True, "help_option_names": ["--help"]}

_log = logging.getLogger(__name__)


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
        command = COMMANDS[name]()
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name, context_settings=_TAKES_A_MINUS if name in ("check", "ask") else None)(command)
    return app


def _show_version(wanted: bool) -> None:
    if wanted:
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
    use_one_blas_thread()
    arguments = sys.argv[1:] if arguments is None else arguments
    log.start(default_home(), logging.WARNING)
    try:
        _run(arguments)
    except VesCheckError as error:
        _refuse(str(error))
    except OSError as error:
        _discard_output()
        # Only a stream that is open already, such as the output, fails without naming a file.
        failed = f"{error.filename} cannot be used" if error.filename else "The output cannot be written"
        _refuse(f"{failed}: {error.strerror or error}.")
    except Exception:
        _log.exception("A fault in the command %s", arguments[:1])
        raise


def _run(arguments: list[str]) -> None:
    try:
        build_app(next(iter(arguments), None))(arguments, prog_name="vescheck")
    finally:
        sys.stdout.flush()


def _discard_output() -> None:
    """What could not be written is still waiting, and Python would fail on it again as it exits."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _refuse(message: str) -> NoReturn:
    print(f"vescheck: {' '.join(printable(message).split())}", file=sys.stderr)
    sys.exit(1)
