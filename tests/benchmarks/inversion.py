"""CPU time and misfit beside pyGIMLi on the Basiri soundings.

OPENBLAS_NUM_THREADS=1 OMP_NUM_THREADS=1 python -m tests.benchmarks.inversion, with VESCHECK_TEST_DATA set.
"""

import os
from pathlib import Path
from time import process_time

import numpy as np
from pygimli.physics.ves import VESManager

from tests.support.earths import basiri, sounding_of
from vescheck.progress import Progress
from vescheck.soundings.interpretation import interpret
from vescheck.soundings.inversion import Inversion, assess
from vescheck.soundings.observations import Observations


def race(ab2, values, published):
    """Seconds for pyGIMLi, our inversion and our whole interpretation; then the three misfits."""
    sounding, layers, clock = sounding_of(ab2, values), published.layer_count, [process_time()]
    manager = VESManager()
    manager.invert(values, np.full(len(ab2), 0.03), ab2=ab2, mn2=ab2 / 200, nLayers=layers, verbose=False)
    clock.append(process_time())
    observations = Observations(sounding, range(len(ab2)))
    fit = Inversion(observations, (), Progress()).fit(layers)
    clock.append(process_time())
    interpret(sounding)
    clock.append(process_time())
    theirs = 100 * np.sqrt(np.mean((np.array(manager.inv.response) / values - 1) ** 2))
    return *np.diff(clock), fit.rms_percent, theirs, assess(observations, published).rms_percent


if __name__ == "__main__":
    stations = [station[1:] for station in basiri(Path(os.environ["VESCHECK_TEST_DATA"]))]
    race(*stations[0])  # Neither side is charged for its imports.
    rows = np.array([race(*station) for station in stations])
    theirs, ours, whole = rows[:, :3].sum(axis=0)
    excess = (rows[:, 3] - rows[:, 4:].min(axis=1)).max()
    print(f"pyGIMLi {theirs:.2f} s; inversion {ours:.3f} s ({theirs / ours:.0f} times faster)")
    print(f"The whole analysis {whole:.2f} s ({theirs / whole:.1f} times faster)")
    print(f"Worst misfit against the better of pyGIMLi and the published model: {excess:+.2f} points")
    raise SystemExit(int(theirs < 30 * ours or theirs < 3 * whole or excess > 0))
