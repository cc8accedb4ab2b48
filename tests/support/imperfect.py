"""Synthetic soundings with the faults that crews bring, over ground whose layers are known."""

from typing import NamedTuple

import numpy as np

from tests.support.earths import measured
from vescheck.earth.layers import LayerModel
from vescheck.soundings.sounding import Sounding

CONDITIONS = ("clean", "Wenner", "MN offsets", "one bad reading", "eight readings")
NOISE = 0.03

_SEGMENTS = {0.5: (1.5, 2, 3, 4.5, 7), 2: (7, 10, 15, 20, 30), 5: (30, 45, 65, 100), 20: (100, 140, 200, 300)}
AB2 = np.array([ab2 for spacings in _SEGMENTS.values() for ab2 in spacings], dtype=float)
MN2 = np.array([mn2 for mn2, spacings in _SEGMENTS.items() for _ in spacings], dtype=float)
SEGMENT = np.unique(MN2, return_inverse=True)[1]
EIGHT_AB2 = np.array([1.5, 3, 7, 15, 30, 65, 140, 300])
EIGHT_MN2 = np.array([0.5, 0.5, 0.5, 2, 2, 5, 10, 20])
_WENNER_A = np.geomspace(1, 200, 16)


class Earth(NamedTuple):
    resistivities: tuple[float, ...]
    thicknesses: tuple[float, ...]
    aquifer: int
    thin_conductor: int | None = None


TUNING = {
    "weathered basement": Earth((400, 60, 3000), (2, 18), 2),
    "laterite over basement": Earth((250, 900, 70, 5000), (1, 4, 20), 3),
    "clay over weathered rock": Earth((450, 30, 200, 8000), (1.2, 5, 22), 3, 2),
    "delta sand": Earth((150, 600, 2000, 300), (1.5, 7, 40), 3),
    "sand on salt water": Earth((300, 1200, 2), (3, 30), 2),
    "sand under a thin clay": Earth((200, 800, 20, 900, 100), (1.5, 8, 3, 45), 4, 3),
    "dune on brine": Earth((5000, 400, 0.5), (4, 22), 2),
    "sandstone under shale": Earth((300, 25, 500), (2, 20), 3),
    "two sands and salt": Earth((120, 40, 700, 15, 400, 3), (1, 3, 14, 4, 45), 5, 4),
    "clay on fresh granite": Earth((150, 500, 5, 120, 50000), (1, 3, 2, 20), 4, 3),
    "deep regolith": Earth((700, 110, 6000), (3, 30), 2),
    "ironstone cap": Earth((500, 2000, 150, 40, 2500), (0.8, 3, 8, 25), 4),
    "fractured rock under clay": Earth((200, 18, 350, 10000), (2, 4, 30), 3, 2),
    "coastal plain sand": Earth((600, 180, 1500, 120), (1, 5, 55), 3),
    "barrier island": Earth((900, 2500, 250, 1), (1, 4, 28), 3),
    "gravel between clays": Earth((90, 12, 450, 20), (2.5, 2.5, 35), 3, 2),
    "dry sand on sea water": Earth((8000, 700, 0.8), (2.5, 35), 2),
    "sand under thick clay": Earth((80, 250, 15, 300), (1, 3, 16), 4),
    "stacked sands": Earth((350, 1100, 30, 1400, 200, 8), (1.2, 6, 2.5, 35, 30), 4, 3),
    "swamp over quartzite": Earth((60, 3, 90, 30000), (1.5, 1.5, 18), 3, 2),
}
HELD_OUT = {
    "thin regolith on gneiss": Earth((320, 85, 4500), (1.5, 14), 2),
    "hardpan over saprolite": Earth((180, 1400, 55, 2000), (0.7, 3.5, 28), 3),
    "mottled clay over saprock": Earth((650, 22, 160, 12000), (1.8, 3.5, 26), 3, 2),
    "river terrace": Earth((110, 380, 1100, 60), (1.2, 6, 48), 3),
    "beach ridge": Earth((2200, 520, 1.5), (3.5, 26), 2),
    "confined sand": Earth((420, 1300, 14, 650, 45), (1, 6, 2, 50), 4, 3),
    "lake clay over sand": Earth((140, 9, 180), (2.2, 14), 3),
    "creek sands over brine": Earth((70, 260, 10, 330, 2), (1, 7, 2.5, 38), 4, 3),
    "six beds": Earth((260, 55, 900, 25, 600, 12), (0.9, 2.5, 11, 3, 55), 5, 4),
    "salt pan on schist": Earth((240, 4, 140, 40000), (2.2, 1.2, 24), 3, 2),
}
"""Nothing in the engine was chosen by its score on these. Once something is, they belong with `TUNING`."""


class Case(NamedTuple):
    condition: str
    earth: Earth
    truth: LayerModel
    sounding: Sounding
    bad_reading: int | None


def cases(earths, seed, repeats=3):
    """Each earth in each condition, `repeats` times. Every case varies its earth's values by about a fifth."""
    for repeat in range(repeats):
        for kind, earth in enumerate(earths.values()):
            for index, condition in enumerate(CONDITIONS):
                yield _case(condition, earth, np.random.default_rng([seed, repeat, kind, index]))


def _case(condition, earth, random):
    def varied(values):
        return tuple((values * random.lognormal(0, 0.2, len(values))).tolist())

    truth = LayerModel(varied(earth.resistivities), varied(earth.thicknesses))
    spreads = {"Wenner": (1.5 * _WENNER_A, _WENNER_A / 2), "eight readings": (EIGHT_AB2, EIGHT_MN2)}
    ab2, mn2 = spreads.get(condition, (AB2, MN2))
    factors, bad_reading = random.lognormal(0, NOISE, len(ab2)), None
    if condition == "MN offsets":
        steps = random.uniform(1.1, 1.16, len(_SEGMENTS)) ** random.choice([-1, 1], len(_SEGMENTS))
        levels = np.cumprod(steps)
        factors *= levels[SEGMENT] / random.choice(levels)
    if condition == "one bad reading":
        bad_reading = int(random.integers(len(ab2)))
        factors[bad_reading] *= random.uniform(1.5, 3) ** random.choice([-1, 1])
    array = "wenner" if condition == "Wenner" else "schlumberger"
    return Case(condition, earth, truth, measured(truth, ab2, mn2, factors, array), bad_reading)
