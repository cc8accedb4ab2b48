"""A sounding in a job: its readings, the user's choices about them, and the interpretation that they lead to."""

from dataclasses import replace
from typing import Annotated, NamedTuple, Self

from pydantic import Field, model_validator

from vescheck.earth.layers import LayerModel, LayerRanges, Quantity
from vescheck.earth.limits import MAX_READINGS
from vescheck.errors import InputError
from vescheck.jobs.checks import SavedCheck
from vescheck.jobs.fields import Positive, Saved, Text
from vescheck.soundings.model import InversionSettings, Lock
from vescheck.soundings.sounding import Reading, Sounding


class AquiferChoice(NamedTuple):
    layer: int
    layer_count: int
    """How many layers the model had when the user chose."""


class SavedInterpretation(Saved):
    """What a report needs of an interpretation, so that writing one inverts nothing."""

    model: LayerModel
    ranges: tuple[LayerRanges, ...]
    rms_percent: Annotated[float, Field(ge=0)]
    depth_reached_m: Positive
    doubts: tuple[Text, ...] = ()
    """What must be read beside a verdict on the aquifer."""
    check: SavedCheck | None = None
    """The verdict on the aquifer, once that and the place are known."""

    @model_validator(mode="after")
    def _ranges_match_the_layers(self) -> Self:
        if len(self.ranges) != self.model.layer_count:
            raise ValueError("every layer needs its ranges")
        return self


class JobSounding(Saved):
    """The methods that change it return a copy without the interpretation, which no longer follows from it."""

    id: str = ""
    measured: Sounding
    settings: InversionSettings = InversionSettings()
    typed: Annotated[int, Field(ge=0)] = 0
    """How many of the last readings were typed in. Only those can be taken back."""
    aquifer: AquiferChoice | None = None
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
    """None until one has been worked out from the sounding as it now is."""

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

    def changed(self, **fields: object) -> Self:
        if all(getattr(self, name) == value for name, value in fields.items()):
            return self
        return self.model_copy(update={**fields, "basis": "", "interpretation": None})

    def with_reading(self, reading: Reading) -> Self:
        """With one more typed reading at the end."""
        if len(self.measured.readings) >= MAX_READINGS:
            raise InputError(f"A sounding may have up to {MAX_READINGS} readings.")
        return self._with_readings((*self.measured.readings, reading), self.typed + 1)

    def without_last_typed(self) -> Self:
        return self._with_readings(self.measured.readings[:-1], self.typed - 1) if self.typed else self

    def using(self, index: int, used: bool) -> Self:
        """With the reading at this index, from 0, in the fit or left out of it."""
        left_out = self.settings.left_out - {index} if used else self.settings.left_out | {index}
        return self.changed(settings=replace(self.settings, left_out=left_out))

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

    def _with_readings(self, readings: tuple[Reading, ...], typed: int) -> Self:
        left_out = frozenset(index for index in self.settings.left_out if index < len(readings))
        settings = replace(self.settings, left_out=left_out)
        return self.changed(measured=replace(self.measured, readings=readings), settings=settings, typed=typed)

    @model_validator(mode="after")
    def _aquifer_is_a_layer(self) -> Self:
        if self.aquifer and not 1 <= self.aquifer.layer <= self.aquifer.layer_count:
            raise ValueError(f"there is no layer {self.aquifer.layer} to be the aquifer")
        return self
