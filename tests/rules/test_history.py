from dataclasses import replace
from datetime import date

import pytest

from tests.support.generated import TODAY, library_of
from vescheck.reference.knowledge import KnowledgeBase
from vescheck.reports.findings import history_blocks
from vescheck.reports.text import to_text

ORIGIN = "c78nb8ch/production"


def synced(library, issues=(), **fields):
    base = {"origin": ORIGIN, "issues": list(issues), "issues_read_on": "2026-11-01", **fields}
    parts = library.reference.parts
    return library_of(replace(parts, knowledge_bases={"kbTEST": KnowledgeBase.model_validate(base)})).history


def issue(text, **fields):
    return {"id": "i1", "kind": "conflict", "status": "open", "text": text, **fields}


def test_the_fourteen_issues_keep_their_assessments(library):
    items = library.history.items(TODAY)
    assert [item.number for item in items] == list(range(1, 15))
    assert [item.number for item in items if item.assessment == "false_alarm"] == [4, 7]
    assert [item.number for item in items if item.assessment == "paper_error"] == [1, 2, 3, 8, 12, 13]


def test_only_one_decision_is_not_borne_out_and_both_are_shown(library):
    items = library.history.items(TODAY)
    assert [item.number for item in items if item.decision_holds is False] == [14]
    assert [item.number for item in items if item.decision_holds] == [1, 2, 3, 6, 8, 9, 10, 11, 12, 13]
    text = to_text(history_blocks(items[13]))
    assert "Kept 36.2 m" in text and "66.5 − 29.7 = 36.8 m" in text and "Figure 2(c)" in text


def test_an_answer_carries_its_own_stations_history_as_of_its_date(library):
    assert [item.number for item in library.answer(library.question(2950, "BMGS")).history] == [1, 3, 8, 14]
    assert len(library.history.items(date(2026, 9, 27))) == 7


@pytest.mark.parametrize(
    ("fields", "names"),
    [
        ({"text": "Kenpoly has two values."}, []),
        ({"text": "Kenpoly sec school field has two values."}, ["Kenpoly-sec-school-field"]),
        ({"text": "Two values.", "claim_key": "kor_road.aquifer_resistivity"}, ["Kor-road"]),
        ({"text": "Like Egwi.", "documents": ["reading-bori-bmgs-bori-field-p7table"]}, ["BMGS-bori-field"]),
        ({"text": "Koro road and Bori field differ."}, []),
    ],
)
def test_similar_names_never_link_a_station(library, fields, names):
    assert [station.name for station in synced(library, [issue(**fields)]).items(TODAY)[-1].stations] == names


def test_a_synced_issue_shows_its_decision_instruction_and_dates(library):
    sides = [{"claim": "a", "value": "1658 Ω·m"}, {"claim": "b", "value": "1700 Ω·m"}]
    history = synced(
        library,
        [issue("Kor road differs.", status="accepted", sides=sides, kept_side=1, claim_key="x.aquifer_resistivity")],
        instructions=[{"id": "n", "statement": "Use 1700.", "active": True, "issue_id": "i1"}],
        sightings=[{"issue_id": "i1", "seen_on": "2026-11-01", "change": "first seen"}],
    )
    item = history.items(TODAY)[-1]
    assert (item.status, item.decision, item.decision_holds) == ("resolved", "1700 Ω·m", False)
    assert (item.instruction, item.events) == ("Use 1700.", ((date(2026, 11, 1), "first seen"),))


def test_unavailable_is_not_none(library):
    assert library.history.availability()[0][0] == "not synced"
    assert synced(library).availability() == [("read", "Knowledge Base kbTEST listed no issues on 1 November 2026.")]
    assert synced(library, issues_unavailable="The token was refused.").availability()[0][0] == "unavailable"
