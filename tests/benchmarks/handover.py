"""What the store adds to opening a large snapshot, and what a hand-over costs.

python -m tests.benchmarks.handover [STATIONS]
"""

import sys
import tempfile
import time
from pathlib import Path

from tests.support.generated import generated_parts, packed
from vescheck.app.library import Library
from vescheck.app.snapshots import handover, proposals
from vescheck.app.workspace import Workspace
from vescheck.snapshot.archive import read_stamp, unpack


def best(work, runs=5):
    """Processor seconds, which other programs on the computer disturb least."""
    times = []
    for _ in range(runs):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def main(stations):
    data = packed(generated_parts(stations))
    fingerprint = read_stamp(data).key.fingerprint
    with tempfile.TemporaryDirectory() as folder:
        workspace = Workspace(Path(folder))

        def take_in():
            proposals.apply(workspace, handover.propose_import(workspace, data, fingerprint), smaller=True)

        bare = best(lambda: Library(unpack(data), workspace.today))
        times = {
            "Verify and compose bytes in memory": bare,
            "Verify and validate fully": best(lambda: handover.verify(workspace, data, fingerprint), 2),
            "Import, with its review": best(take_in, 1),
            "Open the active snapshot": best(workspace.open_library),
        }
    print(f"{stations} stations, {len(data) / 1e6:.1f} MB")
    for name, seconds in times.items():
        print(f"{name:36}{seconds:6.2f} s {seconds / bare:5.1f}×")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 10_000)
