"""Fitting a job's soundings, and keeping of each fit what tables and reports need."""

from collections.abc import Iterator, Sequence
from contextlib import closing

from vescheck.app.workers import in_workers, usable_cores
from vescheck.errors import InputError
from vescheck.jobs.soundings import JobSounding, SavedInterpretation
from vescheck.progress import Progress
from vescheck.reports.soundings import layer_doubts
from vescheck.soundings.interpretation import Interpretation, interpret

FITS_TO_REPAY_A_WORKER = 7
"""Starting one takes about as long as this many fits."""
_DOING = "Interpreting the soundings"


def saved_interpretation(result: Interpretation) -> SavedInterpretation:
    """Without a verdict."""
    return SavedInterpretation(
        model=result.fit.model,
        ranges=result.ranges,
        rms_percent=result.fit.rms_percent,
        depth_reached_m=result.depth_reached_m,
        doubts=tuple(tuple(layer_doubts(result, layer.number)) for layer in result.layers),
        unresolved_offset=result.unresolved_offset,
        discounted=result.check.discounted,
    )


def fit_each(soundings: Sequence[JobSounding], progress: Progress) -> Iterator[tuple[JobSounding, SavedInterpretation]]:
    """Each that can be fitted, as soon as it is, and so in no fixed order. Many are shared out among the cores."""
    left = dict(enumerate(soundings))
    workers = min(usable_cores(), len(soundings) // FITS_TO_REPAY_A_WORKER)
    if workers > 1:
        progress.step(_DOING, 0)
        with closing(in_workers(_fit, soundings, workers, progress)) as results:
            for index, fitted in results:
                sounding = left.pop(index)
                if fitted:
                    yield sounding, fitted
                progress.step(_DOING, 1 - len(left) / len(soundings))
    for done, sounding in enumerate(left.values(), len(soundings) - len(left)):
        progress.step(_DOING, done / len(soundings))
        if fitted := _fit(sounding, Progress(lambda *_: progress.check())):
            yield sounding, fitted


def _fit(sounding: JobSounding, progress: Progress | None = None) -> SavedInterpretation | None:
    try:
        return saved_interpretation(interpret(sounding.measured, sounding.settings, progress))
    except InputError:
        return None
