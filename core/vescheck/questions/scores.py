"""How well each kind of question fits what was typed.

The scale: 1 to 2 is a fallback, 3 is the plain sense of the words, 4 to 5 is asked for outright, and 6 is certain.
"""

import re
from collections.abc import Callable, Sequence
from functools import cached_property

from vescheck.questions import cues
from vescheck.questions.amounts import Amounts, Value
from vescheck.questions.sentence import Letters, Sentence
from vescheck.questions.understanding import Kind
from vescheck.questions.whereabouts import Whereabouts
from vescheck.reference.stations import Station
from vescheck.rules.inquiry import Order, Topic

_HELD = re.compile("PLACE|POSITION|VALUE")
_NOT_RANKED = ("coordinates", "layers", "curve label", "citation", "lithology", "misfit")


class Signs:
    """What one question's words, numbers and places show."""

    def __init__(self, sentence: Sentence, amounts: Amounts, where: Whereabouts, stations: Sequence[Station]) -> None:
        """`stations` are those named, and the only station of any area named."""
        self.sentence, self.amounts, self.where, self.stations = sentence, amounts, where, stations
        kept = cues.SET_ASIDE.sub(",", sentence.outline)
        asks_more = any(word.islower() and word not in cues.FILLER for word in kept.split())
        self.asked = kept if asks_more else sentence.outline
        self.values = _contenders(amounts.values, self._are_printed(amounts.values))
        self.values_are_printed = self._are_printed(self.values)
        self.has_value = bool(self.values) or amounts.error is not None
        self.is_measured = any(value.voice == "measured" for value in self.values)
        self.letters = next((letters.text for _, letters in sentence.each(Letters)), None)
        self.doubting = self.has(cues.CORRECT, cues.AGREEING, cues.PROBLEM, cues.CITING)
        self.is_open = self.has(cues.ASKING, cues.NORMS) and not self.has(
            cues.PROBLEM, cues.CORRECT, cues.ARITHMETIC, cues.AGREEING
        )
        """It asks what something is, rather than whether it is right."""
        self.checking = (self.doubting or self.has(cues.TYPICAL)) and not self.is_open
        self.about_own_work = self.is_measured or (
            not self.has_value and self.has(cues.MEASURED) and not self.has(cues.QUOTED, cues.ASKING, cues.CITING)
        )

    def has(self, *wanted: re.Pattern[str]) -> bool:
        return any(cue.search(self.asked) for cue in wanted)

    @cached_property
    def gist(self) -> str:
        """Without greetings and asides: only the parts that ask something, or hold a place or a value."""
        parts = re.split(r"\." if self.values else "[,.]", self.asked)
        return " ".join(part for part in parts if _HELD.search(part) or cues.ASKING.search(part)) or self.asked

    @cached_property
    def challenges(self) -> bool:
        """It puts something to the test, if only in words that mean nothing here: `is the label bogus?`"""
        if self.is_open or self.has_value:
            return self.checking
        return self.checking or self.has(cues.YES_OR_NO) or bool(cues.unexplained(self.gist))

    @cached_property
    def topic(self) -> Topic:
        return next((topic for topic, cue in cues.TOPICS.items() if self.has(cue)), "overview")

    @cached_property
    def limit(self) -> Value | None:
        """The value in `which stations are above 2000?`"""
        listed = self.has(cues.SEVERAL) and len(self.values) == 1 and not self.is_measured
        return self.values[0] if listed and self.values[0].bound else None

    @cached_property
    def order(self) -> Order | None:
        if self.limit:
            return "highest" if self.limit.bound == "above" else "lowest"
        return "highest" if self.has(cues.HIGHEST) else "lowest" if self.has(cues.LOWEST) else None

    def _are_printed(self, values: Sequence[Value]) -> bool:
        """Whether each is, to the digit, a figure given for the aquifer of a station that is named."""
        figures = [cell for station in self.stations for row in station.rows for cell in row.figures]
        figures += [station.aquifer.resistivity for station in self.stations if station.aquifer]
        return {value.ohm_m for value in values} <= {figure.value for figure in figures}


def scores(signs: Signs) -> list[tuple[Kind, float]]:
    """Best first."""
    return sorted(((kind, score(signs)) for kind, score in _SCORES.items()), key=lambda entry: -entry[1])


def _reading(signs: Signs) -> float:
    if signs.has_value:
        return 6 if signs.is_measured else 3
    if signs.is_open or signs.has(cues.PROBLEM, cues.QUOTED, cues.ARITHMETIC):
        return 0
    if signs.checking and (signs.about_own_work or (signs.amounts.base_m and not signs.doubting)):
        return 5
    return 2 if signs.about_own_work or signs.has(cues.TYPICAL) else 0


def _source(signs: Signs) -> float:
    has = signs.has
    if signs.is_measured or (signs.about_own_work and not has(cues.PROBLEM)):
        return 0
    if signs.has_value:
        if any(value.voice == "quoted" for value in signs.values) or has(cues.CITING):
            return 4
        if signs.stations and has(cues.QUOTED) and not has(cues.TYPICAL, cues.COMPARING, cues.MATCHING):
            return 4
        asks_which = len(signs.values) > 1 or has(cues.CORRECT, cues.USING) or (has(cues.QUOTED) and has(cues.MATCHING))
        return 4 if asks_which and signs.values and signs.values_are_printed else 0
    if (len(signs.amounts.lengths_m) == 1 or has(cues.RIVAL_LENGTHS)) and has(cues.QUOTED, cues.CITING, cues.CORRECT):
        return 3 if has(cues.ARITHMETIC) else 5.5
    if not signs.stations and has(cues.SEVERAL, cues.PROBLEM):
        return 0
    if has(cues.CITING, cues.PROBLEM) or (signs.checking and (signs.doubting or has(cues.QUOTED))):
        return 3.5
    return 3 if signs.stations and signs.challenges and has(cues.QUOTED) and signs.topic == "overview" else 0


def _label(signs: Signs) -> float:
    proposed = signs.letters and not signs.is_open
    if not (signs.has(cues.LABEL) and (signs.challenges or proposed)):
        return 0
    return 4.5 if not signs.has_value or (signs.doubting and signs.has(cues.LABELLED)) else 2


def _depths(signs: Signs) -> float:
    has = signs.has
    if has(cues.ARITHMETIC) and signs.has_value and has(cues.TYPICAL):
        return 3  # Two questions in one.
    if has(cues.ARITHMETIC):
        return 4.5 if has(cues.LENGTHS) or not (signs.has_value or has(cues.LABEL)) else 0
    if signs.amounts.thickness_m and signs.amounts.base_m and len(signs.amounts.lengths_m) > 1 and not signs.has_value:
        return 0 if signs.about_own_work else 4.5  # A thickness is set against a depth.
    doubted = signs.checking or has(cues.WHY) or (signs.challenges and has(cues.DEPTH_COLUMN))
    if not (has(cues.LENGTHS) and doubted) or signs.has_value:
        return 0
    return 4.5 if has(cues.DEPTH_COLUMN, cues.AGREEING) else 3


def _compare(signs: Signs) -> float:
    places = len(signs.where.places) + bool(signs.where.doubt)
    if signs.limit:
        return 4.5
    if signs.has_value:
        return 5 if places > 1 and len(signs.values) > 1 and signs.has(cues.COMPARING) else 0
    if places > 1:
        return 0 if signs.topic in _NOT_RANKED else 4 if signs.order or signs.has(cues.COMPARING) else 3
    if signs.stations:
        return 3 if signs.has(cues.VERSUS) else 0
    return 4 if signs.order else 0


def _lookup(signs: Signs) -> float:
    if signs.has_value:
        return 0
    wants_faults = signs.has(cues.PROBLEM) or (signs.has(cues.SEVERAL) and signs.has(cues.CORRECT, cues.CITING))
    if wants_faults and not signs.stations and not signs.order:
        return 4
    return 2.5 if signs.has(cues.ASKING, cues.NORMS) else 1


_SCORES: dict[Kind, Callable[[Signs], float]] = {
    "reading": _reading,
    "source": _source,
    "label": _label,
    "depths": _depths,
    "compare": _compare,
    "lookup": _lookup,
}


def _contenders(values: list[Value], all_printed: bool) -> list[Value]:
    """Those that could be the one asked about: the user's own before a quoted one, the aquifer's before another's."""
    own = not all_printed or any(value.voice == "measured" for value in values)
    preferences: tuple[Callable[[Value], bool], ...] = (
        lambda value: value.role in ("aquifer", ""),
        lambda value: not (own and value.voice == "quoted"),
        lambda value: value.role == "aquifer",
        lambda value: not value.is_range,
    )
    for preferred in preferences:
        values = list(filter(preferred, values)) or values
    return list({value.ohm_m: value for value in reversed(values)}.values())[::-1]
