"""The `vescheck-desktop` command. Qt is imported once it is known to work, so that its absence can be explained."""

import sys
from pathlib import Path

from vescheck.errors import VesCheckError
from vescheck_desktop.blas_threads import use_one_blas_thread
from vescheck_desktop.qt_check import require_qt


def prepare() -> None:
    """What must be done before numpy or Qt is imported."""
    use_one_blas_thread()
    try:
        require_qt(display=True)
    except VesCheckError as error:
        sys.exit(f"vescheck-desktop: {error}")


def main() -> None:
    prepare()
    from vescheck_desktop.application import run  # noqa: PLC0415

    sys.exit(run([Path(name) for name in sys.argv[1:]]))
