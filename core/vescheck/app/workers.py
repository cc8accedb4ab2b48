"""Running a function on many items, in a process for each core.

The standard pools do not fit: one cannot be stopped in mid-task, the other waits for ever on a worker that has died,
and the workers of both outlive a parent that is killed. Here each worker has one pipe, and ends when that closes.
This module must not import numpy, since a worker sets its threads first.
"""

import logging
import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Sequence
from contextlib import ExitStack, suppress
from multiprocessing.connection import wait
from typing import Any, TypeVar

from vescheck.progress import Progress

T = TypeVar("T")
R = TypeVar("R")
_Pipe = Any
"""Its class differs between Windows and other systems."""

_MOST_WORKERS = 60
"""Windows cannot wait on more."""
_CANCEL_CHECK_S = 0.05
_BLAS_THREADS = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")
_log = logging.getLogger(__name__)


def usable_cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return min(len(allowed(0)) if allowed else os.cpu_count() or 1, _MOST_WORKERS)


def in_workers(
    function: Callable[[T], R], items: Sequence[T], workers: int, progress: Progress
) -> Generator[tuple[int, R], None, None]:
    """Each item's index and result, as soon as it is ready. No worker is left when this ends, however it does.

    An item is left out if its worker fails or dies, as all are if none can be started. The caller does those itself.
    """
    with ExitStack() as running:
        to_do = deque(enumerate(items))
        pipes = _started(workers, running)
        while pipes:
            progress.check()
            for pipe in wait(pipes, _CANCEL_CHECK_S):
                finished, is_busy = _exchange(pipe, function, to_do)
                if not is_busy:
                    pipes.remove(pipe)
                yield from finished


def _started(workers: int, running: ExitStack) -> list[_Pipe]:
    context, pipes = multiprocessing.get_context("spawn"), []
    try:
        for _ in range(workers):
            ours, theirs = context.Pipe()
            running.enter_context(ours)
            with theirs:
                process = context.Process(target=_serve, args=(theirs,), daemon=True)
                process.start()
            running.callback(process.join)
            running.callback(process.kill)
            pipes.append(ours)
    except OSError as error:
        _log.warning("A worker could not be started: %s", error)
    return pipes


def _exchange(pipe: _Pipe, function: Callable[[T], R], to_do: deque[tuple[int, T]]) -> tuple[list[tuple[int, R]], bool]:
    """Take what a worker has finished and give it the next item. Also returns whether it now has one."""
    finished = []
    try:
        finished = pipe.recv()
        if to_do:
            pipe.send((function, *to_do.popleft()))
            return finished, True
    except (EOFError, OSError):
        _log.warning("A worker ended before its work was done.")
    return finished, False


def _serve(pipe: _Pipe) -> None:
    """A worker's whole life. The parent acts on Ctrl+C, and meets any fault again when it does the item itself."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ.update(dict.fromkeys(_BLAS_THREADS, "1"))
    with suppress(Exception):
        pipe.send([])
        while True:
            function, index, item = pipe.recv()
            pipe.send([(index, function(item))])
