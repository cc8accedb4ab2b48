"""What people ask that no survey can answer, and where each should turn instead.

No answer is made safe by this list. A word that it lacks is still unaccounted for, and so is said to be assumed.
"""

from vescheck.language.ask.cues import cue
from vescheck.language.ask.sentence import Sentence
from vescheck.language.ask.understanding import Unclear

_READING = "Give an inverted aquifer resistivity and its place: “Is 2950 ohm-m normal at BMGS?”"
_RECORD = "Ask what the surveys found: “What is typical in Etche?”, “How deep is the aquifer at Kor Road?”"
_INVERT = "Add the field sheet to a job on the Jobs page to invert it, then ask about its aquifer layer."
_LABEL = "Ask about a published curve: “What curve type is Odufor?”, “Is Opiro really type A?”"


def _pointer(text: str, *instead: str, word: str = "Cannot say") -> Unclear:
    return Unclear(word, text, is_resistivity=False, instead=instead)


NOT_UNDERSTOOD = _pointer(
    "VES Check answers only about aquifer resistivities and the surveys in its snapshot.",
    _READING,
    _RECORD,
    "Or check a source: “Do the depths at Egwi add up?”",
    word="Not understood",
)
APPARENT = _pointer(
    "What a meter shows is a resistance or an apparent resistivity, and cannot be compared with published layers.",
    _INVERT,
    word="Invert it first",
)
_OTHER_MEASUREMENTS = {
    r"earthing|grounding|earth (?:rod|pit|mat)|lightning|cathodic|corrosion|foundation": _pointer(
        "VES Check judges aquifers only, and not the ground for earthing, corrosion or foundations.", _READING
    ),
    r"resistance|contact": _pointer("A resistance is not a layer's resistivity, and cannot be judged.", _INVERT),
    r"(?:water|mud) (?:resistivity|sample)|resistivity of (?:the )?water(?! bearing)": _pointer(
        "The resistivity of a sample cannot be compared with that of an aquifer.", _READING
    ),
}
_OTHER_QUESTIONS = {
    r"costs?|prices?|charged?|fees?|hire|naira|budget|how much (?:to|for|is|be|na|does|will|do)": _pointer(
        "VES Check holds no prices: ask a surveyor or a driller for a quotation.", _RECORD
    ),
    r"drink|drinking|drinkable|potable|safe(?! to (?:cite|quote|use|reference))|polluted|contaminated|quality|salty|"
    r"tds|ph|iron|conductivity": _pointer(
        "A resistivity cannot show whether the water is safe: only a water test can.", _READING
    ),
    r"yields?|pump|litres|discharge|(?:much|enough) water": _pointer(
        "A resistivity cannot show what a borehole will yield: only a pumping test can.", _RECORD
    ),
    r"(?:water (?:level|table)|swl)(?!(?: \S+)? (?:LENGTH|VALUE))": _pointer(
        "The snapshot holds no water levels, and a sounding does not give one.", _RECORD
    ),
    r"(?:where|should|can|make|deep|depth) (?:\S+ ){0,3}drill|drilling depth": _pointer(
        "Where and how deep to drill must follow from a sounding at the site itself.",
        "Add your soundings to a job on the Jobs page, which compares the points and suggests a depth.",
    ),
    r"(?:what is|whats|wetin be|explain|what does)(?: an?)?(?: type)? (?:LETTERS|curve)(?!.* PLACE)": _pointer(
        "A curve type has a letter for each three layers in turn: A rises, Q falls, H dips and K peaks.", _LABEL
    ),
    r"^how (?:do|can|should|to) (?!PLACE|the)\S+|^explain|define|what is an? (?:ves|aquifer)": _pointer(
        "Ask does not explain methods, or how to use the program: the manual does.", _READING, _RECORD
    ),
}


def pointer_for(sentence: Sentence, pieces: range | None = None, *, of_a_value: bool = False) -> Unclear | None:
    """For what a question, or part of it, asks beyond the surveys; or only for a value that is of something else."""
    at_each = pieces or range(len(sentence.pieces))
    outline = " ".join(
        sentence.typed(at).lower() if sentence.word(at) == "NAME" else sentence.word(at) for at in at_each
    )
    pointers = _OTHER_MEASUREMENTS if of_a_value else _OTHER_MEASUREMENTS | _OTHER_QUESTIONS
    return next((pointer for words, pointer in pointers.items() if cue(words).search(outline)), None)
