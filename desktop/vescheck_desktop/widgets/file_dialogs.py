"""Choosing a file, without blocking."""

import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from vescheck_desktop.widgets.parts import confirm

_LAST_FOLDER = "last_folder"


def choose_file(parent: QWidget, title: str, kinds: str, chosen: Callable[[Path], object]) -> None:
    dialog = _dialog(parent, title, kinds, chosen)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.open()


def choose_where_to_save(parent: QWidget, title: str, stem: str, suffix: str, chosen: Callable[[Path], object]) -> None:
    """The path always ends in `suffix`, and no file is replaced unasked."""

    def with_suffix(typed: Path) -> None:
        path = typed if typed.suffix.lower() == suffix else typed.with_name(typed.name + suffix)
        if path != typed and path.exists():
            confirm(parent, f"{path.name} already exists. Replace it?", "Replace", lambda: chosen(path))
        else:
            chosen(path)

    dialog = _dialog(parent, title, f"{title} (*{suffix})", with_suffix)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.selectFile(re.sub(r"[^\w ,'()-]+", "-", stem)[:80].strip() + suffix)
    dialog.open()


def _dialog(parent: QWidget, title: str, kinds: str, chosen: Callable[[Path], object]) -> QFileDialog:
    def selected(name: str) -> None:
        parent.window().setProperty(_LAST_FOLDER, str(Path(name).parent))
        chosen(Path(name))

    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    dialog = QFileDialog(parent, title, parent.window().property(_LAST_FOLDER) or documents, kinds)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.fileSelected.connect(selected)
    return dialog
