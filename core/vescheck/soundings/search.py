"""Damped least squares (Levenberg–Marquardt) on a whole batch of models at once."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from vescheck.earth.layers import LayerModel
from vescheck.soundings.forward import Floats, Spread
from vescheck.soundings.parameters import Parameters

SEED = 1912
USUAL_NOISE = 0.03
"""Real ground is never quite flat-layered, however smooth the curve."""

Residuals = Callable[[Floats], tuple[Floats, Floats]]
"""From computed over observed (models, readings) to residuals, and their derivatives by that ratio's logarithm."""

_LONGEST_STEP = 1.5
_LARGEST_LOG_OFFSET = 5.0
PRIOR_SHARE = 0.2
_LEAST_NOISE = 0.002
_ROBUST_KNEE = 0.05


class Heat(NamedTuple):
    """One round of a search. Only the best starts go on to the next."""

    starts: int
    steps: int
    tolerance: float
    """A model has converged when its next step promises less than this share of its cost."""


THOROUGH = (Heat(32, 5, 0.01), Heat(8, 5, 0.003), Heat(2, 30, 0.0003))
ROUGH = (Heat(20, 5, 0.02), Heat(3, 10, 0.005))
"""Enough to compare layer counts."""
SIMPLE = (Heat(6, 5, 0.01), Heat(2, 5, 0.003), Heat(1, 30, 0.0003))
"""One or two layers leave few wrong ways to fit."""
POLISH = (Heat(2, 20, 0.001),)


class Offsets(NamedTuple):
    """Groups of readings that may each be out by one unknown factor."""

    groups: Floats
    """(groups, readings): 1 where the reading belongs to the group."""
    spread: float
    """The standard deviation expected of the factors' logarithms."""

    def level(self, ratios: Floats, noise: float) -> tuple[Floats, float]:
        """The likeliest log offsets for one curve's ratios, and its sum of squares with them, their own included."""
        pull = (noise / self.spread) ** 2 if self.spread else 0.0
        log_offsets = -(self.groups @ np.log(ratios)) / (self.groups.sum(axis=1) + pull)
        misses = ratios * np.exp(log_offsets @ self.groups) - 1
        return log_offsets, float(misses @ misses + pull * log_offsets @ log_offsets)


def relative(ratios: Floats) -> tuple[Floats, Floats]:
    """The residuals of `rms_percent`."""
    return ratios - 1, ratios


def robust(ratios: Floats) -> tuple[Floats, Floats]:
    """Log residuals that count less and less beyond 5%, so that one bad reading cannot bend a curve."""
    scaled = np.log(ratios) / _ROBUST_KNEE
    return _ROBUST_KNEE * np.arcsinh(scaled), 1 / np.hypot(1, scaled)


class Problem:
    """Minimise Σ residual² + weight · Σ ((x − centre)/width)² over a vector x.

    A vector holds the free parameters of the layers, and then the logarithm of each offset.
    """

    def __init__(self, spread: Spread, observed: Floats, parameters: Parameters, offsets: Offsets) -> None:
        self.spread, self.observed, self.parameters = spread, observed, parameters
        self._groups, self._free = offsets.groups, len(parameters.free)
        each = np.ones(len(offsets.groups))
        self.lower: Floats = np.concatenate([parameters.lower, -_LARGEST_LOG_OFFSET * each])
        self.upper: Floats = np.concatenate([parameters.upper, _LARGEST_LOG_OFFSET * each])
        self.centre: Floats = np.concatenate([parameters.centre, 0 * each])
        self.width: Floats = np.concatenate([parameters.width, offsets.spread * each])

    def layers(self, vectors: Floats) -> tuple[Floats, Floats]:
        """Resistivities (models, n) and thicknesses (models, n − 1)."""
        return self.parameters.expand(vectors[:, : self._free])

    def log_offsets(self, vectors: Floats) -> Floats:
        return vectors[..., self._free :]

    def model(self, vector: Floats) -> LayerModel:
        return self.parameters.model(vector[: self._free])

    def vectors(self, resistivities: Floats, thicknesses: Floats, log_offsets: Floats | float = 0.0) -> Floats:
        """The vectors nearest to some models."""
        vectors = np.empty((len(resistivities), len(self.centre)))
        vectors[:, : self._free] = self.parameters.vectors(resistivities, thicknesses)
        vectors[:, self._free :] = log_offsets
        return vectors

    def ratios(self, vectors: Floats) -> Floats:
        """Computed over observed (models, readings), offsets included."""
        return self._ratios(vectors, self.spread.curves(*self.layers(vectors)))

    def squares(self, vectors: Floats) -> Floats:
        """Each model's sum of squared relative misses."""
        misses = self.ratios(vectors) - 1
        squares: Floats = np.vecdot(misses, misses)
        return squares

    def linearised(self, vectors: Floats, slopes: Floats) -> Floats:
        """Returns the ratios, and fills `slopes` (models, unknowns, readings) with their logarithms' derivatives."""
        resistivities, thicknesses = self.layers(vectors)
        curves, by_layers = self.spread.curves_and_slopes(resistivities, thicknesses)
        np.divide(self.parameters.free_slopes(by_layers, thicknesses), curves[:, None], out=slopes[:, : self._free])
        slopes[:, self._free :] = self._groups
        return self._ratios(vectors, curves)

    def _ratios(self, vectors: Floats, curves: Floats) -> Floats:
        ratios = curves / self.observed
        if len(self._groups):
            ratios *= np.exp(self.log_offsets(vectors) @ self._groups)
        return ratios

    def starts(self, how_many: int, random: np.random.Generator) -> Floats:
        """Boundaries scattered through the spread's depths, with resistivities that exaggerate the curve."""
        layers = self.parameters.layers
        order = np.argsort(self.spread.ab2_m, kind="stable")
        log_ab2, log_observed = np.log(self.spread.ab2_m[order]), np.log(self.observed[order])
        steps = 0.15 + random.exponential(size=(how_many, layers))
        edges = np.cumsum(steps, axis=1) / steps.sum(axis=1, keepdims=True)
        edges = log_ab2[0] - 0.5 + edges * (log_ab2[-1] - log_ab2[0] + 0.5)
        seen_at = edges.copy()
        seen_at[:, 0] = log_ab2[0]
        log_rho = np.interp(seen_at, log_ab2, log_observed)
        log_rho[:, 1:] += random.uniform(0, 1, (how_many, layers - 1)) * np.diff(log_rho)
        log_rho[:, 1:] += random.normal(0, 0.3, (how_many, layers - 1))
        return self.vectors(np.exp(log_rho), np.diff(np.exp(edges[:, :-1]) / 2, prepend=0))

    def best(self, heats: Sequence[Heat] = THOROUGH, near: Sequence[LayerModel] = ()) -> Floats:
        """The best vector from many seeded starts, or else from the models that it should be `near`.

        The prior's weight is a fifth of the variance left unexplained. That is enough to choose moderate
        layers from among equivalent ones, and fades away on clean data.
        """
        if near:
            resistivities = np.array([model.resistivities_ohm_m for model in near])
            vectors = self.vectors(resistivities, np.array([model.thicknesses_m for model in near]))
        else:
            heats = SIMPLE if self.parameters.layers <= 2 else heats
            vectors = self.starts(heats[0].starts, np.random.default_rng(SEED))
        variance = USUAL_NOISE**2
        for heat in heats:
            if heat is not heats[0]:
                variance = float(self.squares(vectors[:1])[0]) / len(self.observed)
            vectors = self.race(vectors, relative, PRIOR_SHARE * max(variance, _LEAST_NOISE**2), heat)
        best: Floats = vectors[0]
        return best

    def race(self, vectors: Floats, residuals: Residuals, weight: float, heat: Heat) -> Floats:
        """The first of the vectors, improved and sorted with the best first."""
        entrants = vectors[: heat.starts]
        improved, costs = self.descend(entrants, residuals, self.centre, weight, heat)
        return improved[np.argsort(costs, kind="stable")]

    def descend(
        self,
        vectors: Floats,
        residuals: Residuals,
        centres: Floats,
        weight: float,
        heat: Heat,
        noise: Floats | float = 0.0,
    ) -> tuple[Floats, Floats]:
        """Improve every vector (models, unknowns), each with its own damping. Returns them and their costs.

        `centres` and the `noise` that is added to the residuals may differ from model to model.
        """
        (models, unknowns), readings = vectors.shape, len(self.observed)
        stiffness = weight**0.5 / self.width
        # A row for each unknown's derivatives and one for the residuals; a column for each reading and each prior.
        system = np.zeros((models, unknowns + 1, readings + unknowns))
        system[:, :-1, readings:] = np.diag(stiffness)
        aims = np.empty((models, readings + unknowns))
        aims[:, :readings], aims[:, readings:] = -noise, centres * stiffness

        def normal_equations(at: Floats, aims: Floats) -> Floats:
            """The Hessian, bordered by the gradient, with the cost in the corner."""
            rows = system[: len(at)]
            slopes = rows[:, :-1, :readings]
            rows[:, -1, :readings], scale = residuals(self.linearised(at, slopes))
            slopes *= scale[:, None]
            rows[:, -1, readings:] = at * stiffness
            rows[:, -1] -= aims
            return rows @ rows.mT

        found, costs = vectors.copy(), np.empty(models)
        moving, at, normal = np.arange(models), vectors.copy(), normal_equations(vectors, aims)
        damping = 0.1 * normal[:, -1, -1] + 1e-12
        for _ in range(heat.steps if unknowns else 0):
            step = self._step(at, normal, damping)
            going = np.vecdot(step, normal[:, -1, :-1]) > heat.tolerance * normal[:, -1, -1] + 1e-14
            if 2 * np.count_nonzero(going) <= len(going):
                found[moving], costs[moving] = at, normal[:, -1, -1]
                moving, at, normal, damping, step, aims = (
                    each[going] for each in (moving, at, normal, damping, step, aims)
                )
                if not len(moving):
                    break
            step /= np.maximum(np.abs(step).max(axis=1, keepdims=True) / _LONGEST_STEP, 1)
            trial = np.minimum(np.maximum(at - step, self.lower), self.upper)
            trial_normal = normal_equations(trial, aims)
            better = trial_normal[:, -1, -1] < normal[:, -1, -1]
            np.copyto(at, trial, where=better[:, None])
            np.copyto(normal, trial_normal, where=better[:, None, None])
            damping *= np.where(better, 0.25, 6.0)
        found[moving], costs[moving] = at, normal[:, -1, -1]
        return found, costs

    def _step(self, at: Floats, normal: Floats, damping: Floats) -> Floats:
        """What to subtract. A parameter pressed against its bound is held there, so that the others can still move."""
        gradient, hessian = normal[:, -1, :-1], normal[:, :-1, :-1].copy()
        held = at == np.where(gradient > 0, self.lower, self.upper)
        diagonal = hessian.reshape(len(at), -1)[:, :: at.shape[1] + 1]
        diagonal += np.where(held, 1e12, damping[:, None])
        return np.linalg.solve(hessian, gradient[..., None])[..., 0].astype(float, copy=False)
