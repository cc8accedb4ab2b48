"""What the text of a sheet says that its coordinates are on, keeping Minna the town apart from Minna the datum."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from vescheck.earth.position import Datum
from vescheck.earth.projections import Projection
from vescheck.parsing.reference_systems import MINNA, Zone, systems_in, zones_in
from vescheck.wording import quoted

_WORTH_READING = re.compile(
    r"minna|wgs|utm|zon[ea]|belt|epsg|datum|clark|adindan|leigon|manoca|(?:arc|ed|nad) ?\d", re.I
)
_OF_COORDINATES = re.compile(
    r"\b(?:coord\w*|co-ord\w*|gps|positions?|datum|utm|lat|latitude|long?|longitude|eastings?|northings?|projection"
    r"|grid|crs)\b|\d\.\d{3}|\d{6}|°",
    re.I,
)
_SITE_IN_MINNA = re.compile(
    r"\b((?:site|location|town|city|village|community|address|station|place|area|lga|state|client|project)"
    r"(?: name)?\s*[:=|][\s|]*)((?:(?![:=]|\d[.,]\d|\d{4}|°|datum|coord|gps|utm).){0,60}?)"
    r"minna\b(?![ _-]?datum\b(?!\s*[:=])|\s*/\s*utm)",
    re.I,
)
_REGION = re.compile(r"\b(?:middle|central)[ -]?belt\b", re.I)
"""The Middle Belt is a part of the country."""


@dataclass
class StatedSystems:
    datums: set[Datum] = field(default_factory=set)
    projections: set[Zone | Projection] = field(default_factory=set)
    doubts: list[str] = field(default_factory=list)
    """Clauses that say why the datum cannot be taken for granted."""
    bare_minna: str = ""
    """A line that names Minna, apart from any coordinates, and not as the site."""


def stated_systems(rows: Iterable[Iterable[str]]) -> StatedSystems:
    """Reads rows of text cells."""
    found = StatedSystems()
    for cells in _worth_reading(rows):
        shown = " ".join(cells)
        line = _REGION.sub(" ", _SITE_IN_MINNA.sub(r"\1\2", " | ".join(cells)))
        systems = systems_in(line)
        found.datums |= systems.datums
        found.projections |= systems.projections | zones_in(systems.rest)
        found.doubts += [f"{quoted(name)} cannot be converted" for name in systems.unsupported]
        if MINNA.search(systems.rest) and _OF_COORDINATES.search(line):
            found.doubts.append(f"Minna in {quoted(shown)} may be the town or the datum")
        elif MINNA.search(systems.rest):
            found.bare_minna = found.bare_minna or shown
    return found


def _worth_reading(rows: Iterable[Iterable[str]]) -> Iterator[list[str]]:
    for row in rows:
        cells = [cell for cell in row if cell]
        if _WORTH_READING.search(" ".join(cells)):
            yield cells
