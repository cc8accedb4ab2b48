"""Fields that two people changed, each with its rival values to choose from."""

from functools import partial

from PySide6.QtWidgets import QWidget

from vescheck.jobs.assessment import Assessment
from vescheck.jobs.versions import Clash
from vescheck.reports.jobs.clashes import clash_title, version_in_words
from vescheck_desktop.pages.jobs.open_job import OpenJob
from vescheck_desktop.widgets.parts import Item, Slot, Text, button, column, panel, scrolling, stretched

_WHAT = "These were changed in two places at once. The later is used until you choose."


class ClashesPane(QWidget):
    def __init__(self, open_job: OpenJob) -> None:
        super().__init__()
        self._open, self._lines = open_job, Slot()
        self._listed: list[Clash] = []
        self.setLayout(column(scrolling(panel(column(self._lines, None, margin=14), "sheet"))))

    def show_job(self, assessment: Assessment) -> None:
        if self._open.clashes == self._listed:
            return
        self._listed, job = self._open.clashes, assessment.job
        lines: list[Item] = [Text(_WHAT, "quiet")]
        for clash in self._listed:
            lines.append(Text(clash_title(job, clash), bold=True))
            for version in reversed(clash.versions):
                keep = button("Keep this", partial(self._open.change, partial(self._open.store.settle, version)))
                lines.append(stretched(Text(version_in_words(job, version, clash)), keep))
        self._lines.fill(*lines)
