"""From the words of a page to its runs of text and its table rows, in reading order.

Word, LibreOffice, Qt and TeX all draw a page in reading order: column after column, and a table cell
after cell. So the order of drawing is kept, and positions tell what each move was: along a line, down
to the next, across to the next cell, or up to the next column. Distances are in ems of the text.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from vescheck.files.pdf.page import Page, Word
from vescheck.spots import Box

LIST_MARK = re.compile(r"[•◦▪■●○·*–\-\ue000-\uf8ff]|\(?(?:\d{1,2}|[a-z]|[ivx]{1,4})[.)]|\[\d+\]")
_PAGE_NUMBER = re.compile(r"[-– ]*(?:page )?\d{1,4}(?: ?(?:of|/) ?\d{1,4})?[-– ]*", re.IGNORECASE)
_SECTION_NUMBER = re.compile(r"\d{1,2}(?:\.\d{1,2})*\.?")
_BROKEN_NUMBER = re.compile(r"\d+\.\d{4,}\|\d{1,4}")
_MARGIN = 0.13


@dataclass(frozen=True, eq=False)
class Run:
    """Words that follow one another on a line: a line of a paragraph or of a cell."""

    words: tuple[Word, ...]
    text: str
    left: float
    right: float
    baseline: float
    size: float
    bold: bool
    turns: int

    @classmethod
    def of(cls, words: Sequence[Word]) -> "Run":
        main = max(words, key=lambda word: len(word.text))
        text, bold = " ".join(word.text for word in words), all(word.bold for word in words)
        return cls(tuple(words), text, words[0].left, words[-1].right, main.baseline, main.size, bold, main.turns)

    def drop(self, above: "Run") -> float:
        """How far below another run this one stands, in ems."""
        return (self.baseline - above.baseline) / self.size

    def overlaps(self, left: float, right: float) -> bool:
        return self.left < right and self.right > left

    def looks_like(self, other: "Run") -> bool:
        return abs(self.size - other.size) < 0.06 * self.size and self.bold == other.bold


@dataclass(frozen=True, eq=False)
class Row:
    """Cells side by side, each a stack of runs."""

    cells: tuple[tuple[Run, ...], ...]

    @property
    def runs(self) -> list[Run]:
        return [run for cell in self.cells for run in cell]


def runs_of(items: Iterable[Run | Row]) -> list[Run]:
    return [run for item in items for run in (item.runs if isinstance(item, Row) else [item])]


def lay_out(pages: Sequence[Page]) -> list[list[Run | Row]]:
    """Each page's runs and rows, without running headers, footers and page numbers."""
    return [in_rows(runs, page) for page, (runs, _) in zip(pages, body_and_margins(pages), strict=True)]


def body_and_margins(pages: Sequence[Page]) -> list[tuple[list[Run], list[Run]]]:
    """Each page's runs, apart from its running headers, footers and page numbers, and then those."""
    runs = [list(runs_on(page)) for page in pages]
    running = _running(pages, runs)
    return [([run for run in found if run not in running], [run for run in found if run in running]) for found in runs]


def _running(pages: Sequence[Page], runs: list[list[Run]]) -> set[Run]:
    """Page numbers, and lines in the margins that recur at a level which the body does not use."""
    edges = [edge for page, found in zip(pages, runs, strict=True) for edge in _edge_lines(page, found)]
    seen = Counter(key for _, keys in edges for key in keys)
    recurring = [line for line, keys in edges if any(seen[key] > 1 for key in keys)]
    recurs = Counter(_level(line[0]) for line in recurring)
    used = Counter(level for found in runs for level in set(map(_level, found)))
    lines = [line for line in recurring if recurs[_level(line[0])] > 0.6 * used[_level(line[0])]]
    numbers = {line[0] for line, _ in edges if _PAGE_NUMBER.fullmatch(line[0].text)}
    alone = {
        run
        for found in runs
        for run in numbers.intersection(found)
        if all(other is run or abs(run.drop(other)) > 1.5 for other in found)
    }
    return alone.union(*lines)


def _level(run: Run) -> int:
    return round(run.baseline / 4)


def runs_on(page: Page) -> Iterator[Run]:
    # Where spaces are drawn as characters, a gap without one is the edge of a cell, however narrow.
    spaces_drawn = any(word.after_space for word in page.words)
    line: list[Word] = []
    for word in page.words:
        if line:
            last = line[-1]
            level = abs(word.baseline - last.baseline) < 0.45 * max(word.size, last.size)
            if not (level and word.turns == last.turns and word.left > last.left):
                yield from _split(line, spaces_drawn)
                line = []
        line.append(word)
    if line:
        yield from _split(line, spaces_drawn)


def _split(line: list[Word], spaces_drawn: bool) -> Iterator[Run]:
    gaps = [(after.left - before.right) / max(before.size, after.size) for before, after in pairwise(line)]
    justified = (
        len(gaps) > 1
        and max(gaps) - min(gaps) < 0.15
        and any(word.text.islower() for word in line)
        and (all(word.after_space for word in line[1:]) or max(gaps) < 1.2)
    )

    def widest_space(before: int) -> float:
        """Only after punctuation is one space of a line much wider than another."""
        return 0.9 if line[before - 1].text[-1] in ".,;:?!" else min(0.9, max(0.65, 2 * min(gaps)))

    starts = [
        index
        for index, gap in enumerate(gaps, 1)
        if not justified and gap > (0.4 if spaces_drawn and not line[index].after_space else widest_space(index))
    ]
    numbered = line[0].bold and _SECTION_NUMBER.fullmatch(line[0].text) and line[-1].text[0].isalpha()
    if starts == [1] and (numbered or LIST_MARK.fullmatch(line[0].text)) and gaps[0] < 3.5:
        starts = []
    for start, end in pairwise([0, *starts, len(line)]):
        yield Run.of(line[start:end])


def _edge_lines(page: Page, runs: list[Run]) -> Iterator[tuple[list[Run], set[tuple[int, str]]]]:
    """The lines that stand apart in the top and bottom margins, each with keys to know it again by."""
    lines: list[list[Run]] = []
    turns = Counter(run.turns for run in runs).most_common(1)
    for run in sorted((run for run in runs if run.turns == turns[0][0]), key=lambda run: run.baseline):
        if lines and run.drop(lines[-1][0]) < 0.45:
            lines[-1].append(run)
        else:
            lines.append([run])
    for inwards, edge in ((lines[:4], 0), (lines[:-5:-1], page.height)):
        group = []
        for line, inner in zip(inwards[:3], [*inwards[1:], []], strict=False):
            if abs(line[0].baseline - edge) > _MARGIN * page.height:
                break
            gap = abs(inner[0].drop(line[0])) if inner else 99
            if len(line) > 1 and len(inner) > 1 and gap < 3 and len(inner) >= len(line) - 1:
                break  # The heading row of a table is repeated on every page too.
            if line[0].text[0].islower() and len(line[0].words) > 6:
                break  # The middle of a sentence.
            group.append(line)
            if gap > 1.6:
                yield from ((member, _keys(member, page.number)) for member in group)
                group = []


def _keys(line: list[Run], page_number: int) -> set[tuple[int, str]]:
    """A running line is the same on each page but for one number, which keeps step with the page."""
    text = " ".join(run.text for run in line)[:300]
    forms = [
        f"{text[: found.start()]}#{int(found[0]) - page_number}{text[found.end() :]}"
        for found in re.finditer(r"\d+", text)
    ]
    return {(_level(line[0]), form) for form in (text, *forms)}


def in_rows(runs: list[Run], page: Page) -> list[Run | Row]:
    items: list[Run | Row] = []
    page_width = min(page.width, page.height)
    at = 0
    while at < len(runs):
        first = _first_cell(items, runs[at], page_width)
        if not first:
            items.append(runs[at])
            at += 1
            continue
        cells = [first, [runs[at]]]
        at += 1
        while at < len(runs) and _extend(cells, runs[at]):
            at += 1
        del items[-len(first) :]
        _reach_up(items, cells)
        items.append(Row(tuple(map(_with_whole_number, cells))))
    return items


def _with_whole_number(cell: list[Run]) -> tuple[Run, ...]:
    """Mend a long decimal, such as a coordinate, whose last digits a narrow cell pushed to a second line."""
    if len(cell) != 2 or not _BROKEN_NUMBER.fullmatch(f"{cell[0].text}|{cell[1].text}"):
        return tuple(cell)
    head, tail = cell[0].words[0], cell[1].words[0]
    return (Run.of([replace(head, text=head.text + tail.text, box=Box.around([head.box, tail.box]))]),)


def _first_cell(items: list[Run | Row], run: Run, page_width: float) -> list[Run]:
    """The latest runs, if `run` stands beside them as the second cell of a row."""
    cell: list[Run] = []
    for item in reversed(items[-40:]):
        if isinstance(item, Row) or item.turns != run.turns or item.right > run.left:
            break
        if cell and (run.drop(item) > 0.45 or not 0 < cell[0].drop(item) < 2.2):
            break
        cell.insert(0, item)
    if not cell or run.drop(cell[-1]) > 0.45 + _hanging(items, run) or cell[0].drop(run) > 6:
        return []
    is_column = cell[-1].drop(run) > 5 and max(line.right - line.left for line in cell) > 0.3 * page_width
    return [] if is_column else cell


def _hanging(items: list[Run | Row], run: Run) -> float:
    """A centred cell may start half a line below the only line of the cell before it."""
    return 0.3 if isinstance(items[-1], Run) and items[-1].looks_like(run) else 0


def _extend(cells: list[list[Run]], run: Run) -> bool:
    """Add a run to a row, as the next line of its last cell or as a new cell, if it is either."""
    cell = cells[-1]
    if run.turns != cell[0].turns:
        return False
    left, right = min(line.left for line in cell), max(line.right for line in cell)
    clear = run.left > max(line.right for line in cells[-2])
    if clear and run.left < right and run.right > left and 0.45 < run.drop(cell[-1]) < 2:
        cell.append(run)
        return True
    lowest = max((other[-1] for other in cells), key=lambda line: line.baseline)
    if run.left > right and run.drop(lowest) < 0.75 and cells[0][0].drop(run) < 8:
        cells.append([run])
        return True
    wrapped = next((earlier for earlier, beside in pairwise(cells[1:]) if _wraps(earlier, run, beside)), None)
    if wrapped:
        wrapped.append(run)
    return wrapped is not None


def _wraps(cell: list[Run], run: Run, beside: list[Run]) -> bool:
    """Whether a cell's words run on to this line, which PDFium lists after the first lines of the cells beside it."""
    above = cell[-1]
    under = abs(run.left - above.left) < 0.1 * run.size and run.right < beside[0].left
    had_no_room = above.right + run.words[0].right - run.left + 2 * run.size > beside[0].left
    return under and had_no_room and len(above.words) > 1 and 0.45 < run.drop(above) < 1.5


def _reach_up(items: list[Run | Row], cells: list[list[Run]]) -> None:
    """Give the first cell the lines that it has above the second, as when cells are centred or sit low."""
    first, second = cells[0], cells[1]
    reach = max(first[-1].drop(second[-1]), *(second[0].drop(cell[0]) for cell in cells))
    while items and isinstance(line := items[-1], Run):
        step = first[0].drop(line)
        if not (line.right < second[0].left and line.looks_like(first[0]) and 0.45 < step < 1.5):
            return
        after_row = next((item for item in reversed(items[-5:]) if isinstance(item, Row)), None)
        padded = after_row is not None and _padded(runs_of(items[items.index(after_row, -5) :]), after_row, step)
        if second[0].drop(line) > reach + 0.3 and not padded:
            return
        first.insert(0, line)
        items.pop()


def _padded(runs: list[Run], row: Row, step: float) -> bool:
    """Whether the runs after a row are further from it than they are from the next."""
    lowest = max(row.runs, key=lambda run: run.baseline)
    return runs[len(row.runs)].drop(lowest) > step * 1.1
