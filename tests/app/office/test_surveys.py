from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.generated import DELTA
from tests.support.jobs import add_point, job_sounding, open_jobs
from tests.support.surveys import NEWTOWN, OWN, PAPER, PRINTED, Office, entries
from vescheck.app.office.areas import AreaForm
from vescheck.app.office.forms import RangeForm, SourceForm, author_names
from vescheck.app.office.layer_tables import DEEPEST, NO_AQUIFER, StationEntry
from vescheck.app.office.promotion import job_entries, job_source
from vescheck.app.office.surveys import WouldReplace
from vescheck.earth.layers import LayerModel, WrittenLayer
from vescheck.earth.limits import MAX_STATIONS
from vescheck.errors import InputError
from vescheck.files.sheets import layer_rows
from vescheck.reports.answers import answer_blocks
from vescheck.reports.text import to_text


@pytest.fixture
def office(home):
    return Office(home)


def kinds(change):
    return [record.kind for record in change.draft.records]


def text_of(answer):
    return to_text(answer_blocks(answer))


def test_a_printed_table_shows_its_wrong_depth_and_then_gives_cited_verdicts(office):
    review = office.add(page="4").review
    assert [(found.kind, found.where, found.layers) for found in review.new_findings] == [
        ("depth_arithmetic", "VES 2", (3,))
    ]
    [move] = review.moved_bands
    assert (move.area.name, move.stations, tuple(move.after.observed)) == ("Newtown", (0, 6), (1290.7, 2105.5))
    assert office.check(200, "Newtown").verdict == "anomalous"
    answer = office.check(1800, "VES 2")
    assert answer.verdict == "normal"
    assert "1810.0 Ω·m (Okoro & Eze, 2021, Table 3, layer 3, PDF page 4)" in text_of(answer)
    assert not office.check(1800, "Newtown", as_of="2020-12-31").records


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"stations": entries(aquifer=None)}, "VES 1, .* and 2 more: Say which layer is the aquifer"),
        ({"stations": entries(PRINTED.partition("\n")[2])}, "Say where the layers are printed"),
        ({"stations": [replace(entries()[0], position="4.5")]}, "VES 1: “4.5” is not a position"),
        ({"stations": [entries()[0], replace(entries()[1], name="ves-1")]}, "same name. Rename one"),
        ({"stations": [replace(entries()[0], name="x" * 400)]}, "at most 300 characters"),
        ({"stations": entries()[:1] * MAX_STATIONS}, "more than the limit of 50,000"),
        ({"stations": [replace(entries()[0], name="?")]}, "needs a name"),
        ({"stations": []}, "needs a layer table or a range"),
        ({"page": "iv"}, "page must be a whole number"),
        ({"area": AreaForm("Newtown")}, "Give the geological setting"),
        ({"source": replace(PAPER, dated="")}, "year or date"),
        ({"source": replace(PAPER, dated="2027")}, "in the future"),
        ({"source": replace(PAPER, doi="newtown")}, "is not a DOI"),
        ({"range": RangeForm("900", "100", printed_in="Abstract")}, "is above the highest"),
    ],
)
def test_what_is_missing_or_wrong_is_named_and_nothing_is_stored(office, changes, message):
    with pytest.raises(InputError, match=message):
        office.add(**changes)
    assert not office.workspace.home.exists()


def test_a_table_of_too_many_stations_is_refused_before_its_figures_are_read(monkeypatch):
    monkeypatch.setattr(layer_rows, "MAX_STATIONS", 5)
    with pytest.raises(InputError, match="more than the limit of 5 stations"):
        entries(PRINTED.replace("420.0", "-420.0"))


def test_an_inferred_aquifer_is_said_to_be_and_a_station_without_one_does_not_count(office):
    *others, last = entries(aquifer=None)
    deepest = [entry.with_aquifer(DEEPEST, inferred=True) for entry in others]
    office.add([*deepest, last.with_aquifer(NO_AQUIFER, inferred=False)])
    text = text_of(office.check(310, "Newtown"))
    assert "the aquifer is inferred, not reported by the source" in text
    assert "VES 6 (no aquifer is named)" in text


def test_positions_are_taken_as_people_type_them(office):
    typed = ["5.10000, 6.5000", "5°06'03\"N 6°30'00\"E", "32N 223000 564500"]
    office.add([replace(entry, position=position) for entry, position in zip(entries(), typed, strict=False)])
    assert [cell.text for cell in office.station("VES 1").coordinates] == ["5.10000", "6.5000"]
    assert office.station("VES 2").position == pytest.approx((5.100833, 6.5))
    assert office.station("VES 3").position == pytest.approx((5.10, 6.50), abs=0.01)
    assert office.check(1600, "5.11, 6.51").area.name == "Newtown"


@pytest.mark.parametrize(
    "source",
    [
        PAPER,
        SourceForm(doi="https://doi.org/10.5555/NEWTOWN."),
        replace(PAPER, doi="", title="SOUNDINGS AT NEWTOWN."),
        OWN,
    ],
)
def test_adding_a_table_twice_adds_nothing(office, source):
    office.add()
    change = office.add(source=source, area=AreaForm("newtown", "niger delta sediments"))
    assert kinds(change) == []
    assert "Left out" in change.remarks[-1]
    assert len(office.library.reference.stations) == 28


def test_a_shipped_station_is_recognised_by_its_figures_even_as_depths(office):
    known = office.station("Kor Road")
    thicknesses = [[layer[0], layer[1], None] for layer in known.cells]
    change = office.add([StationEntry("K", thicknesses, 1, printed_in="Table 9")])
    assert change.remarks == ["K: It has the same figures as Kor Road (Menegbo et al., 2024). Left out."]
    office.add()
    as_depths = [[layer[0], None, layer[2]] for layer in entries()[0].cells]
    assert kinds(office.add([StationEntry("Again", as_depths, 3)], OWN)) == []


def test_a_corrected_table_replaces_its_station_only_when_told_to(office):
    office.add([replace(entries()[1], position="5.1, 6.5", note="Beside the market")])
    station_id, corrected = office.station("VES 2").id, entries(PRINTED.replace("43.4", "34.4"), aquifer=None)[1:2]
    with pytest.raises(WouldReplace, match="VES 2"):
        office.add(corrected)
    change = office.add(corrected, may_replace=True)
    assert [(record.subject, record.revision) for record in change.draft.records] == [(station_id, 2)]
    assert len(change.review.gone_findings) == 1
    assert [changed.details for changed in change.review.changes] == [("layer 3 depth to base: 43.4 → 34.4",)]


def test_a_shared_name_or_spot_and_a_swapped_position_are_noticed_but_added(office):
    first, second, third, *_ = entries()
    change = office.add(
        [
            replace(first, name="Kor road"),
            replace(second, position="4.67845, 7.36099"),
            replace(third, position="7.37, 4.68"),
        ],
        area="bori",
    )
    assert kinds(change) == ["source", "station", "station", "station", "doubt"]
    assert office.station(third.name).doubt  # The swapped position is on basement, where its value is anomalous.
    name, spot, swapped = change.remarks
    assert "same name as Kor Road (Menegbo et al., 2024)" in name
    assert "same spot as BMGS Bori Field" in spot
    assert "look swapped" in swapped


@pytest.mark.parametrize("second", [OWN, replace(OWN, dated="2025-09-01")])
def test_a_second_job_at_one_site_does_not_replace_the_first_jobs_points(office, second):
    first, other, *_ = entries()
    office.add([replace(first, made_from="point-1")], OWN)
    change = office.add([replace(other, name=first.name, made_from="point-2")], second, may_replace=True)
    assert kinds(change) == (["station"] if second == OWN else ["source", "station"])
    assert len(office.library.reference.stations) == 24


def test_a_programs_long_output_is_kept_as_a_number_and_an_absurd_figure_is_refused(office):
    table = "Station,Layer,Resistivity,Thickness\nA,1,{},2.50\nA,2,500,"
    office.add(entries(table.format("100.1234567890123456789012345"), aquifer=1), OWN)
    assert office.station("A").cells[0] == WrittenLayer(pytest.approx(100.123456789), "2.50", None)
    with pytest.raises(InputError, match="outside the limits"):
        entries(table.format("1e15"))


def test_the_same_survey_entered_on_two_computers_counts_once(office, tmp_path):
    office.add()
    office.workspace.records.add(Office(tmp_path / "other").add().draft.records)
    reference = office.workspace.open_library().reference
    assert len(reference.stations) == 28
    assert sum(area.name == "Newtown" for area in reference.areas.values()) == 1


def test_settings_are_never_pooled_and_a_slip_in_one_is_noticed(office):
    change = office.add(entries()[:2], area=AreaForm("Newtown", "Niger Dleta sands", "Rivers"))
    assert "never pooled" in change.remarks[0]
    assert office.check(90_000, "Newtown").verdict == "uncertain"
    assert len(office.check(900, DELTA).region.surveys) == 11
    office.add(entries()[2:4], area=NEWTOWN)
    assert office.check(90_000, "Newtown, Rivers State, Niger Delta sediments").verdict == "anomalous"


def test_in_house_evidence_is_told_apart_and_either_kind_can_be_left_out(office):
    office.add(source=OWN, area="bori")
    counts = {use: len(office.check(1500, "Bori", use=use).records) for use in ("all", "published", "in-house")}
    assert counts == {"all": 19, "published": 13, "in-house": 6}
    assert "Test Geophysics, 2025, in-house" in text_of(office.check(1500, "VES 1, Bori"))


def test_a_bare_range_is_weak_evidence_and_is_added_once(office):
    span = RangeForm("1,200", "3400.0", "12", "Abstract")
    office.add([], range=span)
    answer = office.check(2000, "Newtown")
    assert answer.verdict == "normal"
    assert "only a bare range is known" in text_of(answer)
    assert "3400.0" in text_of(answer)
    assert kinds(office.add([], range=span)) == []


def test_a_promoted_point_is_never_judged_against_itself(office, home):
    jobs = open_jobs(home)
    job_id = jobs.store.add_job("Clinic", client="A. Client", surveyor="B. Sample", surveyed_on="2026-11-24")
    good = add_point(jobs, job_id, "Yard", "5.1, 6.5", soundings=[job_sounding()])
    add_point(
        jobs, job_id, "Gate", "5.1, 6.5", soundings=[job_sounding().with_model(LayerModel((90, 40, 700), (2, 9)))]
    )
    add_point(jobs, job_id, "Not sounded")
    job = jobs.interpreted(job_id)
    office.add(job_entries(job), job_source(job))

    yard = office.station("Yard")
    assert (yard.made_from, yard.source.kind, office.station("Gate").marks) == (good, "own", ("poorly fitted",))
    assert "Client" not in str(office.workspace.records.read())
    assert not office.library.engine.facts.findings(office.library.today(), [yard])
    value = yard.aquifer.resistivity.value
    assert value == pytest.approx(job.points[0].sounding.interpretation.model.resistivities_ohm_m[-1], rel=0.005)
    assert office.check(value, "Newtown").verdict == "normal"
    jobs = open_jobs(home)
    jobs.save_check(good, jobs.library.question(value, "Newtown"))
    assert jobs.store.point(good).checks[-1].verdict == "uncertain"
    assert kinds(office.add(job_entries(job), replace(job_source(job), title="Renamed"))) == []


@pytest.mark.parametrize(
    "typed",
    [
        "A. B. Okoro, C. Eze and D. Udo",
        "Okoro, A. B., Eze, C., & Udo, D.",
        "Okoro, A. B.; Eze, C.; Udo, D.",
        "Okoro A. B., Eze C. and Udo D.",
    ],
)
def test_authors_are_read_as_papers_print_them(typed):
    assert author_names(typed) == ["Okoro, A. B.", "Eze, C.", "Udo, D."]


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("Okoro, Eze and Udo", ["Okoro", "Eze", "Udo"]),
        ("Okoro, Ada and Eze, Chidi", ["Okoro, Ada", "Eze, Chidi"]),
        ("Ada Okoro, Chidi Eze", ["Ada Okoro", "Chidi Eze"]),
        ("van der Berg, Jan Piet; Eze", ["van der Berg, Jan Piet", "Eze"]),
    ],
)
def test_a_comma_parts_authors_only_where_it_cannot_part_one_name(typed, names):
    assert author_names(typed) == names


_CELL = st.decimals("0.01", "9999", places=2).map(str)


@settings(max_examples=15)
@given(st.lists(st.lists(st.tuples(_CELL, _CELL), min_size=2, max_size=5), min_size=1, max_size=4))
def test_printed_text_is_kept_and_a_second_adding_is_empty(tmp_path_factory, models):
    lines = ["Station\tLayer\tResistivity\tThickness"]
    for index, layers in enumerate(models):
        lines += [
            f"S{index}\t{number}\t{resistivity}\t{thickness if number < len(layers) else '∞'}"
            for number, (resistivity, thickness) in enumerate(layers, 1)
        ]
    office, stations = Office(tmp_path_factory.mktemp("office")), entries("\n".join(lines), aquifer=1)
    office.add(stations, OWN)
    assert [layer.resistivity.text for layer in office.station("S0").layers] == [cell for cell, _ in models[0]]
    assert kinds(office.add(stations, OWN)) == []
