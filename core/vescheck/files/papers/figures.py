"""Transcribed cells matched to what is printed, row by row, each printed figure serving one cell."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from vescheck.files.papers.search import WantedFigure
from vescheck.files.pdf.layout import Run
from vescheck.parsing.numbers import DIGITS, read_number
from vescheck.spots import Box
from vescheck.wording import words

# Neither the tail of a name (VES18) nor a piece of a longer number, a DOI or a date.
_NUMBER = re.compile(rf"(?<![\w.,/])[-−]?(?>{DIGITS})(?![eE][-+]?\d|/\d)")
_CURVE = re.compile(r"(?<![^\W_])[AHKQ]{1,6}(?![^\W_])")

_Value = Decimal | str


@dataclass(frozen=True, eq=False)
class _Figure:
    value: _Value
    box: Box


class Line:
    """A printed row, or a line of text, and the figures in it."""

    def __init__(self, runs: Sequence[Run]) -> None:
        self.baseline = runs[0].baseline
        self.words = words(" ".join(run.text for run in runs))
        self.figures = [figure for run in runs for figure in _figures(run)]
        self.first = runs[0].words[0]

    def has_label(self, label: str) -> bool:
        wanted = words(label)
        if layer := _layer(wanted):
            return _layer(self.words[:1]) == layer or _layer(self.words[:2]) == layer
        name = "".join(wanted)
        return name in "".join(self.words) and any(
            "".join(self.words[start:end]) == name
            for start in range(len(self.words))
            for end in range(start + 1, start + len(wanted) + 3)
        )


def _layer(label: list[str]) -> str:
    return label[-1] if label and label[-1].isdecimal() and label[:-1] in ([], ["layer"]) else ""


def comparable(text: str) -> _Value:
    """`18` and `18.0` are one value, as are `2950` and `2,950`, and `A` and `A-type`."""
    number = read_number(text.strip())
    if number and number.unit is None:
        return Decimal(number.point)
    return re.sub(r"[- ]?(?:TYPE|CURVE)", "", text.strip().upper())


def _figures(run: Run) -> Iterator[_Figure]:
    for at, word in enumerate(run.words):
        for found in _NUMBER.finditer(word.text):
            yield _Figure(comparable(found[0]), word.box)
        for found in _CURVE.finditer(word.text):
            near = words(" ".join(other.text for other in run.words[max(0, at - 1) : at + 2]))
            named = {"type", "types", "curve", "curves"}.intersection(near)
            # Alone in a sentence, "A" is an article or an initial.
            if len(found[0]) > 1 or len(run.words) == 1 or named:
                yield _Figure(found[0], word.box)


def match_cells(cells: Sequence[WantedFigure], lines: Sequence[Line], in_rows: bool = True) -> dict[str, Box]:
    """The box of each cell that is printed in these lines.

    Once a row has been recognised, its cells count only there: the same number in another row is another
    figure. Cells of rows that are not printed as rows take the free occurrence nearest their fellows.
    """
    rows: dict[str | None, list[WantedFigure]] = defaultdict(list)
    for cell in cells:
        rows[cell.row].append(cell)
    places: dict[_Value, list[tuple[Line, _Figure]]] = defaultdict(list)
    for line in lines:
        for figure in line.figures:
            places[figure.value].append((line, figure))
    found: dict[str, _Figure] = {}
    loose: list[tuple[str | None, list[WantedFigure]]] = []
    claimed: set[Line] = set()
    printed_rows: dict[str | None, Line] = {}
    for label, members in rows.items():
        if label and in_rows and (row := _best_row(label, members, [x for x in lines if x not in claimed])):
            claimed.add(row)
            printed_rows[label] = row
            found |= _in_line(members, row, label)
        else:
            loose.append((label, members))
    found |= _in_other_rows([cell for cell in cells if cell.id not in found], printed_rows, set(found.values()))
    for label, members in loose:
        titles = [line for line in lines if label and not _layer(words(label)) and line.has_label(label)]
        values = [comparable(cell.text) for cell in members]
        anchors = titles + [places[value][0][0] for value in values if len(places[value]) == 1]
        previous = None
        for cell, value in zip(members, values, strict=True):
            free = [
                (_remoteness(line, figure, previous, anchors), line, figure)
                for line, figure in places[value]
                if line not in claimed and figure not in found.values()
            ]
            if free:
                _, previous, found[cell.id] = min(free, key=lambda place: place[0])
    return {cell_id: figure.box for cell_id, figure in found.items()}


def _in_other_rows(cells: list[WantedFigure], rows: dict[str | None, Line], taken: set[_Figure]) -> dict[str, _Figure]:
    return {
        cell.id: figure
        for cell in cells
        if cell.or_row in rows
        for figure in rows[cell.or_row].figures
        if figure.value == comparable(cell.text) and figure not in taken
    }


def _remoteness(line: Line, figure: _Figure, previous: Line | None, anchors: list[Line]) -> tuple[float, ...]:
    """Best is no serial number at the head of a row, near the cell's fellows, and next in reading order."""
    serial = figure.box == line.first.box and line.first.text.isdecimal() and len(line.first.text) < 3
    distance = min((abs(line.baseline - anchor.baseline) for anchor in anchors), default=0)
    return serial, distance // (5 * line.first.size), bool(previous and line.baseline < previous.baseline)


def _in_line(cells: list[WantedFigure], line: Line, label: str) -> dict[str, _Figure]:
    free = line.figures[1:] if _layer(words(label)) and line.has_label(label) else list(line.figures)
    found = {}
    for cell in cells:
        value = comparable(cell.text)
        if figure := next((figure for figure in free if figure.value == value), None):
            free.remove(figure)
            found[cell.id] = figure
    return found


def _best_row(label: str, cells: list[WantedFigure], lines: list[Line]) -> Line | None:
    """The line with the row's label and some figures; failing that, one with most of the row's figures."""
    is_layer = bool(_layer(words(label)))
    best, best_score = None, (False, 0)
    for line in lines:
        if not line.figures:
            continue
        hits = len(_in_line(cells, line, label))
        labelled = line.has_label(label) and (hits > 0 or (not is_layer and len(line.figures) >= len(cells)))
        if (labelled or hits > max(1, len(cells) / 2)) and (labelled, hits) > best_score:
            best, best_score = line, (labelled, hits)
    return best
