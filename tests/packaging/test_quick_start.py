"""Each case runs in a new process, since it is about what has not been loaded yet."""

import subprocess
import sys


def printed(code):
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=120, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


def test_the_window_is_built_before_any_heavy_library_loads():
    heavy = {"numpy", "pyqtgraph", "pydantic", "httpx", "docx", "pypdfium2", "cryptography", "vescheck.rules"}
    loaded = printed("import sys; from vescheck_desktop.main import start; window = start([]); print(*sys.modules)")
    assert heavy.intersection(loaded) == set()


def test_once_started_an_import_does_not_read_its_source():
    probe = "import linecache, colorsys; print(colorsys.__file__ in linecache.cache)"
    assert printed(f"import PySide6.QtCore; {probe}") == ["True"]
    assert printed(f"from vescheck_desktop.main import start; window = start([]); {probe}") == ["False"]


def test_charts_leave_unused_qt_classes_unbuilt_but_within_reach():
    code = """
import vescheck_desktop.drawing.chart
from pyqtgraph.Qt import QtWidgets as mirror
from PySide6 import QtWidgets
print("QWizard" in vars(QtWidgets), "QWizard" in dir(QtWidgets), mirror.QWizard is QtWidgets.QWizard)
"""
    assert printed(code) == ["False", "True", "True"]
