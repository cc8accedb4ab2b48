"""Unpack the archive in another folder and put it through checks.py. Run by `python run.py check-bundle`.

On Linux this happens under Xvfb, in a network namespace that has only loopback.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from checks import CHECKS, Check
from frozen import Bundle, Failed
from layout import ARCHIVE, ROOT

_LINUX_PROGRAMS = ("unshare", "ip", "xvfb-run", "xdotool", "xclip")


def run_isolated() -> int:
    if missing := [name for name in _LINUX_PROGRAMS if not shutil.which(name)]:
        sys.exit(f"The check needs {', '.join(missing)}: see docs/reference/building.md.")
    offline = ["unshare", "--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]
    display = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1366x768x24 -noreset"]
    return subprocess.call([*offline, *display, sys.executable, *sys.argv, "--isolated"])


def run_checks(checks: list[Check]) -> int:
    failures = 0
    with tempfile.TemporaryDirectory(prefix="VES Check Ω ") as name:
        shutil.unpack_archive(ARCHIVE, name)
        for each in checks:
            try:
                each(Bundle(Path(name, "vescheck"), Path(tempfile.mkdtemp(dir=name))))
                print(f"ok      {each.__name__}", flush=True)
            except (Failed, subprocess.SubprocessError) as failure:
                failures += 1
                print(f"FAILED  {each.__name__}: {failure}", flush=True)
    print(f"bundle: {len(checks) - failures} passed, {failures} failed")
    return 1 if failures or not checks else 0


def main() -> int:
    parser = argparse.ArgumentParser(prog="python run.py check-bundle", description="Use the built bundle.")
    parser.add_argument("word", nargs="?", default="", help="run only the checks with this in their name")
    parser.add_argument("--isolated", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if not ARCHIVE.is_file():
        sys.exit(f"There is no {ARCHIVE.relative_to(ROOT)}. Build it with `python run.py bundle`.")
    if not options.isolated:
        # The stand-in for Sanity needs an npm package, which cannot be fetched once the network is gone.
        install = "from tests.standin import __main__ as standin; standin.groq.install(standin.program)"
        if status := subprocess.call([sys.executable, "-c", install], cwd=ROOT):
            return status
        if sys.platform == "linux":
            return run_isolated()
    return run_checks([each for each in CHECKS if options.word in each.__name__])


if __name__ == "__main__":
    sys.exit(main())
