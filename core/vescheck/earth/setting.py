"""Geological settings: kinds of ground whose resistivities can be compared with one another."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from vescheck.wording import folded, words

Family = Literal["loose sediments", "sedimentary rock", "crystalline"]
Terrain = Literal["coastal sediments", "loose sediments", "sedimentary rock", "crystalline"]
"""What a setting's lithology classes, aquifer rule, advice and hazards go by."""

COASTAL_FLOOR_OHM_M = 60.0
"""Near the sea, a layer below this may be clay or hold brackish water."""
SALT_OHM_M = 10.0
"""A layer below this may hold salt water near the sea, and is seldom a fresh-water aquifer anywhere."""
_FILLERS = frozenset({"the", "sediments", "sediment", "sedimentary", "deposits", "region", "area", "terrain"})
_ELSEWHERE = frozenset(
    {"not", "non", "outside", "near", "over", "overlying", "above", "on", "transition", "boundary", "contact"}
)
"""Beside one of these, a setting's name is not that of the ground itself."""
_OF_THE_COAST = frozenset({"coast", "coastal", "delta", "deltaic", "tidal", "marine", "estuarine", "beach", "mangrove"})


@dataclass(frozen=True, slots=True)
class Setting:
    id: str
    name: str
    family: Family | None = None
    """None for an office's own setting that nobody has described yet."""
    other_names: tuple[str, ...] = ()
    coastal: bool = False
    """Whether salt water can reach its aquifers."""

    def __str__(self) -> str:
        return self.name

    @property
    def floor_ohm_m(self) -> float | None:
        """No reading below this is normal or typical here."""
        return COASTAL_FLOOR_OHM_M if self.coastal else None

    @property
    def terrain(self) -> Terrain | None:
        return "coastal sediments" if self.coastal else self.family


NIGER_DELTA = Setting(
    "niger-delta",
    "Niger Delta sediments",
    "loose sediments",
    ("Niger Delta", "Niger Delta Basin", "Benin Formation", "Coastal Plain Sands", "Deltaic plain sands"),
    coastal=True,
)
BASEMENT = Setting(
    "basement",
    "Basement Complex",
    "crystalline",
    ("Basement", "Precambrian basement", "Precambrian Basement Complex", "Crystalline basement", "Younger Granites"),
)
BUILT_IN = (
    NIGER_DELTA,
    Setting(
        "dahomey", "Dahomey Basin coastal sediments", "loose sediments", ("Dahomey Basin", "Benin Basin"), coastal=True
    ),
    Setting("chad", "Chad Basin sediments", "loose sediments", ("Chad Formation",)),
    Setting("alluvium", "River alluvium", "loose sediments", ("Alluvium",)),
    Setting(
        "southern-tertiary",
        "Southern Tertiary sediments",
        "sedimentary rock",
        ("Ameki", "Ameki Formation", "Nanka", "Nanka Sands", "Ogwashi-Asaba", "Ogwashi-Asaba Formation", "Imo Shale"),
    ),
    Setting(
        "southern-cretaceous",
        "Southern Cretaceous sediments",
        "sedimentary rock",
        ("Lower Benue Trough", "Anambra Basin", "Ajali Sandstone"),
    ),
    Setting("upper-benue", "Upper Benue sediments", "sedimentary rock", ("Upper Benue Trough",)),
    Setting("nupe", "Nupe Basin sediments", "sedimentary rock", ("Bida Basin", "Middle Niger Basin")),
    Setting("sokoto", "Sokoto Basin sediments", "sedimentary rock"),
    BASEMENT,
    Setting("volcanic", "Volcanic rocks", "crystalline", ("Volcanics",)),
)
"""The kinds of ground on the national map. Their other names are from general knowledge, not from the map."""


def setting_key(name: str) -> str:
    """The same for `Niger Delta`, `the Niger-Delta region` and `NIGER DELTA SEDIMENTS`."""
    return "".join(word for word in words(name) if word not in _FILLERS) or folded(name)


def setting_named(name: str, settings: Iterable[Setting] = BUILT_IN) -> Setting | None:
    """The first of the settings that has this name, another name or this id."""
    key = setting_key(name)
    for setting in settings:
        if name == setting.id or key in map(setting_key, (setting.name, *setting.other_names)):
            return setting
    return None


def setting_meant(text: str, settings: Iterable[Setting] = BUILT_IN) -> Setting | None:
    """For text that is known to describe the ground: the setting of that name, or else the one that it mentions."""
    return setting_named(text, settings) or _setting_mentioned(text)


def _setting_mentioned(text: str) -> Setting | None:
    """The only built-in setting whose name is in the text, as in `Eastern Niger Delta`."""
    said, phrase = set(words(text)), _phrase(text)
    found = [one for one in BUILT_IN if any(_phrase(name) in phrase for name in (one.name, *one.other_names))]
    if len(found) != 1 or said & _ELSEWHERE:
        return None
    # Coastal alluvium is not river alluvium, which has no floor.
    return found[0] if found[0].coastal or not said & _OF_THE_COAST else None


def _phrase(text: str) -> str:
    """Its words in the singular, with a space each side of each."""
    return f" {' '.join(word.removesuffix('s') for word in words(text) if word not in _FILLERS)} "


def own_setting_id(name: str) -> str:
    """The id of an office's own setting, which is the same on every computer that uses its name."""
    return f"own:{setting_key(name)}"


def terrain_of(setting: Setting | None) -> Terrain | None:
    return setting.terrain if setting else None
