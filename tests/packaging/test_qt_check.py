"""The real window's entry point, started without something that it needs."""

import os
import subprocess
import sys

import pytest

from layout import ROOT
from vescheck_desktop.qt_check import LINUX_PACKAGES

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="only Linux supplies Qt's libraries and display")


def refusal(**variables):
    environment = {k: v for k, v in os.environ.items() if k not in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY")}
    command = [sys.executable, ROOT / "packaging" / "launch_desktop.py"]
    done = subprocess.run(command, env=environment | variables, capture_output=True, text=True, timeout=60, check=False)
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    return line


@linux_only
@pytest.mark.parametrize("library", ["libEGL.so.1", "libxcb-cursor.so.0"])
def test_a_library_that_does_not_load_is_named_with_the_remedy(library, tmp_path):
    (tmp_path / library).touch()
    line = refusal(LD_LIBRARY_PATH=str(tmp_path), DISPLAY=":999")
    assert library in line
    assert line.endswith(f"sudo apt install {LINUX_PACKAGES}")


@linux_only
def test_no_display_points_to_the_command_line():
    assert "no display" in refusal()


@pytest.mark.parametrize("file", ["packaging/debian-packages.txt", "docs/reference/building.md"])
def test_the_same_packages_are_installed_and_documented(file):
    assert set(LINUX_PACKAGES.split()) <= set((ROOT / file).read_text(encoding="utf-8").split())
