import multiprocessing
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import worker_tasks
from tests.support.whole_surveys import delta_point
from vescheck.app import fitting
from vescheck.app.workers import in_workers
from vescheck.errors import Cancelled
from vescheck.jobs.soundings import JobSounding
from vescheck.progress import Progress
from vescheck.soundings.sounding import Sounding

EMPTY = JobSounding(id="empty", measured=Sounding(None, "schlumberger", ()))
SOUNDINGS = [delta_point(index).sounding.model_copy(update={"id": str(index)}) for index in range(4)]


def fits(progress=None):
    return {one.id: fit for one, fit in fitting.fit_each([*SOUNDINGS, EMPTY], progress or Progress())}


@pytest.fixture
def two_cores(monkeypatch):
    monkeypatch.setattr(fitting, "usable_cores", lambda: 2)
    monkeypatch.setattr(fitting, "FITS_TO_REPAY_A_WORKER", 1)


def test_workers_give_the_same_fits_as_this_process_which_fits_a_few_itself(request, monkeypatch):
    here = fits(Progress(lambda *_: multiprocessing.active_children() and pytest.fail("A worker was started.")))
    request.getfixturevalue("two_cores")
    monkeypatch.setattr(fitting, "interpret", None)
    fractions = []
    assert fits(Progress(lambda _, fraction: fractions.append(fraction))) == here
    assert len(here) == 4 and fractions == pytest.approx([0, 0.2, 0.4, 0.6, 0.8, 1])
    assert not multiprocessing.active_children()


def test_the_work_of_workers_that_die_is_done_here(two_cores):
    def kill_them(_, fraction):
        for worker in multiprocessing.active_children():
            worker.kill()

    assert len(fits(Progress(kill_them))) == 4


def test_cancel_does_not_wait_for_work_in_hand():
    progress = Progress()
    results = in_workers(worker_tasks.threads_after, [0, 3600, 3600], 2, progress)
    assert next(results) == (0, "1")
    progress.cancel()
    with pytest.raises(Cancelled):
        next(results)
    assert not multiprocessing.active_children()


def test_workers_end_when_their_parent_is_killed():
    """They share its output, which closes only when the last of them has ended."""
    command = [sys.executable, "-m", "tests.support.worker_tasks"]
    root = Path(__file__).parents[2]
    with subprocess.Popen(command, cwd=root, env=os.environ, stdout=subprocess.PIPE) as parent:
        assert parent.stdout.readline().strip() == b"working"
        parent.kill()
        parent.communicate(timeout=120)
