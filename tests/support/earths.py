"""Soundings computed from known ground, and the published soundings and models of the outside data."""

import csv

import numpy as np

from vescheck.earth.layers import LayerModel
from vescheck.soundings.forward import Spread
from vescheck.soundings.sounding import Reading, Sounding

AB2 = np.geomspace(1, 300, 20)


def sounding_of(ab2, values, mn2=None, array="schlumberger"):
    rows = enumerate(zip(ab2, [None] * len(ab2) if mn2 is None else mn2, values, strict=True), 2)
    return Sounding(None, array, tuple(Reading(float(s), b and float(b), float(v), row) for row, (s, b, v) in rows))


def measured(model, ab2=AB2, mn2=None, factors=1.0, array="schlumberger"):
    curve = Spread(ab2, np.zeros(len(ab2)) if mn2 is None else mn2).curve(model)
    return sounding_of(ab2, np.array(curve) * factors, mn2, array)


def published_models(path):
    stations = {}
    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            stations.setdefault(row["station"], []).append(row)
    return {
        name: LayerModel(
            tuple(float(r["resistivity_ohm_m"]) for r in rows), tuple(float(r["thickness_m"]) for r in rows[:-1])
        )
        for name, rows in stations.items()
    }


def basiri(shared):
    """Each station's name, AB/2 from 1.8 m, raw readings and published model."""
    folder = shared / "field-data" / "basiri"
    for name, model in published_models(folder / "published-models.csv").items():
        table = np.loadtxt(folder / f"VES {name}.DAT", skiprows=1)
        yield name, *table[table[:, 0] >= 1.8].T.copy(), model
