"""An area as a person describes it, placed on the map, and any setting of the office's own that it brings."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from statistics import median
from typing import Self, get_args

from rapidfuzz import fuzz

from vescheck.app.library import Library, Where
from vescheck.app.office.forms import checked, required
from vescheck.app.records import Draft
from vescheck.earth.position import Position, degrees_text
from vescheck.earth.setting import BUILT_IN, Setting, Terrain, own_setting_id, setting_key, setting_meant, setting_named
from vescheck.errors import InputError
from vescheck.places.model import Lga, Town, lga_of, state_title
from vescheck.reference.areas import Area, bare_name
from vescheck.reference.extents import place_of
from vescheck.reference.fields import Coordinates
from vescheck.reference.model import Reference
from vescheck.reference.records import AreaBody, SettingBody
from vescheck.rules.policy import ONE_GROUND_PERCENT
from vescheck.wording import folded, listing, quoted

UNKNOWN_SETTING = "Not known"
NEEDS_SETTING = "Give the geological setting"
TERRAINS: tuple[Terrain, ...] = get_args(Terrain)
_LIKE_A_SETTING = 80


@dataclass(frozen=True)
class AreaForm:
    name: str = ""
    setting: str = ""
    state: str = ""
    lga: str = ""
    aliases: str = ""
    family: str = ""
    """One of `TERRAINS`, for a setting of the office's own."""
    extent: str = ""

    @classmethod
    def of(cls, area: Area) -> Self:
        own = area.setting if area.setting not in BUILT_IN else None
        return cls(
            area.name,
            area.setting_name or UNKNOWN_SETTING,
            area.state or "",
            area.lga or "",
            "; ".join(area.aliases),
            (own.terrain or "") if own else "",
            area.extent or "",
        )

    def known_setting(self, reference: Reference) -> Setting | None:
        """With a family, the setting is the office's own unless it has just the name of another."""
        find = setting_named if self.family else setting_meant
        return find(self.setting, reference.settings) if folded(self.setting) else None

    def body(self, reference: Reference, centre: Position | None = None) -> AreaBody:
        name = required(self.name, "Name the area.")
        if not folded(self.setting):
            known = listing(map(quoted, (*map(str, reference.settings), UNKNOWN_SETTING)), "or", most=20)
            raise InputError(f"{NEEDS_SETTING} of {quoted(name)}: {known}, or name another.")
        setting = self.known_setting(reference)
        is_unknown = folded(self.setting) in (folded(UNKNOWN_SETTING), "unknown")
        return checked(
            AreaBody,
            name=name,
            setting=None if is_unknown else setting.name if setting else self.setting,
            state=self.state,
            lga=self.lga,
            aliases=[alias.strip() for alias in self.aliases.split(";") if alias.strip()],
            extent=self.extent,
            centre=centre and Coordinates(latitude=degrees_text(centre[0]), longitude=degrees_text(centre[1])),
        )


def placed(reference: Reference, form: AreaForm, positions: Sequence[Position]) -> tuple[AreaForm, list[str]]:
    """A new area with its blank state, LGA and setting taken from the map, and what should be said of that."""
    middle = Position(*map(median, zip(*positions, strict=True))) if positions else None
    setting = form.known_setting(reference)
    is_own = bool(folded(form.setting)) and setting not in BUILT_IN
    stated = Area("", form.name, setting, bare_name(form.state, "state"), bare_name(form.lga, "lga"))
    # Ground of the office's own may be abroad, where a name alone must not place it in Nigeria.
    can_be_named = form.extent not in ("site", "region") and (not is_own or middle or stated.state)
    place = place_of(stated, middle, reference.gazetteer) if can_be_named else None
    lga = lga_of(place) if place else reference.gazetteer.lga_at(middle) if middle else None
    if lga is None or (stated.state and reference.gazetteer.state_named(stated.state) != lga.state):
        return form, list(_unplaced(form, middle))
    notes = [_placed_in_words(form.name, place, lga)]
    main = lga.ground[0]
    if not folded(form.setting) and main.percent >= ONE_GROUND_PERCENT:
        form = replace(form, setting=main.setting.name)
        notes.append(f"Its setting, {main.setting}, is taken from the national geological map.")
    elif setting in BUILT_IN and all(share.setting != setting for share in lga.ground):
        notes.append(f"The national geological map shows {main.setting} there, not {setting}. Check the setting.")
    return replace(form, state=form.state or lga.state, lga=form.lga or lga.name), notes


def position_of(library: Library, area: AreaForm | str) -> Position | None:
    """Roughly where an area is, given as a form or by its id, so that a table's zone can be offered."""
    if isinstance(area, str):
        return library.reference.extents[area].centre if area in library.reference.areas else None
    for name in (area.name, area.lga):
        with suppress(InputError):
            place = library.places.find(", ".join(filter(None, [name, area.state])), "area")
            return library.locality(Where(place)).position
    return library.reference.gazetteer.states.get(library.reference.gazetteer.state_named(area.state) or "")


def draft_setting(reference: Reference, draft: Draft, form: AreaForm) -> Iterator[str]:
    """Drafts the setting if it is the office's own and its family is given, and says what should be known of it."""
    name = " ".join(form.setting.split())
    if not folded(name) or folded(name) in (folded(UNKNOWN_SETTING), "unknown"):
        return
    known, meant = form.known_setting(reference), setting_meant(name, reference.settings)
    is_fixed = meant in BUILT_IN and meant and (known or meant.coastal)
    if meant and is_fixed and form.family and form.family != meant.terrain:
        raise InputError(f"{meant} is built in, so its family cannot be changed. Name a setting of your own.")
    if known in BUILT_IN:
        if setting_named(name) is None:
            yield f"The setting {quoted(name)} is taken to be {known}."
        return
    if known is None:
        yield from _near_misses(name, reference.settings)
    if form.family:
        coastal = form.family == "coastal sediments"
        family = "loose sediments" if coastal else form.family
        other_names = list(known.other_names) if known else []
        body = checked(SettingBody, name=str(known or name), family=family, coastal=coastal, other_names=other_names)
        draft.put(body, known.id if known else own_setting_id(name))


def _near_misses(name: str, settings: Sequence[Setting]) -> Iterator[str]:
    """A slip in a setting's name would silently cut an area off from its neighbours."""
    for known in settings:
        if fuzz.partial_ratio(setting_key(name), setting_key(known.name)) >= _LIKE_A_SETTING:
            yield f"The setting {quoted(name)} is new. It is not {quoted(known.name)}, and is never pooled with it."


def _placed_in_words(name: str, place: Town | Lga | None, lga: Lga) -> str:
    where = f"{lga.title}, {state_title(lga.state)}"
    if isinstance(place, Town):
        return f"{name} is taken to be the town of {place.name}, in {where}."
    return f"{name} is taken to be {where}." if place else f"By its stations' positions, {name} is near {where}."


def _unplaced(form: AreaForm, middle: Position | None) -> Iterator[str]:
    if middle is None and form.extent not in ("site", "region"):
        yield (
            f"{form.name} is not one town or LGA that the gazetteer knows, and has no positions. It is local evidence "
            "only when it is asked about by name. Adding its state or LGA may place it."
        )


def known_area(reference: Reference, form: AreaForm) -> AreaForm | str:
    """A bare name gives the id of an area in the library, if it is the whole name of just one."""
    named = [area for area in reference.areas.values() if area.is_called(form.name)]
    if len(named) != 1:
        return form
    is_bare = form == AreaForm(form.name)
    return named[0].id if is_bare else replace(form, setting=form.setting or named[0].setting_name or "")
