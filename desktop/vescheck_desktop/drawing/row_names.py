"""Fitting the name of a chart's row into a narrow margin, without ever cutting a word or a number."""

import re
from collections.abc import Callable

_BEFORE_DETAIL = re.compile(r"(?<=,) (?=[\da-z×])| (?=\()")


def name_and_detail(label: str) -> list[str]:
    """`Pompo, Minna,` and `263 km (Mohammed, 2013)`. A label with no detail stays whole."""
    return _BEFORE_DETAIL.split(label, maxsplit=1)


def lines_of(label: str, fits: Callable[[str], bool]) -> list[str]:
    """One line if it fits. Otherwise the name, and its detail beneath, after any of the name that is left over."""
    if fits(label):
        return [label]
    name, *detail = name_and_detail(label)
    words = name.split()
    for cut in range(len(words), 0, -1):
        lines = [" ".join(words[:cut]), " ".join([*words[cut:], *detail])]
        if all(map(fits, lines)):
            return lines
    return [_shortened(line, fits) for line in (name, *detail)]


def _shortened(line: str, fits: Callable[[str], bool]) -> str:
    words = line.split()
    while len(words) > 1 and not fits(line):
        words.pop()
        line = " ".join(words).rstrip(",") + "…"
    return line
