"""What goes into the bundle, and the notices that follow from it."""

import sys
from importlib import metadata
from pathlib import Path

import libdlf
import pypdfium2
import PySide6.QtCore
import pytest

import notices
import vescheck
from trim import is_unused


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
    ],
)
def test_each_system_keeps_the_plugins_that_it_needs(path, unused):
    assert is_unused(path) == unused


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
