"""The commands. Each is imported only when it is wanted, so a verdict never waits for the rest."""

from collections.abc import Callable

import typer

Command = Callable[..., None] | typer.Typer
"""A command's function, or a group of subcommands."""


def _check() -> Command:
    from vescheck_desktop.cli.check import check

    return check


def _ask() -> Command:
    from vescheck_desktop.cli.ask import ask

    return ask


def _audit() -> Command:
    from vescheck_desktop.cli.audit import audit

    return audit


def _read() -> Command:
    from vescheck_desktop.cli.soundings import read

    return read


def _invert() -> Command:
    from vescheck_desktop.cli.soundings import invert

    return invert


def _history() -> Command:
    from vescheck_desktop.cli.history import history

    return history


def _check_report() -> Command:
    from vescheck_desktop.cli.check_report import check_report

    return check_report


def _job() -> Command:
    from vescheck_desktop.cli.job import app

    return app


def _report() -> Command:
    from vescheck_desktop.cli.report import report

    return report


def _sync() -> Command:
    from vescheck_desktop.cli.sync import sync

    return sync


def _publish() -> Command:
    from vescheck_desktop.cli.publish import publish

    return publish


def _doctor() -> Command:
    from vescheck_desktop.cli.sync import doctor

    return doctor


def _snapshot() -> Command:
    from vescheck_desktop.cli.snapshot import app

    return app


def _keys() -> Command:
    from vescheck_desktop.cli.keys import app

    return app


def _survey() -> Command:
    from vescheck_desktop.cli.survey import app

    return app


COMMANDS: dict[str, Callable[[], Command]] = {
    "check": _check,
    "ask": _ask,
    "audit": _audit,
    "read": _read,
    "invert": _invert,
    "history": _history,
    "check-report": _check_report,
    "job": _job,
    "report": _report,
    "sync": _sync,
    "publish": _publish,
    "doctor": _doctor,
    "snapshot": _snapshot,
    "keys": _keys,
    "survey": _survey,
}
