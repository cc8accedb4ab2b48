"""Where a text names a geological setting, by any of its names: `basement`, `alluvium`, `the Benin Formation`."""

from collections.abc import Iterator

from vescheck.earth.setting import setting_key
from vescheck.language.mentions import WHOLE, Mention
from vescheck.language.vocabulary import tokens
from vescheck.reference.model import Reference

_LONGEST_NAME = 6


class GroundFinder:
    """Build one for a reference and keep it. A name that is also a town's, such as Nanka, is left for the town."""

    def __init__(self, reference: Reference) -> None:
        self._gazetteer = reference.gazetteer
        self._settings = {
            setting_key(name): setting
            for setting in reversed(list(reference.settings))
            for name in (setting.name, *setting.other_names)
        }

    def find(self, text: str) -> Iterator[Mention]:
        words, reached = tokens(text), 0
        for at, first in enumerate(words):
            if first.start < reached or first.word == "the":
                continue
            for last in reversed(words[at : at + _LONGEST_NAME]):
                typed = text[first.start : last.end]
                setting = self._settings.get(setting_key(typed))
                if setting and last.word != "the" and self._can_be_ground(typed):
                    yield Mention(first.start, last.end, (setting,), WHOLE)
                    reached = last.end
                    break

    def _can_be_ground(self, typed: str) -> bool:
        is_one_phrase = not any(mark in typed for mark in ",.;?!")
        return is_one_phrase and not self._gazetteer.named(typed) and not self._gazetteer.state_named(typed)
