"""What is written around a table: the station's name, position and misfit, the array, the caption."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from vescheck.files.sheets.cells import is_nothing, number_in
from vescheck.files.sheets.headings import STATION_LABEL, column_of, without_systems
from vescheck.parsing.eastings import Axis, has_two_figures, metres_in, running_text_patterns
from vescheck.parsing.positions import is_angle
from vescheck.wording import folded

Details = dict[str, str]
"""Text by role, and under `title` the last line that stands alone."""

POSITION_ROLES = frozenset({"latitude", "longitude", "easting", "northing", "position"})
SITE_ROLES = POSITION_ROLES | {"zone", "datum", "elevation"}
_KEYS = SITE_ROLES | {"station", "place", "rms", "curve", "array", "page"}
_OTHER_LABEL = re.compile(
    r"(?:field)?(?:client|cliente|projec?t|proyecto|time|supervisor|weather|state|lga|district|region)(?:name)?"
)
_FIELD_LABEL = re.compile(
    r"(?:field|nameof)?(?:"
    r"(?P<date>(?:survey|sounding|test)?date(?:of(?:survey|sounding|test)|surveyed|measured)?|fecha)"
    r"|(?P<operator>operat(?:ors?|eur)|operador|observers?|surveyors?|(?:survey|observ|measur|record|operat)edby)"
    r"|(?P<instrument>(?:instrument|equipment)(?:used|type|model)?|appareil|equipo)"
    r"|(?P<azimuth>(?:line|array|spread|traverse)?(?:azimuth?|bearing|orientation)(?:deg|degrees)?)"
    r")(?:name)?"
)
_ASSIGNMENT = re.compile(r"\s*[:=]\s*")
_TIME_OF_DAY = re.compile(r"(?:(?<=\d)T|\s)\d\d?:\d\d(?::\d\d)?(?:\s?[ap]\.?m\b\.?)?", re.I)
"""Its colon assigns nothing."""
_PARTS = re.compile(r"[;\n]|,\s|\s{2,}")
_CAPTION = re.compile(r"(?:table|tableau|tabla)\s*\d+(?:\.\d+)?[a-z]?\b", re.I)
_BARE_FIGURE = re.compile(r"(lat\w*|lon\w*|eastings?|northings?|elev\w*|rms(?: error)?)\.?\s+([\d-].*)", re.I)
_ARRAYS = {
    "schlumberger": re.compile("s[ch]+l[uo]mb"),
    "wenner": re.compile("wenner"),
    "dipole": re.compile("dipol[eo]?dipol|pol[eo]dipol|polepole"),
}
_LETTERED_AXIS = re.compile(r"(?:coord\w*)?(?:(?P<easting>x|m?e)|(?P<northing>y|m?n))(?:coord\w*)?(?:m|metres|meters)?")
_LEAST_LETTERED_M = 20_000
"""A smaller figure after a lone letter is a thickness, a count or a distance on the site."""
_EASTINGS = re.compile("|".join(running_text_patterns()))
_SHOWS_EASTINGS = re.compile(r"east|north|zone|utm|belt|epsg|\d ?m?[en]\b|\b[enxy][ :=]*\d")


def details_in(rows: Iterable[Sequence[str]]) -> Details:
    found: Details = {}
    for cells in _labels_first(list(rows)):
        stated = stated_in(cells)
        if len(cells) == 1 and (caption := _CAPTION.match(cells[0])):
            found["table"] = caption[0]
        elif len(cells) == 1 and not stated and not number_in(cells[0]):
            found["title"] = cells[0].lstrip("# ").rstrip(":")
        if "station" not in stated and len(labels := STATION_LABEL.findall(" ; ".join(cells))) == 1:
            whole = len(cells) == 1 and len(cells[0]) <= 40 and cells[0].startswith(labels[0]) and not stated
            found["label"] = found.get("title", labels[0]) if whole else labels[0]
        found |= _with_eastings(stated, cells)
    if label := found.pop("label", None):
        found.setdefault("station", label)
    return found


def axis_of(label: str, value: str) -> Axis | None:
    """What a lone X, Y, E or N stands for, if the figure with it is large enough for a coordinate."""
    letter = _LETTERED_AXIS.fullmatch(folded(without_systems(label[:100])))
    if letter is None:
        return None
    axis: Axis = "easting" if letter["easting"] else "northing"
    return axis if (metres_in(value.strip(" ,;"), axis) or 0) >= _LEAST_LETTERED_M else None


def _with_eastings(stated: Details, cells: Sequence[str]) -> Details:
    """A row's details, with an easting and northing that run on in words or over several cells as its position."""
    apart = all(metres_in(stated.get(axis, ""), axis) is not None for axis in ("easting", "northing"))
    if apart or has_two_figures(stated.get("position", "")):
        return stated
    written = _EASTINGS.search(", ".join(cells)[:500].lower())
    if not written or not ("position" in stated or _SHOWS_EASTINGS.search(written[0])):
        return stated
    others = {role: text for role, text in stated.items() if role not in ("easting", "northing")}
    return others | {"position": written[0].upper()}


def without_time(text: str) -> str:
    return _TIME_OF_DAY.sub("", text)


def field_label(cell: str) -> str | None:
    """`date`, `operator`, `instrument` or `azimuth`, if the cell is a label for one."""
    found = _FIELD_LABEL.fullmatch(folded(cell[:100]))
    return found.lastgroup if found else None


def labelled_values(rows: Sequence[Sequence[str]]) -> Iterator[tuple[str, str]]:
    """Every `Label: value` within a cell, and every known label with what is in the next filled cell."""
    for cells in _labels_first(rows):
        for cell, following in pairwise([*cells, ""]):
            if _ASSIGNMENT.search((timeless := without_time(cell)).rstrip(":= ")):
                yield from _assignments(timeless)
            elif _is_label(cell) and not (following.endswith(":") or _is_label(following.partition(":")[0])):
                yield cell, following


def _is_label(cell: str) -> bool:
    return column_of(cell).role in _KEYS or bool(field_label(cell) or _OTHER_LABEL.fullmatch(folded(cell)))


def _are_values(cells: Sequence[str]) -> bool:
    return len(cells) > 1 and not any(_is_label(cell) or cell.endswith(":") for cell in cells)


def _labels_first(rows: Sequence[Sequence[str]]) -> Iterator[list[str]]:
    """Each row's filled cells with every label before its value, also where labels stand above or to the right."""
    filled = [[cell for cell in row if cell] for row in rows]
    ends = ((cells[0], cells[-1]) for cells in filled if len(cells) > 1 and not cells[-1].endswith(":"))
    mirrored = sum(_is_label(last) - _is_label(first) for first, last in ends) > 0
    labels: Sequence[str] = ()
    for row, (cells, following) in zip(rows, pairwise([*filled, []]), strict=True):
        if labels and _are_values(cells) and not _are_values(following):  # Several rows would be a list of stations.
            yield from ([label, value] for label, value in zip(labels, row, strict=False) if label and value)
        else:
            yield cells[::-1] if mirrored else cells
        labels = row if len(cells) > 1 and all(map(_is_label, cells)) else ()


def stated_in(cells: Sequence[str]) -> Details:
    """`Key: value` within a cell, or a key with its value in the next filled cell."""
    found: Details = {}
    for index, cell in enumerate(cells):
        following = cells[index + 1] if index + 1 < len(cells) else ""
        is_key = following and (column_of(cell).role in _KEYS or axis_of(cell, following))
        if is_key and not _ASSIGNMENT.search(cell.rstrip(":= ")):
            if not (following.endswith(":") or _is_label(following.partition(":")[0])):
                _keep(found, cell, following)
        elif _ASSIGNMENT.search(cell):
            for key, value in _assignments(cell):
                _keep(found, key, value)
        elif bare := _BARE_FIGURE.fullmatch(cell):
            _keep(found, bare[1], bare[2])
    if is_angle(first := found.get("position", "")) and first != cells[-1]:
        found["position"] += f", {cells[-1]}"  # The comma between the two angles ended the cell.
    return found


def _assignments(cell: str) -> Iterable[tuple[str, str]]:
    """Splits `Station: VES 1 Lat: 4.5`, where only the keys show where a value ends."""
    opening, *pieces, last = _ASSIGNMENT.split(cell.lstrip("# "))
    key = _closing_label(opening)[1] if _follows_a_station(opening) else opening
    for piece in pieces:
        *value, next_key = _PARTS.split(piece)
        if not value or _ends_in_a_label(next_key):
            rest, next_key = _closing_label(next_key)
            value += rest
        yield key, " ".join(value)
        key = next_key
    yield key, last


def _ends_in_a_label(text: str) -> bool:
    return not _is_label(text) and _is_label(text.rpartition(" ")[2])


def _follows_a_station(key: str) -> bool:
    return STATION_LABEL.match(key) is not None and _ends_in_a_label(key)


def _closing_label(text: str) -> tuple[list[str], str]:
    """The words before the label that ends a text, and that label."""
    words = text.split()
    size = next((n for n in (3, 2) if _is_label(" ".join(words[-n:]))), 1)
    size = size if size < len(words) else 1
    return words[:-size], " ".join(words[-size:])


def _keep(found: Details, key: str, value: str) -> None:
    column = column_of(key)
    if axis := axis_of(key, value):
        found[axis] = value.strip(" ,;")
    elif column.role in _KEYS and not is_nothing(value):
        feet = column.role == "elevation" and column.unit and column.unit.factor != 1
        found[column.role] = f"{value} ft" if feet else value.strip(" ,;")


def details_of_each(above: Sequence[Details], below: Details) -> list[Details]:
    """Each station's details, given those above each and those under the last.

    A figure found under the last table but not above the first is written under every table.
    """
    each = [dict(details) for details in above]
    for key in below.keys() - above[0].keys() - {"station", "title", "table", "place"}:
        for details, following in zip(each, [*above[1:], below], strict=True):
            details.pop(key, None)
            if key in following:
                details[key] = following[key]
    return each


def arrays_named(rows: Iterable[Sequence[str]]) -> set[str]:
    text = folded(" ".join(cell for row in rows for cell in row))
    return {array for array, pattern in _ARRAYS.items() if pattern.search(text)}


def elevation_in(details: Mapping[str, str]) -> float | None:
    """In metres. None also for `1,234`, which could be either of two heights."""
    height = number_in(details.get("elevation", ""))
    if not height or (height.point != height.comma and "," in details["elevation"]):
        return None
    return float(height.point) * (height.unit.factor if height.unit else 1)
