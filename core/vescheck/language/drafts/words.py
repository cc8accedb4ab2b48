"""The words that the draft check knows. A figure in a clause with any other word is left unverified."""

from typing import Literal

from vescheck.language.drafts.records import Measure
from vescheck.language.vocabulary import word_set
from vescheck.parsing.numbers import NUMBER_WORDS, ORDINALS, ROMAN_NUMERALS

LayerName = int | Literal["aquifer", "deepest", "unnamed"]
"""`unnamed` is described but not identified: "the clay", "the layer above"."""
Topic = Measure | Literal["level", "distance"]
"""A `level` is a depth at which a layer is said to lie, which may be its top or its base."""
Role = Literal["own", "cited", "side", "join", "compare", "next", "it", "plain", "unknown"]

NUMERALS = {word: value for word, value in NUMBER_WORDS.items() if 0 < value <= len(ORDINALS)}
NUMERALS |= {word: value for value, word in enumerate(ROMAN_NUMERALS, 1)}
BEDS = word_set("layer unit horizon stratum bed zone")

_LAYERS: dict[LayerName, str] = {
    1: "topsoil top-soil top-layer topmost surface-layer surficial uppermost",
    "aquifer": "aquifer aquifers aquiferous water-bearing",
    "deepest": "half-space halfspace substratum basal lowermost deepest-layer deepest-unit last-layer bottom-layer "
    "lowest-layer final-layer",
    "unnamed": "layer layers unit units horizon stratum strata bed zone sand sands gravel clay laterite soil "
    "upper-aquifer lower-aquifer shallow-aquifer second-aquifer",
}
_TOPICS: dict[Topic, str] = {
    "resistivity": "resistivity resistivities rho ρ res",
    "thickness": "thickness thicknesses thick thickest thinnest thicker thinner h over-a-thickness",
    "depth": "depth depths d z",
    "level": "deep at-a-depth at-depth lies-at occurs-at bgl below-ground below-the-ground below-surface "
    "below-the-surface below-ground-level below-ground-surface",
    "depth to top": "top roof depth-to depths-to begins begin beginning starts start starting upper-boundary tops-out "
    "encountered-at met-at struck-at entered-at",
    "depth to base": "base bottom bottoms floor ends end ending terminates lower-boundary down-to to-a-depth "
    "cumulative-depth cumulative-thickness extends-to extend-to extending-to continues-to persists-to",
    "distance": "distance spread spacing ab mn elevation altitude radius gap rounding accuracy offset traverse "
    "electrodes away apart long wide",
}
_ROLES: dict[Role, str] = {
    "own": "we our ours us my i your own author consultant client this-study this-survey this-report "
    "this-investigation this-work present new repeat repeated trial check confirmatory proposed candidate site plot "
    "measured field-data field-results fieldwork according-to driller contractor a-sounding another-sounding a-ves "
    "a-survey our-survey",
    "cited": "by-the-authors published publication literature paper papers authors printed on-record reported-by "
    "and-colleagues summary-table previous-work previous-study previous-studies earlier-work earlier-study",
    "side": "above below beneath under underneath over overlying underlying",
    "join": "and but while whereas although though yet so which where whose who since because then making giving "
    "suggesting indicating together-with along-with implying reflecting given-that suggests points-to implies "
    "reflects",
    "compare": "than against versus vs unlike like compared-with compared-to in-contrast-to in-contrast-with "
    "similar-to close-to as-with relative-to compares-with comparable-to as-opposed-to",
    "next": "overlies overlie overlain-by underlain-by underlies rests-on resting-on followed-by covered-by capped-by "
    "gives-way-to passes-into grades-into",
    "it": "it its this-layer this-unit this-horizon this-zone this-sand the-layer the-unit the-same-layer",
    "unknown": "at-least at-most cover overburden",
    "plain": "characterised-by characterized-by we-note it-should-be-noted by-contrast by-comparison "
    "on-the-other-hand as-well-as in-contrast ground-level ground-surface comes-in-at on-account-of in-addition "
    "made-up-of layer-table",
}
# Hyphens join the words of a phrase.
LAYERS = {tuple(phrase.split("-")): name for name, text in _LAYERS.items() for phrase in text.split()}
TOPICS = {tuple(phrase.split("-")): topic for topic, text in _TOPICS.items() for phrase in text.split()}
ROLES = {tuple(phrase.split("-")): role for role, text in _ROLES.items() for phrase in text.split()}

AT = word_set("at for in on along beneath under below")
GENERAL = word_set("aquifers stations best highest lowest nearest closest town study good")
"""Away from a station's name, they turn to other stations or to none."""
NEAR = word_set("to from with between around near nearest closest adjacent as beside behind opposite off outside")
VARIES = word_set("range ranges ranging ranged vary varies varying varied")
FIELDWORK = word_set("sounding soundings gave yielded returned obtained recorded found read")
"""Said of the author's work as readily as of a paper's."""
VERBS = word_set("""
    is are was were has have had reads read gives gave shows showed records measures lies runs extends continues
""")
PAST = word_set("was were had gave got ran read found made took did laid")
QUALIFIERS = word_set("""
    if not never mean average averages averaged averaging median typical typically usually generally normally commonly
    apparent total combined jointly overall minimum maximum further additional extra expected assumed assuming assumes
    estimated predicted recommended required requires needs design drilling drilled exceeds exceeded differs thins
    thickens possibly probably likely locally elsewhere regional regionally perched secondary shallower deeper lower
    upper higher similar comparable equivalent effective transverse weathered fractured revised cover overburden
""")
"""They are never passed over as mere description, since each makes a figure something other than a layer's own."""
DESCRIBING = word_set("""
    a an the main principal very highly moderately fairly relatively comparatively exceptionally notably quite rather
    thin high low resistive conductive coarse medium fine grained clean dry saturated fresh freshwater sandy clayey
    silty gravelly lateritic loose confined unconfined productive good excellent poor promising substantial modest
    geoelectric geoelectrical geo electric inferred interpreted modelled modeled single massive prolific extremely
    somewhat much more less considerable major primary same original whole proper impressive healthy remarkable great
    large small respectable notable significant appreciable moderate generous shallow fair strong weak useful
    favourable favorable attractive important distinct prominent continuous compact hard soft wet moist brown reddish
    sorted rich resistant superficial veneer entire
""")
_OTHERS = word_set("""
    about account acquired actual additionally adjacent again al all almost also amounts appear appears approx
    approximately around array as ascribed assign assigned assigns attain attains attributed attributes available be
    been being belongs best between boasts body both calculated carried carries carry case character characterises
    characterizes circa cited cites classed classes classified closest community comparison composed composition
    comprise comprises comprising computed conducted confirmed confirms considered consisting consists constitute
    constitutes contain containing contains conversely correct corresponding corresponds credited credits curve curves
    data deemed defined delineate delineated deposits derived describe described detected determined display displayed
    displays distinguished do documented does down downwards each earth east eastern eight electrical encounter
    encountered enjoys equal equals established et evidence exactly example exhibit exhibited exhibits extend
    extending fact feature features feet fig figure finally find finding finds fit fitted five following follows form
    formation forms four from ft full further furthermore give given greatest having here highest hold holds hosts
    however identified identifies identify identifying importantly include includes indeed indicate indicated
    indicates instance instead intercepted interpret interpretation interprets intersected intersects interval
    inversion investigated itself just k kept known kω kωm label labeled labelled largest lastly least lga lie
    likewise list listed lists lithology located location lowest lying m made mapped marked material materials
    meanwhile measure measuring meets mere merely met meter meters metre metres model models moreover most name namely
    nature nearby nearest nearly neighboring neighbouring nevertheless nigeria no north northern note noted notes
    noting number observe observed observes occupies occupy occupying occur occurred occurring occurs of offers ohm
    ohmm ohms one only out p page parameter parameters particular penetrated penetrates pick picked picks place placed
    places point positioned possesses pp presents produced produces profile provide provides put puts quote quoted
    quotes reach reached reaches reaching record reference regard regarded register registered registers remain
    remains report reported reportedly reports represents resolve resolved resolves respective respectively result
    results return returns reveal revealed revealing reveals roughly row run running s schlumberger section sediments
    see seen sequence seven shape shaped show showing shown similarly sit sits situated six some sounded source
    sources south southern span spanning spans specifically stands state stated states station stations still stretch
    stretches stretching strikes struck studied study such summary support supports table tabulated taken that their
    there therefore these they this those three thus to town true turn two type types up value values vertical ves
    west western with work yield yields ω ωm pdf trusted worth recording remember
""")
PLAIN = AT | VARIES | FIELDWORK | VERBS | DESCRIBING | _OTHERS
