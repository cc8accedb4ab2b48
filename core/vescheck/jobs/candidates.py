"""A point of a job with all that is known of it: what every table, picture and report is read from."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from vescheck.earth.position import Position
from vescheck.jobs.boreholes import contradictions, hole_warnings, screen_warnings, suggest_depths, wants_depths
from vescheck.jobs.checks import Rechecked
from vescheck.jobs.hazards import HazardCheck, breaches
from vescheck.jobs.model import Decision, Point, Recommendation
from vescheck.jobs.profile import Profile
from vescheck.rules.answer import Answer
from vescheck.rules.locality import Locality
from vescheck.wording import listing

SAME_PLACE_M = 100
"""Two fixes of one peg by a handheld GPS are well within this."""


@dataclass(frozen=True, eq=False)
class Candidate:
    point: Point
    locality: Locality
    profile: Profile | None
    """None without a sounding that has been fitted."""
    answer: Answer | None
    """The active snapshot's verdict on the profile's aquifer or, with none, on the last value that was saved."""
    checks: tuple[Rechecked, ...]
    """One for each of `point.checks`. The verdict on an aquifer that is only suggested is not among them."""
    hazards: tuple[HazardCheck, ...]

    @property
    def id(self) -> str:
        return self.point.id

    @property
    def name(self) -> str:
        return self.point.name

    @property
    def decision(self) -> Decision | None:
        return self.point.recommendation.decision

    @cached_property
    def suggested_depths(self) -> Recommendation | None:
        return suggest_depths(self.profile) if self.profile else None

    @property
    def depths_are_suggested(self) -> bool:
        return wants_depths(self.point.recommendation) and self.suggested_depths is not None

    @property
    def plan(self) -> Recommendation:
        """The recommendation, with the suggested depths until it has any of its own or is rejected."""
        own, suggested = self.point.recommendation, self.suggested_depths
        return own.model_copy(update=suggested.depths) if suggested and self.depths_are_suggested else own

    @property
    def has_suggestions(self) -> bool:
        """Whether anything shown for it has yet to be accepted."""
        return self.depths_are_suggested or (self.profile is not None and self.profile.has_suggestions)

    @property
    def breaches(self) -> list[str]:
        return breaches(self.hazards)

    @cached_property
    def concerns(self) -> tuple[str, ...]:
        """Where its record disagrees with itself, the ground or the hazards. It is saved all the same."""
        return (*self.faults_of_record, *self._despite_breaches())

    @cached_property
    def faults_of_record(self) -> tuple[str, ...]:
        """Its concerns, but for the hazards."""
        return tuple(self._faults_of_record())

    def _faults_of_record(self) -> Iterator[str]:
        for check in self.point.checks:
            yield from judged_elsewhere(self.point, check.question.place.position)
        yield from contradictions(self.plan)
        yield from hole_warnings(self.plan, self.profile)
        if self.profile:
            yield from screen_warnings(self.plan, self.profile)
            yield from self.profile.unlikely_choices()
            if self.decision in ("drill", "reserve") and self.profile.aquifer is None:
                yield "No aquifer has been identified at this point."

    def _despite_breaches(self) -> Iterator[str]:
        if self.decision in ("drill", "reserve") and (found := self.breaches):
            what = "Drilling is recommended" if self.decision == "drill" else "It is kept in reserve"
            yield f"{what} despite {'a breach' if len(found) == 1 else 'breaches'}: {listing(found)}."


def judged_elsewhere(point: Point, judged_at: Position | None) -> list[str]:
    """A warning, if a verdict is for a position that is not the point's."""
    if judged_at is None or point.position is None or point.position.distance_m(judged_at) <= SAME_PLACE_M:
        return []
    return [f"The verdict is for {judged_at}, but the point's position is {point.position}. Correct one of them."]
