"""The flags that say which zone and datum a table's coordinates are on."""

from pathlib import Path

import pytest
import utm

from tests.support import geodesy
from tests.support.sheets import sheet
from vescheck.app.workspace import Workspace
from vescheck.earth.position import Position

TABLE = Path(geodesy.__file__).with_name("easting-remark.txt")
AKURE = Position(*map(float, utm.to_latlon(745120, 843010, 31, "N")))
ADD = ("survey", "add", TABLE, "--area", "Akure", "--setting", "unknown", "--own", "--title", "Akure survey")
DETAILS = ("--authors", "The firm", "--date", "2021", "--aquifer", "2", "--printed-in", "Table 1", "--by", "Ada")


@pytest.mark.parametrize("command", ["read", "audit"])
def test_a_script_with_no_flag_still_succeeds_and_is_told_the_flag(cli, command):
    assert "Answer with --zone 31n-wgs84" in " ".join(cli(command, TABLE, "--json").json()["warnings"])
    warnings = " ".join(cli(command, TABLE, "--zone", "31N", "--datum", "minna", "--json").json()["warnings"])
    assert "--zone" not in warnings and "UTM zone 31N on the Minna datum" in warnings


def test_read_shows_the_position(cli):
    assert f"At {AKURE}. Read as easting 745120 m" in cli("read", TABLE, "--zone", "31n").out
    assert "not a choice for zone" in cli("read", TABLE, "--zone", "31").err


def test_invert_names_the_flag_for_an_unclear_datum(cli, tmp_path):
    path = tmp_path / "sheet.csv"
    path.write_text(f"GPS: 9.6 N 6.5 E Minna\n{sheet()}", "utf-8")
    assert "Answer with --datum" in cli("invert", path, "--layers", 2).out
    assert "EPSG:1168" in cli("invert", path, "--layers", 2, "--datum", "minna").out


def test_survey_add_asks_and_then_records_the_position(cli):
    asked = cli(*ADD, *DETAILS)
    assert asked.status == 1 and "Answer with --zone" in asked.err
    assert cli(*ADD, *DETAILS, "--zone", "none", "--dry-run").status == 0
    added = cli(*ADD, *DETAILS, "--zone", "31n-wgs84")
    assert added.status == 0 and "UTM zone 31N" in added.out
    station, metres = Workspace().open_library().reference.nearest(AKURE, 1000)
    assert station.area.name == "Akure" and metres < 0.2
