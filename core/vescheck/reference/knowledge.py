"""Knowledge Base records as a snapshot stores them, whichever shape the service sent.

They explain; they are never evidence, and no figure is taken from them.
"""

from datetime import date
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

_INSTRUCTIONS_VERSION = 2


class _Record(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class Side(_Record):
    claim: str
    value: str | None = None


class Issue(_Record):
    id: str
    kind: str
    """`conflict`, `update_required`, or a kind from an older shape such as `gap`."""
    status: Literal["open", "accepted", "rejected"]
    text: str
    severity: str | None = None
    claim_key: str | None = None
    suggested_fix: str | None = None
    sides: tuple[Side, ...] = ()
    kept_side: int | None = None
    """Index into `sides` of the recorded decision."""
    created_at: str | None = None
    resolved_at: str | None = None
    documents: tuple[str, ...] = ()
    """The dataset `_id` of each document that the issue cites."""
    raw: dict[str, Any] = {}


class Instruction(_Record):
    id: str
    statement: str
    active: bool
    issue_id: str | None = None
    raw: dict[str, Any] = {}

    @property
    def why_idle(self) -> str | None:
        """Why the service does not apply it, although it lists it as active."""
        if not self.active or not self.raw:
            return None
        version = self.raw.get("schemaVersion")
        if not isinstance(version, int) or version < _INSTRUCTIONS_VERSION:
            return "it was written in an older form"
        return "it is tied to no document" if self.raw.get("scopeDocuments") is None else None

    @property
    def has_effect(self) -> bool:
        return self.active and self.why_idle is None


class Entry(_Record):
    path: str
    title: str
    markdown: str


class Sighting(_Record):
    """The service keeps only the current state, so each sync notes what it saw change."""

    issue_id: str
    seen_on: date
    change: str


class KnowledgeBase(_Record):
    origin: str
    """The `project/dataset` that it was synced with."""
    issues: tuple[Issue, ...] = ()
    instructions: tuple[Instruction, ...] = ()
    entries: tuple[Entry, ...] = ()
    gone: tuple[str, ...] = ()
    """Ids of issues that are kept here although the service no longer lists them."""
    sightings: tuple[Sighting, ...] = ()
    issues_read_on: date | None = None
    issues_unavailable: str | None = None
    """Why the last sync could not read the issues. The earlier ones are then kept."""
    entries_read_on: date | None = None
    entries_unavailable: str | None = None
