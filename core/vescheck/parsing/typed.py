"""One value, typed into a form or given on the command line. What could mean two things is refused.

Each function raises `InputError` with a sentence that says what to type instead.
"""

import math
import re
from decimal import Decimal

from vescheck.earth.limits import AQUIFER_RESISTIVITY_OHM_M, MAX_DEPTH_M, MAX_TYPED
from vescheck.earth.ranges import Range
from vescheck.errors import InputError
from vescheck.parsing.numbers import Numeral, has_raised_digit, split_number
from vescheck.parsing.units import Dimension, unit_of
from vescheck.wording import bare, number, ohm_m, quoted

_KILO = ("k", "kilo")


def parse_resistivity(typed: str | float) -> float:
    """In Ω·m, from `2,950`, `2 950`, `2950 ohm-m` or `2.95 kΩm`."""
    if not isinstance(typed, str):
        return _usable_resistivity(float(typed))
    numeral = _numeral(typed, "resistivity", "2950")
    factor = 1000.0 if numeral.rest.rstrip(".") in _KILO else _factor(numeral, "resistivity")
    if factor is None:
        if _factor(numeral, "resistance"):
            raise InputError(f"{quoted(typed)} is a resistance. Give the layer's inverted resistivity, in Ω·m.")
        raise InputError(f"{quoted(typed)} is not a resistivity. Type one number, in Ω·m or kΩ·m.")
    meanings = _thousandfold_doubt(numeral, factor) or [_value(numeral, typed)]
    values = [float(meaning * Decimal(str(factor))) for meaning in meanings]
    if len(values) > 1 and min(values) > 0:
        first, second = map(bare, values)
        raise InputError(f"{quoted(typed)} could mean {first} or {second} Ω·m. Type the one you mean.", [first, second])
    return _usable_resistivity(values[0])


def parse_length(typed: str, what: str, hint: str = "") -> float | None:
    """In metres, of either sign; other units are converted. None if nothing was typed."""
    if not typed.strip():
        return None
    try:
        numeral = _numeral(typed, what, "45")
    except InputError as error:
        raise InputError(f"{error}{hint}") from None
    factor = _factor(numeral, "length")
    if factor is None or (factor >= 1000 and _thousandfold_doubt(numeral, factor)):
        raise InputError(f"{quoted(typed)} cannot be read as the {what}. Type one number, in metres.{hint}")
    return round(float(_value(numeral, typed)) * factor, 6)


def parse_length_within(typed: str, what: str, limits_m: Range, hint: str = "") -> float | None:
    metres = parse_length(typed, what, hint)
    if metres is not None and not limits_m.low <= metres <= limits_m.high:
        raise InputError(f"The {what} must be between {number(limits_m.low)} and {number(limits_m.high)} m.")
    return metres


def parse_depth(typed: str | float | None, what: str = "depth") -> float | None:
    """In metres below ground. None if nothing was typed."""
    metres = parse_length(typed, what) if isinstance(typed, str) else typed
    if metres is None:
        return None
    if not 0 <= metres <= MAX_DEPTH_M:
        raise InputError(f"The {what} must be between 0 and {number(MAX_DEPTH_M)} m below ground.")
    return float(metres)


def parse_number(typed: str, what: str) -> float:
    """A bare number of either sign, for a cell whose heading gives the unit."""
    numeral = _numeral(typed, what, "12.5")
    value = float(_value(numeral, typed))
    if numeral.rest or not math.isfinite(value):
        raise InputError(f"{quoted(typed)} is not a number. Type the {what} without its unit.")
    return value


def parse_measure(typed: str, what: str, dimension: Dimension, usual_unit: str) -> float:
    """In m, V, A, Ω or Ω·m, of either sign, from a number with any unit of its dimension or else in the usual one."""
    numeral = _numeral(typed, what, f"12.5 {usual_unit}")
    unit = unit_of(numeral.rest.strip(".") or usual_unit)
    if unit is None or unit.quantity != dimension:
        raise InputError(f"{quoted(typed)} cannot be read as the {what}. Type one number, in {usual_unit}.")
    if unit != unit_of(usual_unit) and _thousandfold_doubt(numeral, 1000):
        raise InputError(f"{quoted(typed)} could hold decimals or thousands. Use a point for decimals.")
    value = float(_value(numeral, typed)) * unit.factor
    if not math.isfinite(value):
        raise InputError(f"The {what} must be a finite number, and {quoted(typed)} is not.")
    return value


def parse_whole_number(typed: str, what: str) -> int | None:
    """A count or a page. None if nothing was typed."""
    if not typed.strip():
        return None
    if not re.fullmatch(r"[0-9]{1,9}", typed.strip()):
        raise InputError(f"The {what} must be a whole number, and {quoted(typed)} is not.")
    return int(typed)


def parse_yield(typed: str) -> float | None:
    """A borehole's yield in L/s, to four figures. None if nothing was typed."""
    if not typed.strip():
        return None
    numeral = split_number(typed[:MAX_TYPED].strip().replace("m³", "m3"))
    factor = _factor(numeral, "flow") if numeral else None
    if numeral is None or numeral.sign or numeral.value is None or factor is None:
        raise InputError(f"{quoted(typed)} is not a yield. Type a number in L/s, or add L/min, L/h, m³/h or m³/day.")
    return float(f"{float(numeral.value) * factor:.4g}")


def _numeral(typed: str, what: str, example: str) -> Numeral:
    if len(typed) > MAX_TYPED:
        raise InputError(f"The {what} is longer than the limit of {MAX_TYPED} characters.")
    if has_raised_digit(typed):
        raise InputError(f"{quoted(typed)} has a raised digit or a fraction. Write the number out, as in {example}.")
    text = " ".join(typed.casefold().replace("–", "-").split())
    if not text:
        raise InputError(f"Type the {what}, such as {example}.")
    if re.match(r"[-+]?(inf|nan|∞)", text):
        raise InputError(f"The {what} must be a finite number, and {quoted(typed)} is not.")
    numeral = split_number(text)
    if numeral is None:
        raise InputError(f"{quoted(typed)} is not a number. Type the {what}, such as {example}.")
    return numeral


def _factor(numeral: Numeral, dimension: Dimension) -> float | None:
    """What turns the number into the usual unit. None if what follows it is no unit of that dimension."""
    if numeral.rest in ("", "."):
        return 1.0
    unit = unit_of(numeral.rest)
    return unit.factor if unit and unit.quantity == dimension else None


def _value(numeral: Numeral, typed: str) -> Decimal:
    if numeral.value is None:
        raise InputError(f"{quoted(typed)} cannot be read as one number. Use a point for decimals, as in 2950.5.")
    return numeral.value


def _thousandfold_doubt(numeral: Numeral, factor: float) -> list[Decimal]:
    """The two things that the digits could fairly mean, or none if they can mean only one."""
    digits = numeral.digits
    if factor == 1 and re.fullmatch(r"[1-9]\d?\.\d\d0", digits):
        meanings = [digits.replace(".", ""), digits]
    elif factor == 1 and re.fullmatch(r"[1-9]\d?,\d\d", digits):
        meanings = [digits.replace(",", "") + "0", digits.replace(",", ".")]
    elif factor > 1 and re.fullmatch(r"[1-9]\d{0,2},\d{3}", digits):
        meanings = [digits.replace(",", "."), digits.replace(",", "")]
    else:
        meanings = []
    return [Decimal(f"{numeral.sign}{meaning}e{numeral.exponent or 0}") for meaning in meanings]


def _usable_resistivity(value: float) -> float:
    low, high = AQUIFER_RESISTIVITY_OHM_M
    if not math.isfinite(value):
        raise InputError("The resistivity must be a finite number.")
    if value <= 0:
        raise InputError(f"The resistivity must be above zero, and this one is {'negative' if value else 'zero'}.")
    if not low <= value <= high:
        raise InputError(f"No ground has that resistivity: the limits are {number(low)} and {ohm_m(high)}.")
    return value
