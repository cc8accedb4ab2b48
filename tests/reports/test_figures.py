"""What a job's sections, maps and logs show."""

import random
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial import Delaunay

from tests.support.jobs import open_jobs
from tests.support.made_up_ground import ALL_CLAY, CRYSTALLINE, assessment_of, candidate, drilled, survey
from tests.support.whole_surveys import yenagoa_job
from vescheck.earth import lithology
from vescheck.earth.layers import LayerModel
from vescheck.earth.lithology import Lithology
from vescheck.jobs.model import Traverse
from vescheck.reports.jobs import figures
from vescheck.reports.jobs.plates.strata import Stratum, joined, like_layers
from vescheck.reports.jobs.plates.triangles import delaunay
from vescheck.soundings.model import InversionSettings

NAMES = st.sampled_from([None, "topsoil", "clay", "sandy clay", "sand", "gravel", "granite", "stuff"])
LAYERS = st.lists(st.tuples(st.floats(0.1, 60), st.floats(1, 9000), NAMES, st.booleans()), min_size=1, max_size=8)


def strata(*layers):
    """Each is a thickness, a resistivity, a name, and perhaps whether it is an aquifer."""
    made, top_m = [], 0
    for thickness_m, resistivity, name, *is_aquifer in layers:
        made.append(Stratum(top_m, top_m + thickness_m, resistivity, lithology.described_as(name), any(is_aquifer)))
        top_m += thickness_m
    return [*made[:-1], made[-1]._replace(has_base=False)]


def along(*easts_m, **fields):
    points = [candidate(f"P{index}", (east_m, 0), **fields) for index, east_m in enumerate(easts_m)]
    return assessment_of(points, traverses={"a": Traverse(name="A", point_ids=tuple(one.id for one in points))})


def scattered(spots):
    models = (LayerModel((90, 22, 500 + 30 * index, 25), (1, 5 + index, 20 + index)) for index in range(99))
    return assessment_of([candidate(f"P{index}", spot, next(models)) for index, spot in enumerate(spots)])


@pytest.mark.parametrize(
    ("words", "material"),
    [
        ("Top soil", "topsoil"),
        ("Lateritic CLAY", "clay"),
        ("sandy clay", "silt"),
        ("Clayey sand", "clayey sand"),
        ("clay with coarse sand lenses", "clay"),
        ("Medium to coarse sand under clay", "coarse sand"),
        ("Sandstone", "sandstone"),
        ("Weathered/fractured basement", "fractured rock"),
        ("weathered granite", "weathered rock"),
        ("Fresh gneiss", "fresh rock"),
        ("a thousand $x^2$", "other"),
    ],
)
def test_a_material_is_read_from_the_words(words, material):
    assert Lithology(words).material == material


@pytest.mark.parametrize("classes", [*lithology.CLASSES.values(), lithology.OVERBURDEN[:2]])
def test_each_suggested_lithology_of_a_terrain_has_a_pattern_of_its_own(classes):
    materials = {one.lithology.material for one in classes} - {"other"}
    assert len(materials) == len(classes)


@given(LAYERS, LAYERS)
def test_the_ground_between_two_soundings_has_no_gap_overlap_or_crossing(ours, theirs):
    left, right = strata(*ours), strata(*theirs)
    pairs = like_layers(left, right)
    assert all(a < c and b < d for (a, b), (c, d) in pairwise(pairs))
    pieces = joined(left, 10, right, 50).pieces
    sides = pieces[: len(left)], pieces[len(left) :]
    for side, own, at_m in zip(sides, (left, right), (10, 50), strict=True):
        assert [piece.near for piece in side] == [(at_m, one.top_m, one.base_m) for one in own]
        assert all(piece.far.along_m == 30 and piece.far.top_m <= piece.far.base_m + 1e-9 for piece in side)
        assert [piece.far.base_m for piece in side[:-1]] == [piece.far.top_m for piece in side[1:]]
        assert side[0].far.top_m == 0
        assert side[-1].far.base_m == pytest.approx((left[-1].base_m + right[-1].base_m) / 2)
    for here, there in pairs:
        assert sides[0][here].far == pytest.approx(sides[1][there].far)


@given(LAYERS)
def test_like_soundings_join_layer_for_layer(layers):
    same = strata(*layers)
    assert like_layers(same, same) == [(index, index) for index in range(len(same))]
    assert joined(same, 0, same, 10).changes == []


def test_a_layer_that_the_neighbour_lacks_pinches_out_without_swelling_the_topsoil():
    left = strata((1, 100, "topsoil"), (30, 20, "clay"), (20, 600, "sand", True))
    right = strata((1, 130, "topsoil"), (40, 500, "sand", True))
    topsoil, clay, *_ = joined(left, 0, right, 50).pieces
    assert like_layers(left, right) == [(0, 0), (2, 1)]
    assert clay.far.top_m == clay.far.base_m == topsoil.far.base_m < 1.1


def test_unlike_layers_meet_at_a_marked_change_and_far_deeper_ones_do_not_join():
    clay, rock = strata((9, 600, "sand"), (30, 20, "clay")), strata((9, 600, "sand"), (30, 4000, "granite"))
    assert joined(clay, 0, rock, 50).changes == [(25, 9, 39)]
    shallow, deep = strata((2, 600, "sand"), (70, 4000, "granite")), strata((40, 20, "clay"), (30, 600, "sand"))
    assert like_layers(shallow, deep) == []


def test_a_section_stops_at_the_depth_reached(library):
    (figure,) = figures.sections(along(0, 50, reached_m=30), library.reference)
    assert max(edge.base_m for piece in figure.subject.pieces for edge in (piece.near, piece.far)) == pytest.approx(30)
    assert [one.resistivity_ohm_m for one in figure.subject.columns[0].strata] == [90, 22, 640]


def test_a_section_has_topography_only_with_every_elevation_and_a_scale_only_with_every_position(library):
    def section(*points):
        traverse = Traverse(name="A", point_ids=tuple(one.id for one in points))
        return figures.sections(assessment_of(points, traverses={"a": traverse}), library.reference)[0]

    first = candidate("A", (0, 0), elevation_m=10)
    full = section(first, candidate("B", (80, 0), elevation_m=14))
    assert (full.subject.has_elevations, full.subject.ground_at(20)) == (True, pytest.approx(11))
    bare = section(first, candidate("B"))
    assert (bare.subject.has_elevations, bare.subject.line) == (False, None)
    assert "not to scale" in bare.caption


def test_a_traverse_is_cut_at_a_long_gap_and_where_it_outgrows_the_page(library):
    def parts(assessment):
        return [
            [one.name for one in figure.subject.headings] for figure in figures.sections(assessment, library.reference)
        ]

    gapped = along(0, 40, 80, 900, 950, 4000)
    assert parts(gapped) == [["P0", "P1", "P2"], ["P3", "P4"]]
    assert "too far along the line to join: P5" in figures.pseudosections(gapped)[0].caption
    long = parts(along(*range(0, 1000, 40)))
    assert [len(part) for part in long] == [9, 9, 9]
    assert all(one[-1] == other[0] for one, other in pairwise(long))


def test_a_section_shows_the_chosen_borehole_and_the_holes_near_its_line(library):
    holes = [drilled("Near", (20, 12), "dry"), drilled("Aside", (20, 90)), drilled("Beyond", (-60, 0))]
    reference = replace(library.reference, drillings=holes)
    section = figures.sections(along(0, 50), reference)[0].subject
    assert [hole.heading[1:] for hole in section.holes] == [("Near (dry, 45 m deep)", "12 m N")]
    assert section.borehole_is_suggested
    chosen = figures.sections(survey(3), reference)[0].subject
    assert [bool(one.borehole) for one in chosen.columns] == [True, False, False]
    assert not chosen.borehole_is_suggested
    labels = [mark.label for mark in figures.site_map(along(0, 50), reference).subject.marks]
    assert labels == ["P0", "P1", "Near (dry)", "Beyond", "Aside"]


def test_a_pseudosection_leaves_out_what_the_fit_does():
    (figure,) = figures.pseudosections(along(0, 50, sounding={"settings": InversionSettings(left_out=frozenset({0}))}))
    assert [curve[0][0] for curve in figure.subject.curves] == [1.5, 1.5]


def test_a_pseudosection_leaves_out_a_discounted_spike(home):
    jobs = open_jobs(home)
    job_id = yenagoa_job(jobs)
    sounding = jobs.store.job(job_id).points[0].sounding
    readings = list(sounding.measured.readings)
    readings[8] = spike = replace(readings[8], apparent_resistivity_ohm_m=4 * readings[8].apparent_resistivity_ohm_m)
    measured = replace(sounding.measured, readings=tuple(readings))
    jobs.store.change_sounding(sounding.id, lambda one: one.changed(measured=measured))
    (figure,) = figures.pseudosections(jobs.assessed(job_id))
    assert sorted(spike.ab2_m in dict(curve) for curve in figure.subject.curves) == [False, True, True]


def test_the_site_map_names_what_it_cannot_show(library):
    spots = [(0, 0), (40, 0), (0, 40), (40, 40), (60_000, 0), None]
    figure = figures.site_map(scattered(spots), library.reference)
    assert [mark.label for mark in figure.subject.marks] == ["P0", "P1", "P2", "P3"]
    assert "with no position: P5. Not shown, far from the other points: P4." in figure.caption
    assert figures.location_map(scattered(spots), library.reference).caption == "Location of the site in Bayelsa State."
    nowhere = scattered([None, None])
    assert figures.site_map(nowhere, library.reference) is figures.location_map(nowhere, library.reference) is None


@pytest.mark.parametrize("seed", range(5))
def test_triangles_are_those_of_qhull(seed):
    chance = random.Random(seed)
    spots = [(chance.uniform(0, 500), chance.uniform(0, 300)) for _ in range(60)]
    ours, theirs = set(map(frozenset, delaunay(spots))), set(map(frozenset, Delaunay(spots).simplices.tolist()))
    assert ours <= theirs
    assert len(theirs - ours) <= 2, "only a sliver along the edge may be missed"


@pytest.mark.parametrize(
    ("assessment", "words"),
    [
        (survey(0), "has none"),
        (survey(4), "has 4"),
        (scattered([(0, 0)] * 4 + [(50, 0), (0, 50)]), "has 3"),
        (scattered([(40 * index, 3 * (index % 2)) for index in range(8)]), "along one line"),
        (assessment_of([candidate(f"P{index}", (index % 3 * 40, index // 3 * 40)) for index in range(9)]), "differ"),
    ],
)
def test_it_is_said_why_there_are_no_contour_maps(assessment, words):
    assert figures.contour_maps(assessment) == []
    assert words in figures.why_no_contour_maps(assessment)


def test_overburden_is_mapped_only_where_it_is_not_the_depth_to_the_aquifer():
    def titles(assessment):
        assert figures.why_no_contour_maps(assessment) == ""
        return [figure.subject.title for figure in figures.contour_maps(assessment)]

    models = [LayerModel((300, 60 + index, 3000), (2 + index / 4, 15 + index)) for index in range(6)]
    rock = [
        candidate(f"P{index}", (index % 3 * 40, index // 3 * 40), one, setting=CRYSTALLINE)
        for index, one in enumerate(models)
    ]
    assert set(titles(assessment_of(rock))) - set(titles(survey(6))) == {"Overburden"}


def test_contours_cross_no_gap_and_touch_no_stray_or_point_without_a_value():
    block = [(east, north) for east in (0, 40, 80) for north in (0, 40)]
    points = scattered([*block, *((east + 600, north) for east, north in block), (0, 90_000)]).candidates
    figure = figures.contour_maps(assessment_of([*points, candidate("Clay", (-40, 20), ALL_CLAY)]))[0]
    plate = figure.subject
    corners = [{plate.marks[corner].label for corner in triangle} for triangle in plate.triangles]
    west, east = ({f"P{index}" for index in indexes} for indexes in (range(6), range(6, 12)))
    assert len(corners) == 8
    assert all(one <= west or one <= east for one in corners)
    assert "beside Clay" in figure.caption


def test_a_contoured_surface_honours_every_point_and_stays_within_their_range():
    for figure in figures.contour_maps(survey(15)):
        plate = figure.subject
        east, north = np.array([plate.plane.metres(mark.position) for mark in plate.marks]).T
        grid = plate.surface(east, north)
        assert np.diag(grid) == pytest.approx(plate.values)
        assert min(plate.values) - 1e-9 <= grid.min() <= grid.max() <= max(plate.values) + 1e-9


def test_a_log_has_whichever_of_the_ground_and_the_borehole_are_known():
    assert figures.borehole_log(candidate("A", model=None)) is None
    suggested = figures.borehole_log(candidate("A"))
    assert suggested.subject.depths_are_suggested
    assert "suggested borehole" in suggested.caption
    for ground_only in (candidate("A", model=ALL_CLAY), candidate("A", recommendation={"decision": "reject"})):
        assert figures.borehole_log(ground_only).subject.parts == ()
    plan = {"total_depth_m": 45, "casing_base_m": 30, "screen_top_m": 21, "screen_base_m": 29, "seal_base_m": 6}
    log = figures.borehole_log(candidate("A", model=None, recommendation=plan)).subject
    assert (log.strata, log.depths_are_suggested, log.faults) == ((), False, ())
    assert {part.kind: (part.top_m, part.base_m) for part in log.parts} == {
        "seal": (0, 6),
        "backfill": (6, 18),
        "gravel": (18, 30),
        "casing": (0, 30),
        "screen": (21, 29),
        "open hole": (30, 45),
    }
