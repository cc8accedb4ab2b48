"""From a sounding to its layers and how sure they are: the one call that front ends need."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from vescheck.earth.layers import LayerModel, LayerRanges
from vescheck.earth.ranges import Range
from vescheck.earth.setting import Setting
from vescheck.errors import InputError
from vescheck.progress import Progress
from vescheck.soundings.aquifer import DarZarrouk, dar_zarrouk
from vescheck.soundings.checks import FieldCheck, check_sounding
from vescheck.soundings.curves import Curves, Line
from vescheck.soundings.family import Family
from vescheck.soundings.inversion import Fit, Inversion
from vescheck.soundings.layers import InterpretedLayer, layer_table
from vescheck.soundings.model import FEWEST_SPACINGS, InversionSettings
from vescheck.soundings.ranges import band
from vescheck.soundings.segments import JOINING_METHOD
from vescheck.soundings.sensitivity import Sensitivity
from vescheck.soundings.sounding import Sounding
from vescheck.soundings.suggestions import Suggestion, suggest_aquifer
from vescheck.wording import count, listing, number

RANGE_MEANING = (
    "Each range is the range of models that fit the readings about as well, if the ground lies in flat "
    "layers. Typed and published resistivities come from inversions too, and are uncertain in the same way."
)
_DEFAULTS = InversionSettings()


@dataclass(frozen=True, slots=True)
class Interpretation:
    settings: InversionSettings
    check: FieldCheck
    fit: Fit
    layers: tuple[InterpretedLayer, ...]
    """`fit.model` as a table, with ranges."""
    lines: tuple[Line, ...]
    """`fit.model`'s smooth curve."""
    one_fewer: Fit | None
    one_more: Fit | None
    family: tuple[LayerModel, ...]
    """Some of the models that fit about as well."""
    band: tuple[tuple[float, Range], ...]
    """The family's range of resistivity at each of many depths, down to `depth_reached_m`."""
    depth_reached_m: float
    unresolved_offset: float
    """The largest step between MN segments that joining has not removed, as a factor of 1 or more."""
    dar_zarrouk: DarZarrouk
    notes: tuple[str, ...]
    """How the result was reached. What is said of one layer is in that layer's `notes`."""

    @property
    def ranges(self) -> tuple[LayerRanges, ...]:
        return tuple(layer.ranges for layer in self.layers)

    def suggested_aquifer(self, setting: Setting | None) -> Suggestion:
        return suggest_aquifer(self.fit.model, self.depth_reached_m, setting)


def interpret(
    sounding: Sounding, settings: InversionSettings = _DEFAULTS, progress: Progress | None = None
) -> Interpretation:
    """Check, invert and find ranges. Raises `InputError` for too few readings or impossible settings."""
    progress = progress or Progress()
    progress.step("Checking the readings", 0.0)
    check = check_sounding(sounding, settings.left_out, settings.keeps)
    _require_enough(sounding, check)
    curves = Curves(sounding, check, settings.joined)
    observations = curves.observations
    inversion = Inversion(observations, settings.locks, progress, 0.0 if settings.joined else check.offset_spread)
    layers = settings.model.layer_count if settings.model else settings.layer_count
    best = inversion.fit(layers) if layers else inversion.simplest()
    fit = curves.fit(settings.model) if settings.model else best
    family = Family(inversion, best, layers is not None, progress)
    sensitivity = Sensitivity(observations.quick_spread, family.noise)
    reach_m = sensitivity.depth_reached_m(fit.model)
    table = layer_table(fit, family, settings.locks, sensitivity, reach_m)
    interpretation = Interpretation(
        settings=settings,
        check=check,
        fit=fit,
        layers=table,
        lines=curves.lines(fit.model),
        one_fewer=inversion.fit_if_possible(fit.model.layer_count - 1),
        one_more=inversion.fit_if_possible(fit.model.layer_count + 1),
        family=family.examples(),
        band=band(fit.model, [layer.ranges for layer in table], family, observations.spread.ab2_m.min(), reach_m),
        depth_reached_m=reach_m,
        unresolved_offset=1.0 if settings.joined else check.largest_offset,
        dar_zarrouk=dar_zarrouk(fit.model),
        notes=(
            *_method_notes(sounding, settings, check, fit),
            *_offset_notes(settings, check, fit, inversion),
            *_model_notes(settings, best, reach_m),
        ),
    )
    progress.step("Finished", 1.0)
    return interpretation


def _require_enough(sounding: Sounding, check: FieldCheck) -> None:
    spacings = len({sounding.readings[position].ab2_m for position in check.used})
    if spacings < FEWEST_SPACINGS:
        unused = len(sounding.readings) - len(check.used)
        why = f" ({count(unused, 'reading')} left out or unusable)" if unused else ""
        raise InputError(
            f"An inversion needs positive readings at {FEWEST_SPACINGS} or more different spacings, and this "
            f"sounding has {spacings}{why}. Add or correct readings."
        )


def _method_notes(sounding: Sounding, settings: InversionSettings, check: FieldCheck, fit: Fit) -> Iterator[str]:
    if unused := len(sounding.readings) - len(check.used) - len(check.discounted):
        yield f"The fit omits {count(unused, 'reading')}, left out or unusable."
    if check.discounted:
        spacings = listing(number(sounding.readings[position].ab2_m, 4) for position in check.discounted)
        yield (
            f"The fit discounts {count(len(check.discounted), 'reading')} that no layers can explain, "
            f"at AB/2 = {spacings} m. The misfit is over the rest."
        )
    unknown = sum(not sounding.readings[position].mn2_m for position in check.used)
    if sounding.array == "wenner":
        yield "The curve is computed for the Wenner array."
    elif unknown:
        where = "" if unknown == len(check.used) else f" for {count(unknown, 'reading')}"
        yield f"MN is not known{where}, so the ideal Schlumberger array (a very short MN) stands in for it."
    else:
        yield "The curve is computed with each reading's real MN."


def _offset_notes(settings: InversionSettings, check: FieldCheck, fit: Fit, inversion: Inversion) -> Iterator[str]:
    if settings.joined and check.largest_offset > 1:
        shift = max(max(segment.shift, 1 / segment.shift) for segment in check.segments)
        yield (
            f"Segments are joined. {JOINING_METHOD} Readings moved by up to a factor of {number(shift, 3)}, "
            "and the layers may be out by as much if the last segment is the one at fault. Against the "
            f"readings as measured, the misfit is {fit.raw_rms_percent:.1f}%."
        )
    elif inversion.offsets.spread:
        levelled = inversion.level(fit)
        factors = listing(f"{factor:.2f}" for factor in np.exp(levelled.log_offsets))
        misfit = 100 * np.sqrt(levelled.squares / len(check.used))
        yield (
            f"The fit and the ranges allow for an offset in each MN segment. The segments stand at {factors} times "
            f"the model's curve. The misfit is against the readings as measured; with the offsets it is {misfit:.1f}%."
        )
    elif check.largest_offset > 1:
        yield (
            "The readings are fitted as measured, since the offsets between MN segments are within their "
            f"scatter. The largest is a factor of {check.largest_offset:.2f}."
        )


def _model_notes(settings: InversionSettings, best: Fit, reach_m: float) -> Iterator[str]:
    layers = count(best.model.layer_count, "layer")
    if settings.model:
        yield (
            f"The model was given, not fitted. The best fit with {layers} has a misfit of "
            f"{best.rms_percent:.1f}%; the ranges are that fit's, widened to hold the given values."
        )
    elif settings.layer_count:
        yield f"The ranges take it as known that the ground has {layers}."
    else:
        yield (
            f"This is the simplest model that the readings support: {layers}. The ranges "
            "allow for further layers too faint to show."
        )
    yield f"The readings say nothing about the ground below about {number(reach_m, 2)} m."
    yield RANGE_MEANING
