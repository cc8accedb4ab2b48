from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from vescheck.errors import InputError
from vescheck.parsing.dates import parse_date, parse_last_day
from vescheck.wording import day


@pytest.mark.parametrize(
    "typed",
    [
        *("2026-12-21", "2026/12/21", "21/12/2026", "21-12-2026", "21.12.26", "12/21/2026", " 21 12 2026 "),
        *("21st December, 2026", "21 Dec 2026", "21-DEC-26", "Dec. 21, 2026", "Monday, the 21st of December 2026"),
    ],
)
def test_a_date_is_read_as_people_write_it(typed):
    assert parse_date(typed) == date(2026, 12, 21)


def test_only_what_could_be_two_dates_is_queried():
    assert parse_date("8th December, 2015") == date(2015, 12, 8)
    assert parse_date("05/05/2026") == date(2026, 5, 5)
    with pytest.raises(InputError, match="could be 8 December 2015 or 12 August 2015"):
        parse_date("08/12/2015")


@pytest.mark.parametrize("typed", ["", "soon", "31/02/2026", "13/13/2026", "December 2026", "1/2/3/4", "21/12/026"])
def test_what_is_no_date_is_refused(typed):
    with pytest.raises(InputError, match="is not a date"):
        parse_date(typed)


def test_a_month_or_a_year_ends_on_its_last_day():
    assert (parse_last_day("Feb 2024"), parse_last_day("2019")) == (date(2024, 2, 29), date(2019, 12, 31))


@given(st.dates(date(1900, 1, 1), date(2100, 1, 1)))
def test_what_the_program_prints_reads_back(when):
    assert parse_date(day(when)) == parse_date(when.isoformat()) == when
