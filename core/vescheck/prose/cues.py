"""The words that say whose a figure is, what it measures, which layer it belongs to, and whether it is doubted."""

import re
from collections.abc import Iterator
from typing import Generic, Literal, NamedTuple, TypeVar

from vescheck.prose.records import Measure

T = TypeVar("T")
LayerName = int | Literal["aquifer", "deepest", "another"]
"""`another` is a layer that the text describes but does not number, such as the clay above the aquifer."""
Topic = Measure | Literal["works", "distance", "apparent"]
"""`works` are depths that no paper here records, such as a screen's or a water level's."""


class Cue(NamedTuple, Generic[T]):
    start: int
    end: int
    meaning: T


def _any_of(*alternatives: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{'|'.join(alternatives)})(?![^\W\d])", re.I)


OWN = _any_of(
    r"our(?! (?:review|reading of (?:the|table)|reference|library|check|audit|view|opinion))|my|your|ours|yours",
    r"(?:we|i|you) (?:\w+ )?(?:measured|obtained|recorded|found(?! that)|got|ran|sounded|read|inverted|interpreted"
    r"|modell?ed|expect|recommend|propose|estimate|repeated|surveyed|drilled|logged|encountered|occupied|carried)",
    r"(?:this|present|current|new|repeat) (?:survey|study|investigation|work|sounding|measurement|project)s?"
    r"|(?:for|in) this report|field measurements?",
    r"(?:proposed|candidate|client['’]s|project) (?:site|borehole|point|location|well|plot)s?|proposed|measured here",
    r"the reading|readings? (?:of|from)|by us|own",
)
POINT = re.compile(
    r"\b(?:(?i:ves|bh|point|site|sounding|borehole|station)[ #-]?(?i:no\.? ?)?(?:\d{1,3}|[A-Z]\d{0,2})|[PS]\d{1,2})\b"
)
"""A numbered point: the author's own, unless a published station's name goes with it."""
PUBLISHED = _any_of(
    r"publish\w+|literature|papers?|et al|printed|according to|on record|(?:reported|given) by",
    r"(?-i:[A-Z][a-z]+)(?<!uary)(?<!ber)(?:, | \()(?:19|20)\d\d[a-z]?(?=\))",
    r"(?:previous|earlier) (?:stud|work|survey)\w*",
)
CONTRAST = _any_of(
    r"than|whereas|while|but|against|versus|vs|compar\w+|(?:similar|close) to|unlike|match\w*|agree\w*|exceed\w*",
    r"consistent with|in line with|differs?|within a factor",
)
WARNING = _any_of(
    r"wrong(?:ly)?|erroneous\w*|incorrect\w*|mistake\w*(?! to)|typo\w*",
    r"mis(?:print|label|report|attribut|plac|classif)\w*",
    r"(?<!rms )(?<!fit )(?<!fitting )errors?(?! of \d)|erratum|swap\w*|transposed",
    r"(?:ex|inter)changed|belongs to(?! layer)",
    r"set aside|disputed?|discredited|superseded|amended|in conflict|conflict(?:s|ing)?(?! history)|contradict\w*",
    r"disagree\w*|inconsisten\w+|discrepan\w+|unreliable|doubtful|in doubt|questionable|suspect|with caution",
    r"(?:not|n['’]t|never|fails? to) (?:be )?(?:add up|sum|bear out|borne out|trusted|relied|reconciled?|hold|tally)",
    r"neither (?:\w+ )?is trusted|(?:but|and|though|yet) (?:its|the) layers give",
)
_DENIED = re.compile(r"\b(?:no|not|without|nothing|never|free of|avoid\w*|prevent) (?:\w+ )?$", re.I)

_TOPICS: dict[Topic, str] = {
    "distance": r"distances?|spreads?|spacings?|AB(?:/2)?|MN(?:/2)?|elevations?|altitude|radius|gap|rounding|accuracy"
    r"|differ(?:s|ence)?|offset|lengths?(?= of)|traverse|set-?back",
    "works": r"(?:(?:total|drilling|drilled|borehole|target|recommended|investigation) depths?)|drill\w*|screen\w*"
    r"|boreholes?|wells?(?= (?:at|in|is|was|of))|casing|seal\w*|grout\w*|pump\w*"
    r"|(?:depth to (?:the )?)?water[ -](?:table|level)|depth to water(?!-)",
    "apparent": r"apparent(?: resistivit\w+)?|ρa",
    "depth to top": r"depths? to (?:the |its )?top|top(?![ -](?:soil|layer))|begin\w*|start\w*",
    "depth to base": r"depths? to (?:the |its )?(?:base|bottom)|base|bottom(?:s| out)?(?! layer)|(?:down|extend\w*) to"
    r"(?: a depth)?|ends|cumulative (?:depth|thickness)",
    "thickness": r"thick(?:ness(?:es)?|est)?|thin(?:nest)?|h(?= ?=)",
    "depth": r"depths?|deep|(?:deep|shallow)est(?= aquifer)|[dz](?= ?=)"
    r"|below (?:the )?(?:ground|surface)|bgl|reach(?:es|ing)"
    r"|(?:lies|lying|occurs?|found|encountered|reached|met|struck|sits) (?:at|below)(?= (?:about )?\d)",
    "resistivity": r"resistivit(?:y|ies)|rho|ρ",
}
_TOPIC = _any_of(*(f"({pattern})" for pattern in _TOPICS.values()))
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
_CARDINALS = ("one", "two", "three", "four", "five", "six", "seven", "eight")
_LAYER = _any_of(
    rf"layer[ -]?(?:no\.? ?)?(?P<number>\d{{1,2}}(?![\d.,]\d)|{'|'.join(_CARDINALS)})",
    rf"(?P<ordinal>\d(?:st|nd|rd|th)|{'|'.join(_ORDINALS)})(?:(?: geo-?electric\w*)?[ -](?:layer|unit)"
    r"|(?<=the .....)(?= \d)|(?<=the ......)(?= \d))",
    r"(?P<top>top[ -]?soil|(?:top|surface|uppermost) layer)",
    r"(?P<deepest>half[ -]?space|substratum|(?:deepest|last|bottom|basal|lowest|final) layer)",
    r"(?P<another>(?:above|below|beneath|under|over(?:lying|lies)?|underl\w+) (?:the aquifer|it|this|that)"
    r"|(?:over|under)l(?:ain|ying)|rests on|layers|cover(?:ed|s)?|cap(?:ped|s)|overburden|aquitard"
    r"|(?<!is )(?<!is a )(?:clay(?:ey|s)?|laterit\w+)"
    r"|(?<!is )an? (?:\w+ ){0,2}layer(?! \d)|(?:second|lower|upper|deeper|shallow(?:er)?) aquifer)",
    r"aquifer(?:ous|s)?|water[ -]bearing|saturated (?:zone|sand|unit|layer)",
)


def topics(text: str) -> list[Cue[Topic]]:
    meanings = list(_TOPICS)
    return [Cue(*found.span(), meanings[(found.lastindex or 1) - 1]) for found in _TOPIC.finditer(text)]


def layers(text: str) -> list[Cue[LayerName]]:
    return [Cue(*found.span(), _layer(found)) for found in _LAYER.finditer(text)]


def _layer(found: re.Match[str]) -> LayerName:
    if word := (found["number"] or found["ordinal"] or "").casefold():
        return int(word.rstrip("stndrh")) if word[0].isdigit() else (_ORDINALS + _CARDINALS).index(word) % 8 + 1
    return 1 if found["top"] else "deepest" if found["deepest"] else "another" if found["another"] else "aquifer"


def warnings(text: str) -> Iterator[int]:
    """Where the text warns of a fault. "No errors" is not a warning."""
    for found in WARNING.finditer(text):
        if not _DENIED.search(text, max(0, found.start() - 24), found.start()):
            yield found.start()


def warns(text: str) -> bool:
    return next(warnings(text), None) is not None
