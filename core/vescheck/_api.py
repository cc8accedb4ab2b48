"""The public functions. The core is imported on the first call, since importing any part of it imports this."""

from datetime import date
from typing import Any


def check(
    value: str | float,
    *,
    station: str | None = None,
    area: str | None = None,
    at: str | tuple[float, float] | None = None,
    setting: str | None = None,
    as_of: str | date | None = None,
) -> dict[str, Any]:
    """The verdict on an inverted aquifer resistivity, in Ω·m, at exactly one of a station, an area or a position.

    An area may be any town or LGA in Nigeria. `setting` names the ground, in place of what the map shows.
    """
    from vescheck.app import api

    return api.check(value, station, area, at, setting, as_of)


def ask(text: str, *, as_of: str | date | None = None) -> dict[str, Any]:
    """The answer to a question in English or Nigerian Pidgin.

    `understood` is the question as it was taken. Read `assumed` first: it lists what was taken for granted.
    """
    from vescheck.app import api

    return api.ask(text, as_of)


def audit() -> dict[str, Any]:
    """The active snapshot's stations, and the inconsistencies in their sources."""
    from vescheck.app import api

    return api.audit()


def history() -> dict[str, Any]:
    """The conflict history."""
    from vescheck.app import api

    return api.history()
