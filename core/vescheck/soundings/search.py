"""Damped least squares (Levenberg–Marquardt) on a whole batch of models at once."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from vescheck.soundings.forward import Floats, Spread
from vescheck.soundings.parameters import Parameters

SEED = 1912

Residuals = Callable[[Floats], tuple[Floats, Floats]]
"""From curves (models, readings) to their residuals and the residuals' derivatives by the curves."""

_LONGEST_STEP = 1.5
# Starts are thinned out as they descend: (how many go on, for how many steps at most).
_HEATS = ((32, 6), (10, 6), (3, 30))
_PRIOR_SHARE = 0.2
_LEAST_NOISE = 0.002


@dataclass(frozen=True, slots=True)
class Problem:
    """Minimise Σ residual² + weight · Σ ((x − centre)/width)² over the free vector x."""

    spread: Spread
    observed: Floats
    parameters: Parameters

    def relative(self, curves: Floats) -> tuple[Floats, Floats]:
        """The residuals of `rms_percent`."""
        return curves / self.observed - 1, 1 / self.observed[None]

    def robust(self, curves: Floats) -> tuple[Floats, Floats]:
        """Log residuals that count less and less beyond 5%, so that one bad reading cannot bend a curve."""
        scaled = np.log(curves / self.observed) / 0.05
        return 0.05 * np.arcsinh(scaled), 1 / (curves * np.hypot(1, scaled))

    def curves(self, vectors: Floats) -> Floats:
        return self.spread.curves(*self.parameters.expand(vectors))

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
        return self.parameters.vectors(np.exp(log_rho), np.diff(np.exp(edges[:, :-1]) / 2, prepend=0))

    def best(self, residuals: Residuals) -> Floats:
        """The best vector from many seeded starts.

        The prior's weight is a fifth of the variance left unexplained. That is enough to choose moderate
        layers from among equivalent ones, and fades away on clean data.
        """
        random = np.random.default_rng(SEED)
        vectors = self.starts(_HEATS[0][0], random)
        variance = 0.03**2
        for kept, steps in _HEATS:
            weight = _PRIOR_SHARE * max(variance, _LEAST_NOISE**2)
            vectors, costs = self.descend(vectors[:kept], residuals, self.parameters.centre, weight, steps)
            vectors = vectors[np.argsort(costs, kind="stable")]
            variance = float(np.mean(residuals(self.curves(vectors[:1]))[0] ** 2))
        best: Floats = vectors[0]
        return best

    def descend(
        self, vectors: Floats, residuals: Residuals, centres: Floats, weight: float, steps: int
    ) -> tuple[Floats, Floats]:
        """Improve every vector (models, free), each with its own damping. Returns them and their costs."""
        parameters = self.parameters
        pull = weight / parameters.width**2
        identity = np.eye(vectors.shape[1])
        stiffness = identity * pull

        def linearise(at: Floats) -> tuple[Floats, Floats, Floats]:
            resistivities, thicknesses = parameters.expand(at)
            curves, slopes = self.spread.curves_and_slopes(resistivities, thicknesses)
            misses, scale = residuals(curves)
            jacobian = parameters.free_slopes(slopes, thicknesses) * scale[:, None]
            offset = at - centres
            pulled = pull * offset
            cost = np.vecdot(misses, misses) + np.vecdot(pulled, offset)
            return cost, np.matvec(jacobian, misses) + pulled, jacobian @ jacobian.mT + stiffness

        vectors = vectors.copy()
        cost, gradient, hessian = linearise(vectors)
        damping = 0.1 * cost + 1e-12
        for _ in range(steps if vectors.size else 0):
            # A parameter pressed against its bound is held there, so that the others can still move.
            held = vectors == np.where(gradient > 0, parameters.lower, parameters.upper)
            damped = hessian + identity * (damping[:, None] + 1e9 * held)[:, None]
            step = np.linalg.solve(damped, gradient[..., None])[..., 0]
            if (np.vecdot(step, gradient) < 1e-4 * cost + 1e-14).all():
                break
            step /= np.maximum(np.abs(step).max(axis=1, keepdims=True) / _LONGEST_STEP, 1)
            trial = np.minimum(np.maximum(vectors - step, parameters.lower), parameters.upper)
            trial_cost, trial_gradient, trial_hessian = linearise(trial)
            better = trial_cost < cost
            np.copyto(cost, trial_cost, where=better)
            np.copyto(vectors, trial, where=better[:, None])
            np.copyto(gradient, trial_gradient, where=better[:, None])
            np.copyto(hessian, trial_hessian, where=better[:, None, None])
            damping = np.where(better, damping / 4, damping * 6) + 1e-12
        return vectors, cost
