"""A borehole beside the ground that it goes through."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from vescheck.jobs.boreholes import contradictions
from vescheck.jobs.candidates import Candidate
from vescheck.jobs.model import Recommendation
from vescheck.reference.drilling import Drilling
from vescheck.reports.jobs.plates.strata import Stratum, strata_of
from vescheck.reports.pictures import Plate
from vescheck.wording import number

GRAVEL_ABOVE_SCREEN_M = 3.0
_BELOW_THE_HOLE, _BELOW_THE_LAST_LAYER = 1.15, 1.35
"""How much deeper than each a drawing goes."""
_INTO_THE_LAST_LAYER_M = 20.0
NEARLY_ALL = 1.3
"""A drawing goes on to the depth reached if that is no more than this many times as deep."""

PartKind = Literal["seal", "backfill", "gravel", "casing", "screen", "open hole", "target"]


class Part(NamedTuple):
    kind: PartKind
    top_m: float
    base_m: float
    label: str


@dataclass(frozen=True, eq=False)
class BoreholeLog(Plate):
    strata: tuple[Stratum, ...]
    """None without a fitted sounding."""
    water_level_m: float | None
    parts: tuple[Part, ...]
    total_depth_m: float | None
    depths_are_suggested: bool
    faults: tuple[str, ...]
    """Where the depths contradict each other. They are drawn as given."""
    drilled: Drilling | None = None
    """What was found, which is drawn in place of a design."""

    @property
    def depth_reached_m(self) -> float | None:
        return self.strata[-1].base_m if self.strata else None

    @property
    def hole_base_m(self) -> float:
        """The total depth or, with none, the deepest that is given. 0 if there is no hole."""
        built = (part.base_m for part in self.parts if part.kind != "target")
        return self.total_depth_m or max(built, default=0)

    @property
    def depth_shown_m(self) -> float:
        marks = [self.hole_base_m, self.water_level_m or 0, *(part.base_m for part in self.parts)]
        if hole := self.drilled:
            marks += [hole.depth_m or 0, hole.static_level_m or 0, *hole.strikes_m, *(one.base_m for one in hole.log)]
        return max(depth_worth_showing_m(self.strata), max(marks) * _BELOW_THE_HOLE, 1)


def depth_worth_showing_m(strata: tuple[Stratum, ...]) -> float:
    """The depth reached, unless most of that would show only the last layer."""
    if not strata:
        return 0
    last = strata[-1]
    enough_m = max(last.top_m * _BELOW_THE_LAST_LAYER, last.top_m + _INTO_THE_LAST_LAYER_M)
    return last.base_m if last.is_aquifer or last.base_m <= enough_m * NEARLY_ALL else enough_m


def log_of(candidate: Candidate) -> BoreholeLog | None:
    """None with neither a fitted sounding nor a depth."""
    plan, profile = candidate.plan, candidate.profile
    if candidate.decision == "reject" and candidate.depths_are_suggested:
        plan = candidate.point.recommendation
    parts = tuple(parts_of(plan))
    if not (profile or parts or plan.total_depth_m):
        return None
    return BoreholeLog(
        title=f"Log of {candidate.name}",
        strata=strata_of(profile) if profile else (),
        water_level_m=profile.water_level_m if profile else None,
        parts=parts,
        total_depth_m=plan.total_depth_m,
        depths_are_suggested=candidate.depths_are_suggested and bool(parts),
        faults=tuple(contradictions(plan)),
    )


def log_as_drilled(candidate: Candidate, hole: Drilling) -> BoreholeLog:
    strata = strata_of(candidate.profile) if candidate.profile else ()
    return BoreholeLog(f"Log of {candidate.name} as drilled", strata, None, (), None, False, (), hole)


def parts_of(plan: Recommendation) -> Iterator[Part]:
    """What is built, each over the one before. A screen or a target with only one end has no length."""
    screen = _span("screen", "Screen", plan.screen_top_m, plan.screen_base_m)
    seal_m, total_m = plan.seal_base_m or 0, plan.total_depth_m
    cased_m = total_m if plan.casing_base_m is None else plan.casing_base_m
    lined_m = max(cased_m or 0, screen.base_m if screen else 0)
    if target := _span("target", "Target", plan.target_top_m, plan.target_base_m):
        yield target
    if screen and screen.base_m > screen.top_m:
        gravel_m = min(max(screen.top_m - GRAVEL_ABOVE_SCREEN_M, seal_m), screen.top_m)
        if gravel_m > seal_m:
            yield Part("backfill", seal_m, gravel_m, "Backfill")
        yield Part("gravel", gravel_m, lined_m, "Gravel pack")
    if seal_m:
        yield Part("seal", 0, seal_m, f"Sanitary seal, 0 to {number(seal_m)} m")
    if cased_m:
        yield Part("casing", 0, cased_m, f"Casing to {number(cased_m)} m")
    if screen:
        yield screen
    if total_m and total_m > lined_m:
        yield Part("open hole", lined_m, total_m, f"Open hole, {number(lined_m)} to {number(total_m)} m")


def _span(kind: PartKind, name: str, top_m: float | None, base_m: float | None) -> Part | None:
    if top_m is not None and base_m is not None:
        return Part(kind, min(top_m, base_m), max(top_m, base_m), f"{name}, {number(top_m)} to {number(base_m)} m")
    for word, depth_m in (("from", top_m), ("to", base_m)):
        if depth_m is not None:
            return Part(kind, depth_m, depth_m, f"{name} {word} {number(depth_m)} m")
    return None
