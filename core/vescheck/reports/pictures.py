"""What the library's plots and maps show, as plain values for a front end to draw."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from vescheck.earth.position import METRES_PER_DEGREE, Position
from vescheck.places.base_map import BaseMap
from vescheck.places.gazetteer import Gazetteer
from vescheck.reference.areas import Area
from vescheck.reference.drilling import Drilling
from vescheck.reference.model import Reference
from vescheck.reference.stations import Station
from vescheck.rules.neighbours import faults_of


@dataclass(frozen=True, eq=False)
class Plate:
    """A job's section, map or log, which is drawn as it will be printed."""

    title: str


class DepthProfile(NamedTuple):
    resistivities_ohm_m: Sequence[float]
    bases_m: Sequence[float]
    """One fewer than the layers: the last has no base."""
    aquifer_layer: int | None
    aquifer_term: str
    warning: str | None = None
    """Drawn inside the picture, so that a copy cannot lose it."""


class MapPoint(NamedTuple):
    label: str
    position: Position
    kind: Literal["station", "own", "marked", "survey", "borehole", "bad borehole", "focus"] = "station"
    subject: Station | Area | Drilling | None = None


class PointMap(NamedTuple):
    points: Sequence[MapPoint]


class CountryMap(NamedTuple):
    """Points over the base map, with its towns."""

    points: Sequence[MapPoint]
    base_map: BaseMap
    gazetteer: Gazetteer
    corners: tuple[Position, Position]
    """The south-west and the north-east of what must be in view."""


def country_map(reference: Reference) -> CountryMap:
    """Everything on record that can be placed, with all of Nigeria and of that in view."""
    points = station_points(reference.stations.values())
    points += [
        MapPoint(extent.area.name, extent.centre, "survey", extent.area)
        for extent in reference.extents.values()
        if extent.centre and reference.has_evidence(extent.area)
    ]
    points += [
        MapPoint(hole.name, hole.position, "bad borehole" if faults_of(hole) else "borehole", hole)
        for hole in reference.drillings
        if hole.position
    ]
    borders = (position for outlines in reference.base_map.states.values() for line in outlines for position in line)
    corners = corners_of([*borders, *(point.position for point in points)])
    return CountryMap(points, reference.base_map, reference.gazetteer, corners)


def corners_of(positions: Sequence[Position], least_m: float = 0) -> tuple[Position, Position]:
    """The south-west and the north-east of a box that holds them with a margin, and is at least `least_m` each way."""
    ends = []
    for values in zip(*positions, strict=True):
        middle, reach = (min(values) + max(values)) / 2, (max(values) - min(values)) * 0.53
        reach = max(reach, least_m / 2 / METRES_PER_DEGREE)
        ends.append((middle - reach, middle + reach))
    (south, north), (west, east) = ends
    return Position(south, west), Position(north, east)


def station_points(stations: Iterable[Station], focus: Station | None = None) -> list[MapPoint]:
    """Those that have coordinates."""
    points = []
    for station in stations:
        if position := station.position:
            own = station.source.kind == "own"
            point = MapPoint(
                station.title, position, "marked" if station.marks else "own" if own else "station", station
            )
            points.append(point._replace(kind="focus") if station is focus else point)
    return points
