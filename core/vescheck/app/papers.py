"""The user's own copies of papers. The pages found in one become office records; the PDF never leaves."""

import hashlib
from collections.abc import Iterable, Sequence
from pathlib import Path

from vescheck.app.backups.archive import PAPERS
from vescheck.app.documents import ShownPage, ShownTable, shown_at, shown_page
from vescheck.app.library import Library
from vescheck.app.workspace import Workspace
from vescheck.disk import digest_of, read_capped, write_atomically
from vescheck.errors import InputError
from vescheck.files.kinds import kind_of_file
from vescheck.files.papers.identity import identify
from vescheck.files.papers.search import Located, Match, PageQuestion, Paper, WantedFigure, WantedTable
from vescheck.files.papers.tables import check_page, find_tables
from vescheck.files.pdf.pdfium import MAX_BYTES, Pdf
from vescheck.files.read_stations import DOCUMENT_SUFFIXES
from vescheck.progress import Progress
from vescheck.reference.figures import Figure, Source, Table
from vescheck.reference.records import PageBody
from vescheck.reports.provenance import by_table, printed_figures

_RUNS_ON_PAGES = 3


class UnconfirmedPaper(InputError):
    """The PDF does not show that it is the paper, so only the user can say that it is."""


class Papers:
    def __init__(self, workspace: Workspace, library: Library) -> None:
        self._workspace, self._library = workspace, library

    def has_document(self, table: Table) -> bool:
        return self._file_of(table).is_file()

    def attach(self, source: Source, path: Path, progress: Progress, *, vouched: bool = False) -> list[PageQuestion]:
        """Keep a copy and record each table's page. Returns the tables whose page the user must settle."""
        data, tables = read_capped(path, MAX_BYTES), self._tables(source)
        if digest_of(data) in {table.read_from for table, _ in tables.values()}:
            keep_document(self._workspace, data)
            return []
        pdf = Pdf(data, path.name)
        identity = identify(pdf, Paper(source.title, source.authors, source.year, source.doi), progress)
        if identity.match is not Match.YES and not vouched:
            raise UnconfirmedPaper(identity.reason)
        outcomes = find_tables(pdf, [_wanted(table, cells) for table, cells in tables.values()], progress)
        write_atomically(self._path(source), data)
        self._record(source, [outcome for outcome in outcomes if isinstance(outcome, Located)])
        return [outcome for outcome in outcomes if isinstance(outcome, PageQuestion)]

    def set_page(self, table: Table, page: int) -> None:
        """Record the page that the user names, with whichever figures can be found on it."""
        wanted = _wanted(*self._tables(table.source)[table.id])
        self._record(table.source, [check_page(Pdf.open(self._file_of(table)), wanted, page)])

    def show(self, figure: Figure, page: int | None = None, scale: float = 2.0) -> ShownPage | ShownTable:
        """A page with the figure marked if it is there. By default, the figure's own page, or the first."""
        table, path = figure.table, self._file_of(figure.table)
        if figure.spot and path.stem == table.read_from:
            if page not in (None, figure.page):
                return shown_page(path, page or 1, scale)
            _, fellows = self._tables(figure.source).get(table.id, (table, []))
            return shown_at(path, figure.spot, [fellow.spot for fellow in fellows if fellow.spot], scale)
        if path.suffix != ".pdf":
            raise InputError("That figure is not in a table of the Word document, which has no pages to show.")
        return self._searched_for(figure, Pdf.open(path), page, scale)

    def _searched_for(self, figure: Figure, pdf: Pdf, page: int | None, scale: float) -> ShownPage:
        table = figure.table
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

    def _file_of(self, table: Table) -> Path:
        """The very document that it was read from or, failing that, the copy attached to its source."""
        folder = self._workspace.home / PAPERS
        originals = (folder / f"{table.read_from}{suffix}" for suffix in DOCUMENT_SUFFIXES if table.read_from)
        return next(filter(Path.is_file, originals), self._path(table.source))

    def _path(self, source: Source) -> Path:
        name = hashlib.sha256(source.identity.encode()).hexdigest()[:24]
        return self._workspace.home / PAPERS / f"{name}.pdf"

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


def keep_document(workspace: Workspace, data: bytes) -> None:
    """Keep a document that stations were read from, under its digest."""
    suffix = ".pdf" if kind_of_file(data) == "pdf" else ".docx"
    write_atomically(workspace.home / PAPERS / f"{digest_of(data)}{suffix}", data)


def _wanted(table: Table, figures: Sequence[Figure]) -> WantedTable:
    cells = (WantedFigure(one.cell, one.text, *_printed_rows(one)) for one in figures if not one.converted)
    return WantedTable(table.id, table.name, tuple(cells), table.page)


def _printed_rows(figure: Figure) -> tuple[str | None, str | None]:
    """The label of its own row, and of the next if it may be printed there as a depth to top."""
    label = None if figure.row.endswith(" value") else figure.row.removeprefix("layer ").removeprefix("row ")
    is_a_base = figure.quantity == "depth to base" and figure.row.startswith("layer ")
    return label, str(int(label) + 1) if label and is_a_base else None
