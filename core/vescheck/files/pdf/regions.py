"""Finding a page's tables of figures.

Programs draw a table's cells in every order, and a merged cell wherever they please, but they draw the whole table
at one go. So the order of drawing says which runs belong together, and only their positions say how.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from vescheck.files.pdf.layout import Run

_FIGURES = re.compile(r"(?=.*\d)[\d\s.,;/:°º˚⁰'\"′″’”<>≥+\-–—−∞%*()NSEW]+")
_NUMBER_OR_DASH = re.compile(r"\d[\d,]*(?:\.\d+)?|[-–—∞]+")
_CAPTION = re.compile(r"(?i:table|tab\.|figure|fig\.?|plate) ?(?:\d|[IVX]+\b)")
_STATION = re.compile(r"(?i:ves|station|sounding|point)\W*\d")
_SAME_LINE = 0.7
_WIDEST_GAP = 4.5
_HEADING_GAP = 3.2
_LEAST_SHARE_OF_FIGURES = 0.4


@dataclass(frozen=True)
class Region:
    """The part of a table that is on one page, or in one column of it."""

    head: Sequence[Run]
    body: Sequence[Run]

    @property
    def has_headings(self) -> bool:
        return any(not run.overlaps(other.left, other.right) for run, other in pairwise(self.head))


def is_figures(run: Run) -> bool:
    """A number, an angle, a range or a list of numbers."""
    return _FIGURES.fullmatch(run.text) is not None


def with_regions(runs: Sequence[Run]) -> list[Run | Region]:
    """The runs in order, with a region in place of those that may make a table."""
    pieces = [piece for run in runs for piece in _pieces(run)]
    items: list[Run | Region] = []
    done = 0
    cores = list(filter(None, (_trimmed(core, pieces) for core in _cores(pieces))))
    for core, following in pairwise([*cores, [len(pieces)]]):
        start = _body_start(pieces, core, done)
        end = _body_end(pieces, core, following[0])
        top = _head_start(pieces, start, end, done)
        region = _region(pieces[top:start], pieces[start:end])
        if _is_mostly_figures(region.body):
            items += [*pieces[done:top], region]
            done = end
    return [*items, *pieces[done:]]


def _is_mostly_figures(body: Sequence[Run]) -> bool:
    """A table of words, with a figure here and there, is better followed in the order that it is drawn."""
    figures = sum(is_figures(run) or bool(_NUMBER_OR_DASH.fullmatch(run.text)) for run in body)
    return figures > _LEAST_SHARE_OF_FIGURES * len(body)


def region_of(runs: Sequence[Run]) -> Region | None:
    """All these runs as one table, as when a person has drawn a box round them. None if it has no figures."""
    pieces = [piece for run in runs if not _CAPTION.match(run.text) for piece in _pieces(run)]
    figures = list(filter(is_figures, pieces))
    in_rows = [run for run in figures if any(other is not run and _level(run, other) for other in figures)]
    first = min(in_rows or figures, key=lambda run: run.baseline, default=None)
    if first is None:
        return None
    head = [run for run in pieces if first.drop(run) > _SAME_LINE]
    return _region(head, [run for run in pieces if run not in head])


def _pieces(run: Run) -> Iterator[Run]:
    """In a crowded table, a figure may stand hardly further from the next cell than a word does from a word."""
    if len(run.words) == 1 or _is_wordy(run):
        yield run
        return
    starts = [
        index
        for index, (before, after) in enumerate(pairwise(run.words), 1)
        if _NUMBER_OR_DASH.fullmatch(before.text) and after.left - before.right > 0.45 * run.size
        if _NUMBER_OR_DASH.fullmatch(after.text) or after.left - before.right > 0.7 * run.size
    ]
    for start, end in pairwise([0, *starts, len(run.words)]):
        yield Run.of(run.words[start:end]) if starts else run


def _is_wordy(run: Run) -> bool:
    return len(run.words) > 4 and sum(word.text[0].islower() for word in run.words) > 2


def _level(one: Run, other: Run) -> bool:
    return abs(one.drop(other)) < _SAME_LINE


def _cores(runs: Sequence[Run]) -> Iterator[list[int]]:
    """The places of figures that nothing parts from one another."""
    core: list[int] = []
    for at, run in enumerate(runs):
        if not is_figures(run):
            continue
        if core and _are_parted([runs[index] for index in core[-40:]], runs[core[-1] + 1 : at], run, runs[core[0]]):
            yield core
            core = []
        core.append(at)
    if core:
        yield core


def _are_parted(figures: list[Run], between: Sequence[Run], run: Run, first: Run) -> bool:
    """Whether `run` belongs to something other than the table of these figures, which began with `first`."""
    lowest = max(figures, key=lambda figure: figure.baseline)
    gap = min(run.drop(other) for other in (lowest, *between))
    unlike = run.turns != lowest.turns or abs(run.size - lowest.size) > 0.2 * run.size
    if unlike or gap > _WIDEST_GAP or first.drop(run) > 2 * _WIDEST_GAP:
        return True
    if any(_CAPTION.match(other.text) for other in between):
        return True
    apart = [other for other in between if other.drop(lowest) > _SAME_LINE and run.drop(other) > _SAME_LINE]
    over_figures = [other for other in apart if any(other.overlaps(one.left, one.right) for one in figures)]
    return sum(any(map(str.isalpha, other.text)) for other in over_figures) > 1


def _trimmed(core: list[int], runs: Sequence[Run]) -> list[int]:
    """Without a lone number that stands off above or below, such as a section's."""
    if len(core) > 2:
        steps = [runs[after].drop(runs[before]) for before, after in pairwise(core)]
        off = max(3.2, 1.4 * max(steps[1:-1], default=0))
        core = core[steps[0] > off : -1 if steps[-1] > off else None]
    return core if len(core) > 1 or _has_a_neighbour(core[0], runs) else []


def _has_a_neighbour(at: int, runs: Sequence[Run]) -> bool:
    """A table's last row may be left for a new page with one figure and a few words."""
    return at < 3 and any(_level(runs[at], other) for other in runs[at + 1 : at + 2])


def _body_start(runs: Sequence[Run], core: list[int], earliest: int) -> int:
    """The first row's names are drawn before its figures, and a title of its station may be too."""
    top = min((runs[at] for at in core), key=lambda run: run.baseline)
    start = core[0]
    while start > earliest and runs[start - 1].turns == top.turns:
        run = runs[start - 1]
        beside = run.right < runs[core[0]].left and _wraps_into(run, runs[start]) and start < core[0]
        titles = _STATION.match(run.text) and start > earliest + 1 and run.drop(runs[start - 2]) > _SAME_LINE
        if not (-2 * _WIDEST_GAP < top.drop(run) < _SAME_LINE or beside or (titles and top.drop(run) < _HEADING_GAP)):
            break
        start -= 1
    return start


def _wraps_into(run: Run, below: Run) -> bool:
    return run.overlaps(below.left, below.right) and 0.45 < below.drop(run) < 1.6


def _body_end(runs: Sequence[Run], core: list[int], latest: int) -> int:
    """The last row's words are drawn after its figures, and may wrap. A station's title may end the page."""
    figures = [runs[at] for at in core]
    top, bottom = (pick(figures, key=lambda run: run.baseline) for pick in (min, max))
    end = core[-1] + 1
    while end < latest and runs[end].turns == top.turns and not _CAPTION.match(runs[end].text):
        run = runs[end]
        beside = top.drop(run) < 2.5 and run.drop(bottom) < _SAME_LINE
        clear = run.left > runs[core[-1]].right and run.drop(bottom) < 2 * _WIDEST_GAP
        if not (beside or (clear and any(_wraps_into(above, run) for above in runs[core[-1] : end]))):
            break
        end += 1
    is_left_behind = end == len(runs) - 1 and _STATION.match(runs[end].text) and runs[end].drop(bottom) < 2.5
    return end + bool(is_left_behind)


def _head_start(runs: Sequence[Run], start: int, end: int, earliest: int) -> int:
    """Headings are what is drawn just before the body and stands just above it, up to a caption or prose."""
    body = runs[start:end]
    highest = min(body, key=lambda run: run.baseline)
    left, right = min(run.left for run in body), max(run.right for run in body)
    top = start
    while top > earliest and runs[top - 1].turns == highest.turns and not _CAPTION.match(runs[top - 1].text):
        run = runs[top - 1]
        gap = min(other.drop(run) for other in (highest, *runs[top:start]))
        across = run.right - run.left > 0.6 * (right - left) and len(run.words) > 3
        if not -2 * _WIDEST_GAP < gap < _HEADING_GAP * (2 if top == start else 1) or across:
            break
        top -= 1
    while top < start and _is_a_title(runs, top, start, left):
        top += 1
    return top


def _is_a_title(runs: Sequence[Run], at: int, start: int, left: float) -> bool:
    """Whether a line by itself over the headings is none of them, but a title or the end of a paragraph."""
    run, rest = runs[at], runs[at + 1 : start]
    if any(other.drop(run) < _SAME_LINE + 0.3 for other in rest):
        return False
    if not rest or _STATION.search(run.text) or run.text.endswith((".", ":")):
        return True
    ends_a_passage = at > 0 and _wraps_into(runs[at - 1], run) and run.looks_like(runs[at - 1])
    too_far = min(other.drop(run) for other in rest) > 2.2
    return ends_a_passage or too_far or run.size > 1.1 * rest[-1].size or run.left < left - 2 * run.size


def _region(head: Sequence[Run], body: Sequence[Run]) -> Region:
    """A first line that only counts, as `1 2 3 1 2` does under Resistivity and Thickness, is a line of headings."""
    highest = min(filter(is_figures, body), key=lambda run: run.baseline)
    line = sorted((run for run in body if is_figures(run) and _level(run, highest)), key=lambda run: run.left)
    counts = [int(run.text) if run.text.isdecimal() and len(run.text) < 3 else 0 for run in line]
    if len(counts) < 3 or counts[:2] != [1, 2] or any(b not in (1, a + 1) for a, b in pairwise(counts)):
        return Region(head, body)
    below = [run for run in body if run.drop(highest) > _SAME_LINE]
    return Region([*head, *(run for run in body if run not in below)], below) if below else Region(head, body)
