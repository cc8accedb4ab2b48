"""Starting a job and concluding it, from names as they were typed."""

from collections.abc import Sequence

from vescheck.app.jobs import Jobs
from vescheck.errors import InputError
from vescheck.jobs.accepting import accept_all
from vescheck.jobs.assessment import Assessment
from vescheck.jobs.model import UNFILED, Decision, Job, Point
from vescheck.jobs.typed import parse_name
from vescheck.wording import folded, listing, quoted


def start_job(jobs: Jobs, site: str, place: str = "", setting: str = "", client: str = "") -> str:
    """The id of a new job, unranked. No two are given one site, since a job is found by it."""
    site = parse_name(site, "site")
    place, setting, client = (" ".join(typed.split()) for typed in (place, setting, client))
    if folded(site) == folded(UNFILED):
        raise InputError(f"{quoted(UNFILED)} is kept for soundings that have no job. Give the site another name.")
    for job in jobs.store.jobs():
        if folded(job.site) == folded(site):
            raise InputError(
                f"There is already a job at {quoted(job.site)} ({job.id[:8]}). "
                "Add to that one, or give this site another name, such as with its year."
            )
    chosen = jobs.library.where(place, setting).setting if place or setting else None
    return jobs.store.add_job(site, place=place, setting=chosen.name if chosen else "", client=client, unranked=True)


def conclude_job(jobs: Jobs, job_id: str, drill: str | None = None, reserve: Sequence[str] = ()) -> Assessment:
    """Record these decisions, then accept every suggestion. A name that is refused leaves the job as it was."""
    job = jobs.store.job(job_id)
    if not job.points:
        raise InputError(f"The job at {quoted(job.site)} has no points yet, so there is nothing to accept.")
    decisions: dict[str, Decision] = {point_named(job, name).id: "reserve" for name in reserve}
    if drill is not None:
        point = point_named(job, drill)
        if point.id in decisions:
            raise InputError(f"{quoted(point.name)} cannot be both drilled and kept in reserve.")
        decisions[point.id] = "drill"
    with jobs.store.editing(job_id) as editor:
        if decisions:
            editor.decide(decisions)
    accept_all(jobs.store, jobs.assessed(job_id))
    return jobs.assessed(job_id)


def point_named(job: Job, typed: str) -> Point:
    """The one point with this name, or this start to its id, or else a name that differs only in its spelling."""
    exact = [one for one in job.points if one.name == typed or (len(typed) >= 8 and one.id.startswith(typed))]
    found = exact or [one for one in job.points if folded(typed) and folded(one.name) == folded(typed)]
    if len(found) == 1:
        return found[0]
    if found:
        choices = listing((f"{one.id[:8]} ({quoted(one.name)})" for one in found), "or")
        raise InputError(f"Several points match {quoted(typed)}. Give one of {choices}.")
    names = [one.name for one in job.points]
    raise InputError(f"No point is called {quoted(typed)}. Give one of {listing(map(quoted, names), 'or')}.", names)
