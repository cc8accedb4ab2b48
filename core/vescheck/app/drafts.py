"""Check a draft: a file, or pasted text, against the open library and, if one is given, a job's own soundings."""

from dataclasses import replace
from datetime import UTC, datetime, time
from pathlib import Path

from vescheck.app.library import Library
from vescheck.app.office.forms import station_body
from vescheck.app.office.layer_tables import NO_AQUIFER, StationEntry
from vescheck.app.office.promotion import job_entries
from vescheck.app.records import Draft
from vescheck.disk import read_capped, write_atomically
from vescheck.earth.layers import WrittenLayer
from vescheck.errors import InputError
from vescheck.files.document import Document
from vescheck.files.read_document import MAX_BYTES, document_in, read_document, read_text
from vescheck.jobs.assessment import Assessment
from vescheck.jobs.profile import Profile
from vescheck.language.drafts.check import DraftCheck, check_draft
from vescheck.progress import Progress
from vescheck.reference.records import AreaBody, SourceBody
from vescheck.reference.stations import Station
from vescheck.reports.draft_comments import with_comments
from vescheck.rules.evidence import Engine


def check_file(
    library: Library, path: Path, progress: Progress | None = None, job: Assessment | None = None
) -> DraftCheck:
    return _check(library, read_document(path, progress), progress, job)


def check_text(
    library: Library, text: str, progress: Progress | None = None, job: Assessment | None = None
) -> DraftCheck:
    return _check(library, read_text(text, progress), progress, job)


def write_comments(
    library: Library, path: Path, copy: Path, progress: Progress | None = None, job: Assessment | None = None
) -> DraftCheck:
    """Check a Word draft, and write `copy` with the findings as comments. Raises `InputError` if that is the draft."""
    data = read_capped(path, MAX_BYTES)
    if copy.exists() and copy.samefile(path):
        raise InputError(f"The comments go into a copy, and {path.name} is the draft itself. Choose another name.")
    if copy.suffix.lower() != ".docx":
        raise InputError(f"The copy is a Word document, so its name must end in .docx, which {copy.name} does not.")
    result = _check(library, document_in(data, path.name, progress or Progress()), progress, job)
    write_atomically(copy, with_comments(data, path.name, result))
    return result


def _check(library: Library, draft: Document, progress: Progress | None, job: Assessment | None) -> DraftCheck:
    draft = Document(draft.blocks, (*draft.notes, *library.edition.notices))
    points = _points(library, job) if job else None
    return check_draft(draft, library.engine, library.mentions, library.today(), progress, points)


def _points(library: Library, assessed: Assessment) -> dict[Station, Engine]:
    """The job's soundings as stations of a library that is never saved. Raises `InputError` if it has none."""
    job, today = assessed.job, library.today()
    draft = Draft(library.reference.parts.office, "", datetime.combine(today, time(), UTC))
    year = min(job.surveyed_on or today, today).year
    source = draft.put(SourceBody(kind="own", title="This job", authors=["This job"], year=year))
    area = draft.put(AreaBody(name=f"Job {job.id}"))
    profiles = {candidate.id: candidate.profile for candidate in assessed.candidates}
    ids = [
        draft.put(station_body(_as_reported(entry, profile), source, area))
        for entry in job_entries(job)
        if (profile := profiles.get(entry.made_from or ""))
    ]
    extended = library.with_records(draft.records)
    return {station: extended.engine for station in extended.reference.stations.values() if station.id in ids}


def _as_reported(entry: StationEntry, profile: Profile) -> StationEntry:
    """With every digit that the job's report may print, and with the aquifer that the report uses."""
    cells = [
        WrittenLayer(_rounded(layer.resistivity_ohm_m) or 0, _rounded(layer.thickness_m), _rounded(layer.base_m))
        for layer in profile.layers
    ]
    aquifer = profile.aquifer.number if profile.aquifer else NO_AQUIFER
    is_open = profile.aquifer_is_suggested or len(profile.aquifers) > 1
    return replace(entry, cells=cells, position="").with_aquifer(aquifer, inferred=is_open)


def _rounded(value: float | None) -> float | None:
    """To four significant figures, or to a whole number."""
    if value is None:
        return None
    return float(round(value)) if value >= 1000 else float(f"{value:.4g}")
