"""A sounding in a job: its readings, the user's choices about them, and the interpretation that they lead to."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, NamedTuple, Self

from pydantic import Field, model_validator

from vescheck.earth.layers import LayerModel, LayerRanges, Quantity
from vescheck.earth.limits import MAX_READINGS
from vescheck.errors import InputError
from vescheck.jobs.checks import SavedCheck
from vescheck.jobs.fields import Name, Positive, Saved, Text
from vescheck.soundings.model import InversionSettings, Lock
from vescheck.soundings.sounding import FieldDetails, Reading, Sounding

FITTED_FROM = ("measured", "settings")
"""The fields of a `JobSounding` that its fit depends on."""


class AquiferChoice(NamedTuple):
    layer: int
    layer_count: int
    """How many layers the model had when the user chose."""
    others: tuple[int, ...] = ()
    """Further aquifers. Only the first is judged."""


class Correction(Saved):
    index: Annotated[int, Field(ge=0)]
    """Which reading was corrected, from 0."""
    before: Reading
    reading_count: int
    """How many readings there were then, which tells Undo whether one has been typed since."""


class SavedInterpretation(Saved):
    """What a report needs of an interpretation, so that writing one inverts nothing."""

    model: LayerModel
    ranges: tuple[LayerRanges, ...]
    rms_percent: Annotated[float, Field(ge=0)]
    depth_reached_m: Positive
    doubts: tuple[tuple[Text, ...], ...]
    """For each layer, what must be read beside a verdict on it."""
    unresolved_offset: Annotated[float, Field(ge=1)] = 1.0
    """The largest step between MN segments that joining has not removed, as a factor."""
    discounted: tuple[Annotated[int, Field(ge=0)], ...] = ()
    """The spikes that this fit did not use, by position from 0."""
    check: SavedCheck | None = None
    """The verdict on the aquifer, once that and the place are known."""

    @model_validator(mode="after")
    def _ranges_match_the_layers(self) -> Self:
        if not len(self.ranges) == len(self.doubts) == self.model.layer_count:
            raise ValueError("every layer needs its ranges and its doubts")
        return self

    def with_check(self, check: SavedCheck | None) -> Self:
        return self.model_copy(update={"check": check})


class JobSounding(Saved):
    """The methods that change it return a copy without whatever no longer follows from it: the verdict, or the fit."""

    id: str = ""
    measured: Sounding
    settings: InversionSettings = InversionSettings()
    typed: Annotated[int, Field(ge=0)] = 0
    """How many of the last readings were typed in. Only those can be taken back."""
    corrections: tuple[Correction, ...] = ()
    """Oldest first. `measured` holds the readings as corrected."""
    details: FieldDetails = FieldDetails()
    aquifer: AquiferChoice | None = None
    lithologies: tuple[Name, ...] = ()
    """The user's word for each layer, or blank. Like the aquifer, they lapse when the number of layers changes."""
    place: str = ""
    """What to compare the aquifer with, as typed. Left blank, it is its point's position or its job's place."""
    setting: str = ""
    """The user's own word for the ground, which overrules the job's and the map's."""
    water_level: str = ""
    overlay: LayerModel | None = None
    """Another program's model, for comparison."""
    warnings: tuple[str, ...] = ()
    """What the reader noticed in its file."""
    computed: bool = False
    """Whether the readings were computed from a model rather than measured."""
    leave_out: tuple[Text, ...] = ()
    """The ids of what it must never be judged against: a station that it came from, or a point that it was at."""
    basis: str = ""
    """A hash of everything that an interpretation depends on, as stored. Empty while a change is not stored."""
    interpretation: SavedInterpretation | None = None
    """None until the readings have been fitted with the settings as they now are."""

    @property
    def check(self) -> SavedCheck | None:
        return self.interpretation.check if self.interpretation else None

    @property
    def aquifer_layer(self) -> int | None:
        """Which layer of the stored interpretation is the aquifer."""
        return self.aquifer_in(self.interpretation.model) if self.interpretation else None

    def aquifer_in(self, model: LayerModel) -> int | None:
        """The choice lapses when the number of layers changes, since the number then means another layer."""
        return self.aquifer.layer if self.aquifer and self.aquifer.layer_count == model.layer_count else None

    @property
    def discounted(self) -> tuple[int, ...]:
        """The spikes that the stored fit did not use."""
        return self.interpretation.discounted if self.interpretation else ()

    def choices_hold_in(self, model: LayerModel) -> bool:
        """Whether the layers that the user named in the stored fit are the same ground in another model."""
        if self.interpretation is None:
            return True
        stored = self.interpretation.model
        described = (layer for layer, name in enumerate(self.lithologies_in(stored), 1) if name)
        return all(model.has_layer_of(stored, layer) for layer in (*self.aquifers_in(stored), *described))

    def changed(self, **fields: object) -> Self:
        if all(getattr(self, name) == value for name, value in fields.items()):
            return self
        same_fit = all(getattr(self, name) == fields[name] for name in FITTED_FROM if name in fields)
        kept = self.interpretation.with_check(None) if self.interpretation and same_fit else None
        return self.model_copy(update={**fields, "basis": "", "interpretation": kept})

    def aquifers_in(self, model: LayerModel) -> tuple[int, ...]:
        """The one that is judged, then any others."""
        return (self.aquifer.layer, *self.aquifer.others) if self.aquifer and self.aquifer_in(model) else ()

    def lithologies_in(self, model: LayerModel) -> tuple[str, ...]:
        return self.lithologies if len(self.lithologies) == model.layer_count else ("",) * model.layer_count

    def with_aquifers(self, layers: Sequence[int], model: LayerModel) -> Self:
        """The first is the one to judge."""
        return self.changed(aquifer=AquiferChoice(layers[0], model.layer_count, tuple(layers[1:])) if layers else None)

    def naming_aquifer(self, layer: int, is_one: bool, model: LayerModel) -> Self:
        """With a layer among its aquifers, or not. The one that was named first is judged."""
        others = [named for named in self.aquifers_in(model) if named != layer]
        return self.with_aquifers([*others, layer] if is_one else others, model)

    def with_lithology(self, layer: int, name: str, model: LayerModel) -> Self:
        """A blank name brings the suggestion back."""
        names = self.lithologies_in(model)
        return self.changed(lithologies=(*names[: layer - 1], " ".join(name.split()), *names[layer:]))

    def with_reading(self, reading: Reading) -> Self:
        """With one more typed reading at the end."""
        if len(self.measured.readings) >= MAX_READINGS:
            raise InputError(f"A sounding may have up to {MAX_READINGS} readings.")
        return self._with_readings((*self.measured.readings, reading), self.typed + 1)

    def corrected(self, index: int, reading: Reading) -> Self:
        """With another reading in place of the one at this index, from 0. The earlier one is kept."""
        readings = self.measured.readings
        if reading == readings[index]:
            return self
        correction = Correction(index=index, before=readings[index], reading_count=len(readings))
        return self._replacing(index, reading).changed(corrections=(*self.corrections, correction))

    def earlier_readings(self, index: int) -> tuple[Reading, ...]:
        """What the reading at this index was before each of its corrections, oldest first."""
        return tuple(correction.before for correction in self.corrections if correction.index == index)

    @property
    def as_read(self) -> tuple[Reading, ...]:
        """The readings that came from its file, before any was corrected."""
        from_file = self.measured.readings[: len(self.measured.readings) - self.typed]
        return tuple((*self.earlier_readings(index), reading)[0] for index, reading in enumerate(from_file))

    @property
    def correction_to_undo(self) -> Correction | None:
        """The last correction, unless a reading has been typed since."""
        last = self.corrections[-1] if self.corrections else None
        return last if last and last.reading_count >= len(self.measured.readings) else None

    def undone(self) -> Self:
        """Without the last correction or the last typed reading, whichever came later."""
        if last := self.correction_to_undo:
            return self._replacing(last.index, last.before).changed(corrections=self.corrections[:-1])
        return self._with_readings(self.measured.readings[:-1], self.typed - 1) if self.typed else self

    def using(self, index: int, used: bool) -> Self:
        """With the reading at this index, from 0, in the fit or left out of it.

        To ask for a reading that is not left out is to overrule its being discounted as a spike.
        """
        left_out, kept = self.settings.left_out, self.settings.kept
        if not used:
            left_out, kept = left_out | {index}, kept - {index}
        elif index in left_out:
            left_out -= {index}
        else:
            kept |= {index}
        return self.changed(settings=replace(self.settings, left_out=left_out, kept=kept))

    def keeping_spikes(self, keep_spikes: bool) -> Self:
        return self.changed(settings=replace(self.settings, keep_spikes=keep_spikes))

    def joining(self, joined: bool) -> Self:
        return self.changed(settings=replace(self.settings, joined=joined))

    def with_layer_count(self, layer_count: int | None) -> Self:
        return self.changed(settings=replace(self.settings, layer_count=layer_count, model=None))

    def with_model(self, model: LayerModel) -> Self:
        """With a model to judge as it stands. Locks that it does not keep are dropped."""
        locks = tuple(lock for lock in self.settings.locks if lock.kept_by(model))
        return self.changed(settings=replace(self.settings, model=model, locks=locks))

    def freed(self) -> Self:
        """Back to the best fit or, if it is there already, without its locks."""
        locks = self.settings.locks if self.settings.model else ()
        return self.changed(settings=replace(self.settings, model=None, locks=locks))

    def locking(self, quantity: Quantity, layer: int, value: float | None, layer_count: int) -> Self:
        """With a value locked, or freed by None. The count is fixed too, so that the layer stays that layer."""
        locks = [lock for lock in self.settings.locks if (lock.quantity, lock.layer) != (quantity, layer)]
        if value is not None:
            locks.append(Lock(quantity, layer, value))
        return self.changed(settings=replace(self.settings, locks=tuple(locks), layer_count=layer_count, model=None))

    def _replacing(self, index: int, reading: Reading) -> Self:
        readings = self.measured.readings
        return self._with_readings((*readings[:index], reading, *readings[index + 1 :]), self.typed)

    def _with_readings(self, readings: tuple[Reading, ...], typed: int) -> Self:
        left_out = frozenset(index for index in self.settings.left_out if index < len(readings))
        kept = frozenset(index for index in self.settings.kept if index < len(readings))
        settings = replace(self.settings, left_out=left_out, kept=kept)
        return self.changed(measured=replace(self.measured, readings=readings), settings=settings, typed=typed)

    @model_validator(mode="after")
    def _corrections_are_of_readings(self) -> Self:
        if any(correction.index >= len(self.measured.readings) for correction in self.corrections):
            raise ValueError("a correction is of a reading that is not there")
        return self

    @model_validator(mode="after")
    def _aquifer_is_a_layer(self) -> Self:
        if self.aquifer:
            for layer in (self.aquifer.layer, *self.aquifer.others):
                if not 1 <= layer <= self.aquifer.layer_count:
                    raise ValueError(f"there is no layer {layer} to be the aquifer")
        return self
