import json
import threading
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.standin import content, mishaps
from tests.standin.faults import QUICK, READINGS_PAGE
from vescheck.errors import Cancelled, InputError
from vescheck.progress import Progress
from vescheck.reference.sanity import field_names, from_sanity, to_sanity
from vescheck.sync import paging
from vescheck.sync.connection import Connection
from vescheck.sync.dataset import fetch_dataset, has_changed
from vescheck.sync.errors import SyncError
from vescheck.sync.transport import Limits

CHOBA = "reading-choba-choba-lawntennisfield"
each_service = pytest.mark.parametrize("door", ["lake", "mcp"])


def fetch(standin, door, progress=None):
    return to_sanity(fetch_dataset(standin.connection(door), standin.token, progress, QUICK))


def served(standin):
    return sorted(standin.documents, key=lambda document: document["_id"])


def test_with_no_set_up_the_content_lake_gives_the_documents_as_stored(standin):
    documents = to_sanity(fetch_dataset(Connection()))
    assert len(documents) == 30
    assert documents == served(standin)
    assert all("perspective=published" in seen.text for seen in standin.requests)


@pytest.mark.parametrize("sse", [False, True], ids=["json", "sse"])
@pytest.mark.parametrize("stateful", [False, True], ids=["stateless", "stateful"])
def test_mcp_gives_the_same_documents(standin, sse, stateful):
    standin.quirks.sse, standin.quirks.stateful = sse, stateful
    standin.edit(CHOBA, transcriptionNote="Ω·m, a line\nbreak, and \u2028 which is not one")
    assert fetch(standin, "mcp") == served(standin)
    assert {seen.door for seen in standin.requests} == {"mcp"}
    assert ("mcp-session-id" in standin.requests[-1].headers) == stateful
    assert standin.requests[-1].headers["mcp-protocol-version"] == "2025-06-18"


@each_service
def test_documents_in_the_live_shape_arrive_unchanged(standin, shared, door):
    path = shared / "reference" / "live-dataset.ndjson"
    standin.load(path)
    live = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    assert fetch(standin, door) == sorted(live, key=lambda document: document["_id"])


def test_every_field_of_the_dataset_is_asked_for():
    for document in content.load():
        assert set(document) <= set(field_names(document["_type"]))


def test_queries_avoid_what_the_tool_is_known_to_rewrite(standin):
    queries = []
    standin.before_query = queries.append
    fetch(standin, "mcp")
    assert queries
    assert not [query for query in queries if "'" in query or "->" in query or "$" in query]
    assert all("_type" in query.partition("]")[0] for query in queries)


@each_service
def test_drafts_system_documents_and_added_keys_stay_out(standin, door):
    expected = served(standin)
    standin.put({**standin.document(CHOBA), "_id": f"drafts.{CHOBA}"})
    standin.put({"_id": "schema", "_type": "system.schema"})
    standin.after_query = lambda query, rows: [{**row, "_score": 1} for row in rows] if isinstance(rows, list) else rows
    assert fetch(standin, door) == expected


def test_whatever_is_withheld_or_cropped_the_result_is_whole(standin):
    @settings(max_examples=5)
    @given(st.integers(1, 12), st.integers(3, 7), st.booleans(), st.booleans())
    def check(most_rows, most_layers, outline_layers, admit_cropping):
        vars(standin.quirks).update(
            most_rows=most_rows,
            most_layers=most_layers,
            outline_layers=outline_layers,
            admit_cropping=admit_cropping,
        )
        assert fetch(standin, "mcp") == served(standin)

    check()


def test_the_content_lake_supplies_cropped_layers_and_never_sees_the_token(standin):
    standin.quirks.most_layers = 5
    assert fetch(standin, "mcp") == served(standin)
    lake = [seen for seen in standin.requests if seen.door == "lake"]
    assert len(lake) == sum(len(document.get("layers", ())) > 5 for document in standin.documents) > 0
    assert not any(standin.token_text in f"{seen.text} {seen.headers}" for seen in lake)


def test_another_revision_from_the_content_lake_is_not_mixed_in(standin):
    standin.quirks.most_layers = 3
    standin.after_query = lambda query, row: {**row, "_rev": "other"} if "*[_id ==" in query else row
    with pytest.raises(SyncError, match="no copy of that revision"):
        fetch(standin, "mcp")


def test_a_page_over_the_size_cap_is_asked_for_in_halves(standin):
    for document in served(standin):
        standin.edit(document["_id"], sourceNotes="x" * 60_000)
    assert fetch(standin, "lake") == served(standin)


@each_service
@pytest.mark.parametrize("change", ["edit", "add", "remove"])
def test_a_change_made_meanwhile_starts_the_fetch_again(standin, door, change):
    changes = {
        "edit": lambda: standin.edit("site-etche", name="Renamed"),
        "add": lambda: standin.put({**standin.document("site-etche"), "_id": "site-new"}),
        "remove": lambda: standin.remove(CHOBA),
    }
    pending, before = [changes[change]], served(standin)
    standin.before_query = lambda query: READINGS_PAGE in query and pending and pending.pop()()
    assert fetch(standin, door) == served(standin) != before


@each_service
@pytest.mark.parametrize("mishap", [mishaps.cut, mishaps.busy(429), mishaps.busy(502)], ids=["cut", "429", "502"])
def test_a_passing_fault_is_ridden_out(standin, door, mishap):
    standin.intercept(door, mishap, containing=READINGS_PAGE, after=1, times=3)
    assert fetch(standin, door) == served(standin)


def test_a_forgotten_session_is_opened_again(standin):
    standin.quirks.stateful = True
    standin.intercept("mcp", mishaps.rpc_error(404, -32600), containing=READINGS_PAGE, times=1)
    assert fetch(standin, "mcp") == served(standin)
    assert sum('"initialize"' in seen.text for seen in standin.requests) == 2


def test_a_server_without_the_handshake_works(standin):
    standin.intercept("mcp", mishaps.rpc_error(200, -32601), containing='"initialize"')
    assert fetch(standin, "mcp") == served(standin)


@each_service
def test_every_invalid_document_is_named(standin, door):
    standin.edit(CHOBA, layers=None)
    standin.edit("site-etche", name="")
    with pytest.raises(InputError, match=f"2 faults.*{CHOBA}.*site-etche"):
        fetch(standin, door)


def test_a_dataset_past_the_size_cap_is_refused(standin, monkeypatch):
    monkeypatch.setattr(paging, "MOST_BYTES", 10_000)
    with pytest.raises(SyncError, match=r"limit of .* 0\.01 MB"):
        fetch(standin, "lake")


def test_a_dataset_of_many_pages_arrives_whole(standin):
    reading = standin.document(CHOBA)
    standin.documents += [{**reading, "_id": f"reading-{number}"} for number in range(450)]
    assert fetch(standin, "lake") == served(standin)


def test_mcp_without_a_token_says_so_before_any_request(standin):
    with pytest.raises(SyncError, match="needs an organization token"):
        fetch_dataset(standin.connection("mcp"))
    assert not standin.requests


def test_progress_runs_from_nothing_to_all(standin):
    fractions = []
    fetch(standin, "mcp", Progress(lambda doing, fraction: fractions.append(fraction)))
    assert fractions == sorted(fractions)
    assert (fractions[0], fractions[-1]) == (0, 1)
    assert len(fractions) > 4


@pytest.mark.parametrize(
    "mishap", [mishaps.stall, mishaps.drip, mishaps.busy(429, "50")], ids=["stall", "drip", "wait"]
)
def test_cancel_does_not_wait_for_the_server(standin, mishap):
    progress = Progress()

    async def cancel_soon(scope, receive, send):
        threading.Timer(0.1, progress.cancel).start()
        await mishap(scope, receive, send)

    standin.intercept("lake", cancel_soon)
    started = time.monotonic()
    with pytest.raises(Cancelled):
        fetch_dataset(standin.connection(), progress=progress)
    assert time.monotonic() - started < 20  # Each of these would otherwise hold it for 30 s or more.


@each_service
def test_has_changed_notices_edits_and_removals_without_fetching_documents(standin, door):
    connection, documents = standin.connection(door), from_sanity(served(standin))
    assert not has_changed(connection, documents, standin.token)
    assert has_changed(connection, documents[1:], standin.token)
    assert has_changed(
        connection, [document.model_copy(update={"revision": None}) for document in documents], standin.token
    )
    standin.edit(CHOBA, rmsPercent=1)
    assert has_changed(connection, documents, standin.token)
    assert not any("layers" in seen.text for seen in standin.requests)


def test_an_empty_listing_is_a_fault_and_not_an_update(standin):
    standin.quirks.hide_documents = True
    with pytest.raises(SyncError, match="returned no"):
        has_changed(standin.connection(), from_sanity(content.load()))


def test_a_stream_of_events_is_read_only_as_far_as_the_answer(standin):
    standin.quirks.sse = True
    standin.intercept("mcp", mishaps.left_open, containing="tools/call", times=1)
    limits = Limits(silence_s=2, attempts=1)
    assert len(fetch_dataset(standin.connection("mcp"), standin.token, limits=limits)) == len(standin.documents)
