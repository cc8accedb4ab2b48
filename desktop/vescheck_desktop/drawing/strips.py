"""Strips of a page, each at most one line of text or one picture high, and how they are dealt onto pages."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

from PySide6.QtGui import QPainter

from vescheck.reports.document import Heading
from vescheck.reports.paper import MARGIN_PT, PAGE_PT

_HEIGHT_PT = PAGE_PT[1] - 2 * MARGIN_PT
Paint = Callable[[QPainter, float], object]
"""Paints at a height on the page."""


@dataclass
class Strip:
    height: float
    paints: list[Paint] = field(default_factory=list)
    keep: bool = False
    """On the same page as the next."""
    header: "Sequence[Strip]" = ()
    """Repeated above it if it starts a page."""
    is_space: bool = False
    """Between paragraphs. Of two that meet only the larger holds, and none begins a page."""
    ends_the_page: bool = False
    heading: Heading | None = None
    """The one that it begins."""


def space(height: float) -> Strip:
    return Strip(height, is_space=True)


def height_of(strips: Iterable[Strip]) -> float:
    return sum(strip.height for strip in strips)


def kept(strips: Sequence[Strip], with_next: bool = True) -> list[Strip]:
    for strip in strips:
        strip.keep = with_next or strip is not strips[-1]
    return list(strips)


def flowing(lines: list[Strip]) -> list[Strip]:
    """A paragraph leaves neither its first nor its last line alone on a page."""
    for strip in (*lines[:-1][:1], *lines[:-1][-1:]):
        strip.keep = True
    return lines


def beside(columns: Sequence[Sequence[Strip]]) -> list[Strip]:
    levels = ([strip for strip in level if strip] for level in zip_longest(*columns))
    return [Strip(level[0].height, [paint for strip in level for paint in strip.paints]) for level in levels]


def paginate(strips: Iterable[Strip]) -> list[list[Strip]]:
    pages: list[list[Strip]] = [[]]
    for group in _groups(strips):
        fits_a_page = height_of([*group[0].header, *group]) <= _HEIGHT_PT
        for part in [group] if fits_a_page else [[strip] for strip in group]:
            if any(strip.paints for strip in part) and height_of([*pages[-1], *part]) > _HEIGHT_PT:
                pages.append(list(part[0].header) if height_of(part[0].header) < _HEIGHT_PT / 2 else [])
            for strip in part:
                if strip.ends_the_page:
                    pages += [[]] if pages[-1] else []
                elif pages[-1] or not strip.is_space:
                    pages[-1].append(strip)
    return [page for page in pages if page] or [[]]


def _groups(strips: Iterable[Strip]) -> list[list[Strip]]:
    """Those that stay on one page. The space after a paragraph joins whatever follows it."""
    groups: list[list[Strip]] = [[]]
    for strip in strips:
        if strip.is_space and groups[-1] and groups[-1][-1].is_space:
            groups[-1][-1].height = max(groups[-1][-1].height, strip.height)
            continue
        groups[-1].append(strip)
        if not (strip.keep or strip.is_space):
            groups.append([])
    return [group for group in groups if group]
