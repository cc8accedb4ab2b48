"""Saying what is missing when Qt cannot start, instead of leaving Qt to abort."""

import os
import sys

from vescheck.errors import VesCheckError

LINUX_PACKAGES = (
    "libegl1 libgl1 libglib2.0-0 libfontconfig1 libdbus-1-3 libgssapi-krb5-2 libxkbcommon0 libxkbcommon-x11-0 "
    "libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0"
)


def require_qt(*, display: bool) -> None:
    """Raises `VesCheckError` unless Qt loads and, if `display`, has a screen that it can draw on."""
    try:
        from PySide6 import QtWidgets  # noqa: F401, PLC0415
    except ImportError as error:
        raise _missing(error) from error
    platform = os.environ.get("QT_QPA_PLATFORM") or ("wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb")
    if display and sys.platform == "linux" and platform == "xcb":
        if not os.environ.get("DISPLAY"):
            raise VesCheckError("There is no display to open the window on. The `vescheck` command works without one.")
        require_xcb()


def require_xcb() -> None:
    """Raises `VesCheckError` unless Qt's plugin for X11 finds all of its libraries."""
    from PySide6.QtCore import QLibrary, QLibraryInfo  # noqa: PLC0415

    plugin = QLibrary(f"{QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath)}/platforms/libqxcb.so")
    if not plugin.load():
        raise _missing(plugin.errorString())


def _missing(error: object) -> VesCheckError:
    remedy = f"On Debian or Ubuntu, run: sudo apt install {LINUX_PACKAGES}"
    return VesCheckError(f"Qt cannot start ({error}). {remedy if sys.platform == 'linux' else 'Reinstall VES Check.'}")


if __name__ == "__main__":
    try:
        require_qt(display=False)
    except VesCheckError as refusal:
        sys.exit(str(refusal))
