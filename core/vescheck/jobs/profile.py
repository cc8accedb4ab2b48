"""The ground under a point: its fitted layers, with what the user has said of them and suggestions for the rest."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from vescheck.earth.layers import LayerModel, LayerRanges
from vescheck.earth.limits import LAYER_RESISTIVITY_OHM_M
from vescheck.earth.lithology import TOPSOIL, Lithology, described_as, lithologies_of
from vescheck.earth.setting import Setting, terrain_of
from vescheck.errors import InputError
from vescheck.jobs.soundings import JobSounding, SavedInterpretation
from vescheck.parsing.typed import parse_depth
from vescheck.rules.curves import curve_type
from vescheck.soundings.aquifer import Cover, cover
from vescheck.soundings.suggestions import Suggestion, depth_to_bedrock_m, suggest_aquifer, suggest_lithologies
from vescheck.wording import measured

_OUR_NAMES = frozenset(lithologies_of(None)) - {TOPSOIL}
_ALIKE = (1, 1.7, 1 / 1.7, 3, 1 / 3)
"""Materials overlap, so a name is not questioned if it would be suggested at one of these times the resistivity."""


@dataclass(frozen=True, slots=True)
class ProfileLayer:
    number: int
    resistivity_ohm_m: float
    top_m: float
    base_m: float | None
    """None for the last layer, whose base the sounding does not find."""
    ranges: LayerRanges
    lithology: Lithology | None
    lithology_is_suggested: bool
    lithology_is_unlikely: bool
    """It is one of the product's own names, and not one that this ground and anything like this resistivity get."""
    is_aquifer: bool
    doubts: tuple[str, ...]
    """What must be read beside a verdict on it."""

    @property
    def thickness_m(self) -> float | None:
        return None if self.base_m is None else self.base_m - self.top_m

    def overlap_m(self, top_m: float, base_m: float) -> float:
        """How much of it lies between two depths. If none does, the gap to it, as a negative length."""
        return min(base_m, self.base_m or base_m) - max(top_m, self.top_m)


@dataclass(frozen=True, slots=True)
class Profile:
    model: LayerModel
    layers: tuple[ProfileLayer, ...]
    rms_percent: float
    depth_reached_m: float
    aquifer: ProfileLayer | None
    """The one that is judged: the user's choice or, until there is one, the suggestion."""
    aquifer_is_suggested: bool
    suggestion: Suggestion
    is_over_bedrock: bool
    """The ground is crystalline."""
    water_level_m: float | None

    @property
    def curve_type(self) -> str | None:
        return curve_type(self.model.resistivities_ohm_m)

    @property
    def aquifers(self) -> list[ProfileLayer]:
        """From the top down."""
        return [layer for layer in self.layers if layer.is_aquifer]

    @property
    def has_suggestions(self) -> bool:
        return self.aquifer_is_suggested or any(layer.lithology_is_suggested for layer in self.layers)

    @property
    def overburden_m(self) -> float | None:
        """The depth to bedrock over crystalline rock, and elsewhere the thickness of the aquifer's cover."""
        if self.is_over_bedrock:
            return depth_to_bedrock_m(self.model)
        return self.aquifer.top_m if self.aquifer else None

    @property
    def cover(self) -> Cover | None:
        """The layers above the aquifer, with their conductance S and the protection that they give."""
        return cover(self.model, self.aquifer.number) if self.aquifer else None

    @property
    def transverse_resistance_ohm_m2(self) -> float | None:
        """The aquifer's T: its thickness times its resistivity."""
        thickness_m = self.aquifer.thickness_m if self.aquifer else None
        return thickness_m * self.aquifer.resistivity_ohm_m if self.aquifer and thickness_m else None

    def unlikely_choices(self) -> Iterator[str]:
        """What has been said of the layers and does not suit them, as after a change of model or of place."""
        bedrock_m = self.overburden_m if self.is_over_bedrock else None
        for layer in self.layers:
            if layer.lithology_is_unlikely:
                yield (
                    f"Layer {layer.number} is called {layer.lithology}, which does not suit its "
                    f"{measured(layer.resistivity_ohm_m)} Ω·m in this ground."
                )
            if layer.is_aquifer and layer.base_m is None and bedrock_m is not None:
                yield f"Layer {layer.number} is taken as an aquifer, but it is the bedrock."

    def base_seen_m(self, layer: ProfileLayer) -> float:
        """The layer's base, or the depth that the readings reach if that is less. Never above its top."""
        return max(layer.top_m, min(layer.base_m or self.depth_reached_m, self.depth_reached_m))


def _is_unlikely(name: str, model: LayerModel, layer: int, setting: Setting | None) -> bool:
    if terrain_of(setting) is None or Lithology(name) not in _OUR_NAMES:
        return False
    resistivity = model.resistivities_ohm_m[layer - 1]
    alike = (resistivity * factor for factor in _ALIKE if LAYER_RESISTIVITY_OHM_M.holds(resistivity * factor))
    return all(
        suggest_lithologies(model.with_resistivity(layer, value), setting)[layer - 1] != Lithology(name)
        for value in alike
    )


def profile_of(sounding: JobSounding, found: SavedInterpretation, setting: Setting | None) -> Profile:
    model = found.model
    suggestion = suggest_aquifer(model, found.depth_reached_m, setting)
    chosen = sounding.aquifers_in(model)
    aquifers = chosen or ((suggestion.layer,) if suggestion.layer else ())
    named, suggested = sounding.lithologies_in(model), suggest_lithologies(model, setting)
    layers = tuple(
        ProfileLayer(
            number=index + 1,
            resistivity_ohm_m=model.resistivities_ohm_m[index],
            top_m=model.depths_to_top_m[index],
            base_m=base_m,
            ranges=found.ranges[index],
            lithology=described_as(named[index]) or suggested[index],
            lithology_is_suggested=not named[index] and suggested[index] is not None,
            lithology_is_unlikely=_is_unlikely(named[index], model, index + 1, setting),
            is_aquifer=index + 1 in aquifers,
            doubts=found.doubts[index],
        )
        for index, base_m in enumerate((*model.depths_to_base_m, None))
    )
    water_level_m = None
    with suppress(InputError):
        water_level_m = parse_depth(sounding.water_level, "water level")
    return Profile(
        model=model,
        layers=layers,
        rms_percent=found.rms_percent,
        depth_reached_m=found.depth_reached_m,
        aquifer=layers[aquifers[0] - 1] if aquifers else None,
        aquifer_is_suggested=bool(aquifers) and not chosen,
        suggestion=suggestion,
        is_over_bedrock=terrain_of(setting) == "crystalline",
        water_level_m=water_level_m,
    )
