"""Turning the Knowledge Base's records, in any of the shapes that Sanity has used, into ours."""

import re
from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from vescheck.reference.fields import first_problem
from vescheck.reference.knowledge import Entry, Instruction, Issue, Side
from vescheck.sync.errors import SyncError
from vescheck.sync.paging import Row
from vescheck.wording import quoted

_OLD_RESOLUTIONS = {"keep_existing": 0, "accept_new": 1}
_OLD_CLAIMS = ("currentClaim", "alternativeClaim")
_ID_KEYS = {"documentId", "documentIds", "citedDocumentIds", "sourceId", "sourceIds", "citedSourceIds"}
_TITLE = re.compile(r"^#{1,6} +(\S.*)$", re.MULTILINE)


def issue_from(raw: Row, links: Mapping[str, str]) -> Issue:
    """`links` gives the dataset `_id` for a Context document id. Raises `SyncError` naming a bad record."""
    content = raw.get("content")
    if not isinstance(content, dict):
        raise _not_understood("issue", raw, "it has no content")
    try:
        sides = _sides(raw, content)
        return Issue.model_validate(
            {
                "id": raw["_id"],
                "kind": content.get("kind"),
                "status": raw.get("status"),
                "text": content.get("issue") or content.get("context") or "",
                "severity": content.get("severity"),
                "claim_key": content.get("claimKey"),
                "suggested_fix": content.get("suggestedFix"),
                "sides": sides,
                "kept_side": _kept_side(raw, content, len(sides)),
                "created_at": raw.get("_createdAt"),
                "resolved_at": raw.get("resolvedAt"),
                "documents": tuple(dict.fromkeys(links[name] for name in cited_ids(raw) if name in links)),
                "raw": raw,
            }
        )
    except ValidationError as error:
        raise _not_understood("issue", raw, first_problem(error)) from None


def instruction_from(raw: Row) -> Instruction:
    if raw.get("status") not in ("active", "archived"):
        raise _not_understood("instruction", raw, "its status is neither active nor archived")
    try:
        return Instruction.model_validate(
            {
                "id": raw["_id"],
                "statement": raw.get("statement"),
                "active": raw["status"] == "active",
                "issue_id": raw.get("sourceIssueId"),
                "raw": raw,
            }
        )
    except ValidationError as error:
        raise _not_understood("instruction", raw, first_problem(error)) from None


def entry_from(path: str, markdown: str) -> Entry:
    """The Markdown is kept as sent, with its citation marks, whether `[1]` or `[^key]`."""
    heading = _TITLE.search(markdown)
    title = heading[1].rstrip("# \t\r") if heading else ""
    return Entry(path=path, title=title if title and title != "Sources" else path, markdown=markdown)


def cited_ids(value: Any) -> list[str]:
    """The Context document ids anywhere in a record, under their present or former names."""
    if isinstance(value, list):
        return [name for item in value for name in cited_ids(item)]
    names: list[str] = []
    for key, item in value.items() if isinstance(value, dict) else ():
        if key in _ID_KEYS:
            names += [name for name in (item if isinstance(item, list) else [item]) if isinstance(name, str)]
        else:
            names += cited_ids(item)
    return names


def _sides(raw: Row, content: Row) -> list[Side]:
    # Two of the shapes share a schemaVersion, so the fields tell them apart.
    sides = content.get("sides") or [{"claim": content[key]} for key in _OLD_CLAIMS if content.get(key)]
    if not isinstance(sides, list) or not all(isinstance(side, dict) for side in sides):
        raise _not_understood("issue", raw, "its sides are not a list of claims")
    return [Side.model_validate({"claim": side.get("claim"), "value": _text(side.get("value"))}) for side in sides]


def _text(value: object) -> object:
    return str(value) if isinstance(value, int | float) else value


def _kept_side(raw: Row, content: Row, sides: int) -> int | None:
    """Only a recorded decision counts: `suggested` is a hint, and a dismissed issue decides nothing."""
    resolution = raw.get("resolution")
    if raw.get("status") != "accepted" or resolution is None or not sides:
        return None
    if isinstance(resolution, str) and resolution in _OLD_RESOLUTIONS and not content.get("sides"):
        kept = _OLD_CLAIMS[_OLD_RESOLUTIONS[resolution]]
        present = [key for key in _OLD_CLAIMS if content.get(key)]
        return present.index(kept) if kept in present else None
    if type(resolution) is int and 0 <= resolution < sides:
        return resolution
    raise _not_understood("issue", raw, "its decision names none of its sides")


def _not_understood(what: str, raw: Row, problem: str) -> SyncError:
    return SyncError(f"The {what} {quoted(raw['_id'], 128)} cannot be understood ({problem}).")
