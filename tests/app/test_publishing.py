"""Publishing to a firm's own dataset, against the stand-in. It has not met the live service."""

import json
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from tests.standin import groq, mishaps
from tests.standin.faults import CONTENTION, WRITE_FAULTS
from tests.support.firm import PROJECT, Computer
from tests.support.needs import program
from tests.support.surveys import NEWTOWN, OWN, PAPER, PRINTED, entries
from vescheck.app.office import corrections
from vescheck.app.office.forms import RangeForm
from vescheck.app.publishing import sending
from vescheck.app.snapshots import syncing
from vescheck.errors import InputError, VesCheckError
from vescheck.reference.sanity import DESCRIBING
from vescheck.reports.text import to_text
from vescheck.sync import mutate
from vescheck.sync.errors import SyncError

DYING = Path(__file__).parents[1] / "support" / "dying.py"
CLIENTS = replace(NEWTOWN, name="Oldtown")
JSON_TYPES = {str: "string", int: "number", float: "number", list: "array", dict: "object", bool: "boolean"}


@pytest.fixture
def lake(standin, monkeypatch):
    standin.documents = []
    monkeypatch.setenv("VESCHECK_SANITY_PROJECT_TOKEN", standin.project_token_text)
    return standin


@pytest.fixture
def ours(home, lake):
    """With a paper, a job of its own, a borehole, and a decision on a published station."""
    office = Computer(home, standin=lake)
    office.add(range=RangeForm("900", "2400", "12", "Abstract"))
    office.add(entries(PRINTED.replace("\t1", "\t2"))[:2], OWN, CLIENTS)
    office.drill()
    office.decide("Choba", "500", "layer 1 resistivity")
    return office


@pytest.fixture
def theirs(tmp_path, lake):
    return Computer(tmp_path / "theirs", standin=lake)


def of_type(lake, name):
    return [document for document in lake.documents if document["_type"] == name]


def mark(office, name="Kor Road"):
    office.record(lambda library, draft: corrections.mark(library, draft, office.station(name), ["saline"], "Tasted"))


def rename_paper(office, title):
    source = next(one for one in office.library.reference.sources.values() if one.doi == "10.5555/newtown")
    office.record(
        lambda library, draft: corrections.edit_source(library, draft, source.id, replace(PAPER, title=title))
    )


def test_the_firms_own_records_go_only_if_ticked(ours, lake):
    ours.publish()
    sent = json.dumps(lake.documents)
    assert (
        len(of_type(lake, "vesReading")) == 6
        and len(of_type(lake, "vesRange")) == len(of_type(lake, "vesDecision")) == 1
    )
    assert "Oldtown" not in sent and "linic" not in sent
    ours.publish("Borehole")
    assert of_type(lake, "vesBorehole")[0]["location"]["lat"] == 4.6735 and "Oldtown" not in json.dumps(lake.documents)
    ours.publish("own")
    assert {paper["evidence"] for paper in of_type(lake, "surveyPaper")} == {"published", "in-house"}
    assert all(site["setting"] for site in of_type(lake, "surveySite"))
    assert all(re.fullmatch(r"vescheck-[a-z]+-[0-9a-f]{32}", document["_id"]) for document in lake.documents)
    assert ours.publish("own") == 0
    assert "(2 stations), with the place Oldtown" in to_text(ours.plan().blocks, 10_000)


def test_context_can_follow_a_station_to_its_site_and_paper(ours, lake):
    ours.publish()
    query = '*[station == "VES 1"]{"at": site->name, "in": paper->title, reportedAquiferResistivityOhmM}'
    expected = {"at": "Newtown", "in": "Soundings at Newtown", "reportedAquiferResistivityOhmM": 1650.4}
    assert lake.groq.run(query, lake.documents) == [expected]


@pytest.mark.parametrize(("private", "words"), [(False, "Anyone on the internet can read"), (True, "showed nothing")])
def test_the_review_says_who_can_read_the_dataset(ours, lake, private, words):
    lake.quirks.private = private
    assert "cannot tell" in to_text(ours.plan().blocks, 10_000)
    ours.publish()
    assert words in to_text(ours.plan().blocks, 10_000)


def test_the_public_dataset_is_never_written_to_or_shown_the_token(ours, lake):
    with pytest.raises(InputError, match="never written to"):
        ours.plan(connection=lake.connection())
    lake.reset()
    syncing.propose_sync(ours.workspace, lake.connection())
    assert lake.requests and not any("authorization" in seen.headers for seen in lake.requests)


@pytest.mark.parametrize("door", ["lake", "mcp"])
def test_what_is_synced_back_is_the_same_record_counted_once_and_still_in_house(ours, theirs, lake, door, monkeypatch):
    monkeypatch.setenv("VESCHECK_SANITY_TOKEN", lake.token_text)
    mark(ours)
    before = ours.holdings()
    ours.publish("own")
    lake.quirks.private, lake.quirks.most_layers = True, 2
    for computer in (ours, theirs):
        computer.connection = lake.connection(door, project=PROJECT)
        computer.sync()
        assert computer.holdings() == before and not computer.library.reference.flags
        assert not computer.plan("own").mutations


def test_a_copy_that_was_typed_into_the_dataset_counts_once(shared, home, lake):
    office, folder = Computer(home, standin=lake), shared / "inputs" / "surveys"
    bori = office.library.places.area("Bori").id
    office.add(entries((folder / "field.csv").read_text()), OWN, bori)
    before = office.holdings()
    lake.load(folder / "firm-dataset.ndjson")
    office.sync()
    assert office.holdings() == before
    assert "Bori clinic" not in [source.title for source in office.library.reference.sources.values()]


def test_a_station_made_in_the_studio_may_use_a_published_paper_and_site(ours, lake):
    ours.publish("own")
    ours_there = next(one for one in of_type(lake, "vesReading") if one["reportedAquiferResistivityOhmM"] == 2650.4)
    layers = [{"layerIndex": 1, "resistivityOhmM": 80, "thicknessM": 3}, {"layerIndex": 2, "resistivityOhmM": 2000}]
    links = {name: ours_there[name] for name in ("site", "paper")}
    lake.put({"_id": "typed", "_type": "vesReading", "station": "Gate", "layers": layers, **links})
    ours.sync()
    assert (ours.station("Gate").area.name, ours.station("Gate").source.kind) == ("Oldtown", "own")


def test_a_change_and_a_removal_reach_the_other_office(ours, theirs, lake):
    ours.publish("own")
    rename_paper(ours, "Corrected title")
    hole = ours.library.reference.drillings[0]
    ours.record(lambda library, draft: corrections.remove(library, draft, "drilling", hole.id))
    assert ours.publish() == 2
    assert "Clinic" not in json.dumps(of_type(lake, "vesBorehole"))
    theirs.sync()
    assert theirs.holdings() == ours.holdings()
    assert "Corrected title" in [source.title for source in theirs.library.reference.sources.values()]


def test_an_edit_in_the_studio_is_shown_and_never_overwritten(ours, lake):
    ours.publish()
    [paper] = of_type(lake, "surveyPaper")
    lake.edit(paper["_id"], title="Their title")
    rename_paper(ours, "Our title")
    assert ours.plan().conflicts == ["Their title was edited in Sanity. Make the same change here, or undo it there."]
    assert ours.publish() == 0 and lake.document(paper["_id"])["title"] == "Their title"
    ours.sync()
    assert "was edited in Sanity, and that edit is not used" in ours.library.reference.flags[0].text
    rename_paper(ours, "Their title")
    assert ours.publish() == 1 and not ours.plan().conflicts


def test_another_offices_change_is_a_conflict_until_it_has_been_synced(ours, theirs, lake):
    ours.publish()
    theirs.sync()
    rename_paper(theirs, "Their title")
    theirs.publish()
    assert "has a change by N. Obi that this computer lacks" in ours.plan().conflicts[0]
    assert ours.publish() == 0
    ours.sync()
    assert not ours.plan().conflicts


def test_an_edit_made_after_the_review_is_not_overwritten(ours, lake):
    ours.publish()
    rename_paper(ours, "Our title")
    plan, [paper] = ours.plan(), of_type(lake, "surveyPaper")
    lake.edit(paper["_id"], title="Their title")
    with pytest.raises(SyncError, match="was not overwritten"):
        sending.send(ours.workspace, plan)
    assert lake.document(paper["_id"])["title"] == "Their title"


@pytest.mark.parametrize("fault", WRITE_FAULTS, ids=str)
def test_each_fault_is_named_and_publishing_again_writes_everything_once(ours, lake, fault):
    plan = ours.plan()
    fault.arrange(lake, "lake")
    with pytest.raises(VesCheckError, match=re.escape(fault.words)) as refusal:
        sending.send(ours.workspace, plan, limits=fault.limits)
    assert lake.project_token_text not in str(refusal.value)
    lake.interceptions.clear()
    ours.publish()
    assert (len(lake.documents), len(lake.transactions)) == (len(plan.mutations), 1)
    tried = {re.search(r"transactionId=(\S+)", seen.text)[1] for seen in lake.requests if seen.door == "mutate"}
    assert len(tried) == (2 if isinstance(refusal.value, mutate.Rejected) else 1)


@pytest.mark.parametrize("once", [CONTENTION, mishaps.cut, mishaps.busy(429), mishaps.busy(502)])
def test_a_passing_fault_is_retried_with_the_same_id(ours, lake, once):
    lake.intercept("mutate", once, times=1)
    assert ours.publish() == len(lake.documents) and len(lake.transactions) == 1
    assert [lake.transactions[0] in seen.text for seen in lake.requests if seen.door == "mutate"] == [True, True]


def test_a_large_survey_goes_in_several_batches_and_a_refusal_says_how_far_it_got(ours, lake, monkeypatch):
    monkeypatch.setattr(mutate, "MOST_MUTATIONS", 4)
    lake.intercept("mutate", mishaps.context_error(402, "quota"), after=2, times=1)
    with pytest.raises(SyncError, match="8 of 10 documents were written"):
        ours.publish()
    assert ours.publish() == 2


def test_a_kill_at_each_step(ours, lake, cli, tmp_path):
    """The id is stored in three steps, and after the commit it is forgotten in three more."""
    arguments, wanted = ["publish", "--project", PROJECT, "--yes"], len(ours.plan().mutations)
    for step in range(6):
        lake.documents, lake.transactions = [], []
        ended = subprocess.run([sys.executable, DYING, str(step), *arguments], capture_output=True, check=False)
        assert (ended.returncode not in (0, 1), len(lake.transactions)) == (True, int(step >= 3))
        assert cli(*arguments).status == 0
        assert (len(lake.documents), len(lake.transactions)) == (wanted, 1)
        (ours.workspace.home / sending.FILE_NAME).unlink()


def test_the_command_reviews_first_and_needs_a_yes(ours, lake, cli):
    arguments = ["publish", "--project", PROJECT, "--include", "own", "--exclude", "clinic"]
    assert "names" in cli(*arguments).err
    arguments[-1] = "Borehole"
    assert "--yes" in cli(*arguments).err and "Nothing was sent" in cli(*arguments, "--dry-run").out
    assert not lake.documents
    result = cli(*arguments, "--yes", "--json").json()
    assert result["documents"] == len(lake.documents) and not of_type(lake, "vesBorehole")


def test_ndjson_holds_the_documents_that_publishing_would_write_and_needs_no_network(ours, theirs, lake, cli, tmp_path):
    assert cli("publish", "--include", "own", "--ndjson", tmp_path / "firm.ndjson").status == 0
    assert not lake.requests
    lake.load(tmp_path / "firm.ndjson")
    theirs.sync()
    assert theirs.holdings() == ours.holdings() and not ours.plan("own").mutations


def check_schema(path):
    command = [program("node"), "check-schema.js", str(path)]
    return json.loads(subprocess.run(command, cwd=groq.HERE, capture_output=True, check=True).stdout)


def test_the_studio_schema_passes_sanitys_own_check_and_has_every_field(ours, lake, tmp_path):
    mark(ours)
    ours.publish("own")
    checked = check_schema(sending.STUDIO_SCHEMA)
    assert checked["problems"] == []
    assert {document["_type"] for document in lake.documents} == set(DESCRIBING) == set(checked["types"])
    assert all(set(names) <= set(checked["types"][name]) for name, names in DESCRIBING.items())
    for document in lake.documents:
        fields = {name: JSON_TYPES[type(value)] for name, value in document.items() if not name.startswith("_")}
        assert fields.items() <= checked["types"][document["_type"]].items()
    broken = tmp_path / "broken.mjs"
    broken.write_text(
        sending.STUDIO_SCHEMA.read_text(encoding="utf-8").replace('"geopoint"]', '"place"]'), encoding="utf-8"
    )
    assert check_schema(broken)["problems"]
