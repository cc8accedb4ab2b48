"""Work that Python, numpy and PySide do while importing, and that VES Check has no use for."""

import builtins
import gc
import os


def use_one_blas_thread() -> None:
    """The matrices are small, and starting a pool of threads for them costs more than it saves."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def collect_less_often() -> None:
    """Imports make many objects and little garbage. By default Python looks for it after every few hundred."""
    gc.set_threshold(20_000)


def stop_scanning_imports() -> None:
    """PySide reads the source of every module imported after it, to serve `from __feature__`, which we never use."""
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
