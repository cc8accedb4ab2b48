import random
from collections import Counter
from copy import deepcopy

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.generated import ORIGIN, TODAY, library_of, paper, parts_of, random_layers, reading, site
from vescheck.reference.parts import fingerprint
from vescheck.reference.sanity import StationDocument
from vescheck.reference.upstream import relied_on
from vescheck.rules.curves import check_label, curve_type
from vescheck.rules.facts import trusted
from vescheck.rules.layer_audits import depth_sums

seeds = st.integers(0, 10**9)
REPORTED = ("reportedAquiferResistivityOhmM", "reportedAquiferThicknessM", "reportedAquiferDepthM")


def survey(*readings):
    return library_of(parts_of([paper(), site(), *readings]))


def named(library, kind):
    return {tuple(s.name for s in found.stations): found.layers for found in library.findings() if found.kind == kind}


def test_the_published_surveys_hold_exactly_the_known_faults(library):
    assert Counter(found.severity for found in library.findings()) == {"error": 11, "caution": 8, "note": 3}
    assert set(named(library, "table_swap")) == {("Kenpoly-sec-school-field", "BMGS-bori-field")}
    assert named(library, "summary_mismatch") == {("BMGS-bori-field",): (5,)}
    assert set(named(library, "curve_label")) == {("Opiro",), ("Odufor",), ("Choba-LawnTennisField",)}
    assert set(named(library, "curve_label_abbreviated")) == {("Akpoku",), ("Ndashi",), ("Umuokom",)}
    assert named(library, "depth_arithmetic") == {
        ("Egwi",): (4,),
        ("Ulakwo",): (2, 3),
        ("Okehi",): (3,),
        ("Akpoku",): (2,),
        ("Ndashi",): (5,),
        ("Umuokom",): (5,),
    }
    assert named(library, "aquifer_mixed_layers")[("Ndashi",)] == (5, 6)


def test_clean_and_faulty_depths_lie_far_apart(library):
    sums = [depth for station in library.reference.stations.values() for depth in depth_sums(station)]
    shares = [abs(depth.gap.value) / depth.gap.slack for depth in sums]
    assert max(share for share in shares if share <= 1) <= 0.84
    assert min(share for share in shares if share > 1) > 200


def test_arithmetic_settles_the_bmgs_thickness(library):
    resolution = library.engine.facts.aquifer(library.places.station("BMGS"), TODAY, "thickness")
    assert (resolution.status, trusted(resolution).text) == ("superseded", "36.8")
    assert {claim.source.text for claim in resolution.put_aside} == {"36.2", "32.2"}


@pytest.mark.parametrize(
    ("resistivities", "letters"),
    [
        ([1, 2, 3], "A"),
        ([3, 2, 1], "Q"),
        ([2, 1, 2], "H"),
        ([1, 2, 1], "K"),
        ([1, 2, 2, 1], "K"),
        ([1, 2, 3, 1, 2, 3], "AKHA"),
        ([1, 2], None),
        ([1, 1, 2], None),
    ],
)
def test_curve_types(resistivities, letters):
    assert curve_type(resistivities) == letters


@pytest.mark.parametrize(
    ("label", "derived", "outcome"),
    [
        ("kh-type", "KH", "right"),
        ("A", "AAA", "right"),
        ("AA", "AAA", "abbreviated"),
        ("KH", "AKHA", "abbreviated"),
        ("HK", "KH", "wrong"),
        ("A", "AK", "wrong"),
        ("B", "AK", "cannot be checked"),
        ("A", None, "cannot be checked"),
    ],
)
def test_labels(label, derived, outcome):
    assert check_label(label, derived) == outcome


@given(seeds, st.integers(2, 8), st.integers(0, 4))
def test_honest_rounding_is_never_flagged_even_to_whole_metres(seed, count, decimals):
    layers = random_layers(random.Random(seed), count, decimals)
    label = curve_type(layer[0] for layer in layers)
    assert survey(reading("One", layers, count - 1, curveTypePublished=label)).findings() == ()


@given(seeds)
def test_rounding_to_three_significant_figures_is_never_flagged(seed):
    exact = random_layers(random.Random(seed), 7, 9)
    layers = [tuple(cell and float(f"{cell:.3g}") for cell in layer) for layer in exact]
    assert survey(reading("One", layers, 3)).findings() == ()


@given(seeds, st.integers(0, 3), st.integers(0, 3), st.floats(2.1, 30))
def test_a_planted_thickness_is_found_in_its_layer_alone(seed, decimals, index, error_m):
    layers = random_layers(random.Random(seed), 5, decimals)
    resistivity, thickness, base = layers[index]
    layers[index] = (resistivity, round(thickness + error_m + 1, decimals), base)
    assert named(survey(reading("One", layers)), "depth_arithmetic") == {("One",): (index + 1,)}


@given(seeds)
def test_a_planted_label_is_found(seed):
    layers = random_layers(random.Random(seed))
    mirrored = curve_type(-layer[0] for layer in layers)
    assert set(named(survey(reading("One", layers, curveTypePublished=mirrored)), "curve_label")) == {("One",)}


def with_summary(readings, carries, coordinates):
    """Row i is labelled as station i, but carries the figures, and perhaps the position, of `carries[i]`."""
    documents = deepcopy(readings)
    stations, rows = [], []
    for index, document in enumerate(documents):
        cells = [str(readings[carries[index]][field]) for field in REPORTED]
        document.update(zip(REPORTED, map(float, cells), strict=True))
        full_id = f"{ORIGIN}/{document['_id']}"
        layers = [
            [layer[key] for key in ("resistivityOhmM", "thicknessM", "cumulativeDepthM")]
            for layer in document["layers"]
        ]
        stations.append(
            {
                "id": full_id,
                "title": document["station"],
                "reported": "summary",
                "layers_in": "Figure 1",
                "aquifer_layer": 4,
            }
            | {
                "layers": [[str(figure) for figure in layer if figure is not None] for layer in layers],
                "relies_on": {
                    name: fingerprint(figures)
                    for name, figures in relied_on(StationDocument.model_validate(document)).items()
                },
            }
            | {"position": {"table": "summary", "latitude": f"4.{index}000", "longitude": "7.0000"}}
        )
        at = {"figures": carries[index], "label": index}.get(coordinates)
        row = {
            "table": "summary",
            "station": full_id,
            "documents": [full_id],
            "cells": list(map(str, cells)),
            "cells_hash": fingerprint(cells),
        }
        rows.append(row | ({} if at is None else {"position": {"latitude": f"4.{at}000", "longitude": "7.0000"}}))
    parts = parts_of([paper(), site(), *documents]).to_json()
    table = {"id": "summary", "source": f"{ORIGIN}/p", "name": "Table 2"}
    parts.curated.update(stations=stations, summary_rows=rows, tables=[table])
    return library_of(parts)


@given(seeds, st.sampled_from(["figures", "label", None]))
def test_a_planted_swap_is_found_and_only_coordinates_settle_it(seed, coordinates):
    rng = random.Random(seed)
    readings = [reading(f"S{index}", random_layers(rng), 4) for index in range(6)]
    one, other = sorted(rng.sample(range(6), 2))
    carries = list(range(6))
    carries[one], carries[other] = other, one
    library = with_summary(readings, carries, coordinates)
    assert [(found.kind, found.where) for found in library.findings()] == [("table_swap", f"S{one} and S{other}")]
    resolution = library.engine.facts.aquifer(library.places.station(f"S{one}"), TODAY)
    if coordinates == "figures":
        assert trusted(resolution).value == readings[one][REPORTED[0]]
    else:
        assert resolution.status == "conflicting"


@given(seeds, st.sampled_from(REPORTED))
def test_a_planted_summary_figure_is_found_and_only_arithmetic_settles_it(seed, field):
    document = reading("One", random_layers(random.Random(seed)), 4)
    document[field] += 3
    library = survey(document)
    [finding] = library.findings()
    expected = ["disputed", "disputed"] if field == REPORTED[0] else ["trusted", "set aside"]
    assert (finding.kind, [side.standing for side in finding.sides]) == ("summary_mismatch", expected)


def test_arithmetic_can_side_with_the_summary():
    document = reading("One", [(100, 2.0, 2.0), (900, 31.5, 23.5), (50, None, None)], 2, reportedAquiferThicknessM=21.5)
    library = survey(document)
    assert trusted(library.engine.facts.aquifer(library.places.station("One"), TODAY, "thickness")).text == "21.5"


def test_depths_are_checked_across_a_missing_one():
    layers = [(10, 2.5, 2.5), (20, 3.5, None), (30, 4.5, 19.5), (40, None, None)]
    assert named(survey(reading("One", layers)), "depth_arithmetic") == {("One",): (3,)}
