"""What the Word and PDF renderers share: the sheet, the letterhead, and the look of each kind of paragraph."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from vescheck.reports.citations import Style
from vescheck.reports.document import Block, Contents, Cover, Heading, Tone
from vescheck.reports.html import PAPER_TONES

PAGE_PT = (595.3, 841.9)
"""A4."""
MARGIN_PT = 62.0
TEXT_WIDTH_PT = PAGE_PT[0] - 2 * MARGIN_PT
LOGO_BOX_PT = (130.0, 52.0)
CELL_PADDING_PT = (4.0, 2.0)
"""At each side, and above and below."""
BULLET_INDENT_PT = 18.0
WORD_FONT = "Arial"
ACCENT, RULE, HEADER_FILL = "#0f3d4c", "#c5cdd2", "#e9f0f3"
BANNER_FILLS: Mapping[Tone, str] = {"plain": HEADER_FILL, "good": "#e6f4ea", "doubt": "#fdf3dc", "bad": "#fceaea"}
_QUIET = PAPER_TONES["quiet"]


class Look(NamedTuple):
    """In points. Between two paragraphs, the larger of their spaces holds."""

    size: float
    before: float = 0
    after: float = 0
    bold: bool = False
    colour: str | None = None

    @property
    def line_height(self) -> float:
        return round(self.size * 2.6) / 2


LOOKS = {
    "Normal": Look(10, 0, 6),
    "Title": Look(22, 8, 8, True, ACCENT),
    "Cover Title": Look(30, 150, 14, True, ACCENT),
    "Subtitle": Look(18, 0, 8, True),
    "Cover Text": Look(12, 0, 4, colour=_QUIET),
    "After Cover": Look(10, 0, 150),
    "Heading 1": Look(14, 16, 6, True, ACCENT),
    "Heading 2": Look(11.5, 10, 4, True, ACCENT),
    "Heading 3": Look(10, 8, 3, True),
    "TOC Heading": Look(14, 16, 6, True, ACCENT),
    "toc 1": Look(10, 6, 1, True),
    "toc 2": Look(10, 0, 1),
    "Verdict": Look(11, 6, 10),
    "Caption": Look(9, 6, 5, colour=_QUIET),
    "List Bullet": Look(10, 0, 4),
    "Bibliography": Look(9, 0, 4),
    "Table Text": Look(9),
    "Table Heading": Look(9, bold=True),
    "Table Text Small": Look(7.5),
    "Table Heading Small": Look(7.5, bold=True),
    "After Table": Look(3, 0, 4),
    "Figure": Look(10, 4, 0),
    "Firm": Look(14, 0, 2, True, ACCENT),
    "Header": Look(8.5, colour=_QUIET),
    "Footer": Look(8.5, colour=_QUIET),
}
"""By the name of its style in Word."""


def heading_style(level: int) -> str:
    return "Title" if level == 1 else f"Heading {min(level - 1, 3)}"


class Bitmap(NamedTuple):
    """A PNG or a JPEG."""

    data: bytes
    pixels: tuple[int, int]

    @property
    def is_jpeg(self) -> bool:
        return self.data.startswith(b"\xff\xd8")

    def fitted(self, width: float, height: float) -> tuple[float, float]:
        """Its size when it is as large as a box allows."""
        scale = min(width / self.pixels[0], height / self.pixels[1])
        return self.pixels[0] * scale, self.pixels[1] * scale


Draw = Callable[[object], Bitmap]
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
    logo: Bitmap | None = None

    @property
    def has_cover(self) -> bool:
        """A cover is counted as a page, but shows no number."""
        return any(isinstance(block, Cover) for block in self.blocks[:1])

    @property
    def listed_headings(self) -> list[Heading]:
        """Those that its contents list."""
        return [heading for block in self.blocks if isinstance(block, Contents) for heading in block.headings]
