"""An answer as it is saved, and its question put again to any snapshot."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from datetime import date, datetime
from typing import Annotated, Any, Literal, Self

from pydantic import AwareDatetime, Field, model_validator

from vescheck.earth.position import Position, on_earth
from vescheck.earth.ranges import Range
from vescheck.earth.setting import Setting
from vescheck.errors import InputError
from vescheck.jobs.fields import Depth, Positive, Resistivity, Saved, Text
from vescheck.places.model import Lga, Town
from vescheck.reference.areas import Area
from vescheck.reference.model import Reference
from vescheck.reference.stations import Station
from vescheck.rules.answer import Answer
from vescheck.rules.question import FitQuality, Place, ReadingQuestion, Use
from vescheck.rules.verdict import Verdict
from vescheck.wording import quoted

Origin = Literal["saved here", "recomputed", "not reproduced", "unverified", "other rules"]
"""An imported answer is recomputed from the snapshot that it names, and is unverified while that is absent.

One that was given under other rules cannot be recomputed at all.
"""
Change = Literal["none", "evidence", "verdict", "unanswerable"]


class SavedPlace(Saved):
    kind: Literal["station", "area", "town", "lga", "setting", "position"]
    id: Text
    name: Text
    position: Position | None = None

    @model_validator(mode="after")
    def _has_its_position(self) -> Self:
        if (self.kind == "position") != (self.position is not None):
            raise ValueError("a position, and no other place, has coordinates")
        if self.position:
            on_earth(*self.position)
        return self


class SavedQuestion(Saved):
    """A `ReadingQuestion` that names its place by id, so that any snapshot can be asked it."""

    resistivity_ohm_m: Resistivity
    place: SavedPlace
    as_of: date
    range_ohm_m: tuple[Positive, Positive] | None = None
    top_m: Annotated[float, Field(ge=0, le=1e7)] | None = None
    base_m: Positive | None = None
    water_level_m: Depth | None = None
    beneath_ohm_m: Positive | None = None
    fit: FitQuality | None = None
    use: Use = "all"
    leave_out: tuple[Text, ...] = ()
    setting: Text | None = None
    lga: Text | None = None
    """The name of the setting and the code of the LGA that the user gave."""
    conversion: Text = ""


class SavedCheck(Saved):
    id: str = ""
    """For the verdict on a sounding, that sounding's id."""
    saved_at: AwareDatetime
    question: SavedQuestion
    verdict: Verdict
    headline: Text
    answer: dict[str, Any]
    """The whole answer, as `vescheck check --json` prints it."""
    snapshot_id: Annotated[str, Field(pattern=r"^[0-9a-f]{8,128}$")]
    snapshot_date: date
    rules_version: int
    imported: bool = False


@dataclass(frozen=True)
class Rechecked:
    """A saved check, beside what the active snapshot says to the same question."""

    check: SavedCheck
    origin: Origin
    change: Change
    answer: Answer | None
    """From the active snapshot. Reports print this one, never the saved one."""
    refusal: str = ""
    """Why there is no answer."""

    @property
    def needs_a_look(self) -> bool:
        return self.change != "none" or self.origin in ("unverified", "not reproduced")


def saved_check(answer: Answer, printed: Mapping[str, Any], now: datetime) -> SavedCheck:
    """`printed` is the answer as JSON."""
    question = answer.question
    if question is None or answer.verdict is None:
        raise InputError("Only a verdict on a reading can be saved to a job.")
    asked = {field.name: getattr(question, field.name) for field in fields(question)}
    asked |= {
        "place": _saved_place(question.place),
        "leave_out": sorted(question.leave_out),
        "setting": question.setting.name if question.setting else None,
        "lga": question.lga.code if question.lga else None,
    }
    return SavedCheck.checked(
        "check",
        {
            "saved_at": now,
            "question": asked,
            "verdict": answer.verdict,
            "headline": answer.headline,
            "answer": printed,
            "snapshot_id": answer.snapshot.id,
            "snapshot_date": answer.snapshot.created_at.date(),
            "rules_version": answer.rules_version,
        },
    )


def question_again(saved: SavedQuestion, reference: Reference, point_id: str, as_of: date) -> ReadingQuestion:
    """It always leaves out any station that was made from its own point."""
    asked: dict[str, Any] = dict(saved) | {
        "place": _place(saved.place, reference),
        "as_of": as_of,
        "range_ohm_m": saved.range_ohm_m and Range(*saved.range_ohm_m),
        "leave_out": frozenset({*saved.leave_out, point_id}),
        "setting": reference.setting(saved.setting) if saved.setting else None,
        "lga": reference.gazetteer.lgas.get(saved.lga or ""),
    }
    return ReadingQuestion(**asked)


def day_to_ask(check: SavedCheck, today: date) -> date:
    """Today, so that later decisions count, unless the user asked about some other day than that of saving."""
    return today if check.question.as_of == check.saved_at.date() else check.question.as_of


def change_since(check: SavedCheck, answer: Answer, printed: Mapping[str, Any]) -> Change:
    """How an answer, given also as JSON, differs from the saved one.

    The evidence is the same if the words, the bands and the problems in the sources are. Finding a figure's page in
    a PDF changes its citation, but not the evidence. Other rules use other words, so then only the bands count.
    """
    if answer.verdict != check.verdict:
        return "verdict"
    saved = check.answer.get("findings")
    if not isinstance(saved, list):
        return "evidence"
    said = [check.headline, *(finding.get("text") for finding in saved if isinstance(finding, dict))]
    says = [answer.headline, *(finding["text"] for finding in printed["findings"])]
    same_bands = _rounded(check.answer.get("bands")) == _rounded(printed["bands"])
    same_words = check.rules_version != answer.rules_version or _unpaged(said) == _unpaged(says)
    return "none" if same_bands and same_words else "evidence"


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
        case Town():
            return SavedPlace(kind="town", id=_town_id(place), name=place.name)
        case Lga():
            return SavedPlace(kind="lga", id=place.code, name=place.title)
        case Position():
            return SavedPlace(kind="position", id="", name=str(place), position=place)
        case Setting():
            return SavedPlace(kind="setting", id=place.name, name=place.name)


def _town_id(town: Town) -> str:
    return f"{town.position.latitude},{town.position.longitude}"


def _place(saved: SavedPlace, reference: Reference) -> Place:
    place: Place | None
    match saved.kind:
        case "position":
            place = saved.position
        case "setting":
            place = reference.setting(saved.id)
        case "station":
            place = reference.station_of(saved.id)
        case "area":
            place = reference.areas.get(saved.id)
        case "lga":
            place = reference.gazetteer.lgas.get(saved.id)
        case "town":
            place = next(
                (one for one in reference.gazetteer.towns_named(saved.name) if _town_id(one) == saved.id), None
            )
    if place is None:
        raise InputError(f"The active snapshot has no {saved.kind} {quoted(saved.name)}.")
    return place
