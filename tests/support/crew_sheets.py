"""More ways to write the soundings of `awkward_sheets`. A model wrote these sheets; none is from the field."""

from tests.support.awkward_sheets import CURVE, OTHER, WENNER, Awkward, Line, lines, workbook

_NO_MN = [line._replace(mn2=None) for line in CURVE]
_OTHER_NO_MN = [line._replace(mn2=None) for line in OTHER]
_OTHER_WENNER = [line._replace(rho=round(line.rho * 1.7 + 11 * at, 1)) for at, line in enumerate(WENNER)]
_WITHOUT_EIGHTH = CURVE[:7] + CURVE[8:]
_BAD_EIGHTH = [*CURVE[:7], Line(15, 1, 402.6), *CURVE[7:]]
_PAIRS = list(zip(CURVE, OTHER, strict=True))


def _tabbed(rows):
    """Each cell is padded with tabs to sixteen places, as in Notepad."""
    return "".join("".join(cell + "\t" * (2 - len(cell) // 8) for cell in row).rstrip() + "\n" for row in rows)


def _across(label, values, separator=","):
    return separator.join([label, *(f"{value:.5g}" for value in values)]) + "\n"


def _hide_old_column(book):
    book.active.column_dimensions["C"].hidden = True


def _flatten_row_10(book):
    book.active.row_dimensions[10].height = 0.1


def _mn_blocks():
    blocks = [[x for x in CURVE if x.mn2 == mn2] for mn2 in (0.25, 1, 5)]
    rows = [["MN/2 = 0.25 m", None, None, "MN/2 = 1 m", None, None, "MN/2 = 5 m"], ["AB/2", "Rho", None] * 3]
    for at in range(5):
        rows.append([cell for block in blocks if at < len(block) for cell in (block[at].ab2, block[at].rho, None)])
    return rows


SHEETS = {
    "a Hausa heading for resistivity, with volts noted as millivolts": Awkward(
        "Tashar 3, Dutse\nAB/2,MN/2,V,I,Sakamako\n"
        + "".join(f"{x.ab2},{x.mn2},{x.r * 0.08:.5g},80,{x.rho}\n" for x in CURVE),
        [CURVE],
        {"columns": "ab2,mn2,v,i,resistivity"},
    ),
    "an unheaded resistivity beside a resistance in milliohms": Awkward(
        "AB/2,MN/2,K,R,\n" + "".join(f"{x.ab2},{x.mn2},{x.k:.2f},{x.r * 1000:.0f},{x.rho}\n" for x in CURVE),
        [CURVE],
        {"columns": "ab2,mn2,k,resistance,resistivity"},
    ),
    "an unknown resistivity that is twice K·R, as MN holds halves": Awkward(
        "AB/2;MN;R (ohm);P.A.\n" + lines("{ab2};{mn2};{r:.5g};{rho}"),
        [CURVE],
        {"columns": "ab2,mn2,resistance,resistivity", "mn": "half"},
    ),
    "electrode pairs named C1C2 and P1P2, holding halves": Awkward(
        "Schlumberger VES, Otukpo\nC1C2 (m),P1P2 (m),Resistance (ohm)\n" + lines("{ab2},{mn2},{r:.5g}"),
        [CURVE],
        {"columns": "ab2,mn2,resistance", "ab": "half", "mn": "half"},
    ),
    "AB/2 beside a bare MN that holds halves, and only a resistance": Awkward(
        "AB/2 (m),MN (m),R (ohm)\n" + lines("{ab2},{mn2},{r:.5g}"), [CURVE], {"mn": "half"}
    ),
    "a status for every row": Awkward(
        "AB/2,MN/2,Rho,Status\n"
        + lines("{ab2},{mn2},{rho},accepted", _BAD_EIGHTH).replace("402.6,accepted", "402.6,void"),
        [CURVE],
        {"columns": "ab2,mn2,resistivity,exclude"},
    ),
    "a starred reading and its footnote": Awkward(
        "AB/2,MN/2,Rho\n" + lines("{ab2},{mn2},{rho}").replace("131.2", "131.2*") + "* cable leak, reading rejected\n",
        [_WITHOUT_EIGHTH],
    ),
    "a note under the table that rejects a spacing": Awkward(
        "AB/2,MN/2,Rho\n" + lines("{ab2},{mn2},{rho}") + "\nNB: ignore the reading at AB/2 = 15 m (fence)\n",
        [_WITHOUT_EIGHTH],
    ),
    "a weight of nought": Awkward(
        "AB/2 MN/2 Rhoa Weight\n" + lines("{ab2} {mn2} {rho} 1").replace("131.2 1", "131.2 0"),
        [_WITHOUT_EIGHTH],
        {"columns": "ab2,mn2,resistivity,use"},
    ),
    "tabs to sixteen places, with MN written only where it changes": Awkward(
        _tabbed(
            [
                ["AB/2 (m)", "MN/2", "Resistance", "Rho"],
                *(
                    [f"{x.ab2}", f"{x.mn2}" if at in (0, 5, 10) else "", f"{x.r:.7g}", f"{x.rho}"]
                    for at, x in enumerate(CURVE)
                ),
            ]
        ),
        [CURVE],
    ),
    "rows indented by a tab until the numbers grow": Awkward(
        "AB/2\tMN/2\tV (mV)\tI (mA)\n"
        + "".join(("\t" if x.ab2 < 10 else "") + f"{x.ab2}\t{x.mn2}\t{x.r * 20:.5g}\t20\n" for x in CURVE),
        [CURVE],
    ),
    "a short sounding, then one that starts where it ended": Awkward(
        "Borehole site\nAB/2,MN/2,Rho\n"
        + lines("{ab2},{mn2},{rho}", CURVE[:5])
        + "\nChief's compound\nAB/2,MN/2,Rho\n"
        + lines("{ab2},{mn2},{rho}", OTHER[5:]),
        [CURVE[:5], OTHER[5:]],
    ),
    "short Wenner soundings under ruled lines": Awkward(
        "Wenner\na (m)  Rho\n"
        + "----------\n".join(
            "".join(f"{x.mn2 * 2:g}  {x.rho}\n" for x in curve[:3]) for curve in (WENNER, _OTHER_WENNER)
        ),
        [WENNER[:3], _OTHER_WENNER[:3]],
    ),
    "a hidden column of old resistivities": Awkward(
        workbook(
            {"VES 1": [["AB/2", "MN/2", "App. Res.", "Hasil"], *([x.ab2, x.mn2, y.rho, x.rho] for x, y in _PAIRS)]},
            _hide_old_column,
        ),
        [CURVE],
        {"columns": "ab2,mn2,skip,resistivity"},
    ),
    "a row dragged shut": Awkward(
        workbook({"VES 1": [["Gboko"], ["AB/2", "MN/2", "Rho"], *_BAD_EIGHTH]}, _flatten_row_10), [CURVE]
    ),
    "a block for each MN, side by side": Awkward(workbook({"Field": _mn_blocks()}), [CURVE]),
    "three sheets, each in its own order and language": Awkward(
        workbook(
            {
                "Pt 1": [["Nisan", "Kadan", "Sakamako"], *CURVE],
                "Pt 2": [["Sakamako", "Lokaci", "Nisan", "Kadan"], *([x.rho, "am", x.ab2, x.mn2] for x in OTHER)],
                "Pt 3": [["AB/2", "MN/2", "Rho"], *CURVE],
            }
        ),
        [CURVE, OTHER, CURVE],
        {"Pt 1=columns": "ab2,mn2,resistivity", "Pt 2=columns": "resistivity,skip,ab2,mn2", "length_unit": "m"},
    ),
    "German": Awkward(
        "Geoelektrische Sondierung (Schlumberger)\nL/2 [m];a/2 [m];U [mV];I [mA];scheinb. spez. Widerstand [Ωm]\n"
        + lines("{ab2};{mn2};{mv:.4f};50;{rho}").replace(".", ","),
        [CURVE],
        {"columns": "ab2,mn2,v,i,resistivity"},
    ),
    "names below a heading that spans them": Awkward(
        "Schlumberger array\nAB/2 (m),Apparent resistivity (ohm-m),\n,Health post,Motor park\n"
        + "".join(f"{x.ab2},{x.rho},{y.rho}\n" for x, y in _PAIRS),
        [_NO_MN, _OTHER_NO_MN],
        {"columns": "ab2,resistivity,resistivity"},
    ),
    "a column headed Resistivity that holds V/I": Awkward(
        "AB/2,MN/2,K,V (mV),I (mA),Resistivity\n" + lines("{ab2},{mn2},{k:.2f},{mv:.5g},50,{r:.5g}"),
        [CURVE],
        {"columns": "ab2,mn2,k,v,i,resistance"},
    ),
    "electrodes in the order that they stand on the ground": Awkward(
        "Reading,xC1,xP1,xP2,xC2,U (mV),I (mA)\n"
        + "".join(
            f"{n},{200 - x.ab2},{200 - x.mn2},{200 + x.mn2},{200 + x.ab2},{x.r * 50:.5g},50\n"
            for n, x in enumerate(CURVE, 1)
        ),
        [CURVE],
        {"columns": "skip,xa,xm,xn,xb,v,i", "length_unit": "m"},
    ),
    "a 2D line by electrode number": Awkward(
        "Electrode spacing: 5 m\nA,B,M,N,Rho\n"
        + "".join(f"{a},{a + 3 * n},{a + n},{a + 2 * n},{90 + 7 * a + n}\n" for n in (1, 2, 3) for a in range(1, 8)),
        [],
    ),
    "a Schlumberger sheet turned on its side": Awkward(
        _across("AB/2 (m)", (x.ab2 for x in CURVE))
        + _across("MN/2 (m)", (x.mn2 for x in CURVE))
        + _across("K", (x.k for x in CURVE))
        + _across("R (ohm)", (x.r for x in CURVE)),
        [CURVE],
    ),
    "stations in rows under spacings that name their unit": Awkward(
        "Wenner soil resistivity (ohm-m)\nTower\t1m\t2m\t4m\t8m\t16m\tAverage\n"
        + "".join(
            _across(name, [*(x.rho for x in curve), sum(x.rho for x in curve) / 5], "\t")
            for name, curve in (("T14", WENNER), ("T15", _OTHER_WENNER))
        ),
        [WENNER, _OTHER_WENNER],
    ),
    "a blank form with its K filled in and noughts for results": Awkward(
        "VES No:\nS/N,AB/2,MN/2,K,R,Rho\n" + lines("{n},{ab2},{mn2},{k:.2f},,0"), []
    ),
    "a bare list of AB/2 and K": Awkward("Schlumberger\n" + lines("{ab2} {k:.2f}"), []),
}

ONLY_WARNED_OF = {
    "AB/2 beside a bare MN that holds halves, and only a resistance": "“MN (m)” was read as the full MN",
    "a note under the table that rejects a spacing": "“NB: ignore the reading at AB/2 = 15 m (fence)”",
    "a weight of nought": "“Weight” was not recognised",
    "a short sounding, then one that starts where it ended": "“Chief's compound” (above row 11)",
    "a hidden column of old resistivities": "“Hasil” was not recognised",
    "three sheets, each in its own order and language": "“Pt 2”: the numbers in rows 2 to 14 have no known headings",
}
"""The sheets that are not read as their crews meant, and the warning that tells the user where to look."""
