"""What the Word and PDF renderers share: the sheet, the letterhead, and how wide a table's columns are."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from vescheck.reports.citations import Style
from vescheck.reports.document import Block, TableBlock, Tone
from vescheck.reports.text import line_text

PAGE_PT = (595.3, 841.9)
"""A4."""
MARGIN_PT = 62.0
TEXT_WIDTH_PT = PAGE_PT[0] - 2 * MARGIN_PT
LOGO_BOX_PT = (130.0, 52.0)
ACCENT, RULE, HEADER_FILL = "#0f3d4c", "#c5cdd2", "#e9f0f3"
BANNER_FILLS: Mapping[Tone, str] = {"good": "#e6f4ea", "doubt": "#fdf3dc", "bad": "#fceaea"}
_LONGEST_WORD, _LONGEST_CELL, _PADDING = 18, 60, 3
_SHORT_TABLE = 10


class Png(NamedTuple):
    data: bytes
    pixels: tuple[int, int]

    def fitted(self, width: float, height: float = 520.0) -> tuple[float, float]:
        """Its size when it is as large as a box allows."""
        scale = min(width / self.pixels[0], height / self.pixels[1])
        return self.pixels[0] * scale, self.pixels[1] * scale


Draw = Callable[[object], Png]
"""Turns an illustration's subject into a picture. The front end supplies it."""


@dataclass(frozen=True)
class Printable:
    """A heading of level 1 is the title. Captioned tables and pictures are numbered in order."""

    title: str
    blocks: Sequence[Block]
    made_at: datetime
    style: Style = "apa"
    firm: str = ""
    contact: Sequence[str] = ()
    """The lines under the firm's name."""
    logo: Png | None = None


def column_shares(grid: TableBlock) -> list[float]:
    """Fractions of the width. Every column holds its longest word, and the rest goes where there is most text."""
    rows = [[line_text(cell) for cell in row] for row in grid.rows]
    if not grid.header and all(len(row) == 2 for row in rows):
        return [0.27, 0.73]
    least, wanted = [], []
    for column in zip(*([list(grid.header)] if grid.header else []), *rows, strict=True):
        longest_word = max((len(word) for text in column for word in text.split()), default=1)
        least.append(min(longest_word, _LONGEST_WORD) * 1.15 + _PADDING)
        lengths = sorted(len(line) for text in column for line in text.split("\n"))
        usual = max(lengths[len(lengths) * 3 // 4], lengths[-1] // 2)
        wanted.append(max(min(usual, _LONGEST_CELL) * 1.05 + _PADDING, least[-1]))
    characters = TEXT_WIDTH_PT / 4.7
    stretch = max(0.0, min(1.0, (characters - sum(least)) / (sum(wanted) - sum(least) or 1)))
    widths = [low + (high - low) * stretch for low, high in zip(least, wanted, strict=True)]
    return [width / sum(widths) for width in widths]


def rows_kept_with_next(rows: int) -> list[bool]:
    """A short table stays on one page. A long one leaves no fewer than three rows on any."""
    return [row < rows - 1 and (rows <= _SHORT_TABLE or row < 3 or row >= rows - 3) for row in range(rows)]
