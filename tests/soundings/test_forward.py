import numpy as np
import pytest

from tests.support.earths import AB2
from vescheck.earth.layers import LayerModel
from vescheck.soundings.forward import Spread


@pytest.mark.parametrize("mn_share", [0, 0.1, 1 / 3, 0.9])
@pytest.mark.parametrize("contrast", [0.001, 0.1, 1, 10, 1000])
@pytest.mark.parametrize("thickness", [0.1, 10, 300])
def test_two_layers_match_the_image_series(mn_share, contrast, thickness):
    s, b, n = AB2, AB2 * mn_share, np.arange(1, 12_000)[:, None]
    near, far = np.hypot(s - b, 2 * n * thickness), np.hypot(s + b, 2 * n * thickness)
    images = ((contrast - 1) / (contrast + 1)) ** n * 2 * s * (s * s - b * b) / (near * far * (near + far))
    assert Spread(s, b).curve(LayerModel((1, contrast), (thickness,))) == pytest.approx(1 + 2 * images.sum(0), rel=2e-5)


@pytest.mark.parametrize("layers", [3, 6, 10])
def test_many_layers_agree_with_pygimli(layers):
    ves = pytest.importorskip("pygimli.physics.ves")
    random = np.random.default_rng(layers)
    rho, h = np.exp(random.uniform(2, 8, layers)).tolist(), random.uniform(1, 20, layers - 1).tolist()
    theirs = ves.VESModelling(ab2=AB2, mn2=AB2 / 10, nLayers=layers).response(h + rho)
    assert Spread(AB2, AB2 / 10).curve(LayerModel(tuple(rho), tuple(h))) == pytest.approx(np.array(theirs), rel=2e-4)


def test_derivatives_match_differences():
    spread, values = Spread(AB2, AB2 / 5), np.array([[100.0, 20, 900, 50, 2, 7, 30]])
    curves, slopes = spread.curves_and_slopes(values[:, :4], values[:, 4:])
    nudged = values * np.exp(1e-6 * np.eye(7))
    assert (spread.curves(nudged[:, :4], nudged[:, 4:]) - curves) / 1e-6 == pytest.approx(slopes[0], abs=2e-3)
