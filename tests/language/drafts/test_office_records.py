"""The guard follows the office's decisions and surveys, because it asks the resolver."""

from functools import partial

import pytest

from tests.support.drafts import assert_as_marked, faults
from tests.support.surveys import Office
from vescheck.app.drafts import check_text
from vescheck.app.office.settling import AmendmentForm, find_fact, settle
from vescheck.reports.answers import answer_blocks
from vescheck.reports.library import station_blocks
from vescheck.reports.text import to_text


@pytest.fixture
def office(home):
    return Office(home)


def decide(office, station, fact, value):
    form = AmendmentForm(value=value, who="N. Obi", why="A borehole log shows it.")
    office.record(partial(settle, fact=find_fact(office.station(station), fact), form=form))


def assert_own_text_passes(office, name):
    library, station = office.library, office.station(name)
    for blocks in (station_blocks(library.engine, station, library.today()), answer_blocks(office.check(900, station))):
        assert faults(check_text(library, to_text(blocks))) == []


def test_a_decision_supersedes_the_printed_figure(office):
    decide(office, "Kor Road", "aquifer resistivity", "500")
    assert_as_marked(office.library, "The aquifer at Kor Road has 500{S} Ω·m. The aquifer at Kor Road has 1658{W} Ω·m.")
    assert_own_text_passes(office, "Kor Road")


def test_a_decision_on_a_depth_ends_the_dispute(office):
    decide(office, "Egwi", "layer 4 depth to base", "44.25")
    assert_as_marked(
        office.library, "Layer 4 at Egwi has a depth of 44.25{S} m and is 37.957{S} m thick. Egwi is 37.25{W} m deep."
    )
    assert_own_text_passes(office, "Egwi")


def test_numbered_stations_are_known_where_their_area_is_discussed(office):
    office.add()
    assert_as_marked(
        office.library,
        "The aquifer at VES 1 in Newtown has 1650.4{S} Ω·m.\n\n"
        "Table 1: Newtown (Okoro and Eze, 2021)\n\n"
        "| Station | Aquifer resistivity (Ω·m) | Depth (m) |\n"
        "| VES 2 | 1810{S} | 43.4{D} |\n"
        "| VES 3 | 1810{W} | 43.8{S} |\n\n"
        "# Our survey\n\nVES 3 gave 1810{U} Ω·m.",
    )
    assert_own_text_passes(office, "VES 2")
