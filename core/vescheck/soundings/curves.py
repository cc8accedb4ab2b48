"""Any model's curve and misfit against one sounding, fast enough to follow a dragged layer."""

import math
from dataclasses import dataclass
from itertools import islice

import numpy as np

from vescheck.earth.layers import LayerModel
from vescheck.errors import InputError
from vescheck.soundings.checks import FieldCheck
from vescheck.soundings.forward import Floats, Spread
from vescheck.soundings.inversion import Fit, assess
from vescheck.soundings.observations import Observations, modelled_spacings
from vescheck.soundings.sounding import Sounding

_POINTS_A_DECADE = 24


@dataclass(frozen=True, slots=True)
class Line:
    ab2_m: tuple[float, ...]
    apparent_resistivity_ohm_m: tuple[float, ...]


class Curves:
    """Build one for a sounding and its check, and keep it while the model changes."""

    def __init__(self, sounding: Sounding, check: FieldCheck, joined: bool = False) -> None:
        if not check.used:
            raise InputError("The sounding has no reading in use, so no model can be compared with it.")
        self.observations = Observations(sounding, check.used, check.segments)
        if joined:
            self.observations.join()
        drawn = (*check.used, *check.discounted)
        ab2_m, mn2_m = modelled_spacings(sounding, drawn)
        stretches = [segment.readings for segment in check.segments] if mn2_m.any() else [drawn]
        masks = [np.isin(drawn, stretch) for stretch in stretches]
        pieces = [_fill(ab2_m[mask], mn2_m[mask]) for mask in masks if mask.any()]
        self._spacings = [tuple(dense.tolist()) for dense, _ in pieces]
        self._smooth = Spread(*np.hstack(pieces))

    def fit(self, model: LayerModel) -> Fit:
        return assess(self.observations, model)

    def lines(self, model: LayerModel) -> tuple[Line, ...]:
        """The smooth curve through the computed readings: one line for each known MN, else a single one."""
        values = iter(self._smooth.curve(model))
        return tuple(Line(ab2_m, tuple(islice(values, len(ab2_m)))) for ab2_m in self._spacings)


def _fill(ab2_m: Floats, mn2_m: Floats) -> Floats:
    """Closely spaced AB/2 and MN/2 (2, points) that run through the given ones."""
    order = np.argsort(ab2_m)
    points = 1 + math.ceil(_POINTS_A_DECADE * math.log10(ab2_m.max() / ab2_m.min()))
    dense = np.geomspace(ab2_m.min(), ab2_m.max(), points)
    return np.array([dense, np.interp(dense, ab2_m[order], mn2_m[order])])
