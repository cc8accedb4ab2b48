"""What a report or a data file still lacks. None of it stops the file, and none of it is said to the client."""

from collections.abc import Iterable

from vescheck.jobs.assessment import Assessment
from vescheck.jobs.candidates import judged_elsewhere
from vescheck.wording import count, listing


def applying(gaps: Iterable[tuple[object, str]]) -> list[str]:
    """The words of those whose condition holds."""
    return [gap for applies, gap in gaps if applies]


def ground_gaps(assessment: Assessment) -> list[str]:
    """For a file that gives the layers."""
    points = assessment.by_name
    suggested = listing(one.name for one in points if one.has_suggestions)
    unfitted = listing(one.name for one in points if one.point.sounding and not one.profile)
    return applying(
        (
            (unfitted, f"No model could be fitted to the sounding at {unfitted}."),
            (suggested, f"Suggestions have not been accepted, and are marked as such, at {suggested}."),
        )
    )


def point_gaps(assessment: Assessment) -> list[str]:
    """For a file that gives the points' order and positions."""
    job, points = assessment.job, assessment.by_name
    far = listing(one.name for one in points if one.id in assessment.far)
    waiting = count(len(job.unpaired), "position or model is", "positions or models are")
    return applying(
        (
            (far, f"Far from the job's other points: {far}."),
            (job.unpaired, f"{waiting} still waiting for a point."),
            (job.unranked and points[1:], "The order of preference is only suggested."),
        )
    )


def record_gaps(assessment: Assessment, clashes: int) -> list[str]:
    """What is amiss in the job's record, whichever file is written from it."""
    checks = [rechecked for candidate in assessment.candidates for rechecked in candidate.checks]
    changed = sum(rechecked.change in ("verdict", "unanswerable") for rechecked in checks)
    misplaced = listing(
        point.name
        for point in assessment.job.points
        if any(judged_elsewhere(point, check.question.place.position) for check in point.checks)
    )
    return applying(
        (
            (misplaced, f"A verdict was given for another position than the point's own: {misplaced}."),
            (changed, f"{count(changed, 'verdict is', 'verdicts are')} no longer as saved."),
            (clashes, f"Two people changed {count(clashes, 'field')}, and the later version was used."),
        )
    )
