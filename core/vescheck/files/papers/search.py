"""What is sought in a user's copy of a paper, and what can come of the search. Pages count from 1."""

from dataclasses import dataclass
from enum import StrEnum

from vescheck.spots import Box


@dataclass(frozen=True)
class Paper:
    """Authors are written surname first: `Menegbo, B.G.`."""

    title: str
    authors: tuple[str, ...] = ()
    year: int | None = None
    doi: str | None = None


@dataclass(frozen=True)
class WantedFigure:
    """A transcribed number or curve label. Cells with the same `row` are printed in one row.

    `row` is the label as printed (`Kor-road`, or `3` for a layer), even where the paper has it wrong.
    """

    id: str
    text: str
    row: str | None = None
    or_row: str | None = None
    """Another row that may print it: a layer's base is the top of the next."""


@dataclass(frozen=True)
class WantedTable:
    """`name` is as printed: `Table 1`, `Figure 2(c)`, `Abstract`. List the cells in reading order."""

    id: str
    name: str
    cells: tuple[WantedFigure, ...] = ()
    page: int | None = None


class Match(StrEnum):
    YES = "yes"
    NO = "no"
    CANNOT_TELL = "cannot tell"


@dataclass(frozen=True)
class Identity:
    match: Match
    reason: str


@dataclass(frozen=True)
class FoundFigure:
    id: str
    page: int
    box: Box


@dataclass(frozen=True)
class Located:
    """A table's page. Where it runs over several, each found cell says which is its own.

    `caption` is None where the caption is not on that page. `in_picture` says that the missing cells may
    be in a picture, so their absence says nothing against the transcription.
    """

    table_id: str
    page: int
    caption: Box | None
    found: tuple[FoundFigure, ...]
    missing: tuple[str, ...]
    in_picture: bool = False


@dataclass(frozen=True)
class PageQuestion:
    """The PDF does not settle the page, so the user must. There may be no candidates."""

    table_id: str
    question: str
    candidates: tuple[int, ...]
