"""Where a question is: its state, its LGA, its ground, and the areas whose evidence is local to it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from vescheck.earth.position import Position
from vescheck.earth.setting import BUILT_IN, COASTAL_FLOOR_OHM_M, Setting
from vescheck.places.model import GroundShare, Lga, Town
from vescheck.reference.areas import Area
from vescheck.reference.extents import Extent
from vescheck.reference.model import Reference
from vescheck.reference.stations import Station
from vescheck.rules import policy
from vescheck.rules.evidence import Selection
from vescheck.rules.question import Place

SettingFrom = Literal["user", "stations", "survey", "map"]


@dataclass(frozen=True, slots=True)
class Locality:
    """Whatever is not known is None."""

    name: str | None = None
    """What was asked about or, for a position, the nearest town or LGA centre."""
    near_m: float | None = None
    """How far a position is from that."""
    position: Position | None = None
    lga: str | None = None
    state: str | None = None
    mapped: tuple[GroundShare, ...] = ()
    """What the national geological map shows in the LGA."""
    setting: Setting | None = None
    setting_from: SettingFrom | None = None
    whole_lga: bool = False
    """The question is about all of the LGA, and `position` is only its centre."""
    areas: tuple[Area, ...] = ()
    """Those whose evidence is local."""
    other_ground: tuple[Area, ...] = ()
    """The surveyed areas that would be local, but for being of another setting."""
    otherwise: "Locality | None" = None
    """What would have been taken, where the user's word on the ground changed it."""

    @property
    def coastal_percent(self) -> int:
        """How much of the LGA the map shows as coastal sediments."""
        return sum(share.percent for share in self.mapped if share.setting.coastal)

    @property
    def floor_ohm_m(self) -> float | None:
        """Wherever salt water cannot be ruled out. No name for the ground lifts it where the map is wholly coastal."""
        if self.setting and self.setting.family:
            salt = self.setting.coastal or self.coastal_percent >= policy.ONE_GROUND_PERCENT
        else:
            salt = self.coastal_percent > 0 if self.mapped else self.setting is not None
        return COASTAL_FLOOR_OHM_M if salt else None

    @property
    def is_against_the_map(self) -> bool:
        """Whether the map shows none of its setting here or, for one of the office's own, none of its family."""
        setting, shown = self.setting, [share.setting for share in self.mapped]
        if not (setting and setting.family and shown):
            return False
        return setting not in shown if setting in BUILT_IN else all(one.terrain != setting.terrain for one in shown)

    def is_in(self, lga: Lga | None) -> bool:
        return lga is not None and (lga.name, lga.state) == (self.lga, self.state)


def locate(
    reference: Reference, place: Place, selection: Selection, setting: Setting | None = None, lga: Lga | None = None
) -> Locality:
    """`setting` and `lga` are the user's own word, which overrules the map's."""
    if isinstance(place, Setting):
        return Locality(setting=setting or place, setting_from="user")
    named = place.area if isinstance(place, Station) else place if isinstance(place, Area) else None
    here = _placed(reference, place)
    if lga:
        here = _in(here, lga)
    surveyed = _with_stations_near(reference, here, selection)
    holding = [named] if named and not named.only_regional else []
    holding += [extent.area for extent in reference.extents.values() if _holds(extent, here, surveyed)]
    holding = list({area.id: area for area in holding}.values())
    if named and named.setting and (isinstance(place, Station) or not _stands_for_its_town(reference, named)):
        here = replace(here, setting=named.setting, setting_from="survey")
    else:
        here = _with_setting(reference, here, surveyed, holding)
    found = _with_areas(reference, here, holding)
    if setting is None:
        return found
    if setting == found.setting:
        return replace(found, setting_from="user")
    return _with_areas(reference, replace(here, setting=setting, setting_from="user", otherwise=found), holding)


def possible_settings(reference: Reference, here: Locality) -> tuple[Setting, ...]:
    """What to ask the user to choose from: those that the map shows there, or else any that has been surveyed."""
    if here.setting:
        return ()
    return tuple(share.setting for share in here.mapped) or tuple(reference.surveyed_settings)


def town_reach_m(town: Town) -> float:
    return policy.CITY_M if (town.population or 0) >= policy.CITY_PEOPLE else policy.NEARBY_M


def _placed(reference: Reference, place: Station | Area | Town | Lga | Position) -> Locality:
    """Its name, position, LGA and state."""
    match place:
        case Town():
            return _in(Locality(place.name, position=place.position), place.lga)
        case Lga():
            return _in(Locality(place.name, position=place.position, whole_lga=True), place)
        case Position():
            nearest = reference.gazetteer.nearest(place)
            if nearest is None:
                return Locality(position=place)
            near, metres = nearest
            if isinstance(near, Town):
                return _in(Locality(near.name, metres, place), near.lga)
            return _in(Locality(f"the centre of {near.title}", metres, place), near)
        case Area():
            extent = reference.extents[place.id]
            if extent.place:
                return _placed(reference, extent.place)
            stated = Locality(place.name, position=extent.centre, lga=place.lga, state=place.state)
            return _in(stated, extent.lga) if extent.lga else stated
        case Station():
            around = replace(_placed(reference, place.area), name=place.title)
            return replace(around, position=place.position, whole_lga=False) if place.position else around


def _in(here: Locality, lga: Lga) -> Locality:
    return replace(here, lga=lga.name, state=lga.state, mapped=lga.ground)


def _with_stations_near(reference: Reference, here: Locality, selection: Selection) -> dict[str, float]:
    """How near each area's stations come, by its id, for those that come within reach."""
    if here.position is None or here.whole_lga:
        return {}

    def counts(station: Station) -> bool:
        return selection.includes(station) and selection.has_begun(station.source)

    return {
        area_id: found[1]
        for area_id, extent in reference.extents.items()
        if extent.stations and (found := extent.stations.nearest(here.position, policy.NEARBY_M, counts))
    }


def _stands_for_its_town(reference: Reference, area: Area) -> bool:
    """Whether asking about the area is asking about a town, so that the name and the position must agree."""
    town = reference.extents[area.id].place
    return isinstance(town, Town) and len(set(_settings_on_record(reference, town.position))) == 1


def _settings_on_record(reference: Reference, centre: Position) -> Iterator[Setting]:
    """Those of the surveyed areas that are the town with this centre."""
    for extent in reference.extents.values():
        area, town = extent.area, extent.place
        if isinstance(town, Town) and town.position == centre and area.setting and reference.has_evidence(area):
            yield area.setting


def _with_setting(
    reference: Reference, here: Locality, surveyed: dict[str, float], holding: Sequence[Area]
) -> Locality:
    """The first on offer that has a family. One that nobody has described may be only another name for the next."""
    undescribed = None
    for setting, whence in _settings_on_offer(reference, here, surveyed, holding):
        taken = replace(here, setting=setting, setting_from=whence)
        if setting.family:
            return taken
        undescribed = undescribed or taken
    return undescribed or here


def _settings_on_offer(
    reference: Reference, here: Locality, surveyed: dict[str, float], holding: Sequence[Area]
) -> Iterator[tuple[Setting, SettingFrom]]:
    """From the stations nearby and the surveys around them, then a survey of this very town, then the map."""
    at_stations = {reference.areas[area_id].setting for area_id in surveyed} - {None}
    if at_stations:
        nearest_first = sorted(holding, key=lambda area: surveyed.get(area.id, 0))
        for setting in _most_surveyed_first(reference, nearest_first):
            yield setting, "stations" if setting in at_stations else "survey"
    recorded = _settings_of_its_town(reference, here)
    recorded = {setting for setting in recorded if setting.family} or recorded
    if len(recorded) == 1:
        yield recorded.pop(), "survey"
    if here.mapped and here.mapped[0].percent >= policy.ONE_GROUND_PERCENT:
        yield here.mapped[0].setting, "map"


def _most_surveyed_first(reference: Reference, areas: Iterable[Area]) -> list[Setting]:
    """By their soundings, so that one station under another setting's name cannot displace the surveys around it."""
    soundings: Counter[Setting] = Counter()
    for area in areas:
        if area.setting:
            ranges = [published for published in reference.ranges_in(area.scope) if not published.doubt]
            soundings[area.setting] += sum(published.soundings or policy.MIN_STATIONS for published in ranges)
            soundings[area.setting] += sum(not station.doubt for station in reference.stations_in(area.scope))
    return [setting for setting, number in soundings.most_common() if number]


def _settings_of_its_town(reference: Reference, here: Locality) -> set[Setting]:
    nearest = reference.gazetteer.nearest(here.position) if here.position and not here.whole_lga else None
    if nearest and isinstance(town := nearest[0], Town) and nearest[1] <= town_reach_m(town):
        return set(_settings_on_record(reference, town.position))
    return set()


def _holds(extent: Extent, here: Locality, surveyed: dict[str, float]) -> bool:
    if extent.area.only_regional:
        return False
    if extent.area.id in surveyed:
        return True
    if here.whole_lga or isinstance(extent.place, Lga):
        return here.is_in(extent.lga)
    town = extent.place
    return bool(town and here.position and here.position.distance_m(town.position) <= town_reach_m(town))


def _with_areas(reference: Reference, here: Locality, holding: Sequence[Area]) -> Locality:
    """Those of the setting, the largest first. An area of no setting is used only where no other is local."""
    ordered = sorted(holding, key=lambda area: (-len(reference.stations_in(area.scope)), area.name, area.id))
    areas = [area for area in ordered if area.setting == here.setting]
    areas = areas or [area for area in ordered if area.setting is None]
    others = [area for area in ordered if area.setting not in (None, here.setting) and reference.has_evidence(area)]
    return replace(here, areas=tuple(areas), other_ground=tuple(others))
