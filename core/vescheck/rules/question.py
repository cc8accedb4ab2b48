"""A typed question about a reading."""

from dataclasses import dataclass
from datetime import date
from typing import Literal, NamedTuple

from vescheck.earth.position import Position
from vescheck.earth.ranges import Range
from vescheck.earth.setting import Setting
from vescheck.places.model import Lga, Town
from vescheck.reference.areas import Area
from vescheck.reference.stations import Station

Use = Literal["all", "published", "in-house"]


Place = Station | Area | Town | Lga | Position | Setting


class FitQuality(NamedTuple):
    """How far an inversion's result can be relied on."""

    rms_percent: float
    segment_factor: float = 1.0
    """The largest unresolved offset between MN segments, as a factor of at least 1."""
    below_reach: bool = False
    """The layer lies below the depth that the data reach."""


@dataclass(frozen=True)
class ReadingQuestion:
    resistivity_ohm_m: float
    """Of the aquifer layer, from an inversion: not an apparent resistivity."""
    place: Place
    as_of: date
    range_ohm_m: Range | None = None
    top_m: float | None = None
    base_m: float | None = None
    water_level_m: float | None = None
    beneath_ohm_m: float | None = None
    """The resistivity of the layer just beneath."""
    fit: FitQuality | None = None
    use: Use = "all"
    leave_out: frozenset[str] = frozenset()
    """Station ids, or ids that stations were made from, so that a reading is never judged against itself."""
    setting: Setting | None = None
    lga: Lga | None = None
    """The user's own word for these two, which overrules the map's."""
    conversion: str = ""
    """How the position was converted from what was typed, as a sentence."""

    @property
    def lowest_ohm_m(self) -> float:
        """The least that the aquifer may measure."""
        return self.range_ohm_m.low if self.range_ohm_m else self.resistivity_ohm_m
