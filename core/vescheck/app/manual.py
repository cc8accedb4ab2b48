"""The manual that ships with the program: the Markdown pages under `docs/`."""

import re
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt

from vescheck.paths import shipped
from vescheck.wording import words

CONTENTS = shipped("docs", "README.md")
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


class ManualPage(NamedTuple):
    path: Path
    text: str

    @property
    def title(self) -> str:
        return self.text.partition("\n")[0].lstrip("# ")

    @property
    def links(self) -> list[str]:
        """Its pictures' too."""
        return re.findall(r"\]\(([^)\s]+)\)", self.text)

    @property
    def html(self) -> str:
        """Each heading can be linked to by the name that GitHub gives it."""
        tokens = _MARKDOWN.parse(self.text)
        for token, following in pairwise(tokens):
            if token.type == "heading_open":
                token.attrSet("id", re.sub(r"[^\w -]", "", following.content.lower()).replace(" ", "-"))
        return str(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))


def page_at(path: Path) -> ManualPage:
    return ManualPage(path.resolve(), path.read_text(encoding="utf-8"))


@cache
def pages() -> list[ManualPage]:
    """The contents, and then each page in the order that they list it."""
    contents = page_at(CONTENTS)
    names = dict.fromkeys(link.partition("#")[0] for link in contents.links)
    return [contents, *(page_at(CONTENTS.parent / name) for name in names if name.endswith(".md"))]


def pages_about(typed: str) -> list[ManualPage]:
    """Those that have every word, or the start of it."""
    wanted = words(typed)
    return [page for page in pages() if all(f" {word}" in _searchable(page.text) for word in wanted)]


@cache
def _searchable(text: str) -> str:
    """Its words, each after a space."""
    return "".join(f" {word}" for word in words(text))
