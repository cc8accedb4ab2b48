"""Reading the reviewed text sources that the bundled snapshot is built from."""

import json
import tomllib
from dataclasses import replace
from pathlib import Path
from typing import Any

from vescheck.disk import read_capped
from vescheck.earth.layers import WrittenLayer
from vescheck.errors import InputError
from vescheck.reference.parts import Dataset, Parts, StoredParts, fingerprint
from vescheck.reference.sanity import Document, StationDocument, from_sanity
from vescheck.reference.upstream import relied_on
from vescheck.snapshot.archive import MAX_CONTENT_BYTES


def read_sources(folder: Path) -> Parts:
    """Validated parts, each curated addition tied by a hash to the figures that it was written against."""
    curated = _read_curated(folder)
    try:
        datasets = {
            credit["origin"]: Dataset(_read_documents(folder / credit.pop("file")))
            for credit in curated.get("datasets", ())
        }
        documents = {
            f"{origin}/{document.id}": document
            for origin, dataset in datasets.items()
            for document in dataset.documents
            if isinstance(document, StationDocument)
        }
        _tie_to_documents(curated, documents)
    except KeyError as error:
        raise InputError(f"The sources in {folder} lack the field or document {error}.") from error
    return replace(Parts.from_json(StoredParts({}, curated, [])), datasets=datasets)


def _read_curated(folder: Path) -> dict[str, Any]:
    paths = sorted(folder.glob("*.toml"))
    if not paths:
        raise InputError(f"There are no snapshot sources (*.toml) in {folder}.")
    curated: dict[str, Any] = {}
    for path in paths:
        try:
            fields = tomllib.loads(_text(path))
        except tomllib.TOMLDecodeError as error:
            raise InputError(f"{path.name} is not valid TOML: {error}.") from error
        for name, value in fields.items():
            curated[name] = curated.get(name, []) + value if isinstance(value, list) else value
    return curated


def _read_documents(path: Path) -> list[Document]:
    documents: list[dict[str, Any]] = []
    for number, line in enumerate(_text(path).split("\n"), 1):
        try:
            documents += [dict(json.loads(line))] if line.strip() else []
        except (ValueError, TypeError, RecursionError) as error:
            raise InputError(f"Line {number} of {path.name} is not a JSON document.") from error
    return sorted(from_sanity(documents), key=lambda document: document.id)


def _text(path: Path) -> str:
    try:
        return read_capped(path, MAX_CONTENT_BYTES).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(f"{path.name} must be saved as UTF-8.") from error


def _tie_to_documents(curated: dict[str, Any], documents: dict[str, StationDocument]) -> None:
    """Add to each addition, before it is validated, the hash of the figures that it relies on."""
    for station in curated.get("stations", ()):
        document = documents[station["id"]]
        station["relies_on"] = {addition: fingerprint(figures) for addition, figures in relied_on(document).items()}
        if fingerprint([WrittenLayer(*layer[:3]) for layer in station["layers"]]) != fingerprint(
            document.written_layers
        ):
            raise InputError(f"The layers written for {station['title']} differ from its document's.")
    for row in curated.get("summary_rows", ()):
        row["cells_hash"] = fingerprint(row["cells"])
        for document_id in row["documents"]:
            if row["cells_hash"] != fingerprint(documents[document_id].reported_aquifer):
                raise InputError(f"The summary row of {row['station']} differs from its copy in {document_id}.")
