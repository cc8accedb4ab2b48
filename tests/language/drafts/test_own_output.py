"""Whatever the product writes must pass its own check, whole or copied in part."""

import pytest

from tests.support.drafts import faults
from tests.support.jobs import bori_job, etche_job, open_jobs
from vescheck.app.ask import ask
from vescheck.app.drafts import check_file, check_text
from vescheck.reports.answers import answer_blocks
from vescheck.reports.findings import finding_blocks, history_blocks
from vescheck.reports.library import area_blocks, layer_grid, source_blocks, station_blocks
from vescheck.reports.text import to_text

READINGS = (8, 3706, 40_000)
QUESTIONS = (
    *(
        "Is the curve label at {} right?",
        "Is {} a type Q curve?",
        "Do the depths at {} add up?",
        "What are the layers at {}?",
    ),
    *(
        "The paper prints 3706 ohm-m for {}. Is that right?",
        "How thick is the aquifer at {}?",
        "How deep is the aquifer at {}?",
    ),
    *("Compare {} with Egwi", "Which is deeper, {} or Ndashi?", "What is wrong with {}?"),
)
AREA_QUESTIONS = (
    *(
        "What is typical in {}?",
        "Which stations in {} have problems?",
        "Where is it highest in {}?",
        "Compare {} with Bori",
    ),
    *("Where is the aquifer thickest in {}?", "Where is it deepest in {}?", "Which curve labels in {} are wrong?"),
)


def answers(library):
    reference = library.reference
    places = [
        *reference.stations.values(),
        *reference.areas.values(),
        "4.68, 7.37",
        "4.6784, 7.361",
        "6.5, 3.4",
        "Warri",
    ]
    for place in places:
        for value in READINGS:
            yield answer_blocks(library.answer(library.question(value, place, top=3, base=9, water_level=5)))


def answers_in_words(library):
    for station in map(
        library.places.station, ("BMGS", "Kenpoly Convocation", "Ndashi", "Akpoku", "Opiro", "Choba Lawn")
    ):
        for question in QUESTIONS:
            yield answer_blocks(ask(library, question.format(station.title)))
    for area in (area for area in library.reference.areas.values() if not area.only_regional):
        for question in AREA_QUESTIONS:
            yield answer_blocks(ask(library, question.format(area.name)))


def findings(library):
    return map(finding_blocks, library.findings())


def history(library):
    return map(history_blocks, library.history.items(library.today()))


def stations(library):
    on = library.today()
    for station in library.reference.stations.values():
        yield station_blocks(library.engine, station, on, library.history.items(on, [station]))
        yield [layer_grid(library.engine, station, on)]


def areas_and_sources(library):
    yield from (area_blocks(library.engine, area, library.today()) for area in library.reference.areas.values())
    yield from (source_blocks(library.engine, paper, library.today()) for paper in library.reference.sources.values())


KINDS = [answers, answers_in_words, findings, history, stations, areas_and_sources]


@pytest.mark.parametrize("width", [None, 100], ids=["copied", "terminal"])
@pytest.mark.parametrize("documents", KINDS)
def test_text_has_nothing_to_correct(library, documents, width):
    results = [check_text(library, to_text(blocks, width=width)) for blocks in documents(library)]
    assert sorted({fault for result in results for fault in faults(result)}) == []
    assert sum(result.tally["supported"] for result in results) > 10


@pytest.mark.parametrize("make_job", [bori_job, etche_job])
def test_a_siting_report_has_nothing_to_correct(qapp, cli, home, tmp_path, make_job):
    jobs = open_jobs(home)
    job_id = make_job(jobs)
    paths = [tmp_path / f"report{suffix}" for suffix in (".docx", ".pdf", ".txt")]
    assert cli("report", job_id, "-o", paths[0], "-o", paths[1]).status == 0
    paths[2].write_text(cli("report", job_id).out, encoding="utf-8")
    results = [check_file(jobs.library, path) for path in paths]
    assert results[0].tally == results[1].tally
    for path, result in zip(paths, results, strict=True):
        assert faults(result) == [], path.name
        assert result.tally["supported"] > 10, path.name
        assert result.tally["disputed"] > 2, path.name
