"""Where no survey is local: how a reading stands among all the surveys of its setting."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from vescheck.earth.ranges import Range
from vescheck.earth.setting import Setting
from vescheck.reference.areas import Area
from vescheck.reference.model import Reference
from vescheck.rules import policy
from vescheck.rules.evidence import Survey
from vescheck.rules.locality import Locality

Standing = Literal["typical", "uncommon", "outside"]


class SurveyAway(NamedTuple):
    survey: Survey
    area: Area
    """The nearest of its areas."""
    distance_m: float | None
    """None unless both ends have positions."""
    spans: Sequence[Range]

    def holds(self, value: float) -> bool:
        return any(span.holds(value) for span in self.spans)


@dataclass(frozen=True)
class Region:
    setting: Setting
    surveys: Sequence[SurveyAway]
    """Nearest first."""
    floor_ohm_m: float | None

    @property
    def has_enough(self) -> bool:
        return len(self.surveys) >= policy.MIN_SURVEYS

    @cached_property
    def extremes(self) -> Range:
        """The lowest and the highest of any survey. There must be one."""
        spans = [span for survey in self.surveys for span in survey.spans]
        return Range(min(span.low for span in spans), max(span.high for span in spans))

    @property
    def not_anomalous(self) -> Range:
        return Range(self.extremes.low / policy.REGIONAL_FACTOR, self.extremes.high * policy.REGIONAL_FACTOR)

    def holding(self, value: float) -> int:
        return sum(survey.holds(value) for survey in self.surveys)

    def standing(self, value: float) -> Standing | None:
        """None with too few surveys."""
        if not self.has_enough:
            return None
        inside = self.holding(value)
        if not inside:
            return "outside"
        common = inside >= policy.TYPICAL_SHARE * len(self.surveys)
        return "typical" if common and value >= (self.floor_ohm_m or 0) else "uncommon"


def nearest_first(reference: Reference, surveys: Sequence[Survey], here: Locality) -> list[SurveyAway]:
    """A region has no distance to give, and is put in order by the middle of its state."""
    states = reference.gazetteer.states
    origin = here.position or states.get(here.state or "")

    def rough_m(area: Area) -> float:
        centre = reference.extents[area.id].centre or states.get(area.state or "")
        return origin.distance_m(centre) if origin and centre else math.inf

    placed = []
    for survey in surveys:
        metres, area = min(((rough_m(area), area) for area in survey.areas), key=lambda pair: pair[0])
        is_known = here.position and reference.extents[area.id].centre
        placed.append((metres, area.name, SurveyAway(survey, area, metres if is_known else None, survey.spans)))
    return [survey for *_, survey in sorted(placed, key=lambda entry: entry[:2])]
