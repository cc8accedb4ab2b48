import struct
import tracemalloc
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.generated import NOW, paper, parts_of
from tests.support.handover import members, resigned, zipped
from vescheck.errors import SnapshotError
from vescheck.snapshot import archive
from vescheck.snapshot.archive import next_sequence, pack, unpack
from vescheck.snapshot.signing import SecretKey

KEY = SecretKey.generate()
PARTS = parts_of([paper() | {"note": "Ω·m"}])
FILE = pack(PARTS, KEY, signer="Office", sequence=7, created_at=NOW)


def changed(**files):
    return zipped(members(FILE) | files)


def test_what_is_packed_is_what_is_unpacked():
    snapshot = unpack(FILE, KEY.public)
    assert snapshot.parts == PARTS
    assert (snapshot.stamp.signer, snapshot.stamp.sequence, snapshot.stamp.created_at) == ("Office", 7, NOW)


def test_every_altered_byte_is_refused():
    for place in range(len(FILE)):
        with pytest.raises(SnapshotError):
            unpack(FILE[:place] + bytes([FILE[place] ^ (1 << place % 8)]) + FILE[place + 1 :], KEY.public)


def test_every_cut_is_refused():
    for length in range(len(FILE)):
        with pytest.raises(SnapshotError):
            unpack(FILE[:length])


@given(st.integers(0, len(FILE)), st.binary(min_size=1, max_size=30))
def test_inserted_bytes_are_refused(place, extra):
    with pytest.raises(SnapshotError):
        unpack(FILE[:place] + extra + FILE[place:])


def test_the_wrong_key_is_refused_without_giving_the_right_fingerprint_away():
    with pytest.raises(SnapshotError, match="wrong key") as caught:
        unpack(FILE, SecretKey.generate().public)
    assert KEY.public.fingerprint not in str(caught.value)


REFUSALS = {
    "changed section": (changed(**{"curated.json": b"{}"}), "does not match its hash"),
    "changed manifest": (changed(**{"manifest.json": members(FILE)["manifest.json"] + b" "}), "signature does not"),
    "swapped key": (changed(**{"signer.pub": SecretKey.generate().public.to_file()}), "signature does not"),
    "unsigned": (changed(**{"manifest.json.minisig": None}), "not signed"),
    "missing section": (changed(**{"office.json": None}), "added or removed"),
    "extra entry": (changed(**{"run.exe": b"x"}), "added or removed"),
    "another kind of zip": (zipped({"word/document.xml": b""}), "not a VES Check snapshot"),
    "not a zip": (b"station,rho\n", "not a VES Check snapshot"),
    "too many entries": (changed(**{f"part{n}": b"" for n in range(40)}), "too many"),
    "newer format": (resigned(FILE, KEY, format=3), "needs a newer VES Check"),
    "unknown required section": (resigned(FILE, KEY, {"maps.bin": b"x"}, required=True), "needs a newer VES Check"),
    "section that is not JSON": (resigned(FILE, KEY, {"office.json": b"[" * 100_000}), "not valid JSON"),
    "section of another form": (resigned(FILE, KEY, {"office.json": b"{}"}), "expected form"),
    "name with control characters": (resigned(FILE, KEY, signer="Office\x1b[2J"), "expected form"),
    "endless sequence": (resigned(FILE, KEY, sequence=10**30), "expected form"),
    "date that no clock has": (resigned(FILE, KEY, created_at="0001-06-01T00:00:00+00:00"), "expected form"),
}


@pytest.mark.parametrize("name", REFUSALS)
def test_each_refusal_names_its_cause(name):
    data, words = REFUSALS[name]
    with pytest.raises(SnapshotError, match=words):
        unpack(data)


@pytest.mark.parametrize("name", ["../escape.json", "/tmp/escape.json", "C:\\escape.json", "a/../../b", ".."])
def test_an_entry_that_would_escape_the_folder_is_refused_even_when_signed(name):
    with pytest.raises(SnapshotError, match="an entry that no snapshot has"):
        unpack(resigned(FILE, KEY, {name: b"x"}))


@pytest.mark.parametrize("understated", [False, True])
def test_an_entry_that_expands_past_the_cap_is_refused_without_being_expanded(monkeypatch, understated):
    monkeypatch.setattr(archive, "MAX_CONTENT_BYTES", 1_000_000)
    size = 20_000_000
    data = resigned(FILE, KEY, {"office.json": b" " * size})
    if understated:
        data = data.replace(struct.pack("<I", size), struct.pack("<I", 10))
    tracemalloc.start()
    try:
        with pytest.raises(SnapshotError, match="damaged" if understated else "larger than the limit"):
            unpack(data)
        assert tracemalloc.get_traced_memory()[1] < size / 10
    finally:
        tracemalloc.stop()


def test_an_unknown_optional_section_is_kept():
    assert unpack(resigned(FILE, KEY, {"maps.bin": b"x"})).other_sections == {"maps.bin": b"x"}


def test_a_number_that_json_cannot_hold_is_not_signed():
    with pytest.raises(SnapshotError, match="not finite"):
        pack(parts_of([paper() | {"x": float("inf")}]), KEY, signer="Office", sequence=1, created_at=NOW)


def test_the_sequence_rises_with_a_wrong_clock_or_a_lost_count():
    first = next_sequence(0, NOW)
    assert next_sequence(first, NOW - timedelta(days=400)) == first + 1
    assert next_sequence(0, NOW + timedelta(seconds=5)) > first
