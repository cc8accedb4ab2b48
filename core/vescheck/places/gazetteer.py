"""Looking up towns and LGAs, by name and by position."""

import csv
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from statistics import fmean

from vescheck.earth.nearby import PositionIndex
from vescheck.earth.position import Position
from vescheck.earth.setting import BUILT_IN
from vescheck.places.model import CAPITAL_TERRITORY, GroundShare, Lga, Town, lga_of
from vescheck.wording import each_folded, folded, words

NEAR_M = 50_000.0
"""A position farther than this from every town and LGA centre has no state."""
SAME_TOWN_M = 3000.0
"""Two towns of one name that are this close are one town, listed twice."""
DISTRICT_M = 25_000.0
"""A smaller place this near to a city, in its state, may be written as a district of it."""

_LGA_WORDS = (("lga",), ("l", "g", "a"), ("local", "government", "area"), ("local", "government"))
_TOWN_WORDS = (("town",), ("city",), ("village",), ("metropolis",), ("community",))
_OTHER_STATE_NAMES = {"fct": CAPITAL_TERRITORY, "abuja": CAPITAL_TERRITORY, "nassarawa": "Nasarawa"}


class Gazetteer:
    """`read` gives the text of a file by its name. Each table is read and indexed when it is first needed."""

    def __init__(self, read: Callable[[str], str]) -> None:
        self._read = read
        self.nearest = lru_cache(1024)(self._nearest)

    @cached_property
    def lgas(self) -> Mapping[str, Lga]:
        """By code."""
        return {row[0]: _lga(*row) for row in self._rows("lgas.csv")}

    @cached_property
    def towns(self) -> Sequence[Town]:
        return list(map(self._town, self._town_rows))

    @cached_property
    def sized_towns(self) -> Sequence[Town]:
        """Those whose population is known, the largest first."""
        return sorted((self._town(row) for row in self._town_rows if row[4]), key=_by_population)

    @cached_property
    def states(self) -> Mapping[str, Position]:
        """Each state's name, and the mean of its LGAs' centres."""
        centres = defaultdict(list)
        for lga in self.lgas.values():
            centres[lga.state].append(lga.position)
        return {state: Position(*map(fmean, zip(*each, strict=True))) for state, each in sorted(centres.items())}

    def state_named(self, name: str) -> str | None:
        return self._states_by_name.get(folded(name).removesuffix("state"))

    def lgas_named(self, name: str) -> list[Lga]:
        """With or without `LGA` after the name. Within a state, an LGA's own name beats another's second name."""
        key = _without(_LGA_WORDS, name) or folded(name)
        lgas = self._lgas_by_name.get(key, [])
        states = {lga.state for lga in lgas if folded(lga.name) == key}
        return [lga for lga in lgas if folded(lga.name) == key or lga.state not in states]

    def towns_named(self, name: str) -> list[Town]:
        """Each once, the most populous first."""
        return self._towns_with_key(folded(name))

    def named(self, name: str, within: Sequence[str] = ()) -> list[Town | Lga]:
        """Every town and LGA of a name, towns first. `within` names its city, its LGA or its state."""
        towns = self.towns_named(name) or self._towns_with_key(_without(_TOWN_WORDS, name))
        places: list[Town | Lga] = [*towns, *self.lgas_named(name)]
        regions = list(within)
        # Nasarawa is a state and an LGA in Kano. Written last, it is the state.
        if regions and (state := self.state_named(regions[-1])):
            places, regions = [place for place in places if place.state == state], regions[:-1]
        return [place for place in places if all(self.lies_in(place, region) for region in regions)]

    def lies_in(self, place: Town | Lga, region: str) -> bool:
        """Whether it is in the LGA of that name, or is a district of the city of that name."""
        if lga_of(place) in self.lgas_named(region):
            return True
        cities = (town for town in self.named(region) if isinstance(town, Town))
        return any(_is_district(place, city) for city in cities)

    def beginning(self, typed: str) -> Iterator[Town | Lga]:
        """The places whose names begin with what was typed: towns of known size first, then LGAs, then the rest."""
        start, keys = folded(typed), self._sorted_town_keys
        if not start:
            return
        begun = keys[bisect_left(keys, start) : bisect_left(keys, start + "\U0010ffff")]
        sized = [key for key in begun if key in self._sized_town_keys]
        towns = [town for key in sized for town in self._towns_with_key(key) if town.population]
        yield from sorted(towns, key=_by_population)
        yield from dict.fromkeys(
            lga for key, lgas in self._lgas_by_name.items() if key.startswith(start) for lga in lgas
        )
        for key in begun:
            yield from (town for town in self._towns_with_key(key) if not town.population)

    def _nearest(self, position: Position) -> tuple[Town | Lga, float] | None:
        """The nearest town or LGA centre within `NEAR_M`, and its distance in metres."""
        town = self._town_index.nearest(position, NEAR_M)
        lga = self._lga_index.nearest(position, town[1] if town else NEAR_M)
        if town and (lga is None or lga[1] == town[1]):
            return self._town(town[0]), town[1]
        return lga

    def lga_at(self, position: Position) -> Lga | None:
        """That of the nearest town or LGA centre, which is the right one about four times in five."""
        nearest = self.nearest(position)
        return lga_of(nearest[0]) if nearest else None

    @cached_property
    def keys(self) -> Sequence[str]:
        """Every name of a town or an LGA, folded."""
        return list({**self._lgas_by_name, **self._town_rows_by_key})

    def _rows(self, file_name: str) -> list[list[str]]:
        return list(csv.reader(self._read(file_name).splitlines()))[1:]

    @cached_property
    def _town_rows(self) -> list[list[str]]:
        """A question needs only a few of them, so each becomes a `Town` when it is asked for."""
        return self._rows("towns.csv")

    def _town(self, row: Sequence[str]) -> Town:
        name, lga_code, latitude, longitude, population, _ = row
        position = Position(float(latitude), float(longitude))
        return Town(name, self.lgas[lga_code], position, int(population) if population else None)

    def _towns_with_key(self, key: str) -> list[Town]:
        distinct: list[Town] = []
        for town in sorted(map(self._town, self._town_rows_by_key.get(key, ())), key=_by_population):
            if not any(_are_one(town, other) for other in distinct):
                distinct.append(town)
        return distinct

    @cached_property
    def _town_rows_by_key(self) -> Mapping[str, list[list[str]]]:
        index = defaultdict(list)
        for key, row in zip(each_folded([row[0] for row in self._town_rows]), self._town_rows, strict=True):
            index[key].append(row)
        return dict(index)

    @cached_property
    def _sorted_town_keys(self) -> Sequence[str]:
        return sorted(self._town_rows_by_key)

    @cached_property
    def _sized_town_keys(self) -> frozenset[str]:
        return frozenset(folded(town.name) for town in self.sized_towns)

    @cached_property
    def _lgas_by_name(self) -> Mapping[str, list[Lga]]:
        index = defaultdict(list)
        for lga in self.lgas.values():
            for key in dict.fromkeys(map(folded, (lga.name, *lga.other_names))):
                index[key].append(lga)
        return dict(index)

    @cached_property
    def _states_by_name(self) -> Mapping[str, str]:
        return {folded(state): state for state in {lga.state for lga in self.lgas.values()}} | _OTHER_STATE_NAMES

    @cached_property
    def _town_index(self) -> PositionIndex[list[str]]:
        return PositionIndex([(float(row[2]), float(row[3]), row) for row in self._town_rows])

    @cached_property
    def _lga_index(self) -> PositionIndex[Lga]:
        return PositionIndex((*lga.position, lga) for lga in self.lgas.values())


def likeliest(namesakes: Sequence[Town | Lga]) -> list[Town | Lga]:
    """Those that a name most likely means. With more than one, the user must choose.

    A town whose population is known beats those without, and a town stands for the LGA that is named after it.
    """
    towns = [place for place in namesakes if isinstance(place, Town)]
    if sized := [town for town in towns if town.population]:
        return [*sized]
    seats = {town.lga for town in towns}
    return [*(place for place in namesakes if isinstance(place, Lga) and place not in seats), *towns]


_SETTINGS = {setting.name: setting for setting in BUILT_IN}


def _lga(code: str, name: str, other_names: str, state: str, latitude: str, longitude: str, ground: str) -> Lga:
    shares = (share.split(":") for share in ground.split(";"))
    return Lga(
        code,
        name,
        tuple(filter(None, other_names.split(";"))),
        state,
        Position(float(latitude), float(longitude)),
        tuple(GroundShare(_SETTINGS[setting], int(percent)) for setting, percent in shares),
    )


def _without(endings: Sequence[tuple[str, ...]], name: str) -> str:
    """A folded name without one of these endings, or nothing if it has none."""
    parts = tuple(words(name))
    return next(("".join(parts[: -len(ending)]) for ending in endings if parts[-len(ending) :] == ending), "")


def _by_population(town: Town) -> int:
    return -(town.population or 0)


def _is_district(place: Town | Lga, city: Town) -> bool:
    people = place.population if isinstance(place, Town) else None
    is_smaller = (people or 0) < (city.population or 0)
    return is_smaller and place.state == city.state and place.position.distance_m(city.position) <= DISTRICT_M


def _are_one(town: Town, other: Town) -> bool:
    return town.lga is other.lga and town.position.distance_m(other.position) <= SAME_TOWN_M
