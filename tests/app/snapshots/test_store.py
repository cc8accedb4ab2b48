import json
from datetime import timedelta

import pytest

from tests.support.generated import NOW
from tests.support.handover import add_survey, in_use, signed, take
from vescheck.app.snapshots import bundled, handover, proposals, syncing
from vescheck.app.workspace import Workspace
from vescheck.errors import InputError, SnapshotError, StorageError
from vescheck.reference.parts import Parts
from vescheck.reports.answers import answer_blocks
from vescheck.reports.text import to_text
from vescheck.snapshot.archive import pack
from vescheck.snapshot.signing import SecretKey
from vescheck.snapshot.trust import Rollback, UnknownSigner

KEY = SecretKey.generate()


def file_of(workspace, stamp):
    return workspace.home / "snapshots" / f"{stamp.id}.vessnap"


def answer_text(workspace):
    library = workspace.open_library()
    return " ".join(to_text(answer_blocks(library.answer(library.question(900, "Bori")))).split())


@pytest.fixture
def upgrade(tmp_path, monkeypatch):
    """Installs a release with a fresh key, and a higher revision that adds to a range's locator."""

    def install():
        parts, key = bundled.open_bundled().parts.to_json(), SecretKey.generate()
        parts.curated["ranges"][0]["printed_in"] = "Table 99"
        parts.curated["revision"] += 1
        (tmp_path / "new.vessnap").write_bytes(
            pack(Parts.from_json(parts), key, signer=bundled.SIGNER, sequence=1, created_at=NOW)
        )
        (tmp_path / "new.pub").write_bytes(key.public.to_file())
        monkeypatch.setattr(bundled, "SNAPSHOT", tmp_path / "new.vessnap")
        monkeypatch.setattr(bundled, "PUBLIC_KEY", tmp_path / "new.pub")

    return install


def test_opening_listing_and_verifying_write_nothing(laptop):
    assert laptop.open_library().edition.signer == bundled.SIGNER
    assert [listed.state for listed in laptop.snapshots.listing()] == ["active"]
    handover.verify(laptop, bundled.SNAPSHOT.read_bytes())
    assert not laptop.home.exists()


@pytest.mark.parametrize("damage", ["altered", "cut", "missing", "swapped for an older one", "signed by another key"])
def test_a_damaged_snapshot_falls_back_to_the_last_good_one_and_every_answer_says_so(laptop, damage):
    good, data = take(laptop, signed(KEY, 1), KEY), signed(KEY, 2, 900)
    active = take(laptop, data)
    replacements = {
        "altered": data[:2000] + bytes([data[2000] ^ 1]) + data[2001:],
        "cut": data[:2000],
        "swapped for an older one": signed(KEY, 1),
        "signed by another key": signed(SecretKey.generate(), 2, 900),
    }
    file_of(laptop, active).unlink()
    if damage in replacements:
        file_of(laptop, active).write_bytes(replacements[damage])
    assert laptop.open_library().edition.id == good.id
    assert "The active snapshot is damaged" in answer_text(laptop)
    take(laptop, data)
    assert in_use(laptop) == active.id


@pytest.mark.parametrize(
    "text", ["", "[]", '{"format": 1, "used": ["x"]}', '{"format": 1, "snapshots": 3}', '{"format": 3}']
)
def test_a_damaged_or_newer_ledger_falls_back_to_the_bundled_snapshot_and_is_not_overwritten(laptop, text):
    take(laptop, signed(KEY), KEY)
    ledger = laptop.home / "snapshots" / "store.json"
    ledger.write_text(text, encoding="utf-8")
    assert "The bundled snapshot is used in place of the active one" in answer_text(laptop)
    with pytest.raises(StorageError, match=r"store\.json"):
        take(laptop, signed(KEY, 2), KEY)
    assert ledger.read_text(encoding="utf-8") == text


def test_an_old_snapshot_warns_and_still_answers(laptop):
    take(laptop, signed(KEY), KEY)
    assert "six months" not in answer_text(Workspace(laptop.home, lambda: NOW + timedelta(days=170)))
    assert "more than six months old" in answer_text(Workspace(laptop.home, lambda: NOW + timedelta(days=3650)))


def test_switching_keeps_local_records_and_any_snapshot_opens_by_its_id(laptop):
    *_, station = add_survey(laptop)
    first, second = take(laptop, signed(KEY, 1), KEY), take(laptop, signed(KEY, 2, 900))
    assert laptop.open_library(first.id).edition.id == first.id
    assert in_use(laptop) == second.id
    for typed in (first.id[:8].upper(), "bundled"):
        stamp = laptop.snapshots.use(laptop.snapshots.find(typed))
        assert in_use(laptop) == stamp.id
        assert station in laptop.open_library().reference.stations
    with pytest.raises(InputError, match="does not name one"):
        laptop.snapshots.find("")
    with pytest.raises(SnapshotError, match="not stored"):
        laptop.open_library("../store")


def test_removing_a_signer_deactivates_their_snapshots_and_their_sequence_is_remembered(laptop):
    other = SecretKey.generate()
    before = take(laptop, signed(other, signer="Another firm"), other)
    take(laptop, signed(KEY, 4), KEY)
    removed = take(laptop, signed(KEY, 5))
    laptop.keys.remove_signer(KEY.public.fingerprint.lower())
    assert in_use(laptop) == before.id
    with pytest.raises(SnapshotError, match="was removed"):
        laptop.snapshots.use(removed.id)
    with pytest.raises(UnknownSigner):
        take(laptop, signed(KEY, 6))
    with pytest.raises(Rollback):
        take(laptop, signed(KEY, 3), KEY)


def test_an_upgrade_changes_nothing_until_its_revision_has_been_reviewed(laptop, upgrade):
    old = in_use(laptop)
    laptop.snapshots.keep(old)
    upgrade()
    assert in_use(laptop) == old
    assert syncing.release_is_newer(laptop.open_library())
    proposal = syncing.propose_release(laptop)
    assert [change.noun for change in proposal.review.changes] == ["range"]
    proposals.apply(laptop, proposal)
    assert "Table 99" in json.dumps(laptop.open_library().snapshot.parts.to_json().curated)
    assert syncing.propose_release(laptop).action == "nothing"
    assert laptop.open_library(old).edition.id == old


def test_the_bundled_key_vouches_for_the_bundled_file_alone(laptop, tmp_path, monkeypatch):
    monkeypatch.setattr(bundled, "SNAPSHOT", tmp_path / "built.vessnap")
    monkeypatch.setattr(bundled, "PUBLIC_KEY", tmp_path / "built.pub")
    stamp = bundled.build(bundled.SOURCES, bundled.SNAPSHOT, bundled.PUBLIC_KEY, KEY, NOW)
    laptop.snapshots.keep(stamp.id)
    with pytest.raises(UnknownSigner):
        take(laptop, signed(KEY, stamp.sequence + 1, signer=bundled.SIGNER))
