"""What `job new`, `job show` and `job accept` do. It is loaded only for them, so the other commands do not wait."""

from collections.abc import Sequence

from vescheck.app.job_steps import conclude_job, start_job
from vescheck.app.jobs import Jobs
from vescheck.reports.document import Paragraph
from vescheck.reports.jobs.job_json import job_json
from vescheck.reports.jobs.overview import cautions, decisions_in_words, overview, place_in_brief
from vescheck.wording import count, quoted
from vescheck_desktop.cli.output import show, show_json


def new(jobs: Jobs, site: str, place: str, setting: str, client: str, as_json: bool) -> None:
    assessment = jobs.assessed(start_job(jobs, site, place, setting, client))
    if as_json:
        show_json(job_json(assessment))
    else:
        job = assessment.job
        show([Paragraph([f"Started {quoted(job.site)} ({job.id[:8]}). {place_in_brief(assessment)}"])])


def show_job(jobs: Jobs, job: str, as_json: bool) -> None:
    assessment = jobs.assessed(jobs.store.find(job))
    if as_json:
        show_json(job_json(assessment))
    else:
        show(overview(assessment))


def accept(jobs: Jobs, job: str, drill: str | None, reserve: Sequence[str]) -> None:
    assessment = conclude_job(jobs, jobs.store.find(job), drill, reserve)
    accepted = f"Every suggestion for {count(len(assessment.candidates), 'point')} is accepted."
    show([Paragraph([f"{accepted} {decisions_in_words(assessment)}"]), *cautions(assessment)])
