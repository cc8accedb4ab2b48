"""A check by town or position against one by station, and completion against typing.

python run.py benchmark places
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from statistics import median

from tests.support.generated import TODAY
from vescheck.app.library import Library
from vescheck.app.snapshots.bundled import open_bundled
from vescheck.reports.as_json import answer_json

RUNS, QUESTIONS, TARGET = 15, 400, 1.5
KEYSTROKE_MS = 100
"""120 words a minute."""
COMMANDS = {
    "station": ("--station", "BMGS Bori Field"),
    "town": ("--area", "Port Harcourt"),
    "position": ("--at", "7.40, 3.95"),
}


def milliseconds(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return (time.perf_counter() - start) * 1000


def report(title, times):
    print(title)
    for name, taken in times.items():
        ratio = median(taken) / median(times["station"])
        print(
            f"  by {name:9}{median(taken):8.2f} ms  {ratio:.2f}×, {'within' if ratio <= TARGET else 'OVER'} {TARGET}×"
        )


def whole_commands():
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"VESCHECK_HOME": home}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)

        def run(place):
            command = [
                sys.executable,
                "-c",
                "from vescheck_desktop.cli.main import main; main()",
                "check",
                "900",
                *place,
            ]
            subprocess.run(command, env=environment, capture_output=True, check=True)

        rounds = [{name: milliseconds(run, place) for name, place in COMMANDS.items()} for _ in range(RUNS + 1)][1:]
    report(
        f"`vescheck check`, medians of {RUNS} interleaved runs",
        {name: [one[name] for one in rounds] for name in COMMANDS},
    )


def later_checks(library, rng):
    """Each at a different place, from its typed name to its JSON."""
    towns, stations = library.reference.gazetteer.towns, list(library.reference.stations.values())
    times = {name: [] for name in COMMANDS}
    for _ in range(QUESTIONS):
        latitude, longitude = (angle + rng.uniform(-0.05, 0.05) for angle in rng.choice(towns).position)
        town = library.reference.gazetteer.towns_named(rng.choice(towns).name)[0]
        typed = (rng.choice(stations).title, library.places.label(town), f"{latitude:.4f}, {longitude:.4f}")
        for name, place in zip(COMMANDS, typed, strict=True):
            times[name].append(milliseconds(lambda at: answer_json(library.answer(library.question(900, at))), place))
    report(f"Later checks, medians of {QUESTIONS} random places of each kind", times)


def completion(library, rng):
    first = milliseconds(library.places.completions, "i")
    names = [rng.choice(library.reference.gazetteer.towns).name for _ in range(200)]
    times = sorted(
        milliseconds(library.places.completions, name[:end]) for name in names for end in range(1, len(name) + 1)
    )
    print(f"Completion, against a keystroke every {KEYSTROKE_MS} ms")
    for name, taken in (("first", first), ("median", median(times)), ("99%", times[len(times) * 99 // 100])):
        print(f"  {name:12}{taken:8.2f} ms  {taken / KEYSTROKE_MS:.2f}×")


if __name__ == "__main__":
    whole_commands()
    bundled = Library(open_bundled(), lambda: TODAY)
    completion(bundled, random.Random(1))
    later_checks(bundled, random.Random(2))
