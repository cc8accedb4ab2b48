"""A job's numbers for other programs. They come straight from its assessment, and no report is built for them."""

from datetime import UTC

from vescheck.app.jobs import Jobs
from vescheck.errors import InputError
from vescheck.jobs.assessment import Assessment
from vescheck.jobs.candidates import judged_elsewhere
from vescheck.progress import Progress
from vescheck.reports.exports import to_csv, to_geojson, to_gpx, to_kml
from vescheck.reports.jobs.data_files import csv_table, layers_table, points_table, readings_table, waypoints
from vescheck.wording import count, listing

DATA_FORMATS = (".xlsx", ".csv", ".geojson", ".kml", ".gpx")
_FOR_MAPS = (".geojson", ".kml", ".gpx")
_WITH_THE_GROUND = (".xlsx", ".csv", ".geojson")


class DataFiles:
    def __init__(self, jobs: Jobs, job_id: str, progress: Progress | None = None) -> None:
        self.assessment = jobs.assessed(job_id, progress)
        self._clashes, self._now = len(jobs.store.clashes(job_id)), jobs.workspace.now()

    def written(self, suffix: str) -> bytes:
        """The file in any of `DATA_FORMATS`."""
        assessment, job = self.assessment, self.assessment.job
        if suffix == ".csv":
            return to_csv(csv_table(assessment).as_text())
        if suffix == ".xlsx":
            from vescheck.reports.workbook import to_xlsx  # noqa: PLC0415

            tables = points_table(assessment), layers_table(assessment), readings_table(assessment)
            return to_xlsx(job.title, tables, self._now.astimezone(UTC))
        if not any(point.position for point in job.points):
            raise InputError("No point of this job has a position on a known datum.")
        if suffix == ".geojson":
            return to_geojson(points_table(assessment), lambda candidate: candidate.point.position)
        return (to_kml if suffix == ".kml" else to_gpx)(job.title, waypoints(assessment))

    def gaps(self, suffix: str) -> list[str]:
        """What the user should know before sending the file."""
        job, candidates = self.assessment.job, self.assessment.candidates
        on_a_map, with_ground = suffix in _FOR_MAPS, suffix in _WITH_THE_GROUND
        unplaced = listing(point.name for point in job.points if not point.position)
        unfitted = listing(one.name for one in candidates if one.point.sounding and not one.profile)
        suggested = listing(one.name for one in candidates if one.has_suggestions)
        far = listing(one.name for one in candidates if one.id in self.assessment.far)
        gaps = (
            (on_a_map and unplaced, f"Left out for want of a position on a known datum: {unplaced}."),
            (far, f"Far from the job's other points: {far}."),
            (with_ground and unfitted, f"No model could be fitted to the sounding at {unfitted}."),
            (with_ground and suggested, f"Suggestions have not been accepted, and are marked as such, at {suggested}."),
            (job.unranked and len(candidates) > 1, "The order of preference is only suggested."),
        )
        return [*(gap for applies, gap in gaps if applies), *record_gaps(self.assessment, self._clashes)]


def record_gaps(assessment: Assessment, clashes: int) -> list[str]:
    """What is amiss in the job's record, whichever file is written from it."""
    checks = [rechecked for candidate in assessment.candidates for rechecked in candidate.checks]
    changed = sum(rechecked.change in ("verdict", "unanswerable") for rechecked in checks)
    misplaced = listing(
        point.name
        for point in assessment.job.points
        if any(judged_elsewhere(point, check.question.place.position) for check in point.checks)
    )
    gaps = (
        (misplaced, f"A verdict was given for another position than the point's own: {misplaced}."),
        (changed, f"{count(changed, 'verdict is', 'verdicts are')} no longer as saved."),
        (clashes, f"Two people changed {count(clashes, 'field')}, and the later version was used."),
    )
    return [gap for applies, gap in gaps if applies]
