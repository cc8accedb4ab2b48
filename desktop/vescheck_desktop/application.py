"""Starting the window, and what goes on behind it: the log, the daily backup, and reporting faults."""

import logging
import platform
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from vescheck import __version__, log
from vescheck.errors import VesCheckError
from vescheck.paths import default_home, shipped
from vescheck.progress import Progress
from vescheck_desktop.session import Session
from vescheck_desktop.single_instance import SingleInstance
from vescheck_desktop.widgets.parts import show_refusal
from vescheck_desktop.window import MainWindow

_FIRST_BACKUP_MS = 20_000
_BACKUP_CHECK_MS = 60 * 60_000

_log = logging.getLogger(__name__)


def run(files: Sequence[Path]) -> int:
    """Returns the exit status."""
    window = start(files)
    if window is None:
        return 0
    status = QApplication.exec()
    window.session.close()
    return status


def start(files: Sequence[Path]) -> MainWindow | None:
    """Everything but the event loop. None if a window is open on this data folder already."""
    application = QApplication(sys.argv[:1])
    application.setApplicationName("VES Check")
    instance = SingleInstance(default_home(), application)
    if not instance.claim(files):
        return None
    application.aboutToQuit.connect(instance.release)
    log.start(default_home(), logging.INFO)
    _log.info("VES Check %s started, on %s with Python %s", __version__, sys.platform, platform.python_version())
    session = Session()
    window = MainWindow(session)
    instance.started_again.connect(window.come_forward)
    sys.excepthook = partial(_report, window)
    session.when_ready(lambda: window.setWindowIcon(QIcon(str(shipped("resources", "icon.png")))))
    QTimer.singleShot(_FIRST_BACKUP_MS, session, partial(back_up_daily, session))
    session.every(_BACKUP_CHECK_MS, partial(back_up_daily, session))
    window.show()
    window.open_files(files)
    return window


def back_up_daily(session: Session) -> None:
    def work(progress: Progress) -> None:
        from vescheck.app.backups.backup import keep_daily  # noqa: PLC0415 (it loads the whole core)

        keep_daily(session.workspace, progress)

    session.tasks.run(work, lambda _: None, lambda error: session.notified.emit(str(error)), key="daily backup")


def _report(window: MainWindow, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    """A refusal that no page handled is shown as it is. Anything else is a bug, and is logged too."""
    if isinstance(error, VesCheckError):
        show_refusal(window, error)
        return
    _log.error("A fault in the window", exc_info=(kind, error, trace))
    show_refusal(
        window,
        f"VES Check met a fault of its own ({kind.__name__}). Saved work is safe. "
        "To report it, choose Preferences, then Save the log.",
    )
