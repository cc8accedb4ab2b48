"""Readings that the crew rejected. They are kept, and left out of the fit."""

import re
from collections import Counter
from collections.abc import Sequence
from string import digits

from vescheck.files.sheets.cells import is_nothing, number_in
from vescheck.files.sheets.details import field_label
from vescheck.files.sheets.headings import FIGURES, column_of
from vescheck.files.sheets.tables import HeadedTable, Row, Text
from vescheck.wording import listing, quoted, words

_NO = frozenset({"no", "n", "non", "false", "faux", "falso", "0", "✗", "✘"})
_YES = frozenset({"yes", "y", "oui", "si", "sí", "true", "vrai", "verdadero", "1", "x", "*", "✓", "✔"})
_REJECTS = re.compile(
    r"(?:(?:this )?(?:reading|value|row|point) (?:is |was )?|to be |please )?"
    r"(?:(?:reject|discard|disregard|cancell?|omitt?)(?:ed)?|(?:exclude|ignore|delete)d?|invalid"
    r"|(?:rejet|annul)ee?|exclue?|(?:descart|rechaz|anul)a(?:r|do|da)"
    r"|(?:do not|don t|dont|not to be|not) used?|leave out|left out)(?: .*)?"
    r"|(?:bad|wrong|faulty|void)(?: reading| value| data)?"
)
_CLAUSE_END = re.compile(r"[,;:.()–—]| - ")


class Rejections:
    """What a table's marks and remarks say of its rows. Those that are not understood are quoted in a warning."""

    def __init__(self, table: HeadedTable) -> None:
        self._table = table
        columns = table.having("unknown", "remark", "skip", "exclude", "use")
        columns += range(len(table.columns), table.width)
        headings = Row(0, table.headings)
        roles = {at: self._role(at) for at in columns if not field_label(headings.at(at))}
        self._roles = {at: role for at, role in roles.items() if self._may_hold_marks(at, role)}
        self._usual = {at: self._usual_in(at) for at in self._roles}
        self._footnotes = _rejecting_lines(table.below)

    def among(self, rows: Sequence[Row]) -> set[int]:
        """The numbers of the rejected rows of one station, each named in a warning."""
        table, set_aside = self._table, self._table.grid.set_aside
        # A filter hides whole stations, which says nothing against their readings.
        filtered = all(set_aside.get(row.number) == "hidden" for row in rows)
        rejected, notes = set(), []
        for row in rows:
            reason = self._mark_on(row)
            if row.number in set_aside and not filtered:
                reason = f"it is {set_aside[row.number]}"
            if reason:
                rejected.add(row.number)
                table.warn(f"{reason}, so the reading is kept but left out of the fit.", row.number)
            elif note := self._note_on(row):
                notes.append(f"{quoted(note)} (row {row.number})")
        notes += self._notes_around(rows)
        if notes:
            table.warn(f"these notes were not acted on, and their readings are used: {listing(notes)}.")
        return rejected

    def _notes_around(self, rows: Sequence[Row]) -> list[str]:
        """Text that breaks into a station's readings, and text before or after them that rejects something."""
        between = ((row, _as_one_line(cells)) for row in rows[1:] for cells in row.above)
        return [
            *(f"{quoted(line)} (above row {row.number})" for row, line in between if any(map(str.isalpha, line))),
            *_rejecting_lines(rows[0].above),
            *self._footnotes,
        ]

    def _role(self, at: int) -> str:
        """A column that the user skips may still be headed as one of marks."""
        given = self._table.columns[at].role if at < len(self._table.columns) else "unknown"
        return column_of(Row(0, self._table.headings).at(at)).role if given == "skip" else given

    def _may_hold_marks(self, at: int, role: str) -> bool:
        if role in FIGURES | {"skip", "unit"}:
            return False
        return role in ("exclude", "use") or any(row.at(at)[:1] not in digits for row in self._table.rows)

    def _usual_in(self, at: int) -> str:
        """What most rows hold in a column, if anything."""
        [(cell, times)] = Counter(row.at(at) for row in self._table.rows).most_common(1)
        return cell if times > len(self._table.rows) / 2 else ""

    def _mark_on(self, row: Row) -> str | None:
        for at, role in self._roles.items():
            cell = row.at(at)
            if _says_rejected(cell) or cell.casefold() in {"exclude": _YES, "use": _NO}.get(role, ()):
                return f"it is marked {quoted(cell)} under {self._table.name_of(at)}"
            if role == "use" and not cell and self._usual[at].casefold() in _YES:
                return f"it is not marked under {self._table.name_of(at)}, as the others are"
        return None

    def _note_on(self, row: Row) -> str:
        notes = []
        for at, role in self._roles.items():
            cell = row.at(at)
            understood = cell.casefold() in {"exclude": _NO, "use": _YES}.get(role, ())
            says_something = cell in ("*", "?") or not (is_nothing(cell) or number_in(cell))
            if says_something and not understood and cell != self._usual[at]:
                notes.append(cell)
        return "; ".join(notes)


def _rejecting_lines(text: Text) -> list[str]:
    return [quoted(line) for line in map(_as_one_line, text) if _says_rejected(line)]


def _as_one_line(cells: Sequence[str]) -> str:
    return " ".join(filter(None, cells))


def _says_rejected(cell: str) -> bool:
    if not any(map(str.isalpha, cell)):
        return False
    return any(_REJECTS.fullmatch(" ".join(words(clause))) for clause in _CLAUSE_END.split(cell))
