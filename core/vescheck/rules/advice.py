"""What an unusual reading may mean, and what to do next. Possibilities, never a diagnosis.

Only the abstracts of these papers were read, and nothing is recorded of them that was not seen.
"""

from vescheck.reference.figures import Source
from vescheck.rules.answer import Statement
from vescheck.rules.verdict import Verdict

_CLAY_AND_SALT = Source(
    "adeyemo-2017", "paper", "[Study in the Dahomey Basin]", ("Adeyemo", "Omosuyi", "Adelusi"), 2017
)
_WEATHERED_OIL = Source(
    "atekwana-2000",
    "paper",
    "[Study of weathered oil]",
    ("Atekwana", "Sauck", "Werkema"),
    2000,
    journal="J. Appl. Geophys.",
    volume="44",
    pages="167-180",
)
_FRESH_OIL = Source(
    "ayolabi-2013",
    "paper",
    "[Study of a leaking pipeline]",
    ("Ayolabi et al.",),
    2013,
    doi="10.5539/esr.v2n1p93",
)

WATER_TESTS = (
    *("hydrocarbons (BTEX and TPH)", "conductivity", "chloride", "iron", "manganese"),
    *("lead", "pH", "nitrate", "E. coli"),
)
TEST_THE_WATER: Statement = (
    "Have the water tested before anyone drinks it. A sounding cannot see dissolved hydrocarbons, and no verdict "
    "says anything about yield, saturation or safety.",
)
LOW_CAUSES: tuple[Statement, ...] = (
    (
        "Clay and salty water both read low, and resistivity alone does not tell them apart ",
        _CLAY_AND_SALT,
        ".",
    ),
    ("Old, weathered oil tends to lower resistivity ", _WEATHERED_OIL, "."),
)
HIGH_CAUSES: tuple[Statement, ...] = (
    ("Dry sand or gravel above the water table reads high.",),
    ("Fresh oil tends to raise resistivity, though it can stay inside ordinary ranges ", _FRESH_OIL, "."),
)
METHOD_CAUSE: Statement = (
    "The wrong layer may have been taken for the aquifer, or the inversion may have traded its resistivity "
    "against its thickness.",
)
_STEPS: dict[Verdict, tuple[Statement, ...]] = {
    "normal": (),
    "uncertain": (
        ("Check that the value is the inverted resistivity of the aquifer layer, not an apparent resistivity.",),
        ("Look for a borehole log nearby, or run a second sounding, before choosing this point.",),
    ),
    "anomalous": (
        ("Before the crew packs up, check the electrode contacts and repeat the sounding at right angles.",),
        ("If the value holds, sound another point and find the cause before drilling here.",),
    ),
}


def next_steps(verdict: Verdict) -> tuple[Statement, ...]:
    return (*_STEPS[verdict], TEST_THE_WATER)
