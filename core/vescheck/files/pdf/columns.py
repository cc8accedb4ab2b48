"""The columns of a table of figures, and which headings stand over each."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from vescheck.files.document import check_width, rejoin
from vescheck.files.pdf.layout import Run
from vescheck.files.pdf.regions import Region, is_figures

_DASH = re.compile(r"[-–—−_∞]+")
_NUMBERED = re.compile(r"(\D{0,9}?) ?([1-9₁-₉])(?:st|nd|rd|th)?(\D*)")


@dataclass(eq=False)
class Column:
    left: float
    right: float
    cells: list[Run] = field(default_factory=list)
    headings: list[Run] = field(default_factory=list)
    spanners: list[Run] = field(default_factory=list)
    """The headings that it shares with its neighbours."""

    def distance(self, run: Run) -> float:
        """Negative where they overlap."""
        return max(self.left - run.right, run.left - self.right)

    def take(self, left: float, right: float, cells: Sequence[Run]) -> None:
        self.left, self.right = min(self.left, left), max(self.right, right)
        self.cells += cells


def columns_of(region: Region) -> list[Column]:
    columns = _from_the_body(region.body)
    head = [piece for run in region.head if not _DASH.fullmatch(run.text) for piece in _split_over(run, columns)]
    lowest = [run for run in head if not any(_stands_over(run, other) for other in head)]
    between = [run for run in lowest if _is_between_headings(run, lowest)]
    _place_lowest([run for run in lowest if run not in between], columns)
    _place_upper([run for run in head if run not in lowest or run in between], columns)
    check_width(len(columns))
    return columns


def heading_rows(columns: Sequence[Column]) -> list[list[str]]:
    """One row or, where headings are shared, two, with merged cells repeated as a word processor's are."""
    own = [_text(column.headings) for column in columns]
    shared = [_text(column.spanners) or text for column, text in zip(columns, own, strict=True)]
    return [own] if shared == own else [shared, [text or upper for text, upper in zip(own, shared, strict=True)]]


def _text(runs: Sequence[Run]) -> str:
    lines = [run.text for run in sorted(runs, key=lambda run: (round(run.baseline / run.size), run.left))]
    return rejoin(lines)


def _from_the_body(body: Sequence[Run]) -> list[Column]:
    """The narrowest cells come first, so that one which spans columns finds them already there."""
    columns: list[Column] = []
    shares_a_line = _sharing_a_line(body)
    cells = [run for run in body if not _DASH.fullmatch(run.text)]
    for run in sorted(cells, key=lambda run: (not is_figures(run), run.right - run.left)):
        under = [column for column in columns if column.distance(run) < 0]
        if not under:
            columns.append(Column(run.left, run.right, [run]))
        elif (run in shares_a_line or is_figures(run)) and not _side_by_side(under):
            for other in under[1:]:
                under[0].take(other.left, other.right, other.cells)
                columns.remove(other)
            under[0].take(run.left, run.right, [run])
    return sorted(columns, key=lambda column: column.left)


def _sharing_a_line(runs: Sequence[Run]) -> set[Run]:
    ordered = sorted(runs, key=lambda run: run.baseline)
    return {run for pair in pairwise(ordered) if pair[1].drop(pair[0]) < 0.45 for run in pair}


def _side_by_side(columns: Sequence[Column]) -> bool:
    """Whether any line has a cell in two of them. If none has, they are one ragged column."""
    if len(columns) == 1:
        return False
    return bool(_sharing_a_line([run for column in columns for run in column.cells]))


def _split_over(run: Run, columns: Sequence[Column]) -> Iterator[Run]:
    """Crowded headings make one run, which is parted where a wide space falls between two columns."""
    starts = [
        index
        for index, (before, after) in enumerate(pairwise(run.words), 1)
        if after.left - before.right > 0.45 * run.size
        if not after.text.startswith(("(", "["))
        if any(one.right < after.left and before.right < other.left for one, other in pairwise(columns))
    ]
    spans = sum(column.distance(run) < 0 for column in columns) > 1
    for start, end in pairwise([0, *(starts if spans else []), len(run.words)]):
        yield Run.of(run.words[start:end])


def _stands_over(run: Run, other: Run) -> bool:
    return other.drop(run) > 0.45 and run.overlaps(other.left, other.right)


def _is_between_headings(run: Run, lowest: Sequence[Run]) -> bool:
    """A short heading that is centred over two others may touch neither."""
    before = max((other for other in lowest if other.right <= run.left), key=lambda other: other.right, default=None)
    after = min((other for other in lowest if other.left >= run.right), key=lambda other: other.left, default=None)
    if before is None or after is None or min(before.drop(run), after.drop(run)) < 0.9:
        return False
    return (_NUMBERED.fullmatch(before.text) is not None and _stem(before.text) == _stem(after.text)) or (
        _NUMBERED.fullmatch(run.text) is not None and not _NUMBERED.fullmatch(before.text)
    )


def _place_lowest(headings: Sequence[Run], columns: list[Column]) -> None:
    """One that is over no figures heads a neighbour that has no heading, or else an empty column."""
    astray = []
    for run in headings:
        under = [column for column in columns if column.distance(run) < 0]
        if len(under) > 1:
            under = [column for column in under if not any(column.distance(o) < 0 for o in headings if o is not run)]
        for column in under:
            column.headings.append(run)
        astray += [] if under else [run]
    for run in astray:
        before = [column for column in columns if column.left < run.left]
        bare = [column for column in (*before[-1:], *columns[len(before) :][:1]) if not column.headings]
        if bare:
            min(bare, key=lambda column: column.distance(run)).headings.append(run)
        else:
            columns.insert(len(before), Column(run.left, run.right, headings=[run]))


def _place_upper(headings: Sequence[Run], columns: Sequence[Column]) -> None:
    """Each is shared by a series of columns, or by those that it reaches, or is one more line of a single heading."""
    series = list(_series(columns))
    for run in headings:
        reached = [column for column in columns if _reaches(run, column)]
        reached = reached or [min(columns, key=lambda column: column.distance(run))]
        middle = min(reached, key=lambda column: abs(column.left + column.right - run.left - run.right))
        group = next((group for group in series if middle in group), [])
        rivals = (other for other in headings if other is not run and abs(other.drop(run)) < 0.45)
        if group and not any(group[0].left < (one.left + one.right) / 2 < group[-1].right for one in rivals):
            reached = group
        for column in reached:
            (column.spanners if len(reached) > 1 else column.headings).append(run)


def _reaches(run: Run, column: Column) -> bool:
    return column.distance(run) < 0 or any(_stands_over(run, heading) for heading in column.headings)


def _stem(text: str) -> str:
    numbered = _NUMBERED.fullmatch(text)
    return f"{numbered[1]}#{numbered[3]}" if numbered else text


def _series(columns: Sequence[Column]) -> Iterator[list[Column]]:
    """Neighbours headed `ρ1 ρ2 ρ3` or `1 2 3`, or else each repeat of headings such as `ρ h d`."""
    texts = {column: _text(column.headings) for column in columns}
    counted = False
    for stem, alike in groupby(columns, key=lambda column: _stem(texts[column])):
        group = list(alike)
        if "#" in stem and len(group) > 1:
            counted = True
            yield from _from_each(group, [texts[column] == texts[group[0]] for column in group])
    repeated = [column for column in columns if texts[column] and list(texts.values()).count(texts[column]) > 1]
    if repeated and not counted:
        yield from _from_each(repeated, [texts[column] == texts[repeated[0]] for column in repeated])


def _from_each(columns: list[Column], is_start: list[bool]) -> Iterator[list[Column]]:
    starts = [at for at, starts_here in enumerate(is_start) if starts_here]
    return (columns[start:end] for start, end in pairwise([*starts, len(columns)]))
