from dataclasses import replace
from functools import partial

import pytest

from tests.support.surveys import Office
from vescheck.app.office import corrections, settling
from vescheck.app.office.forms import entry_of
from vescheck.app.office.recording import prepare, save
from vescheck.app.office.settling import AmendmentForm, facts_in_doubt, find_fact, values_on_record
from vescheck.errors import InputError
from vescheck.reference.records import StationBody
from vescheck.reports.as_json import answer_json
from vescheck.rules.facts import trusted

DECISION = AmendmentForm(value="500", who="N. Obi", why="Sounded again")


@pytest.fixture
def office(home):
    return Office(home)


def settle(office, station="Kor Road", fact="aquifer resistivity", **fields):
    found = find_fact(office.station(station), fact)
    return office.record(partial(settling.settle, fact=found, form=replace(DECISION, **fields)))


def withdraw(office, change):
    return office.record(lambda _, draft: settling.withdraw(draft, change.draft.records[0].subject, "Mistaken"))


def holds(office, station="Kor Road", on=None):
    figure = trusted(office.library.engine.facts.aquifer(office.station(station), office.library.day(on)))
    return figure and figure.text


def answer_on(office, day):
    return {**answer_json(office.check(500, "Kor Road", as_of=day)), "snapshot": None}


def test_a_decision_and_its_withdrawal_leave_earlier_answers_as_they_were(office):
    printed, before = holds(office), answer_on(office, "2026-11-30")
    change = settle(office, dated="2026-01-01")
    assert "will be 500 Ω·m from 1 December 2026" in change.remarks[0]
    assert (holds(office), office.station("Kor Road").aquifer.resistivity.text) == ("500", printed)
    during = answer_on(office, "2026-12-01")
    assert (before["verdict"], during["verdict"]) == ("uncertain", "normal")
    assert during["history"][-1]["sides"] == [f"{printed} Ω·m", "500 Ω·m"]

    office.wait(9)
    withdraw(office, change)
    assert holds(office) == printed
    assert (answer_on(office, "2026-11-30"), answer_on(office, "2026-12-01")) == (before, during)
    item = answer_on(office, "2026-12-10")["history"][-1]
    assert (item["status"], item["dates"][-1]) == ("withdrawn", {"on": "2026-12-10", "what": "withdrawn: Mistaken"})
    with pytest.raises(InputError, match="withdrawn already"):
        withdraw(office, change)


def test_a_review_left_open_overnight_does_not_change_yesterday(office):
    edit = partial(settling.settle, fact=find_fact(office.station("Kor Road"), "aquifer resistivity"), form=DECISION)
    printed, change = holds(office), prepare(office.workspace, office.library, "N. Obi", edit)
    office.wait(1)
    save(office.workspace, change)
    office.library = office.workspace.open_library()
    assert (holds(office, on="2026-12-01"), holds(office)) == (printed, "500")


def test_an_erratum_counts_from_its_own_date(office):
    printed = holds(office)
    settle(office, type="erratum", dated="2025-06-01", published_in="Corrigendum")
    assert (holds(office, on="2025-05-31"), holds(office, on="2025-06-01")) == (printed, "500")


@pytest.mark.parametrize(
    ("second", "value", "said"),
    [
        ({"precedence": "2"}, "700", "will be 700"),
        ({"precedence": "1"}, None, "will be in conflict"),
        ({"precedence": "0"}, "500", "will stay 500"),
        ({"precedence": "9", "scope": "area"}, "500", "will stay 500"),
    ],
)
def test_being_newer_never_decides_between_amendments(office, second, value, said):
    settle(office)
    office.wait(1)
    with pytest.raises(InputError, match="amended already, with precedence 1"):
        settle(office, value="700")
    assert said in settle(office, value="700", **second).remarks[0]
    assert holds(office) == value


def test_every_value_offered_for_every_finding_can_be_made_to_hold(office):
    library, tried = office.library, 0
    for fact in (fact for finding in library.findings() for fact in facts_in_doubt(finding)):
        for value in values_on_record(library, fact):
            draft = office.workspace.draft(library, "N. Obi")
            [outcome] = settling.settle(library, draft, fact, replace(DECISION, value=value))
            assert f"will be {value}" in outcome
            tried += 1
    assert tried > 40


def test_a_decision_outranks_the_side_that_an_audit_trusts(office):
    assert holds(office, "BMGS") == "2950"
    settle(office, "BMGS", value="3706")
    assert holds(office, "BMGS") == "3706"
    [swap] = [found for found in office.library.findings() if found.kind == "table_swap"]
    assert [amendment.figure.text for _, amendment in swap.amendments] == ["3706"]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"value": "-5"}, "above zero"),
        ({"why": " "}, "Say why"),
        ({"who": ""}, "who decided"),
        ({"dated": "2027-01-01"}, "in the future"),
        ({"type": "erratum"}, "erratum's date"),
        ({"type": "erratum", "dated": "2001-01-01"}, "older than its source"),
        ({"fact": "layer 9 thickness"}, "no figure called"),
        ({"fact": "curve label", "value": "XYZ"}, "not a curve type"),
    ],
)
def test_an_amendment_that_cannot_be_used_is_refused(office, fields, message):
    with pytest.raises(InputError, match=message):
        settle(office, **fields)


def edit_layers(office, name, change):
    station = office.station(name)
    entry = entry_of(office.workspace.draft(office.library, "").current.bodies(StationBody)[station.id])
    edited = replace(entry, cells=change(entry.cells))
    return office.record(lambda _, draft: corrections.edit_station(draft, station.id, edited))


def test_a_decision_is_suspended_when_its_figures_change_until_it_is_confirmed(office):
    office.add()
    settle(office, "VES 1")
    [flag] = edit_layers(office, "VES 1", lambda cells: [["999", "1.20", "1.20"], *cells[1:]]).review.new_flags
    # Falling back on the figure that was decided against would be a guess.
    assert {office.check(value, "VES 1").verdict for value in (500, 1650)} == {"uncertain"}
    assert len(office.check(1650, "Newtown").records) == 5
    office.record(lambda _, draft: corrections.confirm(draft, flag))
    assert (holds(office, "VES 1"), list(office.library.reference.flags)) == ("500", [])


def test_a_decision_on_a_layer_that_has_gone_can_only_be_withdrawn(office):
    office.add()
    change = settle(office, "VES 1", "layer 4 resistivity")
    [flag] = edit_layers(office, "VES 1", lambda cells: cells[:3]).review.new_flags
    assert flag.relies_on is None
    withdraw(office, change)
    assert office.check(1650, "VES 1").verdict == "normal"
    assert not office.library.reference.flags


def test_the_store_itself_refuses_to_rewrite_an_amendment(office):
    [record] = settle(office).draft.records
    for forged in ({"revision": 2}, {"body": None}, {"body": record.body.model_copy(update={"value": "1e3"})}):
        with pytest.raises(InputError, match="not valid"):
            office.workspace.records.add([replace(record, **forged)])
