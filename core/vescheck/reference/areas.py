"""The areas that stations are grouped in."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from vescheck.earth.position import Position
from vescheck.earth.setting import Setting
from vescheck.wording import folded

Scope = tuple[str, ...]
"""A path from the widest level to a narrower one. A scope contains those that it begins."""
SCOPE_LEVELS = ("setting", "state", "lga", "area", "station")
ExtentKind = Literal["town", "lga", "site", "region"]
"""How much ground a survey speaks for. A site is too small, and a region too wide, to be anyone's local evidence."""


@dataclass(frozen=True)
class Area:
    id: str
    name: str
    setting: Setting | None = None
    state: str | None = None
    lga: str | None = None
    aliases: tuple[str, ...] = ()
    extent: ExtentKind | None = None
    """None where it is not stated. The area is then the town or the LGA of its name, if there is one."""
    centre: Position | None = None
    """Roughly where it is: the centre of its town or LGA, not a position that its source gives."""

    def is_called(self, name: str) -> bool:
        return folded(name) in map(folded, (self.name, *self.aliases))

    @property
    def setting_name(self) -> str | None:
        return self.setting.name if self.setting else None

    @property
    def only_regional(self) -> bool:
        return self.extent in ("site", "region")

    @cached_property
    def scope(self) -> Scope:
        """An unknown level is this area's alone, so nothing is ever pooled across it."""
        levels = (self.setting.id if self.setting else "", folded(self.state or ""), folded(self.lga or ""))
        return (*(level or f"?{self.id}" for level in levels), self.id)


def bare_name(name: str | None, suffix: str) -> str | None:
    """`Rivers State` and `Rivers` are one state, and likewise for an LGA."""
    words = (name or "").split()
    return " ".join(words[:-1] if words and words[-1].casefold() == suffix else words) or None
