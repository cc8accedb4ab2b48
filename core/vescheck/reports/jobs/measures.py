"""The figures by which a job's points are compared. Every table, map and data file takes them from here."""

from collections.abc import Callable
from typing import NamedTuple

from vescheck.jobs.candidates import Candidate
from vescheck.jobs.profile import Profile
from vescheck.wording import OHM_M, measured, number

UNKNOWN = "–"


class Measure(NamedTuple):
    key: str
    """Its name in a data file."""
    name: str
    short_name: str
    """For the head of a narrow column."""
    unit: str
    of_profile: Callable[[Profile], float | None]
    in_words: Callable[[float], str] = measured
    follows_the_aquifer: bool = True
    """Whether it is only a suggestion while the aquifer is."""

    @property
    def title(self) -> str:
        return f"{self.name} ({self.unit})"

    def value(self, candidate: Candidate) -> float | None:
        return self.of_profile(candidate.profile) if candidate.profile else None

    def text(self, candidate: Candidate) -> str:
        value = self.value(candidate)
        return UNKNOWN if value is None else self.in_words(value)


MISFIT = Measure(
    "rms_percent", "Misfit", "Misfit", "%", lambda one: one.rms_percent, "{:.1f}".format, follows_the_aquifer=False
)
RESISTIVITY = Measure(
    "aquifer_resistivity_ohm_m",
    "Aquifer resistivity",
    "Aquifer",
    OHM_M,
    lambda one: one.aquifer.resistivity_ohm_m if one.aquifer else None,
)
TOP = Measure(
    "aquifer_top_m", "Depth to the aquifer", "Top", "m", lambda one: one.aquifer.top_m if one.aquifer else None
)
THICKNESS = Measure(
    "aquifer_thickness_m",
    "Aquifer thickness",
    "Thickness",
    "m",
    lambda one: one.aquifer.thickness_m if one.aquifer else None,
)
OVERBURDEN = Measure("overburden_m", "Overburden", "Overburden", "m", lambda one: one.overburden_m)
CONDUCTANCE = Measure(
    "cover_conductance_siemens",
    "Conductance of the cover, S",
    "S",
    "siemens",
    lambda one: above.dar_zarrouk.conductance_siemens if (above := one.cover) else None,
    lambda value: number(value, 2),
)
TRANSVERSE_RESISTANCE = Measure(
    "aquifer_transverse_resistance_ohm_m2",
    "Transverse resistance of the aquifer, T",
    "T",
    f"{OHM_M}²",
    lambda one: one.transverse_resistance_ohm_m2,
)
MEASURES = (MISFIT, RESISTIVITY, TOP, THICKNESS, OVERBURDEN, CONDUCTANCE, TRANSVERSE_RESISTANCE)
