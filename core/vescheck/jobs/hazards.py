"""How far a borehole should be from what could pollute it."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from vescheck.earth.setting import Setting, terrain_of
from vescheck.errors import InputError
from vescheck.jobs.model import Distance, Job, OwnHazard, Point
from vescheck.jobs.typed import parse_distance, parse_name
from vescheck.reference.figures import Source
from vescheck.wording import folded, number, quoted

Standing = Literal["breach", "not checked", "not shown to be met", "met", "no published limit"]
GUIDE = Source("adekile-2014", "paper", "Supervising Water Well Drilling (RWSN 2014-5)", ("Adekile",), 2014)
"""The least distances are those of its pages 6 and 7."""


class Hazard(NamedTuple):
    key: str
    name: str
    least_m: float | None = None
    coastal: bool = False
    """It is asked about only in the coastal oil province, and where the ground is not known."""
    in_guide: bool = True
    """False where the least distance is this product's or the user's."""

    def standing(self, distance: Distance | None) -> Standing:
        if distance is None:
            return "not checked"
        if self.least_m is None:
            return "no published limit"
        if distance.metres >= self.least_m:
            return "met"
        return "not shown to be met" if distance.beyond else "breach"


class HazardCheck(NamedTuple):
    hazard: Hazard
    distance: Distance | None
    for_the_job: bool = False
    """The distance is the whole job's, and not the point's own."""

    @property
    def standing(self) -> Standing:
        return self.hazard.standing(self.distance)


HAZARDS = (
    Hazard("borehole", "Another supply borehole", 50),
    Hazard("dug_well", "Hand-dug well", 20),
    Hazard("other_well", "Other well", 10),
    Hazard("septic", "Septic tank or soakaway", 20),
    Hazard("latrine", "Pit latrine", 20, in_guide=False),  # It soaks away too.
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
    Hazard("flooding", "Land that floods"),
)


def hazards_of(job: Job) -> list[Hazard]:
    """The built-in ones, then the job's own."""
    return [*HAZARDS, *(Hazard(key, own.name, own.least_m, in_guide=False) for key, own in job.own_hazards.items())]


def own_hazard(job: Job, name: str, least: str) -> tuple[str, OwnHazard]:
    """A new kind, as it was typed, with a key that is the same on every computer that gives it this name."""
    name, distance = parse_name(name, "hazard"), parse_distance(least)
    if any(folded(hazard.name) == folded(name) for hazard in hazards_of(job)):
        raise InputError(f"There is a hazard called {quoted(name)} already.")
    own = OwnHazard(name=name, least_m=distance.metres if distance and distance.metres else None)
    return f"own-{(folded(name) or name)[:100]}", own


def hazard_checks(job: Job, point: Point | None, setting: Setting | None) -> tuple[HazardCheck, ...]:
    """Those of the setting, and any other whose distance has been recorded. With no point, for the whole job."""
    inland = terrain_of(setting) not in (None, "coastal sediments")
    own = point.hazards if point else {}
    distances = job.hazards | own
    return tuple(
        HazardCheck(hazard, distances.get(hazard.key), hazard.key in job.hazards and hazard.key not in own)
        for hazard in hazards_of(job)
        if not (inland and hazard.coastal) or hazard.key in distances
    )


def distance_in_words(distance: Distance) -> str:
    return f"{'over ' if distance.beyond else ''}{number(distance.metres)} m"


def breaches(checks: Iterable[HazardCheck]) -> list[str]:
    return [
        f"{hazard.name.lower()} at {distance_in_words(found)} (least distance {number(hazard.least_m or 0)} m)"
        for hazard, found, _ in checks
        if found and hazard.standing(found) == "breach"
    ]
