"""The fault table: what can go wrong while fetching the dataset, and the words that must name the cause.

@pytest.mark.parametrize(("fault", "door"), CASES, ids=str)
def test_something(standin, fault, door):
    connection = fault.arrange(standin, door)
    with pytest.raises(VesCheckError, match=re.escape(fault.words)):
        fetch_dataset(connection, standin.token, limits=fault.limits)
"""

from dataclasses import dataclass, replace
from itertools import count

from tests.standin import mishaps
from tests.standin.mishaps import busy, context_error, raw, rpc_error
from tests.standin.mutations import mutation_error
from vescheck.sync.transport import Limits

QUICK = Limits(reply_bytes=1_000_000, first_wait_s=0.001)
IMPATIENT = replace(QUICK, silence_s=0.25)
READINGS_PAGE = "layerCount"
CONTENTION = mutation_error(409, "transactionConflictError")
_STALE = "documentRevisionIDDoesNotMatchError"

BOTH, LAKE, MCP = ("lake", "mcp"), ("lake",), ("mcp",)


@dataclass(frozen=True)
class Fault:
    name: str
    query_services: tuple
    words: str
    cause: object
    """Called with the stand-in. It may return changes to the connection."""
    limits: Limits = QUICK

    def arrange(self, standin, door):
        """Set the fault going, and give the connection that meets it."""
        return standin.connection(door, **(self.cause(standin) or {}))

    def __str__(self):
        return self.name


def _always(respond):
    return lambda standin: standin.intercept("any", respond)


def _midway(respond):
    """After the papers and sites have arrived."""
    return lambda standin: standin.intercept("any", respond, containing=READINGS_PAGE)


def _writing(respond):
    return lambda standin: standin.intercept("mutate", respond)


def _quirks(**changes):
    return lambda standin: vars(standin.quirks).update(changes)


def _endpoint(name):
    return lambda standin: {"data_url": standin.mcp_url(name)}


def _first_reading(standin):
    return min(each["_id"] for each in standin.documents if each["_type"] == "vesReading")


def _rewriting_readings(rewrite):
    def cause(standin):
        standin.after_query = lambda query, rows: rewrite(standin, rows) if READINGS_PAGE in query else rows

    return cause


def _failing_tool(standin):
    standin.before_query = lambda query: standin.groq.run("*[", [])


def _constant_editing(standin):
    edits = count()
    standin.before_query = lambda query: standin.edit(_first_reading(standin), rmsPercent=next(edits))


def _huge_count(standin):
    standin.after_query = lambda query, result: {"n": 50_001} if query.startswith('{"n"') else result


def _redirect_elsewhere(standin):
    standin.intercept("any", mishaps.redirect(standin.url.replace("127.0.0.1", "localhost") + "/files/login"))


def _invalid_document(standin):
    reading = standin.document(_first_reading(standin))
    standin.put({**reading, "_id": "reading-bad", "reportedAquiferResistivityOhmM": -5})


FAULTS = [
    Fault("bad-token", MCP, "did not accept the token", _always(rpc_error(401, -32001))),
    Fault("wrong-endpoint", MCP, "no such endpoint", _endpoint("misspelt")),
    Fault("project-token", MCP, "use an organization token", _always(rpc_error(403, -32007))),
    Fault("knowledge-base-denied", MCP, "cannot read a Knowledge Base", _always(rpc_error(403, -32006))),
    Fault("no-studio", MCP, "no deployed Studio", _always(rpc_error(400, -32004))),
    Fault("no-knowledge-base", MCP, "no Knowledge Base to serve", _always(rpc_error(200, -32005))),
    Fault("url-parameter", MCP, "refused a parameter", _endpoint("all?groqFilter=x")),
    Fault("no-groq-tool", MCP, "does not offer groq_query", _endpoint("knowledge")),
    Fault("tool-failure", MCP, "groq_query failed", _failing_tool),
    Fault("drafts", MCP, "may serve drafts", _quirks(perspective="drafts")),
    Fault("wrong-dataset", LAKE, "no such project or dataset", _always(context_error(404, "notFound"))),
    Fault("private-dataset", LAKE, "dataset is private", _always(context_error(401, "unauthorized"))),
    Fault("query-refused", LAKE, "refused the request", _failing_tool),
    Fault("rate-limit", BOTH, "limiting how often", _midway(busy(429))),
    Fault("long-retry-after", BOTH, "try again in 60 minutes", _midway(busy(429, "3600"))),
    Fault("server-error", BOTH, "has a fault or is busy (HTTP 500)", _midway(busy(500))),
    Fault("permission-check-down", MCP, "has a fault or is busy (HTTP 502)", _always(busy(502))),
    Fault("unavailable", BOTH, "has a fault or is busy (HTTP 503)", _midway(busy(503))),
    Fault("cut-mid-page", BOTH, "was cut before the reply", _midway(mishaps.cut)),
    Fault("stall", BOTH, "stopped answering", _always(mishaps.stall), IMPATIENT),
    Fault("drip", BOTH, "answering too slowly", _always(mishaps.drip), replace(QUICK, silence_s=0.5)),
    Fault("captive-portal", BOTH, "a web page instead of data", _always(mishaps.portal())),
    Fault("redirect", BOTH, "redirected to another server", _redirect_elsewhere),
    Fault("endless-reply", BOTH, "larger than the limit", _midway(mishaps.flood)),
    Fault("gzip-bomb", BOTH, "larger than the limit", _midway(mishaps.zipped(bytes(20_000_000)))),
    Fault("deep-nesting", BOTH, "nested more than", _midway(raw("[" * 100_000 + "]" * 100_000))),
    Fault("broken-json", BOTH, "not valid JSON", _midway(raw('{"result": [{"_id"'))),
    Fault("cropped-layers", MCP, "did not arrive whole", _quirks(most_layers=3, private=True)),
    Fault(
        "silently-cropped-layers",
        MCP,
        "cropped or incomplete",
        _quirks(most_layers=3, admit_cropping=False, private=True),
    ),
    Fault(
        "outlined-layers",
        MCP,
        "cropped or incomplete",
        _quirks(outline_layers=True, admit_cropping=False, private=True),
    ),
    Fault("withheld-rows", MCP, "withheld rows", _quirks(most_rows=0)),
    Fault("missing-rows", BOTH, "arrived incomplete", _rewriting_readings(lambda standin, rows: rows[1:])),
    Fault("repeated-rows", BOTH, "same document twice", _rewriting_readings(lambda standin, rows: rows[:1] * 2)),
    Fault("empty-result", BOTH, "returned no surveyPaper", _quirks(hide_documents=True)),
    Fault("too-many-documents", BOTH, "limit of 50,000 documents", _huge_count),
    Fault("constant-editing", BOTH, "was edited during", _constant_editing),
    Fault("invalid-document", BOTH, "“reading-bad”", _invalid_document),
]
WRITE_FAULTS = [
    *(
        Fault(f"rejected-{status}", LAKE, words, _writing(mutation_error(status, "mutationError", "Its own reason")))
        for status, words in {
            400: "request invalid (HTTP 400: “Its own reason”)",
            402: "quota",
            403: "Editor role",
            404: "no such project or dataset",
            409: "was not overwritten",
            410: "is gone",
            412: "was not overwritten",
            413: "larger than the server",
            422: "could not store",
        }.items()
    ),
    Fault("revision", LAKE, "was not overwritten", _writing(mutation_error(409, _STALE))),
    Fault("revision-in-items", LAKE, "was not overwritten", _writing(mutation_error(409, _STALE, in_items=True))),
    Fault("endless-contention", LAKE, "Others kept writing", _writing(CONTENTION)),
    Fault("expired-token", LAKE, "enter a current project token", _writing(context_error(401, "unauthorized"))),
    Fault("rate-limit", LAKE, "limiting how often", _writing(busy(429))),
    Fault("server-error", LAKE, "has a fault or is busy (HTTP 503)", _writing(busy(503))),
    Fault("stall", LAKE, "stopped answering", _writing(mishaps.stall), IMPATIENT),
    Fault("cut-after-commit", LAKE, "was cut before the reply", _writing(mishaps.cut)),
    Fault("captive-portal", LAKE, "a web page instead of data", _writing(mishaps.portal())),
    Fault("portal-that-forbids", LAKE, "a web page instead of data", _writing(mishaps.portal(403))),
    Fault("not-sanity", LAKE, "not in a form that VES Check knows", _writing(raw("{}"))),
]
"""What can go wrong while publishing."""
CASES = [(fault, door) for fault in FAULTS for door in fault.query_services]
