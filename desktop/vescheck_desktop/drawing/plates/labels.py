"""Labels that keep clear of each other."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from vescheck_desktop.drawing.plates.box import Box, Point, around
from vescheck_desktop.drawing.plates.lettering import QUIET, Lettering
from vescheck_desktop.drawing.plates.sheet import Sheet

_WAYS = ((1, 0), (0, -1), (-1, 0), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1))
_LEADERS = (9.0, 18.0, 30.0)
_WIDEST = 110.0


class Labels:
    def __init__(self, sheet: Sheet, frame: Box) -> None:
        self._sheet, self._frame = sheet, frame.grown(-1.5)
        self._taken: list[Box] = []
        self._lines: list[Box] = []

    def keep_clear(self, box: Box) -> None:
        self._taken.append(box)

    def avoid(self, line: Sequence[Point]) -> None:
        """A label crosses such a line only if it must."""
        for (x, y), end in pairwise(line):
            steps = int(math.dist((x, y), end) / 4) + 1
            spots = ((x + (end[0] - x) * step / steps, y + (end[1] - y) * step / steps) for step in range(steps + 1))
            self._lines += [around(spot, 1.5, 1.5) for spot in spots]

    def is_free(self, box: Box) -> bool:
        return self._frame.holds(box) and not any(map(box.meets, self._taken))

    def add(self, at: Point, text: str, style: Lettering, gap: float = 5, *, may_lead: bool = True) -> bool:
        """Beside a point or, failing that, on a leader. False if there is no room."""
        text = "\n".join(style.wrapped(line, _WIDEST) for line in text.split("\n"))
        width, height = style.width(text), style.height(text)
        reach = around(at, 2 * (width + gap + _LEADERS[-1]), 2 * (height + gap + _LEADERS[-1]))
        taken, lines = ([box for box in boxes if box.meets(reach)] for boxes in (self._taken, self._lines))
        for leader in (0, *_LEADERS) if may_lead else (0,):
            boxes = _beside(at, width, height, gap + leader)
            free = [box for box in boxes if self._frame.holds(box) and not any(map(box.meets, taken))]
            if free:
                box = min(free, key=lambda box: any(map(box.meets, lines)))
                if leader:
                    self._lead(at, box.nearest(at), gap)
                self._sheet.text(box.middle, text, style, (0.5, 0.5), halo=True)
                self.keep_clear(Box(box.left - 1.5, box.top, box.right + 1.5, box.bottom))
                return True
        return False

    def add_over(self, at: Point, text: str, style: Lettering, *, halo: bool = True) -> bool:
        """Centred on a point. False if there is no room."""
        box = around(at, style.width(text), style.height(text))
        if is_free := self.is_free(box.grown(2)):
            self.keep_clear(self._sheet.text(at, text, style, (0.5, 0.5), halo=halo))
        return is_free

    def _lead(self, start: Point, end: Point, gap: float) -> None:
        share = (gap - 1) / math.dist(start, end)
        outside = start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
        self._sheet.line(outside, end, colour=QUIET, width=0.4)
        self.avoid([outside, end])


def _beside(at: Point, width: float, height: float, gap: float) -> Iterator[Box]:
    for east, south in _WAYS:
        away = gap * (0.85 if east and south else 1)
        yield around((at[0] + east * (away + width / 2), at[1] + south * (away + height / 2)), width, height)
