"""An answer as it is saved, and its question put again to any snapshot."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, fields
from datetime import date, datetime
from typing import Any, Literal

from vescheck.earth.position import Position
from vescheck.earth.ranges import Range
from vescheck.earth.setting import Setting
from vescheck.errors import InputError
from vescheck.jobs.model import SavedCheck, SavedPlace, SavedQuestion
from vescheck.jobs.versions import validated
from vescheck.reference.areas import Area
from vescheck.reference.model import Reference
from vescheck.reference.stations import Station
from vescheck.reports.as_json import answer_json
from vescheck.rules.answer import Answer
from vescheck.rules.question import Place, ReadingQuestion
from vescheck.wording import day, quoted

Origin = Literal["saved here", "recomputed", "not reproduced", "unverified"]
"""An imported answer is recomputed from the snapshot that it names, and is unverified while that is absent."""
Change = Literal["none", "evidence", "verdict", "unanswerable"]


@dataclass(frozen=True)
class Rechecked:
    check: SavedCheck
    origin: Origin
    answer: Answer | None
    """From the active snapshot. Reports print this one, never the saved one."""
    refusal: str = ""
    """Why there is no answer."""

    @property
    def change(self) -> Change:
        if self.answer is None:
            return "unanswerable"
        if self.answer.verdict != self.check.verdict:
            return "verdict"
        return "none" if says_the_same(self.check, self.answer) else "evidence"

    @property
    def needs_a_look(self) -> bool:
        return self.change != "none" or self.origin in ("unverified", "not reproduced")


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
        "unverified": "That answer is unverified: it was imported, and its snapshot is not on this computer.",
    }
    changes: dict[Change, str] = {
        "none": "The active snapshot gives the same answer.",
        "evidence": "The active snapshot gives the same verdict, from different evidence.",
        "verdict": f"The active snapshot answers differently: it is now {verdict}.",
        "unanswerable": f"It cannot be answered now. {rechecked.refusal}",
    }
    return " ".join(filter(None, [saved, origins[rechecked.origin], changes[rechecked.change]]))


def saved_check(answer: Answer, now: datetime) -> SavedCheck:
    question = answer.question
    if question is None or answer.verdict is None:
        raise InputError("Only a verdict on a reading can be saved to a job.")
    asked = {field.name: getattr(question, field.name) for field in fields(question)}
    check: SavedCheck = validated(
        "check",
        {
            "saved_at": now,
            "question": asked | {"place": _saved_place(question.place), "leave_out": sorted(question.leave_out)},
            "verdict": answer.verdict,
            "headline": answer.headline,
            "answer": answer_json(answer),
            "snapshot_id": answer.snapshot.id,
            "snapshot_date": answer.snapshot.created_at.date(),
            "rules_version": answer.rules_version,
        },
    )
    return check


def question_again(saved: SavedQuestion, reference: Reference, point_id: str, as_of: date) -> ReadingQuestion:
    """It always leaves out any station that was made from its own point."""
    asked: dict[str, Any] = dict(saved) | {
        "place": _place(saved.place, reference),
        "as_of": as_of,
        "range_ohm_m": saved.range_ohm_m and Range(*saved.range_ohm_m),
        "leave_out": frozenset({*saved.leave_out, point_id}),
    }
    return ReadingQuestion(**asked)


def day_to_ask(check: SavedCheck, today: date) -> date:
    """Today, so that later decisions count, unless the user asked about some other day than that of saving."""
    return today if check.question.as_of == check.saved_at.date() else check.question.as_of


def says_the_same(check: SavedCheck, answer: Answer) -> bool:
    """The same verdict in the same words, from the same bands, with the same problems in the sources.

    Finding a figure's page in a PDF changes its citation, but not the evidence.
    """
    now = answer_json(answer)
    problems = [finding["text"] for finding in now["findings"]]
    saved = check.answer.get("findings")
    before = [one.get("text") for one in saved if isinstance(one, dict)] if isinstance(saved, list) else None
    if before is None or _unpaged([check.headline, *before]) != _unpaged([answer.headline, *problems]):
        return False
    return (check.verdict, _rounded(check.answer.get("bands"))) == (answer.verdict, _rounded(now["bands"]))


def _unpaged(texts: Iterable[object]) -> list[str]:
    """Commas go too, since a sentence may close the page off with one."""
    return [re.sub(r", PDF page \d+|,(?= )", "", str(text)) for text in texts]


def _rounded(bands: object) -> list[str]:
    """Two computers may differ in the last bits of a logarithm."""
    listed = bands if isinstance(bands, list) else []
    values = (value for band in listed if isinstance(band, dict) for value in band.values())
    return sorted(f"{value:.8g}" for value in values if isinstance(value, float))


def _saved_place(place: Place) -> SavedPlace:
    match place:
        case Station():
            return SavedPlace(kind="station", id=place.id, name=place.title)
        case Area():
            return SavedPlace(kind="area", id=place.id, name=place.name)
        case Position():
            return SavedPlace(kind="position", id="", name=str(place), position=place)
        case Setting():
            return SavedPlace(kind="setting", id=place.name, name=place.name)


def _place(saved: SavedPlace, reference: Reference) -> Place:
    if saved.position:
        return Position(*saved.position)
    if saved.kind == "setting":
        return Setting(saved.id)
    place = reference.station_of(saved.id) if saved.kind == "station" else reference.areas.get(saved.id)
    if place is None:
        raise InputError(f"The active snapshot has no {saved.kind} {quoted(saved.name)}.")
    return place
