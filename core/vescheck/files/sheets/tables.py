"""Finding the tables in a grid: their headings, their rows of figures and the text between them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice, pairwise
from typing import NamedTuple

from vescheck.errors import InputError
from vescheck.files.grid import Cell, Grid, Misfit
from vescheck.files.sheets.cells import holds_figures, is_nothing, marks_shown, number_in
from vescheck.files.sheets.contents import Aside
from vescheck.files.sheets.details import axis_of, stated_in
from vescheck.files.sheets.headings import (
    FIGURES,
    MEASURED,
    QUANTITIES,
    SPACINGS,
    UNKNOWN,
    Column,
    column_of,
    kind_of,
)
from vescheck.files.sheets.loose_headings import likely_column
from vescheck.files.sheets.options import CHOICES, FOR_THE_WHOLE_FILE, NeedsAnswer, Option, ReadOptions
from vescheck.parsing.numbers import DecimalMark
from vescheck.parsing.units import unit_of
from vescheck.spots import PrintedAt
from vescheck.wording import listing, quoted

Text = Sequence[Sequence[str]]
BESIDE = Column("beside")
"""A column of another block, in a table whose blocks stand side by side."""
_PREVIEW_ROWS = 12
_OTHER_LENGTH = re.compile(r"\b(feet|foot|ft|cm|centimet\w+|pieds|pies)\b", re.I)
STATISTIC = re.compile(
    r"((overall|grand|geometric|arithmetic) )?"
    r"(totals?|sum|mean|average|avg|median|min(imum)?|max(imum)?|range|moyenne|promedio"
    r"|s\.?d|st(andar)?d\.?( ?dev\w*)?)"
    r"\.?( values?)?( \(.*\))?:?",
    re.I,
)
_SPOILT_FIGURE = re.compile(r"#[A-Z/0]+[!?]|Err:\d+|\d[\dOoIl.,]*")
_LISTED = {"z": "depth", "spacing": "ab2"}


class Row(NamedTuple):
    number: int
    cells: Sequence[str]
    above: Text = ()
    """The rows of text since the previous row of figures."""
    origins: Sequence[tuple[int, int]] = ()
    """The grid's row and column of each cell, where the row was gathered from across the grid."""
    line: int | None = None
    """Which of the values that its cells list it stands for, counted from 0."""

    def at(self, index: int | None) -> str:
        return self.cells[index] if index is not None and index < len(self.cells) else ""


@dataclass
class HeadedTable:
    grid: Grid
    warnings: list[str]
    headings: list[str]
    columns: list[Column]
    rows: list[Row] = field(default_factory=list)
    below: Text = ()
    one_of_several: bool = False
    """Whether the sheet holds other tables, so that a title above this one probably names it."""
    unheaded: bool = False
    """Whether only the user could say what the columns hold, so that no custom suggests their units."""
    named_by_its_tab: bool = True
    """Whether its sheet's name may be its station's."""
    part: str = ""
    """What an answer for this table alone calls it."""
    parts_alike: Sequence[str] = ()
    """The file's tables with this layout, itself among them. Empty if the file has no other table."""
    as_written: "HeadedTable | None" = None
    """The table that this one was worked out from, whose columns are the ones to ask about."""

    @property
    def width(self) -> int:
        rows = (self.headings, *(row.cells for row in self.rows))
        width = 0
        for row in rows:
            if any(row[width:]):
                width = max(at for at, cell in enumerate(row, 1) if cell)
        return width

    def having(self, *roles: str) -> list[int]:
        return [index for index, column in enumerate(self.columns) if column.role in roles]

    def first(self, *roles: str) -> int | None:
        """The first column with the earliest of these roles."""
        return next((index for role in roles for index in self.having(role)), None)

    def holds_numbers(self, index: int) -> bool:
        return any(number_in(row.at(index)) for row in self.rows)

    def name_of(self, index: int) -> str:
        heading = self.headings[index] if index < len(self.headings) else ""
        return quoted(heading) if heading else f"column {index + 1}"

    def located(self, message: str, row: int | None = None) -> str:
        in_a_document = [self.grid.name] if self.grid.printed_at else []
        where = [f"sheet {quoted(self.grid.sheet)}"] if self.grid.sheet else in_a_document
        text = ": ".join(filter(None, [", ".join([*where, f"row {row}"] if row else where), message]))
        return text[0].upper() + text[1:]

    def warn(self, message: str, row: int | None = None) -> None:
        self.warnings.append(self.located(message, row))

    def pass_over(self, message: str, row: int | None = None) -> None:
        self.warnings.append(Aside(self.located(message, row)))

    def cell(self, row: Row, at: int) -> Cell:
        """Where one of a row's figures is printed. In a cell with a line for each layer, that is its own line."""
        cell = self.grid.cell(*(row.origins[at] if row.origins else (row.number - 1, at)))
        lines = cell.text.split("\n")
        if isinstance(cell.spot, PrintedAt) and row.line is not None and row.line < len(lines) and all(lines):
            return cell._replace(spot=cell.spot._replace(box=cell.spot.box.line(row.line, len(lines))))
        return cell

    def position_cells(self, row: Row) -> dict[str, Cell]:
        """In a document, where a row prints its `latitude` and `longitude`, or what they are worked out from."""
        places = {"latitude": self.first("latitude", "northing", "position")}
        places["longitude"] = self.first("longitude", "easting", "position")
        cells = {name: self.cell(row, at) for name, at in places.items() if at is not None and self.grid.printed_at}
        return {name: cell for name, cell in cells.items() if cell.spot}

    def warn_of_empty_rows(self, numbers: Sequence[int], of_station: str = "") -> None:
        if numbers:
            self.warn(f"there is no reading{of_station} in row{'s' * (len(numbers) > 1)} {listing(map(str, numbers))}.")

    def refusal(self, message: str, row: int | None = None) -> InputError:
        return InputError(self.located(message, row))

    def question(
        self, option: Option, message: str, row: int | None = None, labels: Mapping[str, str] | None = None
    ) -> NeedsAnswer:
        if self.as_written and option == "columns":
            return self.as_written.question(option, message, row)
        width = self.width
        rows = [Row(0, self.headings), *self.rows[:_PREVIEW_ROWS]]
        preview = tuple(tuple(str(row.at(index)) for index in range(width)) for row in rows)
        columns = zip((self.columns + [UNKNOWN] * width)[:width], preview[0], strict=True)
        meant = (column_of(heading) if column is BESIDE else column for column, heading in columns)
        roles = [_LISTED.get(column.role, column.role) for column in meant]
        known = tuple(role if role in CHOICES["columns"] else "skip" for role in roles)
        if "ab" in known:  # It may stand for AB/2, so it is the user who must choose.
            known = tuple("" if role in ("ab", "mn") else role for role in known)
        alike = () if option in FOR_THE_WHOLE_FILE else self.parts_alike
        parts = tuple(sorted(alike, key=lambda part: part != self.part))
        return NeedsAnswer(self.located(message, row), option, preview, known, labels, parts)

    def with_roles(self, roles: Sequence[str]) -> "HeadedTable":
        """The table with the roles that the user gave, keeping whatever else its headings say."""
        headings = (self.headings + [""] * len(roles))[: len(roles)]
        columns = []
        for role, heading in zip(roles, headings, strict=True):
            column = likely_column(heading)
            unit = column.unit or unit_of(heading.partition("(")[2])
            if role == "skip" and column.role == "unit":
                columns.append(column)
            else:
                fits = unit and unit.quantity == QUANTITIES.get(role)
                columns.append(replace(column, role=role, unit=unit if fits else None, inferred=False))
        unheaded = not any(column_of(heading).role in SPACINGS for heading in headings)
        return replace(self, columns=columns, unheaded=unheaded)

    def with_lettered_axes(self) -> "HeadedTable":
        """The table with columns headed X and Y, or E and N, as eastings and northings, if their figures can be."""
        axes: dict[str, int] = {}
        for at, heading in enumerate(self.headings[: len(self.columns)]):
            cells = (row.at(at) for row in self.rows)
            if axis := axis_of(heading, next((cell for cell in cells if not is_nothing(cell)), "")):
                axes.setdefault(axis, at)
        if len(axes) < 2 or self.having("easting", "northing"):
            return self
        roles = {at: Column(axis) for axis, at in axes.items()}
        return replace(self, columns=[roles.get(at, column) for at, column in enumerate(self.columns)])

    def side_by_side(self) -> Iterator["HeadedTable"]:
        """One table for each repeat of the headings across the sheet."""
        layers, named = self.having("layer", "serial"), {self.columns[at].label for at in self.having("resistivity")}
        if len(layers) == 1 and len(named - {None}) > 1 and not self.having(*SPACINGS):
            # One column numbers the layers of all the stations, and so runs past the end of the shorter ones.
            columns = [Column("skip") if at in layers else column for at, column in enumerate(self.columns)]
            yield from replace(self, columns=columns).side_by_side()
            return
        repeats = self.having(*SPACINGS) or layers or self.having("resistivity")
        repeats = [index for index in repeats if self.columns[index].role == self.columns[repeats[0]].role]
        labelled = all(self.columns[index].label for index in repeats)
        measured = [column for column in self.columns if column.role in MEASURED or column.label]
        if not 2 <= len(repeats) <= len(measured) or (self.columns[repeats[0]].role == "resistivity" and not labelled):
            yield self
            return
        known = [index for index, column in enumerate(self.columns) if column.role != "unknown"]
        lead = next(index for index in known if len(self.having(self.columns[index].role)) >= len(repeats))
        starts = self.having(self.columns[lead].role)
        starts = starts if len(starts) == len(repeats) else repeats
        for start, end in pairwise([0, *starts[1:], len(self.columns)]):
            columns = [column if start <= at < end else BESIDE for at, column in enumerate(self.columns)]
            rows = [
                Row(row.number, row.cells, [text[start:end] for text in row.above])
                for row in self.rows
                if row.above or any(row.cells[start:end])
            ]
            yield replace(
                self,
                columns=columns,
                rows=rows,
                below=[text[start:end] for text in self.below],
                one_of_several=True,
            )

    def decimal_marks(self, options: ReadOptions) -> dict[int, DecimalMark]:
        """How to read `1,234` or `1.234` in each column of figures, going by the other numbers."""
        columns = {at: [row.at(at) for row in self.rows] for at in self.having(*FIGURES)}
        if options.decimal_mark:
            return dict.fromkeys(columns, options.decimal_mark)
        shown = {at: marks_shown(cells) for at, cells in columns.items()}
        anywhere = set().union(*shown.values())
        marks: dict[int, DecimalMark] = {}
        for at, cells in columns.items():
            evidence = shown[at] or anywhere
            marks[at] = next(iter(evidence)) if len(evidence) == 1 else "point"
            if len(evidence) == 1:
                continue
            doubtful = [cell for cell in cells if (found := number_in(cell)) and found.point != found.comma]
            if not doubtful:
                continue
            # Nothing but 92.748 and 104.217 are not thousands, unless semicolons suggest a decimal comma.
            alike = (cell for other in self.having(self.columns[at].role) for cell in columns[other])
            separator = self.grid.separator
            plainly_points = separator == "," or (separator != ";" and not any(map(str.isdigit, alike)))
            if "comma" in shown[at] or any("," in cell for cell in doubtful) or not plainly_points:
                raise self.question(
                    "decimal_mark",
                    f"{quoted(doubtful[0])} could hold decimals or thousands. Is the decimal mark a point or a comma?",
                    self.rows[cells.index(doubtful[0])].number,
                )
        return marks

    def mentions_other_length(self) -> bool:
        """Whether the text around the table speaks of a unit of length that is not the metre."""
        around = (*self.rows[0].above, *self.below)
        return any(_OTHER_LENGTH.search(cell) for row in around for cell in row)

    def overruns(self, row: Row) -> bool:
        """Whether a row of text has figures past the last heading, so that its cells may have shifted."""
        if row.cells and isinstance(row.cells[0], Misfit):
            return True
        return bool(self.grid.separator) and any(map(number_in, row.cells[len(self.columns) :]))


def find_tables(grid: Grid, warnings: list[str]) -> list[HeadedTable]:
    """Every run of figures. Those with no recognised headings have no columns."""
    tables: list[HeadedTable] = []
    text: list[Sequence[str]] = []
    figures: list[int] = []
    for number, cells in enumerate(grid.rows, 1):
        if not any(cells):
            continue
        if not _is_figures(cells, figures, text):
            text.append(cells)
            continue
        table = tables[-1] if tables else None
        if table and table.columns and STATISTIC.fullmatch(word := next(filter(None, cells))):
            table.pass_over(f"{quoted(word)} sums up other rows, and was left out.", number)
            continue
        found = _headings(text) if text else None
        if found and table and found[1] == table.columns:
            text = found[2]
        elif found:
            if table and not table.columns and len(table.rows) < 3:  # Figures among the site details.
                earlier = [part for row in tables.pop().rows for part in (*row.above, row.cells)]
                earlier.insert(len(table.rows[0].above), table.headings)
                found = found[0], found[1], earlier + found[2]
            tables.append(HeadedTable(grid, warnings, found[0], found[1]))
            text, figures = found[2], tables[-1].having(*FIGURES)
        elif not table or (text and _starts_another(text[-1], table, figures)):
            headings = list(text.pop()) if text and _could_head(text[-1], cells) else []
            tables.append(HeadedTable(grid, warnings, headings, []))
            figures = []
        tables[-1].rows.append(Row(number, cells, text))
        text = []
    if tables:
        tables[-1].below = text
    for table in tables:
        table.one_of_several = len(tables) > 1
    return tables


def _is_figures(cells: Sequence[str], figures: list[int], text: Text) -> bool:
    """Whether this is a row of a table, given the current table's columns of figures and the text above."""
    if isinstance(cells[0], Misfit):
        return True
    numbers = list(islice((at for at, cell in enumerate(cells) if holds_figures(cell)), 2))
    if numbers and _is_keys_and_values(cells):
        return False
    if len(numbers) > 1:
        return not (text and _counts_layers(cells, text[-1]))
    if any(at in numbers or _SPOILT_FIGURE.fullmatch(cells[at]) for at in figures if at < len(cells)):
        return True
    if numbers and figures and len(cells) > 1 and sum(not is_nothing(cell) for cell in cells) == 1:
        return True
    return bool(numbers and text and kind_of(map(column_of, text[-1])))


def _is_keys_and_values(cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells if cell]
    if any(holds_figures(key) and holds_figures(value) for key, value in pairwise(["0", *filled])):
        return False
    return filled[0].endswith(":") or bool(stated_in(filled))


def _counts_layers(cells: Sequence[str], above: Sequence[str]) -> bool:
    """Whether this is the `1 2 3 1 2` under "Resistivity" and "Thickness"."""
    filled = [cell for cell in cells if cell and cell not in above]  # A heading may be merged over both rows.
    if filled[:2] != ["1", "2"] or not all(cell.isdecimal() and len(cell) < 3 for cell in filled):
        return False
    runs = all(int(second) in (1, int(first) + 1) for first, second in pairwise(filled))
    return runs and filled.count("1") > 1 and kind_of(map(column_of, above)) == "layers"


def _could_head(text: Sequence[str], cells: Sequence[str]) -> bool:
    filled = [cell for cell in text if cell]
    return len(filled) >= max(2, sum(map(bool, cells)) - 1) and not (len(filled) == 2 and stated_in(filled))


def _starts_another(text: Sequence[str], table: HeadedTable, figures: list[int]) -> bool:
    """Whether a row of words heads some other table, so that the old headings no longer hold."""
    filled = [cell for cell in text if not is_nothing(cell) and not cell.startswith("#")]
    if len(filled) < 2 or stated_in(filled) or all(map(unit_of, filled)) or list(text) == table.headings:
        return False
    over_figures = [text[at] for at in figures if at < len(text) and text[at] in filled]
    return not table.columns or sum(not cell[0].isdigit() for cell in over_figures) >= 2


def _headings(text: Text) -> tuple[list[str], list[Column], list[Sequence[str]]] | None:
    """The headings among the last rows of text, their meaning, and the other rows."""
    best, best_score = None, 0
    for end in range(len(text), max(0, len(text) - 4), -1):
        if sum(map(bool, text[end - 1])) < 2 and not any(map(unit_of, text[end - 1])):
            continue
        for start in range(end - 1, max(-1, end - 4), -1):
            headings = _stacked(text[start:end])
            columns = [column_of(heading) for heading in headings]
            score = sum(
                (column.role != "unknown") + bool(column.unit) + bool(column.number) + bool(column.label)
                for column in columns
            )
            if score > best_score and kind_of(columns):
                others = [row for row in text[start:end] if not any(column_of(c).role in FIGURES for c in row)]
                others = [row for row in others if not all(unit_of(cell) for cell in row if cell)]
                best, best_score = (headings, columns, [*text[:start], *others, *text[end:]]), score
        if best and end < len(text):
            break
    return best


def _stacked(rows: Text) -> list[str]:
    """One heading a column. An upper heading also covers the empty cells to its right, as when merged."""
    headings, covering = [], [""] * len(rows)
    for index in range(max(map(len, rows))):
        own = [row[index] if index < len(row) else "" for row in rows]
        unit, upper = unit_of(own[-1]), column_of(own[-2]).unit if len(own) > 1 else None
        if unit and upper and (unit == upper or unit.quantity != upper.quantity):
            own[-1] = ""
        covering = [cell or left for cell, left in zip(own[:-1], covering, strict=False)]
        stacks = [[*covering, own[-1]], own] if own[-1] else [own]
        if len(rows) > 1 and sum(map(bool, rows[0])) == 1:  # Most likely a title.
            stacks = [stack for stack in stacks if column_of(stack[0]).role in FIGURES] + [own[1:]]
        joined = [" ".join(filter(None, stack[start:])) for start in range(len(rows)) for stack in stacks]
        known = (text for text in joined if column_of(text) is not UNKNOWN)
        headings.append(next(known, " ".join(filter(None, own))))
    return headings
