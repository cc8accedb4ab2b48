"""The units met in headings and cells, and the spelling-out of symbols that lets them be recognised."""

import re
import unicodedata
from functools import lru_cache
from typing import Literal, NamedTuple

from vescheck.wording import words

Quantity = Literal["length", "voltage", "current", "resistance", "resistivity", "percent", "angle"]


class Unit(NamedTuple):
    quantity: Quantity
    factor: float
    """Multiplies a value into m, V, A, Ω or Ω·m."""


_LENGTHS = {
    **dict.fromkeys(("m", "metre", "metres", "meter", "meters", "metro", "metros", "mts", "mtrs"), 1.0),
    **dict.fromkeys(("ft", "feet", "foot", "pies", "pieds"), 0.3048),
    "cm": 0.01,
    "mm": 0.001,
    "km": 1000.0,
    "yd": 0.9144,
    "yards": 0.9144,
    "inches": 0.0254,
}
_PREFIXES = {"": 1.0, "m": 1e-3, "milli": 1e-3, "u": 1e-6, "micro": 1e-6, "k": 1e3, "kilo": 1e3}
_OHMS = ("ohm", "ohms", "ohmio", "ohmios", "o", "w")  # Windows writes Ω as O; the Symbol font, as W.
_ELECTRICAL: dict[Quantity, tuple[str, ...]] = {
    "voltage": ("v", "volt", "volts"),
    "current": ("a", "amp", "amps", "ampere", "amperes"),
    "resistance": _OHMS[:-1],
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
        for prefix in ("", "k")
        for ohm in _OHMS
        for name, factor in _LENGTHS.items()
        if name != "mm"
    },
    **dict.fromkeys(("percent", "pct"), Unit("percent", 1.0)),
    **dict.fromkeys(("deg", "degree", "degrees", "dd", "decimaldegrees"), Unit("angle", 1.0)),
}
_SYMBOLS = str.maketrans(
    {"ρ": " rho ", "ϱ": " rho ", "ℓ": " rho ", "\uf072": " rho ", "ω": " ohm ", "\uf057": " ohm "}
    | {"μ": "u", "δ": "d", "∆": "d", "%": " percent ", "#": " no ", "\ufffd": "?"}
)
_LOST_OHM = re.compile(r"\?(?=[\s.·*-]*(?:m|ft|cm)\b|\s*[)\]])")
_LOST_RHO = re.compile(r"(?<!\w)\?(?![vu]\b)")


def spelled(text: str) -> list[str]:
    """The words of a heading, with ρ and Ω spelled out even where an old encoding left only `?`."""
    text = unicodedata.normalize("NFKC", text.replace("ℓ", "ρ")).casefold().translate(_SYMBOLS)
    if "?" in text:
        text = _LOST_RHO.sub(" rho ", _LOST_OHM.sub(" ohm ", text))
    return words(text)


def unit_named(key: str) -> Unit | None:
    return _UNITS.get(key)


@lru_cache(maxsize=1024)
def unit_of(text: str) -> Unit | None:
    return unit_named("ohm" if text == "?" else "".join(spelled(text)))
