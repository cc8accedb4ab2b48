import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from vescheck.earth.nearby import PositionIndex
from vescheck.earth.position import Position
from vescheck.earth.setting import BASEMENT, BUILT_IN, NIGER_DELTA, setting_named
from vescheck.errors import InputError
from vescheck.places.model import Lga, Town
from vescheck.places.nigeria import BASE_MAP, GAZETTEER
from vescheck.wording import each_folded, folded

positions = st.builds(Position, st.floats(-90, 90), st.floats(-180, 180))


def test_it_holds_the_whole_country():
    assert (len(GAZETTEER.towns), len(GAZETTEER.lgas), len(GAZETTEER.states)) == (21_638, 774, 37)
    assert BASE_MAP.states.keys() == GAZETTEER.states.keys()
    assert {share.setting for lga in GAZETTEER.lgas.values() for share in lga.ground} == set(BUILT_IN)
    for lga in GAZETTEER.lgas.values():
        assert [share.percent for share in lga.ground] == sorted((one.percent for one in lga.ground), reverse=True)


def test_names_fold_alike_in_bulk_and_one_by_one():
    names = [town.name for town in GAZETTEER.towns]
    assert each_folded(names) == list(map(folded, names))


@pytest.mark.parametrize(
    ("typed", "name", "lga"),
    [
        ("Ibadan", "Ibadan", "Ibadan North East"),
        ("lagos", "Lagos", "Lagos Island"),
        ("Lagos, Borno", "Lagos", "Hawul"),
        ("Bori, Borno State", "Bori", "Damboa"),
        ("Owerri Imo State", "Owerri", "Owerri Municipal"),
        ("Owerri, Nkwerre LGA, Imo, Nigeria", "Owerri", "Nkwerre"),
        ("ado ekiti", "Ado-Ekiti", "Ado Ekiti"),
        ("IFE", "Ifẹ̀", "Ife East"),
        ("PortHarcourt", "Port Harcourt", "Port Harcourt"),
        ("Warri town", "Warri", "Warri South"),
        ("Abuja, FCT", "Abuja", "Abuja Municipal"),
        ("Kaduna", "Kaduna", "Kaduna North"),
    ],
)
def test_towns_as_people_write_them(library, typed, name, lga):
    town = library.places.find(typed)
    assert isinstance(town, Town) and (town.name, town.lga.name) == (name, lga)


@pytest.mark.parametrize(
    ("typed", "name"),
    [("Eleme", "Eleme"), ("Yenegoa", "Yenagoa"), ("Port Harcourt L.G.A.", "Port Harcourt"), ("Obi LGA, Benue", "Obi")],
)
def test_lgas_as_people_write_them(library, typed, name):
    lga = library.places.find(typed)
    assert isinstance(lga, Lga) and lga.name == name


def test_namesakes_are_candidates_that_each_find_one_place(library):
    with pytest.raises(InputError, match="ambiguous") as refusal:
        library.places.find("Daura")
    found = [library.places.find(label) for label in refusal.value.candidates]
    assert len({town.state for town in found}) == len(found) == 2


def test_a_state_is_never_taken_for_a_hamlet_of_its_name(library):
    for state in GAZETTEER.states:
        try:
            place = library.places.find(state)
        except InputError as refusal:
            assert "too wide" in str(refusal)
        else:
            assert place.state == state and (not isinstance(place, Town) or place.population)


@pytest.mark.parametrize(
    ("typed", "offered"), [("Port Harcort", "Port Harcourt, Rivers"), ("Warri, Kano", "Warri, Delta")]
)
def test_a_slip_is_offered_and_not_assumed(library, typed, offered):
    with pytest.raises(InputError, match="Did you mean") as refusal:
        library.places.find(typed)
    assert offered in refusal.value.candidates


def test_every_lga_has_a_label_that_finds_it(library):
    for lga in GAZETTEER.lgas.values():
        found = library.places.find(library.places.label(lga))
        assert lga is (found if isinstance(found, Lga) else library.reference.extents[found.id].place)


def test_completion_puts_cities_first_and_names_the_state(library):
    def labels(typed):
        return [offered.label for offered in library.places.completions(typed)]

    assert labels("iba")[0] == "Ibadan, Oyo"
    assert labels("lagos, bo") == ["Lagos, Borno"]
    assert {"Kenpoly Convocation Arena", "Kenpoly Sec School Field"} <= set(labels("poly"))
    assert labels("yenagoa").count("Yenagoa") == 1 and "Yenagoa, Bayelsa" not in labels("yenagoa")
    assert "Bayelsa" in library.places.completions("yenagoa")[0].detail
    assert labels("4.67, 7.37") == labels("") == []


@given(st.text("abeiknorsuw ,", min_size=1, max_size=4))
def test_whatever_is_offered_can_be_found(library, typed):
    for offered in library.places.completions(typed):
        assert library.places.find(offered.label)


@given(st.lists(positions, max_size=30), positions, st.floats(1, 2.1e7))
def test_the_index_finds_what_measuring_to_everything_would(spots, here, within_m):
    found = PositionIndex((*spot, spot) for spot in spots).nearest(here, within_m)
    least = min((metres for spot in spots if (metres := here.distance_m(spot)) <= within_m), default=None)
    assert (found and found[1]) == pytest.approx(least, abs=1e-6)


def test_the_nearest_town_is_the_nearest():
    rng = random.Random(1)
    centres = [place.position for place in (*GAZETTEER.towns, *GAZETTEER.lgas.values())]
    for _ in range(12):
        here = Position(rng.uniform(3.5, 14), rng.uniform(2.5, 15))
        least, found = min(map(here.distance_m, centres)), GAZETTEER.nearest(here)
        assert (found[1] == pytest.approx(least)) if found else least > 50_000


def test_the_distance_to_the_coast():
    bonny, owerri = (GAZETTEER.towns_named(name)[0].position for name in ("Bonny", "Owerri"))
    assert BASE_MAP.distance_to_coast_m(bonny) < 3000
    assert 60_000 < BASE_MAP.distance_to_coast_m(owerri) < 110_000


@pytest.mark.parametrize(
    ("typed", "setting"),
    [
        *((name, NIGER_DELTA) for name in ("Niger Delta", "the niger-delta region", "Benin Formation", "niger-delta")),
        *((name, BASEMENT) for name in ("basement", "Basement complex terrain", "Younger Granites")),
        ("Niger", None),
    ],
)
def test_settings_have_other_names(typed, setting):
    assert setting_named(typed) is setting


def test_no_two_settings_share_a_name():
    assert all(setting_named(name) is one for one in BUILT_IN for name in (one.id, one.name, *one.other_names))
