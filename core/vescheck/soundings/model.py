"""What the user asks of an inversion. Plain values, free of numpy."""

import math
from dataclasses import dataclass

from vescheck.earth.layers import LayerModel, Quantity, check_value
from vescheck.earth.limits import MAX_INVERTED_LAYERS
from vescheck.errors import InputError

FEWEST_SPACINGS = 4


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

    def kept_by(self, model: LayerModel) -> bool:
        if self.layers_needed > model.layer_count:
            return False
        values = {"resistivity": model.resistivities_ohm_m, "thickness": model.thicknesses_m}
        return math.isclose(values.get(self.quantity, model.depths_to_base_m)[self.layer - 1], self.value, rel_tol=1e-6)


@dataclass(frozen=True, slots=True)
class InversionSettings:
    """The user's choices. With the same sounding, the same settings give the same result."""

    left_out: frozenset[int] = frozenset()
    """Positions in `Sounding.readings`, from 0."""
    joined: bool = False
    layer_count: int | None = None
    """None asks for the fewest layers that the readings support."""
    locks: tuple[Lock, ...] = ()
    model: LayerModel | None = None
    """An edited or imported model to judge as it stands, in place of the best fit."""
    keep_spikes: bool = False
    """Fit every spike, instead of discounting it."""
    kept: frozenset[int] = frozenset()
    """Positions of readings to fit even if they are spikes."""

    def keeps(self, position: int) -> bool:
        return self.keep_spikes or position in self.kept

    def __post_init__(self) -> None:
        needed = max((lock.layers_needed for lock in self.locks), default=1)
        layers = self.model.layer_count if self.model else self.layer_count
        for asked in (layers, needed):
            if asked is not None and not 1 <= asked <= MAX_INVERTED_LAYERS:
                raise InputError(f"An inversion takes 1 to {MAX_INVERTED_LAYERS} layers, not {asked}.")
        if layers is not None and layers < needed:
            raise InputError(
                f"The locks need at least {needed} layers, and the model has {layers}. "
                "Add layers or remove the deepest lock."
            )
