"""An order to offer for a job's points, with its reasons. It is the product's policy, and the consultant decides.

Points with fewer faults come first. Among equals, the one with more ground that can hold water does: the thicker
overburden over crystalline rock, and elsewhere the thicker aquifer below the water level and within reach.
"""

from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from vescheck.earth.setting import SALT_OHM_M
from vescheck.jobs.candidates import Candidate
from vescheck.jobs.profile import Profile, ProfileLayer
from vescheck.rules.policy import CLAY_OHM_M, MAX_MISFIT_PERCENT
from vescheck.wording import listing, measured, natural_key

METHOD = (
    "Points are put in order first by their faults: no aquifer, a hazard too close, a doubtful position, an anomalous "
    "or low resistivity in the aquifer or just beneath it, a poor fit, or no room for a screen. Among points with the "
    "same number of faults, the one with more ground that can hold water comes first: the thicker overburden over "
    "crystalline rock, and elsewhere the thicker aquifer."
)
_CLAYEY_WEATHERING_OHM_M = 20.0
"""Weathered rock is often below the usual limit for clay. Below this it is little else."""


class Ranked(NamedTuple):
    candidate: Candidate
    reason: str


def suggest_order(candidates: Sequence[Candidate], far: Container[str] = ()) -> list[Ranked]:
    """The best first. `far` holds the ids of points whose positions are queried.

    A breach that every point has tells none of them apart, and so is no reason.
    """
    shared = set.intersection(*(set(one.breaches) for one in candidates)) if len(candidates) > 1 else set()
    faults = {candidate: list(_faults(candidate, shared, far)) for candidate in candidates}
    best_first = sorted(candidates, key=lambda candidate: _worth(candidate, faults[candidate]))
    return [Ranked(candidate, _reason(candidate, faults[candidate])) for candidate in best_first]


def _worth(candidate: Candidate, faults: Sequence[str]) -> tuple[object, ...]:
    profile = candidate.profile
    storage_m = _storage_m(profile, profile.aquifer) if profile and profile.aquifer else None
    among_equals = natural_key(candidate.name), candidate.name, candidate.id
    return storage_m is None, len(faults), -(storage_m or 0), among_equals


def _storage_m(profile: Profile, aquifer: ProfileLayer) -> float:
    if profile.is_over_bedrock and profile.overburden_m:
        return min(profile.overburden_m, profile.depth_reached_m)
    return max(0, profile.base_seen_m(aquifer) - max(aquifer.top_m, profile.water_level_m or 0))


def _faults(candidate: Candidate, shared_breaches: set[str], far: Container[str]) -> Iterator[str]:
    profile, answer = candidate.profile, candidate.answer
    if breaches := [breach for breach in candidate.breaches if breach not in shared_breaches]:
        yield f"it is too close to a hazard: {listing(breaches)}"
    if candidate.id in far:
        yield "its position is far from the other points"
    if answer and answer.verdict == "anomalous":
        yield "its resistivity is anomalous for the place"
    if profile is None or profile.aquifer is None:
        return
    if profile.aquifer.resistivity_ohm_m < (_CLAYEY_WEATHERING_OHM_M if profile.is_over_bedrock else CLAY_OHM_M):
        yield "its aquifer reads as low as clay"
    beneath = profile.layers[profile.aquifer.number : profile.aquifer.number + 1]
    if candidate.locality.floor_ohm_m and any(map(_seems_salty, beneath)):
        yield "salt water may lie just beneath its aquifer"
    if profile.rms_percent > MAX_MISFIT_PERCENT:
        yield "its model fits the readings poorly"
    if candidate.suggested_depths is None:
        yield "its aquifer leaves no room for a screen"


def _seems_salty(layer: ProfileLayer) -> bool:
    """A deep layer's best value may be salty by chance, so its whole range must be low as well."""
    return layer.resistivity_ohm_m < SALT_OHM_M and layer.ranges.resistivity_ohm_m.high < CLAY_OHM_M


def _reason(candidate: Candidate, faults: Sequence[str]) -> str:
    return f"{_merit(candidate)}. But {listing(faults)}." if faults else f"{_merit(candidate)}."


def _merit(candidate: Candidate) -> str:
    profile = candidate.profile
    if profile is None:
        return "It has no fitted sounding"
    aquifer = profile.aquifer
    if aquifer is None:
        return "Its sounding shows no aquifer" if candidate.locality.setting else "Its ground is not known"
    resistivity = f"{measured(aquifer.resistivity_ohm_m)} Ω·m"
    if profile.is_over_bedrock and profile.overburden_m:
        unseen = ", deeper than the readings reach" if profile.overburden_m > profile.depth_reached_m else ""
        return f"It has {measured(profile.overburden_m)} m of overburden{unseen}, with an aquifer of {resistivity}"
    if aquifer.top_m >= profile.depth_reached_m:
        return f"Its aquifer, of {resistivity}, lies deeper than the readings reach"
    if not _storage_m(profile, aquifer):
        return f"All that is seen of its aquifer, of {resistivity}, lies above the water level"
    at_least = "at least " if (aquifer.base_m or float("inf")) > profile.depth_reached_m else ""
    wet = " below the water level" if (profile.water_level_m or 0) > aquifer.top_m else ""
    return f"It has {at_least}{measured(_storage_m(profile, aquifer))} m of aquifer{wet}, of {resistivity}"
