"""Taking another computer's records one by one. What is declined is recorded, and is never offered again."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from vescheck.app.office.offers import declining, offers_of, refusal_of, unseen
from vescheck.app.office.recording import checked_recorder
from vescheck.app.snapshots.proposals import Proposal, propose
from vescheck.app.workspace import Workspace
from vescheck.errors import InputError
from vescheck.reference.parts import Parts
from vescheck.snapshot.archive import Snapshot
from vescheck.wording import count, day

FIELD_SECTION = "from-the-field.json"
"""Marks a file that holds only a laptop's records, and is never used as a snapshot."""


def propose_records(workspace: Workspace, snapshot: Snapshot, warnings: Sequence[str]) -> Proposal:
    """With everything that is new accepted."""
    base, stamp = workspace.open_library(), snapshot.stamp
    new = unseen(base, snapshot.parts.office)
    what = f"Records that {stamp.signer} sent on {day(stamp.created_at.astimezone())}."
    proposal = propose(workspace, "records", what, base, Parts(office=new), warnings)
    if not new:
        return replace(proposal, action="nothing")
    return replace(proposal, offers=offers_of(base, new, base.with_records(proposal.parts.office)))


def with_declined(workspace: Workspace, proposal: Proposal, places: Collection[int], by: str, why: str) -> Proposal:
    """With these offers declined, counted from 0, and the rest accepted."""
    if any(not 0 <= place < len(proposal.offers) for place in places):
        raise InputError(f"It offers {count(len(proposal.offers), 'record')}, numbered from 1.")
    offers, refusals = (
        declining(proposal.offers, places),
        workspace.draft(proposal.base, checked_recorder(by) if places else by),
    )
    for offer in (offer for offer in offers if offer.is_declined):
        refusals.put(refusal_of(offer, why))
    accepted = [record for offer in offers if not offer.is_declined for record in offer.records]
    parts = Parts(office=[*accepted, *refusals.records])
    reviewed = propose(workspace, "records", proposal.what, proposal.base, parts, proposal.warnings)
    return replace(reviewed, stamp=proposal.stamp, offers=offers)
