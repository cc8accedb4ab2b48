"""What the window expects of a page."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QWidget

from vescheck_desktop.session import Session


class Page(QWidget):
    """Made when first shown. The window draws its title, and Ctrl+C copies the `Copyable` in sight."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.first_focus: QWidget = self
        """Where typing goes when the page is shown. As a focus proxy, it would make Tab skip what comes before it."""

    def refresh(self) -> None:
        """Called before the page is seen with a library that it has not yet shown."""

    def reveal(self, target: object) -> None:
        """Show something of a type that the page is registered for."""

    def open_files(self, paths: Sequence[Path]) -> None:
        """Take files that were dropped together."""
        for path in paths:
            self.open_file(path)

    def open_file(self, path: Path) -> None:
        """Take a dropped file of a kind that the page is registered for."""
