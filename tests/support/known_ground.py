"""Points whose layers are given and not fitted, so that a test knows every depth exactly."""

from vescheck.app import jobs
from vescheck.earth.layers import LayerModel, LayerRanges
from vescheck.earth.ranges import Range
from vescheck.earth.setting import NIGER_DELTA
from vescheck.jobs.candidates import Candidate
from vescheck.jobs.model import Point
from vescheck.jobs.profile import profile_of
from vescheck.jobs.soundings import JobSounding, SavedInterpretation
from vescheck.rules.locality import Locality
from vescheck.soundings.sounding import Sounding

SAND_OVER_CLAY = LayerModel((120, 28, 410, 19), (1, 9, 18))
"""The sand lies from 10 to 28 m."""


def profile_over(model, setting=NIGER_DELTA, *, aquifers=(), reach_m=100, rms_percent=2, water_level=""):
    found = SavedInterpretation(
        model=model,
        ranges=tuple(LayerRanges(Range(value, value)) for value in model.resistivities_ohm_m),
        rms_percent=rms_percent,
        depth_reached_m=reach_m,
        doubts=((),) * model.layer_count,
    )
    sounding = JobSounding(measured=Sounding(None, "schlumberger", ()), water_level=water_level)
    return profile_of(sounding.with_aquifers(aquifers, model), found, setting)


def candidate_over(name, profile, hazards=(), **fields):
    point = Point(**{"id": name, "name": name} | fields)
    return Candidate(point, Locality(setting=NIGER_DELTA), profile, None, (), tuple(hazards))


def counting_fits(monkeypatch):
    """A list that gains each sounding that a job has fitted from now on."""
    fitted, fit_each = [], jobs.fit_each

    def counted(soundings, *others):
        fitted.extend(soundings)
        return fit_each(soundings, *others)

    monkeypatch.setattr(jobs, "fit_each", counted)
    return fitted
