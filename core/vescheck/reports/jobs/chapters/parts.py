"""Words and small tables that several chapters use."""

import re
from collections.abc import Iterable, Sequence

from vescheck.earth.layers import LayerRanges
from vescheck.jobs.candidates import Candidate
from vescheck.reports.answers import banner
from vescheck.reports.document import Block, Illustration, Line, Paragraph, Strong, TableBlock
from vescheck.reports.jobs.chapters.material import Judged
from vescheck.reports.jobs.measures import UNKNOWN
from vescheck.reports.soundings import layer_range_in_words
from vescheck.rules.regional_reasons import TYPICAL
from vescheck.wording import measured, number

HALF_A_PAGE_PT = 285
SUGGESTED = "*"
SUGGESTED_MEANS = f" {SUGGESTED} Suggested by the analysis, and not yet confirmed by us."


def facts(*named: tuple[str, str | Line]) -> list[Block]:
    """A table of those that are given, or nothing."""
    rows: list[list[Line]] = [[[name], [fact] if isinstance(fact, str) else fact] for name, fact in named if fact]
    return [TableBlock((), rows)] if rows else []


def table_of(columns: Iterable[tuple[str, Sequence[Line], bool]], caption: str) -> TableBlock:
    """From each column's title and cells, and whether it holds numbers. One with nothing in it is left out."""
    kept = [column for column in columns if any(cell not in ([], [""], [UNKNOWN]) for cell in column[1])]
    rows = list(zip(*(cells for _, cells, _ in kept), strict=True))
    numeric = frozenset(index for index, (*_, is_numeric) in enumerate(kept) if is_numeric)
    return TableBlock([title for title, *_ in kept], rows, [caption], numeric)


def as_a_set(maps: Iterable[Illustration | None]) -> list[Block]:
    """Two to a page. What one caption has explained, the next does not."""
    said: set[str] = set()
    blocks: list[Block] = []
    for drawn in filter(None, maps):
        title, *notes = re.split(r"(?<=\.) (?=[A-Z])", drawn.caption)
        caption = " ".join([title, *(note for note in notes if note not in said)])
        blocks.append(Illustration(drawn.subject, caption, HALF_A_PAGE_PT))
        said.update(notes)
    return blocks


def paragraphs(text: str) -> list[Block]:
    return [Paragraph([line]) for line in text.splitlines() if line.strip()]


def spread(values: Iterable[float], unit: str = "") -> str:
    """`12.5 to 31 m`, for figures from a fit."""
    ordered = sorted(values)
    return f"{' to '.join(dict.fromkeys(map(measured, (ordered[0], ordered[-1]))))} {unit}".strip()


def interval(top_m: float | None, base_m: float | None) -> str:
    """`48 to 60`, `from 48`, `to 60`, or nothing."""
    if top_m is not None and base_m is not None:
        return f"{number(top_m)} to {number(base_m)}"
    return "".join(f"{word} {number(end)}" for word, end in (("from", top_m), ("to", base_m)) if end is not None)


def marked(text: str, is_suggested: bool) -> str:
    return f"{text}{SUGGESTED}" if is_suggested and text not in ("", UNKNOWN) else text


def aquifer_is_suggested(candidate: Candidate) -> bool:
    return candidate.profile is not None and candidate.profile.aquifer_is_suggested


def value_of(judged: Judged) -> str:
    """A typed value keeps its digits."""
    return measured(judged.resistivity_ohm_m) if judged.is_fitted else number(judged.resistivity_ohm_m, 6)


def range_of(judged: Judged) -> str:
    """With the open ends that it has in the point's table of layers."""
    if judged.range_ohm_m is None:
        return ""
    layers = judged.candidate.profile.layers if judged.candidate.profile else ()
    own = (layer.ranges for layer in layers if layer.ranges.resistivity_ohm_m == judged.range_ohm_m)
    return layer_range_in_words(next(own, LayerRanges(judged.range_ohm_m)), "resistivity")


def verdict_of(judged: Judged) -> Strong:
    answer = judged.answer
    if answer is None or answer.verdict is None:
        return Strong("Unverified", "doubt")
    shown = banner(answer)
    return Strong(shown.word if answer.word in (None, TYPICAL) else answer.verdict.capitalize(), shown.tone)
