"""run.py's choices, without installing anything: uv is a script that records how it was called."""

import ast
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import run

posix_only = pytest.mark.skipif(os.name == "nt", reason="the recording programs are shell scripts")


def script(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n", encoding="utf-8")
    path.chmod(0o755)


@pytest.fixture
def clone(tmp_path):
    folder = tmp_path / "my work" / "VES Check"
    script(folder / ".tools" / f"uv-{run.UV_VERSION}", 'echo "$*" >> uv.log; eval "$UV_ENDS"')
    for name in ("python", "vescheck", "vescheck-desktop"):
        script(folder / ".venv" / "bin" / name, f'printf "%s\\n" {name} "$PWD" "$@"; exit 3')
    shutil.copy(run.__file__, folder)
    return folder


def start(clone, *arguments, uv_ends="true"):
    command = [sys.executable, clone / "run.py", *arguments]
    environment = os.environ | {"UV_ENDS": uv_ends}
    return subprocess.run(command, cwd=clone.parent, env=environment, capture_output=True, text=True, check=False)


def uv_calls(clone):
    return [line.split() for line in (clone / "uv.log").read_text(encoding="utf-8").splitlines()]


@posix_only
def test_opening_the_window_neither_adds_nor_removes_tools_nor_uses_the_network(clone):
    assert start(clone).stdout.split()[0] == "vescheck-desktop"
    assert uv_calls(clone) == [["sync", "--frozen", "--inexact", "--no-default-groups", "--offline"]]


@posix_only
def test_a_command_keeps_its_arguments_folder_and_status(clone):
    done = start(clone, "cli", "check", "2 950", "--help")
    assert done.stdout.splitlines() == ["vescheck", str(clone.parent), "check", "2 950", "--help"]
    assert done.returncode == 3


@posix_only
def test_the_network_is_used_when_something_is_missing(clone):
    done = start(clone, "cli", uv_ends='case "$*" in *--offline) false;; esac')
    assert ["--offline" in call for call in uv_calls(clone)] == [True, False]
    assert done.stdout.startswith("vescheck")


@posix_only
def test_nothing_runs_after_a_failed_installation(clone):
    done = start(clone, uv_ends="false")
    assert (done.returncode, done.stdout) == (1, "")
    assert "could not be installed" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "advice"), [(["tset"], "run.py test"), (["lint", "x"], "run.py lint"), (["benchmark"], "startup")]
)
def test_wrong_usage_lists_the_choices(arguments, advice, capsys):
    assert run.main(arguments) == 2
    assert advice in capsys.readouterr().err


def test_an_old_python_can_parse_it():
    assert ast.parse(Path(run.__file__).read_text(encoding="ascii"), feature_version=(3, 6)).body
