"""A kept document, shown where a figure is printed: a PDF's page, or a Word file's table."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from vescheck.errors import InputError
from vescheck.files.grid import Grid
from vescheck.files.pdf.pdfium import PageImage, Pdf
from vescheck.files.read_document import read_document
from vescheck.spots import Box, InTable, PrintedAt, Spot

_BESIDE_PT = 190


class ShownPage(NamedTuple):
    number: int
    page_count: int
    image: PageImage
    highlight: Box | None
    """Where the figure is, in the image's pixels."""
    table: Box | None = None
    """Where the rest of its table is, likewise."""
    turns: int = 0
    """The clockwise quarter turns that set that table upright."""


class ShownTable(NamedTuple):
    grid: Grid
    row: int
    column: int


def shown_at(path: Path, spot: Spot, neighbours: Sequence[Spot] = (), scale: float = 2.0) -> ShownPage | ShownTable:
    """`neighbours` are other cells of its table. Raises `InputError`."""
    if isinstance(spot, InTable):
        grids = read_document(path).grids
        if not 0 <= spot.table < len(grids):
            raise InputError("That table is not in the document.")
        return ShownTable(grids[spot.table], spot.row, spot.column)
    shown = shown_page(path, spot.page, scale)
    figures = Box.around(
        [one.box for one in (spot, *neighbours) if isinstance(one, PrintedAt) and one.page == spot.page]
    )
    page = Pdf.open(path).page(spot.page)
    turns = next(((word.turns - page.turns) % 4 for word in page.words if spot.box.holds_middle_of(word.box)), 0)
    # Names and lithologies stand beside the figures. A scan has no words to say how far.
    across, down = (0, _BESIDE_PT) if turns % 2 else (_BESIDE_PT, 0)
    band = Box(figures.left - across, figures.top - down, figures.right + across, figures.bottom + down)
    table = Box.around([word.box for word in page.words if band.holds_middle_of(word.box)] or [band])
    return shown._replace(highlight=shown.image.pixels(spot.box), table=shown.image.pixels(table), turns=turns)


def shown_page(path: Path, number: int, scale: float = 2.0) -> ShownPage:
    pdf = Pdf.open(path)
    return ShownPage(number, pdf.page_count, pdf.render(number, scale), None)
