"""The unknowns of an inversion: what the locks leave free, its bounds, and what is plausible beforehand."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from vescheck.earth.layers import LayerModel, Quantity
from vescheck.earth.limits import LAYER_LENGTH_M, LAYER_RESISTIVITY_OHM_M
from vescheck.errors import InputError
from vescheck.soundings.forward import Floats, Spread
from vescheck.soundings.model import Lock
from vescheck.wording import number

_RESISTIVITY_BOUND = 100.0
"""How far a layer may lie beyond the lowest and the highest reading, as a factor."""
_THINNEST, _THICKEST = 0.02, 2.0
"""Shares of the shortest and of the longest AB/2."""
_LOG_RESISTIVITY_SPREAD, _LOG_THICKNESS_SPREAD = 1.3, 1.0


class Parameters:
    """Maps vectors of free logarithms, ln ρ and then ln h, to models that obey every lock exactly.

    Between two known depths, the layers whose thickness is not locked share what room is left, in
    proportion to their exponentials. `centre` and `width` give a broad log-normal prior, which decides
    only what the readings do not.
    """

    def __init__(self, layers: int, locks: Sequence[Lock], spread: Spread, observed: Floats) -> None:
        self.layers = layers
        values = _locked_values(locks)
        self._locked = np.full(2 * layers - 1, np.nan)
        for (quantity, layer), value in values.items():
            if quantity != "depth":
                self._locked[layer - 1 + layers * (quantity == "thickness")] = value
        self._shared = self._share_depths({n: value for (kind, n), value in values.items() if kind == "depth"})
        self.free = np.flatnonzero(np.isnan(self._locked))

        shortest, longest = spread.ab2_m.min(), spread.ab2_m.max()
        log_observed = np.log(observed)
        bounds = observed.min() / _RESISTIVITY_BOUND, observed.max() * _RESISTIVITY_BOUND
        lowest, highest = np.log(np.clip(bounds, *_inside(LAYER_RESISTIVITY_OHM_M)))
        bounds = shortest * _THINNEST, longest * _THICKEST
        thinnest, thickest = np.log(np.clip(bounds, *_inside(LAYER_LENGTH_M)))
        ladder = shortest / 3 * (1.5 * longest / shortest) ** ((np.arange(layers - 1) + 0.7) / (layers - 0.6))

        def by_parameter(resistivity: float, thickness: float | Floats) -> Floats:
            both = np.empty(2 * layers - 1)
            both[:layers], both[layers:] = resistivity, thickness
            return both[self.free]

        self.lower, self.upper = by_parameter(lowest, thinnest), by_parameter(highest, thickest)
        self.centre = by_parameter(log_observed.mean(), np.log(np.diff(ladder, prepend=0)))
        self.width = by_parameter(math.hypot(_LOG_RESISTIVITY_SPREAD, log_observed.std()), _LOG_THICKNESS_SPREAD)

    def _share_depths(self, depths: dict[int, float]) -> list[tuple[list[int], float]]:
        """For each stretch between known depths, the columns that share it and the room that they have."""
        shared = []
        for (above, top), (layer, base) in pairwise([(0, 0.0), *sorted(depths.items())]):
            stretch = range(self.layers + above, self.layers + layer)
            columns = [column for column in stretch if np.isnan(self._locked[column])]
            room = base - top - float(np.nansum(self._locked[stretch]))
            if room < 2 * LAYER_LENGTH_M.low * len(columns) if columns else abs(room) > 1e-6 * base:
                raise InputError(
                    f"The base of layer {layer} is locked at {number(base)} m, which disagrees with the "
                    f"locks above it: they reach {number(base - room)} m. Change or remove one of them."
                )
            if columns:
                shared.append((columns, room))
        return shared

    def expand(self, vectors: Floats) -> tuple[Floats, Floats]:
        """Resistivities (models, n) and thicknesses (models, n − 1) of vectors (models, free)."""
        values = np.exp(vectors)
        if len(self.free) < len(self._locked):
            free, values = values, np.tile(self._locked, (len(vectors), 1))
            values[:, self.free] = free
        for columns, room in self._shared:
            shares = values[:, columns] / values[:, columns].sum(axis=1, keepdims=True)
            least = LAYER_LENGTH_M.low
            values[:, columns] = least + shares * (room - least * len(columns))
        return values[:, : self.layers], values[:, self.layers :]

    def free_slopes(self, slopes: Floats, thicknesses: Floats) -> Floats:
        """Turn derivatives by every ln ρ and ln h into derivatives by the free vector."""
        for columns, room in self._shared:
            shares = thicknesses[:, np.subtract(columns, self.layers), None] / room
            slopes[:, columns] -= shares * slopes[:, columns].sum(axis=1, keepdims=True)
        return slopes[:, self.free] if len(self.free) < len(self._locked) else slopes

    def vectors(self, resistivities: Floats, thicknesses: Floats) -> Floats:
        """The free vectors nearest to some models."""
        return np.clip(np.log(np.hstack([resistivities, thicknesses]))[:, self.free], self.lower, self.upper)

    def model(self, vector: Floats) -> LayerModel:
        resistivities, thicknesses = self.expand(vector[None])
        return LayerModel(tuple(resistivities[0].tolist()), tuple(thicknesses[0].tolist()))

    def at_bounds(self, vector: Floats) -> list[tuple[Quantity, int, bool]]:
        """The quantity, its layer, and whether the bound that it has reached is the upper one."""
        shared = {column for columns, _ in self._shared for column in columns}
        reached: list[tuple[Quantity, int, bool]] = []
        for column, value, low, high in zip(self.free.tolist(), vector, self.lower, self.upper, strict=True):
            if column not in shared and min(value - low, high - value) < 0.01:
                quantity: Quantity = "resistivity" if column < self.layers else "thickness"
                reached.append((quantity, column % self.layers + 1, bool(high - value < value - low)))
        return reached


def _inside(limits: tuple[float, float]) -> tuple[float, float]:
    """Limits that still hold after a logarithm and an exponential have rounded them."""
    return limits[0] * (1 + 1e-9), limits[1] * (1 - 1e-9)


def _locked_values(locks: Sequence[Lock]) -> dict[tuple[Quantity, int], float]:
    values: dict[tuple[Quantity, int], float] = {}
    for lock in locks:
        if values.setdefault((lock.quantity, lock.layer), lock.value) != lock.value:
            raise InputError(f"The {lock.quantity} of layer {lock.layer} is locked to two values. Keep one.")
    return values
