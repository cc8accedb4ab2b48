"""Handing a job from one computer to another."""

from collections import Counter
from pathlib import Path
from typing import NamedTuple

from vescheck.app.jobs import Jobs
from vescheck.app.photographs import Photographs
from vescheck.disk import read_capped, write_atomically
from vescheck.errors import InputError
from vescheck.jobs.draft import JobDraft
from vescheck.jobs.job_file import MAX_BYTES, JobFile, pack, unpack
from vescheck.jobs.model import Job
from vescheck.jobs.store import JobStore
from vescheck.reference.records import PageBody
from vescheck.wording import count, listing, natural_key, quoted


class Imported(NamedTuple):
    job: Job
    is_new: bool
    changed: bool
    new_pages: int
    removed: int
    """Points, checks and soundings that the sender deleted, and that can be brought back."""
    returned: list[str]
    """The names of points that were deleted here, and are back because the sender has worked on them since."""
    twins: list[str]
    """Names that two points now share, since each computer added its own."""
    clashes: int
    unverified: int
    not_reproduced: int
    lost_photographs: int

    def __str__(self) -> str:
        site = quoted(self.job.site)
        opening = f"Updated {site}." if self.changed else f"{site} was already up to date."
        if self.is_new:
            opening = f"Imported {site}, with {count(len(self.job.points), 'point')}."
        notes = (
            (self.new_pages, f"{count(self.new_pages, 'page record')} added"),
            (self.removed, f"{count(self.removed, 'item')} deleted by the sender (see Deleted)"),
            (len(self.returned), f"{listing(self.returned)} brought back, for the sender's work there"),
            (len(self.twins), f"more than one point called {listing(self.twins)} (rename or delete one)"),
            (self.clashes, f"{count(self.clashes, 'field')} changed on both computers (both versions are kept)"),
            (self.unverified, f"{count(self.unverified, 'answer')} unverified for want of the sender's snapshot"),
            (self.not_reproduced, f"{count(self.not_reproduced, 'answer')} that came out differently when recomputed"),
            (self.lost_photographs, f"{count(self.lost_photographs, 'photograph')} missing or damaged"),
        )
        found = listing(note for total, note in notes if total)
        return f"{opening} Note: {found}." if found else opening


def export_job(jobs: Jobs, job_id: str, path: Path) -> None:
    if path.resolve().is_relative_to(jobs.workspace.home.resolve()):
        raise InputError("Save the job file outside the data folder, where it cannot replace any of your data.")
    pages = [record for record in jobs.library.reference.parts.office if record.kind == PageBody.KIND]
    versions, job = jobs.store.versions(job_id), jobs.store.job(job_id)
    pictures = Photographs(jobs.workspace.home, jobs.store).pictures(job)
    data = pack(JobFile(job_id, versions, pages, {name: picture.data for name, picture in pictures.items()}))
    if len(data) > MAX_BYTES:
        raise InputError("The job is too large for a job file. Hand it over in a backup instead.")
    write_atomically(path, data)


def import_job(jobs: Jobs, path: Path) -> Imported:
    """Open the library again afterwards if there are new pages."""
    file, store = unpack(read_capped(path, MAX_BYTES), path.name), jobs.store
    before = store.job(file.job_id) if store.holds(file.job_id) else None
    known = {record.id for record in (*jobs.library.reference.parts.office, *jobs.workspace.records.read())}
    deleted = {one.id for one in store.deleted()}
    store.merge(file.job_id, file.versions)
    if before:
        _pair_what_has_met(store, file.job_id)
    if pages := [record for record in file.pages if record.id not in known]:
        jobs.workspace.records.add(pages)
    job, photographs = store.job(file.job_id), Photographs(jobs.workspace.home, store)
    photographs.take_in({name: data for name, data in file.photographs.items() if name in job.photographs})
    origins = [rechecked.origin for rechecked in jobs.recheck_all(job).values()]
    return Imported(
        job,
        is_new=before is None,
        changed=job != before,
        new_pages=len(pages),
        removed=len(_parts(before) - _parts(job)) if before else 0,
        returned=[point.name for point in job.points if before and point.id in deleted],
        twins=sorted(_shared_names(job) - _shared_names(before), key=natural_key) if before else [],
        clashes=len(store.clashes(job.id)),
        unverified=origins.count("unverified"),
        not_reproduced=origins.count("not reproduced"),
        lost_photographs=len(job.shown_photographs.keys() - photographs.pictures(job).keys()),
    )


def _pair_what_has_met(store: JobStore, job_id: str) -> None:
    """A position that waited on one computer may belong to a point that was added on the other."""
    with store.editing(job_id) as editor:
        draft = JobDraft(editor)
        draft.pair_by_name()
        draft.write()


def _shared_names(job: Job) -> set[str]:
    return {name for name, points in Counter(point.name for point in job.points).items() if points > 1}


def _parts(job: Job) -> set[str]:
    return {
        part.id for point in job.points for parts in ([point], point.saved_checks, point.soundings) for part in parts
    }
