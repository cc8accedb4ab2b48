"""The areas that stations are grouped in."""

from dataclasses import dataclass
from functools import cached_property

from vescheck.earth.setting import Setting
from vescheck.wording import folded

Scope = tuple[str, ...]
"""A path from the widest level to a narrower one. A scope contains those that it begins."""
SCOPE_LEVELS = ("setting", "state", "lga", "area", "station")


@dataclass(frozen=True)
class Area:
    id: str
    name: str
    setting: Setting | None = None
    state: str | None = None
    lga: str | None = None
    aliases: tuple[str, ...] = ()

    @property
    def setting_name(self) -> str | None:
        return self.setting.name if self.setting else None

    @cached_property
    def scope(self) -> Scope:
        """An unknown level is this area's alone, so nothing is ever pooled across it."""
        levels = (self.setting_name, self.state, self.lga)
        return (*(folded(level) if level else f"?{self.id}" for level in levels), self.id)

    def scope_name(self, depth: int) -> str:
        """What the first `depth` levels of its scope are called."""
        return (self.setting_name or "", f"{self.state} State", f"{self.lga} LGA", self.name)[depth - 1]


def bare_name(name: str | None, suffix: str) -> str | None:
    """`Rivers State` and `Rivers` are one state, and likewise for an LGA."""
    words = (name or "").split()
    return " ".join(words[:-1] if words and words[-1].casefold() == suffix else words) or None
