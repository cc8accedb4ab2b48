"""A line of spans as runs of text, which is all that a renderer needs to know about citations."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from vescheck.reference.figures import Figure, Source
from vescheck.reference.stations import Station
from vescheck.reports.citations import Style, in_text
from vescheck.reports.document import Line, Link, Strong, Tone, Value, Where

Target = Figure | Station | str
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


class Run(NamedTuple):
    text: str
    target: Target | None = None
    strong: bool = False
    tone: Tone = "plain"


def printable(text: str) -> str:
    """Without the control characters that a terminal would obey and Word would reject."""
    return _CONTROL.sub("", text)


def unbroken(text: str) -> str:
    """A line never ends between a number and its unit, or what it numbers."""
    return re.sub(r"(?<=\d) (?=Ω·m|k?m\b)|(?:(?<=layer|Table)|(?<=Figure)|(?<=\bpage)) (?=\d)", "\xa0", text)


def is_web_address(address: str) -> bool:
    return re.fullmatch(r"https?://[^\s<>\"]+", address) is not None


def runs(line: Line, style: Style = "apa") -> Iterator[Run]:
    for run in _runs(line, style):
        yield run._replace(text=printable(run.text))


def _runs(line: Line, style: Style) -> Iterator[Run]:
    for span in line:
        match span:
            case Figure():
                yield Run(span.shown, span)
                yield Run(f" ({in_text(span.source, style)}, {span.locator})", tone="quiet")
            case Source():
                yield Run(f"({in_text(span, style)})", tone="quiet")
            case Value(figure, unit):
                yield Run(figure.shown if unit else figure.text, figure)
            case Where(figure, row):
                yield Run(
                    f"{in_text(figure.source, style)}, {figure.table.locator(figure.row if row else '', figure.page)}",
                    figure,
                )
            case Strong(text, tone):
                yield Run(text, strong=True, tone=tone)
            case Link(text, target):
                yield Run(text, None if isinstance(target, str) and not is_web_address(target) else target)
            case str():
                yield Run(span)
