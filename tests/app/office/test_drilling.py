"""What drilling found: the record, its queries, its locks and the track record."""

from dataclasses import replace
from datetime import date

import pytest

from tests.support.firm import Computer
from tests.support.jobs import open_jobs
from tests.support.user import User
from tests.support.whole_surveys import yenagoa_job
from vescheck.app.office.boreholes import BoreholeForm
from vescheck.earth.layers import LayerModel
from vescheck.errors import InputError
from vescheck.jobs.drilled import offered_locks
from vescheck.parsing.logs import parse_conductivity, parse_log, parse_strikes
from vescheck.reference.drilling import Prediction
from vescheck.reports.drilling import track_record_blocks
from vescheck.reports.text import to_text
from vescheck.rules.track_record import track_records

HOLE = BoreholeForm("BH1", "productive", "2026-06-01", "7.40, 3.95", depth="40")
TODAY = date(2026, 12, 1)


def drilling(**fields):
    return replace(HOLE, **fields).body(TODAY).drilling("id")


@pytest.mark.parametrize(
    "typed",
    [
        "0-2 topsoil\n2-12.5 sandy clay",
        "0 – 2 m: topsoil; 2 m to 12,5 m, sandy clay",
        "topsoil 0-2\r\n\r\nsandy  clay, from 2 to 12.5m",
        "2 topsoil; to 12.5 sandy clay",
        "0\t2\ttopsoil\n2\t12.5\tsandy clay",
    ],
)
def test_a_log_is_read_as_drillers_write_it(typed):
    assert parse_log(typed) == [(0, 2, "topsoil"), (2, 12.5, "sandy clay")]


def test_other_units_are_converted():
    assert parse_log("10-20 ft clay") == parse_log("10'-20' clay") == [(3.05, 6.1, "clay")]
    assert (parse_log("GL-2 soil"), drilling(flow="1800 l/hr").yield_l_per_s) == ([(0, 2, "soil")], 0.5)
    assert (parse_strikes("32, 18.5 and 40"), parse_strikes("50, 100 ft")) == ([18.5, 32, 40], [15.24, 30.48])
    assert [parse_conductivity(typed) for typed in ("450", "450 µS/cm", "1.2 mS/cm", "45 mS/m", " ")] == [
        450,
        450,
        1200,
        450,
        None,
    ]


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"log": "clay"}, "cannot be read"),
        ({"log": "0-2 topsoil, 2-12 clay, 12-40 sand"}, "Give each layer a line"),
        ({"log": "2 topsoil, 12 clay"}, "Give each layer a line"),
        ({"log": "topsoil 2 m, clay 12 m"}, "Give each layer a line"),
        ({"log": "12 clay; 5 sand"}, "not below the top"),
        ({"log": "1 a;" * 201}, "limit of 200 lines"),
        ({"strikes": "18,32"}, "comma and a space"),
        ({"conductivity": "salty"}, "conductivity"),
    ],
)
def test_what_cannot_be_read_is_refused(fields, words):
    with pytest.raises(InputError, match=words):
        drilling(**fields)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"outcome": "dry", "flow": "9 m3/h"}, "dry, yet it yields 2.5 L/s"),
        ({"flow": "0"}, "yields nothing"),
        ({"outcome": "dry", "water": "passed"}, "Was there water"),
        ({"water": "passed", "conductivity": "8 mS/cm"}, "brackish"),
        ({"water": "saline", "conductivity": "8"}, "is fresh"),
        ({"strikes": "45"}, "below the 40 m that was drilled"),
        ({"log": "0-50 sand"}, "The log ends at 50 m"),
        ({"strikes": "12", "static_level": "30"}, "below every water strike"),
        ({"log": "0-2 soil; 5-39 clay"}, "has a gap"),
        ({"log": "0-6 soil; 5-39 clay"}, "overlaps"),
        ({"log": "0-6 soil"}, "Is some missing"),
    ],
)
def test_what_contradicts_itself_is_queried(fields, words):
    [query] = drilling(**fields).queries
    assert words in query


def test_a_sound_record_raises_no_query_and_survives_an_edit():
    form = replace(
        HOLE, log="2 soil; 9 clay; 40 sand", strikes="18, 32", static_level="0", flow="2", conductivity="300"
    )
    body = replace(form, predicted=Prediction(verdict="normal")).body(TODAY)
    assert not body.drilling("id").queries and BoreholeForm.of(body).body(TODAY) == body


def test_a_boulder_is_not_bedrock():
    assert (
        drilling(log="3 laterite; 5 granite boulder; 22 weathered granite; 30 fractured granite; 40 granite").bedrock_m
        == 22
    )
    assert drilling(log="3 granite; 40 sand").bedrock_m is None


def test_each_modelled_boundary_is_offered_at_most_one_logged_depth():
    offers = offered_locks(
        drilling(log="1 soil; 7 clay; 11 silt; 40 sand"), LayerModel((200, 40, 900, 90), (1.2, 8.8, 50))
    )
    assert [(offer.layer, offer.logged_m, offer.boundary) for offer in offers] == [
        (1, 1, "soil over clay"),
        (2, 11, "silt over sand"),
    ]


def test_the_track_record_gives_counts_always_and_rates_only_from_ten(home):
    office = Computer(home)

    def drill(name, outcome="productive", verdict="normal", **fields):
        predicted = Prediction(setting="Basement", verdict=verdict, aquifer_top_m=10)
        office.drill(replace(HOLE, name=name, outcome=outcome, predicted=predicted, **fields))
        return to_text(track_record_blocks(track_records(office.library.reference)), 10_000)

    drill("Doubtful", "dry", flow="3")
    drill("Dry", "dry", "anomalous")
    texts = [drill(f"BH{n}", strikes=str(8 + n), water="saline" if n < 2 else "") for n in range(10)]
    assert "%" not in texts[-2] and "Half of them" not in texts[-2] and "in 6 of 9 boreholes" in texts[-2]
    assert "80% of 10" in texts[-1] and "within 2.5 m" in texts[-1] and "contradicts the yield: Doubtful" in texts[-1]
    [record] = track_records(office.library.reference)
    assert record.outcomes == [("normal", 8, 2, 0), ("anomalous", 0, 0, 1)]


def test_from_a_script(home, cli):
    job_id = yenagoa_job(open_jobs(home))
    arguments = ["--job", job_id, "--point", "VES 1", "--strikes", "14", "--yield", "9 m3/h", "--by", "N. Obi"]
    assert "dry, yet it yields" in cli("survey", "borehole", "BH1", "dry", "--date", "2026-06-01", *arguments).out
    [record] = cli("survey", "track", "--json").json()["settings"]
    assert record["left_out"] == ["BH1"] and record["depths"][0]["pairs"][0]["drilled_m"] == 14


def test_in_the_window_the_log_is_drawn_and_a_lock_leaves_the_prediction_alone(qtbot, home):
    yenagoa_job(open_jobs(home))
    user = User(qtbot)
    page = user.go_to("Jobs")
    user.open_point("VES 1", "Drilled")
    modelled = page.open.candidate.profile.model.depths_to_base_m
    user.press("Record what drilling found…")
    user.pick("Outcome", "Productive")
    user.type("Drilled on", "2026-06-01")
    user.field("Log").setPlainText(f"1 topsoil\n{modelled[1] * 1.2:.0f} clay\n45 coarse sand")
    for name, text in (("Drilled depth (m)", "45"), ("Water strikes (m)", "16, 30"), ("Static level (m)", "4")):
        user.type(name, text)
    qtbot.waitUntil(user.dialog.pane.save_button.isEnabled)
    user.sees("Record a borehole")
    user.press("Save")
    user.sees("Clay over coarse sand at")
    [before] = user.library.reference.drillings
    assert before.predicted.verdict and before.predicted.aquifer_top_m
    user.press("Lock layer 2")
    user.sees("is the base of layer 2")
    assert user.library.reference.drillings == [before]
    assert BoreholeForm.at_point(page.open.job, page.open.candidate).predicted.aquifer_top_m is None
    user.go_to("Library")
    user.open_tab("Track record")
    user.sees("Too few")
