import json
import re
from dataclasses import replace
from datetime import timedelta

import pytest

from tests.standin.content import TOKEN
from tests.standin.faults import CASES
from tests.support.generated import NOW
from tests.support.handover import add_survey, choba, in_use, members, signed, take, with_aquifer
from vescheck.app.snapshots import proposals, syncing
from vescheck.app.workspace import Workspace
from vescheck.errors import Cancelled, InputError, VesCheckError
from vescheck.progress import Progress
from vescheck.reports.answers import answer_blocks
from vescheck.reports.text import to_text
from vescheck.snapshot.signing import SecretKey
from vescheck.sync.connection import Connection
from vescheck.sync.secrets import SANITY_TOKEN


@pytest.fixture(autouse=True)
def token(monkeypatch):
    monkeypatch.setenv(SANITY_TOKEN.variable, TOKEN)


def sync(workspace, connection):
    proposal = syncing.propose_sync(workspace, connection)
    proposals.apply(workspace, proposal)
    return proposal


def everything_said(library):
    """Each station's figures, the findings, and the verdict on a spread of readings at each place."""
    reference, today = library.reference, library.today()
    figures = {
        name: [cell.text for layer in each.layers for cell in layer.figures]
        for name, each in reference.stations.items()
    }
    places = [*reference.stations.values(), *reference.areas.values()]
    answers = [library.answer(library.question(value, place)) for place in places for value in (30, 480, 1500, 20_000)]
    # A Knowledge Base adds its issues beside an answer, and a fresh snapshot is not warned of as old. Nothing else
    # may differ.
    ageless = library.edition._replace(id="", signer="", created_at=NOW, notices=())
    said = [to_text(answer_blocks(replace(answer, history=(), snapshot=ageless))) for answer in answers]
    return figures, [found.text for found in library.findings(today)], [text.split("Sources")[0] for text in said]


def changes_nothing(workspace, connection):
    before = everything_said(workspace.open_library())
    assert sync(workspace, connection).review.is_empty
    library = workspace.open_library()
    assert library.edition.signer == "this computer"
    assert not library.reference.flags
    assert everything_said(library) == before


@pytest.mark.parametrize("door", ["lake", "mcp"])
def test_syncing_the_live_dataset_changes_no_figure_finding_or_verdict(standin, laptop, shared, door):
    standin.load(shared / "reference" / "live-dataset.ndjson")
    assert not syncing.update_available(laptop, laptop.open_library())
    changes_nothing(laptop, standin.connection(door))


def test_a_lone_surveyor_syncs_with_no_set_up_and_a_second_sync_has_nothing_to_do(standin, laptop):
    changes_nothing(laptop, syncing.saved_connection(laptop))
    assert syncing.propose_sync(laptop, Connection()).action == "nothing"


@pytest.mark.parametrize(("fault", "door"), CASES, ids=str)
def test_each_fault_leaves_the_earlier_snapshot_in_use(standin, laptop, fault, door):
    key = SecretKey.generate()
    earlier = take(laptop, signed(key), key)
    files = {path: path.read_bytes() for path in laptop.home.rglob("*.*")}
    with pytest.raises(VesCheckError, match=re.escape(fault.words)):
        proposals.apply(laptop, syncing.propose_sync(laptop, fault.arrange(standin, door), limits=fault.limits))
    assert in_use(laptop) == earlier.id
    assert {path: path.read_bytes() for path in laptop.home.rglob("*.*")} == files


def test_cancel_at_the_last_step_gives_no_proposal(standin, laptop):
    progress = Progress(lambda doing, _: progress.cancel() if doing.startswith("Working out") else None)
    with pytest.raises(Cancelled):
        syncing.propose_sync(laptop, Connection(), progress)


def test_a_changed_reading_is_reviewed_and_our_addition_to_it_is_flagged(standin, laptop):
    *_, own = add_survey(laptop)
    reading = choba(standin.documents)
    standin.edit(reading["_id"], **with_aquifer(reading, 2000))
    before = in_use(laptop)
    assert syncing.update_available(laptop, laptop.open_library())
    proposal = syncing.propose_sync(laptop, Connection())
    assert "474.3 → 2000" in " ".join(to_text(proposal.blocks).split())
    assert in_use(laptop) == before
    proposals.apply(laptop, proposal)
    library = laptop.open_library()
    assert [flag.id.rpartition("#")[2] for flag in library.reference.flags] == ["layers"]
    assert own in {record.subject for record in library.snapshot.parts.office}
    assert not syncing.update_available(laptop, library)
    standin.remove(reading["_id"])
    assert syncing.update_available(laptop, library)


def test_a_much_smaller_dataset_needs_an_explicit_yes(standin, laptop):
    standin.documents = [each for each in standin.documents if "bori" not in each["_id"]]
    with pytest.raises(InputError, match="much smaller"):
        sync(laptop, Connection())


def test_another_dataset_is_added_beside_the_first(standin, laptop):
    sync(laptop, standin.connection(project="other"))
    assert set(laptop.open_library().snapshot.parts.to_json().upstream["datasets"]) == {
        Connection().origin,
        "other/production",
    }


def test_a_lost_device_key_is_replaced_and_earlier_snapshots_still_open(standin, laptop):
    sync(laptop, Connection())
    first = in_use(laptop)
    (laptop.home / "keys" / "device.key").write_bytes(b"")
    sync(laptop, standin.connection("mcp"))
    assert in_use(laptop) != laptop.open_library(first).edition.id


def test_the_history_keeps_what_each_sync_saw_change(standin, laptop):
    def sync_on(days):
        workspace = Workspace(laptop.home, lambda: NOW + timedelta(days=days))
        proposal, history = sync(workspace, standin.connection("two")), workspace.open_library().history
        items = {item.id.rpartition("/")[2]: item for item in history.items(workspace.today())}
        return proposal, history.availability()[0][0], items

    def seen(item):
        return [((event.on - NOW.date()).days, event.what) for event in item.events]

    proposal, state, _ = sync_on(0)
    assert (state, proposal.notes) == (
        "read",
        ("Knowledge Base kbStandIn: 4 issues added, 2 instructions added and 2 entries added.",),
    )

    records = {each["_id"]: each for each in standin.records}
    records["issue.2"].update(status="accepted", resolution=1)
    records["issue.1"].update(status="open", resolution=None)
    records["instruction.1"].update(status="archived")
    standin.records.remove(records["issue.3"])
    *_, items = sync_on(3)
    assert seen(items["issue.2"]) == [(0, "first seen, open"), (3, "resolved, keeping “It is type KH.”")]
    assert seen(items["issue.1"])[2:] == [(3, "reopened"), (3, "standing instruction withdrawn")]
    assert items["issue.3"].status == "no longer listed"

    standin.quirks.hide_store = True
    proposal, state, kept = sync_on(5)
    assert state == "unavailable"
    assert "were unavailable" in proposal.warnings[0]
    assert {name: seen(item) for name, item in kept.items()} == {name: seen(item) for name, item in items.items()}

    standin.quirks.hide_store = False
    standin.records.append(records["issue.3"])
    _, state, items = sync_on(9)
    assert (state, seen(items["issue.3"])[1:]) == ("read", [(3, "no longer listed"), (9, "listed again")])


def test_a_knowledge_base_that_cannot_be_reached_is_unavailable_and_does_not_block_the_data(standin, laptop):
    broken = standin.connection(knowledge_url=standin.mcp_url("nowhere"))

    def after(connection):
        sync(laptop, connection)
        library = laptop.open_library()
        bases = library.snapshot.parts.to_json().upstream["knowledge_bases"]
        return [state for state, _ in library.history.availability()], [len(base["entries"]) for base in bases.values()]

    assert after(broken) == (["unavailable"], [0])
    assert after(standin.connection("two")) == (["read"], [2])
    assert after(standin.connection("lake")) == (["read"], [2])
    assert after(broken) == (["unavailable"], [2])


def test_the_token_reaches_no_file(standin, laptop):
    standin.entries["echo"] = f"# Echo\n{standin.token_text}"
    syncing.save_connection(laptop, standin.connection("mcp"))
    sync(laptop, syncing.saved_connection(laptop))
    for path in laptop.home.rglob("*.*"):
        contents = members(path.read_bytes()).values() if path.suffix == ".vessnap" else [path.read_bytes()]
        assert standin.token_text.encode() not in b"".join(contents)
    assert "[secret removed]" in json.dumps(laptop.open_library().snapshot.parts.to_json().upstream)
