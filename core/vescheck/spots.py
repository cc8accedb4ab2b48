"""Where something is printed in a document."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True, slots=True)
class Box:
    """A rectangle measured from the top left of the page as it is shown, after cropping and rotation, in points."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, boxes: "list[Box]") -> "Box":
        left, top = min(box.left for box in boxes), min(box.top for box in boxes)
        return cls(left, top, max(box.right for box in boxes), max(box.bottom for box in boxes))

    @property
    def area(self) -> float:
        return (self.right - self.left) * (self.bottom - self.top)

    def overlaps(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom

    def holds_middle_of(self, other: "Box") -> bool:
        across, down = (other.left + other.right) / 2, (other.top + other.bottom) / 2
        return self.left <= across <= self.right and self.top <= down <= self.bottom

    def scaled(self, factor: float) -> "Box":
        return Box(self.left * factor, self.top * factor, self.right * factor, self.bottom * factor)

    def line(self, index: int, lines: int) -> "Box":
        """One of its equal lines, counted from 0."""
        height = (self.bottom - self.top) / lines
        return Box(self.left, self.top + index * height, self.right, self.top + (index + 1) * height)


class PrintedAt(NamedTuple):
    page: int
    """Counted from 1."""
    box: Box


class InTable(NamedTuple):
    """A cell of a document that has no pages, such as a Word file. All three are counted from 0."""

    table: int
    row: int
    column: int


Spot = PrintedAt | InTable


def spot_numbers(spot: Spot) -> list[float]:
    """As it is stored: a page and four edges, or a table, a row and a column."""
    if isinstance(spot, InTable):
        return list(spot)
    return [spot.page, *(round(edge, 1) for edge in (spot.box.left, spot.box.top, spot.box.right, spot.box.bottom))]


def spot_from(numbers: Sequence[float]) -> Spot:
    return InTable(*map(int, numbers)) if len(numbers) == 3 else PrintedAt(int(numbers[0]), Box(*numbers[1:]))
