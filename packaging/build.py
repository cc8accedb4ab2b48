"""Build the folder, its archive and, on Windows with Inno Setup, the installer. Run by `python run.py bundle`."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from PIL import Image

from layout import ARCHIVE, DIST, FOLDER, ICON, NOTICES, RELEASE, ROOT, WORK
from vescheck import __version__
from vescheck.errors import VesCheckError
from vescheck_desktop.qt_check import require_qt, require_xcb


def freeze() -> None:
    WORK.mkdir(exist_ok=True)
    with Image.open(ROOT / "resources" / "icon.png") as image:
        image.save(ICON)
    options = ["--noconfirm", "--clean", "--log-level=WARN", f"--distpath={DIST}", f"--workpath={WORK}"]
    subprocess.run([sys.executable, "-m", "PyInstaller", *options, ROOT / "packaging" / "vescheck.spec"], check=True)
    if sys.platform == "darwin":
        shutil.rmtree(FOLDER)
        FOLDER.mkdir()
        (DIST / "VES Check.app").rename(FOLDER / "VES Check.app")
    shutil.copytree(NOTICES, FOLDER, dirs_exist_ok=True)


def strip_python() -> None:
    """Only Python's own debugging symbols go: stripping breaks libraries that a wheel's build has patched."""
    inner = FOLDER / "_internal"
    if files := [*inner.glob("libpython*"), *inner.glob("python3*/lib-dynload/*.so")]:
        subprocess.run(["strip", "--strip-debug", *files], check=True)


def build_installer() -> None:
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "Inno Setup 6")
    compiler = shutil.which("iscc") or shutil.which("iscc", path=usual)
    if not compiler:
        print("Inno Setup 6 was not found, so there is no installer.")
        return
    script = ROOT / "packaging" / "installer.iss"
    subprocess.run([compiler, "/Q", f"/DVersion={__version__}", f"/O{DIST}", f"/F{RELEASE}-setup", script], check=True)


def main() -> None:
    # To PyInstaller a missing system library is only a warning, and the bundle would lack it.
    require_qt(display=False)
    if sys.platform == "linux":
        require_xcb()
    freeze()
    if sys.platform == "linux":
        strip_python()
    shutil.make_archive(str(DIST / RELEASE), "zip" if ARCHIVE.suffix == ".zip" else "gztar", DIST, FOLDER.name)
    if sys.platform == "win32":
        build_installer()
    print(f"Built {FOLDER} and {ARCHIVE.name} ({ARCHIVE.stat().st_size / 1e6:.1f} MB).")


if __name__ == "__main__":
    try:
        main()
    except VesCheckError as error:
        sys.exit(f"The bundle was not built. {error}")
    except subprocess.CalledProcessError:
        sys.exit("The bundle was not built; the cause is above.")
