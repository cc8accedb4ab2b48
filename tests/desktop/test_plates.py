"""Drawing a job's sections, maps and logs."""

import gc
import tracemalloc
from dataclasses import replace
from itertools import combinations, pairwise
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.made_up_ground import assessment_of, candidate, drilled, survey
from vescheck.earth.lithology import Material
from vescheck.reports.jobs import figures
from vescheck.reports.jobs.points import DEPTHS
from vescheck.reports.paper import TEXT_WIDTH_PT
from vescheck_desktop.drawing.pictures import render_png
from vescheck_desktop.drawing.plates.box import Box, spread
from vescheck_desktop.drawing.plates.draw import draw
from vescheck_desktop.drawing.plates.hatches import HATCHES
from vescheck_desktop.drawing.plates.view import usual_height_pt

pytestmark = pytest.mark.filterwarnings("error", "ignore:Glyph")


def written(figure, width=TEXT_WIDTH_PT):
    """All of its text without spaces, having checked that none overlaps or runs off the sheet."""
    drawn = draw(figure.subject, width, usual_height_pt(figure.subject), 1)
    sheet = Box(0, 0, *drawn.size).grown(1)
    assert [text for text, box in drawn.texts if not sheet.holds(box)] == [], figure.caption
    boxes = [(text, box.grown(-0.5)) for text, box in drawn.texts if text]
    assert [(one[0], other[0]) for one, other in combinations(boxes, 2) if one[1].meets(other[1])] == [], figure.caption
    return "".join("".join(text.split()) for text, _ in drawn.texts)


def says(text, *phrases):
    return all("".join(phrase.split()) in text for phrase in phrases)


@pytest.mark.parametrize("gaps", [False, True])
@pytest.mark.parametrize("points", [1, 2, 3, 15, 200])
def test_every_figure_is_drawn_with_its_labels_whole_and_apart(library, points, gaps):
    assessment = survey(points, gaps=gaps)
    logs = filter(None, map(figures.borehole_log, assessment.candidates[:3]))
    for figure in [*figures.job_figures(assessment, library.reference), *logs]:
        written(figure)


def test_soundings_with_nothing_but_readings_are_drawn_side_by_side(library):
    bare = assessment_of([candidate(name, setting=None) for name in "ABC"])
    section, pseudosection = map(written, figures.job_figures(bare, library.reference))
    assert says(section, "not to scale", "Depth below ground", "drawn level", "640")
    assert not says(section, "exaggeration")
    assert says(pseudosection, "not to scale", "AB/2")


def test_a_section_names_all_that_it_shows(library):
    reference = replace(library.reference, drillings=[drilled("Old pump", (46, 15), "dry")])
    (section,) = figures.sections(survey(3), reference)
    for width in (380, TEXT_WIDTH_PT, 680):
        text = written(section, width)
        assert says(text, "VES 1", "VES 3", "Old pump (dry, 45 m deep)", "Elevation (m)", "Vertical exaggeration ×")
        assert says(text, "Aquifer: sand", "Clay or brackish sand", "Water level", "Recommended borehole")


def test_a_users_text_stays_text_and_is_never_cut_short(library):
    name, rock = r"$\frac{$ Ọ̀ṣun <b>" + "road " * 20, "$x^$ " + "w" * 90
    points = [candidate(name, (0, 0), sounding={"lithologies": ("", rock, "", "")}), candidate("B\x00", (50, 0))]
    assessment = assessment_of(points)
    assert says(written(figures.sections(assessment, library.reference)[0]), name, rock)
    assert says(written(figures.site_map(assessment, library.reference)), name)
    assert says(written(figures.borehole_log(points[0])), rock)


@settings(max_examples=20)
@given(st.fixed_dictionaries(dict.fromkeys(DEPTHS, st.sampled_from([None, 0, 3, 20, 20.5, 300]))), st.booleans())
def test_a_log_is_drawn_for_any_depths(depths, is_sounded):
    point = candidate("A", recommendation=depths, **{} if is_sounded else {"model": None})
    if figure := figures.borehole_log(point):
        assert says(written(figure), *figure.subject.faults, *(part.label for part in figure.subject.parts))


def test_a_log_says_when_its_depths_are_only_suggested():
    assert says(written(figures.borehole_log(candidate("A"))), "suggested depths")
    assert not says(written(figures.borehole_log(candidate("A", recommendation={"total_depth_m": 30}))), "suggested")


def test_no_two_materials_differ_only_in_colour():
    assert set(HATCHES) == set(get_args(Material))
    assert len({repr((hatch.stamps, hatch.spacing)) for hatch in HATCHES.values()}) == len(HATCHES)


@given(st.lists(st.tuples(st.floats(0, 100), st.floats(1, 12)), max_size=8))
def test_spread_labels_keep_their_order_and_their_distance(labels):
    wanted, sizes = [at for at, _ in labels], [size for _, size in labels]
    placed = sorted(zip(spread(wanted, sizes, 0, 100), sizes, wanted, strict=True))
    assert all(size / 2 - 1e-9 <= at <= 100 - size / 2 + 1e-9 for at, size, _ in placed)
    assert all(b[0] - a[0] >= (a[1] + b[1]) / 2 - 1e-9 and a[2] <= b[2] for a, b in pairwise(placed))


def test_a_figure_leaves_little_behind_even_while_the_collector_is_held_back(library):
    subject = figures.sections(survey(3), library.reference)[0].subject
    png, (width, _) = render_png(subject)
    assert png.startswith(b"\x89PNG")
    assert width / TEXT_WIDTH_PT * 72 > 240
    gc.disable()
    tracemalloc.start()
    try:
        for _ in range(3):
            render_png(subject)
        kept = tracemalloc.get_traced_memory()[0]
        renderers = [one for one in gc.get_objects() if type(one).__name__ == "RendererAgg"]
    finally:
        tracemalloc.stop()
        gc.enable()
    assert renderers == []
    assert kept < 1e6
