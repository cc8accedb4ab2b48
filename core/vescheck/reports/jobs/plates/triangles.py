"""The ground that lies between points, as triangles."""

import math
from collections import Counter
from collections.abc import Sequence
from statistics import median

import numpy as np

from vescheck.earth.plane import Spot
from vescheck.jobs.traverses import usual_spacing_m

Triangle = tuple[int, int, int]
"""Indexes of its corners, anticlockwise."""

_LONG_SIDE_FACTOR, _LONG_SIDE_SPACINGS = 2.5, 8.0
"""A side spans a gap if it is beyond this many times the usual longest side, or this many usual spacings."""
_NARROWEST, _NARROWEST_SPACINGS = 0.12, 0.35
"""Points are in a line if their spread across it is under both this share of that along it and this of a spacing."""
_WIDEST_DEGREES = 165
_FAR_AWAY = 1e3


def are_in_a_line(spots: Sequence[Spot]) -> bool:
    along_m, across_m = np.linalg.svd(np.array(spots) - np.mean(spots, axis=0), compute_uv=False) / len(spots) ** 0.5
    return bool(across_m <= _NARROWEST * along_m and across_m <= _NARROWEST_SPACINGS * (usual_spacing_m(spots) or 0))


def ground_between(spots: Sequence[Spot]) -> list[Triangle]:
    """Delaunay's triangles, less those that span a gap or have no breadth. No two spots may be at one place."""
    longest_m = {
        triangle: max(math.dist(spots[triangle[side - 1]], spots[triangle[side]]) for side in range(3))
        for triangle in delaunay(spots)
    }
    if not longest_m:
        return []
    limit_m = min(_LONG_SIDE_FACTOR * median(longest_m.values()), _LONG_SIDE_SPACINGS * (usual_spacing_m(spots) or 0))
    return [triangle for triangle, side_m in longest_m.items() if side_m <= limit_m and not _is_flat(triangle, spots)]


def _is_flat(triangle: Triangle, spots: Sequence[Spot]) -> bool:
    """Three points along the edge of a survey make such a one."""
    first, second, longest = sorted(math.dist(spots[triangle[side - 1]], spots[triangle[side]]) for side in range(3))
    return (first**2 + second**2 - longest**2) / (2 * first * second) < math.cos(math.radians(_WIDEST_DEGREES))


def delaunay(spots: Sequence[Spot]) -> list[Triangle]:
    """By Bowyer and Watson's method. The spots are nudged, since four on one circle would leave it undecided."""
    count = len(spots)
    places = np.array(spots) - np.mean(spots, axis=0)
    places = places / np.abs(places).max() + np.random.default_rng(0).uniform(-1e-6, 1e-6, places.shape)
    places = np.vstack([places, _FAR_AWAY * np.array([(-1, -1), (1, -1), (0, 1)])])
    triangles = np.array([(count, count + 1, count + 2)])
    for index in range(count):
        corners = places[triangles] - places[index]
        lifted = np.dstack([corners, (corners**2).sum(axis=2)])
        encircles = np.linalg.det(lifted) > 0
        sides = [(one[side - 1], one[side]) for one in triangles[encircles].tolist() for side in range(3)]
        shared = Counter(map(frozenset, sides))
        fan = [(start, end, index) for start, end in sides if shared[frozenset((start, end))] == 1]
        triangles = np.vstack([triangles[~encircles], *fan])
    return [(first, second, third) for first, second, third in triangles.tolist() if max(first, second, third) < count]
