import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.earths import AB2, basiri, measured, published_models, sounding_of
from vescheck.earth.layers import LayerModel
from vescheck.errors import Cancelled, InputError
from vescheck.progress import Progress
from vescheck.soundings.aquifer import cover
from vescheck.soundings.curves import Curves
from vescheck.soundings.interpretation import interpret
from vescheck.soundings.model import InversionSettings, Lock

GROUND = LayerModel((200, 40, 600), (3, 15))
NOISY = measured(GROUND, factors=np.exp(np.random.default_rng(1).normal(0, 0.03, 20)))


@pytest.mark.parametrize(("array", "mn2"), [("schlumberger", None), ("wenner", AB2 / 3)])
def test_clean_readings_give_back_the_ground(array, mn2):
    model = interpret(measured(GROUND, mn2=mn2, array=array)).fit.model
    assert model.resistivities_ohm_m == pytest.approx(GROUND.resistivities_ohm_m, rel=0.01)
    assert model.thicknesses_m == pytest.approx(GROUND.thicknesses_m, rel=0.01)


def test_uniform_ground_is_one_layer():
    assert interpret(sounding_of(AB2, [80] * 20)).fit.model.resistivities_ohm_m == pytest.approx((80,))


def test_the_result_repeats_and_its_misfit_can_be_recomputed():
    result = interpret(NOISY)
    assert result == interpret(NOISY)
    assert Curves(NOISY, result.check).fit(result.fit.model).rms_percent == result.fit.raw_rms_percent
    assert (result.one_fewer.model.layer_count, result.one_more.model.layer_count) == (2, 4)
    assert interpret(NOISY, InversionSettings(model=GROUND)).fit.model == GROUND


def test_joining_resolves_an_offset():
    ab2 = np.r_[AB2[:10], AB2[9:]]
    sounding = measured(GROUND, ab2, factors=np.where(np.arange(21) < 10, 0.5, 1))
    joined = interpret(sounding, InversionSettings(joined=True))
    assert (interpret(sounding).unresolved_offset, joined.unresolved_offset) == pytest.approx((2, 1))
    assert joined.fit.rms_percent < 0.1 < 50 < joined.fit.raw_rms_percent


@pytest.mark.parametrize("count", [None, 3])
def test_every_member_obeys_the_locks(count):
    result = interpret(
        NOISY, InversionSettings(layer_count=count, locks=(Lock("depth", 2, 18), Lock("resistivity", 1, 200)))
    )
    assert result.layers[1].resistivity_ohm_m == pytest.approx(40, rel=0.1)
    for model in result.family:
        assert (model.depths_to_base_m[1], model.resistivities_ohm_m[0]) == pytest.approx((18, 200))


@pytest.mark.parametrize(("resistivity", "kind"), [(10, "conductance"), (4000, "resistance")])
def test_a_thin_layer_is_known_only_by_its_equivalent(resistivity, kind):
    result = interpret(measured(LayerModel((200, resistivity, 200), (5, 2))), InversionSettings(layer_count=3))
    assert result.layers[1].equivalence.kind == kind


def test_a_bound_is_reported():
    result = interpret(measured(LayerModel((10, 1e7), (50,))), InversionSettings(layer_count=2))
    assert "upper limit of the search" in " ".join(result.layers[1].notes)


def test_protection_counts_only_the_cover():
    assert [cover(GROUND, layer).protection for layer in (2, 3)] == ["poor", "moderate"]
    assert cover(GROUND, 3).dar_zarrouk.conductance_siemens == pytest.approx(0.39)


@pytest.mark.parametrize(
    ("sounding", "choices", "cause"),
    [
        (sounding_of([1, 2, 3, 4], [5, 5, 0, 5]), {}, "4 or more"),
        (sounding_of(range(1, 502), [5] * 501), {}, "up to 500"),
        (measured(GROUND, AB2[:5]), {"layer_count": 4}, "at most 3 layers"),
        (NOISY, {"layer_count": 0}, "1 to 10"),
        (NOISY, {"locks": (Lock("depth", 2, 5), Lock("thickness", 1, 9))}, "disagrees"),
    ],
)
def test_refusals_name_the_cause(sounding, choices, cause):
    with pytest.raises(InputError, match=cause):
        interpret(sounding, InversionSettings(**choices))


def test_cancelling_stops_the_work():
    progress = Progress(lambda *_: progress.cancel())
    with pytest.raises(Cancelled):
        interpret(NOISY, progress=progress)


@pytest.mark.filterwarnings("error")
@settings(max_examples=25)
@given(st.lists(st.floats(-2, 6), min_size=4, max_size=20))
def test_any_readings_give_ranges_that_hold_the_fit(exponents):
    result = interpret(sounding_of(AB2[: len(exponents)], 10.0 ** np.array(exponents)))
    assert all(layer.resistivity_range_ohm_m.holds(layer.resistivity_ohm_m) for layer in result.layers)


def test_basiri_fits_are_as_good_as_the_published_ones(shared):
    for name, ab2, values, model in basiri(shared):
        sounding = sounding_of(ab2, values)
        result = interpret(sounding, InversionSettings(layer_count=model.layer_count, keep_spikes=True))
        assert result.fit.rms_percent <= Curves(sounding, result.check).fit(model).rms_percent + 0.1, name


def test_every_published_model_inverts_sensibly(shared):
    models = published_models(shared / "reference" / "layers.csv")
    assert len(models) == 22
    ab2 = np.geomspace(1, 400, 22)
    for name, model in models.items():
        result = interpret(measured(model, ab2, ab2 / 10))
        assert result.fit.rms_percent < 1, name
        assert result.fit.model.layer_count <= model.layer_count, name
        assert result.layers[-1].resistivity_ohm_m == pytest.approx(model.resistivities_ohm_m[-1], rel=0.15), name
        assert not (result.check.flags or result.fit.at_bounds or result.layers[-1].below_reach), name
