"""Layered ground, and what the user asks of an inversion. Plain values, free of numpy.

Layers are counted from 1 at the surface, as in a layer table.
"""

import math
from bisect import bisect_right
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Literal

from vescheck.errors import InputError
from vescheck.wording import count, number

MOST_READINGS = 500
FEWEST_SPACINGS = 4
MOST_LAYERS = 10
"""In an inversion. A model that is only computed or compared may have `MOST_MODEL_LAYERS`."""
MOST_MODEL_LAYERS = 100
LENGTH_LIMITS_M = (1e-3, 1e5)
RESISTIVITY_LIMITS_OHM_M = (1e-4, 1e8)

Quantity = Literal["resistivity", "thickness", "depth"]
"""`depth` is the depth to the layer's base."""


def check_value(quantity: Quantity, layer: int, value: float) -> None:
    """Raise `InputError` unless the value is one that ground can have."""
    low, high = RESISTIVITY_LIMITS_OHM_M if quantity == "resistivity" else LENGTH_LIMITS_M
    if not low <= value <= high:
        unit = "Ω·m" if quantity == "resistivity" else "m"
        raise InputError(
            f"The {quantity} of layer {layer} must lie between {number(low)} and {number(high)} {unit}, not {value:g}."
        )


@dataclass(frozen=True, slots=True)
class Model:
    """Flat layers from the top down. The last is a half-space, so it has no thickness."""

    resistivities_ohm_m: tuple[float, ...]
    thicknesses_m: tuple[float, ...]

    def __post_init__(self) -> None:
        if not 1 <= self.layer_count <= MOST_MODEL_LAYERS:
            raise InputError(f"A model has 1 to {MOST_MODEL_LAYERS} layers, not {self.layer_count}.")
        if len(self.thicknesses_m) != self.layer_count - 1:
            raise InputError(
                f"A model of {count(self.layer_count, 'layer')} needs a thickness for every layer but the "
                f"last, and this one has {len(self.thicknesses_m)}."
            )
        for layer, resistivity in enumerate(self.resistivities_ohm_m, 1):
            check_value("resistivity", layer, resistivity)
        for layer, thickness in enumerate(self.thicknesses_m, 1):
            check_value("thickness", layer, thickness)

    @property
    def layer_count(self) -> int:
        return len(self.resistivities_ohm_m)

    @property
    def depths_to_base_m(self) -> tuple[float, ...]:
        return tuple(accumulate(self.thicknesses_m))

    @property
    def depths_to_top_m(self) -> tuple[float, ...]:
        return (0.0, *self.depths_to_base_m)

    def with_resistivity(self, layer: int, value: float) -> "Model":
        values = self.resistivities_ohm_m
        return Model((*values[: layer - 1], value, *values[layer:]), self.thicknesses_m)

    def with_depth_to_base(self, layer: int, depth_m: float) -> "Model":
        """Move one boundary, no further than its neighbours. The others stay where they are."""
        depths = list(self.depths_to_top_m)
        room = 2 * LENGTH_LIMITS_M[0]
        shallowest, deepest = depths[layer - 1] + room, (*depths, LENGTH_LIMITS_M[1])[layer + 1] - room
        if shallowest <= deepest:
            depths[layer] = min(max(depth_m, shallowest), deepest)
        return Model(self.resistivities_ohm_m, tuple(base - top for top, base in pairwise(depths)))

    def layer_at(self, depth_m: float) -> int:
        return bisect_right(self.depths_to_base_m, depth_m) + 1


@dataclass(frozen=True, slots=True)
class Lock:
    """A value that the inversion must keep, such as a depth from a borehole log."""

    quantity: Quantity
    layer: int
    value: float

    def __post_init__(self) -> None:
        if self.layer < 1:
            raise InputError(f"Layers are counted from 1, so layer {self.layer} cannot be locked.")
        check_value(self.quantity, self.layer, self.value)

    @property
    def layers_needed(self) -> int:
        """A layer with a thickness or a base has another beneath it."""
        return self.layer + (self.quantity != "resistivity")

    def kept_by(self, model: Model) -> bool:
        if self.layers_needed > model.layer_count:
            return False
        values = {"resistivity": model.resistivities_ohm_m, "thickness": model.thicknesses_m}
        return math.isclose(values.get(self.quantity, model.depths_to_base_m)[self.layer - 1], self.value, rel_tol=1e-6)


@dataclass(frozen=True, slots=True)
class Settings:
    """The user's choices. With the same sounding, the same settings give the same result."""

    left_out: frozenset[int] = frozenset()
    """Positions in `Sounding.readings`, from 0."""
    joined: bool = False
    layer_count: int | None = None
    """None asks for the fewest layers that the readings support."""
    locks: tuple[Lock, ...] = ()
    model: Model | None = None
    """An edited or imported model to judge as it stands, in place of the best fit."""

    def __post_init__(self) -> None:
        needed = max((lock.layers_needed for lock in self.locks), default=1)
        layers = self.model.layer_count if self.model else self.layer_count
        for asked in (layers, needed):
            if asked is not None and not 1 <= asked <= MOST_LAYERS:
                raise InputError(f"An inversion takes 1 to {MOST_LAYERS} layers, not {asked}.")
        if layers is not None and layers < needed:
            raise InputError(
                f"The locks need at least {needed} layers, and the model has {layers}. "
                "Add layers or remove the deepest lock."
            )
