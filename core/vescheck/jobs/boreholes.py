"""A borehole's depths: those to start from, and what is amiss in any. The figures here are the product's policy."""

import math
from collections.abc import Iterator

from vescheck.jobs.model import Recommendation
from vescheck.jobs.profile import Profile, ProfileLayer
from vescheck.rules.policy import CLAY_OHM_M
from vescheck.wording import listing, measured

NEAR_LOW_LAYER_M = 3.0
"""A screen this near a layer of clay or salt water may draw from it."""
_ASTRAY_M = 0.5
"""This much of a screen may be outside its aquifer without a word, since depths are rounded."""
_SEAL_M, _LEAST_SEAL_M = 6, 3
_SHALLOWEST_SCREEN_M = 10
"""Water above this is easily polluted, and may fail in the dry season."""
_SHORTEST_SCREEN_M, _LONGEST_SCREEN_M = 2, 9
_SUMP_M = 1
_DEEPEST_INTO_SAND_M = 30
_INTO_BEDROCK_M = 10
_MOST_UNSEEN_M = 20
"""How far a hole may go below what the sounding reaches without a word."""
_DEEPEST_TARGET_M = 1000
"""No borehole is suggested to water or to bedrock that begins deeper than this."""


def wants_depths(plan: Recommendation) -> bool:
    """Whether to suggest any. A point that is not to be drilled needs none."""
    return not plan.depths and plan.decision != "reject"


def suggest_depths(profile: Profile) -> Recommendation | None:
    """A screen low in the aquifer, under the water and clear of any low layer. None if there is no room for one."""
    aquifer = profile.aquifer
    if aquifer is None:
        return None
    top_m, base_m = _clear_of_low_layers(profile, aquifer)
    shallowest = math.ceil(max(top_m, profile.water_level_m or 0, _SHALLOWEST_SCREEN_M))
    bedrock_m = _bedrock_seen_m(profile)
    # Weathered rock is screened at its base. Any other thick aquifer need not be drilled through.
    screen_base = math.floor(base_m if bedrock_m and aquifer.base_m else min(base_m, shallowest + _DEEPEST_INTO_SAND_M))
    if (surer_base := _above_the_range_of_its_base(profile, aquifer)) - shallowest >= _LONGEST_SCREEN_M / 2:
        screen_base = math.floor(min(screen_base, surer_base))
    if screen_base - shallowest < _SHORTEST_SCREEN_M or shallowest > _DEEPEST_TARGET_M:
        return None
    length = min(max(math.ceil((screen_base - shallowest) / 2), _SHORTEST_SCREEN_M), _LONGEST_SCREEN_M)
    screen_top = screen_base - length
    total, casing = screen_base + _SUMP_M, None
    if bedrock_m:
        casing = max(total, math.ceil(bedrock_m))
        total = casing + _INTO_BEDROCK_M
    return Recommendation(
        target_top_m=round(aquifer.top_m),
        target_base_m=min(round(profile.base_seen_m(aquifer)), total),
        total_depth_m=total,
        screen_top_m=screen_top,
        screen_base_m=screen_base,
        casing_base_m=casing,
        seal_base_m=_SEAL_M,
    )


def _above_the_range_of_its_base(profile: Profile, aquifer: ProfileLayer) -> float:
    """Over a low layer, the least depth at which that may begin. Over any other, there is no such limit."""
    bases = aquifer.ranges.depth_to_base_m
    is_over_a_low_layer = any(layer.number == aquifer.number + 1 for layer in _low_layers(profile))
    return bases.low if bases and is_over_a_low_layer else math.inf


def _bedrock_seen_m(profile: Profile) -> float | None:
    """The depth to crystalline bedrock, if the readings reach it and a hole could."""
    bedrock_m = profile.overburden_m if profile.is_over_bedrock else None
    return bedrock_m if bedrock_m and bedrock_m <= min(profile.depth_reached_m, _DEEPEST_TARGET_M) else None


def _clear_of_low_layers(profile: Profile, aquifer: ProfileLayer) -> tuple[float, float]:
    top_m, base_m = aquifer.top_m, profile.base_seen_m(aquifer)
    for layer in _low_layers(profile):
        if layer.number > aquifer.number:
            base_m = min(base_m, layer.top_m - NEAR_LOW_LAYER_M)
        elif layer.number < aquifer.number and layer.base_m:
            top_m = max(top_m, layer.base_m + NEAR_LOW_LAYER_M)
    return top_m, base_m


def _low_layers(profile: Profile) -> list[ProfileLayer]:
    """Those that may be clay or hold salt water. Weathered rock is often as low, and is the aquifer all the same."""
    return [
        layer
        for layer in profile.layers
        if layer.resistivity_ohm_m < CLAY_OHM_M and not (profile.is_over_bedrock and layer.is_aquifer)
    ]


def contradictions(plan: Recommendation) -> Iterator[str]:
    """Where the depths disagree with each other."""
    for upper, lower, fault in (
        (plan.target_top_m, plan.target_base_m, "The target's top is below its base."),
        (plan.screen_top_m, plan.screen_base_m, "The screen's top is below its base."),
        (plan.target_top_m, plan.total_depth_m, "The borehole stops above the target."),
        (plan.screen_base_m, plan.total_depth_m, "The screen goes below the total depth."),
        (plan.casing_base_m, plan.total_depth_m, "The casing goes below the total depth."),
        (plan.screen_top_m, plan.casing_base_m, "The casing stops above the screen."),
        (plan.seal_base_m, plan.screen_top_m, "The seal reaches into the screen."),
    ):
        if upper is not None and lower is not None and upper > lower:
            yield fault


def hole_warnings(plan: Recommendation, profile: Profile | None) -> Iterator[str]:
    """Where the seal, the casing or the depths leave the hole open to pollution, collapse or surprise."""
    if plan.seal_base_m is not None and plan.seal_base_m < _LEAST_SEAL_M:
        yield f"A seal of under {_LEAST_SEAL_M} m may let surface water down the hole."
    if plan.screen_top_m is not None and plan.screen_top_m < _SHALLOWEST_SCREEN_M:
        yield f"A screen less than {_SHALLOWEST_SCREEN_M} m down is easily polluted, and may run dry."
    if profile is None or plan.total_depth_m is None:
        return
    bedrock_m = profile.overburden_m if profile.is_over_bedrock else None
    if plan.casing_base_m is not None and plan.casing_base_m < min(bedrock_m or 0, plan.total_depth_m) - _ASTRAY_M:
        yield f"The casing stops above the bedrock, at {measured(bedrock_m or 0)} m, so the hole may collapse."
    if plan.total_depth_m > profile.depth_reached_m + _MOST_UNSEEN_M:
        yield f"The hole goes far below the {measured(profile.depth_reached_m)} m that the sounding reaches."


def screen_warnings(plan: Recommendation, profile: Profile) -> Iterator[str]:
    """Where the screen disagrees with the ground. One with only a top or a base is judged at that depth."""
    ends = [end for end in (plan.screen_top_m, plan.screen_base_m) if end is not None]
    if not ends:
        return
    top_m, base_m = min(ends), max(ends)
    yield from _outside_the_aquifer(profile, top_m, base_m)
    for layer in _low_layers(profile):
        overlap_m = layer.overlap_m(top_m, base_m)
        if overlap_m > -NEAR_LOW_LAYER_M:
            where = "in" if overlap_m > 0 or top_m == base_m else "right against"
            if overlap_m < 0:
                where = f"only {measured(-overlap_m)} m from"
            yield (
                f"The screen is {where} layer {layer.number}, which at {measured(layer.resistivity_ohm_m)} Ω·m may be "
                f"clay{'' if profile.is_over_bedrock else ' or hold salty water'}."
            )
    if profile.water_level_m is not None and top_m < profile.water_level_m:
        part = "The screen" if base_m <= profile.water_level_m else "The top of the screen"
        yield f"{part} is above the water level, at {measured(profile.water_level_m)} m."
    if base_m > profile.depth_reached_m:
        yield f"The screen goes below the {measured(profile.depth_reached_m)} m that the sounding reaches."


def _outside_the_aquifer(profile: Profile, top_m: float, base_m: float) -> Iterator[str]:
    if not profile.aquifers:
        yield "The sounding shows no aquifer for the screen."
        return
    overlaps = [layer.overlap_m(top_m, base_m) for layer in profile.aquifers]
    outside_m = base_m - top_m - sum(max(overlap, 0) for overlap in overlaps)
    if max(overlaps) < 0 or outside_m > _ASTRAY_M:
        part = "The screen is" if max(overlaps) <= 0 else f"{measured(outside_m)} m of the screen is"
        yield f"{part} outside the aquifer, which lies {listing(map(depths_in_words, profile.aquifers))}."


def depths_in_words(layer: ProfileLayer) -> str:
    """`from 12 to 28 m`, or `below 28 m`."""
    top = measured(layer.top_m)
    return f"below {top} m" if layer.base_m is None else f"from {top} to {measured(layer.base_m)} m"
