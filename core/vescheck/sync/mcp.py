"""A thin client for MCP over HTTP: the handshake, the list of tools, and a call that returns text."""

from functools import cached_property
from importlib.metadata import PackageNotFoundError, version
from itertools import count
from typing import Any

from vescheck.sync import replies
from vescheck.sync.addresses import origin
from vescheck.sync.errors import SyncError, Unreachable
from vescheck.sync.secrets import SANITY_TOKEN, Secret
from vescheck.sync.transport import Reply, Transport
from vescheck.wording import listing, quoted

_PROTOCOL = "2025-06-18"
_SESSION = "Mcp-Session-Id"
_METHOD_NOT_FOUND = -32601
_MOST_TOOL_PAGES = 10


def required(token: Secret | None) -> Secret:
    if token is None:
        raise SyncError(f"Sanity Context needs an organization token: enter one, or set {SANITY_TOKEN.variable}.")
    return token


class Endpoint:
    """One MCP endpoint. Nothing is sent until a tool is listed or called."""

    def __init__(self, transport: Transport, url: str, token: Secret | None) -> None:
        self.host = origin(url)[1]
        self._transport, self._url, self._token = transport, url, required(token)
        self._ids = count(1)
        self._session: dict[str, str] | None = None

    @cached_property
    def tools(self) -> tuple[str, ...]:
        names: list[str] = []
        params: dict[str, Any] = {}
        for _ in range(_MOST_TOOL_PAGES):
            page = self._request("tools/list", params)
            names += [str(tool.get("name")) for tool in self._objects(page.get("tools"))]
            if not page.get("nextCursor"):
                break
            params = {"cursor": page["nextCursor"]}
        return tuple(names)

    def require(self, tool: str, advice: str) -> None:
        if tool not in self.tools:
            offered = listing(quoted(name) for name in self.tools) or "no tools"
            raise SyncError(f"The endpoint does not offer {tool} (it has {offered}): {advice}.")

    def call(self, tool: str, **arguments: object) -> list[str]:
        """The text blocks of the tool's reply."""
        result = self._request("tools/call", {"name": tool, "arguments": arguments})
        blocks = [block.get("text") for block in self._objects(result.get("content"))]
        texts = [text for text in blocks if isinstance(text, str)]
        if result.get("isError"):
            raise SyncError(f"Sanity's tool {tool} failed: {quoted(' '.join(texts), 200)}.")
        if not texts:
            raise replies.unexpected(self.host)
        return texts

    def _request(self, method: str, params: dict[str, Any]) -> dict[str, Any]:
        number, reply = self._send(method, params, self._session or self._shake_hands())
        if reply.status == 404 and _SESSION in (self._session or {}):  # The server has forgotten us.
            number, reply = self._send(method, params, self._shake_hands())
        return self._result(reply, self._answer(reply, number))

    def _shake_hands(self) -> dict[str, str]:
        """Sanity needs no handshake, but a server that keeps sessions does."""
        client = {"name": "vescheck", "version": _own_version()}
        offer = {"protocolVersion": _PROTOCOL, "capabilities": {}, "clientInfo": client}
        number, reply = self._send("initialize", offer, {})
        answer = self._answer(reply, number)
        self._session = {"MCP-Protocol-Version": _PROTOCOL}
        if isinstance(error := answer.get("error"), dict) and error.get("code") == _METHOD_NOT_FOUND:
            return self._session
        agreed = {
            "MCP-Protocol-Version": self._result(reply, answer).get("protocolVersion"),
            _SESSION: reply.headers.get(_SESSION.lower()),
        }
        for name, value in agreed.items():
            if isinstance(value, str) and value.isascii() and value.isprintable() and value.strip():
                self._session[name] = value.strip()
        self._post({"method": "notifications/initialized"}, self._session)
        return self._session

    def _send(self, method: str, params: dict[str, Any], session: dict[str, str]) -> tuple[int, Reply]:
        number = next(self._ids)
        return number, self._post({"id": number, "method": method, "params": params}, session)

    def _post(self, message: dict[str, Any], session: dict[str, str]) -> Reply:
        def is_answered(events: bytes) -> bool:
            return any(_answers(each, message.get("id")) for each in replies.events(events, self.host))

        headers = {"Accept": "application/json, text/event-stream", **session}
        payload = {"jsonrpc": "2.0", **message}
        return self._transport.post(self._url, payload, secret=self._token, headers=headers, is_answered=is_answered)

    def _answer(self, reply: Reply, number: int) -> dict[str, Any]:
        replies.check(reply)
        for message in replies.messages(reply):
            if _answers(message, number):
                return dict(message)
        if reply.media_type == "text/event-stream":
            raise Unreachable(f"The connection to {self.host} was cut before the reply came; try again.")
        raise replies.unexpected(self.host)

    def _result(self, reply: Reply, answer: dict[str, Any]) -> dict[str, Any]:
        if answer.get("error"):
            raise replies.refusal(reply, answer)
        if not isinstance(result := answer.get("result"), dict):
            raise replies.unexpected(self.host)
        return result

    def _objects(self, value: object) -> list[dict[str, Any]]:
        if not isinstance(value, list):
            raise replies.unexpected(self.host)
        return [item for item in value if isinstance(item, dict)]


def _answers(message: object, number: int | None) -> bool:
    """Whether it is the answer to that request. A refusal may carry no id."""
    if not isinstance(message, dict) or "method" in message:
        return False
    return message.get("id") == number or (message.get("id") is None and "error" in message)


def _own_version() -> str:
    try:
        return version("vescheck")
    except PackageNotFoundError:
        return "0"
