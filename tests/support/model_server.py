"""An OpenAI-compatible server on loopback that says whatever it is told to."""

import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

import pytest

STALL = object()


class ModelServer(ThreadingHTTPServer):
    """Each reply is a text, a (status, body) pair or `STALL`. The last one is repeated."""

    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.replies, self.requests, self.released = [], [], Event()
        self.address = f"http://127.0.0.1:{self.server_port}/v1"


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server, request = self.server, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        reply = server.replies[min(len(server.requests), len(server.replies) - 1)]
        server.requests.append({**request, "path": self.path, "authorization": self.headers["Authorization"]})
        if reply is STALL:
            server.released.wait(60)
            return
        status, body = (200, {"choices": [{"message": {"content": reply}}]}) if isinstance(reply, str) else reply
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


@pytest.fixture
def model(monkeypatch):
    for name in ("URL", "MODEL", "KEY"):
        monkeypatch.delenv(f"VESCHECK_EXPLAIN_{name}", raising=False)
    with ModelServer() as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.released.set()
        server.shutdown()
