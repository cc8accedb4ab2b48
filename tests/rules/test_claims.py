import json
import subprocess
import sys
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.benchmarks import resolver
from vescheck.rules.claims import Claim, Link, resolve

ALL, STATE, TOWN, ELSEWHERE = ("all",), ("all", "state"), ("all", "state", "town"), ("all", "other")
EARLY, NOW, LATE = date(2020, 1, 1), date(2025, 1, 1), date(2030, 1, 1)


def claim(name, value, scope=ALL, start=EARLY, end=None, over="", within=ALL, precedence=None):
    return Claim(name, value, None, scope, start, end, tuple(Link(target, within) for target in over), precedence)


def outcome(claims, scope=ALL, on=NOW):
    resolution = resolve(claims, scope, on)
    return resolution.status, resolution.reason or sorted(resolution.values)


def test_the_outside_cases_pass_through_the_script(shared):
    path = shared / "claims" / "resolver-cases.json"
    printed = json.loads(subprocess.check_output([sys.executable, resolver.__file__, path, "--json"]))
    questions = json.loads(path.read_text(encoding="utf-8"))["questions"]
    assert len(printed) == len(questions) == 18
    for asked in questions:
        assert {key: printed[asked["id"]][key] for key in asked["expect"]} == asked["expect"]


def test_the_narrowest_of_three_levels_wins():
    claims = [claim("a", 1), claim("b", 2, STATE), claim("c", 3, TOWN)]
    assert outcome(claims, TOWN) == ("supported", [3])
    assert outcome(claims, ("all", "state", "village")) == ("supported", [2])
    assert outcome(claims, ELSEWHERE) == ("supported", [1])
    by_scope = resolve(claims, ALL, NOW).by_scope
    assert {scope: result.values for scope, result in by_scope.items()} == {ALL: [1], STATE: [2], TOWN: [3]}
    assert outcome(claims, STATE) == ("contextual", [2, 3])


@pytest.mark.parametrize(
    ("claims", "reason"),
    [
        ([], "no_claims"),
        ([claim("a", 1, start=None)], "unknown_metadata"),
        ([claim("a", 1, scope=None)], "no_applicable_claim"),
        ([claim("a", 1, start=LATE)], "not_yet_effective"),
        ([claim("a", 1, ELSEWHERE, start=LATE)], "no_applicable_claim"),
        ([claim("a", 1, end=NOW)], "no_applicable_claim"),
    ],
)
def test_what_is_missing_is_never_always_or_everywhere(claims, reason):
    assert outcome(claims, TOWN) == ("insufficient", reason)


def test_an_undated_claim_and_an_unscoped_link_establish_nothing():
    assert outcome([claim("a", 1), claim("b", 2, start=None, over="a")]) == ("supported", [1])
    assert outcome([claim("a", 1), claim("b", 2, over="a", within=None)]) == ("conflicting", [1, 2])


def test_a_withdrawal_ends_a_claim_and_its_links_on_its_date():
    claims = [claim("a", 1), claim("b", 2, start=NOW, end=LATE, over="a")]
    assert outcome(claims, on=date(2024, 12, 31)) == ("supported", [1])
    assert outcome(claims, on=NOW) == outcome(claims, on=date(2029, 12, 31)) == ("superseded", [2])
    assert outcome(claims, on=LATE) == ("supported", [1])


def test_being_newer_never_decides():
    assert outcome([claim("a", 1), claim("b", 2, start=NOW)]) == ("conflicting", [1, 2])


def test_a_link_holds_only_within_its_scope():
    claims = [claim("a", 1), claim("b", 2, over="a", within=STATE)]
    assert outcome(claims, TOWN) == ("superseded", [2])
    assert outcome(claims, ELSEWHERE) == ("conflicting", [1, 2])


def test_a_stale_claim_still_supersedes():
    assert outcome([claim("a", 1), claim("b", 2, over="a"), claim("c", 3, over="b")]) == ("superseded", [3])


def test_a_cycle_is_a_conflict_until_something_outside_ends_it():
    cycle = [claim("a", 1, over="b"), claim("b", 2, over="c"), claim("c", 3, over="a")]
    assert outcome(cycle) == ("conflicting", [1, 2, 3])
    assert outcome([*cycle, claim("d", 4, over="abc")]) == ("superseded", [4])


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [(1, 2, ("superseded", [3])), (2, 1, ("superseded", [2])), (1, 1, ("conflicting", [2, 3]))],
)
def test_competing_errata_go_by_precedence(first, second, expected):
    errata = [claim("b", 2, over="a", precedence=first), claim("c", 3, start=NOW, over="a", precedence=second)]
    assert outcome([claim("a", 1), *errata]) == expected


scopes = st.sampled_from([ALL, STATE, TOWN, ELSEWHERE, None])
days = st.sampled_from([EARLY, NOW, LATE, None])
fields = st.tuples(
    st.integers(1, 3), scopes, days, days, st.text("abcde", max_size=2), scopes, st.none() | st.integers(0, 2)
)


@given(st.lists(fields, max_size=5), st.sampled_from([ALL, STATE, TOWN]), st.randoms())
def test_order_and_future_claims_change_nothing(rows, scope, rng):
    claims = [claim(name, *row) for name, row in zip("abcde", rows, strict=False)]
    expected = outcome(claims, scope)
    assert outcome(rng.sample(claims, len(claims)), scope) == expected
    if expected[0] != "insufficient":
        assert outcome([*claims, claim("z", 9, start=LATE, over="abcde", precedence=9)], scope) == expected
