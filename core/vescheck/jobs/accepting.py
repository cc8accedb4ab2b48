"""Making suggestions the user's own. Nothing that the user has already said is changed."""

from collections.abc import Iterable

from vescheck.jobs.assessment import Assessment
from vescheck.jobs.candidates import Candidate
from vescheck.jobs.editor import Editor
from vescheck.jobs.profile import Profile
from vescheck.jobs.soundings import JobSounding
from vescheck.jobs.store import JobStore


def accept_all(store: JobStore, assessment: Assessment) -> None:
    """Every point's aquifer, lithologies and depths and, if the job is unranked, their order."""
    with store.editing(assessment.job.id) as editor:
        _accept(editor, assessment.candidates)
        if assessment.job.unranked:
            editor.rank([candidate.id for candidate in assessment.preferred])


def accept_point(store: JobStore, candidate: Candidate) -> None:
    with store.editing(candidate.id) as editor:
        _accept(editor, [candidate])


def _accept(editor: Editor, candidates: Iterable[Candidate]) -> None:
    """What has been changed since it was assessed is passed over, since its suggestions may no longer hold."""
    for candidate in candidates:
        sounding = candidate.point.sounding
        if not (sounding and candidate.profile) or editor.tree.basis(sounding.id) != sounding.basis:
            continue
        if candidate.profile.has_suggestions:
            editor.put_sounding(_accepted(sounding, candidate.profile))
        if candidate.depths_are_suggested and not editor.tree.own(candidate.id).recommendation.depths:
            editor.edit(
                candidate.id, {f"recommendation.{name}": value for name, value in candidate.plan.depths.items()}
            )


def _accepted(sounding: JobSounding, profile: Profile) -> JobSounding:
    if profile.aquifer and profile.aquifer_is_suggested:
        sounding = sounding.with_aquifers([profile.aquifer.number], profile.model)
    return sounding.changed(lithologies=tuple(str(layer.lithology or "") for layer in profile.layers))
