import json

import pytest

from tests.support.sheets import sheet

POSITIONS = "Station,Latitude,Longitude,Elevation\n1,7.6405,5.251,402\n2,7.641,5.2515,398.5"


@pytest.fixture
def folder(tmp_path, cli):
    cli("job", "new", "Site")
    (tmp_path / "drop").mkdir()
    (tmp_path / "drop" / "gps.csv").write_text(POSITIONS)
    return tmp_path / "drop"


def test_positions_wait_for_their_sheet_which_is_interpreted(cli, folder):
    assert "Position 1: No point has this name." in cli("job", "add", "Site", folder).out
    (folder / "VES 1.csv").write_text(sheet())
    added = cli("job", "add", "Site", folder / "VES 1.csv", "--json").json()
    assert (added["added"], added["positioned"], added["not_interpreted"]) == (["VES 1"], ["VES 1"], [])
    assert added["waiting"] == [
        {"kind": "position", "name": "2", "file": "gps.csv", "reason": "No point has this name."}
    ]
    [point] = cli("job", "show", "Site", "--json").json()["points"]
    assert (point["latitude"], point["curve_type"]) == (7.6405, "K")


def test_a_question_names_its_flag_and_holds_up_only_its_own_file(cli, folder):
    (folder / "VES 1.csv").write_text(sheet())
    (folder / "VES 2.csv").write_text(
        "one,two,three,four\n" + "\n".join(f"{line},7" for line in sheet().splitlines()[2:])
    )
    result = cli("job", "add", "Site", folder, "--json")
    assert result.status == 1 and "VES 2.csv" in result.err and "--columns" in result.err
    assert json.loads(result.out)["added"] == ["VES 1"]
    answers = ("--columns", "ab2,mn2,resistivity,skip", "--length-unit", "m")
    added = cli("job", "add", "Site", folder, *answers, "--json").json()
    assert (added["added"], added["positioned"], added["waiting"]) == (["VES 2"], ["VES 2"], [])


def test_read_shows_a_list_of_positions_and_the_other_commands_refuse_it(cli, folder):
    listed = folder / "gps.csv"
    read = cli("read", listed, "--json").json()
    assert (read["soundings"], read["models"], read["warnings"]) == ([], [], [])
    assert read["positions"][0] == {"name": "1", "latitude": 7.6405, "longitude": 5.251, "elevation_m": 402}
    assert "7.64050° N" in cli("read", listed).out
    for command in (["invert", listed], ["audit", listed], ["survey", "add", listed, "--area", "Bori"]):
        result = cli(*command)
        assert result.status == 1 and "list of positions" in result.err
