"""A change of snapshot that has been checked and reviewed, and is applied only when the user says so."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from vescheck.app.library import Library
from vescheck.app.office.offers import Offer, offer_blocks
from vescheck.app.records import Draft
from vescheck.app.snapshots.keys import Password
from vescheck.app.snapshots.store import Ledger
from vescheck.app.workspace import Workspace
from vescheck.errors import InputError
from vescheck.reference.knowledge import KnowledgeBase
from vescheck.reference.parts import Parts, combined
from vescheck.reference.records import union
from vescheck.reports.document import Block, Paragraph, section
from vescheck.reports.reviews import review_blocks
from vescheck.rules.review import Review
from vescheck.snapshot.archive import Snapshot, Stamp, next_sequence, pack, read_stamp
from vescheck.snapshot.signing import PublicKey, SecretKey
from vescheck.snapshot.trust import check_sequence, last_of
from vescheck.wording import count, day, listing

_log = logging.getLogger(__name__)
_DOUBTER = "VES Check"


@dataclass(frozen=True)
class Proposal:
    action: Literal["sign", "import", "records", "switch", "nothing"]
    """Sign `parts` here; take in the file `data`; take only its office records; or switch to `stamp`."""
    what: str
    base: Library
    """What the review compares with."""
    parts: Parts
    """For `records`, only the records to add."""
    review: Review
    notes: Sequence[str] = ()
    """Changes that move no figure."""
    warnings: Sequence[str] = ()
    stamp: Stamp | None = None
    """None for records from a sender who is not to be trusted from now on."""
    data: bytes = b""
    go_back: bool = False
    beside: Sequence[Snapshot] = ()
    """The other signers' snapshots that stay in force."""
    offers: Sequence[Offer] = ()
    """For `records`: each thing that was sent."""

    @property
    def opening(self) -> list[Block]:
        return [Paragraph([self.what]), *(Paragraph([warning], "doubt") for warning in self.warnings)]

    @property
    def outcome(self) -> list[Block]:
        if self.action == "nothing":
            return [Paragraph(["This computer is already up to date with it."])]
        return [*review_blocks(self.review), *section("Also", [[note] for note in self.notes])]

    @property
    def blocks(self) -> list[Block]:
        return [*self.opening, *offer_blocks(self.offers), *self.outcome]


def propose(
    workspace: Workspace,
    action: Literal["sign", "import", "records", "switch"],
    what: str,
    base: Library,
    parts: Parts,
    warnings: Sequence[str] = (),
    beside: Sequence[Snapshot] = (),
) -> Proposal:
    """Review parts as they would be used: beside other signers' snapshots, with this computer's records on top.

    Stations that a sync or another computer's records bring in are doubted as any new one is. A whole snapshot is
    taken as its signer vetted it, so that every computer that uses it gives the same answers.
    """
    signed = base.signed if action == "records" else combined(parts, [other.parts for other in beside])
    used = replace(signed, office=union(signed.office, parts.office, workspace.records.read()))
    used = used.with_published_records()
    used.check_size()
    if action in ("sign", "records"):
        doubts = Draft(used.office, _DOUBTER, workspace.now())
        review = base.review_doubting(used, doubts)
        parts = replace(parts, office=[*parts.office, *doubts.records])
    else:
        review = base.review(used)
    return Proposal(action, what, base, parts, review, tuple(_notes(base.signed, signed)), warnings, beside=beside)


def staying_beside(workspace: Workspace, key: PublicKey | None) -> list[Snapshot]:
    """The snapshots that stay in force beside a new one with this key."""
    ledger = workspace.snapshots.ledger()
    return workspace.snapshots.open_each(ledger, ledger.staying_beside(key))[0]


def propose_switch(workspace: Workspace, snapshot_id: str) -> Proposal:
    snapshot = workspace.snapshots.open(snapshot_id)
    what = f"Switch to {described(snapshot.stamp)}."
    beside, faults = workspace.snapshots.open_beside(snapshot_id)
    proposal = propose(workspace, "switch", what, workspace.open_library(), snapshot.parts, faults, beside)
    return replace(proposal, stamp=snapshot.stamp)


def apply(workspace: Workspace, proposal: Proposal, password: Password = str, *, smaller: bool = False) -> Stamp:
    """All or nothing. Returns the snapshot that is then in use. `smaller` is the yes to a much smaller result."""
    store, stamp, base = workspace.snapshots, proposal.stamp, proposal.base.snapshot
    if proposal.action == "nothing":
        return base.stamp
    if proposal.review.much_smaller and not smaller:
        raise InputError("The result is much smaller than what is in use, so it needs an explicit yes.")
    if stamp and proposal.action == "switch":
        return store.use(stamp.id)
    signer = workspace.keys.unlock(password) if proposal.action == "sign" else None
    with store.editing() as ledger:
        if ledger.active != base.stamp.id and store.open_active()[0].stamp.id != base.stamp.id:
            raise InputError("The active snapshot has changed since the review, so nothing was applied. Start again.")
        if signer:
            stamp = sign(workspace, ledger, proposal.parts, *signer, base.other_sections)
        if stamp:
            ledger.signers.setdefault(stamp.key.fingerprint, stamp.signer)
        if proposal.action == "records":
            workspace.records.add(proposal.parts.office)
            return base.stamp
        assert stamp is not None
        if proposal.action == "import":
            check_sequence(stamp, ledger.stamps.values(), go_back=proposal.go_back)
            store.add(ledger, proposal.data, stamp)
        ledger.beside[stamp.id] = [other.stamp.id for other in proposal.beside if other.stamp.key != stamp.key]
        ledger.activate(stamp.id)
    _log.info("Now using snapshot %s, after a %s", stamp.id[:12], proposal.action)
    return stamp


def sign(
    workspace: Workspace, ledger: Ledger, parts: Parts, name: str, key: SecretKey, sections: Mapping[str, bytes]
) -> Stamp:
    """Inside the store's `editing`: sign parts with the key's next sequence number, and store them."""
    last, now = last_of(key.public, ledger.stamps.values()), workspace.now()
    sequence = next_sequence(last.sequence if last else 0, now)
    data = pack(parts, key, signer=name, sequence=sequence, created_at=now, other_sections=sections)
    stamp = read_stamp(data, key.public)
    workspace.snapshots.add(ledger, data, stamp)
    ledger.signers[key.public.fingerprint] = name
    return stamp


def described(stamp: Stamp) -> str:
    return f"snapshot {stamp.id[:12]} of {day(stamp.created_at.astimezone())}, signed by {stamp.signer}"


def _notes(before: Parts, after: Parts) -> Iterator[str]:
    old, new = (parts.curated.revision for parts in (before, after))
    if old != new:
        yield f"The coordinates, table numbers and ranges that ship with VES Check go from revision {old} to {new}."
    was, now = (parts.knowledge_bases for parts in (before, after))
    for name in {**was, **now}:
        if changes := list(_knowledge_changes(was.get(name), now.get(name))):
            yield f"Knowledge Base {name}: {listing(changes)}."


def _listed_items(base: KnowledgeBase | None) -> list[Mapping[str, object]]:
    """The issues, instructions and entries that the service still lists, each by its id or path."""
    if base is None:
        return [{}, {}, {}]
    return [
        {issue.id: issue for issue in base.issues if issue.id not in base.gone},
        {rule.id: rule for rule in base.instructions},
        {entry.path: entry for entry in base.entries},
    ]


def _knowledge_changes(was: KnowledgeBase | None, now: KnowledgeBase | None) -> Iterator[str]:
    nouns = (("issue", "issues"), ("instruction", "instructions"), ("entry", "entries"))
    for noun, old, new in zip(nouns, _listed_items(was), _listed_items(now), strict=True):
        totals = {
            "added": len(new.keys() - old.keys()),
            "changed": sum(old[name] != new[name] for name in old.keys() & new.keys()),
            "gone": len(old.keys() - new.keys()),
        }
        yield from (f"{count(total, *noun)} {how}" for how, total in totals.items() if total)
