"""Finding the place that a name means. A near miss is offered, never assumed."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Literal

from rapidfuzz import fuzz, process

from vescheck.earth.limits import MAX_NAME
from vescheck.earth.position import Position
from vescheck.earth.setting import Setting
from vescheck.errors import InputError
from vescheck.parsing.positions import looks_like_position, parse_position
from vescheck.reference.areas import Area
from vescheck.reference.model import Reference
from vescheck.reference.stations import Station
from vescheck.rules.question import Place
from vescheck.wording import folded, listing, name_key, name_words, quoted

Named = Station | Area | Setting
Kind = Literal["station", "area"]

GENERIC_WORDS = frozenset(
    {
        "road",
        "street",
        "avenue",
        "field",
        "school",
        "station",
        "town",
        "village",
        "site",
        "point",
        "ves",
        "the",
    }
)
_MOST_CANDIDATES = 8
_LEAST_LIKENESS = 72


class Places:
    def __init__(self, reference: Reference) -> None:
        self._reference = reference
        self._labels: dict[Named, str] = {}

    def find(self, typed: str, kind: Kind | None = None) -> Place:
        """A station, an area or a whole setting by name; with no kind, a position too. Raises `InputError`."""
        noun = kind or "place"
        if len(typed) > 4 * MAX_NAME:
            raise InputError(f"The {noun}'s name is longer than the limit of {4 * MAX_NAME} characters.")
        if not folded(typed):
            raise InputError("Type a station, an area or a position." if kind is None else f"Name the {noun}.")
        matches = self._exact(typed, kind)
        if not matches and kind is None and looks_like_position(typed):
            return parse_position(typed)
        matches = matches or self._begun(typed, kind)
        if len(matches) == 1:
            return matches[0]
        if matches:
            labels = [self.label(place) for place in matches[:_MOST_CANDIDATES]]
            more = len(matches) - len(labels)
            choices = listing([*map(quoted, labels), *([f"{more} more"] if more else [])], "or")
            raise InputError(f"{quoted(typed)} is ambiguous: it could be {choices}.", labels)
        raise self._unknown(typed, kind)

    def one_of(self, station: str | None, area: str | None, position: str | None) -> Place:
        if sum(given is not None for given in (station, area, position)) != 1:
            raise InputError("Give exactly one of a station, an area and a position.")
        if position is not None:
            return parse_position(position)
        return self.find(area, "area") if area is not None else self.station(station or "")

    def station(self, typed: str) -> Station:
        station = self._reference.stations.get(typed) or self.find(typed, "station")
        assert isinstance(station, Station)
        return station

    def label(self, place: Place) -> str:
        """The shortest way of writing a place that finds it alone."""
        if isinstance(place, Position):
            return f"{place.latitude}, {place.longitude}"
        if place not in self._labels:
            self._labels |= _told_apart(self._named(name_key(names_of(place)[0]), None), name_key(names_of(place)[0]))
        return self._labels.get(place) or names_of(place)[0]

    @cached_property
    def labels(self) -> Sequence[str]:
        """Every place, for completion: areas first."""
        return [self.label(place) for place in self._all(None)]

    def _all(self, kind: Kind | None) -> Iterator[Named]:
        if kind != "station":
            yield from self._reference.areas.values()
            yield from self._reference.settings
        if kind != "area":
            yield from self._reference.stations.values()

    @cached_property
    def _areas(self) -> Mapping[str, list[Named]]:
        return _index(self._all("area"))

    @cached_property
    def _stations(self) -> Mapping[str, list[Named]]:
        return _index(self._all("station"))

    def _named(self, key: str, kind: Kind | None) -> list[Named]:
        areas = self._areas.get(key, []) if kind != "station" else []
        return areas + (self._stations.get(key, []) if kind != "area" else [])

    def _exact(self, typed: str, kind: Kind | None) -> list[Named]:
        """By a whole name, alone or followed by what tells it from its namesakes."""
        parts = name_words(typed)
        key = "".join(parts)
        if named := self._named(key, kind):
            return named
        begun = (place for end in range(1, len(parts)) for place in self._named("".join(parts[:end]), kind))
        return [place for place in begun if key in map(name_key, _spellings(place))]

    def _begun(self, typed: str, kind: Kind | None) -> list[Named]:
        """By whole words of a name, its first among them: `BMGS`, but never `field` or `police`."""
        parts = name_words(typed)
        if GENERIC_WORDS.issuperset(parts):
            return []
        # `Niger` is a state far from the Niger Delta, so a setting needs more than one word.
        places = (place for place in self._all(kind) if len(parts) > 1 or not isinstance(place, Setting))
        named = ((place, name_words(name)) for place in places for name in names_of(place))
        return list(dict.fromkeys(place for place, own in named if own[:1] == parts[:1] and set(parts) <= set(own)))

    def _unknown(self, typed: str, kind: Kind | None) -> InputError:
        def distinctive(text: str) -> str:
            return " ".join(word for word in name_words(text) if word not in GENERIC_WORDS)

        opening = f"No {kind or 'station or area'} named {quoted(typed)} is in the snapshot."
        if kind and (others := self._exact(typed, None)):
            other = "an area" if kind == "station" else "a station"
            return InputError(f"{opening} It is the name of {other}.", map(self.label, others))
        places = list(self._all(kind))
        titles = [distinctive(names_of(place)[0]) for place in places]
        close = process.extract(
            distinctive(typed),
            titles,
            scorer=fuzz.WRatio,
            score_cutoff=_LEAST_LIKENESS,
            limit=_MOST_CANDIDATES,
        )
        if labels := [self.label(places[index]) for _, score, index in close if score >= close[0][1] - 10]:
            return InputError(f"{opening} Did you mean {listing(map(quoted, labels), 'or')}?", labels)
        areas = [self.label(area) for area in self._reference.areas.values()]
        return InputError(f"{opening} It covers {listing(areas) or 'no area'}.", areas[:_MOST_CANDIDATES])


def names_of(place: Named) -> tuple[str, ...]:
    if isinstance(place, Station):
        return (place.title, place.name, *place.aliases)
    return (place.name, *place.aliases) if isinstance(place, Area) else (place.name,)


def _spellings(place: Named) -> Iterator[str]:
    """From the bare name to one that no other place can share."""
    details: list[str | None] = ["setting"]
    if isinstance(place, Station):
        details = [place.area.name, place.source.short, place.id[-8:]]
    elif isinstance(place, Area):
        details = [f"{place.state} State" if place.state else "area", place.setting_name, place.id[-8:]]
    spelling = names_of(place)[0]
    yield spelling
    for detail in filter(None, details):
        spelling += f", {detail}"
        yield spelling


def _told_apart(namesakes: Sequence[Named], key: str) -> dict[Named, str]:
    """A label for each place whose own name is `key`. The others only have it as an alias."""
    spellings = {place: list(_spellings(place)) for place in namesakes if name_key(names_of(place)[0]) == key}
    if len(namesakes) == 1:
        return {place: own[0] for place, own in spellings.items()}
    shared = Counter(name_key(spelling) for own in spellings.values() for spelling in own[1:])
    return {
        place: next((spelling for spelling in own[1:] if shared[name_key(spelling)] == 1), own[-1])
        for place, own in spellings.items()
    }


def _index(places: Iterable[Named]) -> dict[str, list[Named]]:
    index = defaultdict(list)
    for place in places:
        for key in {name_key(name) for name in set(names_of(place))}:
            index[key].append(place)
    return dict(index)
