"""What adding a batch of files did to a job."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from vescheck.jobs.pairing import Waiting
from vescheck.jobs.unpaired import UnpairedModel
from vescheck.reports.as_json import JsonObject
from vescheck.wording import count, listing

_MOST_NAMES = 6
_MOST_SENTENCES = 4


@dataclass
class Outcome:
    job_id: str
    point_ids: list[str] = field(default_factory=list)
    """Of the points that are new."""
    added: list[str] = field(default_factory=list)
    """The names of the points that got a sounding. The next three are names of points too."""
    repeated: list[str] = field(default_factory=list)
    positioned: list[str] = field(default_factory=list)
    overlaid: list[str] = field(default_factory=list)
    waiting: list[Waiting] = field(default_factory=list)
    """All that waits in the job, from this batch or an earlier one."""
    passed_over: list[str] = field(default_factory=list)
    """The names of files."""
    refused: list[str] = field(default_factory=list)
    """Sentences, as the rest are."""
    queries: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    """The reader's, on the sheets that were added. They also stay with their soundings."""
    changed: bool = False
    stopped: str = ""
    """Why the whole batch came to nothing, if it was cancelled or could not be saved."""

    def __str__(self) -> str:
        """Short enough for a window."""
        if self.stopped:
            return self.stopped
        lines = [" ".join(self._summary(_MOST_NAMES))]
        for sentences in (self.refused, self.queries, self.notes):
            lines += sentences[:_MOST_SENTENCES]
            if more := len(sentences[_MOST_SENTENCES:]):
                lines.append(f"And {more} more.")
        if self.warnings:
            lines.append(f"Reading the sheets gave {count(len(self.warnings), 'warning')}: see each point's Readings.")
        return "\n".join(filter(None, lines))

    def in_full(self) -> list[str]:
        """Lines that leave nothing out."""
        waiting = [f"{_kind(one).capitalize()} {one.item.name}: {one.reason}" for one in self.waiting]
        return [*self._summary(1_000_000), *waiting, *self.refused, *self.queries, *self.notes, *self.warnings]

    def as_json(self) -> JsonObject:
        waiting = [
            {"kind": _kind(one), "name": one.item.name, "file": one.item.source, "reason": one.reason}
            for one in self.waiting
        ]
        lists = (
            "point_ids",
            "added",
            "repeated",
            "positioned",
            "overlaid",
            "passed_over",
            "refused",
            "queries",
            "notes",
            "warnings",
        )
        return {"id": self.job_id, **{name: getattr(self, name) for name in lists}, "waiting": waiting}

    def _summary(self, most: int) -> Iterator[str]:
        def named(names: Sequence[str]) -> str:
            return listing(names, most=most)

        if self.added:
            yield f"Added {count(len(self.added), 'sounding')}: {named(self.added)}."
        if paired := _counted(len(self.positioned), len(self.overlaid)):
            yield f"Paired {paired}."
        if not self.changed:
            yield "Nothing was added."
        if self.repeated:
            yield f"Already in the job: {named(self.repeated)}."
        if self.waiting:
            models = sum(_kind(one) == "model" for one in self.waiting)
            names = list(dict.fromkeys(one.item.name for one in self.waiting))
            yield f"Waiting to be paired: {_counted(len(self.waiting) - models, models)} ({named(names)})."
        if self.passed_over:
            yield f"Passed over: {named(self.passed_over)}."
        if self.refused:
            yield f"{count(len(self.refused), 'item')} could not be added."


def _kind(waiting: Waiting) -> str:
    return "model" if isinstance(waiting.item, UnpairedModel) else "position"


def _counted(positions: int, models: int) -> str:
    return listing(count(how_many, what) for how_many, what in ((positions, "position"), (models, "model")) if how_many)
