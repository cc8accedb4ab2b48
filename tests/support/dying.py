"""Runs the command line, and is killed at one of its write steps: `python dying.py STEP ARGUMENT...`.

Each file has three: half written, written but not yet in place, and just in place. Each change to the jobs has two,
before and after its commit. A backup has one, packed but not yet in place, and so has each job that is upgraded.
"""

import os
import signal
import sys
from contextlib import contextmanager

from vescheck import disk
from vescheck.app.backups import archive
from vescheck.jobs.database import Database, Transaction
from vescheck_desktop.cli.main import main

left = int(sys.argv[1])
put_in_place, write_jobs = disk._replace, Database.writing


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


def then_step(function):
    def stepping(*arguments, **keywords):
        function(*arguments, **keywords)
        step()

    return stepping


@contextmanager
def writing(database):
    with write_jobs(database) as transaction:
        # So that changes reach the file before their commit, as those to a large job do.
        transaction._connection.execute("PRAGMA cache_size = 1")
        yield transaction
        step()
    step()


disk._replace = replace
Database.writing = writing
Transaction.replace_job = then_step(Transaction.replace_job)
archive.pack = then_step(archive.pack)
main(sys.argv[2:])
