"""Apparent resistivity of flat layers under a symmetric four-electrode array.

With T(λ) the layers' resistivity transform, the ideal Schlumberger curve is

    ρs(r) = r² ∫ T(λ) J₁(λr) λ dλ

and a real potential dipole measures its mean from AB/2 − MN/2 to AB/2 + MN/2, weighted by 1/r². Wenner is
the case MN = AB/3. Both steps are linear in T, so one matrix, built once for a set of spacings, takes T on
a shared grid of wavenumbers to every reading. Lengths are in metres and resistivities in Ω·m.
"""

import copy
import math
from collections.abc import Sequence
from functools import cache

import libdlf
import numpy as np
from numpy.typing import NDArray

from vescheck.earth.layers import LayerModel

Floats = NDArray[np.float64]

_ORDER = 32
_LAGRANGE = np.array([(-1) ** node * math.comb(_ORDER - 1, node) for node in range(_ORDER)], dtype=float)
# T is taken as constant where λr lies outside these limits for every r.
_LEAST_PHASE, _MOST_PHASE = 0.01, 400.0
_QUICK_PHASES = 0.1, 12.0
_QUICK_PRECISION = 10.5
"""Sampling T every d in ln λ errs by about exp(−π²/2d) of its largest value. This is that exponent on a level curve."""
_MOST_SINGLE_FALL = 300.0


@cache
def _filter() -> tuple[float, float, Floats]:
    """Guptasarma and Singh's (1997) 140-point J₁ filter: ln of its first abscissa, its step, its weights."""
    base, j1 = libdlf.hankel.gupt_140_1997()
    return math.log(base[0]), math.log(base[-1] / base[0]) / (len(base) - 1), base * j1


@cache
def _gauss(points: int) -> tuple[Floats, Floats]:
    return np.polynomial.legendre.leggauss(points)


def _dipole_samples(ab2_m: Floats, mn2_m: Floats) -> tuple[Floats, Floats]:
    """ln r and weights, each (readings, points), that average ρs between M and N."""
    near, far = np.log(ab2_m - mn2_m)[:, None], np.log(ab2_m + mn2_m)[:, None]
    nodes, weights = _gauss(1 + math.ceil(7 * math.sqrt((far - near).max())))
    log_r = (near + far) / 2 + (far - near) / 2 * nodes
    shares = weights * np.exp(-log_r)
    return log_r, shares / shares.sum(axis=1, keepdims=True)


class Spread:
    """The spacings of a sounding, ready to compute curves. MN/2 = 0 is the ideal Schlumberger array.

    Keep one while layers are dragged: a curve then costs a small fraction of a millisecond.
    """

    def __init__(self, ab2_m: Sequence[float] | Floats, mn2_m: Sequence[float] | Floats) -> None:
        self.ab2_m, self.mn2_m = np.array(ab2_m, dtype=float), np.array(mn2_m, dtype=float)
        first, step, weights = _filter()
        log_r, shares = _dipole_samples(self.ab2_m, self.mn2_m)

        # Interpolate ρs from radii exp(k·step), at which the filter's wavenumbers all fall on one grid.
        position = log_r / step
        left = np.floor(position).astype(int) - _ORDER // 2 + 1
        nodes = left[..., None] + np.arange(_ORDER)
        gaps = position[..., None] - nodes
        terms = _LAGRANGE / np.where(gaps == 0, 1e-30, gaps)
        terms *= (shares / terms.sum(axis=-1))[..., None]
        top, width, readings = nodes.max(), np.ptp(nodes) + 1, len(log_r)
        cells = np.arange(readings)[:, None, None] * width + top - nodes
        mixing = np.bincount(cells.ravel(), terms.ravel(), readings * width).reshape(readings, width)
        lags = np.arange(width)[:, None]
        lagged = np.zeros((width, width + len(weights) - 1))
        lagged[lags, lags + np.arange(len(weights))] = weights
        matrix = mixing @ lagged
        wavenumbers = np.exp(first + step * (np.arange(matrix.shape[1]) - top))

        ends = _LEAST_PHASE / math.exp(log_r.max()), _MOST_PHASE / math.exp(log_r.min())
        start, stop = np.searchsorted(wavenumbers, ends)
        self._wavenumbers: Floats = wavenumbers[start:stop]
        self._matrix: Floats = np.add.reduceat(matrix, [0, *range(start + 1, stop)], axis=1).T.copy()

    def quick(self, fall: float) -> "Spread":
        """A copy on under half the wavenumbers, good to about 0.1% on curves that fall by up to this factor.

        Its weights are fitted to give this spread's curves for the shapes that transforms are made of. It works
        in single precision, unless the fall would leave too few figures.
        """
        near, far = (self.ab2_m - self.mn2_m).min(), (self.ab2_m + self.mn2_m).max()
        step = math.pi**2 / 2 / (_QUICK_PRECISION + math.log(fall))
        if step < 1.2 * _filter()[1]:
            return self
        first, last = math.log(_QUICK_PHASES[0] / far), math.log(_QUICK_PHASES[1] / near)
        wavenumbers = np.exp(np.arange(first, last + step, step))
        depths = np.exp(np.arange(math.log(near / 100), math.log(far * 100), 0.6 * step))[:, None]

        def shapes(at: Floats) -> Floats:
            phases = depths * at
            return np.vstack([np.exp(-np.minimum(phases, 50)), 1 / (1 + phases[::2]), np.full_like(at, 100)])

        weights = np.linalg.lstsq(shapes(wavenumbers), shapes(self._wavenumbers) @ self._matrix, rcond=1e-10)[0]
        precision = np.float32 if fall < _MOST_SINGLE_FALL else np.float64
        quick = copy.copy(self)
        quick._wavenumbers, quick._matrix = wavenumbers.astype(precision), weights.astype(precision)
        return quick

    def curve(self, model: LayerModel) -> tuple[float, ...]:
        """The apparent resistivity at each spacing."""
        resistivities, thicknesses = np.array([model.resistivities_ohm_m]), np.array([model.thicknesses_m])
        return tuple(self.curves(resistivities, thicknesses)[0].tolist())

    def curves(self, resistivities: Floats, thicknesses: Floats) -> Floats:
        """Curves (models, readings) for resistivities (models, n) and thicknesses (models, n − 1)."""
        rho, phase = self._by_wavenumber(resistivities, thicknesses)
        tanh = np.tanh(phase)
        transform = rho[-1]
        for layer in reversed(range(len(tanh))):
            transform = (transform + rho[layer] * tanh[layer]) / (1 + transform * tanh[layer] / rho[layer])
        return _positive(transform @ self._matrix)

    def curves_and_slopes(self, resistivities: Floats, thicknesses: Floats) -> tuple[Floats, Floats]:
        """Curves, and their derivatives (models, 2n − 1, readings) by each ln ρ and then each ln h.

        With t = tanh λh and u = T′/ρ, where T′ is the transform beneath, a layer gives
        T = ρ(u + t)/(1 + ut). So g = ∂T/∂T′ = (1 − t²)/(1 + ut)², ∂T/∂ln ρ = T − gT′ and
        ∂T/∂ln h = ρ(1 − u²)gλh. The product of g over the layers above carries each to the surface.
        """
        models, layers = resistivities.shape
        rho, phase = self._by_wavenumber(resistivities, thicknesses)
        tanh = np.tanh(phase)
        slopes = np.empty((2 * layers - 1, models, len(self._wavenumbers)), rho.dtype)
        transform, by_thickness = slopes[:layers], slopes[layers:]
        transform[-1] = rho[-1]
        over_rho, times_rho = tanh / rho[:-1], tanh * rho[:-1]
        divisor = np.empty_like(tanh)
        for layer in reversed(range(layers - 1)):
            np.add(transform[layer + 1] * over_rho[layer], 1, out=divisor[layer])
            np.divide(transform[layer + 1] + times_rho[layer], divisor[layer], out=transform[layer])
        curves = _positive(transform[0] @ self._matrix)

        gain = (1 - tanh * tanh) / (divisor * divisor)
        for layer in range(1, layers - 1):
            gain[layer] *= gain[layer - 1]
        carried = gain * transform[1:]
        np.multiply(rho[:-1] * gain - carried * transform[1:] / rho[:-1], phase, out=by_thickness)
        transform[1:] = carried
        transform[:-1] -= carried
        return curves, (slopes @ self._matrix).transpose(1, 0, 2)

    def _by_wavenumber(self, resistivities: Floats, thicknesses: Floats) -> tuple[Floats, Floats]:
        """ρ and λh, each (layers, models, wavenumbers). Whole arrays are quicker to work on than broadcast ones."""
        precision, wavenumbers = self._wavenumbers.dtype, len(self._wavenumbers)
        rho = resistivities.T.astype(precision)[..., None].repeat(wavenumbers, axis=2)
        return rho, thicknesses.T.astype(precision, order="C")[..., None] * self._wavenumbers


def _positive(curves: Floats) -> Floats:
    """At contrasts of millions the filter's error can exceed the curve, whose logarithm must still exist."""
    return np.maximum(curves, 1e-12)
