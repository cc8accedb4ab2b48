"""Telling what a column of a field sheet holds from its figures, since ρa = K·R and R = V/I."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations, product
from statistics import median

from vescheck.files.sheets.cells import marks_shown, multiplier_in, number_in
from vescheck.files.sheets.headings import MEASURED, QUANTITIES, Column
from vescheck.files.sheets.loose_headings import likely_column
from vescheck.files.sheets.options import LABELS, ReadOptions
from vescheck.files.sheets.tables import HeadedTable, Row
from vescheck.parsing.units import unit_of
from vescheck.soundings.sounding import geometric_factor
from vescheck.wording import number

_Series = Sequence[float | None]
"""A figure for each of a table's first rows."""

_SCALE = re.compile(r"[x×*]\s*10[\d^⁻⁰¹²³⁴-]*", re.I)
_SAMPLE_ROWS = 60
_MOST_SUSPECTS = 12
_FEWEST_ROWS = 3
_MOST_ROWS = 0.7
_TOLERANCE = 0.03


def with_explained_columns(table: HeadedTable, options: ReadOptions) -> HeadedTable:
    """Gives a role to each column whose figures prove it, or else whose heading all but names it.

    Asks where a column looks like the resistivity but disagrees with K·V/I, so that it is never overruled unseen.
    """
    if options.columns:
        return table
    table = replace(table, columns=list(table.columns))
    _refuse_a_scaled_heading(table)
    _take_likely(table, "mn2")
    if all(len(table.having(role)) < 2 for role in ("resistivity", "v", "i", "k")):
        _Proof(table, options).explain()
    if not (table.having("resistivity", "resistance", "v") or any(column.label for column in table.columns)):
        _take_likely(table, "resistivity", "resistance")
    _ask_about_ranges(table)
    return table


def _refuse_a_scaled_heading(table: HeadedTable) -> None:
    """`ρ (×1000)` may mean that the figures have been multiplied, or that they are to be."""
    for at in () if table.having(*MEASURED) else _unexplained(table):
        heading = Row(0, table.headings).at(at)
        if _SCALE.search(heading) and likely_column(_SCALE.sub(" ", heading)).role in MEASURED:
            raise table.refusal(f"{table.name_of(at)} is scaled by a power of ten. Write its figures out in full.")


def _ask_about_ranges(table: HeadedTable) -> None:
    """A column of powers of ten may be the meter's range, which some meters apply and others leave to the crew."""
    for at in () if table.having("resistivity") else table.having("unknown"):
        sizes = {multiplier_in(row.at(at)) for row in table.rows if row.at(at)}
        if len(sizes) > 1 and all(size and size > 0 and math.log10(size).is_integer() for size in sizes):
            problem = f"{table.name_of(at)} holds only powers of ten. Does it multiply the readings?"
            raise table.question("columns", problem)


def _unexplained(table: HeadedTable) -> list[int]:
    return [at for at in table.having("unknown") if not table.columns[at].label and table.holds_numbers(at)]


def _likely(table: HeadedTable, at: int) -> Column:
    return likely_column(Row(0, table.headings).at(at))


def _take_likely(table: HeadedTable, *roles: str) -> None:
    found = [at for at in _unexplained(table) if _likely(table, at).role in roles]
    if len(found) == 1 and not table.having(*roles):
        table.columns[found[0]] = column = _likely(table, found[0])
        table.warn(f"{table.name_of(found[0])} was read as “{LABELS[column.role]}”.")


class _Proof:
    """Changes the table's columns in place."""

    def __init__(self, table: HeadedTable, options: ReadOptions) -> None:
        self.table, self.rows = table, table.rows[:_SAMPLE_ROWS]
        shown = marks_shown(cell for row in self.rows for cell in row.cells)
        self.mark = options.decimal_mark or ("comma" if shown == {"comma"} else "point")

    def explain(self) -> None:
        self._find_factor()
        self._find_units()
        self._check_against_voltage_and_current()
        self._find_resistance()
        self._find_resistivity()

    def _find_factor(self) -> None:
        for at in self._suspects():
            if not self.table.having("k") and any(are_equal(self._series(at), k) for k in self._factors()):
                self._give(at, "k", "follows from the spacings")

    def _find_units(self) -> None:
        """V and I with no unit are in volts or amperes if a reading that has its unit shows it."""
        table = self.table
        witnesses = [(at, _likely(table, at)) for at in table.having("resistance", "resistivity") + self._suspects()]
        for role, symbol, thousandfold in (("v", "V", 1e3), ("i", "A", 1e-3)):
            if (index := table.first(role)) is None or table.columns[index].unit:
                continue
            resistance = _times(self._quotient(), [thousandfold] * len(self.rows))
            computed = {"resistance": [resistance], "resistivity": [_times(k, resistance) for k in self._factors()]}
            for at, column in witnesses:
                if column.unit and any(are_equal(self._series(at), each) for each in computed.get(column.role, ())):
                    table.columns[index] = replace(table.columns[index], unit=unit_of(symbol))
                    table.warn(f"{table.name_of(at)} shows that {table.name_of(index)} is in {symbol}.")
                    return

    def _check_against_voltage_and_current(self) -> None:
        """Crews head resistances and resistivities alike with R or Res."""
        table, quotient = self.table, self._quotient()
        for at in table.having("resistance", "resistivity") + self._suspects():
            written, role = self._series(at), table.columns[at].role
            if are_equal(written, quotient):
                if role != "resistance" and not table.having("resistance"):
                    self._give(at, "resistance", "equals V/I")
            elif role == "resistance" and not table.having("resistivity"):
                if any(are_equal(written, _times(k, quotient)) for k in self._factors()):
                    self._give(at, "resistivity", "equals K·V/I")
                elif not all(table.columns[each].unit for each in table.having("v", "i")):
                    self._ask_if_scaled(at, quotient, "V/I")

    def _find_resistance(self) -> None:
        table = self.table
        if table.having("resistance") or any(self._quotient()):
            return
        written = table.having("resistivity")
        pairs = product(self._suspects(), written) if written else permutations(self._suspects(), 2)
        for resistance, rho in pairs:
            if any(are_equal(self._series(rho), _times(k, self._series(resistance))) for k in self._factors()):
                self._give(resistance, "resistance", f"times K equals {table.name_of(rho)}")
                if not written:
                    self._give(rho, "resistivity", "equals K·R")
                return

    def _find_resistivity(self) -> None:
        table, quotient = self.table, self._quotient()
        resistance = quotient if any(quotient) else self._series(table.first("resistance"))
        if table.having("resistivity") or not any(resistance):
            return
        formula = "K·V/I" if any(quotient) else "K·R"
        computed = [_times(k, resistance) for k in self._factors()]
        for at in self._suspects():
            if any(are_equal(self._series(at), each) for each in computed):
                self._give(at, "resistivity", f"equals {formula}")
                return
        for at in self._suspects():
            for each in computed:
                self._ask_if_scaled(at, each, formula)
            if _likely(table, at).role == "resistivity":
                problem = f"{table.name_of(at)} seems to be a resistivity, but is not {formula}."
                raise table.question("columns", f"{problem} Which columns should be used?")

    def _ask_if_scaled(self, at: int, computed: _Series, formula: str) -> None:
        ratios = _ratios(self._series(at), computed)
        if len(ratios) < _FEWEST_ROWS:
            return
        typical = median(ratios)
        if _near_one([ratio / typical for ratio in ratios]):
            how = f"{number(typical, 2)} times {formula}"
        elif _near_one([ratio / 10 ** round(math.log10(ratio)) for ratio in ratios]):
            how = f"{formula} but for powers of ten"
        else:
            return
        problem = f"{self.table.name_of(at)} is {how}, so a unit or a range is not what it seems."
        raise self.table.question("columns", f"{problem} Which columns should be used?")

    def _suspects(self) -> list[int]:
        return _unexplained(self.table)[:_MOST_SUSPECTS]

    def _give(self, at: int, role: str, proof: str) -> None:
        unit = _likely(self.table, at).unit
        self.table.columns[at] = Column(role, unit if unit and unit.quantity == QUANTITIES[role] else None)
        self.table.warn(f"{self.table.name_of(at)} {proof}, so it was read as “{LABELS[role]}”.")

    def _series(self, at: int | None) -> _Series:
        """In SI units, without signs. V and I with no unit are in mV and mA."""
        if at is None:
            return [None] * len(self.rows)
        column = self.table.columns[at]
        unit = column.unit or _likely(self.table, at).unit
        usual = unit.factor if unit else 1e-3 if column.role in ("v", "i") else 1
        cells = (number_in(row.at(at)) for row in self.rows)
        return [
            cell and abs(float(cell.text(self.mark))) * (cell.unit.factor if cell.unit else usual) for cell in cells
        ]

    def _quotient(self) -> _Series:
        volts, amps = (self._series(self.table.first(role)) for role in ("v", "i"))
        return [v / i if v and i else None for v, i in zip(volts, amps, strict=True)]

    def _factors(self) -> Iterator[_Series]:
        """K as written, and as each way of reading the spacings gives it."""
        if self.table.having("k"):
            yield self._series(self.table.first("k"))
        spacings = self._series(self.table.first("ab2", "ab", "spacing", "a"))
        potentials = _carried_down(self._series(self.table.first("mn2", "mn")))
        if not any(potentials):
            for a_share in (1, 2 / 3, 1 / 3):
                yield [each and 2 * math.pi * each * a_share for each in spacings]
            return
        for ab_share, mn_share in product((1, 0.5), repeat=2):
            pairs = zip(spacings, potentials, strict=True)
            yield [geometric_factor(ab * ab_share, mn * mn_share) if ab and mn else None for ab, mn in pairs]


def _carried_down(series: _Series) -> _Series:
    carried: list[float | None] = []
    for value in series:
        carried.append(value or (carried[-1] if carried else None))
    return carried


def _times(first: _Series, second: _Series) -> _Series:
    return [a * b if a and b else None for a, b in zip(first, second, strict=True)]


def _ratios(first: _Series, second: _Series) -> list[float]:
    return [abs(a / b) for a, b in zip(first, second, strict=True) if a and b]


def _near_one(ratios: Sequence[float]) -> bool:
    agreeing = sum(abs(ratio - 1) <= _TOLERANCE for ratio in ratios)
    return agreeing >= max(_FEWEST_ROWS, _MOST_ROWS * len(ratios))


def are_equal(first: _Series, second: _Series) -> bool:
    """On most rows, and within what a crew's rounding explains."""
    return _near_one(_ratios(first, second))
