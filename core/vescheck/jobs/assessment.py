"""A whole job with its points judged and compared."""

from dataclasses import dataclass
from functools import cached_property

from vescheck.jobs.candidates import Candidate
from vescheck.jobs.model import UNFILED, Decision, Job
from vescheck.jobs.oddities import far_points, unlike_points
from vescheck.jobs.ranking import Ranked, suggest_order
from vescheck.rules.locality import Locality
from vescheck.wording import natural_key

BEST_FIRST: tuple[Decision | None, ...] = ("drill", "reserve", None, "reject")


@dataclass(frozen=True, eq=False)
class Assessment:
    job: Job
    locality: Locality
    """That of the job's place or, with none, of its first point that has a position."""
    candidates: tuple[Candidate, ...]
    """One for each of `job.points`."""

    @cached_property
    def suggested_order(self) -> list[Ranked]:
        return suggest_order(self.candidates, self.far)

    @cached_property
    def preferred(self) -> tuple[Candidate, ...]:
        """In the consultant's order or, while the job is unranked, by their decisions and then as suggested."""
        if not self.job.unranked:
            return self.candidates
        suggested = (ranked.candidate for ranked in self.suggested_order)
        return tuple(sorted(suggested, key=lambda candidate: BEST_FIRST.index(candidate.decision)))

    @cached_property
    def by_name(self) -> list[Candidate]:
        return sorted(self.candidates, key=lambda candidate: natural_key(candidate.name))

    @cached_property
    def far(self) -> dict[str, str]:
        """A query for each point that is far from the others, by its id. Unfiled soundings may be from anywhere."""
        return {} if self.job.site == UNFILED else far_points(self.job.points)

    @cached_property
    def unlike(self) -> dict[str, list[str]]:
        """What is unlike the other points in the ground under each, by its id."""
        return {} if self.job.site == UNFILED else unlike_points(self.candidates)

    def candidate(self, point_id: str) -> Candidate | None:
        return self._by_id.get(point_id)

    def rank_of(self, candidate: Candidate) -> int:
        """Its place in `preferred`, from 1."""
        return self._ranks[candidate.id]

    def reason_for(self, candidate: Candidate) -> str:
        """Why it stands where it does in the suggested order."""
        return self._reasons[candidate.id]

    def queries(self, candidate: Candidate) -> list[str]:
        """How it stands apart from the other points."""
        return [*filter(None, [self.far.get(candidate.id)]), *self.unlike.get(candidate.id, ())]

    def cautions(self, candidate: Candidate) -> list[str]:
        """Its own concerns, then how it stands apart."""
        return [*candidate.concerns, *self.queries(candidate)]

    def decided(self, decision: Decision) -> list[Candidate]:
        """In order of preference."""
        return [candidate for candidate in self.preferred if candidate.decision == decision]

    @cached_property
    def _by_id(self) -> dict[str, Candidate]:
        return {candidate.id: candidate for candidate in self.candidates}

    @cached_property
    def _ranks(self) -> dict[str, int]:
        return {candidate.id: rank for rank, candidate in enumerate(self.preferred, 1)}

    @cached_property
    def _reasons(self) -> dict[str, str]:
        return {candidate.id: reason for candidate, reason in self.suggested_order}
