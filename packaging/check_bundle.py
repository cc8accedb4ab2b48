"""Unpack the archive in another folder and use both executables. Run by `python run.py check-bundle`.

On Linux this happens under Xvfb, in a network namespace that has only loopback.
To check something more, write a function that takes a `Bundle` and mark it `@check`.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from frozen import Bundle, Failed, expect, expect_in
from layout import ARCHIVE, ROOT
from notices import UNTRACED
from vescheck_desktop.cli.main import COMMANDS
from vescheck_desktop.window import PAGES

TARGET_MB, LIMIT_MB = 100, 125
_LINUX_PROGRAMS = ("unshare", "ip", "xvfb-run", "xdotool", "xclip")
_BORI = ("Figure 2(c)", "2950 Ω·m", "3706 Ω·m", "PDF page 7", "The layer tables are trusted")

Check = Callable[[Bundle], None]
CHECKS: list[Check] = []


def check(function: Check) -> Check:
    CHECKS.append(function)
    return function


def check_on_linux(function: Check) -> Check:
    return check(function) if sys.platform == "linux" else function


@check
def archive_is_small(_: Bundle) -> None:
    size_mb = ARCHIVE.stat().st_size / 1e6
    print(f"{ARCHIVE.name} is {size_mb:.1f} MB; the target is {TARGET_MB} MB.")
    expect(size_mb < LIMIT_MB, f"It must stay under {LIMIT_MB} MB.")


@check
def notices_are_shipped(bundle: Bundle) -> None:
    text = (bundle.folder / "THIRD-PARTY-NOTICES.md").read_text(encoding="utf-8")
    expect_in(text, "| Python |", "| PySide6_Essentials |", "| pypdfium2 |", "| libdlf |", "| Inter |")
    expect((bundle.folder / "licences" / "PySide6_Essentials" / "LGPL-3.0.txt").is_file(), "The LGPL is missing.")
    expect(sys.platform != "linux" or UNTRACED not in text, text[text.find(UNTRACED) :])


@check
def parts_that_would_fail_silently_are_there(bundle: Bundle) -> None:
    for pattern in ("imageformats/*svg*", "networkinformation/*", "certifi/cacert.pem", "keyring-*/entry_points.txt"):
        expect(any(bundle.folder.rglob(pattern)), f"Nothing matches {pattern}.")


@check
def every_command_loads(bundle: Bundle) -> None:
    for name in COMMANDS:
        expect_in(bundle.run(name, "--help"), f"vescheck {name}")


@check
def command_line_gives_verdicts(bundle: Bundle) -> None:
    for value, station, verdict in (("2,950", "BMGS Bori Field", "normal"), ("5", "Court Road", "anomalous")):
        answer = bundle.json("check", value, "--station", station)
        expect(answer["verdict"] == verdict, answer["headline"])
    expect_in(bundle.run("check", "2.95 kΩm", "--station", "BMGS Bori Field"), "NORMAL", *_BORI)
    expect(bundle.json("check", "300", "--at", "32N 318200 517300")["verdict"], "A UTM position got no verdict.")
    expect_in(bundle.run("check", "5", "--station", "Curt Raod Bori Strt", status=1), "vescheck: ")


@check_on_linux
def window_gives_verdicts(bundle: Bundle) -> None:
    for value, place, phrases in (
        ("2,950", "BMGS Bori Field", ("is normal at BMGS Bori Field", *_BORI)),
        ("5", "Court Road", ("is anomalous at Court Road",)),
    ):
        with bundle.window() as window:
            window.wait_for_page("Check")
            window.type(f"{value}\t{place}")
            window.press("Return")
            expect_in(window.copy(), *phrases)


@check_on_linux
def every_page_opens(bundle: Bundle) -> None:
    with bundle.window() as window:
        window.wait_for_page("Check")
        pages = list(enumerate(PAGES, 1))
        for number, name in [*pages[1:], pages[0]]:
            window.press(f"ctrl+{number}")
            window.wait_for_page(name)
            time.sleep(1)  # For its first paint, and whatever it starts in the background.


@check
def window_stays_open(bundle: Bundle) -> None:
    """All that is asked of the window where it cannot be typed into."""
    with bundle.window():
        time.sleep(2 if sys.platform == "linux" else 15)


def run_isolated() -> int:
    if missing := [name for name in _LINUX_PROGRAMS if not shutil.which(name)]:
        sys.exit(f"The check needs {', '.join(missing)}: see docs/building.md.")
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
            except (Failed, subprocess.TimeoutExpired) as failure:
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
    if sys.platform == "linux" and not options.isolated:
        return run_isolated()
    return run_checks([each for each in CHECKS if options.word in each.__name__])


if __name__ == "__main__":
    sys.exit(main())
