"""From format 1 of a job's versions to format 2.

In format 1 a sounding was never edited. It held its result, and a separate check named it. In format 2 the result and
that check are the sounding's interpretation, and a recommendation to drill or not is a decision. Every id is kept or
derived, so copies of a job that were upgraded on different computers still merge.
"""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from vescheck.jobs.versions import CONTENT, INTERPRETATION, InvalidJob, Tree, Version, encoded
from vescheck.rules.question import FitQuality

_DECISIONS = {True: "drill", False: "reject", None: None}
_DAMAGE = (InvalidJob, LookupError, TypeError, AttributeError, ValueError)


def upgraded(job_id: str, versions: Sequence[Version]) -> list[Version]:
    """A version that is damaged stays as it is, to be reported by whatever reads it."""
    tree = Tree(job_id, versions)
    verdicts = _verdicts_by_sounding(tree)
    result = {version.id: version for version in versions}
    results: list[tuple[Version, dict[str, Any]]] = []
    for version in versions:
        with suppress(*_DAMAGE):
            if (version.kind, version.field) == ("check", CONTENT):
                result[version.id] = version._replace(value=encoded(_check(version)))
            elif version.field == "recommendation.drill":
                decision = encoded(_DECISIONS[version.decoded])
                result[version.id] = version._replace(field="recommendation.decision", value=decision)
            elif (version.kind, version.field) == ("sounding", CONTENT):
                content, interpretation = _split(version.decoded, verdicts.get(version.item))
                result[version.id] = version._replace(value=encoded(content))
                results.append((version, interpretation))
    taken = {verdicts[version.item].item for version, _ in results if version.item in verdicts}
    kept = [version for version in result.values() if version.item not in taken]
    tree = Tree(job_id, kept)
    for sounding, interpretation in results:
        with suppress(*_DAMAGE):
            bases = {"basis": tree.basis(sounding.item), "fit_basis": tree.fit_basis(sounding.item)}
            value = encoded(bases | interpretation)
            derived_id = hashlib.sha256(f"{INTERPRETATION} {sounding.id}".encode()).hexdigest()[:16]
            kept.append(sounding._replace(id=derived_id, field=INTERPRETATION, value=value, replaces=""))
    return kept


def _verdicts_by_sounding(tree: Tree) -> dict[str, Version]:
    """Each sounding's check, unless the user deleted the check and kept the sounding."""
    found = {}
    for version in tree.versions():
        with suppress(*_DAMAGE):
            if (version.kind, version.field) == ("check", CONTENT):
                sounding_id = version.decoded["sounding_id"]
                if sounding_id and (tree.is_deleted(sounding_id) or not tree.is_deleted(version.item)):
                    found[sounding_id] = version
    return found


def _check(version: Version) -> dict[str, Any]:
    return {name: value for name, value in version.decoded.items() if name != "sounding_id"}


def _split(saved: dict[str, Any], verdict: Version | None) -> tuple[dict[str, Any], dict[str, Any]]:
    """What the user chose, and what was worked out from it."""
    content = {"measured": saved["sounding"], "settings": saved["settings"]}
    if layer := saved.get("aquifer_layer"):
        content["aquifer"] = [layer, len(saved["ranges"])]
    names = ("resistivity_ohm_m", "thickness_m", "depth_to_base_m")
    interpretation = {
        "model": saved["model"],
        "ranges": [[layer.get(name) for name in names] for layer in saved["ranges"]],
        "rms_percent": saved["rms_percent"],
        "depth_reached_m": saved["depth_reached_m"],
        "doubts": [saved.get("doubts", []) if each == layer else [] for each in range(1, len(saved["ranges"]) + 1)],
    }
    if verdict:
        check = interpretation["check"] = _check(verdict)
        question = check["question"]
        content["place"] = question["place"]["name"]
        interpretation["unresolved_offset"] = FitQuality(*question.get("fit") or [0]).segment_factor
        content["leave_out"] = question.get("leave_out", [])
        if question.get("water_level_m") is not None:
            content["water_level"] = f"{question['water_level_m']:g}"
    return content, interpretation
