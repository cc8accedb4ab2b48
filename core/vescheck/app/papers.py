"""The user's own copies of papers. The pages found in one become office records; the PDF never leaves."""

import hashlib
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from vescheck.app.library import Library
from vescheck.app.workspace import Workspace
from vescheck.disk import read_capped, write_atomically
from vescheck.errors import InputError
from vescheck.files.grid import Box
from vescheck.files.papers.identity import identify
from vescheck.files.papers.search import Located, Match, PageQuestion, Paper, WantedFigure, WantedTable
from vescheck.files.papers.tables import check_page, find_tables
from vescheck.files.pdf.pdfium import MAX_BYTES, PageImage, Pdf
from vescheck.progress import Progress
from vescheck.reference.figures import Figure, Source, Table
from vescheck.reference.records import PageBody
from vescheck.reports.provenance import by_table, printed_figures

_RUNS_ON_PAGES = 3


class UnconfirmedPaper(InputError):
    """The PDF is a scan, so only the user can say that it is the paper."""


class ShownPage(NamedTuple):
    number: int
    page_count: int
    image: PageImage
    highlight: Box | None
    """Where the figure is, in the image's pixels."""


class Papers:
    def __init__(self, workspace: Workspace, library: Library) -> None:
        self._workspace, self._library = workspace, library

    def has_pdf(self, source: Source) -> bool:
        return self._path(source).is_file()

    def attach(self, source: Source, path: Path, progress: Progress, *, vouched: bool = False) -> list[PageQuestion]:
        """Keep a copy and record each table's page. Returns the tables whose page the user must settle."""
        data = read_capped(path, MAX_BYTES)
        pdf = Pdf(data, path.name)
        identity = identify(pdf, Paper(source.title, source.authors, source.year, source.doi), progress)
        if identity.match is Match.NO:
            raise InputError(identity.reason)
        if identity.match is Match.CANNOT_TELL and not vouched:
            raise UnconfirmedPaper(identity.reason)
        tables = self._tables(source)
        outcomes = find_tables(pdf, [_wanted(table, cells) for table, cells in tables.values()], progress)
        write_atomically(self._path(source), data)
        self._record(source, [outcome for outcome in outcomes if isinstance(outcome, Located)])
        return [outcome for outcome in outcomes if isinstance(outcome, PageQuestion)]

    def set_page(self, table: Table, page: int) -> None:
        """Record the page that the user names, with whichever figures can be found on it."""
        wanted = _wanted(*self._tables(table.source)[table.id])
        self._record(table.source, [check_page(Pdf.open(self._path(table.source)), wanted, page)])

    def show(self, figure: Figure, page: int | None = None, scale: float = 2.0) -> ShownPage:
        """A page with the figure marked if it is there. By default, the figure's own page, or the first."""
        pdf, table = Pdf.open(self._path(figure.source)), figure.table
        wanted = _wanted(*self._tables(figure.source).get(table.id, (table, [figure])))
        first = min(page or table.page or 1, pdf.page_count)
        last = min(first + _RUNS_ON_PAGES, pdf.page_count) if page is None and figure.found_in_pdf else first
        # A number that happens to be on a page that nobody has settled is not marked as the figure.
        pages = range(first, last + 1) if table.page and 0 <= first - table.page <= _RUNS_ON_PAGES else ()
        cells = (cell for number in pages for cell in check_page(pdf, wanted, number).found)
        found = next((cell for cell in cells if cell.id == figure.cell), None)
        image = pdf.render(found.page if found else first, scale)
        return ShownPage(
            found.page if found else first, pdf.page_count, image, image.pixels(found.box) if found else None
        )

    def _path(self, source: Source) -> Path:
        name = hashlib.sha256(source.identity.encode()).hexdigest()[:24]
        return self._workspace.home / "papers" / f"{name}.pdf"

    def _tables(self, source: Source) -> dict[str, tuple[Table, list[Figure]]]:
        return by_table(printed_figures(self._library.reference, source))

    def _record(self, source: Source, located: Iterable[Located]) -> None:
        tables, draft = self._tables(source), self._workspace.draft(self._library, "this computer")
        for place in located:
            table, figures = tables[place.table_id]
            ids = {cell.id for cell in place.found}
            found = {figure.cell: figure.text for figure in figures if figure.cell in ids}
            # That a picture's figures cannot be read says nothing against the transcription.
            body = PageBody(page=place.page, found=None if place.in_picture and not found else found)
            if (body.page, body.found) != (table.page, None if table.found is None else dict(table.found)):
                draft.put(body, table.id)
        self._workspace.records.add(draft.records)


def _wanted(table: Table, figures: Sequence[Figure]) -> WantedTable:
    def printed_label(row: str) -> str | None:
        return None if row.endswith(" value") else row.removeprefix("layer ").removeprefix("row ")

    cells = tuple(WantedFigure(figure.cell, figure.text, printed_label(figure.row)) for figure in figures)
    return WantedTable(table.id, table.name, cells, table.page)
