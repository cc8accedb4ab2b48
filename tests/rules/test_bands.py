import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from vescheck.rules.bands import around, bands, student_t


@pytest.mark.parametrize("freedom", [4, 5, 7, 12, 39, 200, 9999, 49_999])
def test_t_matches_scipy(freedom):
    assert student_t(freedom) == pytest.approx(stats.t.ppf(0.975, freedom), rel=1e-8)


@given(st.lists(st.floats(1, 1e5), min_size=5, max_size=80))
def test_bands_match_numpy(values):
    drawn, logs, n = bands(sorted(values)), np.log(values), len(values)
    reach = stats.t.ppf(0.975, n - 1) * max(logs.std(ddof=1), 0.21) * np.sqrt(1 + 1 / n)
    assert drawn.predicted == pytest.approx(np.exp([logs.mean() - reach, logs.mean() + reach]))
    assert drawn.observed == pytest.approx(np.percentile(values, [2.5, 97.5] if n >= 40 else [0, 100]))


def test_four_stations_give_no_bands():
    assert bands([1, 2, 3, 4]) is None


def test_bounds_are_inclusive_in_decimal():
    assert around(474.3).holds(711.45) and around(474.3).holds(316.2)
    assert not around(474.3).holds(711.46)
