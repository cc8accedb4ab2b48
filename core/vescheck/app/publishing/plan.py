"""What publishing would write, given what the dataset holds. It never writes over someone else's change."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from vescheck.app.publishing.choices import Choice, Offering
from vescheck.reference.published import Outgoing
from vescheck.reference.sanity import Carrier, fingerprint_of, title_in
from vescheck.reports.document import Banner, Block, Line, Paragraph, Strong, TableBlock, section
from vescheck.sync.connection import Connection
from vescheck.sync.mutate import Mutation, Visibility
from vescheck.wording import count, listing

_WHO_CAN_READ = {
    "public": Banner("Public dataset", "Anyone on the internet can read all that you send, positions included.", "bad"),
    "unknown": Banner(
        "It may be public",
        "The dataset is empty, so VES Check cannot tell. Unless you made it private, anyone on the internet can read "
        "all that you send, positions included.",
        "doubt",
    ),
    "private": Banner("Private dataset", "It showed nothing to a reader without a token.", "plain"),
}


class Step(NamedTuple):
    document: Outgoing
    action: Literal["create", "update", "none", "conflict"]
    theirs: Carrier | None = None
    conflict: str = ""

    @property
    def mutation(self) -> Mutation:
        if self.theirs is None:
            return {"create": self.document.document}
        fields = self.document.fields
        patch = {"id": self.theirs.id, "ifRevisionID": self.theirs.revision, "set": fields}
        gone = [name for name in self.theirs.described if name not in fields]
        return {"patch": patch | ({"unset": gone} if gone else {})}


@dataclass(frozen=True)
class Prospect:
    """What could be sent, and the dataset as it was a moment ago."""

    connection: Connection
    visibility: Visibility
    offering: Offering
    there: Mapping[str, Carrier]
    known: Collection[str]
    """The ids of the records that this computer has, or has declined."""

    def step(self, document: Outgoing) -> Step:
        theirs = self.there.get(document.id)
        if theirs is None:
            return Step(document, "none" if document.is_a_removal else "create")
        if makers := list(dict.fromkeys(record.by for record in theirs.records if record.id not in self.known)):
            what = (
                "was removed by {}" if "removed" in theirs.described else "has a change by {} that this computer lacks"
            )
            name = title_in(theirs.described) or title_in(document.described) or theirs.id
            why = f"{name} {what.format(listing(makers))}. Sync, then publish again."
            return Step(document, "conflict", theirs, why)
        looks_the_same = fingerprint_of(theirs.described) == fingerprint_of(document.described)
        if theirs.was_edited and not looks_the_same:
            remedy = (
                "Your removal has not reached it: delete it there."
                if document.is_a_removal
                else "Make the same change here, or undo it there."
            )
            why = f"{theirs.title} was edited in Sanity. {remedy}"
            return Step(document, "conflict", theirs, why)
        same_records = {record.id for record in theirs.records} == {record.id for record in document.records}
        return Step(document, "none" if looks_the_same and same_records and not theirs.was_edited else "update", theirs)

    def state_of(self, choice: Choice) -> str:
        actions = [self.step(document).action for document in choice.documents]
        if "conflict" in actions:
            return "in conflict"
        if set(actions) == {"none"}:
            return "already there"
        return "changed" if choice.documents[0].id in self.there else "new"


@dataclass(frozen=True)
class Plan:
    prospect: Prospect
    ticked: Collection[str]

    @cached_property
    def steps(self) -> list[Step]:
        offering = self.prospect.offering
        documents = [*documents_of(offering, self.ticked), *offering.removals]
        return [self.prospect.step(document) for document in documents]

    @property
    def mutations(self) -> list[Mutation]:
        return [step.mutation for step in self.steps if step.action in ("create", "update")]

    @property
    def conflicts(self) -> list[str]:
        return [step.conflict for step in self.steps if step.conflict]

    @property
    def summary(self) -> str:
        created, updated = (sum(step.action == action for step in self.steps) for action in ("create", "update"))
        origin = self.prospect.connection.origin
        if not created + updated:
            return f"There is nothing new to send to {origin}."
        own = sum(choice.is_own and choice.id in self.ticked for choice in self.prospect.offering.choices)
        whose = f"That includes {own} of" if own else "That includes none of"
        return (
            f"It would add {count(created, 'document')} to {origin} and update {updated}. {whose} the firm's own "
            "records."
        )

    @property
    def opening(self) -> list[Block]:
        return [_WHO_CAN_READ[self.prospect.visibility], Paragraph([self.summary])]

    @property
    def conflict_blocks(self) -> list[Block]:
        return section("Left as they are in Sanity", [[conflict] for conflict in self.conflicts])

    @property
    def blocks(self) -> list[Block]:
        rows: list[list[Line]] = [
            [
                [choice.id],
                [choice.title],
                [Strong("Ours", "doubt") if choice.is_own else "Published"],
                [self.prospect.state_of(choice)],
                ["yes" if choice.id in self.ticked else "no"],
            ]
            for choice in self.prospect.offering.choices
        ]
        table = [TableBlock(("Id", "Record", "Whose", "State", "Chosen"), rows)] if rows else []
        return [*self.opening, *table, *self.conflict_blocks]


def documents_of(offering: Offering, ticked: Collection[str]) -> list[Outgoing]:
    """Each once, though several surveys may share a site."""
    chosen = (choice for choice in offering.choices if choice.id in ticked)
    return list({document.id: document for choice in chosen for document in choice.documents}.values())
