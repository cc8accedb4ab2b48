"""What a document's opening says of it: its title, its authors, its year, its DOI and any range in its abstract."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import Literal

from vescheck.files.document import Document, Heading, Paragraph, is_caption
from vescheck.files.grid import Grid
from vescheck.files.sheets.contents import Front, StatedRange
from vescheck.files.sheets.layer_words import AQUIFER
from vescheck.parsing.authors import author_names
from vescheck.parsing.numbers import DIGITS, value_of
from vescheck.parsing.units import OHM_METRE
from vescheck.reference.figures import bare_doi

_Text = Heading | Paragraph

_OPENING_BLOCKS = 30
_LONGEST_TITLE = 300
_BODY = re.compile(r"(?:\d\W*)*(?:abstract|introduction|(?:executive )?summary|(?:table of )?contents)\b", re.I)
_AFTER_ABSTRACT = re.compile(r"(?:\d\W*)*(?:key ?words?|introduction|background|method\w*|references)\b", re.I)
_TOPIC = re.compile(
    r"geo-?electric|resistivit|ground-? ?water|aquifer|borehole|geophysic|sounding|\bVES\b|hydrogeo|survey|report", re.I
)
_MASTHEAD = re.compile(r"journal|\bISSN\b|\bvol(?:ume|\.)|www\.|https?:|\bdoi\b|©|proceedings", re.I)
_FIRM = re.compile(r"\b(?:ltd|limited|plc|consult\w*|associates|services|enterprises?|company|& co)\b", re.I)
_BY = re.compile(
    r"\b(?:(?:prepared|submitted|compiled|conducted|surveyed|carried out) by|^by|^consultants?\b)\W*", re.I
)
_PREPARED = re.compile(r"\bprepared by\b", re.I)
_FOR = re.compile(r"\b(?:(?:prepared|submitted) (?:for|to)|client\b|^for ?:)", re.I)
_AFFILIATION = re.compile(
    r"\W*\b(?:department|dept|faculty|university|institute|school of|college|polytechnic|e-?mail|correspond)", re.I
)
_NAME = r"[A-Z][\w'’-]*\.?"
_NAMES = re.compile(rf"{_NAME}(?:(?:[ ,;&.]+|\b(?:and|de|van) )+{_NAME})+")
_YEAR = r"(?<![\d/.-])((?:19[5-9]|20\d)\d)(?!\d|-\d{3})"
_DAY = rf"\D{{0,25}}(?:\d\d?\D{{1,14}})?{_YEAR}"
_DATED = (f"(?i:published){_DAY}", rf"(?i:journal|vol|©|\d\(\d+\)).*?{_YEAR}", f"(?i:accepted){_DAY}", _YEAR)
_SPAN = re.compile(
    rf"(?P<low>{DIGITS})\s*(?:{OHM_METRE})?\s*(?:to|and|[-–—])\s*(?P<high>{DIGITS})\s*{OHM_METRE}(?![\w²])", re.I
)
_LINK = r"\b(?:at|in|of|on|for|and)\b"
_OTHER_LAYER = re.compile(r"top ?soil|laterit|clay\b|bedrock|fresh basement|overburden|transverse", re.I)


def front_of(document: Document) -> Front:
    texts = [block for block in document.blocks[:_OPENING_BLOCKS] if not isinstance(block, Grid)]
    head = list(takewhile(lambda block: not _BODY.match(block.text) and len(block.text) < 600, texts))
    title, after = _title(head)
    first_page = [block.text for block in texts if block.location in ("page 1", "pages 1 to 2") or block in head]
    about = [*(block.text for block in head), *document.margins, *filter(_MASTHEAD.search, first_page)]
    about = [text for text in about if len(text) < 400]
    doi = next(filter(None, map(bare_doi, about)), None)
    kind = _kind(about, doi)
    return Front(
        title,
        _firm([block.text for block in head]) if kind == "own" else _authors(after),
        _year([text for text in about if not title or text not in title]),
        doi and doi.rstrip(".,;)"),
        kind,
        " ".join(block.text for block in texts)[:3000],
        _range(texts[len(head) :]),
    )


def _title(head: Sequence[_Text]) -> tuple[str | None, Sequence[_Text]]:
    """The largest lines that speak of the subject, with any that a cover carries on below. Also what follows."""
    candidates = [at for at, block in enumerate(head) if _may_be_a_title(block.text) and len(block.text.split()) > 1]
    if not candidates:
        return None, head
    start = max(candidates, key=lambda at: (bool(_TOPIC.search(head[at].text)), head[at].size_pt, -at))
    while start and head[start - 1].size_pt == head[start].size_pt > 0 and _may_be_a_title(head[start - 1].text):
        start -= 1
    title, end = head[start].text, start + 1
    while end < len(head) and len(title) < _LONGEST_TITLE and (mark := _joining(title, head[end - 1], head[end])):
        title, end = title + mark + head[end].text, end + 1
    return title.rstrip("*"), head[end:]


def _may_be_a_title(text: str) -> bool:
    is_a_sentence = text.endswith(".") and sum(word.islower() for word in text.split()) > 15
    is_something_else = is_caption(text) or any(kind.search(text) for kind in (_MASTHEAD, _FIRM, _BY, _FOR))
    return len(text) < _LONGEST_TITLE and not (is_a_sentence or is_something_else)


def _joining(title: str, above: _Text, block: _Text) -> str:
    """What stands between a title and the next line, or nothing if that line is no part of it."""
    text = block.text
    if not _may_be_a_title(text) or re.search(_YEAR, text) or _AFFILIATION.search(text):
        return ""
    links = re.match(_LINK, text, re.I) or re.search(rf"(?:{_LINK}|[,:])$", title, re.I)
    if links or (block.size_pt == above.size_pt > 12):
        return " "
    return ": " if re.search(r"(?i)\b(?:report|survey|investigation)$", title) else ""


def _unmarked(text: str) -> str:
    return " ".join(re.sub(r"[\d⁰¹²³⁴⁵⁶⁷⁸⁹*†‡]+(?:,[\d⁰¹²³⁴⁵⁶⁷⁸⁹*]+)*", "", text).split()).replace(" ,", ",")


def _authors(after: Sequence[_Text]) -> tuple[str, ...]:
    for block in after[:3]:
        names = _unmarked(_AFFILIATION.split(_BY.sub("", block.text))[0]).strip(" ,;")
        if _NAMES.fullmatch(names) and not _MASTHEAD.search(names):
            return tuple(author_names(names))
    return ()


def _firm(lines: Sequence[str]) -> tuple[str, ...]:
    """Whoever it is said to be prepared by, or else a company that is not the client."""
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        if by := _BY.search(line):
            named = line[by.end() :] or following
            return tuple(filter(None, [re.split(rf",|\s\W*(?:[A-Z][a-z]+ )?{_YEAR}", named)[0].strip()]))
    clients = {at + step for at, line in enumerate(lines) if _FOR.search(line) for step in (0, 1)}
    firms = (line.partition(",")[0] for at, line in enumerate(lines) if _FIRM.search(line) and at not in clients)
    return tuple(firms)[:1]


def _kind(lines: Sequence[str], doi: str | None) -> Literal["paper", "own"] | None:
    if doi or any(re.search(r"\bISSN\b|\b[Jj]ournal\b|\bJOURNAL\b", line) for line in lines):
        return "paper"
    return "own" if any(kind.search(line) for line in lines for kind in (_FOR, _FIRM, _PREPARED)) else None


def _year(lines: Sequence[str]) -> int | None:
    found = (re.search(pattern, line) for pattern in _DATED for line in lines)
    return next((int(each[1]) for each in found if each), None)


def _range(body: Sequence[_Text]) -> StatedRange | None:
    """From the abstract: a span of resistivity whose clause is about the aquifer, and about no other layer."""
    for block in takewhile(lambda block: not _AFTER_ABSTRACT.match(block.text), body[:5]):
        for sentence in re.split(r"(?<=[a-z)][.]) (?=[A-Z])", block.text):
            start = 0
            for span in _SPAN.finditer(sentence.replace("Ω", "ω")):
                clause, start = sentence[start : span.start()], span.end()
                aquifer = list(AQUIFER.finditer(clause))
                low, high = value_of(span["low"]), value_of(span["high"])
                if aquifer and not _OTHER_LAYER.search(clause, aquifer[-1].end()) and low and high and low < high:
                    page = re.match(r"pages? (\d+)", block.location)
                    return StatedRange(str(low), str(high), sentence, int(page[1]) if page else None)
    return None
