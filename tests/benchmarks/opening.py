"""Verifying, opening and answering on generated stations, against `json.loads` of the same data.

python tests/benchmarks/opening.py [--stations 10000]
"""

import argparse
import gc
import json
import random
import sys
import time
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from tests.support.generated import DELTA, TODAY, generated_parts, made_up_name, packed
from vescheck.app.library import Library
from vescheck.app.workspace import collector_paused
from vescheck.snapshot.archive import unpack

RUNS = 7


def seconds(work):
    gc.collect()
    start = time.perf_counter()
    kept = work()
    return time.perf_counter() - start, kept


def first_verdict(file, place):
    with collector_paused():  # As `Workspace.open_library` does.
        library = Library(unpack(file), lambda: TODAY)
    library.answer(library.question(900, place))
    return library


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stations", type=int, default=10_000)
    stations = parser.parse_args().stations
    parts = generated_parts(stations)
    file, text = packed(parts), json.dumps(parts.to_json(), separators=(",", ":"))
    del parts
    cases = {
        "json.loads": lambda: json.loads(text),
        "first verdict, in an area of 100": lambda: first_verdict(file, f"Area {made_up_name(0)}"),
        "first verdict, at a station": lambda: first_verdict(file, made_up_name(7)),
        "first verdict, against every station": lambda: first_verdict(file, DELTA),
    }
    runs = [{name: seconds(work)[0] for name, work in cases.items()} for _ in range(RUNS)]
    medians = {name: median(run[name] for run in runs) for name in cases}
    for name, taken in medians.items():
        print(f"{name:40} {taken * 1000:7.0f} ms {taken / medians['json.loads']:5.2f}×")

    library, rng = first_verdict(file, DELTA), random.Random(1)
    later = {
        "later verdicts, at random stations": [made_up_name(rng.randrange(stations)) for _ in range(300)],
        "later verdicts, against every station": [DELTA] * 50,
    }
    for name, places in later.items():
        times = []
        for place in places:
            start = time.perf_counter()
            library.answer(library.question(rng.uniform(50, 9000), place))
            times.append((time.perf_counter() - start) * 1000)
        print(f"{name:40} {median(times):7.2f} ms median, {sorted(times)[int(0.95 * len(times))]:.2f} ms at 95%")


if __name__ == "__main__":
    main()
