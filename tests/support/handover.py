"""An office and a laptop, each with its own data folder."""

import hashlib
import io
import json
import zipfile

import pytest

from tests.support.generated import NOW, typed
from vescheck.app.snapshots import handover, proposals
from vescheck.app.snapshots.bundled import open_bundled
from vescheck.app.workspace import Workspace
from vescheck.reference.records import AreaBody, SourceBody, StationBody
from vescheck.snapshot import signing
from vescheck.snapshot.archive import pack

PASSWORD = "correct horse"
OFFICE = "Delta Water"


@pytest.fixture
def cheap_passwords(monkeypatch):
    monkeypatch.setattr(signing, "_PASSWORD_COST", {"opslimit": 2**15, "memlimit": 2**20})


@pytest.fixture
def office(tmp_path, cheap_passwords):
    workspace = Workspace(tmp_path / "office")
    workspace.keys.create(OFFICE, PASSWORD)
    return workspace


@pytest.fixture
def laptop(home):
    """In the folder that the command line and the window use."""
    return Workspace(home)


def choba(documents):
    return next(each for each in documents if each["_type"] == "vesReading" and "choba" in each["_id"])


def with_aquifer(document, resistivity):
    """The fields of Choba's reading, with another resistivity for its aquifer."""
    old = document["reportedAquiferResistivityOhmM"]
    layers = [
        {**layer, "resistivityOhmM": resistivity} if layer["resistivityOhmM"] == old else layer
        for layer in document["layers"]
    ]
    return {"layers": layers, "reportedAquiferResistivityOhmM": resistivity}


def documents_of(parts):
    return next(iter(parts.upstream["datasets"].values()))["documents"]


def signed(key, sequence=1, resistivity=None, signer=OFFICE, created_at=NOW, sections=None, **changes):
    """The bundled data as another signer's snapshot."""
    parts = open_bundled().parts.to_json()._replace(**changes)
    if resistivity:
        reading = choba(documents_of(parts))
        reading.update(with_aquifer(reading, resistivity))
    return pack(typed(parts), key, signer=signer, sequence=sequence, created_at=created_at, other_sections=sections)


def take(workspace, data, key=None, **options):
    proposal = handover.propose_import(workspace, data, key and key.public.fingerprint, **options)
    return proposals.apply(workspace, proposal)


def in_use(workspace):
    """The id of the snapshot that answers come from, which must not be a fallback."""
    snapshot, notices = workspace.snapshots.open_active()
    assert not notices
    return snapshot.stamp.id


def members(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            if data is not None:
                archive.writestr(name, data)
    return buffer.getvalue()


def resigned(data, key, sections=None, required=False, **fields):
    """A correctly signed file with other manifest fields or sections, as another program might write it."""
    files = members(data) | (sections or {})
    manifest = json.loads(files["manifest.json"]) | fields
    for name, content in (sections or {}).items():
        manifest["sections"][name] = {"sha256": hashlib.sha256(content).hexdigest(), "required": required}
    files["manifest.json"] = json.dumps(manifest).encode()
    return zipped(files | {"manifest.json.minisig": key.sign(files["manifest.json"], "test")})


def station_body(name, source, area, resistivity=812.5):
    layers = [[150.0, 2.0, 2.0], [resistivity, 20.0, 22.0], [90.0, None, None]]
    return StationBody(name=name, source=source, area=area, printed_in="Sheet 1", layers=layers, aquifer_layer=2)


def add_survey(workspace, name="Client Yard", kind="own"):
    """A made-up source, area and station. Returns their ids."""
    draft = workspace.draft(workspace.open_library(), "Tester")
    source = draft.put(SourceBody(title=f"Survey of {name}", kind=kind, year=2020))
    area = draft.put(AreaBody(name=f"{name} village"))
    station = draft.put(station_body(name, source, area))
    workspace.records.add(draft.records)
    return source, area, station
