"""What PyInstaller would collect and VES Check never uses."""

import os
import sys
from collections.abc import Iterable
from fnmatch import fnmatch
from functools import cache
from pathlib import PurePath

Entry = tuple[str, str, str]
"""PyInstaller's: the path in the bundle, the source (or a link's target), and the kind."""

UNUSED_MODULES = [
    # The parts of Pillow that neither matplotlib nor a photograph needs.
    *(f"PIL.{name}" for name in ("ImageQt", "ImageTk", "_avif", "_imagingcms", "_imagingft", "_imagingtk", "_webp")),
    "PyInstaller",
    "PySide6.QtTest",
    "PySide6.QtUiTools",
    "httpx._main",
    "lxml.isoschematron",
    "lxml.objectify",
    "matplotlib.backends.backend_pdf",  # It would bring nearly all of fontTools.
    "matplotlib.pyplot",
    "numpy.f2py",
    "pygments",
    "readline",  # It would bring a library under the GPL.
    "rich",
    "setuptools",
    "tkinter",
]

_QT_PLUGINS = [
    "iconengines/*",
    "imageformats/*jpeg*",
    "imageformats/*svg*",
    "networkinformation/*",
    "platforminputcontexts/*compose*",
    "platforminputcontexts/*ibus*",
    "platforms/*cocoa*",
    "platforms/*offscreen*",
    "platforms/*wayland*",
    "platforms/*windows*",
    "platforms/*xcb*",
    "platformthemes/*xdgdesktopportal*",
    "styles/*",
    "wayland-decoration-client/*",
    "wayland-shell-integration/*xdg-shell*",
]
_MATPLOTLIB_DATA = ["matplotlibrc", "fonts/ttf/DejaVuSans.ttf", "fonts/ttf/LastResort*"]
"""Its defaults, its default font, and the font of boxes that stand for missing letters."""
_UNUSED_FILES = ["PySide6/*translations/*", "PySide6/opengl32sw.dll", "*.dist-info/direct_url.json", "lxml/html/*"]


def is_unused(path: str) -> bool:
    path = path.replace("\\", "/")
    if fnmatch(path, "*share/proj/*"):  # Old parameter files and schemas lie beside PROJ's database.
        return PurePath(path).name not in ("proj.db", "proj.ini")
    if path.startswith("matplotlib/mpl-data/"):
        return not any(fnmatch(path.partition("/mpl-data/")[2], pattern) for pattern in _MATPLOTLIB_DATA)
    if path.startswith("PySide6/") and "/plugins/" in path:
        return not any(fnmatch(path.partition("/plugins/")[2], pattern) for pattern in _QT_PLUGINS)
    return any(fnmatch(path, pattern) for pattern in _UNUSED_FILES)


def trimmed(entries: list[Entry]) -> list[Entry]:
    """Without the unused files and, on Linux, the libraries that only they need, such as the whole of GTK."""
    dropped = {path for path, _, _ in entries if is_unused(path)}
    if sys.platform == "linux":
        binaries = {path: source for path, source, kind in entries if kind in ("BINARY", "EXTENSION")}
        doubtful = _with_libraries(dropped & binaries.keys(), binaries)
        dropped |= doubtful - _with_libraries(binaries.keys() - doubtful, binaries)
    dropped |= {
        path
        for path, target, kind in entries
        if kind == "SYMLINK" and os.path.normpath(PurePath(path).parent / target) in dropped
    }
    return [entry for entry in entries if entry[0] not in dropped]


def _with_libraries(paths: Iterable[str], binaries: dict[str, str]) -> set[str]:
    """These binaries and all that they link to, however indirectly."""
    by_name = {PurePath(path).name: path for path in binaries}
    found, waiting = set(), list(paths)
    while waiting:
        if (path := waiting.pop()) not in found:
            found.add(path)
            waiting += [by_name[name] for name in _linked(binaries[path]) if name in by_name]
    return found


@cache
def _linked(source: str) -> list[str]:
    from PyInstaller.depend.bindepend import get_imports

    return [PurePath(name).name for name, _ in get_imports(source)]
