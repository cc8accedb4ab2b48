"""Assessments made straight from layer models, with no store and no fitting. Everything here is made up."""

import random
from datetime import date

from tests.support.whole_surveys import AB2_M, DELTA_EARTHS, YENAGOA, curve_of
from vescheck.earth.layers import LayerModel, LayerRanges
from vescheck.earth.plane import Plane
from vescheck.earth.position import Location, Position
from vescheck.earth.ranges import Range
from vescheck.earth.setting import BUILT_IN, terrain_of
from vescheck.jobs.assessment import Assessment
from vescheck.jobs.candidates import Candidate
from vescheck.jobs.model import Job, Point
from vescheck.jobs.profile import profile_of
from vescheck.jobs.soundings import JobSounding, SavedInterpretation
from vescheck.reference.drilling import Drilling
from vescheck.rules.locality import Locality
from vescheck.soundings.sounding import Reading, Sounding

GROUND = Plane(Position(*YENAGOA))
ALL_CLAY = LayerModel((40, 12, 6), (1, 9))
COASTAL, CRYSTALLINE = (
    next(setting for setting in BUILT_IN if terrain_of(setting) == terrain)
    for terrain in ("coastal sediments", "crystalline")
)


def candidate(name, spot=None, model=DELTA_EARTHS[0], *, reached_m=90, setting=COASTAL, sounding=None, **fields):
    """`spot` is metres east and north. With no `model` it has no sounding. Its id is its name."""
    location = Location(*GROUND.position(*spot)) if spot else None
    profile, soundings = None, ()
    if model:
        readings = tuple(Reading(ab2_m, None, value) for ab2_m, value in zip(AB2_M, curve_of(model), strict=True))
        soundings = (JobSounding(measured=Sounding(None, "schlumberger", readings), **sounding or {}),)
        found = SavedInterpretation(
            model=model,
            ranges=tuple(LayerRanges(Range(value, value)) for value in model.resistivities_ohm_m),
            rms_percent=2,
            depth_reached_m=reached_m,
            doubts=((),) * model.layer_count,
        )
        profile = profile_of(soundings[0], found, setting)
    point = Point(id=name, name=name, location=location, soundings=soundings, **fields)
    return Candidate(point, Locality(setting=setting), profile, None, (), ())


def assessment_of(candidates, **fields):
    """Ranked in the order given."""
    job = Job(site="A made-up site", points=tuple(one.point for one in candidates), **fields)
    return Assessment(job, Locality(), tuple(candidates))


def survey(points, *, gaps=False, **fields):
    """In crooked rows. With `gaps`, some lack a position, an elevation, a water level, an aquifer or a sounding."""
    chance, across, candidates = random.Random(points), max(3, round((1.5 * points) ** 0.5)), []

    def is_known():
        return not gaps or chance.random() > 0.12

    for index in range(points):
        row, column = divmod(index, across)
        spot = column * 45 + chance.uniform(-7, 7), row * 50 + chance.uniform(-7, 7)
        sand = 500 + 25 * column + 15 * row + chance.uniform(-40, 40)
        model = LayerModel(
            (90, 22, sand, 25), (chance.uniform(0.8, 2), 5 + row / 2, 20 + column + chance.uniform(0, 8))
        )
        candidates.append(
            candidate(
                f"VES {index + 1}",
                spot if is_known() else None,
                (model if is_known() else ALL_CLAY) if is_known() else None,
                reached_m=chance.uniform(55, 80),
                elevation_m=12 + column / 3 + chance.uniform(-1, 1) if is_known() else None,
                sounding={"water_level": "4" if is_known() else ""},
                recommendation={"decision": {0: "drill", 1: "reserve", 4: "reject"}.get(index)},
            )
        )
    return assessment_of(candidates, **fields)


def drilled(name, spot, outcome="productive", depth_m=45):
    return Drilling(name, name, outcome, date(2025, 3, 1), GROUND.position(*spot), depth_m=depth_m)
