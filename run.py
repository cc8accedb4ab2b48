"""Run VES Check from a clone. Each command installs what it needs, into .tools/ and .venv/.

python run.py [FILE...]         open the window
python run.py cli ARGUMENTS     run the `vescheck` command
python run.py test [ARGUMENTS]  run the tests; the arguments go to pytest
python run.py lint              check style, types, imports and the lock file
python run.py benchmark NAME    run tests/benchmarks/NAME.py
python run.py bundle            build the folder with both executables, and its archive, in dist/
python run.py check-bundle      unpack that archive elsewhere and use it
python run.py uv ARGUMENTS      run uv, for instance `uv lock` after editing pyproject.toml
"""

# This file keeps to the syntax and library of Python 3.6, so that an old Python can go and find a newer one.

import os
import shutil
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent
TOOLS = ROOT / ".tools"
VENV = ROOT / ".venv"
BUNDLE_VENV = TOOLS / "bundle-venv"
"""Holds no development tools, so that no optional import can carry one into the bundle."""

UV_VERSION = "0.13.15"
PYTHONS = ">=3.11,<3.16"
SUITABLE_PYTHON = (3, 11) <= sys.version_info < (3, 16)
EXE = ".exe" if os.name == "nt" else ""


class SetupError(Exception):
    pass


def call(*command: object, cwd: "Path | None" = None, env: "dict[str, str] | None" = None, quiet: bool = False) -> int:
    output = subprocess.DEVNULL if quiet else None
    return subprocess.call([str(part) for part in command], cwd=cwd, env=env, stdout=output, stderr=output)


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def program(name: str, venv: Path = VENV) -> Path:
    return venv / ("Scripts" if os.name == "nt" else "bin") / (name + EXE)


def find_pip(scratch: Path) -> "list[object]":
    """A command that runs pip, without changing the system's Python."""
    if find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    if call(sys.executable, "-m", "venv", scratch / "venv", quiet=True) == 0:
        return [program("python", scratch / "venv"), "-m", "pip"]
    # Debian and Ubuntu ship Python with neither pip nor ensurepip. Unpacking their pip needs no root.
    if shutil.which("apt-get") and call("apt-get", "download", "python3-pip-whl", cwd=scratch, quiet=True) == 0:
        call("dpkg-deb", "--extract", next(scratch.glob("*.deb")), scratch)
        for wheel in scratch.glob("usr/share/python-wheels/pip-*.whl"):
            return [sys.executable, wheel / "pip"]
    raise SetupError("This Python has no pip. Install it (on Debian or Ubuntu: sudo apt install python3-pip).")


def find_uv() -> Path:
    uv = TOOLS / f"uv-{UV_VERSION}{EXE}"
    if uv.is_file():
        return uv
    say("Setting up for the first time. This needs the network once.")
    TOOLS.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=str(TOOLS)) as name:
        target = Path(name) / "uv"
        install = [*find_pip(Path(name)), "install", "--quiet", "--disable-pip-version-check", "--target", target]
        # Only the executable is kept, and that runs whatever Python its wheel asks for.
        wanted = ["--ignore-requires-python", "--only-binary=:all:", f"uv=={UV_VERSION}"]
        if call(*install, *wanted, env=dict(os.environ, PIP_USER="0", PIP_REQUIRE_VIRTUALENV="0")):
            remedy = "try again" if SUITABLE_PYTHON else f"use Python {PYTHONS}"
            raise SetupError(f"pip could not install uv. Check the network, and {remedy}.")
        next(path for path in target.glob(f"*/uv{EXE}") if path.is_file()).replace(uv)
    return uv


def prepare(*groups: str, venv: Path = VENV) -> Path:
    """Install the locked dependencies and these groups, removing nothing. Returns the environment's Python."""
    uv, python = find_uv(), program("python", venv)
    env = dict(os.environ, UV_PROJECT_ENVIRONMENT=str(venv))
    env.pop("VIRTUAL_ENV", None)
    sync = [uv, "sync", "--frozen", "--inexact", "--no-default-groups", *(f"--group={group}" for group in groups)]
    if not python.exists():
        sync += ["--python", sys.executable if SUITABLE_PYTHON else PYTHONS]
    # Offline first: in the field, waiting for a network that is not there would hold up every start.
    elif call(*sync, "--offline", cwd=ROOT, env=env, quiet=True) == 0:
        return python
    if call(*sync, cwd=ROOT, env=env) == 0:
        return python
    if not SUITABLE_PYTHON and not python.exists():
        found = sys.version.split()[0]
        raise SetupError(f"This is Python {found}, and no other could be found or fetched. Install Python {PYTHONS}.")
    raise SetupError("The dependencies could not be installed; the cause is above. This step needs the network.")


def window(*files: str) -> int:
    prepare()
    return call(program("vescheck-desktop"), *files)


def cli(*arguments: str) -> int:
    prepare()
    return call(program("vescheck"), *arguments)


def test(*arguments: str) -> int:
    python = prepare("dev")
    # Without its libraries, pytest-qt would stop the run with a traceback that names no remedy.
    return call(python, "-m", "vescheck_desktop.qt_check") or call(
        python, "-m", "pytest", "-n", "2", *arguments, cwd=ROOT
    )


def lint() -> int:
    python = prepare("dev")
    checks = [
        (python, "-m", "ruff", "check"),
        (python, "-m", "ruff", "format", "--check"),
        (python, "-m", "mypy"),
        (program("lint-imports"), "--no-cache"),
        (find_uv(), "lock", "--check", "--offline", "--python", python),
    ]
    failed = [check for check in checks if call(*check, cwd=ROOT)]
    return 1 if failed else 0


def benchmark(name: str = "", *arguments: str) -> int:
    scripts = {path.stem: path for path in sorted((ROOT / "tests" / "benchmarks").glob("*.py"))}
    if name not in scripts:
        say(f"Name a benchmark: {', '.join(scripts)}.")
        return 2
    return call(prepare("dev", "benchmarks"), scripts[name], *arguments, env=dict(os.environ, PYTHONPATH=str(ROOT)))


def bundle() -> int:
    return call(prepare("bundle", venv=BUNDLE_VENV), ROOT / "packaging" / "build.py")


def check_bundle(*arguments: str) -> int:
    return call(prepare("dev"), ROOT / "packaging" / "check_bundle.py", *arguments)


def uv(*arguments: str) -> int:
    return call(find_uv(), *arguments, cwd=ROOT)


def main(arguments: "list[str]") -> int:
    name = arguments[0] if arguments else ""
    for with_arguments in (cli, test, benchmark, check_bundle, uv):
        if name == with_arguments.__name__.replace("_", "-"):
            return with_arguments(*arguments[1:])
    for plain in (lint, bundle):
        if arguments == [plain.__name__]:
            return plain()
    if all(Path(argument).is_file() for argument in arguments):
        return window(*arguments)
    if name in ("-h", "--help"):
        print(__doc__)
        return 0
    say(f"run.py: '{' '.join(arguments)}' is neither a command nor a file.\n\n{__doc__}")
    return 2


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except (SetupError, OSError) as error:
        sys.exit(f"run.py: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
