"""A cell of a table of layers or aquifers as a figure in m or Ω·m."""

from decimal import Context, Decimal

from vescheck.earth.layers import Written
from vescheck.files.grid import Numeric
from vescheck.files.sheets.cells import is_nothing, number_in
from vescheck.files.sheets.headings import AQUIFER_FIGURES, LAYER_LENGTHS, QUANTITIES
from vescheck.files.sheets.options import ReadOptions
from vescheck.files.sheets.tables import HeadedTable, Row
from vescheck.parsing.units import unit_of
from vescheck.wording import quoted


class FigureCells:
    """Raises `NeedsAnswer` where the table's decimal mark or its unit of length is not clear."""

    def __init__(self, table: HeadedTable, options: ReadOptions) -> None:
        self._table = table
        self._marks = table.decimal_marks(options)
        self._length = unit_of(options.length_unit or "")
        stated = {table.columns[at].role: table.columns[at].unit for at in self._marks if table.columns[at].unit}
        self._usual_units = {QUANTITIES[role]: unit for role, unit in reversed(stated.items())}
        self.converted: frozenset[str] = frozenset()
        """`resistivity` and `length`, once a figure of that kind has been converted."""
        lengths = LAYER_LENGTHS | AQUIFER_FIGURES - {"aquifer_resistivity"}
        if not (self._length or stated.keys() & lengths) and table.mentions_other_length():
            raise table.question("length_unit", "the thicknesses and depths have no unit. Is it m, cm or ft?")

    def figure(self, row: Row, at: int | None, part: str | None = None) -> Written | None:
        """`part` stands in for the cell's text, as one end of a range does."""
        cell = part or row.at(at)
        if at is None or is_nothing(cell):
            return None
        column = self._table.columns[at]
        found, quantity = number_in("0" if cell == "0/0" else cell), QUANTITIES[column.role]
        if not found or (found.unit and found.unit.quantity != quantity):
            raise self._table.refusal(f"{quoted(cell)} under {self._table.name_of(at)} is not a number.", row.number)
        text = found.text(self._marks[at])
        unit = found.unit or (self._length if quantity == "length" else None) or column.unit
        unit = unit or self._usual_units.get(quantity)
        if not unit or unit.factor == 1:
            return float(text) if isinstance(cell, Numeric) else text
        if not self.converted:
            self._table.warn("figures were converted to m and Ω·m, so their last digits are not as printed.")
        self.converted |= {quantity}
        # Lengths are converted exactly, so that the audit can still tell how they were rounded.
        digits = Context(prec=28 if quantity == "length" else max(3, len(Decimal(text).as_tuple().digits)))
        return float(digits.multiply(Decimal(text), Decimal(str(unit.factor))))
