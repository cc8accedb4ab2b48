"""A figure, and the trail from it back to the table and the source that print it."""

import re
from dataclasses import dataclass
from datetime import date
from typing import Literal, NamedTuple

from vescheck.earth.layers import Written, written_text
from vescheck.spots import PrintedAt, Spot
from vescheck.wording import OHM_M

Quantity = Literal[
    "resistivity", "thickness", "depth to base", "depth to top", "depth", "curve label", "latitude", "longitude"
]

DOI = re.compile(r"10\.\d{4,9}/\S+")
_UNITS = {"resistivity": OHM_M, "thickness": "m", "depth to base": "m", "depth to top": "m", "depth": "m"}


@dataclass(frozen=True, slots=True)
class Source:
    """A paper, one of the firm's own jobs, or an amendment to either."""

    id: str
    kind: Literal["paper", "own", "erratum", "decision"]
    title: str
    authors: tuple[str, ...] = ()
    year: int | None = None
    published: date | None = None
    journal: str | None = None
    volume: str | None = None
    issue: str | None = None
    pages: str | None = None
    doi: str | None = None
    """Bare, as in `10.3390/hydrology4030042`."""
    licence: str | None = None
    transcriber: str | None = None
    letter: str = ""
    """Follows the year, where another source would be cited in the same words."""

    @property
    def identity(self) -> str:
        """The same for one paper, whichever dataset or record it came from."""
        return self.doi or self.id

    @property
    def start(self) -> date | None:
        """The day from which its claims count."""
        return self.published or (date(self.year, 1, 1) if self.year else None)

    @property
    def by(self) -> str:
        """Its authors as an in-text citation names them."""
        names = [author.split(",")[0] if self.kind == "paper" else author for author in self.authors]
        return f"{names[0]} et al." if len(names) > 2 else " & ".join(names) or self.title

    @property
    def short(self) -> str:
        """`Menegbo et al., 2024`. In-house work always says that it is."""
        return f"{self.by}, {self.year or 'n.d.'}{self.letter}{', in-house' if self.kind == 'own' else ''}"


class Table(NamedTuple):
    """A table, figure panel or passage. Names repeat within a paper; ids do not."""

    id: str
    source: Source
    name: str
    subject: str | None = None
    page: int | None = None
    found: frozenset[tuple[str, str]] | None = None
    """The cells, with their text, that were found in the paper's PDF. None if nobody has looked."""
    read_from: str | None = None
    """The digest of the document that VES Check read it from."""

    @property
    def title(self) -> str:
        return f"{self.name} ({self.subject})" if self.subject else self.name

    def locator(self, row: str = "", page: int | None = None) -> str:
        """`Table 1 (summary), row Kor Road, PDF page 7`. An unknown page is left out."""
        page = page or self.page
        return ", ".join(filter(None, [self.title, row, f"PDF page {page}" if page else ""]))


class Figure(NamedTuple):
    """One cell of a source, as transcribed."""

    table: Table
    row: str
    quantity: Quantity
    text: str
    printed: bool = False
    """Whether `text` is known to show every printed digit, trailing zeros included."""
    spot: Spot | None = None
    """Where it is in the document that its table was read from."""
    converted: bool = False
    """Whether the source prints it in other units, or in another form."""

    @property
    def value(self) -> float:
        return float(self.text)

    @property
    def source(self) -> Source:
        return self.table.source

    @property
    def cell(self) -> str:
        """Names the figure within its table: `layer 5 resistivity`."""
        return f"{self.row} {self.quantity}"

    @property
    def locator(self) -> str:
        return self.table.locator(self.row, self.page)

    @property
    def page(self) -> int | None:
        """A table may run over several."""
        return self.spot.page if isinstance(self.spot, PrintedAt) else self.table.page

    @property
    def shown(self) -> str:
        """The text with its unit."""
        return f"{self.text} {_UNITS.get(self.quantity, '')}".rstrip()

    @property
    def found_in_pdf(self) -> bool | None:
        """None until somebody has searched the paper's PDF for its table. A converted figure is never sought."""
        if self.spot or self.converted:
            return True if self.spot else None
        return None if self.table.found is None else (self.cell, self.text) in self.table.found


def figure(table: Table, row: str, quantity: Quantity, written: Written, *, printed: bool = False) -> Figure:
    """A figure from a stored cell. A bare number is never taken for printed text."""
    return Figure(table, row, quantity, written_text(written), printed and isinstance(written, str))


def depth_quantity(to: Literal["top", "base"] | None) -> Quantity:
    return "depth to top" if to == "top" else "depth to base" if to == "base" else "depth"


def bare_doi(text: str | None) -> str | None:
    """The DOI in a text, such as a web address, or None."""
    found = DOI.search(text or "")
    return found[0] if found else None
