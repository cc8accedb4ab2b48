"""The user's settings: one section for each subject, which that subject's module gives meaning to."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from vescheck.app.stored import StoredJson
from vescheck.errors import StorageError

FILE_NAME = "settings.json"
FORMAT = 1


class Settings:
    def __init__(self, home: Path) -> None:
        self._file = StoredJson(home / FILE_NAME, FORMAT)

    def get(self, section: str) -> dict[str, Any]:
        """Raises `StorageError` if the settings cannot be read."""
        return _section(self._file.read(), section)

    def preferences(self, section: str) -> dict[str, Any]:
        """Like `get`, for choices that only affect how things look. Damaged settings give the defaults."""
        try:
            return self.get(section)
        except StorageError:
            return {}

    def update(self, section: str, fields: Mapping[str, Any]) -> None:
        """Other fields and sections, known to this version or not, are kept."""
        with self._file.editing() as settings:
            settings[section] = {**_section(settings, section), **fields}


def _section(settings: Mapping[str, Any], name: str) -> dict[str, Any]:
    fields = settings.get(name)
    return fields if isinstance(fields, dict) else {}
