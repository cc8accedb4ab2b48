"""How well each kind of question fits what was typed.

The scale: 0 is no sign at all, 1 to 2 is a weak one, 3 is the plain sense of the words, 4 to 5 is asked for outright, and 6 is certain.
"""

from collections.abc import Callable

from vescheck.language.ask import cues
from vescheck.language.ask.lexicon import PLAIN
from vescheck.language.ask.signs import Signs
from vescheck.language.ask.understanding import Kind

_NOT_RANKED = ("coordinates", "layers", "curve label", "citation", "lithology", "misfit")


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
    return (
        3 if signs.stations and signs.challenges and has(cues.QUOTED, cues.RECORDS) and signs.topic == "overview" else 0
    )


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
    if len(signs.amounts.lengths_m) > 1 and not signs.has_value:
        return 0 if signs.about_own_work else 4.5  # One length is set against another.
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
    if signs.wants_faults and not signs.stations and not signs.order:
        return 4
    if signs.topic != "overview" or signs.order or signs.has(cues.RECORDS):
        return 2.5 if signs.has(cues.ASKING, cues.NORMS) else 1.5
    only_a_name = PLAIN.issuperset(signs.asked.split()) and not signs.has(cues.OF_A_SOUNDING, cues.YES_OR_NO)
    return 1 if only_a_name and (signs.where.places or signs.where.doubt) else 0


_SCORES: dict[Kind, Callable[[Signs], float]] = {
    "reading": _reading,
    "source": _source,
    "label": _label,
    "depths": _depths,
    "compare": _compare,
    "lookup": _lookup,
}
