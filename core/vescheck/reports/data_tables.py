"""Tables whose cells keep their type, for files that other programs compute with."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Generic, Literal, TypeVar

from vescheck.reports.runs import printable
from vescheck.wording import bare

Cell = str | float | bool | date | None
Kind = Literal["word", "name", "prose", "flag", "date", "whole", "given", "fitted", "small", "level", "degrees"]
"""Text is a `word`, a `name` or `prose`, by its length. A number that is `given` is shown with all of its digits, and
one that is `fitted`, `small` or a `level` is shown rounded. No file holds less than the whole value."""
Row = TypeVar("Row")

_FRACTIONAL: tuple[Kind, ...] = ("given", "fitted", "small", "level", "degrees")


@dataclass(frozen=True, slots=True)
class Column(Generic[Row]):
    key: str
    """Its name for a program."""
    title: str
    """Its name for a person, with its unit."""
    kind: Kind
    read: Callable[[Row], Cell]

    def cell(self, row: Row) -> Cell:
        """Always of one type, or None, since a GIS takes a field's type from its values."""
        value = self.read(row)
        if isinstance(value, str):
            return printable(value) or None
        return float(value) if isinstance(value, int | float) and self.kind in _FRACTIONAL else value


@dataclass(frozen=True, slots=True)
class DataTable(Generic[Row]):
    name: str
    columns: Sequence[Column[Row]]
    rows: Sequence[Row]

    def as_text(self) -> Iterator[list[str]]:
        """The titles, then each row."""
        yield [column.title for column in self.columns]
        for row in self.rows:
            yield [_text(column.cell(row)) for column in self.columns]


def _text(cell: Cell) -> str:
    match cell:
        case bool():
            return "TRUE" if cell else "FALSE"
        case date():
            return cell.isoformat()
        case str():
            return cell
    return bare(cell)
