"""The words that each kind of question can account for, and the wider set that merely suits a survey.

A word is listed only if it cannot change what the question means, wherever it stands. One that can, such as `not`,
`near` or `from`, is accounted for only inside a wording.
"""

import re
from functools import cache, lru_cache
from itertools import chain

from rapidfuzz import process
from rapidfuzz.distance import OSA

from vescheck.language.ask import cues
from vescheck.language.ask.understanding import Kind
from vescheck.language.vocabulary import PIDGIN, SHORTHAND, TRADE, is_ordinary, repeated, word_set

PLAIN = word_set("""
    , . a an the is are was were be been am do does did have has had can could may might should would will i we you it
    its they them their there here this that these those me us of at in on for with as and but so just also still about
    please pls plz abeg kindly thanks thank regards sir ma madam oga bros boss hello hi hey dear o oo sha sef e dey na
    wey don dem dat dis una shey abi make ive im u what whats wat wetin which how if whether know think tell want wants
    wan need help let question quick check look looks seem seems say says said get got give gives gave show shows see
    any anything something really actually exactly again now one resistivity res rho ρ aquifer aquifers value values
    layer station site result results reading readings data figure number within inside nigeria PLACE POSITION LAYER
""")
_OF_THE_RECORD = word_set("""
    publication tables sources report reports write wrote talk put given record records recorded found measured obtained
    figures numbers layers model resistivities stations soundings surveys by from or all each his under against came out
    et al AUTHOR PAGE
""")
_OF_AN_AUDIT = _OF_THE_RECORD | word_set("""
    ves survey sounding ok okay fine not no dont doesnt isnt shouldnt yet why come known sense up other another called
    describes described description appropriate believable possible itself own
""")
_OF_LENGTHS = word_set("depth depths deep thick thickness thicknesses base top bottom start starts end ends metres")
ACCOUNTED: dict[Kind, frozenset[str]] = {
    "reading": word_set("""
        my our ves survey sounding soundings expect expectation expectations low high range sound sounds fit fall falls
        advise confirm thoughts interpretation model saturated weathered fractured regolith sand sandy gravel getting
        measured measurement found recorded obtained seeing came come comes out back reads finished done ran carried
        conducted myself client plot point new morning afternoon evening software depth deep thick thickness h d z swl
        rms misfit gps lat long lon latitude longitude coordinates utm location area zone unit problem isnt compare
        agree match consistent known usually call considered equals SERIAL DATE
    """),
    "source": _OF_AN_AUDIT | _OF_LENGTHS | word_set("reference safe draft row rows"),
    "label": _OF_AN_AUDIT | word_set("call calls name LETTERS"),
    "depths": _OF_AN_AUDIT | _OF_LENGTHS | word_set("column total totals running less more than internally"),
    "lookup": _OF_THE_RECORD
    | _OF_LENGTHS
    | word_set("""
        list gimme find obtain expected usually typically normally generally area around near across available sand
        gravel kind sort
    """),
    "compare": _OF_THE_RECORD | _OF_LENGTHS | word_set("between btw to most least high low big above below over much"),
}
_AUDITS = (cues.QUOTED, cues.CORRECT, cues.AGREEING, cues.PROBLEM, cues.CITING)
_ANY_KIND = cues.cue(
    r"(?:PLACE|TOWN) (?:town|city|area|side|axis|metropolis)|good (?:morning|afternoon|evening|day)|or not|"
    r"(?:to|from|around|after)(?! (?:the )?(?:PLACE|TOWN|NAME))|(?:would|id|look|looks) like(?! PLACE)|water bearing|"
    r"(?:roughly|approx|approximately) (?:VALUE|LENGTH)|(?:the|any|PLACE) (?:ves|survey|sounding)"
)
_OF_A_READING = cues.cue(
    r"(?:between|top at|top|base at|base|down to|water (?:level|table)(?: at| is)?) LENGTH|LENGTH down|error PERCENT|"
    r"(?:good|normal|ok|okay|high|low) (?:or|side)|in line|last week|best fit|SERIAL layers"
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
_IN_PASSING = word_set("""
    being shall he she then yes some everything only very go place field road street state village community spot better
    take anyone anybody rough mean well small urgent urgently quickly remind tomorrow finish program laptop computer
    reach strike bring open clay asking noon night send going meters job project thing final answer limits accept
    calculated computed estimated showing ahead two three second attempt target behind beside along opposite next way
    both machine ended suspect compound
""")
"""They may matter, so they are never accounted for; but they are no sign of another subject."""


@cache
def known_words() -> frozenset[str]:
    """Every word that has a place in a question about a survey."""
    listed = PLAIN.union(*ACCOUNTED.values(), _IN_PASSING, PIDGIN, SHORTHAND, TRADE)
    wordings = {*chain(*WORDINGS.values()), cues.ASKING, cues.MATCHING, cues.APPARENT, cues.SET_ASIDE}
    return frozenset(filter(str.islower, listed)).union(*map(cues.words_in, wordings))


def is_foreign(word: str) -> bool:
    """Whether a word of an outline has no place in a question about a survey."""
    return word.islower() and word not in known_words()


@lru_cache(4096)
def respelt(word: str) -> str:
    """The word with a meaning here that a slip of the finger stands for, or else the word itself."""
    if repeated(word) in known_words():
        return repeated(word)
    if is_ordinary(word) or len(word) < 3:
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
    return sorted(known_words() - PIDGIN - SHORTHAND | {"wetin", "abeg", "wahala"})
