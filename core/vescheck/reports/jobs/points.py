"""A job's points in a few words, for tables, the report's summary and a GPS."""

from collections import Counter
from collections.abc import Iterable

from vescheck.jobs.candidates import Candidate
from vescheck.jobs.checks import Change, Origin, Rechecked
from vescheck.jobs.hazards import HazardCheck, Standing
from vescheck.jobs.model import Decision
from vescheck.jobs.soundings import JobSounding
from vescheck.reports.answers import tone_of
from vescheck.reports.document import Tone
from vescheck.rules.answer import Answer
from vescheck.rules.regional_reasons import TYPICAL
from vescheck.wording import count, day, listing, ohm_m

DECISIONS: dict[Decision | None, str] = {
    "drill": "Drill",
    "reserve": "Reserve",
    "reject": "Do not drill",
    None: "Not decided",
}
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
    "casing_base_m": "Casing to",
    "seal_base_m": "Sanitary seal to",
}


def verdict_in_brief(rechecked: Rechecked) -> tuple[str, Tone]:
    """`Normal (2950 Ω·m)`, as the active snapshot has it."""
    answer, question = rechecked.answer, rechecked.check.question
    value = ohm_m(question.resistivity_ohm_m, 3 if question.fit else 6)
    if answer is None or answer.verdict is None:
        return f"Unverified ({value})", "doubt"
    return f"{answer.verdict.capitalize()} ({value}){_qualification(answer)}", tone_of(answer)


def verdict_word(candidate: Candidate) -> tuple[str, Tone]:
    """`Normal`, `Typical of the region`, or `Normal, with a warning`, for a table."""
    answer = candidate.answer
    if answer is None or answer.verdict is None:
        return "", "quiet"
    word = TYPICAL if answer.word == TYPICAL else answer.verdict.capitalize()
    reassures = answer.verdict == "normal" or answer.word == TYPICAL
    return f"{word}, with a warning" if answer.warned and reassures else word, tone_of(answer)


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


def hazard_tally(checks: Iterable[HazardCheck]) -> tuple[str, Tone]:
    """`1 breach and 4 not checked`."""
    totals = Counter(check.standing for check in checks)
    if totals["not checked"] == totals.total():
        return "Not checked", "doubt"
    doubts = [f"{totals[one]} {one}" for one in TONES if TONES[one] == "doubt" and totals[one]]
    if totals["breach"]:
        return listing([count(totals["breach"], "breach", "breaches"), *doubts]), "bad"
    return (listing(doubts), "doubt") if doubts else ("No breach", "good")


def sounding_in_brief(sounding: JobSounding) -> str:
    readings, found = count(len(sounding.measured.readings), "reading"), sounding.interpretation
    if found is None:
        return f"{readings}, with no model yet."
    layer = sounding.aquifer_layer
    aquifer = f"Layer {layer} is the aquifer." if layer else "No aquifer is chosen."
    layers = count(found.model.layer_count, "layer")
    return f"{readings}, fitted by {layers} with a misfit of {found.rms_percent:.1f}%. {aquifer}"
