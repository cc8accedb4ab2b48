import pytest
from hypothesis import given
from hypothesis import strategies as st

from vescheck.earth.layers import thicknesses_of
from vescheck.errors import InputError
from vescheck.files.sheets.layer_table import TEMPLATE
from vescheck.files.sheets.options import NeedsAnswer, ReadOptions
from vescheck.files.sheets.read import read_text


def figures(text, **answers):
    return {
        model.name: [tuple(layer) for layer in model.layers] for model in read_text(text, ReadOptions(**answers)).models
    }


# The second depth of VES 1 is wrong, and must stay so.
EXPECTED = {
    "VES 1": [("420", "1.20", "1.20"), ("85.0", "6.3", "9.5"), ("1650", "32", "39.5"), ("310", None, None)],
    "Town Hall 2": [("95", "0.8", "0.8"), ("700", "12.0", "12.8"), ("40", None, None)],
}
LAYOUTS = {
    "long": """Station,Layer,Resistivity (Ωm),Thickness (m),Depth (m)
VES 1,1,420,1.20,1.20
VES 1,2,85.0,6.3,9.5
VES 1,3,"1,650",32,39.5
VES 1,4,310,,
Town Hall 2,1,95,0.8,0.8
Town Hall 2,2,700,12.0,12.8
Town Hall 2,3,40,∞,∞""",
    "named once, in French": """Sondage;Résistivité;Épaisseur;Profondeur
VES 1;420;1,20;1,20
;85,0;6,3;9,5
;1 650;32;39,5
;310;–;–
Town Hall 2;95;0,8;0,8
;700;12,0;12,8
;40;;""",
    "titles, depth to top": """VES 1
N\trho\th\tz
1\t420\t1.20\t0
2\t85.0\t6.3\t1.20
3\t1650\t32\t9.5
4\t310\t\t39.5

Town Hall 2
N\trho\th\tz
1\t95\t0.8\t0
2\t700\t12.0\t0.8
3\t40\t\t12.8""",
    "ranges, name in the middle": """VES\tLayer\tResistivity\tThickness\tDepth (m)
\tI\t420\t1.20\t0 – 1.20
VES 1\tII\t85.0\t6.3\t1.20 – 9.5
\tIII\t1650\t32\t9.5-39.5
\tIV\t310\t\t>39.5
\tI\t95\t0.8\t0–0.8
Town Hall 2\tII\t700\t12.0\t0.8–12.8
\tIII\t40\t\t12.8 – ∞""",
    "lists in cells": """Station\tNo. of layers\tResistivity (Ωm)\tThickness (m)\tDepth (m)
VES 1\t4\t420, 85.0, 1650, 310\t1.20, 6.3, 32\t1.20, 9.5, 39.5
Town Hall 2\t3\t"95\n700\n40"\t"0.8\n12.0\n–"\t"0.8\n12.8"
""",
    "wide": """VES No.,ρ₁,ρ₂,ρ₃,ρ₄,h1,h2,h3,h4,d1,d2,d3
VES 1,420,85.0,1650,310,1.20,6.3,32,∞,1.20,9.5,39.5
Town Hall 2,95,700,40,–,0.8,12.0,∞,–,0.8,12.8,–""",
    "wide under numbers": """Station,Layer resistivity (Ωm),,,,Thickness (m),,,Depth (m),,
,1,2,3,4,1,2,3,1,2,3
VES 1,420,85.0,1650,310,1.20,6.3,32,1.20,9.5,39.5
Town Hall 2,95,700,40,,0.8,12.0,,0.8,12.8,""",
    "wide under symbols": """Station,Resistivity (?m),,,,Thickness (m),,,Depth (m),,
,?1,?2,?3,?4,h1,h2,h3,d1,d2,d3
VES 1,420,85.0,1650,310,1.20,6.3,32,1.20,9.5,39.5
Town Hall 2,95,700,40,,0.8,12.0,,0.8,12.8,""",
    "wide by layer": """Station,Layer 1,,,Layer 2,,,Layer 3,,,Layer 4
,ρ (Ωm),h (m),d (m),ρ (Ωm),h (m),d (m),ρ (Ωm),h (m),d (m),ρ (Ωm)
VES 1,420,1.20,1.20,85.0,6.3,9.5,1650,32,39.5,310
Town Hall 2,95,0.8,0.8,700,12.0,12.8,40,,,""",
    "pdf long": """Table 2: Geoelectric parameters of VES 1 and 2
VES Station Layer Resistivity (Ωm) Thickness (m) Depth (m) Inferred Lithology Curve type
VES 1 1 420 1.20 1.20 Top soil HK
2 85.0 6.3 9.5 Clay
3 1,650 32 39.5 Medium to coarse sand
4 310 Clayey sand
Town Hall 2 1 95 0.8 0.8 Top soil K
2 700 12.0 12.8 Sand
3 40 – – Clay""",
    "pdf long, wrapped headings": """Station
Layer
Resistivity
(Ωm)
Thickness
(m)
Depth
(m)
VES 1 1 420 1.20 1.20
VES 1 2 85.0 6.3 9.5
VES 1 3 1650 32 39.5
VES 1 4 310
Town Hall 2 1 95 0.8 0.8
Town Hall 2 2 700 12.0 12.8
Town Hall 2 3 40""",
    "pdf long, no layer numbers": """Location Layer resistivity (Ωm) Layer thickness (m) Depth (m)
VES 1 420 1.20 1.20
85.0 6.3 9.5
1650 32 39.5
310
Town Hall 2 95 0.8 0.8
700 12.0 12.8
40 ∞ ∞""",
    "pdf titles": """VES 1
Layer Resistivity Thickness Depth
1 420 1.20 1.20
2 85.0 6.3 9.5
3 1650 32 39.5
4 310
Town Hall 2
Layer Resistivity Thickness Depth
1 95 0.8 0.8
2 700 12.0 12.8
3 40""",
    "pdf wide": """Station ρ1 ρ2 ρ3 ρ4 h1 h2 h3 d1 d2 d3 Curve type RMS (%)
VES 1 420 85.0 1650 310 1.20 6.3 32 1.20 9.5 39.5 HK 2.1
Town Hall 2 95 700 40 – 0.8 12.0 ∞ 0.8 12.8 – K 3""",
    "pdf wide, two rows, blanks lost": """Station Resistivity (Ωm) Thickness (m) Depth (m) Curve
ρ1 ρ2 ρ3 ρ4 h1 h2 h3 d1 d2 d3
VES 1 420 85.0 1650 310 1.20 6.3 32 1.20 9.5 39.5 HK
Town Hall 2 95 700 40 0.8 12.0 0.8 12.8 K""",
    "pdf wide, spaced subscripts": """Station ρ 1 ρ 2 ρ 3 ρ 4 h 1 h 2 h 3 d 1 d 2 d 3
VES 1 420 85.0 1650 310 1.20 6.3 32 1.20 9.5 39.5
Town Hall 2 95 700 40 - 0.8 12.0 - 0.8 12.8 -""",
    "stations across the page": """Parameter,VES 1,Town Hall 2
ρ1,420,95
ρ2,85.0,700
ρ3,1650,40
ρ4,310,–
h1,1.20,0.8
h2,6.3,12.0
h3,32,–
d1,1.20,0.8
d2,9.5,12.8
d3,39.5,–""",
    "merged cells dropped": """Station\tResistivity\tThickness\tDepth
VES 1\t420\t1.20\t1.20
85.0\t6.3\t9.5
1650\t32\t39.5
310\t\t
Town Hall 2\t95\t0.8\t0.8
700\t12.0\t12.8
40\t-\t-""",
    "counted layers": """Station,No. of layers,Layer,Rho,h,d
VES 1,4,1,420,1.20,1.20
,,2,85.0,6.3,9.5
,,3,1650,32,39.5
,,4,310,,
Town Hall 2,3,1,95,0.8,0.8
,,2,700,12.0,12.8
,,3,40,,""",
    "side by side": """VES 1,,,,Town Hall 2,,,
Layer,Rho,h,d,Layer,Rho,h,d
1,420,1.20,1.20,1,95,0.8,0.8
2,85.0,6.3,9.5,2,700,12.0,12.8
3,1650,32,39.5,3,40,,
4,310,,,,,,""",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_keeps_the_printed_figures(layout):
    assert figures(LAYOUTS[layout]) == EXPECTED


def test_words_and_caption_survive_a_paste_from_a_pdf():
    first, second = read_text(LAYOUTS["pdf long"]).models
    assert [lithology.name for lithology in first.lithologies[2:]] == ["Medium to coarse sand", "Clayey sand"]
    assert [(model.curve_label, model.table) for model in (first, second)] == [
        ("HK", "Table 2"),
        ("K", "Table 2"),
    ]


def test_the_template_reads_back():
    contents = read_text(TEMPLATE)
    (model,) = contents.models
    assert contents.warnings == ()
    assert (model.name, model.curve_label, model.rms_percent, model.aquifer_layer) == (
        "Example 1",
        "HK",
        2.5,
        3,
    )
    assert (*model.location.position, model.table, model.page) == (4.8, 7, "Table 1", "1")
    assert thicknesses_of(model.layers) == (1.2, 6.3, 32, None)
    assert model.layers[0].thickness == "1.20"


def test_thickness_follows_from_depths_without_being_called_printed():
    (model,) = read_text("Resistivity,Depth to top\n100,0\n20,1.1\n500,3.3").models
    assert thicknesses_of(model.layers) == (1.1, 2.2, None)
    assert [layer.thickness for layer in model.layers] == [None] * 3


def test_a_misfit_written_under_each_table_belongs_to_it():
    block = "VES {}\nLayer,Rho,h\n1,100,2\n2,50,\nRMS error = {}%\n"
    assert [m.rms_percent for m in read_text(block.format(1, 2.5) + block.format(2, 4)).models] == [2.5, 4]


def test_feet_are_converted_and_no_longer_printed_text():
    contents = read_text("Rho (ohm-m),Thickness (ft)\n100,10.00\n50,")
    cell = contents.models[0].layers[0].thickness
    assert cell == 3.048
    assert "converted" in contents.warnings[0]


def test_summary_columns_are_not_taken_for_layers():
    contents = read_text("Rho,h,Depth to bedrock (m),Aquifer\n100,2,30,\n50,9,,yes\n900,,,")
    assert contents.models[0].layers[0].depth_to_base is None
    assert contents.models[0].aquifer_layer == 2
    assert "Depth to bedrock" in contents.warnings[0]


def test_a_row_of_means_is_not_a_station():
    contents = read_text(LAYOUTS["wide"] + "\nMean,257,392,845,310,1,9,32,,1,11,39")
    assert [model.name for model in contents.models] == list(EXPECTED)
    assert "Row 4" in contents.warnings[0]


@pytest.mark.parametrize("name", ["A", "K", "I", "North", "Town", "Station", "7"])
def test_a_name_that_looks_like_a_heading_is_still_a_station(name):
    assert list(figures(f"Station,ρ1,ρ2,h1\nX,1,2,3\n{name},10,20,3")) == ["X", name]


@pytest.mark.parametrize(
    "text",
    [
        "N ρ h d Alt\n1 832 1.0 1.0 -1\n2 36.7",
        "No Res Thick Depth\n1 832 1.0 1.0\n2 36.7 -.- -.-\n* RMS on smoothed data",
        "N rho h z\n1 832 1.0 0\n2 36.7 1.0",
    ],
)
def test_tables_printed_by_inversion_programs(text):
    assert figures(text) == {None: [("832", "1.0", "1.0"), ("36.7", None, None)]}


def test_words_that_wrapped_in_a_pdf_are_not_lost_silently():
    text = "Layer Resistivity Thickness Lithology\n1 100 2 Lateritic\ntopsoil\n2 50 Clay"
    assert "“topsoil”" in read_text(text).warnings[0]


def test_a_station_number_on_a_row_of_its_own_names_the_layers_below():
    assert list(figures("VES,Rho,h\n1,,\n,100,2\n,50,\n2,,\n,10,3\n,70,")) == ["1", "2"]


def test_ranges_that_do_not_meet_are_reported():
    assert "top is 2.5" in read_text("Rho,Depth\n100,0-2\n50,2.5-9\n900,>9").warnings[0]


def test_roles_can_be_given_for_a_wide_table_without_headings():
    roles = ("station", "resistivity", "resistivity", "thickness")
    assert figures("A,100,50,2.0\nB,70,20,3", columns=roles)["A"] == [
        ("100", "2.0", None),
        ("50", None, None),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Layer,Rho,h\n1,100,2\n2,5O,3\n3,10,", "Row 3: “5O” under “Rho” is not a number"),
        ("Layer,Rho,h\n1,100,2\n2,,3\n3,10,", "Row 3: layer 2 needs a resistivity"),
        ("Layer,Rho,h\n1,100,2\n2,50,\n3,10,", "Row 3: layer 2 has neither"),
        ("Layer,Rho,h\n1,100,2\n2,50,1\n4,10,", "Row 4: layer 4 comes where layer 3"),
        ("Layer,Rho,h\n1,100,2\n3,50,1\n4,10,", "Row 3: layer 3 comes where layer 2"),
        ("Layer,Rho,h\n1,100,2\n2,50,1\n3,,", "Row 4: layer 3 needs a resistivity"),
        ("Layer,Rho,h\n1,100,-2\n2,50,", "Row 2: .* not above zero"),
        ("Rho,h\n100,2\n50,3\n#REF!,", "Row 4: “#REF!”"),
        ("Station ρ1 ρ2 ρ3 h1 h2\nVES 1 10 20 30 1 2\nVES 2 10 20 30 1", "Row 3: its cells do not line up"),
        (
            "Station ρ1 ρ2 ρ3 h1 h2\nVES 1 10 20 30 1 2\nVES 2 10 20 30 1 2 3",
            "Row 3: its cells do not line up",
        ),
        ("Station ρ1 ρ2 ρ3 h1 h2\nHall 1 10 20 30 1 2\nHall 2 10 20 30 1", "Row 3: its cells do not line up"),
        ("Station,Rho,h\nA,100,20\nB,50,30", "a station with one resistivity"),
        ("All in feet\nRho,h\n100,20\n50,", "m, cm or ft"),
        ("Rho,h\n" + "100,1\n" * 101, "limit of 100 layers"),
    ],
)
def test_a_damaged_station_is_refused_by_row(text, cause):
    with pytest.raises(InputError, match=cause):
        read_text(text)


def test_tops_that_do_not_start_at_the_surface_ask():
    with pytest.raises(NeedsAnswer, match="depths to base"):
        read_text("Rho,Depth to top\n100,2\n50,9\n10,")


printed = st.builds("{}.{}".format, st.integers(1, 9999), st.sampled_from(["0", "5", "50", "07"]))
stations = st.lists(st.lists(st.tuples(printed, printed, printed), min_size=2, max_size=6), min_size=1, max_size=4)


@given(stations, st.sampled_from(["\t", ";", " ", ","]), st.booleans(), st.booleans())
def test_any_long_table_reads_back(models, separator, repeat_names, commas):
    lines, expected = ["Station|Layer|Resistivity|Thickness|Depth"], {}
    for index, layers in enumerate(models, 1):
        name = f"Site B {index}"
        expected[name] = [*layers[:-1], (layers[-1][0], None, None)]
        for count, cells in enumerate(expected[name], 1):
            lines.append("|".join([name if repeat_names or count == 1 else "", str(count), *(c or "" for c in cells)]))
    text = "\n".join(lines).replace(".", "," if commas and separator != "," else ".")
    assert figures(text.replace("|", separator)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "VES,Resistivity (Ωm) ρ1/ρ2/…/ρn,Thickness (m) h1/h2\nVES 1,420/85/1650,1.2/6.3\nVES 2,95/700,0.8/∞",
        "Layer,VES 1,,VES 2,\n,ρ (Ωm),h (m),ρ (Ωm),h (m)\n1,420,1.2,95,0.8\n2,85,6.3,700,∞\n3,1650,∞,,",
        "SEV;Capa;Resistividad;Espesor\nVES 1;1;420;1,2\n;2;85;6,3\n;3;1650;Indeterminado\n"
        "VES 2;1;95;0,8\n;2;700;indéfinie",
        "VES,Layer,Rho,h\nVES 1,1,420,1.2\nKaani Road,2,85,6.3\n,3,1650,\nVES 2,1,95,0.8\nMarket,2,700,",
    ],
)
def test_more_layouts_that_journals_print(text):
    found = [
        (m.name, [float(lay.resistivity) for lay in m.layers], thicknesses_of(m.layers)) for m in read_text(text).models
    ]
    assert found == [("VES 1", [420, 85, 1650], (1.2, 6.3, None)), ("VES 2", [95, 700], (0.8, None))]


def test_a_station_that_begins_below_its_first_layer_is_refused():
    with pytest.raises(InputError, match="“VES 2” begins at layer 3"):
        read_text("VES,Layer,Rho,h\nVES 1,1,420,1.2\nVES 1,2,85,6.3\nVES 2,3,1650,")


def test_a_date_is_not_a_list_of_layers():
    contents = read_text("VES,Rho,h\n1,420/85/1650/300,12/11/21\nSurveyed,12/11/21,")
    assert [thicknesses_of(model.layers) for model in contents.models] == [(12, 11, 21, None)]


def test_depths_alone_that_do_not_increase_are_reported():
    (warning,) = read_text("Rho,Depth (m)\n420,1.2\n85,7.5\n1650,6.5\n300,").warnings
    assert warning.startswith("Row 4: its depth, 6.5, is not below the 7.5")


@pytest.mark.parametrize("separator", [";", "\t"])
def test_a_column_of_thousands_is_not_taken_for_decimals(separator):
    text = "SEV;ρ1;ρ2;h1\n1;85;2.650;4\n2;90;1.420;6".replace(";", separator)
    with pytest.raises(NeedsAnswer, match="decimals or thousands"):
        read_text(text)
    assert read_text(text, ReadOptions(decimal_mark="comma")).models[0].layers[1].resistivity == "2650"


def test_numbers_that_start_again_at_each_place_take_its_name():
    text = "Location,VES,ρ1,ρ2,h1\nKaani,1,420,85,2\n,2,400,80,3\nBori,1,42,850,4"
    assert [model.name for model in read_text(text).models] == ["Kaani 1", "Kaani 2", "Bori 1"]
