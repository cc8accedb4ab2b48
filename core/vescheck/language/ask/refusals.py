"""Questions that are about something else, and values that cannot be judged as they stand."""

import re

from vescheck.language.ask import cues
from vescheck.language.ask.amounts import Value
from vescheck.language.ask.signs import Signs
from vescheck.language.ask.understanding import Kind, Unclear
from vescheck.language.ask.unexplained import counts_something_else, unexplained_weight
from vescheck.wording import listing, ohm_m, quoted

NO_WATER_QUALITY = "A resistivity cannot show whether the water is safe: only a water test can."
NOT_UNDERSTOOD = Unclear(
    "Not understood",
    "VES Check answers only about aquifer resistivities and the surveys in its snapshot.",
    is_resistivity=False,
)
_MOST_WITHOUT_UNIT = 50_000
"""Above this, a bare number is more likely a price."""
_ON_THE_GROUND = ("reading", "lookup", "compare")
"""The kinds that are not about a source."""
_APPARENT = Unclear(
    "Invert it first",
    "An apparent resistivity cannot be compared with published layers. Invert the sounding, and ask about its "
    "aquifer layer.",
    is_resistivity=False,
)


def out_of_scope(signs: Signs, kind: Kind, score: float) -> Unclear | None:
    if signs.has_value and signs.has(cues.NOT_GROUND):
        return _cannot_judge("The resistivity of a sample")
    if any(value.in_ohm_metres for value in signs.values):
        return None
    if signs.values:
        return _not_a_reading(signs, kind)
    if signs.has_value and signs.has(cues.RESISTIVITY):
        return None  # What is wrong with its number is said instead.
    return _not_on_record(signs, kind) or _not_a_question(signs, score)


def _not_a_reading(signs: Signs, kind: Kind) -> Unclear | None:
    """Its number has no unit, or only `ohms`, so the words around it must leave little else that it could be."""
    has, in_ohms = signs.has, any(value.has_unit for value in signs.values)
    if kind == "reading" and has(cues.RESISTANCE):
        return _cannot_judge("A resistance")
    if not (in_ohms or has(cues.RESISTIVITY)):
        if any(value.ohm_m > _MOST_WITHOUT_UNIT for value in signs.values):
            return _maybe_not_resistivity(signs)
        if kind in _ON_THE_GROUND and cues.ELSE.search(signs.gist) and not signs.is_measured:
            return NOT_UNDERSTOOD
        if kind in _ON_THE_GROUND and has(cues.OTHER_QUANTITY):
            return _other_quantity(signs)
    if kind != "reading" and (has(cues.QUOTED, cues.TECHNICAL) or signs.values_are_printed):
        return None
    clauses = " , ".join(clause for clause in re.split("[,.]", signs.asked) if cues.HELD.search(clause))
    if has(cues.TECHNICAL):
        fits = in_ohms or any(value.role for value in signs.values) or not counts_something_else(clauses)
    else:
        reported = in_ohms or has(cues.MEASURED, cues.REPORTING, cues.TYPICAL)
        fits = unexplained_weight(clauses) <= (1 if reported else 0) and not counts_something_else(clauses)
    return None if fits else _maybe_not_resistivity(signs)


def _not_on_record(signs: Signs, kind: Kind) -> Unclear | None:
    """What people ask of a survey that no survey can tell them."""
    if signs.has(cues.HOW_TO):
        return NOT_UNDERSTOOD
    if kind not in _ON_THE_GROUND:
        return None
    if signs.has(cues.WATER_QUALITY):
        return Unclear("Cannot say", NO_WATER_QUALITY)
    if signs.has(cues.WATER_LEVEL):
        return Unclear("Cannot say", "The snapshot holds no water levels, and a sounding does not give one.")
    if signs.has(cues.DRILLING):
        text = "Where and how deep to drill must follow from a sounding at the site itself."
        return Unclear("Cannot say", text, kinds=("lookup",) if signs.where.places else ())
    if signs.has(cues.ELSE):
        return NOT_UNDERSTOOD
    return _other_quantity(signs) if signs.has(cues.OTHER_QUANTITY) or signs.amounts.others else None


def _not_a_question(signs: Signs, score: float) -> Unclear | None:
    """With no word of the trade to go on, any word that means nothing here tells against the question."""
    has = signs.has
    if has(cues.TECHNICAL):
        return None
    fits = has(cues.RECORDS, cues.LENGTHS, cues.QUOTED, cues.LABEL, cues.TOPICS["coordinates"])
    if not (fits or signs.where.places or signs.where.doubt or signs.has_value) and score < 3:
        return NOT_UNDERSTOOD
    asking = [part for part in re.split("[,.]", signs.asked) if cues.ASKING.search(part) and cues.RECORDS.search(part)]
    judged = " ".join(asking) or (signs.gist if fits or score > 2 else signs.asked)
    if unexplained_weight(judged) <= (1 if fits else 0):
        return None
    if fits and signs.where.places:
        text = "It is not clear what is being asked about that place."
        return Unclear("Which question?", text, kinds=("lookup", "source"))
    return NOT_UNDERSTOOD


def _other_quantity(signs: Signs) -> Unclear:
    return _cannot_judge(quoted(signs.amounts.others[0]) if signs.amounts.others else "That")


def _cannot_judge(what: str) -> Unclear:
    text = (
        f"{what} is not something that VES Check can judge. It needs the aquifer layer's inverted resistivity, in Ω·m."
    )
    return Unclear("Cannot say", text, is_resistivity=False)


def _maybe_not_resistivity(signs: Signs) -> Unclear:
    typed = listing((quoted(signs.sentence.typed(value.at)) for value in signs.values), "or")
    text = f"Nothing in the question says that {typed} is a resistivity. If it is one, add “ohm-m”."
    return Unclear("Which value?", text, values=tuple(value.ohm_m for value in signs.values), is_resistivity=False)


def unusable_value(signs: Signs, kind: Kind) -> Unclear | None:
    if (error := signs.amounts.error) is not None:
        return Unclear("Which value?", str(error), values=tuple(map(float, error.candidates)))
    if len(signs.values) > 1 and (kind == "reading" or (kind == "source" and not signs.values_are_printed)):
        typed = listing(quoted(signs.sentence.typed(value.at)) for value in signs.values)
        which = "Ask about one at a time." if len(signs.where.places) > 1 else "Which is the aquifer's resistivity?"
        values = tuple(value.ohm_m for value in signs.values)
        return Unclear("Which value?", f"The question gives {typed}. {which}", values=values)
    return _unusable_reading(signs, signs.values[0]) if kind == "reading" and signs.values else None


def _unusable_reading(signs: Signs, value: Value) -> Unclear | None:
    at_a_spread = any(re.match(r"(?i)ab|mn", other) for other in signs.amounts.others)
    implied = (at_a_spread and value.role != "aquifer") or (signs.has(cues.APPARENT) and len(signs.amounts.values) == 1)
    if value.role == "apparent" or (implied and not signs.has(cues.INVERTED)):
        return _APPARENT
    shown = ohm_m(value.ohm_m)
    if value.role == "other layer":
        text = f"Only an aquifer layer's resistivity can be judged, and {shown} is not given as one."
        return Unclear("Which value?", text, values=(value.ohm_m,))
    if value.bound:
        text = f"“{value.bound.capitalize()} {shown}” is a limit, not a reading. Give the layer's own resistivity."
        return Unclear("Which value?", text, values=(value.ohm_m,))
    return None
