import json
from dataclasses import replace
from functools import partial

import pytest

from tests.support.generated import DELTA, typed
from tests.support.surveys import OWN, PAPER, PRINTED, Office, entries
from vescheck.app import stored
from vescheck.app.office import corrections
from vescheck.app.office.areas import AreaForm
from vescheck.app.office.boreholes import BoreholeForm, record_borehole
from vescheck.app.office.forms import RangeForm, SourceForm, entry_of, with_typed_layers
from vescheck.app.office.on_record import find_record, on_record, record_blocks
from vescheck.app.office.settling import AmendmentForm, find_fact, settle
from vescheck.errors import InputError, StorageError
from vescheck.reference import parts
from vescheck.reference.records import RangeBody, SourceBody, StationBody
from vescheck.reports.text import to_text
from vescheck.rules.answer import plain

SECOND_PAPER = SourceForm("paper", "Newtown again", "Udo, D.", "2023")


@pytest.fixture
def office(home):
    made = Office(home)
    made.add([replace(entry, position=f"5.10{index}, 6.5") for index, entry in enumerate(entries())])
    yield made
    assert typed(made.library.reference.parts.to_json()) == made.library.reference.parts


def draft_of(office):
    return office.workspace.draft(office.library, "")


def remove(office, name):
    found = find_record(office.library, draft_of(office), name)
    return office.record(partial(corrections.remove, kind=found.kind, subject=found.id))


def mark(office, name, *marks, why=""):
    return office.record(partial(corrections.mark, station=office.station(name), marks=marks, why=why))


def merge(office, name, into):
    return office.record(lambda _, draft: corrections.merge(draft, office.station(name), office.station(into)))


def drill(office, **fields):
    form = BoreholeForm(**{"name": "BH1", "outcome": "dry", "drilled_on": "2026-06-01"} | fields)
    return office.record(partial(record_borehole, form=form))


def cautions(answer):
    return " ".join(map(plain, answer.cautions))


def test_bad_ground_warns_its_neighbours_instead_of_making_them_look_normal(office):
    office.add([replace(entries(PRINTED.replace("1650.4", "95.0"))[0], name="Creek", position="5.2, 6.5")])
    office.confirm_all()
    assert office.check(100, "Newtown").verdict == "normal"
    [move] = mark(office, "Creek", "saline", why="Chloride 900 mg/L").review.moved_bands
    assert move.stations == (7, 6)
    answer = office.check(100, "Newtown")
    assert answer.verdict == "anomalous"
    assert "Creek, in Newtown, is marked saline: Chloride 900 mg/L." in cautions(answer)
    assert "Warning: Creek, in Newtown, is marked saline" in answer.headline
    mark(office, "Creek")
    assert office.check(100, "Newtown").verdict == "normal"
    with pytest.raises(InputError, match="“salty” is not a mark"):
        mark(office, "Creek", "salty")


def test_an_edit_keeps_the_id_and_the_earlier_record(office):
    station = office.station("VES 2")
    entry = entry_of(draft_of(office).current.bodies(StationBody)[station.id])
    assert not office.record(lambda _, draft: corrections.edit_station(draft, station.id, entry)).draft.records
    rows = [
        ["388.1", "0.90", "0.90"],
        ["92.7", "5.10", "6.00"],
        ["1,810", "28.4", "34.40"],
        ["295.3", "∞", ""],
        [""] * 3,
    ]
    office.record(lambda _, draft: corrections.edit_station(draft, station.id, with_typed_layers(entry, rows)))
    assert office.library.reference.stations[station.id].cells[2:] == [("1810", "28.4", "34.40"), ("295.3", None, None)]
    revisions = {record.revision for record in office.workspace.records.read() if record.subject == station.id}
    assert revisions == {1, 2}
    with pytest.raises(InputError, match=r"Layer 1: .* is not a number"):
        with_typed_layers(entry, [["lots", "1", "1"]])


def test_a_number_that_was_never_printed_does_not_become_printed_by_an_edit():
    entry = replace(entries()[0], cells=[(420.0, 1.2, None), (85.0, None, None)])
    assert with_typed_layers(entry, [["420", "1.2", ""], ["85.0", "", ""]]).cells == [
        (420.0, 1.2, None),
        ("85.0", None, None),
    ]


def test_sources_ranges_and_areas_can_be_edited(office):
    source = office.station("VES 1").source
    form = SourceForm.of(draft_of(office).current.bodies(SourceBody)[source.id])
    assert not office.record(partial(corrections.edit_source, source_id=source.id, form=form)).draft.records
    office.record(partial(corrections.edit_source, source_id=source.id, form=replace(form, dated="2022-05-01")))
    assert office.station("VES 1").source.short == "Okoro & Eze, 2022"
    with pytest.raises(InputError, match="belongs to Menegbo"):
        taken = replace(form, doi=office.station("Kor Road").source.doi)
        office.record(partial(corrections.edit_source, source_id=source.id, form=taken))

    office.add([], range=RangeForm("10", "20", printed_in="Abstract"))
    [(range_id, body)] = draft_of(office).current.bodies(RangeBody).items()
    office.record(lambda _, draft: corrections.edit_range(draft, range_id, replace(RangeForm.of(body), high="25")))
    assert office.library.reference.ranges[-1].high.text == "25"

    office.record(partial(corrections.describe_area, area_id=body.area, form=AreaForm("Oldtown", "Basement")))
    assert len(office.check(900, DELTA).region.surveys) == 11
    assert office.check(1700, "Oldtown").verdict == "normal"


@pytest.mark.parametrize(("name", "left"), [("VES 2", 27), (PAPER.title, 22), ("Newtown", 22)])
def test_a_removal_takes_what_depends_on_it_and_leaves_nothing_waiting(office, name, left):
    mark(office, "VES 2", "dry")
    drill(office, station=office.station("VES 2").id)
    form = AmendmentForm(value="34.4", who="N. Obi", why="Redrawn")
    office.record(partial(settle, fact=find_fact(office.station("VES 2"), "layer 3 depth to base"), form=form))
    remove(office, name)
    reference = office.library.reference
    assert (len(reference.stations), list(reference.flags)) == (left, [])
    assert len(reference.drillings) == (name != "Newtown")
    office.add()
    assert (len(office.library.reference.stations), office.station("VES 2").marks) == (28, ())


def test_removing_a_shipped_areas_description_keeps_its_stations(office):
    office.add(entries(PRINTED.replace("1650.4", "1700"))[:1], OWN, "bori")
    office.record(partial(corrections.describe_area, area_id="bori", form=AreaForm("Bori", "Basement")))
    remove(office, "Bori")
    assert office.library.reference.areas["bori"].setting.name == DELTA
    assert len(office.check(900, "Bori").records) == 14
    with pytest.raises(InputError, match="not one of the office's records"):
        office.record(partial(corrections.remove, kind="station", subject=office.station("Kor Road").id))


def test_merged_namesakes_count_once_and_conflict_until_settled_or_separated(office):
    again = entries(PRINTED.replace("1650.4", "900"))[:1]
    office.add(again, SECOND_PAPER)
    theirs, ours = "VES 1, Newtown, Udo, 2023", "VES 1, Newtown, Okoro & Eze, 2021"
    assert [found.kind for found in merge(office, theirs, ours).review.new_findings] == ["summary_mismatch"]
    assert office.check(1650, "VES 1").verdict == "uncertain"
    assert not office.add(again, SECOND_PAPER).draft.records
    form = AmendmentForm(value="1650.4", who="N. Obi", why="The later paper misread the curve")
    office.record(partial(settle, fact=find_fact(office.station("VES 1"), "aquifer resistivity"), form=form))
    assert (office.check(1650, "VES 1").verdict, len(office.check(1650, "Newtown").records)) == ("normal", 6)
    office.record(partial(corrections.separate, station=office.station("VES 1")))
    office.confirm_all()
    assert len(office.check(1650, "Newtown").records) == 7


def test_a_chain_of_merges_leads_to_the_station_that_stays(office):
    first = office.station("VES 1").id
    mark(office, "VES 1", "dry")
    merge(office, "VES 1", "VES 2")
    merge(office, "VES 2", "VES 3")
    kept = office.library.reference.station_of(first)
    assert (kept.title, kept.marks, len(kept.rows)) == ("VES 3", ("dry",), 2)
    mark(office, "VES 3")
    assert office.station("VES 3").marks == ()


def test_a_merge_crosses_neither_areas_nor_kinds_of_evidence(office):
    office.add([replace(entries(PRINTED.replace("1650.4", "900"))[0], name="Ours")], OWN)
    for name, message in (("Kor Road", "one area"), ("Ours", "stay apart"), ("VES 1", "itself")):
        with pytest.raises(InputError, match=message):
            merge(office, name, "VES 1")


def test_a_borehole_is_shown_beside_later_verdicts_nearby_and_changes_none(office):
    drill(office, outcome="productive", position="5.11, 6.5", depth="150 ft", flow="9 m³/h", water_test="Iron high")
    answer = office.check(1650, "VES 1")
    said = "BH1, 1.1 km away, was productive on 1 June 2026 (drilled to 45.72 m; yield 2.5 L/s; water test: Iron high)"
    assert said in cautions(answer)
    assert answer.verdict == "normal"
    assert "BH1" not in cautions(office.check(1650, "VES 1", as_of="2026-05-31"))
    assert "BH1" not in cautions(office.check(1650, "Kor Road"))


def test_a_borehole_given_only_a_position_is_shown_for_the_area_that_it_lies_in(office):
    drill(office, position="5.11, 6.5")
    assert "BH1" in cautions(office.check(1650, "Newtown"))
    assert "BH1" not in cautions(office.check(1650, "Bori"))


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({}, "needs a position, a station or an area"),
        ({"area": "bori", "drilled_on": "2027-01-01"}, "in the future"),
        ({"area": "bori", "flow": "plenty"}, "is not a yield"),
        ({"area": "etche"}, "already on record"),
    ],
)
def test_a_borehole_that_cannot_be_used_is_refused(office, fields, message):
    drill(office, area="etche")
    with pytest.raises(InputError, match=message):
        drill(office, **fields)


def test_every_record_can_be_listed_and_shown(office):
    office.add([], range=RangeForm("10", "20", printed_in="Abstract"))
    drill(office, position="8.0, 8.0")
    form = AmendmentForm(value="HK", who="N. Obi", why="Seen")
    office.record(partial(settle, fact=find_fact(office.station("VES 1"), "curve label"), form=form))
    records = on_record(office.library, draft_of(office))
    assert {record.noun for record in records} == {"source", "area", "station", "range", "borehole", "amendment"}
    for record in records:
        text = to_text(record_blocks(office.library, record))
        assert "Recorded by N. Obi on 1 December 2026." in text
        assert "not in use" not in text
        assert find_record(office.library, draft_of(office), record.short_id) == record


def test_records_are_never_saved_past_the_size_that_can_be_read_back(office, monkeypatch):
    monkeypatch.setattr(stored, "_MAX_BYTES", (office.workspace.home / "office-records.json").stat().st_size + 10)
    with pytest.raises(StorageError, match="would pass the limit"):
        mark(office, "VES 1", "dry")
    assert len(office.workspace.open_library().reference.stations) == 28


def test_removed_stations_do_not_count_towards_a_snapshots_limit(office, monkeypatch):
    remove(office, PAPER.title)
    with monkeypatch.context() as patch:
        patch.setattr(parts, "MAX_STATIONS", 24)
        assert typed(office.library.reference.parts.to_json()) == office.library.reference.parts
        office.add()
        with pytest.raises(InputError, match="30 stations are more than the limit"):
            typed(office.library.reference.parts.to_json())


@pytest.mark.parametrize("records", [7, [{"id": "x"}], ["text"]])
def test_a_damaged_file_of_records_is_refused_and_left_as_it_is(office, records):
    path, text = office.workspace.home / "office-records.json", json.dumps({"format": 1, "records": records})
    path.write_text(text, "utf-8")
    for action in (office.workspace.open_library, lambda: mark(office, "VES 1", "dry")):
        with pytest.raises(StorageError, match="damaged"):
            action()
    assert path.read_text("utf-8") == text
