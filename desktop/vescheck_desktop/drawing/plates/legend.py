"""The key and the notes under a plate."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from vescheck_desktop.drawing.plates.box import Box
from vescheck_desktop.drawing.plates.hatches import Hatch, hatched
from vescheck_desktop.drawing.plates.lettering import NOTE, Lettering
from vescheck_desktop.drawing.plates.sheet import EDGE, Dashes, Sheet, Symbol

_WORDS = Lettering(7)
_SAMPLE, _ROW, _GAP, _BETWEEN = 20.0, 11.0, 4.0, 12.0


class Entry(NamedTuple):
    words: str
    sample: Callable[[Sheet, Box], object]


def hatch_entry(words: str, hatch: Hatch, edge: str = "#555555", width: float = 0.4) -> Entry:
    def sample(sheet: Sheet, box: Box) -> None:
        hatched(sheet, [box.corners], hatch)
        sheet.box(box, edge=edge, width=width)

    return Entry(words, sample)


def symbol_entry(words: str, symbol: Symbol) -> Entry:
    return Entry(words, lambda sheet, box: sheet.symbols([box.middle], symbol))


def line_entry(words: str, colour: str, width: float, dashes: Dashes = ()) -> Entry:
    def sample(sheet: Sheet, box: Box) -> None:
        sheet.line((box.left, box.middle[1]), (box.right, box.middle[1]), colour=colour, width=width, dashes=dashes)

    return Entry(words, sample)


class Legend:
    """Entries in as many even columns as fit, and then the notes."""

    def __init__(self, entries: Sequence[Entry], notes: Sequence[str], left: float, right: float) -> None:
        self._left, width = left, right - left
        widest = max(width / 2 - _SAMPLE - _GAP - _BETWEEN, 60)
        self._entries = [entry._replace(words=_WORDS.wrapped(entry.words, widest)) for entry in entries]
        self._notes = NOTE.wrapped(" ".join(notes), width)
        self._columns: list[list[Entry]] = []
        for rows in range(1, len(entries) + 1):
            self._columns = [self._entries[start : start + rows] for start in range(0, len(entries), rows)]
            if sum(map(_width, self._columns)) - _BETWEEN <= width:
                break
        self._key_height = max((sum(map(_height, column)) for column in self._columns), default=0)
        self.height = self._key_height + (NOTE.height(self._notes) + 2 if self._notes else 0)

    def draw(self, sheet: Sheet, top: float) -> float:
        """Returns its bottom."""
        sheet.clip, left = None, self._left
        for column in self._columns:
            y = top
            for entry in column:
                entry.sample(sheet, Box(left, y, left + _SAMPLE, y + _ROW))
                sheet.text((left + _SAMPLE + _GAP, y + (_ROW - _WORDS.leading) / 2), entry.words, _WORDS, (0, 0))
                y += _height(entry)
            left += _width(column)
        if self._notes:
            sheet.text((max(self._left, EDGE), top + self._key_height + 2), self._notes, NOTE, (0, 0))
        return top + self.height


def _width(column: Sequence[Entry]) -> float:
    return _SAMPLE + _GAP + max(_WORDS.width(entry.words) for entry in column) + _BETWEEN


def _height(entry: Entry) -> float:
    return max(_ROW, _WORDS.height(entry.words) + 1) + 2.5
