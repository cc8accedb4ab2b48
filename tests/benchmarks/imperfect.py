"""Ranges and misfits on imperfect soundings, beside the released engine's on the same cases.

python -m tests.benchmarks.imperfect [tuning|held-out] [REPEATS], in a clone that holds the released commit.

"The aquifer's range" is the resistivity range, in the layer table, of whichever fitted layer lies at the middle of
the true aquifer (at 1.5 times its top, for a half-space). It is what a user who knew the depth to drill would tick.
An open end earns nothing: the truth must lie between the two figures.
"""

import io
import json
import os
import subprocess
import sys
import tarfile
import tempfile
from bisect import bisect_right
from dataclasses import asdict
from pathlib import Path

import numpy as np

from tests.support.imperfect import CONDITIONS, HELD_OUT, TUNING, cases

RELEASED = "0c90ec9"
ROOT = Path(__file__).parents[2]
SETS = {"tuning": (TUNING, 1), "held-out": (HELD_OUT, 60317)}
HEADINGS = ("aquifer held", "median width", "fits over 15%", "top held", "thin layer held", "false spikes", "found")


def results(core, soundings):
    """What the engine in the folder `core` makes of each sounding."""
    command = [sys.executable, Path(__file__).parents[1] / "support" / "engine.py"]
    given = json.dumps([asdict(sounding) for sounding in soundings])
    environment = dict(os.environ, PYTHONPATH=str(core), OPENBLAS_NUM_THREADS="1")
    return json.loads(subprocess.check_output(command, input=given, text=True, env=environment))


def released_results(soundings):
    archive = subprocess.check_output(["git", "archive", RELEASED, "core"], cwd=ROOT)
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder)
        return results(Path(folder) / "core", soundings)


def fitted_layer(result, truth, layer):
    """The index of the fitted layer at the middle of a true one."""
    top = truth.depths_to_top_m[layer - 1]
    base = (*truth.depths_to_base_m, 2 * top)[layer - 1]
    return bisect_right(result["bases"], (top + base) / 2)


def marks(case, result):
    """One figure for each of `HEADINGS`, or NaN where it does not apply."""

    def holds(layer):
        low, high = result["resistivity_ranges"][fitted_layer(result, case.truth, layer)]
        return low <= case.truth.resistivities_ohm_m[layer - 1] <= high

    aquifer, thin = case.earth.aquifer, case.earth.thin_conductor
    index = fitted_layer(result, case.truth, aquifer)
    low, high = result["resistivity_ranges"][index]
    shallowest, deepest = [(0, 0), *result["base_ranges"]][index]
    return (
        holds(aquifer),
        high / low,
        result["rms_percent"] > 15,
        shallowest <= case.truth.depths_to_top_m[aquifer - 1] <= deepest,
        holds(thin) if thin else np.nan,
        bool(set(result["spikes"]) - {case.bad_reading}),
        np.nan if case.bad_reading is None else case.bad_reading in result["spikes"],
    )


def summary(rows):
    cells = [f"{np.nansum(column):.0f}/{np.isfinite(column).sum()}" for column in rows.T]
    cells[1] = f"{np.median(rows[:, 1]):.2f}"
    return cells


def compare(every, ours, released):
    """Print the table, and return whether every target is met."""
    now, before = (np.array(list(map(marks, every, found)), dtype=float) for found in (ours, released))
    print(f"{'now (released)':16}", *(f"{heading:>18}" for heading in HEADINGS))
    met = now[:, 2].mean() <= 0.02
    for condition in (*CONDITIONS, "all"):
        chosen = [condition in (case.condition, "all") for case in every]
        pairs = zip(summary(now[chosen]), summary(before[chosen]), strict=True)
        print(f"{condition:16}", *(f"{f'{new} ({old})':>18}" for new, old in pairs))
        met &= now[chosen, 0].mean() >= 0.85
    return met and np.median(now[:, 1]) <= 1.2 * np.median(before[:, 1])


def main(name="held-out", repeats="10"):
    every = list(cases(*SETS[name], int(repeats)))
    soundings = [case.sounding for case in every]
    return int(not compare(every, results(ROOT / "core", soundings), released_results(soundings)))


if __name__ == "__main__":
    raise SystemExit(main(*sys.argv[1:]))
