"""The words that say whose a figure is, what it measures, which layer it belongs to, and whether it is doubted."""

import re
from collections.abc import Iterator
from typing import Generic, Literal, NamedTuple, TypeVar

from vescheck.language.drafts.records import Measure

T = TypeVar("T")
LayerName = int | Literal["aquifer", "deepest", "another", "aquitard", "above", "below", "extreme"]
"""`another` is a layer that the text describes but does not number. So are an `aquitard`, which may be any but
the aquifer, and those `above` and `below` the aquifer.
`extreme` has the highest or the lowest value, either of its station's layers or of several stations' aquifers."""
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
    r"we (?!(?:not|review|compar|us|consult|quot|cit|check|adopt|select|extract|compil|examin|studi|list)ed)\w{3,}ed",
    r"(?:we|i|you) (?:\w+ )?(?:measured|obtained|recorded|found(?! that)|got|ran|sounded|read|inverted|interpreted"
    r"|modell?ed|expect|recommend|propose|estimate|repeated|surveyed|drilled|logged|encountered|occupied|carried)",
    r"(?:this|present|current|new|repeat|check|control|confirmatory) "
    r"(?:survey|study|investigation|work|sounding|measurement|project)s?"
    r"|(?:for|in) this report|field (?:measurements?|data|readings?)",
    r"(?:proposed|candidate|client['’]s|project) (?:site|borehole|point|location|well|plot)s?|proposed|measured here",
    r"the reading|readings? (?:of|from)|by (?:us|the (?:consultant|firm|writer))|own",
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
    r"consistent with|in line with|differs?|within a factor|between (?:those|that|the values)",
)
WARNING = _any_of(
    r"wrong(?:ly)?|erroneous\w*|incorrect\w*|mistake\w*(?! to)|typo\w*",
    r"mis(?:print|label|report|attribut|plac|classif)\w*",
    r"(?<!rms )(?<!fit )(?<!fitting )errors?(?! of \d)|erratum|swap\w*|transpos\w+",
    r"(?:ex|inter)changed|belongs to(?! layer)",
    r"set aside|disputed?|discredited|superseded|amended|in conflict|conflict(?:s|ing)?(?! history)|contradict\w*",
    r"disagree\w*|inconsisten\w+|discrepan\w+|unreliable|doubtful|in doubt|questionable|suspect|with caution",
    r"(?:not|n['’]t|never|fails? to) (?:be )?(?:add up|sum|bear out|borne out|trusted|relied|reconciled?|hold|tally)",
    r"neither (?:\w+ )?is trusted|(?:but|and|though|yet) (?:its|the) layers give",
)
_DENIED = re.compile(r"\b(?:no|not|without|nothing|never|free of|avoid\w*|prevent) (?:\w+ )?$", re.I)

_TOPICS: dict[Topic, str] = {
    "distance": r"distances?|spreads?|spacings?|AB(?:/2)?|MN(?:/2)?|elevations?|altitude|radius|gap|rounding|accuracy"
    r"|differ(?:s|ence)?|offset|lengths?(?= of)|traverse|set-?back|electrodes?|cables?",
    "works": r"(?:(?:total|drilling|drilled|borehole|target|recommended|investigation) depths?)|drill\w*|screen\w*"
    r"|(?:recommend|advis|suggest)\w* an? (?:\w+ )?depth|be (?:terminated|sunk|taken)|water(?= (?:at|was|is|in) )"
    r"|(?:bore)?holes?|wells?(?= (?:at|in|is|was|of))|casing|seal\w*|grout\w*|pump\w*"
    r"|(?:depth to (?:the )?)?water[ -](?:table|level)|depth to water(?!-)",
    "apparent": r"apparent(?: resistivit\w+)?|ρa",
    "depth to top": r"depths? to (?:the |its )?top|top(?![ -](?:soil|layer))|begin\w*|start\w*|roof|tops out"
    r"|depths? to (?:the )?aquifer(?!['’]s| base| bottom)|upper (?:boundary|surface|contact)"
    r"|(?:encountered|met|struck|intercepted|entered) at(?: a depth)?|from(?= [\d.]+ ?m (?:down|on)wards?)",
    "depth to base": r"depths? to (?:the |its )?(?:base|bottom)|base|bottom(?:s| out)?(?! layer)|floor"
    r"|(?:down|extend\w*|continu\w+|persist\w*) to(?: a depth)?"
    r"|lower (?:boundary|surface|contact)|ends|terminates|cumulative (?:depth|thickness)",
    "thickness": r"thick(?:ness(?:es)?|est)?|thin(?:nest)?|h(?= ?=)",
    "depth": r"depths?|deep|(?:deep|shallow)est(?= aquifer)|[dz](?= ?=)"
    r"|below (?:the )?(?:ground|surface)|bgl|reach(?:es|ing)"
    r"|(?:lies|lying|occurs?|found|reached|sits) (?:at|below)(?= (?:about )?\d)",
    "resistivity": r"resistivit(?:y|ies)|rho|ρ",
}
_TOPIC = _any_of(*(f"({pattern})" for pattern in _TOPICS.values()))
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
_CARDINALS = ("one", "two", "three", "four", "five", "six", "seven", "eight")
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii")
_BED = r"(?:layer|unit|horizon|stratum|bed|zone)"
_UNDESCRIBED = r"(?! \(| of \d|, wh)"
"""In `clay lies beneath the aquifer (701 Ω·m)`, the figure may be the aquifer's."""
_NTH = rf"(?:\d(?:st|nd|rd|th)?|{'|'.join(_ORDINALS)})\b"
_SEVERAL = rf"{_NTH}(?:(?:,? and |, | to |[-–]){_NTH}){{1,9}}"
_LAYER_LIST = re.compile(
    rf"\blayers (?P<after>{_SEVERAL})|\b(?P<before>{_SEVERAL}) layers"
    rf"|\b(?:first|top|upper) (?P<count>{'|'.join(_CARDINALS)})\b",
    re.I,
)
_LAYER = _any_of(
    rf"(?:layer|unit|horizon|stratum)[ -]?(?:no\.? ?)?"
    rf"(?P<number>\d{{1,2}}(?![\d.,]\d)|{'|'.join(_CARDINALS + _ROMAN)})",
    rf"(?P<ordinal>\d(?:st|nd|rd|th)|{'|'.join(_ORDINALS)})(?:(?: geo-?electric\w*)?[ -]{_BED}"
    r"|(?:(?<=the .....)|(?<=the ......))(?= \d)"
    r"|(?:(?<=\ba .....)|(?<=\ba ......))(?= (?:of|at) \d+[\d,.]* ?(?:Ω|ohm)))",
    rf"(?P<top>top[ -]?soil|(?:top(?:most)?|surface|surficial|superficial|upper(?:most)?) {_BED})",
    r"(?P<extreme>(?:highest|lowest|maximum|minimum|peak) (?=resistivit)\w+)",
    rf"(?P<deepest>half[ -]?space|substratum|(?:deepest|last|bottom|basal|lowe(?:st|rmost)|final) "
    rf"(?:{_BED}|sand|gravel)|(?:bottoms out|terminates|ends) in)",
    rf"(?P<above>(?:above|over(?:lying)?) the aquifer{_UNDESCRIBED})",
    rf"(?P<below>(?:below|beneath|under(?:lying)?) the aquifer{_UNDESCRIBED})",
    r"(?P<aquitard>(?:(?<!is )(?<!is a )(?:clays?|laterite)|aquitard|aquiclude|confining)"
    rf"(?: {_BED})?(?: (?:above|below|beneath|under) (?:it|this|that))?)",
    r"(?P<another>(?:above|below|beneath|under|over(?:lying|lies)?|underl\w+) (?:the aquifer|it|this|that)"
    r"|(?:over|under)l(?:ain|ying|ies?)|rest(?:s|ing) on|followed by|(?:passes|grades) (?:down )?into"
    r"|next layer|layers|cover(?:ed|s)?|cap(?:ped|s)|overburden"
    r"|(?<!is )(?<!is a )(?:clayey|lateritic)"
    rf"|(?<!is )an? (?:(?!{'|'.join(_ORDINALS)}|top|basal)\w+ ){{0,2}}layer(?! \d)"
    r"|(?:second|lower|upper|deeper|shallow(?:er)?) aquifer)",
    rf"aquifer(?:ous|s)?|water[ -]bearing|(?:saturated|productive|target) (?:{_BED}|sand|gravel)",
)


def topics(text: str) -> list[Cue[Topic]]:
    meanings = list(_TOPICS)
    return [Cue(*found.span(), meanings[(found.lastindex or 1) - 1]) for found in _TOPIC.finditer(text)]


def layers(text: str) -> list[Cue[LayerName]]:
    return [Cue(*found.span(), _layer(found)) for found in _LAYER.finditer(text)]


def _layer(found: re.Match[str]) -> LayerName:
    if word := found["number"] or found["ordinal"]:
        return _number(word)
    described: tuple[LayerName, ...] = ("deepest", "above", "below", "another", "aquitard", "extreme")
    return 1 if found["top"] else next((name for name in described if found[str(name)]), "aquifer")


def _number(word: str) -> int:
    word = re.sub("[İı]", "i", word).casefold()  # Both match "i" when case is ignored, but fold to something else.
    return int(word.rstrip("stndrh")) if word[0].isdigit() else (_ORDINALS + _CARDINALS + _ROMAN).index(word) % 8 + 1


def listed_layers(text: str) -> list[int]:
    """The last list of layers in the text: `layers 1 to 3`, `the second and third layers`, `the first two`."""
    numbers: list[int] = []
    for found in _LAYER_LIST.finditer(text):
        listed = found["after"] or found["before"] or f"1-{_number(found['count'])}"
        numbers = [_number(word) for word in re.findall(_NTH, listed, re.I)]
        if len(numbers) == 2 and re.search(r" to |[-–]", listed):
            numbers = list(range(numbers[0], numbers[1] + 1))
    return numbers


def warnings(text: str) -> Iterator[int]:
    """Where the text warns of a fault. "No errors" is not a warning."""
    for found in WARNING.finditer(text):
        if not _DENIED.search(text, max(0, found.start() - 24), found.start()):
            yield found.start()


def warns(text: str) -> bool:
    return next(warnings(text), None) is not None
