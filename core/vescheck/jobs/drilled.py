"""A point's prediction, and the borehole that tested it."""

import math
from itertools import pairwise
from typing import NamedTuple

from vescheck.earth.layers import LayerModel
from vescheck.jobs.candidates import Candidate
from vescheck.reference.drilling import Drilling, Prediction
from vescheck.reference.model import Reference
from vescheck.rules.regional_reasons import TYPICAL


class OfferedLock(NamedTuple):
    """A boundary in the log that the model has a boundary for."""

    layer: int
    """The model's layer above it."""
    logged_m: float
    modelled_m: float
    boundary: str
    """As in `clay over sand`."""

    @property
    def is_kept(self) -> bool:
        return math.isclose(self.logged_m, self.modelled_m, rel_tol=1e-6)


def borehole_at(reference: Reference, point_id: str) -> Drilling | None:
    """The last, if the point was drilled twice."""
    holes = (hole for hole in reference.drillings if hole.made_from == point_id)
    return max(holes, key=lambda hole: hole.drilled_on, default=None)


def prediction_at(candidate: Candidate) -> Prediction:
    """A model with a locked depth may have been shaped by the log, so its depths predict nothing."""
    sounding, setting, answer = candidate.point.sounding, candidate.locality.setting, candidate.answer
    is_locked = sounding is not None and any(lock.quantity != "resistivity" for lock in sounding.settings.locks)
    profile = None if is_locked else candidate.profile
    bedrock_m = profile.overburden_m if profile and profile.is_over_bedrock else None
    return Prediction(
        setting=setting.name if setting else None,
        verdict=None if answer is None else "typical" if answer.word == TYPICAL else answer.verdict,
        aquifer_top_m=round(profile.aquifer.top_m, 1) if profile and profile.aquifer else None,
        bedrock_m=bedrock_m and round(bedrock_m, 1),
        total_depth_m=None if is_locked else candidate.plan.total_depth_m,
    )


def offered_locks(hole: Drilling, model: LayerModel) -> list[OfferedLock]:
    """A logged boundary and a modelled one are paired when each is the other's nearest, by ratio."""
    logged = {upper.base_m: f"{upper.lithology} over {lower.lithology}" for upper, lower in pairwise(hole.log)}
    offers = []
    for layer, modelled_m in enumerate(model.depths_to_base_m if logged else (), 1):
        logged_m = _nearest(tuple(logged), modelled_m)
        if _nearest(tuple(model.depths_to_base_m), logged_m) == modelled_m:
            offers.append(OfferedLock(layer, logged_m, modelled_m, logged[logged_m]))
    return offers


def _nearest(depths_m: tuple[float, ...], to_m: float) -> float:
    return min(depths_m, key=lambda depth_m: abs(math.log(depth_m / to_m)))
