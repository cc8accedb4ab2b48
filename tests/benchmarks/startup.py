"""Start-up against bare baselines, as medians of interleaved runs: `python run.py benchmark startup [RUNS]`.

Each time runs from launching Python to a moment that the child reports. The verdict is asked for at the first paint,
so nothing is hidden behind the time that typing takes. On Linux without a display it runs under Xvfb.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time

# Both windows are watched in the same way: a paint counts once the event loop is free again after it.
WATCH = """
import os
from PySide6.QtCore import QEvent, QObject, Qt, QTimer

class AfterPaint(QObject):
    def __init__(self, widget, action):
        super().__init__(widget)
        self.action = action
        widget.installEventFilter(self)

    def eventFilter(self, widget, event):
        if event.type() == QEvent.Type.Paint:
            widget.removeEventFilter(self)
            QTimer.singleShot(0, self.action)
        return False

def finish():
    print("done", flush=True)
    os._exit(0)
"""
BARE = """
from PySide6.QtWidgets import QApplication, QLineEdit, QMainWindow
app, window = QApplication([]), QMainWindow()
window.setCentralWidget(QLineEdit("2950"))
window.resize(1350, 728)
window.show()
watch = AfterPaint(window.centralWidget(), finish)
app.exec()
"""
WINDOW = """
from vescheck_desktop.main import prepare
prepare()
from vescheck_desktop.application import start
from PySide6.QtWidgets import QApplication
window = start([])
page = window.page("Check")
"""
READY = """
watch = AfterPaint(page.form.value, finish)
QApplication.exec()
"""
VERDICT = """
def ask():
    page.form.fill("2,950", "BMGS Bori Field")
    page.answered.connect(watch_picture, Qt.ConnectionType.QueuedConnection)
    page.check()

def watch_picture():
    from vescheck_desktop.drawing.chart import Chart
    assert page.answer.verdict == "normal"
    AfterPaint(page.findChild(Chart), finish)

watch = AfterPaint(page.form.value, ask)
QTimer.singleShot(60_000, lambda: os._exit(1))
QApplication.exec()
"""
CHECK = """
from vescheck_desktop.cli.main import main
main(["check", "2950", "--station", "BMGS Bori Field"])
"""
WINDOWS = {
    "bare window": WATCH + BARE,
    "ready to type": WATCH + WINDOW + READY,
    "first verdict": WATCH + WINDOW + VERDICT,
}
COMMANDS = {"import pydantic": "from pydantic import BaseModel", "vescheck check": CHECK}
TARGETS = [
    ("ready to type", "bare window", 2),
    ("first verdict", "bare window", 4),
    ("vescheck check", "import pydantic", 4),
]


def seconds(name, environment):
    """Until a window reports, or until a command has ended."""
    command = [sys.executable, "-c", (WINDOWS | COMMANDS)[name]]
    started = time.perf_counter()
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as child:
        if name in WINDOWS:
            child.stdout.readline()
        else:
            child.communicate()
        elapsed = time.perf_counter() - started
    if child.returncode:
        sys.exit(f"'{name}' ended with {child.returncode}.")
    return elapsed


def main(runs):
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"VESCHECK_HOME": home, "VESCHECK_SANITY_URL": "http://127.0.0.1:9"}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        # The first round only compiles and warms the caches.
        rounds = [{name: seconds(name, environment) for name in WINDOWS | COMMANDS} for _ in range(runs + 1)][1:]
    medians = {name: statistics.median(times[name] for times in rounds) for name in rounds[0]}
    print(f"Medians of {runs} interleaved runs")
    for name, baseline, target in TARGETS:
        ratio = medians[name] / medians[baseline]
        print(
            f"{name:15}{medians[name] * 1000:6.0f} ms   {baseline:16}{medians[baseline] * 1000:5.0f} ms   "
            f"{ratio:.2f}×, {'within' if ratio <= target else 'OVER'} {target}×"
        )


if __name__ == "__main__":
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        display = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1366x768x24 -noreset"]
        sys.exit(subprocess.call([*display, sys.executable, *sys.argv]))
    main(int(sys.argv[1]) if sys.argv[1:] else 15)
