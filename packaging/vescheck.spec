# Two executables that share one folder. Build it with `python run.py bundle`.
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

sys.path.insert(0, SPECPATH)
import notices
from layout import ICON, NOTICES, ROOT
from trim import UNUSED_MODULES, trimmed

from vescheck import __version__

LAUNCHERS = {"launch_cli": "vescheck", "launch_desktop": "vescheck-desktop"}

analysis = Analysis(
    [Path(SPECPATH, f"{launcher}.py") for launcher in LAUNCHERS],
    hiddenimports=[
        # A module that cannot be imported then fails the build, and not a user's first click on its page.
        *collect_submodules("vescheck", on_error="raise"),
        *collect_submodules("vescheck_desktop", on_error="raise"),
        "PySide6.QtNetwork",
        # Its compiled modules import one another, which PyInstaller cannot see.
        *collect_submodules("pyproj"),
    ],
    datas=[
        (ROOT / "docs", "vescheck/_data/docs"),
        (ROOT / "resources", "vescheck/_data/resources"),
        (ROOT / "snapshots", "vescheck/_data/snapshots"),
        *collect_data_files("vescheck"),
        *collect_data_files("vescheck_desktop"),
        *collect_data_files("libdlf", includes=["lib/Hankel", "lib/LICENSE"]),
        *collect_data_files("pyproj", includes=["proj_dir/share/proj/proj.db", "proj_dir/share/proj/proj.ini"]),
    ],
    hooksconfig={"matplotlib": {"backends": "Agg"}},
    excludes=UNUSED_MODULES,
    # The modules stay in the folder, once. Archived, they would add 10 MB to each executable.
    noarchive=True,
)
files = trimmed(analysis.binaries + analysis.datas)
collected = files + analysis.graph.make_pure_toc()
notices.write(NOTICES, [Path(source) for _, source, kind in collected if source and kind != "SYMLINK"])

modules = PYZ(analysis.pure)
executables = [
    EXE(
        modules,
        [script for script in analysis.scripts if script[0] == launcher or script[0] not in LAUNCHERS],
        exclude_binaries=True,
        name=name,
        console=name == "vescheck",
        icon=str(ICON) if sys.platform == "win32" else None,
    )
    for launcher, name in LAUNCHERS.items()
]
folder = COLLECT(*executables, files, name="vescheck")
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="VES Check.app",
        icon=str(ROOT / "resources" / "icon.png"),
        bundle_identifier="vescheck.desktop",
        version=__version__,
        info_plist={"CFBundleExecutable": "vescheck-desktop", "LSBackgroundOnly": False},
    )
