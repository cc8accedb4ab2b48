"""Reading what Sanity sent: JSON under a nesting cap, event streams, and refusals as what to do next."""

import json
import math
import re
from collections.abc import Iterator
from typing import Any

from vescheck.sync.errors import NotAllowed, SyncError, Unreachable
from vescheck.sync.transport import SIGN_IN_ADVICE, Reply
from vescheck.wording import quoted

MOST_NESTING = 32

_SURROGATE = re.compile("[\ud800-\udfff]")
_WRONG_KIND = (
    "The token is of the wrong kind: use an organization token with the Context Viewer role, not a project token"
)
_NO_ACCESS = "The token cannot read a Knowledge Base that this endpoint serves: give it access in Sanity"
_BY_CODE: dict[object, str] = {
    -32007: _WRONG_KIND,
    "contextGrantRequired": _WRONG_KIND,
    -32006: _NO_ACCESS,
    "knowledgeBaseAccessDenied": _NO_ACCESS,
    -32004: "The dataset has no deployed Studio: deploy one (5.1 or later); the schema alone is not enough",
    -32005: "The endpoint has no Knowledge Base to serve: add one to it in Sanity",
    -32602: "Sanity refused a parameter: if the endpoint's address has a ?, remove it and all after it",
}
# 401 and 404 share the code -32001, so only the status tells them apart.
_CONTEXT_BY_STATUS = {
    401: "Sanity did not accept the token: enter a current one, from the organization that owns the endpoint",
    403: "The token is not allowed to read this: use an organization token with the Context Editor role",
    404: "Sanity has no such endpoint, organization or Knowledge Base: check the address and the id",
}
_PRIVATE = "The dataset is private, or the project token was refused: enter a current project token"
_LAKE_BY_STATUS = {
    401: _PRIVATE,
    403: _PRIVATE,
    404: "Sanity has no such project or dataset: check the project id and the dataset name",
}


def parse_json(text: bytes | str, host: str) -> Any:
    """JSON that is safe to walk and to store: shallow, with finite numbers and whole characters."""
    too_deep = SyncError(f"The reply from {host} is nested more than {MOST_NESTING} levels deep.")
    garbled = SyncError(f"The reply from {host} is not valid JSON; check the address, or try again.")
    try:
        value = json.loads(text)
    except RecursionError:
        raise too_deep from None
    except ValueError:
        raise garbled from None
    level = [value]
    for _ in range(MOST_NESTING + 1):
        inner: list[Any] = []
        for item in level:
            if isinstance(item, dict):
                inner += [*item, *item.values()]
            elif isinstance(item, list):
                inner += item
            elif _unstorable(item):
                raise garbled
        if not (level := inner):
            return value
    raise too_deep


def _unstorable(item: object) -> bool:
    if isinstance(item, str):
        return not item.isascii() and bool(_SURROGATE.search(item))
    return isinstance(item, float) and not math.isfinite(item)


def messages(reply: Reply) -> Iterator[Any]:
    """The JSON in a reply, whether it is one document or a stream of server-sent events."""
    if reply.media_type != "text/event-stream":
        return iter([parse_json(reply.body, reply.host)])
    return events(reply.body, reply.host)


def events(stream: bytes, host: str) -> Iterator[Any]:
    data: list[bytes] = []
    for line in [*stream.removeprefix(b"\xef\xbb\xbf").splitlines(), b""]:
        if line.startswith(b"data:"):
            data.append(line[5:])
        elif not line:
            if event := b"\n".join(data).strip():
                yield parse_json(event, host)
            data = []


def check(reply: Reply, *, lake: bool = False) -> None:
    """Raise what the user should do, unless the reply is a success that may hold data."""
    if reply.is_web_page or reply.status == 511:
        raise Unreachable(
            f"{reply.host} answered with a web page instead of data (HTTP {reply.status}): {SIGN_IN_ADVICE}."
        )
    if not reply.ok:
        try:
            body = next(messages(reply), None)
        except SyncError:
            body = None
        raise refusal(reply, body, lake=lake)


def json_object(reply: Reply, *, lake: bool = False) -> dict[str, Any]:
    check(reply, lake=lake)
    body = parse_json(reply.body, reply.host)
    if not isinstance(body, dict):
        raise unexpected(reply.host)
    return body


def refusal(reply: Reply, body: object, *, lake: bool = False) -> SyncError:
    """Explains any of Sanity's three error shapes: JSON-RPC, `{error: {…}}` and `{error, code, message}`."""
    outer = body if isinstance(body, dict) else {}
    error = outer["error"] if isinstance(outer.get("error"), dict) else outer
    code = error.get("code") if isinstance(error.get("code"), int | str) else None
    by_status = _LAKE_BY_STATUS if lake else _CONTEXT_BY_STATUS
    advice = _BY_CODE.get(code) or by_status.get(reply.status) or f"{reply.host} refused the request"
    marks = f"HTTP {reply.status}" + (f", code {code}" if isinstance(code, int) else "")
    said = error.get("message") or error.get("description") or error.get("error")
    kind = NotAllowed if reply.status in (401, 403) else SyncError
    return kind(f"{advice} ({marks}{f': {quoted(str(said), 160)}' if said else ''}).")


def unexpected(host: str) -> SyncError:
    return SyncError(f"The reply from {host} is not in a form that VES Check knows; test the connection to see it.")
