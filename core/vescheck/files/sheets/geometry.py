"""From the spacing columns of a field sheet to the array, AB/2 and MN/2 in metres."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from vescheck.files.sheets.details import arrays_named
from vescheck.files.sheets.options import NeedsAnswer, ReadOptions
from vescheck.files.sheets.tables import HeadedTable, Row
from vescheck.parsing.units import spelled
from vescheck.soundings.sounding import Array, geometric_factor

FACTOR_TOLERANCE = 0.02
_SHARE = {"half": 1.0, "full": 0.5}


@dataclass(frozen=True, slots=True)
class Spacing:
    """One row's lengths as written, in metres, with its geometric factor if written or implied."""

    current: float
    potential: float | None
    factor: float | None


@dataclass(frozen=True, slots=True)
class Geometry:
    array: Array
    ab2_share: float
    """Multiplies the current-electrode column into AB/2."""
    mn2_share: float

    def half_spacings(self, spacing: Spacing) -> tuple[float, float | None]:
        ab2 = round(spacing.current * self.ab2_share, 9)
        if spacing.potential:
            return ab2, round(spacing.potential * self.mn2_share, 9)
        return ab2, round(ab2 / 3, 9) if self.array == "wenner" else None

    def confirmed_by(self, spacings: Sequence[Spacing]) -> bool:
        """Whether most of the written factors follow from these spacings."""
        agreeing = [
            factor_agrees(spacing.factor, *self.half_spacings(spacing)) for spacing in spacings if spacing.factor
        ]
        return sum(agreeing) > len(agreeing) / 2


def factor_agrees(factor: float, ab2_m: float, mn2_m: float | None) -> bool:
    if not mn2_m:
        return False
    return math.isclose(factor, geometric_factor(ab2_m, mn2_m), rel_tol=FACTOR_TOLERANCE, abs_tol=0.05)


def geometry_of(
    table: HeadedTable, current: int, potential: int | None, spacings: Sequence[Spacing], options: ReadOptions
) -> Geometry:
    """Goes by the user's answers, then the geometric factors, then the headings. Otherwise asks."""
    named = _array_named(table, options)
    if all(spacing.potential is None for spacing in spacings) or potential is None:
        return _without_mn(table, current, spacings, named, options)
    ab = options.ab or {"ab2": "half", "ab": "full"}.get(table.columns[current].role)
    mn = options.mn or {"mn2": "half", "mn": "full"}.get(table.columns[potential].role)
    if table.columns[current].role in ("a", "spacing") and all(each.current == each.potential for each in spacings):
        return Geometry("wenner", 1.5, 0.5)
    fitting = [
        (ab_span, mn_span)
        for ab_span in ([options.ab] if options.ab else _SHARE)
        for mn_span in ([options.mn] if options.mn else _SHARE)
        if Geometry("schlumberger", _SHARE[ab_span], _SHARE[mn_span]).confirmed_by(spacings)
    ]
    if fitting and (ab, mn) not in fitting:
        for index, said, found in zip((current, potential), (ab, mn), fitting[0], strict=True):
            if said and said != found:
                table.warn(
                    f"the geometric factors show that {table.name_of(index)} holds the {found} spacing, "
                    "so it was read as that."
                )
        ab, mn = fitting[0]
    if not ab or (not fitting and _may_mean_half(table, current, options)):
        raise _half_or_full(table, current)
    # A sheet that writes AB for AB/2 may well write MN for MN/2.
    loosely_headed = table.columns[current].role == "ab" and ab == "half"
    if not mn or (mn == "full" and loosely_headed and not (fitting or options.mn)):
        raise table.question("mn", f"is {table.name_of(potential)} half the spacing (MN/2) or the full MN?")
    ratios = [each.current * _SHARE[ab] / (each.potential * _SHARE[mn]) for each in spacings if each.potential]
    if median(ratios) <= 1:
        raise table.question("columns", "MN is not shorter than AB. What does each column hold?")
    return Geometry(_array_shown(table, ratios, named, options), _SHARE[ab], _SHARE[mn])


def _array_named(table: HeadedTable, options: ReadOptions) -> str | None:
    if options.array:
        return options.array
    column = table.first("array")
    text = [*table.rows[0].above, table.headings, [table.rows[0].at(column), table.grid.sheet or ""]]
    named = arrays_named(text) or arrays_named(table.below)
    if named == {"dipole"}:
        raise table.refusal("this is a dipole or pole array; only Schlumberger and Wenner soundings are read.")
    return named.pop() if len(named) == 1 else None


def _array_shown(table: HeadedTable, ratios: list[float], named: str | None, options: ReadOptions) -> Array:
    if options.array:
        return options.array
    wenner = sum(abs(ratio - 3) < 0.1 for ratio in ratios) >= 0.8 * len(ratios)
    if named == "wenner" and not wenner:
        raise table.question("array", "the sheet says Wenner, but AB is not three times MN. Which array is it?")
    if wenner and len(ratios) < 3 and named != "wenner":
        return "schlumberger"
    if wenner and named == "schlumberger":
        table.warn("the sheet says Schlumberger, but AB is three times MN, so it was read as Wenner.")
    return "wenner" if wenner else "schlumberger"


def _without_mn(
    table: HeadedTable, current: int, spacings: Sequence[Spacing], named: str | None, options: ReadOptions
) -> Geometry:
    role = table.columns[current].role
    ab = options.ab or {"ab2": "half", "ab": "full"}.get(role)
    wenner = Geometry("wenner", _SHARE[ab] if ab else 1.5, 1)
    if options.array != "schlumberger":
        if wenner.confirmed_by(spacings):
            return wenner
        if not options.ab and Geometry("wenner", 1.5, 1).confirmed_by(spacings):
            table.warn(f"the geometric factors show that {table.name_of(current)} holds the Wenner spacing a.")
            return Geometry("wenner", 1.5, 1)
    if _may_mean_half(table, current, options):
        raise _half_or_full(table, current)
    is_headed_l = spelled(Row(0, table.headings).at(current))[:1] == ["l"]
    if named == "wenner" and is_headed_l and not (ab or options.columns):
        raise table.question("columns", f"is {table.name_of(current)} the Wenner spacing a, AB/2 or the full AB?")
    if named == "wenner" or (role == "a" and not named):
        if ab and not options.ab:
            table.warn(f"{table.name_of(current)} was read as it is headed, and not as the Wenner spacing a.")
        return wenner
    if not options.array and (role == "a" or (not named and not ab)):
        raise table.question("array", "the file does not make the array clear. Is it Schlumberger or Wenner?")
    if not ab and any(table.headings):
        raise _half_or_full(table, current)
    return Geometry("schlumberger", _SHARE[ab or "half"], 1)


def _may_mean_half(table: HeadedTable, current: int, options: ReadOptions) -> bool:
    """Crews often head AB/2 with a bare AB."""
    said_full = "full" in Row(0, table.headings).at(current).casefold()
    return table.columns[current].role == "ab" and not (options.ab or options.columns or said_full)


def _half_or_full(table: HeadedTable, current: int) -> NeedsAnswer:
    return table.question("ab", f"is {table.name_of(current)} half the spacing (AB/2) or the full AB?")
