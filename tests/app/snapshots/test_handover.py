import json
import threading
from datetime import timedelta
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.support.generated import NOW, generated_parts
from tests.support.handover import OFFICE, PASSWORD, add_survey, in_use, members, resigned, signed, take
from vescheck.app.snapshots import bundled, handover, proposals
from vescheck.app.workspace import Workspace
from vescheck.errors import InputError, SnapshotError, VesCheckError
from vescheck.snapshot.archive import unpack
from vescheck.snapshot.signing import SecretKey
from vescheck.snapshot.trust import Rollback, UnknownSigner

KEY = SecretKey.generate()


def export(workspace, path, private=True, password=PASSWORD):
    library = workspace.open_library()
    return handover.export(workspace, library, path, lambda: password, surveys=private, knowledge=private)


@pytest.fixture
def web(tmp_path):
    """A plain static web server for the test's folder."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_a_new_signer_is_accepted_only_by_a_fingerprint_that_no_refusal_shows(laptop):
    data, before = signed(KEY), in_use(laptop)
    for typed, words in [
        (None, "unknown signer"),
        ("0" * 32, "wrong key"),
        (KEY.public.fingerprint[:9], "eight groups"),
    ]:
        with pytest.raises(VesCheckError, match=words) as caught:
            handover.propose_import(laptop, data, typed)
        assert KEY.public.fingerprint[:9] not in str(caught.value)
    proposal = handover.propose_import(laptop, data, KEY.public.fingerprint.lower().replace(" ", "-").replace("0", "o"))
    assert (in_use(laptop), laptop.keys.signers()) == (before, [])
    proposals.apply(laptop, proposal)
    assert take(laptop, signed(KEY, 2)).id == in_use(laptop)


@pytest.mark.parametrize("name", [OFFICE, "DELTA-water", "This computer", bundled.SIGNER])
def test_a_known_name_with_a_new_key_gets_a_warning(laptop, name):
    take(laptop, signed(KEY), KEY)
    with pytest.raises(UnknownSigner, match=r"Warning.*different key"):
        take(laptop, signed(SecretKey.generate(), 2, signer=name))


def test_a_rollback_needs_a_deliberate_choice_and_does_not_lower_the_highest_sequence(laptop):
    newest = take(laptop, signed(KEY, 9), KEY)
    with pytest.raises(Rollback, match="older than"):
        take(laptop, signed(KEY, 3))
    assert in_use(laptop) == newest.id
    assert take(laptop, signed(KEY, 3), go_back=True).id == in_use(laptop)
    with pytest.raises(Rollback):
        take(laptop, signed(KEY, 4))
    assert take(laptop, signed(KEY, 9)) == newest


def test_sequences_compare_only_within_one_key(laptop):
    take(laptop, signed(KEY, 9), KEY)
    other = SecretKey.generate()
    assert take(laptop, signed(other, 1, signer="Another firm"), other).id == in_use(laptop)


def test_a_second_snapshot_with_the_same_sequence_is_refused_and_the_same_one_is_already_current(laptop):
    take(laptop, signed(KEY, 5), KEY)
    assert handover.propose_import(laptop, signed(KEY, 5)).action == "nothing"
    with pytest.raises(SnapshotError, match="already issued a different snapshot"):
        take(laptop, signed(KEY, 5, 900), go_back=True)


def test_signed_but_invalid_contents_are_refused(laptop):
    upstream = json.loads(members(signed(KEY, resistivity=123.456))["upstream.json"])
    negative = json.dumps(upstream).replace("123.456", "-5").encode()
    for section in ({"upstream.json": negative}, {"office.json": b"[3]"}):
        data = resigned(signed(KEY), KEY, section)
        with pytest.raises(SnapshotError, match="correctly signed, but cannot be used"):
            take(laptop, data, KEY)


def test_a_much_smaller_snapshot_needs_an_explicit_yes(laptop):
    few = generated_parts(2)
    proposal = handover.propose_import(
        laptop, signed(KEY, upstream=few.to_json().upstream, curated={}), KEY.public.fingerprint
    )
    with pytest.raises(InputError, match="much smaller"):
        proposals.apply(laptop, proposal)
    assert proposals.apply(laptop, proposal, smaller=True).id == in_use(laptop)


def test_a_review_that_has_gone_stale_is_not_applied(laptop):
    stale = handover.propose_import(laptop, signed(KEY, 2), KEY.public.fingerprint)
    other = take(laptop, signed(KEY, 1, 900), KEY)
    with pytest.raises(InputError, match="changed since the review"):
        proposals.apply(laptop, stale)
    assert in_use(laptop) == other.id


def test_a_file_a_stick_and_a_web_folder_give_the_same_bytes(office, tmp_path, web):
    _, path = export(office, tmp_path / "site")
    (path.parent / f"._{path.name}").write_bytes(b"left by a Mac")
    sources = [path, f'"{path}"', path.parent, f"{web}/site", f"{web}/site/", f"{web}/site/{path.name}"]
    assert {handover.fetch(str(source)) for source in sources} == {path.read_bytes()}
    export(office, path.with_name("second.vessnap"))
    for source, words in [
        (path.parent, "several"),
        (tmp_path, "no snapshot"),
        (web, "404"),
        (tmp_path / "x", "no file"),
    ]:
        with pytest.raises(VesCheckError, match=words):
            handover.fetch(str(source))


def test_each_different_export_has_a_higher_sequence_even_when_the_clock_goes_back(office, tmp_path):
    add_survey(office)
    first, _ = export(office, tmp_path / "stick")
    assert export(office, tmp_path / "other", password="not asked for")[0] == first
    office = Workspace(office.home, lambda: NOW - timedelta(days=900))
    on_the_web, _ = export(office, tmp_path / "site", private=False)
    again, _ = export(office, tmp_path / "stick")
    assert first.sequence < on_the_web.sequence < again.sequence


def test_an_export_needs_the_office_key_and_its_password(office, laptop, tmp_path):
    with pytest.raises(InputError, match="Create one first"):
        export(laptop, tmp_path / "stick")
    with pytest.raises(InputError, match="does not unlock"):
        export(office, tmp_path / "stick", password="wrong")
    with pytest.raises(InputError, match="ends in"):
        export(office, tmp_path / "report.docx")
    assert not (tmp_path / "stick").exists()


def test_unknown_sections_are_passed_on_except_where_private_data_is_left_out(office, tmp_path):
    take(office, signed(KEY, signer="Head office", sections={"maps.bin": b"x"}), KEY)
    assert unpack(export(office, tmp_path / "a")[1].read_bytes()).other_sections == {"maps.bin": b"x"}
    assert not unpack(export(office, tmp_path / "b", private=False)[1].read_bytes()).other_sections


def test_records_travel_both_ways_and_merge_by_union(office, laptop, tmp_path):
    at_office, on_laptop = add_survey(office, "Depot")[2], add_survey(laptop, "School")[2]
    laptop_key = laptop.keys.create("Laptop 1", PASSWORD)
    before = in_use(office)
    data = export(laptop, tmp_path / "in")[1].read_bytes()
    take(office, data, laptop_key, records_only=True)
    assert in_use(office) == before
    assert handover.propose_import(office, data, records_only=True).action == "nothing"

    later = add_survey(laptop, "Clinic")[2]
    take(laptop, export(office, tmp_path / "out")[1].read_bytes(), office.keys.office())
    library = laptop.open_library()
    assert {at_office, on_laptop, later} <= library.reference.stations.keys()
    assert (len(library.snapshot.parts.office), library.edition.local_records) == (6, 3)


def test_the_office_key_is_encrypted_and_is_replaced_only_on_request(office):
    first, file = office.keys.office(), office.home / "keys" / "office.json"
    unlocked = office.keys.unlock(lambda: PASSWORD)[1].to_file(None).split()[-1]
    assert unlocked not in file.read_bytes()
    for name, password, words in [
        ("New", PASSWORD, "already has"),
        ("New", "short", "at least"),
        (" ", PASSWORD, "Name"),
    ]:
        with pytest.raises(InputError, match=words):
            office.keys.create(name, password)
    with pytest.raises(InputError, match="own key"):
        office.keys.remove_signer(OFFICE)
    assert office.keys.create("New", PASSWORD, replace=True) == office.keys.office() != first
    assert first.public.base64 in file.read_text(encoding="utf-8")


def test_the_office_refuses_new_files_signed_with_a_key_that_it_has_replaced(office):
    stolen = office.keys.unlock(lambda: PASSWORD)[1]
    take(office, signed(stolen, 1))
    office.keys.create(OFFICE, PASSWORD, replace=True)
    with pytest.raises(SnapshotError, match="has replaced"):
        take(office, signed(stolen, 2, resistivity=9))
    assert office.open_library().edition.sequence == 1


@pytest.mark.parametrize("records_only", [False, True])
def test_a_borrowed_name_is_warned_of_even_from_a_trusted_key(laptop, records_only):
    ours, theirs = SecretKey.generate(), SecretKey.generate()
    take(laptop, signed(ours), ours)
    first = handover.propose_import(laptop, signed(theirs, 3), theirs.public.fingerprint, records_only=records_only)
    assert "will trust" in first.warnings[0] and "with a different key" in first.warnings[1]
    take(laptop, signed(theirs, signer="Subcontractor"), theirs)
    renamed = handover.propose_import(laptop, signed(theirs, 2), records_only=records_only)
    assert "was accepted as" in renamed.warnings[0] and "with a different key" in renamed.warnings[1]


def test_a_clock_set_years_back_is_said_in_every_answer(home):
    library = Workspace(home, lambda: NOW.replace(year=2009)).open_library()
    assert "Set its clock" in library.answer(library.question(2950, "Bori")).snapshot.notices[0]
