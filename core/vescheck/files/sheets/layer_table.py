"""A layer table, long or wide, as models. A station that cannot be read whole is refused, never trimmed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from decimal import Context, Decimal
from itertools import islice, zip_longest

from vescheck.earth.layers import Written, WrittenLayer, written_text
from vescheck.earth.limits import MAX_LAYERS, MAX_STATIONS
from vescheck.earth.lithology import Lithology, described_as
from vescheck.files.grid import Numeric
from vescheck.files.sheets.cells import RANGE, is_nothing, listed, lone_value, number_in
from vescheck.files.sheets.contents import StationModel
from vescheck.files.sheets.details import SITE_ROLES, Details, details_in, details_of_each, elevation_in
from vescheck.files.sheets.headings import LAYER_LENGTHS, QUANTITIES, STATION_LABEL
from vescheck.files.sheets.locations import Locator
from vescheck.files.sheets.options import ReadOptions
from vescheck.files.sheets.tables import HeadedTable, Row
from vescheck.parsing.units import unit_of
from vescheck.wording import folded, quoted

TEMPLATE = """\
Station,Layer,Resistivity (ohm m),Thickness (m),Depth to base (m),Lithology,Curve type,RMS (%),\
Aquifer layer,Latitude,Longitude,Table,Page
Example 1,1,420,1.20,1.20,Topsoil,HK,2.5,3,4.8000,7.0000,Table 1,1
Example 1,2,85,6.30,7.50,Clay,,,,,,,
Example 1,3,1650,32.0,39.5,Sand,,,,,,,
Example 1,4,310,,,Clayey sand,,,,,,,
"""
"""A made-up station to type over. Only the resistivity, and a thickness or a depth, are required."""

_PER_LAYER = ("resistivity", "thickness", "depth", "top", "z", "lithology")
_PER_STATION = ("station", "place", "curve", "rms", "table", "page", *sorted(SITE_ROLES))
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")
_YES = ("yes", "y", "x", "true", "aquifer", "oui", "si", "✓", "✔", "*")

_Places = dict[str, int]
"""The column of each of one layer's figures."""


@dataclass
class _Station:
    layers: list[tuple[Row, _Places]] = field(default_factory=list)
    above: Details = field(default_factory=dict)
    own: Details = field(default_factory=dict)


def layer_models(table: HeadedTable, options: ReadOptions, locator: Locator) -> list[StationModel]:
    if not table.having("resistivity"):  # In a layer table R is a resistivity.
        columns = [replace(c, role="resistivity") if c.role == "resistance" else c for c in table.columns]
        table = replace(table, columns=columns)
    for row in table.rows:
        if table.overruns(row):
            raise table.refusal(
                "its cells do not line up with the headings. Check them, and put – in each empty one.",
                row.number,
            )
    for at in table.having("unknown"):
        if table.holds_numbers(at):
            table.warn(f"{table.name_of(at)} was not recognised, and was not used.")
    wide = len(table.having("resistivity")) > 1
    if not wide:
        table = replace(table, rows=list(_unlisted(_with_merged_cells(table))))
    if not table.rows:
        return []
    stations = list(islice(_wide(table, options) if wide else _long(table), MAX_STATIONS + 1))
    if len(stations) > MAX_STATIONS:
        raise table.refusal(f"the table has more than the limit of {MAX_STATIONS:,} stations.")
    if not stations:
        return []
    reader = _Reader(table, options)
    each = details_of_each([station.above for station in stations], details_in(table.below))
    models, caption = [], details_in([[table.grid.caption or ""]]).get("table")
    for station, details in zip(stations, each, strict=True):
        caption = details.get("table", caption)
        titled = details.get("title") if len(stations) > 1 or table.one_of_several else None
        label = table.columns[station.layers[0][1]["resistivity"]].label
        names = station.own.get("station"), station.own.get("place"), label, details.get("station"), titled
        shared = {} if wide and len(stations) > 1 else details
        found = shared | station.own
        models.append(
            StationModel(
                name=next((" ".join(name.split()) for name in names if name), None),
                layers=reader.layers(station),
                lithologies=_lithologies(station),
                curve_label=found.get("curve"),
                rms_percent=lone_value(found.get("rms", "")),
                aquifer_layer=reader.aquifer(station, wide),
                location=locator.locate(table, found, station.layers[0][0].number),
                elevation_m=elevation_in(found),
                table=station.own.get("table", caption),
                page=found.get("page") or _page_of(table, station),
            )
        )
        _warn_of_lost_misfit(table, found, models[-1], station.layers[0][0])
    return _told_apart(models, [station.own for station in stations])


def _told_apart(models: list[StationModel], details: list[Details]) -> list[StationModel]:
    """Where the numbering starts again at each place, the place becomes part of the name."""
    if len({model.name for model in models}) == len(models) or not all("station" in own for own in details):
        return models
    names, place = [], ""
    for model, own in zip(models, details, strict=True):
        place = own.get("place", place)
        names.append(" ".join(f"{place} {model.name}".split()))
    if len(set(names)) < len(names):
        return models
    return [replace(model, name=name) for model, name in zip(models, names, strict=True)]


def _warn_of_lost_misfit(table: HeadedTable, found: Details, model: StationModel, row: Row) -> None:
    if "rms" in found and model.rms_percent is None:
        table.warn(f"the RMS error {quoted(found['rms'])} could not be read.", row.number)


def _page_of(table: HeadedTable, station: _Station) -> str | None:
    """The page that the station's first resistivity is printed on, in a file that has pages."""
    row, places = station.layers[0]
    page = table.grid.cell(row.number - 1, places["resistivity"]).page
    return str(page) if page else None


def _lithologies(station: _Station) -> tuple[Lithology | None, ...]:
    texts = (" ".join(row.at(places.get("lithology")).split()) for row, places in station.layers)
    return tuple(None if is_nothing(text) else described_as(text) for text in texts)


def _is_zero(figure: Written | None) -> bool:
    return figure is not None and float(figure) == 0


def _own_details(row: Row, places: _Places) -> Details:
    return {role: row.at(at) for role, at in places.items() if not is_nothing(row.at(at))}


def _places(table: HeadedTable, roles: tuple[str, ...]) -> _Places:
    return {role: at for role in roles if (at := table.first(role)) is not None}


def _with_merged_cells(table: HeadedTable) -> HeadedTable:
    """Restores the empty first cell that a paste from a web page drops under a merged station name."""
    if table.grid.separator != "\t" or table.first("station", "place") != 0 or number_in(table.rows[0].at(0)):
        return table
    rows = [
        row._replace(cells=["", *row.cells])
        if len(row.cells) == len(table.columns) - 1 and number_in(row.at(0))
        else row
        for row in table.rows
    ]
    return replace(table, rows=rows)


def _unlisted(table: HeadedTable) -> Iterator[Row]:
    """Spreads a row whose cells each list all of a station's layers over one row a layer."""
    per_layer, resistivity = table.having("layer", *_PER_LAYER), table.first("resistivity")
    for row in table.rows:
        if len(listed(row.at(resistivity))) == 1:
            yield row
            continue
        lists = [listed(row.at(at)) if at in per_layer else [row.at(at)] for at in range(len(table.columns))]
        for at in table.having("layer"):
            lists[at] = [str(count) for count, _ in enumerate(listed(row.at(resistivity)), 1)]
        for index, cells in enumerate(zip_longest(*lists, fillvalue="")):
            yield Row(row.number, cells, () if index else row.above)


def _wide(table: HeadedTable, options: ReadOptions) -> Iterator[_Station]:
    by_layer: dict[int, _Places] = {}
    for role in _PER_LAYER:
        indices = table.having(role)
        numbers = [table.columns[at].number for at in indices]
        if options.columns and None in numbers:
            numbers = list(range(1, len(indices) + 1))
        for at, number in zip(indices, numbers, strict=True):
            if number is not None and role not in by_layer.setdefault(number, {}):
                by_layer[number][role] = at
            elif number is not None or (not any(numbers) and role == "resistivity"):
                raise table.question("columns", "which layer does each column belong to?")
            else:
                table.warn(f"{table.name_of(at)} names no layer, and was not used.")
    ordered = [by_layer.get(number, {}) for number in range(min(1, *by_layer), max(by_layer) + 1)]
    shared = _places(table, _PER_STATION)
    for row in table.rows:
        filled = [any(not is_nothing(row.at(at)) for at in places.values()) for places in ordered]
        if not any(filled):
            table.warn("it has no layers, and was left out.", row.number)
            continue
        layers = [(row, places) for places in ordered[: len(filled) - filled[::-1].index(True)]]
        if any("resistivity" not in places for _, places in layers):
            raise table.question("columns", "a layer has no resistivity column. What does each column hold?")
        own = _own_details(row, shared)
        if not own.keys() & {"station", "place"} and row.at(table.first("serial")):
            own["station"] = row.at(table.first("serial"))
        yield _Station(layers, details_in(row.above), own)


def _long(table: HeadedTable) -> Iterator[_Station]:
    """Stations are told apart by layer numbers, else by names, else by the half-space that ends each."""
    places, shared = _layer_places(table), _places(table, _PER_STATION)
    counter = _layer_column(table)
    naming = next((role for role in ("station", "place") if role in shared), "station")
    bases = [places[role] for role in ("thickness", "depth", "z") if role in places][:1]
    station, ended = _Station(), False
    waiting: Details = {}
    for row in table.rows:
        above, waiting = waiting | details_in(row.above), {}
        own = _own_details(row, shared)
        if all(is_nothing(row.at(at)) for at in (*places.values(), counter)):
            waiting = above | own
            continue
        count, known = _layer_number(row.at(counter)), station.own.get(naming)
        renamed = own.get(naming, known) != known
        if count is not None and count != 1:
            _require_next(table, row, count, station, own[naming] if renamed and known else None, known)
        if count is not None:
            starts = count == 1
        elif naming in own:
            starts = renamed and (known is not None or ended)
        else:
            starts = "station" in above or (ended and (naming not in shared or bool(above)))
        if starts and station.layers:
            yield station
            station = _Station()
        elif station.layers and not known and "station" in above:
            own.setdefault("station", above["station"])  # A merged cell's text pastes in mid-block.
        if station.layers or (naming in own and row is not table.rows[0]):
            _warn_of_unused_title(table, row, above)
        if not station.layers:
            station.above |= above
        station.layers.append((row, places))
        station.own = own | station.own
        ended = all(_is_open(row.at(at)) for at in bases) and bool(bases) and len(station.layers) > 1
    if station.layers:
        yield station


def _layer_places(table: HeadedTable) -> _Places:
    """The columns that describe a layer, in a table with a row for each. A `Layer` column of words is lithology."""
    if any(len(table.having(role)) > 1 for role in LAYER_LENGTHS):
        raise table.question("columns", "several columns hold thickness or depth. Which should be used?")
    places, named = _places(table, _PER_LAYER), table.first("layer")
    if _layer_column(table) is None and named is not None and not table.holds_numbers(named):
        places.setdefault("lithology", named)
    return places


def _warn_of_unused_title(table: HeadedTable, row: Row, above: Details) -> None:
    if "title" in above and "station" not in above:
        table.warn(f"the text {quoted(above['title'])} above this row was not used.", row.number)


def _require_next(
    table: HeadedTable, row: Row, count: int, station: _Station, other: str | None, known: str | None
) -> None:
    """Refuses a layer that does not follow on. `other` is any new text in the column that called it `known`."""
    expected = len(station.layers) + 1
    if count != expected:
        problem = f"layer {count} comes where layer {expected} or a new station's layer 1 should"
    elif not (other and known):
        return
    elif _is_numbered(known) and not _is_numbered(other):  # Papers stack a station's place and position under it.
        table.warn(f"{quoted(other)} under {quoted(known)} was not used.", row.number)
        return
    else:
        problem = f"{quoted(other)} begins at layer {count}, where its layer 1 should be"
    raise table.refusal(f"{problem}. Is a row missing or out of order?", row.number)


def _is_numbered(name: str) -> bool:
    return name.isdecimal() or STATION_LABEL.search(name) is not None


def _layer_column(table: HeadedTable) -> int | None:
    """The column that numbers the layers. "No." may count stations or rows, and "Layers" give a total."""
    for at in table.having("layer") + table.having("serial"):
        numbers = [_layer_number(row.at(at)) for row in table.rows[:200]]
        if table.columns[at].role == "layer":
            counts = numbers[0] == 1 or (numbers[0] is not None and numbers[1:2] == [numbers[0] + 1])
        else:
            counts = numbers[:2] == [1, 2] and numbers.count(1) > 1
        if counts:
            return at
    return None


def _layer_number(cell: str) -> int | None:
    if match := re.fullmatch(r"(?:layer|l)?\s*(\d{1,3})(?:\.0*|,0+|st|nd|rd|th)?", cell, re.I):
        return int(match[1])
    return _ROMAN.index(cell.lower()) + 1 if cell.lower() in _ROMAN else None


def _is_open(cell: str) -> bool:
    """Whether a length says that the layer has no known base."""
    span = RANGE.fullmatch(cell)
    return is_nothing(span[2] if span else cell) or cell.startswith((">", "≥")) or cell.endswith("+")


class _Reader:
    def __init__(self, table: HeadedTable, options: ReadOptions) -> None:
        self.table = table
        self.marks = table.decimal_marks(options)
        self.length = unit_of(options.length_unit or "")
        self.stated = {table.columns[at].role: table.columns[at].unit for at in self.marks if table.columns[at].unit}
        self.usual_units = {QUANTITIES[role]: unit for role, unit in reversed(self.stated.items())}
        self.aquifer_column = table.first("aquifer")
        self.roles = {column.role for column in table.columns}
        self.converted = False
        stated = self.length or self.stated.keys() & LAYER_LENGTHS
        if not stated and table.mentions_other_length():
            raise table.question("length_unit", "the thicknesses and depths have no unit. Is it m, cm or ft?")

    def layers(self, station: _Station) -> tuple[WrittenLayer, ...]:
        first_row = station.layers[0][0].number
        if len(station.layers) > MAX_LAYERS:
            raise self.table.refusal(f"a station has more than the limit of {MAX_LAYERS} layers.", first_row)
        if len(station.layers) == 1:
            raise self.table.refusal("a station needs two layers or more, but this is its only one.", first_row)
        thicknesses, depths = self._column(station, "thickness"), self._depths_to_base(station)
        layers: list[WrittenLayer] = []
        for number, (row, places) in enumerate(station.layers, 1):
            resistivity = self._cell(row, places["resistivity"])
            if resistivity is None or float(resistivity) <= 0:
                raise self.table.refusal(f"layer {number} needs a resistivity above zero.", row.number)
            layer = WrittenLayer(resistivity, thicknesses[number - 1], depths[number - 1])
            if number == len(station.layers):
                layer = self._half_space(layer, row)
            else:
                self._require_a_base(layer, number, row, any(cell is not None for cell in thicknesses))
            if any(length is not None and float(length) <= 0 for length in layer[1:]):
                raise self.table.refusal(f"layer {number} has a length that is not above zero.", row.number)
            if layers:
                self._warn_unless_deeper(layer, layers[-1], row)
            layers.append(layer)
        return tuple(layers)

    def _half_space(self, layer: WrittenLayer, row: Row) -> WrittenLayer:
        """The last layer, without the 0 that some programs write for its thickness and its base."""
        thickness, base = (None if _is_zero(length) else length for length in layer[1:])
        if thickness is not None or base is not None:
            self.table.warn("the last layer has a thickness or a base: is a layer missing?", row.number)
        return WrittenLayer(layer.resistivity, thickness, base)

    def _require_a_base(self, layer: WrittenLayer, number: int, row: Row, others_have_thickness: bool) -> None:
        if layer.thickness is None and layer.depth_to_base is None:
            problem = f"layer {number} has neither thickness nor depth, but is not the station's last."
            raise self.table.refusal(problem, row.number)
        if layer.thickness is None and others_have_thickness:
            self.table.warn("this layer has no thickness, so its depth cannot be checked.", row.number)

    def _warn_unless_deeper(self, layer: WrittenLayer, above: WrittenLayer, row: Row) -> None:
        base, top = layer.depth_to_base, above.depth_to_base
        if layer.thickness is None and base is not None and top is not None and float(base) <= float(top):
            self.table.warn(
                f"its depth, {written_text(base)}, is not below the {written_text(top)} above it. "
                "Are these thicknesses?",
                row.number,
            )

    def aquifer(self, station: _Station, wide: bool) -> int | None:
        """From a layer number, or from a mark on the layer's own row."""
        rows = station.layers[:1] if wide else station.layers
        cells = [(row, row.at(self.aquifer_column)) for row, _ in rows]
        marked = [index for index, (_, cell) in enumerate(cells, 1) if cell.casefold() in _YES and not wide]
        given = {cell for _, cell in cells if not is_nothing(cell) and folded(cell) not in ("no", "n", "false")}
        if given == {"0", "1"}:
            marked = [index for index, (_, cell) in enumerate(cells, 1) if cell == "1"]
        named = marked or [_layer_number(cell) or 0 for cell in given]
        if len(named) == 1 and 1 <= named[0] <= len(station.layers):
            return named[0]
        if named:
            self.table.warn("the aquifer column does not name one of this station's layers.", cells[0][0].number)
        return None

    def _depths_to_base(self, station: _Station) -> list[Written | None]:
        """A layer's top is the base of the one above, so a column of tops moves up a row, text unchanged."""
        tops, bases, either = (self._column(station, role) for role in ("top", "depth", "z"))
        if all(base is None for base in bases):
            from_zero = either[0] is None or _is_zero(either[0])
            if from_zero and either[-1] is not None and len(either) > 1:
                tops = either
            else:
                bases = either
        if tops[0] is not None and not _is_zero(tops[0]):
            problem = f"the first layer's top is given as {written_text(tops[0])}, not 0. Are these depths to base?"
            raise self.table.question("columns", problem, station.layers[0][0].number)
        moved = [*tops[1:], None]
        for (row, _), base, top in zip(station.layers, bases, moved, strict=True):
            if base is not None and top is not None and float(base) != float(top):
                message = f"this layer's base is {written_text(base)}, but the next layer's top is {written_text(top)}."
                self.table.warn(message, row.number)
        return [top if base is None else base for base, top in zip(bases, moved, strict=True)]

    def _column(self, station: _Station, role: str) -> list[Written | None]:
        cells: list[Written | None] = []
        if role not in self.roles and role != "top":
            return [None] * len(station.layers)
        for row, places in station.layers:
            at = places.get(role)
            if role == "top" and at is None:  # The first half of a range such as 1.2–5.6.
                at = places.get("z", places.get("depth"))
                span = RANGE.fullmatch(row.at(at))
                cells.append(self._cell(row, at, span[1]) if span else None)
            elif at is None or _is_open(row.at(at)):
                cells.append(None)
            else:
                span = RANGE.fullmatch(row.at(at)) if role in ("z", "depth") else None
                cells.append(self._cell(row, at, span[2] if span else None))
        return cells

    def _cell(self, row: Row, at: int | None, part: str | None = None) -> Written | None:
        cell = part or row.at(at)
        if at is None or is_nothing(cell):
            return None
        column = self.table.columns[at]
        found, quantity = number_in("0" if cell == "0/0" else cell), QUANTITIES[column.role]
        if not found or (found.unit and found.unit.quantity != quantity):
            raise self.table.refusal(f"{quoted(cell)} under {self.table.name_of(at)} is not a number.", row.number)
        text = found.text(self.marks[at])
        unit = found.unit or (self.length if quantity == "length" else None) or column.unit
        unit = unit or self.usual_units.get(quantity)
        if not unit or unit.factor == 1:
            return float(text) if isinstance(cell, Numeric) else text
        if not self.converted:
            self.converted = True
            self.table.warn("figures were converted to m and Ω·m, so their last digits are not as printed.")
        # Lengths are converted exactly, so that the audit can still tell how they were rounded.
        digits = Context(prec=28 if quantity == "length" else max(3, len(Decimal(text).as_tuple().digits)))
        return float(digits.multiply(Decimal(text), Decimal(str(unit.factor))))
