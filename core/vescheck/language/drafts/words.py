"""The words that the draft check knows. A figure in a clause with any other word is left unverified."""

from typing import Literal

from vescheck.language.drafts.records import Measure
from vescheck.language.vocabulary import word_set

LayerName = int | Literal["aquifer", "deepest", "unnamed"]
"""`unnamed` is described but not identified: "the clay", "the layer above"."""
Topic = Measure | Literal["level", "distance"]
"""A `level` is a depth at which a layer is said to lie, which may be its top or its base."""
Role = Literal["own", "cited", "side", "join", "compare", "next", "plain", "unknown"]


def _phrases(text: str) -> list[tuple[str, ...]]:
    """Hyphens join the words of a phrase."""
    return [tuple(phrase.split("-")) for phrase in text.split()]


ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
NUMERALS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "i", "ii", "iii", "iv", "v", "vi")
BEDS = word_set("layer unit horizon stratum bed zone")

_LAYERS: dict[LayerName, str] = {
    1: "topsoil top-soil top-layer topmost surface-layer surficial uppermost",
    "aquifer": "aquifer aquifers aquiferous water-bearing",
    "deepest": "half-space halfspace substratum basal lowermost deepest-layer deepest-unit last-layer bottom-layer "
    "lowest-layer final-layer",
    "unnamed": "layer layers unit units horizon stratum strata bed zone sand sands gravel clay laterite soil cover "
    "overburden upper-aquifer lower-aquifer shallow-aquifer second-aquifer",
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
    "a-survey",
    "cited": "by-the-authors published publication literature paper papers authors printed on-record reported-by "
    "and-colleagues summary-table previous-work previous-study previous-studies earlier-work earlier-study",
    "side": "above below beneath under underneath over overlying underlying",
    "join": "and but while whereas although though yet so which where whose who since because then making giving "
    "suggesting indicating together-with along-with implying reflecting given-that",
    "compare": "than against versus vs unlike like compared-with compared-to in-contrast-to in-contrast-with "
    "similar-to close-to as-with relative-to compares-with comparable-to as-opposed-to",
    "next": "overlies overlie overlain-by underlain-by underlies rests-on resting-on followed-by covered-by capped-by "
    "gives-way-to passes-into grades-into",
    "unknown": "at-least at-most",
    "plain": "this-layer this-unit this-horizon this-zone the-layer the-unit this-sand the-same-unit the-same-layer "
    "characterised-by characterized-by we-note it-should-be-noted by-contrast by-comparison on-the-other-hand "
    "as-well-as in-contrast ground-level ground-surface comes-in-at on-account-of in-addition made-up-of",
}
LAYERS = {phrase: name for name, text in _LAYERS.items() for phrase in _phrases(text)}
TOPICS = {phrase: topic for topic, text in _TOPICS.items() for phrase in _phrases(text)}
ROLES = {phrase: role for role, text in _ROLES.items() for phrase in _phrases(text)}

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
    estimated predicted recommended required requires needs suggests implies design drilling drilled exceeds exceeded
    differs thins thickens possibly probably likely locally elsewhere regional regionally perched secondary shallower
    deeper lower upper higher similar comparable equivalent effective transverse weathered fractured revised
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
PLAIN = AT | VARIES | FIELDWORK | VERBS | DESCRIBING | word_set("""
    s of to from between with as it its they their there here this that these those both each also again only just
    about around approximately approx roughly nearly almost some circa mere merely full exactly respectively be been
    being having lie lying sits sit occurs occur occurring run running extend extending spans span spanning occupies
    occupying stretches stretching reaches reach reaching reached attains attain continues measure measuring give
    given show shown showing record report reports reported reportedly list lists listed quote quotes quoted state
    states stated put puts place places placed assign assigns assigned credits credited tabulated documented identify
    identifies identified delineate delineated mapped resolve resolves resolved reveal reveals revealed indicate
    indicates indicated exhibit exhibits display displays yield yields return returns register registers registered
    carries carry contains comprises comprise comprising consists consisting composed forms form constitutes
    represents offers hosts possesses presents produced produces encountered detected observed seen noted note
    described describe classed classified labelled labeled taken regarded known stands however meanwhile similarly
    likewise moreover furthermore further finally thus therefore indeed notable nevertheless itself instead example
    instance comparison reference namely particular turn fact still nearest closest nearby neighbouring neighboring
    adjacent north south east west northern southern eastern western station stations location ves point model models
    profile section sequence interpretation inversion result results value values figure fig table page p pp row
    summary data source sources support supports kept study work parameter parameters interval curve curves type types
    shape shaped label down out downwards follows following corresponding highest lowest greatest largest most least
    best true correct actual no number name community town lga nigeria body material materials formation sediments
    deposits electrical sounded penetrated occurred constitute finds find see respective available distinguished m
    metres meters ft feet ω ωm ohm ohms ohmm k kω kωm metre meter one two three four five six seven eight et al
    conducted carried acquired made up picked picks pick identifying shows found finding appears appear remains remain
    boasts enjoys provides provide features feature includes include contain containing penetrates intersected
    intersects intercepted meets met struck strikes located situated positioned characterises characterizes defined
    determined derived computed calculated established confirmed confirms cited cites attributed attributes ascribed
    interpret interprets regard considered deemed classes holds hold amounts equal equals corresponds belongs occupy
    stretch goes go encounter noting notes observe observes investigated studied revealing marked exhibited displayed
    is has do does all such notably specifically lastly account evidence records additionally conversely importantly
    case vertical schlumberger array earth fitted fit lithology composition character nature
""")  # fmt: skip
