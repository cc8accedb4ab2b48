"""The siting report as a document.

Every verdict in it comes from the active snapshot, whatever was saved. A published figure appears only inside an
answer's own sentences, a finding, or a table row that names the station's problems.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date

from vescheck.earth.position import Location, conversion_from
from vescheck.earth.projections import PROJECTIONS
from vescheck.jobs.assessment import Assessment
from vescheck.jobs.candidates import Candidate
from vescheck.jobs.checks import Rechecked
from vescheck.jobs.hazards import GUIDE, Hazard, distance_in_words, hazards_of
from vescheck.jobs.model import Job, Point
from vescheck.reference.areas import Area
from vescheck.reference.stations import Station
from vescheck.reports.answers import banner, edition_in_words, picture_caption
from vescheck.reports.document import (
    Block,
    Bullets,
    Heading,
    Illustration,
    Line,
    Paragraph,
    References,
    Span,
    Strong,
    TableBlock,
    Value,
    Where,
    cited_sources,
    section,
    spaced,
)
from vescheck.reports.findings import finding_blocks
from vescheck.reports.jobs.firm import Firm
from vescheck.reports.jobs.points import (
    DECISIONS,
    TONES,
    hazard_tally,
    history_in_words,
    verdict_in_brief,
)
from vescheck.reports.jobs.sounding_blocks import readings_table, sounding_blocks
from vescheck.reports.pictures import MapPoint, PointMap, station_points
from vescheck.reports.soundings import range_in_words
from vescheck.rules.advice import Advice, advice_at, advice_for
from vescheck.rules.answer import MOST_LISTED, Answer, Edition
from vescheck.rules.evidence import Engine, Member
from vescheck.rules.findings import Finding
from vescheck.rules.place_words import ground_in_words, region_in_words
from vescheck.rules.policy import CLAY_OHM_M, NEARBY_M, RULES_VERSION
from vescheck.wording import OHM_M, count, day, listing, number

TITLE = "Borehole siting report"
_PROBLEMS = "Problems in the sources"
_POINTS_ACROSS = 4
_MOST_ON_MAP = 25
_BLANK = "_" * 40
_LIMITS = (
    "Normal means typical of the values on record for the place. It says nothing of yield, saturation or safety.",
    "Different layered models can fit one sounding equally well. Depths are estimates until drilling confirms them.",
    "Published figures are as transcribed from their sources. Where a source disagrees with itself, this report "
    "says so and does not correct it silently.",
    "The factors and distances behind a verdict are the policy of the VES Check program, not findings of any paper.",
    "The recommendations are the signatory's own. This report claims compliance with no standard.",
)


def siting_report(assessment: Assessment, firm: Firm, engine: Engine, edition: Edition, today: date) -> list[Block]:
    job, candidates = assessment.job, assessment.preferred
    answered = [rechecked.answer for one in candidates for rechecked in one.checks if rechecked.answer]
    advice = list(dict.fromkeys(advice_at(one.locality) for one in candidates)) or [advice_for(None)]
    blocks: list[Block] = [
        *_opening(job, candidates, today),
        *(Paragraph([notice], "doubt") for notice in edition.notices),
        *_ground(candidates),
        *_positions(job, engine),
        *(block for rank, one in enumerate(candidates, 1) for block in _point(rank, one)),
        *_hazards(job, candidates),
        *_evidence(answered, engine),
        *_problems(answered, engine),
        Heading("Water tests to order"),
        Paragraph([_water_tests(advice)]),
        *section("Limits of this report", [[limit] for limit in (*(one.limit for one in advice), *_LIMITS)]),
    ]
    basis = f"Verdicts were computed by VES Check on {day(today)}, with rules version {RULES_VERSION}."
    blocks += [
        Heading("Sign-off"),
        _facts(
            ("Prepared by", ", ".join(filter(None, [firm.signatory, firm.role])) or _BLANK),
            ("Firm", firm.name),
            ("Registration number", firm.registration or _BLANK),
            ("Signature and date", "\n\n"),
            ("Basis", f"{basis} {edition_in_words(edition)}."),
        ),
    ]
    if sources := cited_sources([*blocks, *(References(answer.sources) for answer in answered)]):
        blocks += [Heading("References"), References(sources)]
    readings = [
        readings_table(one, point.name) for point in job.points for one in point.soundings if one.measured.readings
    ]
    return [*blocks, Heading("Appendix: field readings"), *readings] if readings else blocks


def _water_tests(advice: Sequence[Advice]) -> str:
    tests = dict.fromkeys(test for one in advice for test in one.water_tests)
    return f"{advice[0].test_the_water} Order tests for {listing(tests, most=20)}."


def _ground(points: Sequence[Candidate]) -> Iterator[Block]:
    """Each different place once, and what its kind of ground is like."""
    names = defaultdict(list)
    for point in points:
        here = point.locality
        if here.state or here.setting_from:
            names[" ".join(filter(None, [region_in_words(here), ground_in_words(here)]))].append(point.name)
    if not names:
        return
    yield Heading("Place and ground")
    for text, these in names.items():
        yield Paragraph([text if len(names) == 1 else f"{listing(these)}. {text}"])
    settings = dict.fromkeys(one.locality.setting for one in points if one.locality.setting)
    yield from (Paragraph([text]) for text in dict.fromkeys(advice_for(setting).ground for setting in settings) if text)


def _facts(*facts: tuple[str, str]) -> TableBlock:
    return TableBlock((), [([name], [text]) for name, text in facts if text])


def _paragraphs(text: str) -> list[Block]:
    return [Paragraph([line]) for line in text.splitlines() if line.strip()]


def _opening(job: Job, points: Sequence[Candidate], today: date) -> Iterator[Block]:
    yield Heading(TITLE, 1)
    yield _facts(
        ("Site", job.site),
        ("Client", job.client),
        ("Our reference", job.reference),
        ("Surveyed", ", by ".join(filter(None, [day(job.surveyed_on) if job.surveyed_on else "", job.surveyor]))),
        ("Date of this report", day(today)),
    )
    yield Heading("Summary")
    yield Paragraph(_conclusion(points))
    rows: list[list[Line]] = [
        [
            [str(rank)],
            [point.name],
            [Strong(DECISIONS[point.decision])],
            spaced((line for check in point.checks for line in _in_brief(check)), "\n") or ["Not checked"],
            [Strong(*hazard_tally(point.hazards))],
        ]
        for rank, point in enumerate(points, 1)
    ]
    if rows:
        header = ("Order", "Point", "Recommendation", "Our aquifer resistivity", "Hazards")
        yield TableBlock(header, rows, ["Candidate points, in order of preference."])
    yield from _paragraphs(job.notes)


def _in_brief(rechecked: Rechecked) -> Iterator[Span]:
    """Many a client reads only the summary, so a best fit never stands there without its range."""
    yield Strong(*verdict_in_brief(rechecked))
    if ends := rechecked.check.question.range_ohm_m:
        yield f"Range that fits: {range_in_words(*ends)} {OHM_M}"


def _may_be_clay(point: Point) -> bool:
    ranges = (check.question.range_ohm_m for check in point.checks)
    return any(ends and ends[0] < CLAY_OHM_M for ends in ranges)


def _conclusion(points: Sequence[Candidate]) -> Line:
    chosen = [point for point in points if point.decision == "drill"]
    considered = f"We considered {count(len(points), 'candidate point')}. "
    if not chosen:
        refused = points and all(point.decision == "reject" for point in points)
        return [considered, Strong("We do not recommend drilling." if refused else "No point is recommended yet.")]
    first, depth_m = chosen[0], chosen[0].plan.total_depth_m
    depth = f", to a total depth of {number(depth_m)} m" if depth_m else ""
    breach = f"This point is too close to a hazard: {listing(first.breaches)}. " if first.breaches else ""
    found = [check.answer for check in first.checks]
    warnings = dict.fromkeys(warning for answer in found if answer for warning in answer.warnings)
    clay = f"Our sounding there cannot exclude {advice_at(first.locality).as_low_as}. "
    doubts = listing(sorted({str(answer.verdict) if answer else "unverified" for answer in found} - {"normal"}))
    others = f"If that point cannot be used, drill at {listing((one.name for one in chosen[1:]), 'or')}. "
    return [
        considered,
        Strong(f"We recommend drilling at {first.name}{depth}. "),
        *([Strong(breach, "bad")] if breach else []),
        *([Strong(f"A reading from this point is {doubts}: see below. ", "doubt")] if doubts else []),
        *([Strong(clay, "doubt")] if _may_be_clay(first.point) else []),
        *(Strong(f"{warning} ", "doubt") for warning in warnings),
        others if chosen[1:] else "",
        "The water must be tested before anyone drinks it.",
    ]


def _positions(job: Job, engine: Engine) -> Iterator[Block]:
    if not job.points:
        return
    rows: list[list[Line]] = [
        [
            [point.name],
            [str(point.location or "Not recorded")],
            [_datum_in_words(point.location) if point.location else "–"],
            ["–" if point.elevation_m is None else number(point.elevation_m)],
            ["–" if point.accuracy_m is None else f"±{number(point.accuracy_m)}"],
        ]
        for point in job.points
    ]
    header = ("Point", "Position", "Datum", "Elevation (m)", "GPS accuracy (m)")
    yield Heading("Positions")
    if mapped := [MapPoint(point.name, position, "focus") for point in job.points if (position := point.position)]:
        off = listing(point.name for point in job.points if not point.position)
        missing = f" Not shown, for want of a position on a known datum: {off}." if off else ""
        near = station_points(_stations_near(mapped, engine))
        caption = f"The candidate points (triangles){' and the stations on record near them' if near else ''}.{missing}"
        yield Illustration(PointMap([*mapped, *near]), caption)
    yield TableBlock(header, rows, ["Positions of the candidate points."], frozenset({3, 4}))
    yield from _conversions(job.points)


def _conversions(points: Sequence[Point]) -> Iterator[Block]:
    """What was recorded at each point whose position was converted, and each transformation once."""
    converted = defaultdict(list)
    for point in points:
        if (location := point.location) and location.conversion:
            projection = PROJECTIONS.get(location.projection)
            how = f"in {projection.name if projection else 'degrees'} {conversion_from(location.datum, projection)}"
            converted[how].append(f"{point.name} ({location.typed or location.text})")
    for how, names in converted.items():
        yield Paragraph([f"Recorded {how}: {listing(names, most=len(names))}."], "quiet")


def _datum_in_words(location: Location) -> str:
    """That of the position as it is printed."""
    return "WGS 84, converted from Minna" if location.datum == "Minna" else location.datum


def _stations_near(points: Sequence[MapPoint], engine: Engine) -> list[Station]:
    """Near enough to be drawn without crowding the candidate points into one spot."""
    first = points[0].position
    spread_m = max(first.distance_m(point.position) for point in points)
    reach_m = min(NEARBY_M, 4 * spread_m) if spread_m else NEARBY_M
    away = [(first.distance_m(position), station) for position, station in engine.reference.located]
    return [station for metres, station in sorted(away, key=lambda pair: pair[0])[:_MOST_ON_MAP] if metres <= reach_m]


def _point(rank: int, candidate: Candidate) -> Iterator[Block]:
    point, plan = candidate.point, candidate.point.recommendation
    yield Heading(f"Candidate {rank}: {point.name}")
    yield _facts(
        ("Recommendation", DECISIONS[plan.decision]),
        ("Target", _interval(plan.target_top_m, plan.target_base_m)),
        ("Total depth", "" if plan.total_depth_m is None else f"{number(plan.total_depth_m)} m"),
        ("Screen", _interval(plan.screen_top_m, plan.screen_base_m)),
        ("Sanitary seal", "" if plan.seal_base_m is None else f"From the surface to {number(plan.seal_base_m)} m"),
        ("Expected lithology", plan.lithology),
        ("Remarks", plan.remarks),
        ("Field notes", point.notes),
    )
    yield from (Paragraph([Strong(concern, "bad")]) for concern in candidate.concerns)
    for saved in point.soundings:
        yield Heading("Sounding", 3)
        yield from sounding_blocks(saved, point.name, candidate.locality.setting)
    for rechecked in candidate.checks:
        yield Heading(f"Comparison with the record: {rechecked.check.question.place.name}", 3)
        yield from _verdict(point, rechecked)
    if not point.checks:
        yield Paragraph(["No reading from this point has been compared with the record."], "doubt")


def _interval(top_m: float | None, base_m: float | None) -> str:
    ends = " ".join(f"{word} {number(end)} m" for word, end in (("from", top_m), ("to", base_m)) if end is not None)
    return f"{ends.capitalize()} below ground" if ends else ""


def _verdict(point: Point, rechecked: Rechecked) -> Iterator[Block]:
    answer = rechecked.answer
    if answer:
        yield banner(answer)
        if answer.picture:
            yield Illustration(answer.picture, picture_caption(answer, f"Our reading for {point.name}"))
        if said := [*answer.reasons, *answer.depths, *answer.cautions]:
            yield Bullets(said)
        if answer.findings:
            named = listing(f"{found.title.lower()} ({found.where})" for found in answer.findings)
            yield Paragraph([Strong("The source has problems here: ", "doubt"), f"{named}. See “{_PROBLEMS}”."])
        yield from section("Possible causes", answer.causes, 4)
    if rechecked.needs_a_look:
        yield Paragraph([history_in_words(rechecked)], "quiet" if answer else "doubt")


def _hazards(job: Job, points: Sequence[Candidate]) -> Iterator[Block]:
    if not points:
        return
    asked = {check.hazard for point in points for check in point.hazards}
    yield Heading("Distances to hazards")
    yield Paragraph(
        [
            "The least distances follow a published guide to supervising drilling ",
            GUIDE,
            ". Where we know of no published limit, the distance is given for "
            "judgement. A hazard that was not checked may be present.",
        ]
    )
    for start in range(0, len(points), _POINTS_ACROSS):
        group = points[start : start + _POINTS_ACROSS]
        rows: list[list[Line]] = [
            [[hazard.name], [f"{number(hazard.least_m)} m" if hazard.least_m else "No limit known"]]
            + [_distance(hazard, point) for point in group]
            for hazard in hazards_of(job)
            if hazard in asked
        ]
        header = ("Hazard", "Least distance", *(point.name for point in group))
        yield TableBlock(header, rows, ["Distance from each point to the nearest hazard of each kind."])


def _distance(hazard: Hazard, point: Candidate) -> Line:
    found = next((check.distance for check in point.hazards if check.hazard == hazard), None)
    standing = hazard.standing(found)
    if found is None:
        return [Strong("Not checked", "doubt")]
    if standing in ("met", "no published limit"):
        return [distance_in_words(found)]
    return [Strong(f"{distance_in_words(found)}: {standing}", TONES[standing])]


def _evidence(answers: Sequence[Answer], engine: Engine) -> Iterator[Block]:
    members: dict[tuple[str, str], tuple[Member, date]] = {
        (member.station.id, member.figure.text): (member, answer.as_of)
        for answer in answers
        for member in answer.records
    }
    if not members:
        return
    yield Heading("Stations compared with")
    if len(members) > MOST_LISTED:
        yield Paragraph([f"The verdicts rest on {count(len(members), 'station')}, from the sources listed below."])
        return
    by_area: dict[Area, list[list[Line]]] = defaultdict(list)
    for (station, figure, _), on in sorted(members.values(), key=lambda one: one[0].value):
        problems: list[Span] = [
            Strong(found.title, "bad") if found.severity == "error" else found.title
            for found in engine.facts.findings(on, [station])
            if found.severity != "note"
        ]
        cells: list[Line] = [[station.title], [Value(figure, unit=False)], [station.aquifer_term.capitalize()]]
        by_area[station.area].append([*cells, [Where(figure)], spaced(problems, "; ") or ["None found"]])
    header = ("Station", "Resistivity (Ω·m)", "Layer", "Printed in", "Problems in the source")
    for area in sorted(by_area, key=lambda area: (all(answer.area != area for answer in answers), area.name)):
        yield TableBlock(
            header, by_area[area], [f"Stations in {area.name}, each with its trusted value."], frozenset({1})
        )


def _problems(answers: Sequence[Answer], engine: Engine) -> Iterator[Block]:
    """Those that an answer raises, and any other error in which a figure that it quotes takes part."""
    findings: dict[object, Finding] = {}
    for answer in answers:
        quoted = {part for statement in (*answer.reasons, *answer.cautions) for part in statement}
        stations = [member.station for member in answer.records if member.figure in quoted]
        touched = [
            found
            for found in (engine.facts.findings(answer.as_of, stations) if stations else ())
            if found.severity == "error" and any(quoted.intersection(side.figures) for side in found.sides)
        ]
        findings |= {found.key: found for found in (*answer.findings, *touched)}
    if findings:
        yield Heading(_PROBLEMS)
        yield Paragraph(["These concern the published figures that the verdicts quote, not our own measurements."])
    for finding in findings.values():
        for block in finding_blocks(finding, working=False):
            caption = [f"{finding.title}: the figures for {finding.where}."]
            yield TableBlock(block.header, block.rows, caption) if isinstance(block, TableBlock) else block
