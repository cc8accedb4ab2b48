"""All that a report is written from."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import NamedTuple

from vescheck.earth.ranges import Range
from vescheck.earth.setting import Setting
from vescheck.jobs.assessment import Assessment
from vescheck.jobs.candidates import Candidate
from vescheck.jobs.checks import Rechecked
from vescheck.jobs.model import Job
from vescheck.jobs.soundings import JobSounding
from vescheck.reports.jobs.firm import Firm
from vescheck.reports.paper import Bitmap
from vescheck.rules.advice import Advice, advice_at
from vescheck.rules.answer import Answer, Edition
from vescheck.rules.evidence import Engine
from vescheck.rules.locality import Locality
from vescheck.wording import listing

_FEW_POINTS = 4


class Judged(NamedTuple):
    """One aquifer resistivity of a point, with the active snapshot's answer if it has one."""

    candidate: Candidate
    resistivity_ohm_m: float
    range_ohm_m: Range | None
    is_fitted: bool
    answer: Answer | None
    saved: Rechecked | None
    """None for an aquifer that is only suggested."""


@dataclass(frozen=True, eq=False)
class Material:
    assessment: Assessment
    firm: Firm
    engine: Engine
    edition: Edition
    today: date
    short: bool
    read_photograph: Callable[[str], Bitmap | None]
    firm_prose: Mapping[str, str]

    @property
    def job(self) -> Job:
        return self.assessment.job

    @cached_property
    def pictures(self) -> dict[str, Bitmap]:
        """The photographs that can be read, by their ids."""
        return {one: picture for one in self.job.shown_photographs if (picture := self.read_photograph(one))}

    @property
    def by_name(self) -> list[Candidate]:
        return self.assessment.by_name

    @cached_property
    def first(self) -> Candidate | None:
        """The point to drill or, until there is one, the best that is not rejected."""
        open_points = [candidate for candidate in self.assessment.preferred if candidate.decision != "reject"]
        return next(iter(self.assessment.decided("drill") or open_points), None)

    @cached_property
    def shortlist(self) -> list[Candidate]:
        """The first point, then any others to drill or in reserve."""
        chosen = [self.first, *self.assessment.decided("drill"), *self.assessment.decided("reserve")]
        return list(dict.fromkeys(filter(None, chosen)))

    @cached_property
    def featured(self) -> list[Candidate]:
        """The points whose curves are among the results. The others' are in an appendix."""
        points = self.assessment.preferred
        return list(dict.fromkeys([*self.shortlist, *points])) if len(points) <= _FEW_POINTS else self.shortlist

    @cached_property
    def soundings(self) -> list[tuple[Candidate, JobSounding]]:
        """Those that have readings, by the names of their points."""
        return [
            (one, sounding) for one in self.by_name for sounding in one.point.soundings if sounding.measured.readings
        ]

    @cached_property
    def judged(self) -> list[Judged]:
        """In order of preference."""
        return [one for candidate in self.assessment.preferred for one in judged_at(candidate)]

    @cached_property
    def answers(self) -> list[tuple[Candidate, Answer]]:
        return [(one.candidate, one.answer) for one in self.judged if one.answer]

    @cached_property
    def localities(self) -> list[Locality]:
        return [candidate.locality for candidate in self.assessment.preferred] or [self.assessment.locality]

    @cached_property
    def settings(self) -> list[Setting]:
        return list(dict.fromkeys(here.setting for here in self.localities if here.setting))

    @cached_property
    def advice(self) -> list[Advice]:
        return list(dict.fromkeys(map(advice_at, self.localities)))

    def names(self, points: list[Candidate]) -> str:
        """`VES 1 and VES 4`, `every point`, or `every point but VES 9`. None is ever only counted."""
        among, places = set(points), self._places
        if len(among) == len(places) > 1:
            return "both points" if len(among) == 2 else "every point"
        if len(among) > 2 * (len(places) - len(among)) + 2:
            return f"every point but {listing((one.name for one in places if one not in among), most=len(places))}"
        return listing((one.name for one in sorted(among, key=places.__getitem__)), most=len(places))

    def names_of_others(self, points: list[Candidate]) -> str:
        """As `names`, where the first point has been spoken of already and so is no exception."""
        among = set(points)
        left_out = [one for one in self.by_name if one not in among and one is not self.first]
        if len(among) > 2 * len(left_out) + 2:
            exceptions = listing((one.name for one in left_out), most=len(left_out))
            return f"every other point but {exceptions}" if left_out else "every other point"
        return listing((one.name for one in sorted(among, key=self._places.__getitem__)), most=len(among))

    @cached_property
    def _places(self) -> dict[Candidate, int]:
        return {candidate: place for place, candidate in enumerate(self.by_name)}


def judged_at(candidate: Candidate) -> list[Judged]:
    found = []
    for saved in candidate.checks:
        asked = saved.check.question
        ends = asked.range_ohm_m and Range(*asked.range_ohm_m)
        found.append(Judged(candidate, asked.resistivity_ohm_m, ends, bool(asked.fit), saved.answer, saved))
    answer = candidate.answer
    if answer and answer.question and all(one.answer is not answer for one in found):
        question = answer.question
        found.append(Judged(candidate, question.resistivity_ohm_m, question.range_ohm_m, True, answer, None))
    return found
