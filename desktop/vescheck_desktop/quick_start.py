"""Work that Python and PySide do while importing, and that the window has no use for."""

import builtins
import gc


def collect_less_often() -> None:
    """Imports make many objects and little garbage. By default Python looks for it after every few hundred."""
    gc.set_threshold(20_000)


def stop_scanning_imports() -> None:
    """PySide reads the source of every module imported after it, to serve `from __feature__`, which we never use."""
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
