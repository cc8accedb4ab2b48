"""What an unusual reading may mean in each kind of ground, and what to do next. Possibilities, never a diagnosis.

Only the abstracts of these papers were read, and nothing is recorded of them that was not seen.
"""

from dataclasses import dataclass, replace

from vescheck.earth.setting import SALT_OHM_M, Setting, Terrain, terrain_of
from vescheck.reference.figures import Source
from vescheck.rules import policy
from vescheck.rules.answer import Statement
from vescheck.rules.locality import Locality
from vescheck.rules.verdict import Verdict
from vescheck.wording import ohm_m

_CLAY_AND_SALT = Source(
    "adeyemo-2017",
    "paper",
    "Geoelectric Soundings for Delineation of Saline Water Intrusion into Aquifers in Part of Eastern Dahomey Basin, "
    "Nigeria",
    ("Adeyemo, I.", "Omosuyi, G.", "Adelusi, A."),
    2017,
)
_WEATHERED_OIL = Source(
    "atekwana-2000",
    "paper",
    "Investigations of geoelectrical signatures at a hydrocarbon contaminated site",
    ("Atekwana, E.A.", "Sauck, W.A.", "Werkema, D.D."),
    2000,
    journal="J. Appl. Geophys.",
    volume="44",
    pages="167-180",
)
_FRESH_OIL = Source("ayolabi-2013", "paper", "", ("Ayolabi et al.",), 2013, doi="10.5539/esr.v2n1p93")
"""Its title has not been seen, so it is cited by its DOI alone."""
_CLAYEY_OVERBURDEN = Source(
    "ire-akari-2018",
    "paper",
    "A Geoelectric Investigation of the Groundwater Potential in a Basement Complex Terrain of Southwestern Nigeria",
    ("Bayode, S.",),
    2018,
    journal="Journal of Earth and Atmospheric Research",
)


@dataclass(frozen=True)
class Advice:
    """What is said in one kind of ground. The water tests are this product's own advice."""

    ground: str
    """How such ground holds water, for a report."""
    when_low: str
    """Completes "the layer may" for a reading as low as clay."""
    when_very_low: str
    as_low_as: str
    """What a low reading may be, as a noun."""
    low_causes: tuple[Statement, ...]
    high_causes: tuple[Statement, ...]
    unseen: str
    """What a sounding cannot see in the water."""
    water_tests: tuple[str, ...]
    limit: str
    """What resistivity cannot tell apart here."""

    @property
    def test_the_water(self) -> str:
        return (
            f"Have the water tested before anyone drinks it. A sounding cannot see {self.unseen}, and no verdict "
            "says anything about yield, saturation or safety."
        )

    def low_warning(self, value: float) -> str | None:
        """Completes "below"."""
        if value < SALT_OHM_M:
            return f"{ohm_m(SALT_OHM_M)} the layer may {self.when_very_low}"
        return f"{ohm_m(policy.CLAY_OHM_M)} the layer may {self.when_low}" if value < policy.CLAY_OHM_M else None

    def next_steps(self, verdict: Verdict) -> tuple[Statement, ...]:
        return (*_STEPS[verdict], (self.test_the_water,))


_EVERYWHERE = ("iron", "manganese", "lead", "pH", "nitrate", "E. coli")
_CLAY_OR_SALT: Statement = (
    "Clay and salty water both read low, and resistivity alone does not tell them apart ",
    _CLAY_AND_SALT,
    ".",
)
_DRY_SAND: Statement = ("Dry sand or gravel above the water table reads high.",)
_COASTAL = Advice(
    ground=(
        "The ground is loose sand and gravel between beds of clay. The sands hold the water, and a clay above them "
        "helps to protect it. Near the sea and tidal creeks, a sand may hold brackish or salt water."
    ),
    when_low="be clay or hold brackish water",
    when_very_low="hold salt water",
    as_low_as="clay or brackish water",
    low_causes=(_CLAY_OR_SALT, ("Old, weathered oil tends to lower resistivity ", _WEATHERED_OIL, ".")),
    high_causes=(
        _DRY_SAND,
        ("Fresh oil tends to raise resistivity, though it can stay inside ordinary ranges ", _FRESH_OIL, "."),
    ),
    unseen="dissolved hydrocarbons",
    water_tests=("hydrocarbons (BTEX and TPH)", "conductivity", "chloride", *_EVERYWHERE),
    limit="Resistivity alone does not tell clay from salty water, and a sounding cannot see dissolved hydrocarbons.",
)
_INLAND = Advice(
    ground="The ground is loose sand, silt and clay. The sands hold the water, where they lie below the water table.",
    when_low="be clay, which yields little",
    when_very_low="be heavy clay or hold mineralised water, and is seldom a usable aquifer",
    as_low_as="clay",
    low_causes=(("Clay and silt read low, and yield little water.",), ("Water rich in dissolved minerals reads low.",)),
    high_causes=(_DRY_SAND,),
    unseen="germs or dissolved chemicals",
    water_tests=("conductivity", "chloride", "sulphate", "fluoride", *_EVERYWHERE),
    limit="Resistivity alone does not tell clay from mineralised water, or show whether a sand is saturated.",
)
_ADVICE: dict[Terrain | None, Advice] = {
    "coastal sediments": _COASTAL,
    "loose sediments": _INLAND,
    "sedimentary rock": replace(
        _INLAND,
        ground=(
            "The ground is beds of sand or sandstone, and clay or shale. The sands and sandstones hold the water, "
            "where they lie below the water table. Shale yields water only where it is fractured."
        ),
        when_low="be clay or shale, which yields little unless it is fractured",
        as_low_as="clay or shale",
        low_causes=(("Clay and shale read low, and yield little unless they are fractured.",), _INLAND.low_causes[1]),
        high_causes=(("Dry or cemented sandstone reads high, and the water table may lie deep.",),),
        limit="Resistivity alone does not tell shale from mineralised water, or show whether a sandstone is saturated.",
    ),
    "crystalline": Advice(
        ground=(
            "The ground is crystalline rock under an overburden of topsoil and weathered rock. Fresh rock holds almost "
            "no water. A borehole draws on the weathered layer and on fractured rock beneath it, so thick overburden "
            "is favourable, and a clayey one yields little."
        ),
        when_low="be clayey weathered rock, which yields little",
        when_very_low=_INLAND.when_very_low,
        as_low_as="clay",
        low_causes=(
            ("A weathered layer that reads low is clay or sandy clay, and yields little ", _CLAYEY_OVERBURDEN, "."),
        ),
        high_causes=(
            ("Fresh bedrock reads high, and holds water only where it is fractured.",),
            ("Dry laterite or sand in the overburden reads high.",),
        ),
        unseen="germs or dissolved chemicals",
        water_tests=("conductivity", "fluoride", "arsenic", *_EVERYWHERE),
        limit="A sounding shows how thick the overburden is, but can miss a narrow fracture in the rock beneath.",
    ),
    None: replace(
        _COASTAL,
        ground="",
        low_causes=(_CLAY_OR_SALT,),
        high_causes=(("Dry sand or gravel reads high, and so does fresh rock.",),),
        unseen="germs or dissolved chemicals",
        water_tests=("conductivity", "chloride", "fluoride", *_EVERYWHERE, "hydrocarbons near any fuel or spill"),
        limit="Resistivity alone does not tell clay from salty water, and a sounding cannot see what is dissolved.",
    ),
}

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


def advice_for(setting: Setting | None) -> Advice:
    """With the ground unknown, the most cautious."""
    return _ADVICE[terrain_of(setting)]


def advice_at(here: Locality) -> Advice:
    """That of its setting. Salt water is warned of wherever the floor holds, and never where the map rules it out."""
    advice, terrain = advice_for(here.setting), terrain_of(here.setting)
    if here.floor_ohm_m and terrain not in (None, "coastal sediments"):
        tests = tuple(dict.fromkeys([*_COASTAL.water_tests, *advice.water_tests]))
        return replace(_low_as_in(_COASTAL, advice), unseen=_COASTAL.unseen, water_tests=tests)
    if terrain is None and here.mapped and not here.floor_ohm_m:
        return _low_as_in(_INLAND, advice)
    return advice


def _low_as_in(other: Advice, advice: Advice) -> Advice:
    """The advice, with what another says of a low reading."""
    return replace(
        advice,
        when_low=other.when_low,
        when_very_low=other.when_very_low,
        as_low_as=other.as_low_as,
        low_causes=other.low_causes,
        limit=other.limit,
    )
