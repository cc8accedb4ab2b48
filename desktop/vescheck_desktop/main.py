"""Starting the window."""

import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING

from vescheck.errors import VesCheckError
from vescheck.paths import default_home, shipped
from vescheck_desktop import quick_start
from vescheck_desktop.qt_check import require_qt

if TYPE_CHECKING:
    from vescheck_desktop.window import MainWindow


def start(files: list[str]) -> "MainWindow":
    """Everything but the event loop."""
    quick_start.use_one_blas_thread()
    quick_start.collect_less_often()
    require_qt(display=True)
    quick_start.stop_scanning_imports()

    from PySide6.QtGui import QIcon
    from PySide6.QtWidgets import QApplication

    from vescheck_desktop.session import Session
    from vescheck_desktop.window import MainWindow

    QApplication(sys.argv[:1]).setApplicationName("VES Check")
    window = MainWindow(Session())
    window.session.when_ready(lambda: window.setWindowIcon(QIcon(str(shipped("resources", "icon.png")))))
    sys.excepthook = partial(_report, window)
    window.show()
    for name in files:
        window.session.when_ready(partial(window.open_file, Path(name)))
    return window


def main() -> None:
    try:
        window = start(sys.argv[1:])
    except VesCheckError as error:
        sys.exit(f"vescheck-desktop: {error}")

    from PySide6.QtWidgets import QApplication

    status = QApplication.exec()
    window.session.tasks.close()
    sys.exit(status)


def _report(window: "MainWindow", kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    """A refusal that no page handled is shown as it is. Anything else is a bug, and is logged too."""
    import traceback

    from vescheck_desktop.widgets.parts import show_refusal

    if isinstance(error, VesCheckError):
        show_refusal(window, error)
        return
    log = default_home() / "errors.log"
    with suppress(OSError):
        log.parent.mkdir(parents=True, exist_ok=True)
        with log.open("a", encoding="utf-8") as file:
            traceback.print_exception(kind, error, trace, file=file)
    show_refusal(
        window, f"VES Check met a fault of its own ({kind.__name__}). Saved work is safe. Details are in {log}."
    )
