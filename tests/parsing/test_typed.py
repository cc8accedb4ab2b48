from contextlib import suppress

import pytest
import utm
from hypothesis import given
from hypothesis import strategies as st

from vescheck.errors import InputError
from vescheck.parsing.dates import parse_date
from vescheck.parsing.positions import parse_position
from vescheck.parsing.typed import parse_depth, parse_resistivity


@pytest.mark.parametrize(
    "typed",
    [
        *("2950", "2,950", "2 950", "2\u00a0950", "2\u202f950", "2'950", " +2950. ", "2,950.0", "2.950,0", "2950,0"),
        *("2950 ohm-m", "2950 Ohm m", "2950ohm.m", "2950 \u2126m", "2950 Ω·m", "2950 ohm metres", "2950 ohmm"),
        *("2.95 kΩm", "2,95 kΩ·m", "2.950 kohm-m", "2.95k", "2.95e3", "２９５０", 2950),
    ],
)
def test_values_as_people_type_them(typed):
    assert parse_resistivity(typed) == 2950


@pytest.mark.parametrize(
    ("typed", "value"), [("77.636", 77.636), ("474,3", 474.3), ("0,125", 0.125), ("34,337", 34337)]
)
def test_decimals_and_thousands(typed, value):
    assert parse_resistivity(typed) == value


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("0", "zero"),
        ("-5", "negative"),
        ("−2,950", "negative"),
        ("inf", "finite"),
        ("NaN", "finite"),
        ("1e999", "finite"),
        (float("nan"), "finite"),
        ("1e9", "No ground"),
        ("", "Type the resistivity"),
        ("high", "not a number"),
        ("10³", "raised digit"),
        ("2950 ohm", "is a resistance"),
        ("2950 m", "not a resistivity"),
        ("2950 mS/m", "not a resistivity"),
        ("100-200", "not a resistivity"),
        ("29 50", "one number"),
        ("2950,500", "one number"),
        ("2.950", "could mean 2950 or 2.95"),
        ("2,95", "could mean 2950 or 2.95"),
        ("2,950 kΩm", "could mean"),
        ("9" * 300, "limit"),
    ],
)
def test_refused_values_name_the_cause(typed, cause):
    with pytest.raises(InputError, match=cause):
        parse_resistivity(typed)


def test_depths_and_dates(library):
    assert [parse_depth(typed) for typed in ("", "12,5", "45 m", "100 ft")] == [None, 12.5, 45, 30.48]
    with pytest.raises(InputError, match="between 0 and"):
        parse_depth("-3")
    with pytest.raises(InputError, match="greater than its depth to top"):
        library.question(100, "Bori", top=30, base=20)
    with pytest.raises(InputError, match="1 February 2026 or 2 January 2026"):
        parse_date("01/02/2026")


@pytest.mark.parametrize(
    "typed",
    [
        *("4.67592,7.37508", "4.67592 7.37508", "(4.67592; 7.37508)", "4,67592; 7,37508", "4,67592 7,37508"),
        *("4.67592N 7.37508E", "N4.67592, E7.37508", "7.37508 E, 4.67592 N", "lon 7.37508 lat 4.67592"),
        *("Lat: 4.67592° N, Long: 7.37508° E", "4°40'33.3\"N 7°22'30.3\"E", "4°40′33.3″ N, 7°22′30.3″ E"),
        *("4 40 33.3 7 22 30.3", "N04°40.555' E007°22.505'", "4:40:33.3N 7:22:30.3E", "4d40m33.3sN 7d22m30.3sE"),
        *("32N 319761 517049", "UTM zone 32 north 319761mE 517049mN", "319761E 517049N 32N", "32 N 0319761, 0517049"),
        "32N N517049 E319761",
    ],
)
def test_positions_as_people_type_them(library, typed):
    assert parse_position(typed) == pytest.approx((4.67592, 7.37508), abs=3e-5)
    assert library.places.find(typed) == parse_position(typed)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("4.67", "not a position"),
        ("4.6N 7.3N", "not a position"),
        ("4.6, 7.3, 12", "not a position"),
        ("4°70'N 7°22'E", "under 60"),
        ("-4.6N 7.3E", "minus sign"),
        ("120.5, 14.2", "look swapped"),
        ("4.6, 200", "within ±180"),
        ("319761 517049", "needs its zone"),
        ("30 319761 517049", "hemisphere"),
        ("32S 319761 517049", "hemisphere"),
        ("61N 319761 517049", "not a UTM position"),
        ("Adindan 32N 319761 517049", "WGS 84"),
    ],
)
def test_refused_positions_name_the_cause(typed, cause):
    with pytest.raises(InputError, match=cause):
        parse_position(typed)


@given(st.floats(-79, -0.001) | st.floats(0.001, 83), st.floats(-179, 179))
def test_any_position_reads_back_in_each_form(latitude, longitude):
    easting, northing, zone, _ = utm.from_latlon(latitude, longitude)
    forms = [
        f"{latitude:.7f}, {longitude:.7f}",
        f"{abs(latitude):.7f}°{'NS'[latitude < 0]} {abs(longitude):.7f}°{'EW'[longitude < 0]}",
        f"{zone} {'south' if latitude < 0 else 'north'} {easting:.2f} {northing:07.2f}",
    ]
    for typed in forms:
        assert parse_position(typed) == pytest.approx((latitude, longitude), abs=1e-4)


@pytest.mark.parametrize(
    ("typed", "label"),
    [
        ("BMGS-bori-field", "BMGS Bori Field"),
        ("niger delta", "Niger Delta sediments"),
        ("bmgs", "BMGS Bori Field"),
        ("court rd", "Court Road"),
        ("Kogam St.", "Kogam Street"),
        ("Akporku", "Akpoku"),
        ("Kor Road, Bori", "Kor Road"),
        ("kenpoly arena", "Kenpoly Convocation Arena"),
        ("BORI", "Bori"),
        ("Choba", "Choba"),
    ],
)
def test_places_by_name(library, typed, label):
    assert library.places.label(library.places.find(typed)) == label


@pytest.mark.parametrize(
    ("typed", "cause", "candidates"),
    [
        ("Kenpoly", "ambiguous", {"Kenpoly Convocation Arena", "Kenpoly Sec School Field"}),
        ("Niger", "Niger State is too wide", set()),
        ("Egwy", "Did you mean", {"Egwi"}),
        ("Court Road, Lagos", "No station, area, town or LGA", {"Court Road"}),
        ("road", "Give the nearest town", set()),
        ("Rivers State", "too wide", {"Bori", "Etche", "Choba", "Obio/Akpor"}),
    ],
)
def test_a_near_miss_is_offered_never_assumed(library, typed, cause, candidates):
    with pytest.raises(InputError, match=cause) as refusal:
        library.places.find(typed)
    assert set(refusal.value.candidates) == candidates


@given(st.text("0123456789.,-+ eEkNSWXm°'\"Ω²٣\n;", max_size=24) | st.text(max_size=24))
def test_any_text_is_understood_or_refused(library, typed):
    with suppress(InputError):
        assert parse_resistivity(typed) > 0
    with suppress(InputError):
        assert abs(parse_position(typed).latitude) <= 90
    with suppress(InputError):
        assert library.places.label(library.places.find(typed))
