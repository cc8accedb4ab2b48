"""A PDF's runs and rows gathered into headings, paragraphs and tables."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise

from vescheck.files.document import MAX_COLUMNS, Block, Heading, Paragraph, rejoin, table_of
from vescheck.files.grid import Grid
from vescheck.files.pdf.figure_tables import FigureTable
from vescheck.files.pdf.layout import LIST_MARK, Row, Run, body_and_margins, in_rows, runs_of
from vescheck.files.pdf.page import Page
from vescheck.files.pdf.regions import with_regions
from vescheck.spots import Box, PrintedAt

_SENTENCE_END = re.compile(r"[.!?:][\"'”’)\]]?$")
_CAPTION = re.compile(r"(?:Table|Figure|Fig\.) ?\d+[a-z]?(?P<certain>:| [–—])?")
_FIGURE = re.compile(r"[\d.,]+")
_CONTENTS = re.compile(r"(?:table of )?contents|list of (?:figures|tables|plates)", re.IGNORECASE)
_CONTINUED = re.compile(r"\bcont(?:inued|inuation|['’]?d\b|\.|\))", re.IGNORECASE)
_WRAP_EMS = 1.6
_Span = tuple[float, float]
_Stack = list[Run]
"""The lines of one cell."""


@dataclass
class _Group:
    """The lines of a paragraph, the rows of a table of words, or a table of figures."""

    first_page: int
    last_page: int
    lines: list[Run] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    figures: FigureTable | None = None

    @property
    def location(self) -> str:
        one = self.first_page == self.last_page
        return f"page {self.first_page}" if one else f"pages {self.first_page} to {self.last_page}"


def pdf_blocks(pages: Sequence[Page]) -> tuple[list[Block], list[str]]:
    """Also returns the running heads and feet of the first page."""
    laid = body_and_margins(pages)
    sizes: Counter[float] = Counter()
    groups: list[_Group] = []
    pages_of: dict[Run, Page] = {}
    for page, (runs, _) in zip(pages, laid, strict=True):
        for run in runs:
            sizes[round(run.size, 1)] += len(run.text)
        for items in _between_tables_of_figures(groups, page, runs):
            pages_of |= dict.fromkeys(runs_of(items), page)
            _add_page(groups, page.number, items)
    body_size = max(sizes, key=lambda size: sizes[size], default=0)
    blocks = [_block(group, body_size, pages_of) for group in groups]
    kept = blocks[:1] + [block for before, block in pairwise(blocks) if not _is_contents(before, block)]
    return kept, [run.text for _, margins in laid[:1] for run in margins]


def _between_tables_of_figures(groups: list[_Group], page: Page, runs: list[Run]) -> Iterator[list[Run | Row]]:
    """Yields each stretch of other lines and rows, and adds each table of figures to the groups in its turn."""
    others: list[Run] = []
    for item in with_regions(runs):
        if isinstance(item, Run):
            others.append(item)
            continue
        table = next((group for group in groups[:-3:-1] if not _says_continued(group.lines)), None)
        if table and table.figures and _says_continued(others, or_nothing=True) and table.figures.carry_on(item, page):
            table.last_page, others = page.number, []
        elif item.has_headings:
            yield in_rows(others, page)
            groups.append(_Group(page.number, page.number, figures=FigureTable(item, page)))
            others = []
        else:
            others += [*item.head, *item.body]
    yield in_rows(others, page)


def _says_continued(lines: Sequence[Run], *, or_nothing: bool = False) -> bool:
    """Whether a few lines are only a note that a table goes on."""
    return len(lines) < 4 and any(_CONTINUED.search(line.text) for line in lines) if lines else or_nothing


def _is_contents(before: Block, block: Block) -> bool:
    """Page numbers beside chapters' titles would pass for figures."""
    if isinstance(before, Grid) or not isinstance(block, Grid):
        return False
    return bool(_CONTENTS.fullmatch(before.text)) and all(row[-1].isdecimal() for row in block.rows[1:])


def _add_page(groups: list[_Group], page: int, found: list[Run | Row]) -> None:
    """Add each line and row of a page to the group that it carries on, or else start a group with it."""
    carried = groups[-1].rows if groups else []
    items = list(_without_false_rows(_with_short_rows(_mend_split_row(carried, found)), carried))
    lines = [item for item in items if isinstance(item, Run)]
    leading, margins = _leading(lines), _right_margins(lines)
    for item in items:
        last = groups[-1] if groups and groups[-1].last_page >= page - 1 else None
        turned = last is not None and last.last_page != page
        if isinstance(item, Row):
            if not (last and last.rows and _continues_table(last.rows, item, turned)):
                groups.append(_Group(page, page))
            elif turned and _texts(item) == _texts(last.rows[0]):
                continue  # The heading row, repeated on the new page.
            groups[-1].rows.append(item)
        else:
            if not (last and last.lines and _flows(last.lines, item, turned, leading, margins)):
                groups.append(_Group(page, page))
            groups[-1].lines.append(item)
        groups[-1].last_page = page


def _table(group: _Group, pages_of: Mapping[Run, Page]) -> Grid:
    rows = [row for row in _cells(group.rows) if any(map(_text, row))]
    printed_at = {
        (row, column): _printed_at(stack, pages_of)
        for row, stacks in enumerate(rows)
        for column, stack in enumerate(stacks)
        if stack
    }
    grid = table_of((map(_text, row) for row in rows), group.location)
    return replace(grid, printed_at=printed_at, machine_read=pages_of[group.rows[0].runs[0]].is_machine_read)


def _printed_at(stack: _Stack, pages_of: Mapping[Run, Page]) -> PrintedAt:
    """A cell that runs over two pages is placed where it begins."""
    page = pages_of[stack[0]]
    words = (word for run in stack if pages_of[run] is page for word in run.words)
    return PrintedAt(page.number, Box.around([word.box for word in words]))


def _block(group: _Group, body_size: float, pages_of: Mapping[Run, Page]) -> Block:
    if group.figures:
        return group.figures.grid(group.location)
    if group.rows:
        return _table(group, pages_of)
    text, first = rejoin(line.text for line in group.lines), group.lines[0]
    stands_out = first.size > body_size * 1.12 or all(line.bold for line in group.lines)
    is_heading = stands_out and len(text) < 200 and not text.endswith(".") and not _CAPTION.match(text)
    return (Heading if is_heading else Paragraph)(text, group.location, round(first.size, 1))


def _mend_split_row(carried: list[Row], items: list[Run | Row]) -> list[Run | Row]:
    """Give the last row of the page before what it left for this page, and return the other items."""
    if not carried:
        return items
    cells, taken = [list(cell) for cell in carried[-1].cells], 0
    columns = _columns(carried[-30:])
    homes = {_column_of(_span(cell), columns): cell for cell in cells}
    for item in items:
        runs = runs_of([item])
        places = [_only_column(run, columns) for run in runs]
        at_top = all(run.drop(cells[0][0]) < 0 and run.looks_like(cells[-1][-1]) for run in runs)
        new_row = isinstance(item, Row) and len(item.cells) >= len(cells)
        if new_row or not at_top or not all(at is not None and at in homes for at in places):
            break
        if taken and runs[0].drop(runs_of([items[taken - 1]])[-1]) > 1.5:
            break
        if not any(run.text[0].islower() for run in runs) and (0 in places or isinstance(item, Row)):
            break
        for run, at in zip(runs, places, strict=True):
            homes[at].append(run)
        taken += 1
    carried[-1] = Row(tuple(map(tuple, cells)))
    return items[taken:]


def _with_short_rows(items: list[Run | Row]) -> list[Run | Row]:
    """Lines between two rows that keep to one column are rows with one cell filled."""
    result = list(items)
    rows = [(at, item) for at, item in enumerate(items) if isinstance(item, Row)]
    for (first, before), (last, after) in pairwise(rows):
        lines = runs_of(items[first + 1 : last])
        if not lines:
            continue
        short, columns = [Row(((line,),)) for line in lines], _columns([before, after])
        close = all(_continues_table([above], row, False) for above, row in pairwise([before, *short, after]))
        aligned = len(columns) == max(len(before.cells), len(after.cells))
        places = {_only_column(line, columns) for line in lines}
        # Several lines at the left margin are more likely a paragraph between two tables.
        in_a_column = len(places) == 1 and None not in places and (len(lines) == 1 or 0 not in places)
        if close and aligned and in_a_column and not _CAPTION.match(lines[0].text):
            result[first + 1 : last] = short
    return result


def _without_false_rows(items: list[Run | Row], carried: list[Row]) -> Iterator[Run | Row]:
    """A lone row, or two columns of prose drawn line by line, is text and no table."""
    for is_row, alike in groupby(items, key=lambda item: isinstance(item, Row)):
        group = list(alike)
        rows = [item for item in group if isinstance(item, Row)]
        if not is_row:
            yield from group
        elif all(len(row.cells) == 2 for row in rows) and all(_is_prose(rows, side) for side in (0, 1)):
            yield from (run for side in (0, 1) for row in rows for run in row.cells[side])
        elif len(rows) > 1:
            yield from rows
        else:
            (row,) = rows
            goes_on = carried and row is items[0] and _continues_table(carried, row, True)
            if goes_on or len(row.cells) > 2:
                yield row
            elif len(row.cells[0]) == 1:
                yield Run.of([*row.cells[0][0].words, *row.cells[1][0].words])
                yield from row.cells[1][1:]
            else:
                yield from row.runs


def _is_prose(rows: list[Row], side: int) -> bool:
    if len(rows) > 1 and any(len(row.cells[side]) > 1 for row in rows):
        return False
    lines = [run for row in rows for run in row.cells[side]]
    flowing = sum(len(run.words) > 4 and not _SENTENCE_END.search(run.text) for run in lines)
    return flowing >= len(lines) / 2 and any(run.text[0].islower() for run in lines)


def _leading(lines: list[Run]) -> float:
    """The page's line spacing in ems, as seen where a line clearly runs on."""
    drops = sorted(
        drop for above, line in pairwise(lines) if line.text[0].islower() and 0.8 < (drop := line.drop(above)) < 3
    )
    return drops[len(drops) // 2] if drops else 1.35


def _right_margins(lines: list[Run]) -> dict[Run, float]:
    """For each line, how far right its neighbours in the same column reach."""
    return {
        line: max(near.right for near in lines[max(0, at - 4) : at + 5] if near.left <= line.right)
        for at, line in enumerate(lines)
    }


def _flows(held: list[Run], line: Run, turned: bool, leading: float, margins: dict[Run, float]) -> bool:
    """Whether `line` carries on the paragraph whose lines so far are `held`."""
    above, caption = held[-1], _CAPTION.match(line.text)
    if abs(above.size - line.size) > 0.06 * line.size or above.turns != line.turns:
        return False
    ended, lower = bool(_SENTENCE_END.search(above.text)), line.text[0].islower()
    mark = line.words[0].text
    if (caption and caption["certain"]) or (LIST_MARK.fullmatch(mark) and (ended or not mark[0].isalnum())):
        return False
    drop = line.drop(above)
    if turned or drop < 0:
        return not ended and (lower or (above.bold == line.bold and len(above.words) > 3))
    # A line that had room for the next word was ended on purpose.
    room = margins.get(above, above.right) - above.right
    filled = room < line.words[0].right - line.left + 2 * line.size
    if len(held) > 1 and 0.8 < (own := above.drop(held[-2])) < 3:
        leading = own
    elif filled and not ended and len(above.words) > 3 and (lower or above.words[-1].text.islower()):
        leading = max(leading, 2.6 if lower or above.bold == line.bold else 0)
    if drop > leading * 1.15:
        return False
    return (lower and not ended) or (filled and (above.bold == line.bold or not ended))


def _continues_table(rows: list[Row], row: Row, turned: bool) -> bool:
    drop = _gap(rows[-1], row)
    if not turned and drop > 0:
        return drop < 3.6
    columns = _columns(rows[-30:])
    places = [_column_of(_span(cell), columns) for cell in row.cells]
    return turned and None not in places and len(set(places)) == len(places)


def _text(cell: Sequence[Run]) -> str:
    return rejoin(run.text for run in cell)


def _texts(row: Row) -> list[str]:
    return list(map(_text, row.cells))


def _span(cell: Sequence[Run]) -> _Span:
    return min(run.left for run in cell), max(run.right for run in cell)


def _column_of(span: _Span, columns: list[_Span]) -> int | None:
    return next((at for at, (left, right) in enumerate(columns) if span[0] < right and span[1] > left), None)


def _only_column(run: Run, columns: list[_Span]) -> int | None:
    touched = [at for at, (left, right) in enumerate(columns) if run.left < right and run.right > left]
    return touched[0] if len(touched) == 1 else None


def _columns(rows: list[Row]) -> list[_Span]:
    """The fullest rows set the columns; a cell that lies under none of them adds one."""
    most = max(len(row.cells) for row in rows)
    fullest = [row.cells for row in rows if len(row.cells) == most]
    columns = [_span([run for cell in cells for run in cell]) for cells in zip(*fullest, strict=True)]
    if any(before[1] > after[0] for before, after in pairwise(columns)):
        columns = [_span(cell) for cell in fullest[0]]
    for row in rows:
        for span in map(_span, row.cells):
            if len(columns) < MAX_COLUMNS and _column_of(span, columns) is None:
                columns.append(span)
    return sorted(columns)


def _cells(rows: list[Row]) -> list[list[_Stack]]:
    """Each row's cells, by column. A row that only carries the wrapped lines of the one above is joined to it."""
    columns = _columns(rows)
    gaps = [_gap(above, row) for above, row in pairwise(rows)]
    row_gap = min((gap for gap in gaps if gap > _WRAP_EMS), default=0)
    grid = [_placed(rows[0], columns)]
    for row, gap in zip(rows[1:], gaps, strict=True):
        cells = _placed(row, columns)
        stacked = list(zip(grid[-1], cells, strict=False))
        # A table that is drawn line by line sets a cell's wrapped lines closer together than its rows.
        close = 0 < gap <= min(_WRAP_EMS, row_gap - 0.25)
        short = len(row.cells) < len(columns) == len(grid[-1])
        if close and short and all(above and not _FIGURE.fullmatch(_text(above)) for above, cell in stacked if cell):
            grid[-1] = [above + cell for above, cell in stacked]
        else:
            grid.append(cells)
    return grid


def _gap(above: Row, row: Row) -> float:
    lowest = max(above.runs, key=lambda run: run.baseline)
    return min(run.drop(lowest) for run in row.runs)


def _placed(row: Row, columns: list[_Span]) -> list[_Stack]:
    if len(row.cells) >= len(columns):
        return list(map(list, row.cells))
    stacks: list[_Stack] = [[] for _ in columns]
    for cell in row.cells:
        at = _column_of(_span(cell), columns)
        stacks[-1 if at is None else at] += cell
    return stacks
