"""What a dataset's documents must look like. They are stored raw; these models only check them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from vescheck.errors import InputError
from vescheck.reference.limits import LARGEST_FIGURE, MAX_LAYERS, MAX_NAME, MAX_TEXT, SMALLEST_FIGURE
from vescheck.wording import count, listing, quoted

Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME, pattern=r"\S")]
Text = Annotated[str, Field(max_length=MAX_TEXT)]
Positive = Annotated[float, Field(ge=SMALLEST_FIGURE, le=LARGEST_FIGURE)]
Year = Annotated[int, Field(ge=1900, le=2200)]


class _Loose(BaseModel):
    """Types are exact, since the raw values are what is used. Unknown fields are let through."""

    model_config = ConfigDict(strict=True, allow_inf_nan=False)


class _Document(_Loose):
    id: str = Field(alias="_id", pattern=r"^[\w.-]{1,128}$")


class _Link(_Loose):
    ref: str = Field(alias="_ref")


class _Point(_Loose):
    lat: float = Field(ge=-90, le=90)
    lng: float = Field(ge=-180, le=180)


class _Paper(_Document):
    title: Annotated[Text, Field(min_length=1)]
    authors: list[Name] | None = Field(None, max_length=200)
    year: Year | None = None
    journal: Text | None = None
    doi: Text | None = None
    citation: Text | None = None
    license: Text | None = None


class _Site(_Document):
    name: Name
    state: Text | None = None
    lga: Text | None = None
    location: _Point | None = None
    paper: _Link | None = None


class _Layer(_Loose):
    layerIndex: int
    resistivityOhmM: Positive
    thicknessM: Positive | None = None
    cumulativeDepthM: Positive | None = None


class _Reading(_Document):
    station: Name
    site: _Link
    paper: _Link
    layers: list[_Layer] = Field(min_length=1, max_length=MAX_LAYERS)
    reportedAquiferResistivityOhmM: Positive | None = None
    reportedAquiferDepthM: Positive | None = None
    reportedAquiferThicknessM: Positive | None = None
    rmsPercent: Annotated[float, Field(ge=0)] | None = None
    curveTypePublished: Text | None = None
    aquiferLithology: Text | None = None
    sourceLocation: Text | None = None
    transcriptionNote: Text | None = None

    @model_validator(mode="after")
    def _layers_run_from_the_top(self) -> Self:
        if [layer.layerIndex for layer in self.layers] != list(range(1, len(self.layers) + 1)):
            raise ValueError("its layers are not numbered 1, 2, 3… from the top")
        return self


_MODELS: dict[str, type[_Document]] = {"surveyPaper": _Paper, "surveySite": _Site, "vesReading": _Reading}
DOCUMENT_TYPES = tuple(_MODELS)


def first_problem(error: ValidationError) -> str:
    """Pydantic's first complaint as `field: what is wrong`, without echoing the value."""
    problem = error.errors(include_url=False, include_input=False)[0]
    message = problem["msg"].removeprefix("Value error, ")
    return ": ".join(filter(None, [".".join(map(str, problem["loc"])), message]))


def validate_documents(documents: Sequence[Mapping[str, Any]]) -> None:
    """Check a whole dataset, links included. Raises `InputError` naming each bad document."""
    types = {str(document.get("_id")): document.get("_type") for document in documents}
    problems = [
        f"{quoted(str(document.get('_id')), 128)} ({problem})"
        for document in documents
        for problem in _problems(document, types)
    ]
    seen = Counter(str(document.get("_id")) for document in documents)
    problems += [f"{quoted(name, 128)} (it appears twice)" for name, times in seen.items() if times > 1]
    if problems:
        raise InputError(f"{count(len(problems), 'fault')} in the dataset's documents: {listing(problems)}.")


def _problems(document: Mapping[str, Any], types: Mapping[str, object]) -> Iterable[str]:
    model = _MODELS.get(str(document.get("_type")))
    if model is None:
        return [f"its type is none of {listing(DOCUMENT_TYPES)}"]
    try:
        model.model_validate(document)
    except ValidationError as error:
        return [first_problem(error)]
    links = {"site": "surveySite", "paper": "surveyPaper"} if model is _Reading else {}
    return [
        f"its {field} {quoted(document[field]['_ref'], 128)} is not in the dataset"
        for field, wanted in links.items()
        if types.get(document[field]["_ref"]) != wanted
    ]
