"""Accounting for every word and figure of a question. Whatever is not accounted for is said to be assumed."""

from collections.abc import Iterator
from itertools import groupby

from vescheck.language.ask import cues
from vescheck.language.ask.amounts import Value
from vescheck.language.ask.kinds import Asked
from vescheck.language.ask.lexicon import ACCOUNTED, PLAIN, WORDINGS
from vescheck.language.ask.signs import Signs
from vescheck.language.ask.understanding import KINDS, Kind
from vescheck.wording import listing, ohm_m, quoted

_SHALLOW_M = 5
"""A layer that ends above this is as likely to be the topsoil as the aquifer."""


def assumptions(signs: Signs, asked: Asked) -> tuple[str, ...]:
    """What an answer would take for granted, each as a sentence."""
    kind = asked.kind
    left_over = unaccounted(signs, kind)
    assumed = [*_of_values(signs, kind), *signs.where.assumed]
    if kind == "reading":
        assumed += _of_a_reading(signs, left_over)
    elif kind not in ("lookup", "compare") and signs.has(cues.MEASURED):
        assumed.append("You are asking about the published table, and not about your own figures.")
    if not asked.is_outright:
        assumed.append(f"The question is {quoted(KINDS[kind])}")
    if left_over:
        assumed.append(f"These words do not change the question: {listing(_runs(signs, left_over))}.")
    return tuple(assumed)


def unaccounted(signs: Signs, kind: Kind) -> list[int]:
    """The pieces that are neither a field of the question nor one of the words for asking it."""
    sentence, amounts = signs.sentence, signs.amounts
    words, wordings = PLAIN | ACCOUNTED[kind], WORDINGS[kind]
    if kind == "reading" and (signs.is_measured or "PLACE" not in sentence.outline):
        wordings += (cues.CORRECT,)  # Of a place on record, `correct` may be a question about its source.
    if kind != "reading" and signs.has(cues.QUOTED):
        words |= {"AUTHOR", "PAGE", "DATE"}
    taken = signs.where.taken | {value.at for value in amounts.values}
    if kind in ("reading", "source") or (kind == "depths" and len(amounts.lengths_m) > 1):
        taken |= amounts.taken
    for wording in wordings:
        for match in wording.finditer(sentence.outline):
            first = sentence.outline.count(" ", 0, match.start())
            taken |= {at for at, word in enumerate(match[0].split(), first) if word in cues.words_in(wording)}
    taken |= {at for at, piece in enumerate(sentence.pieces) if piece.word in words}
    is_of_a_figure = signs.values or signs.has(cues.QUOTED, cues.RESISTIVITY, cues.LENGTHS)
    if (kind == "source" or signs.wants_faults) and not is_of_a_figure:
        # A problem with an aquifer is not a problem with its record.
        taken -= {at for at in taken if sentence.word(at).startswith("aquifer")}
    return [at for at, piece in enumerate(sentence.pieces) if piece.is_respelt or at not in taken]


def _runs(signs: Signs, pieces: list[int]) -> Iterator[str]:
    """Neighbouring pieces together, as they were typed."""
    sentence = signs.sentence
    for _, numbered in groupby(enumerate(pieces), key=lambda pair: pair[1] - pair[0]):
        run = [sentence.pieces[at] for _, at in numbered]
        yield quoted(sentence.text[run[0].start : run[-1].end])


def _is_said_to_be_a_resistivity(signs: Signs, value: Value) -> bool:
    return value.in_ohm_metres or signs.sentence.follows(value.at, r"(?:resistivity|res|rho|ρ)(?: is| was| of| na| ,)*")


def _of_values(signs: Signs, kind: Kind) -> Iterator[str]:
    if kind in ("label", "depths", "lookup") or (kind == "compare" and not signs.limit):
        if typed := [quoted(signs.sentence.typed(value.at)) for value in signs.amounts.values]:
            yield f"You are not asking about {listing(typed, 'or')}."
        return
    is_on_record = kind == "source" and signs.values_are_printed
    for value in signs.values:
        if not (_is_said_to_be_a_resistivity(signs, value) or is_on_record):
            rival = "a resistance" if value.has_unit else "a depth, a price or anything else"
            yield f"{quoted(signs.sentence.typed(value.at))} is a resistivity in Ω·m, and not {rival}."


def _of_a_reading(signs: Signs, left_over: list[int]) -> Iterator[str]:
    sentence, amounts = signs.sentence, signs.amounts
    if len(signs.values) == 1:
        [chosen] = signs.values
        shown = ohm_m(chosen.ohm_m)
        others = [value for value in amounts.values if value.ohm_m != chosen.ohm_m and not value.span]
        is_shallow = amounts.base_m is not None and amounts.base_m < _SHALLOW_M
        may_be_another_layer = amounts.layer or is_shallow or signs.where.setting
        is_all_there_is = _is_said_to_be_a_resistivity(signs, chosen) and not (left_over or may_be_another_layer)
        is_called_the_aquifer = "aquifer" in signs.asked or chosen.role == "aquifer"
        if chosen.is_range:
            yield f"The range stands for its geometric middle, {shown}."
        if rivals := [quoted(sentence.typed(value.at)) for value in others if value.role != "beneath"]:
            yield f"Your aquifer's resistivity is {shown}, and not {listing(rivals, 'or')}."
        elif not (is_all_there_is or is_called_the_aquifer) or sentence.outline.count("LAYER") > 1:
            yield f"{shown} is the inverted value of the aquifer, and not a meter's figure or another layer's."
    yield from signs.where.assumed_of_a_reading
    for at, piece in enumerate(sentence.pieces):
        is_a_place = piece.word == "PLACE" or (at in signs.where.taken and piece.word in ("TOWN", "NAME"))
        before = at - 2 if sentence.word(at - 1) in ("the", "of") else at - 1
        if is_a_place and (before in left_over or at + 1 in left_over):
            yield f"The point is in {quoted(sentence.typed(at))} itself, and not only near it."
            return
