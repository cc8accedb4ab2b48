"""Made-up papers and reports, as PDF and Word files, and holding what is read from one against what it prints."""

import io
import random
from pathlib import Path

import docx
import pytest

from tests.support import typeset
from vescheck.earth.layers import thicknesses_of

SPECIMENS = Path(__file__).parent.parent / "fixtures" / "documents"
OMOKU = (5.3438, 6.6568)
LITHOLOGIES = ("Topsoil", "Clay", "Sand (aquifer)", "Sandy clay")


def stations(seed, how_many=3):
    """Each is a name, a position, four resistivities and three thicknesses."""
    rng = random.Random(seed)
    spans = ((100, 500), (20, 60), (900, 2400), (80, 250)), ((0.6, 2), (3, 9), (20, 50))
    return [
        (
            f"VES {number}",
            [f"{degrees + rng.uniform(-0.01, 0.01):.5f}" for degrees in OMOKU],
            *([f"{rng.uniform(*span):.1f}" for span in each] for each in spans),
        )
        for number in range(1, how_many + 1)
    ]


def long_rows(survey, lithologies=LITHOLOGIES):
    rows = [["VES No", "Layer", "Resistivity (ohm-m)", "Thickness (m)", "Depth (m)", "Lithology"]]
    for name, _, resistivities, thicknesses in survey:
        for at, resistivity in enumerate(resistivities):
            lengths = [thicknesses[at], f"{sum(map(float, thicknesses[: at + 1])):.1f}"] if at < 3 else ["-", "-"]
            rows.append(["" if at else name, str(at + 1), resistivity, *lengths, lithologies[at]])
    return rows


def position_rows(survey):
    return [["Station", "Latitude", "Longitude"], *([name, *position] for name, position, _, _ in survey)]


def aquifer_rows(survey):
    headings = ["VES", "Latitude", "Longitude", "Aquifer resistivity (ohm-m)", "Aquifer thickness (m)"]
    return [headings, *([name, *position, rho[2], thick[2]] for name, position, rho, thick in survey)]


def paper(number, *tables, abstract=typeset.FILLER, pages_before=0):
    """A PDF about Omoku. Each table is its rows."""
    story = [
        typeset.heading(f"Geoelectric survey {number} of the aquifer at Omoku, Rivers State", 16),
        typeset.text(f"A. B. Okoro{'abcdefghijklmnopqrstuvwxyz'[number % 26]} and C. Eze"),
        typeset.text(f"Made-up Journal 3(1), 2021. DOI: 10.5555/made-up.{number}"),
        typeset.heading("Abstract"),
        typeset.text(abstract),
        typeset.heading("Introduction"),
        *typeset.filler(22 * pages_before),
    ]
    for place, rows in enumerate(tables, 1):
        story += [*typeset.filler(), typeset.text(f"Table {place}: What the soundings gave"), typeset.table(rows)]
    return typeset.typeset([*story, *typeset.filler()])


def report(*tables, cover=("Borehole siting report at Omoku, Rivers State", "Prepared by Test Geophysics, March 2024")):
    """A Word file. Each table is its rows, and any text among them is a paragraph."""
    document = docx.Document()
    document.add_heading(cover[0], 0)
    for line in cover[1:]:
        document.add_paragraph(line)
    document.add_heading("Introduction")
    for place, rows in enumerate(tables, 1):
        if isinstance(rows, str):
            document.add_paragraph(rows)
            continue
        if not any(isinstance(other, str) for other in tables):
            document.add_paragraph(f"Table {place}: What the soundings gave")
        grid = document.add_table(len(rows), len(rows[0]))
        for row, texts in zip(grid.rows, rows, strict=True):
            for cell, text in zip(row.cells, texts, strict=True):
                cell.text = text
    document.save(data := io.BytesIO())
    return data.getvalue()


def clean_document(number):
    """Its file's name and bytes: by turns a paper or a report, with layers or with aquifers alone."""
    survey = stations(number)
    tables = [aquifer_rows(survey)] if number % 4 > 1 else [position_rows(survey), long_rows(survey)]
    return (f"report {number}.docx", report(*tables)) if number % 2 else (f"paper {number}.pdf", paper(number, *tables))


def shelve(folder, documents):
    folder.mkdir(exist_ok=True)
    for name, data in documents:
        (folder / name).write_bytes(data)
    return folder


def differences(model, expected):
    """What was read otherwise than it is printed, and what was not read, each as a list of keys."""
    position = (model.location and model.location.position) or (None, None)
    read = {
        "resistivity_ohm_m": [float(layer.resistivity) for layer in model.layers] or None,
        "thickness_m": list(thicknesses_of(model.layers)) or None,
        "latitude": position[0],
        "longitude": position[1],
        "aquifer_ohm_m": model.aquifer and float(model.aquifer.resistivity),
        "page": model.page and int(model.page),
    }
    wrong = [key for key, value in read.items() if value and key in expected and value != _about(expected[key])]
    invented = [key for key in ("latitude", "aquifer_ohm_m", "resistivity_ohm_m") if read[key] and key not in expected]
    return wrong + invented, [key for key, value in read.items() if not value and expected.get(key)]


def _about(value):
    return pytest.approx(value, abs=2e-5)
