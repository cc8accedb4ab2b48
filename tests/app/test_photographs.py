import io
import json
import random

import docx
import pytest
from PIL import Image

from tests.support.jobs import open_jobs
from tests.support.reports import pdf_pages, text_of, written
from vescheck.app.backups.archive import files_in
from vescheck.app.backups.backup import back_up, keep_daily, kept_backups
from vescheck.app.backups.restore import restore
from vescheck.app.job_files import export_job, import_job
from vescheck.app.photographs import Photographs
from vescheck.app.report import SitingReport
from vescheck.errors import InputError
from vescheck.jobs.job_file import MAX_BYTES
from vescheck.jobs.report_choices import MAX_PHOTOGRAPHS
from vescheck.progress import Progress

ORIENTATION, MAKE, GPS = 0x0112, 0x010F, 0x8825


@pytest.fixture
def jobs(home):
    return open_jobs(home)


@pytest.fixture
def job_id(jobs):
    return jobs.store.add_job("School")


@pytest.fixture
def photographs(jobs):
    return Photographs(jobs.workspace.home, jobs.store)


@pytest.fixture
def from_a_phone(tmp_path):
    """Stored on its side, with the sky at the left."""
    image, exif = Image.new("RGB", (4000, 3000), "green"), Image.Exif()
    image.paste("blue", (0, 0, 1000, 3000))
    exif.update({ORIENTATION: 6, MAKE: "PrivatePhone", GPS: {1: "N", 2: (4.0, 55.0, 48.0)}})
    image.save(tmp_path / "peg.jpg", exif=exif, comment="PrivateNote")
    return tmp_path / "peg.jpg"


def test_it_is_kept_small_upright_and_bare_and_out_of_the_jobs_rows(jobs, job_id, photographs, from_a_phone):
    picture = photographs.picture(photographs.add(job_id, from_a_phone))
    image = Image.open(io.BytesIO(picture.data))
    assert picture.pixels == image.size == (1200, 1600)
    assert image.getpixel((600, 10))[2] > 200
    assert not image.getexif() and b"Private" not in picture.data
    assert max(len(version.value) for version in jobs.store.versions(job_id)) < 200


def test_a_job_full_of_the_largest_still_fits_a_job_file(job_id, photographs, tmp_path):
    Image.frombytes("RGB", (1600, 1600), random.Random(1).randbytes(3 * 1600**2)).save(tmp_path / "noise.png")
    picture = photographs.picture(photographs.add(job_id, tmp_path / "noise.png"))
    assert len(picture.data) * MAX_PHOTOGRAPHS * 4 / 3 < 0.75 * MAX_BYTES


@pytest.mark.parametrize(("mode", "colour", "grey"), [("RGBA", (0, 0, 0, 0), 255), ("I;16", 32768, 128), ("P", 0, 0)])
def test_any_kind_of_png_prints_as_it_looks(job_id, photographs, tmp_path, mode, colour, grey):
    Image.new(mode, (20, 20), colour).save(tmp_path / "a.png")
    picture = photographs.picture(photographs.add(job_id, tmp_path / "a.png"))
    assert Image.open(io.BytesIO(picture.data)).getpixel((5, 5))[0] == pytest.approx(grey, abs=2)


def test_refusals_name_the_file_and_the_limit(job_id, photographs, from_a_phone, tmp_path):
    (tmp_path / "cut.jpg").write_bytes(from_a_phone.read_bytes()[:3000])
    with pytest.raises(InputError, match=r"cut\.jpg is not a JPEG or PNG picture, or it is damaged"):
        photographs.add(job_id, tmp_path / "cut.jpg")
    Image.new("1", (11_000, 11_000)).save(tmp_path / "vast.png")
    with pytest.raises(InputError, match="110 megapixels"):
        photographs.add(job_id, tmp_path / "vast.png")
    for width in range(1, MAX_PHOTOGRAPHS + 1):
        Image.new("RGB", (width, 8)).save(tmp_path / "next.png")
        photographs.add(job_id, tmp_path / "next.png")
    with pytest.raises(InputError, match="at most 40 photographs"):
        photographs.add(job_id, from_a_phone)


def test_it_is_printed_with_its_point_and_goes_with_it(jobs, job_id, photographs, from_a_phone, qapp):
    point_id = jobs.store.add_point(job_id, "VES 1")
    photographs.describe(job_id, photographs.add(job_id, from_a_phone, point_id), caption="The <peg>")
    report = SitingReport(jobs, job_id)
    assert "Figure 1. VES 1: The <peg>." in pdf_pages(written(report, ".pdf"))[-1]
    assert len(docx.Document(io.BytesIO(written(report, ".docx"))).inline_shapes) == 1
    jobs.store.delete(point_id)
    assert "Photographs" not in text_of(jobs, job_id)
    jobs.store.undelete(point_id)
    assert "Photographs" in text_of(jobs, job_id)


@pytest.mark.parametrize("harm", [lambda path: path.unlink(), lambda path: path.write_bytes(path.read_bytes()[:-9])])
def test_a_lost_one_stops_nothing_and_is_mended_by_adding_it_again(jobs, job_id, photographs, from_a_phone, harm):
    photographs.add(job_id, from_a_phone, caption="Gate")
    harm(next(jobs.workspace.home.glob("photographs/*")))
    assert "Photographs" not in text_of(jobs, job_id)
    assert "1 photograph is missing or damaged, and left out." in SitingReport(jobs, job_id).gaps(".pdf")
    export_job(jobs, job_id, from_a_phone.with_suffix(".vesjob"))
    photographs.add(job_id, from_a_phone)
    assert [one.caption for one in jobs.store.job(job_id).photographs.values()] == ["Gate"]
    assert "Photographs" in text_of(jobs, job_id)


def test_it_travels_in_a_job_file_and_a_damaged_one_does_not_cost_the_job(
    jobs, job_id, photographs, from_a_phone, tmp_path
):
    photograph_id, desk, file = (
        photographs.add(job_id, from_a_phone),
        open_jobs(tmp_path / "desk"),
        tmp_path / "j.vesjob",
    )
    export_job(jobs, job_id, file)
    whole = file.read_bytes()
    file.write_text(json.dumps(json.loads(whole) | {"photographs": {photograph_id: "AAAA", "other": "A"}}), "utf-8")
    assert "1 photograph missing or damaged" in str(import_job(desk, file))
    assert not list(desk.workspace.home.glob("photographs/*"))
    file.write_bytes(whole)
    assert import_job(desk, file).lost_photographs == 0
    assert "Photographs" in text_of(desk, job_id)


def test_a_backup_carries_it_and_an_automatic_one_leaves_it_in_place(jobs, job_id, photographs, from_a_phone, tmp_path):
    name = f"photographs/{photographs.add(job_id, from_a_phone)}.jpg"
    back_up(jobs.workspace, tmp_path / "all.vesbackup", Progress())
    other = open_jobs(tmp_path / "other")
    restore(other.workspace, tmp_path / "all.vesbackup", Progress())
    assert "Photographs" in text_of(other, job_id)
    keep_daily(jobs.workspace, Progress())
    [daily] = kept_backups(jobs.workspace)
    assert name not in files_in(daily)
    restore(jobs.workspace, daily, Progress())
    assert "Photographs" in text_of(jobs, job_id)
