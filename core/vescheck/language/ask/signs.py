"""What a question's words, numbers and places show, before any kind of question is chosen."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property

from vescheck.language.ask import cues
from vescheck.language.ask.amounts import Amounts, Value
from vescheck.language.ask.lexicon import PLAIN, is_foreign
from vescheck.language.ask.question_places import QuestionPlaces
from vescheck.language.ask.sentence import Letters, Sentence
from vescheck.reference.stations import Station
from vescheck.rules.inquiries.inquiry import Order, Topic


class Signs:
    def __init__(
        self, sentence: Sentence, amounts: Amounts, where: QuestionPlaces, stations: Sequence[Station]
    ) -> None:
        """`stations` are those named, and the only station of any area named."""
        self.sentence, self.amounts, self.where, self.stations = sentence, amounts, where, stations
        kept = cues.SET_ASIDE.sub(",", sentence.outline)
        asks_more = any(word.islower() and word not in PLAIN for word in kept.split())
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
    def challenges(self) -> bool:
        """It puts something to the test, if only in words that mean nothing here: `is the label bogus?`"""
        if self.is_open or self.has_value:
            return self.checking
        return self.checking or self.has(cues.YES_OR_NO) or is_foreign(self.asked.rstrip(" .,").rpartition(" ")[2])

    @cached_property
    def wants_faults(self) -> bool:
        return self.has(cues.PROBLEM) or (self.has(cues.SEVERAL) and self.has(cues.CORRECT, cues.CITING))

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
