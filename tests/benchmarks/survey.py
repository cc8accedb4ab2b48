"""A job of 20 soundings against one of 200: opening it, choosing a point, its data files and its report.

python run.py benchmark survey

The commands are timed from launch, in processor time, and their memory is the peak that the system reports.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from unittest.mock import patch

from vescheck_desktop.blas_threads import use_one_blas_thread

SIZES, RUNS = (20, 200), 3
DATA_FILES = (".csv", ".xlsx", ".geojson")
COMMAND = "from vescheck_desktop.cli.main import main; main()"


def make_job(home, points):
    """Fitted, with every suggestion accepted and one point to drill."""
    from tests.support.jobs import open_jobs
    from tests.support.whole_surveys import yenagoa_job
    from vescheck.jobs.accepting import accept_all

    jobs = open_jobs(home)
    job_id = yenagoa_job(jobs, points)
    assessment = jobs.assessed(job_id)
    accept_all(jobs.store, assessment)
    jobs.store.decide([assessment.preferred[0].id], "drill")
    jobs.interpreted(job_id)


def run(home, *arguments):
    """Seconds and megabytes."""
    environment = os.environ | {"VESCHECK_HOME": str(home)}
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen([sys.executable, "-c", COMMAND, *map(str, arguments)], env=environment, **quiet)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, arguments
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000


def typical_seconds(home, *arguments):
    return median(run(home, *arguments)[0] for _ in range(RUNS))


def in_the_window(home):
    """How many inversions opening takes, then the seconds to open the job, to choose a row and to show a point."""
    from PySide6.QtCore import qInstallMessageHandler
    from PySide6.QtWidgets import QApplication

    from vescheck.app.workspace import Workspace
    from vescheck.soundings.inversion import Inversion
    from vescheck_desktop.pages.jobs.job_tabs import POINT
    from vescheck_desktop.session import Session
    from vescheck_desktop.window import MainWindow

    application = QApplication.instance() or QApplication(["benchmark", "-platform", "offscreen"])
    qInstallMessageHandler(lambda *_: None)  # Qt remarks on all that it cannot do without a screen.
    window = MainWindow(Session(Workspace(home)))
    window.resize(1366, 728)
    window.show()

    def seconds(action):
        start = time.process_time()
        action()
        application.processEvents()
        while window.session.tasks.running or not window.session.ready:
            time.sleep(0.002)
            application.processEvents()
        window.repaint()
        return time.process_time() - start

    seconds(lambda: None)
    with patch.object(Inversion, "__init__", autospec=True, side_effect=Inversion.__init__) as inverted:
        opening = seconds(lambda: window.show_page("Jobs"))
    page = window.page("Jobs")
    first_ten = sorted(page.open.job.points, key=lambda point: int(point.name.split()[1]))[:10]
    choices = [lambda point=point: page.open.choose(point.id) for point in first_ten * 2]
    in_the_table = median(map(seconds, choices))
    seconds(lambda: page.tabs.show_tab(POINT))
    with_its_curve = median(map(seconds, choices))
    window.close()
    return inverted.call_count, opening, in_the_table, with_its_curve


def measure(folder, points):
    from vescheck.files.pdf.pdfium import Pdf

    home = folder / str(points)
    make_job(home, points)
    found = dict(zip(("inversions", "opening", "a row", "a point"), in_the_window(home), strict=True))
    found["job show"] = typical_seconds(home, "job", "show", "Yenagoa", "--json")
    for suffix in DATA_FILES:
        found[suffix] = typical_seconds(home, "report", "Yenagoa", "-o", home / f"points{suffix}")
    for suffix in (".docx", ".pdf"):
        found[suffix], found[f"{suffix} MB"] = run(home, "report", "Yenagoa", "-o", home / f"report{suffix}")
    return found | {"pages": Pdf.open(home / "report.pdf").page_count}


def main():
    use_one_blas_thread()
    with tempfile.TemporaryDirectory() as folder:
        small, large = (measure(Path(folder), points) for points in SIZES)
    print(f"{'':12}{SIZES[0]:>10}{SIZES[1]:>10}   Times are in seconds")
    for name in small:
        growth = f"{large[name] / small[name]:8.2f}×" if small[name] else ""
        print(f"{name:12}{small[name]:10.3f}{large[name]:10.3f}{growth}")
    for suffix in DATA_FILES:
        ratios = (f"{found[suffix] / found['job show']:.2f}×" for found in (small, large))
        print(f"{suffix} against job show: {' and '.join(ratios)}")


if __name__ == "__main__":
    main()
