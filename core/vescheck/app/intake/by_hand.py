"""What the user decides about positions and models that no name has paired."""

from collections.abc import Sequence
from functools import partial

from vescheck.app.intake.batch import Batch
from vescheck.app.intake.outcome import Outcome
from vescheck.earth.layers import LayerModel, model_of
from vescheck.errors import InputError
from vescheck.files.sheets.contents import Contents
from vescheck.jobs.draft import JobDraft
from vescheck.jobs.model import Point
from vescheck.jobs.pairing import given
from vescheck.jobs.soundings import JobSounding
from vescheck.jobs.store import JobStore
from vescheck.jobs.unpaired import Unpaired, UnpairedPosition
from vescheck.parsing.station_names import ByName
from vescheck.wording import count


def pair(store: JobStore, key: str, point_id: str) -> None:
    """Give a waiting item to a point, in place of any that it has. `pairing.conflict` says what that replaces."""
    with store.editing(point_id) as editor:
        draft = JobDraft(editor)
        if point_id not in draft.points:
            raise InputError("That point has been deleted.")
        draft.put(given(draft.points[point_id], _taken(draft, key)))
        draft.write()


def make_points(store: JobStore, job_id: str, keys: Sequence[str]) -> list[str]:
    """Make a point of each of these waiting positions, and return their ids."""
    with store.editing(job_id) as editor:
        draft, made = JobDraft(editor), []
        for item in [_taken(draft, key) for key in keys]:
            if not isinstance(item, UnpairedPosition):
                raise InputError(f"The model {item.name} needs a sounding to be laid over, so it cannot be a point.")
            point = Point(name=item.name, location=item.location, elevation_m=item.elevation_m)
            made.append(draft.add(point).id)
        draft.write()
    return made


def discard(store: JobStore, job_id: str, keys: Sequence[str]) -> None:
    """Adding their files again brings them back."""
    store.edit(job_id, {f"unpaired.{key}": None for key in keys})


def lay_over(store: JobStore, sounding_id: str, batch: Batch) -> Outcome:
    """Lay a file's only model, or the one with its point's name, over a sounding, in place of any other."""
    job = store.job(sounding_id)
    outcome = Outcome(job.id, refused=list(batch.refused))
    point = job.point_holding(sounding_id)
    if point is None:
        raise InputError("That sounding has been deleted.")
    for source, contents in batch.read:
        try:
            model = _model_for(point.name, contents)
        except InputError as error:
            outcome.refused.append(f"{source.name}: {error}")
            continue
        store.change_sounding(sounding_id, partial(JobSounding.changed, overlay=model))
        outcome.overlaid, outcome.changed = [point.name], True
        outcome.notes += [f"{source.name}: {warning}" for warning in contents.warnings]
    return outcome


def _model_for(name: str, contents: Contents) -> LayerModel:
    models = [model for model in contents.models if model.layers]
    if not models:
        raise InputError("It holds no layer model.")
    named = models if len(models) == 1 else ByName((model.name or "", model) for model in models).matching(name)
    if len(named) != 1:
        how_many = "more than one has" if named else "none has"
        raise InputError(f"It holds {count(len(models), 'model')}, and {how_many} the name of {name}.")
    return model_of(named[0].layers)


def _taken(draft: JobDraft, key: str) -> Unpaired:
    if key not in draft.unpaired:
        raise InputError("That is no longer waiting: it has been paired or discarded.")
    return draft.unpaired.pop(key)
