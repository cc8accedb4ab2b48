"""The stand-in's HTTP routes, and the layer in front of them that records and intercepts requests."""

import json
from contextlib import AsyncExitStack, asynccontextmanager
from itertools import product
from urllib.parse import unquote_plus

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from tests.standin import content, mutations
from tests.standin.groq import GroqError
from tests.standin.mishaps import context_error, rpc_error
from tests.standin.tools import mcp_server, query_dataset

_MCP = "/{version}/context/organizations/{organization}/mcp/{name}"
_KNOWLEDGE_BASE = "/v2026-08-25/context/knowledge-bases/{kb}"
_BAD_SESSION = JSONResponse({"statusCode": 401, "error": "Unauthorized", "message": "Bad session"}, 401)
_DOORS = {
    "/data/mutate/": "mutate",
    "/data/query/": "lake",
    "/mcp/": "mcp",
    "/knowledge-bases/": "knowledge-base",
    "/files/": "files",
}


def application(standin):
    routes, endpoints = _Routes(standin), _Endpoints(standin)
    inner = Starlette(
        routes=[
            Route("/v2025-02-19/data/query/{dataset}", routes.lake),
            Route("/v2025-02-19/data/mutate/{dataset}", routes.mutate, methods=["POST"]),
            Route(_MCP, endpoints),
            Route(f"{_MCP}/status", routes.status),
            Route("/v2026-08-25/context/organizations/{organization}/query", routes.store, methods=["POST"]),
            Route(_KNOWLEDGE_BASE, routes.summary),
            Route(f"{_KNOWLEDGE_BASE}/documents", routes.sources),
            Route("/files/{name:path}", routes.file),
        ],
        lifespan=endpoints.lifespan,
    )

    async def front(scope, receive, send):
        if scope["type"] != "http":
            return await inner(scope, receive, send)
        request = Request(scope, receive)
        body = await request.body()
        unread = [{"type": "http.request", "body": body}]

        async def replay():
            return unread.pop() if unread else await receive()

        door = next((door for part, door in _DOORS.items() if part in scope["path"]), "store")
        respond = standin.note(door, f"{unquote_plus(str(request.url))} {body.decode()}", dict(request.headers))
        return await (respond or inner)({**scope, "usual": inner}, replay, send)

    return front


def _has_token(request, token=content.TOKEN):
    return request.headers.get("authorization") == f"Bearer {token}"


def _context_refusal(request):
    if not _has_token(request):
        return context_error(401, "unauthorized")
    known = {"organization": content.ORGANIZATION, "kb": content.KNOWLEDGE_BASE}
    if any(request.path_params.get(name, value) != value for name, value in known.items()):
        return context_error(404, "notFound")
    return None


class _Endpoints:
    """An official server for each endpoint, framing and kind of session, behind Sanity's own refusals."""

    def __init__(self, standin):
        self._standin = standin
        self._managers = {}
        for name, sse, stateful in product(("all", "data", "knowledge"), (False, True), (False, True)):
            server = mcp_server(standin, name)
            server.streamable_http_app(json_response=not sse, stateless_http=not stateful)
            self._managers[name, sse, stateful] = server.session_manager

    @asynccontextmanager
    async def lifespan(self, _):
        async with AsyncExitStack() as stack:
            for manager in self._managers.values():
                await stack.enter_async_context(manager.run())
            yield

    async def __call__(self, scope, receive, send):
        request, quirks = Request(scope), self._standin.quirks
        manager = self._managers.get((request.path_params["name"], quirks.sse, quirks.stateful))
        if not _has_token(request):
            respond = rpc_error(401, -32001, "Unauthorized")
        elif not manager or request.path_params["organization"] != content.ORGANIZATION:
            respond = rpc_error(404, -32001, "Not found")
        elif request.query_params:
            respond = rpc_error(400, -32602, "URL parameters are not accepted")
        else:
            respond = manager.handle_request
        await respond(scope, receive, send)


class _Routes:
    def __init__(self, standin):
        self._standin = standin

    async def lake(self, request):
        asked = request.query_params
        anonymous = "authorization" not in request.headers
        if not (anonymous or _has_token(request, content.PROJECT_TOKEN)):
            return _BAD_SESSION
        params = {name[1:]: json.loads(value) for name, value in asked.items() if name.startswith("$")}
        perspective = asked.get("perspective", "published")
        return _answer(
            lambda: query_dataset(self._standin, asked["query"], perspective, anonymous=anonymous, params=params)
        )

    async def mutate(self, request):
        if not _has_token(request, content.PROJECT_TOKEN):
            return _BAD_SESSION
        if len(await request.body()) > mutations.MOST_BYTES:
            return context_error(413, "payloadTooLarge")
        asked = await request.json()
        return mutations.transact(self._standin, asked["mutations"], request.query_params.get("transactionId"))

    async def store(self, request):
        asked, standin = await request.json(), self._standin
        entries = [content.record("entry", f"entry.{n}", path=path) for n, path in enumerate(standin.entries)]
        records = [] if standin.quirks.hide_store else standin.records + entries
        return _context_refusal(request) or _answer(
            lambda: standin.groq.run(asked["query"], records, asked.get("params"))
        )

    async def summary(self, request):
        states = [(each["_type"], each.get("status")) for each in self._standin.records]
        return _context_refusal(request) or JSONResponse(
            {
                "organizationId": content.ORGANIZATION,
                "title": "Stand-in surveys",
                "isBuilding": False,
                "openIssueCount": states.count(("sanity.context.issue", "open")),
                "instructionCount": states.count(("sanity.context.instruction", "active")),
            }
        )

    async def sources(self, request):
        ids = request.query_params["ids"].split(",")
        found = [source for source in self._standin.sources if source["id"] in ids]
        start = int(request.query_params.get("cursor", 0))
        end = start + self._standin.quirks.sources_a_page
        page = {"data": found[start:end], "nextCursor": str(end) if end < len(found) else None}
        return _context_refusal(request) or JSONResponse(page)

    async def status(self, request):
        checks = {
            "studio": {"ok": True},
            "schema": {"ok": True},
            "semanticSearch": None,
            "access": {"ok": True},
        }
        return _context_refusal(request) or JSONResponse({"ready": True, "checks": checks})

    async def file(self, request):
        data = self._standin.files.get(request.path_params["name"])
        return Response(status_code=404) if data is None else Response(data)


def _answer(evaluate):
    try:
        return JSONResponse({"ms": 1, "result": evaluate()})
    except GroqError as error:
        return JSONResponse({"error": {"type": "queryParseError", "description": str(error)}}, 400)
