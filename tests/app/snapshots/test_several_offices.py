"""Two offices' records add up, and what comes from the field is vetted."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest

from tests.support.firm import SALTY_HOLE, Computer
from tests.support.handover import signed, take
from tests.support.surveys import NEWTOWN, OWN, PRINTED, entries
from vescheck.app.office import corrections, settling
from vescheck.app.office.on_record import on_record
from vescheck.app.snapshots import handover
from vescheck.errors import InputError
from vescheck.reports.answers import edition_in_words
from vescheck.reports.text import to_text
from vescheck.rules.review import what_holds
from vescheck.snapshot.signing import SecretKey

OLDTOWN = replace(NEWTOWN, name="Oldtown")


@pytest.fixture
def east(tmp_path, cheap_passwords):
    office = Computer(tmp_path / "east", "Delta East")
    office.add()
    office.drill()
    return office


@pytest.fixture
def west(tmp_path, cheap_passwords):
    office = Computer(tmp_path / "west", "Delta West")
    office.add(entries(PRINTED.replace("\t1", "\t2")), OWN, OLDTOWN)
    return office


@pytest.fixture
def junior(home):
    return Computer(home)


@pytest.fixture
def stick(tmp_path):
    return tmp_path / "stick"


def areas(computer):
    return {area.name for area in computer.library.reference.areas.values()} & {"Newtown", "Oldtown"}


def test_a_second_offices_snapshot_adds_to_the_first(east, west, junior, stick):
    junior.take(east.export(stick))
    proposal = junior.proposal(west.export(stick))
    assert "The records of Delta East stay" in proposal.what
    junior.apply(proposal)
    assert areas(junior) == {"Newtown", "Oldtown"}
    assert "contaminated" in junior.check(900, "Bori").headline
    assert "signed by Delta West, beside that of Delta East" in edition_in_words(junior.library.edition)


@pytest.mark.parametrize(("removed", "left"), [("Delta East", "Oldtown"), ("Delta West", "Newtown")])
def test_removing_a_signer_removes_their_records_and_no_others(east, west, junior, stick, removed, left):
    for office in (east, west):
        junior.take(office.export(stick))
    keys = junior.workspace.keys
    keys.remove_signer(next(signer.fingerprint for signer in keys.signers() if signer.name == removed))
    junior.library = junior.workspace.open_library()
    assert areas(junior) == {left}


def test_a_snapshot_can_still_be_used_alone(east, west, junior, stick):
    junior.take(east.export(stick))
    junior.take(west.export(stick), alone=True)
    assert areas(junior) == {"Oldtown"}


def test_an_export_never_replaces_another_signers_file(east, west, stick):
    first = east.export(stick)
    before = first.read_bytes()
    second = west.export(stick)
    assert (first.name, first.read_bytes()) == ("latest.vessnap", before) and second != first
    assert (east.export(stick), west.export(stick)) == (first, second)
    with pytest.raises(InputError, match="is not replaced"):
        handover.export(west.workspace, west.library, first, str, surveys=True, knowledge=True)


def test_a_folder_of_several_snapshots_is_taken_in_by_one_command(east, west, junior, stick, cli):
    for office in (east, west):
        office.export(stick)
    for office in (east, west):
        key = office.workspace.keys.office().public.fingerprint
        assert cli("snapshot", "import", stick, "--key", key, "--yes", "--json").json()["applied"]
    east.drill(replace(SALTY_HOLE, name="School"))
    east.export(stick)
    result = cli("snapshot", "import", stick, "--yes", "--json").json()
    assert sorted(one["applied"] for one in [*result["earlier"], result]) == [False, True]
    assert len(junior.workspace.open_library().reference.drillings) == 2


def test_a_laptop_sends_its_work_without_a_key_and_each_record_says_who_why_and_what(east, junior, stick):
    junior.record(
        lambda library, draft: corrections.mark(library, draft, junior.station("Kor Road"), ["saline"], "Tasted")
    )
    junior.add(entries()[:2], OWN, OLDTOWN)
    proposal = east.proposal(junior.send(stick), trusting=False)
    mark = next(offer for offer in proposal.offers if offer.what == "Mark: Kor Road, Bori")
    assert (mark.by, mark.why) == ("N. Obi", "Tasted") and "saline" in mark.effect
    assert "Nothing proves that it comes from" in proposal.warnings[0]
    east.apply(proposal)
    assert east.station("Kor Road").marks == ("saline",) and "Oldtown" in areas(east)
    assert [signer.name for signer in east.workspace.keys.signers() if not signer.own] == []


def test_what_is_declined_is_not_offered_again_and_stops_counting_on_the_laptop(east, junior, stick):
    junior.record(lambda library, draft: corrections.mark(library, draft, junior.station("Kor Road"), ["dry"]))
    junior.drill(replace(SALTY_HOLE, name="Market"))
    sent = junior.send(stick)
    offers = east.proposal(sent, trusting=False).offers
    east.vet(sent, [next(at for at, offer in enumerate(offers) if offer.what.startswith("Mark"))])
    assert not east.station("Kor Road").marks and len(east.library.reference.drillings) == 2
    assert east.proposal(sent, trusting=False).action == "nothing"
    junior.take(east.export(stick))
    assert junior.holdings() == east.holdings()
    with pytest.raises(InputError, match="nothing to send"):
        junior.send(stick)
    refusal = next(
        one for one in on_record(east.library, east.workspace.draft(east.library, "")) if one.kind == "declined"
    )
    east.record(lambda library, draft: corrections.remove(library, draft, "declined", refusal.id))
    assert [offer.what for offer in east.proposal(sent, trusting=False).offers] == ["Mark: Kor Road, Bori"]


def test_declining_a_source_declines_its_stations(east, junior, stick):
    junior.add(entries()[:2], OWN, OLDTOWN)
    sent = junior.send(stick)
    source = next(
        at for at, one in enumerate(east.proposal(sent, trusting=False).offers) if one.what.startswith("Source")
    )
    declined = [offer.what.split(":")[0] for offer in east.vet(sent, [source]).offers if offer.is_declined]
    assert sorted(declined) == ["Source", "Station", "Station"]


def test_vetting_from_a_script(junior, tmp_path, stick, cli, cheap_passwords):
    field = Computer(tmp_path / "field")
    field.drill()
    sent = field.send(stick)
    assert "N. Obi" in cli("snapshot", "import", sent, "--dry-run").out
    assert "numbered from 1" in cli("snapshot", "import", sent, "--decline", 2, "--by", "Boss", "--yes").err
    result = cli("snapshot", "import", sent, "--decline", 1, "--by", "Boss", "--yes", "--json").json()
    assert [one["declined"] for one in result["records"]] == [True]
    assert not junior.workspace.open_library().reference.drillings


def test_the_review_says_when_a_rival_decision_ends_in_a_conflict(east, junior, stick):
    fact = f"layer {east.station('Choba').aquifer_layer} resistivity"
    east.decide("Choba", "3706", fact)
    junior.decide("Choba", "37", fact)
    proposal = east.proposal(junior.send(stick), trusting=False)
    text = to_text(proposal.blocks, 10_000)
    assert "in conflict" in proposal.offers[0].effect and "in conflict" in to_text(proposal.outcome, 10_000)
    assert "3706 → 37\n" not in text
    east.apply(proposal)
    assert east.check(3706, "Choba").verdict == "uncertain"


@pytest.mark.parametrize("side", ["layers", "summary"])
def test_swapped_rows_are_settled_in_one_action(junior, side):
    def swaps():
        return [one for one in junior.library.engine.facts.findings(junior.library.today()) if one.kind == "table_swap"]

    swap = swaps()[0]
    way, form = settling.ways_to_settle(swap)[side], settling.AmendmentForm(who="The office", why="As the curves show.")
    assert len(way.values) == 6
    junior.record(lambda library, draft: settling.settle_whole(library, draft, way, form))
    for fact, value in way.values.items():
        station = junior.library.reference.stations[fact.station.id]
        assert what_holds(junior.library.engine, station, fact.name, junior.library.today()).startswith(value)


def test_a_snapshot_from_the_future_blames_its_signers_clock(laptop):
    key = SecretKey.generate()
    take(laptop, signed(key, resistivity=900, created_at=datetime(2040, 1, 1, tzinfo=UTC)), key)
    [notice] = laptop.open_library().edition.notices
    assert "the clock was wrong on the computer of Delta Water" in notice and "Set its clock" not in notice


def test_one_sounding_and_one_borehole_from_two_laptops_count_once(east, tmp_path, stick):
    before = len(east.library.reference.stations)
    for name in ("Ada", "Bayo"):
        field = Computer(tmp_path / name)
        field.add(entries(PRINTED.replace("\t1", "\t2"))[:1], replace(OWN, title=f"As {name} called it"), OLDTOWN)
        field.drill(replace(SALTY_HOLE, name="Market"))
        offers = east.vet(field.send(stick)).offers
    assert "count once" in next(offer.effect for offer in offers if offer.what.startswith("Station"))
    reference = east.library.reference
    assert (len(reference.stations) - before, len(reference.drillings)) == (1, 2)
    assert ["count once" in flag.text for flag in reference.flags] == [True]


@pytest.mark.parametrize("side", ["layers", "summary"])
def test_trusting_one_side_settles_each_figure_once_and_is_vetted_as_one(east, junior, stick, cli, side):
    arguments = ["survey", "trust", "BMGS Bori Field", side, "--who", "Bello", "--why", "The author phoned", "--json"]
    first = cli(*arguments).json()
    assert len(first["records"]) == 6 and not any("conflict" in note for note in first["notes"])
    assert cli(*arguments).json()["records"] == []
    [offer] = east.proposal(junior.send(stick), trusting=False).offers
    assert len(offer.records) == 6


def test_an_untrusted_file_on_the_stick_holds_up_no_other(east, west, junior, stick, cli):
    junior.take(west.export(stick))
    east.export(stick)
    west.drill()
    west.export(stick)
    result = cli("snapshot", "import", stick, "--yes")
    assert (result.status, "Passed over delta-east" in result.err) == (0, True)
    assert junior.workspace.open_library().reference.drillings
