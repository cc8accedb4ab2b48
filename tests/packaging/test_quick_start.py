"""Each case runs in a new process, since it is about what has not been loaded yet."""

import subprocess
import sys


def printed(code):
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=120, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


def test_the_window_is_built_before_any_heavy_library_loads():
    heavy = {"numpy", "pydantic", "httpx", "docx", "pypdfium2", "cryptography", "vescheck.rules"}
    loaded = printed("import sys; from vescheck_desktop.main import start; window = start([]); print(*sys.modules)")
    assert heavy.intersection(loaded) == set()


def test_once_started_an_import_does_not_read_its_source():
    probe = "import linecache, colorsys; print(colorsys.__file__ in linecache.cache)"
    assert printed(f"import PySide6.QtCore; {probe}") == ["True"]
    assert printed(f"from vescheck_desktop.main import start; window = start([]); {probe}") == ["False"]


def test_the_verdicts_picture_needs_no_numpy():
    assert printed("import sys, vescheck_desktop.drawing.verdict; print('numpy' in sys.modules)") == ["False"]


def test_the_first_window_is_wholly_in_the_shipped_typeface():
    code = """
from vescheck_desktop.main import start
window = start([])
from PySide6.QtWidgets import QApplication, QWidget
QApplication.processEvents()
print(*{widget.font().family() for widget in window.findChildren(QWidget)})
"""
    assert printed(code) == ["Inter"]
