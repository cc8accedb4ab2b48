import math

import pytest

from vescheck.errors import InputError
from vescheck.files.sheets.options import NeedsAnswer, ReadOptions
from vescheck.files.sheets.read import read_text


def readings(text, **answers):
    (sounding,) = read_text(text, ReadOptions(**answers)).soundings
    return [(r.ab2_m, r.mn2_m, r.apparent_resistivity_ohm_m) for r in sounding.readings]


def question(text, **answers):
    with pytest.raises(NeedsAnswer) as raised:
        read_text(text, ReadOptions(**answers))
    return raised.value


def warned(text):
    return " ".join(read_text(text).warnings)


ROWS = "2,0.5,120.5\n6,0.5,240\n6,1,236\n10,1,1450\n"
EXPECTED = [(2, 0.5, 120.5), (6, 0.5, 240), (6, 1, 236), (10, 1, 1450)]


@pytest.mark.parametrize(
    "headings",
    [
        "AB/2 (m),MN/2 (m),ρa (Ωm)",
        "AB/2 (m),MN/2 (m),?a (?m)",
        "ï»¿AB/2 (m),MN/2 (m),Ï\x81a (Î©m)",
        "L/2,MN/2,App. Res. (Ohm-m)",
        "ab2_m,mn2_m,apparent_resistivity_ohm_m",
        "½AB,½MN,ℓa(Ω-m)",
        "Current Electrode Spacing AB/2 (m),Potential Electrode MN/2 (m),Apparent Resistivity ρa (Ωm)",
        "Half current electrode spacing (m),Half potential electrode spacing (m),Resistivity",
        "Electrode position (AB/2) m,Electrode position (MN/2) m,Rho_a [ohm.m]",
        "AB/2 en m,MN/2 en m,Résistivité apparente (Ω.m)",
        "AB/2,MN/2,Resistividad aparente",
        "AB/2 (m),MN/2 (m),Rho (ohm m)\nm,m,ohm m",
        "AB/2 (m),MN/2 (m),Rho (ohm m)\nm,m,m",
        "AB/2,MN/2,ρa = KR (Ωm)",
        "AB/2,MN/2,Apparent\n(m),(m),Resistivity (Ωm)",
        "Electrode spacing,,Result\nAB/2,MN/2,Rho\nm,m,ohm-m",
        '"AB/2\n(m)","MN/2\n(m)","Apparent\nresistivity"',
    ],
)
def test_headings_as_people_write_them(headings):
    assert readings(f"{headings}\n{ROWS}") == EXPECTED


@pytest.mark.parametrize(
    "text",
    [
        "sep=;\nAB/2;MN/2;Rho\n2;0,5;120,5\n6;0,5;240\n6;1;236\n10;1;1.450\n",
        'AB/2,MN/2,Rho\n2,0.5,120.5\n6,,240\n\n6,1,236\nAB/2,MN/2,Rho\n10,,"1,450"\nRain at noon\n',
        'AB/2,MN/2,Rho\n2,0.5,120.5\n6,",240\n6,1,236\n10,",1450\n',
        "S/N\tRho\tMN\tAB/2\n1\t120.5\t1\t2 m\n2\t240\t1\t6 m\n3\t236\t2\t6 m\n4\t1 450\t2\t10 m\n",
        "Station,AB/2,MN/2,Rho\n1,2,0.5,120.5\n2,6,0.5,240\n3,6,1,236\n4,10,1,1.45E3\n",
        "AB/2 (m) MN/2 (m) App. Res. (Ohm m)\n2 0,5 120,5\n6 0,5 240\n6 1 236\n10 1 1450\n",
        "S/N AB/2 MN/2 Rho\n(m) (m) (Ωm)\n1 2 0.5 120.5\n2 6 240\n3 6 1 236\n4 10 1450\n",
        "#AB/2 MN/2 rhoa\n2 0.5 120.5\n6 0.5 240\n6 1 236\n10 1 1450\n0 0 0\n",
        "AB/2\tMN/2\tRho\n2\t\t0.5\t\t120.5\n6\t\t0.5\t\t240\n6\t\t1\t\t236\n10\t\t1\t\t1450\n",
        "| AB/2 | MN/2 | Rho |\n|---|---|---|\n|2|0.5|120.5|\n|6|0.5|240|\n|6|1|236|\n|10|1|1450|\n",
    ],
)
def test_layouts_give_the_same_readings(text):
    assert readings(text) == EXPECTED


def test_a_sheet_as_a_nigerian_crew_keeps_it():
    contents = read_text(
        "GEOPHYSICAL SURVEY FIELD SHEET\nLOCATION: Okoro,,,VES NO: 3\n"
        "LAT: 4°48'36\"N,,LONG: 6°55'12\"E,,ELEVATION: 18m\n\n"
        "S/N,AB/2 (m),MN/2 (m),G.F.,R (Ω),ρa (Ωm),Remarks\n"
        "1,1,0.25,5.89,50.2,295.7,\n2,2,,24.74,14.1,348.8,dry sand\n3,3,,56.16,7.3,510.0,\n"
        "4,3,1,12.57,33.0,#VALUE!,\n5,6,,54.98,,0,\n"
    )
    (sheet,) = contents.sheets
    assert sheet.sounding.name == "3"
    assert [(r.row, r.mn2_m) for r in sheet.sounding.readings] == [(6, 0.25), (7, 0.25), (8, 0.25), (9, 1)]
    assert sheet.sounding.readings[3].apparent_resistivity_ohm_m == pytest.approx(4 * math.pi * 33)
    assert (*sheet.location.position, sheet.elevation_m) == pytest.approx((4.81, 6.92, 18))
    assert [warning[:6] for warning in contents.warnings] == ["These ", "Row 8:", "Row 9:", "Row 9:", "There "]
    assert "“dry sand” (row 7)" in contents.warnings[0]
    assert "510 Ω·m" in contents.warnings[1] and "row 10" in contents.warnings[4]


@pytest.mark.parametrize(
    "text",
    [
        "AB/2,MN/2,V (mV),I (mA)\n5,1,20,10\n10,1,4,10",
        "AB/2,MN/2,ΔV (V),I (mA)\n5,1,0.02,10\n10,1,0.004,10",
        "AB/2,MN/2,R (mΩ)\n5,1,2000\n10,1,400",
        "AB/2,MN/2,R,Unit\n5,1,2,ohm\n10,1,400,mohm",
        "AB/2,MN/2,R\n5,1,2 Ω\n10,1,400 mΩ",
        "AB/2,MN/2,R1,R2\n5,1,1.9,2.1\n10,1,0.4,0.4",
        "AB/2,MN/2,Res (Ω)\n5,1,2\n10,1,0.4",
        "AB/2,K,Resistance\n5,37.699,2\n10,155.51,0.4",
    ],
)
def test_resistivity_is_worked_out_in_the_stated_units(text):
    assert [rho for *_, rho in readings(text)] == pytest.approx([24 * math.pi, 19.8 * math.pi], rel=1e-4)


@pytest.mark.parametrize(("ab", "ab_times"), [("AB/2", 1), ("AB", 1), ("AB", 2), ("AB/2", 2), ("L", 2)])
@pytest.mark.parametrize(("mn", "mn_times"), [("MN/2", 1), ("MN", 1), ("MN", 2), ("MN/2", 2), ("a", 2)])
def test_the_geometric_factor_settles_half_or_full(ab, ab_times, mn, mn_times):
    rows = [f"{s * ab_times},{mn_times},{math.pi * (s * s - 1) / 2:.2f},100" for s in (5, 10, 20)]
    text = "\n".join([f"{ab},{mn},K,Rho", *rows])
    assert readings(text) == [(5, 1, 100), (10, 1, 100), (20, 1, 100)]
    mislabelled = (ab, ab_times) in [("AB", 1), ("AB/2", 2)] or (mn, mn_times) in [("MN", 1), ("MN/2", 2)]
    assert ("geometric factors show" in warned(text)) == mislabelled


@pytest.mark.parametrize(
    "text",
    [
        "a (m),R (Ω)\n2,10\n4,5\n8,2.5",
        "Wenner array\nSpacing (m),R\n2,10\n4,5\n8,2.5",
        "AB/2,K,R\n2,12.57,10\n4,25.13,5\n8,50.27,2.5",
        "a,AB/2,MN/2,R\n2,3,1,10\n4,6,2,5\n8,12,4,2.5",
        "a (cm),R\n200,10\n400,5\n800,2.5",
        "a (m),2,4,8\nR (ohm),10,5,2.5",
    ],
)
def test_wenner(text):
    assert read_text(text).soundings[0].array == "wenner"
    assert readings(text) == [pytest.approx((1.5 * a, a / 2, 40 * math.pi)) for a in (2, 4, 8)]


@pytest.mark.parametrize(
    ("details", "position"),
    [
        ("Coordinates: N 04° 48' 36\", E 006° 55' 12\"", (4.81, 6.92)),
        ("GPS: 4.81 S 6.92 W", (-4.81, -6.92)),
        ("Latitude,4.81,Longitude,-6.92", (4.81, -6.92)),
        ("Easting,500000,Northing,0.001,Zone,32N", (0, 9)),
        ("Latitude,530000,Longitude,280000", (None, None)),
    ],
)
def test_a_position_is_kept_only_where_it_is_plain(details, position):
    location = read_text(f"{details}\nAB/2,MN/2,Rho\n{ROWS}").sheets[0].location
    assert (location.position if location else (None, None)) == pytest.approx(position)


def test_feet_and_ohm_feet_become_metric():
    assert readings("a (ft),Resistivity (ohm-ft)\n10,1000\n20,500")[0] == pytest.approx((4.572, 1.524, 304.8))


@pytest.mark.parametrize(
    "text",
    [
        "AB/2,VES 1,VES 2\n1,10,20\n2,11,21\n3,12,22",
        "AB/2,ρa VES 1 (Ωm),ρa VES 2 (Ωm)\n1,10,20\n2,11,21\n3,12,22",
        ",Apparent resistivity (Ωm),\nAB/2,VES 1,VES 2\n1,10,20\n2,11,21\n3,12,22",
        "VES 1,,,VES 2,\nAB/2,Rho,,AB/2,Rho\n1,10,,1,20\n2,11,,2,21\n3,12,,3,22",
        ",,VES 1,,VES 2,\nAB/2,K,R,Rho,R,Rho\n1,2,5,10,10,20\n2,10,1.1,11,2.1,21\n3,20,0.6,12,1.1,22",
        "Station,AB/2,Rho\nVES 1,1,10\n,2,11\n,3,12\nVES 2,1,20\nVES 2,2,21\nVES 2,3,22",
        "VES 1\nAB/2,Rho\n1,10\n2,11\n3,12\n\nVES 2\nAB/2,Rho\n1,20\n2,21\n3,22",
        "AB/2,Rho\nVES 1\n1,10\n2,11\n3,12\nStation:,VES 2\n1,20\n2,21\n3,22",
        "AB/2 VES 1 VES 2\n1 10 20\n2 11 21\n3 12 22",
    ],
)
def test_several_stations(text):
    found = {s.name: [r.apparent_resistivity_ohm_m for r in s.readings] for s in read_text(text).soundings}
    assert found == {"VES 1": [10, 11, 12], "VES 2": [20, 21, 22]}


def test_spacings_that_start_again_begin_another_sounding():
    contents = read_text("AB/2,Rho\n" + "1,10\n3,11\n10,12\n30,13\n" * 2)
    assert [len(sounding.readings) for sounding in contents.soundings] == [4, 4]
    assert "Row 6" in contents.warnings[0]


def test_another_table_is_not_read_under_the_old_headings():
    text = f"AB/2,MN/2,Rho\n{ROWS}Depth,Casing,Yield\n30,4,2\n60,4,3\n"
    assert readings(text) == EXPECTED
    assert "rows 7 to 8" in warned(text)


def test_readings_and_a_model_in_one_file():
    contents = read_text(f"AB/2,MN/2,Rho\n{ROWS}\nLayer,Rho,h\n1,100,2\n2,900,\n")
    assert (len(contents.soundings[0].readings), len(contents.models[0].layers)) == (4, 2)


def test_impossible_values_are_kept_for_the_field_checks():
    assert readings("AB/2,Rho\n1,10\n2,-4\n3,0\n4,12") == [
        (1, None, 10),
        (2, None, -4),
        (3, None, 0),
        (4, None, 12),
    ]


@pytest.mark.parametrize(
    "row", ["1O,1,300", ",1,300", "8,1,3OO", "8,1,300,5", "-8,1,300", "8,1,10²", "8,1,1e999", "#REF!,1,#REF!"]
)
def test_a_row_that_is_left_out_is_named(row):
    text = f"AB/2,MN/2,Rho\n{ROWS}{row}\n"
    assert readings(text) == EXPECTED
    assert "row 6" in warned(text).lower()


@pytest.mark.parametrize(
    ("text", "option", "answer", "first"),
    [
        ("1 10\n2 11\n4 12\n8 13\n16 14", "array", "wenner", (1.5, 0.5, 10)),
        ("Spacing,Rho\n2,10\n4,11", "array", "wenner", (3, 1, 10)),
        ("Schlumberger\nSpacing,Rho\n2,10\n4,11", "ab", "full", (1, None, 10)),
        ("Wenner\nAB/2,MN/2,Rho\n5,1,10\n9,1,11", "array", "schlumberger", (5, 1, 10)),
        ("Distances in feet\nAB/2,Rho\n10,10\n20,11", "length_unit", "ft", (3.048, None, 10)),
        ("AB/2,a,Rho\n5,1,10\n9,1,11", "mn", "full", (5, 0.5, 10)),
        ("AB/2\tRho\n1\t1,250\n2\t980", "decimal_mark", "point", (1, None, 1250)),
        ("AB/2;Rho\n1;1.250\n2;980", "decimal_mark", "comma", (1, None, 1250)),
        ("AB/2,Reading\n1,10\n2,11", "columns", "AB/2, resistivity", (1, None, 10)),
        ("AB/2,Rho,Rho\n1,10,20\n2,11,21", "columns", "ab2,skip,resistivity", (1, None, 20)),
        ("AB/2,MN/2,Rho\n1,5,10\n1,9,11", "columns", "mn2,ab2,resistivity", (5, 1, 10)),
    ],
)
def test_an_unclear_sheet_asks_and_then_reads(text, option, answer, first):
    asked = question(text)
    assert asked.option == option
    assert {len(row) for row in asked.preview} == {len(asked.roles)}
    reading = read_text(text, ReadOptions().answered(option, answer)).soundings[0].readings[0]
    assert (reading.ab2_m, reading.mn2_m, reading.apparent_resistivity_ohm_m) == first


def test_unknown_headings_ask_for_roles_and_then_the_unit():
    text = "x,y\n100,10\n200,11"
    assert question(text).preview == (("x", "y"), ("100", "10"), ("200", "11"))
    assert question(text, columns=("ab2",)).option == "columns"
    assert question(text, columns=("ab2", "resistivity")).option == "length_unit"
    assert readings(text, columns=("ab2", "resistivity"), length_unit="cm")[0] == (1, None, 10)


def test_unquoted_decimal_commas_between_commas_are_not_misread():
    assert question("AB/2,Rho\n1,5,120,5\n2,5,130,2\n3,140,1").option == "columns"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Dipole-dipole\na,Rho\n5,10\n10,11", "only Schlumberger and Wenner"),
        ("AB/2,R\n5,10\n10,11", "needs MN or K"),
        ("AB/2,MN/2,Rho\n1,0.5,\n2,0.5,", "no readings"),
        ("AB/2,MN/2,Rho\n", "no rows of numbers"),
        (" \n", "empty"),
    ],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_text(text)


def test_a_wrong_answer_lists_the_choices():
    with pytest.raises(InputError, match="m, cm or ft"):
        ReadOptions().answered("length_unit", "furlong")


TABLE = "AB/2,MN/2,Rho\n" + ROWS


@pytest.mark.parametrize(
    "details",
    [
        "Client,Okoro,Station,Kaani 3\nLatitude,4.67,Longitude,7.36",
        "Kaani 3,Station,Okoro,Client\n7.36,Longitude,4.67,Latitude",
        "Station,Date,Operator,Latitude,Longitude\nKaani 3,12/3/2021,,4.67,7.36",
    ],
)
def test_labels_may_stand_left_of_right_of_or_above_their_values(details):
    (sheet,) = read_text(f"{details}\n{TABLE}").sheets
    assert (sheet.sounding.name, *sheet.location.position) == ("Kaani 3", 4.67, 7.36)


@pytest.mark.parametrize(
    ("details", "name"),
    [("Station,,Client,Okoro", None), ("Station:,,Date: 3 May", None), ("SEV Nº 2", "SEV Nº 2")],
)
def test_the_next_label_is_not_a_station_name(details, name):
    assert read_text(f"{details}\n{TABLE}").soundings[0].name == name


def test_a_table_folded_into_two_blocks_is_one_sounding():
    text = "AB/2,MN/2,Rho,AB/2,MN/2,Rho\n2,0.5,120.5,6,1,236\n6,0.5,240,10,1,1450"
    assert readings(text) == EXPECTED
    assert "one sounding" in warned(text)


def curve(resistances):
    points = [(2, 400), (4, 300), (8, 200), (16, 260), (32, 420)]
    return "".join(f"{ab2},0.5,{rho / (math.pi * (ab2**2 - 0.25)) if resistances else rho}\n" for ab2, rho in points)


@pytest.mark.parametrize(("heading", "resistances"), [("Res", True), ("Resistivity (Ω)", True), ("R", False)])
def test_a_heading_used_for_both_quantities_asks_when_the_curve_looks_like_the_other(heading, resistances):
    text = f"AB/2,MN/2,{heading}\n"
    assert question(text + curve(resistances)).option == "columns"
    roles = ("ab2", "mn2", "resistance" if resistances else "resistivity")
    assert readings(text + curve(resistances), columns=roles)[0][2] == pytest.approx(400)
    assert readings(text + curve(not resistances))[0][2] == pytest.approx(400)


@pytest.mark.parametrize(("self_potential", "warns"), [(12, True), (0, False)])
def test_a_self_potential_is_not_passed_over_silently(self_potential, warns):
    text = f"AB/2,MN/2,SP (mV),V (mV),I (mA)\n2,0.5,{self_potential},900,50\n4,0.5,{self_potential},200,50"
    assert ("not subtracted" in warned(text)) == warns


def test_a_formula_in_a_heading_is_passed_over():
    assert readings("a (m),ρ = 2πaR\n2,400\n4,300") == [(3, 1, 400), (6, 2, 300)]


def test_a_list_of_stations_does_not_name_the_sounding_below_it():
    (sheet,) = read_text(f"Station,Latitude,Longitude\nA,4.6,7.3\nB,4.7,7.4\n{TABLE}").sheets
    assert (sheet.sounding.name, sheet.location) == (None, None)
