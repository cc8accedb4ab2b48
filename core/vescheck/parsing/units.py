"""Units, however they are spelled."""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache
from typing import Literal, NamedTuple

from vescheck.wording import words

Dimension = Literal["length", "voltage", "current", "resistance", "resistivity", "flow", "percent", "angle"]

FOOT_M = Decimal("0.3048")
OHM_METRE = r"(?:ω|ohms?)[\s.·⋅•*x×-]*(?:m|met(?:re|er)s?)"
"""Finds the unit of resistivity in lower-case running text."""
METRES, FEET = r"m|met(?:re|er)s?", r"ft|feet|foot"
"""Likewise for the two units that depths are written in."""


class Unit(NamedTuple):
    quantity: Dimension
    factor: float
    """Multiplies a value into m, V, A, Ω, Ω·m or L/s."""


_LENGTHS = {
    **dict.fromkeys(("m", "metre", "metres", "meter", "meters", "metro", "metros", "mts", "mtr", "mtrs"), 1.0),
    **dict.fromkeys(("ft", "feet", "foot", "pies", "pieds"), float(FOOT_M)),
    "cm": 0.01,
    "mm": 0.001,
    **dict.fromkeys(("km", "kilometre", "kilometres", "kilometer", "kilometers"), 1000.0),
    **dict.fromkeys(("mile", "miles"), 1609.344),
    "yd": 0.9144,
    "yards": 0.9144,
    "inches": 0.0254,
}
_PREFIXES = {"": 1.0, "m": 1e-3, "milli": 1e-3, "u": 1e-6, "micro": 1e-6, "k": 1e3, "kilo": 1e3}
_OHMS = ("ohm", "ohms", "ohmio", "ohmios", "o", "w")  # Windows writes Ω as O; the Symbol font, as W.
_ELECTRICAL: dict[Dimension, tuple[str, ...]] = {
    "voltage": ("v", "volt", "volts"),
    "current": ("a", "amp", "amps", "ampere", "amperes"),
    "resistance": _OHMS[:-1],
}
_SECONDS = {"s": 1, "sec": 1, "min": 60, "h": 3600, "hr": 3600, "hour": 3600, "day": 86_400}
_FLOWS = {
    volume + period: litres / seconds
    for volume, litres in {"l": 1, "litres": 1, "m3": 1000}.items()
    for period, seconds in _SECONDS.items()
}
_UNITS = {
    **{name: Unit("length", factor) for name, factor in _LENGTHS.items()},
    **{
        prefix + name: Unit(quantity, factor)
        for quantity, names in _ELECTRICAL.items()
        for name in names
        for prefix, factor in _PREFIXES.items()
    },
    **{
        prefix + ohm + name: Unit("resistivity", _PREFIXES[prefix] * factor)
        for prefix in ("", "k", "kilo")
        for ohm in _OHMS
        for name, factor in _LENGTHS.items()
        if name != "mm"
    },
    **{name: Unit("flow", factor) for name, factor in _FLOWS.items()},
    **dict.fromkeys(("percent", "pct"), Unit("percent", 1.0)),
    **dict.fromkeys(("deg", "degree", "degrees", "dd", "decimaldegrees"), Unit("angle", 1.0)),
}
_SYMBOLS = str.maketrans(
    {"ρ": " rho ", "ϱ": " rho ", "ℓ": " rho ", "\uf072": " rho ", "ω": " ohm ", "\uf057": " ohm "}
    | {"μ": "u", "δ": "d", "∆": "d", "%": " percent ", "#": " no ", "\ufffd": "?"}
)
_RESAVED = {symbol.encode().decode("latin-1"): symbol for symbol in "ρΩ·µé\ufeff"}
"""How symbols are spelled in a heading after Excel has opened a UTF-8 file as Windows text and saved it."""
_LOST_OHM = re.compile(r"\?(?=[\s.·*-]*(?:m|ft|cm)\b|\s*[)\]])")
_LOST_RHO = re.compile(r"(?<!\w)\?(?![vu]\b)")


def spelled(text: str) -> list[str]:
    """The words of a heading, with ρ and Ω spelled out even where an old encoding left only `?`."""
    for resaved, symbol in _RESAVED.items():
        text = text.replace(resaved, symbol)
    text = unicodedata.normalize("NFKC", text.replace("ℓ", "ρ")).casefold().translate(_SYMBOLS)
    if "?" in text:
        text = _LOST_RHO.sub(" rho ", _LOST_OHM.sub(" ohm ", text))
    return words(text)


def unit_named(key: str) -> Unit | None:
    """The unit whose words, run together, are `key`: `ohmm`, `kohmft`."""
    return _UNITS.get(key)


@lru_cache(maxsize=1024)
def unit_of(text: str) -> Unit | None:
    """The unit that the whole text names, such as `(Ω·m)`, `ft` or `m³/h`."""
    return unit_named("ohm" if text == "?" else "".join(spelled(text)))
