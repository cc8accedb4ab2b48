"""What each number in a question is: the user's reading, a figure quoted from a paper, a depth, or none of these."""

import re
from dataclasses import dataclass, field
from datetime import date
from typing import Literal, NamedTuple

from vescheck.earth.ranges import Range
from vescheck.errors import InputError
from vescheck.language.ask import cues
from vescheck.language.ask.quantities import Quantity
from vescheck.language.ask.sentence import Sentence
from vescheck.parsing.dates import parse_last_day
from vescheck.parsing.typed import parse_depth, parse_resistivity
from vescheck.parsing.units import unit_of
from vescheck.wording import quoted

Voice = Literal["measured", "quoted", ""]
Bound = Literal["above", "below", ""]
Role = Literal["aquifer", "other layer", "beneath", "apparent", "earlier", ""]

_IS = r"(?: (?:is|was|of|at|na|be|dey|about|around|approx|roughly|,))*"
_WATER = rf"(?:water (?:level|table)|swl|static(?: level)?|water(?= at)){_IS}"
_TOP = rf"(?:top|from|starts?|starting|begins?|beginning|below)(?: depth)?{_IS}"
_BASE = rf"(?:base|bottom|down to|LENGTH to|ends?|ending|reach(?:es|ing)?|stops?)(?: depth)?{_IS}"
_THICK = rf"(?:thickness|thick|thk|h|t){_IS}"
_NOT_PLURAL = (
    r"\w+(?:ss|us|wards)|is|was|has|does|its|this|as|pls|thanks|bros|ohms|perhaps|seems|looks|sounds|means|falls|fits|"
    r"agrees|matches"
)
_NOT_DEPTH = rf"(?:elevation|altitude|spread|spacing|offset|length|cable|accuracy|distance){_IS}"
_AWAY = r"from|away|off|north|south|east|west|behind|outside|past|before|after|apart|long|spread|asl|above sea"
_AS_OF = r"as of|as at|on record (?:by|in)|known (?:by|in)"
_OTHER_LAYER = r"topsoil|top soil|top layer|overburden|laterite|cover|surface|above it|overlying|half ?space|basement"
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
    others: list[str] = field(default_factory=list)
    """Amounts of something that is not judged here."""
    notes: list[str] = field(default_factory=list)
    error: InputError | None = None


def read_amounts(sentence: Sentence) -> Amounts:
    amounts = Amounts()
    for at, quantity in sentence.each(Quantity):
        try:
            _take(amounts, sentence, at, quantity)
        except InputError as error:
            amounts.error = amounts.error or error
    amounts.values = [value for value in amounts.values if not _is_incidental(sentence, value)]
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


def _is_marked(sentence: Sentence, value: Value) -> bool:
    """Whether its unit, or the words that lead up to it, call it a resistivity."""
    return bool(value.has_unit or value.role) or sentence.follows(
        value.at, rf"(?:{cues.RESISTIVITY.pattern}|LAYER|reading|value|got|get|gave|gives?|measured){_IS}"
    )


def _is_incidental(sentence: Sentence, value: Value) -> bool:
    """A small whole number that labels the word before it, or that a question about something else mentions."""
    if _is_marked(sentence, value) or not re.fullmatch(r"[12]?\d|3[01]", sentence.typed(value.at)):
        return False
    word = sentence.between(value.at - 1, value.at)
    if word.islower() and (word not in cues.known_words() or word == "error"):
        return True
    asks_else = sentence.has(cues.ASKING, cues.LABEL, cues.ARITHMETIC)
    return asks_else and not sentence.has(cues.TYPICAL) and not sentence.precedes(value.at, r"\S+ PLACE")


def _is_stray(sentence: Sentence, value: Value, values: list[Value]) -> bool:
    """A bare number that nothing marks as a resistivity, in a question that has a better one."""
    if _is_marked(sentence, value) or len(values) == 1:
        return False
    years = [other for other in values if re.fullmatch(r"20(0[1-9]|[123]\d)", sentence.typed(other.at))]
    better = any(_is_marked(sentence, other) or other.ohm_m >= 200 for other in values if other not in years)
    if value in years and better and not sentence.follows(value.at, "or|and"):
        return value.voice != "measured"
    listed = sentence.precedes(value.at, "(?:,|or|and|then) VALUE") or sentence.follows(value.at, "VALUE (?:or|and)")
    return not listed and value.voice != "measured" and any(other.has_unit for other in values)


def length_m(number: str, unit: str) -> float:
    """A length that was found in a question, in metres. With no unit, it is in metres already."""
    known = unit_of(unit.removesuffix("bgl"))
    if known and known.factor > 1:
        return (parse_depth(number, "distance") or 0) * known.factor
    return parse_depth(f"{number} {unit}" if known and known.factor < 1 else number) or 0


def _take(amounts: Amounts, sentence: Sentence, at: int, quantity: Quantity) -> None:
    kind = _by_context(sentence, at, quantity) if quantity.kind == "bare" else quantity.kind
    if kind in ("resistivity", "bare"):
        amounts.values.append(_value(amounts, sentence, at, quantity))
    elif kind == "length":
        _take_length(amounts, sentence, at, quantity)
    elif kind == "percent" and (
        sentence.follows(at, rf"(?:rms|misfit|error|fit){_IS}") or sentence.precedes(at, "rms|misfit|error")
    ):
        amounts.misfit_percent = parse_depth(quantity.numbers[-1], "misfit")
    elif kind == "page" and quantity.text.startswith("p"):
        amounts.page = int(quantity.numbers[0])
    elif kind == "date" and sentence.follows(at, _AS_OF):
        amounts.as_of = parse_last_day(quantity.text)
    elif kind in ("other", "percent"):
        amounts.others.append(sentence.typed(at))


def _by_context(sentence: Sentence, at: int, quantity: Quantity) -> str:
    """What a number without a unit is, by the words beside it."""
    symbol = re.search(r"(?i)\b[dhtz] ?[=:] ?$", sentence.text[: quantity.start])
    length = rf"(?:depth|thickness|thk|base|top|bottom)(?: to \S+)?(?: (?:at|for) PLACE)?{_IS}(?: VALUE or)?"
    summed = re.search("VALUE add VALUE .*VALUE", sentence.outline)
    located = len(quantity.text) < 3 and sentence.follows(at, "(?:aquifer|sand|LAYER)(?: is| dey)? at")
    called = sentence.precedes(
        at, r"deep|thick|(?:\S+ )?(?:for|as) (?:the |a )?(?:depth|thickness)(?! LENGTH| VALUE| of)"
    )
    if symbol or summed or located or called or sentence.follows(at, f"{_WATER}|{length}"):
        return "length"
    if sentence.follows(at, rf"(?:rms|misfit)(?: error)?{_IS}"):
        return "percent"
    if sentence.follows(at, rf"(?:{cues.OTHER_QUANTITY.pattern}|{cues.ELSE.pattern})(?: (?:at|in|for) PLACE)?{_IS}"):
        return "other"
    if re.fullmatch(r"(19[5-9]|20[0-3])\d", quantity.text) and (
        sentence.follows(
            at, rf"in|since|year|during|dated|{_AS_OF}|AUTHOR(?: et al| and \S+)?(?: [,.])*|et al(?: [,.])*"
        )
        or sentence.precedes(at, "paper|survey|study|report|article|data|season|edition|campaign")
    ):
        return "date"
    if sentence.follows(at, "SERIAL of|SERIAL out of"):
        return "serial"
    if sentence.follows(at, "at|on") and sentence.precedes(at, "NAME|PLACE") and len(quantity.text) < 4:
        return "serial"  # A house number.
    following = sentence.between(at + 1, at + 2)
    counted = sentence.precedes(at, "[a-z]+s") and not sentence.precedes(at, _NOT_PLURAL)
    if counted and (following not in cues.known_words() or len(quantity.text) < 3):
        return "serial"
    return "other" if sentence.precedes(at, f"people|{cues.OTHER_QUANTITY.pattern}") else "bare"


def _value(amounts: Amounts, sentence: Sentence, at: int, quantity: Quantity) -> Value:
    unit = quantity.unit
    in_full = re.search(r"(ω|ohms?|om|ohn|omh).*(m|mtrs?|met(re|er)s?)$", unit) is not None
    if unit and not in_full:
        amounts.notes.append(f"{quoted(sentence.typed(at))} was taken to be in ohm-metres.")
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
    far = quantity.unit.startswith(("k", "mile"))
    if (
        far
        or sentence.follows(at, _NOT_DEPTH)
        or sentence.precedes(at, rf"(?:{_AWAY})(?! LENGTH| (?:the )?(?:surface|ground|PAGE))")
    ):
        return
    lengths = [length_m(number.lstrip("-"), quantity.unit) for number in quantity.numbers]
    if quantity.link == "to":
        amounts.top_m, amounts.base_m = sorted(lengths)
        return
    amounts.lengths_m.append(lengths[0])
    if sentence.follows(at, "(?:VALUE|LENGTH) or"):
        return  # A rival to the length before it.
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
    else:
        amounts.depth_m = lengths[0]


def _complete_layer(amounts: Amounts) -> None:
    """Papers in this field give a layer's depth to its base, so a lone depth is read that way, and said to be."""
    if amounts.depth_m is not None and amounts.base_m is None:
        amounts.base_m = amounts.depth_m
    if amounts.thickness_m and amounts.top_m is not None and amounts.base_m is None:
        amounts.base_m = round(amounts.top_m + amounts.thickness_m, 6)
    elif amounts.thickness_m and amounts.base_m and amounts.top_m is None and amounts.base_m >= amounts.thickness_m:
        amounts.top_m = round(amounts.base_m - amounts.thickness_m, 6)
