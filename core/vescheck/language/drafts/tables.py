"""A table read into assertions. A cell means what its column's header, its row's labels and the caption say."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from vescheck.language.drafts import cues
from vescheck.language.drafts.assertions import AUTHOR, NOBODY, Assertion, Context, Subject
from vescheck.language.drafts.cues import LayerName, Topic
from vescheck.language.drafts.quotes import RESISTIVITY_UNIT, find_quotes
from vescheck.language.drafts.sentences import read_passage
from vescheck.language.drafts.subjects import Names, together
from vescheck.parsing.units import FOOT_M
from vescheck.progress import Progress

_UNIT = re.compile(rf"(?<![^\W_]){RESISTIVITY_UNIT}", re.I)
_SYMBOL = re.compile(
    r"(?P<symbol>ρ|rho|res|(?-i:p)|[rhtdz])[ _.]?(?P<layer>[1-9₁-₉])?\b(?! ?\((?!m\)|ft|k?Ω|k?ohm))", re.I
)
_SYMBOLS: dict[str, Topic] = {"h": "thickness", "t": "thickness", "d": "depth", "z": "depth"}
_NOT_MEASURED = re.compile(
    r"transverse|conductance|m[²2]|anisotropy|misfit|rms|%|latitude|longitude|\b(?:no|number)\b\.? of", re.I
)
_NAMES = re.compile(
    r"\b(?:stations?|locations?|sites?|points?|ves|soundings?|names?|places?|community|village|town)\b", re.I
)
_LAYERS = re.compile(r"(?:(?:aquifer|geo-?electric) )?layers?(?: no\.?| number| #)?", re.I)
_NEIGHBOUR = re.compile(r"\b(?:near\w*|closest|reference|compared|published)\b", re.I)
_REMARKS = re.compile(r"\b(?:notes?|remarks?|comments?|sources?|printed in|citations?|verdicts?|standing)\b", re.I)
_OWN = re.compile(r"\b(?:measured|field (?:value|result|reading)s?|readings?|candidate|recommend\w*|target)\b", re.I)
_SUMMARY = re.compile(r"(?:mean|average|median|min|max|range|total|std)\w*\b", re.I)
_MOST_HEADER_ROWS = _MOST_LABEL_COLUMNS = 3


class Label(NamedTuple):
    """What a header, or a cell that labels its row, says of the figures in line with it."""

    text: str
    subject: Subject | None
    topic: Topic | None
    layer: LayerName | None
    scale: Decimal


def read_table(
    names: Names, rows: Sequence[Sequence[str]], context: Context, progress: Progress
) -> Iterator[tuple[int, Assertion]]:
    """Each assertion with the number of its row, counted from 1."""
    depth = _header_depth(rows)
    headers = [_label(names, text) for text in _header_texts(rows[:depth], len(rows[0]))]
    if {header.layer for header in headers} == {None, "aquifer"} and not any(
        _LAYERS.fullmatch(h.text) for h in headers
    ):
        context = replace(context, layer="aquifer")
    subject: Subject | None = None
    for number, row in enumerate(rows[depth:], depth + 1):
        progress.check()
        subject, first_column = _row_subject(names, row, headers, context, subject)
        side = _row_label(names, row, headers)
        warned = context.warned or any(map(cues.warns, row))
        for column, (cell, header) in enumerate(zip(row, headers, strict=True)):
            if not cell or _LAYERS.fullmatch(header.text):
                continue
            whose = header.subject or side.subject or (AUTHOR if column < first_column else subject) or context.subject
            topic = None if _NOT_MEASURED.search(header.text) else header.topic or side.topic
            if topic is None and not (_NAMES.search(header.text) or _NOT_MEASURED.search(header.text) or column == 0):
                topic = context.topic if re.search(r"value|publish|report|measur|§", header.text, re.I) else None
                topic = topic or (context.topic if header.subject or header.layer else None)
            if topic is None and re.fullmatch(r"(?:\w+ )?values?", header.text, re.I) and whose.stations:
                topic, whose = "resistivity", replace(whose, loose=True)
            scale = header.scale if header.topic else side.scale if side.topic else context.scale
            layer = _narrowest(header.layer, side.layer, context.layer)
            within = Context(whose, layer, topic, scale, warned or cues.warns(header.text), context.cited)
            yield from ((number, found) for found in read_passage(names, cell, within, is_cell=True).assertions)


def caption_context(names: Names, caption: str, context: Context) -> Context:
    """A caption such as `Aquifer resistivity (kΩm)` gives the quantity of a table whose headers do not."""
    label = _label(names, caption)
    alone = len({cue.meaning for cue in cues.topics(caption)}) <= 1
    return replace(context, topic=label.topic, scale=label.scale) if alone else context


def _header_depth(rows: Sequence[Sequence[str]]) -> int:
    """No rows where the first column names each row; more than one where units or layers have a row to themselves."""
    if len(rows[0]) == 2 and not any(map(_NAMES.search, rows[0][1:])) and _holds_figures(rows[0][1:]):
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
    found = [cue.meaning for cue in cues.topics(text)]
    layers = [cue.meaning for cue in cues.layers(text)]
    unit = _UNIT.search(text)
    topic: Topic | None = next((topic for topic in found if topic != "depth"), found[0] if found else None)
    for word in text.split()[:1] + text.split()[-2:]:
        if (symbol := _SYMBOL.fullmatch(word.partition("(")[0])) and (symbol["layer"] or layers or _SYMBOL.match(text)):
            topic = topic or _SYMBOLS.get(
                symbol["symbol"].casefold(), "resistivity" if unit or symbol["layer"] else None
            )
            layers += (
                [int(symbol["layer"].translate(str.maketrans("₁₂₃₄₅₆₇₈₉", "123456789")))] if symbol["layer"] else []
            )
    if re.search(r"\bcurve|^type$|\blabel\b", text, re.I) and not topic:
        topic = "curve label"
    if re.match(r"from\b|to\b", text, re.I) and not topic:
        topic = "depth to top" if text[0] in "fF" else "depth to base"
    if re.search(r"\binterval\b", text, re.I) and not topic:
        topic = "depth"
    if topic == "thickness" and re.search(r"\boverburden\b", text, re.I):
        topic, layers = "depth to top", ["aquifer"]
    if unit and topic != "apparent":
        topic = "resistivity"
    scale = Decimal(1000) if unit and unit["kilo"] else FOOT_M if re.search(r"\b(?:ft|feet)\b", text) else Decimal(1)
    places = [actor.subject for actor in names.places(text, cited=True)]
    own = cues.OWN.search(text) or _OWN.search(text) or cues.POINT.fullmatch(text)
    subject = together(places) if places and not cues.OWN.search(text) else AUTHOR if own else None
    return Label(text, subject, topic, _narrowest(*layers), scale)


def _narrowest(*layers: LayerName | None) -> LayerName | None:
    return next((layer for layer in layers if isinstance(layer, int)), next(filter(None, layers), None))


def _row_label(names: Names, row: Sequence[str], headers: Sequence[Label]) -> Label:
    """The quantity and the layer, where the row rather than the column gives them."""
    label = Label("", None, None, None, Decimal(1))
    for column, (cell, header) in enumerate(zip(row, headers, strict=True)):
        if _LAYERS.fullmatch(header.text) and (number := re.match(r"L?(\d{1,2})\b", cell)):
            label = label._replace(layer=int(number[1]))
        elif header.text.casefold() in ("unit", "units"):
            label = label._replace(scale=_label(names, cell).scale)
        elif (_LAYERS.fullmatch(header.text) or column < _MOST_LABEL_COLUMNS) and _is_label(cell, header):
            said = _label(names, cell)
            own = AUTHOR if said.subject is AUTHOR and not cues.POINT.fullmatch(cell) else label.subject
            quantity = label if label.topic else said
            label = Label("", own, quantity.topic, _narrowest(label.layer, said.layer), quantity.scale)
    return label


def _is_label(cell: str, header: Label) -> bool:
    in_words = re.search(r"[^\W\d]", cell) and not _holds_figures([cell])
    return bool(in_words) and not (header.topic or _REMARKS.search(header.text))


def _row_subject(
    names: Names, row: Sequence[str], headers: Sequence[Label], context: Context, above: Subject | None
) -> tuple[Subject | None, int]:
    """Whose row it is, and the first column that is theirs: before `Nearest station`, the figures are the author's."""
    labels = [(column, cell) for column, cell in enumerate(row) if _is_label(cell, headers[column])]
    area: Subject | None = None
    for column, cell in labels:
        actors = names.actors(cell, area or context.subject, cited=context.cited)
        places = [actor.subject for actor in actors if actor.subject.stations or actor.subject.area]
        if not places:
            continue
        if not places[0].stations:
            area = places[0]
        elif _NEIGHBOUR.search(headers[column].text):
            return replace(
                places[0], loose=not any(cues.PUBLISHED.search(h.text) for h in headers) and column > 0
            ), column
        elif actors[0].subject.own or (context.subject.own and not context.cited and not _has_published(headers)):
            return AUTHOR, 0
        else:
            return places[0], 0
    naming = [cell for column, cell in labels if _NAMES.search(headers[column].text)]
    if area or naming or (labels and _SUMMARY.match(labels[0][1])):
        return area or (AUTHOR if any(map(cues.POINT.search, naming)) else NOBODY), 0
    if labels and cues.POINT.match(labels[0][1]):
        return AUTHOR, 0
    numbered = any(
        cell and _NAMES.search(header.text) and not header.topic for cell, header in zip(row, headers, strict=True)
    )
    stranger = labels and labels[0][0] == 0 and above and above.stations and headers[0].text and not cues.layers(row[0])
    return NOBODY if numbered or stranger else above, 0


def _has_published(headers: Sequence[Label]) -> bool:
    return any(cues.PUBLISHED.search(header.text) for header in headers)
