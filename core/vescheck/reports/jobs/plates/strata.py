"""The layers that a sounding sees, and which of them carry on to the next sounding."""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from vescheck.earth.lithology import Lithology, Material
from vescheck.jobs.profile import Profile

_KIN: tuple[frozenset[Material], ...] = (
    frozenset({"saline", "clay", "shale", "silt", "peat"}),
    frozenset({"silt", "clayey sand"}),
    frozenset({"clayey sand", "sand"}),
    frozenset({"sand", "coarse sand", "gravel", "sandstone"}),
    frozenset({"clayey weathered rock", "weathered rock"}),
    frozenset({"fractured rock", "fresh rock"}),
)
"""Materials that grade into one another."""
_LIKE_FACTOR = 3.0
"""Layers with no known material are alike when their resistivities are within this factor."""
_DEPTH_FACTOR, _DEPTH_ALLOWANCE_M = 3.0, 3.0
"""A layer joins none whose top is deeper than this many times its own base, plus the allowance."""


class Stratum(NamedTuple):
    """A layer, as far down as its sounding sees it."""

    top_m: float
    base_m: float
    resistivity_ohm_m: float
    lithology: Lithology | None = None
    is_aquifer: bool = False
    has_base: bool = True
    """False if `base_m` is only the depth that the readings reach."""

    @property
    def material(self) -> Material:
        return self.lithology.material if self.lithology else "other"

    @property
    def kind(self) -> tuple[Material, bool]:
        """The same for layers that are drawn alike."""
        return self.material, self.is_aquifer


class Edge(NamedTuple):
    """An upright cut through a layer. Depths are below the ground there."""

    along_m: float
    top_m: float
    base_m: float


class Piece(NamedTuple):
    """A sounding's layer, from the sounding to halfway to its neighbour."""

    stratum: Stratum
    near: Edge
    far: Edge


class Joined(NamedTuple):
    pieces: list[Piece]
    changes: list[Edge]
    """Where unlike layers meet side by side, or a layer changes its kind."""


def strata_of(profile: Profile) -> tuple[Stratum, ...]:
    """Nothing below the depth reached."""
    return tuple(
        Stratum(
            layer.top_m,
            profile.base_seen_m(layer),
            layer.resistivity_ohm_m,
            layer.lithology,
            layer.is_aquifer,
            has_base=layer.base_m is not None and layer.base_m <= profile.depth_reached_m,
        )
        for layer in profile.layers
        if layer.top_m < profile.depth_reached_m
    )


def like_layers(left: Sequence[Stratum], right: Sequence[Stratum]) -> list[tuple[int, int]]:
    """The indexes of the layers that join: of all pairings in which no two joins cross, the most alike."""

    @cache
    def best(here: int, there: int) -> tuple[float, tuple[tuple[int, int], ...]]:
        if here == len(left) or there == len(right):
            return 0.0, ()
        choices = [best(here + 1, there), best(here, there + 1)]
        if likeness := _likeness(left[here], right[there]):
            score, pairs = best(here + 1, there + 1)
            choices.append((score + likeness, ((here, there), *pairs)))
        return max(choices)

    return list(best(0, 0)[1])


def joined(left: Sequence[Stratum], left_m: float, right: Sequence[Stratum], right_m: float) -> Joined:
    """The ground between two soundings, filled without gap or overlap down to a line between the depths reached.

    Like layers join. The others pinch out halfway or, where each side has some, meet there.
    """
    middle_m = (left_m + right_m) / 2
    levels = [_levels(left), _levels(right)]
    halfway: tuple[list[float], list[float]] = ([], [])
    pairs, changes = like_layers(left, right), []

    def thickness_m(pair: tuple[int, int]) -> float:
        """Nothing for the air above and the unseen ground below."""
        return sum(one.base_m - one.top_m for one in (left[pair[0]], right[pair[1]])) if pair in pairs else 0

    for above, below in pairwise([(-1, -1), *pairs, (len(left), len(right))]):
        ours, theirs = levels[0][above[0] + 1 : below[0] + 1], levels[1][above[1] + 1 : below[1] + 1]
        top_m, base_m = (ours[0] + theirs[0]) / 2, (ours[-1] + theirs[-1]) / 2
        if len(ours) > 1 and len(theirs) > 1:
            changes.append(Edge(middle_m, top_m, base_m))
        else:
            # The room that a layer leaves goes mostly to its thicker neighbour, so that a thin one does not swell.
            upper, lower = thickness_m(above) ** 2, thickness_m(below) ** 2
            top_m = base_m = top_m + (base_m - top_m) * upper / (upper + lower)
        halfway[0].extend(_squeezed(ours, top_m, base_m))
        halfway[1].extend(_squeezed(theirs, top_m, base_m))
    pieces = [*_pieces(left, left_m, middle_m, halfway[0]), *_pieces(right, right_m, middle_m, halfway[1])]
    changes += [pieces[here].far for here, there in pairs if left[here].kind != right[there].kind]
    return Joined(pieces, changes)


def carried_on(strata: Sequence[Stratum], from_m: float, to_m: float) -> list[Piece]:
    """A sounding's layers kept level, on a side where it has no neighbour."""
    return list(_pieces(strata, from_m, to_m, _levels(strata)))


def _levels(strata: Sequence[Stratum]) -> list[float]:
    return [*(stratum.top_m for stratum in strata), strata[-1].base_m]


def _squeezed(levels: Sequence[float], top_m: float, base_m: float) -> list[float]:
    extent_m = levels[-1] - levels[0]
    return [top_m + (base_m - top_m) * (level - levels[0]) / (extent_m or 1) for level in levels]


def _pieces(strata: Sequence[Stratum], near_m: float, far_m: float, far_levels: Sequence[float]) -> Iterator[Piece]:
    for stratum, ends in zip(strata, pairwise(far_levels), strict=True):
        yield Piece(stratum, Edge(near_m, stratum.top_m, stratum.base_m), Edge(far_m, *ends))


def _likeness(one: Stratum, other: Stratum) -> float:
    """Nothing for layers that must not join. Aquifers count most, then material, then resistivity and depth."""
    upper, lower = sorted((one, other), key=lambda stratum: stratum.top_m)
    if upper.has_base and lower.top_m > upper.base_m * _DEPTH_FACTOR + _DEPTH_ALLOWANCE_M:
        return 0.0
    contrast = abs(math.log(one.resistivity_ohm_m / other.resistivity_ohm_m))
    materials, both_aquifers = {one.material, other.material}, one.is_aquifer and other.is_aquifer
    if "other" in materials:
        same_words = one.lithology is not None and one.lithology == other.lithology
        kinship = 2 if same_words else 1 if contrast <= math.log(_LIKE_FACTOR) else 0
    else:
        kinship = 2 if len(materials) == 1 else 1 if any(materials <= kin for kin in _KIN) else 0
    if not (kinship or both_aquifers):
        return 0.0
    shift = abs(math.log((one.top_m + one.base_m + 2) / (other.top_m + other.base_m + 2)))
    return 4 * both_aquifers + kinship + 1 / (1 + contrast) + 1 / (1 + shift)
