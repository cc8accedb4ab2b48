"""WinResist result files (.RST): a model, then the readings that it was fitted to."""

import re

from vescheck.earth.layers import WrittenLayer
from vescheck.errors import InputError
from vescheck.files.sheets.cells import number_in
from vescheck.files.sheets.contents import Contents, FieldSheet, StationModel
from vescheck.files.sheets.details import arrays_named
from vescheck.soundings.sounding import Array, Reading, Sounding
from vescheck.wording import quoted


def is_result(text: str) -> bool:
    return "thick+resis" in text[:1000].casefold()


def read_result(text: str) -> Contents:
    lines = [(number, line.strip(' \t,;"')) for number, line in enumerate(text.splitlines(), 1)]
    lines = [(number, line) for number, line in lines if line]
    start = next(index for index, (_, line) in enumerate(lines) if is_result(line))
    if start < 2 or not re.fullmatch(r"[1-9][0-9]?", lines[start - 1][1]):
        raise InputError("This WinResist result does not give its number of layers above the model.")
    count = int(lines[start - 1][1])
    name = lines[start - 2][1] if start > 2 else None
    model, rest = lines[start + 1 : start + 2 * count], lines[start + 2 * count :]
    if len(model) < 2 * count - 1 or (rest and "raw" not in rest[0][1].casefold()):
        raise InputError(f"This WinResist result does not hold the {count} layers that it announces.")
    figures = [_figures(*line)[0] for line in model]
    thicknesses = [*figures[: count - 1], None]
    layers = tuple(map(WrittenLayer, figures[count - 1 :], thicknesses))
    named = arrays_named([[lines[0][1]]])
    if named not in ({"schlumberger"}, {"wenner"}):
        warning = f"The readings were left out: {quoted(lines[0][1])} is not Schlumberger or Wenner."
        return Contents(models=(StationModel(name, layers),), warnings=(warning,))
    array: Array = "wenner" if "wenner" in named else "schlumberger"
    readings = []
    for number, line in rest[1:]:
        spacing, resistivity = map(float, _figures(number, line))
        ab2, mn2 = (1.5 * spacing, 0.5 * spacing) if array == "wenner" else (spacing, None)
        readings.append(Reading(ab2, mn2, resistivity, number))
    sheets = (FieldSheet(Sounding(name, array, tuple(readings))),) if readings else ()
    warnings = ("The distances were taken as the Wenner spacing a.",) if array == "wenner" and sheets else ()
    return Contents(sheets, (StationModel(name, layers),), warnings)


def _figures(number: int, line: str) -> tuple[str, str]:
    """A line's first two numbers. WinResist never groups thousands, so a comma is a decimal mark."""
    cells = line.replace(",", ".").split() if len(line.split()) > 1 else re.split("[;,]", line)
    first, second = (number_in(cell) for cell in [*cells, ""][:2])
    if not (first and second) or float(first.point) <= 0:
        raise InputError(f"Row {number}: {quoted(line)} is not a line of a WinResist result.")
    return first.point, second.point
