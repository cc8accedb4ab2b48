"""Questions that are about something else, and values that cannot be judged as they stand."""

import re

from vescheck.questions import cues
from vescheck.questions.amounts import Value
from vescheck.questions.scores import Signs
from vescheck.questions.understanding import Kind, Unclear
from vescheck.wording import listing, ohm_m, quoted

NO_WATER_QUALITY = "A resistivity cannot show whether the water is safe: only a water test can."
NOT_UNDERSTOOD = Unclear(
    "Not understood",
    "VES Check answers only about aquifer resistivities and the surveys in its snapshot.",
    is_resistivity=False,
)
_MOST_WITHOUT_UNIT = 50_000
"""Above this, a bare number is more likely a price."""
_NEEDS = "It needs the aquifer layer's inverted resistivity, in Ω·m."
_APPARENT = Unclear(
    "Invert it first",
    "An apparent resistivity cannot be compared with published layers. Invert the sounding, and ask about its "
    "aquifer layer.",
    is_resistivity=False,
)


def out_of_scope(signs: Signs, kind: Kind, score: float) -> Unclear | None:
    has, others = signs.has, signs.amounts.others
    if (signs.has_value and has(cues.RESISTIVITY)) or any(value.has_unit for value in signs.values):
        return None
    if any(value.ohm_m > _MOST_WITHOUT_UNIT for value in signs.values):
        return _maybe_not_resistivity(signs)
    if has(cues.HOW_TO) and not signs.values:
        return NOT_UNDERSTOOD
    if kind in ("reading", "lookup", "compare"):
        if has(cues.WATER_QUALITY) and not signs.values:
            return Unclear("Cannot say", NO_WATER_QUALITY)
        if has(cues.WATER_LEVEL) and not signs.values:
            return Unclear("Cannot say", "The snapshot holds no water levels, and a sounding does not give one.")
        if has(cues.DRILLING) and not signs.values:
            text = "Where and how deep to drill must follow from a sounding at the site itself."
            return Unclear("Cannot say", text, kinds=("lookup",) if signs.where.places else ())
        if cues.ELSE.search(_gist(signs) if signs.values else signs.asked) and not signs.is_measured:
            return NOT_UNDERSTOOD
        if has(cues.OTHER_QUANTITY) or (others and not signs.values):
            what = quoted(others[0]) if others else "That"
            text = f"{what} is not something that VES Check can judge. {_NEEDS}"
            return Unclear("Cannot say", text, is_resistivity=False)
    if has(cues.SUBJECT, cues.LENGTHS, cues.QUOTED, cues.LABEL, cues.TOPICS["coordinates"]) or signs.is_measured:
        return None
    return _off_the_subject(signs, score)


def _gist(signs: Signs) -> str:
    """Without greetings and asides: only the parts that ask something, or hold a place or a value."""
    breaks, held = (r"\.", "PLACE|POSITION|VALUE") if signs.values else ("[,.]", "PLACE|POSITION")
    parts = [part for part in re.split(breaks, signs.asked) if re.search(held, part) or cues.ASKING.search(part)]
    return " ".join(parts) or signs.asked


def _off_the_subject(signs: Signs, score: float) -> Unclear | None:
    """With no word of the trade to go on, each word that means nothing here counts against the question."""
    if not (signs.where.places or signs.where.doubt or signs.has_value) and score < 3:
        return NOT_UNDERSTOOD
    words = (_gist(signs) if score > 2 else signs.asked).split()
    strange = sum(word.islower() and word not in cues.known_words() for word in words)
    if not signs.values:
        return NOT_UNDERSTOOD if strange > (score > 4) else None
    allowed = 4 if signs.has(cues.TYPICAL, cues.CITING) else 1 if "PLACE VALUE" in signs.asked else 0
    return _maybe_not_resistivity(signs) if strange > allowed else None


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
    if signs.has(cues.RESISTANCE) and not value.in_ohm_metres:
        return Unclear(
            "Cannot say", f"A resistance is not something that VES Check can judge. {_NEEDS}", is_resistivity=False
        )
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
