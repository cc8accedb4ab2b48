"""A job's points in a few words, for the report's summary, a spreadsheet and a GPS."""

from collections import Counter
from collections.abc import Iterator, Mapping

from vescheck.earth.setting import Setting
from vescheck.jobs.checks import Change, Origin, Rechecked
from vescheck.jobs.hazards import HAZARDS, Standing, breaches, hazards_at
from vescheck.jobs.model import Distance, Job, Point
from vescheck.jobs.soundings import JobSounding
from vescheck.reports.answers import tone_of
from vescheck.reports.document import Tone
from vescheck.reports.exports import Waypoint
from vescheck.rules.answer import Answer
from vescheck.rules.locality import Locality
from vescheck.rules.regional_reasons import TYPICAL
from vescheck.wording import bare, count, day, listing, ohm_m

Answers = Mapping[str, Rechecked]
"""By the id of each check."""
Localities = Mapping[str, Locality]
"""By the id of each point."""
DECISIONS: dict[bool | None, str] = {True: "Drill", False: "Do not drill", None: "Not decided"}
TONES: dict[Standing, Tone] = {
    "breach": "bad",
    "not checked": "doubt",
    "not shown to be met": "doubt",
    "met": "good",
    "no published limit": "quiet",
}
DEPTHS = {
    "target_top_m": "Target: depth to top",
    "target_base_m": "Target: depth to base",
    "total_depth_m": "Total depth",
    "screen_top_m": "Screen from",
    "screen_base_m": "Screen to",
    "seal_base_m": "Sanitary seal to",
}


def verdict_in_brief(rechecked: Rechecked) -> tuple[str, Tone]:
    """`Normal (2950 Ω·m)`, as the active snapshot has it."""
    answer, question = rechecked.answer, rechecked.check.question
    value = ohm_m(question.resistivity_ohm_m, 3 if question.fit else 6)
    if answer is None or answer.verdict is None:
        return f"Unverified ({value})", "doubt"
    return f"{answer.verdict.capitalize()} ({value}){_qualification(answer)}", tone_of(answer)


def _qualification(answer: Answer) -> str:
    typical = ", typical of the region" if answer.word == TYPICAL else ""
    return f"{typical}, with a warning" if answer.warned and answer.verdict != "anomalous" else typical


def history_in_words(rechecked: Rechecked) -> str:
    """How the answer was saved, and how it stands now. It never quotes the saved figures, which may be disputed."""
    check = rechecked.check
    saved = (
        f"Saved on {day(check.saved_at.date())} as {check.verdict}, from snapshot {check.snapshot_id[:12]} of "
        f"{day(check.snapshot_date)} and rules version {check.rules_version}."
    )
    verdict = rechecked.answer.verdict if rechecked.answer else None
    origins: dict[Origin, str] = {
        "saved here": "",
        "recomputed": "It was imported, and has been recomputed.",
        "not reproduced": "It was imported, and recomputing it from that snapshot gives a different answer.",
        "other rules": "It was imported, and cannot be recomputed under those rules.",
        "unverified": "That answer is unverified: it was imported, and its snapshot is not on this computer.",
    }
    changes: dict[Change, str] = {
        "none": "The active snapshot gives the same answer.",
        "evidence": "The active snapshot gives the same verdict, from different evidence.",
        "verdict": f"The active snapshot answers differently: it is now {verdict}.",
        "unanswerable": f"It cannot be answered now. {rechecked.refusal}",
    }
    return " ".join(filter(None, [saved, origins[rechecked.origin], changes[rechecked.change]]))


def hazard_tally(point: Point, setting: Setting | None) -> tuple[str, Tone]:
    """`1 breach and 4 not checked`."""
    totals = Counter(hazard.standing(point.hazards.get(hazard.key)) for hazard in hazards_at(point, setting))
    if totals["not checked"] == totals.total():
        return "Not checked", "doubt"
    doubts = [f"{totals[one]} {one}" for one in TONES if TONES[one] == "doubt" and totals[one]]
    if totals["breach"]:
        return listing([count(totals["breach"], "breach", "breaches"), *doubts]), "bad"
    return (listing(doubts), "doubt") if doubts else ("No breach", "good")


def status_in_brief(point: Point, answers: Answers) -> str:
    """`Drill · normal · breach`, for a list. It leads with any saved answer that needs a second look."""
    known = [answers[check.id] for check in point.checks if check.id in answers]
    verdicts = dict.fromkeys(f"{one.answer.verdict}{_qualification(one.answer)}" for one in known if one.answer)
    doubts = ("unverified" if one.origin == "unverified" else "changed" for one in known if one.needs_a_look)
    decision = DECISIONS[point.recommendation.drill].lower()
    words = [*dict.fromkeys(f"⚠ {doubt}" for doubt in doubts), decision, *verdicts, "breach" if breaches(point) else ""]
    return " · ".join(filter(None, words)).capitalize()


def sounding_in_brief(sounding: JobSounding) -> str:
    readings, found = count(len(sounding.measured.readings), "reading"), sounding.interpretation
    if found is None:
        return f"{readings}, with no model yet."
    layer = sounding.aquifer_layer
    aquifer = f"Layer {layer} is the aquifer." if layer else "No aquifer is chosen."
    layers = count(found.model.layer_count, "layer")
    return f"{readings}, fitted by {layers} with a misfit of {found.rms_percent:.1f}%. {aquifer}"


def waypoints(job: Job, answers: Answers, localities: Localities) -> list[Waypoint]:
    """The points that have a position on a known datum."""
    return [
        Waypoint(
            point.name,
            position,
            point.elevation_m,
            f"Preference {rank} of {len(job.points)}. {DECISIONS[point.recommendation.drill]}. "
            f"Verdict: {_verdicts(point, answers)}. "
            f"Hazards: {hazard_tally(point, localities[point.id].setting)[0].lower()}.",
        )
        for rank, point in enumerate(job.points, 1)
        if (position := point.position)
    ]


def point_rows(job: Job, answers: Answers, localities: Localities) -> Iterator[list[str]]:
    """A header, then one row for each point."""
    yield [
        *("Preference", "Point", "Latitude", "Longitude", "Datum", "Position as recorded"),
        *("Elevation (m)", "GPS accuracy (m)", "Verdict", "Recommendation"),
        *(f"{label} (m)" for label in DEPTHS.values()),
        *("Expected lithology", "Remarks", "Breaches"),
        *(f"{hazard.name} (m)" for hazard in HAZARDS),
        "Notes",
    ]
    for rank, point in enumerate(job.points, 1):
        location, plan = point.location, point.recommendation
        asked = hazards_at(point, localities[point.id].setting)
        yield [
            *(str(rank), point.name, *map(bare, point.position or (None, None))),
            *((location.datum, location.typed) if location else ("", "")),
            *(bare(point.elevation_m), bare(point.accuracy_m), _verdicts(point, answers), DECISIONS[plan.drill]),
            *(bare(getattr(plan, name)) for name in DEPTHS),
            *(plan.lithology, plan.remarks, "; ".join(breaches(point))),
            *(_distance(point.hazards.get(hazard.key)) if hazard in asked else "" for hazard in HAZARDS),
            point.notes,
        ]


def _distance(found: Distance | None) -> str:
    return f"{'>' if found.beyond else ''}{bare(found.metres)}" if found else "not checked"


def _verdicts(point: Point, answers: Answers) -> str:
    return "; ".join(verdict_in_brief(answers[check.id])[0] for check in point.checks) or "not checked"
