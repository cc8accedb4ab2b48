"""A table of figures as a grid, with each cell placed by where it stands."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from vescheck.files.document import rejoin
from vescheck.files.grid import Grid, in_lines
from vescheck.files.pdf.columns import Column, columns_of, heading_rows
from vescheck.files.pdf.layout import Run
from vescheck.files.pdf.page import Page
from vescheck.files.pdf.regions import Region, is_figures
from vescheck.spots import Box, PrintedAt, Spot
from vescheck.wording import folded

_RUNS_ON = re.compile(r"[a-z(/.]")
_UNFINISHED = ("/", ",", ";")


class _Stack(NamedTuple):
    """Lines of one column that were drawn one after another: a cell."""

    column: int
    lines: list[Run]

    @property
    def top(self) -> float:
        return self.lines[0].baseline - self.lines[0].size

    @property
    def bottom(self) -> float:
        return self.lines[-1].baseline


@dataclass
class _Band:
    """A row."""

    top: float
    bottom: float
    page: int
    cells: dict[int, list[Run]] = field(default_factory=dict)

    def overlap(self, stack: _Stack) -> float:
        return min(self.bottom, stack.bottom) - max(self.top, stack.top)


class FigureTable:
    """It starts from a region with headings, and may carry on through others."""

    def __init__(self, region: Region, page: Page) -> None:
        self._columns, self._last = columns_of(region), region
        self._headings = heading_rows(self._columns)
        self._bands = _bands(region.body, self._columns, page.number)
        self._first_page = self.last_page = page.number
        self._machine_read = page.is_machine_read

    def carry_on(self, region: Region, page: Page) -> bool:
        """Add a region if it is the same table's next page or column."""
        starts_higher = region.body[0].baseline < self._last.body[-1].baseline
        if page.number != self.last_page + 1 and not (page.number == self.last_page and starts_higher):
            return False
        columns = columns_of(region)
        places = self._places_of(columns, region.has_headings)
        if places is None:
            return False
        for band in _bands(region.body, columns, page.number):
            band.cells = {places[at]: lines for at, lines in band.cells.items()}
            self._bands.append(band)
        self._last, self.last_page = region, page.number
        self._machine_read |= page.is_machine_read
        return True

    def grid(self, location: str) -> Grid:
        rows = [row for row in self._headings if any(row)]
        printed_at: dict[tuple[int, int], Spot] = {}
        for at, column in enumerate(self._columns):
            if column.headings:
                printed_at[len(rows) - 1, at] = _printed_at(column.headings, self._first_page)
        for band in self._bands:
            printed_at |= {(len(rows), at): _printed_at(lines, band.page) for at, lines in band.cells.items()}
            rows.append([_cell_text(band, at) for at in range(len(self._columns))])
        return Grid(tuple(map(tuple, rows)), location=location, printed_at=printed_at, machine_read=self._machine_read)

    def _places_of(self, columns: Sequence[Column], has_headings: bool) -> list[int] | None:
        """Which of this table's columns each of these is, or None if they are another table's."""
        if has_headings:
            ours, theirs = ([folded(text) for text in rows[-1]] for rows in (self._headings, heading_rows(columns)))
            return list(range(len(ours))) if ours == theirs else None
        if len(columns) == len(self._columns):
            return list(range(len(columns)))
        # Empty columns leave no trace, and facing pages may have different margins.
        for shift in (0, self._columns[-1].left - columns[-1].left, self._columns[0].left - columns[0].left):
            found = [
                [at for at, ours in enumerate(self._columns) if ours.left < right and ours.right > left]
                for left, right in ((column.left + shift, column.right + shift) for column in columns)
            ]
            if all(len(each) == 1 for each in found) and len({each[0] for each in found}) == len(found):
                return [each[0] for each in found]
        return None


def _printed_at(lines: Sequence[Run], page: int) -> PrintedAt:
    return PrintedAt(page, Box.around([word.box for run in lines for word in run.words]))


def _bands(body: Sequence[Run], columns: Sequence[Column], page: int) -> list[_Band]:
    """The column with the most cells of figures sets the rows. Any other cell joins the one that it stands beside."""
    stacks = list(_stacks(body, columns))
    figures = [stack for stack in stacks if is_figures(stack.lines[0])]
    anchor = max(range(len(columns)), key=[stack.column for stack in figures].count)
    bands = [_Band(one.top, one.bottom, page, {anchor: one.lines}) for one in figures if one.column == anchor]
    placed = {one.lines[0] for one in figures if one.column == anchor}
    for stack in (stack for stack in stacks if stack.lines[0] not in placed):
        band = max(bands, key=lambda band: band.overlap(stack))
        if band.overlap(stack) < 0 and not _is_centred_on_a_rule(stack, bands):
            bands.append(band := _Band(stack.top, stack.bottom, page))
        band.cells[stack.column] = sorted([*band.cells.get(stack.column, []), *stack.lines], key=_reading_order)
    return _with_wrapped_lines_joined(sorted(bands, key=lambda band: band.top))


def _reading_order(run: Run) -> tuple[int, float]:
    return round(run.baseline / run.size), run.left


def _is_centred_on_a_rule(stack: _Stack, bands: Sequence[_Band]) -> bool:
    """A cell that is merged over an even number of rows stands between two, with no room for a row of its own."""
    above = max((band.bottom for band in bands if band.top < stack.top), default=None)
    below = min((band.top for band in bands if band.top > stack.top), default=None)
    return above is not None and below is not None and below - above < 1.25 * (stack.bottom - stack.top)


def _stacks(body: Sequence[Run], columns: Sequence[Column]) -> Iterator[_Stack]:
    stack = None
    for at, run in enumerate(body):
        under = [index for index, column in enumerate(columns) if column.distance(run) < 0]
        column = under[0] if under else min(range(len(columns)), key=lambda index: columns[index].distance(run))
        if stack and stack.column == column and _is_next_line(stack.lines[-1], run, body[at + 1 : at + 2]):
            stack.lines.append(run)
            continue
        if stack:
            yield stack
        stack = _Stack(column, [run])
    if stack:
        yield stack


def _is_next_line(above: Run, run: Run, following: Sequence[Run]) -> bool:
    """`VES 2` on a line of its own is a title, and the `1` under it begins a row."""
    begins_a_row = any(abs(other.drop(run)) < 0.3 for other in following)
    numbers_a_station = is_figures(run) and any(map(str.isdigit, above.text))
    is_a_title = begins_a_row and not is_figures(above) and (numbers_a_station or run.drop(above) > 1.5)
    return 0.45 < run.drop(above) < 5 and not is_a_title


def _with_wrapped_lines_joined(bands: list[_Band]) -> list[_Band]:
    """Where a table is drawn line by line, a cell's later lines make a row that only carries on the one above."""
    joined = bands[:1]
    for band in bands[1:]:
        above = joined[-1]
        if all(at in above.cells and _carries_on(above.cells[at][-1], lines[0]) for at, lines in band.cells.items()):
            for at, lines in band.cells.items():
                above.cells[at] += lines
        else:
            joined.append(band)
    return joined


def _carries_on(above: Run, run: Run) -> bool:
    return run.drop(above) < 1.6 and (above.text.endswith(_UNFINISHED) or _RUNS_ON.match(run.text) is not None)


def _cell_text(band: _Band, column: int) -> str:
    """Where cells list a figure for each layer, a line that one of them leaves blank is kept."""
    lines = band.cells.get(column, [])
    longest = max(filter(lambda other: is_figures(other[0]), band.cells.values()), key=len, default=[])
    if len(longest) < 2:
        return rejoin(run.text for run in lines)
    beside = [[run for run in lines if abs(run.drop(level)) < 0.3] for level in longest]
    if len(longest) > 2 and sum(map(len, beside)) == len(lines):
        return in_lines("\n".join(" ".join(run.text for run in runs) for runs in beside))
    breaks = ["\n" if run.drop(above) > 0.45 else " " for above, run in pairwise(lines)]
    return in_lines("".join(mark + run.text for mark, run in zip(["", *breaks], lines, strict=False)))
