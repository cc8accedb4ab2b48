import re
from datetime import date

from hypothesis import given
from hypothesis import strategies as st

from vescheck.reports.html import Html
from vescheck.reports.knowledge import CAUTION, KnowledgeEntry, entry_blocks
from vescheck.reports.text import to_text

PIECES = [
    "![chart](https://example.org/a.png)",
    "![](file:///notes.png)",
    '<img src="https://example.org/b.png">',
    "[open](file:///C:/notes.txt)",
    "[mail](mailto:a@example.org)",
    "[near](#3)",
    "[paper](https://example.org/paper)",
    *("\n", "\n\n", "- ", "1. ", "> ", "# ", "**", "`", "```", "| a | b |\n|-|-|\n", "---", "    ", "text"),
]


def blocks_of(markdown):
    return entry_blocks(KnowledgeEntry("kb1", "path", "Title", markdown, date(2026, 12, 1)))


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_an_entry_loads_nothing_and_links_only_to_the_web(markdown):
    html = Html().blocks(blocks_of(markdown))
    assert "<img" not in html
    assert all(address.startswith("https://") for address in re.findall(r'<a href="([^"]*)', html))
    assert CAUTION in html


def test_an_entry_keeps_its_words_its_citation_marks_and_where_its_links_lead():
    markdown = (
        "# Title\n\nSee **this** [1] and [^a], in [the paper](https://example.org/p).\n\n- outer\n  - inner\n\n"
        "| Station | ρ |\n|-|-|\n| Egwi | `12` |\n\n```\ncode\n```\n\n3. Third source\n\n[^a]: Footnote\n"
    )
    text = " ".join(to_text(blocks_of(markdown)).split())
    for words in ("See this [1] and [^a]", "the paper (https://example.org/p", "outer – inner", "Egwi 12", "code"):
        assert words in text
    assert text.endswith("3. Third source [^a]: Footnote")
    assert text.count("Title") == 1


def test_a_huge_or_deeply_nested_entry_is_cut_and_says_so():
    assert "only its start is shown" in to_text(blocks_of("word\n\n" * 50_000))
    assert "deep" in to_text(blocks_of("deep " + "*" * 5000 + "x" + "*" * 5000 + "\n\n" + ">" * 5000))
