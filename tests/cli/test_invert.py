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
