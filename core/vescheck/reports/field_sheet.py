"""A blank sheet to print and take to the field."""

from datetime import datetime

from vescheck.reports.document import Block, Heading, Line, Paragraph, TableBlock
from vescheck.reports.paper import Printable
from vescheck.soundings.sounding import Array, geometric_factor

_SCHLUMBERGER_AB2_BY_MN2_M = {
    0.5: (1.5, 2, 3, 4, 6, 8, 10),
    2: (8, 10, 15, 20, 30, 40),
    8: (30, 40, 60, 80, 100),
    20: (80, 100, 150, 200, 300),
}
_WENNER_A_M = (1, 1.5, 2, 3, 4, 6, 8, 10, 15, 20, 30, 40, 60, 80, 100, 150, 200)
_ROOM = "\N{NO-BREAK SPACE}"


def spacings_m(array: Array) -> list[tuple[float, float]]:
    """AB/2 and MN/2, with two readings repeated at each change of MN."""
    if array == "wenner":
        return [(1.5 * a, 0.5 * a) for a in _WENNER_A_M]
    return [(ab2, mn2) for mn2, lengths in _SCHLUMBERGER_AB2_BY_MN2_M.items() for ab2 in lengths]


def field_sheet(array: Array, made_at: datetime) -> Printable:
    title = f"{array.capitalize()} sounding: field sheet"
    header = ("AB/2 (m)", "MN/2 (m)", "K (m)", "V (mV)", "I (mA)", "R (Ω)", "ρa = K·R (Ω·m)", "Remarks")
    rows: list[list[Line]] = [
        [[f"{ab2:g}"], [f"{mn2:g}"], [f"{geometric_factor(ab2, mn2):.2f}"], *[[_ROOM * 10]] * 4, [_ROOM * 16]]
        for ab2, mn2 in spacings_m(array)
    ]
    blanks = (("Site and point", "Date and crew"), ("Position (WGS 84)", "Elevation, bearing"))
    details: list[list[Line]] = [[[left], [_ROOM * 30], [right], [_ROOM * 30]] for left, right in blanks]
    advice = "Plot each reading as you go, and repeat any that leaves the curve or rises faster than 45°."
    blocks: list[Block] = [
        Heading(title, 1),
        TableBlock((), details),
        TableBlock(header, rows, numeric=frozenset({0, 1, 2})),
        Paragraph([advice]),
    ]
    return Printable(title, blocks, made_at)
