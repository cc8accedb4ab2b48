"""Curve types: one letter for each three consecutive layers."""

import re
from collections.abc import Iterable
from itertools import groupby, pairwise
from typing import Literal

from vescheck.reference.stations import Station

LabelOutcome = Literal["right", "abbreviated", "wrong", "cannot be checked"]

_SHAPES = {"A": "++", "Q": "--", "H": "-+", "K": "+-"}
_LETTERS = {shape: letter for letter, shape in _SHAPES.items()}
_DECORATION = re.compile(r"TYPE|CURVE|[\s\-–]")


def curve_type(resistivities: Iterable[float]) -> str | None:
    """A rises twice, Q falls twice, H dips and K peaks. Equal neighbours are one layer; under three, None."""
    steps = ["+" if below > above else "-" for above, below in pairwise(resistivities) if below != above]
    return "".join(_LETTERS[first + second] for first, second in pairwise(steps)) or None


def station_curve_type(station: Station) -> str | None:
    return curve_type(layer.resistivity.value for layer in station.layers)


def label_letters(label: str) -> str:
    """`KH` from `kh-type`."""
    return _DECORATION.sub("", label.upper())


def check_label(label: str, derived: str | None) -> LabelOutcome:
    letters = label_letters(label)
    if derived is None or not letters or not set(letters) <= set(_SHAPES):
        return "cannot be checked"
    if _runs(letters) != _runs(derived):
        return "wrong"
    return "right" if letters in (derived, "A", "Q") else "abbreviated"


def shape_in_words(letters: str) -> str:
    """`rises, then falls`."""
    runs = ["rises" if step == "+" else "falls" for step in _runs(letters)]
    return ", then ".join(runs) if len(runs) > 1 else f"only {runs[0]}"


def _runs(letters: str) -> list[str]:
    return [step for step, _ in groupby("".join(_SHAPES[letter] for letter in letters))]
