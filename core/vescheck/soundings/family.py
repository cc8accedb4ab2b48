"""The family of models that fit about as well as the best one, and what it says about the ground.

Each member is the best fit to the readings with fresh noise added, under a prior whose centre is itself
drawn from the prior ("randomise, then optimise"). Members that fit the real readings clearly worse than
the best model are dropped.
"""

import math
from dataclasses import dataclass

import numpy as np

from vescheck.earth.layers import LayerModel
from vescheck.earth.limits import MAX_INVERTED_LAYERS
from vescheck.earth.ranges import Range
from vescheck.progress import Progress
from vescheck.soundings.checks import DEPTH_PER_AB2
from vescheck.soundings.forward import Floats
from vescheck.soundings.inversion import Fit, Inversion
from vescheck.soundings.observations import Observations
from vescheck.soundings.search import SEED

LEAST_NOISE = 0.03
"""Real ground is never quite flat-layered, however smooth the curve."""
_MOST_NOISE = 0.3
_MEMBERS, _OTHER_MEMBERS, _STEPS = 160, 64, 10
_EXTRA_LAYERS = (-1, 1, 2, 3)
_TAIL = 0.035
_NOTICEABLE = 4.0
"""A change of the curve is noticed when its squares add up to this many noise variances."""


@dataclass(frozen=True, slots=True)
class Members:
    """Models with one layer count: resistivities (models, n) and thicknesses (models, n − 1)."""

    resistivities: Floats
    thicknesses: Floats

    def at(self, depths_m: Floats) -> Floats:
        """Resistivities (models, depths)."""
        layers = (np.cumsum(self.thicknesses, axis=1)[..., None] <= depths_m).sum(axis=1)
        return np.take_along_axis(self.resistivities, layers, axis=1)


def central_range(values: Floats) -> Range:
    ordered = np.sort(values, axis=None)
    cut = int(_TAIL * len(ordered))
    return Range(float(ordered[cut]), float(ordered[-1 - cut]))


class Family:
    """`alike` has the best model's layer count. If that was not given, other counts take part too."""

    def __init__(self, inversion: Inversion, best: Fit, count_given: bool, progress: Progress) -> None:
        self._inversion, self._best = inversion, best
        layers, readings = best.model.layer_count, len(inversion.observations.used)
        self._freedom = max(inversion.freedom(layers), 1)
        squares = readings * (best.rms_percent / 100) ** 2
        self.noise = min(max(math.sqrt(squares / self._freedom), LEAST_NOISE), _MOST_NOISE)
        unknowns = 2 * layers + 1
        self._most_squares = squares + self.noise**2 * (unknowns + 3 * math.sqrt(2 * unknowns))

        progress.step("Finding the models that fit about as well")
        self.alike = self._sample(layers, _MEMBERS)
        self.groups = [self.alike]
        for other in [] if count_given else [layers + extra for extra in _EXTRA_LAYERS]:
            progress.check()
            if inversion.fewest_layers <= other <= MAX_INVERTED_LAYERS:
                self.groups.append(self._sample(other, _OTHER_MEMBERS))

    def _sample(self, layers: int, how_many: int) -> Members:
        problem = self._inversion.observations.problem(layers, self._inversion.locks)
        parameters = problem.parameters
        random = np.random.default_rng([SEED, layers])
        # The noise is itself estimated, which Student's t allows for.
        freedom = max(self._freedom, 4)
        sizes = self.noise * np.sqrt(freedom / random.chisquare(freedom, (how_many, 1)))
        noise = sizes * _mirrored(random, how_many, len(problem.observed))
        centres = parameters.centre + parameters.width * _mirrored(random, how_many, len(parameters.free))

        def residuals(curves: Floats) -> tuple[Floats, Floats]:
            misses, scale = problem.relative(curves)
            return misses + noise, scale

        starts = problem.starts(how_many, random)
        if fit := self._inversion.fit_if_possible(layers):
            model = fit.model
            starts[: how_many // 2] = parameters.vectors(*_arrays(model))
        vectors, _ = problem.descend(starts, residuals, centres, self.noise**2, _STEPS)
        misses, _ = problem.relative(problem.curves(vectors))
        resistivities, thicknesses = parameters.expand(vectors[np.vecdot(misses, misses) <= self._most_squares])
        if layers == self._best.model.layer_count:
            own = _arrays(self._best.model)
            return Members(np.vstack([own[0], resistivities]), np.vstack([own[1], thicknesses]))
        return Members(resistivities, thicknesses)

    def resistivities_at(self, depths_m: Floats) -> Floats:
        """Every member's resistivity (members, depths)."""
        return np.vstack([group.at(depths_m) for group in self.groups])

    def models(self) -> tuple[LayerModel, ...]:
        return tuple(
            LayerModel(tuple(resistivities), tuple(thicknesses))
            for group in self.groups
            for resistivities, thicknesses in zip(group.resistivities.tolist(), group.thicknesses.tolist(), strict=True)
        )


def _mirrored(random: np.random.Generator, rows: int, columns: int) -> Floats:
    """Normal draws in opposite pairs, so that a small sample is not lopsided."""
    draws = random.normal(size=(rows // 2, 1, columns))
    return np.concatenate([draws, -draws], axis=1).reshape(rows, columns)


def _arrays(model: LayerModel) -> tuple[Floats, Floats]:
    return np.array([model.resistivities_ohm_m]), np.array([model.thicknesses_m])


def _noticed(observations: Observations, model: LayerModel, noise: float, changed: Members) -> list[bool]:
    spread = observations.spread
    changes = np.log(spread.curves(changed.resistivities, changed.thicknesses) / spread.curves(*_arrays(model)))
    return [bool(squares > _NOTICEABLE * noise**2) for squares in np.vecdot(changes, changes)]


def depth_reached_m(observations: Observations, model: LayerModel, noise: float) -> float:
    """The greatest depth, up to AB/3, below which a change of the ground would still show in the curve.

    The changes tried are halving and doubling all that lies beneath, and replacing it by uniform ground
    like that just above or like the end of the curve.
    """
    ab2_m = observations.spread.ab2_m
    deepest = ab2_m.max() * DEPTH_PER_AB2
    boundaries = [base for base in model.depths_to_base_m if base < deepest]
    depths = np.append(np.geomspace(ab2_m.min() / 10, deepest, 60), boundaries)
    bases = np.sort(np.column_stack([np.tile(model.depths_to_base_m, (len(depths), 1)), depths]), axis=1)
    tops = np.column_stack([np.zeros(len(depths)), bases])
    profile = Members(*_arrays(model))
    resistivities, beneath = profile.at(tops.ravel()).reshape(tops.shape), tops >= depths[:, None]
    noticed = np.zeros(len(depths), dtype=bool)
    curve_end = observations.spread.curves(*_arrays(model))[:, [ab2_m.argmax()]]
    for changed in (resistivities / 2, resistivities * 2, profile.at(0.999 * depths).T, curve_end):
        members = Members(np.where(beneath, changed, resistivities), np.diff(tops, axis=1))
        noticed |= _noticed(observations, model, noise, members)
    return float(depths[noticed].max(initial=depths[0]))


def open_ends(observations: Observations, model: LayerModel, noise: float) -> list[tuple[bool, bool]]:
    """For each layer, whether a tenth of its resistivity, and ten times it, would pass unnoticed."""
    resistivities, thicknesses = _arrays(model)
    tenfold = 10.0 ** np.eye(model.layer_count)
    thicknesses = np.repeat(thicknesses, model.layer_count, axis=0)
    lower = _noticed(observations, model, noise, Members(resistivities / tenfold, thicknesses))
    higher = _noticed(observations, model, noise, Members(resistivities * tenfold, thicknesses))
    return [(not low, not high) for low, high in zip(lower, higher, strict=True)]
