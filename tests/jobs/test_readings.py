import pytest

from vescheck.errors import InputError
from vescheck.jobs.soundings import JobSounding
from vescheck.jobs.typed import correcting, parse_correction, parse_reading
from vescheck.soundings.sounding import Reading, Sounding, geometric_factor

RHO = "apparent_resistivity_ohm_m"
K = geometric_factor(10, 1)
FROM_FILE = (Reading(5, 1, 100, row=2), Reading(10, 1, 950, row=3))


@pytest.mark.parametrize(
    "cells",
    [
        ("", f"{K / 2} ohm-m", "", ""),
        ("0.5", "", "", ""),
        ("500 mΩ", "", "", ""),
        ("", "", "20", "40"),
        ("", "", "20 mV", "0.04 A"),
        ("", "", "0,02V", "40mA"),
        ("", "", "20000 µV", "40"),
    ],
)
def test_a_reading_is_typed_as_resistivity_resistance_or_voltage_and_current(cells):
    assert parse_reading("schlumberger", "10", "1", *cells).apparent_resistivity_ohm_m == pytest.approx(K / 2)


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (("1", "", "", "", ""), "Type either"),
        (("1", "0.5", "", "20", "40"), "Type either"),
        (("1", "", "", "20", ""), "Type the current"),
        (("1", "", "", "20", "0"), "cannot be zero"),
        (("1", "", "", "20 mA", "40"), "cannot be read as the voltage"),
        (("1", "", "", "1,250 V", "40"), "decimals or thousands"),
        (("", "", "", "20", "40"), "need their MN/2"),
        (("1", "", "85 ohm", "", ""), "in Ω·m"),
        (("1", "", "", "1e9", "1e-9"), "Check the figures"),
    ],
)
def test_a_row_that_is_not_a_reading_is_refused(cells, cause):
    with pytest.raises(InputError, match=cause):
        parse_reading("schlumberger", "10", *cells)


@pytest.mark.parametrize("typed", [f"{K / 2}", "R 0.5", "r=500 mohm", "20 mV / 40 mA", "20/40"])
def test_a_correction_may_be_typed_in_any_of_those_ways(typed):
    assert parse_correction("schlumberger", FROM_FILE[1], RHO, typed) == Reading(10, 1, pytest.approx(K / 2), 3)


def test_corrected_spacings_must_still_make_an_array():
    assert parse_correction("wenner", Reading(3, 1, 50), "ab2_m", "6") == Reading(6, 2, 50)
    with pytest.raises(InputError, match="shorter than AB/2"):
        parse_correction("schlumberger", FROM_FILE[0], "mn2_m", "5")


def test_earlier_values_are_kept_and_undo_goes_back_through_corrections_and_typing_in_turn():
    steps = [JobSounding(measured=Sounding(None, "schlumberger", FROM_FILE))]
    for change in (
        correcting(1, RHO, "95"),
        lambda one: one.with_reading(Reading(20, 1, 80)),
        correcting(2, "ab2_m", "15"),
        correcting(1, RHO, "96"),
    ):
        steps.append(change(steps[-1]))
    last = JobSounding.model_validate_json(steps[-1].model_dump_json())
    assert [reading.apparent_resistivity_ohm_m for reading in last.earlier_readings(1)] == [950, 95]
    assert last.earlier_readings(0) == () and last.as_read == FROM_FILE
    for before in [*reversed(steps[:-1]), steps[0]]:
        last = last.undone()
        assert last == before
