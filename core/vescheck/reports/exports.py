"""Tables as CSV, and points as GeoJSON, KML and GPX. Text never becomes a formula or markup."""

import csv
import html
import json
import re
import zipfile
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from io import BytesIO, StringIO
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from vescheck.disk import zip_member
from vescheck.earth.position import Position
from vescheck.reports.citations import Style
from vescheck.reports.data_tables import DataTable, Row
from vescheck.reports.document import Block, TableBlock
from vescheck.reports.runs import printable
from vescheck.reports.text import line_text
from vescheck.wording import words

_FORMULA = re.compile(r"\s*[-=+@＝＋－＠]")
_NUMBER = re.compile(r"-\d+(\.\d+)?")


class Waypoint(NamedTuple):
    name: str
    position: Position
    elevation_m: float | None
    description: str


def to_csv(rows: Iterable[Iterable[str]]) -> bytes:
    """With the byte-order mark that Excel needs to read Ω. An apostrophe disarms text that begins like a formula."""
    text = StringIO()
    cells = (map(printable, row) for row in rows)
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(
        [f"'{cell}" if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell for cell in row] for row in cells
    )
    return text.getvalue().encode("utf-8-sig")


def table_csv(grid: TableBlock, style: Style = "apa") -> bytes:
    rows = ([line_text(cell, style) for cell in row] for row in grid.rows)
    return to_csv([grid.header, *rows] if grid.header else rows)


def tables_zip(blocks: Iterable[Block], style: Style = "apa") -> bytes:
    """One CSV file for each captioned table, numbered in order."""
    file = BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for place, grid in enumerate((block for block in blocks if isinstance(block, TableBlock) and block.caption), 1):
            name = "-".join(words(line_text(grid.caption).split(". ")[0]))[:60].strip("-")
            archive.writestr(zip_member(f"table-{place:02}-{name}.csv"), table_csv(grid, style))
    return file.getvalue()


def to_geojson(table: DataTable[Row], position_of: Callable[[Row], Position | None]) -> bytes:
    """By RFC 7946, with a feature for each row that has a position.

    A third coordinate would be a height above the ellipsoid, which an elevation is not, so there is none.
    """
    features = [
        {
            "type": "Feature",
            "geometry": {"type": "Point", "coordinates": [round(position.longitude, 7), round(position.latitude, 7)]},
            "properties": {column.key: column.cell(row) for column in table.columns},
        }
        for row in table.rows
        if (position := position_of(row))
    ]
    collection = {"type": "FeatureCollection", "features": features}
    return f"{json.dumps(collection, ensure_ascii=False, allow_nan=False, default=date.isoformat)}\n".encode()


def to_kml(title: str, waypoints: Sequence[Waypoint]) -> bytes:
    root = Element("kml", xmlns="http://www.opengis.net/kml/2.2")
    document = SubElement(root, "Document")
    _add(document, "name", _inert(title))
    for waypoint in waypoints:
        placemark = SubElement(document, "Placemark")
        _add(placemark, "name", _inert(waypoint.name))
        _add(placemark, "description", html.escape(waypoint.description, quote=False))
        height = "" if waypoint.elevation_m is None else f",{waypoint.elevation_m:.2f}"
        place = f"{waypoint.position.longitude:.7f},{waypoint.position.latitude:.7f}{height}"
        _add(SubElement(placemark, "Point"), "coordinates", place)
    return _xml(root)


def to_gpx(title: str, waypoints: Sequence[Waypoint]) -> bytes:
    root = Element("gpx", xmlns="http://www.topografix.com/GPX/1/1", version="1.1", creator="VES Check")
    _add(SubElement(root, "metadata"), "name", title)
    for waypoint in waypoints:
        point = SubElement(
            root, "wpt", lat=f"{waypoint.position.latitude:.7f}", lon=f"{waypoint.position.longitude:.7f}"
        )
        if waypoint.elevation_m is not None:
            _add(point, "ele", f"{waypoint.elevation_m:.2f}")
        _add(point, "name", waypoint.name)
        _add(point, "desc", waypoint.description)
    return _xml(root)


def _inert(name: str) -> str:
    """Google Earth reads a name as HTML in a balloon and as text on the map, so no escaping suits both."""
    return name.replace("<", "‹").replace(">", "›")


def _add(parent: Element, tag: str, text: str) -> None:
    SubElement(parent, tag).text = printable(text)


def _xml(root: Element) -> bytes:
    indent(root)
    return bytes(tostring(root, encoding="utf-8", xml_declaration=True))
