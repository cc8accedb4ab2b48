"""A one-day job in short form and a whole survey in full, as an agency would receive them."""

import io
import re

import docx
import pytest

from tests.support.jobs import open_jobs
from tests.support.reports import decide, libreoffice_pages, part, pdf_pages, written
from tests.support.whole_surveys import basiri_job, yenagoa_job
from vescheck.app.drafts import check_file
from vescheck.app.report import Letterhead, SitingReport
from vescheck.paths import shipped
from vescheck.reports.document import Illustration, TableBlock
from vescheck.reports.jobs.comparison_picture import ComparisonPicture
from vescheck.reports.text import line_text, to_text


class Made:
    def __init__(self, folder, add_job, *, short):
        self.folder, self.jobs = folder, open_jobs(folder / "home")
        Letterhead(self.jobs.workspace).set_logo(shipped("resources", "icon.png").read_bytes())
        self.report = SitingReport(self.jobs, decide(self.jobs, add_job(self.jobs)), short=short)
        self.text = to_text(self.report.paper.blocks)
        self.files = {suffix: folder / f"report{suffix}" for suffix in (".docx", ".pdf")}
        for suffix, path in self.files.items():
            path.write_bytes(written(self.report, suffix))
        self.pages = pdf_pages(self.files[".pdf"].read_bytes())

    def in_libreoffice(self, folder):
        return libreoffice_pages([self.files[".docx"]], folder)[0]


@pytest.fixture(scope="module")
def yenagoa(tmp_path_factory, qapp):
    return Made(tmp_path_factory.mktemp("yenagoa"), yenagoa_job, short=True)


@pytest.fixture(scope="module")
def basiri(tmp_path_factory, qapp, shared):
    return Made(tmp_path_factory.mktemp("basiri"), lambda jobs: basiri_job(jobs, shared), short=False)


@pytest.fixture(params=["yenagoa", "basiri"])
def made(request, qapp):
    return request.getfixturevalue(request.param)


@pytest.mark.parametrize("suffix", [".docx", ".pdf"])
def test_the_draft_check_finds_nothing_wrong(made, suffix):
    result = check_file(made.jobs.library, made.files[suffix])
    assert result.to_correct == []
    assert result.tally["supported"] >= 2


def test_the_short_form_has_ten_pages_at_most_and_the_recommendation_on_the_first(yenagoa):
    assert len(yenagoa.pages) <= 10
    first = yenagoa.pages[0]
    assert first.count("We recommend") == 1
    assert all(words in first for words in ("Conditions", "pit latrine at 12 m", "must be tested"))
    assert "2. Location" not in first


def test_the_short_form_has_ten_pages_at_most_in_libreoffice(yenagoa, tmp_path):
    assert len(yenagoa.in_libreoffice(tmp_path)) <= 10


def test_it_is_written_for_the_client(made):
    assert not re.search(r"h[·/]ρ|[Ss]uggested|\blibrary\b|\bSync\b|Check its|say which", made.text)
    assert made.text.count("Not checked") == 1
    sentences = [one for one in re.split(r"(?<=\.)\s|\n", made.text) if len(one) > 70 and "   " not in one]
    assert [one for one in set(sentences) if sentences.count(one) > 1] == []
    pictures = [block.subject for block in made.report.paper.blocks if isinstance(block, Illustration)]
    assert sum(isinstance(subject, ComparisonPicture) for subject in pictures) == 1


def test_a_range_has_one_rounding(made):
    [ends] = re.findall(r"Range that fits: (.+?) Ω·m", made.text)
    assert made.text.count(ends) == 3
    assert not re.search(r"fits the readings, \d", made.text)


def test_a_shared_warning_and_the_regional_surveys_are_given_once(basiri):
    assert basiri.text.count("below 60 Ω·m") == 1
    assert basiri.text.count("Kumbotso (") == 1


def test_the_pdfs_contents_give_the_real_pages(basiri):
    headings = [heading.text for heading in basiri.report.paper.listed_headings]
    assert {"1. Summary", "3. Geology and hydrogeology", "5.4 Sections", "Appendix B. Field readings"} <= {*headings}
    for heading in headings:
        page = int(re.search(rf"{re.escape(heading)} (\d+)", basiri.pages[1])[1])
        assert page > 2 and heading in basiri.pages[page - 1]


def test_words_contents_are_a_field_that_is_already_right_and_no_word_is_broken(basiri, tmp_path):
    data, pages = basiri.files[".docx"].read_bytes(), basiri.in_libreoffice(tmp_path)
    body = part(data, "word/document.xml")
    assert body.count(" TOC ") == 1 and body.count('"begin"') == body.count('"end"')
    assert set(re.findall(r"PAGEREF (\w+)", body)) == set(re.findall(r'bookmarkStart [^>]*name="(\w+)"', body))
    entries = [one.text.split("\t") for one in docx.Document(io.BytesIO(data)).paragraphs if "toc" in one.style.name]
    assert [text for text, _ in entries] == [heading.text for heading in basiri.report.paper.listed_headings]
    assert [text for text, page in entries if text not in pages[int(page) - 1]] == []
    printed = set(re.findall(r"\w+", " ".join(pages)))
    for grid in (block for block in basiri.report.paper.blocks if isinstance(block, TableBlock)):
        cells = [*grid.header, *(line_text(cell) for row in grid.rows for cell in row)]
        assert set(re.findall(r"\w{2,}", " ".join(cells))) <= printed
