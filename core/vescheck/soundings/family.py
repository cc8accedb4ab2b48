"""The family of models that fit about as well as the best one, and what it says about the ground.

Each member is the best fit to the readings with fresh noise added, under a prior whose centre is itself
drawn from the prior ("randomise, then optimise"). Members that fit the real readings clearly worse than
the best model are dropped.
"""

import math
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from vescheck.earth.layers import LayerModel
from vescheck.earth.limits import MAX_INVERTED_LAYERS
from vescheck.earth.ranges import Range
from vescheck.progress import Progress
from vescheck.soundings.forward import Floats
from vescheck.soundings.inversion import FEWEST_SPARE_READINGS, Fit, Inversion
from vescheck.soundings.search import SEED, Heat, Problem, relative

_ALIKE = Heat(128, 8, 0.02)
_OTHER = Heat(48, 8, 0.02)
_EXTRA_LAYERS = (-1, 1, 2)
_TAIL = 0.035
_UNSEEN_OFFSETS = 0.04
"""The spread of offsets that is allowed for where segments do not overlap."""
_THIN_SHARE, _THINNING = 0.25, 2.0
_WARM = 0.7
_MOST_EXAMPLES = 24


@dataclass(frozen=True, slots=True)
class Members:
    """Models with one layer count: resistivities (models, n) and thicknesses (models, n − 1)."""

    resistivities: Floats
    thicknesses: Floats

    @classmethod
    def of(cls, model: LayerModel) -> "Members":
        return cls(np.array([model.resistivities_ohm_m], float), np.array([model.thicknesses_m], float))

    @property
    def layer_count(self) -> int:
        return int(self.resistivities.shape[1])

    @property
    def bases(self) -> Floats:
        return np.cumsum(self.thicknesses, axis=1)

    def rows(self, which: list[int]) -> "Members":
        return Members(self.resistivities[which], self.thicknesses[which])

    def at(self, depths_m: Floats) -> Floats:
        """Resistivities (models, depths)."""
        layers = (self.bases[..., None] <= depths_m).sum(axis=1)
        return np.take_along_axis(self.resistivities, layers, axis=1)

    def cut_at(self, cuts_m: Floats) -> "Members":
        """The ground of one model again for each row of depths, with a further boundary at each of them."""
        bases = np.sort(np.hstack([self.bases.repeat(len(cuts_m), axis=0), cuts_m]), axis=1)
        tops = np.column_stack([np.zeros(len(bases)), bases])
        return Members(self.at(tops.ravel()).reshape(tops.shape), np.diff(tops, axis=1))

    def bases_like(self, model: LayerModel) -> Floats:
        """Each member's boundaries (models, n − 1) that stand for those of a model with no more layers.

        They are the ones that group the member's layers most like the model's, in resistivity and then in depth.
        """
        layers = self.layer_count
        choices = np.array(list(combinations(range(layers - 1), model.layer_count - 1)), dtype=int)
        stands_for = (choices[..., None] < np.arange(layers)).sum(axis=1)
        unlike = np.log(self.resistivities)[:, None] - np.log(model.resistivities_ohm_m)[stands_for]
        bases = self.bases[:, choices]
        moved = np.log(bases / model.depths_to_base_m)
        chosen = (np.vecdot(unlike, unlike) + np.vecdot(moved, moved)).argmin(axis=1)
        like: Floats = bases[np.arange(len(bases)), chosen]
        return like


def central_ranges(values: Floats) -> list[Range]:
    """For each column of values (members, columns), the range of all but the few at either end."""
    ordered = np.sort(values, axis=0)
    cut = int(_TAIL * len(ordered))
    return list(map(Range, ordered[cut].tolist(), ordered[-1 - cut].tolist()))


def central_range(values: Floats) -> Range:
    return central_ranges(values.reshape(-1, 1))[0]


class Family:
    """`alike` has the best model's layer count. If that was not given, other counts take part too.

    `rivals` are the best fits that are as good as the best model or better, whose values every range must hold.
    """

    def __init__(self, inversion: Inversion, best: Fit, count_given: bool, progress: Progress) -> None:
        self._inversion, self._best = inversion, best
        layers = best.model.layer_count
        self.noise = inversion.noise(layers)
        self._freedom = max(inversion.freedom(layers), FEWEST_SPARE_READINGS)
        self._most_squares = inversion.most_squares(layers)
        is_unseen = any(segment.offset is None for segment in inversion.observations.segments[1:])
        self._offset_spread = max(inversion.offsets.spread, _UNSEEN_OFFSETS * is_unseen)

        progress.step("Finding the models that fit about as well")
        self.alike = self._sample(layers, _ALIKE)
        self.groups = [self.alike]
        for other in [] if count_given else [layers + extra for extra in _EXTRA_LAYERS]:
            progress.check()
            if self._may_fit(other):
                self.groups.append(self._sample(other, _OTHER))
        self.richer = [group for group in self.groups if group.layer_count > layers and len(group.resistivities)]
        one_more = None if count_given else inversion.fit_if_possible(layers + 1)
        self.rivals = [Members.of(fit.model) for fit in (best, one_more) if fit and fit.rms_percent <= best.rms_percent]

    def _may_fit(self, layers: int) -> bool:
        if layers > self._best.model.layer_count:
            return layers <= MAX_INVERTED_LAYERS
        return layers >= self._inversion.fewest_layers and self._inversion.solution(layers).squares < self._most_squares

    def _sample(self, layers: int, heat: Heat) -> Members:
        inversion, how_many = self._inversion, heat.starts
        problem = inversion.observations.problem(layers, inversion.locks, self._offset_spread)
        random = np.random.default_rng([SEED, layers])
        # The noise is itself estimated, which Student's t allows for.
        sizes = self.noise * np.sqrt(self._freedom / random.chisquare(self._freedom, (how_many, 1)))
        noise = sizes * _mirrored(random, how_many, len(problem.observed))
        centres = problem.centre + problem.width * _mirrored(random, how_many, len(problem.centre))
        starts = self._starts(problem, how_many, random)
        _thin_the_conductors(problem, starts, centres, random)
        vectors, _ = problem.descend(starts, relative, centres, self.noise**2, heat, noise)
        resistivities, thicknesses = problem.layers(vectors[problem.squares(vectors) <= self._most_squares])
        if layers == self._best.model.layer_count:
            own = Members.of(self._best.model)
            return Members(np.vstack([own.resistivities, resistivities]), np.vstack([own.thicknesses, thicknesses]))
        return Members(resistivities, thicknesses)

    def _starts(self, problem: Problem, how_many: int, random: np.random.Generator) -> Floats:
        """Some are scattered. The rest are the solution, cut at random depths if it has too few layers."""
        layers, warm = problem.parameters.layers, int(_WARM * how_many)
        solution = self._inversion.solution(min(layers, self._best.model.layer_count))
        shallowest, deepest = np.log([problem.spread.ab2_m.min() / 2, problem.spread.ab2_m.max() / 2])
        cuts = np.exp(random.uniform(shallowest, deepest, (warm, layers - solution.model.layer_count)))
        cut = Members.of(solution.model).cut_at(cuts)
        log_offsets = solution.log_offsets if len(solution.log_offsets) else 0.0
        warmed = problem.vectors(cut.resistivities, cut.thicknesses, log_offsets)
        return np.vstack([warmed, problem.starts(how_many - warm, random)])

    def resistivities_at(self, depths_m: Floats) -> Floats:
        """Every member's resistivity (members, depths)."""
        return np.vstack([group.at(depths_m) for group in self.groups])

    def examples(self) -> tuple[LayerModel, ...]:
        """Members from all through the family, enough to draw."""
        rows = [row for group in self.groups for row in zip(group.resistivities, group.thicknesses, strict=True)]
        return tuple(
            LayerModel(tuple(resistivities.tolist()), tuple(thicknesses.tolist()))
            for resistivities, thicknesses in rows[:: math.ceil(len(rows) / _MOST_EXAMPLES)]
        )


def _mirrored(random: np.random.Generator, rows: int, columns: int) -> Floats:
    """Normal draws in opposite pairs, so that a small sample is not lopsided."""
    draws = random.normal(size=(rows // 2, 1, columns))
    return np.concatenate([draws, -draws], axis=1).reshape(rows, columns)


def _thin_the_conductors(problem: Problem, starts: Floats, centres: Floats, random: np.random.Generator) -> None:
    """Have some members expect each buried low to be thinner and more conductive, as clay and brine are."""
    resistivities, _ = problem.layers(starts)
    inner = resistivities[:, 1:-1]
    is_low = (inner < resistivities[:, :-2]) & (inner < resistivities[:, 2:])
    shifts = np.zeros((len(starts), 2 * problem.parameters.layers - 1))
    layers = np.arange(1, problem.parameters.layers - 1)
    thinned = is_low & (random.random(inner.shape) < _THIN_SHARE)
    shifts[:, layers] = shifts[:, layers + problem.parameters.layers] = _THINNING * thinned
    free = problem.parameters.free
    centres[:, : len(free)] -= shifts[:, free]
    starts[:, : len(free)] -= random.random((len(starts), 1)) * shifts[:, free]
    np.clip(starts, problem.lower, problem.upper, out=starts)
