"""Text as a grid: finding the encoding and the separator."""

import codecs
import csv
import io
import re

from vescheck.errors import InputError
from vescheck.files.cells import holds_figures, listed
from vescheck.files.grid import MAX_COLUMNS, Grid, check_size, tidy
from vescheck.files.headings import column_of, kind_of
from vescheck.files.options import ReadOptions
from vescheck.files.spaced import align

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[^\w\n]*\n', re.I)
_LINE_END = re.compile(r"\r\r\n|\r\n?|[\u2028\u2029]")
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x19]")
_SAMPLE_LINES = 300


def decode(data: bytes) -> str:
    """Raises InputError if the bytes are not text."""
    data = data.removeprefix(codecs.BOM_UTF8)
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    head = data[:2000]
    if not encoding and head.count(0) > len(head) / 4:
        encoding = "utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        text = data.decode(encoding or _old_encoding(data), errors="replace")
    text = text.rstrip("\x00\x1a")
    if _CONTROLS.search(text):
        raise InputError("The file is neither text nor a spreadsheet: save the table as .csv or .xlsx.")
    return text


def _old_encoding(data: bytes) -> str:
    """Windows' Western code page, unless the file plainly is not: guessers misjudge a lone accent."""
    if re.search(rb"\xf1[a1]\b.*\xd9|\xd9[ .\xb7-]?m", data[:4000]):
        return "cp1253"  # ρ and Ω in Greek Windows.
    if re.search(rb"[Rr]\x8esistiv|\x83pais", data[:4000]):
        return "mac_roman"
    if re.search(rb"[Rr]\x82sistiv|\(\xea[ .-]?m?\)", data[:4000]):
        return "cp437"
    if not re.search(rb"[\x80-\xff]{4}", data[:100_000]):
        return "cp1252"
    from charset_normalizer import from_bytes

    guess = from_bytes(data[:100_000]).best()
    return guess.encoding if guess else "cp1252"


def text_grid(text: str, options: ReadOptions, warnings: list[str]) -> Grid:
    text = _LINE_END.sub("\n", text.lstrip("\ufeff"))
    check_size(text.count("\n"), 0, 0)
    if re.match(r"\s*<(?:\?xml|!doctype|html|table)|\s*\{\\rtf", text, re.I):
        raise InputError("The file is a web page or a document: open it and copy the table, or save it as .xlsx.")
    if declared := _SEPARATOR_LINE.match(text):
        separator, text = declared[1], text[declared.end() - 1 :]
    else:
        separator = _separator(text.lstrip().split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES])
    lines = text.split("\n")
    if separator == " ":
        widths = [len(line.split(None, MAX_COLUMNS)) for line in lines]
        check_size(0, max(widths), sum(widths))
        return Grid(align([tidy(line) for line in lines], options, warnings), separator=" ")
    check_size(0, 0, text.count(separator))
    rows = _rows(text, separator) or [_split(line, separator) for line in lines]
    check_size(0, max(map(len, rows)), 0)
    rows = [[tidy(cell) for cell in row] for row in rows]
    return Grid(_unpadded(rows) if separator == "\t" else rows, separator=separator)


def _unpadded(rows: list[list[str]]) -> list[list[str]]:
    """Drops tabs that were typed only to line columns up, as shown by every row being full without them."""
    full = [row for row in rows if len(row) - row.count("") > 1]
    if len({len(row) - row.count("") for row in full}) == 1 and len(set(map(len, full))) > 1:
        return [[cell for cell in row if cell] for row in rows]
    return rows


def _rows(text: str, separator: str) -> list[list[str]] | None:
    """None if the quotes do not pair up, as when one stands for "ditto" or for seconds of arc."""
    try:
        rows = list(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True))
    except (csv.Error, ValueError):
        return None
    swallowed = any(cell.startswith(separator) and "\n" in cell for row in rows for cell in row)
    return None if swallowed else rows


def _split(line: str, separator: str) -> list[str]:
    if separator == " ":
        return line.split()
    rows = _rows(line, separator) if '"' in line else None
    return rows[0] if rows else line.split(separator)


def _separator(lines: list[str]) -> str:
    """The one that gives rows of numbers. The comma comes last, since it may be a decimal mark."""
    scores = dict.fromkeys("\t;| ,", 0)
    for separator in scores:
        # Only between tabs is "1, 2" surely a list within one cell.
        counts = holds_figures if separator == "\t" else lambda cell: holds_figures(cell) and not listed(cell)[1:]
        for line in lines:
            scores[separator] += sum(counts(tidy(cell)) for cell in _split(line[:2000], separator)) >= 2
    for separator in "\t;|":
        if scores[separator] and any(kind_of(map(column_of, _split(line[:2000], separator))) for line in lines[:30]):
            return separator
    best = max(scores.values())
    if not best:
        return max("\t;,", key=lambda separator: sum(separator in line for line in lines))
    return next(separator for separator, score in scores.items() if score >= 0.6 * best)
