"""A job's interpreted soundings as a survey of the firm's own."""

from itertools import accumulate

from vescheck.app.office.forms import SourceForm
from vescheck.app.office.layer_tables import StationEntry
from vescheck.earth.layers import WrittenLayer
from vescheck.earth.position import degrees_text
from vescheck.errors import InputError
from vescheck.jobs.model import Job, Point
from vescheck.jobs.soundings import SavedInterpretation
from vescheck.jobs.store import JobStore
from vescheck.wording import folded, listing, quoted


def find_job(store: JobStore, typed: str) -> str:
    """The id of the job with this whole id or site."""
    jobs = store.jobs()
    found = [job for job in jobs if typed == job.id or folded(typed) == folded(job.site)]
    if len(found) > 1:
        choices = listing((f"{job.id} (for {job.client or 'no client'})" for job in found), "or")
        raise InputError(f"Several jobs are at {quoted(typed)}. Give the id of one: {choices}.")
    if not found:
        known = f"There are {listing(quoted(job.site) for job in jobs)}." if jobs else "None has been saved here."
        raise InputError(f"No job is called {quoted(typed)}. {known}")
    return found[0].id


def job_source(job: Job) -> SourceForm:
    """The client is left out, since a source's title travels in snapshots and is cited in other clients' reports."""
    dated = job.surveyed_on.isoformat() if job.surveyed_on else ""
    return SourceForm("own", f"Soundings at {job.site}", job.surveyor, dated)


def job_entries(job: Job) -> list[StationEntry]:
    """One for each measured, interpreted sounding. `made_from` keeps a point from being judged against itself."""
    entries = [
        _entry(point, sounding.interpretation, sounding.aquifer_layer)
        for point in job.points
        if (sounding := point.sounding) and sounding.interpretation and not sounding.computed
    ]
    if not entries:
        raise InputError(f"No point of {quoted(job.site)} has a measured sounding with a model.")
    return entries


def _entry(point: Point, found: SavedInterpretation, aquifer_layer: int | None) -> StationEntry:
    """To three significant figures, which is more than any inversion resolves."""
    model = found.model
    resistivities, thicknesses = (
        [float(f"{value:.3g}") for value in values] for values in (model.resistivities_ohm_m, model.thicknesses_m)
    )
    bases = [round(base, 6) for base in accumulate(thicknesses)]
    return StationEntry(
        point.name,
        list(map(WrittenLayer, resistivities, [*thicknesses, None], [*bases, None])),
        aquifer_layer,
        position=", ".join(map(degrees_text, point.position or ())),
        printed_in="inverted model",
        rms_percent=round(found.rms_percent, 2),
        made_from=point.id,
    )
