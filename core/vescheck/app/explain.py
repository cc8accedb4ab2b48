"""Explain: optional prose about a finished answer, from a language model that the user has chosen."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from vescheck.app.explain_settings import can_explain, endpoint
from vescheck.app.library import Library
from vescheck.app.workspace import Workspace
from vescheck.errors import InputError
from vescheck.language.explain import AnswerGuard, Explanation, Message, explain, opening_messages
from vescheck.progress import Progress
from vescheck.reports.answers import answer_blocks
from vescheck.reports.document import References
from vescheck.reports.text import to_text
from vescheck.rules.answer import Answer
from vescheck.sync import chat

_MOST_ENTRIES, _ENTRY_CHARACTERS = 3, 1500


def messages_for(library: Library, answer: Answer) -> list[Message]:
    """Everything that the first request says."""
    if not can_explain(answer):
        raise InputError("Comparisons, and questions that were not understood, are never sent to a model.")
    return opening_messages(_facts(answer), list(islice(_background(library, answer), _MOST_ENTRIES)))


def explain_answer(
    workspace: Workspace, library: Library, answer: Answer, progress: Progress | None = None
) -> Explanation:
    """Raises `VesCheckError` if there is no model to be had. The answer stands either way."""
    messages, chosen, progress = messages_for(library, answer), endpoint(workspace), progress or Progress()
    if chosen is None:
        raise InputError(
            "Explain is off. Set it up under a verdict in the window, or set VESCHECK_EXPLAIN_URL and "
            "VESCHECK_EXPLAIN_MODEL."
        )
    key = workspace.secrets.get(chosen.key_name)

    def complete(conversation: list[Message]) -> str:
        progress.step(
            "Waiting for the model" if conversation is messages else "Asking the model to correct its figures"
        )
        return chat.complete(chosen.address, chosen.model, key, conversation, progress, chat.LIMITS)

    return explain(AnswerGuard(answer, _facts(answer), library.engine, library.mentions), messages, complete)


def _facts(answer: Answer) -> str:
    """Without the conflict history, which is the Knowledge Base's wording, the user's words or the signer's name."""
    blocks = answer_blocks(replace(answer, history=(), restatement=None))[:-1]
    sources = next((index for index, block in enumerate(blocks) if isinstance(block, References)), None)
    return to_text(blocks if sources is None else blocks[: sources - 1])


def _background(library: Library, answer: Answer) -> Iterator[str]:
    """The entries that name the answer's stations, then those that name its area."""
    bases = library.reference.parts.knowledge_bases.values()
    entries = [f"{entry.title}\n{entry.markdown}" for base in bases for entry in base.entries]
    areas = [area for area in (answer.area, *(station.area for station in answer.stations)) if area]
    ranked = []
    for entry in entries:
        mentions = library.mentions.find(entry)
        for rank, places in enumerate((answer.stations, areas)):
            if first := next((mention for mention in mentions if mention.place in places), None):
                start = 0 if first.end < _ENTRY_CHARACTERS / 2 else entry.rfind("\n", 0, first.start) + 1
                ranked.append((rank, first.start, entry[start : start + _ENTRY_CHARACTERS]))
                break
    return (text for _, _, text in sorted(ranked))
