"""Spikes, offsets between MN segments, few readings, and what the ranges say of them."""

from pathlib import Path

import numpy as np
import pytest

from tests.support.earths import AB2 as TWENTY
from tests.support.earths import measured
from tests.support.imperfect import AB2, EIGHT_AB2, EIGHT_MN2, MN2, SEGMENT, TUNING, cases
from vescheck.earth.layers import LayerModel
from vescheck.errors import InputError
from vescheck.files.sheets.read import read_file
from vescheck.soundings.forward import Spread
from vescheck.soundings.interpretation import interpret
from vescheck.soundings.model import InversionSettings

SAND = LayerModel((150, 900, 40), (2, 31))
BASEMENT = LayerModel((400, 60, 30000), (2, 18))
SPIKES = {10: 2.2, 14: 1.8}
EIGHT = Path(__file__).parents[1] / "fixtures" / "soundings"


def noise(readings, seed=0):
    return np.random.default_rng(seed).lognormal(0, 0.03, readings)


def spiked():
    return measured(SAND, AB2, MN2, noise(len(AB2)) * [SPIKES.get(at, 1) for at in range(len(AB2))])


def test_spikes_are_discounted_and_move_no_boundary():
    result = interpret(sounding := spiked())
    assert result.check.discounted == tuple(SPIKES)
    assert result.fit.model.depths_to_base_m == pytest.approx(SAND.depths_to_base_m, rel=0.15)
    used = [sounding.readings[position].apparent_resistivity_ohm_m for position in result.check.used]
    misses = np.array(result.fit.computed_ohm_m) / used - 1
    assert len(used) == len(AB2) - 2
    assert result.fit.rms_percent == pytest.approx(100 * np.sqrt(np.mean(misses**2)))


def test_the_user_may_keep_one_spike_or_all():
    one = interpret(spiked(), InversionSettings(kept=frozenset({10})))
    every = interpret(spiked(), InversionSettings(keep_spikes=True))
    assert (one.check.discounted, every.check.discounted) == ((14,), ())
    assert [flag.reading for flag in every.check.flags if flag.kind == "spike"] == list(SPIKES)
    assert every.fit.rms_percent > 10


def test_two_readings_that_agree_are_no_spike():
    ab2 = np.sort(np.append(TWENTY, TWENTY[10]))
    factors = np.where(ab2 == TWENTY[10], 1.6, 1)
    assert interpret(measured(SAND, ab2, factors=factors)).check.discounted == ()


def test_offsets_between_segments_are_allowed_for_without_joining():
    levels = np.array([1.0, 1.15, 1.0, 0.87])
    result = interpret(measured(SAND, AB2, MN2, noise(len(AB2)) * levels[SEGMENT]))
    assert result.fit.model.layer_count == 3 and not result.check.discounted
    assert result.layers[1].resistivity_range_ohm_m.holds(900) and result.layers[1].depth_to_base_range_m.holds(33)
    assert any("allow for an offset in each MN segment" in note for note in result.notes)


@pytest.mark.parametrize("name", ["eight-kh.csv", "eight-basement.csv"])
def test_eight_readings_keep_their_four_layers(name):
    [sounding] = read_file(EIGHT / name).soundings
    result = interpret(sounding)
    assert (result.fit.model.layer_count, result.check.flags) == (4, ())
    assert result.fit.rms_percent < 2


def test_few_readings_widen_the_range():
    many, few = (
        interpret(measured(SAND, ab2, mn2, noise(len(ab2)))).layers[1].depth_to_base_range_m
        for ab2, mn2 in ((AB2, MN2), (EIGHT_AB2, EIGHT_MN2))
    )
    assert few.holds(33) and few.factor > many.factor


def test_a_layer_more_than_the_readings_fix_is_allowed_only_where_they_need_it():
    stacked = LayerModel(*TUNING["stacked sands"][:2])
    result = interpret(measured(stacked, EIGHT_AB2, EIGHT_MN2))
    assert result.fit.model.layer_count == 5 and result.fit.rms_percent < 6
    with pytest.raises(InputError, match="can fix at most 4 layers"):
        interpret(measured(SAND, EIGHT_AB2, EIGHT_MN2), InversionSettings(layer_count=5))


def test_bedrock_has_an_open_upper_end_and_the_layer_over_it_has_none():
    *_, weathered, bedrock = interpret(measured(BASEMENT, factors=noise(len(TWENTY)))).layers
    assert bedrock.ranges.is_open("resistivity") == (False, True)
    assert "only a lower limit" in " ".join(bedrock.notes)
    assert not weathered.ranges.is_open("resistivity")[1]


def test_a_thin_clay_lies_within_its_range():
    clay = LayerModel((300, 8, 500), (4, 1.5))
    layer = interpret(measured(clay, factors=noise(len(TWENTY)))).layers[1]
    assert layer.resistivity_range_ohm_m.holds(8) and layer.thickness_range_m.holds(1.5)


@pytest.fixture(scope="module")
def results():
    return [interpret(case.sounding) for case in list(cases(TUNING, 7, repeats=1))[::3]]


def test_depth_ranges_hold_a_better_fit_with_one_more_layer(results):
    better = [one for one in results if one.one_more and one.one_more.rms_percent < one.fit.rms_percent]
    assert len(better) > 10
    for result in better:
        for layer in result.layers[:-1]:
            assert any(map(layer.depth_to_base_range_m.holds, result.one_more.model.depths_to_base_m))


def test_notes_and_picture_agree_with_the_ranges(results):
    equivalent = [layer for result in results for layer in result.layers if layer.equivalence]
    assert equivalent
    for layer in equivalent:
        known, rho, h = layer.equivalence.range, layer.resistivity_range_ohm_m, layer.thickness_range_m
        conducts = layer.equivalence.kind == "conductance"
        most, least = (h.high / known.low, h.low / known.high) if conducts else (known.high / h.low, known.low / h.high)
        assert least <= rho.low * 1.001 and rho.high <= most * 1.001
    for result in results:
        for depth, span in result.band:
            assert all(map(span.holds, result.layers[result.fit.model.layer_at(depth) - 1].resistivity_range_ohm_m))


@pytest.mark.parametrize("earth", TUNING)
def test_the_quick_curves_stay_close_to_the_exact_ones(earth):
    model, spread = LayerModel(*TUNING[earth][:2]), Spread(AB2, MN2)
    exact = np.array(spread.curve(model))
    quick = spread.quick(fall=(np.maximum.accumulate(exact) / exact).max())
    assert quick.curve(model) == pytest.approx(exact, rel=0.003)


def test_the_curve_runs_on_past_a_discounted_reading():
    lines = interpret(spiked()).lines
    assert [line.ab2_m[0] for line in lines[1:]] == pytest.approx([line.ab2_m[-1] for line in lines[:-1]])
