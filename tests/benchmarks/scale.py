"""Adding, auditing, exporting and importing generated surveys of two sizes, and then answering from the larger.

python tests/benchmarks/scale.py [--stations 1000]

Times are processor time, the median of five rounds. In a round the smaller size runs ten times and the larger once, so
that both last as long and meet the same noise. Memory is the peak that tracemalloc sees in a run of its own.
"""

import argparse
import gc
import json
import os
import random
import shutil
import sys
import tempfile
import time
import tracemalloc
from contextlib import suppress
from functools import partial
from pathlib import Path
from statistics import mean, median

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from tests.support.generated import DELTA, made_up_name
from tests.support.surveys import NEWTOWN, PAPER, PRINTED, entries, generated_table
from vescheck.app.office.corrections import mark
from vescheck.app.office.layer_tables import audit_entries
from vescheck.app.office.recording import prepare, save
from vescheck.app.office.surveys import Survey, add_survey
from vescheck.app.snapshots import handover, proposals
from vescheck.app.workspace import Workspace
from vescheck.earth.limits import MAX_STATIONS
from vescheck.errors import InputError

RUNS = 5
PASSWORD = "only for this run"


def seconds(work):
    gc.collect()
    start = time.process_time()
    work()
    return time.process_time() - start


def peak_megabytes(work):
    gc.collect()
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def add(workspace, table):
    survey = Survey(PAPER, NEWTOWN, entries(table, aquifer=4), printed_in="Table 1")
    change = prepare(workspace, workspace.open_library(), "Test", lambda *drafting: add_survey(*drafting, survey))
    save(workspace, change)


def export(workspace, key, path):
    """The key is unlocked beforehand, since its password costs the same at any size and would flatter the ratio."""
    workspace.keys.unlock = lambda _: key
    handover.export(workspace, workspace.open_library(), path, str, surveys=True, knowledge=True)


def take_in(workspace, path, fingerprint):
    proposals.apply(workspace, handover.propose_import(workspace, path.read_bytes(), fingerprint))


def steps(folder, stations):
    """Each makes a fresh data folder, and returns the work to measure in it."""
    table, office, file = generated_table(stations), Workspace(folder / "office"), folder / "out.vessnap"
    fingerprint = office.keys.create("Test office", PASSWORD).public.fingerprint
    key = office.keys.unlock(lambda: PASSWORD)
    add(office, table)

    def fresh(copy_of=None):
        home = Path(tempfile.mkdtemp(dir=folder)) / "home"
        return Workspace(shutil.copytree(copy_of.home, home) if copy_of else home)

    return office, {
        "audit a layer table": lambda: lambda: audit_entries(entries(table, aquifer=None), "table"),
        "add it: read, check, review, save": lambda: partial(add, fresh(), table),
        "audit the library": lambda: lambda: office.open_library().findings(),
        "export": lambda: partial(export, fresh(office), key, file),
        "import on a laptop": lambda: partial(take_in, fresh(), file, fingerprint),
    }


def answering(office, stations):
    def first_verdict(place):
        library = office.open_library()
        library.answer(library.question(900, place))
        return library

    text = (office.home / "office-records.json").read_text("utf-8")
    print(f"\nWith {stations} office stations in one area, against json.loads of their records:")
    for name, place in (("in another area", "Bori"), ("at one of them", made_up_name(7)), ("against all", DELTA)):
        rounds = [(seconds(partial(json.loads, text)), seconds(partial(first_verdict, place))) for _ in range(RUNS)]
        floor, taken = map(median, zip(*rounds, strict=True))
        print(f"{'open and first verdict, ' + name:44} {taken * 1000:7.0f} ms {taken / floor:5.2f}×")
    library, rng = first_verdict("5.1, 6.6"), random.Random(1)
    for name, place in (
        ("at stations", lambda: made_up_name(rng.randrange(stations))),
        ("at positions", lambda: f"{rng.uniform(5, 5.2):.4f}, {rng.uniform(6.5, 6.7):.4f}"),
    ):
        times = []
        for _ in range(200):
            start = time.process_time()
            library.answer(library.question(rng.uniform(50, 9000), place()))
            times.append((time.process_time() - start) * 1000)
        print(f"{'later verdicts, ' + name:44} {median(times):7.2f} ms median, {sorted(times)[190]:.2f} ms at 95%")
    station = library.places.station(made_up_name(7))
    marking = [
        seconds(lambda: prepare(office, library, "Test", lambda *drafting: mark(*drafting, station, ["dry"])))
        for _ in range(RUNS)
    ]
    print(f"{'review of one mark':44} {median(marking) * 1000:7.0f} ms")
    too_many = "\n".join([*PRINTED.splitlines()[:2], *PRINTED.splitlines()[2:3] * (MAX_STATIONS + 1)])

    def refused():
        with suppress(InputError):
            entries(too_many)
            raise AssertionError("the limit was not kept")

    print(f"{'refusal of a table one station over the limit':44} {seconds(refused) * 1000:7.0f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stations", type=int, default=1000, help="The smaller size. The larger is ten times it.")
    small = parser.parse_args().stations
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["VESCHECK_HOME"] = scratch
        (_, few), (office, many) = (steps(Path(scratch) / str(size), size) for size in (small, small * 10))
        print(f"{'':36}{small:>9} {small * 10:>9}  ratio {small:>10} {small * 10:>9}  ratio")
        for name in few:
            rounds = [(mean(seconds(few[name]()) for _ in range(10)), seconds(many[name]())) for _ in range(RUNS)]
            times = [median(taken) for taken in zip(*rounds, strict=True)]
            peaks = [peak_megabytes(step[name]()) for step in (few, many)]
            print(
                f"{name:36}{times[0]:7.2f} s {times[1]:7.2f} s {times[1] / times[0]:5.1f}× "
                f"{peaks[0]:7.1f} MB {peaks[1]:6.1f} MB {peaks[1] / peaks[0]:5.1f}×",
                flush=True,
            )
        answering(office, small * 10)


if __name__ == "__main__":
    main()
