import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.standin import content, mishaps
from tests.standin.faults import QUICK
from vescheck.errors import Cancelled
from vescheck.progress import Progress
from vescheck.sync.errors import SyncError
from vescheck.sync.knowledge import Unavailable, fetch_knowledge
from vescheck.sync.outline import read_outline
from vescheck.sync.records import entry_from, instruction_from, issue_from


def fetch(standin, door="mcp", **changes):
    return fetch_knowledge(standin.connection(door, **changes), standin.token, limits=QUICK)


def reason(part):
    assert isinstance(part, Unavailable)
    return part.reason


@pytest.mark.parametrize(("door", "sse"), [("mcp", False), ("two", True)])
def test_entries_issues_and_instructions_arrive_from_one_endpoint_or_two(standin, door, sse):
    standin.quirks.sse = standin.quirks.stateful = sse
    found = fetch(standin, door)
    assert found.knowledge_base == standin.knowledge_base
    assert {entry.path: entry.markdown for entry in found.entries} == standin.entries
    assert [entry.title for entry in found.entries] == ["Example readings", "Errors in the sources"]
    assert [(each.issue_id, each.active) for each in found.instructions] == [("issue.1", True), (None, False)]
    assert [record.raw for record in (*found.issues, *found.instructions)] == standin.records


def test_all_three_shapes_of_issue_give_sides_decision_and_links(standin):
    standin.quirks.sources_a_page = 1
    newest, middle, oldest, stale = fetch(standin).issues
    first, second, third = (source["externalId"] for source in standin.sources[:3])
    assert (newest.status, newest.sides[newest.kept_side].value) == ("accepted", "1200 Ω·m")
    assert (middle.status, len(middle.sides), middle.kept_side) == ("open", 2, None)
    assert oldest.sides[oldest.kept_side].claim == "The depth to base is 44 m."
    assert (stale.kind, stale.status, stale.sides) == ("update_required", "rejected", ())
    assert [each.documents for each in (newest, middle, oldest, stale)] == [(first,), (second,), (third,), ()]


def test_many_issues_are_paged_and_other_knowledge_bases_stay_out(standin):
    cited = [{"issue": "x", "citedDocumentIds": [f"doc-{number}"]} for number in range(230)]
    standin.records = [content.issue(f"issue.{number}", each) for number, each in enumerate(cited)]
    standin.records.append({**standin.records[0], "_id": "issue.other", "knowledgeBaseId": "kbOther"})
    found = fetch(standin)
    assert len(found.issues) == 230
    assert set(found.links) == {"doc-1", "doc-2", "doc-3"}


def test_no_issues_is_none_when_the_counts_agree_and_the_store_can_be_read(standin):
    standin.records = []
    found = fetch(standin)
    assert (found.issues, found.instructions) == ((), ())


def test_a_store_that_hides_open_issues_is_unavailable(standin):
    standin.quirks.hide_store = True
    found = fetch(standin)
    assert "counts 1 open issue but lists none" in reason(found.issues)
    assert "counts 1 instruction but lists none" in reason(found.instructions)
    assert len(found.entries) == 2


def test_a_store_that_hides_settled_issues_is_unavailable_too(standin):
    standin.records = [each for each in standin.records if each["status"] == "accepted"]
    standin.quirks.hide_store = True
    assert "does not confirm that there are none" in reason(fetch(standin).issues)


def test_an_instruction_made_from_an_unlisted_issue_shows_that_issues_are_hidden(standin):
    standin.records = [each for each in standin.records if each["_id"].startswith("instruction")]
    assert "Instructions refer to issues" in reason(fetch(standin).issues)


def test_no_issues_is_not_believed_without_the_counts(standin):
    standin.records = []
    standin.intercept("knowledge-base", mishaps.context_error(404, "notFound"))
    assert "HTTP 404" in reason(fetch(standin).issues)


@pytest.mark.parametrize(
    ("mishap", "words"),
    [
        (mishaps.context_error(403, "forbidden"), "Context Editor role"),
        (mishaps.context_error(403, "knowledgeBaseAccessDenied"), "cannot read a Knowledge Base"),
        (mishaps.busy(503), "HTTP 503"),
        (mishaps.portal(), "web page"),
        (mishaps.cut, "was cut"),
        (mishaps.raw("[]"), "not in a form"),
    ],
)
def test_a_failing_store_leaves_the_entries(standin, mishap, words):
    standin.intercept("store", mishap)
    found = fetch(standin)
    assert words in reason(found.issues)
    assert len(found.entries) == 2


def test_a_failing_endpoint_leaves_the_issues_of_a_named_knowledge_base(standin):
    standin.intercept("mcp", mishaps.rpc_error(403, -32006))
    found = fetch(standin, knowledge_base=standin.knowledge_base)
    assert "cannot read a Knowledge Base" in reason(found.entries)
    assert len(found.issues) == 4
    assert "cannot read a Knowledge Base" in reason(fetch(standin).issues)


def test_failing_links_leave_the_issues_and_say_so(standin):
    standin.intercept("knowledge-base", mishaps.busy(500))
    found = fetch(standin)
    assert "HTTP 500" in reason(found.links)
    assert [issue.documents for issue in found.issues] == [()] * 4


def test_one_unreadable_entry_withholds_the_set_and_is_named(standin):
    standin.intercept("mcp", mishaps.busy(500), containing="source_errors")
    found = fetch(standin)
    assert "“source_errors” could not be read" in reason(found.entries)
    assert len(found.issues) == 4


def test_a_rebuild_meanwhile_is_noticed(standin):
    async def rebuild(scope, receive, send):
        standin.entries["new"] = "# New"
        await scope["usual"](scope, receive, send)

    standin.intercept("mcp", rebuild, containing="source_errors")
    assert "was rebuilt" in reason(fetch(standin).entries)


def test_an_issue_that_is_not_understood_is_named_and_not_dropped(standin):
    standin.records[1]["status"] = "snoozed"
    assert "“issue.2” cannot be understood (status" in reason(fetch(standin).issues)


def test_what_is_missing_from_the_set_up_is_the_reason(standin):
    assert "none is set" in reason(fetch(standin, "lake").entries)
    assert "needs an organization token" in reason(fetch_knowledge(standin.connection("mcp")).issues)
    assert not standin.requests
    assert "does not offer knowledge_base_read" in reason(fetch(standin, data_url=standin.mcp_url("data")).entries)
    assert "serves kbStandIn" in reason(fetch(standin, knowledge_base="kbOther").entries)


def test_cancel_is_not_mistaken_for_unavailable(standin):
    progress = Progress(lambda doing, fraction: "entry 1" in doing and progress.cancel())
    with pytest.raises(Cancelled):
        fetch_knowledge(standin.connection("mcp"), standin.token, progress)


OUTLINE = """Use the tools below.

Knowledge base id: `kbONE`

### Delta surveys — Helps surveyors
3 entries.

readings/site_a [core]
  Layer models for Site A
  related: source_errors

source_errors
methods/ves-2.0 [peripheral]

Always cite an entry.
Thanks.

Knowledge base id: kbTWO

# Other
1 entry.

only
"""


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_an_outline_is_read_among_other_prose(ending):
    text = OUTLINE.replace("\n", ending)
    assert read_outline(text, "kbONE").paths() == ("readings/site_a", "source_errors", "methods/ves-2.0")
    assert read_outline(text, "kbTWO").paths() == ("only",)


def test_an_outline_is_not_guessed_at():
    with pytest.raises(SyncError, match="serves kbONE and kbTWO"):
        read_outline(OUTLINE)
    with pytest.raises(SyncError, match="states 4 entries, and 3"):
        read_outline(OUTLINE.replace("3 entries", "4 entries"), "kbONE").paths()
    with pytest.raises(SyncError, match="names no Knowledge Base"):
        read_outline("# Schema")


def test_an_entry_without_a_title_is_called_by_its_path():
    assert entry_from("a/b", "Text [1].\n\n## Sources\n\n1. A").title == "a/b"


OLD = {"issue": "x", "currentClaim": "old", "alternativeClaim": "new"}
NEW = {"issue": "x", "suggested": 1, "sides": [{"claim": "old"}, {"claim": "new"}, {"claim": "third"}]}


@pytest.mark.parametrize(
    ("shape", "status", "resolution", "kept"),
    [
        (OLD, "accepted", "keep_existing", "old"),
        ({**OLD, "currentClaim": None}, "accepted", "accept_new", "new"),
        (NEW, "accepted", 2, "third"),
        (NEW, "accepted", None, None),
        (NEW, "rejected", 0, None),
        (NEW, "open", None, None),
    ],
)
def test_only_a_recorded_decision_keeps_a_side(shape, status, resolution, kept):
    issue = issue_from(content.issue("i", shape, status, resolution), {})
    assert (None if issue.kept_side is None else issue.sides[issue.kept_side].claim) == kept


@pytest.mark.parametrize("resolution", [3, -1, True, "accept_new"])
def test_a_decision_for_no_side_is_refused(resolution):
    with pytest.raises(SyncError, match="names none of its sides"):
        issue_from(content.issue("i", NEW, "accepted", resolution), {})


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["claim", "value"]), inner),
    max_leaves=4,
)
KEYS = st.sampled_from(["status", "resolution", "content", "sides", "kind", "currentClaim", "sourceIds"])


@given(st.sampled_from(content.records()), st.dictionaries(KEYS, JSON, max_size=2), st.booleans())
def test_a_mangled_record_is_read_or_named(record, changes, inside):
    raw = {**record, **({"content": {**record.get("content", {}), **changes}} if inside else changes)}
    try:
        read = issue_from(raw, {}) if raw["_type"].endswith("issue") else instruction_from(raw)
    except SyncError as error:
        assert raw["_id"] in str(error)
    else:
        assert read.raw == raw
