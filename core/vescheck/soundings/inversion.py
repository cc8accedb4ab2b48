"""The best model for a number of layers, and the fewest layers that the readings support."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from vescheck.earth.layers import LayerModel, Quantity
from vescheck.earth.limits import MAX_INVERTED_LAYERS
from vescheck.errors import InputError
from vescheck.progress import Progress
from vescheck.soundings.forward import Floats
from vescheck.soundings.model import Lock
from vescheck.soundings.observations import Observations
from vescheck.soundings.search import POLISH, PRIOR_SHARE, ROUGH, THOROUGH, USUAL_NOISE, Heat
from vescheck.wording import count

MOST_AUTOMATIC_LAYERS = 7
_CLOSE_ENOUGH_PERCENT = 0.75
"""No field sounding is better than this, so a closer fit is no reason for another layer."""
_ALWAYS_TRIED = 5
"""A curve that doubles back twice gains little from any count below this."""
_SMALL_OFFSETS = (0.005, 0.01, 0.02, 0.04)
_FAIR_MISFIT = 2 * USUAL_NOISE
_MOST_NOISE = 0.3
FEWEST_SPARE_READINGS = 4
"""Fewer say next to nothing of the noise."""
_SIGNIFICANCE = 0.1
_USUAL_NOISE_READINGS = 6
"""What is known of noise beforehand counts for as much as this many spare readings."""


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


class Solution(NamedTuple):
    """The model that fits best when the segments are free to take their offsets."""

    model: LayerModel
    log_offsets: Floats
    """One for each segment, or none if the readings show no offsets."""
    squares: float
    """The sum of squared relative misses that the offsets leave, and what the offsets themselves cost."""


class Inversion:
    """Best fits to one set of readings under one set of locks. Each layer count is searched once."""

    def __init__(
        self, observations: Observations, locks: Sequence[Lock], progress: Progress, offset_spread: float = 0.0
    ) -> None:
        self.observations, self.locks = observations, locks
        self.offsets = observations.offsets(offset_spread)
        self._progress = progress
        self._fits: dict[int, Fit] = {}
        self._solutions: dict[int, Solution] = {}
        self.fewest_layers = max((lock.layers_needed for lock in locks), default=1)
        self._fixed_layers = min(MAX_INVERTED_LAYERS, (observations.spacings + len(set(locks)) + 1) // 2)

    def allows(self, layers: int) -> bool:
        """As many layers as the readings can fix, or one more if that many cannot follow the curve."""
        if layers != self._fixed_layers + 1 or layers > MAX_INVERTED_LAYERS:
            return layers <= self._fixed_layers
        return self.fewest_layers <= self._fixed_layers and self._misfit(self._fixed_layers) > _FAIR_MISFIT

    def _misfit(self, layers: int) -> float:
        return math.sqrt(self.solution(layers).squares / len(self.observations.used))

    def fit(self, layers: int) -> Fit:
        """The best fit, with offsets no larger than the readings demand.

        So it keeps as close to the readings as measured as it can, and still fits about as well as `solution`.
        """
        if layers not in self._fits:
            fit = self._search(layers, 0.0)
            for spread in (*_SMALL_OFFSETS, self.offsets.spread) if self.offsets.spread else ():
                if self.level(fit).squares <= self.most_squares(layers):
                    break
                fit = self._search(layers, spread, POLISH, near=(fit.model, self.solution(layers).model))
            self._fits[layers] = fit
        return self._fits[layers]

    def fit_if_possible(self, layers: int) -> Fit | None:
        return self.fit(layers) if self.fewest_layers <= layers and self.allows(layers) else None

    def solution(self, layers: int) -> Solution:
        if layers not in self._solutions:
            fit = self._search(layers, self.offsets.spread, ROUGH) if self.offsets.spread else self.fit(layers)
            self._solutions[layers] = self.level(fit)
        return self._solutions[layers]

    def level(self, fit: Fit) -> Solution:
        """Any fit, with the offsets that suit it best."""
        ratios = np.array(fit.computed_ohm_m) / self.observations.values
        _, squares = self.offsets.level(ratios, USUAL_NOISE)
        return Solution(fit.model, *self.offsets.level(ratios, math.sqrt(squares / len(ratios))))

    def _search(
        self, layers: int, offset_spread: float, heats: Sequence[Heat] = THOROUGH, near: Sequence[LayerModel] = ()
    ) -> Fit:
        if not self.allows(layers):
            raise InputError(
                f"{count(self.observations.spacings, 'different spacing')} can fix at most "
                f"{count(self._fixed_layers, 'layer')}, not {layers}. Ask for fewer layers or add readings."
            )
        self._progress.step(f"Fitting {count(layers, 'layer')}")
        # The search weakens its whole prior, which the offsets' part is narrowed to withstand.
        problem = self.observations.problem(layers, self.locks, offset_spread * math.sqrt(PRIOR_SHARE))
        vector = problem.best(heats, near)
        bounds = problem.parameters.at_bounds(vector[: len(problem.parameters.free)])
        return assess(self.observations, problem.model(vector), tuple(Bound(*bound) for bound in bounds))

    def simplest(self) -> Fit:
        """The fewest layers that more do not significantly improve on."""
        most = min(self._fixed_layers + 1, max(MOST_AUTOMATIC_LAYERS, self.fewest_layers + 2))
        if not self.allows(most):
            most -= 1
        for layers in range(self.fewest_layers, most):
            misfit = self._misfit(layers)
            further = 2 if misfit < _FAIR_MISFIT else 3
            richer = range(layers + 1, min(max(layers + further, _ALWAYS_TRIED), most) + 1)
            if 100 * misfit <= _CLOSE_ENOUGH_PERCENT or not any(self._improves(more, layers) for more in richer):
                return self.fit(layers)
        return self.fit(max(most, self.fewest_layers))

    def noise(self, layers: int) -> float:
        """The readings' scatter about the solution, as a share of each."""
        scatter = math.sqrt(self.solution(layers).squares / max(self.freedom(layers), 1))
        return min(max(scatter, USUAL_NOISE), _MOST_NOISE)

    def most_squares(self, layers: int) -> float:
        """The sum of squares up to which a model fits about as well as the solution."""
        unknowns = 2 * layers + 1
        return self.solution(layers).squares + self.noise(layers) ** 2 * (unknowns + 3 * math.sqrt(2 * unknowns))

    def freedom(self, layers: int) -> int:
        """Readings to spare once the unknowns are fixed."""
        return max(len(self.observations.used) - (2 * layers - 1 - len(set(self.locks))), 0)

    def _improves(self, richer: int, simpler: int) -> bool:
        """Against the richer fit's own scatter or, since few readings say little of that, the usual noise too."""
        after, before = self.solution(richer).squares, self.solution(simpler).squares
        added = richer - simpler

        def is_significant(borrowed: int) -> bool:
            freedom, squares = self.freedom(richer) + borrowed, borrowed * USUAL_NOISE**2
            left = min(1.0, (after + squares) / (before + squares))
            return freedom > 0 and chance_of_improvement(left, added, freedom) < _SIGNIFICANCE / added

        if self.freedom(richer) < FEWEST_SPARE_READINGS:
            # The F-test would then pass almost nothing. Each unknown must instead pay for itself, as Akaike has it.
            return before - after > 4 * added * self.noise(richer) ** 2
        return is_significant(0) or is_significant(_USUAL_NOISE_READINGS)


def chance_of_improvement(left: float, added_layers: int, freedom: int) -> float:
    """The F-test's chance that needless layers leave no more than the share `left` of the squared misfit.

    Each layer adds two unknowns, so the incomplete beta function I(left; freedom/2, added) is a finite sum.
    """
    term = total = math.pow(left, freedom / 2)
    for index in range(1, added_layers):
        term *= (freedom / 2 + index - 1) / index * (1 - left)
        total += term
    return total
