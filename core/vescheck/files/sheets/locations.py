"""Where a file's stations are. Each is converted with a warning, asked about, or left out with a warning."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from vescheck.earth.position import Datum, Location, Position, conversion_from, degrees_text
from vescheck.earth.projections import PROJECTIONS, Projection
from vescheck.errors import InputError
from vescheck.files.grid import Grid
from vescheck.files.sheets.cells import number_in
from vescheck.files.sheets.details import POSITION_ROLES
from vescheck.files.sheets.headings import column_of
from vescheck.files.sheets.options import LEAVE_OUT, NeedsAnswer, ReadOptions
from vescheck.files.sheets.stated_systems import StatedSystems, stated_systems
from vescheck.files.sheets.tables import HeadedTable
from vescheck.files.sheets.zone_question import zone_question
from vescheck.parsing.eastings import Ambiguous, figures_in, has_two_figures, location_on, metres_in
from vescheck.parsing.positions import parse_location, position_in_cells, require_in_nigeria
from vescheck.parsing.reference_systems import MINNA, Zone, systems_in, zone_of, zones_in
from vescheck.wording import quoted

_DECIMAL_DEGREES = re.compile(r"-?(?:0|[1-9][0-9]{0,2})\.[0-9]{1,7}")
_PAIR = re.compile(r"(.*?\d[^\dNS]*[NS]|[NS][^EW]*?(?=[,;\s]+[EW])|-?\d+\.\d+)[,;\s]+([EW-]?\s*\d.*)")
_NO_HORIZONTAL_DATUM = re.compile(
    r".*\b(?:m\.?s\.?l|a\.?m?\.?s\.?l|sea level|ground|surface|lagos|utm|zone|gps|degrees|geographic)\b.*|[\d\W]*m?",
    re.I,
)
"""What may stand after "Datum" or "Projection" and name none: a height, a date, or only the kind of coordinates."""
_LEAST_EASTING_M = 20_000
"""Any less under "Easting" is a longitude, or a distance on the site. The West Belt begins at about 30,000."""
_LARGE_FIGURE = re.compile(r"(?<![\d.])(?:\d{6}|\d{3}[, ]\d{3})")

Details = Mapping[str, str]


class _LeftOut(Exception):
    """The position is not used, for the reason that the clause gives."""


class Locator:
    """Finds the stations' locations in one file. Raises `NeedsAnswer` where the zone or the datum is not clear."""

    def __init__(self, grids: Sequence[Grid], tables: Sequence[HeadedTable], options: ReadOptions) -> None:
        self._grids, self._tables, self._options = grids, tables, options
        self._stated: dict[int, StatedSystems] = {}
        self._with_positions: set[int] = set()

    def locate(self, table: HeadedTable, details: Details, row: int) -> Location | None:
        """The location of the station with these details, whose figures begin in `row`."""
        if not details.keys() & POSITION_ROLES:
            return None
        self._with_positions.add(id(table.grid.rows))
        try:
            location = self._in_degrees(table, details) or self._in_metres(table, details, row)
            if location:
                require_in_nigeria(location)
        except _LeftOut as reason:
            table.warn(f"{reason}.")
            return None
        except NeedsAnswer:
            raise
        except InputError as error:
            table.warn(f"the position {quoted(_written(details))} was not used: {error}.", row)
            return None
        if location is None:
            if details.keys() & POSITION_ROLES - {"position"} or re.search(r"\d.*\d{3}", details["position"]):
                table.warn(f"the position {quoted(_written(details))} could not be read.", row)
        elif location.projection or location.datum != "WGS 84":
            projection = PROJECTIONS.get(location.projection)
            read_as = f"easting and northing in {projection.name}" if projection else "latitude and longitude"
            table.warn(f"positions were read as {read_as} {conversion_from(location.datum, projection)}.")
        return location

    def unused(self) -> Iterator[str]:
        """Warnings for eastings that belong to no station that was read, as in a table of their own."""
        for grid in self._grids:
            if id(grid.rows) in self._with_positions:
                continue
            text = "\n".join(map("\t".join, grid.rows))
            if re.search("easting", text, re.I) and _LARGE_FIGURE.search(text):
                where = f" on sheet {quoted(grid.sheet)}" if grid.sheet else ""
                yield f"The eastings and northings{where} were not used: put them in or above each station's rows."

    def _in_degrees(self, table: HeadedTable, details: Details) -> Location | None:
        """Decimal degrees keep every digit that the file shows."""
        latitude, longitude = details.get("latitude", ""), details.get("longitude", "")
        written = MINNA.sub(" ", systems_in(details.get("position", "")[:80]).rest)
        if not latitude and (pair := _PAIR.fullmatch(re.sub(r"\(\s*\)", "", written).strip(" ,;"))):
            latitude, longitude = pair.groups()
        position = position_in_cells(latitude, longitude)
        note = "latitude and longitude were used, not easting and northing."
        if position is None and (metres_in(details.get("easting", ""), "easting") or 0) < _LEAST_EASTING_M:
            latitude, longitude = details.get("northing", ""), details.get("easting", "")
            if not (latitude.isdecimal() or longitude.isdecimal()):  # Whole numbers are metres on the site.
                position = position_in_cells(latitude, longitude)
            note = "easting and northing are in degrees, and were read as longitude and latitude."
        if position is None:
            return None
        if "easting" in details:
            table.warn(note)
        plain = [text.strip().replace(",", ".") for text in (latitude, longitude)]
        typed = ", ".join(plain) if all(map(_DECIMAL_DEGREES.fullmatch, plain)) else ""
        datum = self._datum(table, details, ("latitude", "longitude"))
        if datum and datum != "WGS 84" and not typed:
            typed = _if_it_reads_back(f"{latitude}, {longitude}", Location(*position, datum))
        return Location(*position, datum or "WGS 84", typed)

    def _in_metres(self, table: HeadedTable, details: Details, row: int) -> Location | None:
        easting, northing = (metres_in(details.get(axis, ""), axis) for axis in ("easting", "northing"))
        written = details.get("position", "")
        if easting is None and northing is None and has_two_figures(systems_in(written).rest):
            zone, easting, northing = figures_in(systems_in(written).rest)
            details = {"zone": str(zone), **details} if zone else details
        if easting is None or northing is None or easting < _LEAST_EASTING_M:
            return None
        where = self._projection(table, details, easting, northing, row)
        datum: Datum | None = "Minna"
        if isinstance(where, Zone) or not where.is_belt:
            datum = self._datum(table, details, ("easting", "northing"))
        elif "WGS 84" in self._own_datums(table, details, ("easting", "northing")):
            raise InputError(f"{where.name} is on the Minna datum, but the sheet says WGS 84")
        location = location_on(where, easting, northing, datum or "WGS 84")
        if datum is None and Position(location.latitude, location.longitude).is_near_nigeria:
            table.warn("no datum is given, so WGS 84 was taken. On the Minna datum each point is about 140 m away.")
        typed = f"{location.projection}, {_figure(easting)} E, {_figure(northing)} N"
        return replace(
            location, latitude=round(location.latitude, 6), longitude=round(location.longitude, 6), typed=typed
        )

    def _projection(
        self, table: HeadedTable, details: Details, easting: float, northing: float, row: int
    ) -> Zone | Projection:
        """The station's own zone or belt, else the only one that its sheet names, else the user's."""
        own: set[Zone | Projection] = set()
        for text in _own_texts(table, details, ("easting", "northing")):
            own |= systems_in(text).projections | zones_in(text)
        if zone := _zone_in_cell(details.get("zone", "")):
            own.add(zone)
        stated = own or self._stated_on(table.grid).projections
        clear: dict[str, Zone | Projection] = {}
        problem = "the eastings and northings have no zone"
        for where in sorted(stated, key=str):
            try:
                clear[location_on(where, easting, northing, "WGS 84").projection] = where
            except Ambiguous:
                problem = f"{where} does not give the hemisphere of the eastings and northings"
            except InputError:
                if own and len(stated) == 1:
                    raise
        answer = self._options.zone
        if len(clear) == 1:
            [(name, where)] = clear.items()
            if isinstance(answer, Projection) and answer.name != name:
                table.warn(f"the sheet gives {name}, which was used and not {answer.name}.")
            return where
        if clear:
            problem = "the sheet names more than one zone or belt"
        if answer is None:
            datums = self._own_datums(table, details, ("easting", "northing")) or self._stated_on(table.grid).datums
            known = {self._options.datum} if self._options.datum in ("WGS 84", "Minna") else datums
            raise zone_question(table, row, problem, (easting, northing), known, self._options.near)
        if not isinstance(answer, Projection):
            raise _LeftOut(f"{problem}, so positions were left out")
        return answer

    def _datum(self, table: HeadedTable, details: Details, columns: tuple[str, str]) -> Datum | None:
        """The station's own datum, else the only one that its sheet names, else the user's. None if none is named."""
        sheet, answer = self._stated_on(table.grid), self._options.datum
        own = self._own_datums(table, details, columns)
        doubts = [] if own else self._doubts(table, details, columns)
        datums = own or sheet.datums
        if len(datums) > 1:
            doubts.append("the sheet names more than one datum")
        if "unknown" in datums:
            doubts.append("the sheet says that the datum is not known")
        if datums and not doubts:
            [datum] = datums
            if answer not in (None, LEAVE_OUT, datum):
                table.warn(f"the sheet gives the datum as {datum}, which was used and not {answer}.")
            return datum
        if answer is not None and answer != LEAVE_OUT:
            return answer
        if doubts and answer is None:
            raise table.question("datum", f"{doubts[0]}. Which datum are the positions on?")
        if doubts:
            raise _LeftOut(f"{doubts[0]}, so positions were left out")
        if sheet.bare_minna:
            table.warn(
                f"Minna in {quoted(sheet.bare_minna)} was taken for the town, and positions for WGS 84. "
                "If it is their datum, write “Datum: Minna” above the table."
            )
        return None

    def _own_datums(self, table: HeadedTable, details: Details, columns: tuple[str, str]) -> set[Datum]:
        """Those named with a station's position, or over its columns, where Minna cannot be the town."""
        datums: set[Datum] = set()
        for text in _own_texts(table, details, columns):
            datums |= systems_in(text).datums
            may_be_the_town = text == details.get("position") or (text == details.get("zone") and not zone_of(text))
            if MINNA.search(text) and not may_be_the_town:
                datums.add("Minna")
        return datums

    def _doubts(self, table: HeadedTable, details: Details, columns: tuple[str, str]) -> list[str]:
        """Clauses that say why a station with no datum of its own cannot simply take its sheet's, or WGS 84."""
        sheet = self._stated_on(table.grid)
        doubts = [doubt for doubt in sheet.doubts if not (doubt.startswith("Minna") and "Minna" in sheet.datums)]
        written = details.get("datum", "")
        if written and not _NO_HORIZONTAL_DATUM.fullmatch(written) and not systems_in(written).projections:
            doubts.append(f"the datum {quoted(written)} is not known")
        if sheet.datums:
            return doubts
        if "latitude" in columns and any(isinstance(one, Projection) and one.is_belt for one in sheet.projections):
            doubts.append("the sheet names a belt, which is on the Minna datum, but gives degrees")
        for grid in self._grids:
            if grid.rows is not table.grid.rows and "Minna" in self._stated_on(grid).datums:
                doubts.append("another part of the file names the Minna datum")
        return doubts

    def _stated_on(self, grid: Grid) -> StatedSystems:
        if id(grid.rows) not in self._stated:
            self._stated[id(grid.rows)] = stated_systems(self._text_of(grid))
        return self._stated[id(grid.rows)]

    def _text_of(self, grid: Grid) -> Iterator[Sequence[str]]:
        """A sheet's rows of text, and the remarks in its tables. Stations' own names and zones are left out."""
        yield [grid.caption or ""]
        tables = [table for table in self._tables if table.grid.rows is grid.rows]
        if not tables:
            yield from grid.rows
        for table in tables:
            yield from ([heading] for heading in table.headings)
            own = table.having("station", "place", "zone", "datum", "lithology")
            datum = table.first("datum")
            for row in table.rows:
                yield from row.above
                if row.at(datum):  # It may be written once, for all the stations under it.
                    yield ["Datum", row.at(datum)]
                yield from ([cell] for at, cell in enumerate(row.cells) if at not in own and not number_in(cell))
            yield from table.below


def _own_texts(table: HeadedTable, details: Details, columns: tuple[str, str]) -> list[str]:
    """What is written with a station's coordinates: in their cells, their labels and their columns' headings."""
    roles = (*columns, "zone", "datum", "position")
    headings = [table.headings[at] for at in table.having(*roles) if at < len(table.headings)]
    headings = [heading for heading in headings if column_of(heading).role != "unknown"]
    return [*headings, *(details[role] for role in ("zone", "datum", "position") if role in details)]


def _zone_in_cell(cell: str) -> Zone | Projection | None:
    """A cell under "Belt" may hold only "Mid"."""
    return zone_of(cell) or next(iter(systems_in(f"{cell} belt").projections), None)


def _written(details: Details) -> str:
    roles = ("latitude", "longitude", "easting", "northing")
    return ", ".join(details[role] for role in roles if role in details) or details["position"]


def _figure(metres: float) -> str:
    """With the four digits that a typed easting or northing needs."""
    whole, _, decimals = degrees_text(metres).partition(".")
    return f"{whole:0>4}.{decimals}".removesuffix(".0")


def _if_it_reads_back(typed: str, location: Location) -> str:
    with suppress(InputError):
        again = parse_location(typed, location.datum)
        if again and abs(again.latitude - location.latitude) + abs(again.longitude - location.longitude) < 1e-7:
            return typed
    return ""
