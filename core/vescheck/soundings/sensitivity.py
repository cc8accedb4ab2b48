"""Which changes to the ground would show in the readings, and which would pass unnoticed."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from vescheck.earth.layers import LayerModel
from vescheck.soundings.checks import DEPTH_PER_AB2
from vescheck.soundings.family import Members
from vescheck.soundings.forward import Floats, Spread

_NOTICEABLE = 4.0
"""A change of the curve is noticed when its squares add up to this many noise variances."""


@dataclass(frozen=True, slots=True)
class Sensitivity:
    spread: Spread
    noise: float

    def _curves(self, members: Members) -> Floats:
        return self.spread.curves(members.resistivities, members.thicknesses)

    def noticed(self, before: Members, after: Members) -> NDArray[np.bool_]:
        """For each model of `after`. `before` holds one model, or as many."""
        changes = np.log(self._curves(after) / self._curves(before))
        noticed: NDArray[np.bool_] = np.vecdot(changes, changes) > _NOTICEABLE * self.noise**2
        return noticed

    def noticed_resistivities(self, members: Members, index: int, values: Floats) -> NDArray[np.bool_]:
        """For each member, whether giving one layer (from 0) another resistivity would be noticed."""
        changed = members.resistivities.copy()
        changed[:, index] = values
        return self.noticed(members, Members(changed, members.thicknesses))

    def depth_reached_m(self, model: LayerModel) -> float:
        """The greatest depth, up to AB/3, below which a change of the ground would still show in the curve.

        The changes tried are halving and doubling all that lies beneath, and replacing it by uniform ground
        like that just above or like the end of the curve.
        """
        ab2_m = self.spread.ab2_m
        deepest = ab2_m.max() * DEPTH_PER_AB2
        boundaries = [base for base in model.depths_to_base_m if base < deepest]
        depths = np.append(np.geomspace(ab2_m.min() / 10, deepest, 60), boundaries)
        profile = Members.of(model)
        cut = profile.cut_at(depths[:, None])
        # A cut's own layer is the first beneath it, after the model's layers that begin above the cut.
        beneath = np.arange(cut.layer_count) > (profile.bases < depths[:, None]).sum(axis=1, keepdims=True)
        noticed = np.zeros(len(depths), dtype=bool)
        curve_end = self._curves(profile)[:, [ab2_m.argmax()]]
        for changed in (cut.resistivities / 2, cut.resistivities * 2, profile.at(0.999 * depths).T, curve_end):
            noticed |= self.noticed(profile, Members(np.where(beneath, changed, cut.resistivities), cut.thicknesses))
        return float(depths[noticed].max(initial=depths[0]))
