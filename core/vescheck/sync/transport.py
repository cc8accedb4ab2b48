"""HTTP with a size cap, deadlines, retries and Cancel. It knows nothing of Sanity.

A secret goes only over HTTPS or to loopback, and only to the origin that it was meant for. It is
removed from whatever comes back before any other code sees it, so no caller can leak an echo.
"""

import json
import logging
import os
import re
import ssl
import time
import zlib
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Future, wait
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import cache
from threading import Thread
from typing import Self, cast
from urllib.parse import urlencode, urljoin

import certifi
import httpx
import truststore

from vescheck import wording
from vescheck.disk import MEGABYTE
from vescheck.errors import InputError
from vescheck.progress import Progress
from vescheck.sync.addresses import is_loopback, is_secure, origin
from vescheck.sync.errors import SyncError, TooLarge, Unreachable
from vescheck.sync.secrets import Secret

# These libraries log the server's status line and headers, where a secret may be echoed.
for _library in ("httpx", "httpcore"):
    logging.getLogger(_library).setLevel(logging.WARNING)

SIGN_IN_ADVICE = "if this network has a sign-in page, open a browser and sign in; otherwise check the address"
_RETRIED = {408, 429, 500, 502, 503, 504}
_REDIRECTS = {301, 302, 303, 307, 308}
_MOST_REDIRECTS = 5
_EVENT_END = re.compile(rb"\r\n\r\n|\n\n|\r\r")
_POLL_S = 0.05


@dataclass(frozen=True)
class Limits:
    reply_bytes: int = 16 * MEGABYTE
    """After decompression."""
    silence_s: float = 30
    slowest_bytes_per_s: float = 500
    """A reply has twice `silence_s`, and a second more for each so many bytes that have arrived."""
    attempts: int = 5
    """For a busy server or a cut connection. No connection, a stall or a drip gets two at most."""
    first_wait_s: float = 0.5
    """Doubled at each retry, unless the server says how long to wait."""
    longest_wait_s: float = 60


DEFAULT_LIMITS = Limits()


@dataclass(frozen=True)
class Request:
    method: str
    url: str
    body: bytes | None
    headers: Mapping[str, str]
    secret: Secret | None
    limit_bytes: int
    is_answered: Callable[[bytes], bool] | None = None
    """For a stream of events, which need never end: whether those so far are all that is wanted."""

    @property
    def host(self) -> str:
        return self.scrub(origin(self.url)[1])

    def scrub(self, text: str) -> str:
        return self.secret.scrub_text(text) if self.secret else text


@dataclass(frozen=True)
class Reply:
    host: str
    status: int
    headers: Mapping[str, str] = field(repr=False)
    """With names in lower case."""
    body: bytes = field(repr=False)

    @property
    def ok(self) -> bool:
        return 200 <= self.status < 300

    @property
    def media_type(self) -> str:
        return self.headers.get("content-type", "").partition(";")[0].strip().lower()

    @property
    def is_web_page(self) -> bool:
        return self.body[:200].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<")


class Busy(Unreachable):
    """The server kept answering that it could not. Its last `reply` may say why."""

    def __init__(self, message: str, reply: Reply | None = None) -> None:
        super().__init__(message)
        self.reply = reply


class _Cut(Unreachable):
    """The connection worked and then broke, which is worth more retries than having none."""


@dataclass
class _Download:
    """What the waiting thread and the reading thread share."""

    received: int = 0
    expected: int | None = None
    abandoned: bool = False


class Transport:
    """Use in a `with` block, from one thread.

    Requests are repeated after a passing failure, so send only those that are safe to repeat. They raise
    `Unreachable` when retries run out, `SyncError` for a redirect or size that is not allowed, and
    `Cancelled`. Any other status, such as 401 or 404, is returned for the caller to explain.
    """

    def __init__(
        self,
        progress: Progress | None = None,
        limits: Limits = DEFAULT_LIMITS,
        *,
        observer: Callable[[Request, Reply | None], None] | None = None,
        network: httpx.BaseTransport | None = None,
    ) -> None:
        self.progress = progress or Progress()
        self._limits = limits
        self._observer = observer or (lambda request, reply: None)
        self._network = network
        self._clients: dict[bool, httpx.Client] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for client in self._clients.values():
            client.close()

    def get(self, url: str, *, params: Mapping[str, str] | None = None, secret: Secret | None = None) -> Reply:
        if params:
            url += ("&" if "?" in url else "?") + urlencode(params)
        return self._follow(Request("GET", url, None, {}, secret, self._limits.reply_bytes))

    def post(
        self,
        url: str,
        payload: object,
        *,
        secret: Secret | None = None,
        headers: Mapping[str, str] | None = None,
        is_answered: Callable[[bytes], bool] | None = None,
    ) -> Reply:
        """Send `payload` as JSON, and `secret` as a bearer token."""
        headers = {"Content-Type": "application/json", **(headers or {})}
        body = json.dumps(payload).encode()
        return self._follow(Request("POST", url, body, headers, secret, self._limits.reply_bytes, is_answered))

    def download(self, url: str, limit_bytes: int, doing: str = "Downloading") -> bytes:
        """A public file that the caller will verify, so it may come by plain HTTP or from another host."""
        reply = self._follow(Request("GET", url, None, {}, None, limit_bytes), doing)
        if reply.status == 404:
            raise SyncError(f"{reply.host} has no such file (HTTP 404); check the address.")
        if not reply.ok:
            raise SyncError(f"{reply.host} refused the download (HTTP {reply.status}); check the address.")
        if reply.is_web_page:
            raise Unreachable(f"{reply.host} answered with a web page instead of the file: {SIGN_IN_ADVICE}.")
        return reply.body

    def _follow(self, request: Request, downloading: str | None = None) -> Reply:
        host = request.host
        if request.secret and not is_secure(request.url):
            raise SyncError(f"The token is not sent to {host} over plain HTTP; use an https:// address.")
        for _ in range(_MOST_REDIRECTS + 1):
            reply = self._persist(request, downloading)
            if reply.status not in _REDIRECTS or "location" not in reply.headers:
                return reply
            request = _redirected(request, reply.headers["location"], anywhere=downloading is not None)
        raise SyncError(f"{host} keeps redirecting the request; check the address.")

    def _persist(self, request: Request, downloading: str | None) -> Reply:
        attempt = 0
        while True:
            attempt += 1
            wait_s = self._limits.first_wait_s * 2 ** (attempt - 1)
            try:
                reply = self._exchange(request, downloading)
            except Unreachable as failure:
                if attempt >= self._limits.attempts or (attempt >= 2 and not isinstance(failure, _Cut)):
                    raise
            else:
                if reply.status not in _RETRIED:
                    return reply
                wait_s = max(wait_s, retry_after_s(reply.headers.get("retry-after", ""), datetime.now(UTC)))
                if attempt >= self._limits.attempts or wait_s > self._limits.longest_wait_s:
                    raise _busy(reply, wait_s)
            self.progress.step(f"Trying {request.host} again in {wording.number(wait_s, 2)} s")
            self.progress.wait(wait_s)

    def _exchange(self, request: Request, downloading: str | None) -> Reply:
        """One request, made on another thread: a name look-up or a read cannot be interrupted, only left."""
        self.progress.check()
        client, download, started = self._client(request.url), _Download(), time.monotonic()
        outcome: Future[Reply] = Future()
        reply = None

        def work() -> None:
            try:
                outcome.set_result(_receive(client, request, download))
            except (httpx.HTTPError, httpx.InvalidURL, OSError, UnicodeError, zlib.error) as error:
                # Not chained: the library's error holds the request, and may quote the server.
                outcome.set_exception(_explained(error, request))
            except Exception as error:
                outcome.set_exception(error)

        Thread(target=work, name="vescheck-http", daemon=True).start()
        try:
            while not wait([outcome], _POLL_S).done:
                self.progress.check()
                if downloading:
                    expected = download.expected
                    self.progress.step(downloading, min(1, download.received / expected) if expected else None)
                earned_s = download.received / self._limits.slowest_bytes_per_s
                if time.monotonic() - started > 2 * self._limits.silence_s + earned_s:
                    if not download.received:
                        raise _stalled(request.host)
                    raise Unreachable(f"{request.host} is answering too slowly; try on a better connection.")
            reply = outcome.result()
            return reply
        finally:
            download.abandoned = True
            self._observer(request, reply)

    def _client(self, url: str) -> httpx.Client:
        # A proxy would carry a loopback request, and its secret, off this computer unencrypted.
        direct = is_loopback(url)
        if direct not in self._clients:
            try:
                self._clients[direct] = httpx.Client(
                    headers={"User-Agent": "vescheck", "Accept-Encoding": "gzip"},
                    timeout=self._limits.silence_s,
                    verify=_trusted_authorities(),
                    trust_env=not direct,
                    transport=self._network,
                )
            except (ImportError, ValueError, OSError, httpx.InvalidURL):
                raise SyncError(
                    "This computer's proxy or certificate settings cannot be used; check HTTPS_PROXY, "
                    "ALL_PROXY and SSL_CERT_FILE. Only HTTP proxies are supported."
                ) from None
        return self._clients[direct]


def retry_after_s(header: str, now: datetime) -> float:
    """The wait that a Retry-After header asks for, as seconds or as a date; 0 if it cannot be read."""
    if header.replace(".", "", 1).isdecimal():
        return float(header[:12])
    try:
        moment = parsedate_to_datetime(header)
    except (ValueError, OverflowError):
        return 0
    return max(0, (moment.replace(tzinfo=moment.tzinfo or UTC) - now).total_seconds())


@cache
def _trusted_authorities() -> ssl.SSLContext:
    """The system's own check, which knows an office's proxy and is not as strict about it as Python 3.13's."""
    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.load_verify_locations(os.environ.get("SSL_CERT_FILE") or certifi.where(), os.environ.get("SSL_CERT_DIR"))
    return context


def _redirected(request: Request, location: str, *, anywhere: bool) -> Request:
    try:
        moved = replace(request, url=urljoin(request.url, location))
        if origin(moved.url) == origin(request.url):
            return moved
    except (InputError, ValueError):
        raise SyncError(f"{request.host} redirected the request to an address that cannot be used.") from None
    stays_secure = is_secure(moved.url) or not is_secure(request.url)
    stays_outside = is_loopback(request.url) or not is_loopback(moved.url)
    if anywhere and stays_secure and stays_outside:
        return moved
    kept = "the token was not sent there" if request.secret else "it was not followed"
    raise Unreachable(f"{request.host} redirected to another server, {moved.host}, and {kept}: {SIGN_IN_ADVICE}.")


def _receive(client: httpx.Client, request: Request, download: _Download) -> Reply:
    headers = dict(request.headers)
    if request.secret:
        headers["Authorization"] = f"Bearer {request.secret.reveal()}"
    with client.stream(request.method, request.url, content=request.body, headers=headers) as response:
        body = _read(response, request, download)
    scrubbed = {name: request.scrub(value) for name, value in response.headers.items()}
    return Reply(request.host, response.status_code, scrubbed, request.secret.scrub(body) if request.secret else body)


def _read(response: httpx.Response, request: Request, download: _Download) -> bytes:
    limit = request.limit_bytes
    too_large = TooLarge(f"The reply from {request.host} is larger than the limit of {limit / MEGABYTE:g} MB.")
    if (length := response.headers.get("content-length", "")).isdecimal():
        download.expected = int(length)
        if download.expected > limit:
            raise too_large
    # httpx would expand each chunk whole, however large it became, before we could count it.
    zipped = response.headers.get("content-encoding", "").lower() == "gzip"
    is_a_stream, checked = response.headers.get("content-type", "").lower().startswith("text/event-stream"), 0
    expander, body = zlib.decompressobj(wbits=31), bytearray()
    for chunk in cast("Iterable[bytes]", response.stream):
        if download.abandoned:
            break
        download.received += len(chunk)
        start = len(body)
        body += expander.decompress(chunk, limit + 1 - len(body)) if zipped else chunk
        if max(len(body), download.received) > limit:
            raise too_large
        if request.is_answered and is_a_stream and (ends := list(_EVENT_END.finditer(body, max(0, start - 3)))):
            events, checked = bytes(body[checked : ends[-1].end()]), ends[-1].end()
            if request.is_answered(events):
                return bytes(body[:checked])
    if zipped and download.received and not expander.eof:
        raise zlib.error("incomplete")
    return bytes(body)


def _explained(error: Exception, request: Request) -> SyncError:
    host = request.host
    if isinstance(error, httpx.InvalidURL | UnicodeError):
        return SyncError(f"The request to {host} cannot be written; check the address.")
    if isinstance(error, httpx.ProxyError):
        return Unreachable(f"The proxy would not connect to {host}; check this computer's proxy settings.")
    if isinstance(error, httpx.ConnectError) and re.search("SSL|certificate", str(error)):
        return Unreachable(f"No trusted connection could be made to {host}: {_about_its_certificate(str(error))}.")
    if isinstance(error, httpx.ConnectError | httpx.ConnectTimeout):
        return Unreachable(f"{host} cannot be reached; check the internet connection and the address.")
    if isinstance(error, httpx.TimeoutException):
        return _stalled(host)
    return _Cut(f"The connection to {host} was cut before the reply was complete; try again.")


def _about_its_certificate(fault: str) -> str:
    """OpenSSL, Windows and macOS each word the fault in their own way."""
    if re.search("expired|not yet valid|validity period", fault):
        return "its certificate is not valid today, so check this computer's date"
    return (
        "its certificate is not one that this computer trusts for it. If your office has a proxy, install the proxy's "
        f"certificate on this computer or name its file in SSL_CERT_FILE; {SIGN_IN_ADVICE}"
    )


def _stalled(host: str) -> Unreachable:
    return Unreachable(f"{host} stopped answering; check the internet connection and try again.")


def _busy(reply: Reply, wait_s: float) -> Unreachable:
    when = f"in {wording.count(round(wait_s / 60), 'minute')}" if wait_s > 60 else "in a few minutes"
    trouble = "is limiting how often it may be asked" if reply.status == 429 else "has a fault or is busy"
    return Busy(f"{reply.host} {trouble} (HTTP {reply.status}); try again {when}.", reply)
