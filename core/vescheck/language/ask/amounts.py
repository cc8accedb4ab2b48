"""What each number in a question is: the user's reading, a figure quoted from a paper, a depth, or none of these."""

import re
from dataclasses import dataclass, field
from datetime import date
from typing import Literal, NamedTuple

from vescheck.earth.ranges import Range
from vescheck.errors import InputError
from vescheck.language.ask import cues
from vescheck.language.ask.lexicon import PLAIN, is_foreign
from vescheck.language.ask.quantities import Quantity
from vescheck.language.ask.sentence import Sentence
from vescheck.parsing.dates import parse_last_day
from vescheck.parsing.typed import parse_depth, parse_resistivity

Voice = Literal["measured", "quoted", ""]
Bound = Literal["above", "below", ""]
Role = Literal["aquifer", "other layer", "beneath", "apparent", "earlier", ""]

_IS = r"(?: (?:is|was|of|at|na|be|dey|about|around|approx|roughly|,))*"
_WATER = rf"(?:water (?:level|table)|swl|static(?: level)?|water(?= at)){_IS}"
_TOP = rf"(?:top|from|starts?|starting|begins?|beginning|below)(?: depth)?{_IS}"
_BASE = rf"(?:base|bottom|down to|LENGTH to|ends?|ending|reach(?:es|ing)?|stops?)(?: depth)?{_IS}"
_THICK = rf"(?:thickness|thick|thk|h|t){_IS}"
_BESIDE_A_DEPTH = PLAIN | {"depth", "deep", "down", "about", "around", "below", "sand", "VALUE", "SERIAL", "DATE"}
_DEEPEST_M = 300
"""A number with no unit is never taken for a length above this, unless the word beside it says so."""
_LEADS_TO_A_VALUE = r"resistivity|res|rho|ρ|LAYER|reading|value|got|get|gave|gives?|measured"
_AS_OF = r"as of|as at|on record (?:by|in)|known (?:by|in)"
_BEFORE_A_YEAR = rf"in|since|year|the|{_AS_OF}|(?:AUTHOR|et al)(?: [,.])*"
_OTHER_LAYER = r"topsoil|top soil|top layer|overburden|laterite|cover|surface|above it|overlying|half ?space|bedrock"
_EARLIER = r"last (?:year|month|week|time)|previous(?:ly)?|formerly|expect(?:ed|ing)(?: about| around)? VALUE"
_PRINTED_IN = r" ?(?:\S+ \S+ )?(?:(?:in|on|from) (?:the )?(?:paper|PAGE|journal|summary|table|AUTHOR)|printed)\b"
_BENEATH = (
    r"beneath|underneath|underlain|underlying|(?:below|under) (?:it|that|am)|layer (?:below|under)|over(?= VALUE)"
)


class Value(NamedTuple):
    at: int
    ohm_m: float
    span: Range | None
    """The range that it was given with, or as."""
    has_unit: bool
    voice: Voice
    role: Role
    bound: Bound
    is_range: bool
    in_ohm_metres: bool
    """Its unit was given in full, and not as bare ohms."""


@dataclass
class Amounts:
    values: list[Value] = field(default_factory=list)
    lengths_m: list[float] = field(default_factory=list)
    """Every single length that is not a distance, in case one is quoted from a table."""
    top_m: float | None = None
    base_m: float | None = None
    depth_m: float | None = None
    """A depth given without saying which edge of the layer it is."""
    thickness_m: float | None = None
    water_level_m: float | None = None
    misfit_percent: float | None = None
    layer: int | None = None
    page: int | None = None
    as_of: date | None = None
    taken: set[int] = field(default_factory=set)
    """The pieces whose lengths, misfit or date were put to use."""
    error: InputError | None = None


def read_amounts(sentence: Sentence) -> Amounts:
    amounts = Amounts()
    for at, quantity in sentence.each(Quantity):
        try:
            _take(amounts, sentence, at, quantity)
        except InputError as error:
            amounts.error = amounts.error or error
    amounts.values = [value for value in amounts.values if not _is_stray(sentence, value, amounts.values)]
    _choose_layer(amounts, sentence)
    _complete_layer(amounts)
    return amounts


def _choose_layer(amounts: Amounts, sentence: Sentence) -> None:
    """Of several layers, the one that is called the aquifer, and the value that is listed for it."""
    layers = {at: int(found.numbers[0]) for at, found in sentence.each(Quantity) if found.kind == "layer"}
    called = [
        layer
        for at, layer in layers.items()
        if sentence.follows(at, r"aquifer(?: (?:is|na|be|in|the))*")
        or sentence.precedes(at, "(?:is|na|be) (?:the )?aquifer")
    ]
    listed = {value.at: layers[value.at - 1] for value in amounts.values if value.at - 1 in layers}
    if len(listed) > 1 and called:
        amounts.values = [
            value._replace(role="aquifer" if listed[value.at] == called[0] else "other layer")
            if value.at in listed
            else value
            for value in amounts.values
        ]
    amounts.layer = next(iter(called or (layers.values() if len(listed) < 2 else ())), 0) or None


def _is_stray(sentence: Sentence, value: Value, values: list[Value]) -> bool:
    """A number that nothing marks as a resistivity, and that counts something or has a better one beside it."""
    at = value.at
    is_listed = sentence.precedes(at, "(?:,|or|and|then) VALUE") or sentence.follows(at, "VALUE (?:or|and)")
    if value.has_unit or value.role or is_listed or sentence.follows(at, f"(?:{_LEADS_TO_A_VALUE}){_IS}"):
        return False
    if re.fullmatch(r"[12]?\d|3[01]", sentence.typed(at)):
        is_counting = is_foreign(sentence.word(at - 1)) or sentence.precedes(at, r"[a-z]+[^s\s]s")
        if is_counting or len(values) > 1 or not (sentence.has(cues.TYPICAL) or "PLACE" in sentence.outline):
            return True
    return not value.voice and any(other.has_unit or other.role == "aquifer" for other in values)


def _take(amounts: Amounts, sentence: Sentence, at: int, quantity: Quantity) -> None:
    kind = _by_context(sentence, at, quantity) if quantity.kind == "bare" else quantity.kind
    if kind in ("resistivity", "bare"):
        amounts.values.append(_value(sentence, at, quantity))
    elif kind == "length":
        _take_length(amounts, sentence, at, quantity)
    elif kind == "percent" and (
        sentence.follows(at, rf"(?:rms|misfit|error|fit){_IS}") or sentence.precedes(at, "rms|misfit|error")
    ):
        amounts.misfit_percent = parse_depth(quantity.numbers[-1], "misfit")
        amounts.taken.add(at)
    elif kind == "page" and quantity.text.startswith("p"):
        amounts.page = int(quantity.numbers[0])
    elif kind == "date" and sentence.follows(at, _AS_OF):
        amounts.as_of = parse_last_day(quantity.text)
        amounts.taken.add(at)


def _by_context(sentence: Sentence, at: int, quantity: Quantity) -> str:
    """What a number without a unit is, by the words beside it."""
    symbol = re.search(r"(?i)\b[dhtz] ?[=:] ?$", sentence.text[: quantity.start])
    located = len(quantity.text) < 3 and sentence.follows(at, "(?:aquifer|sand|LAYER)(?: is| dey)? at")
    called = sentence.follows(at, f"{_WATER}|(?:depth|thickness|thk|base|top|bottom){_IS}")
    if symbol or located or called or sentence.precedes(at, "deep|thick") or _is_about_lengths(sentence, at, quantity):
        return "length"
    if sentence.follows(at, rf"(?:rms|misfit)(?: error)?{_IS}"):
        return "percent"
    if re.fullmatch(r"(19[5-9]|20[0-3])\d", quantity.text) and sentence.follows(at, _BEFORE_A_YEAR):
        return "date"
    return "serial" if sentence.follows(at, "SERIAL of|SERIAL out of") else "bare"


def _is_about_lengths(sentence: Sentence, at: int, quantity: Quantity) -> bool:
    """A number with no unit is of the quantity that the question names: here a depth, a thickness or their sum."""
    if not re.fullmatch(r"\d+(\.\d+)?", quantity.text) or float(quantity.text) > _DEEPEST_M:
        return False
    units = {other.kind for _, other in sentence.each(Quantity)}
    if sentence.has(cues.RESISTIVITY) or "resistivity" in units:
        return False
    outline = re.sub(r"(?:depth|thickness)(?: \S+)? LENGTH|LENGTH (?:depth|deep|thick)", "", sentence.outline)
    is_named = re.search(r"\b(?:depths?|deep|thick|thickness(?:es)?|VALUE add VALUE)\b", outline) is not None
    return is_named and not sentence.follows(at, f"aquifer{_IS}")


def _value(sentence: Sentence, at: int, quantity: Quantity) -> Value:
    unit = quantity.unit
    in_full = re.search(r"(ω|ohms?|om|ohn|omh).*(m|mtrs?|met(re|er)s?)$", unit) is not None
    numbers = [
        parse_resistivity(f"{number}k" if unit.startswith("k") and not number.endswith("k") else number)
        for number in quantity.numbers
    ]
    if unit.startswith("mega"):
        numbers = [parse_resistivity(number * 1e6) for number in numbers]
    value, span = numbers[0], None
    if quantity.link == "±":
        span = Range(parse_resistivity(value - numbers[1]), value + numbers[1])
    elif quantity.link:
        if quantity.numbers[1].endswith("k") and value * 1000 < numbers[1]:
            numbers[0] *= 1000
        span = Range(*sorted(numbers))
        value = float(f"{(span.low * span.high) ** 0.5:.3g}")
    before, after = _clause(sentence, at)
    negated = sentence.follows(at, r"(?<!is )(?<!it )(?<!why )not|no be|instead of|rather than")
    role = "other layer" if negated else _role(f"{before} VALUE", after)
    voice, bound = _voice(sentence, at, after), _bound(sentence, at)
    return Value(at, value, span, bool(unit), voice, role, bound, quantity.link == "to", in_full)


def _bound(sentence: Sentence, at: int) -> Bound:
    """`over 900` is a limit, where `just over 900` is a reading and `900 over 8` is two layers."""
    if sentence.follows(at, r"(?:just|slightly|little|bit|VALUE|layer) \S+"):
        return ""
    if sentence.follows(at, "above|over|exceeds?|exceeding|(?:more|higher|greater) than|at least"):
        return "above"
    return "below" if sentence.follows(at, "below|under|(?:less|lower) than|at most") else ""


def _clause(sentence: Sentence, at: int) -> tuple[str, str]:
    """The words before and after a value that speak of it rather than of another."""
    breaks = r"(?<!\S)(?:\.|but|while|whereas|VALUE)(?!\S)"
    before = re.split(breaks, sentence.between(0, at))[-1]
    rest = sentence.between(at + 1, len(sentence.pieces))
    after = re.split(rf"{breaks}|(?<!\S)(?:,|and|with|then)(?!\S)", rest)[0]
    return before, "" if rest[len(after) :].startswith("VALUE") else after


def _role(before: str, after: str) -> Role:
    last = re.split(r" (?:,|and) (?!VALUE)", before)[-1]
    for words in (last, " ".join(after.split()[:4])):
        if cues.APPARENT.search(words):
            return "apparent"
        if re.search(rf"\b(?:{_BENEATH})\b", words):
            return "beneath"
        if re.search(r"\b(?:aquifer|water bearing|saturated)\b", words) or cues.INVERTED.search(words):
            return "aquifer"
        if re.search(rf"\b(?:{_OTHER_LAYER})\b", words):
            return "other layer"
    if cues.METER.search(last):
        return "apparent"
    return "earlier" if re.search(rf"\b(?:{_EARLIER})\b", last) else ""


def _voice(sentence: Sentence, at: int, after: str) -> Voice:
    """Whose number it is: the last cue before it says, or failing that the first after it."""
    listed = re.sub(r"(?:VALUE (?:or|and|,) ?)+$", "", sentence.between(0, at))
    before = re.split(r"(?<!\S)VALUE(?!\S)", listed)[-1].strip() + " VALUE"
    voices: tuple[tuple[Voice, re.Pattern[str]], ...] = (("measured", cues.MEASURED), ("quoted", cues.QUOTED))
    if re.match(_PRINTED_IN, after):
        return "quoted"
    if said := [(match.end(), voice) for voice, cue in voices for match in cue.finditer(before.strip())]:
        return max(said)[1]
    return "measured" if cues.MEASURED.search(after) else ""


def _take_length(amounts: Amounts, sentence: Sentence, at: int, quantity: Quantity) -> None:
    if quantity.unit.startswith(("k", "mile")):
        return
    unit = "ft" if quantity.unit.startswith("f") else "m"
    lengths = [parse_depth(f"{number.lstrip('-')} {unit}") or 0 for number in quantity.numbers]
    amounts.taken.add(at)
    if quantity.link == "to":
        amounts.top_m, amounts.base_m = sorted(lengths)
        return
    amounts.lengths_m.append(lengths[0])
    if sentence.follows(at, _WATER) or sentence.precedes(at, "swl|to water"):
        amounts.water_level_m = lengths[0]
    elif sentence.precedes(at, "thick|of sand|thickness(?! LENGTH| VALUE| of| is)") or (
        sentence.follows(at, _THICK) and not sentence.follows(at, f"LENGTH {_THICK}")
    ):
        amounts.thickness_m = lengths[0]
    elif sentence.follows(at, _BASE):
        amounts.base_m = lengths[0]
    elif sentence.follows(at, _TOP):
        amounts.top_m = lengths[0]
    elif {sentence.word(at - 1), sentence.word(at + 1)} <= _BESIDE_A_DEPTH or not quantity.unit:
        amounts.depth_m = lengths[0]
    else:
        amounts.taken.remove(at)  # It may be a distance or a height.


def _complete_layer(amounts: Amounts) -> None:
    """Papers in this field give a layer's depth to its base, so a lone depth is read that way, and said to be."""
    if amounts.depth_m is not None and amounts.base_m is None:
        amounts.base_m = amounts.depth_m
    if amounts.thickness_m and amounts.top_m is not None and amounts.base_m is None:
        amounts.base_m = round(amounts.top_m + amounts.thickness_m, 6)
    elif amounts.thickness_m and amounts.base_m and amounts.top_m is None and amounts.base_m >= amounts.thickness_m:
        amounts.top_m = round(amounts.base_m - amounts.thickness_m, 6)
