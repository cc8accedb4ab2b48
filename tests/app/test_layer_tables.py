import pytest

from vescheck.app.office.layer_tables import audit_entries, entries_of
from vescheck.files.sheets.read import read_text


def audited(text):
    return audit_entries(entries_of(read_text(text)), "table")


@pytest.mark.parametrize("unit", ["m", "ft"])
@pytest.mark.parametrize(
    ("rows", "faulty"),
    [
        ("420,4,4\n85,21,26\n1650,105,130", []),
        ("420,4,4\n85,21,26\n1650,105.4,131", []),
        ("420,3.3,3.3\n85,20.7,24.1\n1650,305.4,329.4", []),
        ("420,4,4\n85,21,27\n1650,105,132", [(2,)]),
        ("420,3.3,3.3\n85,20.7,24.2\n1650,305.4,329.6", [(2,)]),
    ],
)
def test_rounding_is_judged_in_the_unit_that_was_printed(unit, rows, faulty):
    findings = audited(f"Rho,Thickness ({unit}),Depth ({unit})\n{rows}\n300,,").findings
    assert [finding.layers for finding in findings] == faulty


@pytest.mark.parametrize(
    ("written", "kept"),
    [("4.6700;7.3600", "4.6700, 7.3600"), ("4,6700;-7,3600", "4.6700, -7.3600"), ("4°30'N;7°15'E", "4.5, 7.25")],
)
def test_decimal_degrees_keep_their_digits(written, kept):
    (entry,) = entries_of(read_text(f"Station;Latitude;Longitude;ρ1;ρ2;h1\nA;{written};420;85;2"))
    assert entry.position == kept


def test_a_station_that_is_only_numbered_gets_a_word_in_sentences():
    (station,), (finding,), _ = audited("VES No,Rho,Thickness,Depth\n2,420,4,9\n,85,,")
    assert station.name == "2"
    assert finding.text.startswith("The depths at VES 2 ")
