"""Towns and LGAs as people write them: `Warri`, `Bori, Rivers`, `Eleme LGA`, `Owerri Imo State`."""

import re
from collections.abc import Iterator

from rapidfuzz import fuzz, process

from vescheck.earth.position import Position
from vescheck.places.gazetteer import Gazetteer, likeliest
from vescheck.places.model import Lga, Town, lga_of
from vescheck.wording import folded

_CENTRE = re.compile(r"(.*)\((\d+\.\d+) N (\d+\.\d+) E\)\s*")
_LONGEST_STATE = 4
_LEAST_LIKENESS = 80
_MOST_ALIKE = 4


def meant(gazetteer: Gazetteer, typed: str) -> list[Town | Lga]:
    """The likeliest places of a name. With more than one, the user must choose."""
    if placed := _CENTRE.fullmatch(typed):
        centre = Position(float(placed[2]), float(placed[3]))
        return [place for place in namesakes(gazetteer, placed[1]) if place.position == centre][:1]
    places = likeliest(namesakes(gazetteer, typed))
    if state := gazetteer.state_named(typed):
        # Kaduna is a city as well as a state, but nobody who writes Osun means the hamlet of that name.
        return [place for place in places if place.state == state and isinstance(place, Town) and place.population]
    return places


def namesakes(gazetteer: Gazetteer, typed: str) -> list[Town | Lga]:
    """Every place of a name, within any LGA and state that follow it."""
    name, *within = _parts(typed)
    if (found := gazetteer.named(name, within)) or within:
        return found
    words = name.split()
    for start in range(max(len(words) - _LONGEST_STATE, 1), len(words)):
        state = " ".join(words[start:])
        if gazetteer.state_named(state) and (found := gazetteer.named(" ".join(words[:start]), [state])):
            return found
    return []


def spellings(place: Town | Lga) -> list[str]:
    """From the shortest that names its state to one that no other place can share."""
    if isinstance(place, Lga):
        return [f"{place.title}, {place.state}"]
    full = f"{place.name}, {place.lga.name}, {place.state}"
    return [f"{place.name}, {place.state}", full, f"{full} ({place.position.latitude} N {place.position.longitude} E)"]


def beginning(gazetteer: Gazetteer, typed: str) -> Iterator[Town | Lga]:
    """The places whose names begin so. After a comma the name is whole, and the LGA or the state begins so."""
    if "," not in typed:
        return gazetteer.beginning(typed)
    name, *within = _parts(typed)
    start = folded(within[-1]) if within else ""
    return (
        place
        for place in gazetteer.named(name, within[:-1])
        if folded(f"{place.state} State").startswith(start) or folded(lga_of(place).title).startswith(start)
    )


def alike(gazetteer: Gazetteer, typed: str) -> list[Town | Lga]:
    """Places that a misspelt name may mean, or those of that name in another state."""
    name, *within = _parts(typed)
    if elsewhere := gazetteer.named(name):
        return elsewhere[:_MOST_ALIKE]
    close = process.extract(folded(name), gazetteer.keys, scorer=fuzz.ratio, score_cutoff=_LEAST_LIKENESS, limit=20)
    places = [(score, place) for key, score, _ in close for place in likeliest(gazetteer.named(key, within))]
    # Of names that are about as close, a town whose size is known is the likelier.
    places.sort(key=lambda pair: -pair[0] - (10 if isinstance(pair[1], Lga) or pair[1].population else 0))
    return [place for _, place in places[:_MOST_ALIKE]]


def _parts(typed: str) -> list[str]:
    name, *within = typed.split(",")
    return [name, *(part for part in within if folded(part) not in ("", "nigeria"))]
