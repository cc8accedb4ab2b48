"""One sounding, written down in many awkward ways. A model wrote these sheets; none is from the field."""

import io
import math
from typing import NamedTuple

import openpyxl
from openpyxl.styles import Font


class Line(NamedTuple):
    ab2: float
    mn2: float
    rho: float

    @property
    def k(self):
        return math.pi * (self.ab2**2 - self.mn2**2) / (2 * self.mn2)

    @property
    def r(self):
        return self.rho / self.k


CURVE = [
    Line(*figures)
    for figures in (
        *((1, 0.25, 612.4), (2, 0.25, 488.1), (3, 0.25, 351.7), (4, 0.25, 262.9), (6, 0.25, 171.3)),
        *((6, 1, 176.8), (9, 1, 128.5), (15, 1, 131.2), (25, 1, 183.6), (40, 1, 270.4)),
        *((40, 5, 262.1), (65, 5, 398.7), (100, 5, 571.9)),
    )
]
OTHER = [line._replace(rho=round(line.rho * (0.4 + at / 9), 1)) for at, line in enumerate(CURVE)]
WENNER = [Line(1.5 * a, a / 2, rho) for a, rho in ((1, 310.5), (2, 244.2), (4, 150.8), (8, 121.3), (16, 168.9))]


class Awkward(NamedTuple):
    content: str | bytes
    curves: list
    """What the fit should be given, for each station. Empty if the file must be refused."""
    answers: dict = {}  # noqa: RUF012
    """The true answer to each question that is fair to ask."""


def lines(pattern, curve=CURVE):
    """The pattern may use `n`, `ab2`, `mn2`, `ab`, `mn`, `k`, `r`, `rho`, and `mv` for a current of 50 mA."""
    return "".join(
        pattern.format(n=n, ab=2 * x.ab2, mn=2 * (x.mn2 or 0), k=x.k, r=x.r, mv=50 * x.r, **x._asdict()) + "\n"
        for n, x in enumerate(curve, 1)
    )


def workbook(sheets, change=lambda book: None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(list(row))
    change(book)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def _by_mn(pattern, curve=CURVE):
    return {mn2: lines(pattern, [x for x in curve if x.mn2 == mn2]) for mn2 in dict.fromkeys(x.mn2 for x in curve)}


def _per_mn(value):
    spacings = dict.fromkeys(x.ab2 for x in CURVE)
    cells = {(x.ab2, x.mn2): value(x) for x in CURVE}
    return [[ab2, *(cells.get((ab2, mn2)) for mn2 in (0.25, 1, 5))] for ab2 in spacings]


def _strike_row_5(book):
    for cell in book.active[5]:
        cell.font = Font(strike=True)


def _merge_mn(book):
    for span in ("B2:B6", "B7:B11", "B12:B14"):
        book.active.merge_cells(span)


_PLAIN = [["AB/2", "MN/2", "Rho"], *CURVE]
_WITHOUT_FOURTH = CURVE[:3] + CURVE[4:]

SHEETS = {
    "a line of text at each change of MN": Awkward(
        "VES 4 Ikot Ekpene\nAB/2 (m),R (ohm),Rho (ohm-m)\n"
        + "".join(f"MN/2 = {mn2} m\n{rows}" for mn2, rows in _by_mn("{ab2},{r:.5g},{rho}").items()),
        [CURVE],
    ),
    "a phone message": Awkward(
        "Good evening sir, VES 2 readings\n" + lines("AB/2={ab2}, MN/2={mn2}, R={r:.5g}"), [CURVE]
    ),
    "forward and reverse resistances with their mean": Awkward(
        "AB/2,MN/2,K,R fwd,R rev,Mean R,App. Res\n" + lines("{ab2},{mn2},{k:.2f},{r:.4g},{r:.4g},{r:.4g},{rho}"),
        [CURVE],
    ),
    "two voltages and two currents": Awkward(
        "AB/2,MN/2,V1 (mV),I1 (mA),V2 (mV),I2 (mA),Rho\n" + lines("{ab2},{mn2},{mv:.5g},50,{mv:.5g},50,{rho}"), [CURVE]
    ),
    "a meter's range letter after each resistance": Awkward(
        "AB/2,MN/2,Resistance\n"
        + "".join(f"{x.ab2},{x.mn2},{f'{x.r:.5g}Ω' if x.r > 1 else f'{x.r * 1000:.5g}mΩ'}\n" for x in CURVE),
        [CURVE],
    ),
    "a dial reading and its multiplier": Awkward(
        "AB/2,MN/2,R,Multiplier\n"
        + "".join(f"{x.ab2},{x.mn2},{f'{x.r:.5g},1' if x.r > 1 else f'{x.r * 100:.5g},0.01'}\n" for x in CURVE),
        [CURVE],
        {"columns": "ab2,mn2,resistance,multiplier"},
    ),
    "Portuguese": Awkward(
        "SEV 03\nAB/2 (m);MN/2 (m);Coef. K;Corrente (mA);Tensão (mV);Resistividade aparente (ohm.m)\n"
        + lines("{ab2};{mn2};{k:.2f};50;{mv:.4f};{rho}").replace(".", ","),
        [CURVE],
    ),
    "Indonesian": Awkward(
        "No\tAB/2\tMN/2\tFaktor Geometri\tArus (mA)\tTegangan (mV)\tTahanan Jenis Semu\n"
        + lines("{n}\t{ab2}\t{mn2}\t{k:.2f}\t50\t{mv:.4f}\t{rho}"),
        [CURVE],
        {"columns": "skip,ab2,mn2,k,i,v,resistivity"},
    ),
    "a Terrameter's listing": Awkward(
        "ABEM Terrameter SAS 1000\nMode: Resistivity\nLayout: Schlumberger\n\n"
        "No.  AB/2  MN/2  I(mA)  Voltage(V)  Res.(ohm)  Error(%)  Stacks  App.R.(ohmm)\n"
        + "".join(
            f"{n}  {x.ab2}  {x.mn2}  50  {x.r / 20:.5g}  {x.r:.5g}  0.12  4  {x.rho}\n" for n, x in enumerate(CURVE, 1)
        ),
        [CURVE],
    ),
    "a row commented out": Awkward(
        "#AB/2 MN/2 rhoa\n" + lines("{ab2} {mn2} {rho}").replace("\n4 0.25", "\n#4 0.25"), [_WITHOUT_FOURTH]
    ),
    "a remark that the reading is no good": Awkward(
        "AB/2,MN/2,Rho,Remark\n" + lines("{ab2},{mn2},{rho},").replace("262.9,", "262.9,Poor contact - DISCARD"),
        [_WITHOUT_FOURTH],
    ),
    "a row struck through": Awkward(workbook({"VES 1": _PLAIN}, _strike_row_5), [_WITHOUT_FOURTH]),
    "MN in merged cells": Awkward(workbook({"Sheet1": _PLAIN}, _merge_mn), [CURVE]),
    "a resistance column for each MN": Awkward(
        workbook(
            {
                "Sheet1": [
                    [None, "Resistance (ohm)"],
                    ["AB/2 (m)", "MN/2=0.25", "MN/2=1", "MN/2=5"],
                    *_per_mn(lambda x: x.r),
                ]
            }
        ),
        [CURVE],
    ),
    "the fitted curve beside the field curve": Awkward(
        "AB/2,MN/2,Observed resistivity,Calculated resistivity,Misfit %\n"
        + "".join(f"{x.ab2},{x.mn2},{x.rho},{x.rho * 1.03:.1f},3\n" for x in CURVE),
        [CURVE],
    ),
    "stations headed only by villages": Awkward(
        "Apparent resistivity (ohm-m)\nAB/2,MN/2,Umuahia,Ohafia\n"
        + "".join(f"{x.ab2},{x.mn2},{x.rho},{y.rho}\n" for x, y in zip(CURVE, OTHER, strict=True)),
        [CURVE, OTHER],
        {"columns": "ab2,mn2,resistivity,resistivity"},
    ),
    "two soundings written from the widest spacing": Awkward(
        "AB/2,MN/2,Rho\n" + lines("{ab2},{mn2},{rho}", CURVE[::-1]) + "\n" + lines("{ab2},{mn2},{rho}", OTHER[::-1]),
        [CURVE[::-1], OTHER[::-1]],
    ),
    "stations sorted by spacing": Awkward(
        "VES,AB/2,MN/2,Rho\n"
        + "".join(f"A,{x.ab2},{x.mn2},{x.rho}\nB,{y.ab2},{y.mn2},{y.rho}\n" for x, y in zip(CURVE, OTHER, strict=True)),
        [CURVE, OTHER],
    ),
    "a page footer inside the table": Awkward(
        "S/N AB/2 MN/2 K R Rho\n"
        + lines("{n} {ab2} {mn2} {k:.2f} {r:.4g} {rho}").replace(
            "\n8 ", "\nPage 1 of 2\nAcme Geoservices Ltd 0803 555 0199\nS/N AB/2 MN/2 K R Rho\n8 "
        ),
        [CURVE],
    ),
    "an earthing report in feet": Awkward(
        "Soil resistivity test, Wenner method\nProbe spacing (ft),Probe depth (in),Meter reading (ohms),"
        "Soil resistivity (ohm-cm)\n"
        + "".join(f"{x.mn2 * 2 / 0.3048:.4f},6,{x.r:.5g},{x.rho * 100:.0f}\n" for x in WENNER),
        [WENNER],
        {"columns": "a,skip,resistance,resistivity", "length_unit": "ft"},
    ),
    "a Wenner traverse": Awkward(
        "Distance (m),a (m),Rho (ohm m)\n"
        + "".join(f"{x},{a},{100 + 7 * x + a}\n" for x in range(0, 60, 10) for a in (5, 10, 15)),
        [],
    ),
    "a Universal Sounding Format file": Awkward(
        "//USF: Universal Sounding Format\n//SOUNDINGS: 1\n//END\n/ARRAY: SCHLUMBERGER\n/SOUNDING_NAME: K7\n"
        "/POINTS: 13\n/END\nINDEX, SPACING, RESISTIVITY, MN\n" + lines("{n}, {ab2}, {rho}, {mn}") + "/END\n",
        [CURVE],
        {"ab": "half"},
    ),
    "resistivity in thousands": Awkward(
        "AB/2,MN/2,Rho (x1000 ohm-m)\n" + "".join(f"{x.ab2},{x.mn2},{x.rho / 1000:.4f}\n" for x in CURVE), []
    ),
    "both spacings in one cell": Awkward("AB/2 - MN/2,K,R\n" + lines("{ab2}/{mn2},{k:.3f},{r:.5g}"), []),
}
