"""What a layer is made of."""

import math
import re
from dataclasses import dataclass
from typing import Literal, NamedTuple

from vescheck.earth.setting import Terrain
from vescheck.wording import words

Material = Literal[
    "topsoil",
    "laterite",
    "peat",
    "saline",
    "clay",
    "shale",
    "silt",
    "clayey sand",
    "sand",
    "coarse sand",
    "gravel",
    "sandstone",
    "limestone",
    "clayey weathered rock",
    "weathered rock",
    "fractured rock",
    "fresh rock",
    "other",
]
"""The kinds of ground that a drawing tells apart."""

_ROCK = r"bed ?rock|basement|granit\w*|gneiss|schist|migmatite|quartzite|charnockite|basalt|dolerite|rock"
_NAMED: tuple[tuple[str, Material], ...] = (
    (r"top ?soil|soil|humus|loam", "topsoil"),
    (r"laterite|ironstone|hardpan|duricrust", "laterite"),
    (r"peat|lignite|coal", "peat"),
    (r"clays?|mud|kaolin", "clay"),
    (r"shales?|mudstones?|claystones?", "shale"),
    (r"silts?|siltstones?", "silt"),
    (r"sands?", "sand"),
    (r"gravels?|pebbles?|conglomerate", "gravel"),
    (r"sandstones?", "sandstone"),
    (r"limestones?|marl|marble|chalk", "limestone"),
    (r"saprolite|regolith|weathered (?:layer|zone)", "weathered rock"),
    (r"saprock|fractures?|fractured (?:layer|zone)", "fractured rock"),
    (_ROCK, "fresh rock"),
)
"""The first of these nouns in a description is what it is made of."""
_QUALIFIED: dict[Material, tuple[tuple[str, Material], ...]] = {
    "clay": (("saline|salty", "saline"), ("sandy|silty", "silt")),
    "sand": (("saline|salty", "saline"), ("clayey|silty", "clayey sand"), ("coarse|gravelly", "coarse sand")),
    "weathered rock": (("clayey", "clayey weathered rock"),),
    "fresh rock": (
        ("clayey", "clayey weathered rock"),
        ("fractured|fissured|jointed", "fractured rock"),
        ("weathered|decomposed", "weathered rock"),
    ),
    "other": (("lateritic", "laterite"), ("clayey", "clay"), ("silty", "silt"), ("sandy", "sand")),
}
"""What the first of these adjectives that a description has makes of its noun."""


@dataclass(frozen=True, slots=True)
class Lithology:
    name: str
    """In its source's own words."""

    def __str__(self) -> str:
        return self.name

    @property
    def material(self) -> Material:
        """Read from its words: `clay with sand lenses` is clay. `other` if none of them is known."""
        text = " ".join(words(re.split(r"(?i)\b(?:with|over|under|above|below)\b", self.name)[0]))
        nouns = [(found.start(), kind) for noun, kind in _NAMED if (found := re.search(rf"\b(?:{noun})\b", text))]
        noun: Material = min(nouns)[1] if nouns else "other"
        qualified = (kind for adjective, kind in _QUALIFIED.get(noun, ()) if re.search(rf"\b(?:{adjective})\b", text))
        return next(qualified, noun)


def described_as(text: str | None) -> Lithology | None:
    """The lithology that a table or a record names, or None if it names none."""
    return Lithology(text) if text else None


class LithologyClass(NamedTuple):
    below_ohm_m: float
    lithology: Lithology


def _classes(*classes: tuple[float, str]) -> tuple[LithologyClass, ...]:
    return tuple(LithologyClass(below, Lithology(name)) for below, name in classes)


TOPSOIL = Lithology("topsoil")
BEDROCK = Lithology("fresh bedrock")
WEAK_BEDROCK = Lithology("bedrock, perhaps fractured")
FRACTURED_ROCK = Lithology("weathered or fractured rock")
DEEP_FRACTURES = Lithology("fractured rock")
FRESH_ROCK_OHM_M = 1000.0
_SANDS = (
    (150, "clayey or fine sand"),
    (1000, "sand"),
    (3500, "coarse or gravelly sand"),
    (math.inf, "gravel or dry sand"),
)

CLASSES: dict[Terrain, tuple[LithologyClass, ...]] = {
    "coastal sediments": _classes((10, "saline clay or sand"), (60, "clay or brackish sand"), *_SANDS),
    "loose sediments": _classes((30, "clay"), (60, "sandy clay or silt"), *_SANDS),
    "sedimentary rock": _classes(
        (60, "clay or shale"),
        (150, "siltstone or clayey sand"),
        (5000, "sand or sandstone"),
        (math.inf, "dry or cemented sandstone"),
    ),
    "crystalline": _classes(
        (150, "clayey weathered rock"), (FRESH_ROCK_OHM_M, "weathered rock"), (math.inf, "laterite")
    ),
}
"""The product's own classes, from the lowest up. Those for crystalline ground are for the overburden.

Real materials overlap and published tables disagree, so a lithology from resistivity is only ever a suggestion.
"""
OVERBURDEN = _classes(
    (150, "clayey overburden"), (FRESH_ROCK_OHM_M, "sandy or lateritic overburden"), (math.inf, "laterite")
)
"""For what lies between the topsoil and the weathered layer."""


def lithologies_of(terrain: Terrain | None) -> list[Lithology]:
    """All that may be suggested in a terrain or, with none, anywhere."""
    found = [TOPSOIL, *(one.lithology for key, each in CLASSES.items() if terrain in (key, None) for one in each)]
    if terrain in ("crystalline", None):
        found += [*(one.lithology for one in OVERBURDEN), FRACTURED_ROCK, DEEP_FRACTURES, WEAK_BEDROCK, BEDROCK]
    return list(dict.fromkeys(found))


def classed(resistivity_ohm_m: float, classes: tuple[LithologyClass, ...]) -> Lithology:
    return next(one.lithology for one in classes if resistivity_ohm_m < one.below_ohm_m)
