"""Choosing a report's form and chapters, and editing their text for one job or for the firm."""

from vescheck.app.jobs import Jobs
from vescheck.app.report import Letterhead
from vescheck.errors import InputError
from vescheck.jobs.model import Job
from vescheck.jobs.report_choices import Prose
from vescheck.jobs.typed import parse_note
from vescheck.reports.jobs.chapters.material import Material
from vescheck.reports.jobs.chapters.outline import Chapter
from vescheck.reports.jobs.prose import firm_key, for_any_job, inherited_prose, prose_of


class ReportEditor:
    """`material` is the job as the user last saw it."""

    def __init__(self, jobs: Jobs, material: Material) -> None:
        self._store, self._letterhead, self._material = jobs.store, Letterhead(jobs.workspace), material

    @property
    def _job(self) -> Job:
        return self._material.job

    def choose_form(self, *, short: bool) -> None:
        self._store.edit(self._job.id, {"short_report": short})

    def include(self, chapter: Chapter, included: bool) -> None:
        """A choice that is the form's own is not stored, so that it follows a change of form."""
        if chapter.required and not included:
            raise InputError(f"No report is without its {chapter.title.lower()}.")
        usual = chapter.in_short_form or not self._material.short
        self._store.edit(
            self._job.id, {f"chapters.{chapter.key}": None if included == usual else "in" if included else "out"}
        )

    def write(self, chapter: Chapter, typed: str) -> None:
        """Text that is the same as the firm's or the default is not the job's own."""
        text = parse_note(typed)
        own = None if text == inherited_prose(chapter, self._material).text else Prose(text=text)
        self._store.edit(self._job.id, {f"prose.{chapter.key}": own}, self._job)

    def revert(self, chapter: Chapter) -> None:
        """Back to the firm's text or, if it has none, to the default."""
        self._store.edit(self._job.id, {f"prose.{chapter.key}": None})

    def keep_for_the_firm(self, chapter: Chapter) -> None:
        """It then stands in every job with no text of its own. This job keeps its copy, for its job file."""
        key = firm_key(chapter, self._material)
        if key is None:
            raise InputError(
                "The firm's geology text is kept for one kind of ground, and this job does not have just one."
            )
        self._letterhead.keep_prose(key, for_any_job(prose_of(chapter, self._material).text, self._material))

    def forget_the_firms(self, chapter: Chapter) -> None:
        """Jobs with no text of their own go back to the default."""
        if key := firm_key(chapter, self._material):
            self._letterhead.keep_prose(key, None)
