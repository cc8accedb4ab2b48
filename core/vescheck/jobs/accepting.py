"""Making suggestions the user's own. Nothing that the user has already said is changed."""

from collections.abc import Iterable, Sequence

from vescheck.jobs.assessment import BEST_FIRST, Assessment
from vescheck.jobs.boreholes import wants_depths
from vescheck.jobs.candidates import Candidate
from vescheck.jobs.editor import Editor
from vescheck.jobs.model import Recommendation
from vescheck.jobs.profile import Profile
from vescheck.jobs.soundings import JobSounding
from vescheck.jobs.store import JobStore


def accept_all(store: JobStore, assessment: Assessment) -> None:
    """Every point's aquifer, lithologies and depths and, if the job is unranked, their order."""
    with store.editing(assessment.job.id) as editor:
        _accept(editor, assessment.candidates)
        if assessment.job.unranked:
            _accept_order(editor, [ranked.candidate.id for ranked in assessment.suggested_order])


def _accept_order(editor: Editor, suggested: Sequence[str]) -> None:
    """With the decisions as they are now. Not if the job has been ranked since, or has gained a point."""
    job = editor.tree.job()
    if job.unranked and job.points and {point.id for point in job.points} <= set(suggested):
        standing = {point.id: BEST_FIRST.index(point.recommendation.decision) for point in job.points}
        editor.rank(sorted((one for one in suggested if one in standing), key=standing.__getitem__))


def _accept(editor: Editor, candidates: Iterable[Candidate]) -> None:
    """What has been changed since it was assessed is passed over, since its suggestions may no longer hold."""
    for candidate in candidates:
        sounding = candidate.point.sounding
        if not (sounding and candidate.profile and _is_as_stored(editor, sounding)):
            continue
        if candidate.profile.has_suggestions:
            editor.put_sounding(_accepted(sounding, candidate.profile))
        stored: Recommendation = editor.tree.own(candidate.id).recommendation
        if candidate.depths_are_suggested and wants_depths(stored):
            editor.edit(
                candidate.id, {f"recommendation.{name}": value for name, value in candidate.plan.depths.items()}
            )


def _is_as_stored(editor: Editor, sounding: JobSounding) -> bool:
    """Any change to one that has been deleted would bring it back."""
    return editor.tree.is_shown(sounding.id) and editor.tree.basis(sounding.id) == sounding.basis


def _accepted(sounding: JobSounding, profile: Profile) -> JobSounding:
    if profile.aquifer and profile.aquifer_is_suggested:
        sounding = sounding.with_aquifers([profile.aquifer.number], profile.model)
    return sounding.changed(lithologies=tuple(str(layer.lithology or "") for layer in profile.layers))
