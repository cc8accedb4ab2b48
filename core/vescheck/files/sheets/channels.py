"""Which columns of a field sheet hold which station's measurements."""

import re
from dataclasses import dataclass, replace

from vescheck.files.sheets.cells import lone_value
from vescheck.files.sheets.details import field_label
from vescheck.files.sheets.headings import MEASURED, UNKNOWN, Column, column_of
from vescheck.files.sheets.not_soundings import NO_READINGS, lacks_readings
from vescheck.files.sheets.options import ReadOptions
from vescheck.files.sheets.tables import HeadedTable, Row
from vescheck.parsing.units import unit_of
from vescheck.wording import listing, quoted

_A_VERSION = re.compile(r"\b(?:obs|meas|field$|raw|calc|comput|model|theor|synth|fit|smooth|correct|mean|av)", re.I)
"""Words for one station's curve before and after it was worked on."""
_REPEATS_WITHIN = 1.1


@dataclass(frozen=True, slots=True)
class Channel:
    """The columns that hold one station's measurements."""

    name: str | None
    resistivity: int | None
    resistances: list[int]
    voltage: int | None
    current: int | None

    @property
    def columns(self) -> list[int]:
        return [at for at in (self.resistivity, *self.resistances, self.voltage, self.current) if at is not None]


def with_station_columns(table: HeadedTable, options: ReadOptions) -> HeadedTable:
    """Takes columns headed only by a station's name for its resistivities."""
    table = _with_a_spanning_heading(table)
    columns = list(table.columns)
    for at, column in enumerate(columns):
        if column.role == "unknown" and column.label:
            columns[at] = replace(column, role="resistance" if _in_ohms(column) else "resistivity")
        elif column.role == "unknown" and table.holds_numbers(at) and not field_label(Row(0, table.headings).at(at)):
            table.warn(f"{table.name_of(at)} was not recognised, and was not used.")
    unsure = table.having("k") and not table.having(*MEASURED)
    if unsure and not options.columns and not all(column.unit for column in columns if column.label):
        raise table.question("columns", "are the stations' columns resistances or resistivities?")
    return _with_names_above(replace(table, columns=columns), options)


def _with_a_spanning_heading(table: HeadedTable) -> HeadedTable:
    """The one measured column's heading also covers unheaded columns to its right, if a row names each of them."""
    measured, above = table.having(*MEASURED), table.rows[0].above
    if len(measured) != 1 or not above:
        return table
    [start], names, headings = measured, Row(0, above[-1]), Row(0, table.headings)
    spanned = range(start, len(table.columns))
    if len(spanned) < 2 or not all(map(names.at, spanned)) or any(map(headings.at, spanned[1:])):
        return table
    return replace(
        table,
        headings=table.headings[:start] + [headings.at(start)] * len(spanned),
        columns=table.columns[:start] + [table.columns[start]] * len(spanned),
    )


def _with_names_above(table: HeadedTable, options: ReadOptions) -> HeadedTable:
    """Where the same headings are repeated under a row of names, each name is a station's."""
    measured, first = table.having(*MEASURED), table.rows[0]
    if len(measured) < 2 or not first.above or any(table.columns[at].label for at in measured):
        return table
    if not all(any(map(str.isalpha, Row(0, table.headings).at(at))) for at in measured):
        return table  # Dashes under the real headings.
    names, owners = Row(0, first.above[-1]), {}
    for at in measured:
        owners[at] = next(filter(None, map(names.at, range(at, measured[0] - 1, -1))), "")
    groups = {name: [at for at in measured if owners[at] == name] for name in dict.fromkeys(owners.values())}
    alike = len({tuple(table.columns[at].role for at in group) for group in groups.values()}) == 1
    if len(groups) < 2 or not alike or any(not name or unit_of(name) or column_of(name) != UNKNOWN for name in groups):
        return table
    versions = any(map(_A_VERSION.match, groups)) or _are_repeats(table, [group[-1] for group in groups.values()])
    if versions and not (options.columns and table.having("resistivity")):
        return table
    table.warn(f"{listing(map(quoted, groups))}, above the headings, were taken as the names of stations.")
    columns = [replace(column, label=owners.get(at, column.label)) for at, column in enumerate(table.columns)]
    return replace(table, columns=columns, rows=[first._replace(above=first.above[:-1]), *table.rows[1:]])


def _are_repeats(table: HeadedTable, columns: list[int]) -> bool:
    rows = [[abs(value) for at in columns if (value := lone_value(row.at(at)))] for row in table.rows]
    agreeing = [max(values) <= _REPEATS_WITHIN * min(values) for values in rows if len(values) > 1]
    return sum(agreeing) >= 0.8 * len(agreeing)


def _in_ohms(column: Column) -> bool:
    return column.unit is not None and column.unit.quantity == "resistance"


def channels_of(table: HeadedTable, options: ReadOptions) -> list[Channel]:
    def channel(name: str | None, indices: list[int]) -> Channel:
        rho, resistances, volts, amps = (
            [at for at in indices if table.columns[at].role == role] for role in ("resistivity", "resistance", "v", "i")
        )
        if max(len(rho), len(volts), len(amps)) > 1:
            raise table.question("columns", "several columns hold the same quantity. Which should be used?")
        if not (rho or resistances or (volts and amps)):
            raise table.question("columns", "no resistivity, resistance, or V and I was found. Which is it?")
        return Channel(name, next(iter(rho), None), resistances, next(iter(volts), None), next(iter(amps), None))

    if lacks_readings(table) and not options.columns:
        raise table.refusal(NO_READINGS)
    measured = table.having(*MEASURED)
    if options.columns and len(several := table.having("resistivity")) > 1:
        names = [table.columns[at].label or Row(0, table.headings).at(at) for at in several]
        if len(set(names)) < len(names):
            names = [f"Column {at + 1}" for at in several]
        return [channel(name or None, [at]) for name, at in zip(names, several, strict=True)]
    labels = list(dict.fromkeys(table.columns[at].label for at in measured))
    if len(labels) < 2:
        return [channel(next(iter(labels), None), measured)]
    return [channel(label, [at for at in measured if table.columns[at].label == label]) for label in labels]


def multipliers_of(table: HeadedTable) -> dict[int, int]:
    """The column of each reading's multiplier. One belongs to the nearest reading on its left, or else on its right."""
    measured = table.having("resistance", "v", "i") or table.having("resistivity")
    multipliers = table.having("multiplier") if measured else []
    return {max((each for each in measured if each < at), default=measured[0]): at for at in multipliers}
