"""Every reading as it was measured. Soundings with much the same spacings share a table."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from vescheck.jobs.as_fitted import check_as_fitted
from vescheck.jobs.soundings import JobSounding
from vescheck.reports.document import Block, Line, Paragraph, TableBlock
from vescheck.reports.jobs.chapters.curves import sounding_name
from vescheck.reports.jobs.chapters.material import Material
from vescheck.reports.jobs.chapters.parts import table_of
from vescheck.reports.jobs.measures import UNKNOWN
from vescheck.soundings.sounding import Array, Reading
from vescheck.wording import OHM_M, listing, number

_MOST_ACROSS = 8
_MOST_ROWS_A_READING = 1.4
_LEFT_OUT, _DISCOUNTED, _DOUBTFUL, _CORRECTED = "x", "s", "?", "c"
_MARKS = {
    _LEFT_OUT: "left out of the fit",
    _DISCOUNTED: "a spike that the fit discounts",
    _DOUBTFUL: "doubtful",
    _CORRECTED: "corrected",
}


class _Spacing(NamedTuple):
    ab2_m: float
    mn2_m: float
    """Zero where it is not known."""
    repeat: int


class _Column(NamedTuple):
    name: str
    array: Array
    cells: dict[_Spacing, str]
    marks: set[str]


def blocks(material: Material, prose: list[Block]) -> list[Block]:
    named = [(sounding_name(candidate, sounding), sounding) for candidate, sounding in material.soundings]
    columns = [_column(*pair) for pair in named]
    return [*prose, *_key(columns), *map(_table, _groups(columns)), *_corrections(named)] if columns else []


def _key(columns: Sequence[_Column]) -> Iterator[Block]:
    used = {mark for column in columns for mark in column.marks}
    if key := listing(f"“{mark}” is {meaning}" for mark, meaning in _MARKS.items() if mark in used):
        yield Paragraph([f"A reading marked {key}."])


def _column(name: str, sounding: JobSounding) -> _Column:
    check = check_as_fitted(sounding)
    marked = {
        _LEFT_OUT: check.left_out,
        _DISCOUNTED: set(check.discounted),
        _DOUBTFUL: check.doubtful,
        _CORRECTED: {correction.index for correction in sounding.corrections},
    }
    cells: dict[_Spacing, str] = {}
    seen: Counter[tuple[float, float]] = Counter()
    for index, reading in enumerate(sounding.measured.readings):
        spacing = reading.ab2_m, reading.mn2_m or 0
        seen[spacing] += 1
        marks = "".join(f"{mark}\xa0" for mark, indexes in marked.items() if index in indexes)
        cells[_Spacing(*spacing, seen[spacing])] = marks + number(reading.apparent_resistivity_ohm_m, 6)
    return _Column(name, sounding.measured.array, cells, {mark for mark, indexes in marked.items() if indexes})


def _groups(columns: Sequence[_Column]) -> list[list[_Column]]:
    groups: list[list[_Column]] = []
    for column in columns:
        if groups and _can_share([*groups[-1], column]):
            groups[-1].append(column)
        else:
            groups.append([column])
    return groups


def _can_share(columns: Sequence[_Column]) -> bool:
    rows = len({spacing for column in columns for spacing in column.cells})
    is_dense = rows <= _MOST_ROWS_A_READING * max(len(column.cells) for column in columns)
    return is_dense and len(columns) <= _MOST_ACROSS and len({column.array for column in columns}) == 1


def _table(columns: Sequence[_Column]) -> TableBlock:
    spacings = sorted({spacing for column in columns for spacing in column.cells})
    names = (
        listing(column.name for column in columns) if len(columns) < 4 else f"{columns[0].name} to {columns[-1].name}"
    )
    return table_of(
        [
            ("AB/2 (m)", [[number(spacing.ab2_m)] for spacing in spacings], True),
            ("MN/2 (m)", [[number(spacing.mn2_m) if spacing.mn2_m else UNKNOWN] for spacing in spacings], True),
            *((one.name, [[one.cells.get(spacing, UNKNOWN)] for spacing in spacings], True) for one in columns),
        ],
        f"Our readings at {names}. Each is an apparent resistivity in {OHM_M}, with the "
        f"{columns[0].array.capitalize()} array.",
    )


def _corrections(named: Sequence[tuple[str, JobSounding]]) -> Iterator[Block]:
    rows: list[list[Line]] = [
        [[name], ["; then ".join(map(_in_words, earlier))], [_in_words(reading)]]
        for name, sounding in named
        for index, reading in enumerate(sounding.measured.readings)
        if (earlier := sounding.earlier_readings(index))
    ]
    if rows:
        yield TableBlock(("Point", "As first recorded", "As corrected"), rows, ["Our corrections to the readings."])


def _in_words(reading: Reading) -> str:
    mn2 = f" and MN/2 = {number(reading.mn2_m)} m" if reading.mn2_m else ""
    return f"{number(reading.apparent_resistivity_ohm_m, 6)} {OHM_M} at AB/2 = {number(reading.ab2_m)} m{mn2}"
