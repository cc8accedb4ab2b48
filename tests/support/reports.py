"""Finishing a job as a consultant would, and reading its report back."""

import io
import subprocess
import zipfile

import pypdfium2

from tests.support.needs import program
from vescheck.app.report import SitingReport
from vescheck.jobs.accepting import accept_all
from vescheck.jobs.typed import parse_distance
from vescheck.reports.text import to_text
from vescheck_desktop.drawing.report import drawn, rendered, subjects_of

_WHOLE_SITE = {"dump": ">1000", "burial": ">1000", "borehole": ">200", "stream": ">100", "dug_well": ">50"}
_AT_EACH = ({"septic": "42", "latrine": "55", "building": "14"}, {"septic": "35", "building": "9"})


def decide(jobs, job_id):
    """Accept the suggestions, drill the first point, keep the second, and reject the last for a latrine."""
    accept_all(jobs.store, jobs.assessed(job_id))
    first, second, *_, last = (candidate.id for candidate in jobs.assessed(job_id).preferred)
    jobs.store.edit(job_id, _distances(_WHOLE_SITE))
    jobs.store.edit(first, {"recommendation.decision": "drill", **_distances(_AT_EACH[0])})
    jobs.store.edit(second, {"recommendation.decision": "reserve", **_distances(_AT_EACH[1])})
    jobs.store.edit(last, {"recommendation.decision": "reject", **_distances({"latrine": "12"})})
    return job_id


def _distances(typed):
    return {f"hazards.{key}": parse_distance(text) for key, text in typed.items()}


def text_of(jobs, job_id, **options):
    return to_text(SitingReport(jobs, job_id, **options).paper.blocks)


def written(report, suffix):
    return rendered(report.paper, suffix, [drawn(subject) for subject in subjects_of(report.paper)])


def pdf_pages(data):
    with pypdfium2.PdfDocument(data) as pdf:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in pdf]


def part(data, name):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return archive.read(name).decode("utf-8-sig")


def libreoffice_pages(paths, folder):
    """The text of each page of each Word file, as LibreOffice lays it out."""
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = [program("soffice"), profile, "--headless", "--convert-to", "pdf", "--outdir", folder]
    subprocess.run([*command, *paths], check=True, capture_output=True, timeout=300)
    return [pdf_pages((folder / path.name).with_suffix(".pdf").read_bytes()) for path in paths]
