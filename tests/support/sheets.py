"""Field sheets computed from a known model."""

from vescheck.earth.layers import LayerModel
from vescheck.reports.field_sheet import spacings_m
from vescheck.soundings.forward import Spread

TRUTH = LayerModel((200, 2000, 150), (4, 30))
SPACINGS = spacings_m("schlumberger")


def sheet(model=TRUTH, separator=","):
    values = Spread(*zip(*SPACINGS, strict=True)).curve(model)
    rows = [("AB/2 (m)", "MN/2 (m)", "Apparent resistivity")]
    rows += [(f"{ab2:g}", f"{mn2:g}", f"{value:.5g}") for (ab2, mn2), value in zip(SPACINGS, values, strict=True)]
    return "\n".join(separator.join(row) for row in rows)
