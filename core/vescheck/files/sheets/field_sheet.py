"""A table of readings as soundings. A row that cannot be used is left out, and always named."""

import math
from collections.abc import Iterator
from dataclasses import replace
from statistics import fmean, median
from typing import NamedTuple

from vescheck.files.sheets.cells import is_nothing, lone_value, multiplier_in, number_in, rounding
from vescheck.files.sheets.channels import Channel, channels_of, multipliers_of, with_station_columns
from vescheck.files.sheets.contents import FieldSheet
from vescheck.files.sheets.details import (
    POSITION_ROLES,
    SITE_ROLES,
    arrays_named,
    details_in,
    details_of_each,
    elevation_in,
)
from vescheck.files.sheets.field_details import field_details
from vescheck.files.sheets.geometry import Geometry, Spacing, factor_agrees, geometry_of
from vescheck.files.sheets.headings import QUANTITIES, may_be_either
from vescheck.files.sheets.locations import Locator
from vescheck.files.sheets.not_soundings import NOT_A_SOUNDING, is_a_profile, is_a_traverse
from vescheck.files.sheets.options import ReadOptions
from vescheck.files.sheets.physics import with_explained_columns
from vescheck.files.sheets.rejections import Rejections
from vescheck.files.sheets.restarts import Step, is_sorted_by_spacing, starts_again
from vescheck.files.sheets.tables import HeadedTable, Row
from vescheck.parsing.units import unit_of
from vescheck.soundings.sounding import Reading, Sounding, geometric_factor
from vescheck.wording import number, ohm_m, quoted

MAX_TABLE_READINGS = 50_000
_AGREEMENT = 0.005
_REPEATS_AGREE = 0.2
_FAR_FLATTER = 3
_DITTO = ('"', "''", "〃", "”", "“", ",,", "do", "ditto")


class _Value(NamedTuple):
    size: float
    error: float
    """How far rounding alone may have moved it, as a share of its size."""


def field_sheets(table: HeadedTable, options: ReadOptions, locator: Locator) -> list[FieldSheet]:
    if is_a_traverse(table):
        raise table.refusal(f"each spacing is read at many places, so {NOT_A_SOUNDING}")
    table = with_station_columns(with_explained_columns(table, options), options)
    reader = _Reader(table, options)
    channels = channels_of(table, options)
    if len(table.rows) * len(channels) > MAX_TABLE_READINGS:
        raise table.refusal(f"the table has more than the limit of {number(MAX_TABLE_READINGS)} readings: split it.")
    stations = list(reader.stations())
    if not stations:
        return []
    each = details_of_each([details_in(rows[0].above) for rows in stations], details_in(table.below))
    sheets, rejections = [], Rejections(table)
    for rows, details, in_the_field in zip(stations, each, field_details(table, stations), strict=True):
        first = rows[0]
        details.update(_site_columns(table, rows))
        titled = not any(table.headings) or len(stations) > 1 or table.one_of_several
        name = first.at(reader.station) or details.get("station") or (details.get("title") if titled else None)
        own = details if len(channels) == 1 else {}
        if not own and details.keys() & POSITION_ROLES:
            table.warn("several stations share one position, so it was not used.", first.number)
        location = locator.locate(table, own, first.number)
        rejected = rejections.among(rows)
        for channel in channels:
            if sounding := reader.sounding(rows, channel, channel.name or name):
                left_out = frozenset(at for at, each in enumerate(sounding.readings) if each.row in rejected)
                sheets.append(FieldSheet(sounding, location, elevation_in(own), in_the_field, left_out=left_out))
    return sheets


def _site_columns(table: HeadedTable, rows: list[Row]) -> dict[str, str]:
    """The first that each column of site details holds for a station. A merged cell's text may be on any row."""
    columns = {role: at for role in SITE_ROLES if (at := table.first(role)) is not None}
    return {role: row.at(at) for row in reversed(rows) for role, at in columns.items() if not is_nothing(row.at(at))}


class _Reader:
    def __init__(self, table: HeadedTable, options: ReadOptions) -> None:
        self.table, self.options = table, options
        self._values: dict[object, _Value | None] = {}
        current = table.first("ab2", "ab", "spacing", "a")
        if current is None or len(table.having(table.columns[current].role)) > 1:
            raise table.question("columns", "which one column holds the electrode spacing?")
        self.current = current
        others = [at for at in table.having("a", "spacing") if at != current]
        self.potential = next(iter(table.having("mn2") + table.having("mn") + others), None)
        if max(len(table.having(role)) for role in ("mn2", "mn", "k")) > 1:
            raise table.question("columns", "there are several MN or K columns. Which should be used?")
        self.factor, self.station = table.first("k"), table.first("station", "place")
        names = [row.at(self.station) for row in table.rows[:4]]
        if all(names) and len(set(names)) == len(names) > 1 and not is_sorted_by_spacing(table, self.station, current):
            self.station = None  # "Station" or "Point" often just numbers the readings.
        self.marks = table.decimal_marks(options)
        self.multipliers = multipliers_of(table)
        self.unit_columns = {
            table.first(str(table.columns[at].label)) if table.columns[at].label != "unknown" else at - 1: at
            for at in table.having("unit")
        }
        stated = unit_of(options.length_unit or "") or table.columns[current].unit
        self.metres = stated.factor if stated else 1.0
        doubtful = table.unheaded or table.mentions_other_length()
        if not stated and doubtful and not any(self._own_unit(row, current) for row in table.rows):
            raise table.question("length_unit", "the spacing has no unit. Is it m, cm or ft?")

    def _own_unit(self, row: Row, index: int) -> float | None:
        found = number_in(row.at(index))
        unit = (found and found.unit) or unit_of(row.at(self.unit_columns.get(index)))
        return unit.factor if unit and unit.quantity == QUANTITIES[self.table.columns[index].role] else None

    def value(self, row: Row, index: int | None) -> _Value | None:
        """A cell in SI units. V and I with no unit are taken as mV and mA."""
        if index is None:
            return None
        cell = row.at(index)
        key = index, cell, type(cell), row.at(self.unit_columns.get(index))
        if key not in self._values:
            self._values[key] = self._parsed(row, index)
        value = self._values[key]
        if value and index in self.multipliers and not is_nothing(times := row.at(self.multipliers[index])):
            multiplier = multiplier_in(times)
            return value._replace(size=value.size * multiplier) if multiplier else None
        return value

    def _parsed(self, row: Row, index: int) -> _Value | None:
        if not (found := number_in(row.at(index))):
            return None
        column = self.table.columns[index]
        quantity = QUANTITIES[column.role]
        if found.unit and found.unit.quantity != quantity:
            return None
        usual = {"length": self.metres, "voltage": 1e-3, "current": 1e-3}.get(quantity, 1.0)
        overridden = quantity == "length" and column.role != "k" and self.options.length_unit
        factor = self._own_unit(row, index) or (column.unit.factor if column.unit and not overridden else usual)
        text = found.text(self.marks[index])
        size = float(text)
        return _Value(size * factor, rounding(text) / abs(size) if size else 0.0)

    def stations(self) -> Iterator[list[Row]]:
        """The usable rows, divided where a new station is named or the spacings start again."""
        steps = list(self._steps())
        if is_sorted_by_spacing(self.table, self.station, self.current):
            order = {name: at for at, name in enumerate(dict.fromkeys(step.row.at(self.station) for step in steps))}
            steps.sort(key=lambda step: order[step.row.at(self.station)])
        start, name = 0, ""
        for at, step in enumerate(steps):
            named = step.row.at(self.station) or (
                details_in(step.row.above).get("station", "") if step.row.above else ""
            )
            renamed = bool(named) and named != name
            if at > start and (renamed or starts_again(steps, start, at)):
                if not renamed:
                    self.table.warn("the spacings start again, so a new sounding was begun.", step.row.number)
                yield [each.row for each in steps[start:at]]
                start = at
            name = named or name
        if steps:
            yield [each.row for each in steps[start:]]

    def _steps(self) -> Iterator[Step]:
        """The rows that have a spacing, each with all the text since the last."""
        above: list[list[str]] = []
        potential = 0.0
        for row in self.table.rows:
            above += map(list, row.above)
            if spacing := self._spacing(row):
                potential = value.size if (value := self.value(row, self.potential)) else potential
                yield Step(row._replace(above=above), spacing, potential)
                above = []

    def _spacing(self, row: Row) -> float | None:
        if self.table.overruns(row):
            self.table.warn("its cells do not line up with the headings, so it was left out.", row.number)
            return None
        value = self.value(row, self.current)
        if value and value.size > 0:
            return value.size
        others = (self.value(row, at) for at in self.marks)
        if any(other and other.size for other in others) or not (value or is_nothing(row.at(self.current))):
            cell = quoted(row.at(self.current)) if row.at(self.current) else "an empty cell"
            self.table.warn(f"{cell} is not a spacing, so the row was left out.", row.number)
        return None

    def sounding(self, rows: list[Row], channel: Channel, name: str | None) -> Sounding | None:
        spacings = self._spacings(rows, channel)
        geometry = geometry_of(
            replace(self.table, rows=[rows[0]._replace(above=self._context(rows)), *rows[1:]]),
            self.current,
            self.potential,
            spacings,
            self.options,
        )
        bare = geometry.array != "wenner" and self.potential is None and self.factor is None
        if bare and channel.resistivity is None:
            problem = "a resistance needs MN or K to become a resistivity. What does each column hold?"
            raise self.table.question("columns", problem)
        found = [self._reading(row, each, geometry, channel) for row, each in zip(rows, spacings, strict=True)]
        readings = tuple(filter(None, found))
        of = f" of {quoted(name)}" if name else ""
        if not readings:
            self.table.warn(f"the table{of} has spacings but no readings.", rows[0].number)
            return None
        if is_a_profile(readings):
            raise self.table.refusal(f"each spacing is read at many places, so {NOT_A_SOUNDING}", rows[0].number)
        self.table.warn_of_empty_rows([row.number for row, each in zip(rows, found, strict=True) if not each], of)
        self._warn_of_units(channel)
        self._warn_of_a_bare_mn(channel, geometry)
        self._warn_of_self_potential(rows, channel)
        self._require_plain_quantity(readings, channel)
        typical = median(reading.apparent_resistivity_ohm_m for reading in readings)
        if not 1 <= typical <= 100_000:
            self.table.warn(
                f"the readings{of} lie around {ohm_m(typical, 2)}, "
                f"far too {'low' if typical < 1 else 'high'} for ordinary ground: check the units."
            )
        return Sounding(name and " ".join(name.split()), geometry.array, readings)

    def _context(self, rows: list[Row]) -> list[list[str]]:
        """The text above this station, or failing any mention of an array there, above the whole table."""
        own = [list(text) for text in rows[0].above]
        return own if arrays_named(own) else [list(text) for text in self.table.rows[0].above]

    def _require_plain_quantity(self, readings: tuple[Reading, ...], channel: Channel) -> None:
        """Asks about a lone R or Res whose curve is far flatter when it is read as the other quantity."""
        at, *others = channel.columns
        doubtful = self.table.columns[at].inferred or may_be_either(Row(0, self.table.headings).at(at))
        if others or self.options.columns or not doubtful:
            return
        power = -1 if channel.resistivity is None else 1
        pairs = [
            (rho, rho * geometric_factor(each.ab2_m, each.mn2_m) ** power)
            for each in readings
            if each.mn2_m and (rho := each.apparent_resistivity_ohm_m) > 0
        ]
        spans = [max(curve) / min(curve) for curve in zip(*pairs, strict=True)]
        reach = max(each.ab2_m for each in readings) / min(each.ab2_m for each in readings)
        # Over bedrock true resistances are nearly flat, but their curve then rises no faster than the spacing.
        if len(pairs) >= 4 and spans[0] > max(_FAR_FLATTER * spans[1], reach if power < 0 else 0):
            problem = f"does {self.table.name_of(at)} hold resistances or resistivities?"
            raise self.table.question("columns", problem)

    def _warn_of_self_potential(self, rows: list[Row], channel: Channel) -> None:
        if channel.resistivity is not None or channel.resistances or channel.voltage is None:
            return  # A written R or resistivity is compared with V/I, which shows the same.
        for at in self.table.having("self_potential"):
            if any(lone_value(row.at(at)) for row in rows):
                name, voltage = self.table.name_of(at), self.table.name_of(channel.voltage)
                self.table.warn(f"{name} was not subtracted from {voltage}. If V includes it, correct V first.")

    def _warn_of_a_bare_mn(self, channel: Channel, geometry: Geometry) -> None:
        """Crews often head MN/2 with a bare MN. That matters where nothing else gives K."""
        is_unconfirmed = channel.resistivity is None and self.factor is None and geometry.array != "wenner"
        if self.potential is None or not is_unconfirmed or self.options.mn or self.options.columns:
            return
        if self.table.columns[self.potential].role == "mn" and not self.table.as_written:
            self.table.warn(
                f"{self.table.name_of(self.potential)} was read as the full MN. "
                "If it holds MN/2, every resistivity is about twice too high."
            )

    def _warn_of_units(self, channel: Channel) -> None:
        columns = self.table.columns
        if channel.resistivity is not None:
            if self.metres != 1 and not columns[channel.resistivity].unit:
                self.table.warn("lengths are not in metres, but resistivity has no unit and was taken as Ω·m.")
            return
        for at, unit in ((channel.voltage, "mV"), (channel.current, "mA")):
            if at is not None and not columns[at].unit and not self._own_unit(self.table.rows[0], at):
                self.table.warn(f"{self.table.name_of(at)} has no unit, and was taken as {unit}.")

    def _spacings(self, rows: list[Row], channel: Channel) -> list[Spacing]:
        spacings: list[Spacing] = []
        potential = None
        for row in rows:
            cell = row.at(self.potential)
            if (value := self.value(row, self.potential)) and value.size > 0:
                potential = value.size
            elif cell not in ("", "-", "–", *_DITTO):  # MN is often written only where it changes.
                potential = None
                self.table.warn(f"{quoted(cell)} is not an MN spacing, so MN is unknown.", row.number)
            elif not spacings and any(later.at(self.potential) for later in rows):
                self.table.warn("no MN is written yet, so MN is unknown until the first one.", row.number)
            current, factor = self.value(row, self.current), self.value(row, self.factor)
            written, resistance = self.value(row, channel.resistivity), self._resistance(row, channel)
            implied = written.size / resistance.size if written and resistance and resistance.size else None
            spacings.append(Spacing(current.size if current else 0, potential, factor.size if factor else implied))
        if self.factor is not None and self.metres != 1 and not self.table.columns[self.factor].unit:
            return _in_either_unit(spacings, self.metres)
        return spacings

    def _resistance(self, row: Row, channel: Channel) -> _Value | None:
        """V/I where both are given, since a written R was worked out from them; else the mean R."""
        voltage, current = self.value(row, channel.voltage), self.value(row, channel.current)
        if voltage and current and current.size:
            return _Value(voltage.size / current.size, voltage.error + min(current.error, _AGREEMENT))
        repeats = self._repeats(row, channel)
        return _Value(fmean(r.size for r in repeats), max(r.error for r in repeats)) if repeats else None

    def _repeats(self, row: Row, channel: Channel) -> list[_Value]:
        return [value for at in channel.resistances if (value := self.value(row, at))]

    def _reading(self, row: Row, spacing: Spacing, geometry: Geometry, channel: Channel) -> Reading | None:
        def warn(message: str) -> None:
            self.table.warn(message, row.number)

        for at in (*channel.columns, self.factor):
            if not is_nothing(row.at(at)) and not self.value(row, at) and at is not None:
                warn(f"{quoted(row.at(at))} under {self.table.name_of(at)} is not a number, and was not used.")
        ab2, mn2 = geometry.half_spacings(spacing)
        if mn2 and mn2 >= ab2:
            warn(f"MN/2 ({number(mn2)} m) is not shorter than AB/2 ({number(ab2)} m), so MN is unknown.")
            mn2 = None
        given = spacing.factor if self.value(row, self.factor) else None
        factor = geometric_factor(ab2, mn2) if mn2 else given
        if given and factor and mn2 and not factor_agrees(given, ab2, mn2):
            warn(f"K is written as {number(given, 5)}, but the spacings give {number(factor, 5)}.")
        resistance, written = self._resistance(row, channel), self.value(row, channel.resistivity)
        self._compare_resistances(row, channel, resistance)
        if written and not (written.size == 0 and len(channel.columns) > 1 and not resistance):
            if resistance and factor and all(_differ(written, resistance, k) for k in (factor, given or factor)):
                warn(
                    f"the resistivity is written as {ohm_m(written.size, 6)}, but K·V/I gives "
                    f"{ohm_m(factor * resistance.size, 4)}. The written value was kept."
                )
            return Reading(ab2, mn2, written.size, row.number)
        if not (resistance and factor):
            return None
        if channel.resistivity is not None:
            warn("no resistivity is written, so it was worked out as K·V/I.")
        return Reading(ab2, mn2, factor * resistance.size, row.number)

    def _compare_resistances(self, row: Row, channel: Channel, used: _Value | None) -> None:
        repeats = self._repeats(row, channel)
        if not (used and repeats):
            return
        low, high = min(repeats).size, max(repeats).size
        if len(repeats) == 1 and _differ(repeats[0], used, 1):
            message = f"R is written as {number(low, 4)} Ω, but V/I gives {number(used.size, 4)} Ω."
            self.table.warn(message, row.number)
        elif high - low > _REPEATS_AGREE * abs(used.size):
            message = f"the repeated resistances run from {number(low, 4)} to {number(high, 4)} Ω."
            self.table.warn(message, row.number)


def _differ(written: _Value, resistance: _Value, factor: float) -> bool:
    tolerance = _AGREEMENT + written.error + resistance.error
    return not math.isclose(written.size, factor * resistance.size, rel_tol=min(tolerance, 0.5))


def _in_either_unit(spacings: list[Spacing], metres: float) -> list[Spacing]:
    """A K with no unit, beside spacings in feet, may already be in metres."""
    metric = [replace(each, factor=each.factor and each.factor / metres) for each in spacings]
    readings = [Geometry("wenner", ab, mn) for ab in (1, 0.5, 1.5) for mn in (1, 0.5)]
    return metric if any(geometry.confirmed_by(metric) for geometry in readings) else spacings
