"""What the library's plots and maps show, as plain values for a front end to draw."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from vescheck.earth.position import Position
from vescheck.reference.stations import Station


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
    kind: Literal["station", "own", "marked", "focus"] = "station"
    station: Station | None = None


class PointMap(NamedTuple):
    points: Sequence[MapPoint]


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
