"""Test connection: a few real requests to each endpoint, with what was said and what to do next."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from textwrap import indent
from urllib.parse import parse_qsl, urlsplit, urlunsplit

from vescheck.errors import InputError
from vescheck.progress import Progress
from vescheck.reference.sanity import StationDocument
from vescheck.sync import dataset, query_services, records, replies
from vescheck.sync.connection import Connection
from vescheck.sync.errors import SyncError
from vescheck.sync.knowledge import fetch_entry, fetch_outline
from vescheck.sync.mcp import Endpoint, required
from vescheck.sync.paging import counted
from vescheck.sync.query_services import QueryService
from vescheck.sync.secrets import Secret
from vescheck.sync.store import Store
from vescheck.sync.transport import Limits, Reply, Request, Transport
from vescheck.wording import count, listing, number, quoted

DOCTOR_LIMITS = Limits(silence_s=15, attempts=2, longest_wait_s=5)
_LONGEST_SHOWN = 20_000


@dataclass(frozen=True)
class Exchange:
    request: str
    """The method and address, then the parameters or the body."""
    status: int | None
    """None when no complete reply came."""
    reply: str
    """The headers that bear on the protocol, then the body."""


@dataclass(frozen=True)
class Check:
    name: str
    url: str
    ok: bool
    summary: str
    """What was found or, when not `ok`, the cause and what to do next."""
    tools: tuple[str, ...] = ()
    exchanges: tuple[Exchange, ...] = ()


@dataclass(frozen=True)
class Report:
    """Plain values with the token removed. Replies are the server's text: show them as plain text."""

    checks: tuple[Check, ...]

    @property
    def ok(self) -> bool:
        return all(check.ok for check in self.checks)

    def text(self, *, exchanges: bool = True) -> str:
        lines = []
        for check in self.checks:
            lines += [
                f"{check.name}: {'works' if check.ok else 'FAILED'}",
                f"  {check.url}",
                f"  {check.summary}",
            ]
            if check.tools:
                lines.append(f"  Tools: {', '.join(check.tools)}")
            for exchange in check.exchanges if exchanges else ():
                answer = f"HTTP {exchange.status}\n{exchange.reply}" if exchange.status else "No complete reply."
                lines += ["", indent(exchange.request, "  > "), indent(answer.rstrip(), "  < ")]
            lines.append("")
        return "\n".join(lines)


def examine(
    connection: Connection,
    token: Secret | None = None,
    progress: Progress | None = None,
    limits: Limits = DOCTOR_LIMITS,
    project_token: Secret | None = None,
) -> Report:
    """Try each endpoint that a sync would use. Raises only `Cancelled`."""
    visit = _Visit(connection, token, project_token, progress, limits)
    with visit.transport:
        if connection.data_url:
            checks = [visit.check("Data endpoint", connection.data_url, visit.data)]
        else:
            try:
                checks = [visit.check("Content Lake", connection.query_url, visit.lake)]
            except InputError as error:  # The environment's address is the one value not yet validated.
                checks = [Check("Content Lake", "", False, str(error))]
        # A lone endpoint need not serve a Knowledge Base, unless one has been named.
        expected = connection.knowledge_url or connection.knowledge_base
        if connection.knowledge_endpoint and (expected or "knowledge_base_read" in checks[0].tools):
            checks.append(visit.check("Knowledge Base", connection.knowledge_endpoint, visit.entries))
            if visit.knowledge_base:
                checks.append(visit.check("Conflict history", connection.store_url, visit.history))
    return Report(tuple(checks))


class _Visit:
    def __init__(
        self,
        connection: Connection,
        token: Secret | None,
        project_token: Secret | None,
        progress: Progress | None,
        limits: Limits,
    ) -> None:
        self.transport = Transport(progress, limits, observer=self._note)
        self.knowledge_base = connection.knowledge_base
        self._connection, self._token, self._project_token = connection, token, project_token
        self._tools: tuple[str, ...] = ()
        self._exchanges: list[Exchange] = []

    def check(self, name: str, url: str, probe: Callable[[], str]) -> Check:
        self.transport.progress.step(f"Testing: {name}")
        self._tools, self._exchanges = (), []
        try:
            ok, summary = True, probe()
        except (SyncError, InputError) as error:
            ok, summary = False, str(error)
            if self._exchanges and self._exchanges[-1].status and "/mcp/" in url:
                summary += self._failed_self_checks(url)
        tools = tuple(map(self._shown, self._tools))
        return Check(name, self._shown(url), ok, self._shown(summary), tools, tuple(self._exchanges))

    def lake(self) -> str:
        return self._sample(self._lake(), None)

    def data(self) -> str:
        service = query_services.groq_tool(self._endpoint(self._connection.data_url))
        return self._sample(service, self._lake())

    def _lake(self) -> QueryService:
        return query_services.content_lake(self.transport, self._connection, self._project_token)

    def entries(self) -> str:
        endpoint = self._endpoint(self._connection.knowledge_endpoint)
        outline = fetch_outline(endpoint, self.knowledge_base)
        self.knowledge_base = outline.knowledge_base
        for path in outline.paths()[:1]:
            fetch_entry(endpoint, self.knowledge_base, path)
        return f"{self.knowledge_base} has {count(len(outline.found), 'entry', 'entries')}."

    def history(self) -> str:
        store = Store(self.transport, self._connection, required(self._token), self.knowledge_base)
        raw_issues = store.issues()
        links = store.links(records.cited_ids(raw_issues))
        issues = [records.issue_from(raw, links) for raw in raw_issues]
        instructions = [records.instruction_from(raw) for raw in store.instructions()]
        idle = sum(rule.why_idle is not None for rule in instructions)
        linked = number(sum(bool(issue.documents) for issue in issues))
        return (
            f"Found {count(len(issues), 'issue')} ({linked} linked to the dataset) "
            "and "
            f"{count(len(instructions), 'instruction')}{f', {number(idle)} of them without effect' if idle else ''}."
        )

    def _endpoint(self, url: str) -> Endpoint:
        endpoint = Endpoint(self.transport, url, self._token)
        self._tools = endpoint.tools
        return endpoint

    def _sample(self, service: QueryService, lake: QueryService | None) -> str:
        total = counted(service, dataset.OUR_TYPES)
        if not total:
            raise dataset.nothing_found(self._connection)
        readings = next(dataset.pages_of(StationDocument.TYPE, service, lake), [])
        return f"Found {count(total, 'document')}; a first page of {count(len(readings), 'reading')} arrived."

    def _failed_self_checks(self, url: str) -> str:
        """What the endpoint's own status route says is wrong, if it answers."""
        parts = urlsplit(url)
        status_url = urlunsplit(parts._replace(path=f"{parts.path.rstrip('/')}/status"))
        with suppress(SyncError):
            checks = replies.json_object(self.transport.get(status_url, secret=self._token)).get("checks")
            failed = [
                f"{name} {quoted(str(check.get('error', 'failed')), 160)}"
                for name, check in (checks.items() if isinstance(checks, dict) else ())
                if isinstance(check, dict) and check.get("ok") is False
            ]
            if failed:
                return f" Sanity's own checks report: {listing(failed)}."
        return ""

    def _note(self, request: Request, reply: Reply | None) -> None:
        address, _, query = request.url.partition("?")
        asked = [f"{request.method} {address}", *(f"{name} = {value}" for name, value in parse_qsl(query))]
        if request.body:
            asked.append(request.body.decode())
        said = []
        if reply:
            wanted = ("content-type", "retry-after", "location", "mcp-protocol-version")
            said = [f"{name}: {reply.headers[name]}" for name in wanted if name in reply.headers]
            if "mcp-session-id" in reply.headers:
                said.append("mcp-session-id: [issued]")
            said.append(reply.body.decode(errors="replace"))
        status = reply.status if reply else None
        self._exchanges.append(Exchange(self._shown("\n".join(asked)), status, self._shown("\n".join(said))))

    def _shown(self, text: str) -> str:
        """Without the token or a terminal's control characters, and of bounded length."""
        for secret in filter(None, (self._token, self._project_token)):
            text = secret.scrub_text(text)
        shown = "".join(letter for letter in text[:_LONGEST_SHOWN] if letter.isprintable() or letter == "\n")
        left_out = len(text) - _LONGEST_SHOWN
        return f"{shown}… ({count(left_out, 'more character')})" if left_out > 0 else shown
