"""A job's points for a spreadsheet and a GPS."""

from collections.abc import Iterator

from vescheck.jobs.assessment import Assessment
from vescheck.jobs.candidates import Candidate
from vescheck.jobs.hazards import HAZARDS
from vescheck.jobs.model import Distance
from vescheck.reports.exports import Waypoint
from vescheck.reports.jobs.points import DECISIONS, DEPTHS, hazard_tally, verdict_in_brief
from vescheck.wording import bare


def waypoints(assessment: Assessment) -> list[Waypoint]:
    """The points that have a position on a known datum."""
    return [
        Waypoint(
            candidate.name,
            position,
            candidate.point.elevation_m,
            f"Preference {rank} of {len(assessment.candidates)}. {DECISIONS[candidate.decision]}. "
            f"Verdict: {_verdicts(candidate)}. Hazards: {hazard_tally(candidate.hazards)[0].lower()}.",
        )
        for rank, candidate in enumerate(assessment.preferred, 1)
        if (position := candidate.point.position)
    ]


def point_rows(assessment: Assessment) -> Iterator[list[str]]:
    """A header, then one row for each point."""
    yield [
        *("Preference", "Point", "Latitude", "Longitude", "Datum", "Position as recorded"),
        *("Elevation (m)", "GPS accuracy (m)", "Verdict", "Recommendation"),
        *(f"{label} (m)" for label in DEPTHS.values()),
        *("Expected lithology", "Remarks", "Breaches"),
        *(f"{hazard.name} (m)" for hazard in HAZARDS),
        "Notes",
    ]
    for rank, candidate in enumerate(assessment.preferred, 1):
        point = candidate.point
        location, plan = point.location, point.recommendation
        asked = {check.hazard.key: check.distance for check in candidate.hazards}
        yield [
            *(str(rank), point.name, *map(bare, point.position or (None, None))),
            *((location.datum, location.typed) if location else ("", "")),
            *(bare(point.elevation_m), bare(point.accuracy_m), _verdicts(candidate), DECISIONS[plan.decision]),
            *(bare(getattr(plan, name)) for name in DEPTHS),
            *(plan.lithology, plan.remarks, "; ".join(candidate.breaches)),
            *(_distance(asked[hazard.key]) if hazard.key in asked else "" for hazard in HAZARDS),
            point.notes,
        ]


def _distance(found: Distance | None) -> str:
    return f"{'>' if found.beyond else ''}{bare(found.metres)}" if found else "not checked"


def _verdicts(candidate: Candidate) -> str:
    return "; ".join(verdict_in_brief(rechecked)[0] for rechecked in candidate.checks) or "not checked"
