"""A layer table, long or wide, as models. A station that cannot be read whole is refused, never trimmed."""

from dataclasses import replace

from vescheck.earth.layers import Written, WrittenLayer, written_text
from vescheck.earth.limits import MAX_LAYERS
from vescheck.files.grid import Cell, one_line
from vescheck.files.sheets.aquifer_table import aquifer_in, aquifer_models, as_aquifers
from vescheck.files.sheets.cells import RANGE, lone_value
from vescheck.files.sheets.contents import StationModel
from vescheck.files.sheets.details import Details, details_in, details_of_each, elevation_in
from vescheck.files.sheets.figure_cells import FigureCells
from vescheck.files.sheets.layer_rows import (
    StationRows,
    is_open,
    is_wide,
    stations_in,
    with_a_row_for_each_layer,
    with_position_apart,
)
from vescheck.files.sheets.layer_words import lithologies_of, named_aquifer
from vescheck.files.sheets.locations import Locator
from vescheck.files.sheets.options import ReadOptions
from vescheck.files.sheets.tables import HeadedTable, Row
from vescheck.reference.stations import CURVE_LABEL, layer_fact
from vescheck.wording import quoted

TEMPLATE = """\
Station,Layer,Resistivity (ohm m),Thickness (m),Depth to base (m),Lithology,Curve type,RMS (%),\
Aquifer layer,Latitude,Longitude,Table,Page
Example 1,1,420,1.20,1.20,Topsoil,HK,2.5,3,4.8000,7.0000,Table 1,1
Example 1,2,85,6.30,7.50,Clay,,,,,,,
Example 1,3,1650,32.0,39.5,Sand,,,,,,,
Example 1,4,310,,,Clayey sand,,,,,,,
"""
"""A made-up station to type over. Only the resistivity, and a thickness or a depth, are required."""


def layer_models(table: HeadedTable, options: ReadOptions, locator: Locator) -> list[StationModel]:
    if not table.having("resistivity", "aquifer_resistivity"):  # In a layer table R is a resistivity.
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
            table.pass_over(f"{table.name_of(at)} was not recognised, and was not used.")
    if not table.rows:
        return []
    table = with_a_row_for_each_layer(table)
    if aquifers := as_aquifers(table):
        return list(aquifer_models(aquifers, options, locator))
    stations = stations_in(table, options)
    return _models(table, stations, _Reader(table, options), locator) if stations else []


def _models(table: HeadedTable, stations: list[StationRows], reader: "_Reader", locator: Locator) -> list[StationModel]:
    each = details_of_each([with_position_apart(station.above) for station in stations], details_in(table.below))
    models, caption = [], details_in([[table.grid.caption or ""]]).get("table")
    for station, details in zip(stations, each, strict=True):
        caption = details.get("table", caption)
        titled = details.get("title") if len(stations) > 1 or table.one_of_several else None
        first_row, first_places = station.layers[0]
        label = table.columns[first_places["resistivity"]].label
        names = station.own.get("station"), station.own.get("place"), label, details.get("station"), titled
        shared = {} if is_wide(table) and len(stations) > 1 else details
        found = shared | station.own
        layers = reader.layers(station)
        stated = (
            aquifer_in(table, row, reader.cells) for row, _ in station.layers if "aquifer_resistivity" in reader.roles
        )
        aquifer_row, its_cells = next((each for each in stated if each[0]), (None, {}))
        page = table.cell(first_row, first_places["resistivity"]).page if table.grid.printed_at else None
        models.append(
            StationModel(
                name=next((one_line(name) for name in names if name), None),
                layers=layers,
                lithologies=lithologies_of(table, station),
                curve_label=one_line(found.get("curve", "")) or None,
                rms_percent=lone_value(found.get("rms", "")),
                aquifer_layer=named_aquifer(table, station),
                location=locator.locate(table, found, first_row.number),
                elevation_m=elevation_in(found),
                table=table.grid.name if table.grid.printed_at else station.own.get("table", caption),
                page=found.get("page") or (str(page) if page else None),
                aquifer_row=aquifer_row,
                printed=reader.printed(station) | its_cells,
                converted=reader.cells.converted,
                machine_read=table.grid.machine_read,
            )
        )
        _warn_of_lost_misfit(table, found, models[-1], first_row)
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


def _is_zero(figure: Written | None) -> bool:
    return figure is not None and float(figure) == 0


class _Reader:
    def __init__(self, table: HeadedTable, options: ReadOptions) -> None:
        self.table, self.cells = table, FigureCells(table, options)
        self.roles = {column.role for column in table.columns}

    def layers(self, station: StationRows) -> tuple[WrittenLayer, ...]:
        first_row = station.layers[0][0].number
        if len(station.layers) > MAX_LAYERS:
            raise self.table.refusal(f"a station has more than the limit of {MAX_LAYERS} layers.", first_row)
        if len(station.layers) == 1:
            raise self.table.refusal("a station needs two layers or more, but this is its only one.", first_row)
        thicknesses, depths = self._column(station, "thickness"), self._depths_to_base(station)
        layers: list[WrittenLayer] = []
        for number, (row, places) in enumerate(station.layers, 1):
            resistivity = self.cells.figure(row, places["resistivity"])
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

    def printed(self, station: StationRows) -> dict[str, Cell]:
        """In a document, where each of a station's figures is."""
        if not self.table.grid.printed_at:
            return {}
        places: dict[str, tuple[Row, int | None]] = {}
        z = "top" if self._are_tops(self._column(station, "z")) else "depth"
        for number, (row, roles) in enumerate(station.layers, 1):
            columns = {z if role == "z" else role: at for role, at in reversed(roles.items())}
            places |= {layer_fact(number, name): (row, columns.get(name)) for name in ("resistivity", "thickness")}
            if number > 1 and "top" in columns:
                places.setdefault(layer_fact(number - 1, "depth to base"), (row, columns["top"]))
            if not is_open(row.at(columns.get("depth"))):
                places[layer_fact(number, "depth to base")] = row, columns["depth"]
            if row.at(self.table.first("curve")):
                places.setdefault(CURVE_LABEL, (row, self.table.first("curve")))
        cells = {fact: self.table.cell(row, at) for fact, (row, at) in places.items() if at is not None}
        for row, _ in reversed(station.layers):
            cells |= self.table.position_cells(row)
        return {fact: cell for fact, cell in cells.items() if cell.spot}

    @staticmethod
    def _are_tops(depths: list[Written | None]) -> bool:
        """Whether a column headed only Depth begins at the surface and goes on to the last layer."""
        return (depths[0] is None or _is_zero(depths[0])) and depths[-1] is not None and len(depths) > 1

    def _depths_to_base(self, station: StationRows) -> list[Written | None]:
        """A layer's top is the base of the one above, so a column of tops moves up a row, text unchanged."""
        tops, bases, either = (self._column(station, role) for role in ("top", "depth", "z"))
        if all(base is None for base in bases):
            if self._are_tops(either):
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

    def _column(self, station: StationRows, role: str) -> list[Written | None]:
        cells: list[Written | None] = []
        if role not in self.roles and role != "top":
            return [None] * len(station.layers)
        for row, places in station.layers:
            at = places.get(role)
            if role == "top" and at is None:  # The first half of a range such as 1.2–5.6.
                at = places.get("z", places.get("depth"))
                span = RANGE.fullmatch(row.at(at))
                cells.append(self.cells.figure(row, at, span[1]) if span else None)
            elif at is None or is_open(row.at(at)):
                cells.append(None)
            else:
                span = RANGE.fullmatch(row.at(at)) if role in ("z", "depth") else None
                cells.append(self.cells.figure(row, at, span[2] if span else None))
        return cells
