"""Which rows and columns of a layer table, long or wide, belong to which station and layer."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice, zip_longest

from vescheck.earth.limits import MAX_STATIONS
from vescheck.files.sheets.cells import RANGE, is_nothing, listed, number_in
from vescheck.files.sheets.details import POSITION_ROLES, SITE_ROLES, Details, details_in
from vescheck.files.sheets.headings import LAYER_LENGTHS, STATION_LABEL
from vescheck.files.sheets.options import ReadOptions
from vescheck.files.sheets.tables import HeadedTable, Row
from vescheck.parsing.numbers import ROMAN_NUMERALS
from vescheck.parsing.positions import is_angle
from vescheck.wording import quoted

_PER_LAYER = ("resistivity", "thickness", "depth", "top", "z", "lithology")
_PER_STATION = ("station", "place", "curve", "rms", "table", "page", *sorted(SITE_ROLES))
_NAME_AND_POSITION = re.compile(
    r"(?P<name>[^°]{1,60}?)[\s,;:(]+(?P<position>(?:(?:[Ll]at\w*\W*|N\W*)?\d{1,2}(?:°|\.\d{3})).{4,80}?)\)?", re.S
)

_Places = dict[str, int]
"""The column of each of one layer's figures."""


@dataclass
class StationRows:
    layers: list[tuple[Row, _Places]] = field(default_factory=list)
    above: Details = field(default_factory=dict)
    own: Details = field(default_factory=dict)


def is_wide(table: HeadedTable) -> bool:
    return len(table.having("resistivity")) > 1


def with_a_row_for_each_layer(table: HeadedTable) -> HeadedTable:
    return table if is_wide(table) else replace(table, rows=list(_unlisted(_with_merged_cells(table))))


def stations_in(table: HeadedTable, options: ReadOptions) -> list[StationRows]:
    stations = list(islice(_wide(table, options) if is_wide(table) else _long(table), MAX_STATIONS + 1))
    if len(stations) > MAX_STATIONS:
        raise table.refusal(f"the table has more than the limit of {MAX_STATIONS:,} stations.")
    return stations


def own_details(table: HeadedTable, row: Row) -> Details:
    return _own_details(row, _places(table, _PER_STATION))


def _own_details(row: Row, places: _Places) -> Details:
    return with_position_apart({role: row.at(at) for role, at in places.items() if not is_nothing(row.at(at))})


def with_position_apart(details: Details) -> Details:
    """A station's position may follow its name, or be stacked under it."""
    naming = "station" if "station" in details else "place"
    name = details.get(naming, "")
    if not POSITION_ROLES.isdisjoint(details):
        return details
    if is_angle(name) and re.search("°|[NE]", name) and re.search(r"°|\.\d{3}", name):
        return {role: text for role, text in details.items() if role != naming} | {"position": name}
    both = _NAME_AND_POSITION.fullmatch(name)
    return details | {naming: both["name"], "position": " ".join(both["position"].split())} if both else details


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
    figures, words = table.having("layer", *LAYER_LENGTHS, "resistivity"), table.having("lithology", "remark")
    resistivity = table.first("resistivity")
    for row in table.rows:
        layers = len(listed(row.at(resistivity)))
        if layers == 1:
            yield row
            continue
        lists = [listed(row.at(at)) if at in figures else [row.at(at).strip()] for at in range(len(table.columns))]
        for at in words:
            lists[at] = _one_for_each(row.at(at), layers)
        for at in table.having("layer"):
            lists[at] = lists[at] if len(lists[at]) == layers else [str(count + 1) for count in range(layers)]
        for index, cells in enumerate(zip_longest(*lists, fillvalue="")):
            yield Row(row.number, cells, () if index else row.above, line=index)


def _one_for_each(cell: str, layers: int) -> list[str]:
    """A cell's words for each layer, or none if it cannot be told which are whose."""
    unwrapped = re.sub(r"\n(?=[a-z(])", " ", cell)
    lists = (listed(cell), listed(unwrapped), *(cell.replace("\n", " ").split(mark) for mark in "/;,"))
    fitting = next((parts for parts in lists if len(parts) == layers), None)
    # Lines that were left blank on purpose hold the others in their places.
    spaced_out = listed(cell) if "" in listed(cell) and len(listed(cell)) < layers else []
    return [part.strip() for part in fitting or spaced_out]


def _wide(table: HeadedTable, options: ReadOptions) -> Iterator[StationRows]:
    by_layer: dict[int, _Places] = {}
    for role in _PER_LAYER:
        indices = table.having(role)
        numbers = [table.columns[at].number for at in indices]
        if None in numbers and (options.columns or _takes_layers_in_turn(table)):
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
        yield StationRows(layers, details_in(row.above), own)


def _takes_layers_in_turn(table: HeadedTable) -> bool:
    """Whether unnumbered columns run ρ, h, ρ, h, ρ beside the stations' names, so that their order numbers them."""
    columns = [column for column in table.columns if column.role in _PER_LAYER]
    roles = [column.role for column in columns]
    turn = roles[: roles.index(roles[0], 1)] if roles.count(roles[0]) > 1 else []
    repeats = len(turn) > 1 and roles == (turn * len(roles))[: len(roles)]
    return repeats and bool(table.having("station")) and not any(column.number or column.label for column in columns)


def _long(table: HeadedTable) -> Iterator[StationRows]:
    """Stations are told apart by layer numbers, else by names, else by the half-space that ends each."""
    places, shared = _layer_places(table), _places(table, _PER_STATION)
    counter = layer_column(table)
    naming = next((role for role in ("station", "place") if role in shared), "station")
    bases = [places[role] for role in ("thickness", "depth", "z") if role in places][:1]
    station, ended = StationRows(), False
    waiting: Details = {}
    # A name that is centred on its station's rows is not on the first of them.
    first = table.rows[0]
    centred = naming in shared and not first.at(shared[naming]) and "station" not in details_in(first.above)
    for row in map(partial(_with_the_line_above, table), table.rows) if centred else table.rows:
        above, waiting = waiting | details_in(row.above), {}
        own = _own_details(row, shared)
        if all(is_nothing(row.at(at)) for at in (*places.values(), counter)):
            waiting = above | own
            continue
        count, known = layer_number(row.at(counter)), station.own.get(naming)
        renamed = own.get(naming, known) != known
        if count is not None and count != 1:
            _require_next(table, row, count, station, own[naming] if renamed and known else None, known)
        if count is not None or centred:
            starts = ended if count is None else count == 1
        elif naming in own:
            starts = renamed and (known is not None or ended)
        else:
            starts = "station" in above or (ended and (naming not in shared or bool(above)))
        if starts and station.layers:
            yield station
            station = StationRows()
        elif station.layers and not known and "station" in above:
            own.setdefault("station", above["station"])  # A merged cell's text pastes in mid-block.
        _warn_of_unused_title(table, row, above, station, is_named=naming in own)
        if not station.layers:
            station.above |= above
        station.layers.append((row, places))
        station.own = _gathered(station.own, own)
        ended = all(is_open(row.at(at)) for at in bases) and bool(bases) and len(station.layers) > 1
    if station.layers:
        yield station


def _with_the_line_above(table: HeadedTable, row: Row) -> Row:
    """A cell that is centred on its station may stand on a line of its own, between two of its layers."""
    if len(row.above) != 1 or len(row.above[0]) != len(row.cells) or row is table.rows[0]:
        return row
    return row._replace(cells=[cell or upper for cell, upper in zip(row.cells, row.above[0], strict=True)], above=())


def _gathered(earlier: Details, later: Details) -> Details:
    """The first of each detail, but a latitude in one row and a longitude in the next are one position."""
    halves = earlier.get("position", ""), later.get("position", "")
    joined = {"position": ", ".join(halves)} if all(map(is_angle, halves)) and halves[0] != halves[1] else {}
    return later | earlier | joined


def _layer_places(table: HeadedTable) -> _Places:
    """The columns that describe a layer, in a table with a row for each. A `Layer` column of words is lithology."""
    if any(len(table.having(role)) > 1 for role in LAYER_LENGTHS):
        raise table.question("columns", "several columns hold thickness or depth. Which should be used?")
    places, named = _places(table, _PER_LAYER), table.first("layer")
    if layer_column(table) is None and named is not None and not table.holds_numbers(named):
        places.setdefault("lithology", named)
    return places


def _warn_of_unused_title(
    table: HeadedTable, row: Row, above: Details, station: StationRows, *, is_named: bool
) -> None:
    could_name_it = not station.layers and (not is_named or row is table.rows[0])
    if "title" in above and "station" not in above and not could_name_it:
        table.warn(f"the text {quoted(above['title'])} above this row was not used.", row.number)


def _require_next(
    table: HeadedTable, row: Row, count: int, station: StationRows, other: str | None, known: str | None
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


def layer_column(table: HeadedTable) -> int | None:
    """The column that numbers the layers. "No." may count stations or rows, and "Layers" give a total."""
    for at in table.having("layer") + table.having("serial"):
        numbers = [layer_number(row.at(at)) for row in table.rows[:200]]
        if table.columns[at].role == "layer":
            counts = numbers[0] == 1 or (numbers[0] is not None and numbers[1:2] == [numbers[0] + 1])
        else:
            counts = numbers[:2] == [1, 2] and numbers.count(1) > 1
        if counts:
            return at
    return None


def layer_number(cell: str) -> int | None:
    if match := re.fullmatch(r"(?:layer|l)?\s*(\d{1,3})(?:\.0*|,0+|st|nd|rd|th)?", cell, re.I):
        return int(match[1])
    return ROMAN_NUMERALS.index(cell.lower()) + 1 if cell.lower() in ROMAN_NUMERALS else None


def is_open(cell: str) -> bool:
    """Whether a length says that the layer has no known base."""
    span = RANGE.fullmatch(cell)
    return is_nothing(span[2] if span else cell) or cell.startswith((">", "≥")) or cell.endswith("+")
