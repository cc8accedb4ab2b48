"""What the public functions do. Each returns what its command prints with `--json`."""

from datetime import date

from vescheck.app.ask import ask as answer_in_words
from vescheck.app.workspace import Workspace
from vescheck.reports.as_json import JsonObject, answer_json, audit_json, conflicts_json


def check(
    value: str | float,
    station: str | None,
    area: str | None,
    at: str | tuple[float, float] | None,
    setting: str | None,
    as_of: str | date | None,
) -> JsonObject:
    library = Workspace().open_library()
    if at is not None and not isinstance(at, str):
        at = f"{at[0]:.9f}, {at[1]:.9f}"
    place = library.places.one_of(station, area, at)
    return answer_json(library.answer(library.question(value, place, setting=setting, as_of=as_of)))


def ask(text: str, as_of: str | date | None) -> JsonObject:
    return answer_json(answer_in_words(Workspace().open_library(), text, as_of))


def audit() -> JsonObject:
    library = Workspace().open_library()
    return audit_json(library.reference.stations.values(), library.findings())


def history() -> JsonObject:
    library = Workspace().open_library()
    return conflicts_json(library.history.items(library.today()), library.history.availability())
