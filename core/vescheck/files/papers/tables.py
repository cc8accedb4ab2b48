"""Find the page of each of a paper's tables, figures and sections from its caption and its numbers.

A caption owns what lies between it and the next caption: normally below for a table, above for a figure.
Figures are sought only there, so a number in a neighbouring table or a sentence confirms nothing.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from vescheck.files.papers.captions import Caption, Name, captions
from vescheck.files.papers.figures import Line, match_cells
from vescheck.files.papers.search import FoundFigure, Located, PageQuestion, WantedTable
from vescheck.files.pdf.layout import Row, Run, lay_out, runs_of
from vescheck.files.pdf.page import Page
from vescheck.files.pdf.pdfium import Pdf
from vescheck.progress import Progress
from vescheck.spots import Box
from vescheck.wording import listing

_LONGEST_SPAN_PAGES = 12
_Item = Run | Row


@dataclass(frozen=True)
class _Fit:
    """The cells found in one part of one page."""

    page: int
    boxes: dict[str, Box]
    caption: Caption | None = None
    pictured: bool = False


def find_tables(
    pdf: Pdf, wanted: Sequence[WantedTable], progress: Progress | None = None
) -> tuple[Located | PageQuestion, ...]:
    """One outcome for each wanted table, in order. Check first, with `identify`, that this is the paper."""
    progress = progress or Progress()
    pages = pdf.pages(progress)
    sheets = [_Sheet(page, items) for page, items in zip(pages, lay_out(pages), strict=True)]
    outcomes = []
    for table in wanted:
        progress.step(f"Looking for {table.name}")
        outcomes.append(_decide(table, sheets, progress))
    return tuple(outcomes)


def check_page(pdf: Pdf, table: WantedTable, page_number: int) -> Located:
    """Which of a table's cells are on a page that the user names, with or without its caption."""
    page = pdf.page(page_number)
    sheet, name = _Sheet(page, lay_out([page])[0]), Name.parse(table.name)
    fits = list(sheet.captioned(table, name))
    fits += [sheet.edge(table, name, top) for top in (True, False)] if fits else [sheet.whole(table, name)]
    return _located(table, [max(fits, key=lambda fit: len(fit.boxes))])


class _Sheet:
    def __init__(self, page: Page, items: list[_Item]) -> None:
        self.page, self.items = page, items
        self.runs = runs_of(items)
        self.captions = list(captions(self.runs))
        self._prose = _prose(items) | {mark.run for mark in self.captions}

    def captioned(self, table: WantedTable, name: Name) -> Iterator[_Fit]:
        """A fit for each caption here that may be the table's."""
        marks = list(captions(self.runs, name.number)) if name.kind == "section" else self.captions
        for mark in marks:
            if not name.covers(mark.name):
                continue
            if name.kind == "section":
                yield self._fit(table, name, self._section(self.runs.index(mark.run), mark), mark)
                continue
            usual, other = (
                self._fit(table, name, self._beside(mark, below), mark)
                for below in (name.kind == "table", name.kind != "table")
            )
            # Some journals set captions on the other side, but that side is usually a neighbour's.
            yield other if len(other.boxes) > len(usual.boxes) and _convincing(other, table) else usual

    def edge(self, table: WantedTable, name: Name, top: bool) -> _Fit:
        """The part before the first caption or after the last, where something may run on."""
        if name.kind == "section":
            return self._fit(table, name, self._section(0) if top else [])
        marks = {mark.run for mark in self.captions}
        stops = [at for at, item in enumerate(self.items) if marks.intersection(runs_of([item]))]
        items = self.items if not stops else self.items[: stops[0]] if top else self.items[stops[-1] + 1 :]
        fit = self._fit(table, name, items)
        if not stops:
            return fit
        # What lies next to another caption, on the side that captions of its kind own, is its own.
        mark = self.captions[0 if top else -1]
        if mark.name.kind == ("figure" if top else "table"):
            return replace(fit, pictured=False, boxes=fit.boxes if _convincing(fit, table) else {})
        beyond = [box for box in self.page.pictures if (box.top < mark.box.top) == top]
        return replace(fit, pictured=self._shows(beyond))

    def whole(self, table: WantedTable, name: Name) -> _Fit:
        return self._fit(table, name, self.items)

    def _section(self, start: int, heading: Caption | None = None) -> list[Run]:
        later = (mark for mark in self.captions if mark.name.kind == "section")
        starts = (self.runs.index(mark.run) for mark in later if not heading or mark.run is not heading.run)
        return self.runs[start : next((at for at in starts if at >= start), None)]

    def _beside(self, mark: Caption, below: bool) -> list[_Item]:
        """What lies below or above a caption, up to the next caption, leaving what is under another's."""
        anchor, sign = mark.run, 1 if below else -1
        others = [other.run for other in self.captions if other is not mark and other.run.turns == anchor.turns]

        def owned(item: _Item) -> bool:
            runs = runs_of([item])
            left, right = min(run.left for run in runs), max(run.right for run in runs)
            level = runs[0].baseline

            def remoteness(caption: Run) -> tuple[bool, float, float]:
                aside = max(0, caption.left - right, left - caption.right)
                return self._other_column(caption, left, right), abs(level - caption.baseline) // 3, aside

            facing = [run for run in (anchor, *others) if sign * (level - run.baseline) > 0]
            return runs[0].turns == anchor.turns and min(facing, key=remoteness, default=None) is anchor

        return [item for item in self.items if owned(item)]

    def _other_column(self, caption: Run, left: float, right: float) -> bool:
        middle = self.page.width / 2
        return (right < middle < caption.left) or (caption.right < middle < left)

    def _shows(self, pictures: Sequence[Box]) -> bool:
        """Whether any is larger than a logo."""
        return any(box.area > 0.03 * self.page.width * self.page.height for box in pictures)

    def _fit(self, table: WantedTable, name: Name, items: Sequence[_Item], mark: Caption | None = None) -> _Fit:
        if name.kind == "section":
            boxes = match_cells(table.cells, [Line([run]) for run in runs_of(items)], in_rows=False)
        else:
            boxes = match_cells(table.cells, _lines([item for item in items if item not in self._prose]))
        return _Fit(self.page.number, boxes, mark, self.page.is_scan or self._shows(self.page.pictures))


def _prose(items: list[_Item]) -> set[_Item]:
    """Lines of running text, with the short last line of each paragraph."""
    prose: set[_Item] = set()
    for above, item in zip([None, *items], items, strict=False):
        if isinstance(item, Run):
            wordy = sum(word.text.islower() for word in item.words) >= 4
            follows = isinstance(above, Run) and above in prose and 0 < item.drop(above) < 1.5
            if wordy or (follows and (item.text.endswith(".") or item.text[0].islower())):
                prose.add(item)
    return prose


def _lines(items: list[_Item]) -> list[Line]:
    """Each row is a line; other runs, such as a figure's labels, are gathered by their level."""
    levels: list[list[Run]] = []
    for run in sorted((item for item in items if isinstance(item, Run)), key=lambda run: run.baseline):
        if levels and run.drop(levels[-1][0]) < 0.4:
            levels[-1].append(run)
        else:
            levels.append([run])
    rows = [item.runs for item in items if isinstance(item, Row)]
    rows += [sorted(level, key=lambda run: run.left) for level in levels]
    return sorted(map(Line, rows), key=lambda line: line.baseline)


def _convincing(fit: _Fit, table: WantedTable) -> bool:
    return len(fit.boxes) > len(table.cells) / 2


def _neighbours(table: WantedTable, name: Name, start: _Fit, sheets: list[_Sheet]) -> Iterator[_Fit]:
    """The parts of adjoining pages that a caption's subject may run on to, or have begun on."""
    marks = sheets[start.page - 1].captions
    stops = [mark for mark in marks if name.kind != "section" or mark.name.kind == "section"]
    for step in (1,) if name.kind == "section" else (1, -1):
        outermost = stops[-1 if step > 0 else 0].run if stops else None
        if start.caption and outermost not in (None, start.caption.run):
            continue
        for distance in range(1, _LONGEST_SPAN_PAGES):
            if not 1 <= (number := start.page + step * distance) <= len(sheets):
                break
            sheet = sheets[number - 1]
            fit = sheet.edge(table, name, top=step > 0)
            if (step > 0) == (name.kind != "figure") or _convincing(fit, table):
                yield fit
            if any(name.kind != "section" or mark.name.kind == "section" for mark in sheet.captions):
                break
            if name.kind == "table" and not any(isinstance(item, Row) for item in sheet.items):
                break


def _span(table: WantedTable, name: Name, start: _Fit, rest: list[_Fit]) -> list[_Fit]:
    """The best of these parts, then each that adds enough other cells not to be chance."""
    parts = sorted([start, *rest], key=lambda fit: -len(fit.boxes))
    kept: list[_Fit] = []
    seen: set[str] = set()
    for fit in parts:
        new = {cell: box for cell, box in fit.boxes.items() if cell not in seen}
        enough = 1 if fit.caption or name.kind == "section" else 2
        if (len(new) >= enough or _convincing(fit, table)) and len(new) > len(fit.boxes) / 2:
            kept.append(replace(fit, boxes=new))
            seen.update(new)
    if name.kind == "table" and seen <= set(start.boxes):
        return [start]
    return kept or [start]


def _total(span: list[_Fit]) -> int:
    return sum(len(fit.boxes) for fit in span)


def _decide(table: WantedTable, sheets: list[_Sheet], progress: Progress) -> Located | PageQuestion:
    name = Name.parse(table.name)
    starts: list[_Fit] = []
    for sheet in sheets:
        progress.check()
        starts += sheet.captioned(table, name)
    if name.part and (exact := [fit for fit in starts if fit.caption and fit.caption.name == name]):
        starts = exact
    spans, doubtful = [], set[int]()
    for start in starts:
        progress.check()
        near = list(_neighbours(table, name, start, sheets))
        doubtful |= {fit.page for fit in near if fit.pictured}
        # A caption repeated further on ("continued", or the next panel) may head more of the same.
        near += [fit for fit in starts if fit is not start and (name.kind == "figure" or fit.page == start.page + 1)]
        spans.append(_span(table, name, start, near))
    scans = {sheet.page.number for sheet in sheets if sheet.page.is_scan}
    if not spans:
        return _without_caption(table, name, sheets, scans)

    best = max(map(_total, spans))
    if best > len(table.cells) / 2:
        top = max((span for span in spans if _total(span) == best), key=lambda span: len(span[0].boxes))
        most = len(top[0].boxes)
        # One figure more on one page may be one slip of the transcriber's, so it decides nothing.
        rivals = [[fit] for fit in starts if len(fit.boxes.keys() & top[0].boxes.keys()) >= max(1, most - 1)]
        spans = [top, *rivals]
        pages = {span[0].page for span in spans}
        why = "its figures fit each about as well"
    else:
        pages = {span[0].page for span in spans} | scans | (doubtful if name.kind != "section" else set())
        why = "too few of its figures could be read to decide"
        if table.page is not None and 1 <= table.page <= len(sheets):
            pages.add(table.page)
        elif len(table.cells) > 1 and name.kind == "table" and not any(fit.pictured for fit in starts):
            # A readable table with other figures may be a second one of the same number.
            return _ask(table, pages, "most of its figures are not there")
    if len(pages) == 1 or table.page in pages:
        chosen = [span for span in spans if len(pages) == 1 or span[0].page == table.page]
        if chosen:
            return _located(table, max(chosen, key=_total))
    return _ask(table, pages, why)


def _without_caption(table: WantedTable, name: Name, sheets: list[_Sheet], scans: set[int]) -> Located | PageQuestion:
    fits = {sheet.page.number: fit for sheet in sheets if _convincing(fit := sheet.whole(table, name), table)}
    if table.page in fits:
        return _located(table, [fits[table.page]])
    if fits:
        return _ask(table, scans | set(fits), "its caption was not found, though its figures were")
    if scans:
        return _ask(table, {table.page} if table.page in scans else scans, "a scanned page cannot be searched")
    return PageQuestion(table.id, f"{table.name} was not found in this PDF. Which page is it on?", ())


def _ask(table: WantedTable, pages: set[int], why: str) -> PageQuestion:
    candidates = tuple(sorted(pages))
    where = listing(map(str, candidates), "or")
    return PageQuestion(table.id, f"{table.name} may be on page {where}, but {why}. Which page is it on?", candidates)


def _located(table: WantedTable, span: list[_Fit]) -> Located:
    main = span[0]
    if Name.parse(table.name).kind == "table":
        main = min(span, key=lambda fit: fit.page)
    places = {cell: FoundFigure(cell, fit.page, box) for fit in span for cell, box in fit.boxes.items()}
    missing = tuple(cell.id for cell in table.cells if cell.id not in places)
    return Located(
        table.id,
        main.page,
        main.caption.box if main.caption else None,
        tuple(places[cell.id] for cell in table.cells if cell.id in places),
        missing,
        in_picture=main.pictured and len(missing) > len(places),
    )
