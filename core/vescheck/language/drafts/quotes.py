"""The numbers and curve labels in a piece of text, each with its unit and how far it may have been rounded."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Literal

from vescheck.parsing.dates import DATE_IN_FIGURES, DAY_OF_MONTH, MONTH, YEAR
from vescheck.parsing.numbers import DIGITS, NUMBER_WORDS, SCALE_WORDS, spelled_value, value_of
from vescheck.parsing.units import FEET, FOOT_M, METRES, OHM_METRE

Kind = Literal["resistivity", "length", "label", "bare", "other"]
"""A bare number has no unit. `other` is no measurement of the ground: a year, a page, a percentage, a yield."""

RESISTIVITY_UNIT = rf"(?P<kilo>k|kilo)?[ -]?(?:{OHM_METRE}|(?:ω|ohms?)(?:/m)?(?![ ·.-]?m[²2^]))(?![^\W_]|\^)"
_UNIT = re.compile(rf"[ -]?\(?(?:{RESISTIVITY_UNIT}|(?:(?P<feet>{FEET})|{METRES}|mbgl)(?![\w/^]))(?:(?<=\(.)\))?", re.I)
_WORD = rf"(?:{'|'.join([*NUMBER_WORDS, *SCALE_WORDS])})\b"
_NUMBER = re.compile(
    rf"(?P<digits>[1-9]\d? \d{{3}}(?:\.\d{{1,9}})?(?= ?(?:ω|ohm))|^[1-9]\d? \d{{3}}$|{DIGITS})"
    r"(?:(?:e\+?| ?[×x] ?10\^?)(?P<power>[1-6²³⁴])(?!\d)| (?P<scale>hundred|thousand|million)\b)?"
    rf"|\b(?P<words>{_WORD}(?:(?:[ -]|(?:(?<=hundred)|(?<=thousand)),? (?:and )?| point ){_WORD}){{0,14}}"
    r"(?: and a half)?)",
    re.I,
)
_NOT_MEASURED = re.compile(
    rf"https?://\S+|{DATE_IN_FIGURES}|(?:\b{DAY_OF_MONTH} )?\b{MONTH},? (?:{DAY_OF_MONTH}\b,? ?)?(?:{YEAR})?"
    rf"|\b(?:in|since|al\.),? \(?{YEAR}\b|(?-i:\b[A-Z][a-z]+),? \(?{YEAR}[a-z]?[),;]"
    r"|\b(?:table|fig|figure|page|p|section|layer|station|no|issue|row)\.?[ #-]{0,2}\d+(?:\.\d+)?",
    re.I,
)
_HEDGE = re.compile(r"(?:\b(?:about|around|approx\w*\.?|roughly|nearly|almost|some|circa|ca?\.)|[~≈]) ?$", re.I)
_MINUS = re.compile(
    r"(?:^|[(=]|(?:\b(?:of|is|was|are|were|at|as|has|reads?|gave|gives|about)|=) |(?<=[a-z:,] )(?<!m )(?=−))"
    r"(?P<sign>[-–−])$"
)
"""A dash that touches a number is a sign only where it can neither join a range nor follow a name."""
_LIST_JOIN = re.compile(r",? (?:and|or|&|vs\.?|versus) |, ?|; | ?/ ?")
_RANGE_JOIN = re.compile(r" ?[-–—] ?| (?:down |up )?to (?:about |a depth of )?")
_LETTERS = re.compile(r"(?<![\w/])[AQHK]{1,10}(?![\w/])")
_LABEL_TOPIC = re.compile(r"\b(?:curves?|types?|label\w*)\b", re.I)
_LABEL_AFTER = re.compile(r"[’”\"']?(?:[ ‑–-]{1,2}(?:type(?! of\b)|shaped)|(?<=..)[ -]curves?\b)", re.I)
_LABEL_ENDS = re.compile(r"[’”\"']?(?:$|[.,;:)]| \(| (?:and|or|at|for|in|by|but|only|rises|respectively)\b)")
_FIRST_OF_SEVERAL = re.compile(r"\.\d{1,20}|\d{1,20}(?:\.\d{1,20})?")
_LONGEST = 40
_POWERS = str.maketrans("²³⁴", "234")
_FAIR_SHARE, _HEDGED_SHARE = Decimal("0.05"), Decimal("0.1")


@dataclass(frozen=True)
class Quote:
    start: int
    end: int
    """After its unit, if it has one of its own."""
    kind: Kind
    written: Decimal = Decimal(0)
    scale: Decimal = Decimal(1)
    """Turns what is written into Ω·m or metres."""
    letters: str = ""
    hedged: bool = False
    spelled: bool = False
    part: Literal["from", "to"] | None = None
    """Which end of a range it is."""

    @property
    def value(self) -> Decimal:
        return self.written * self.scale

    def equals(self, true: Decimal) -> bool:
        """Whether it is `true` to its last written digit."""
        return abs(self.value - true) <= min(_half_unit(self.written) * self.scale, true * _FAIR_SHARE)

    def rounds(self, true: Decimal) -> bool:
        """Whether it is a fair rounding of `true`: 1,700 for 1658, but 2,000 not even after "about"."""
        half, coarse = _half_unit(self.written) * self.scale, _half_unit(self.written.normalize()) * self.scale
        if self.hedged:
            slack = min(2 * coarse, true * _HEDGED_SHARE)
        elif self.written == self.written.to_integral_value() and half * 2 == self.scale:
            slack = min(coarse, Decimal(5).scaleb(true.adjusted() - 2))
        else:
            slack = Decimal(0)
        return abs(self.value - true) <= max(slack, min(half, true * _FAIR_SHARE) if self.scale > 1 else half)


def _half_unit(written: Decimal) -> Decimal:
    return Decimal(5).scaleb(int(written.as_tuple().exponent) - 1)


def find_quotes(text: str, *, labels: bool = False) -> list[Quote]:
    """In order. With `labels`, the text is known to be about curve types, as in a table's column."""
    return sorted([*_sharing_units(text, list(_numbers(text))), *_labels(text, labels)], key=lambda quote: quote.start)


def _numbers(text: str) -> Iterator[Quote]:
    unmeasured = {at for found in _NOT_MEASURED.finditer(text) for at in range(*found.span())}
    at = 0
    while found := _next_number(text, at):
        start, at = found.span()
        if start in unmeasured and " " in (found["digits"] or ""):
            at = text.index(" ", start)  # `layer 4 474 Ω·m` is two numbers.
            yield Quote(start, at, "other", Decimal(text[start:at]))
            continue
        hedged = bool(_HEDGE.search(text, max(0, start - 16), start))
        quote = Quote(start, at, "bare", _written(found), hedged=hedged, spelled=bool(found["words"]))
        if sign := _MINUS.search(text, max(0, start - 8), start):
            quote = replace(quote, start=sign.start("sign"), written=-quote.written)
        if text[start - 1 : start].isalpha() or (start in unmeasured and text.startswith(" (", at)):
            quote = replace(quote, kind="other")
        elif unit := _UNIT.match(text, at):
            at = unit.end()
            is_length = not re.search("ω|ohm", unit[0], re.I)
            scale = Decimal(1000) if unit["kilo"] else FOOT_M if unit["feet"] else Decimal(1)
            kind: Kind = "other" if is_length and quote.written > 99_999 else "length" if is_length else "resistivity"
            quote = replace(quote, end=at, kind=kind, scale=scale)
        elif start in unmeasured or text[at : at + 1].isalpha():
            quote = replace(quote, kind="other")
        yield quote


def _next_number(text: str, at: int) -> re.Match[str] | None:
    """The next number. Where digits and marks make no single number, as in `10,20,30`, it is the first of them."""
    found = _NUMBER.search(text, at)
    if found is None or found["words"] or (len(found[0]) <= _LONGEST and value_of(found["digits"]) is not None):
        return found
    first = _FIRST_OF_SEVERAL.match(text, found.start())
    assert first is not None
    return _NUMBER.search(text, found.start(), first.end())


def _written(found: re.Match[str]) -> Decimal:
    if found["words"]:
        return spelled_value(found["words"].casefold())
    value = value_of(found["digits"])
    assert value is not None
    power = int((found["power"] or "0").translate(_POWERS))
    return value.scaleb(power) * SCALE_WORDS.get((found["scale"] or "").casefold(), 1)


def _sharing_units(text: str, quotes: list[Quote]) -> list[Quote]:
    """`149, 284 and 327 Ω·m` and `29.7–66.5 m` write their unit once, at the end."""
    for index in reversed(range(len(quotes) - 1)):
        one, following = quotes[index], quotes[index + 1]
        if "other" in (one.kind, following.kind) or one.kind not in ("bare", following.kind):
            continue
        between = text[one.end : following.start]
        opening = text[max(0, one.start - 30) : one.start].casefold()
        ranged = _RANGE_JOIN.fullmatch(between) or (between == " and " and re.search(r"between [a-z ]*$", opening))
        if (ranged or _LIST_JOIN.fullmatch(between)) and one.kind == "bare" and one.spelled == following.spelled:
            one = replace(one, kind=following.kind, scale=following.scale)
        if ranged:
            one, quotes[index + 1] = replace(one, part="from"), replace(following, part="to")
        quotes[index] = one
    return quotes


def _labels(text: str, expected: bool) -> Iterator[Quote]:
    if not (expected or _LABEL_TOPIC.search(text)):
        return
    for found in _LETTERS.finditer(text):
        start, end = found.span()
        typed = _LABEL_AFTER.match(text, end)
        is_an_initial = text.endswith(", ", 0, start) and text.startswith(".", end)
        if typed or len(found[0]) > 1 or (_LABEL_ENDS.match(text, end) and not is_an_initial):
            yield Quote(start, typed.end() if typed else end, "label", letters=found[0])
