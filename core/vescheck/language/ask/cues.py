"""The wordings that show what a question is after. Each is matched against a `Sentence`'s outline."""

import re
from functools import cache, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from vescheck.language.vocabulary import PIDGIN, SHORTHAND, TRADE, is_ordinary, repeated, word_set
from vescheck.rules.inquiries.inquiry import Topic

_patterns: list[str] = []


def _cue(pattern: str, *, on_subject: bool = True) -> re.Pattern[str]:
    """Whole words only. In a cue, `^` is the start of any clause."""
    if on_subject:
        _patterns.append(pattern)
    pattern = pattern.replace("^", "(?:^|(?<=[,.] ))")
    return re.compile(rf"(?<!\S)(?:{pattern})(?!\S)")


_OWN = (
    r"readings?|values?|results?|aquifer|layers?|ves|soundings?|inversion|model|survey|data|curve|site|crew|team|"
    r"boys|own|resistivity|measurements?|numbers?|figures?|point"
)
MEASURED = _cue(
    r"(?:i|we|ive|weve|crew|team|boys|colleague|NAME)(?: (?:just|have|had|don|dey|am|are|was|were|only|also|keep))* "
    r"(?:got|get|getting|measured?|found|find|recorded|record|obtained|logged|see|saw|seeing|had|have|hit|inverted|"
    rf"ran|did|modell?ed|read VALUE)|(?:my|our)(?: \S+)? (?:{_OWN})|mine|ours|^got|"
    r"(?<!dem )(?<!they )(?<!AUTHOR )(?<!paper )(?<!authors )measured(?= VALUE|$| [,.])|"
    r"(?:my|our)(?= VALUE)|inverted to|inverts to|"
    r"came (?:out|to|back)|today|yesterday|this (?:morning|afternoon|week)|terrameter|winresist|new (?:ves|sounding)"
)
QUOTED = _cue(
    r"papers?|journal|article|authors?|AUTHOR|publication|published|publish|prints?|printed|PAGE|abstract|summary|"
    r"(?<!water )table|literature|study|pdf|sources?|according|listed|lists|reported|reports|stated|states|cites|"
    r"quotes|quoted|cited|claims?|written|on record|(?:dem|they) (?:write|wrote|talk|say|put|give|gave|report)|"
    r"(?:report|figure|fig|book|dataset|text|document|thesis) (?:says?|said|gives?|shows?|has|talk)"
)
CITING = _cue(
    r"cite|citing|citable|quote|quoting|quotable|copy|copied|trust|trusted|trustworthy|reliable|rely|believe|"
    r"misprints?|typos?|referenced|referencing|(?:use|put)(?: \S+){0,4} (?:report|thesis)|verify|verified"
)
USING = _cue(r"use|using|put|include|adopt|come from|comes from|(?:my|our) (?:report|thesis)")
MATCHING = _cue(r"agrees?|match|matches|consistent|close|near|against|line|tally|tallies|fits?")
HELD = _cue(r"PLACE|POSITION|VALUE")
REPORTING = _cue(r"gave|gives|got|shows?|reads|came|ended up|values?|PLACE VALUE|SERIAL \S+ VALUE")
WHY = _cue(r"why|how come")
TOPSOIL = _cue(r"topsoil|top soil|top layer|surface layer")
TYPICAL = _cue(
    r"normal|abnormal|typical|usual|unusual|anomalous|anomaly|expected|reasonable|plausible|ok|okay|fine|good|bad|odd|"
    r"strange|weird|outlier|worry|worried|acceptable|too (?:low|high)|sense|suspicious|alright|in range|wahala|"
    r"believable|realistic|sensible|possible|alarming"
)
CORRECT = _cue(
    r"right|correct|correctly|korrect|wrong|wrongly|true|lie|accurate|really|valid|confirm|properly|actually"
)
AGREEING = _cue(
    r"agree|agrees|match|matches|matching|consistent|consistency|inconsistent|(?<!we )(?<!you )holds?|fits?|"
    r"check(?! what)|checks|checked|"
    r"checking|audit|justified|supports?|supported|sure|off|mislabell?ed|misclassified|sound|gree|line up|validate"
)
PROBLEM = _cue(
    r"problems?|issues?|(?<!rms )(?<!fitting )(?<!percentage )errors?|mistakes?|faults?|faulty|flaws?|wahala|"
    r"findings?|discrepanc(?:y|ies)|"
    r"inconsistenc(?:y|ies)|conflicts?|conflicting|contradictions?|disputed?|swap|swapped|switched|mixed up|mix up|"
    r"interchanged|(?:anything|something|what is|what|wetin|whats) wrong|red flags?|caveats?|flagged|concerns?|"
    r"errat(?:um|a)|disagrees?|something \S+ (?:about|with)"
)
LABEL = _cue(
    r"label|labels|labell?ed|labell?ing|mislabell?ed|(?<!soil )(?<!rock )types?(?! of (?!curve))|"
    r"curve|(?<!of )curves|"
    r"classif(?:y|ied|ication)|misclassified|LETTERS|typed|shape|"
    r"(?:increases?|increasing|rises?|rising|decreases?|falls?)(?: \S+)? with depth"
)
LABELLED = _cue(r"label|labels|labell?ed|LETTERS")
DEPTH_COLUMN = _cue(r"depths?|boundaries|thicknesses|cumulative")
RIVAL_LENGTHS = _cue(r"(?:VALUE|LENGTH) or (?:VALUE|LENGTH)")
ONE_FIGURE = _cue(r"figure|number")
ONE_STATION = _cue(r"(?:which|what) (?:station|site)")
ONE_AREA = _cue(r"areas?|towns?")
VERSUS = _cue(r"vs|versus|than|compare")
RESISTANCE = _cue(r"resistance|earthing|grounding|continuity|contact|insulation")
NOT_GROUND = _cue(
    r"(?:water|mud|fluid|concrete) (?:resistivity|res|sample)|resistivity of (?:the )?(?:water|mud)(?! bearing)",
    on_subject=False,
)
YES_OR_NO = _cue(r"^(?:do|does|did|is|are|was|were|has|have|shey)(?! (?:you|we|i|there|PLACE have)\b)")
DRILLING = _cue(r"(?:where|should|can|make|deep|depth) (?:\S+ ){0,3}drill|drilling depth")
HOW_TO = _cue(
    r"how (?:do|can|should|to|i go|i fit)(?: i| we| you)? (?!PLACE|the|cite)\S+(?<! compare)|(?:does|"
    r"do) (?:\S+ ){1,3}mean|"
    r"meaning|define|definition|what is an? (?:LETTERS|ves|aquifer)"
)
LENGTHS = _cue(r"(?<!with )depth|depths|boundaries|thickness|thicknesses|cumulative")
ARITHMETIC = _cue(
    r"adds? up|adding up|added up|add|sums?|summed|summing|tally|tallies|arithmetic|maths?|addition|balance|reconcile"
)
COMPARING = _cue(
    r"compare|compared|comparing|comparison|vs|v|versus|than|difference|diff|differ|differs|different|rank|ranking|"
    r"contrast|beats?|stacks? up|against|higher|lower|bigger|smaller|greater|larger|deeper|shallower|thicker|thinner|"
    r"more|less|pass|similar|same"
)
HIGHEST = _cue(
    r"highest|largest|biggest|greatest|maximum|max|deepest(?! layer)|thickest|most resistive|least conductive|"
    r"(?:high|big|deep|thick) pass|rank|ranking|ranked|sort(?! of)|peak|^top(?= SERIAL)"
)
LOWEST = _cue(
    r"lowest|smallest|minimum|min|shallowest|thinnest|least resistive|most conductive|(?:low|small|thin) pass"
)
ASKING = _cue(
    r"what|whats|wat|wats|wetin|watin|weytin|how|hows|which|where|wheres|who|when|show|list|tell|give|gimme|"
    r"describe|brief|look up|lookup|find|info|information|details|summari[sz]e|overview|"
    r"(?:do|have) (?:we|you) (?:have|hold|got|get)"
)
SEVERAL = _cue(
    r"stations|sites|places|areas|towns|soundings|papers|surveys|(?:which|what|any) (?:\S+ )?"
    r"(?:station|site|place|area|paper|ones?)|where|anywhere|all|list|snapshot|library|dataset|database|overall"
)
APPARENT = _cue(
    r"(?<!not )(?<!no be )(?<!not the )apparent|app (?:res|resistivity|rho)|rhoa|rho a|ρa|raw|uninverted|(?:not|"
    r"before)(?: yet)? inver\w+"
)
INVERTED = _cue(r"(?<!not )(?<!yet )(?<!before )(?:inverted|inverts|inversion)|true|modell?ed|interpreted")
WATER_QUALITY = _cue(
    r"drink|drinking|drinkable|potable|safe(?! to (?:cite|quote|use))|polluted|pollution|contaminated|"
    r"contamination|quality|salty|taste|benzene|oil"
)
OTHER_QUANTITY = _cue(
    r"conductivity|ec|ph|tds|salinity|yield|yields|discharge|flow|transmissivity|porosity|permeability|chloride|iron|"
    r"nitrate|turbidity|temperature|elevation|altitude|voltage|resistance|chargeability|conductance|velocity"
)
ELSE = _cue(
    r"weather|rain|rainfall|cost|costs|price|prices|pay|charge|budget|naira|money|population|hotel|restaurant|"
    r"sells?|fee|fare|salary|airtime|fuel|diesel|petrol|(?:paid|owes?|send|sent|transfer|buy|collect)(?: \S+)? VALUE|"
    r"directions|traffic|pump|casing|how much to|how far (?:is|from|be)|from PLACE to PLACE",
    on_subject=False,
)
WATER = _cue(r"water(?! bearing)")
WATER_LEVEL = _cue(r"water (?:level|table)|swl")
RESISTIVITY = _cue(r"resistivity|res|rho|ρ|inverted")
NORMS = _cue(
    r"^(?:the )?(?:typical|normal|usual|expected|average) (?:\S+ )?"
    r"(?:values?|range|resistivity|resistivities|figures|readings|numbers|results)"
)
TECHNICAL = _cue(
    r"resistivity|resistivities|resistive|res|rho|ρ|aquifers?|layers?|LAYER|ves|soundings?|inverted|inversion|ohms?|"
    r"curve|LETTERS|lithology|rms|misfit|subsurface|groundwater|water bearing|depths|thickness(?:es)?|PAGE|AUTHOR|"
    r"terrameter|winresist|abem|coordinates"
)
"""Words that a question about anything else would hardly hold."""
RECORDS = _cue(
    r"surveys?|surveyed|readings?|values?|measured?|measurements?|data|records?|results?|figures?|numbers?|typical|"
    r"range|average|median|baseline|stations?|model|profile|rows?|areas|places|cover|snapshot|library|machine|geology"
)
"""Words that fit the subject, and others too."""
SET_ASIDE = re.compile(
    r"(?<!\S)(?:i know|we know|forget|ignore|ignoring|never mind|apart from|aside from|besides|leave|no be|"
    r"not asking|dont care|not(?= (?:the|its|about) )|rather than|instead of)"
    r"(?: (?!(?:but|[,.]|just|only|are|do|does)(?!\S))\S+)+"
)
"""A clause that says what is not being asked."""

TOPICS: dict[Topic, re.Pattern[str]] = {
    "coordinates": _cue(
        r"coordinates?|coords|gps|latitude|longitude|lat|location|located|position|^where (?:is|be|dey)"
    ),
    "misfit": _cue(r"rms|misfit|(?:fitting|percentage) error"),
    "lithology": _cue(
        r"lithology|material|made of|(?:soil|rock) type|(?:kind|type) of (?:soil|sand|rock|ground)|"
        r"(?:gravel|sand|clay) (?:or|abi) (?:\S+ )?(?:gravel|sand|clay)|(?:is it|na) (?:\S+ )?(?:gravel|sand|clay)"
    ),
    "curve label": LABEL,
    "thickness": _cue(r"thick|(?<!overburden )thickness|thicker|thickest|thin|thinner|thinnest"),
    "layers": _cue(r"layers|thicknesses|depths|profile|model|strata|resistivities|layering|geoelectric section"),
    "depth": _cue(r"deep|depth|deeper|deepest(?! layer)|shallow|shallower|shallowest|base|how far down|overburden"),
    "citation": _cue(
        r"who|doi|citation|reference(?! value)|(?:which|what) (?:paper|table|page|journal|source|year|study)|"
        r"come from|when"
    ),
    "resistivity": _cue(r"resistivity|resistive|res|rho|ρ|values?|ohms?|typical|normal|usual|range|average|expect"),
    "stations": _cue(r"stations|sites|places|areas|towns|soundings|cover|covered|coverage|how many"),
}
"""In order of precedence."""

FILLER = (
    PIDGIN
    | SHORTHAND
    | word_set("""
    a an the is are was were be been being am do does did done have has had can could may might should would will shall
    i we you he she it its they them their there here this that these those my our your me us one ones of at in on for
    to from by with about around near as and or but so if then not no yes any some anything something everything just
    only also too very please kindly thanks thank sir ma hello hey know think like look looks seem seems sounds say
    says said got get getting gave give gives see saw came come comes out up down go want need help question quick now
    again still roughly approximately area town side axis place site field road street state village community spot
    better best take anyone anybody each more rough mean kind sort much many well high low big small
    urgent urgently quickly remind day tomorrow finish finished software program laptop computer
    reach strike pull bring open known available found last morning new
    client reads sand gravel clay asking trust myself noon evening night year week send given going metres meters
    job project plot thing final answer limits accept calculated computed estimated shows showing ahead thoughts
    two three second attempt target zone file column unit
    expect inside within behind beside along opposite close next over under mine today make way all each both between
""")
)
"""Words that say nothing about the subject, either way."""


@cache
def known_words() -> frozenset[str]:
    """Every word that has a meaning here."""
    return fitting_words() | _words_in([ELSE.pattern])


@cache
def fitting_words() -> frozenset[str]:
    """Those that have a place in a question about a survey."""
    return _words_in(_patterns) | FILLER | TRADE


def _words_in(patterns: list[str]) -> frozenset[str]:
    """`errors?` gives both `errors` and `error`."""
    text = re.sub(r"\\\w", "", " ".join(patterns))
    spellings = f"{text.replace('?', '')} {re.sub(r'[a-z][?]', '', text)}"
    return frozenset(filter(is_ordinary, re.findall(r"[a-z]{2,}", spellings)))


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
