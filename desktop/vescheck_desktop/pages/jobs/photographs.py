"""Adding a job's photographs, and saying what each shows."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QSignalBlocker, QSize, QTimer, Signal
from PySide6.QtGui import QIcon, QImageReader, QPixmap
from PySide6.QtWidgets import QComboBox, QListWidget, QListWidgetItem, QWidget

from vescheck.app.photographs import LIMITS, SUFFIXES, Photographs
from vescheck.errors import InputError, VesCheckError
from vescheck.jobs.model import Job
from vescheck.progress import Progress
from vescheck.wording import count
from vescheck_desktop import theme
from vescheck_desktop.session import Session
from vescheck_desktop.widgets.autosave import Autosave, Shown
from vescheck_desktop.widgets.file_dialogs import choose_files
from vescheck_desktop.widgets.form import Form, abreast
from vescheck_desktop.widgets.parts import Text, button, column, confirm, row, show_refusal

_KINDS = f"Pictures ({' '.join(f'*{suffix}' for suffix in SUFFIXES)})"
_MOST_REFUSALS = 5
_THUMBNAIL_PIXELS = (128, 96)


class PhotographsPane(QWidget):
    saved = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._job: Job | None = None
        self._ids: list[str] = []
        self._thumbnails: dict[str, QIcon] = {}
        self._chosen: list[Path] = []
        self.list, self.form = QListWidget(), Form()
        self.list.setAccessibleName("Photographs")
        self.list.setIconSize(QSize(theme.em(4), theme.em(3)))
        self.list.setMinimumHeight(theme.em(4))
        self.form.lay_out(abreast(self.form.line("caption", "Caption"), self.form.choice("point", "It shows", {})))
        self._autosave = Autosave(session, self.form)
        self._autosave.saved.connect(self.saved)
        add = button("Add photographs…", partial(choose_files, self, "Add photographs", _KINDS, self._gather))
        self.remove = button("Remove", self._ask_to_remove)
        self.list.currentRowChanged.connect(self._show_chosen)
        self.setLayout(column(row(add, self.remove, None), Text(LIMITS, "quiet"), self.list, self.form, spacing=6))

    @property
    def _photographs(self) -> Photographs:
        return Photographs(self._session.home, self._session.work.store)

    @property
    def _current(self) -> str | None:
        return self._ids[self.list.currentRow()] if self.list.currentRow() >= 0 else None

    def show_job(self, job: Job) -> None:
        current, shown = self._current, job.shown_photographs
        names = {"": "The site", **{point.id: point.name for point in job.points}}
        self._job, self._ids = job, list(shown)
        with QSignalBlocker(self.list):
            self.list.clear()
            for photograph_id, one in shown.items():
                icon = self._thumbnail(photograph_id)
                text = f"{names[one.point]}: {one.caption or 'no caption'}"
                self.list.addItem(QListWidgetItem(icon or QIcon(), text if icon else f"{text} (missing or damaged)"))
            self.list.setCurrentRow(self._ids.index(current) if current in self._ids else len(shown) - 1)
        self._offer(names)
        self._show_chosen()

    def add(self, paths: Sequence[Path]) -> None:
        if self._job is None:
            return
        job_id, photographs = self._job.id, self._photographs

        def add_each(progress: Progress) -> list[str]:
            refusals = []
            for done, path in enumerate(paths):
                progress.step("Adding photographs", done / len(paths))
                try:
                    photographs.add(job_id, path)
                except InputError as error:
                    refusals.append(str(error))
            return refusals

        self._session.tasks.run(add_each, partial(self._added, len(paths)), title="Adding photographs", owner=self)

    def _thumbnail(self, photograph_id: str) -> QIcon | None:
        if photograph_id not in self._thumbnails and (picture := self._photographs.picture(photograph_id)):
            file = QBuffer()
            file.setData(picture.data)
            reader = QImageReader(file)
            reader.setScaledSize(QSize(*(max(1, round(side)) for side in picture.fitted(*_THUMBNAIL_PIXELS))))
            self._thumbnails[photograph_id] = QIcon(QPixmap.fromImage(reader.read()))
        return self._thumbnails.get(photograph_id)

    def _added(self, given: int, refusals: Sequence[str]) -> None:
        self._session.notified.emit(f"Added {count(given - len(refusals), 'photograph')}.")
        self.saved.emit()
        if refusals:
            more = len(refusals) - _MOST_REFUSALS
            show_refusal(self, "\n".join([*refusals[:_MOST_REFUSALS], *([f"And {more} more."] if more > 0 else [])]))

    def _gather(self, path: Path) -> None:
        """The dialog names them one by one, and they are added together, in order."""
        self._chosen.append(path)
        QTimer.singleShot(0, self, self._add_gathered)

    def _add_gathered(self) -> None:
        chosen, self._chosen = self._chosen, []
        if chosen:
            self.add(chosen)

    def _offer(self, names: Mapping[str, str]) -> None:
        box = self.form.inputs["point"]
        assert isinstance(box, QComboBox)
        if [(box.itemData(index), box.itemText(index)) for index in range(box.count())] == list(names.items()):
            return
        chosen = box.currentData()
        with QSignalBlocker(box):
            box.clear()
            for point_id, name in names.items():
                box.addItem(name, point_id)
            box.setCurrentIndex(max(box.findData(chosen), 0))

    def _show_chosen(self) -> None:
        job, photograph_id, photographs = self._job, self._current, self._photographs
        self.form.setEnabled(photograph_id is not None)
        self.remove.setEnabled(photograph_id is not None)
        if job is None or photograph_id is None:
            self._autosave.show(Shown("", "", {"caption": "", "point": ""}, lambda *_: None))
            return

        def write(name: str, typed: Mapping[str, str]) -> None:
            photographs.describe(job.id, photograph_id, **{"point_id" if name == "point" else name: typed[name]})

        stored = job.photographs[photograph_id]
        values = {"caption": stored.caption, "point": stored.point}
        self._autosave.show(Shown(f"{job.id} {photograph_id}", f"a photograph of {job.site}", values, write))

    def _ask_to_remove(self) -> None:
        self._autosave.flush()
        if self._job and self._current:
            confirm(
                self,
                "Remove this photograph from the job?",
                "Remove",
                partial(self._remove, self._job.id, self._current),
            )

    def _remove(self, job_id: str, photograph_id: str) -> None:
        try:
            self._photographs.remove(job_id, photograph_id)
        except VesCheckError as error:
            show_refusal(self, error)
        self.saved.emit()
