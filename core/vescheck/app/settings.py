"""The user's settings: one section for each subject, which that subject's module gives meaning to."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from vescheck.app.stored import StoredJson

FORMAT = 1


class Settings:
    def __init__(self, home: Path) -> None:
        self._file = StoredJson(home / "settings.json", FORMAT)

    def get(self, section: str) -> dict[str, Any]:
        fields = self._file.read().get(section)
        return fields if isinstance(fields, dict) else {}

    def update(self, section: str, fields: Mapping[str, Any]) -> None:
        """Other fields and sections, known to this version or not, are kept."""
        with self._file.editing() as settings:
            settings[section] = {**settings.get(section, {}), **fields}
