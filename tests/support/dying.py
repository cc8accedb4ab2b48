"""Runs the command line, and is killed at one of its write steps: `python dying.py STEP ARGUMENT...`.

Each file has three: half written, written but not yet in place, and just in place.
"""

import os
import signal
import sys

from vescheck import disk
from vescheck_desktop.cli.main import main

left = int(sys.argv[1])
put_in_place = disk._replace


def step(before_dying=lambda: None):
    global left  # noqa: PLW0603
    left -= 1
    if left < 0:
        before_dying()
        os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))


def replace(temporary, path):
    step(lambda: os.truncate(temporary, temporary.stat().st_size // 2))
    step()
    put_in_place(temporary, path)
    step()


disk._replace = replace
main(sys.argv[2:])
