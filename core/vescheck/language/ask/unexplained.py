"""How much of a question is left unexplained. A word that says what a thing *is* weighs more than one in passing."""

import re

from vescheck.language.ask.cues import TECHNICAL, fitting_words

_LANDMARK = re.compile(
    r"\b(?:near|behind|beside|opposite|after)(?: the| an?)?(?: [a-z]+)??(?: \?)+"
    r"|(?<=the PLACE)(?: \?)+(?! (?:is|was|na|came|\?))"
)
"""Only where or when: `behind the church`, `the Odufor health centre`."""
_ARTICLE = r"\b(an?|the|my|our) "
_WHAT_IT_COUNTS = re.compile(
    r"\?(?: (?:at|in|for|to) PLACE)?(?: (?:is|was|na|be|us|me|came to))* VALUE"
    r"|VALUE(?: (?:ok|okay|good|fine|normal))?(?: (?:for|in|of)(?: (?:an?|my|our))?)? \?"
)
"""`the rent is 5000`, `300 cow`, `2500 ok for lunch`."""
_VERB = re.compile(rf"(?:{TECHNICAL.pattern}|SERIAL) \? VALUE")
"""Between a word of the trade and its number: `resistivity equals 1100`."""


def unexplained_weight(outline: str) -> int:
    """One for each word that has no place in a question about a survey, and two if it is plainly a noun."""
    masked = _masked(outline)
    return masked.count("?") + len(re.findall(rf"{_ARTICLE}\?", masked))


def counts_something_else(outline: str) -> bool:
    """Whether such a word stands where it would say what the number is a number of."""
    return _WHAT_IT_COUNTS.search(_VERB.sub("VALUE", _masked(outline))) is not None


def ends_unexplained(outline: str) -> bool:
    """Whether such a word comes last, as a judgement does: `Opiro label bogus`."""
    return _masked(outline).rstrip(" .,").endswith("?")


def _masked(outline: str) -> str:
    """With `?` for each such word. After an article, a NAME is only a noun that the word list lacks."""
    words = ("?" if word.islower() and word not in fitting_words() else word for word in outline.split())
    return _LANDMARK.sub("", re.sub(f"{_ARTICLE}NAME", r"\1 ?", " ".join(words)))
