"""One recommendation and its conditions. Every breach and every warning is here, since no report is without it."""

from collections.abc import Iterator

from vescheck.jobs.boreholes import depths_in_words
from vescheck.jobs.candidates import Candidate
from vescheck.reports.document import Banner, Block, Bullets, Heading, Line, Span, Strong, spaced
from vescheck.reports.jobs.chapters.for_client import Shared, after_a_comma, for_client, sentence, shared, why
from vescheck.reports.jobs.chapters.material import Judged, Material, judged_at
from vescheck.reports.jobs.chapters.parts import facts, interval, paragraphs, range_of, value_of, verdict_of
from vescheck.reports.soundings import layer_range_in_words
from vescheck.rules.advice import advice_at
from vescheck.rules.policy import CLAY_OHM_M
from vescheck.rules.regional_reasons import TYPICAL
from vescheck.wording import OHM_M, count, listing, measured, number

_MOST_HAZARDS_NAMED = 3


def default_prose(material: Material) -> str:
    client = ", for {client}" if material.job.client else ""
    if material.soundings:
        return f"We made a resistivity survey at {{site}}{client}, to choose the best place for a water borehole."
    return f"This report compares places for a water borehole at {{site}}{client}."


def blocks(material: Material, prose: list[Block]) -> Iterator[Block]:
    first = material.first
    warnings = list(shared((one, text) for one, answer in material.answers for text in answer.warnings))
    yield from prose
    yield _recommendation(material)
    if first:
        yield from _in_brief(first)
        yield Heading("Conditions" if first.decision == "drill" else f"If {first.name} is chosen", 4)
        yield Bullets([*_conditions(material, first, warnings)])
    if others := [*_elsewhere(material, warnings)]:
        yield Heading("At the other points" if first else "At the points surveyed", 4)
        yield Bullets(others)
    yield from paragraphs(material.job.notes)


def _recommendation(material: Material) -> Banner:
    first, points = material.first, material.assessment.preferred
    considered = f"the {count(len(points), 'point')} considered"
    if first is None:
        if points:
            refused = f"We have rejected {considered if points[1:] else points[0].name}."
            return Banner("We do not recommend drilling", refused, "plain")
        return Banner("No point is recommended yet", "None has been considered.", "plain")
    if first.decision != "drill":
        order = "the suggested order" if material.job.unranked else "our order of preference"
        standing = f"Of {considered}, {first.name} comes first in {order}." if points[1:] else ""
        return Banner("No point is recommended yet", standing or f"Only {first.name} has been considered.", "plain")
    depth_m, kind = first.plan.total_depth_m, "suggested total" if first.depths_are_suggested else "total"
    depth = f", to a {kind} depth of {number(depth_m)} m" if depth_m else ""
    choice = f"It is our first choice of {considered}." if points[1:] else "It is the only point considered."
    if equals := [one.name for one in material.shortlist[1:] if one.decision == "drill"]:
        choice += f" We also recommend {listing(equals)}."
    if reserves := [one.name for one in material.assessment.decided("reserve")]:
        choice += f" If {'these' if equals else 'it'} cannot be used, drill at {listing(reserves, 'or')}."
    if first.concerns or first.id in material.assessment.far:
        choice += " There is a doubt to settle before drilling: see the conditions below."
    return Banner(f"We recommend drilling at {first.name}{depth}", choice, "plain")


def _in_brief(first: Candidate) -> list[Block]:
    point, plan = first.point, first.plan
    screen = interval(plan.screen_top_m, plan.screen_base_m)
    suggested = " (suggested)" if first.depths_are_suggested else ""
    datum = f" ({'WGS 84' if point.position else 'datum unknown'})"
    verdicts = [span for judged in judged_at(first) for span in _verdict(judged)]
    return facts(
        ("Position", f"{point.location}{datum}" if point.location else ""),
        ("Aquifer (the layer that bears water)", _aquifer(first)),
        ("Bedrock", _bedrock(first)),
        ("Screen", screen and sentence(f"{screen} m below ground{suggested}")),
        ("Our resistivity for it, against earlier surveys", spaced(verdicts, "\n")),
    )


def _aquifer(first: Candidate) -> str:
    profile = first.profile
    if profile is None or profile.aquifer is None:
        return "None was found" if profile else first.plan.lithology
    layer = profile.aquifer
    suggested = " (suggested)" if profile.aquifer_is_suggested or layer.lithology_is_suggested else ""
    what = sentence(f"{layer.lithology or f'layer {layer.number}'}, expected {depths_in_words(layer)}{suggested}")
    ends = layer_range_in_words(layer.ranges, "depth", " m")
    return f"{what}\nIts base could lie anywhere from {ends}" if ends else what


def _bedrock(first: Candidate) -> str:
    profile = first.profile
    depth_m = profile.overburden_m if profile and profile.is_over_bedrock else None
    return f"Expected at {measured(depth_m)} m" if depth_m else ""


def _verdict(judged: Judged) -> Iterator[Span]:
    """Many a client reads only the summary, so a best fit never stands there without its range."""
    yield f"{verdict_of(judged).text} ({value_of(judged)} {OHM_M})"
    if judged.range_ohm_m:
        yield f"Range that fits: {range_of(judged)} {OHM_M}"


def _conditions(material: Material, first: Candidate, warnings: list[Shared]) -> Iterator[Line]:
    if first.breaches:
        yield [Strong(f"This point is too close to a hazard: {_all(first.breaches)}.", "bad")]
    yield from ([Strong(text, "doubt")] for text in _grave(material, first))
    for warning in warnings:
        if first in warning.texts:
            others = [one for one in warning.points if one is not first]
            likewise = f" This applies at {material.names_of_others(others)} too." if others else ""
            yield [sentence(warning.texts[first]), likewise]
    yield from ([text] for text in _from_the_ground(first))
    yield from ([doubt] for doubt in dict.fromkeys(_doubts(first)))
    yield from ([for_client(text)] for text in material.assessment.unlike.get(first.id, ()))
    if unchecked := _unchecked(first):
        yield [unchecked]
    yield ["The depths are estimates and the yield is unknown. Confirm both by logging and test-pumping the borehole."]
    yield ["The water must be tested before anyone drinks it."]


def _grave(material: Material, candidate: Candidate) -> list[str]:
    """What puts its borehole or its position in doubt."""
    far = material.assessment.far.get(candidate.id)
    return [for_client(text) for text in (*candidate.faults_of_record, *filter(None, [far]))]


def _doubts(first: Candidate) -> Iterator[str]:
    for judged in judged_at(first):
        answer = judged.answer
        if answer is None:
            yield "A reading from this point is unverified: it cannot be compared with the record now."
        elif answer.verdict != "normal" and answer.word != TYPICAL:
            yield f"A reading from this point is {answer.verdict}: {why(answer)}."
        if judged.range_ohm_m and judged.range_ohm_m.low < CLAY_OHM_M <= judged.resistivity_ohm_m:
            as_low_as = advice_at(first.locality).as_low_as
            yield f"The aquifer may be poorer than it looks. Our sounding there cannot exclude {as_low_as}."


def _from_the_ground(first: Candidate) -> Iterator[str]:
    profile, total_m = first.profile, first.plan.total_depth_m
    if any(sounding.computed for sounding in first.point.soundings):
        yield "Its readings were computed from a model, and not measured."
    if profile is None or profile.aquifer is None:
        return
    beneath = profile.layers[profile.aquifer.number :][:1]
    if any(layer.resistivity_ohm_m < CLAY_OHM_M and layer.top_m >= (total_m or 0) for layer in beneath):
        yield "Keep the borehole out of the layer beneath the aquifer, even if that is met sooner than expected."
    if profile.cover and profile.cover.protection in ("poor", "weak"):
        yield "The layers above the aquifer give it little protection from the surface, so seal the borehole well."


def _unchecked(first: Candidate) -> str:
    names = [one.hazard.name.lower() for one in first.hazards if one.standing in ("not checked", "not shown to be met")]
    if not names:
        return ""
    if all(check.distance is None for check in first.hazards):
        return "We have not measured its distances to sources of pollution. Do so before drilling."
    if len(names) > _MOST_HAZARDS_NAMED:
        return f"Its distances to {len(names)} kinds of hazard have yet to be confirmed. Do so before drilling."
    return f"Before drilling, confirm its distance from each of these hazards: {listing(names)}."


def _elsewhere(material: Material, warnings: list[Shared]) -> Iterator[Line]:
    first = material.first
    breaches = ((one, _all(one.breaches)) for one in material.assessment.preferred if one.breaches and one is not first)
    names = material.names_of_others if first else material.names
    for breach in shared(breaches):
        yield [f"Too close to a hazard at {names(breach.points)}: {breach.text}."]
    for doubt in shared((one, text) for one in material.shortlist[1:] for text in _grave(material, one)):
        yield [f"At {names(doubt.points)}, {after_a_comma(doubt.text)}"]
    for warning in warnings:
        if first not in warning.texts:
            yield [f"At {names(warning.points)}, {after_a_comma(warning.text)}"]


def _all(breaches: list[str]) -> str:
    return listing(breaches, most=len(breaches))
