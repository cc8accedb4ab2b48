"""A stand-in for Sanity on loopback: the Content Lake, Context MCP and the Context store.

It is built from Sanity's public documentation, not from the live service. MCP is served by the official
`mcp` package and GROQ is evaluated by groq-js, so neither shares code with the client under test.
"""

import socket
import threading
import time
from dataclasses import dataclass, field

import uvicorn

from tests.standin import content
from tests.standin.routes import application
from vescheck.sync.connection import Connection
from vescheck.sync.secrets import Secret


@dataclass
class Quirks:
    """How the service behaves, where its documents leave that open or to the owner."""

    sse: bool = False
    stateful: bool = False
    perspective: str = "published"
    hide_documents: bool = False
    """An endpoint filter that matches nothing, and a private dataset at the Content Lake."""
    hide_store: bool = False
    private: bool = False
    """The Content Lake shows nothing without the project token; MCP still does."""
    most_rows: int | None = None
    most_layers: int | None = None
    outline_layers: bool = False
    admit_cropping: bool = True
    sources_a_page: int = 200


@dataclass
class Interception:
    door: str
    respond: object
    containing: str = ""
    after: int = 0
    times: float = float("inf")

    def takes(self, seen):
        if self.door not in ("any", seen.door) or self.containing not in seen.text:
            return False
        self.after -= 1
        return -self.times <= self.after < 0


@dataclass
class Seen:
    door: str
    """`lake`, `mutate`, `mcp`, `store`, `knowledge-base` or `files`."""
    text: str
    """The decoded address and the body."""
    headers: dict = field(repr=False)


class StandIn:
    """Use in a `with` block. Tests change the attributes that `reset` sets, at any time."""

    token_text = content.TOKEN
    token = Secret(content.TOKEN)
    project_token_text = content.PROJECT_TOKEN
    knowledge_base = content.KNOWLEDGE_BASE

    def __init__(self, groq, dataset=content.DEFAULT_DATASET, port=0):
        self.groq, self._dataset = groq, dataset
        self.reset()
        self._socket = socket.create_server(("127.0.0.1", port))
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.url = f"http://127.0.0.1:{self._socket.getsockname()[1]}"
        config = uvicorn.Config(
            application(self),
            log_config=None,
            log_level="critical",
            lifespan="on",
            timeout_graceful_shutdown=1,
        )
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._server.run, args=([self._socket],), daemon=True)

    def __enter__(self):
        self._thread.start()
        while not self._server.started:
            assert self._thread.is_alive(), "the stand-in did not start"
            time.sleep(0.01)
        return self

    def __exit__(self, *_):
        self._server.should_exit = True
        self._thread.join(10)
        self._socket.close()

    def reset(self):
        self.load(self._dataset)
        self.records = content.records()
        self.entries = content.entries()
        self.files = {}
        """Served at /files/NAME, like a static web folder."""
        self.quirks = Quirks()
        self.interceptions = []
        self.requests = []
        self.transactions = []
        """The ids of those that were committed."""
        self.before_query = lambda query: None
        self.after_query = lambda query, result: result

    def load(self, path):
        self.documents = content.load(path)
        self.sources = content.sources(self.documents)

    def document(self, name):
        return next(each for each in self.documents if each["_id"] == name)

    def put(self, document):
        """Add or replace a document, with a new revision."""
        self.remove(document["_id"])
        self.documents.append({**document, "_rev": content.revision(document)})

    def edit(self, name, /, **fields):
        self.put({**self.document(name), **fields})

    def remove(self, name):
        self.documents = [each for each in self.documents if each["_id"] != name]

    def intercept(self, door, respond, **when):
        """Answer with `respond`, an ASGI app (see mishaps.py). `when` is `containing`, `after`, `times`."""
        self.interceptions.append(Interception(door, respond, **when))

    def note(self, door, text, headers):
        """Record a request, and give the app that intercepts it, if any."""
        self.requests.append(seen := Seen(door, text, headers))
        return next((each.respond for each in self.interceptions if each.takes(seen)), None)

    def mcp_url(self, name="all"):
        """`all` offers both sets of tools; `data` and `knowledge` offer one each."""
        return f"{self.url}/v2026-11-03/context/organizations/{content.ORGANIZATION}/mcp/{name}"

    def connection(self, door="lake", **changes):
        """`lake` needs no token, `mcp` is one endpoint for everything, and `two` is one for each role."""
        urls = {
            "lake": {},
            "mcp": {"data_url": self.mcp_url()},
            "two": {"data_url": self.mcp_url("data"), "knowledge_url": self.mcp_url("knowledge")},
        }[door]
        return Connection(**{"lake_url": self.url, **urls, **changes})
