"""How often the ranges hold the truth: python -m tests.benchmarks.ranges."""

import numpy as np

from tests.support.earths import AB2, measured
from vescheck.earth.layers import LayerModel
from vescheck.soundings.interpretation import interpret
from vescheck.soundings.model import InversionSettings

random = np.random.default_rng(2026)


def between(low, high, size=None):
    return np.exp(random.uniform(np.log(low), np.log(high), size))


def noisy(model, noise):
    return measured(model, factors=np.exp(random.normal(0, noise, len(AB2))))


def three_layers(sign):
    top, thickness = between(50, 500), between(1, 5)
    middle = top * between(3, 6) ** sign
    model = LayerModel((top, middle, middle / between(3, 6) ** sign), (thickness, thickness * between(2, 8)))
    layers = interpret(noisy(model, random.uniform(0.03, 0.05)), InversionSettings(layer_count=3)).layers
    ranges = [row.resistivity_range_ohm_m for row in layers] + [row.depth_to_base_range_m for row in layers[:2]]
    return [
        span.holds(true) for true, span in zip(model.resistivities_ohm_m + model.depths_to_base_m, ranges, strict=True)
    ]


def mid_depths(layers, noise):
    """For each true layer: held by the band, held by the table's layer there, and both ranges' widths."""
    thicknesses = np.geomspace(1.5, 30, layers - 1) * np.exp(random.normal(0, 0.5, layers - 1))
    model = LayerModel(tuple(between(10, 3000, layers)), tuple(thicknesses))
    result = interpret(noisy(model, noise))
    bases = (*model.depths_to_base_m, 2 * model.depths_to_base_m[-1])
    for true, top, base in zip(model.resistivities_ohm_m, model.depths_to_top_m, bases, strict=True):
        depth = (top + base) / 2
        _, band = min(result.band, key=lambda entry: abs(entry[0] - depth))
        table = result.layers[result.fit.model.layer_at(depth) - 1].resistivity_range_ohm_m
        yield band.holds(true), table.holds(true), band.factor, table.factor


if __name__ == "__main__":
    held = np.array([three_layers((-1) ** index) for index in range(300)])
    print(f"H and K: {held.mean():.1%}; three resistivities and two depths: {held.mean(axis=0).round(2)}", flush=True)
    for noise in (0.05, 0.1):
        rows = np.array([row for index in range(90) for row in mid_depths(3 + index % 3, noise)])
        band, table = rows[:, :2].mean(axis=0)
        widths = np.median(rows[:, 2:], axis=0).round(1)
        print(f"Automatic count, {noise:.0%} noise: band {band:.1%}, table {table:.1%}; median high/low {widths}")
