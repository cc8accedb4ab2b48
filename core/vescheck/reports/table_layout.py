"""How a table stands on paper: the width of its columns, the size of its text, and where it may break."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from vescheck.reports.document import Line, TableBlock
from vescheck.reports.paper import CELL_PADDING_PT, LOOKS, TEXT_WIDTH_PT
from vescheck.reports.runs import runs, unbroken

_EMS = {
    **dict.fromkeys("ijl'|", 0.25),
    **dict.fromkeys("ftrI.,:;/()·²- \xa0", 0.32),
    **dict.fromkeys("ABCDEFGHKNOPQRSUVXYZwΩ&", 0.74),
    **dict.fromkeys("mMW%@—", 0.92),
}
"""Widths in Arial, rounded up. The PDF's typeface is set to run no wider."""
_USUAL_EM, _BOLD, _SPARE = 0.58, 1.08, 1.02
_LONGEST_WORD_EM, _LONGEST_CELL_EM = 12, 45
_LITTLE_EM = 8
_NAMES_SHARE = 0.27
_SHORT_TABLE, _SHORT_TABLE_OF_NUMBERS = 8, 18
_INDENT_PT = 10


class TableLayout(NamedTuple):
    widths_pt: list[float]
    small: bool = False
    """Its words fit only in smaller text."""

    def style(self, *, heading: bool) -> str:
        return f"Table {'Heading' if heading else 'Text'}{' Small' if self.small else ''}"


def table_layout(grid: TableBlock) -> TableLayout:
    """Every column holds its longest word, and the rest of the width goes where there is most text."""
    if not grid.header and all(len(row) == 2 for row in grid.rows):
        return TableLayout([_NAMES_SHARE * TEXT_WIDTH_PT, (1 - _NAMES_SHARE) * TEXT_WIDTH_PT])
    columns = list(zip(*grid.rows, strict=True)) or [()] * len(grid.header)
    needs = [_needs_em(title, cells) for title, cells in zip(grid.header or [""] * len(columns), columns, strict=True)]
    paddings = [2 * CELL_PADDING_PT[0] + indent_pt(grid, column) for column in range(len(needs))]
    room_pt = TEXT_WIDTH_PT - sum(paddings)
    small = sum(least for least, _ in needs) * LOOKS["Table Text"].size > room_pt
    room_em = room_pt / LOOKS["Table Text Small" if small else "Table Text"].size
    widths = _shared_out(needs, room_em)
    scale = room_pt / sum(widths)
    return TableLayout([width * scale + padding for width, padding in zip(widths, paddings, strict=True)], small)


def _needs_em(title: str, cells: Sequence[Line]) -> tuple[float, float]:
    """The least width that breaks no word of a column, and the width that it would like."""
    texts = [(unbroken("".join(run.text for run in runs(cell))), _is_bold(cell)) for cell in cells]
    words = [_em(word, bold) for text, bold in [(title, True), *texts] for word in re.split(r"[ \n\t]", text)]
    least = min(max(*words, 1), _LONGEST_WORD_EM)
    lines = [_em(line, bold) for text, bold in texts for line in text.split("\n")]
    return least, max(least, min(max([*lines, _em(title, True) * 0.6]), _LONGEST_CELL_EM))


def _shared_out(needs: Sequence[tuple[float, float]], room_em: float) -> list[float]:
    """Columns that want little more than their least have it first, so that short cells stay on one line."""
    widths = [least for least, _ in needs]
    wants = [wanted - least for least, wanted in needs]
    for asked in ([want * (want <= _LITTLE_EM) for want in wants], [want * (want > _LITTLE_EM) for want in wants]):
        met = max(0, min(1, (room_em - sum(widths)) / (sum(asked) or 1)))
        widths = [width + want * met for width, want in zip(widths, asked, strict=True)]
    return [width + max(room_em - sum(widths), 0) / len(widths) for width in widths]


def _is_bold(cell: Line) -> bool:
    return any(run.strong for run in runs(cell))


def _em(text: str, bold: bool) -> float:
    return sum(_EMS.get(letter, _USUAL_EM) for letter in text) * (_BOLD if bold else 1) * _SPARE


def indent_pt(grid: TableBlock, column: int) -> float:
    """Text is set off from the numbers that end just before it."""
    return _INDENT_PT if column - 1 in grid.numeric and column not in grid.numeric else 0


def rows_kept_with_next(grid: TableBlock) -> list[bool]:
    """A short table stays on one page. A long one leaves no fewer than two rows on any."""
    rows = len(grid.rows)
    is_short = rows <= (_SHORT_TABLE_OF_NUMBERS if 2 * len(grid.numeric) > len(grid.header) else _SHORT_TABLE)
    return [row < rows - 1 and (is_short or row in (0, rows - 2)) for row in range(rows)]
