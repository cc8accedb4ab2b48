"""Text as a grid: finding what separates its cells."""

import csv
import io
import re

from vescheck.files.grid import MAX_COLUMNS, Grid, check_size, tidy
from vescheck.files.sheets.cells import holds_figures, listed
from vescheck.files.sheets.headings import column_of, kind_of
from vescheck.files.sheets.layouts.labelled_figures import labelled_lines
from vescheck.files.sheets.layouts.models_across import listed_lines
from vescheck.files.sheets.options import ReadOptions
from vescheck.files.sheets.spaced import align
from vescheck.files.sheets.tab_padding import unpadded

_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[^\w\n]*\n', re.I)
_LINE_END = re.compile(r"\r\r\n|\r\n?|[\u2028\u2029]")
_SAMPLE_LINES = 300


def text_grid(text: str, options: ReadOptions, warnings: list[str], file: str | None = None) -> Grid:
    text = _LINE_END.sub("\n", text.lstrip("\ufeff"))
    check_size(text.count("\n"), 0, 0)
    if rows := listed_lines(text):
        return Grid(rows, file)
    if rows := labelled_lines(text):
        warnings.append("The figures' labels were made a row of headings, so each row is one more than its line.")
        return Grid(rows, file)
    if declared := _SEPARATOR_LINE.match(text):
        separator, text = declared[1], text[declared.end() - 1 :]
    else:
        separator = _separator(text.lstrip().split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES])
    if separator == " ":
        lines = text.split("\n")
        widths = [len(line.split(None, MAX_COLUMNS)) for line in lines]
        check_size(0, max(widths), sum(widths))
        return Grid(align(lines, options, warnings), file, separator=" ")
    check_size(0, 0, text.count(separator))
    return Grid(split_rows(text, separator), file, separator=separator)


def split_rows(text: str, separator: str) -> list[list[str]]:
    """The cells of each line. A cell in quotes may hold the separator or a line break."""
    rows = _rows(text, separator) or [_split(line, separator) for line in text.split("\n")]
    check_size(0, max(map(len, rows)), 0)
    rows = [[tidy(cell) for cell in row] for row in rows]
    return unpadded(rows) if separator == "\t" else rows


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
