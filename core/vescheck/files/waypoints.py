"""The points in a GPX, KML or KMZ file, as they are written there. All three are always on WGS 84.

The XML is read as a stream, and none with a document type is read at all, so no entity is ever expanded or fetched.
"""

import io
import re
import zipfile
import zlib
from dataclasses import dataclass, field
from xml.parsers import expat

from vescheck.disk import MEGABYTE
from vescheck.earth.limits import MAX_STATIONS
from vescheck.errors import InputError
from vescheck.files.grid import MAX_BYTES, MAX_CELL_LETTERS, one_line
from vescheck.files.kinds import decode
from vescheck.progress import Progress
from vescheck.wording import number

MAX_NESTING = 100
_ROOT = re.compile(r"<(?:\w+:)?(?:gpx|kml)[\s>]")
_LOOKED_AT = 5000
_CHUNK = 100_000
_ENTRIES = ("wpt", "Placemark")
_NOT_POINTS = ("trk", "rte", "LineString", "Polygon", "Track")


@dataclass
class Waypoint:
    name: str = ""
    latitude: str = ""
    longitude: str = ""
    elevation: str = ""


@dataclass
class Waypoints:
    points: list[Waypoint] = field(default_factory=list)
    others: int = 0
    """Tracks, routes, lines and areas."""


def is_gpx_or_kml(text: str) -> bool:
    start = text[:_LOOKED_AT].lstrip()
    return start.startswith("<") and _ROOT.search(start) is not None


def kml_in_zip(data: bytes) -> str | None:
    """The main document of a KMZ file, or None if the bytes are some other kind of file."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, OSError, ValueError, RuntimeError):
        return None
    with archive:
        names = [name for name in archive.namelist() if name.casefold().endswith(".kml")]
        if not names:
            return None
        try:
            with archive.open(min(names, key=lambda name: name.count("/"))) as member:
                kml = member.read(MAX_BYTES + 1)
        except (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError) as error:
            raise InputError("The KMZ file is damaged or has a password: save it again, or as KML.") from error
    if len(kml) > MAX_BYTES:
        raise InputError(f"The KMZ file unzips to more than the limit of {MAX_BYTES // MEGABYTE} MB.")
    return decode(kml)


def waypoints_in(text: str, progress: Progress) -> Waypoints:
    reader, parser, text = _Reader(), expat.ParserCreate(), text.strip()
    parser.StartDoctypeDeclHandler = _refuse_doctype
    parser.StartElementHandler, parser.EndElementHandler = reader.start, reader.end
    parser.CharacterDataHandler, parser.buffer_text = reader.text, True
    try:
        for start in range(0, len(text), _CHUNK):
            progress.step("Reading the positions", start / len(text))
            parser.Parse(text[start : start + _CHUNK], False)
        parser.Parse("", True)
    except expat.ExpatError as error:
        problem = f"line {error.lineno}: {expat.ErrorString(error.code)}"
        raise InputError(f"The file is damaged or cut short ({problem}). Export it again.") from error
    return reader.found


def _refuse_doctype(*_: object) -> None:
    raise InputError("The file declares a document type, which GPX and KML never need, so it is not safe to read.")


class _Reader:
    def __init__(self) -> None:
        self.found = Waypoints()
        self._open: list[str] = []
        self._text = ""
        self._entry = Waypoint()
        self._above_ground = False
        """Whether a KML height is measured from the ground, and so is no elevation."""

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        name, self._text = tag.rpartition(":")[2], ""
        self._open.append(name)
        if len(self._open) > MAX_NESTING:
            raise InputError(f"The file's elements are nested more than the limit of {MAX_NESTING} deep.")
        if name in _ENTRIES:
            latitude, longitude = (attributes.get(axis, "")[:MAX_CELL_LETTERS] for axis in ("lat", "lon"))
            self._entry, self._above_ground = Waypoint("", latitude, longitude), False
        self.found.others += name in _NOT_POINTS

    def text(self, text: str) -> None:
        self._text = (self._text + text).lstrip()[:MAX_CELL_LETTERS]

    def end(self, _: str) -> None:
        text, entry = self._text, self._entry
        match self._open[-2:]:
            case ["wpt" | "Placemark", "name"]:
                entry.name = one_line(text)
            case ["wpt", "ele"]:
                entry.elevation = text.strip()
            case ["Point", "altitudeMode"]:
                self._above_ground = text.strip().startswith("relative")
            case ["Point", "coordinates"]:
                entry.longitude, entry.latitude, entry.elevation, *_rest = [*map(str.strip, text.split(",")), "", ""]
            case [_, "wpt"]:
                self._keep(entry)
            case [_, "Placemark"] if entry.latitude or entry.longitude:
                # Google Earth writes a height of 0 for a pin that is simply on the ground.
                if self._above_ground or not entry.elevation.strip("0."):
                    entry.elevation = ""
                self._keep(entry)
        self._open.pop()
        self._text = ""

    def _keep(self, entry: Waypoint) -> None:
        if len(self.found.points) >= MAX_STATIONS:
            raise InputError(f"The file has more than the limit of {number(MAX_STATIONS)} points.")
        self.found.points.append(entry)
