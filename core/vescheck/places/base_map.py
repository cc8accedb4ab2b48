"""The outlines that a map of Nigeria is drawn from."""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any

from vescheck.earth.nearby import PositionIndex
from vescheck.earth.position import Position

Outline = Sequence[Position]

CREDIT = (
    "Towns: GeoNames and © OpenStreetMap contributors. LGAs: naija-data, after OCHA and OSGOF. "
    "States: Natural Earth. Coast and rivers: GSHHG."
)
GEOLOGY_CREDIT = "the British Geological Survey's Africa Groundwater Atlas, 1:5,000,000"
_COAST_STEP_M = 500


class BaseMap:
    """`read` gives the text of a file by its name. Each file is read when it is first needed."""

    def __init__(self, read: Callable[[str], str]) -> None:
        self._read = read

    @cached_property
    def states(self) -> Mapping[str, Sequence[Outline]]:
        """Each state's closed outlines, by its name."""
        return self._features("states.geojson", "name")

    @property
    def coast(self) -> Sequence[Outline]:
        """It follows the estuaries."""
        return self._waters["coast"]

    @property
    def lakes(self) -> Sequence[Outline]:
        return self._waters["lake"]

    @property
    def rivers(self) -> Sequence[Outline]:
        return self._waters["river"]

    def distance_to_coast_m(self, position: Position) -> float:
        """To the sea or an estuary. The outline is good to about a kilometre, and leaves out the smaller creeks."""
        found = self._coast_index.nearest(position)
        assert found is not None
        return found[1]

    @cached_property
    def _coast_index(self) -> PositionIndex[None]:
        spots = []
        for line in self.coast:
            for start, end in pairwise(line):
                steps = int(start.distance_m(end) // _COAST_STEP_M) + 1
                north, east = (end.latitude - start.latitude) / steps, (end.longitude - start.longitude) / steps
                spots += [(start.latitude + step * north, start.longitude + step * east, None) for step in range(steps)]
        return PositionIndex(spots)

    @cached_property
    def _waters(self) -> Mapping[str, Sequence[Outline]]:
        return self._features("waters.geojson", "kind")

    def _features(self, file_name: str, key: str) -> dict[str, list[Outline]]:
        features = json.loads(self._read(file_name))["features"]
        return {feature["properties"][key]: _outlines(feature["geometry"]) for feature in features}


def _outlines(geometry: Mapping[str, Any]) -> list[Outline]:
    lines = geometry["coordinates"]
    if geometry["type"] == "MultiPolygon":
        lines = [ring for polygon in lines for ring in polygon]
    return [[Position(latitude, longitude) for longitude, latitude in line] for line in lines]
