"""What goes into the bundle, and the notices that follow from it."""

import os
import shutil
import subprocess
import sys
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

import libdlf
import pypdfium2
import PySide6.QtCore
import pytest

import notices
import vescheck
from layout import ROOT
from trim import UNUSED_MODULES, is_unused


@pytest.mark.parametrize(
    ("path", "unused"),
    [
        ("PySide6/Qt/plugins/platforms/libqxcb.so", False),
        ("PySide6/Qt/plugins/platforms/libqoffscreen.so", False),
        ("PySide6/Qt/plugins/platforms/libqcocoa.dylib", False),
        ("PySide6\\plugins\\platforms\\qwindows.dll", False),
        ("PySide6\\plugins\\imageformats\\qsvg.dll", False),
        ("PySide6\\plugins\\networkinformation\\qnetworklistmanager.dll", False),
        ("pydantic/plugins/loader.pyc", False),
        ("PySide6/Qt/plugins/platformthemes/libqgtk3.so", True),
        ("PySide6\\translations\\qt_de.qm", True),
        ("PySide6\\opengl32sw.dll", True),
        ("matplotlib\\mpl-data\\matplotlibrc", False),
        ("matplotlib/mpl-data/sample_data/logo2.png", True),
    ],
)
def test_each_system_keeps_the_plugins_that_it_needs(path, unused):
    assert is_unused(path) == unused


_DRAW_EVERY_KIND = """
import sys
sys.modules.update(dict.fromkeys(sys.argv[1:]))
from tests.support.made_up_ground import candidate, survey
from vescheck.app.library import Library
from vescheck.app.snapshots.bundled import open_bundled
from vescheck.reports.jobs.figures import borehole_log, job_figures
from vescheck_desktop.drawing.pictures import render_png
figures = [*job_figures(survey(6), Library(open_bundled(), None).reference), borehole_log(candidate("井"))]
assert "matplotlib" not in sys.modules
for subject in {type(figure.subject): figure.subject for figure in figures}.values():
    assert render_png(subject)[0]
print(sys.modules["matplotlib"].get_data_path())
"""


def test_matplotlib_loads_late_and_draws_silently_with_what_is_left_of_it_and_no_home(tmp_path):
    package, site, home = Path(find_spec("matplotlib").origin).parent, tmp_path / "site", tmp_path / "user"

    def left_out(folder, names):
        files = (path for name in names if (path := Path(folder, name)).is_file())
        return ["tests", *(path.name for path in files if is_unused(str(path.relative_to(package.parent))))]

    shutil.copytree(package, site / "matplotlib", ignore=left_out)
    home.touch()
    variables = {name: str(home) for name in ("HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "LOCALAPPDATA")}
    variables |= {"PYTHONPATH": str(site), "MPLCONFIGDIR": "", "MPL_IGNORE_SYSTEM_FONTS": ""}
    command = [sys.executable, "-c", _DRAW_EVERY_KIND, *UNUSED_MODULES]
    done = subprocess.run(command, cwd=ROOT, env=os.environ | variables, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")
    assert Path(done.stdout.strip()).is_relative_to(site)


def test_notices_cover_what_is_bundled_and_nothing_else(tmp_path):
    stray = tmp_path / "libstray.so"
    stray.touch()
    sources = [Path(module.__file__) for module in (libdlf, pypdfium2, PySide6.QtCore, vescheck)]
    folder = tmp_path / "notices"
    notices.write(folder, [*sources, stray])

    text = (folder / "THIRD-PARTY-NOTICES.md").read_text(encoding="utf-8")
    assert f"| libdlf | {metadata.version('libdlf')} | BSD-3-Clause |" in text
    assert "| numpy |" not in text
    assert text.partition(notices.UNTRACED)[2].split() == ["-", "libstray.so"]
    for name, words in {
        "PySide6_Essentials/LGPL-3.0.txt": "LESSER GENERAL PUBLIC LICENSE",
        "pypdfium2/**/pdfium.txt": "PDFium Authors",
        "libdlf/hankel.py": "Guptasarma",
        "Python/LICENSE.txt": "PYTHON SOFTWARE FOUNDATION",
    }.items():
        assert words in next((folder / "licences").glob(name)).read_text(encoding="utf-8")


@pytest.mark.skipif(sys.platform != "linux" or not Path("/etc/debian_version").exists(), reason="needs dpkg")
def test_a_system_library_brings_its_copyright_and_the_licences_that_it_cites(tmp_path):
    notices.write(tmp_path, [next(Path("/usr/lib").glob("*/libglib-2.0.so.0"))])
    (glib,) = (tmp_path / "licences").glob("libglib*")
    assert (glib / "copyright").is_file()
    assert list(glib.glob("LGPL*"))
