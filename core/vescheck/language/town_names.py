"""Towns and LGAs as people write them: `Warri`, `Bori, Rivers`, `Eleme LGA`, `Rumuokoro in Port Harcourt`."""

import re
from collections.abc import Iterator, Sequence

from rapidfuzz import fuzz, process

from vescheck.earth.position import Position
from vescheck.places.gazetteer import Gazetteer, likeliest
from vescheck.places.model import Lga, Town, lga_of
from vescheck.wording import folded, words

_CENTRE = re.compile(r"(.*)\((\d+\.\d+) N (\d+\.\d+) E\)\s*")
_BETWEEN_PARTS = re.compile(r"(?i),|\s(?:in|at)\s")
_COUNTRY = re.compile(r"(?i)\bnigeria\W*$")
_LONGEST_REGION = 5
_MOST_REGIONS = 3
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
    """Every place of a name, within any city, LGA and state that follow it, with commas or without."""
    found = (gazetteer.named(name, within) for name, within in _readings(gazetteer, typed))
    return next(filter(None, found), [])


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
    """What to offer for a name that finds nothing: fuller names, namesakes elsewhere, its city, and near spellings."""
    readings = list(_readings(gazetteer, typed))
    offered: list[Town | Lga] = []
    for name, within in readings:
        offered += fuller(gazetteer, name, within)
        offered += likeliest(gazetteer.named(name)) or ([] if offered else _misspelt(gazetteer, name, within))
    around = [
        place
        for _, within in readings
        if within and not gazetteer.state_named(within[0])
        for place in meant(gazetteer, ", ".join(within))[:1]
    ]
    return list(dict.fromkeys([*offered[: _MOST_ALIKE - len(around[:1])], *around]))[:_MOST_ALIKE]


def fuller(gazetteer: Gazetteer, name: str, within: Sequence[str] = ()) -> list[Town | Lga]:
    """Those with these whole words in a longer name: Benin City for `Benin`. A village counts only where it is put."""
    own = set(words(name))
    towns = [*gazetteer.sized_towns, *(gazetteer.beginning(name) if within else ())]
    longer = (town for town in towns if own and own < set(words(town.name)))
    return [town for town in longer if town in gazetteer.named(town.name, within)]


def _misspelt(gazetteer: Gazetteer, name: str, within: Sequence[str]) -> list[Town | Lga]:
    close = process.extract(folded(name), gazetteer.keys, scorer=fuzz.ratio, score_cutoff=_LEAST_LIKENESS, limit=20)
    places = [(score, place) for key, score, _ in close for place in likeliest(gazetteer.named(key, within))]
    # Of names that are about as close, a town whose size is known is the likelier.
    places.sort(key=lambda pair: -pair[0] - (10 if isinstance(pair[1], Lga) or pair[1].population else 0))
    return [place for _, place in places]


def _readings(gazetteer: Gazetteer, typed: str) -> Iterator[tuple[str, list[str]]]:
    """Each way to part the words into a name and the regions around it, the longest name first."""
    name, *within = _parts(typed)
    yield name, within
    regions = [region for part in within for region in _regions(gazetteer, part.split()) or [part]]
    if regions != within:
        yield name, regions
    own = name.split()
    for end in reversed(range(max(len(own) - _LONGEST_REGION * _MOST_REGIONS, 1), len(own))):
        if unmarked := _regions(gazetteer, own[end:]):
            yield " ".join(own[:end]), [*unmarked, *regions]


def _regions(gazetteer: Gazetteer, run: Sequence[str], most: int = _MOST_REGIONS) -> list[str]:
    """The cities, LGAs and state that a run of words is made of, or none if a word is left over."""
    for end in range(min(len(run), _LONGEST_REGION) if most else 0, 0, -1):
        region = " ".join(run[:end])
        if _is_region(gazetteer, region):
            rest = _regions(gazetteer, run[end:], most - 1)
            if rest or end == len(run):
                return [region, *rest]
    return []


def _is_region(gazetteer: Gazetteer, name: str) -> bool:
    is_city = any(town.population for town in gazetteer.towns_named(name))
    return bool(is_city or gazetteer.state_named(name) or gazetteer.lgas_named(name))


def _parts(typed: str) -> list[str]:
    name, *within = _BETWEEN_PARTS.split(_COUNTRY.sub("", typed))
    return [name, *(part for part in within if folded(part) not in ("", "nigeria"))]
