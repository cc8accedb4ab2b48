"""Finding the place that a name means. A near miss is offered, never assumed."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain, islice
from typing import Literal, NamedTuple

from rapidfuzz import fuzz, process

from vescheck.earth.limits import MAX_NAME
from vescheck.earth.position import Location, Position
from vescheck.earth.setting import Setting, setting_named
from vescheck.errors import InputError
from vescheck.language import town_names
from vescheck.parsing.positions import looks_like_position, parse_location, parse_position
from vescheck.places.model import Lga, Town, lga_of, state_title
from vescheck.reference.areas import Area
from vescheck.reference.model import Reference
from vescheck.reference.stations import Station
from vescheck.rules.question import Place
from vescheck.wording import folded, listing, name_key, name_words, quoted

Named = Station | Area | Setting
"""A place that the reference itself names."""
Kind = Literal["station", "area"]
"""An area may also be a town, an LGA or a whole setting."""

GENERIC_WORDS = frozenset(
    {"road", "street", "avenue", "field", "school", "station", "town", "village", "site", "point", "ves", "the"}
)
_MOST_CANDIDATES = 8
_LEAST_LIKENESS = 72


class Completion(NamedTuple):
    label: str
    """What to type to find the place."""
    detail: str
    """What it is and where, as far as the label does not say."""


class Places:
    def __init__(self, reference: Reference) -> None:
        self._reference, self._gazetteer = reference, reference.gazetteer
        self._labels: dict[Named, str] = {}

    def find(self, typed: str, kind: Kind | None = None) -> Place:
        """The one place of a name; with no kind, a position too. Raises `InputError`."""
        noun = kind or "place"
        if len(typed) > 4 * MAX_NAME:
            raise InputError(f"The {noun}'s name is longer than the limit of {4 * MAX_NAME} characters.")
        if not folded(typed):
            raise InputError("Type a town, an LGA, a station or a position." if kind is None else f"Name the {noun}.")
        matches = self._whole(typed, kind)
        if not matches and kind is None and looks_like_position(typed):
            return parse_position(typed)
        if not matches and kind != "station" and (state := self._gazetteer.state_named(typed)):
            raise self._too_wide(state)
        matches = matches or self._begun(typed, kind)
        if len(matches) == 1:
            return matches[0]
        raise self._ambiguous(typed, matches) if matches else self._unknown(typed, kind)

    def one_of(self, station: str | None, area: str | None, position: str | None) -> Place | Location:
        if sum(given is not None for given in (station, area, position)) != 1:
            raise InputError("Give exactly one of a station, an area and a position.")
        if position is not None:
            return parse_location(position) or parse_position(position)
        return self.find(area, "area") if area is not None else self.station(station or "")

    def station(self, typed: str) -> Station:
        station = self._reference.stations.get(typed) or self.find(typed, "station")
        assert isinstance(station, Station)
        return station

    def area(self, typed: str) -> Area:
        """One of the library's own, and never just a town."""
        matches = self._exact(typed, "area") or self._begun(typed, "area")
        areas = [place for place in matches if isinstance(place, Area)]
        if len(areas) == 1:
            return areas[0]
        if areas:
            raise self._ambiguous(typed, areas)
        known = listing(map(self.label, self._reference.areas.values()))
        raise InputError(f"No area named {quoted(typed)} is in the library. It has {known or 'none'}.")

    def lga(self, typed: str, near: Position | None = None) -> Lga:
        """By its name, perhaps followed by its state. Of namesakes, the one nearest to `near`. Raises `InputError`."""
        lgas = [place for place in town_names.namesakes(self._gazetteer, typed) if isinstance(place, Lga)]
        if near and lgas:
            return min(lgas, key=lambda lga: lga.position.distance_m(near))
        if len(lgas) == 1:
            return lgas[0]
        if lgas:
            raise self._ambiguous(typed, lgas)
        names = {lga: lga.name for lga in self._gazetteer.lgas.values()}
        close = process.extract(typed, names, scorer=fuzz.ratio, processor=folded, score_cutoff=75, limit=3)
        labels = [self.label(lga) for _, _, lga in close]
        hint = f" Did you mean {listing(map(quoted, labels), 'or')}?" if labels else ""
        raise InputError(f"No LGA is called {quoted(typed)}.{hint}")

    def label(self, place: Place) -> str:
        """The shortest way of writing a place that finds it alone. That of a town or an LGA names its state."""
        if isinstance(place, Position):
            return f"{place.latitude}, {place.longitude}"
        if isinstance(place, Town | Lga):
            spellings = town_names.spellings(place)
            return next((one for one in spellings if self._stands_for(self._whole(one, None), place)), spellings[-1])
        if place not in self._labels:
            self._labels |= _told_apart(self._named(name_key(names_of(place)[0]), None), name_key(names_of(place)[0]))
        return self._labels.get(place) or names_of(place)[0]

    def completions(self, typed: str, most: int = 12) -> list[Completion]:
        """The places that someone may be typing: names that begin so, then the library's that hold those letters."""
        key = folded(typed[: 4 * MAX_NAME])
        if not key or looks_like_position(typed):
            return []
        begun = (place for name, place in self._keys if name.startswith(key))
        inside = (place for name, place in self._keys if key in name)
        towns = town_names.beginning(self._gazetteer, typed)
        own = list(islice(begun, most))
        # A few of the library's own come first, so that a thousand stations cannot hide a city.
        places: Iterable[Place] = chain(own[: most // 2], islice(towns, most), own, islice(inside, most))
        found: dict[str, Completion] = {}
        for place in places:
            if len(found) < most and not self._is_listed_as_area(place, own):
                label = self.label(place)
                found.setdefault(label, Completion(label, _detail(place, label)))
        return list(found.values())

    def lga_completions(self, typed: str, most: int = 12) -> list[Completion]:
        lgas = (place for place in town_names.beginning(self._gazetteer, typed) if isinstance(place, Lga))
        return [Completion(f"{lga.name}, {lga.state}", "") for lga in islice(lgas, most)]

    def _is_listed_as_area(self, place: Place, listed: Sequence[Named]) -> bool:
        return isinstance(place, Town | Lga) and any(self._stands_for([other], place) for other in listed)

    def _stands_for(self, found: Sequence[Place], place: Town | Lga) -> bool:
        """Whether exactly this place was found, or an area that is this place."""
        if len(found) != 1:
            return False
        return (self._reference.extents[found[0].id].place if isinstance(found[0], Area) else found[0]) == place

    def _all(self, kind: Kind | None) -> Iterator[Named]:
        if kind != "station":
            yield from self._reference.areas.values()
            yield from self._reference.settings
        if kind != "area":
            yield from self._reference.stations.values()

    @cached_property
    def _keys(self) -> Sequence[tuple[str, Named]]:
        return [(folded(names_of(place)[0]), place) for place in self._all(None)]

    @cached_property
    def _areas(self) -> Mapping[str, list[Named]]:
        return _index(self._all("area"))

    @cached_property
    def _stations(self) -> Mapping[str, list[Named]]:
        return _index(self._all("station"))

    def _named(self, key: str, kind: Kind | None) -> list[Named]:
        areas = self._areas.get(key, []) if kind != "station" else []
        return areas + (self._stations.get(key, []) if kind != "area" else [])

    def _whole(self, typed: str, kind: Kind | None) -> Sequence[Place]:
        """By a whole name: among stations and areas, then towns and LGAs, then the settings' other names."""
        if (named := self._exact(typed, kind)) or kind == "station":
            return named
        if towns := town_names.meant(self._gazetteer, typed):
            # `Kogam` may be short for a station as well as the whole name of a village.
            stations = self._begun(typed, "station") if kind is None and "," not in typed else []
            return [*stations, *towns]
        setting = setting_named(typed, self._reference.settings)
        return [setting] if setting and not self._gazetteer.state_named(typed) else []

    def _exact(self, typed: str, kind: Kind | None) -> list[Named]:
        """By a whole name, alone or followed by what tells it from its namesakes."""
        parts = name_words(typed)
        key = "".join(parts)
        if named := self._named(key, kind):
            return named
        begun = (place for end in range(1, len(parts)) for place in self._named("".join(parts[:end]), kind))
        return [place for place in begun if not {key, f"{key}state"}.isdisjoint(map(name_key, _spellings(place)))]

    def _begun(self, typed: str, kind: Kind | None) -> list[Named]:
        """By whole words of a name, its first among them: `BMGS`, but never `field` or `police`."""
        parts = name_words(typed)
        if GENERIC_WORDS.issuperset(parts):
            return []
        # `Niger` is a state far from the Niger Delta, so a setting needs more than one word.
        return [
            place
            for place in self._by_first_word.get(parts[0], ())
            if kind is None or isinstance(place, Station) == (kind == "station")
            if len(parts) > 1 or not isinstance(place, Setting)
            if any(own[:1] == parts[:1] and set(parts) <= set(own) for own in map(name_words, names_of(place)))
        ]

    @cached_property
    def _by_first_word(self) -> Mapping[str, list[Named]]:
        index = defaultdict(list)
        for place in self._all(None):
            for word in {word for name in names_of(place) for word in name_words(name)[:1]}:
                index[word].append(place)
        return dict(index)

    def _ambiguous(self, typed: str, matches: Sequence[Place]) -> InputError:
        labels = [self.label(place) for place in matches[:_MOST_CANDIDATES]]
        more = len(matches) - len(labels)
        choices = listing([*map(quoted, labels), *([f"{more} more"] if more else [])], "or")
        hint = " Add the state after a comma." if more and isinstance(matches[-1], Town) else ""
        return InputError(f"{quoted(typed)} is ambiguous: it could be {choices}.{hint}", labels)

    def _too_wide(self, state: str) -> InputError:
        surveyed = [area for area in self._reference.areas.values() if area.state == state and not area.only_regional]
        text = f"{state_title(state)} is too wide to judge by. Name a town or an LGA there, or give a position."
        return InputError(text, map(self.label, surveyed[:_MOST_CANDIDATES]))

    def _unknown(self, typed: str, kind: Kind | None) -> InputError:
        def distinctive(text: str) -> str:
            return " ".join(word for word in name_words(text) if word not in GENERIC_WORDS)

        opening = f"No station named {quoted(typed)} is in the snapshot."
        if kind != "station":
            opening = f"No {'station, ' if kind is None else ''}area, town or LGA is called {quoted(typed)}."
        if kind and (others := self._exact(typed, None)):
            other = "an area" if kind == "station" else "a station"
            return InputError(f"{opening} It is the name of {other}.", map(self.label, others))
        places = [place for place in self._all(kind) if not (isinstance(place, Area) and place.only_regional)]
        titles = [distinctive(names_of(place)[0]) for place in places]
        close = process.extract(
            distinctive(typed), titles, scorer=fuzz.WRatio, score_cutoff=_LEAST_LIKENESS, limit=_MOST_CANDIDATES
        )
        alike: list[Place] = [places[index] for _, score, index in close if score >= close[0][1] - 10]
        if kind != "station":
            alike = [*alike[: _MOST_CANDIDATES // 2], *town_names.alike(self._gazetteer, typed)]
        distinct = [place for place in alike if not self._is_listed_as_area(place, places)]
        if labels := list(dict.fromkeys(map(self.label, distinct)))[:_MOST_CANDIDATES]:
            return InputError(f"{opening} Did you mean {listing(map(quoted, labels), 'or')}?", labels)
        if kind == "station":
            return InputError(f"{opening} The Library lists them all.")
        return InputError(f"{opening} Give the nearest town, the LGA, or a position.")


def names_of(place: Named) -> tuple[str, ...]:
    if isinstance(place, Station):
        return (place.title, place.name, *place.aliases)
    return (place.name, *place.aliases) if isinstance(place, Area) else (place.name,)


def _detail(place: Place, label: str) -> str:
    match place:
        case Station():
            return ", ".join(filter(None, [f"station in {place.area.name}", place.area.state]))
        case Area():
            return ", ".join(filter(None, ["surveyed", place.state and state_title(place.state)]))
        case Town() if f", {place.lga.name}," not in label:
            return lga_of(place).title
        case Setting():
            return "a whole setting"
    return ""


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
