"""Answer a file of claims and questions with the product's resolver.

    python tests/benchmarks/resolver.py FILE [--json]

The file has `scopes` (each scope's parent), `claims` and `questions`. A claim may also give `effective_to` and
`precedence`. Without --json, each answer is compared with its question's `expect`.
"""

import argparse
import json
import sys
from collections import defaultdict
from datetime import date
from pathlib import Path

try:
    from vescheck.rules.claims import Claim, Link, resolve
except ImportError:  # The resolver needs only the standard library, so a bare clone will do.
    sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "core"))
    from vescheck.rules.claims import Claim, Link, resolve


def answer_all(cases):
    def path(scope):
        names = []
        while scope is not None and scope not in names:
            names.insert(0, scope)
            scope = cases["scopes"].get(scope)
        return tuple(names) or None

    def day(text):
        return date.fromisoformat(text) if text else None

    about = defaultdict(list)
    for claim in cases["claims"]:
        value = claim["value"]
        about[claim["subject"], claim["attribute"]].append(
            Claim(
                claim["id"],
                json.dumps(value, sort_keys=True) if isinstance(value, list | dict) else value,
                value,
                path(claim.get("scope")),
                day(claim.get("effective_from")),
                day(claim.get("effective_to") or claim.get("effective_until")),
                tuple(Link(link["claim"], path(link.get("in_scope"))) for link in claim.get("supersedes") or ()),
                claim.get("precedence"),
            )
        )
    return {
        asked["id"]: described(
            resolve(about[asked["subject"], asked["attribute"]], path(asked["scope"]), day(asked["as_of"]))
        )
        for asked in cases["questions"]
    }


def values(resolution):
    unique = {claim.value: claim.source for claim in resolution.live}.values()
    return sorted(unique, key=lambda value: (0, value) if isinstance(value, int | float) else (1, str(value)))


def described(resolution):
    by_scope = {scope[-1]: values(result) for scope, result in (resolution.by_scope or {}).items()}
    return {
        "status": resolution.status,
        "values": values(resolution),
        "by_scope": {scope: found[0] if len(found) == 1 else found for scope, found in by_scope.items()},
        "reason": resolution.reason,
    }


def failures(cases):
    answers = answer_all(cases)
    return {
        asked["id"]: answers[asked["id"]]
        for asked in cases["questions"]
        if any(answers[asked["id"]][key] != value for key, value in asked.get("expect", {}).items())
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    cases = json.loads(arguments.file.read_text(encoding="utf-8-sig"))
    if arguments.json:
        print(json.dumps(answer_all(cases), indent=2))
        return 0
    failed = failures(cases)
    for name, answer in failed.items():
        print(name, answer)
    print(f"{len(cases['questions']) - len(failed)} of {len(cases['questions'])} as expected")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
