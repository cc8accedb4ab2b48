"""The inbox on disk: a folder for each document, so that the work on one costs the same however many wait."""

import hashlib
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from vescheck.app.inbox.items import Item, KeptExtract
from vescheck.app.stored import StoredJson
from vescheck.disk import write_atomically
from vescheck.errors import DamagedFile, StorageError
from vescheck.files.read_stations import Extract
from vescheck.wording import natural_key

FORMAT = 1
M = TypeVar("M", bound=BaseModel)


class InboxStore:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def items(self) -> list[Item]:
        return sorted(self._each_item(), key=lambda item: (natural_key(item.name), item.id))

    def item(self, item_id: str) -> Item:
        """Raises `StorageError` if it has gone, or is damaged."""
        return self._read(Item, item_id, "item")

    def new_item(self, path: Path, name: str) -> Item:
        """The same file, unchanged, is the same item. One that could not be read gets another try."""
        stamp = ""
        with suppress(OSError):
            stamp = f"{path.stat().st_size} {path.stat().st_mtime_ns}"
        origin = str(path.absolute())
        item_id = hashlib.sha256(f"{origin} {stamp}".encode(errors="replace")).hexdigest()[:16]
        with suppress(StorageError):
            if (known := self.item(item_id)).state not in ("unreadable", "being read"):
                return known
        return self.put(Item(id=item_id, name=name.encode(errors="replace").decode(), origin=origin))

    def put(self, item: Item) -> Item:
        self._write(item, item.id, "item")
        return item

    def change(self, item: Item, **changes: object) -> Item:
        """Only these fields, so that slow work on a document never undoes an edit made meanwhile."""
        self.item(item.id)
        with self._file(item.id, "item").editing() as fields:
            fields.update(changes)
        return self.item(item.id)

    def extract(self, item: Item) -> Extract:
        return self._read(KeptExtract, item.id, "tables").extract

    def put_extract(self, item: Item, extract: Extract) -> None:
        self._write(KeptExtract.of(extract), item.id, "tables")

    def document(self, item: Item) -> Path:
        """The copy, which outlasts the stick that the original came on."""
        return self._folder / item.id / f"document{item.suffix}"

    def put_document(self, item: Item, data: bytes) -> None:
        write_atomically(self.document(item), data)

    def remove(self, item: Item) -> None:
        shutil.rmtree(self._folder / item.id, ignore_errors=True)

    def _each_item(self) -> Iterator[Item]:
        for file in self._folder.glob("*/item.json"):
            try:
                yield self.item(file.parent.name)
            except StorageError as error:
                yield Item(
                    id=file.parent.name, name="A damaged entry", origin="", state="unreadable", detail=str(error)
                )

    def _file(self, item_id: str, name: str) -> StoredJson:
        return StoredJson(self._folder / item_id / f"{name}.json", FORMAT)

    def _read(self, model: type[M], item_id: str, name: str) -> M:
        file = self._file(item_id, name)
        if not (fields := file.read()):
            raise StorageError("That document is no longer in the inbox.")
        try:
            return model.model_validate(fields)
        except ValidationError as error:
            raise DamagedFile(file.path) from error

    def _write(self, value: BaseModel, item_id: str, name: str) -> None:
        with self._file(item_id, name).editing() as fields:
            fields.update(value.model_dump(mode="json"))
