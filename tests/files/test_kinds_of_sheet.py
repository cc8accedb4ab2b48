"""Each kind of fault that real sheets have shown, with other members of its kind."""

import json
from pathlib import Path

import pytest

from tests.support import crew_sheets
from tests.support.awkward_sheets import CURVE, OTHER, SHEETS, WENNER, lines, workbook
from vescheck.earth.layers import thicknesses_of
from vescheck.errors import InputError
from vescheck.files.sheets.field_sheet import MAX_TABLE_READINGS
from vescheck.files.sheets.options import NeedsAnswer, ReadOptions
from vescheck.files.sheets.read import read_file, read_text

FIXTURES = Path(__file__).parents[1] / "fixtures" / "sheets"
EXPECTED = json.loads((FIXTURES / "kinds" / "expected.json").read_text("utf-8"))["files"]
AWKWARD = SHEETS | crew_sheets.SHEETS
ANSWERS = {
    "01": {"columns": "ab2,mn2,k,v,i,resistivity"},
    "02": {"ab": "half", "mn": "half"},
    "07": {"columns": "ab2,mn2,resistivity"},
}


def answering(path, answers):
    """Each answer is given only once it has been asked for."""
    options, left = ReadOptions(), dict(answers)
    while True:
        try:
            return read_file(path, options), left
        except NeedsAnswer as question:
            assert question.option in left, question
            options = options.answered(question.option, left.pop(question.option))


def used(sheet):
    readings = (each for at, each in enumerate(sheet.sounding.readings) if at not in sheet.left_out)
    return [(each.ab2_m, each.mn2_m, each.apparent_resistivity_ohm_m) for each in readings]


def near(*curves):
    return [[tuple(value and pytest.approx(value, rel=2e-3) for value in line) for line in curve] for curve in curves]


def curves(text):
    return list(map(used, read_text(text).sheets))


def question(text):
    with pytest.raises(NeedsAnswer) as raised:
        read_text(text)
    return raised.value


@pytest.fixture
def saved(tmp_path):
    def save(content):
        (path := tmp_path / "sheet").write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.mark.parametrize("name", [name for name in EXPECTED if EXPECTED[name]["stations"]])
def test_each_specimen_gives_its_expected_result(name):
    expected = EXPECTED[name]
    contents, unasked = answering(FIXTURES / "kinds" / name, ANSWERS.get(name[:2], {}))
    assert not unasked
    assert not any(expected.get("must_not_warn", "\0") in warning for warning in contents.warnings)
    for found, station in zip(contents.sheets or contents.models, expected["stations"], strict=True):
        if expected["kind"] == "layer_model":
            assert list(thicknesses_of(found.layers)) == station["thickness_m"]
            assert [float(layer.resistivity) for layer in found.layers] == station["resistivity_ohm_m"]
            continue
        rows, tolerance = used(found), expected.get("relative_tolerance", 1e-9)
        assert (found.sounding.array, len(rows)) == (expected["array"], station["readings"])
        assert [*rows[0], *rows[-1]] == pytest.approx(station["first"] + station["last"], rel=tolerance)
        assert station["name"] is None or found.sounding.name.removeprefix("Ensaio ") == station["name"]


@pytest.mark.parametrize("name", crew_sheets.ONLY_WARNED_OF)
def test_what_the_reader_cannot_settle_it_names_in_a_warning(name, saved):
    warnings = read_file(saved(crew_sheets.SHEETS[name].content)).warnings
    assert crew_sheets.ONLY_WARNED_OF[name] in " ".join(warnings)


@pytest.mark.parametrize("name", [name for name in AWKWARD if name not in crew_sheets.ONLY_WARNED_OF])
def test_awkward_sheets_are_read_rightly_or_refused(name, saved):
    content, expected, answers = AWKWARD[name]
    if expected:
        assert list(map(used, answering(saved(content), answers)[0].sheets)) == near(*expected)
    else:
        with pytest.raises(InputError) as refusal:
            read_file(saved(content))
        assert refusal.type is InputError


@pytest.mark.parametrize(
    "text",
    [
        "AB/2,MN/2,V,I,Zzz\n" + lines("{ab2},{mn2},{mv:.5g},50,{rho}"),
        "AB,MN,R,Zzz\n" + lines("{ab2},{mn2},{r:.5g},{rho}"),
        "AB,MN,Zzz,R\n" + lines("{ab},{mn},{k:.3f},{r:.5g}"),
        "AB/2,MN/2,Multiplier,R\n" + lines("{ab2},{mn2},{k:.3f},{r:.5g}"),
        "AB/2 MN/2 Rho Quality\n" + lines("{ab2} {mn2} {rho} 0.{n}"),
        "AB,MN,Xxx,Zzz\n" + lines("{ab2},{mn},{r:.5g},{rho}"),
        "AB/2,MN/2,V,I,Res\n" + lines("{ab2},{mn2},{mv:.5g},50,{r:.5g}"),
        "AB/2,MN/2,Widerstand (Ohm.m)\n" + lines("{ab2},{mn2},{rho}"),
        "Abertura AB/2 (m),Abertura MN/2 (m),Aparent resistivty\n" + lines("{ab2},{mn2},{rho}"),
        "AB/2,MN/2,Mean resistance (ohm)\n" + lines("{ab2},{mn2},{r:.5g}"),
    ],
)
def test_a_column_is_known_by_its_figures_its_unit_or_one_word(text):
    assert curves(text) == near(CURVE)


@pytest.mark.parametrize(
    "text",
    [
        "AB/2,MN/2,V,I,Zzz\n" + lines("{ab2},{mn2},{r:.5g},50,{rho}"),
        "AB/2,MN/2,V,I,R\n" + lines("{ab2},{mn2},{r:.5g},50,{r:.5g}"),
        "AB/2,MN/2,R,Final resistivity\n" + lines("{ab2},{mn2},{r:.5g},{n}00"),
        "AB/2,MN/2,R,Range\n" + lines("{ab2},{mn2},{r:.5g},x1").replace("x1\n", "x10\n", 4),
        "AB/2,MN/2,Log resistivity\n" + lines("{ab2},{mn2},2.{n}"),
        "AB/2,MN/2,Resistivity reading noted\n" + lines("{ab2},{mn2},{r:.5g}"),
        ",,Observed,Calculated\nAB/2,MN/2,Rho a,Rho a\n" + lines("{ab2},{mn2},{rho},{rho}"),
    ],
)
def test_a_column_that_the_figures_do_not_bear_out_is_asked_about(text):
    assert question(text).option == "columns"


@pytest.mark.parametrize("text", ["AB,Rho\n2,10\n4,11", "AB (m),MN/2,Rho\n4,1,10\n8,1,11", "Wenner\nAB,Rho\n3,9\n6,8"])
def test_a_bare_ab_is_never_halved_unasked(text):
    assert question(text).option == "ab"


@pytest.mark.parametrize(
    ("heading", "good", "bad"),
    [("Use", "Y", "N"), ("OK", "✓", ""), ("Rejected", "0", "1"), ("Zzz", "", "do not use"), ("", "", "Bad reading")],
)
@pytest.mark.parametrize("separator", ",\t")
def test_a_rejected_row_is_kept_and_left_out(heading, good, bad, separator):
    text = f"AB/2,MN/2,Rho,{heading}\n" + lines("{ab2},{mn2},{rho}," + good).replace(f"262.9,{good}", f"262.9,{bad}")
    contents = read_text(text.replace(",", separator))
    assert (len(contents.soundings[0].readings), contents.sheets[0].left_out) == (13, {3})
    assert any(warning.startswith("Row 5") for warning in contents.warnings)


@pytest.mark.parametrize("note", ["not rejected", "bad road", "Omitogun road", "repeat of the rejected one", "hapus"])
def test_any_other_note_is_quoted_and_its_reading_used(note):
    contents = read_text("AB/2,MN/2,Rho,Zzz\n" + lines("{ab2},{mn2},{rho},").replace("262.9,", f"262.9,{note}"))
    assert not contents.sheets[0].left_out
    assert f"“{note}” (row 5)" in contents.warnings[0]


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_a_hidden_row_is_kept_left_out_and_named(kind):
    contents = read_file(FIXTURES / f"hidden-row.{kind}")
    assert [(len(sheet.sounding.readings), sheet.left_out) for sheet in contents.sheets] == [(13, set()), (13, {3})]
    assert "Sheet “West”, row 5: it is hidden" in " ".join(contents.warnings)


def test_a_filtered_station_and_a_hidden_layer_are_used_and_named(saved):
    def hide(book):
        book["Readings"].row_dimensions.group(2, 14, hidden=True)
        book["Layers"].row_dimensions[3].hidden = True

    readings = [["Station", "AB/2", "MN/2", "Rho"], *(["A", *x] for x in CURVE), *(["B", *x] for x in OTHER)]
    layers = [["Rho", "h"], [100, 2], [30, 8], [900, None]]
    contents = read_file(saved(workbook({"Readings": readings, "Layers": layers}, hide)))
    assert (list(map(used, contents.sheets)), len(contents.models[0].layers)) == (near(CURVE, OTHER), 3)
    assert ["hidden" in warning for warning in contents.warnings] == [True, True]


@pytest.mark.parametrize(
    "text",
    [
        "Site:\tUyo\nAB/2\t\tMN/2\tRho\n" + lines("{ab2}\t{mn2}\t{rho}"),
        "Site:\tUyo\nAB/2\tMN/2\tRho\tRemarks\n" + lines("{ab2}\t{mn2}\t{rho}").replace("\t1\t", "\t1\t\t"),
        "AB/2 (metres)\tMN/2\tRho\n" + lines("{ab2}\t\t{mn2}\t{rho}").replace("\n9\t\t1", "\n9\t\t"),
    ],
)
def test_tabs_for_alignment_shift_no_cell(text):
    assert curves(text) == near(CURVE)


@pytest.mark.parametrize("between", ["", "\n", "Titik dua\n", "AB/2,MN/2,Rho\n"])
def test_short_soundings_one_under_another_stay_apart(between):
    first, second = (lines("{ab2},{mn2},{rho}", curve[:4]) for curve in (CURVE, OTHER))
    assert curves(f"AB/2,MN/2,Rho\n{first}{between}{second}") == near(CURVE[:4], OTHER[:4])


def test_an_overlap_or_a_repeat_after_a_note_is_no_new_sounding():
    text = "AB/2,MN/2,Rho\n1,0.2,9\n2,0.2,9\n3,0.2,9\n4,0.2,9\nMN moved\n2,1,9\n4,1,9\n6,1,9\nAgain\n1,0.2,9"
    assert len(curves(text)) == 1


def test_names_above_groups_of_columns():
    rows = "".join(f"{x.ab2},{x.mn2},{x.r:.5g},{x.rho},{y.r:.5g},{y.rho}\n" for x, y in zip(CURVE, OTHER, strict=True))
    contents = read_text(",,Church,,Clinic,\nAB/2,MN/2,R,Rho,R,Rho\n" + rows)
    assert [sounding.name for sounding in contents.soundings] == ["Church", "Clinic"]
    assert list(map(used, contents.sheets)) == near(CURVE, OTHER)


def test_a_remark_counts_in_a_sheet_with_a_column_for_each_mn():
    [sheet] = read_text("AB/2,Rho (MN=1),Rho (MN=4),Remarks\n2,10,,\n4,11,,rejected\n6,12,13,\n9,,14,").sheets
    assert used(sheet) == [(2, 0.5, 10), (6, 0.5, 12), (6, 2, 13), (9, 2, 14)]


def test_a_bare_ab_is_not_chosen_beforehand_among_the_roles():
    assert question("AB,MN,Value\n2,1,10\n4,1,11").roles == ("", "", "skip")


def geoves():
    def across(ab2, value):
        found = {2 * x.mn2: value(x) for x in CURVE if x.ab2 == ab2}
        return [found.get(mn, " ") for mn in (0.5, 2, 10, 20, 40)]

    data = [[], [], ["Village :", "Kpean"], ["Sounding Number :", "K 3"], *[[]] * 6]
    data += [
        ["AB/2", *["MN(m)"] * 5, *["ΔV"] * 5, *["ρ"] * 5, None, "AB/2", *["ρ"] * 5],
        ["(m)", 0.5, 2, 10, 20, 40, *["I"] * 5, *["(ohm-m)"] * 5],
        [None, *[f"(MN-{n})" for n in range(1, 6)] * 3],
    ]
    for ab2 in [*dict.fromkeys(x.ab2 for x in CURVE), 150]:
        k, r, rho = (across(ab2, value) for value in (lambda x: x.k, lambda x: x.r, lambda x: x.rho))
        data.append([ab2, *k, *r, *rho, None, ab2, *rho])
    model = [[]] * 10 + [
        [None, "Layer", 1, 2, 3],
        [None, "Resistvity (Ohm-m)", 650, 100, 2000],
        [None, "Thickness (m)", 1.5, 14],
        [None, "Depth (m)", 1.5, 15.5],
    ]
    working = [["AB/2", "Rho"], *([x.ab2, x.rho] for x in CURVE)]
    return workbook({"Info": [["GeoVES 1.5"]], "Data": data, "GeoVES": model, "Model": working, "calcs": working})


def test_a_geoves_workbook_gives_its_sounding_and_its_model(saved):
    contents = read_file(saved(geoves()))
    assert (list(map(used, contents.sheets)), contents.soundings[0].name) == (near(CURVE), "K 3")
    assert thicknesses_of(contents.models[0].layers) == (1.5, 14, None)
    assert len(contents.warnings) == 1


def supersting(centres, unit="meter"):
    text = "Advanced Geosciences, Inc. SuperSting R1-IP Resistivity meter. S/N: SS01 Type: 3D\n"
    text += f"Firmware version: 01.23 Survey period: 20240301 Records: 13\nUnit: {unit}\n"
    for n, (x, centre) in enumerate(zip(CURVE, centres, strict=True), 1):
        places = ((centre + side) / (0.3048 if unit == "feet" else 1) for side in (-x.ab2, x.ab2, -x.mn2, x.mn2))
        xyz = ",".join(f"{place: .5E}, 0.00000E+00, 0.00000E+00" for place in places)
        text += f"{n:4},USER   ,20240301,10:15:{n:02}, {x.r:.5E},  2,120, {x.rho:.5E},JOB1   ,{xyz},Cmd=1,HV=400\n"
    return text


def positions(headings, centres, separator=",", lead=""):
    rows = ((c - x.ab2, c + x.ab2, c - x.mn2, c + x.mn2, x.rho) for x, c in zip(CURVE * 2, centres, strict=False))
    return "\n".join([headings, *(lead + separator.join(f"{value:.2f}" for value in row) for row in rows)])


@pytest.mark.parametrize(
    "text",
    [
        supersting([0] * 13),
        supersting([100] * 13, "feet"),
        positions("A,B,M,N,Rho", [0] * 13),
        positions("C1 (m)\tC2 (m)\tP1 (m)\tP2 (m)\tRho (Ohm.m)", [250] * 13, "\t"),
        positions("El-array,Spa.1,Spa.2,Spa.3,Spa.4,Rho", [0] * 13, lead="Schlum. VES,"),
    ],
    ids=range(5),
)
def test_electrode_positions_give_the_spacings(text):
    assert curves(text) == near(CURVE)


def test_two_centres_are_two_soundings():
    assert curves(positions("A,B,M,N,Rho", [0] * 13 + [300] * 13)) == near(CURVE, CURVE)


@pytest.mark.parametrize(
    "text",
    [
        supersting(range(0, 65, 5)),
        positions("El-array Spa.1 Spa.2 Spa.3 Spa.4 Rho", range(0, 65, 5), " ", "Wenner VES "),
        "Line 1\n5.0\n1\n6\n1\n0\n" + "".join(f"{x} 5 {100 + x}\n" for x in range(10, 40, 5)) + "0\n0\n",
        "Midpoint,a,Rho\n" + "".join(f"{x},{a},{100 + x}\n" for a in (5, 10) for x in range(10, 90, 10)),
    ],
    ids=range(4),
)
def test_a_2d_line_is_named_and_refused(text):
    with pytest.raises(InputError, match="2D line"):
        read_text(text)


RHO, R = (",".join(f"{getattr(x, name):.5g}" for x in WENNER) for name in ("rho", "r"))


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (f"Site,a=1 m,a=2 m,a=4 m,a=8 m,a=16 m\nYard,{RHO}", "Yard"),
        (f"Resistance (ohm)\n,,Wenner a (m)\nSite,Line,1,2,4,8,16\nYard,N-S,{R}", "Yard N-S"),
        (f"Site,,a1,a2,a4,a8,a16\nYard,R (ohm),{R}\n,Rho (ohm m),{RHO}", "Yard"),
        (f"a (m),1,2,4,8,16\nYard,{RHO}", "Yard"),
    ],
)
def test_spacings_across_the_columns(text, name):
    assert (curves(text), read_text(text).soundings[0].name) == (near(WENNER), name)


@pytest.mark.parametrize(
    "text",
    [
        "rho = 340, 62, 910\nh = 1.3, 7.5",
        "Épaisseurs (m) : 1,3 ; 7,5\nRésistivités (ohm.m) : 340 ; 62 ; 910",
        "Resistivity 340 62 910\nDepth 1.3 8.8",
        "VES 1\nRho,340,62,910\nThickness,1.3,7.5\nVES 2\nRho,30,60\nThickness,4",
    ],
)
def test_a_model_across_the_page(text):
    layers = read_text(text).models[0].layers
    assert [float(layer.resistivity) for layer in layers] == [340, 62, 910]
    assert thicknesses_of(layers) == pytest.approx((1.3, 7.5, None))


@pytest.mark.parametrize(
    "text",
    [
        (FIXTURES / "kinds" / "14_spacings_only.stt").read_text("ascii"),
        lines("{ab2} {mn2} {k:.2f}"),
        lines("{ab2} {mn2}", WENNER),
        "AB/2,MN/2,K\n" + lines("{ab2},{mn2},{k:.2f}"),
    ],
    ids=range(4),
)
def test_a_plan_of_spacings_is_no_sounding(text):
    with pytest.raises(InputError, match="has no readings"):
        read_text(text, ReadOptions(array="schlumberger"))


def test_too_many_readings_are_refused():
    headings = ",".join(["AB/2", *(f"VES {n}" for n in range(400))])
    rows = (f"{n + 1}" + ",7" * 400 for n in range(MAX_TABLE_READINGS // 400 + 1))
    with pytest.raises(InputError, match="limit of 50,000 readings"):
        read_text("\n".join([headings, *rows]))
