"""Choosing a file, without blocking."""

import re
from collections.abc import Callable
from os.path import isdir
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from vescheck_desktop.widgets.parts import confirm

_LAST_FOLDER = "last_folder"


def choose_file(parent: QWidget, title: str, kinds: str, chosen: Callable[[Path], object]) -> None:
    dialog = _dialog(parent, title, kinds, chosen)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.open()


def choose_files(parent: QWidget, title: str, kinds: str, chosen: Callable[[Path], object]) -> None:
    """`chosen` is called for each."""
    choose_together(parent, title, kinds, lambda paths: [chosen(path) for path in paths])


def choose_together(parent: QWidget, title: str, kinds: str, chosen: Callable[[list[Path]], object]) -> None:
    """`chosen` is called once, with all of them."""
    dialog = _dialog(parent, title, kinds, lambda _: None)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
    dialog.filesSelected.connect(lambda names: chosen(list(map(Path, names))))
    dialog.open()


def choose_folder(parent: QWidget, title: str, chosen: Callable[[Path], object]) -> None:
    dialog = _dialog(parent, title, "", chosen)
    dialog.setFileMode(QFileDialog.FileMode.Directory)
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
    """It starts in the folder last used, whichever page or dialog that was on."""
    main = parent.window()
    while outer := main.parentWidget():
        main = outer.window()

    def selected(names: list[str]) -> None:
        for path in map(Path, names):
            main.setProperty(_LAST_FOLDER, str(path.parent))
            chosen(path)

    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    folders = filter(None, [main.property(_LAST_FOLDER), documents])
    dialog = QFileDialog(parent, title, next(filter(isdir, folders), str(Path.home())), kinds)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.filesSelected.connect(selected)
    return dialog
