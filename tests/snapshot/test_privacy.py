import json
from dataclasses import replace

import pytest

from tests.support.generated import NOW, ORIGIN, generated_parts, library_of, typed
from tests.support.handover import station_body
from vescheck.app.records import Draft
from vescheck.reference import records as bodies
from vescheck.reference.office import amended_figures
from vescheck.reference.parts import fingerprint
from vescheck.snapshot.privacy import private_contents, without_surveys


@pytest.fixture
def draft():
    return Draft([], "Tester", NOW)


def decision(station, why, relies_on="0"):
    fields = {"type": "decision", "fact": "aquifer resistivity", "quantity": "resistivity", "value": "500"}
    return bodies.AmendmentBody(
        **fields, station=station, supersedes=[], who="Tester", date="2026-11-01", why=why, relies_on=relies_on
    )


def public(parts, draft):
    result = without_surveys(replace(parts, office=draft.records))
    assert typed(result.to_json()) == result
    assert "SECRET" not in json.dumps(result.to_json())
    reference = library_of(result).reference
    assert not reference.flags
    return reference


def test_nothing_that_names_a_private_survey_stays_and_nothing_dangles(library, draft):
    first, second, third, *_ = library.reference.stations.values()
    source = draft.put(bodies.SourceBody(title="SECRET survey", kind="own"))
    area = draft.put(bodies.AreaBody(name="SECRET village"))
    one, two = (draft.put(station_body(f"SECRET {n}", source, where)) for n, where in enumerate([area, first.area.id]))
    draft.put(bodies.RangeBody(source=source, area=area, printed_in="SECRET", low="1", high="2"))
    draft.put(bodies.MarkBody(marks=["dry"], why="SECRET"), one)
    draft.put(bodies.PageBody(page=2, found={"SECRET": "1"}), one)
    amendment = draft.put(decision(one, "SECRET"))
    draft.put(bodies.WithdrawalBody(why="SECRET"), amendment)
    draft.put(bodies.ConfirmationBody(relies_on="SECRET"), f"{amendment}#amendment")
    draft.put(bodies.DrillingBody(name="SECRET", outcome="dry", drilled_on="2026-01-01", station=first.id))
    draft.put(bodies.MergeBody(into=first.id), two)
    draft.put(decision(first.id, "SECRET: our own sounding is better"))
    draft.put(bodies.MergeBody(into=one), second.id)
    draft.put(decision(third.id, "The figure is clearer", fingerprint(amended_figures(third))))

    reference = public(library.snapshot.parts, draft)
    assert reference.stations.keys() == library.reference.stations.keys()
    assert [record.body.why for record in reference.parts.office] == ["The figure is clearer"]
    listed = private_contents(replace(library.snapshot.parts, office=draft.records))
    assert listed.surveys == ["SECRET survey (2 stations)", "1 drilling result"]


def test_an_added_paper_stays_with_its_area_but_without_its_earlier_revisions(library, draft):
    own = draft.put(bodies.SourceBody(title="SECRET", kind="own"))
    paper = draft.put(bodies.SourceBody(title="A paper", kind="paper", year=2020))
    area = draft.put(bodies.AreaBody(name="Testville"))
    moved = draft.put(station_body("SECRET at first", own, area))
    draft.put(station_body("Published", paper, area), moved)
    draft.remove("station", draft.put(station_body("SECRET and removed", own, area)))
    draft.remove("source", own)
    reference = public(library.snapshot.parts, draft)
    assert (reference.stations[moved].name, reference.stations[moved].area.name) == ("Published", "Testville")
    assert len(reference.parts.office) == 3


def test_a_dataset_that_does_not_ship_is_private_with_the_records_about_it(library, draft):
    ours, theirs = library.snapshot.parts, generated_parts(3)
    parts = replace(ours, datasets=ours.datasets | theirs.datasets)
    station = next(iter(library_of(theirs).reference.stations))
    draft.put(bodies.MarkBody(marks=["dry"], why="SECRET"), station)
    assert private_contents(parts).surveys == [f"The Sanity dataset {ORIGIN}"]
    assert public(parts, draft).stations.keys() == library.reference.stations.keys()
