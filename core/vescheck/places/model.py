"""Towns and local government areas."""

from dataclasses import dataclass
from typing import NamedTuple

from vescheck.earth.position import Position
from vescheck.earth.setting import Setting

CAPITAL_TERRITORY = "Federal Capital Territory"


class GroundShare(NamedTuple):
    setting: Setting
    percent: int
    """Of an LGA's area on the national geological map, to the nearest 5."""


@dataclass(frozen=True, slots=True, eq=False)
class Lga:
    code: str
    name: str
    other_names: tuple[str, ...]
    state: str
    position: Position
    """Its centre."""
    ground: tuple[GroundShare, ...]
    """The largest share first."""

    @property
    def title(self) -> str:
        return f"{self.name} LGA"


class Town(NamedTuple):
    """A city, a town or a village."""

    name: str
    lga: Lga
    position: Position
    population: int | None

    @property
    def state(self) -> str:
        return self.lga.state

    @property
    def title(self) -> str:
        return self.name


def lga_of(place: Town | Lga) -> Lga:
    return place.lga if isinstance(place, Town) else place


def state_title(state: str) -> str:
    """`Rivers State`."""
    return state if state == CAPITAL_TERRITORY else f"{state} State"
