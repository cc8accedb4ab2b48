"""What text says that coordinates are on: a datum, a UTM zone, a Nigerian belt or an EPSG code."""

import re
from typing import NamedTuple

from vescheck.earth.position import Datum
from vescheck.earth.projections import (
    EAST_BELT,
    MID_BELT,
    NIGERIAN_ZONES,
    UTM_ZONES,
    WEST_BELT,
    Projection,
    utm_zone,
)

MINNA = re.compile(r"(?<![a-z])minna(?![a-z])", re.I)
"""The word alone, which is also a town."""
MINNA_DATUM = re.compile(
    r"\bminna[ _-]?datum\b(?!\s*[:=])|\bdatum(?: used| is| of)?[\s:=(|-]*minna\b|\b(?:gcs|d)_minna\b"
    r"|\bminna(?=\s*/\s*(?:utm|nigeria \w+ belt))|(?:^|(?<=[(:|]))\s*minna(?=[ _]utm)",
    re.I,
)
"""The word where it can only be the datum."""
BELT = r"(?:nigerian?[ _])?(?:west|mid|middle|central|east)(?:ern)?[ _-]?belt"
EPSG = r"epsg[ :=]{0,3}\d{4,6}"

_BELT, _EPSG = re.compile(rf"(?<![a-z]){BELT}\b", re.I), re.compile(rf"\b{EPSG}\b", re.I)
_BELTS = {"west": WEST_BELT, "mid": MID_BELT, "central": MID_BELT, "east": EAST_BELT}
_WGS_84 = re.compile(r"WGS[\s_-]*(?:19)?84(?!\d{2})", re.I)
_UNKNOWN_DATUM = re.compile(r"\bdatum\W*(?:unknown|not known)\b|\bunknown datum\b", re.I)
_CLARKE = re.compile(r"\bclarke?\W*1880\b(?:\W*(?:rgs|mod(?:ified)?)\b)?", re.I)
_OTHER_DATUM = re.compile(
    r"\b(?:adindan|arc ?19[56]0|ed ?50|nad ?27|wgs[ -]?72|osgb ?(?:19)?36|leigon|manoca|accra datum)\b", re.I
)
_ZONE = r"(\d{1,2})(?:\.0)?[ _-]?(north|south|[c-hj-np-x])?"
_ZONE_ALONE = re.compile(rf"(?:utm)?[\s:_-]*(?:zon[ea]|z)?[\s:_-]*{_ZONE}", re.I)
_ZONE_IN_TEXT = re.compile(rf"(?<![a-z])(utm[\s:=|_,(-]*(?:zon[ea])?|zon[ea])[\s:=|_-]*{_ZONE}(?![a-z\d]|\.\d)", re.I)
_CODES: dict[int, tuple[Datum, Projection | None]] = {
    4326: ("WGS 84", None),
    4263: ("Minna", None),
    26331: ("Minna", utm_zone(31)),
    26332: ("Minna", utm_zone(32)),
    26391: ("Minna", WEST_BELT),
    26392: ("Minna", MID_BELT),
    26393: ("Minna", EAST_BELT),
    **{32600 + zone: ("WGS 84", utm_zone(zone)) for zone in UTM_ZONES},
    **{32700 + zone: ("WGS 84", utm_zone(zone, southern=True)) for zone in UTM_ZONES},
}


class Zone(NamedTuple):
    """A UTM zone as it was written, which may leave its hemisphere open."""

    number: int
    letter: str = ""
    """In capitals: a latitude band, N, NORTH, SOUTH or nothing."""

    def __str__(self) -> str:
        return f"zone {self.number}{self.letter if len(self.letter) < 2 else ' ' + self.letter.lower()}"


class Systems(NamedTuple):
    """The datums and projections that some text names."""

    datums: frozenset[Datum]
    projections: frozenset[Projection]
    unsupported: tuple[str, ...]
    """Any other datum or EPSG code, as written."""
    rest: str
    """The text without all of these. A bare "Minna" stays in it, and so does a UTM zone."""


def systems_in(text: str) -> Systems:
    datums: set[Datum] = set()
    projections = {belt for name in _BELT.findall(text) for word, belt in _BELTS.items() if word in name.lower()}
    unsupported = _OTHER_DATUM.findall(text)
    for written in _EPSG.findall(text):
        code = int(re.sub(r"\D", "", written))
        if code not in _CODES:
            unsupported.append(written)
            continue
        datum, projection = _CODES[code]
        datums.add(datum)
        if projection:
            projections.add(projection)
    named: dict[Datum, re.Pattern[str]] = {"Minna": MINNA_DATUM, "WGS 84": _WGS_84, "unknown": _UNKNOWN_DATUM}
    datums |= {datum for datum, pattern in named.items() if pattern.search(text)}
    on_minna = "Minna" in datums or MINNA.search(text) or any(projection.is_belt for projection in projections)
    if not on_minna:  # Minna's ellipsoid is also that of many other datums.
        unsupported += _CLARKE.findall(text)
    for pattern in (*named.values(), _BELT, _EPSG, _CLARKE):
        text = pattern.sub(" ", text)
    return Systems(frozenset(datums), frozenset(projections), tuple(unsupported), text)


def zone_of(text: str) -> Zone | None:
    """The zone that a cell or an answer holds, as in `32N` or `UTM zone 32`, whatever datum it also names."""
    rest = MINNA.sub(" ", systems_in(text).rest).strip(" ,;/()_-")
    found = _ZONE_ALONE.fullmatch(rest)
    return Zone(int(found[1]), (found[2] or "").upper()) if found else None


def zones_in(text: str) -> set[Zone]:
    """The UTM zones that running text names. "Wuse Zone 4" is a district, so only Nigeria's need no "UTM"."""
    return {
        Zone(int(number), letter.upper())
        for word, number, letter in _ZONE_IN_TEXT.findall(text)
        if word.lower().startswith("utm") or int(number) in NIGERIAN_ZONES
    }
