"""One chat completion from an OpenAI-compatible server."""

import json
import re
from collections.abc import Mapping, Sequence

from vescheck.disk import MEGABYTE
from vescheck.progress import Progress
from vescheck.sync.errors import SyncError
from vescheck.sync.secrets import Secret
from vescheck.sync.transport import Limits, Reply, Transport
from vescheck.wording import number, quoted

LIMITS = Limits(reply_bytes=MEGABYTE, silence_s=600, attempts=1)
"""A small model on a laptop is silent until it has finished. Nothing is retried, since a request may be charged for."""
MAX_TOKENS = 400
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
    url, request = completions_url(address), {"model": model, "messages": messages}
    with Transport(progress, limits) as transport:
        reply = transport.post(url, {**request, "temperature": 0, "max_tokens": MAX_TOKENS}, secret=key)
        if reply.status == 400 and re.search(rb"max_tokens|temperature", reply.body):
            # Reasoning models refuse both settings.
            reply = transport.post(url, request, secret=key)
    if not reply.ok:
        raise SyncError(_refusal(reply))
    try:
        choice = json.loads(reply.body)["choices"][0]
        text = (choice["message"]["content"] or "").encode(errors="replace").decode()
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise SyncError(f"{reply.host} did not answer as an OpenAI-compatible server; check the address.") from None
    text = _THOUGHTS.sub("", text).strip()
    if len(text) > MAX_CHARACTERS:
        raise SyncError(f"The model wrote more than the limit of {number(MAX_CHARACTERS)} characters.")
    # A text that ran out of room may end in half a number.
    return text[: max(text.rfind(". "), text.rfind(".\n")) + 1] if choice.get("finish_reason") == "length" else text


def _refusal(reply: Reply) -> str:
    if reply.status in (401, 403):
        return f"{reply.host} refused the API key (HTTP {reply.status}); check it in the Explain settings."
    try:
        said = f": {quoted(json.loads(reply.body)['error']['message'], 160)}"
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        said = ""
    return f"{reply.host} refused the request (HTTP {reply.status}){said}. Check the address and the model's name."
