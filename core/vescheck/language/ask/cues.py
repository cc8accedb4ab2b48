"""The wordings that show what a question is after. Each is matched against a `Sentence`'s outline."""

import re
from functools import cache

from vescheck.language.vocabulary import is_ordinary
from vescheck.rules.inquiries.inquiry import Topic


def cue(pattern: str) -> re.Pattern[str]:
    """Whole words only. In a cue, `^` is the start of any clause."""
    pattern = pattern.replace("^", "(?:^|(?<=[,.] ))")
    return re.compile(rf"(?<!\S)(?:{pattern})(?!\S)")


@cache
def words_in(wording: re.Pattern[str]) -> frozenset[str]:
    """Every ordinary word that a cue spells out. `errors?` gives both `errors` and `error`."""
    text = re.sub(r"\\\w", "", wording.pattern)
    spellings = f"{text.replace('?', '')} {re.sub(r'[a-z][?]', '', text)}"
    return frozenset(filter(is_ordinary, re.findall(r"[a-z]+", spellings)))


_OWN = (
    r"readings?|values?|results?|aquifer|layers?|ves|soundings?|inversion|model|survey|data|curve|site|crew|team|"
    r"boys|own|resistivity|measurements?|numbers?|figures?|point"
)
MEASURED = cue(
    r"(?<!can )(?<!do )(?:i|we|ive|weve|crew|team|boys|colleague|NAME)"
    r"(?: (?:just|have|had|don|dey|am|are|was|were|only|also|keep))* "
    r"(?:got|get|getting|measured?|found|find|recorded|record|obtained|logged|see|saw|seeing|had|have|hit|inverted|"
    rf"ran|did|modell?ed|read VALUE)|(?:my|our)(?: \S+)? (?:{_OWN})|mine|ours|(?:^|and )got|"
    r"(?<!dem )(?<!they )(?<!AUTHOR )(?<!paper )(?<!authors )measured(?= VALUE|$| [,.])|"
    r"(?:my|our)(?= VALUE)|inverted to|inverts to|"
    r"came (?:out|to|back)|today|yesterday|this (?:morning|afternoon|week)|winresist|new (?:ves|sounding)"
)
QUOTED = cue(
    r"papers?|journal|article|authors?|AUTHOR|publication|published|publish|prints?|printed|PAGE|abstract|summary|"
    r"(?<!water )table|literature|study|pdf|sources?|according|listed|lists|reported|reports|stated|states|cites|"
    r"quotes|quoted|cited|claims?|written|on record|(?:dem|they) (?:write|wrote|talk|say|put|give|gave|report)|"
    r"(?:report|figure|fig|book|dataset|text|document|thesis) (?:says?|said|gives?|shows?|has|talk)"
)
CITING = cue(
    r"cite|citing|citable|be (?:cited|quoted)|quote|quoting|quotable|copy|copied|trust|trusted|trustworthy|reliable|"
    r"rely|believe|misprints?|typos?|referenced|referencing|(?:use|put)(?: \S+){0,4} (?:report|thesis)|verify|verified"
)
USING = cue(r"use|using|put|include|adopt|come from|comes from|(?:my|our) (?:report|thesis)")
MATCHING = cue(r"agrees?|match|matches|consistent|close|near|against|line|tally|tallies|fits?")
WHY = cue(r"why|how come")
TOPSOIL = cue(r"topsoil|top soil|top layer|surface layer")
TYPICAL = cue(
    r"normal|abnormal|typical|usual|unusual|anomalous|anomaly|expected|reasonable|plausible|ok|okay|fine|good|bad|odd|"
    r"strange|weird|outlier|worry|worried|acceptable|too (?:low|high)|sense|suspicious|alright|in range|wahala|"
    r"believable|realistic|sensible|possible|alarming|concerned|common|surprising|appropriate"
)
CORRECT = cue(r"right|correct|correctly|korrect|wrong|wrongly|true|lie|accurate|really|valid|confirm|properly|actually")
AGREEING = cue(
    r"agree|agrees|match|matches|matching|consistent|consistency|inconsistent|(?<!we )(?<!you )holds?|fits?|"
    r"check(?! what)|checks|checked|"
    r"checking|audit|justified|supports?|supported|sure|off|mislabell?ed|misclassified|sound|gree|line up|validate|"
    r"correspond|doubt"
)
PROBLEM = cue(
    r"problems?|issues?|(?<!rms )(?<!fitting )(?<!percentage )errors?|mistakes?|faults?|faulty|flaws?|wahala|"
    r"findings?|discrepancy|discrepancies|"
    r"inconsistency|inconsistencies|conflicts?|conflicting|contradictions?|disputed?|swap|swapped|switched|mixed up|"
    r"mix up|mismatch|interchanged|(?:anything|something|what is|what|wetin|whats) wrong|red flags?|caveats?|"
    r"flagged|concerns?|errat(?:um|a)|disagrees?|something \S+ (?:about|with)"
)
LABEL = cue(
    r"label|labels|labell?ed|labell?ing|mislabell?ed|(?<!soil )(?<!rock )types?(?! of (?!curve))|"
    r"curve|(?<!of )curves|"
    r"classify|classified|classification|misclassified|LETTERS|typed|shape|"
    r"(?:increases?|increasing|rises?|rising|decreases?|falls?)(?: \S+)? with depth"
)
LABELLED = cue(r"label|labels|labell?ed|LETTERS")
DEPTH_COLUMN = cue(r"depths?|boundaries|thicknesses|cumulative")
RIVAL_LENGTHS = cue(r"(?:VALUE|LENGTH) or (?:VALUE|LENGTH)")
ONE_FIGURE = cue(r"figure|number")
DATA = cue(r"(?:the PLACE|PLACE) (?:data|figures|numbers|results|records?)")
ONE_STATION = cue(r"(?:which|what) (?:station|site)")
ONE_AREA = cue(r"areas?|towns?")
VERSUS = cue(r"vs|versus|than|compare")
YES_OR_NO = cue(r"^(?:do|does|did|is|are|was|were|has|have|shey)(?! (?:you|we|i|there|PLACE have)\b)")
LENGTHS = cue(r"(?<!with )depth|depths|boundaries|thickness|thicknesses|cumulative")
ARITHMETIC = cue(
    r"adds? up|adding up|added up|add|sums?|summed|summing|tally|tallies|arithmetic|maths?|addition|balance|reconcile"
)
COMPARING = cue(
    r"compare|compared|comparing|comparison|vs|v|versus|than|difference|diff|differ|differs|different|rank|ranking|"
    r"contrast|beats?|stacks? up|side by side|against|higher|lower|bigger|smaller|greater|larger|deeper|"
    r"shallower|thicker|thinner|more|less|pass|similar|same"
)
HIGHEST = cue(
    r"highest|largest|biggest|greatest|maximum|max|deepest(?! layer)|thickest|most resistive|least conductive|"
    r"(?:high|big|deep|thick) pass|rank|ranking|ranked|sort(?! of)|peak|^top(?= SERIAL)"
)
LOWEST = cue(r"lowest|smallest|minimum|min|shallowest|thinnest|least resistive|most conductive|(?:low|small|thin) pass")
ASKING = cue(
    r"what|whats|wat|wats|wetin|watin|weytin|how|hows|which|where|wheres|who|when|show|list|tell|give|gimme|"
    r"describe|brief|look up|lookup|find|info|information|details|summari[sz]e|overview|"
    r"(?:do|have) (?:we|you) (?:have|hold|got|get)"
)
SEVERAL = cue(
    r"stations|sites|places|areas|towns|soundings|papers|surveys|(?:which|what|any) (?:\S+ )?"
    r"(?:station|site|place|area|paper|ones?)|where|anywhere|all|list|snapshot|library|dataset|database|overall"
)
APPARENT = cue(
    r"(?<!not )(?<!no be )(?<!not the )apparent|app (?:res|resistivity|rho)|rhoa|rho a|ρa|raw|uninverted|(?:not|"
    r"before)(?: yet)? inver\w+"
)
INVERTED = cue(r"(?<!not )(?<!yet )(?<!before )(?:inverted|inverts|inversion)|true|modell?ed|interpreted")
WATER = cue(r"water(?! bearing)")
RESISTIVITY = cue(r"resistivity|res|rho|ρ|inverted")
NORMS = cue(
    r"^(?:the )?(?:typical|normal|usual|expected|average) (?:\S+ )?"
    r"(?:values?|range|resistivity|resistivities|figures|readings|numbers|results)"
)
METER = cue(r"terrameter|abem|ohmega|meter|instrument|display|displayed|screen")
OF_A_SOUNDING = cue(r"resistivity|res|rho|ρ|aquifers?|layers?|LAYER|ves|soundings?|inverted|inversion|model|SERIAL")
RECORDS = cue(
    r"readings?|values?|measured?|measurements?|data|records?|results?|figures?|numbers?|info|information|details|"
    r"summary|summarise|summarize|overview|describe|median|baseline|geology|aquifers?|LAYER|topsoil|on file|known|"
    r"(?:tell|brief)(?: me| us)? (?:about|on)|(?:show|give)(?: me| us)? (?:the|PLACE)|(?:look|pull) up|anything|"
    r"(?:do|have|what|wetin) (?:we|you|una) (?:have|hold|got|get|know)|any (?:surveys?|ves)|surveyed|published|"
    r"(?:they|dem|study|survey|ves|paper|library|AUTHOR)(?: at PLACE)? (?:find|found|get|got|see|say|show|report)"
)
"""It asks for what is on record, though not for one topic."""
SET_ASIDE = re.compile(
    r"(?<!\S)(?:i know|we know|forget|ignore|ignoring|never mind|apart from|aside from|besides|leave|no be|"
    r"not asking|dont care|not(?= (?:the|its|about) )|rather than|instead of)"
    r"(?: (?!(?:but|[,.]|just|only|are|do|does)(?!\S))\S+)+"
)
"""A clause that says what is not being asked."""

TOPICS: dict[Topic, re.Pattern[str]] = {
    "coordinates": cue(
        r"coordinates?|coords|gps|latitude|longitude|lat|location|located|position|"
        r"^where(?: exactly)? (?:is|be|dey)(?= (?:the )?(?:PLACE|TOWN|NAME))"
    ),
    "misfit": cue(r"rms|misfit|(?:fitting|percentage) error"),
    "lithology": cue(
        r"lithology|material|made of|(?:soil|rock) type|(?:kind|type) of (?:soil|sand|rock|ground)|"
        r"(?:gravel|sand|clay) (?:or|abi) (?:\S+ )?(?:gravel|sand|clay)|(?:is it|na) (?:\S+ )?(?:gravel|sand|clay)"
    ),
    "curve label": LABEL,
    "thickness": cue(r"thick|(?<!overburden )thickness|thicker|thickest|thin|thinner|thinnest"),
    "layers": cue(
        r"layers|layer table|thicknesses|depths|profile|model|strata|resistivities|layering|geoelectric section"
    ),
    "depth": cue(r"deep|depth|deeper|deepest(?! layer)|shallow|shallower|shallowest|base|how far down|overburden"),
    "citation": cue(
        r"who (?:published|wrote|surveyed|measured|did)|doi|citation|reference(?! value)|come from|when (?:was|did)|"
        r"(?:which|what) (?:paper|table|page|journal|source|year|study)"
    ),
    "resistivity": cue(r"resistivity|resistive|res|rho|ρ|values?|ohms?|typical|normal|usual|range|average|expect"),
    "stations": cue(r"stations|sites|places|areas|towns|soundings|cover|covered|coverage|how many"),
}
"""In order of precedence."""
