"""A job's numbers for other programs. They come straight from its assessment, and no report is built for them."""

from datetime import UTC

from vescheck.app.jobs import Jobs
from vescheck.errors import InputError
from vescheck.progress import Progress
from vescheck.reports.exports import to_csv, to_geojson, to_gpx, to_kml
from vescheck.reports.jobs.data_files import csv_table, layers_table, points_table, readings_table, waypoints
from vescheck.reports.jobs.gaps import applying, ground_gaps, point_gaps, record_gaps
from vescheck.wording import listing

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
        assessment = self.assessment
        unplaced = suffix in _FOR_MAPS and listing(point.name for point in assessment.job.points if not point.position)
        return [
            *applying([(unplaced, f"Left out for want of a position on a known datum: {unplaced}.")]),
            *(ground_gaps(assessment) if suffix in _WITH_THE_GROUND else ()),
            *point_gaps(assessment),
            *record_gaps(assessment, self._clashes),
        ]
