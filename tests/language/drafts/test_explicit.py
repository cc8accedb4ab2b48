"""A figure is wrong or supported only where the words leave no choice. Otherwise it stands beside the record."""

from pathlib import Path

import pytest

from tests.benchmarks.draft_reading import score
from tests.support.drafts import assert_as_marked
from vescheck.app.drafts import check_text
from vescheck.reports.drafts import draft_blocks, figure_blocks, summary
from vescheck.reports.text import to_text


@pytest.mark.parametrize(
    "marked",
    [
        "At Monokpo Street the first layer is 1426{S} ohm-m and the second is 1426{W} ohm-m.",
        "At Monokpo Street the first layer is 1426{S} ohm-m. The second is 569{S} ohm-m.",
        "At Monokpo Street the topsoil is 1426{S} ohm-m and the next is 1426{U} ohm-m.",
        "At Monokpo Street the topsoil is 1426{S} ohm-m and the one that follows is 1426{U} ohm-m.",
    ],
)
def test_a_layer_does_not_lend_its_value_to_the_next(library, marked):
    assert_as_marked(library, marked)


@pytest.mark.parametrize(
    "marked",
    [
        "Bank Road has a thick aquifer, running from 13.8{S} m to 97.9{S} m.",
        "Bank Road has a thick aquifer between 13.8{S} m and 84.1{W} m.",
        "Bank Road has a deep aquifer of 84.1{U} m.",
        "Bank Road has a thick aquifer, whose base is at 97.9{S} m.",
    ],
)
def test_an_adjective_does_not_say_what_a_figure_measures(library, marked):
    assert_as_marked(library, marked)


@pytest.mark.parametrize("opening", ["In contrast to", "Unlike", "Compared with", "As opposed to", "North of", "Like"])
def test_a_station_that_is_only_compared_with_is_given_no_figure(library, opening):
    assert_as_marked(library, f"{opening} Court Road, Bank Road has an aquifer of 2594{{S}} ohm-m.")
    assert_as_marked(library, f"{opening} Court Road, Bank Road has an aquifer of 701{{W}} ohm-m.")


@pytest.mark.parametrize(
    "opening",
    ["A trial sounding by the author", "A student's traverse", "The ministry's resurvey", "Zorblatt's apparatus"],
)
@pytest.mark.parametrize("ending", ["gave", "shows an aquifer resistivity of"])
def test_somebody_elses_measurement_is_not_called_wrong(library, opening, ending):
    assert_as_marked(library, f"{opening} at Opiro {ending} 2900{{U}} ohm-m.")


def test_a_set_aside_figure_is_known_without_its_layer(library):
    assert_as_marked(library, "BMGS has a thickness of 36.2{W} m. Kor Road has a thickness of 36.2{U} m.")


def test_an_unverified_figure_stands_beside_the_record_of_its_station(library):
    result = check_text(library, "The clay at Court Road has a resistivity of 73.3 Ω·m.")
    (checked,) = result.figures
    alone, whole = to_text(figure_blocks(checked)), to_text(draft_blocks(result))
    assert "does not say which layer" in alone
    assert "▸ 73.3" in alone
    for text in (alone, whole):
        assert "On record for Court Road" in text
        assert ["3,", "aquifer", "701", "49.9", "62.9"] in [line.split() for line in text.splitlines()]


def test_the_record_leaves_out_what_is_set_aside_and_marks_what_is_disputed(library):
    bmgs, egwi = check_text(library, "The clay at BMGS reads 12 Ω·m. The clay at Egwi reads 12 Ω·m.").figures
    assert "3706" not in to_text(figure_blocks(bmgs))
    assert "37.25 (disputed)" in to_text(figure_blocks(egwi))


def test_a_draft_with_figures_to_compare_is_not_shown_as_clean(library):
    banner = summary(check_text(library, "The aquifer at Kor Road has 1658 Ω·m. The clay at Kor Road has 12 Ω·m."))
    assert (banner.word, banner.tone) == ("Nothing found wrong", "doubt")
    assert "Compare 1 unverified figure with the record" in banner.text


def test_the_benchmark_scores_each_mark_against_its_own_figure(library, tmp_path: Path):
    path = tmp_path / "draft.md"
    path.write_text(
        "The aquifer at **Kor Road** is 108{W} m thick, with 1,568{S} Ω·m. It cost 12{W} naira.\n\n"
        "| Station | Aquifer thickness (m) | Aquifer base (m) |\n|---|---|---|\n| Bank Road | 84.1 | 84.1{W} |\n"
        "| Court Road | 49.9 m{S} | 62.9{S} |",
        encoding="utf-8",
    )
    tally = score(library, path, misses=False)
    outcomes = ("error passed", "false alarm", "error missed", "caught", "supported")
    assert [tally[outcome] for outcome in outcomes] == [1, 1, 1, 1, 2]


@pytest.mark.parametrize(
    "path", sorted(Path(__file__).parents[2].glob("fixtures/drafts/unseen/*")), ids=lambda path: path.name
)
def test_drafts_written_without_sight_of_the_rules_draw_no_false_alarm_and_pass_no_error(library, path):
    tally = score(library, path, misses=False)
    assert tally["caught"] and not (tally["false alarm"] or tally["error passed"] or tally["uncheckable but supported"])
