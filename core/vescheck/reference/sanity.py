"""A Sanity dataset's documents, to and from typed records. Only this and `published` know their field names.

Fields that this version does not know are kept, so a document goes back out as it came in.
"""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Annotated, Any, ClassVar, NotRequired, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator, with_config
from typing_extensions import TypedDict

from vescheck.earth.layers import WrittenLayer
from vescheck.earth.limits import MAX_LAYERS
from vescheck.errors import InputError
from vescheck.reference.fields import Id, Name, Positive, Text, Year, first_problem
from vescheck.reference.records import AnyRecord, parse_records
from vescheck.wording import count, listing, quoted

RawDocument = Mapping[str, Any]
RECORDS_FIELD = "vescheckRecords"


class _Fields(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True, extra="allow", allow_inf_nan=False, defer_build=True)


class Document(_Fields):
    TYPE: ClassVar[str]

    id: str = Field(alias="_id", pattern=r"^[\w.-]{1,128}$")
    revision: Any = Field(None, alias="_rev")
    """The bundled documents have none."""
    updated_at: Any = Field(None, alias="_updatedAt")


class Carrier(Document):
    """A document that VES Check published. It carries office records, and its other fields only describe them."""

    type: str = Field(alias="_type")
    subject: Id = Field(alias="vescheckSubject")
    records_json: str = Field(alias="vescheckRecords")
    """Text, which no service crops or counts as attributes."""
    fingerprint: str = Field(alias="vescheckFingerprint")
    """Of its other fields, as they were written."""

    @cached_property
    def records(self) -> list[AnyRecord]:
        try:
            return parse_records(list(json.loads(self.records_json)))
        except (ValueError, TypeError, RecursionError) as error:
            raise InputError("its vescheckRecords cannot be read") from error

    @property
    def described(self) -> dict[str, Any]:
        """The fields that Context and the Studio read."""
        fields = self.model_extra or {}
        return {name: fields[name] for name in DESCRIBING[self.type] if fields.get(name) is not None}

    @property
    def was_edited(self) -> bool:
        return fingerprint_of(self.described) != self.fingerprint

    @property
    def title(self) -> str:
        return title_in(self.described) or self.id


class _Link(_Fields):
    id: str = Field(alias="_ref")


class _GeoPoint(_Fields):
    latitude: float = Field(alias="lat", ge=-90, le=90)
    longitude: float = Field(alias="lng", ge=-180, le=180)


class PaperDocument(Document):
    TYPE = "surveyPaper"

    title: Annotated[Text, Field(min_length=1)]
    authors: list[Name] | None = Field(None, max_length=200)
    year: Year | None = None
    journal: Text | None = None
    doi: Text | None = None
    citation: Text | None = None
    licence: Text | None = Field(None, alias="license")
    evidence: Any = None
    """`in-house` for a firm's own work."""


class SiteDocument(Document):
    TYPE = "surveySite"

    name: Name
    state: Text | None = None
    lga: Text | None = None
    location: _GeoPoint | None = None
    setting: Name | None = None
    paper: _Link | None = None


@with_config(_Fields.model_config)
class _Layer(TypedDict):
    """A dictionary, since making a model of each layer would double the time that a large library takes to open."""

    layerIndex: int
    resistivityOhmM: Positive
    thicknessM: NotRequired[Positive | None]
    cumulativeDepthM: NotRequired[Positive | None]


class StationDocument(Document):
    TYPE = "vesReading"

    name: Name = Field(alias="station")
    site: _Link
    paper: _Link
    layers: list[_Layer] = Field(min_length=1, max_length=MAX_LAYERS)
    rms_percent: Annotated[float, Field(ge=0)] | None = Field(None, alias="rmsPercent")
    curve_label: Text | None = Field(None, alias="curveTypePublished")
    aquifer_resistivity_ohm_m: Positive | None = Field(None, alias="reportedAquiferResistivityOhmM")
    aquifer_depth_to_base_m: Positive | None = Field(None, alias="reportedAquiferDepthM")
    aquifer_thickness_m: Positive | None = Field(None, alias="reportedAquiferThicknessM")
    lithology: Text | None = Field(None, alias="aquiferLithology")
    printed_in: Text | None = Field(None, alias="sourceLocation")
    note: Text | None = Field(None, alias="transcriptionNote")
    location: _GeoPoint | None = None

    @property
    def written_layers(self) -> list[WrittenLayer]:
        return [
            WrittenLayer(one["resistivityOhmM"], one.get("thicknessM"), one.get("cumulativeDepthM"))
            for one in self.layers
        ]

    @property
    def reported_aquifer(self) -> tuple[float | None, float | None, float | None]:
        """Resistivity, thickness and depth to base. Any may be missing."""
        return self.aquifer_resistivity_ohm_m, self.aquifer_thickness_m, self.aquifer_depth_to_base_m

    @model_validator(mode="after")
    def _layers_run_from_the_top(self) -> Self:
        if [layer["layerIndex"] for layer in self.layers] != list(range(1, len(self.layers) + 1)):
            raise ValueError("its layers are not numbered 1, 2, 3… from the top")
        return self


_MODELS: dict[str, type[Document]] = {model.TYPE: model for model in (PaperDocument, SiteDocument, StationDocument)}
SURVEY_TYPES = tuple(_MODELS)
OWN_PREFIX = "vescheck-"
"""Starts the id of each document that VES Check publishes."""
IN_HOUSE = "in-house"
DESCRIBING = {
    document_type: (*names.split(), "removed")
    for document_type, names in {
        "surveyPaper": "title authors year journal doi license evidence",
        "surveySite": "name state lga setting location",
        "vesReading": "station site paper location layers rmsPercent curveTypePublished aquiferLithology "
        "sourceLocation reportedAquiferResistivityOhmM reportedAquiferThicknessM reportedAquiferDepthM "
        "transcriptionNote",
        "vesRange": "title site paper lowestResistivityOhmM highestResistivityOhmM soundings sourceLocation note",
        "vesDecision": "title reading kind fact value decidedBy decidedOn reason",
        "vesBorehole": "name site reading location outcome drilledOn depthM yieldLPerS staticLevelM waterStrikes log "
        "conductivityUsPerCm water waterTest",
        "vesNote": "title reading kind note",
    }.items()
}
"""By type, the fields that describe a published record."""
DOCUMENT_TYPES = tuple(DESCRIBING)
LIST_FIELDS = ("layers", "authors")
"""The fields that hold lists, which a service may crop."""
_KEPT_UNREAD = ("_type", "_createdAt", "_updatedAt", "sourceNotes")


def field_names(document_type: str) -> list[str]:
    """The fields to ask Sanity for."""
    models = (_MODELS.get(document_type, Carrier), Carrier)
    read = [field.alias or name for model in models for name, field in model.model_fields.items()]
    return list(dict.fromkeys([*read, *DESCRIBING[document_type], *_KEPT_UNREAD]))


def title_in(described: Mapping[str, Any]) -> str:
    return str(next((described[name] for name in ("title", "station", "name") if name in described), ""))


def fingerprint_of(fields: Mapping[str, Any]) -> str:
    """The same whichever way a server orders the keys or writes whole numbers."""
    as_floats = json.loads(json.dumps(fields), parse_int=float)
    return hashlib.sha256(json.dumps(as_floats, sort_keys=True).encode()).hexdigest()[:32]


def has_real_layers(raw: RawDocument) -> bool:
    """False if a service has put an outline of the layers in their place."""
    layers = raw["layers"] if isinstance(raw.get("layers"), list) else []
    return all(isinstance(layer, dict) and "resistivityOhmM" in layer for layer in layers)


def to_sanity(documents: Iterable[Document]) -> list[dict[str, Any]]:
    return [document.model_dump(by_alias=True, exclude_unset=True) for document in documents]


def from_sanity(raw_documents: Sequence[RawDocument]) -> list[Document]:
    """A whole dataset, with its links checked. Raises `InputError` naming each bad document."""
    types = {str(raw.get("_id")): raw.get("_type") for raw in raw_documents}
    documents, faults = [], []
    for raw in raw_documents:
        try:
            document = _parsed(raw)
        except InputError as error:
            faults.append((str(raw.get("_id")), str(error)))
        else:
            documents.append(document)
            faults += [(document.id, fault) for fault in _broken_links(document, types)]
    seen = Counter(str(raw.get("_id")) for raw in raw_documents)
    faults += [(name, "it appears twice") for name, times in seen.items() if times > 1]
    if faults:
        named = listing(f"{quoted(name, 128)} ({fault})" for name, fault in faults)
        raise InputError(f"{count(len(faults), 'fault')} in the dataset's documents: {named}.")
    return documents


def _parsed(raw: RawDocument) -> Document:
    document_type = str(raw.get("_type"))
    if document_type not in DESCRIBING:
        raise InputError(f"its type is none of {listing(DOCUMENT_TYPES)}")
    model = Carrier if RECORDS_FIELD in raw else _MODELS.get(document_type, Carrier)
    try:
        document = model.model_validate(raw)
    except ValidationError as error:
        raise InputError(first_problem(error)) from error
    if isinstance(document, Carrier) and any(record.subject != document.subject for record in document.records):
        raise InputError("it carries a record of something else")
    return document


def _broken_links(document: Document, types: Mapping[str, object]) -> Iterator[str]:
    if isinstance(document, StationDocument):
        for name, link, wanted in (("site", document.site, SiteDocument), ("paper", document.paper, PaperDocument)):
            if types.get(link.id) != wanted.TYPE:
                yield f"its {name} {quoted(link.id, 128)} is not in the dataset"
