"""What a layer is made of."""

from dataclasses import dataclass

from vescheck.earth.ranges import Range


@dataclass(frozen=True, slots=True)
class Lithology:
    name: str
    """In its source's own words."""
    resistivity_ohm_m: Range | None = None
    """What it usually measures, where that is known."""

    def __str__(self) -> str:
        return self.name

    def may_measure(self, resistivity_ohm_m: float) -> bool:
        return self.resistivity_ohm_m is not None and self.resistivity_ohm_m.holds(resistivity_ohm_m)


def described_as(text: str | None) -> Lithology | None:
    """The lithology that a table or a record names, or None if it names none."""
    return Lithology(text) if text else None


FRESH_SAND_OHM_M = Range(60.0, 10_000.0)
FRESH_SAND = Lithology("fresh-water sand", FRESH_SAND_OHM_M)
