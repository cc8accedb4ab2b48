"""Plain text and Markdown, read by one set of rules, since pasted text does not say which it is."""

import csv
import html
import re
from collections.abc import Iterator
from itertools import groupby

from vescheck.errors import InputError
from vescheck.files.draft_blocks import MAX_COLUMNS, Block, Heading, Paragraph, Table, rejoin, tidy
from vescheck.progress import Progress
from vescheck.wording import ordinal

_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_HEADING = re.compile(r"#{1,6}[ \t]+")
_UNDERLINE = re.compile(r"={3,}|-{3,}")
_RULE = re.compile(r"[-=_*+|: \t─-╿]{3,}")
_FENCE = re.compile(r"(?:```|~~~)\w*|\[[^\]^]{1,99}\]: +\S+(?: +\".*\")?")
_ITEM = re.compile(r"(?:[-*+•◦▪]|\d{1,2}[.)]|\[\^\w+\]:)[ \t]+")
_PIPE = re.compile(r"(?<!\\)[|│]")
_SPACED_CELL = re.compile(r"\S+(?: \S+)*")
_SENTENCE_END = re.compile(r"[.!?:][\"'”’)\]]?$")
# Every repeat is bounded, or stops at its own opening mark, so that stray marks cost linear time.
_MARKUP = (
    (re.compile(r"~~[^~]+~~|<!--[^<]{0,2000}?-->|\[\^\w+\]"), ""),
    (re.compile(r"!?\[([^\[\]]*)\](?:\((?:[^()]|\([^()]*\)){0,500}\)|\[[^\[\]]*\])"), r"\1"),
    (re.compile(r"<(https?://[^<> ]+)>"), r"\1"),
    (re.compile(r"<br ?/?>"), " "),
    (re.compile(r"<sup>([^<]*)</sup>"), r"^\1"),
    (re.compile(r"</?(?:b|i|u|em|strong|sub|span|mark|a)(?: [^<>]*)?>"), ""),
    (re.compile(r"`([^`]+)`"), r"\1"),
    *[(re.compile(r"(?<![\\\d])(\*{1,3})(?=\S)([^*]+)(?<=[^\s\\])\1"), r"\2")] * 2,
    (re.compile(r"(?<![\w\\])(_{1,3})(?=\S)([^_]+)(?<=\S)\1(?!\w)"), r"\2"),
    (re.compile(r"\\([\\`*_{}\[\]()#+\-.!|<>~])"), r"\1"),
)
_ENTITY = re.compile(r"&(?:#\d{1,7}|#x[0-9a-fA-F]{1,6}|[A-Za-z]{2,10});")


def text_blocks(text: str, progress: Progress) -> list[Block]:
    lines = [
        re.sub(r"^(?: {0,3}> )+|^>$", "", line.replace("\xa0", " ")) for line in _COLOUR.sub("", text).splitlines()
    ]
    blocks: list[Block] = []
    paragraphs = tables = 0
    for filled, group in groupby(lines, key=lambda line: bool(line) and not _is_gap(line)):
        progress.check()
        for part in _parts(list(group)) if filled else ():
            if isinstance(part, list):
                if max(map(len, part)) > MAX_COLUMNS:
                    raise InputError(f"The draft has a table wider than the limit of {MAX_COLUMNS} columns.")
                if (table := Table.of((map(_plain, row) for row in part), f"{ordinal(tables + 1)} table")).rows:
                    tables += 1
                    blocks.append(table)
            elif words := _plain(part[1]):
                paragraphs += 1
                blocks.append(part[0](words, f"paragraph {paragraphs}"))
    return blocks


def _is_gap(line: str) -> bool:
    return not line.strip() or bool(_FENCE.fullmatch(line.strip()))


def _plain(text: str) -> str:
    for pattern, replacement in _MARKUP:
        text = pattern.sub(replacement, text)
    return tidy(_ENTITY.sub(lambda entity: html.unescape(entity[0]), text))


def _separator(line: str) -> str:
    """What divides this line into cells, if anything does."""
    if _HEADING.match(line.lstrip()):
        return ""
    if _PIPE.search(line):
        return "|"
    body = _ITEM.sub("", line.lstrip(" "), count=1) if _ITEM.match(line.lstrip(" ")) else line
    if "\t" in body.strip() or body.count("\t") > 1:
        return "\t"
    if ", " not in body and re.search(r"[^\d\s],\S|\S,[^\d\s]|^,", body):
        return ","
    # Two spaces after a sentence are a typist's habit.
    return " " if re.search(r"[^\s.!?] {2,}\S|\S {3,}\S", body) else ""


def _parts(lines: list[str]) -> Iterator[list[list[str]] | tuple[type[Heading | Paragraph], str]]:
    """The tables, headings and paragraphs in lines that no blank line divides."""
    kept: list[str] = []
    for at, line in enumerate(lines):
        if not _RULE.fullmatch(line.strip()):
            kept.append(line)
        elif at == 1 and kept and _UNDERLINE.fullmatch(line.strip()) and not _separator(kept[0]):
            kept[0] = f"# {kept[0].strip()}"
    prose: list[str] = []
    for separator, group in groupby(kept, key=_separator):
        alike = list(group)
        if rows := _rows(alike, separator):
            yield from _prose(prose)
            prose = []
            yield rows
        else:
            prose += alike
    yield from _prose(prose)


def _rows(lines: list[str], separator: str) -> list[list[str]]:
    if not separator or len(lines) < 2:
        return []
    if separator == "|":
        trimmed = (re.sub(r"^[|│]|(?<!\\)[|│]$", "", line.strip()) for line in lines)
        return [_PIPE.split(line) for line in trimmed]
    if separator == ",":
        try:
            return list(csv.reader(lines))
        except csv.Error:
            return []
    if separator == " ":
        return _aligned(lines)
    rows = [line.rstrip().split("\t") for line in lines]
    # Tabs typed until the columns line up leave empty cells, but the same number of filled ones.
    filled = [[cell for cell in row if cell.strip()] for row in rows]
    return filled if len(set(map(len, filled))) == 1 and len(set(map(len, rows))) > 1 else rows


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


def _prose(lines: list[str]) -> Iterator[tuple[type[Heading | Paragraph], str]]:
    """Rejoin hard-wrapped lines, but keep apart lines that are each a paragraph, as Word pastes them."""
    lines = [line.strip() for line in lines]
    width = max(map(len, lines), default=0)
    held: list[str] = []
    listing = False
    for line in lines:
        heading, item = _HEADING.match(line), _ITEM.match(line)
        if item and held and line[0].isdigit() and not listing and not _ends(held[-1], "X", width):
            item = None  # A wrapped sentence whose last number fell at the start of a line.
        if held and (heading or item or _ends(held[-1], line, width)):
            yield Paragraph, rejoin(held)
            held = []
        if heading:
            yield Heading, line[heading.end() :].rstrip("#")
        else:
            listing = bool(item) or (listing and bool(held))
            held.append((line[item.end() :] if item else line).removesuffix("\\"))
    if held:
        yield Paragraph, rejoin(held)


def _ends(above: str, line: str, width: int) -> bool:
    """Whether a paragraph ends between two lines, in text whose longest line is `width` long."""
    if _SENTENCE_END.search(above):
        return not line[0].islower() and (width > 130 or len(above) + len(line.split()[0]) < width * 0.8)
    runs_on = above.endswith(",") or above.split()[-1:][0].islower() if above.strip() else False
    return line[0].isupper() and not runs_on and len(above) + len(line.split()[0]) < width * 0.6
