"""Where the bundle and its parts are built."""

import platform
import sys
from pathlib import Path

from vescheck import __version__

ROOT = Path(__file__).resolve().parents[1]
WORK = ROOT / "build"
ICON = WORK / "icon.ico"
NOTICES = WORK / "notices"
DIST = ROOT / "dist"
FOLDER = DIST / "vescheck"

_SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
RELEASE = f"vescheck-{__version__}-{_SYSTEM}-{platform.machine().lower()}"
# Outside Windows the folder holds symbolic links and executable bits, which not every unzipper keeps.
ARCHIVE = DIST / f"{RELEASE}{'.zip' if sys.platform == 'win32' else '.tar.gz'}"
PROGRAMS = Path("VES Check.app/Contents/MacOS" if sys.platform == "darwin" else ".")
"""Where the two executables are, within the folder."""
