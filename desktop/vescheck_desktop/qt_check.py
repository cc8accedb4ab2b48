"""Saying what is missing when Qt cannot start, instead of leaving Qt to abort."""

import ctypes
import os
import sys
from pathlib import Path

from vescheck.errors import VesCheckError

LINUX_PACKAGES = (
    "libegl1 libgl1 libglib2.0-0 libfontconfig1 libdbus-1-3 libxkbcommon0 libxkbcommon-x11-0 libxcb-cursor0 "
    "libxcb-icccm4 libxcb-keysyms1 libxcb-shape0"
)


def require_qt(*, display: bool) -> None:
    """Raises `VesCheckError` unless Qt loads and, if `display`, has a screen that it can draw on."""
    try:
        from PySide6 import QtCore, QtWidgets  # noqa: F401
    except ImportError as error:
        raise _missing(error) from error
    if not display or sys.platform != "linux" or os.environ.get("QT_QPA_PLATFORM", "xcb") != "xcb":
        return
    if os.environ.get("WAYLAND_DISPLAY"):
        return
    if not os.environ.get("DISPLAY"):
        raise VesCheckError("There is no display to open the window on. The `vescheck` command works without one.")
    plugins = Path(QtCore.QLibraryInfo.path(QtCore.QLibraryInfo.LibraryPath.PluginsPath))
    try:
        ctypes.CDLL(str(plugins / "platforms" / "libqxcb.so"))
    except OSError as error:
        raise _missing(error) from error


def _missing(error: Exception) -> VesCheckError:
    remedy = f"On Debian or Ubuntu, run: sudo apt install {LINUX_PACKAGES}"
    return VesCheckError(f"Qt cannot start ({error}). {remedy if sys.platform == 'linux' else 'Reinstall VES Check.'}")
