import pytest

from tests.support.earths import measured
from vescheck.earth.layers import LayerModel

ROWS = [(1, 400), (2, 380), (5, 250), (10, 140), (20, 105), (50, 100)]


def test_an_abandoned_station_does_not_hold_up_the_others(cli, tmp_path):
    path = tmp_path / "line.csv"
    path.write_text("AB/2,VES 1,VES 2\n" + "".join(f"{x},{y},{y if x < 3 else ''}\n" for x, y in ROWS), "utf-8")
    found = cli("invert", path, "--json").json()
    assert [sounding["name"] for sounding in found["soundings"]] == ["VES 1"]
    assert "VES 2, in line.csv, was not inverted" in found["warnings"][-1]
    assert cli("invert", path, "--layers", 9).status == 1


def test_unnamed_soundings_in_one_file_are_numbered(cli, tmp_path):
    path = tmp_path / "line.csv"
    path.write_text("AB/2,Rho\n" + "".join(f"{x},{y}\n" for x, y in ROWS * 2), "utf-8")
    assert [sounding["name"] for sounding in cli("invert", path, "--json").json()["soundings"]] == ["line 1", "line 2"]


def spiked_sheet(folder, remark=""):
    """The reading in row 12 is over twice what it should be."""
    readings = measured(
        LayerModel((150, 900, 40), (2, 31)), factors=[2.2 if at == 10 else 1 for at in range(20)]
    ).readings
    rows = (f"{one.ab2_m:.3f},{one.apparent_resistivity_ohm_m:.1f},{remark * (one.row == 12)}\n" for one in readings)
    (path := folder / "spiked.csv").write_text("AB/2,Rho,Remarks\n" + "".join(rows), "utf-8")
    return path


@pytest.mark.parametrize(
    ("flags", "discounted", "is_fitted"),
    [((), [11], False), (("--keep-spikes",), [], True), (("--keep", 12), [], True), (("--leave-out", 12), [], False)],
)
def test_a_spike_is_discounted_unless_the_user_says_otherwise(cli, tmp_path, flags, discounted, is_fitted):
    [found] = cli("invert", spiked_sheet(tmp_path), *flags, "--json").json()["soundings"]
    assert (found["discounted_readings"], found["rms_percent"] > 5) == (discounted, is_fitted)


def test_a_rejected_reading_stays_out_until_it_is_kept(cli, tmp_path):
    path = spiked_sheet(tmp_path, "rejected")
    misfits = [
        cli("invert", path, *flags, "--json").json()["soundings"][0]["rms_percent"]
        for flags in (["--keep-spikes"], ["--keep", 12])
    ]
    assert misfits[0] < 1 and misfits[1] > 5


def test_a_row_that_holds_no_reading_is_refused(cli, tmp_path):
    refused = cli("invert", spiked_sheet(tmp_path), "--leave-out", 40)
    assert refused.status == 1 and "no reading in row 40" in refused.err


def test_a_poor_fit_is_said_in_words_and_in_json(cli, tmp_path):
    path = spiked_sheet(tmp_path)
    assert "a poor fit" in cli("invert", path, "--layers", 1).out
    assert "The fit is poor" in cli("invert", path, "--layers", 1, "--json").json()["warnings"][0]
    assert "poor fit" not in cli("invert", path).out
