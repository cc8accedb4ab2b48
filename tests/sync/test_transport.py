import socket
from dataclasses import replace
from datetime import UTC, datetime

import httpx
import pytest

from tests.standin import mishaps
from tests.standin.faults import QUICK
from vescheck.progress import Progress
from vescheck.sync.errors import SyncError, TooLarge, Unreachable
from vescheck.sync.replies import messages, parse_json
from vescheck.sync.secrets import Secret
from vescheck.sync.transport import Limits, Reply, Transport, retry_after_s

SECRET = Secret("a-secret-for-tests")


class NotedWaits(Progress):
    def __init__(self):
        super().__init__()
        self.waits = []

    def wait(self, seconds):
        self.waits.append(seconds)


def mocked(*responses):
    """A transport with no network behind it, and the list of requests that it is given."""
    requests, queue = [], list(responses)

    def respond(request):
        requests.append(request)
        if isinstance(response := queue.pop(0), Exception):
            raise response
        return response

    return Transport(limits=QUICK, network=httpx.MockTransport(respond)), requests


def moved(location):
    return httpx.Response(307, headers={"Location": location})


def test_waits_double_unless_the_server_asks_for_longer(standin):
    standin.files["a"] = b"data"
    for mishap in (mishaps.busy(503), mishaps.busy(503), mishaps.busy(429, "7")):
        standin.intercept("files", mishap, times=1)
    with Transport(progress := NotedWaits()) as transport:
        assert transport.download(f"{standin.url}/files/a", 100) == b"data"
    assert progress.waits == [0.5, 1, 7]


@pytest.mark.parametrize(("status", "requests"), [(503, 5), (401, 1), (404, 1)])
def test_only_passing_failures_are_retried(standin, status, requests):
    standin.intercept("files", mishaps.busy(status))
    with Transport(limits=QUICK) as transport, pytest.raises(SyncError, match=f"HTTP {status}"):
        transport.download(f"{standin.url}/files/a", 100)
    assert len(standin.requests) == requests


@pytest.mark.parametrize(
    ("header", "seconds"),
    [
        ("12", 12),
        ("1.5", 1.5),
        ("Fri, 25 Dec 2026 09:00:30 GMT", 30),
        ("Fri, 25 Dec 2026 08:00:00 GMT", 0),
        *[(nonsense, 0) for nonsense in ("", "-5", "nan", "inf", "soon")],
    ],
)
def test_retry_after_is_seconds_or_a_date(header, seconds):
    assert retry_after_s(header, datetime(2026, 12, 25, 9, tzinfo=UTC)) == seconds


def test_a_closed_port_is_unreachable():
    with socket.socket() as unused, Transport(limits=QUICK) as transport:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(Unreachable, match="cannot be reached"):
            transport.get(f"http://127.0.0.1:{unused.getsockname()[1]}/")


def test_a_failed_tls_handshake_is_told_from_no_network(standin):
    with Transport(limits=QUICK) as transport, pytest.raises(Unreachable, match="No trusted connection"):
        transport.get(standin.url.replace("http:", "https:"))


def test_a_download_is_capped_before_and_after_decompression(standin):
    url, standin.files["a"] = f"{standin.url}/files/a", bytes(1000)
    with Transport(limits=QUICK) as transport:
        for _ in ("plain", "zipped"):
            assert transport.download(url, 1000) == bytes(1000)
            with pytest.raises(TooLarge):
                transport.download(url, 999)
            standin.intercept("files", mishaps.zipped(bytes(1000)))


@pytest.mark.parametrize(
    ("mishap", "words"),
    [
        (mishaps.zipped(bytes(1000), keep=-4), "was cut"),
        (mishaps.portal(), "web page instead of the file"),
        (mishaps.redirect("/files/a"), "keeps redirecting"),
    ],
)
def test_a_download_that_is_not_the_file_is_refused(standin, mishap, words):
    standin.intercept("files", mishap)
    with Transport(limits=QUICK) as transport, pytest.raises(SyncError, match=words):
        transport.download(f"{standin.url}/files/a", 10_000)


def test_a_slow_but_steady_download_is_given_time_and_reports_progress(standin):
    steps = []
    standin.intercept("files", mishaps.stream(bytes(1000), 0.1))
    limits = replace(QUICK, silence_s=1, attempts=1)
    transport = Transport(Progress(lambda doing, fraction: steps.append(doing)), limits)
    with transport, pytest.raises(TooLarge):  # The cap ends it, after more than twice `silence_s`.
        transport.download(f"{standin.url}/files/a", 23_000, "Fetching")
    assert "Fetching" in steps


def test_a_secret_is_not_sent_over_plain_http():
    transport, requests = mocked()
    with transport, pytest.raises(SyncError, match="plain HTTP"):
        transport.post("http://sanity.example/mcp", {}, secret=SECRET)
    assert not requests


@pytest.mark.parametrize(
    "location",
    [
        "https://other.example/",
        "//other.example/",
        "https://sub.sanity.example/",
        "https://sanity.example:8443/",
        "http://sanity.example/",
        "https://sanity.example@other.example/",
        "https://[broken/",
        "ftp://sanity.example/",
    ],
)
def test_a_secret_never_follows_a_redirect_to_another_origin(location):
    transport, requests = mocked(moved(location), moved(location))
    with transport, pytest.raises(SyncError, match="redirected"):
        transport.post("https://sanity.example/mcp", {}, secret=SECRET)
    assert {str(request.url) for request in requests} == {"https://sanity.example/mcp"}


def test_a_redirect_within_the_origin_keeps_the_request():
    transport, requests = mocked(moved("/new"), httpx.Response(200, content=b"ok"))
    with transport:
        assert transport.post("https://sanity.example/old", {"a": 1}, secret=SECRET).body == b"ok"
    assert (requests[1].url.path, requests[1].content) == ("/new", b'{"a": 1}')
    assert requests[1].headers["authorization"] == f"Bearer {SECRET.reveal()}"


def test_a_download_may_move_host_but_not_to_plain_http_or_onto_this_computer():
    transport, _ = mocked(moved("https://cdn.example/a"), httpx.Response(200, content=b"ok"))
    with transport:
        assert transport.download("https://files.example/a", 10) == b"ok"
    for location in ("http://cdn.example/a", "https://localhost/a"):
        transport, requests = mocked(moved(location))
        with transport, pytest.raises(SyncError, match="not followed"):
            transport.download("https://files.example/a", 10)
        assert len(requests) == 1


def test_loopback_requests_pass_by_any_proxy(standin, monkeypatch):
    standin.files["a"] = b"direct"
    with socket.socket() as proxy, Transport(limits=Limits(attempts=1)) as transport:
        proxy.bind(("127.0.0.1", 0))
        for name in ("http_proxy", "HTTP_PROXY"):
            monkeypatch.setenv(name, f"http://127.0.0.1:{proxy.getsockname()[1]}")
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        assert transport.get(f"{standin.url}/files/a", secret=SECRET).body == b"direct"


def test_a_library_error_that_quotes_the_secret_is_not_kept():
    transport, _ = mocked(*[httpx.RemoteProtocolError(f"illegal line: {SECRET.reveal()}")] * QUICK.attempts)
    with transport, pytest.raises(Unreachable) as caught:
        transport.get("https://sanity.example/", secret=SECRET)
    assert SECRET.reveal() not in str(caught.value)
    assert (caught.value.__cause__, caught.value.__context__) == (None, None)


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_an_event_stream_may_hold_comments_empty_events_and_split_data(ending):
    stream = ': ping\n\nid: 1\ndata:\n\nevent: message\ndata: {"a":\ndata: 1}\n\ndata:[2]'
    reply = Reply("h", 200, {"content-type": "text/event-stream; x=y"}, stream.replace("\n", ending).encode())
    assert list(messages(reply)) == [{"a": 1}, [2]]


@pytest.mark.parametrize("text", ["NaN", "[1e999]", '{"a": "\\ud800"}', b"\xff\xfe\x00", "", "9" * 5000])
def test_json_that_could_not_be_stored_is_refused(text):
    with pytest.raises(SyncError, match="not valid JSON"):
        parse_json(text, "h")


def test_nesting_is_allowed_up_to_the_limit():
    assert parse_json("[" * 32 + "1" + "]" * 32, "h")
    with pytest.raises(SyncError, match="nested more than 32"):
        parse_json("[" * 33 + "1" + "]" * 33, "h")
