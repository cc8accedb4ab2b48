"""A table read into assertions. A cell means what its column's header, its row's labels and the caption say."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import takewhile
from typing import NamedTuple
from unicodedata import digit

from vescheck.language.drafts.assertions import AUTHOR, NOBODY, Assertion, Context, Subject
from vescheck.language.drafts.clauses import MAY_BE_OWN, together, unknown_word
from vescheck.language.drafts.names import Names
from vescheck.language.drafts.quotes import RESISTIVITY_UNIT, find_quotes
from vescheck.language.drafts.sentences import read_passage, warns
from vescheck.language.drafts.terms import Term, find_terms
from vescheck.language.drafts.words import LayerName, Topic
from vescheck.language.vocabulary import word_set
from vescheck.parsing.units import FEET, FOOT_M
from vescheck.progress import Progress
from vescheck.wording import words

_UNIT = re.compile(rf"(?<![^\W_]){RESISTIVITY_UNIT}", re.I)
_SYMBOL = re.compile(r"\b(ρ|rho|(?-i:p)|[rhtdz])[ _]?([1-9₁-₉])(?!\w)", re.I)
_SYMBOLS = {"h": "thickness", "t": "thickness", "d": "depth", "z": "depth"}
_LAYERS = re.compile(r"(?:(?:aquifer|geo-?electric) )?(?:layer|unit(?= n))s?(?: no\.?| number| #)?", re.I)
_NOT_MEASURED = re.compile(r"transverse|conductance|m[²2]|%|\b(?:no|number)\b\.? of", re.I)
_NAMING = word_set("station stations location site point ves sounding name place community village town")
_NEIGHBOUR = word_set("nearest closest nearby reference compared published")
_REMARKS = word_set("note notes remark remarks comment comments source printed verdict standing")
_OWN_SOURCES = ("this study", "this survey", "this report", "present study", "our survey", "measured")
_MOST_HEADER_ROWS, _MOST_LABEL_COLUMNS = 3, 4


class Label(NamedTuple):
    """What a header, or a cell that labels its row, says of the figures in line with it."""

    text: str = ""
    subject: Subject | None = None
    topic: Topic | None = None
    layer: LayerName | None = None
    scale: Decimal = Decimal(1)
    doubt: str | None = None
    own: bool = False
    cited: bool = False

    def says(self, some: frozenset[str]) -> bool:
        return not some.isdisjoint(words(self.text))


def read_table(
    names: Names, rows: Sequence[Sequence[str]], caption: str, context: Context, progress: Progress
) -> Iterator[tuple[int, Assertion]]:
    """Each assertion with the number of its row, counted from 1."""
    depth = _header_depth(rows)
    headers = [_label(names, text) for text in _header_texts(rows[:depth], len(rows[0]))]
    title, corner = _label(names, caption), headers[0]
    if corner.subject and not corner.doubt and _LAYERS.fullmatch(corner.text.rpartition(" ")[2]):
        context, headers[0] = replace(context, subject=corner.subject), Label("Layer")  # `Kor Road layer`
    if {header.layer for header in headers if header.topic} - {None} == {"aquifer"}:
        context = replace(context, layer="aquifer")
    if any(_LAYERS.fullmatch(header.text) for header in headers):
        context = replace(context, layer="unnamed")
    subject: Subject | None = None
    for number, row in enumerate(rows[depth:], depth + 1):
        progress.check()
        subject, first_column = _row_subject(names, row, headers, context, subject)
        point = _row_subject(names, row[:first_column], headers[:first_column], context, AUTHOR)[0]
        side = _row_label(names, row, headers)
        own = context.own or any(cell.casefold() in _OWN_SOURCES for cell in row)
        in_row = replace(context, own=own, warned=context.warned or any(map(warns, row)))
        for column, (cell, header) in enumerate(zip(row, headers, strict=True)):
            if cell and not _LAYERS.fullmatch(header.text):
                whose = header.subject or (subject if column >= first_column else point) or context.subject
                said = _read_cell(
                    names, cell, header, side, title if column else Label(), replace(in_row, subject=whose)
                )
                yield from ((number, one) for one in said)


def _read_cell(names: Names, cell: str, header: Label, side: Label, title: Label, row: Context) -> Iterator[Assertion]:
    holds_values = header.subject or header.layer or header.cited or header.own or "value" in header.text.lower()
    measured = next((label for label in (header, side, title if holds_values else header) if label.topic), Label())
    topic = None if _NOT_MEASURED.search(header.text) else measured.topic
    is_own = header.own or side.own or (row.own and not (header.cited or side.cited))
    doubt = header.doubt or side.doubt or (MAY_BE_OWN if is_own and not row.subject.own else None)
    layer = _narrowest(header.layer, side.layer) or row.layer
    subject = replace(row.subject, doubt=row.subject.doubt or doubt)
    scale = measured.scale if side.scale == 1 else side.scale
    within = Context(subject, layer, topic, scale, row.warned or warns(header.text), row.cited)
    for index, read in enumerate(read_passage(names, cell, within).assertions):
        said = replace(read, layer_is_carried=False)
        is_afterthought = index > 0 and topic is not None and "(" in cell[: said.quote.start]
        yield replace(said, doubt=said.doubt or "It stands in brackets after the figure.") if is_afterthought else said


def _header_depth(rows: Sequence[Sequence[str]]) -> int:
    """No rows where the first column names each row; more than one where units or layers have a row to themselves."""
    if len(rows[0]) == 2 and _NAMING.isdisjoint(words(rows[0][1])) and _holds_figures(rows[0][1:]):
        return 0
    if any(re.fullmatch(r"[\d,.]{3,} ?\D{0,8}", cell) for cell in rows[0][1:]):
        return 0
    depth = 1
    for row in rows[1:_MOST_HEADER_ROWS]:
        if (row[0] and row[0] != rows[0][0]) or _holds_figures(row):
            break
        depth += 1
    return depth


def _holds_figures(cells: Sequence[str]) -> bool:
    quotes = [quote for cell in cells for quote in find_quotes(cell)]
    return any(quote.kind != "other" and (quote.kind != "bare" or quote.written > 9) for quote in quotes)


def _header_texts(rows: Sequence[Sequence[str]], width: int) -> Iterator[str]:
    spanning = ""
    for column in range(width):
        parts = [row[column] for row in rows]
        if len(parts) > 1:
            parts[0] = spanning = parts[0] or spanning
        yield re.sub(
            r"(?<=\)) (\d)$|(?<=[a-z]{4}) (?<!layer )(\d)$", r" layer \1\2", " ".join(dict.fromkeys(parts)).strip()
        )


def _label(names: Names, text: str) -> Label:
    spelled = _SYMBOL.sub(lambda found: f"layer {digit(found[2])} {_SYMBOLS.get(found[1].lower(), 'rho')}", text)
    unit = _UNIT.search(spelled)
    terms = find_terms(names, _UNIT.sub("", spelled), Context())
    kinds = {term.kind for term in terms}
    places = [subject for term in terms for subject in term.subjects]
    layers = [layer for term in terms if term.kind in ("layer", "ordinal") for layer in term.layers]
    layer = "unnamed" if kinds & {"side", "next"} else _narrowest(*layers)
    is_in_feet = any(re.fullmatch(FEET, word) for word in words(text))
    scale = Decimal(1000) if unit and unit["kilo"] else FOOT_M if is_in_feet else Decimal(1)
    topic = "resistivity" if unit else _topic(terms)
    subject = together(places) if places else None
    return Label(text, subject, topic, layer, scale, unknown_word(terms), "own" in kinds, "cited" in kinds)


def _topic(terms: Sequence[Term]) -> Topic | None:
    said, topics = [term.text for term in terms], [topic for term in terms for topic in term.topics]
    precise = [topic for topic in topics if topic not in ("depth", "level")]
    if "depth to" in said and "depth to base" in topics:
        return "depth to base"
    if len(set(precise)) == 1:
        return precise[0]
    if precise:
        return None
    if {"from", "to"} & set(said[:2]) and not {"from", "to"} <= set(said):
        return "depth to top" if "from" in said else "depth to base"
    if topics or "interval" in said:
        return "depth"
    return "curve label" if {"curve", "label"} & set(said) or said == ["type"] else None


def _narrowest(*layers: LayerName | None) -> LayerName | None:
    named = [layer for layer in layers if layer not in (None, "unnamed")]
    return next((layer for layer in named if isinstance(layer, int)), next(filter(None, [*named, *layers]), None))


def _row_label(names: Names, row: Sequence[str], headers: Sequence[Label]) -> Label:
    """The quantity and the layer, where the row rather than the column gives them."""
    label = Label()
    for column, (cell, header) in enumerate(zip(row, headers, strict=True)):
        of_layers = _LAYERS.fullmatch(header.text)
        if of_layers and isinstance(number := _label(names, f"layer {cell.removeprefix('L')}").layer, int):
            label = label._replace(layer=number)
        elif header.text.casefold() in ("unit", "units") and not _label(names, cell).layer:
            label = label._replace(scale=_label(names, cell).scale)
        elif (of_layers or column < _MOST_LABEL_COLUMNS) and _is_label(cell, header):
            said = _label(names, cell)
            layer = _narrowest(label.layer, said.layer if said.layer != "unnamed" or not column else None)
            if said.topic and not said.subject and not label.topic:
                label = said
            label = label._replace(layer=layer, own=label.own or (said.own and not header.says(_NAMING)))
    return label


def _is_label(cell: str, header: Label) -> bool:
    in_words = re.search(r"[^\W\d]", cell) and not _holds_figures([cell])
    return bool(in_words) and not (header.topic or header.says(_REMARKS))


def _row_subject(
    names: Names, row: Sequence[str], headers: Sequence[Label], context: Context, above: Subject | None
) -> tuple[Subject | None, int]:
    """Whose row it is, and the first column that is theirs: before `Nearest station`, the figures are the author's."""
    labels = [(column, cell) for column, cell in enumerate(row) if _is_label(cell, headers[column])]
    found: Subject | None = None
    for column, cell in labels:
        terms = find_terms(names, cell, replace(context, subject=found or context.subject))
        places = [subject for term in terms for subject in term.subjects]
        subject = together([one for one in places if one.stations] or places or [NOBODY])
        if subject.own or not subject.stations:
            found = found or (subject if places else None)
            continue
        if column and headers[column].says(_NEIGHBOUR):
            is_plain = any(header.cited for header in headers[column:]) or not (found or labels[0][0] < column)
            return subject if is_plain else replace(subject, doubt=MAY_BE_OWN), column
        is_own = any(term.kind == "own" for term in terms) or (found and found.own and not context.cited)
        beside = unknown_word(list(takewhile(lambda term: term.text not in (",", "("), terms)))  # `Near Kor Road`
        return replace(subject, doubt=MAY_BE_OWN if is_own else subject.doubt or beside), 0
    named = any(cell and header.says(_NAMING) and not header.topic for cell, header in zip(row, headers, strict=True))
    is_stranger = labels and labels[0][0] == 0 and _label(names, row[0])[2:4] == (None, None)
    return found or (NOBODY if named or (is_stranger and above) else above), 0
