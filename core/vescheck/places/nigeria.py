"""The gazetteer and the base map that ship with the program. Nothing is read until it is used."""

from vescheck.disk import MEGABYTE, read_capped
from vescheck.errors import StorageError
from vescheck.paths import shipped
from vescheck.places.base_map import BaseMap
from vescheck.places.gazetteer import Gazetteer


def _read(file_name: str) -> str:
    return read_capped(shipped("resources", "places", file_name), 10 * MEGABYTE, StorageError).decode()


GAZETTEER = Gazetteer(_read)
BASE_MAP = BaseMap(_read)
