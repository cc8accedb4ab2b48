"""What `job new` and `job show` print as JSON. A key that has been released keeps its meaning for good."""

from vescheck.jobs.assessment import Assessment
from vescheck.jobs.candidates import Candidate
from vescheck.jobs.profile import Profile, ProfileLayer
from vescheck.reports.as_json import JsonObject, place_json
from vescheck.reports.jobs.measures import CONDUCTANCE, MISFIT, OVERBURDEN
from vescheck.reports.jobs.points import DEPTHS
from vescheck.reports.sounding_json import layer_json


def job_json(assessment: Assessment) -> JsonObject:
    job = assessment.job
    return {
        "id": job.id,
        "site": job.site,
        "client": job.client,
        "place": place_json(assessment.locality),
        "order_is_suggested": job.unranked,
        "points": [_point(assessment, candidate) for candidate in assessment.candidates],
    }


def _point(assessment: Assessment, candidate: Candidate) -> JsonObject:
    profile, answer = candidate.profile, candidate.answer
    latitude, longitude = candidate.point.position or (None, None)
    return {
        "name": candidate.name,
        "latitude": latitude,
        "longitude": longitude,
        "elevation_m": candidate.point.elevation_m,
        "rank": assessment.rank_of(candidate),
        "reason": assessment.reason_for(candidate),
        "decision": candidate.decision,
        "curve_type": profile.curve_type if profile else None,
        "rms_percent": MISFIT.value(candidate),
        "depth_reached_m": profile.depth_reached_m if profile else None,
        "layers": list(map(_layer, profile.layers)) if profile else [],
        "aquifer": _aquifer(profile, profile.aquifer) if profile and profile.aquifer else None,
        "overburden_m": OVERBURDEN.value(candidate),
        "cover_conductance_siemens": CONDUCTANCE.value(candidate),
        "verdict": answer.verdict if answer else None,
        "warned": bool(answer and answer.warned),
        "borehole": _borehole(candidate),
        "concerns": assessment.cautions(candidate),
    }


def _layer(layer: ProfileLayer) -> JsonObject:
    values = layer.resistivity_ohm_m, layer.thickness_m, layer.base_m
    return {
        **layer_json(*values, layer.ranges, layer.lithology, layer.doubts),
        "lithology_is_suggested": layer.lithology_is_suggested,
        "is_aquifer": layer.is_aquifer,
    }


def _aquifer(profile: Profile, aquifer: ProfileLayer) -> JsonObject:
    return {
        "layer": aquifer.number,
        "resistivity_ohm_m": aquifer.resistivity_ohm_m,
        "thickness_m": aquifer.thickness_m,
        "depth_to_top_m": aquifer.top_m,
        "depth_to_base_m": aquifer.base_m,
        "is_suggested": profile.aquifer_is_suggested,
    }


def _borehole(candidate: Candidate) -> JsonObject | None:
    depths = candidate.plan.depths
    if not depths:
        return None
    return {**{name: depths.get(name) for name in DEPTHS}, "is_suggested": candidate.depths_are_suggested}
