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
    "States: Natural Earth. Coast and rivers: GSHHG. Ground: British Geological Survey, Africa Groundwater Atlas."
)
OUTLINES_CREDIT = "Towns: GeoNames and © OpenStreetMap contributors. States: Natural Earth. Coast and rivers: GSHHG."
"""For a map that shows neither LGAs nor the ground."""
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

    @cached_property
    def sheet(self) -> Outline:
        """The rectangle that the waters were cut to. Beyond it, land and sea cannot be told apart."""
        lines = (*self.coast, *self.lakes, *self.rivers)
        latitudes, longitudes = zip(*(position for line in lines for position in line), strict=True)
        south, north, west, east = min(latitudes), max(latitudes), min(longitudes), max(longitudes)
        return [Position(south, west), Position(north, west), Position(north, east), Position(south, east)]

    @cached_property
    def sea(self) -> Outline:
        """The mainland's shore, closed around the sheet's south-west corner. The islands lie on it."""
        pieces = sorted((line for line in self.coast if line[0] != line[-1]), key=len, reverse=True)
        shore = list(pieces.pop(0))
        for piece in pieces:
            if piece[0] == shore[-1]:
                shore += piece
            elif piece[-1] == shore[0]:
                shore[:0] = piece
        return [*shore, self.sheet[0]]

    @property
    def islands(self) -> Sequence[Outline]:
        return [line for line in self.coast if line[0] == line[-1]]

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
