"""The numbers in running text, each with what its unit or its label says that it is."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from vescheck.parsing.dates import DATE_IN_FIGURES, DAY_OF_MONTH, MONTH, YEAR
from vescheck.parsing.numbers import DIGITS, NUMBER_WORDS, ORDINALS, spelled_value
from vescheck.parsing.positions import position_patterns

Kind = Literal["position", "date", "page", "layer", "serial", "resistivity", "length", "percent", "other", "bare"]

_SPELT = {word: value for word, value in NUMBER_WORDS.items() if value}
_WORD = rf"(?:{'|'.join(_SPELT)})\b"
_IN_WORDS = rf"\b(?:{_WORD}|a(?= (?:hundred|thousand)))(?:[ -](?:{_WORD}|(?:hundred|thousand)\b(?: and(?= {_WORD}))?))*"
_MISTYPED = r"\d+[oil][oil\d]*\b"
"""Letters for digits, as in `17OO`. It is kept whole, to be refused rather than read as 17."""
_DIGITS = rf"(?:\d{{1,3}} \d{{3}}(?![\d,])(?:\.\d+)?|{DIGITS}(?:e[-+]?\d{{1,2}}\b)?)"
_NUMBER = rf"(?:(?!\d+l\b){_MISTYPED}|{_DIGITS}(?: ?(?:k|thousand)\b)?|{_IN_WORDS})"
_METRES = r"(?:m|mtrs?|met(?:re|er)s?)"
_OHM = r"(?:ω|ohms?|ohn|omh|oms?|homs?)"
_UNITS: dict[Kind, str] = {
    "other": (
        rf"{_OHM}[ .·-]*(?:cm|centimet\w+|ft|feet|foot)|[µμum]?s ?(?:/|per) ?c?m|m?mhos?(?:/c?m)?|\w*siemens|[µμm]s"
        r"|mg ?/ ?l|l ?/ ?s|m[23](?: ?/ ?\w+)?|m ?/ ?(?:s|day)|m[va]|°[cf]?|[cm]m|million|naira"
    ),
    "resistivity": rf"(?:(?:k|kilo|mega)[ -]?)?{_OHM}(?:[ .·⋅•*x×/_-]{{0,3}}(?:per )?{_METRES})?",
    "length": rf"{_METRES}(?:bgl)?|ft|feet|foot|km|kilomet(?:re|er)s?|miles?",
    "percent": r"%|per ?cent",
}
_UNIT = "|".join(_UNITS.values())
_NO_UNIT = rf"(?![\d]|[.,]\d| ?k\b|[ -]?(?:{_UNIT})(?![a-zω]))"
_SET_TO = r"(?:[ =:]|of|is|was|max(?:imum)?|up|to|reach(?:ed)?){0,8}"
_NUMBERED = (
    r"no|number|plot|house|block|phase|job|ref|issue|vol|chapter|section|appendix|invoice|lpo|lot|ward|"
    r"(?:error )?code|version|room|item"
)
_LABELLED: tuple[tuple[Kind, str], ...] = (
    (
        "serial",
        r"\b10\.\d{4,}/\S+|\bwgs[ -]?84|\bipi ?2 ?win|\b(?:res|ix)[123]d\w*|\b[123]-?d\b|\bsas ?\d+",
    ),
    ("serial", r"(?:\+? ?\b234[ -]?(?:\(0\) ?|0)?|\b0)[789][01](?:[ -]?\d){8}\b"),  # A telephone number.
    ("serial", rf"\b[dhtz]\d ?[=:] ?\d+(?:\.\d+)?(?: ?{_METRES}\b)?"),  # One of a list of layers' lengths.
    *(("position", rf"(?<![\d.]){pattern}") for pattern in position_patterns(_NO_UNIT)),
    ("date", DATE_IN_FIGURES),
    ("date", rf"\b{DAY_OF_MONTH} (?:of )?(?!may (?:i|we|be)\b){MONTH}(?:,? {YEAR}{_NO_UNIT})?"),
    (
        "date",
        rf"\b{MONTH} (?:{DAY_OF_MONTH},? )?{YEAR}{_NO_UNIT}|\b{MONTH} {DAY_OF_MONTH}{_NO_UNIT}",
    ),
    ("serial", r"\b\d\d?(?::\d\d(?: ?[ap]m)?| ?[ap]m| o'?clock)\b"),
    ("other", rf"\b(?:ab|mn)(?: ?/ ?2|2\b)?{_SET_TO}\d+(?:\.\d+)?(?: ?{_METRES}\b)?|\b(?:ab|mn) ?/ ?2"),
    ("other", r"\bph\W*1?\d(?:\.\d+)?\b(?!,\d)|(?:[₦$£]|\bn(?=\d))[\d,.]*\d(?:k\b)?"),
    (
        "page",
        rf"\b(?:(?<!water )table|tbl|tab|pages?|pg|pp?|fig(?:ure)?)[ .]{{0,2}}\d\d?{_NO_UNIT}(?: ?\([a-z]\)|[a-f]\b)?",
    ),
    ("page", rf"\b(?:page|pg|pp?)[ .]{{0,2}}\d{{3,4}}{_NO_UNIT}"),
    ("layer", rf"\b(?:layer|lyr|l(?=\d)|(?:rho|ρ)(?=\d\b))[ -]?(?:no\.? ?|#)?(?:1?\d|{_WORD}){_NO_UNIT}"),
    ("layer", rf"\b(?:\d\d?(?:st|nd|rd|th)|{'|'.join(ORDINALS)})[ -](?:geo-?electric )?layer\b"),
    (
        "serial",
        rf"\b(?:ves|bh|borehole|sounding|station|stn|point|pt|site|line|traverse|profile|row|day)[ .-]?\d\d?{_NO_UNIT}",
    ),
    ("serial", rf"(?:\b(?:{_NUMBERED})\b[.:]?|#|\bves(?=\d)) ?(?:[a-z]+[/-])*\d+(?:[/.-]\d+)*{_NO_UNIT}"),
    ("serial", rf"\b[a-z]+(?:/\d+){{2,}}|\b\d+/0\d+|(?<![\d.,])(?<!\d )0\d\d+{_NO_UNIT}"),
    (
        "serial",
        rf"\b\d+(?:st|nd|rd|th)\b|"
        rf"\b(?:\d\d?|{_WORD})(?:[ -](?:layer(?:ed)?|stations|soundings|points|iterations)\b|(?= layers))",
    ),
)
_LABELS = [(kind, re.compile(pattern)) for kind, pattern in _LABELLED]
_AMOUNT = re.compile(
    rf"(?P<sign>(?<![\w)%])[-−](?=\d)|\bminus |\bnegative )?(?P<first>{_NUMBER})"
    rf"(?:(?P<first_unit> ?(?:{_UNIT}))?(?P<link> ?(?:-|–|—|±|\+/?-) ?| to | and | or | ?/ ?)(?P<second>{_NUMBER}))?"
    rf"(?:[ -]?(?P<unit>{_UNIT})(?![a-zω]))?"
)
_SINGLE = re.compile(rf"(?P<first>{_NUMBER})(?:[ -]?(?P<unit>{_UNIT})(?![a-zω]))?")
_COUNTED_APART = re.compile(r"(?:depth|deep|top|base|thickness|level|rms)\W{1,3}$")


class Quantity(NamedTuple):
    kind: Kind
    start: int
    end: int
    text: str
    """In lower case."""
    numbers: tuple[str, ...] = ()
    """One, or the two ends of a range, as `parsing.typed` reads them: `2,950`, `2.5k`."""
    unit: str = ""
    link: Literal["", "to", "±"] = ""


def find_quantities(text: str, skip: Iterable[tuple[int, int]] = ()) -> list[Quantity]:
    """Every number outside the spans to skip, in order. `text` has single spaces between its words."""
    rest = "".join(letter if len(low := letter.lower()) > 1 else low for letter in text)
    for start, end in skip:
        rest = _blanked(rest, start, end)
    found = []
    for kind, pattern in _LABELS:
        for match in pattern.finditer(rest):
            found.append(Quantity(kind, *match.span(), match[0], _label_numbers(match[0])))
            rest = _blanked(rest, *match.span())
    return sorted([*found, *_amounts(rest)], key=lambda quantity: quantity.start)


def _blanked(text: str, start: int, end: int) -> str:
    return text[:start] + "\0" * (end - start) + text[end:]


def _label_numbers(label: str) -> tuple[str, ...]:
    spelt = _SPELT | {word: n for n, word in enumerate(ORDINALS, 1)}
    return tuple(
        str(spelt.get(word, word)) for word in re.findall(r"\d+|[a-z]+", label) if word in spelt or word.isdigit()
    )


def _amounts(text: str) -> Iterator[Quantity]:
    at = 0
    while match := _AMOUNT.search(text, at):
        start, at = match.span()
        first, second, link = match["first"], match["second"], (match["link"] or "").strip()
        unit, first_unit = match["unit"] or "", (match["first_unit"] or "").strip()
        if first[0].isdigit() and " " in first and _COUNTED_APART.search(text, max(0, start - 12), start):
            # In `depth 45 300 ohm-m` the space parts two numbers, where in `3 200 ohm-m` it groups one.
            at = start + first.index(" ")
            yield Quantity("bare", start, at, text[start:at], (text[start:at],))
            continue
        is_range = link not in ("or", "/", "and") or (link == "and" and text.endswith("between ", 0, start))
        if second and (not is_range or (first_unit and _kind(first_unit) != _kind(unit))):
            single = _SINGLE.match(text, match.start("first"))
            assert single is not None
            at, second, link = single.end(), None, ""
            unit = first_unit or (unit if not is_range else "")
        if not unit and first[0].isalpha() and not re.search("hundred|thousand", first):
            continue
        numbers = tuple(_in_digits(number) for number in (first, second) if number)
        if match["sign"] and not text.endswith("\0", 0, start):
            numbers = (f"-{numbers[0]}", *numbers[1:])
        joined: Literal["", "to", "±"] = "" if not second else "±" if link[0] in "±+" else "to"
        yield Quantity(_kind(unit), start, at, text[start:at], numbers, unit, joined)


def _kind(unit: str) -> Kind:
    return next((kind for kind, pattern in _UNITS.items() if re.fullmatch(pattern, unit)), "bare")


def _in_digits(number: str) -> str:
    if not number[0].isalpha():
        return re.sub(r" ?(k|thousand)$", "k", number)
    return str(spelled_value(number))
