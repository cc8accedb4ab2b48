"""Tables with only spaces between the cells, as programs print them and as they paste from a PDF.

Spaces also fall inside names and headings, and an empty cell leaves no trace. So the headings are found
by their words, and each line is matched against the few shapes that a row under them can have.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice, pairwise

from vescheck.files.grid import Misfit, tidy
from vescheck.files.sheets.cells import is_nothing, number_in
from vescheck.files.sheets.details import stated_in
from vescheck.files.sheets.headings import (
    AQUIFER_FIGURES,
    FIGURES,
    LAYER_LENGTHS,
    QUANTITIES,
    STATION_LABEL,
    UNKNOWN,
    Column,
    column_of,
    kind_of,
)
from vescheck.files.sheets.options import ReadOptions
from vescheck.parsing.units import unit_of

_FIGURE = (
    r"[<>≥]?[+−-]?[.,]?\d[\d.,]*(?:[eE][+-]?\d+|/0| ?[–—] ?[\d.,∞]+|-[\d.,∞]+)?(?: ?(?:m|ft|Ω[.·-]?m|%))?"
    r"|[-–—−_….∞∝α?*]+|(?i:inf\w*|n/?a|nil|nan)|#\S+"
)
_SINGLE = _FIGURE.replace(" ?[–—] ?", "[–—]")
_ANGLE = r"[NSEW]?-?\d+[.,]\d+°? ?[NSEW]?|[NSEW]? ?\d+[°º] ?[\d.]+['′’] ?(?:[\d.]+[\"″”'′’]+)? ?[NSEW]?|[-–]"
_PATTERNS = {
    **dict.fromkeys(FIGURES | {"rms", "elevation", "easting", "northing", "self_potential", "skip", "page"}, _SINGLE),
    "layer": r"\d{1,2}",
    "serial": r"\d+\.?",
    "aquifer": r"\S+",
    "unit": r"\S+",
    "multiplier": r"\S+",
    **dict.fromkeys(("exclude", "use"), r"[01]|[^\d\s]+"),
    "unknown": r"\S+",
    "curve": r"[AHKQ]{1,8}(?:[- ][Tt]ype)?|[-–]",
    "latitude": _ANGLE,
    "longitude": _ANGLE,
    "station": r"\S+(?: \S+){0,7}?",
    "place": r"\D\S*(?: \S+){0,7}?",
    "table": r"\S+(?: \S+)?",
}
_WORDS = r"[^\d\s]\S*(?: \S+){0,15}?"
_PER_STATION = {"station", "place", "curve", "rms", "aquifer", "table", "page"}
_PER_STATION |= {"latitude", "longitude", "elevation", "easting", "northing"}
_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_FIGURES_IN_NAME = re.compile(r"(?:^| )\d+[., ]\d+(?: |$)")
_OPTIONAL_WORDS = {"lithology", "remark", "exclude", "use"}
_MOST_HEADING_LINES = 14
_TRIAL_LINES = 30


@dataclass
class _Layout:
    headings: list[str]
    columns: list[Column]
    source: Sequence[str] = ()
    station: str = ""
    layer: int = 0
    shapes: list[tuple[re.Pattern[str], list[int], str]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.roles = [column.role for column in self.columns]
        self.wide = kind_of(self.columns) == "layers" and any(column.number for column in self.columns)
        for left_out, doubt in dict.fromkeys((frozenset(gone), doubt) for gone, doubt in self._omissions()):
            kept = [index for index in range(len(self.columns)) if index not in left_out]
            self.shapes.append((re.compile("".join(map(self._pattern, kept))), kept, doubt))

    def _pattern(self, index: int) -> str:
        role = self.roles[index]
        pattern = _FIGURE if role == "z" and self._ranges else _PATTERNS.get(role, _WORDS)
        return f"(?: ({pattern}))" + ("?" if role in _OPTIONAL_WORDS else "")

    @property
    def _ranges(self) -> bool:
        return any(re.search("range|interval", heading, re.I) for heading in self.headings)

    def _having(self, roles: set[str] | frozenset[str]) -> set[int]:
        return {index for index, role in enumerate(self.roles) if role in roles}

    def _omissions(self) -> Iterator[tuple[set[int], str]]:
        """The sets of cells that a row may leave empty, and what to tell the user if it seems to."""
        if self.wide:
            yield set(), ""
            for count in range(max(column.number or 0 for column in self.columns), 1, -1):
                gone = {
                    index
                    for index, column in enumerate(self.columns)
                    if (column.number or 0) > count - (column.role in LAYER_LENGTHS - {"top"})
                }
                yield gone, f"has fewer cells than the headings, and was read as {count} layers"
            return
        shared = self._having(_PER_STATION)
        by_station = [set(), shared, shared - self._having({"station"})]
        if shared and kind_of(self.columns) == "layers":
            by_station.insert(1, shared | self._having({"serial"}))
        lengths = self._having(LAYER_LENGTHS - {"top"})
        for gone in (
            set(),
            self._having({"thickness"}),
            lengths,
            lengths and lengths | self._having({"skip"}),
        ):
            for also in by_station:
                yield gone | also, ""
        if mn := self._having({"mn", "mn2"}):
            yield mn, "has one figure too few, and was read as keeping the MN above it"

    def fit(self, line: str) -> tuple[list[str], str] | None:
        """The line's cells, and any doubt about them."""
        line = " " + " ".join(line.split())
        if len(line) > 500:
            return None
        fits = (found for shape in self.shapes if (found := self._cells(line, *shape)))
        if not (best := next(fits, None)):
            return None
        if self.station and self._name(best[0]) != self.station and f" {self.station} " in line:
            # "VES 1 4 542" is the half-space of VES 1, and not the first layer of another station.
            best = next((fit for fit in fits if self._name(fit[0]) == self.station), best)
        self.station = self._name(best[0]) or self.station
        if "layer" in self.roles:
            self.layer = int(best[0][self.roles.index("layer")])
        return best

    def _name(self, cells: list[str]) -> str:
        return cells[self.roles.index("station")] if "station" in self.roles else ""

    def _cells(self, line: str, pattern: re.Pattern[str], kept: list[int], doubt: str) -> tuple[list[str], str] | None:
        if not (match := pattern.fullmatch(line)):
            return None
        cells = [""] * len(self.columns)
        for index, text in zip(kept, match.groups(""), strict=True):
            cells[index] = text
        name = self._name(cells)
        shortened = name and (STATION_LABEL.fullmatch(f"{name} 1") or f"{name} " == self.station.rstrip("0123456789"))
        if shortened or _FIGURES_IN_NAME.search(name):
            return None  # The name has lost its number to the figures, or taken one of theirs.
        numbered = "layer" in self.roles and not self.wide
        if numbered and int(cells[self.roles.index("layer")]) not in (1, self.layer + 1):
            return None
        return cells, doubt


def align(indented: list[str], options: ReadOptions, warnings: list[str]) -> list[list[str]]:
    """A row of cells for each line."""
    lines = list(map(tidy, indented))
    rows = [[line] for line in lines]
    layout: _Layout | None = None
    pending: list[int] = []
    doubts: dict[str, list[int]] = {}
    for index, line in enumerate(lines):
        if not line:
            continue
        figures = _is_figures(line)
        if figures and pending:
            above = pending[-_MOST_HEADING_LINES:]
            if found := _layout([indented[at] for at in above], lines, index, layout):
                layout = found
                used = [at for at in above if lines[at] in layout.source]
                for at in used:
                    rows[at] = layout.headings if at == used[-1] else []
            elif not layout:
                rows[above[-1]] = _loose_headings(lines[above[-1]], len(line.split()))
        if figures and not layout and options.columns and "station" in options.columns:
            layout = _Layout([""] * len(options.columns), [Column(role) for role in options.columns])
        title = not figures and (STATION_LABEL.match(line) or stated_in([line]))
        if layout and not title and (fit := layout.fit(line)):
            rows[index], pending = fit[0], []
            if fit[1]:
                doubts.setdefault(fit[1], []).append(index + 1)
        elif figures:
            rows[index], pending = [Misfit(line)] if layout else line.split(), []
        else:
            pending.append(index)
    for doubt, numbers in doubts.items():
        others = f" So were {len(numbers) - 1} more." if len(numbers) > 1 else ""
        warnings.append(f"Row {numbers[0]} {doubt}.{others}")
    return rows


def _is_figures(line: str) -> bool:
    tokens = line.split()
    figures = [number_in(token) is not None or is_nothing(token) for token in tokens]
    in_a_row = any(first and second for first, second in pairwise(figures))
    counting = re.fullmatch(r"(?:1 2(?: 3(?: 4(?: 5(?: 6)?)?)?)? ?){2,}", " ".join(tokens))
    return in_a_row and not counting and any(map(number_in, tokens)) and not stated_in([line])


def _loose_headings(line: str, width: int) -> list[str]:
    splits = (re.split(r"\s{2,}|\t", line), _segments(line.split(), False), line.split())
    named = stated_in([line]) or STATION_LABEL.fullmatch(line)
    return next((cells for cells in splits if len(cells) == width and not named), [line])


def _layout(indented: list[str], lines: list[str], start: int, current: _Layout | None) -> _Layout | None:
    """The headings, within the lines above, that fit most of the rows below."""
    above = list(map(tidy, indented))
    if current and current.source and all(line in above for line in current.source):
        return current
    while above and (stated_in(above[-1:]) or STATION_LABEL.fullmatch(above[-1])):
        above = above[:-1]
    if not any(column_of(token).role in FIGURES for line in above for token in line.split()):
        return None
    best, best_score = None, (-1, 0)
    for end in range(len(above), max(0, len(above) - 2), -1):
        for first in range(end - 1, -1, -1):
            for headings in (_under_one_another(indented[first:end]), *_readings_of(above[first:end])):
                columns = [column_of(heading) for heading in headings]
                if not kind_of(columns) or (end - first > 1 and _is_scrambled(columns)):
                    continue
                trial = _Layout(headings, columns)
                sample = islice(filter(None, lines[start : start + 4 * _TRIAL_LINES]), _TRIAL_LINES)
                fitted = sum(trial.fit(line) is not None for line in sample)
                score = fitted, sum(column.unit is not None for column in columns) - columns.count(UNKNOWN)
                if score > best_score:
                    best, best_score = _Layout(headings, columns, above[first:end]), score
    return best if best_score[0] > 0 else None


def _readings_of(lines: list[str]) -> Iterator[list[str]]:
    """The ways in which these lines may divide into headings."""
    units = re.findall(r"\([^()]*\)|\S+", lines[-1])
    if len(lines) > 1 and len(units) > 1 and all(map(unit_of, units)):
        for headings in _readings_of(lines[:-1]):
            roles = [column_of(heading).role for heading in headings]
            for takers in (QUANTITIES.keys(), QUANTITIES.keys() - {"k"}):
                if sum(role in takers for role in roles) == len(units):
                    given = iter(units)
                    pairs = zip(headings, roles, strict=True)
                    yield [f"{text} {next(given)}" if role in takers else text for text, role in pairs]
        return
    if len(lines) == 1:
        yield re.split(r"\s{2,}|\t", lines[0])
    for layer_apart in (True, False):
        if len(lines) > 1:
            yield _spliced(_segments(" ".join(lines[:-1]).split(), layer_apart), lines[-1].split())
        yield _segments(" ".join(lines).split(), layer_apart)


def _under_one_another(lines: list[str]) -> list[str]:
    """Where spaces keep the columns in line, a heading carries on straight below its first words."""
    first, *rest = ([*re.finditer(r"\S+(?: \S+)*", line[:500])] for line in lines)
    if not rest:
        return []
    headings = [phrase[0] for phrase in first]
    for phrase in (phrase for line in rest for phrase in line):
        shared = [min(phrase.end(), top.end()) - max(phrase.start(), top.start()) for top in first]
        if sum(letters > 0 for letters in shared) != 1:
            return []
        headings[shared.index(max(shared))] += f" {phrase[0]}"
    return headings


def _is_scrambled(columns: Sequence[Column]) -> bool:
    """Headings that wrap, read line by line, part "Aquifer" from the quantity that it belongs to."""
    roles = {column.role for column in columns}
    return bool(roles & AQUIFER_FIGURES) and bool(roles & {"aquifer", "unknown"}) and "layer" not in roles


def _segments(tokens: list[str], layer_apart: bool) -> list[str]:
    """Words gathered into the longest known headings. "Layer resistivity" may be one column or two."""
    headings: list[str] = []
    at = 0
    while at < len(tokens) <= 150:
        size = next(
            (
                size
                for size in range(min(7, len(tokens) - at), 1, -1)
                if _is_one_heading(tokens[at : at + size], layer_apart)
            ),
            1,
        )
        if tokens[at].startswith("(") and headings and column_of(tokens[at]) is UNKNOWN:
            headings[-1] += f" {tokens[at]}"
        else:
            headings.append(" ".join(tokens[at : at + size]))
        at += size
    return headings


def _is_one_heading(tokens: list[str], layer_apart: bool) -> bool:
    text = " ".join(tokens)
    column = column_of(text)
    if column is UNKNOWN or text.count("(") != text.count(")") or column.role == "unit":
        return False
    roles = [column_of(token).role for token in tokens]
    if column.label:
        return column.role == "unknown" and len(tokens) == 2
    if column.role in ("ab2", "mn2", "k") and "(" in text:
        # A bracket can explain any words before it, including the previous heading.
        return (
            all(role in (column.role, "unknown", "i", "v", "spacing") for role in roles)
            and (text.count("(") == 1 or unit_of(tokens[-1]) is not None)
            and not any(unit_of(token) for token in tokens[:-1])
        )
    if len(tokens) > 1 and all(len(token) == 1 for token in tokens[:2]) and "unknown" not in roles[:2]:
        return False  # "V I" is two columns.
    return not ("layer" in roles and column.role != "layer" and (layer_apart or roles[0] != "layer")) or (
        column.role == "aquifer"
    )


def _spliced(upper: list[str], lower: list[str]) -> list[str]:
    """Puts `ρ1 ρ2 h1`, or `1 2 1`, in place of the "Resistivity" and "Thickness" above them."""
    runs: list[list[str]] = []
    for token in lower:
        if not (digits := re.search(r"\d+$", token.translate(_SUBSCRIPTS))):
            return []
        if int(digits[0]) == 1 or not runs:
            runs.append([])
        runs[-1].append(digits[0])
    groups = [column_of(heading).role in LAYER_LENGTHS | {"resistivity"} for heading in upper]
    if sum(groups) != len(runs):
        return []
    given = iter(runs)
    return [
        text
        for heading, group in zip(upper, groups, strict=True)
        for text in ([f"{number} {heading}" for number in next(given)] if group else [heading])
    ]
