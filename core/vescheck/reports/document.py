"""A document that knows nothing of how it will be shown.

Answers, findings and reports are built as blocks once, then rendered to the window, the terminal, the
clipboard or Word. Every string in one is plain text: only a renderer adds markup.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from vescheck.reference.figures import Figure, Source
from vescheck.reference.stations import Station

Tone = Literal["plain", "quiet", "good", "doubt", "bad"]


@dataclass(frozen=True)
class Strong:
    text: str
    tone: Tone = "plain"


@dataclass(frozen=True)
class Value:
    """A figure without its citation, for a table that cites it elsewhere. It still links to its source."""

    figure: Figure
    unit: bool = True


@dataclass(frozen=True)
class Where:
    """A figure's citation without its value. With `row` off, the table alone."""

    figure: Figure
    row: bool = True


@dataclass(frozen=True)
class Link:
    text: str
    target: Figure | Station | str
    """A figure, a station, or a web address. Only http and https become links."""


Span = str | Figure | Source | Strong | Value | Where | Link
"""A bare figure shows its value, unit and citation. A source shows as an in-text citation."""
Line = Sequence[Span]


@dataclass(frozen=True)
class Banner:
    """A verdict: a word that carries it without colour, and its sentence."""

    word: str
    text: str
    tone: Tone


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 2


@dataclass(frozen=True)
class Paragraph:
    line: Line
    tone: Tone = "plain"


@dataclass(frozen=True)
class Bullets:
    lines: Sequence[Line]


@dataclass(frozen=True)
class TableBlock:
    """A table. Without a header, its first column names each row."""

    header: Sequence[str]
    rows: Sequence[Sequence[Line]]
    caption: Line = ()
    numeric: frozenset[int] = frozenset()
    """The columns to align right."""


@dataclass(frozen=True)
class Illustration:
    """A plot or map. The core never draws: the front end turns `subject` into a picture by its type."""

    subject: object
    caption: str
    tallest_pt: float = 520.0
    """On paper it is as wide as the text, unless that would make it taller than this."""
    with_next: bool = False
    """On the same page as the block that follows."""


@dataclass(frozen=True)
class Cover:
    """A title that stands well down a page of its own, over what it is about."""

    title: str
    subject: str
    lines: Sequence[str]


@dataclass(frozen=True)
class Contents:
    """Headings of levels 2 and 3, each unlike the others. On paper they are given their pages."""

    headings: Sequence[Heading]
    title: str = "Contents"


@dataclass(frozen=True)
class PageBreak:
    """On paper, what follows starts a page."""


@dataclass(frozen=True)
class References:
    sources: Sequence[Source]


@dataclass(frozen=True)
class Folded:
    """Detail that the window shows on request, and that plain text and copies leave out."""

    title: str
    blocks: "Sequence[Block]"


_OfPages = Cover | Contents | PageBreak
Block = Banner | Heading | Paragraph | Bullets | TableBlock | Illustration | References | Folded | _OfPages


def section(title: str, lines: Sequence[Line], level: int = 2) -> list[Block]:
    """A heading and its bullets, or nothing if there are none."""
    return [Heading(title, level), Bullets(lines)] if lines else []


def spaced(spans: Iterable[Span], separator: str = ", ") -> list[Span]:
    return [part for span in spans for part in (separator, span)][1:]


def unfolded(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        yield from [Heading(block.title), *unfolded(block.blocks)] if isinstance(block, Folded) else [block]


def spelt_out(blocks: Iterable[Block]) -> Iterator[Block]:
    """For whatever has no pages: a cover and contents as ordinary blocks, and no page breaks."""
    for block in blocks:
        match block:
            case Cover(title, subject, lines):
                yield Heading(title, 1)
                yield Paragraph([Strong(subject)])
                yield from (Paragraph([line]) for line in lines)
            case Contents(headings, title):
                yield from (Heading(title), Bullets([[heading.text] for heading in headings if heading.level == 2]))
            case PageBreak():
                pass
            case _:
                yield block


def cited_sources(blocks: Iterable[Block]) -> list[Source]:
    """Each source that the blocks cite or list, once."""
    sources: list[Source] = []
    for block in blocks:
        if isinstance(block, References):
            sources += block.sources
        for span in (span for line in _lines(block) for span in line):
            cited = span.figure if isinstance(span, Value | Where) else span
            if isinstance(cited, Figure | Source):
                sources.append(cited.source if isinstance(cited, Figure) else cited)
    return list({source.identity: source for source in sources}.values())


def with_references(blocks: Sequence[Block]) -> list[Block]:
    """The blocks, closed by a reference list if they cite anything."""
    sources = cited_sources(blocks)
    return [*blocks, Heading("Sources"), References(sources)] if sources else list(blocks)


def _lines(block: Block) -> Sequence[Line]:
    match block:
        case Paragraph(line):
            return [line]
        case Bullets(lines):
            return lines
        case TableBlock(_, rows, caption):
            return [caption, *(cell for row in rows for cell in row)]
    return []
