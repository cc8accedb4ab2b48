"""A sentence as terms: its figures, places, layers and quantities, and every other word as known or unknown."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from vescheck.language.drafts import words
from vescheck.language.drafts.assertions import Context, Subject
from vescheck.language.drafts.names import Names
from vescheck.language.drafts.quotes import Quote, find_quotes
from vescheck.language.drafts.words import LayerName, Role, Topic
from vescheck.language.vocabulary import is_ordinary
from vescheck.parsing.numbers import ORDINALS

Kind = Role | Literal["figure", "number", "place", "layer", "ordinal", "quantity", "unknown"]

_WORD = re.compile(r"[^\W\d_]+|[,;:()=<>≤≥±—%°×]|(?<= )[-–](?= )")
_NTH = rf"(?:\d(?:st|nd|rd|th)|{'|'.join(ORDINALS)})\b"
_MORE = r"(?:,? and |, | to |[-–])"
_NUMBERED = re.compile(
    rf"\b(?:(?:layer|unit|horizon)[ -]?(?:no\.? ?)?(?:\d\d?(?![.,]?\d)|(?:{'|'.join(words.NUMERALS)})\b)"
    rf"|layers \d(?:{_MORE}\d\b){{1,9}}|{_NTH}(?:{_MORE}{_NTH}){{1,9}} layers|(?P<ordinal>{_NTH}))",
    re.I,
)
_LONGEST_PHRASE = 4
_LEAST_BARE_RESISTIVITY = 200
_INTRODUCES = ("of", "is", "was", "are", "were", "has", "reads", "=", ":")
_FOLLOWS_A_VALUE = ("", "(", ")", "at", "for", "respectively")


@dataclass(frozen=True)
class Term:
    """A list, such as `Kor Road and Bank Road` or `108 and 84 m`, is one term."""

    kind: Kind
    text: str
    start: int = 0
    end: int = 0
    quotes: tuple[Quote, ...] = ()
    subjects: tuple[Subject, ...] = ()
    layers: tuple[LayerName, ...] = ()
    topics: tuple[Topic, ...] = ()


BLANK = Term("plain", "")


def is_a_name(term: Term) -> bool:
    return term.kind == "unknown" and term.text.istitle() and not is_ordinary(term.text.lower())


def term_at(terms: Sequence[Term], index: int) -> Term:
    return terms[index] if 0 <= index < len(terms) else BLANK


def find_terms(names: Names, text: str, context: Context) -> list[Term]:
    """In order. A number without a unit takes one from the context's topic, or from words such as "a depth of"."""
    cited = context.cited or any(term.kind == "cited" for term in _words(names, text))
    places = names.find(text, context.subject, cited=cited)
    terms = [Term("place", text[start:end], start, end, subjects=(subject,)) for start, end, subject in places]
    rest = _blanked(text, terms)
    numbered = list(_numbered_layers(rest))
    for quote in find_quotes(rest, labels=context.topic == "curve label"):
        in_a_layer = any(layer.start <= quote.start < layer.end for layer in numbered)
        if quote.kind in ("bare", "other") or in_a_layer:
            number = replace(quote, kind="other") if in_a_layer and quote.kind != "bare" else quote
            terms.append(Term("number", "", quote.start, quote.end, (number,)))
        else:
            terms.append(Term("figure", text[quote.start : quote.end], quote.start, quote.end, (quote,)))
    terms += [*numbered, *_words(names, _blanked(rest, [*terms, *numbered]))]
    in_order = _with_units(sorted(terms, key=lambda term: term.start), context)
    return list(_in_lines(text, [_passed_over(in_order, index) for index in range(len(in_order))]))


def _in_lines(text: str, terms: Sequence[Term]) -> Iterator[Term]:
    """A capital straight after a figure begins a new line of a list, whose breaks were lost."""
    for index, term in enumerate(terms):
        before = term_at(terms, index - 1)
        ended = before.kind == "figure" or before.text in ("thick", "deep")
        if ended and term.kind in ("place", "layer", "quantity") and text[term.start].isupper() and term.text != "ab":
            yield Term("join", ";")
        yield term


def _passed_over(terms: Sequence[Term], index: int) -> Term:
    """An unknown word is harmless where it can only be an adverb, an adjective or the verb of a known subject."""
    before, term, after = (term_at(terms, index + step) for step in (-1, 0, 1))
    if before.kind == "figure" and term.text in ("more", "less", "much"):
        return replace(term, kind="unknown")
    if term.kind != "unknown" or term.text.lower() in words.QUALIFIERS or not term.text.isalpha():
        return term
    noun = next((one for one in terms[index + 1 :] if one.text not in words.DESCRIBING), BLANK)
    is_adverb = term.text.endswith("ly") and term.text != "July" and is_ordinary(term.text.lower())
    is_adjective = before.text in words.DESCRIBING - {"the"} and noun.kind in ("figure", "layer")
    has_subject = before.kind in ("place", "layer", "cited", "it") or before.text in ("they", "which")
    is_verb = term.text.endswith(("s", "ed")) and has_subject and after.text in ("a", "an")
    of_a_layer = "layer" in (before.kind, term_at(terms, index - 2).kind) and before.kind in ("layer", "quantity")
    is_verb |= of_a_layer and term.text in ("drops", "falls", "rises")
    return replace(term, kind="plain") if is_adverb or is_adjective or is_verb else term


def _blanked(text: str, terms: Sequence[Term]) -> str:
    for term in terms:
        text = text[: term.start] + "§" * (term.end - term.start) + text[term.end :]
    return text


def _numbered_layers(text: str) -> Iterator[Term]:
    spelled = words.NUMERALS | {word: place for place, word in enumerate(ORDINALS, 1)}
    for found in _NUMBERED.finditer(text):
        said = [word for word in re.findall(r"\d+|[a-z]+", found[0].lower()) if word.isdecimal() or word in spelled]
        numbers = [int(word) if word.isdecimal() else spelled[word] for word in said]
        if len(numbers) == 2 and " and " not in found[0] and "," not in found[0]:
            numbers = list(range(numbers[0], numbers[1] + 1))
        if numbers:
            yield Term("ordinal" if found["ordinal"] else "layer", found[0], *found.span(), layers=tuple(numbers))


def _words(names: Names, text: str) -> Iterator[Term]:
    found, at = list(_WORD.finditer(text)), 0
    lowered = tuple(word[0].lower() for word in found)
    while at < len(found):
        phrases = (lowered[at : at + length] for length in range(_LONGEST_PHRASE, 0, -1))
        known = (one for one in phrases if one in words.LAYERS or one in words.TOPICS or one in words.ROLES)
        adjoining = (one for one in known if "§" not in text[found[at].start() : found[at + len(one) - 1].end()])
        phrase = next(adjoining, lowered[at : at + 1])
        term = Term("plain", " ".join(phrase), found[at].start(), found[at + len(phrase) - 1].end())
        yield _looked_up(names, term, phrase, found[at][0])
        at += len(phrase)


def _looked_up(names: Names, term: Term, phrase: tuple[str, ...], written: str) -> Term:
    if phrase in words.LAYERS:
        return replace(term, kind="layer", layers=(words.LAYERS[phrase],))
    if phrase in words.TOPICS:
        return replace(term, kind="quantity", topics=(words.TOPICS[phrase],))
    if phrase in words.ROLES or term.text in ",;:—–-":
        return replace(term, kind=words.ROLES.get(phrase, "join"))
    if term.text in words.PLAIN or term.text in "()=":
        return term
    return replace(term, kind="cited") if term.text in names.authors else replace(term, kind="unknown", text=written)


def _with_units(terms: list[Term], context: Context) -> list[Term]:
    only_numbers = all(term.kind in ("number", "figure", "join") or term.text in ("to", "(", ")") for term in terms)
    topic = context.topic
    for index, term in enumerate(terms):
        if term.kind in ("quantity", "unknown"):
            topic = term.topics[0] if term.topics else None
        if term.kind != "number" or term.quotes[0].kind != "bare" or term.quotes[0].spelled:
            continue
        meant = topic if only_numbers else _implied_topic(terms, index, topic)
        if meant and meant != "curve label":
            kind: Literal["resistivity", "length"] = "resistivity" if meant == "resistivity" else "length"
            scale = context.scale if meant == context.topic else term.quotes[0].scale
            terms[index] = replace(term, kind="figure", quotes=(replace(term.quotes[0], kind=kind, scale=scale),))
    return terms


def _implied_topic(terms: Sequence[Term], index: int, topic: Topic | None) -> Topic | None:
    before, earlier, after = (term_at(terms, index + step) for step in (-1, -2, 1))
    if after.kind not in ("join", "compare") and after.text not in _FOLLOWS_A_VALUE:
        return None
    listed = before.text in (",", "and") and (after.text in ("at", "for") or (earlier.quotes and not earlier.text))
    if not (listed or before is BLANK or before.kind == "quantity" or before.text in _INTRODUCES):
        return None
    is_a_stations = earlier.kind == "place" and terms[index].quotes[0].written >= _LEAST_BARE_RESISTIVITY
    return topic or ("resistivity" if is_a_stations and before.text != "of" else None)
