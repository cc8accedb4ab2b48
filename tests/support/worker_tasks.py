"""Work for worker processes, which must be able to import it."""

import os
import time

from vescheck.app.workers import in_workers
from vescheck.progress import Progress


def threads_after(seconds):
    time.sleep(seconds)
    return os.environ["OPENBLAS_NUM_THREADS"]


if __name__ == "__main__":
    for _ in in_workers(time.sleep, [0.1] * 10_000, 2, Progress()):
        print("working", flush=True)
