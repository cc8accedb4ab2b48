"""The prose of plain text or Markdown, without its markup. Pasted text does not say which of the two it is."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from vescheck.files.grid import RAISED, one_line

# Indented text is no code in a report, and a line that begins with a tag is prose like any other.
_PARSER = MarkdownIt("commonmark").enable("strikethrough").disable(["code", "html_block"])
_LONGEST_LIST_NUMBER = 2
_FORMATTING_TAGS = frozenset({"b", "strong", "i", "em", "u", "mark", "sup", "sub"})
"""Anything else in angle brackets is the writer's own text."""


class Passage(NamedTuple):
    first_line: int
    """Counted from 0."""
    is_heading: bool
    lines: list[str]


def passages(text: str) -> Iterator[Passage]:
    """Each heading, paragraph and list item, with its line breaks as they were typed."""
    figure, before = "", ""
    for token in _PARSER.parse(text):
        if token.type == "list_item_open" and len(token.info) > _LONGEST_LIST_NUMBER:
            figure = f"{token.info}{token.markup} "  # `1658. It is` begins with a figure, not an item's number.
        elif token.type == "inline" and token.map:
            yield Passage(token.map[0], before == "heading_open", (figure + _text(token.children or ())).split("\n"))
            figure = ""
        elif token.type == "fence" and token.map:
            yield Passage(token.map[0], False, token.content.split("\n"))
        before = token.type


def without_markup(cell: str) -> str:
    return one_line(_text(child for token in _PARSER.parseInline(cell) for child in token.children or ()))


def _text(tokens: Iterable[Token]) -> str:
    """What would be printed. Text that is struck out is left out."""
    parts: list[str] = []
    open_marks: list[str] = []
    struck = raised = False
    for token in tokens:
        tag = _tag(token)
        if token.type in ("s_open", "s_close"):
            struck = token.type == "s_open"
        elif tag == "sup":
            raised = not token.content.startswith("</")
        elif token.type == "em_open":
            # The stars in `2*3*4` multiply, and without them it would be one number.
            open_marks.append(token.markup if parts and re.search(r"\d$", parts[-1]) else "")
            parts.append(open_marks[-1])
        elif token.type == "em_close":
            parts.append(open_marks.pop())
        elif not struck:
            printed = " " if tag == "br" else _printed(token)
            parts.append(printed.translate(RAISED) if raised else printed)
    return "".join(parts)


def _printed(token: Token) -> str:
    if token.type in ("softbreak", "hardbreak"):
        return "\n"
    return "" if _tag(token) in _FORMATTING_TAGS else token.content


def _tag(token: Token) -> str:
    """`sup` for `<sup>` and `</sup>`. Empty for anything but a bare tag."""
    return token.content.strip("</> ").casefold() if token.type == "html_inline" else ""
