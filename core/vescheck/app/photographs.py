"""A job's photographs. Each is a file named by its hash; the job holds only that name, a caption and a point."""

import warnings
from collections.abc import Mapping
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageOps

from vescheck.app.backups.archive import PHOTOGRAPHS
from vescheck.disk import MEGABYTE, digest_of, read_capped, write_atomically
from vescheck.errors import InputError, StorageError
from vescheck.jobs.model import Job
from vescheck.jobs.report_choices import MAX_CAPTION, MAX_PHOTOGRAPHS, Photograph
from vescheck.jobs.store import JobStore
from vescheck.reports.paper import Bitmap
from vescheck.wording import number

SUFFIXES = (".jpg", ".jpeg", ".png")
MAX_BYTES, MAX_MEGAPIXELS = 40 * MEGABYTE, 110
LONGEST_SIDE = 1600
LIMITS = (
    f"Up to {MAX_PHOTOGRAPHS} JPEG or PNG pictures of {MAX_BYTES // MEGABYTE} MB each. "
    f"A copy is kept at {LONGEST_SIDE} pixels, without its position or camera details."
)
_MOST_KEPT_BYTES = 400_000
"""So that a job with every photograph that it may have still fits a job file."""
_QUALITY, _SHRINKING = 82, 0.85
_UNREADABLE = (OSError, ValueError, SyntaxError, EOFError)


class Photographs:
    def __init__(self, home: Path, store: JobStore) -> None:
        self._folder, self._store = home / PHOTOGRAPHS, store

    def add(self, job_id: str, path: Path, point_id: str = "", caption: str = "") -> str:
        """Returns its id. Adding one that the job has only mends its file."""
        data = _prepared(read_capped(path, MAX_BYTES), path.name)
        photograph_id = digest_of(data)
        with self._store.editing(job_id) as editor:
            job: Job = editor.tree.job()
            is_new = photograph_id not in job.shown_photographs
            if is_new and len(job.shown_photographs) >= MAX_PHOTOGRAPHS:
                raise InputError(f"{path.name} was not added: a job holds at most {MAX_PHOTOGRAPHS} photographs.")
            write_atomically(self._path(photograph_id), data)
            if is_new:
                place = max((one.place + 1 for one in job.photographs.values()), default=0)
                added = Photograph(place=place, caption=_parse_caption(caption), point=point_id)
                editor.edit(job_id, {f"photographs.{photograph_id}": added})
        return photograph_id

    def describe(
        self, job_id: str, photograph_id: str, *, caption: str | None = None, point_id: str | None = None
    ) -> None:
        """Change whichever is given."""
        with self._store.editing(job_id) as editor:
            stored = editor.tree.own(job_id).photographs.get(photograph_id)
            if stored is None:
                raise InputError("That photograph has been removed from the job.")
            changes = {} if caption is None else {"caption": _parse_caption(caption)}
            changes |= {} if point_id is None else {"point": point_id}
            editor.edit(job_id, {f"photographs.{photograph_id}": stored.model_dump() | changes})

    def remove(self, job_id: str, photograph_id: str) -> None:
        """Its file stays, since another job or an automatic backup may name it."""
        self._store.edit(job_id, {f"photographs.{photograph_id}": None})

    def picture(self, photograph_id: str) -> Bitmap | None:
        """None if its file is missing or damaged."""
        try:
            return _whole(photograph_id, read_capped(self._path(photograph_id), _MOST_KEPT_BYTES, StorageError))
        except StorageError:
            return None

    def pictures(self, job: Job) -> dict[str, Bitmap]:
        """Those that can be read, by their ids."""
        return {one: picture for one in job.photographs if (picture := self.picture(one))}

    def take_in(self, files: Mapping[str, bytes]) -> None:
        """Keep those that came with a job file, passing over any that is not what its id says."""
        for photograph_id, data in files.items():
            if _whole(photograph_id, data) and not self.picture(photograph_id):
                write_atomically(self._path(photograph_id), data)

    def _path(self, photograph_id: str) -> Path:
        return self._folder / f"{photograph_id}.jpg"


def _parse_caption(typed: str) -> str:
    caption = " ".join(typed.split())
    if len(caption) > MAX_CAPTION:
        raise InputError(f"The caption has {number(len(caption))} characters, and the limit is {MAX_CAPTION}.")
    return caption


def _whole(photograph_id: str, data: bytes) -> Bitmap | None:
    if len(data) > _MOST_KEPT_BYTES or digest_of(data) != photograph_id:
        return None
    try:
        with _opened(data, "JPEG") as image:
            if max(image.size) > LONGEST_SIDE:
                return None
            pixels = image.size
            image.draft("L", (1, 1))
            image.load()
    except (*_UNREADABLE, Image.DecompressionBombError):
        return None
    return Bitmap(data, pixels)


def _opened(data: bytes, *formats: str) -> Image.Image:
    with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
        return Image.open(BytesIO(data), formats=formats)


def _prepared(data: bytes, name: str) -> bytes:
    """Upright, on white, small enough to print, and with nothing in it but the picture."""
    too_large = InputError(f"{name} is larger than the limit of {MAX_MEGAPIXELS} megapixels.")
    try:
        with _opened(data, "JPEG", "PNG") as image:
            if image.width * image.height > MAX_MEGAPIXELS * 1_000_000:
                raise too_large
            image.draft("RGB", (LONGEST_SIDE, LONGEST_SIDE))
            upright = _in_colour(ImageOps.exif_transpose(image))
    except Image.DecompressionBombError as error:
        raise too_large from error
    except _UNREADABLE as error:
        raise InputError(f"{name} is not a JPEG or PNG picture, or it is damaged.") from error
    side = LONGEST_SIDE
    while len(jpeg := _as_jpeg(upright, side)) > _MOST_KEPT_BYTES:
        side = int(side * _SHRINKING)
    return jpeg


def _in_colour(image: Image.Image) -> Image.Image:
    """Sixteen-bit grey would otherwise be clipped to white."""
    return (image.point(lambda level: level / 256) if image.mode == "I;16" else image).convert("RGBA")


def _as_jpeg(image: Image.Image, side: int) -> bytes:
    image.thumbnail((side, side), Image.Resampling.LANCZOS)
    bare, file = Image.new("RGB", image.size, "white"), BytesIO()
    bare.paste(image, mask=image)
    bare.save(file, "JPEG", quality=_QUALITY)
    return file.getvalue()
