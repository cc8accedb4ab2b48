"""The office's records: an envelope, and a body for each kind.

Records are only ever added. An edit is a record with the same kind and subject and a higher revision,
and a removal is one with no body. An amendment is never edited or removed, only withdrawn.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Annotated, Any, ClassVar, Generic, Literal, Self, TypeVar, cast

from pydantic import Field, Strict, ValidationError, model_validator

from vescheck.earth.layers import WrittenAquifer, WrittenLayer
from vescheck.earth.limits import MAX_LAYERS, MAX_LOGGED, PRINTED_FIGURE
from vescheck.earth.setting import Family
from vescheck.errors import InputError
from vescheck.reference.areas import ExtentKind
from vescheck.reference.drilling import Depth, Drilling, LoggedLayer, Prediction, Water
from vescheck.reference.fields import (
    UUID,
    Coordinates,
    Day,
    Digest,
    Id,
    Moment,
    Name,
    NumberText,
    Page,
    Positive,
    Reason,
    Stored,
    Text,
    Uuid,
    Year,
    first_problem,
    usable_number,
)
from vescheck.reference.figures import Quantity
from vescheck.reference.stations import Mark
from vescheck.wording import quoted

_Figure = NumberText | Positive
_Ends = Annotated[list[NumberText], Field(min_length=2, max_length=2)]
_Place = Annotated[float, Field(ge=-100_000, le=100_000)]
_Spot = (
    Annotated[list[_Place], Field(min_length=3, max_length=3)]
    | Annotated[list[_Place], Field(min_length=5, max_length=5)]
)
Doubt = Literal["anomalous", "below the floor", "very low", "unlike its survey", "unlike any survey"]


class SourceFields(Stored):
    title: Reason
    authors: list[Name] = Field(default=[], max_length=200)
    year: Year | None = None
    published: Day | None = None
    journal: Text | None = None
    volume: Name | None = None
    issue: Name | None = None
    pages: Name | None = None
    doi: Name | None = None
    licence: Name | None = None
    transcriber: Name | None = None


class Body(Stored):
    """What a record says about its subject."""

    KIND: ClassVar[str]


class SourceBody(Body, SourceFields):
    KIND = "source"
    kind: Literal["paper", "own"]


class AreaBody(Body):
    """A new area or, with an existing area's id as the subject, a new description of it."""

    KIND = "area"
    name: Name
    aliases: list[Name] = Field(default=[])
    setting: Name | None = None
    state: Name | None = None
    lga: Name | None = None
    extent: ExtentKind | None = None
    centre: Coordinates | None = None


class SettingBody(Body):
    """A geological setting of the office's own. The subject is its id."""

    KIND = "setting"
    name: Name
    family: Family
    other_names: list[Name] = Field(default=[], max_length=50)
    coastal: bool = False


class PrintedIn(Stored):
    printed_in: Name
    page: Page | None = None


class AquiferFields(PrintedIn):
    """A station's row in a table of aquifers."""

    resistivity: _Figure
    thickness: _Figure | None = None
    depth: _Figure | None = None
    depth_to: Literal["top", "base"] | None = None

    @property
    def written(self) -> WrittenAquifer:
        return WrittenAquifer(self.resistivity, self.thickness, self.depth, self.depth_to)


class StationBody(Body):
    KIND = "station"
    name: Name
    source: Id
    area: Id
    printed_in: Name
    page: Page | None = None
    layers: list[Annotated[tuple[_Figure, _Figure | None, _Figure | None], Strict(False)]] = Field(
        max_length=MAX_LAYERS
    )
    """Resistivity, thickness and depth to base: text where it is as printed, else a number."""
    aquifer_layer: int | None = None
    inferred: bool = False
    curve_label: Name | None = None
    position: Coordinates | None = None
    rms_percent: Annotated[float, Field(ge=0)] | None = None
    lithology: Text | None = None
    note: Text | None = None
    made_from: Id | None = None
    aquifer_row: AquiferFields | None = None
    """A station that has one needs no layers."""
    position_in: PrintedIn | None = None
    """Where the position is printed, if not with the layers."""
    converted: list[Quantity] | None = None
    """The quantities that are not as printed, because they were converted."""
    read_from: Digest | None = None
    spots: Annotated[dict[Name, _Spot], Field(max_length=4 * MAX_LAYERS)] | None = None
    """Where each fact is printed in the document that it was read from."""
    machine_read: bool | None = None

    @property
    def written_layers(self) -> list[WrittenLayer]:
        return [WrittenLayer(*layer) for layer in self.layers]

    @model_validator(mode="after")
    def _is_a_model(self) -> Self:
        if self.aquifer_layer is not None and not 1 <= self.aquifer_layer <= len(self.layers):
            raise ValueError(f"there is no layer {self.aquifer_layer} to be the aquifer")
        if not (self.layers or self.aquifer_row):
            raise ValueError("a station needs layers or an aquifer")
        return self


class RangeBody(Body):
    KIND = "range"
    source: Id
    area: Id
    printed_in: Name
    page: Page | None = None
    low: NumberText
    high: NumberText
    soundings: Annotated[int, Field(ge=1)] | None = None
    aquifer: Name | None = None
    inferred: bool = False
    depths: _Ends | None = None
    depths_to: Literal["top", "base"] | None = None
    """Left out where the source does not say what its depths are measured to."""
    thicknesses: _Ends | None = None
    note: Text | None = None
    water_warning: Text | None = None
    same_survey_as: Id | None = None
    read_from: Digest | None = None

    @model_validator(mode="after")
    def _rises(self) -> Self:
        for low, high in filter(None, ([self.low, self.high], self.depths, self.thicknesses)):
            if float(low) > float(high):
                raise ValueError(f"the lowest value, {low}, is above the highest, {high}")
        return self


class MarkBody(Body):
    """The subject is the station."""

    KIND = "mark"
    marks: list[Mark] = Field(min_length=1)
    why: Text | None = None


class DoubtBody(Body):
    """The subject is a station or a range. Until it is confirmed, it is held out while it has this resistivity."""

    KIND = "doubt"
    resistivity_ohm_m: Positive
    why: Doubt


class MergeBody(Body):
    """The subject is the station that stops counting by itself."""

    KIND = "merge"
    into: Id


class AmendmentBody(Body):
    KIND = "amendment"
    type: Literal["erratum", "decision"]
    station: Id
    fact: Annotated[str, Field(pattern=r"^(curve label|(aquifer|layer [1-9][0-9]{0,2}) [a-z ]+)$")]
    quantity: Quantity
    value: Name
    supersedes: list[Id]
    scope: Literal["setting", "state", "lga", "area", "station"] = "station"
    precedence: Annotated[int, Field(ge=0)] = 1
    who: Name
    date: Day
    why: Reason
    published_in: Text | None = None
    relies_on: Id

    @model_validator(mode="after")
    def _fits_its_fact(self) -> Self:
        if not self.fact.endswith(self.quantity):
            raise ValueError(f"the {self.fact} is not a {self.quantity}")
        if self.quantity in ("latitude", "longitude"):
            raise ValueError("a position cannot be amended")
        if self.quantity in ("depth", "depth to top"):
            raise ValueError("a layer's depth is amended as its depth to base")
        if self.quantity != "curve label":
            usable_number(self.value)
        return self


class WithdrawalBody(Body):
    """The subject is the amendment, which ends on the day that this is recorded."""

    KIND = "withdrawal"
    why: Reason


class DrillingBody(Body):
    KIND = "drilling"
    name: Name
    outcome: Literal["productive", "dry"]
    drilled_on: Day
    position: Coordinates | None = None
    station: Id | None = None
    area: Id | None = None
    depth_m: Positive | None = None
    yield_l_per_s: Annotated[float, Field(ge=0, le=PRINTED_FIGURE.high)] | None = None
    water_test: Text | None = None
    water: Water | None = None
    log: Annotated[list[LoggedLayer], Field(max_length=MAX_LOGGED)] | None = None
    strikes_m: Annotated[list[Depth], Field(max_length=MAX_LOGGED)] | None = None
    static_level_m: Depth | None = None
    conductivity_us_per_cm: Positive | None = None
    made_from: Id | None = None
    predicted: Prediction | None = None

    @model_validator(mode="after")
    def _is_somewhere(self) -> Self:
        if not (self.position or self.station or self.area or self.made_from):
            raise ValueError("a borehole needs a position, a station or an area")
        return self

    def drilling(self, subject: str) -> Drilling:
        """As it stands by itself, before its station is looked up."""
        return Drilling(
            subject,
            self.name,
            self.outcome,
            date.fromisoformat(self.drilled_on),
            self.position.position if self.position else None,
            self.station,
            self.area,
            self.depth_m,
            self.yield_l_per_s,
            self.water_test,
            self.water,
            tuple(self.log or ()),
            tuple(self.strikes_m or ()),
            self.static_level_m,
            self.conductivity_us_per_cm,
            self.made_from,
            self.predicted,
        )


class PageBody(Body):
    """The subject is the table."""

    KIND = "page"
    page: Page
    found: dict[str, str] | None = None
    """The text of each cell that was found there. Left out where the page could not be searched."""


class ConfirmationBody(Body):
    """The subject is a flag, which is cleared for as long as the figures keep this hash."""

    KIND = "confirmation"
    relies_on: Id


class DeclinedBody(Body):
    """Records from another computer that a person here turned down. They count nowhere that this one reaches."""

    KIND = "declined"
    records: list[Id] = Field(min_length=1)
    what: Text
    made_by: Name
    why: Text | None = None


BODIES = {body.KIND: body for body in Body.__subclasses__()}
_FINAL = (AmendmentBody.KIND, WithdrawalBody.KIND)


class _Envelope(Stored):
    id: Uuid
    kind: str
    subject: Id
    revision: Annotated[int, Field(ge=1)]
    replaces: list[Id] = Field(default=[])
    """The ids of the earlier records on this subject that its maker had."""
    recorded_at: Moment
    by: Name
    body: dict[str, Any] | None

    @model_validator(mode="after")
    def _is_allowed(self) -> Self:
        if self.kind not in BODIES:
            raise ValueError(f"records of the kind {quoted(self.kind)} are not known to this version")
        if self.kind in _FINAL and (self.body is None or self.revision > 1):
            raise ValueError(f"no {self.kind} can be edited or removed")
        return self


def name_in(body: Body | None) -> str:
    """What follows the kind of a record in a sentence. A range has no name of its own."""
    if isinstance(body, SourceBody | DeclinedBody):
        return body.title if isinstance(body, SourceBody) else body.what
    return body.name if isinstance(body, AreaBody | SettingBody | StationBody | DrillingBody) else "of an area"


B = TypeVar("B", bound=Body)
B_co = TypeVar("B_co", bound=Body | None, covariant=True)


@dataclass(frozen=True, slots=True)
class Record(Generic[B_co]):
    id: str
    kind: str
    subject: str
    revision: int
    by: str
    recorded_at: str
    """In ISO 8601, with the UTC offset of the computer that it was made on."""
    body: B_co
    """None removes the subject."""
    replaces: tuple[str, ...] = ()

    @property
    def recorded_on(self) -> date:
        """The day on the recorder's own calendar."""
        return date.fromisoformat(self.recorded_at[:10])

    def to_json(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "kind": self.kind,
            "subject": self.subject,
            "revision": self.revision,
            **({"replaces": list(self.replaces)} if self.replaces else {}),
            "by": self.by,
            "recorded_at": self.recorded_at,
            "body": None if self.body is None else self.body.model_dump(mode="json", exclude_none=True),
        }


AnyRecord = Record[Body | None]
Thing = tuple[str, str]
"""The kind and the subject that a run of records is about."""


def parse_records(stored: Iterable[object]) -> list[AnyRecord]:
    """Raises `InputError` naming the first record that is not valid."""
    records: list[AnyRecord] = []
    for number, fields in enumerate(stored, 1):
        try:
            envelope = _Envelope.model_validate(fields)
            body = None if envelope.body is None else BODIES[envelope.kind].model_validate(envelope.body)
        except ValidationError as error:
            raise InputError(f"Office record {number} is not valid ({first_problem(error)}).") from error
        identity = envelope.id, envelope.kind, envelope.subject, envelope.revision
        records.append(Record(*identity, envelope.by, envelope.recorded_at, body, tuple(envelope.replaces)))
    return records


def union(*record_sets: Iterable[AnyRecord]) -> list[AnyRecord]:
    """Records merged by id, in an order that does not depend on where each came from."""
    merged = {record.id: record for records in reversed(record_sets) for record in records}
    return sorted(merged.values(), key=lambda record: (record.recorded_at, record.id))


def latest(records: Iterable[AnyRecord]) -> dict[Thing, AnyRecord]:
    """The newest record about each kind and subject, removals included.

    Revisions decide before clocks do, so an edit always follows what it was made from.
    """
    ordered = sorted(records, key=lambda record: (record.revision, record.recorded_at, record.id))
    return {(record.kind, record.subject): record for record in ordered}


def last_bodies(records: Iterable[AnyRecord]) -> dict[Thing, Body]:
    """Each thing as it last stood, even if it has since been removed."""
    last = latest(record for record in records if record.body)
    return {thing: record.body for thing, record in last.items() if record.body}


def declined_ids(records: Iterable[AnyRecord]) -> set[str]:
    standing = latest(record for record in records if record.kind == DeclinedBody.KIND).values()
    return {name for record in standing if isinstance(record.body, DeclinedBody) for name in record.body.records}


def known_ids(records: Sequence[AnyRecord]) -> set[str]:
    """Of these records, and of those that they decline."""
    return {record.id for record in records} | declined_ids(records)


def owner_of(subject: str) -> str:
    """The id of the thing that a flag or a table belongs to. Any other subject is its own."""
    return subject.partition("#")[0]


def without_declined(records: Sequence[AnyRecord]) -> Sequence[AnyRecord]:
    declined = declined_ids(records)
    return [record for record in records if record.id not in declined] if declined else records


def ids_in(value: object) -> Iterator[str]:
    """Every id that a stored value might be, or be made from."""
    if isinstance(value, str):
        yield from (value, owner_of(value), *re.findall(UUID, value))
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from ids_in(item)


def rivals(records: Sequence[AnyRecord]) -> list[AnyRecord]:
    """The records that lost to a different one which was made elsewhere, without knowing of them."""
    standing = latest(records)
    if len(standing) == len(records):
        return []
    replaced = {earlier for record in records for earlier in record.replaces}
    return [
        record
        for record in records
        if record.id not in replaced and record.body != standing[record.kind, record.subject].body
    ]


class CurrentRecords:
    """The newest record about each subject, looked up by the type of its body."""

    def __init__(self, records: Iterable[AnyRecord]) -> None:
        self._newest: defaultdict[str, dict[str, AnyRecord]] = defaultdict(dict)
        for record in latest(records).values():
            self.add(record)

    def add(self, record: AnyRecord) -> None:
        self._newest[record.kind][record.subject] = record

    def newest(self, kind: str, subject: str) -> AnyRecord | None:
        """It may be a removal."""
        return self._newest[kind].get(subject)

    def get(self, body: type[B], subject: str) -> Record[B] | None:
        """None if there is no such record, or its subject has been removed."""
        record = self.newest(body.KIND, subject)
        return cast(Record[B], record) if record and record.body else None

    def all(self, body: type[B]) -> list[Record[B]]:
        """Those whose subjects have not been removed."""
        return [cast(Record[B], record) for record in self._newest[body.KIND].values() if record.body]

    def bodies(self, body: type[B]) -> Mapping[str, B]:
        """By subject."""
        return {record.subject: record.body for record in self.all(body)}
