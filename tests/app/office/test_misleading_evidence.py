"""Slips, bad neighbours and settings of the office's own. All of the figures are made up."""

import json
from dataclasses import replace
from functools import partial

import pytest

from tests.support.generated import DELTA, paper, parts_of, reading, site
from tests.support.handover import PASSWORD
from tests.support.surveys import OWN, PRINTED, Office, entries
from vescheck.app.office import corrections
from vescheck.app.office.areas import AreaForm
from vescheck.app.office.boreholes import BoreholeForm, record_borehole
from vescheck.app.office.forms import RangeForm
from vescheck.app.office.settling import AmendmentForm, find_fact, settle
from vescheck.app.snapshots import proposals
from vescheck.errors import InputError
from vescheck.reference.records import AreaBody
from vescheck.reports.answers import banner, picture_caption
from vescheck.rules.answer import plain
from vescheck.soundings.suggestions import suggest_aquifer

SOURCE = ("--own", "--title", "Clinic", "--authors", "Test", "--date", "2026-01-05", "--aquifer", "3", "--by", "Test")
HERE = "4.6735, 7.3690"


@pytest.fixture
def office(home):
    return Office(home)


def station(value, name="Slip Road", position=""):
    return replace(entries(PRINTED.replace("1650.4", str(value)))[0], name=name, position=position)


@pytest.mark.parametrize(
    ("table", "where", "asked"),
    [
        ("slip-low.csv", ("--area", "Bori"), ("65", "--area", "Bori")),
        ("slip-high.csv", ("--area", "Bori"), ("100000", "--area", "Bori")),
        ("one-station.csv", ("--area", "Bori Town", "--setting", DELTA), ("75", "--at", HERE)),
        ("one-station.csv", ("--area", "Clinic yard", "--setting", "Delta sands"), ("75", "--at", HERE)),
        ("one-station.csv", ("--area", "Clinic yard", "--setting", "unknown"), ("75", "--at", HERE)),
        ("salty.csv", ("--area", "Bonny", "--setting", "Niger Delta"), ("4", "--area", "Bonny")),
        ("salty.csv", ("--area", "Bonny"), ("4", "--area", "Bonny")),
    ],
)
def test_the_outside_tables_turn_no_verdict(cli, shared, table, where, asked):
    def answer():
        return json.loads(cli("check", *asked, "--json").out)

    before = answer()
    added = cli("survey", "add", shared / "inputs" / "surveys" / table, *where, *SOURCE, "--decimal-mark", "point")
    assert added.status == 0 and "is held out of every verdict" in " ".join(added.out.split())
    after = answer()
    assert (after["verdict"], after["bands"]) == ("anomalous", before["bands"])
    assert "held out until it is confirmed" in " ".join(after["cautions"])


def test_a_held_station_counts_once_it_is_confirmed_and_is_doubted_again_if_it_changes(office):
    [flag] = office.add([station(29_500)], OWN, "bori").review.new_flags
    assert len(office.check(900, "Bori").records) == 13
    assert office.check(29_500, "Slip Road").verdict == "anomalous"
    office.record(lambda _, draft: corrections.confirm(draft, flag))
    assert (len(office.check(900, "Bori").records), office.library.reference.flags) == (14, [])
    assert office.add([station(295_000)], OWN, "bori", may_replace=True).review.new_flags
    assert len(office.check(900, "Bori").records) == 13


@pytest.mark.parametrize("mend", ["edit", "decide", "mark"])
def test_correcting_or_marking_it_ends_the_doubt(office, mend):
    office.add([station(2.95)], OWN, "bori")
    slip = office.station("Slip Road")
    if mend == "edit":
        office.add([station(2950)], OWN, "bori", may_replace=True)
    elif mend == "decide":
        form = AmendmentForm(value="2950", who="N. Obi", why="A slip")
        office.record(partial(settle, fact=find_fact(slip, "aquifer resistivity"), form=form))
    else:
        office.record(partial(corrections.mark, station=slip, marks=["saline"]))
    assert not office.library.reference.flags
    assert len(office.check(900, "Bori").records) == (13 if mend == "mark" else 14)


def test_a_slip_is_caught_by_the_region_or_by_its_own_survey(office):
    [flag] = office.add([station(9000)], OWN, AreaForm("Ibadan")).review.new_flags
    assert "anomalous" in flag.text
    [flag] = office.add([station(165_040), *entries()[1:]], area=AreaForm("Maiduguri")).review.new_flags
    assert "ten times beyond the rest of its survey" in flag.text


TOWNS = ("Kumbotso", "Maiduguri", "Onitsha", "Enugu", "Lokoja", "Lekki")


def held(office):
    return sorted(one.name for one in office.library.reference.stations.values() if one.doubt)


def survey_of(*values):
    return [station(value, f"Road {value}") for value in values]


def area_at(office, town):
    return next((area.id for area in office.library.reference.areas.values() if area.name == town), AreaForm(town))


@pytest.mark.parametrize("town", TOWNS)
@pytest.mark.parametrize(("table", "asked"), [("slip-high.csv", 2_900_000), ("slip-low.csv", 3), ("salty.csv", 4)])
def test_a_slip_is_held_where_the_evidence_is_thin(cli, shared, town, table, asked):
    def verdict():
        return json.loads(cli("check", asked, "--area", town, "--json").out)["verdict"]

    before, path = verdict(), shared / "inputs" / "surveys" / table
    added = cli("survey", "add", path, "--area", town, *SOURCE, "--decimal-mark", "point")
    assert added.status == 0 and "is held out of every verdict" in " ".join(added.out.split())
    assert verdict() == before != "normal"


@pytest.mark.parametrize("town", TOWNS)
def test_a_slip_in_a_table_of_three_is_held_and_the_sound_stations_count(office, town):
    office.add(survey_of(295, 310, 29_500), OWN, area_at(office, town))
    assert held(office) == ["Road 29500"]
    assert office.check(20_000, town).verdict != "normal" and office.check(300, town).verdict == "normal"


@pytest.mark.parametrize(
    ("values", "doubted"),
    [
        ((295, 310, 330, 29_500, 30_000), (29_500, 30_000)),
        ((295, 310, 29_500, 30_000), (295, 310, 29_500, 30_000)),
        ((25, 295, 310), (25,)),
        ((30, 200, 1500, 9000), ()),
        ((30, 1500), ()),
    ],
)
def test_a_tenfold_gap_parts_the_slips_from_their_survey(office, values, doubted):
    office.add(survey_of(*values), OWN, AreaForm("Enugu"))
    assert held(office) == sorted(f"Road {value}" for value in doubted)


def test_a_slip_is_held_where_nothing_is_known_of_the_place(office):
    office.add([station(2_950_000)], OWN, AreaForm("Nowhere yard", "Not known"))
    assert held(office) == ["Slip Road"]


@pytest.mark.parametrize("setting", ["Basement", "Alluvium"])
def test_a_station_is_also_judged_as_its_place_was_already_known(office, setting):
    office.add([station(70, position="4.6730, 7.3690")], OWN, AreaForm("Clinic yard", setting))
    assert held(office) == ["Slip Road"]


@pytest.mark.parametrize(("value", "setting"), [(800, "Delta sands"), (30, "Alluvium")])
def test_one_station_in_other_ground_displaces_no_published_range(office, value, setting):
    office.add([station(value, position="4.9268, 6.2676")], OWN, AreaForm("Clinic yard", setting))
    office.confirm_all()
    for place in ("Yenagoa", "4.9268, 6.2676"):
        usual, low = office.check(300, place), office.check(25, place)
        assert (usual.verdict, usual.locality.setting.name, low.verdict) == ("normal", DELTA, "anomalous")
        assert "brackish" in low.headline
    assert office.check(25, "Clinic yard").verdict == "uncertain"


def test_a_setting_of_no_family_never_outvotes_the_map(office):
    located = [replace(one, position=f"5.517{index}, 5.7501") for index, one in enumerate(entries())]
    office.add(located, OWN, AreaForm("Clinic yard", "Delta sands"))
    answer = office.check(1700, "Warri")
    assert (answer.locality.setting.name, answer.locality.setting_from) == (DELTA, "map")
    assert "Clinic yard (6 stations) is local, but is set aside" in " ".join(map(plain, answer.cautions))


@pytest.mark.parametrize(("low", "high"), [("2", "300000"), ("200", "300000"), ("65", "3000")])
def test_a_slipped_range_is_held_until_it_is_confirmed(office, low, high):
    [flag] = office.add([], OWN, "bori", range=RangeForm(low, high, printed_in="Table 1")).review.new_flags
    assert "held out of every verdict" in flag.text
    answers = [office.check(value, "Bori") for value in (65, 100_000)]
    assert [answer.verdict for answer in answers] == ["anomalous", "anomalous"]
    assert "held out until it is confirmed" in " ".join(map(plain, answers[0].reasons))
    office.confirm_all()
    assert "uncertain" in [office.check(value, "Bori").verdict for value in (65, 100_000)]


def test_a_sound_range_is_not_held(office):
    assert not office.add(
        [], OWN, AreaForm("Maiduguri"), range=RangeForm("25", "400", printed_in="Table 1")
    ).review.new_flags
    assert office.check(100, "Maiduguri").verdict == "normal"


def test_one_thin_station_leaves_the_region_on_show(office):
    office.add([station(18)], OWN, AreaForm("Akure"))
    answer = office.check(120, "Akure")
    assert (answer.verdict, answer.basis, answer.standing, answer.causes) == ("uncertain", "local", "typical", ())
    assert banner(answer).word == "Uncertain" and "of the 8 other surveys of Basement Complex" in answer.headline
    assert len(answer.picture.bars) == 9 and "then each other survey" in picture_caption(answer)
    assert "Kumbotso" in " ".join(map(plain, answer.reasons))
    assert "Fresh bedrock reads high" in plain(office.check(5000, "Akure").causes[0])
    assert office.check(18, "Akure").region is None


def test_a_setting_that_is_only_mentioned_keeps_its_floor(office):
    change = office.add([station(45)], OWN, AreaForm("Jetty", "Eastern Niger Delta"))
    assert f"is taken to be {DELTA}" in " ".join(change.remarks) and held(office) == ["Slip Road"]
    with pytest.raises(InputError, match="built in"):
        office.add(entries(), area=AreaForm("Wharf", "Western Niger Delta", family="loose sediments"))


def test_a_described_setting_keeps_its_own_name(office):
    office.add(entries(), area=AreaForm("Ridge", "Basement regolith", family="loose sediments"))
    assert office.check(1700, "Ridge").locality.setting.name == "Basement regolith"
    assert office.library.reference.setting("basement regolith").family == "loose sediments"


def test_an_undescribed_setting_off_the_map_has_the_floor_until_its_family_is_given(office):
    office.add([station(45)], OWN, AreaForm("Far jetty", "Grey sands"))
    assert held(office) == ["Slip Road"]
    office.confirm_all()
    assert "nothing below 60" in office.check(45, "Far jetty").headline
    area = office.station("Slip Road").area
    form = replace(AreaForm.of(area), family="loose sediments")
    office.record(partial(corrections.describe_area, area_id=area.id, form=form))
    assert office.check(45, "Far jetty").verdict == "normal"


def test_a_slip_that_a_sync_brings_is_held_too(laptop):
    layers = [(400, 2, 2), (295_000, 30, 32), (300, None, None)]
    documents = [paper(), site("s", "Bori") | {"state": "Rivers State"}, reading("Slip Road", layers, 2)]
    parts = laptop.open_library().snapshot.parts
    [dataset] = parts_of(documents).datasets.values()
    parts = replace(parts, datasets={**parts.datasets, "firm/production": dataset})
    proposal = proposals.propose(laptop, "sign", "Sync.", laptop.open_library(), parts)
    assert "held out" in proposal.review.new_flags[0].text
    proposals.apply(laptop, proposal, lambda: PASSWORD)
    library = laptop.open_library()
    assert library.answer(library.question(100_000, "Bori")).verdict == "anomalous"


def test_one_ordinary_station_joins_the_thirteen_around_it(office):
    office.add([station(900, position="4.6730, 7.3690")], OWN, AreaForm("Clinic yard", DELTA))
    assert {len(office.check(3000, place).records) for place in (HERE, "Bori", "Clinic yard", "Slip Road")} == {14}


def test_a_new_area_takes_its_state_lga_and_ground_from_the_map(office):
    change = office.add(entries(), area=AreaForm("Warri"))
    assert "town of Warri, in Warri South LGA, Delta State" in " ".join(change.remarks)
    assert {office.check(1700, place).verdict for place in ("Warri", "5.5174, 5.7501", "Warri South")} == {"normal"}
    wrong = office.add([station(120)], OWN, AreaForm("Ibadan", DELTA, "Oyo"))
    assert "shows Basement Complex there, not Niger Delta sediments" in " ".join(wrong.remarks)


def test_an_office_abroad_works_from_its_own_surveys(office):
    located = [replace(one, position=f"9.40{index}, -0.84") for index, one in enumerate(entries())]
    office.add(located, area=AreaForm("Tamale", "Voltaian sandstones", "Northern", family="sedimentary rock"))
    answer = office.check(1700, "9.41, -0.85")
    assert (answer.verdict, answer.basis, answer.locality.setting.family) == ("normal", "local", "sedimentary rock")
    assert office.check(1700, "Tamale").locality.state == "Northern" and not office.library.reference.flags
    assert office.check(1700, "10.8, -0.85").possible_settings[-1].name == "Voltaian sandstones"


def test_stored_free_text_is_matched_by_name_or_kept_for_review(office):
    draft = office.workspace.draft(office.library, "N. Obi")
    for name, setting in (("Jetty", "niger delta"), ("Ridge", "Migmatite")):
        draft.put(AreaBody(name=name, setting=setting))
    office.workspace.records.add(draft.records)
    office.library = office.workspace.open_library()
    areas = {one.name: one for one in office.library.reference.areas.values()}
    assert areas["Jetty"].setting.floor_ohm_m == 60
    [flag] = office.library.reference.flags
    assert "“Migmatite” is not built in" in flag.text
    assert "which family" in suggest_aquifer(None, 50, areas["Ridge"].setting).reason
    form = replace(AreaForm.of(areas["Ridge"]), family="crystalline")
    office.record(partial(corrections.describe_area, area_id=areas["Ridge"].id, form=form))
    assert (office.library.reference.setting("migmatite").family, office.library.reference.flags) == ("crystalline", [])


def test_an_undescribed_setting_on_the_coast_keeps_the_floor(office):
    office.add([station(45, position="4.4516, 7.1707")], OWN, AreaForm("Jetty", "Beach sands"))
    office.confirm_all()
    assert "nothing below 60" in office.check(45, "Jetty").headline


def drill(office, position="4.6736, 7.3690", outcome="productive", **fields):
    form = BoreholeForm("BH1", outcome, "2026-06-01", position, **fields)
    office.record(partial(record_borehole, form=form))


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"water_test": "Failed: benzene 40 times the limit"}, "benzene 40 times the limit"),
        ({"water_test": "Passed, except for benzene"}, "benzene"),
        ({"water_test": "not potable"}, "not potable"),
        ({"water": "saline"}, "gave saline water"),
        ({"water": "contaminated", "water_test": "Lead"}, "gave contaminated water: “Lead”"),
        ({"outcome": "dry"}, "was dry"),
    ],
)
def test_a_bad_neighbour_is_in_the_headline(office, fields, words):
    drill(office, **fields)
    answer = office.check(2000, HERE)
    assert (answer.verdict, banner(answer).word, banner(answer).tone) == ("normal", "Normal, with a warning", "doubt")
    assert "the borehole BH1, 11 m away" in answer.headline and words in answer.headline
    assert all(words in office.check(2000, place).headline for place in ("Bori", "Khana", "Kor Road"))
    assert not office.check(2000, "Choba").warned and not office.check(2000, HERE, as_of="2026-05-01").warned


@pytest.mark.parametrize(
    "fields", [{}, {"water_test": "Passed all WHO limits."}, {"water": "passed", "water_test": "Iron 0.1 mg/L"}]
)
def test_a_good_neighbour_is_only_mentioned(office, fields):
    drill(office, **fields)
    answer = office.check(2000, HERE)
    assert banner(answer).tone == "good" and "BH1, 11 m away, was productive" in plain(answer.cautions[0])


def test_bad_ground_warns_where_nothing_else_is_on_record(office):
    drill(office, "5.52, 5.75", water="saline")
    assert banner(office.check(800, "Warri")).word == "Typical of the region, with a warning"
    assert "in Warri South LGA" in office.check(800, "Warri South").headline
