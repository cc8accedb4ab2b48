"""What an audit reports."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from vescheck.reference.figures import Figure
from vescheck.reference.stations import Amendment, Station
from vescheck.wording import listing

Severity = Literal["error", "caution", "note"]
Kind = Literal[
    "table_swap",
    "summary_mismatch",
    "curve_label",
    "depth_arithmetic",
    "likely_misread",
    "aquifer_mixed_layers",
    "curve_label_abbreviated",
]
Standing = Literal["trusted", "set aside", "disputed", "stands"]

KINDS: dict[Kind, tuple[Severity, str]] = {
    "table_swap": ("error", "Rows swapped"),
    "summary_mismatch": ("error", "Summary disagrees with the layers"),
    "curve_label": ("error", "Wrong curve label"),
    "depth_arithmetic": ("error", "Depths do not add up"),
    "likely_misread": ("caution", "Likely misread"),
    "aquifer_mixed_layers": ("caution", "Inferred aquifer mixes two layers"),
    "curve_label_abbreviated": ("note", "Curve label is abbreviated"),
}
"""The severity and title of each kind, gravest first."""


class Side(NamedTuple):
    """One side of a disagreement about a station."""

    station: Station
    label: str
    figures: tuple[Figure, ...]
    standing: Standing
    computed: str | None = None
    """The side's value, where it is worked out from the figures rather than printed."""


@dataclass(frozen=True)
class Finding:
    kind: Kind
    stations: tuple[Station, ...]
    layers: tuple[int, ...]
    text: str
    sides: tuple[Side, ...]
    working: tuple[str, ...]
    trust: str
    """Which side is trusted and why, or why neither can be."""
    facts: tuple[tuple[Station, str], ...] = ()
    """The facts in doubt, which an erratum or a decision can settle."""
    amendments: tuple[tuple[Station, Amendment], ...] = ()
    """Those of them in force on the date asked about."""

    @property
    def severity(self) -> Severity:
        return KINDS[self.kind][0]

    @property
    def title(self) -> str:
        return KINDS[self.kind][1]

    @property
    def where(self) -> str:
        return listing(station.title for station in self.stations)

    @property
    def key(self) -> tuple[str, tuple[str, ...], tuple[int, ...]]:
        """The same for the same fault in another snapshot."""
        return self.kind, tuple(station.id for station in self.stations), self.layers

    def figures(self, station: Station, standing: Standing) -> list[Figure]:
        """The figures that have this standing as statements about this station."""
        sides = [side for side in self.sides if side.station is station and side.standing == standing]
        return [figure for side in sides for figure in side.figures]
