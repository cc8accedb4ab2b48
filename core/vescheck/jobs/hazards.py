"""How far a borehole should be from what could pollute it, and what is amiss in a recommendation."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from vescheck.earth.position import Position
from vescheck.earth.setting import Setting, terrain_of
from vescheck.jobs.model import Distance, Point
from vescheck.reference.figures import Source
from vescheck.wording import listing, number

Standing = Literal["breach", "not checked", "not shown to be met", "met", "no published limit"]
GUIDE = Source("adekile-2014", "paper", "Supervising Water Well Drilling (RWSN 2014-5)", ("Adekile",), 2014)
"""The least distances are those of its pages 6 and 7."""


class Hazard(NamedTuple):
    key: str
    name: str
    least_m: float | None = None
    coastal: bool = False
    """It is asked about only in the coastal oil province, and where the ground is not known."""

    def standing(self, distance: Distance | None) -> Standing:
        if distance is None:
            return "not checked"
        if self.least_m is None:
            return "no published limit"
        if distance.metres >= self.least_m:
            return "met"
        return "not shown to be met" if distance.beyond else "breach"


SAME_PLACE_M = 100
"""Two fixes of one peg by a handheld GPS are well within this."""

HAZARDS = (
    Hazard("borehole", "Another supply borehole", 50),
    Hazard("dug_well", "Hand-dug well", 20),
    Hazard("other_well", "Other well", 10),
    Hazard("septic", "Septic tank or soakaway", 20),
    Hazard("stream", "Stream or ditch", 20),
    Hazard("building", "Building", 3),
    Hazard("dump", "Dump", 1000),
    Hazard("burial", "Burial ground", 1000),
    Hazard("coast", "Coastline", 1000, coastal=True),
    Hazard("pipeline", "Pipeline", coastal=True),
    Hazard("wellhead", "Wellhead", coastal=True),
    Hazard("spill", "Oil spill", coastal=True),
    Hazard("refinery", "Artisanal refinery", coastal=True),
    Hazard("filling_station", "Filling station"),
    Hazard("creek", "Tidal creek", coastal=True),
)


def hazards_at(point: Point, setting: Setting | None) -> list[Hazard]:
    """Those of its setting, and any other whose distance has been recorded."""
    inland = terrain_of(setting) not in (None, "coastal sediments")
    return [hazard for hazard in HAZARDS if not (inland and hazard.coastal) or hazard.key in point.hazards]


def distance_in_words(distance: Distance) -> str:
    return f"{'over ' if distance.beyond else ''}{number(distance.metres)} m"


def breaches(point: Point) -> list[str]:
    return [
        f"{hazard.name.lower()} at {distance_in_words(found)} (least distance {number(hazard.least_m or 0)} m)"
        for hazard in HAZARDS
        if (found := point.hazards.get(hazard.key)) and hazard.standing(found) == "breach"
    ]


def judged_elsewhere(point: Point, judged_at: Position | None) -> list[str]:
    """A warning, if a verdict is for a position that is not the point's."""
    if judged_at is None or point.position is None or point.position.distance_m(judged_at) <= SAME_PLACE_M:
        return []
    return [f"The verdict is for {judged_at}, but the point's position is {point.position}. Correct one of them."]


def concerns(point: Point) -> Iterator[str]:
    """Where a point's record disagrees with itself or the hazards. It is saved all the same, as it is typed."""
    for check in point.checks:
        yield from judged_elsewhere(point, check.question.place.position)
    plan = point.recommendation
    for upper, lower, fault in (
        (plan.target_top_m, plan.target_base_m, "The target's top is below its base."),
        (plan.screen_top_m, plan.screen_base_m, "The screen's top is below its base."),
        (plan.target_top_m, plan.total_depth_m, "The borehole stops above the target."),
        (plan.screen_base_m, plan.total_depth_m, "The screen goes below the total depth."),
        (plan.seal_base_m, plan.screen_top_m, "The seal reaches into the screen."),
    ):
        if upper is not None and lower is not None and upper > lower:
            yield fault
    if plan.drill and (found := breaches(point)):
        yield f"Drilling is recommended despite {'a breach' if len(found) == 1 else 'breaches'}: {listing(found)}."
