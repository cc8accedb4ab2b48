"""Where each area is, and which points it holds."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from vescheck.earth.nearby import PositionIndex
from vescheck.earth.position import Position
from vescheck.places.gazetteer import Gazetteer, likeliest
from vescheck.places.model import Lga, Town, lga_of
from vescheck.reference.areas import Area
from vescheck.reference.stations import Station

_VILLAGE_M, _TOWN_M, _LGA_M = 8000.0, 25_000.0, 60_000.0
"""An area whose stations are farther than this from the place of its name is some other place."""


@dataclass(frozen=True, eq=False)
class Extent:
    area: Area
    place: Town | Lga | None
    """The town or the LGA that the area is."""
    lga: Lga | None
    """The LGA that it is in."""
    centre: Position | None
    """None for a region, and where nothing says."""
    stations: PositionIndex[Station] | None
    """Those of its stations that have positions and are not held out, if there is any."""


def extent_of(area: Area, stations: Sequence[Station], gazetteer: Gazetteer) -> Extent:
    located = [(*position, station) for station in stations if (position := station.position) and not station.doubt]
    index = PositionIndex(located) if located else None
    middle = _middle(index, located) if index else None
    place = None if area.only_regional else place_of(area, middle or area.centre, gazetteer)
    centre = place.position if place else middle or area.centre
    lga = _lga_of(area, place, centre, gazetteer)
    if centre is None and lga and area.extent == "site":
        centre = lga.position
    return Extent(area, place, lga, centre, index)


def place_of(area: Area, near: Position | None, gazetteer: Gazetteer) -> Town | Lga | None:
    """The one town or LGA that has the area's name and that nothing known of the area contradicts."""
    within = [level for level in (area.lga, area.state) if level]
    for name in (area.name, *area.aliases):
        places = gazetteer.named(name, within)
        if area.extent:
            places = [place for place in places if isinstance(place, Town) == (area.extent == "town")]
        if near:
            places = [place for place in places if place.position.distance_m(near) <= _width_m(place)]
        places = likeliest(places)
        if len(places) == 1 and (near or within or _may_be_on(area, places[0])):
            return places[0]
    return None


def _width_m(place: Town | Lga) -> float:
    if isinstance(place, Lga):
        return _LGA_M
    return _TOWN_M if place.population else _VILLAGE_M


def _may_be_on(area: Area, place: Town | Lga) -> bool:
    """Whether the map shows the area's setting there. A bare name may be that of a place abroad."""
    return area.setting is None or any(share.setting == area.setting for share in lga_of(place).ground)


def _middle(index: PositionIndex[Station], located: Sequence[tuple[float, float, Station]]) -> Position | None:
    """The position of the most central station, so that the area always holds its own middle."""
    found = index.nearest(Position(median(entry[0] for entry in located), median(entry[1] for entry in located)))
    return found[0].position if found else None


def _lga_of(area: Area, place: Town | Lga | None, centre: Position | None, gazetteer: Gazetteer) -> Lga | None:
    if place:
        return lga_of(place)
    state = gazetteer.state_named(area.state or "")
    stated = [lga for lga in gazetteer.lgas_named(area.lga or "") if area.state is None or lga.state == state]
    if len(stated) == 1:
        return stated[0]
    return gazetteer.lga_at(centre) if centre else None
