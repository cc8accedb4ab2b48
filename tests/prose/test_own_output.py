"""Whatever the product writes must pass its own check, whole or copied in part."""

import pytest

from tests.support.drafts import faults
from vescheck.app.drafts import check_text
from vescheck.reports.answers import answer_blocks
from vescheck.reports.findings import finding_blocks, history_blocks
from vescheck.reports.library import area_blocks, layer_grid, source_blocks, station_blocks
from vescheck.reports.text import to_text

READINGS = (8, 300, 2950, 3706, 40_000)


def answers(library):
    reference = library.reference
    places = [*reference.stations.values(), *reference.areas.values(), "4.68, 7.37", "4.6784, 7.361", "6.5, 3.4"]
    for place in places:
        for value in READINGS:
            yield answer_blocks(library.answer(library.question(value, place, top=3, base=9, water_level=5)))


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


KINDS = [answers, findings, history, stations, areas_and_sources]


@pytest.mark.parametrize("width", [None, 100], ids=["copied", "terminal"])
@pytest.mark.parametrize("documents", KINDS)
def test_text_has_nothing_to_correct(library, documents, width):
    results = [check_text(library, to_text(blocks, width=width)) for blocks in documents(library)]
    assert sorted({fault for result in results for fault in faults(result)}) == []
    assert sum(result.tally["supported"] for result in results) > 10
