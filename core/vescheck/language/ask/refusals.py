"""When there is too little for a question to be answered, even with assumptions."""

from vescheck.language.ask import cues
from vescheck.language.ask.account import unaccounted
from vescheck.language.ask.amounts import Value
from vescheck.language.ask.elsewhere import OtherPlace
from vescheck.language.ask.lexicon import is_foreign
from vescheck.language.ask.pointers import APPARENT, NOT_UNDERSTOOD, pointer_for
from vescheck.language.ask.quantities import Quantity
from vescheck.language.ask.signs import Signs
from vescheck.language.ask.understanding import Kind, Unclear
from vescheck.language.mentions import Mention
from vescheck.wording import listing, ohm_m, quoted

_MOST_WITHOUT_UNIT = 50_000
"""Above this, a bare number is more likely a price."""


def not_understood(signs: Signs) -> Unclear:
    """What can be asked instead, with the record of any place that was named on offer."""
    pointer = pointer_for(signs.sentence) or NOT_UNDERSTOOD
    return pointer._replace(kinds=("lookup",) if signs.where.places else ())


def unsupported(signs: Signs, kind: Kind) -> Unclear | None:
    """Why nothing shows this to be a question of that kind, with what can be asked instead."""
    sentence, pointer = signs.sentence, pointer_for(signs.sentence)
    if signs.values:
        is_the_aquifer = any(value.role == "aquifer" for value in signs.values)
        if kind == "reading" and not is_the_aquifer and (other := pointer_for(sentence, of_a_value=True)):
            return other
        if any(_is_resistivity(signs, value, kind) for value in signs.values):
            return None
        return pointer or _maybe_not_resistivity(signs)
    if signs.has_value:
        return None  # What is wrong with its number is said instead.
    is_beyond = pointer and (kind in ("reading", "lookup", "compare") or not signs.where.places)
    return not_understood(signs) if is_beyond or not _is_on_the_subject(signs, kind) else None


def _is_resistivity(signs: Signs, value: Value, kind: Kind) -> bool:
    """It has the unit, or is a printed one, or the words around it are those of a sounding."""
    sentence, at = signs.sentence, value.at
    if value.in_ohm_metres or value.role or (kind != "reading" and signs.values_are_printed):
        return True
    clause = sentence.clause(at)
    is_too_large = value.ohm_m > _MOST_WITHOUT_UNIT and not value.has_unit
    if is_too_large or (pointer_for(sentence, clause) and not signs.is_measured):
        return False
    if value.voice or cues.OF_A_SOUNDING.search(sentence.between(clause.start, clause.stop)):
        # Something speaks for it, so only what it would be a number of can speak against it.
        nouns = [at + 1, at + 2, at + 3] if sentence.precedes(at, "in|for") else [at + 1]
        is_the_subject = sentence.follows(at, "is|was|na|did") and _is_off_the_subject(signs, max(at - 2, 0))
        return not (is_the_subject or any(is_foreign(sentence.word(noun)) for noun in nouns))
    return not any(_is_off_the_subject(signs, other) for other in clause)


def _is_off_the_subject(signs: Signs, at: int) -> bool:
    """A NAME that is no place is only a noun that the word list lacks."""
    other = signs.sentence.pieces[at]
    is_street = isinstance(other.thing, OtherPlace) and other.thing.street
    return is_foreign(other.word) or (other.word == "NAME" and not is_street and at not in signs.where.taken)


def _is_on_the_subject(signs: Signs, kind: Kind) -> bool:
    """It speaks of a sounding or a paper, or the clause that names its place speaks of little else."""
    if signs.has(cues.OF_A_SOUNDING, cues.DEPTH_COLUMN, cues.LABELLED, cues.QUOTED, cues.TOPICS["layers"]):
        return True
    sentence = signs.sentence
    leads = [at for at, piece in enumerate(sentence.pieces) if cues.ASKING.fullmatch(piece.word)]
    asking = {at for lead in leads or [at for at, _ in sentence.each(Mention)] for at in sentence.clause(lead)}
    left_over = [at for at in unaccounted(signs, kind) if at in asking or not asking or kind == "compare"]
    if any(_is_off_the_subject(signs, at) and sentence.follows(at, "an?|the|my|our|by") for at in left_over):
        return False
    has_a_topic = signs.topic != "overview" or signs.has(cues.RECORDS, cues.COMPARING)
    return sum(sentence.word(at).islower() for at in left_over) <= (3 if has_a_topic else 0)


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
