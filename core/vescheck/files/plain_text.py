"""Plain text or Markdown as a document. Tables are found line by line, however they were typed; the rest is prose."""

import re
from collections.abc import Iterator
from itertools import groupby

from vescheck.files.document import MAX_COLUMNS, Block, Heading, Paragraph, rejoin, table_of
from vescheck.files.markdown import Passage, passages, without_markup
from vescheck.files.sheets.delimited import split_rows
from vescheck.progress import Progress
from vescheck.wording import ordinal

_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_RULE = re.compile(r"[-=_*+|: \t─-╿]{3,}")
_ITEM = re.compile(r"(?:[-*+•◦▪]|\d{1,2}[.)])[ \t]+")
_PIPE = re.compile(r"(?<!\\)[|│]")
_SPACED_CELL = re.compile(r"\S+(?: \S+)*")
_SENTENCE_END = re.compile(r"[.!?:][\"'”’)\]]?$")

_Rows = list[list[str]]


def text_blocks(text: str, progress: Progress) -> list[Block]:
    lines = _COLOUR.sub("", text).replace("\xa0", " ").splitlines()
    parts: dict[int, _Rows | Passage] = {}
    for start, end, rows in list(_tables(lines, progress)):
        parts[start] = rows
        lines[start:end] = [""] * (end - start)
    parts |= {passage.first_line: passage for passage in passages("\n".join(lines))}
    blocks: list[Block] = []
    paragraphs = tables = 0
    for _, part in sorted(parts.items()):
        progress.check()
        if isinstance(part, Passage):
            for words in _paragraphs(part):
                paragraphs += 1
                blocks.append((Heading if part.is_heading else Paragraph)(words, f"paragraph {paragraphs}"))
        elif (grid := table_of((map(without_markup, row) for row in part), f"{ordinal(tables + 1)} table")).rows:
            tables += 1
            blocks.append(grid)
    return blocks


def _tables(lines: list[str], progress: Progress) -> Iterator[tuple[int, int, _Rows]]:
    """Each table's first line, the line after its last, and its cells. Ruled lines within it are passed over."""
    unruled = (at for at, line in enumerate(lines) if not _RULE.fullmatch(line.strip()))
    for separator, group in groupby(unruled, key=lambda at: _separator(lines[at])):
        progress.check()
        numbers = list(group)
        if separator and len(numbers) > 1 and (rows := _rows([lines[at] for at in numbers], separator)):
            yield numbers[0], numbers[-1] + 1, rows


def _separator(line: str) -> str:
    """What divides this line into cells, if anything does."""
    text = line.lstrip(" ")
    if not text.strip() or re.match(r"#+ ", text):
        return ""
    if _PIPE.search(line):
        return "|"
    body = text[item.end() :] if (item := _ITEM.match(text)) else line
    if "\t" in body.strip() or body.count("\t") > 1:
        return "\t"
    if ", " not in body and re.search(r"[^\d\s],\S|\S,[^\d\s]|^,", body):
        return ","
    # Two spaces after a sentence are a typist's habit.
    return " " if re.search(r"[^\s.!?] {2,}\S|\S {3,}\S", body) else ""


def _rows(lines: list[str], separator: str) -> _Rows:
    """No rows if the lines turn out to be prose."""
    if separator == "|":
        trimmed = (re.sub(r"^(?:> *)?[|│]|(?<!\\)[|│]$", "", line.strip()) for line in lines)
        return [_PIPE.split(line) for line in trimmed]
    if separator == " ":
        return _aligned(lines)
    return split_rows("\n".join(line.rstrip() for line in lines), separator)


def _aligned(lines: list[str]) -> list[list[str]]:
    """Cells divided by spaces. A row with fewer cells than the fullest is placed by position."""
    rows = [list(_SPACED_CELL.finditer(line)) for line in lines]
    if all(len(cell[0].split()) > 3 for row in rows for cell in row[:2]):
        return []
    fullest = max(rows, key=len)
    if len(fullest) > MAX_COLUMNS:
        return [[cell[0] for cell in fullest]]
    grid = []
    for row in rows:
        cells = [""] * len(fullest)
        for at, cell in enumerate(row):
            overlaps = [min(cell.end(), top.end()) - max(cell.start(), top.start()) for top in fullest]
            cells[at if len(row) == len(fullest) else overlaps.index(max(overlaps))] += f" {cell[0]}"
        grid.append(cells)
    return grid


def _paragraphs(passage: Passage) -> Iterator[str]:
    """Rejoin hard-wrapped lines, but keep apart lines that are each a paragraph, as Word pastes them."""
    lines = [line.strip() for line in passage.lines if line.strip() and not _RULE.fullmatch(line.strip())]
    width = max(map(len, lines), default=0)
    groups: list[list[str]] = []
    listing = False
    for line in lines:
        above = groups[-1][-1] if groups else ""
        item = _ITEM.match(line)
        if item and above and line[0].isdigit() and not listing and not _ends(above, "X", width):
            item = None  # A wrapped sentence whose last number fell at the start of a line.
        if not above or item or _ends(above, line, width):
            groups.append([])
            listing = item is not None
        groups[-1].append(line[item.end() :] if item else line)
    return filter(None, map(rejoin, groups))


def _ends(above: str, line: str, width: int) -> bool:
    """Whether a paragraph ends between two lines, in text whose longest line is `width` long."""
    length_with_next_word = len(above) + len(line.split()[0])
    if _SENTENCE_END.search(above):
        return not line[0].islower() and (width > 130 or length_with_next_word < width * 0.8)
    runs_on = above.endswith(",") or above.split()[-1].islower()
    return line[0].isupper() and not runs_on and length_with_next_word < width * 0.6
