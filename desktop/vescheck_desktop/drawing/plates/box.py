"""Rectangles on a sheet, in points from its top left, and the arithmetic of fitting things into them."""

import math
from collections.abc import Sequence
from typing import NamedTuple

Point = tuple[float, float]


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def middle(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def corners(self) -> list[Point]:
        return [(self.left, self.top), (self.right, self.top), (self.right, self.bottom), (self.left, self.bottom)]

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def meets(self, other: "Box") -> bool:
        return (
            self.left < other.right and other.left < self.right and self.top < other.bottom and other.top < self.bottom
        )

    def holds(self, other: "Box") -> bool:
        return (
            self.left <= other.left
            and other.right <= self.right
            and self.top <= other.top
            and other.bottom <= self.bottom
        )

    def nearest(self, point: Point) -> Point:
        return min(max(point[0], self.left), self.right), min(max(point[1], self.top), self.bottom)


class Scale(NamedTuple):
    """Takes `low` to `start` on the sheet, and `high` to `end`."""

    low: float
    high: float
    start: float
    end: float

    def __call__(self, value: float) -> float:
        return self.start + (value - self.low) / (self.high - self.low) * (self.end - self.start)

    @property
    def points_per_unit(self) -> float:
        return abs((self.end - self.start) / (self.high - self.low))

    def ticks(self, apart: float) -> list[float]:
        """Round values that are at least this many points apart."""
        step = round_step(apart / self.points_per_unit)
        low, high = sorted((self.low, self.high))
        return [index * step for index in range(math.ceil(low / step), math.floor(high / step) + 1)]


def around(point: Point, width: float, height: float) -> Box:
    return Box(point[0] - width / 2, point[1] - height / 2, point[0] + width / 2, point[1] + height / 2)


def round_step(least: float) -> float:
    """The smallest of 1, 2 or 5 times a power of ten that is at least this."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(step for factor in (1, 2, 5, 10) if (step := factor * power) >= least)


def spread(wanted: Sequence[float], sizes: Sequence[float], start: float, end: float) -> list[float]:
    """Middles for things in a row, as near those wanted as they can be without overlap. They keep their order.

    If they cannot all fit, they run past `end`.
    """
    order = sorted(range(len(wanted)), key=wanted.__getitem__)
    groups: list[tuple[float, list[int]]] = []
    for index in order:
        members = [index]
        while True:
            length, starts = 0.0, []
            for member in members:
                starts.append(wanted[member] - length - sizes[member] / 2)
                length += sizes[member]
            at = max(start, min(sum(starts) / len(starts), end - length))
            if not groups or groups[-1][0] + sum(sizes[member] for member in groups[-1][1]) <= at:
                break
            members = groups.pop()[1] + members
        groups.append((at, members))
    middles = [0.0] * len(wanted)
    for at, members in groups:
        for place, member in enumerate(members):
            middles[member] = at + sum(sizes[one] for one in members[:place]) + sizes[member] / 2
    return middles
