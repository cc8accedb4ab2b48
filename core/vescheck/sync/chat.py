"""One chat completion from an OpenAI-compatible server."""

import json
import re
from collections.abc import Mapping, Sequence
from functools import partial

from vescheck.disk import MEGABYTE
from vescheck.progress import Progress
from vescheck.sync.errors import SyncError
from vescheck.sync.secrets import Secret
from vescheck.sync.transport import Busy, Limits, Reply, Transport
from vescheck.wording import number, quoted

LIMITS = Limits(reply_bytes=MEGABYTE, silence_s=600, attempts=1)
"""A small model on a laptop is silent until it has finished. Nothing is retried, since a request may be charged for."""
MAX_TOKENS = 400
MAX_THINKING_TOKENS = 4000
MAX_CHARACTERS = 8000
_THOUGHTS = re.compile(r"\A.*</think>|<think>.*", re.DOTALL)


def completions_url(address: str) -> str:
    """From the base address that servers publish, a bare host, or the whole endpoint."""
    base, mark, query = address.partition("?")
    base = base.rstrip("/").removesuffix("/chat/completions")
    return f"{base}{'/v1' if base.count('/') == 2 else ''}/chat/completions{mark}{query}"


def complete(
    address: str,
    model: str,
    key: Secret | None,
    messages: Sequence[Mapping[str, str]],
    progress: Progress,
    limits: Limits = LIMITS,
) -> str:
    """The model's text. Raises `SyncError` or `Cancelled`."""
    with Transport(progress, limits) as transport:
        send = partial(_answer, transport, completions_url(address), key)
        request = {"model": model, "messages": messages, "temperature": 0, "max_tokens": MAX_TOKENS}
        text, ran_out = send(request)
        if ran_out and not text:
            # It spent them all on thinking. Not every server can be told to stop that, so it gets more room too.
            text, ran_out = send(request | {"reasoning_effort": "none", "max_tokens": MAX_THINKING_TOKENS})
    if ran_out and not text:
        raise SyncError("The model spent all its words on thinking. Choose one that does not think, or turn that off.")
    if len(text) > MAX_CHARACTERS:
        raise SyncError(f"The model wrote more than the limit of {number(MAX_CHARACTERS)} characters.")
    # A text that ran out of room may end in half a number.
    return text[: max(text.rfind(". "), text.rfind(".\n")) + 1] if ran_out else text


def _answer(transport: Transport, url: str, key: Secret | None, request: Mapping[str, object]) -> tuple[str, bool]:
    """The text without any thoughts, and whether it ran out of room."""
    try:
        reply = transport.post(url, request, secret=key)
        while reply.status == 400 and (mended := _as_it_asks(request, reply.body)) != request:
            request, reply = mended, transport.post(url, mended, secret=key)
    except Busy as busy:
        if busy.reply is None or not _reason(busy.reply):
            raise
        reply = busy.reply
    if not reply.ok:
        raise SyncError(_refusal(reply))
    try:
        choice = json.loads(reply.body)["choices"][0]
        text = (choice["message"].get("content") or "").encode(errors="replace").decode()
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise SyncError(f"{reply.host} did not answer as an OpenAI-compatible server; check the address.") from None
    return _THOUGHTS.sub("", text).strip(), choice.get("finish_reason") == "length"


def _as_it_asks(request: Mapping[str, object], refusal: bytes) -> Mapping[str, object]:
    """Each server refuses the settings that another needs, and names the one that it means."""
    if b"enable_thinking" in refusal:
        return {**request, "enable_thinking": False}
    if re.search(rb"reasoning|think", refusal) and "reasoning_effort" in request:
        return {name: value for name, value in request.items() if name != "reasoning_effort"}
    if re.search(rb"max_tokens|temperature", refusal):
        return {name: value for name, value in request.items() if name not in ("max_tokens", "temperature")}
    return request


def _refusal(reply: Reply) -> str:
    if reply.status in (401, 403):
        return f"{reply.host} refused the API key (HTTP {reply.status}); check it in the Explain settings."
    said = f": {quoted(reason, 240)}" if (reason := _reason(reply)) else ""
    if reply.status == 429 or reply.status >= 500:
        return f"{reply.host} could not answer (HTTP {reply.status}){said}."
    return f"{reply.host} refused the request (HTTP {reply.status}){said}. Check the address and the model's name."


def _reason(reply: Reply) -> str:
    """The server's own words, wherever it puts them."""
    try:
        body = json.loads(reply.body)
    except (ValueError, RecursionError):
        return ""
    match body:
        case {"error": {"message": str(said)}} | {"error": str(said)} | {"message": str(said)}:
            return said
    return ""
