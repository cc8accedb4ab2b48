"""An unpacked bundle, used as a user would: nothing of this Python or this clone is in its environment."""

import ctypes
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from layout import PROGRAMS

PATIENCE_S = 120
_INHERITED = ("DISPLAY", "XAUTHORITY", "SYSTEMROOT", "TEMP", "TMP", "TMPDIR", "USERNAME")


class Failed(Exception):
    pass


def expect(condition: object, complaint: str) -> None:
    if not condition:
        raise Failed(complaint)


def expect_in(text: str, *phrases: str) -> None:
    flat = " ".join(text.split())
    missing = [phrase for phrase in phrases if phrase not in flat]
    expect(not missing, f"{missing} not found in: {flat[:1500]}")


@dataclass(frozen=True)
class Bundle:
    folder: Path
    scratch: Path
    """Empty and new for each check: the working folder, which also holds the data folder."""

    @property
    def home(self) -> Path:
        return self.scratch / "data"

    def run(self, *arguments: object, status: int = 0, variables: dict[str, str] | None = None) -> str:
        """What `vescheck` prints, with no display: its output, or its error if `status` is not 0."""
        done = subprocess.run(
            [self._program("vescheck"), *map(str, arguments)],
            cwd=self.scratch,
            env=self._environment() | {"DISPLAY": ""} | (variables or {}),
            capture_output=True,
            encoding="utf-8",
            timeout=PATIENCE_S,
            check=False,
        )
        expect(done.returncode == status, f"{arguments} ended with {done.returncode}: {done.stderr or done.stdout}")
        expect("Traceback" not in done.stderr, done.stderr)
        return done.stderr if status else done.stdout

    def json(self, *arguments: object, variables: dict[str, str] | None = None) -> Any:
        return json.loads(self.run(*arguments, "--json", variables=variables))

    @contextmanager
    def window(self, *files: Path) -> Iterator["Window"]:
        """The running window. Leaving fails if it has ended, logged a fault or printed a traceback."""
        printed, logged = self.scratch / "stderr.txt", self.home / "logs" / "vescheck.log"
        with printed.open("wb") as file:
            command = [self._program("vescheck-desktop"), *files]
            process = subprocess.Popen(command, cwd=self.scratch, env=self._environment(), stderr=file)
        try:
            yield Window(process, logged)
        finally:
            status = process.poll()
            process.kill()
            process.wait()
            said = "".join(
                path.read_text(encoding="utf-8", errors="replace") for path in (printed, logged) if path.exists()
            )
            expect(status is None, f"The window ended with {status}: {said}")
            expect("Traceback" not in said, f"The window met a fault: {said}")

    def _program(self, name: str) -> Path:
        return self.folder / PROGRAMS / (f"{name}.exe" if sys.platform == "win32" else name)

    def _environment(self) -> dict[str, str]:
        return {name: os.environ[name] for name in _INHERITED if name in os.environ} | {
            "PATH": str(self.scratch),
            "HOME": str(self.scratch),
            "USERPROFILE": str(self.scratch),
            "LANG": "C.UTF-8",
            "PYTHON_KEYRING_BACKEND": "keyring.backends.fail.Keyring",
            "VESCHECK_HOME": str(self.home),
            "VESCHECK_SANITY_URL": "http://127.0.0.1:9",
        }


@dataclass(frozen=True)
class Window:
    """Watched from outside and, on Linux, driven through X11."""

    process: "subprocess.Popen[bytes]"
    log: Path

    def wait_until_showing(self) -> None:
        """A process is alive behind an error box too, so that proves nothing."""

        def showing() -> str:
            painted = self.log.exists() and b"The window is showing" in self.log.read_bytes()
            return "yes" if painted and _has_a_visible_window() else ""

        self._wait(showing, "The main window never showed.")

    def wait_for_page(self, name: str) -> None:
        self.wait_for_title(f"^{name} .*VES Check$")

    def wait_for_title(self, pattern: str) -> None:
        search = ("xdotool", "search", "--onlyvisible", "--name", pattern)
        found = self._wait(lambda: _output(*search), f"No window's title matches {pattern}.")
        _output("xdotool", "windowfocus", "--sync", found.split()[0])

    def press(self, *keys: str) -> None:
        _output("xdotool", "key", *keys)

    def type(self, text: str) -> None:
        _output("xdotool", "type", text)

    def copy(self) -> str:
        """The text that Ctrl+C puts on the clipboard, once there is any."""

        def attempt() -> str:
            self.press("ctrl+c")
            time.sleep(0.5)
            return _output("xclip", "-out", "-selection", "clipboard")

        return self._wait(attempt, "Ctrl+C copied nothing.")

    def _wait(self, attempt: Callable[[], str], complaint: str) -> str:
        deadline = time.monotonic() + PATIENCE_S
        while not (result := attempt()):
            logged = self.log.read_bytes() if self.log.exists() else b""
            expect(self.process.poll() is None and b"Traceback" not in logged, complaint)
            expect(time.monotonic() < deadline, complaint)
            time.sleep(0.2)
        return result


def _has_a_visible_window() -> bool:
    """macOS tells another program nothing of windows without the user's leave, so there the log must do."""
    if sys.platform == "win32":
        user32 = ctypes.windll.user32
        return bool(user32.IsWindowVisible(user32.FindWindowW(None, "Check – VES Check")))
    return sys.platform == "darwin" or bool(_output("xdotool", "search", "--onlyvisible", "--name", "VES Check$"))


def _output(*command: str) -> str:
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=PATIENCE_S, check=False).stdout
