"""Reading every document that matches a filter, a page at a time, with nothing left out unnoticed."""

import json
from collections.abc import Callable, Iterator
from typing import Any

from vescheck.disk import MEGABYTE
from vescheck.sync.errors import SyncError, TooLarge
from vescheck.sync.query_services import QueryService
from vescheck.wording import number

Row = dict[str, Any]

MOST_DOCUMENTS = 50_000
MOST_BYTES = 100 * MEGABYTE
_LONGEST_ID = 256


def counted(service: QueryService, condition: str) -> int:
    """How many documents match. More than `MOST_DOCUMENTS` is refused before any is fetched."""
    value = service.query(f'{{"n": count(*[{condition}])}}').value
    if isinstance(value, list) and len(value) == 1:
        value = value[0]
    total = value.get("n") if isinstance(value, dict) else None
    if type(total) is not int or total < 0:
        raise SyncError(f"The documents could not be counted: {service.name} gave no number.")
    if total > MOST_DOCUMENTS:
        raise _too_many(service)
    return total


def pages(
    service: QueryService,
    condition: str,
    projection: str = "",
    *,
    size: int | None = None,
    is_whole: Callable[[Row], bool] = lambda row: True,
    mend: Callable[[Row, str], Row] | None = None,
) -> Iterator[list[Row]]:
    """Keyset pages in `_id` order, until an empty one: a short page may only mean that rows were withheld.

    A page that is cut, too large or holds a row that is not whole is asked for again at half the size.
    A row that fails even alone is handed to `mend`, with the reason.
    """
    largest = size = size or service.page_size
    last, total_bytes = "", 0
    seen: set[str] = set()
    while True:
        # Double quotes only, and no parameters: `groq_query` takes nothing else.
        groq = f"*[{condition} && _id > {json.dumps(last)}] | order(_id asc) [0...{size}]{projection}"
        try:
            result = service.query(groq)
        except TooLarge:
            if size == 1:
                raise
            size //= 2
            continue
        rows = _rows(service, result.value)
        if fault := result.cut or ("" if all(map(is_whole, rows)) else "a list in it is cropped or incomplete"):
            if size > 1:
                size //= 2
                continue
            if not mend or len(rows) != 1:
                raise SyncError(f"Even one document at a time, {service.name} left something out: {fault}.")
            rows = [mend(rows[0], fault)]
        if not rows:
            return
        ids = {row["_id"] for row in rows}
        if len(ids) < len(rows) or ids & seen:
            raise SyncError(f"The pages cannot be trusted: {service.name} sent the same document twice.")
        seen |= ids
        total_bytes += len(json.dumps(rows))
        if len(seen) > MOST_DOCUMENTS or total_bytes > MOST_BYTES:
            raise _too_many(service)
        yield rows
        last, size = rows[-1]["_id"], min(size + 1, largest)


def _rows(service: QueryService, value: Any) -> list[Row]:
    rows = [] if value is None else value
    if not isinstance(rows, list) or not all(map(_has_id, rows)):
        raise SyncError(f"The pages cannot be trusted: {service.name} sent something other than documents.")
    return rows


def _has_id(row: object) -> bool:
    return isinstance(row, dict) and isinstance(row.get("_id"), str) and 0 < len(row["_id"]) <= _LONGEST_ID


def _too_many(service: QueryService) -> SyncError:
    return SyncError(
        f"There is more in {service.name} than the limit of {number(MOST_DOCUMENTS)} documents "
        f"or {MOST_BYTES / MEGABYTE:g} MB."
    )
