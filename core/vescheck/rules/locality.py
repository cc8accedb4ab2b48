"""Where a question is: its state, its LGA, its ground, and the areas whose evidence is local to it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from vescheck.earth.position import Position
from vescheck.earth.setting import Setting
from vescheck.places.model import GroundShare, Lga, Town
from vescheck.reference.areas import Area
from vescheck.reference.extents import Extent
from vescheck.reference.model import Reference
from vescheck.reference.stations import Station
from vescheck.rules import policy
from vescheck.rules.evidence import Selection
from vescheck.rules.question import Place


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
    setting_from: Literal["user", "stations", "survey", "map"] | None = None
    whole_lga: bool = False
    """The question is about all of the LGA, and `position` is only its centre."""
    areas: tuple[Area, ...] = ()
    """Those whose evidence is local."""

    @property
    def floor_ohm_m(self) -> float | None:
        """Until the ground is known for certain, the highest floor of any that the map shows here."""
        if self.setting and self.setting.family:
            return self.setting.floor_ohm_m
        return max(filter(None, (share.setting.floor_ohm_m for share in self.mapped)), default=None)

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
    if setting:
        here = replace(here, setting=setting, setting_from="user")
    elif named and named.setting and (isinstance(place, Station) or not _stands_for_its_town(reference, named)):
        here = replace(here, setting=named.setting, setting_from="survey")
    else:
        here = _with_setting(reference, here, surveyed)
    holding = [named] if named and not named.only_regional else []
    holding += [extent.area for extent in reference.extents.values() if _holds(extent, here, surveyed)]
    return replace(here, areas=_local(reference, holding, here.setting))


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


def _with_setting(reference: Reference, here: Locality, surveyed: dict[str, float]) -> Locality:
    """From the stations nearby, else a survey of this very town, else the map."""
    stations: Counter[Setting] = Counter()
    for area_id in sorted(surveyed, key=surveyed.__getitem__):
        area = reference.areas[area_id]
        if area.setting:
            stations[area.setting] += len(reference.stations_in(area.scope))
    if stations:
        # The most stations decide, so that one under another setting's name cannot displace those around it.
        return replace(here, setting=stations.most_common(1)[0][0], setting_from="stations")
    if len(recorded := _settings_of_its_town(reference, here)) == 1:
        return replace(here, setting=recorded.pop(), setting_from="survey")
    if here.mapped and here.mapped[0].percent >= policy.ONE_GROUND_PERCENT:
        return replace(here, setting=here.mapped[0].setting, setting_from="map")
    return here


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


def _local(reference: Reference, holding: Sequence[Area], setting: Setting | None) -> tuple[Area, ...]:
    """Those of the setting, the largest first. An area of no setting is used only where no other is local."""
    distinct = {area.id: area for area in holding}.values()
    areas = [area for area in distinct if area.setting == setting]
    areas = areas or [area for area in distinct if area.setting is None]
    return tuple(sorted(areas, key=lambda area: (-len(reference.stations_in(area.scope)), area.name, area.id)))
