import pytest
from starlette.responses import JSONResponse

from tests.standin import mishaps
from tests.standin.faults import CASES
from vescheck.sync.connection import Connection
from vescheck.sync.doctor import examine

# These take a whole fetch to show, or a second or two of waiting.
NOT_TRIED = {"missing-rows", "constant-editing", "invalid-document", "drip"}


def test_the_public_connection_is_one_check_with_its_queries_and_replies(standin):
    report = examine(Connection())
    (lake,) = report.checks
    assert report.ok
    assert "Found 30 documents" in lake.summary
    assert 'query = {"n": count(' in lake.exchanges[0].request
    assert (lake.exchanges[0].status, '"n":30' in lake.exchanges[0].reply) == (200, True)


def test_each_endpoint_shows_its_tools_and_what_it_said(standin):
    standin.quirks.sse = standin.quirks.stateful = True
    report = examine(standin.connection("two"), standin.token)
    data, entries, history = report.checks
    assert report.ok
    assert data.tools == ("initial_context", "groq_query")
    assert entries.tools == ("initial_context", "knowledge_base_read")
    assert entries.summary == "kbStandIn has 2 entries."
    assert history.summary == "Found 4 issues (3 linked to the dataset) and 2 instructions."
    assert "Example readings" in report.text()
    assert "Example readings" not in report.text(exchanges=False)
    assert standin.requests[4].headers["mcp-session-id"] not in report.text()


@pytest.mark.parametrize(("name", "checks"), [("all", 3), ("data", 1)])
def test_a_lone_endpoint_is_tested_for_what_it_offers(standin, name, checks):
    report = examine(standin.connection(data_url=standin.mcp_url(name)), standin.token)
    assert (report.ok, len(report.checks)) == (True, checks)


@pytest.mark.parametrize(
    ("fault", "door"),
    [(fault, door) for fault, door in CASES if door == fault.query_services[0] and fault.name not in NOT_TRIED],
    ids=str,
)
def test_a_fault_becomes_advice_and_not_an_exception(standin, fault, door):
    report = examine(fault.arrange(standin, door), standin.token, limits=fault.limits)
    assert not report.ok
    assert fault.words in report.checks[0].summary
    assert report.checks[0].exchanges


def test_the_endpoints_own_checks_are_added_to_a_refusal(standin):
    checks = {"studio": {"ok": False, "error": "No Studio found"}, "schema": None, "access": {"ok": True}}
    standin.intercept("mcp", JSONResponse({"ready": False, "checks": checks}), containing="/status")
    standin.intercept("mcp", mishaps.rpc_error(400, -32004))
    summary = examine(standin.connection("mcp"), standin.token).checks[0].summary
    assert summary.endswith("Sanity's own checks report: studio “No Studio found”.")


def test_one_failure_does_not_hide_what_works(standin):
    standin.quirks.hide_store = True
    report = examine(standin.connection("mcp"), standin.token)
    assert [check.ok for check in report.checks] == [True, True, False]


def test_a_missing_token_or_a_bad_variable_is_reported(standin, monkeypatch):
    assert "needs an organization token" in examine(standin.connection("mcp")).text()
    monkeypatch.setenv("VESCHECK_SANITY_URL", "nonsense")
    assert "VESCHECK_SANITY_URL must start" in examine(Connection()).text()


def test_a_reply_cannot_flood_or_drive_the_terminal(standin):
    standin.intercept("lake", mishaps.raw("\x1b[2J" + "x" * 100_000))
    text = examine(Connection()).text()
    assert "\x1b" not in text
    assert len(text) < 25_000
    assert "more characters" in text
