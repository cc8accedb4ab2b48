"""The best model for a number of layers, and the fewest layers that the readings support."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vescheck.earth.layers import LayerModel, Quantity
from vescheck.earth.limits import MAX_INVERTED_LAYERS
from vescheck.errors import InputError
from vescheck.progress import Progress
from vescheck.soundings.forward import Floats
from vescheck.soundings.model import Lock
from vescheck.soundings.observations import Observations
from vescheck.wording import count

MOST_AUTOMATIC_LAYERS = 7
_CLOSE_ENOUGH_PERCENT = 0.75
"""No field sounding is better than this, so a closer fit is no reason for another layer."""
_SIGNIFICANCE = 0.1


@dataclass(frozen=True, slots=True)
class Bound:
    """A parameter that stopped at a limit of the search, so its value is not a measurement."""

    quantity: Quantity
    layer: int
    upper: bool


@dataclass(frozen=True, slots=True)
class Fit:
    model: LayerModel
    rms_percent: float
    """RMS of (computed − observed)/observed over the readings used, as joined if they were."""
    raw_rms_percent: float
    """The same against the readings as measured. It differs only after joining."""
    computed_ohm_m: tuple[float, ...]
    """One for each reading used."""
    at_bounds: tuple[Bound, ...] = ()


def assess(observations: Observations, model: LayerModel, at_bounds: tuple[Bound, ...] = ()) -> Fit:
    """How well any model fits. Cheap enough to call on every move while a layer is dragged."""
    computed = observations.spread.curve(model)

    def rms_percent(observed: Floats) -> float:
        return 100 * math.sqrt(np.mean((np.array(computed) / observed - 1) ** 2))

    return Fit(model, rms_percent(observations.values), rms_percent(observations.raw), computed, at_bounds)


class Inversion:
    """Best fits to one set of readings under one set of locks. Each layer count is searched once."""

    def __init__(self, observations: Observations, locks: Sequence[Lock], progress: Progress) -> None:
        self.observations, self.locks = observations, locks
        self._progress = progress
        self._fits: dict[int, Fit] = {}
        self.fewest_layers = max((lock.layers_needed for lock in locks), default=1)
        self.most_layers = min(MAX_INVERTED_LAYERS, (observations.spacings + len(set(locks)) + 1) // 2)

    def fit(self, layers: int) -> Fit:
        if layers > self.most_layers:
            raise InputError(
                f"{count(self.observations.spacings, 'different spacing')} can fix at most "
                f"{count(self.most_layers, 'layer')}, not {layers}. Ask for fewer layers or add readings."
            )
        if layers not in self._fits:
            self._progress.step(f"Fitting {count(layers, 'layer')}")
            problem = self.observations.problem(layers, self.locks)
            vector = problem.best(problem.relative)
            bounds = tuple(Bound(*bound) for bound in problem.parameters.at_bounds(vector))
            self._fits[layers] = assess(self.observations, problem.parameters.model(vector), bounds)
        return self._fits[layers]

    def fit_if_possible(self, layers: int) -> Fit | None:
        return self.fit(layers) if self.fewest_layers <= layers <= self.most_layers else None

    def simplest(self) -> Fit:
        """The fewest layers that up to three more do not significantly improve on."""
        most = min(self.most_layers, max(MOST_AUTOMATIC_LAYERS, self.fewest_layers + 2))
        for layers in range(self.fewest_layers, most):
            fit = self.fit(layers)
            richer = range(layers + 1, min(layers + 3, most) + 1)
            if fit.rms_percent <= _CLOSE_ENOUGH_PERCENT or not any(
                self._improves(self.fit(more), fit) for more in richer
            ):
                return fit
        return self.fit(max(most, self.fewest_layers))

    def freedom(self, layers: int) -> int:
        """Readings to spare once the unknowns are fixed."""
        return len(self.observations.used) - (2 * layers - 1 - len(set(self.locks)))

    def _improves(self, richer: Fit, simpler: Fit) -> bool:
        freedom = self.freedom(richer.model.layer_count)
        added = richer.model.layer_count - simpler.model.layer_count
        left = min(1.0, (richer.rms_percent / simpler.rms_percent) ** 2)
        return freedom > 0 and chance_of_improvement(left, added, freedom) < _SIGNIFICANCE / added


def chance_of_improvement(left: float, added_layers: int, freedom: int) -> float:
    """The F-test's chance that needless layers leave no more than the share `left` of the squared misfit.

    Each layer adds two unknowns, so the incomplete beta function I(left; freedom/2, added) is a finite sum.
    """
    term = total = math.pow(left, freedom / 2)
    for index in range(1, added_layers):
        term *= (freedom / 2 + index - 1) / index * (1 - left)
        total += term
    return total
