import numpy as np
import pytest

from tests.support.earths import AB2, measured, sounding_of
from vescheck.earth.layers import LayerModel
from vescheck.soundings.checks import check_sounding

GROUND = LayerModel((400, 40, 200), (3, 15))
STEPPED = np.array([1, 1.5, 2, 3, 5, 7, 10, 7, 10, 15, 20, 30, 50, 70, 100, 150])
MN2 = np.array([0.3] * 7 + [3] * 9)


def kinds(check):
    return [(flag.reading, flag.kind) for flag in check.flags]


@pytest.mark.parametrize("mn2", [MN2, None])
@pytest.mark.parametrize("offset", [1.0, 1.6])
def test_an_offset_is_measured_apart_from_the_effect_of_mn(mn2, offset):
    check = check_sounding(measured(GROUND, STEPPED, mn2, np.where(MN2 > 1, offset, 1)))
    assert [segment.shift for segment in check.segments] == pytest.approx([offset, 1], rel=0.02)
    assert kinds(check) == ([(7, "offset")] if offset > 1 else [])


@pytest.mark.parametrize(
    ("ab2", "segments"),
    [
        ([1, 2, 4, 4, 8, 16, 16, 32], 3),
        ([1, 2, 4, 4, 8, 8, 16, 32], 2),
        ([1, 2, 4, 8, 16, 3], 1),
        ([16, 8, 4, 2, 1], 1),
    ],
)
def test_segments_show_without_mn(ab2, segments):
    assert len(check_sounding(measured(GROUND, ab2)).segments) == segments


def test_bad_readings_are_flagged_until_left_out():
    factors = np.ones(20)
    factors[[3, 6, 10]] = -1, np.nan, 2
    sounding = measured(GROUND, factors=factors)
    check = check_sounding(sounding)
    assert kinds(check) == [(3, "non_positive"), (6, "unusable"), (10, "spike")]
    assert check.repeat == (3, 6, 10)
    assert not check_sounding(sounding, {3, 6, 10}).flags


def test_only_impossible_rises_are_flagged():
    assert not check_sounding(measured(LayerModel((10, 1e5), (2,)))).flags
    assert kinds(check_sounding(sounding_of([1, 2, 4], [10, 20, 90]))) == [(2, "steep_rise")]


def test_the_spread_is_extended_until_the_curve_levels_off():
    assert check_sounding(sounding_of([], [])).extend
    assert check_sounding(measured(GROUND, AB2[:15])).extend
    assert not check_sounding(measured(LayerModel((400, 40), (3,)))).extend
