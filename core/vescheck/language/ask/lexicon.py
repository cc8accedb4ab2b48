"""The words and wordings that each kind of question can account for, and the wider set that merely suits a survey."""

import re
import tomllib
from functools import cache, lru_cache
from itertools import chain

from rapidfuzz import process
from rapidfuzz.distance import OSA

from vescheck.language.ask import cues
from vescheck.language.ask.understanding import Kind
from vescheck.language.vocabulary import PIDGIN, SHORTHAND, TRADE, is_ordinary, repeated, word_set
from vescheck.paths import shipped
from vescheck.places.nigeria import GAZETTEER

_LISTS = tomllib.loads(shipped("resources", "words", "questions.toml").read_text(encoding="utf-8"))


def _listed(*names: str) -> frozenset[str]:
    return word_set(" ".join(_LISTS[name] for name in names))


PLAIN = _listed("any") | {",", ".", "PLACE", "POSITION", "LAYER"}
ACCOUNTED: dict[Kind, frozenset[str]] = {
    "reading": _listed("reading") | {"SERIAL", "DATE"},
    "source": _listed("source", "record", "audit", "lengths"),
    "label": _listed("label", "record", "audit") | {"LETTERS"},
    "depths": _listed("depths", "record", "audit", "lengths"),
    "lookup": _listed("lookup", "record", "lengths"),
    "compare": _listed("compare", "record", "lengths"),
}
_AUDITS = (cues.QUOTED, cues.CORRECT, cues.AGREEING, cues.PROBLEM, cues.CITING)
_ANY_KIND = cues.cue(
    r"(?:PLACE|TOWN) (?:town|city|area|side|axis|metropolis)|good (?:morning|afternoon|evening|day)|or not|"
    r"(?:to|from|around|after)(?! (?:the )?(?:PLACE|TOWN|NAME))|(?:would|id|look|looks) like(?! PLACE)|water bearing|"
    r"(?:roughly|approx|approximately) (?:VALUE|LENGTH)|(?:the|any|PLACE) (?:ves|survey|sounding)|"
    r"should (?:i|we) expect"
)
_OF_A_READING = cues.cue(
    r"(?:between|top at|top|base at|base|down to|water (?:level|table)(?: at| is)?) LENGTH|LENGTH down|error PERCENT|"
    r"(?:good|normal|typical|ok|okay|high|low) (?:or|side)|in line|last week|best fit|SERIAL layers|about right|"
    r"(?:data|results?|sounding|survey) from|aquifer (?:under|beneath)|borehole (?:site|siting|in|at)(?=.* aquifer)|"
    r"(?:came|comes?|carried|turned) (?:out|back)|(?:the|this|that) (?:area|region)(?! of| around)"
)
WORDINGS: dict[Kind, tuple[re.Pattern[str], ...]] = {
    "reading": (_ANY_KIND, _OF_A_READING, cues.MEASURED, cues.TYPICAL, cues.INVERTED),
    "source": (_ANY_KIND, *_AUDITS, cues.USING),
    "label": (_ANY_KIND, *_AUDITS, cues.LABEL),
    "depths": (_ANY_KIND, *_AUDITS, cues.LENGTHS, cues.ARITHMETIC),
    "lookup": (_ANY_KIND, cues.RECORDS, cues.QUOTED, cues.PROBLEM, cues.SEVERAL, *cues.TOPICS.values()),
    "compare": (_ANY_KIND, cues.COMPARING, cues.HIGHEST, cues.LOWEST, cues.SEVERAL, cues.TOPICS["resistivity"]),
}
"""Each accounts for the words that it spells out, where it matches."""


@cache
def known_words() -> frozenset[str]:
    """Every word that has a place in a question about a survey."""
    return _listed(*_LISTS).union(PIDGIN, SHORTHAND, _targets())


def is_foreign(word: str) -> bool:
    """Whether a word of an outline has no place in a question about a survey."""
    return word.islower() and word not in known_words()


@lru_cache(4096)
def respelt(word: str) -> str:
    """The word with a meaning here that a slip of the finger stands for, or else the word itself."""
    if repeated(word) in known_words():
        return repeated(word)
    if is_ordinary(word) or len(word) < 3 or GAZETTEER.named(word):
        return word

    close = process.extract(word, _targets(), scorer=OSA.distance, score_cutoff=1 + (len(word) > 7), limit=None)
    for target, _, _ in close:
        # Short words are all one letter apart, so only a swap or a dropped vowel counts among them.
        swapped = sorted(word) == sorted(target)
        squeezed = len(word) < len(target) and re.sub("[aeiou]", "", word) == re.sub("[aeiou]", "", target)
        if word[0] == target[0] and (len(word) > 4 or swapped or (squeezed and len(word) > 3)):
            return target
    return word


@cache
def _targets() -> list[str]:
    """Only a word of the trade or of a cue is worth respelling, since any other may be a village's name."""
    wordings = {*chain(*WORDINGS.values()), cues.ASKING, cues.MATCHING, cues.APPARENT, cues.SET_ASIDE}
    return sorted(TRADE.union(*map(cues.words_in, wordings)) - PIDGIN - SHORTHAND | {"wetin", "abeg", "wahala"})
