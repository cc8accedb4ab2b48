"""A model's prose as a document, always marked as the model's."""

from typing import Any

from vescheck.language.explain import NOT_VERIFIED, Explanation
from vescheck.reports.document import Block, Heading, Paragraph
from vescheck.wording import count

TITLE = "Explanation, written by a model"


def caveat(explanation: Explanation) -> str:
    removed = f" {count(explanation.replaced, 'figure')} became {NOT_VERIFIED}." if explanation.replaced else ""
    return f"Its numbers were checked against this answer, but not its meaning.{removed}"


def explanation_blocks(explanation: Explanation) -> list[Block]:
    if explanation.problem:
        return [Paragraph([f"No explanation. {explanation.problem} The answer stands without it."], "quiet")]
    prose = [Paragraph([paragraph]) for paragraph in explanation.paragraphs]
    return [Heading(TITLE), *prose, Paragraph([caveat(explanation)], "quiet")]


def explanation_json(explanation: Explanation) -> dict[str, Any]:
    text = "\n\n".join(explanation.paragraphs) or None
    return {"text": text, "replaced": explanation.replaced, "problem": explanation.problem}
