"""Knowledge Base entries as documents.

Their Markdown becomes plain blocks, which have no way to hold an image, a file or markup.
"""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from vescheck.reference.parts import Parts
from vescheck.reports.document import Block, Bullets, Heading, Line, Link, Paragraph, Span, Strong, TableBlock
from vescheck.reports.runs import is_web_address
from vescheck.wording import count, day, number

CAUTION = "Explanation, not evidence. This text is generated, and may be wrong. No verdict takes a figure from it."
_MOST_LETTERS = 60_000
_MOST_BLOCKS = 400


class KnowledgeEntry(NamedTuple):
    knowledge_base: str
    path: str
    title: str
    markdown: str
    read_on: date | None


def knowledge_entries(parts: Parts) -> list[KnowledgeEntry]:
    return [
        KnowledgeEntry(name, entry.path, entry.title, entry.markdown, base.entries_read_on)
        for name, base in parts.knowledge_bases.items()
        for entry in base.entries
    ]


def entries_state(parts: Parts) -> tuple[str, bool]:
    """What is known of the entries, and whether any were unavailable, which is not the same as none."""
    bases = parts.knowledge_bases
    lines = []
    for name, base in bases.items():
        if reason := base.entries_unavailable:
            lines.append(f"The entries of Knowledge Base {name} were unavailable at the last sync. {reason}")
        if read_on := base.entries_read_on:
            lines.append(f"{name} had {count(len(base.entries), 'entry', 'entries')} on {day(read_on)}.")
    text = " ".join(lines) or "No Knowledge Base has been synced; that needs an organization token."
    return text, any(base.entries_unavailable for base in bases.values())


def entry_blocks(entry: KnowledgeEntry) -> list[Block]:
    # Without `reference`, a footnote such as `[^a]: Source` stays in sight instead of defining a link.
    parser = MarkdownIt("commonmark", {"html": False}).enable("table").disable("reference")
    try:
        body = list(_blocks(SyntaxTreeNode(parser.parse(entry.markdown[:_MOST_LETTERS]))))
    except RecursionError:
        body = [Paragraph([entry.markdown[:_MOST_LETTERS]])]
    if body and isinstance(body[0], Heading) and body[0].text == entry.title:
        del body[0]
    if len(entry.markdown) > _MOST_LETTERS or len(body) > _MOST_BLOCKS:
        cut = f"The entry has {number(len(entry.markdown))} characters, and only its start is shown."
        body[_MOST_BLOCKS:] = [Paragraph([cut], "doubt")]
    read = f", read on {day(entry.read_on)}" if entry.read_on else ""
    where = Paragraph([f"Knowledge Base {entry.knowledge_base}, {entry.path}{read}"], "quiet")
    return [Heading(entry.title[:300], 1), Paragraph([Strong(CAUTION, "doubt")]), where, *body]


def _blocks(parent: SyntaxTreeNode) -> Iterator[Block]:
    for node in parent.children:
        match node.type:
            case "heading":
                yield Heading(_text(node))
            case "bullet_list":
                yield Bullets([_line(item) for item in node.children])
            case "ordered_list":
                # An entry cites its sources by these numbers.
                yield from (Paragraph([f"{item.info}. ", *_line(item)]) for item in node.children)
            case "table":
                head, *rows = (row for part in node.children for row in part.children)
                yield TableBlock(
                    [_text(cell) for cell in head.children], [list(map(_line, row.children)) for row in rows]
                )
            case "blockquote":
                yield from _blocks(node)
            case _ if line := _line(node):
                yield Paragraph(line)


def _line(node: SyntaxTreeNode) -> Line:
    return list(_spans(node))


def _spans(node: SyntaxTreeNode) -> Iterator[Span]:
    match node.type:
        case "image":
            yield f"[picture not shown: {_text(node)}]"
        case "link" if is_web_address(address := str(node.attrs["href"])):
            # The address is always in sight, so that a link cannot pose as another.
            link, text = Link(address, address), _text(node)
            shown: Line = [link] if text == address else [f"{text} (", link, ")"]
            yield from shown
        case "strong":
            for span in (span for child in node.children for span in _spans(child)):
                yield Strong(span) if isinstance(span, str) else span
        case "softbreak" | "hardbreak":
            yield "\n"
        case _ if node.children:
            for index, child in enumerate(node.children):
                yield from ["\n"] if index and child.block else []
                yield from ["– "] if child.type == "list_item" else []
                yield from _spans(child)
        case _ if node.token and node.content:
            yield node.content


def _text(node: SyntaxTreeNode) -> str:
    return "".join(leaf.content for leaf in node.walk(include_self=False) if leaf.token and not leaf.children)
