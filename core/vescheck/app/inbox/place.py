"""The place that a document is about, as a proposal."""

import re
from collections.abc import Iterator, Sequence
from statistics import median

from vescheck.app.library import Library, Where
from vescheck.app.office.areas import AreaForm
from vescheck.earth.position import Position
from vescheck.files.sheets.contents import Front
from vescheck.places.gazetteer import Gazetteer, likeliest
from vescheck.places.model import Lga, Town
from vescheck.wording import folded

_NEAR_ITS_STATIONS_M = 30_000
_LONGEST_NAME = 3
_STATE = re.compile(r"(?:([A-Z]\w+)[ -])?([A-Z]\w+) (?:State|STATE)|\b(FCT|F\.C\.T)")
_WORD = re.compile(r"[^\W\d_][\w'’]*(?:-\w+)*")
_LEADS_TO_A_PLACE = frozenset({"at", "in", "of", "around", "within", "near"})
_NO_PLACE = frozenset(
    {"a", "an", "and", "the", "for", "to", "on", "by", "part", "parts", "area", "case", "study", "site", "water", "ves"}
    | {"school", "town", "village", "community", "market", "farm", "camp", "estate", "mission", "station", "college"}
    | {"nigeria", "north", "south", "east", "west", "central", "new", "old", "basin", "delta", "niger", "river", "road"}
    | _LEADS_TO_A_PLACE
)


def proposed_area(library: Library, front: Front, positions: Sequence[Position]) -> AreaForm:
    """The first town or LGA that its title or its opening names, or else the one nearest to its stations."""
    gazetteer = library.reference.gazetteer
    middle = Position(*map(median, zip(*positions, strict=True))) if positions else None
    title = front.title or ""
    state = _state_in(gazetteer, title) or _state_in(gazetteer, front.opening)
    # Beyond the title, only a sentence that names the state is likely to be about the site.
    texts = [title, *(sentence for sentence in front.opening.split(". ") if _STATE.search(sentence))]
    named = (place for text in texts for place in _places_in(gazetteer, text, state, middle))
    nearest = gazetteer.nearest(middle) if middle else None
    place = next(named, nearest[0] if nearest else None)
    if place is None:
        return AreaForm(state=state or "")
    for area in library.reference.areas.values():
        if library.reference.extents[area.id].place == place:
            return AreaForm.of(area)
    here = library.locality(Where(place))
    setting = here.setting or (library.locality(Where(middle)).setting if middle else None)
    return AreaForm(place.name, setting.name if setting else "", place.state, here.lga or "")


def _state_in(gazetteer: Gazetteer, text: str) -> str | None:
    for found in _STATE.finditer(text):
        for name in (f"{found[1]} {found[2]}", found[2] or found[3]):
            if state := gazetteer.state_named(name):
                return state
    return None


def _places_in(gazetteer: Gazetteer, text: str, state: str | None, middle: Position | None) -> Iterator[Town | Lga]:
    """Some village bears almost any name, so the state or the positions must bear it out, or else its size."""
    words = _WORD.findall(text)
    for at, word in enumerate(words):
        if not word[0].isupper() or word.casefold() in _NO_PLACE:
            continue
        for end in range(min(at + _LONGEST_NAME, len(words)), at, -1):
            if folded("".join(words[end : end + 1])) == "state":
                continue
            places = [one for one in gazetteer.named(" ".join(words[at:end])) if state in (None, one.state)]
            if middle:
                places = [one for one in places if one.position.distance_m(middle) < _NEAR_ITS_STATIONS_M]
                places = sorted(likeliest(places), key=lambda one: one.position.distance_m(middle))[:1]
            elif not state:
                places = [one for one in places if isinstance(one, Town) and one.population]
            if len(places := likeliest(places)) == 1:
                yield places[0]
