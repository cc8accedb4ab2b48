"""Which kind of question it is. Each kind needs a cue of its own, and with none the question is not understood."""

from typing import NamedTuple

from vescheck.language.ask import cues
from vescheck.language.ask.lexicon import PLAIN
from vescheck.language.ask.signs import Signs
from vescheck.language.ask.understanding import Kind

_NOT_RANKED = ("coordinates", "layers", "curve label", "citation", "lithology", "misfit")


class Asked(NamedTuple):
    kind: Kind
    is_outright: bool = True
    """Otherwise it is only the likeliest."""
    rival: Kind | None = None
    """Another that is asked as plainly."""


def asked_kind(signs: Signs) -> Asked | None:
    if signs.has_value:
        return _with_a_value(signs)
    return _audit(signs) or _of_the_record(signs) or _likeliest(signs)


def _with_a_value(signs: Signs) -> Asked:
    has = signs.has
    if signs.is_measured:
        return Asked("reading")
    if signs.limit or (len(signs.where.places) > 1 and len(signs.values) > 1 and has(cues.COMPARING)):
        return Asked("compare")
    if has(cues.ARITHMETIC) and has(cues.TYPICAL, cues.LENGTHS):
        return Asked("reading", rival="depths") if has(cues.TYPICAL) else Asked("depths")
    if signs.doubting and has(cues.LABELLED):
        return Asked("label")
    is_quoted = has(cues.CITING) or any(value.voice == "quoted" for value in signs.values)
    is_in_a_paper = signs.stations and has(cues.QUOTED) and not has(cues.TYPICAL, cues.COMPARING, cues.MATCHING)
    is_doubted = len(signs.values) > 1 or has(cues.CORRECT, cues.USING) or (has(cues.QUOTED) and has(cues.MATCHING))
    is_printed = bool(signs.values) and signs.values_are_printed
    if is_quoted or is_in_a_paper or (is_doubted and is_printed):
        return Asked("source", is_outright=is_printed or has(cues.QUOTED))
    may_be_of_the_record = signs.stations and (is_printed or signs.doubting or has(cues.YES_OR_NO))
    return Asked("reading", is_outright=has(cues.TYPICAL, cues.MEASURED) or not may_be_of_the_record)


def _audit(signs: Signs) -> Asked | None:
    """A check of one printed length, of the label or of the depths; or of the user's own work, with no value yet."""
    has, lengths = signs.has, len(signs.amounts.lengths_m)
    is_one_length = (lengths == 1 or has(cues.RIVAL_LENGTHS)) and has(cues.QUOTED, cues.CITING, cues.CORRECT)
    if is_one_length and not (has(cues.ARITHMETIC) or signs.about_own_work):
        return Asked("source")
    is_own = signs.about_own_work or (signs.amounts.base_m and not signs.doubting)
    if is_own and signs.checking and not has(cues.PROBLEM, cues.QUOTED, cues.ARITHMETIC):
        return Asked("reading")
    of_label = has(cues.LABEL) and (signs.challenges or (signs.letters and not signs.is_open))
    is_doubted = has(cues.LENGTHS) and (signs.checking or signs.challenges or has(cues.WHY))
    of_depths = has(cues.ARITHMETIC) and (has(cues.LENGTHS) or not has(cues.LABEL))
    of_depths |= is_doubted and has(cues.DEPTH_COLUMN, cues.AGREEING)
    of_depths |= lengths > 1 and bool(signs.stations or not signs.about_own_work)
    if of_label:
        return Asked("source" if of_depths else "label")
    return Asked("depths") if of_depths else None


def _of_the_record(signs: Signs) -> Asked | None:
    has, is_several = signs.has, len(signs.where.places) + bool(signs.where.doubt) > 1
    if is_several and signs.topic not in _NOT_RANKED and (signs.order or has(cues.COMPARING)):
        return Asked("compare")
    if not signs.stations and (signs.order or signs.wants_faults):
        return Asked("compare" if signs.order else "lookup")
    is_doubted = has(cues.CITING, cues.PROBLEM) or (signs.checking and (signs.doubting or has(cues.QUOTED)))
    if is_doubted and (has(cues.PROBLEM) or not signs.about_own_work):
        return Asked("source")
    if (is_several and signs.topic not in _NOT_RANKED) or (signs.stations and has(cues.VERSUS)):
        return Asked("compare", is_outright=False)
    return None


def _likeliest(signs: Signs) -> Asked | None:
    has = signs.has
    if signs.stations and signs.challenges and has(cues.QUOTED, cues.DATA) and signs.topic == "overview":
        return Asked("source", is_outright=False)
    is_cued = signs.topic != "overview" or signs.order or has(cues.RECORDS)
    if not signs.is_open and (has(cues.TYPICAL) or (signs.about_own_work and not is_cued)):
        return Asked("reading")
    if is_cued:
        return Asked("lookup")
    is_only_a_name = PLAIN.issuperset(signs.asked.split()) and not has(cues.YES_OR_NO)
    return Asked("lookup", is_outright=False) if is_only_a_name and (signs.where.places or signs.where.doubt) else None
