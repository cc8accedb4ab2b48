"""The three places that answer GROQ, behind one call: the Content Lake, `groq_query`, the Context store."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from vescheck.sync import replies
from vescheck.sync.connection import Connection
from vescheck.sync.errors import SyncError
from vescheck.sync.mcp import Endpoint
from vescheck.sync.secrets import Secret
from vescheck.sync.transport import Reply, Transport
from vescheck.wording import quoted


@dataclass(frozen=True)
class Result:
    value: Any
    cut: str = ""
    """The server's own sign, if it gave one, that something was left out."""


@dataclass(frozen=True)
class QueryService:
    name: str
    page_size: int
    query: Callable[[str], Result]


def content_lake(transport: Transport, connection: Connection, project_token: Secret | None = None) -> QueryService:
    """An organization's token is never sent here."""

    def query(groq: str) -> Result:
        params = {"query": groq, "perspective": "published", "returnQuery": "false"}
        return _plain_result(transport.get(connection.query_url, params=params, secret=project_token), lake=True)

    return QueryService("the Content Lake", 200, query)


def context_store(transport: Transport, connection: Connection, token: Secret, knowledge_base: str) -> QueryService:
    """Queries may use `$kb`."""

    def query(groq: str) -> Result:
        payload = {"query": groq, "params": {"kb": knowledge_base}}
        return _plain_result(transport.post(connection.store_url, payload, secret=token))

    return QueryService("the Context store", 200, query)


def groq_tool(endpoint: Endpoint) -> QueryService:
    """The size at which this service starts to crop is not documented, so its pages are small."""
    endpoint.require("groq_query", "add the dataset to it in Sanity, or enter it for the Knowledge Base only")

    def query(groq: str) -> Result:
        first, *more = endpoint.call("groq_query", query=groq)
        if not first.lstrip().startswith("{"):
            raise replies.unexpected(endpoint.host)
        body = replies.parse_json(first, endpoint.host)
        if not isinstance(meta := body.get("meta"), dict) or "result" not in body:
            raise replies.unexpected(endpoint.host)
        if (perspective := meta.get("perspective")) != "published":
            raise SyncError(
                f"The endpoint's perspective is {quoted(str(perspective or 'not stated'))}, so it may "
                "serve drafts: set it to published in Sanity."
            )
        return Result(body["result"], _sign_of_cropping(meta, more))

    return QueryService("the data endpoint", 10, query)


def _plain_result(reply: Reply, *, lake: bool = False) -> Result:
    body = replies.json_object(reply, lake=lake)
    if "result" not in body:
        raise replies.unexpected(reply.host)
    return Result(body["result"])


def _sign_of_cropping(meta: dict[str, Any], notes: list[str]) -> str:
    if warning := meta.get("warnings") or meta.get("hint") or notes:
        words = " ".join(map(str, warning)) if isinstance(warning, list) else str(warning)
        return f"it warned {quoted(words, 120)}"
    found, returned = meta.get("resultCount"), meta.get("returnedCount")
    return "it withheld rows" if None not in (found, returned) and found != returned else ""
