"""What a heading probably means when not every word of it is known: a qualifier, a misspelling, another language."""

import re
from functools import lru_cache

from rapidfuzz import fuzz, process

from vescheck.files.sheets.headings import QUANTITIES, UNKNOWN, Column, column_of
from vescheck.parsing.units import Unit, spelled, unit_named, unit_of

_NAMES = {
    **dict.fromkeys(("resistivity", "resistivite", "resistividad", "rho", "rhoa"), "resistivity"),
    **dict.fromkeys(("resistance", "resistencia"), "resistance"),
    **dict.fromkeys(("thickness", "epaisseur", "espesor"), "thickness"),
    **dict.fromkeys(("depths", "profondeur", "profundidad"), "z"),
}
_ALIKE_PERCENT = 86
_HALF_SPACING = re.compile(r"(?<![a-z])(ab|mn)\s*/\s*2(?!\d)", re.I)
_ANOTHER_QUANTITY = re.compile(r"log|ln|err\w*|dev\w*|std|sd|cum\w*|invers\w*|ratio|contact|percent|.*\d.*")
"""A word that makes a logarithm, an error, a running total or a multiple of what the heading names."""


@lru_cache(maxsize=4096)
def likely_column(heading: str) -> Column:
    """Goes by a unit that only one quantity has, or by one word that names a quantity."""
    if (column := column_of(heading)) is not UNKNOWN or len(heading) > 100:
        return column
    words, unit = spelled(_HALF_SPACING.sub(" ", heading)), _unit_in(heading)
    if any(map(_ANOTHER_QUANTITY.fullmatch, words)):
        return UNKNOWN
    roles = {f"{name.lower()}2" for name in _HALF_SPACING.findall(heading)}
    for word in words:
        if alike := process.extractOne(word, list(_NAMES), scorer=fuzz.ratio, score_cutoff=_ALIKE_PERCENT):
            roles.add(_NAMES[alike[0]])
    if unit and unit.quantity == "resistivity":
        roles = roles - {"resistance"} | {"resistivity"}
    if len(roles) != 1:
        return UNKNOWN
    [role] = roles
    return UNKNOWN if unit and unit.quantity != QUANTITIES[role] else Column(role, unit, inferred=True)


def _unit_in(heading: str) -> Unit | None:
    """In brackets, or as the last words."""
    words = spelled(heading)
    bracketed = map(unit_of, re.findall(r"[(\[]([^()\[\]]*)", heading))
    trailing = (unit_named("".join(words[-size:])) for size in (3, 2, 1) if len(words) > size)
    units = [unit for unit in (*bracketed, *trailing) if unit]
    return next((unit for unit in units if unit.quantity != "current"), None)  # A last "a" is for "apparent".
