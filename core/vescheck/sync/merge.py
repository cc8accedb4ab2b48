"""Adding what a sync read of a Knowledge Base to what was known. The service keeps no history, so we do."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import date

from vescheck.reference.knowledge import Instruction, Issue, KnowledgeBase, Sighting
from vescheck.sync.knowledge import FetchedKnowledge, Unavailable

_STATUS = {"open": "open", "accepted": "resolved", "rejected": "dismissed"}


def merged(
    bases: Mapping[str, KnowledgeBase], fetched: FetchedKnowledge, origin: str, today: date
) -> dict[str, KnowledgeBase]:
    """The stored Knowledge Bases after a sync. A part that was unavailable keeps its last state."""
    result = dict(bases)
    if fetched.knowledge_base:
        result.pop(origin, None)
        names = [fetched.knowledge_base]
    else:
        # Not even its id could be read. Until it can, the dataset's name stands for it.
        names = [name for name, base in bases.items() if base.origin == origin] or [origin]
    for name in names:
        earlier = result.get(name, KnowledgeBase(origin=origin)).model_copy(update={"origin": origin})
        result[name] = _updated(earlier, fetched, today)
    return result


def _updated(base: KnowledgeBase, fetched: FetchedKnowledge, today: date) -> KnowledgeBase:
    fields: dict[str, object] = {}
    changes: list[tuple[str, str]] = []
    if isinstance(fetched.entries, Unavailable):
        fields["entries_unavailable"] = fetched.entries.reason
    else:
        fields |= {"entries": fetched.entries, "entries_read_on": today, "entries_unavailable": None}

    issues = {issue.id: issue for issue in base.issues}
    if isinstance(fetched.issues, Unavailable):
        fields["issues_unavailable"] = fetched.issues.reason
    else:
        for issue in fetched.issues:
            was = issues.get(issue.id)
            changes += [(issue.id, change) for change in _issue_changes(was, issue, issue.id in base.gone)]
            keeps_links = was is not None and isinstance(fetched.links, Unavailable)
            issues[issue.id] = issue.model_copy(update={"documents": was.documents}) if was and keeps_links else issue
        listed = {issue.id for issue in fetched.issues}
        gone = tuple(name for name in issues if name not in listed)
        changes += [(name, "no longer listed") for name in gone if name not in base.gone]
        fields |= {"issues": tuple(issues.values()), "gone": gone, "issues_read_on": today, "issues_unavailable": None}

    if not isinstance(fetched.instructions, Unavailable):
        fields["instructions"] = fetched.instructions
        changes += [change for change in _rule_changes(base.instructions, fetched.instructions) if change[0] in issues]
    seen = (Sighting(issue_id=name, seen_on=today, change=change) for name, change in changes)
    return base.model_copy(update={**fields, "sightings": (*base.sightings, *seen)})


def _issue_changes(was: Issue | None, now: Issue, was_gone: bool) -> Iterator[str]:
    if was is None:
        yield f"first seen, {_state(now)}"
        return
    if was_gone:
        yield "listed again"
    if (was.text, was.sides) != (now.text, now.sides):
        yield "its text or sides changed"
    if _state(was) != _state(now):
        yield "reopened" if now.status == "open" else _state(now)


def _state(issue: Issue) -> str:
    if issue.kept_side is None:
        return _STATUS[issue.status]
    side = issue.sides[issue.kept_side]
    return f"{_STATUS[issue.status]}, keeping “{side.value or side.claim}”"


def _rule_changes(before: Iterable[Instruction], after: Iterable[Instruction]) -> Iterator[tuple[str, str]]:
    was, now = (
        {rule.issue_id: rule.statement for rule in rules if rule.has_effect and rule.issue_id}
        for rules in (before, after)
    )
    for name in {**was, **now}:
        if was.get(name) != now.get(name):
            how = "added" if name not in was else "changed" if name in now else "withdrawn"
            yield name, f"standing instruction {how}"
