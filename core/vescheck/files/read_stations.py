"""Any file as what it holds: a sheet, or the stations of a paper or a report."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from vescheck.disk import read_capped
from vescheck.files.grid import Grid
from vescheck.files.kinds import kind_of_file
from vescheck.files.papers.front import front_of
from vescheck.files.papers.stations import missed_tables, stations_in, tables_of
from vescheck.files.read_document import MAX_BYTES, document_in
from vescheck.files.sheets.contents import Contents, Front
from vescheck.files.sheets.options import ReadOptions
from vescheck.files.sheets.read import read_file
from vescheck.progress import Progress

DOCUMENT_SUFFIXES = (".pdf", ".docx")


class Extract(NamedTuple):
    """All that is needed of a document to read its stations. Making it is the slow part."""

    front: Front
    grids: list[Grid]
    notes: list[str]

    def contents(self, options: ReadOptions, progress: Progress) -> Contents:
        """Raises `NeedsAnswer`."""
        return replace(stations_in(self.grids, options, progress, self.notes), front=self.front)


def extract_of(data: bytes, name: str, progress: Progress) -> Extract:
    """Raises `InputError` or `Cancelled`."""
    document = document_in(data, name, progress, with_scans=True)
    return Extract(front_of(document), tables_of(document), [*document.notes, *missed_tables(document)])


def is_document(path: Path) -> bool:
    """By what it holds, whatever its name."""
    return kind_of_file(read_capped(path, MAX_BYTES)) in ("pdf", "word")


def read_any(path: Path, options: ReadOptions, progress: Progress | None = None) -> Contents:
    progress = progress or Progress()
    if not is_document(path):
        return read_file(path, options, progress)
    return extract_of(read_capped(path, MAX_BYTES), path.name, progress).contents(options, progress)
