"""Layered ground: as numbers to compute with, and as a table writes it. Layers are counted from 1 at the surface."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from itertools import accumulate, pairwise
from typing import Literal, NamedTuple

from vescheck.earth.limits import LAYER_LENGTH_M, LAYER_RESISTIVITY_OHM_M, MAX_LAYERS
from vescheck.earth.ranges import Range
from vescheck.errors import InputError
from vescheck.wording import count, number

Written = str | float
"""A figure in m or Ω·m: a plain decimal where every printed digit is known, and otherwise only its number."""

Quantity = Literal["resistivity", "thickness", "depth"]
"""`depth` is the depth to the layer's base."""
QUANTITIES: tuple[Quantity, ...] = ("resistivity", "thickness", "depth")


def check_value(quantity: Quantity, layer: int, value: float) -> None:
    """Raise `InputError` unless the value is one that ground can have."""
    low, high = LAYER_RESISTIVITY_OHM_M if quantity == "resistivity" else LAYER_LENGTH_M
    if not low <= value <= high:
        unit = "Ω·m" if quantity == "resistivity" else "m"
        raise InputError(
            f"The {quantity} of layer {layer} must lie between {number(low)} and {number(high)} {unit}, not {value:g}."
        )


@dataclass(frozen=True, slots=True)
class LayerModel:
    """Flat layers from the top down. The last is a half-space, so it has no thickness."""

    resistivities_ohm_m: tuple[float, ...]
    thicknesses_m: tuple[float, ...]

    def __post_init__(self) -> None:
        if not 1 <= self.layer_count <= MAX_LAYERS:
            raise InputError(f"A model has 1 to {MAX_LAYERS} layers, not {self.layer_count}.")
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

    def is_close_to(self, other: "LayerModel") -> bool:
        """Whether they differ by no more than two computers' arithmetic may."""
        ours, theirs = ((*model.resistivities_ohm_m, *model.thicknesses_m) for model in (self, other))
        return len(ours) == len(theirs) and all(map(partial(math.isclose, rel_tol=1e-4), ours, theirs))

    def with_resistivity(self, layer: int, value: float) -> "LayerModel":
        values = self.resistivities_ohm_m
        return LayerModel((*values[: layer - 1], value, *values[layer:]), self.thicknesses_m)

    def with_depth_to_base(self, layer: int, depth_m: float) -> "LayerModel":
        """Move one boundary, no further than its neighbours. The others stay where they are."""
        depths = list(self.depths_to_top_m)
        room = 2 * LAYER_LENGTH_M.low
        shallowest, deepest = depths[layer - 1] + room, (*depths, LAYER_LENGTH_M.high)[layer + 1] - room
        if shallowest <= deepest:
            depths[layer] = min(max(depth_m, shallowest), deepest)
        return LayerModel(self.resistivities_ohm_m, tuple(base - top for top, base in pairwise(depths)))

    def has_layer_of(self, other: "LayerModel", layer: int) -> bool:
        """Whether a layer's number means the same ground in both: each has its middle within the other's."""
        if self.layer_count != other.layer_count:
            return False
        return self.layer_at(other._middle_m(layer)) == other.layer_at(self._middle_m(layer)) == layer

    def _middle_m(self, layer: int) -> float:
        top = self.depths_to_top_m[layer - 1]
        return (top + (*self.depths_to_base_m, 2 * top)[layer - 1]) / 2

    def layer_at(self, depth_m: float) -> int:
        return bisect_right(self.depths_to_base_m, depth_m) + 1


class OpenEnd(NamedTuple):
    """An end of a range that the readings do not fix: the truth may lie well beyond it."""

    quantity: Quantity
    upper: bool


class LayerRanges(NamedTuple):
    """How well one layer of a model is known. The half-space has only a resistivity."""

    resistivity_ohm_m: Range
    thickness_m: Range | None = None
    depth_to_base_m: Range | None = None
    open_ends: tuple[OpenEnd, ...] = ()

    def of(self, quantity: Quantity) -> Range | None:
        spans = {"resistivity": self.resistivity_ohm_m, "thickness": self.thickness_m, "depth": self.depth_to_base_m}
        return spans[quantity]

    def is_open(self, quantity: Quantity) -> tuple[bool, bool]:
        """Whether the low end of its range is open, and whether the high end is."""
        return (quantity, False) in self.open_ends, (quantity, True) in self.open_ends


class WrittenLayer(NamedTuple):
    """A row of a layer table. A missing figure is never filled in, nor a wrong one mended."""

    resistivity: Written
    thickness: Written | None = None
    depth_to_base: Written | None = None


class WrittenAquifer(NamedTuple):
    """A row of a table that gives only each station's aquifer."""

    resistivity: Written
    thickness: Written | None = None
    depth: Written | None = None
    depth_to: Literal["top", "base"] | None = None
    """None where the table does not say."""


def written_text(written: Written | None) -> str:
    """A figure as a plain decimal, or nothing where there is none."""
    if written is None:
        return ""
    if isinstance(written, str):
        return written
    return f"{Decimal(f'{written:.12g}'):f}"


def thicknesses_of(layers: Sequence[WrittenLayer]) -> tuple[float | None, ...]:
    """Each layer's thickness in m: as written, else the difference of depths, else None (the half-space)."""
    found: list[float | None] = []
    top: Decimal | None = Decimal(0)
    for layer in layers:
        thickness, base = (None if cell is None else Decimal(str(cell)) for cell in layer[1:])
        if top is not None and thickness is None and base is not None:
            thickness = base - top
        if top is not None and thickness is not None and base is None:
            base = top + thickness
        found.append(None if thickness is None else float(thickness))
        top = base
    return tuple(found)


def model_of(layers: Sequence[WrittenLayer]) -> LayerModel:
    """The model that a table describes. Raises `InputError` if its figures do not make one."""
    resistivities = [float(layer.resistivity) for layer in layers]
    thicknesses = [thickness for thickness in thicknesses_of(layers)[:-1] if thickness is not None]
    return LayerModel(tuple(resistivities), tuple(thicknesses))
