"""Fitting a job's soundings, and keeping of each fit what tables and reports need."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from vescheck.errors import InputError
from vescheck.jobs.soundings import JobSounding, SavedInterpretation
from vescheck.progress import Progress
from vescheck.reports.soundings import layer_doubts
from vescheck.soundings.interpretation import Interpretation, interpret


def saved_interpretation(result: Interpretation) -> SavedInterpretation:
    """Without a verdict."""
    return SavedInterpretation(
        model=result.fit.model,
        ranges=result.ranges,
        rms_percent=result.fit.rms_percent,
        depth_reached_m=result.depth_reached_m,
        doubts=tuple(tuple(layer_doubts(result, layer.number)) for layer in result.layers),
        unresolved_offset=result.unresolved_offset,
    )


def fit_each(soundings: Sequence[JobSounding], progress: Progress) -> Iterator[tuple[JobSounding, SavedInterpretation]]:
    """Each that can be fitted, as soon as it is."""
    for done, sounding in enumerate(soundings):
        progress.step("Interpreting the soundings", done / len(soundings))
        with suppress(InputError):
            yield sounding, saved_interpretation(interpret(sounding.measured, sounding.settings))
