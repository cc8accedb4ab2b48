"""Accounting for every word and figure of a question. Whatever is not accounted for is said to be assumed."""

from collections.abc import Iterator
from itertools import groupby

from vescheck.language.ask import cues
from vescheck.language.ask.lexicon import ACCOUNTED, DOUBTING, PHRASES, PLAIN
from vescheck.language.ask.signs import Signs
from vescheck.language.ask.understanding import KINDS, Kind
from vescheck.wording import listing, ohm_m, quoted

_SHALLOW_M = 5
"""A layer that ends above this is as likely to be the topsoil as the aquifer."""
_OUTRIGHT: dict[Kind, float] = {"reading": 3, "lookup": 1.5, "source": 3.5, "label": 4, "depths": 4, "compare": 4}
"""The least score at which each kind was asked for, and not merely the likeliest."""


def assumptions(signs: Signs, kind: Kind, score: float) -> tuple[str, ...]:
    """What an answer of this kind would take for granted, each as a sentence."""
    left_over = _left_over(signs, kind)
    assumed = [*_of_values(signs, kind), *signs.where.assumed]
    if kind == "reading":
        assumed += _of_a_reading(signs, left_over)
    if score < _OUTRIGHT[kind]:
        assumed.append(f"The question is {quoted(KINDS[kind])}")
    if left_over:
        assumed.append(f"These words do not change the question: {listing(_runs(signs, left_over))}.")
    return tuple(assumed)


def _left_over(signs: Signs, kind: Kind) -> list[int]:
    """The pieces that are neither a field of the question nor one of the words for asking it."""
    sentence, words = signs.sentence, PLAIN | ACCOUNTED[kind]
    if signs.is_measured:
        words |= DOUBTING  # Of anyone else's figure, `correct` may be a question about a source.
    taken = signs.where.taken | signs.amounts.taken | {value.at for value in signs.amounts.values}
    for phrase in PHRASES.finditer(sentence.outline):
        first = sentence.outline.count(" ", 0, phrase.start())
        taken |= {at for at, word in enumerate(phrase[0].split(), first) if word.islower()}
    taken |= {at for at in range(len(sentence.pieces)) if sentence.between(at - 1, at + 1) == "AUTHOR DATE"}
    return [at for at, piece in enumerate(sentence.pieces) if at not in taken and piece.word not in words]


def _runs(signs: Signs, pieces: list[int]) -> Iterator[str]:
    """Neighbouring pieces together, as they were typed."""
    sentence = signs.sentence
    for _, numbered in groupby(enumerate(pieces), key=lambda pair: pair[1] - pair[0]):
        run = [sentence.pieces[at] for _, at in numbered]
        yield quoted(sentence.text[run[0].start : run[-1].end])


def _of_values(signs: Signs, kind: Kind) -> Iterator[str]:
    if kind in ("label", "depths", "lookup") or (kind == "compare" and not signs.limit):
        if typed := [quoted(signs.sentence.typed(value.at)) for value in signs.amounts.values]:
            yield f"You are not asking about {listing(typed, 'or')}."
        return
    is_on_record = kind == "source" and signs.values_are_printed
    for value in signs.values:
        is_called_one = signs.has(cues.RESISTIVITY) and len(signs.amounts.values) == 1
        if not (value.in_ohm_metres or is_called_one or is_on_record):
            yield f"{quoted(signs.sentence.typed(value.at))} is a resistivity in Ω·m."


def _of_a_reading(signs: Signs, left_over: list[int]) -> Iterator[str]:
    sentence, amounts = signs.sentence, signs.amounts
    if len(signs.values) == 1:
        [chosen] = signs.values
        shown = ohm_m(chosen.ohm_m)
        others = [value for value in amounts.values if value.ohm_m != chosen.ohm_m and not value.span]
        is_shallow = amounts.base_m is not None and amounts.base_m < _SHALLOW_M
        is_all_there_is = chosen.in_ohm_metres and not (left_over or amounts.layer or is_shallow)
        if chosen.is_range:
            yield f"The range stands for its geometric middle, {shown}."
        if rivals := [quoted(sentence.typed(value.at)) for value in others if value.role != "beneath"]:
            yield f"Your aquifer's resistivity is {shown}, and not {listing(rivals, 'or')}."
        elif not (is_all_there_is or chosen.role == "aquifer" or "aquifer" in signs.asked):
            yield f"{shown} is the aquifer's resistivity from an inversion, and not a meter's reading or the soil's."
    yield from signs.where.assumed_of_a_reading
    for at, piece in enumerate(sentence.pieces):
        is_a_place = piece.word == "PLACE" or (at in signs.where.taken and piece.word in ("TOWN", "NAME"))
        if is_a_place and any(abs(other - at) < 3 and other in sentence.clause(at) for other in left_over):
            yield f"The point is in {quoted(sentence.typed(at))} itself, and not only near it."
            return
