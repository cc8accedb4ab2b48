"""Eastings and northings as people write them, in a UTM zone or a Nigerian belt."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from typing import Literal, NamedTuple

from vescheck.earth import geodesy
from vescheck.earth.position import Datum, Location, Position, projected_location
from vescheck.earth.projections import NIGERIAN_ZONES, PROJECTIONS, UTM_ZONES, Projection, utm_zone
from vescheck.errors import InputError
from vescheck.parsing.numbers import read_number
from vescheck.parsing.reference_systems import BELT, EPSG, Zone
from vescheck.wording import quoted

Axis = Literal["easting", "northing"]

_LABELS: dict[str, Axis] = {
    **dict.fromkeys(("E", "ME", "X", "EAST", "EASTING", "EASTINGS", "LON", "LONG", "LNG", "LONGITUDE"), "easting"),
    **dict.fromkeys(("N", "MN", "Y", "NORTH", "NORTHING", "NORTHINGS", "LAT", "LATITUDE"), "northing"),
}
_BANDS = "CDEFGHJKLMNPQRSTUVWX"
"""UTM's latitude bands, 8° each, from 80° S."""
_ZONE_LETTERS = frozenset({*_BANDS, "NORTH", "SOUTH"})
_ZONE_WORDS = ("ZONE", "ZONA", "UTM", "UTMZONE")
_NOT_METRES = re.compile(r"(?<!\w)[-−]\d{4}|(?:\d{4}|\d[,' ]\d{3})(?:\.\d+)?\s*(?:ft|feet)", re.I)
_EITHER_WAY = "the figures could be either way round. Put E after the easting and N after the northing"
_EXAMPLE = "32N 319770 E 517050 N"


class Ambiguous(InputError):
    """The text leaves the hemisphere, or the order of the figures, open."""


class _Token(NamedTuple):
    text: str
    before: str
    """The spaces and punctuation that part it from the previous token."""
    metres: float | None = None


class _Pair(NamedTuple):
    easting: float
    northing: float
    labels: int
    """How many of the two were labelled."""


def running_text_patterns() -> tuple[str, ...]:
    """Find eastings and northings in lower-case running text: labelled, or with their zone, or a bare pair."""
    zone = r"(?:utm[ ,]*)?(?:zone[ :=]*)?(?<![\d.,])\d\d ?(?:north|south|[c-x])?"
    named_zone = r"(?:(?:utm[ ,]*)?zone[ :=]*|utm )\d\d ?(?:north|south|[c-x])?|\d\d[np]"
    grid = rf"(?:{BELT}|{EPSG})"
    figure = r"(?:\d{5,7}|(?:\d,)?\d{2,3},\d{3}|(?:\d )?\d{3} \d{3})(?:\.\d+)?(?!\d)"
    label, gap = r"(?:eastings?|northings?|east|north|[enxy])", r"(?:[ ,;/]+(?:and )?)"
    labelled = (
        rf"\b{label}[ :=]*{figure}(?: ?m[en]?\b)?{gap}{label}[ :=]*{figure}(?: ?m[en]?\b)?",
        rf"{figure} ?(?:m ?)?{label}{gap}{figure} ?(?:m ?)?{label}\b",
    )
    bare = (
        r"(?:e(?:asting)?[ :=]*)?\d{6}(?:\.\d+)?(?: ?m?e\b)?[ ,;]+"
        r"(?:n(?:orthing)?[ :=]*)?\d{6,7}(?:\.\d+)?(?: ?m?n\b)?"
    )
    before, after = rf"\b(?:{grid}|{zone})[ ,:]+", rf"[ ,(]+(?:in |on )?(?:the )?(?:{grid}|{named_zone})\b"
    return (
        rf"(?:{before})?(?:{labelled[0]}|{labelled[1]}|{bare})(?:{after})?",
        rf"\b(?:{grid}|{named_zone})[ ,:]+{figure}{gap}{figure}",
        rf"{figure}{gap}{figure}{after}",
    )


def has_two_figures(text: str) -> bool:
    """Whether text holds two numbers large enough for an easting and a northing, however they are grouped."""
    return _count_figures(_tokens(text.upper(), short=False)) == 2


def metres_in(cell: str, axis: Axis) -> float | None:
    """A cell's easting or northing, which may carry its own letter. `745,120` and `745.120` group thousands."""
    letter = axis[0]
    found = read_number(re.sub(rf"^{letter}[ :]*|(?<=[\dm ]){letter}$", "", cell.strip(), flags=re.I).strip())
    if found is None or (found.unit and (found.unit.quantity, found.unit.factor) != ("length", 1)):
        return None
    return max(float(found.point), float(found.comma), key=abs)


def figures_in(text: str) -> tuple[Zone | None, float, float]:
    """The zone, if any, easting and northing of text that `has_two_figures`, where a sheet may give the zone elsewhere.

    Raises `InputError`, with a clause, unless labels or a full UTM reference show which figure is which.
    """
    tokens = _tokens(text.upper(), short=False)
    at = _zone_index(tokens)
    if at is not None:
        location = _in_zone(tokens, at, "WGS 84", None)
        projection = PROJECTIONS[location.projection]
        metres = geodesy.project(location.latitude, location.longitude, projection.epsg, geodesy.WGS_84)
        zone = Zone(int(tokens[at].text), "NORTH" if projection == utm_zone(int(tokens[at].text)) else "SOUTH")
        return zone, round(metres[0], 3), round(metres[1], 3)
    pairs = _pairs(tokens)
    if len(pairs) != 1:
        raise Ambiguous(_EITHER_WAY)
    return None, pairs[0].easting, pairs[0].northing


def location_on(where: Zone | Projection, easting_m: float, northing_m: float, datum: Datum) -> Location:
    """Raises `Ambiguous`, or `InputError` if there is no such point. Either holds a clause, not a sentence."""
    if isinstance(where, Projection):
        return projected_location(easting_m, northing_m, where, datum)
    number, letter = where
    if number not in UTM_ZONES:
        raise InputError("the zone must be between 1 and 60")
    unclear = Ambiguous(f"the hemisphere is unclear. Write the zone as {number} north or {number} south")
    if letter == "S" or (not letter and number not in NIGERIAN_ZONES):
        raise unclear
    southern = letter == "SOUTH" or "C" <= letter < "N"
    location = projected_location(easting_m, northing_m, utm_zone(number, southern=southern), datum)
    if not letter and not _is_near_nigeria(location):
        raise unclear
    if len(letter) == 1 and letter != "N":
        middle = -76 + 8 * _BANDS.index(letter)
        if abs(location.latitude - middle) > 12:  # One band's slip still shows the hemisphere.
            raise InputError(f"the northing does not lie in latitude band {letter}")
    return location


def parse_eastings(text: str, projection: Projection | None, datum: Datum, typed: str) -> Location:
    """`text` is `typed` without the words that gave `projection` and `datum`. Raises `InputError`."""
    tokens = _tokens(text.upper(), short=bool(projection and projection.is_belt))
    if _count_figures(tokens) != 2:
        raise InputError(f"{quoted(typed)} is not a position. Give the zone, easting and northing, as in {_EXAMPLE}.")
    if _NOT_METRES.search(text):
        raise InputError(f"In {quoted(typed)}, the easting and northing must be in metres, with no minus sign.")
    at = _zone_index(tokens)
    if at is None and projection is None:
        raise InputError(
            "An easting and northing needs its zone or belt, as in 32N 319770 517050. Nigeria spans UTM zones 31N to "
            "33N, and the West, Mid and East Belts."
        )
    try:
        if at is None:
            assert projection is not None
            return _settled(projection, _pairs(tokens), datum)
        return _in_zone(tokens, at, datum, projection)
    except Ambiguous as error:
        raise InputError(f"In {quoted(typed)} {error}.") from error
    except InputError as error:
        kind = f"position in {projection.name}" if projection else "UTM position"
        raise InputError(f"{quoted(typed)} is not a {kind}: {error}.") from error


def _count_figures(tokens: Sequence[_Token]) -> int:
    return sum(token.metres is not None for token in tokens)


def _tokens(text: str, *, short: bool) -> list[_Token]:
    """Words and numbers. With `short`, `75,300` is one number; in UTM the 75 would be a zone."""
    with_point, with_comma = _split(text, ".", short), _split(text, ",", short)
    comma_figures = [token.text for token in with_comma if token.metres is not None]
    if len(comma_figures) != 2:
        return with_point
    point_fails = _count_figures(with_point) != 2
    return with_comma if point_fails or all("," in figure for figure in comma_figures) else with_point


def _split(text: str, decimal_mark: str, short: bool) -> list[_Token]:
    grouping = ",'’ " if decimal_mark == "." else ".'’ "
    decimals = r"\.\d+" if decimal_mark == "." else r",\d{1,4}(?!\d)"
    grouped = rf"\d[{grouping}]\d{{3}}[{grouping}]\d{{3}}|\d{{{2 if short else 3},3}}[{grouping}]\d{{3}}"
    figure = rf"(?:(?:{grouped})(?!\d)|\d{{4,8}}(?!\d))(?:{decimals})?"
    text = re.sub(r"\s", " ", text)
    tokens, end = [], 0
    for found in re.finditer(rf"({figure})|\d+(?:\.\d+)?|[A-Z]+", text):
        metres = None
        if found[1]:
            metres = float(re.sub(f"[{grouping}]", "", found[1]).replace(",", "."))
        tokens.append(_Token(found[0], text[end : found.start()], metres))
        end = found.end()
    return tokens


def _zone_index(tokens: Sequence[_Token]) -> int | None:
    """A zone follows its name, or has a letter, or comes first. Any other small number may be a height."""
    words = ["", *(token.text for token in tokens), ""]
    small = [at for at, token in enumerate(tokens) if len(token.text) <= 2 and token.text.isdecimal()]
    named = [at for at in small if words[at] in _ZONE_WORDS]
    lettered = [at for at in small if words[at + 2] in _ZONE_LETTERS]
    return next(iter(named + lettered + [at for at in small if at == 0]), None)


def _in_zone(tokens: Sequence[_Token], at: int, datum: Datum, coded: Projection | None) -> Location:
    """The letter after a zone's number may be the zone's own, or the label of the figure that follows."""
    zone = Zone(int(tokens[at].text))
    letter = tokens[at + 1] if at + 1 < len(tokens) else _Token("", "")
    if letter.text not in _ZONE_LETTERS:
        return _agreeing(zone, _pairs(tokens), datum, coded)
    lettered, as_zone = zone._replace(letter=letter.text), _pairs([*tokens[: at + 1], *tokens[at + 2 :]])
    as_label = [pair for pair in _pairs(tokens) if pair.labels == 2 and pair.easting < 1_000_000]
    after = tokens[at + 2].before if at + 2 < len(tokens) else " "
    held_by_zone = re.search("[,;]", after) or (letter.text == "N" and after and not letter.before)
    if not as_label or held_by_zone or letter.text not in _LABELS:
        return _agreeing(lettered, as_zone, datum, coded)
    if not as_zone or not _exists(lettered, as_zone[0], datum):
        return _agreeing(zone, as_label, datum, coded)
    other = _agreeing(lettered, as_zone, datum, coded)
    if [pair[:2] for pair in as_zone] == [as_label[0][:2]]:
        return other
    held_by_figure = not after or re.search("[:=]", after) or re.search("[,;]", letter.before)
    if _is_near_nigeria(other) and not held_by_figure:
        raise Ambiguous(f"{letter.text} may belong to the zone or to the figure after it. Write it as {_EXAMPLE}")
    return _agreeing(zone, as_label, datum, coded)


def _agreeing(zone: Zone, pairs: Sequence[_Pair], datum: Datum, coded: Projection | None) -> Location:
    """The location in a zone, which must be the projection that a belt's name or an EPSG code gave, if any did."""
    if coded and not zone.letter and coded in (utm_zone(zone.number), utm_zone(zone.number, southern=True)):
        return _settled(coded, pairs, datum)
    location = _settled(zone, pairs, datum)
    if coded and location.projection != coded.name:
        raise InputError(f"it also names {zone}")
    return location


def _pairs(tokens: Sequence[_Token]) -> list[_Pair]:
    """Every way in which the labels fit the two figures, with the easting-first one first."""
    tokens = [token for token in tokens if token.text not in ("M", "METRES", "METERS")]
    first, second = (at for at, token in enumerate(tokens) if token.metres is not None)
    labels = [at for at, token in enumerate(tokens) if token.text in _LABELS]
    reach = {at: figures for at in labels if (figures := list(_figures_beside(tokens, at)))}
    fitting: dict[bool, int] = {}
    for owners in product(*reach.values()):
        easting_first = {
            (_LABELS[tokens[at].text] == "easting") == (owner == first) for at, owner in zip(reach, owners, strict=True)
        }
        repeats = len({(tokens[at].text, owner) for at, owner in zip(reach, owners, strict=True)}) < len(owners)
        if len(easting_first) < 2 and not repeats:
            for order in easting_first or (True, False):
                fitting[order] = max(fitting.get(order, 0), len(set(owners)))
    one, other = tokens[first].metres or 0, tokens[second].metres or 0
    pairs = [_Pair(one, other, fitting[True])] if True in fitting else []
    pairs += [_Pair(other, one, fitting[False])] if False in fitting else []
    return [pair for pair in pairs if pair.labels == max(fitting.values())]


def _figures_beside(tokens: Sequence[_Token], at: int) -> Iterator[int]:
    """The figures that a label may belong to. Between two, it goes with the one that it is written closer to."""
    before = at - 1 if at and tokens[at - 1].metres is not None else None
    after = at + 1 if at + 1 < len(tokens) and tokens[at + 1].metres is not None else None
    if before is None or after is None:
        yield from (figure for figure in (before, after) if figure is not None)
        return
    back, forward = _distance(tokens[at].before), _distance(tokens[after].before)
    if tokens[at].text in ("ME", "MN") or back <= forward:
        yield before
    if tokens[at].text not in ("ME", "MN") and forward <= back:
        yield after


def _distance(gap: str) -> int:
    if re.search(r"[,;/]", gap):
        return 2
    return 0 if not gap or re.search("[:=]", gap) else 1


def _settled(where: Zone | Projection, pairs: Sequence[_Pair], datum: Datum) -> Location:
    """The one location that these readings of the figures allow.

    A full UTM reference has its easting first, by that system's own rule. Nothing else fixes the order.
    """
    if not pairs:
        raise InputError("its labels do not give one easting and one northing")
    if len(pairs) == 1 or pairs[0][:2] == pairs[1][:2]:
        return location_on(where, *pairs[0][:2], datum)
    is_belt = isinstance(where, Projection) and where.is_belt
    is_full = bool(where.letter) if isinstance(where, Zone) else not is_belt
    if not is_belt and pairs[0].easting >= 1_000_000 > pairs[1].easting:
        return location_on(where, *pairs[1][:2], datum)
    if is_full:
        return location_on(where, *pairs[0][:2], datum)
    turned = None
    with suppress(InputError):
        turned = location_on(where, *pairs[1][:2], datum)
    if turned is None:
        return location_on(where, *pairs[0][:2], datum)
    if is_belt and not _exists(where, pairs[0], datum):
        return turned
    raise Ambiguous(_EITHER_WAY)


def _exists(where: Zone | Projection, pair: _Pair, datum: Datum) -> bool:
    try:
        location_on(where, pair.easting, pair.northing, datum)
    except InputError:
        return False
    return True


def _is_near_nigeria(location: Location) -> bool:
    return Position(location.latitude, location.longitude).is_near_nigeria
