"""What in a set of readings no layered ground can explain: single bad readings, and the offsets of MN segments.

A robust fit with more layers than most ground needs gives a curve. Near that curve the readings are jointly
normal: layers move them together, an offset moves a whole segment, and noise moves each alone. So each reading
can be predicted from the others, with a known uncertainty. Where readings are few that uncertainty is large,
and nothing is called a spike.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from vescheck.soundings.forward import Floats
from vescheck.soundings.model import FEWEST_SPACINGS
from vescheck.soundings.observations import Observations
from vescheck.soundings.search import SEED, USUAL_NOISE, Heat, robust

_LAYERS = 6
_HEATS = (Heat(24, 6, 0.01), Heat(4, 12, 0.005))
_LOOSE_OFFSETS = 0.15
_OFFSET_SPREADS = np.array([0.0, 0.04, 0.08, 0.16, 0.32, 0.64])
_EVIDENCE_FOR_OFFSETS = 1.5
"""How much likelier offsets must make the readings before they are believed, as a logarithm."""
_SPIKE_FACTOR, _SPIKE_DEVIATIONS = 1.25, 4.0
_AGREEING_FACTOR = 1.05
_MOST_SPIKES = 0.2
"""As a share of the readings. Any more are a poor sounding, which the misfit must show."""


@dataclass(frozen=True, slots=True)
class Screening:
    curve: Floats
    """The robust fit at each reading, without offsets."""
    spikes: dict[int, float]
    """By position in the sounding: the reading over what the others predict."""
    offset_spread: float
    """The standard deviation of the segments' log offsets. Zero if the readings show none."""


def screen(observations: Observations) -> Screening:
    problem = observations.problem(_LAYERS, offset_spread=_LOOSE_OFFSETS)
    vectors = problem.starts(_HEATS[0].starts, np.random.default_rng(SEED))
    for heat in _HEATS:
        vectors = problem.race(vectors, robust, USUAL_NOISE**2, heat)
    best = vectors[:1]
    slopes = np.empty((*best.shape, len(observations.used)))
    misses = -np.log(problem.linearised(best, slopes)[0])
    departures = misses + (best[0] - problem.centre) @ slopes[0]
    effects = slopes[0] * problem.width[:, None]
    noise = _noise(misses, effects)

    spikes = _spikes(observations, misses, departures, _covariance(effects, noise), noise)
    sound = np.array([position not in spikes for position in observations.used])
    of_layers = _covariance(effects[: len(problem.parameters.free), sound], noise)
    groups = observations.offsets(_LOOSE_OFFSETS).groups[:, sound]
    curve = problem.spread.curves(*problem.layers(best))[0]
    return Screening(curve, spikes, _offset_spread(departures[sound], of_layers, groups))


def _covariance(effects: Floats, noise: float) -> Floats:
    return effects.T @ effects + noise**2 * np.eye(effects.shape[1])


def _noise(misses: Floats, effects: Floats) -> float:
    """From the median miss, allowing for the share of the noise that the fit has taken up."""
    strengths = np.linalg.svd(effects, compute_uv=False) ** 2
    taken_up = float(np.sum(strengths / (strengths + USUAL_NOISE**2)))
    scatter = 1.4826 * float(np.median(np.abs(misses)))
    return max(USUAL_NOISE, scatter * math.sqrt(len(misses) / max(len(misses) - taken_up, 1)))


def _spikes(
    observations: Observations, misses: Floats, departures: Floats, covariance: Floats, noise: float
) -> dict[int, float]:
    """The worst first, so that its neighbours are then judged without it."""
    spikes: dict[int, float] = {}
    precision = np.linalg.inv(covariance)
    suspect = (np.abs(misses) > 2 * noise) & ~_confirmed(observations)
    for _ in range(min(int(_MOST_SPIKES * len(misses)), observations.spacings - FEWEST_SPACINGS)):
        certainty = np.where(suspect, precision.diagonal(), np.inf)
        pulls = precision @ departures
        surprises = pulls / certainty
        deviations = np.abs(pulls) / np.sqrt(certainty) * (np.abs(surprises) > math.log(_SPIKE_FACTOR))
        worst = int(deviations.argmax())
        if deviations[worst] < _SPIKE_DEVIATIONS:
            break
        spikes[observations.used[worst]] = math.exp(surprises[worst])
        precision = precision - np.outer(precision[worst], precision[worst]) / precision[worst, worst]
        suspect[worst] = False
    return spikes


def _confirmed(observations: Observations) -> NDArray[np.bool_]:
    """Whether another reading at the same AB/2 agrees with each. Two that agree are not a lone bad reading."""
    ab2_m, levels = observations.spread.ab2_m, np.log(observations.raw)
    agree = (ab2_m[:, None] == ab2_m) & (np.abs(levels[:, None] - levels) < math.log(_AGREEING_FACTOR))
    confirmed: NDArray[np.bool_] = agree.sum(axis=1) > 1
    return confirmed


def _offset_spread(departures: Floats, covariance: Floats, groups: Floats) -> float:
    """The spread under which the readings are likeliest."""
    if not len(groups):
        return 0.0
    weighted = np.linalg.solve(covariance, groups.T).T
    certainties, directions = np.linalg.eigh(weighted @ groups.T)
    pulls = (weighted @ departures) @ directions
    variances = _OFFSET_SPREADS[:, None] ** 2
    gains = 1 + variances * np.maximum(certainties, 0)
    evidence = (variances * pulls**2 / gains - np.log(gains)).sum(axis=1) / 2
    return float(_OFFSET_SPREADS[evidence.argmax()]) if evidence.max() > _EVIDENCE_FOR_OFFSETS else 0.0
