import csv
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from vescheck.earth.layers import LayerModel
from vescheck.earth.setting import BASEMENT, BUILT_IN, NIGER_DELTA
from vescheck.soundings.suggestions import depth_to_bedrock_m, suggest_aquifer, suggest_lithologies


def model(resistivities, thicknesses):
    return LayerModel(resistivities_ohm_m=tuple(resistivities), thicknesses_m=tuple(thicknesses))


def names(found):
    return [one.name for one in found]


@pytest.mark.parametrize(
    ("resistivities", "thicknesses", "layer"),
    [
        ((300, 40, 2500), (1, 20), 2),
        ((100, 1500, 60, 900), (1, 3, 15), 3),  # Laterite is not the bedrock.
        ((300, 40, 400, 3000), (1, 15, 12), 2),
        ((300, 40, 400, 3000), (1, 3, 25), 3),  # The weathered layer is too shallow, so the fractured one.
        ((300, 40, 3000, 400), (1, 15, 20), 2),
        ((300, 40, 1800, 9000), (1, 2, 30), None),
        ((80, 3000), (2,), None),
        ((75, 175, 22), (11, 7), None),
        ((500,), (), None),
    ],
)
def test_over_basement_it_is_the_layer_above_the_rise(resistivities, thicknesses, layer):
    assert suggest_aquifer(model(resistivities, thicknesses), 70, BASEMENT).layer == layer


@pytest.mark.parametrize(
    ("resistivities", "thicknesses", "layer", "depth_m"),
    [
        ((150, 40, 2000, 700, 720), (1, 15, 20, 20), 2, 16),
        ((200, 40, 2500, 600, 9000), (1, 10, 30, 40), 2, 11),
        ((200, 40, 2500, 600, 9000), (1, 2, 30, 40), None, 3),  # Too thick to be laterite.
        ((100, 2000, 600, 9000), (20, 30, 40), 1, 20),
        ((100, 1500, 60, 900), (1, 8, 15), 3, 24),
        ((300, 40, 700, 720), (1, 15, 20), 2, 16),
        ((300, 40, 720, 700), (1, 15, 20), 2, 16),
        ((900, 300, 320), (1, 15), None, None),
        ((2000, 900, 1100), (1, 15), None, None),
        ((47, 96, 8, 71), (1.5, 1.6, 6), None, None),  # It rises, but only to clay.
    ],
)
def test_the_overburden_ends_at_the_first_bedrock(resistivities, thicknesses, layer, depth_m):
    layers = model(resistivities, thicknesses)
    assert (suggest_aquifer(layers, 150, BASEMENT).layer, depth_to_bedrock_m(layers)) == (layer, depth_m)


@pytest.mark.parametrize(
    ("resistivities", "thicknesses", "beneath_topsoil"),
    [
        (
            (200, 40, 2500, 600, 9000),
            (1, 10, 30, 40),
            ["clayey weathered rock", "fresh bedrock", "fractured rock", "fresh bedrock"],
        ),
        ((47, 96, 8, 71), (1.5, 1.6, 6), ["clayey overburden", "clayey overburden", "clayey weathered rock"]),
        (
            (189, 77, 143, 644),
            (0.4, 0.4, 32),
            ["clayey overburden", "clayey weathered rock", "bedrock, perhaps fractured"],
        ),
    ],
)
def test_crystalline_lithologies_go_by_depth_too(resistivities, thicknesses, beneath_topsoil):
    assert names(suggest_lithologies(model(resistivities, thicknesses), BASEMENT))[1:] == beneath_topsoil


def test_the_same_layers_mean_different_things_in_different_ground():
    layers = model((300, 40, 2500), (1, 20))
    assert [suggest_aquifer(layers, 70, setting).layer for setting in (NIGER_DELTA, BASEMENT, None)] == [3, 2, None]
    assert names(suggest_lithologies(layers, NIGER_DELTA)) == [
        "topsoil",
        "clay or brackish sand",
        "coarse or gravelly sand",
    ]
    assert names(suggest_lithologies(layers, BASEMENT)) == ["topsoil", "clayey weathered rock", "fresh bedrock"]
    assert suggest_lithologies(layers, None) == (None, None, None)


@given(st.lists(st.tuples(st.floats(0, 5), st.floats(-1, 2)), min_size=1, max_size=7), st.sampled_from(BUILT_IN))
def test_every_layer_gets_a_lithology_and_bedrock_is_never_the_aquifer(powers, setting):
    layers = model([10**power for power, _ in powers], [10**power for _, power in powers[:-1]])
    lithologies, layer = suggest_lithologies(layers, setting), suggest_aquifer(layers, 100, setting).layer
    assert len(lithologies) == layers.layer_count and all(lithologies)
    if layer and setting.family == "crystalline":
        assert layer < layers.layer_count and "weathered" in lithologies[layer - 1].name


def test_no_basiri_sounding_has_its_bedrock_offered(cli, shared):
    sheets = sorted((shared / "field-data" / "basiri").glob("*.DAT"))
    soundings = json.loads(cli("invert", *sheets, "--at", "7.6400, 5.2000", "--json").out)["soundings"]
    offered = [(one["suggested_aquifer_layer"], one["layers"]) for one in soundings]
    assert len(offered) == 15 and all(layer != len(layers) for layer, layers in offered)
    assert sum("weathered" in layers[layer - 1]["lithology"] for layer, layers in offered if layer) >= 12


def test_nor_has_any_of_their_published_models(shared):
    with (shared / "field-data" / "basiri" / "published-models.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    offered = {}
    for station in {row["station"] for row in rows}:
        own = [row for row in rows if row["station"] == station]
        layers = model(
            [float(row["resistivity_ohm_m"]) for row in own], [float(row["thickness_m"]) for row in own[:-1]]
        )
        offered[station] = suggest_aquifer(layers, 67, BASEMENT).layer
        assert offered[station] != len(own)
    assert [station for station, layer in offered.items() if layer is None] == ["21"]  # Its curve ends falling.
