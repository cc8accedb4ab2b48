"""The claim resolver: which value holds in a scope on a date. It knows nothing of geophysics.

1. A claim is eligible from its start date up to, not including, its end date. A missing start date or
   scope is unknown, never "always" or "everywhere".
2. It applies when its scope is the asked one or contains it. The narrowest applicable scope wins.
3. It is stale only where an eligible claim supersedes it, within that link's scope. A stale claim still
   supersedes. Being newer never decides, and a cycle of links decides nothing.
4. Among amendments the higher precedence wins, and equal precedence is a conflict.
"""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from datetime import date
from typing import Generic, Literal, NamedTuple, TypeVar

from vescheck.reference.areas import Scope

S = TypeVar("S")
Status = Literal["supported", "superseded", "conflicting", "contextual", "insufficient"]
Reason = Literal["no_claims", "not_yet_effective", "unknown_metadata", "no_applicable_claim"]


class Link(NamedTuple):
    claim_id: str
    scope: Scope | None


class Claim(NamedTuple, Generic[S]):
    id: str
    value: Hashable
    source: S
    scope: Scope | None
    start: date | None
    end: date | None = None
    supersedes: tuple[Link, ...] = ()
    precedence: int | None = None
    """Set on a claim that amends a fact: an erratum, a decision, or the side that an audit trusts."""


class Resolution(NamedTuple, Generic[S]):
    status: Status
    live: Sequence[Claim[S]] = ()
    put_aside: Sequence[Claim[S]] = ()
    reason: Reason | None = None
    by_scope: "Mapping[Scope, Resolution[S]] | None" = None
    """For a contextual result: each narrower scope's own, and the asked scope's if it has one."""

    @property
    def values(self) -> list[Hashable]:
        return list(dict.fromkeys(claim.value for claim in self.live))


def resolve(claims: Sequence[Claim[S]], scope: Scope, on: date) -> Resolution[S]:
    """Resolve the claims about one attribute of one subject."""
    eligible = [claim for claim in claims if claim.start and claim.start <= on and not _ended(claim, on)]
    narrower = [claim.scope for claim in eligible if claim.scope != scope and _contains(scope, claim.scope)]
    if not narrower:
        return _resolve_at(eligible, scope) or Resolution("insufficient", reason=_why_none(claims, scope, on))
    scopes = dict.fromkeys([*filter(None, narrower), scope])
    by_scope = {inner: result for inner in scopes if (result := _resolve_at(eligible, inner))}
    live = {claim.id: claim for result in by_scope.values() for claim in result.live}
    if not live:
        return Resolution("insufficient", reason="no_applicable_claim")
    return Resolution("contextual", list(live.values()), by_scope=by_scope)


def _resolve_at(eligible: Sequence[Claim[S]], scope: Scope) -> Resolution[S] | None:
    applicable = [claim for claim in eligible if _contains(claim.scope, scope)]
    if len(applicable) == len(eligible) == 1:
        return Resolution("supported", applicable)
    stale = _stale(eligible, scope)
    live = [claim for claim in applicable if claim.id not in stale]
    if not live:
        return None
    narrowest = max(len(claim.scope or ()) for claim in live)
    live = [claim for claim in live if len(claim.scope or ()) == narrowest]
    highest = max((claim.precedence for claim in live if claim.precedence is not None), default=None)
    outranked = {claim.id for claim in live if claim.precedence not in (None, highest)}
    live = [claim for claim in live if claim.id not in outranked]
    put_aside = [claim for claim in applicable if claim.id in stale or claim.id in outranked]
    if len({claim.value for claim in live}) > 1:
        return Resolution("conflicting", live, put_aside)
    return Resolution("superseded" if put_aside else "supported", live, put_aside)


def _stale(eligible: Sequence[Claim[S]], scope: Scope) -> set[str]:
    """The claims that a link in force here supersedes, leaving out links that lie on a cycle."""
    links: dict[str, set[str]] = defaultdict(set)
    for claim in eligible:
        links[claim.id] |= {link.claim_id for link in claim.supersedes if _contains(link.scope, scope)}
    return {target for start, targets in links.items() for target in targets if not _leads(links, target, start)}


def _leads(links: Mapping[str, set[str]], start: str, goal: str) -> bool:
    seen, waiting = {start}, [start]
    while waiting and goal not in seen:
        onward = links.get(waiting.pop(), set()) - seen
        seen |= onward
        waiting += onward
    return goal in seen


def _why_none(claims: Sequence[Claim[S]], scope: Scope, on: date) -> Reason:
    if not claims:
        return "no_claims"
    related = [
        claim
        for claim in claims
        if not _ended(claim, on)
        and (claim.scope is None or _contains(claim.scope, scope) or _contains(scope, claim.scope))
    ]
    if any(claim.start is None for claim in related):
        return "unknown_metadata"
    if any(claim.start and claim.start > on for claim in related):
        return "not_yet_effective"
    return "no_applicable_claim"


def _ended(claim: Claim[S], on: date) -> bool:
    return claim.end is not None and claim.end <= on


def _contains(outer: Scope | None, inner: Scope | None) -> bool:
    return outer is not None and inner is not None and inner[: len(outer)] == outer
