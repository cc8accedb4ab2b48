"""At what depths the surveys at a place, or nearest to it, found their aquifers."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import islice

from vescheck.reference.figures import Figure
from vescheck.reference.stations import PublishedRange, layer_fact
from vescheck.rules import policy
from vescheck.rules.answer import Statement
from vescheck.rules.evidence import Engine, Evidence, Length, Selection
from vescheck.rules.locality import Locality
from vescheck.rules.regional import SurveyAway, nearest_first
from vescheck.rules.verdict import Ground
from vescheck.wording import distance, folded, listing

_MOST_SURVEYS = 3
_MEASURED_TO = {
    "depth to top": "the aquifer's depth to top is ",
    "depth to base": "the aquifer's depth to base is ",
    "depth": "the aquifer's depth is ",
}


def depth_statements(engine: Engine, ground: Ground, selection: Selection) -> list[Statement]:
    """The local depths or, if none is known, those of surveys nearby in the same ground."""
    local = list(depths_in(engine, ground.local, selection.as_of))
    here = ground.locality
    if local or here.setting is None or not (here.position or here.state):
        return local
    if ground.region:
        surveys = ground.region.surveys
    else:
        surveys = nearest_first(engine.reference, engine.surveys(here.setting, selection), here)
    nearby = (away for away in surveys if _is_nearby(away, here))
    found = (statement for away in nearby for statement in islice(_of_survey(engine, away, selection), 1))
    return list(islice(found, _MOST_SURVEYS))


def _is_nearby(away: SurveyAway, here: Locality) -> bool:
    """Where the distance is not known, as for a region, it must be in the same state."""
    if away.distance_m is not None:
        return away.distance_m <= policy.DEPTHS_M
    return here.state is not None and folded(away.area.state or "") == folded(here.state)


def depths_in(engine: Engine, evidence: Evidence, on: date) -> Iterator[Statement]:
    areas = listing(dict.fromkeys(member.station.area.name for member in evidence.members), most=4)
    return _of_evidence(engine, evidence, f"In {areas}", on)


def _of_survey(engine: Engine, away: SurveyAway, selection: Selection) -> Iterator[Statement]:
    opening = f"In {away.area.name}"
    if away.distance_m is not None and away.distance_m >= 1000:
        opening += f", {distance(away.distance_m)} away"
    if away.survey.ranges:
        return (_of_range(published, opening) for published in away.survey.ranges if published.depths)
    return _of_evidence(engine, engine.evidence(away.area, selection), opening, selection.as_of)


def _of_evidence(engine: Engine, evidence: Evidence, opening: str, on: date) -> Iterator[Statement]:
    if evidence.members:
        tops, bases = (_undisputed_ends(engine, lengths, on) for lengths in evidence.lengths[:2])
        layer = "inferred aquifer" if evidence.inferred == len(evidence.members) else "aquifer"
        top = (f"{opening}, the layers above the {layer} end at a depth that ", *tops, ".") if tops else ()
        base = (f" The {layer}'s" if tops else f"{opening}, the {layer}'s", " depth to base ", *bases, ".")
        if tops or bases:
            yield (*top, *(base if bases else ()))
    for published in evidence.ranges:
        if published.depths:
            yield _of_range(published, f"In {published.area.name}")


def _of_range(published: PublishedRange, opening: str) -> Statement:
    assert published.depths is not None
    quantity = published.depths[0].quantity
    thick = (", and it is ", *_between(*published.thicknesses), " thick") if published.thicknesses else ()
    unstated = " The source does not say whether the depth is to its top or its base." if quantity == "depth" else ""
    return (f"{opening}, {_MEASURED_TO[quantity]}", *_between(*published.depths), *thick, f".{unstated}")


def _between(least: Figure, greatest: Figure) -> Statement:
    return (least,) if least.value == greatest.value else (least, " to ", greatest)


def _undisputed_ends(engine: Engine, lengths: Sequence[Length], on: date) -> Statement:
    """The least and the greatest of those that no audit has put in doubt, as the end of a sentence."""

    def is_sound(length: Length) -> bool:
        fact = (length.station, layer_fact(length.layer, "depth to base"))
        findings = engine.facts.findings(on, [length.station])
        return not any(found.severity == "error" and fact in found.facts for found in findings)

    least, greatest = (next(filter(is_sound, order), None) for order in (lengths, reversed(lengths)))
    if least is None or greatest is None:
        return ()
    if least.figure.value == greatest.figure.value:
        return "is ", least.figure, f" at {least.station.title}"
    return (
        "runs from ",
        least.figure,
        f" at {least.station.title} to ",
        greatest.figure,
        f" at {greatest.station.title}",
    )
