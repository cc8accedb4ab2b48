"""A Sanity dataset's documents, to and from typed records. No other module knows their field names.

Fields that this version does not know are kept, so a document goes back out as it came in.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Annotated, Any, ClassVar, NotRequired, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator, with_config
from typing_extensions import TypedDict

from vescheck.earth.layers import WrittenLayer
from vescheck.earth.limits import MAX_LAYERS
from vescheck.errors import InputError
from vescheck.reference.fields import Name, Positive, Text, Year, first_problem
from vescheck.wording import count, listing, quoted

RawDocument = Mapping[str, Any]


class _Fields(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True, extra="allow", allow_inf_nan=False, defer_build=True)


class Document(_Fields):
    TYPE: ClassVar[str]

    id: str = Field(alias="_id", pattern=r"^[\w.-]{1,128}$")
    revision: Any = Field(None, alias="_rev")
    """The bundled documents have none."""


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


class SiteDocument(Document):
    TYPE = "surveySite"

    name: Name
    state: Text | None = None
    lga: Text | None = None
    location: _GeoPoint | None = None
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
DOCUMENT_TYPES = tuple(_MODELS)
LIST_FIELDS = ("layers", "authors")
"""The fields that hold lists, which a service may crop."""
_KEPT_UNREAD = ("_type", "_createdAt", "_updatedAt", "sourceNotes")


def field_names(document_type: str) -> list[str]:
    """The fields to ask Sanity for."""
    read = [field.alias or name for name, field in _MODELS[document_type].model_fields.items()]
    return [*read, *_KEPT_UNREAD]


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
    model = _MODELS.get(str(raw.get("_type")))
    if model is None:
        raise InputError(f"its type is none of {listing(DOCUMENT_TYPES)}")
    try:
        return model.model_validate(raw)
    except ValidationError as error:
        raise InputError(first_problem(error)) from error


def _broken_links(document: Document, types: Mapping[str, object]) -> Iterator[str]:
    if isinstance(document, StationDocument):
        for name, link, wanted in (("site", document.site, SiteDocument), ("paper", document.paper, PaperDocument)):
            if types.get(link.id) != wanted.TYPE:
                yield f"its {name} {quoted(link.id, 128)} is not in the dataset"
