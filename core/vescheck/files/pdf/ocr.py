"""Recognising the words in a picture of a page, with the `tesseract` program. It is not bundled."""

import cmath
import csv
import io
import math
import os
import re
import shutil
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import replace
from statistics import fmean, median
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from vescheck.errors import InputError
from vescheck.files.pdf.page import Page, Word
from vescheck.files.pdf.pdfium import Pdf
from vescheck.progress import Progress
from vescheck.spots import Box
from vescheck.wording import quoted

HOW_TO_GET_IT = (
    "To read pictures, install the free program Tesseract, and start VES Check again: on Windows with "
    "“winget install UB-Mannheim.TesseractOCR”, on a Mac with “brew install tesseract”, and on Linux as the package "
    "tesseract-ocr."
)
_PIXELS_A_POINT = 300 / 72
_LONGEST_WAIT_S = 120
_SHORTEST_RULE_PT = 22
_FAINTEST_INK = 40
_LEGIBLE_PERCENT = 60
_SLANTS_DEGREES = sorted((tenths / 10 for tenths in range(-30, 31)), key=abs)
_WINDOWS_FOLDERS = (r"%ProgramFiles%\Tesseract-OCR", r"%LOCALAPPDATA%\Programs\Tesseract-OCR")
_SPECKS = "|[]{}_=~‘’“”«»"
_MEANT = (
    (re.compile(r"\((?:[QO02]|&2|\$2|[.:]Q)[-.]?[mn]\)"), "(Ωm)"),
    (re.compile(r"^p(?=\d?(?:\(|$))"), "ρ"),
    (re.compile(r"^(\d+\.\d+)[.:]$"), r"\1"),
)
"""Tesseract's English has no Greek letters, and takes a speck after a figure for a full stop."""


class _Seen(NamedTuple):
    text: str
    box: Box
    """In the pixels of the straightened picture."""
    line: tuple[str, ...]
    confidence: float


def tesseract() -> str | None:
    """The program's path. Its Windows installer does not put it on the PATH."""
    folders = os.pathsep.join(map(os.path.expandvars, _WINDOWS_FOLDERS))
    return shutil.which("tesseract") or shutil.which("tesseract", path=folders)


def recognised(pdf: Pdf, page: Page, progress: Progress, within: Box | None = None) -> Page:
    """The page with the words that are seen on it, or in one part of it. Raises `InputError`."""
    drawn = pdf.render(page.number, _PIXELS_A_POINT)
    whole = Image.frombytes("RGB", (drawn.width, drawn.height), drawn.rgb).convert("L")
    part = within.scaled(drawn.scale) if within else Box(0, 0, *whole.size)
    picture = whole.crop((round(part.left), round(part.top), round(part.right), round(part.bottom)))
    attempts = []
    for quarter in (0, -90, 90):
        degrees = quarter + _slant(picture.rotate(quarter, expand=True))
        upright = picture.rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor=255)
        seen = list(_seen_in(_without_rules(upright, round(_SHORTEST_RULE_PT * drawn.scale)), progress))
        attempts.append((fmean(one.confidence for one in seen) if seen else 100, degrees, upright.size, seen))
        if attempts[-1][0] > _LEGIBLE_PERCENT:
            break
    _, degrees, size, seen = max(attempts, key=lambda attempt: attempt[0])
    on_the_page = [_turned_back(one.box, degrees, size, part).scaled(1 / drawn.scale) for one in seen]
    words = tuple(_words(seen, on_the_page, drawn.scale))
    width, height = (pixels / drawn.scale for pixels in size)
    return replace(page, width=width, height=height, words=words, pictures=(), recognised=True)


def _slant(picture: Image.Image) -> float:
    """The turn, in degrees anticlockwise, at which the ink lies most sharply in lines."""
    rows, columns = np.nonzero(np.asarray(picture)[::2, ::4] < 128)
    if not len(rows):
        return 0

    def sharpness(degrees: float) -> float:
        levels = np.rint(rows - 2 * columns * math.tan(math.radians(degrees))).astype(int)
        return float(np.square(np.bincount(levels - levels.min()).astype(float)).sum())

    return max(_SLANTS_DEGREES, key=sharpness)


def _without_rules(picture: Image.Image, length: int) -> Image.Image:
    """A table's rules, however faint, would be read as letters. Shading is as long, but thicker, and stays."""
    pixels = np.array(picture)
    paper = np.percentile(pixels[::8, ::8], 75)
    ink = pixels < paper - _FAINTEST_INK
    across = _in_strokes(ink, length) & ~_in_strokes(ink.T, length // 6).T
    down = _in_strokes(ink.T, length).T & ~_in_strokes(ink, length // 6)
    rules = Image.fromarray(across | down).convert("L").filter(ImageFilter.BoxBlur(3))
    pixels[np.asarray(rules) > 0] = paper
    return Image.fromarray(pixels)


def _in_strokes(ink: NDArray[np.bool_], length: int) -> NDArray[np.bool_]:
    """The pixels of each unbroken stroke from left to right that is at least so long."""
    edges = np.diff(ink.astype(np.int8), axis=1, prepend=np.int8(0), append=np.int8(0))
    (rows, starts), (_, ends) = np.nonzero(edges == 1), np.nonzero(edges == -1)
    short = ends - starts < length
    edges[rows[short], starts[short]] = edges[rows[short], ends[short]] = 0
    return np.cumsum(edges, axis=1, dtype=np.int8)[:, :-1] > 0


def _seen_in(picture: Image.Image, progress: Progress) -> Iterator[_Seen]:
    picture.save(image := io.BytesIO(), "PPM")
    report = _run_tesseract(image.getvalue(), progress)
    for row in csv.DictReader(io.StringIO(report), delimiter="\t", quoting=csv.QUOTE_NONE):
        text = (row["text"] or "").strip()
        text = text if "°" in text else text.strip(_SPECKS)
        for mistaken, meant in _MEANT:
            text = mistaken.sub(meant, text)
        if text.strip(".,:;'`—"):
            left, top, width, height = (int(row[name]) for name in ("left", "top", "width", "height"))
            line = row["block_num"], row["par_num"], row["line_num"]
            yield _Seen(text, Box(left, top, left + width, top + height), line, float(row["conf"]))


def _run_tesseract(image: bytes, progress: Progress) -> str:
    """Mode 6 reads line by line across the page, which keeps a table's rows whole."""
    program = tesseract()
    if program is None:
        raise InputError(HOW_TO_GET_IT)
    command = [program, "stdin", "stdout", "--psm", "6", "--dpi", "300", "-c", "tessedit_create_tsv=1"]
    try:
        process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=_environment(),
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except OSError as error:
        raise InputError(f"Tesseract could not be started: {error.strerror or error}.") from error
    with ThreadPoolExecutor(1) as pool:
        answer, deadline = pool.submit(process.communicate, image), time.monotonic() + _LONGEST_WAIT_S
        try:
            while not wait([answer], timeout=0.1).done:
                progress.check()
                if time.monotonic() > deadline:
                    raise InputError(f"Tesseract took over the limit of {_LONGEST_WAIT_S} seconds on one page.")
        finally:
            process.kill()
    report, complaint = (output.decode(errors="replace") for output in answer.result())
    if process.returncode:
        raise InputError(f"Tesseract failed: {quoted(complaint, 200)}")
    return report


def _environment() -> dict[str, str]:
    """One thread is quicker than several on few cores. The bundle's own libraries must not be forced on it."""
    environment = os.environ | {"OMP_THREAD_LIMIT": "1"}
    if getattr(sys, "frozen", False):
        environment["LD_LIBRARY_PATH"] = environment.get("LD_LIBRARY_PATH_ORIG", "")
    return environment


def _turned_back(box: Box, degrees: float, size: tuple[int, int], part: Box) -> Box:
    """Where a box of the straightened picture, which has this size, lies on the drawn page."""
    turn = cmath.rect(1, math.radians(degrees))
    middle = complex(part.left + part.right, part.top + part.bottom) / 2
    corners = (complex(x, y) for x in (box.left, box.right) for y in (box.top, box.bottom))
    points = [(corner - complex(*size) / 2) * turn + middle for corner in corners]
    return Box.around([Box(point.real, point.imag, point.real, point.imag) for point in points])


def _words(seen: list[_Seen], on_the_page: list[Box], scale: float) -> Iterator[Word]:
    """Letters differ in height, so a line takes the page's usual size unless it is clearly larger."""
    lines = defaultdict(list)
    for one in seen:
        lines[one.line].append(one.box)
    heights = {line: median(box.bottom - box.top for box in boxes) for line, boxes in lines.items()}
    usual = median(heights[one.line] for one in seen) if seen else 0
    for one, box in zip(seen, on_the_page, strict=True):
        height = heights[one.line] if heights[one.line] > 1.35 * usual else usual
        baseline = median(other.bottom for other in lines[one.line])
        left, right, baseline, size = (value / scale for value in (one.box.left, one.box.right, baseline, 1.4 * height))
        yield Word(one.text, box, left, right, baseline, size, bold=False, turns=0, after_space=True)
