"""What the stand-in serves. The Knowledge Base's records are made up, in the three documented shapes."""

import hashlib
import json
from pathlib import Path

DEFAULT_DATASET = Path(__file__).parents[2] / "snapshots" / "sources" / "dataset.ndjson"
ORGANIZATION = "oStandIn"
KNOWLEDGE_BASE = "kbStandIn"
TOKEN = "stand-in-organization-token"
PROJECT_TOKEN = "stand-in-project-token"

_MADE = "2026-09-20T00:00:00Z"
_DECIDED = "2026-09-26T00:00:00Z"


def load(path=DEFAULT_DATASET):
    lines = Path(path).read_text(encoding="utf-8-sig").split("\n")
    documents = [json.loads(line) for line in lines if line.strip()]
    return [{"_rev": revision(each), "_createdAt": _MADE, "_updatedAt": _MADE, **each} for each in documents]


def revision(document):
    return hashlib.sha256(json.dumps(document, sort_keys=True).encode()).hexdigest()[:22]


def record(kind, name, **fields):
    stamps = {"_rev": "r1", "_createdAt": _MADE, "_updatedAt": _MADE}
    return {
        "_id": name,
        "_type": f"sanity.context.{kind}",
        "knowledgeBaseId": KNOWLEDGE_BASE,
        **stamps,
        **fields,
    }


def issue(name, content, status="open", resolution=None, version=2):
    return record(
        "issue",
        name,
        schemaVersion=version,
        status=status,
        resolution=resolution,
        resolvedAt=None if status == "open" else _DECIDED,
        resolvedBy=None if status == "open" else {"id": "u1", "kind": "user"},
        content={"kind": "conflict", "severity": "critical", "scopePath": "*", **content},
    )


def sources(documents):
    """Context documents: one for each of the first three readings, and a web page."""
    readings = sorted(each["_id"] for each in documents if each.get("_type") == "vesReading")[:3]
    found = [
        {"id": f"doc-{number}", "sourceType": "sanity-dataset", "externalId": name}
        for number, name in enumerate(readings, 1)
    ]
    return [*found, {"id": "doc-web", "sourceType": "web", "externalId": "https://example.org/notes"}]


def records():
    """One issue in each shape, one without sides, and two instructions."""
    newest = {
        "claimKey": "example.aquifer_resistivity",
        "issue": "Made-up example: a figure and a table disagree.",
        "suggestedFix": "Trust the figure.",
        "suggested": 1,
        "sides": [
            {"claim": "The figure gives 1200 Ω·m.", "value": "1200 Ω·m", "documentIds": ["doc-1"]},
            {"claim": "The table gives 1900 Ω·m.", "value": "1900 Ω·m", "documentIds": ["doc-web"]},
        ],
    }
    middle = {
        "issue": "Made-up example: two curve types are given.",
        "sides": [{"claim": "The curve is type A.", "sourceIds": ["doc-2"]}, {"claim": "It is type KH."}],
    }
    oldest = {
        "issue": "Made-up example: two depths are given.",
        "currentClaim": "The depth to base is 40 m.",
        "alternativeClaim": "The depth to base is 44 m.",
        "citedSourceIds": ["doc-3"],
    }
    stale = {
        "kind": "update_required",
        "severity": "suggestion",
        "issue": "Made-up example: an entry is old.",
    }
    return [
        issue("issue.1", newest, "accepted", 0),
        issue("issue.2", middle, version=1),
        issue("issue.3", oldest, "accepted", "accept_new", version=1),
        issue("issue.4", stale, "rejected"),
        record(
            "instruction",
            "instruction.1",
            statement="Made-up example: use the figure's 1200 Ω·m.",
            origin="conflict",
            sourceIssueId="issue.1",
            schemaVersion=2,
            scopeDocuments=[{"_key": "doc-1", "documentId": "doc-1", "contentHash": "h1"}],
            status="active",
        ),
        record(
            "instruction",
            "instruction.2",
            statement="Made-up example: give depths in feet.",
            origin="human",
            sourceIssueId=None,
            status="archived",
        ),
    ]


def entries():
    return {
        "readings/example": "# Example readings\n\nMade up [1].\n\n## Sources\n\n1. Example — Dataset\n",
        "source_errors": "# Errors in the sources\n\nAlso made up [^a].\n\n[^a]: Example — Dataset\n",
    }


def outline(paths):
    listed = "\n\n".join(f"{path} [core]\n  What {path} covers\n  topics: Aquifer, Depths" for path in paths)
    return (
        f"Read an entry before answering.\n\nKnowledge base id: `{KNOWLEDGE_BASE}`\n\n"
        f"## Stand-in surveys — Made-up examples\n{len(paths)} entries.\n\n{listed}\n\n## Guidance\n\nCite\n"
    )
