"""When there is too little for a question to be answered, even with assumptions."""

from vescheck.language.ask import cues
from vescheck.language.ask.amounts import Value
from vescheck.language.ask.lexicon import PLAIN, is_foreign
from vescheck.language.ask.pointers import APPARENT, NOT_UNDERSTOOD, other_measurement, pointer_for
from vescheck.language.ask.quantities import Quantity
from vescheck.language.ask.sentence import Sentence
from vescheck.language.ask.signs import Signs
from vescheck.language.ask.understanding import Kind, Unclear
from vescheck.wording import listing, ohm_m, quoted

_MOST_WITHOUT_UNIT = 50_000
"""Above this, a bare number is more likely a price."""


def unsupported(signs: Signs, kind: Kind, score: float) -> Unclear | None:
    """Why nothing shows this to be a question of that kind, with what can be asked instead."""
    sentence, pointer = signs.sentence, pointer_for(signs.sentence)
    if signs.values:
        is_the_aquifer = any(value.role == "aquifer" for value in signs.values)
        if kind == "reading" and not is_the_aquifer and (other := other_measurement(sentence)):
            return other
        if any(_is_resistivity(signs, value, kind) for value in signs.values):
            return None
        return pointer or _maybe_not_resistivity(signs)
    if signs.has_value:
        return None  # What is wrong with its number is said instead.
    if pointer and (kind in ("reading", "lookup", "compare") or not signs.where.places):
        return pointer._replace(kinds=("lookup",) if signs.where.places else ())
    if score and _is_on_the_subject(signs):
        return None
    return pointer or NOT_UNDERSTOOD._replace(kinds=("lookup", "source") if signs.where.places else ())


def _is_resistivity(signs: Signs, value: Value, kind: Kind) -> bool:
    """It has the unit, or is a printed one, or the words around it are those of a sounding."""
    sentence, clause = signs.sentence, signs.sentence.clause(value.at)
    if value.in_ohm_metres or value.role or (kind != "reading" and (signs.values_are_printed or value.voice)):
        return True
    if value.ohm_m > _MOST_WITHOUT_UNIT and not value.has_unit:
        return False
    words = sentence.between(clause.start, clause.stop)
    if pointer_for(sentence, clause) and not signs.is_measured:
        return False
    foreign = [at for at in clause if _is_off_the_subject(sentence, at)]
    if cues.OF_A_SOUNDING.search(words):
        return value.at + 1 not in foreign and (value.at - 2 not in foreign or sentence.word(value.at - 1) not in PLAIN)
    is_reported = value.voice == "measured" or value.has_unit or sentence.follows(value.at, "gave|gives|got|shows?")
    return not foreign or (is_reported and all(at - value.at not in (-2, -1, 1, 2, 3) for at in foreign))


def _is_off_the_subject(sentence: Sentence, at: int) -> bool:
    """After an article, a NAME is only a noun that the word list lacks."""
    return is_foreign(sentence.word(at)) or (sentence.word(at) == "NAME" and sentence.follows(at, "an?|the|my|our"))


def _is_on_the_subject(signs: Signs) -> bool:
    """It speaks of a sounding or a paper, or the clause that names its place speaks of nothing else."""
    if signs.has(cues.OF_A_SOUNDING, cues.DEPTH_COLUMN, cues.LABELLED, cues.QUOTED, cues.TOPICS["layers"]):
        return True
    sentence = signs.sentence
    named = [at for at, piece in enumerate(sentence.pieces) if piece.word in ("PLACE", "TOWN")]
    asking = [at for place in named for at in sentence.clause(place)] or range(len(sentence.pieces))
    foreign = {at for at in asking if _is_off_the_subject(sentence, at)}
    is_a_noun = any(sentence.follows(at, "an?|the|my|our") for at in foreign)
    return not foreign or (len(foreign) == 1 and not is_a_noun and signs.has(cues.RECORDS, cues.LABEL, cues.VERSUS))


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
    at_a_spread = any(amount.text.startswith(("ab", "mn")) for _, amount in signs.sentence.each(Quantity))
    implied = (at_a_spread and value.role != "aquifer") or (signs.has(cues.APPARENT) and len(signs.amounts.values) == 1)
    if value.role == "apparent" or (implied and not signs.has(cues.INVERTED)):
        return APPARENT
    shown = ohm_m(value.ohm_m)
    if value.role == "other layer":
        text = f"Only an aquifer layer's resistivity can be judged, and {shown} is not given as one."
        return Unclear("Which value?", text, values=(value.ohm_m,))
    if value.bound:
        text = f"“{value.bound.capitalize()} {shown}” is a limit, not a reading. Give the layer's own resistivity."
        return Unclear("Which value?", text, values=(value.ohm_m,))
    return None
