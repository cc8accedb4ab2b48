"""Work that Python, PySide and pyqtgraph do while importing, and that the window has no use for.

The last two reach into those libraries. tests/packaging/test_quick_start.py shows when an upgrade has undone them.
"""

import builtins
import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from types import ModuleType

from PySide6 import QtCore, QtGui, QtWidgets


def collect_less_often() -> None:
    """Imports make many objects and little garbage. By default Python looks for it after every few hundred."""
    gc.set_threshold(20_000)


def stop_scanning_imports() -> None:
    """PySide reads the source of every module imported after it, to serve `from __feature__`, which we never use."""
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)


@contextmanager
def lazy_qt_for_pyqtgraph() -> Iterator[None]:
    """Import pyqtgraph inside this.

    It copies every name in Qt's modules into mirrors of its own, which makes PySide build hundreds of classes that it
    would have left until they were needed. Here it finds no names to copy, and mirrors that fetch them on demand.
    """
    modules = {"QtCore": QtCore, "QtGui": QtGui, "QtWidgets": QtWidgets}
    for name, module in modules.items():
        mirror = ModuleType(f"pyqtgraph.Qt.{name}")
        vars(mirror)["__getattr__"] = partial(getattr, module)
        sys.modules.setdefault(mirror.__name__, mirror)
    own = {module: vars(module).get("__dir__") for module in modules.values()}
    try:
        for module in own:
            vars(module)["__dir__"] = list
        yield
    finally:
        for module, listing in own.items():
            del vars(module)["__dir__"]
            if listing:
                vars(module)["__dir__"] = listing
