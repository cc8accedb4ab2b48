"""Workbooks whose sheets each leave something else unsaid, with the true answer to any question about each."""

from typing import NamedTuple

import pytest
from hypothesis import strategies as st

from tests.support.awkward_sheets import CURVE, WENNER, workbook

MOST_QUESTIONS = 20
_FOOT_M = 0.3048


class Unclear(NamedTuple):
    rows: list
    answers: dict
    curve: list


@st.composite
def _columns(draw, curve, metres):
    """Each is a heading, a role and its figures. The answers that they call for come second."""
    ab, mn = draw(st.sampled_from([("half", "half"), ("half", "full"), ("full", "full")]))
    ab_times, mn_times = ({"half": 1, "full": 2}[span] / metres for span in (ab, mn))
    form = draw(st.sampled_from(["spacings", "no MN", "electrodes"]))
    if form == "electrodes":
        sides = {"xa": lambda x: -x.ab2, "xb": lambda x: x.ab2, "xm": lambda x: -x.mn2, "xn": lambda x: x.mn2}
        columns = [(f"Peg {role}", role, [side(x) / metres for x in curve]) for role, side in sides.items()]
        ab = mn = "half"
    else:
        heading = draw(st.sampled_from(["AB", "L", "Jarak", "AB/2" if ab == "half" else "Full AB"]))
        columns = [(heading, "ab2" if ab == "half" else "ab", [x.ab2 * ab_times for x in curve])]
    if form == "spacings":
        heading = draw(st.sampled_from(["Kecil", "MN/2" if mn == "half" else "MN"]))
        columns.append((heading, "mn2" if mn == "half" else "mn", [x.mn2 * mn_times for x in curve]))
    if form != "no MN" and draw(st.booleans()):
        columns.append((draw(st.sampled_from(["Resistance", "Bacaan"])), "resistance", [x.r for x in curve]))
    else:
        columns.append((draw(st.sampled_from(["Rho", "Value"])), "resistivity", [x.rho for x in curve]))
    if draw(st.booleans()):
        columns.append(("No", "skip", list(range(1, len(curve) + 1))))
    return draw(st.permutations(columns)), {"ab": ab, "mn": mn}


@st.composite
def _sheet(draw):
    array, curve = draw(st.sampled_from([("schlumberger", CURVE), ("wenner", WENNER)]))
    unit, metres = draw(st.sampled_from([("m", 1), ("ft", _FOOT_M)]))
    columns, answers = draw(_columns(curve, metres))
    headings, roles, figures = zip(*columns, strict=True)
    title = [[f"{array} array" + (", lengths in feet" if unit == "ft" else "")], []]
    answers |= {"array": array, "length_unit": unit, "columns": ",".join(roles), "decimal_mark": "point"}
    return Unclear([*title, headings, *zip(*figures, strict=True)], answers, curve)


unclear_sheets = st.lists(_sheet(), min_size=1, max_size=3).map(
    lambda sheets: dict(zip(("East", "Site=2", "West end"), sheets, strict=False))
)


def save(sheets, path):
    path.write_bytes(workbook({name: sheet.rows for name, sheet in sheets.items()}))
    return path


def true_answer(sheets, part, option):
    return sheets[part or "East"].answers[option]


def assert_read_rightly(sheets, curves, warnings):
    """`curves` holds the AB/2 and resistivity of each reading. A sheet that was not read must be named."""
    unread = [name for name in sheets if any(f"“{name}”" in each and "not read" in each for each in warnings)]
    expected = [sheet.curve for name, sheet in sheets.items() if name not in unread]
    assert curves == [[pytest.approx((x.ab2, x.rho), rel=1e-3) for x in curve] for curve in expected]
