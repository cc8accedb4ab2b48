"""The public functions. Each imports what it needs, so that importing the package costs nothing."""

from datetime import date
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from vescheck.app.library import Library


def check(
    value: str | float,
    *,
    station: str | None = None,
    area: str | None = None,
    at: str | tuple[float, float] | None = None,
    as_of: str | date | None = None,
) -> dict[str, Any]:
    """The verdict on an inverted aquifer resistivity, in Ω·m, at exactly one of a station, an area or a position."""
    from vescheck.reports.as_json import answer_json

    library = _library()
    place = library.places.one_of(
        station, area, at if at is None or isinstance(at, str) else f"{at[0]:.9f}, {at[1]:.9f}"
    )
    return answer_json(library.answer(library.question(value, place, as_of=as_of)))


def ask(text: str, *, as_of: str | date | None = None) -> dict[str, Any]:
    """The answer to a question in English or Nigerian Pidgin."""
    from vescheck.app.ask import ask as answer
    from vescheck.reports.as_json import answer_json

    return answer_json(answer(_library(), text, as_of))


def audit() -> dict[str, Any]:
    """The active snapshot's stations, and the inconsistencies in their sources."""
    from vescheck.reports.as_json import audit_json

    library = _library()
    return audit_json(library.reference.stations.values(), library.findings())


def history() -> dict[str, Any]:
    """The conflict history."""
    from vescheck.reports.as_json import conflicts_json

    library = _library()
    return conflicts_json(library.history.items(library.today()), library.history.availability())


def _library() -> "Library":
    from vescheck.app.workspace import Workspace

    return Workspace().open_library()
