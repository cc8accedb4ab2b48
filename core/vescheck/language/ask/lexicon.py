"""The words that each kind of question can account for, and the wider set that merely suits a survey.

A word is listed for a kind only if it cannot change what that kind of question means, wherever it stands. One that
can, such as `not`, `near` or `from`, is accounted for only inside a phrase.
"""

import re
from functools import cache, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from vescheck.language.ask import cues
from vescheck.language.ask.understanding import Kind
from vescheck.language.vocabulary import PIDGIN, SHORTHAND, TRADE, is_ordinary, repeated, word_set

PLAIN = word_set("""
    , . a an the is are was were be been am do does did have has had can could may might should would will i we you it
    its they them their there here this that these those my our your me us of at in on for with as and so just also
    please pls plz abeg kindly thanks thank sir ma madam oga bros boss hello hi hey dear o oo sha sef e dey na wey don
    dem dat dis una shey abi make ive im u what whats wat wetin which how if whether know think tell want wan need help
    question quick check look looks seem seems say says said get got give gives gave show shows see any anything
    really actually exactly again now one resistivity res rho ρ aquifer aquifers value values layer ves sounding survey
    station site result results reading readings data figure number nigeria PLACE POSITION LAYER
""")
_ON_PAPER = word_set("""
    paper papers journal article author authors publication published publish print prints printed abstract summary
    table tables study pdf source sources according listed lists reported report reports stated states written write
    wrote talk put given record records recorded figures numbers layers model resistivities stations soundings by
    about or all their his inside AUTHOR PAGE et al
""")
DOUBTING = word_set("right correct correctly korrect wrong wrongly true accurate valid confirm verify sure properly")
_AUDITING = (
    _ON_PAPER
    | DOUBTING
    | word_set("""
    ok okay fine agree agrees match matches consistent inconsistent hold holds fit fits checked audit problem problems
    issue issues error errors mistake mistakes typo typos misprint wahala trust reliable believe lie not no dont doesnt
    isnt but yet why come to something known sense claim claims
""")
)
_LENGTHS = word_set("depth depths deep thick thickness thicknesses base top bottom")
ACCOUNTED: dict[Kind, frozenset[str]] = {
    "reading": word_set("""
        normal abnormal typical usual unusual anomalous expected expect reasonable plausible ok okay fine good bad odd
        strange weird outlier worry worried acceptable too low high sense suspicious alright wahala realistic sensible
        range sound sounds fit fall advise confirm thoughts inverted inverts inversion modelled modeled interpreted
        model true saturated sand gravel getting measured measure measurement found recorded obtained logged saw seeing
        came come comes out back reads finished done ran mine ours own myself crew team client borehole point new today
        yesterday morning afternoon evening week winresist software depth deep thick thickness swl rms misfit gps lat
        long lon latitude longitude coordinates utm location zone unit problem SERIAL DATE
    """),
    "source": _AUDITING
    | _LENGTHS
    | word_set("""
        cite cites cited citing citable quote quotes quoted quoting copy copied use using reference referenced rely
        trusted trustworthy safe thesis draft from swapped swap switched mixed up rows row discrepancy discrepancies
        under
    """),
    "label": _AUDITING
    | word_set("""
        label labels labelled labeled mislabelled mislabeled type types typed curve curves shape classify classified
        classification misclassified call calls called LETTERS
    """),
    "depths": _AUDITING
    | _LENGTHS
    | word_set("add adds adding added up sum sums tally tallies arithmetic maths cumulative column balance LENGTH"),
    "lookup": _ON_PAPER
    | _LENGTHS
    | word_set("""
        list gimme describe details info information overview summarise summarize find found measure measured obtain
        obtained file typical normal usual expected expect range average median many areas places towns sites surveys
        cover covered coordinates coordinate coords gps latitude longitude located location position where rms misfit
        error errors problems issues mistakes wahala lithology curve type label citation reference doi profile topsoil
        overburden around across under hold available
    """),
    "compare": _ON_PAPER
    | _LENGTHS
    | word_set("""
        compare compared comparison vs v versus than difference diff differ between btw rank ranking contrast against
        to higher lower bigger smaller greater larger deeper shallower thicker thinner more less most least resistive
        highest lowest largest smallest deepest shallowest thickest thinnest maximum minimum max min high low big deep
        pass where area areas above below over under list
    """),
}
PHRASES = cues.cue(
    r"(?:PLACE|TOWN) (?:town|city|area|side|axis|metropolis)|good (?:morning|afternoon|evening|day)|or not|"
    r"(?:want|need|like) to|(?:inverted|inverts|came|comes) to|(?:good|normal|ok|okay) or|water bearing|"
    r"(?:about|around|roughly|approx|approximately) (?:VALUE|LENGTH)|what about|within(?= (?:the )?(?:\S+ )?range)|"
    r"(?:from|between|top at|top|base at|base|down to|water (?:level|table)(?: at| is)?) LENGTH|LENGTH (?:down|to)|"
    r"depth to (?:the )?(?:aquifer|top|base)|from (?:the |my |our )?(?:inversion|ves|sounding|survey)|error PERCENT|"
    r"who (?:published|wrote|surveyed)|(?:look|pull) up|how much (?:higher|lower)|(?:compare|compared) (?:to|with)"
)
"""Accounted for in any kind of question."""
_IN_PASSING = word_set("""
    being shall he she ones to from near then yes some everything only very like down go still area town side axis place
    field road street state village community spot better best take anyone anybody each rough mean kind sort much well
    small urgent urgently quickly remind day tomorrow finish program laptop computer reach strike pull bring open last
    clay asking noon night year send going metres meters job project plot thing final answer limits accept calculated
    computed estimated showing ahead two three second attempt target within behind beside along opposite close next
    way both machine
""")
"""They may matter, so they are never accounted for; but they are no sign of another subject."""


@cache
def known_words() -> frozenset[str]:
    """Every word that has a place in a question about a survey."""
    listed = PLAIN.union(*ACCOUNTED.values(), _IN_PASSING, PIDGIN, SHORTHAND, TRADE)
    return frozenset(filter(str.islower, listed)) | cues.words_in_cues()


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
